//! Ridge regression through the origin, as least squares with one extra row for each feature.

use super::examples::{Examples, Predictor};
use crate::numeric::least_squares::{Columns, LeastSquares, dot};

const PENALTY: f64 = 20.0;

pub(super) struct Ridge {
    pub weights: Vec<f64>,
}

impl Ridge {
    pub(super) fn new(examples: &Examples) -> Self {
        Self::with_penalty(examples, PENALTY)
    }

    pub(super) fn with_penalty(examples: &Examples, penalty: f64) -> Self {
        let (mut columns, mut solution) = (Columns::default(), LeastSquares::default());
        let extra_rows =
            |own: usize| (0..examples.width).map(move |row| f64::from(row == own) * penalty.sqrt());
        for index in 0..examples.width {
            columns.push(examples.column(index).chain(extra_rows(index)));
        }
        columns.push(examples.targets.iter().copied().chain(extra_rows(examples.width)));
        solution.solve(&mut columns);
        Self { weights: solution.coefficients }
    }
}

impl Predictor for Ridge {
    fn predict(&self, row: &[f64]) -> f64 {
        dot(&self.weights, row)
    }

    fn coefficients(&self) -> &[f64] {
        &self.weights
    }
}

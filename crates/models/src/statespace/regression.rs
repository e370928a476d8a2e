//! The likelihood of a series with regressors, by generalised least squares (section 6.2.2).

use std::f64::consts::TAU;

use super::Filter;
use crate::numeric::least_squares::{Columns, LeastSquares, dot};

/// A regressor of which filtering leaves less than this share is one that the model absorbs.
const ABSORBED: f64 = 1e-18;

/// The standardised one-step errors of some regressors and then of the series.
#[derive(Clone, Default)]
pub(crate) struct Whitened {
    pub columns: Columns,
    /// The sum of the logarithms of the errors' variances.
    pub log_determinant: f64,
    pub regression: LeastSquares,
}

impl Whitened {
    /// Filters each of the `columns`, of which the last is the series.
    pub(crate) fn filter(&mut self, filter: &Filter, columns: &Columns) {
        let weights: Vec<Option<f64>> =
            filter.variances().map(|variance| Some(variance?.sqrt().recip())).collect();
        self.log_determinant = filter.variances().flatten().map(libm::log).sum();
        self.columns.clear();
        for (index, column) in columns.iter().enumerate() {
            let (errors, start) =
                (&mut self.columns.values, index * weights.iter().flatten().count());
            let mut left = 0.0;
            filter.apply(column, |time, prediction| {
                let error = weights[time].map(|weight| (column[time] - prediction, weight));
                left += error.map_or(0.0, |(error, _)| error * error);
                errors.extend(error.map(|(error, weight)| error * weight));
            });
            if index + 1 < columns.count && left <= ABSORBED * dot(column, column) {
                errors[start..].fill(0.0);
            }
            self.columns.count += 1;
        }
    }

    /// Estimates the coefficients, after which [`Self::residuals`] holds.
    pub(crate) fn regress(&mut self) {
        self.regression.solve(&mut self.columns);
    }

    pub(crate) fn residuals(&self) -> &[f64] {
        self.columns.last()
    }

    pub(crate) fn sse(&self) -> f64 {
        dot(self.residuals(), self.residuals())
    }

    /// With all variances scaled by the factor that fits best.
    pub(crate) fn concentrated_loglik(&self) -> f64 {
        let count = self.columns.rows() as f64;
        -0.5 * (count * (libm::log(TAU * self.sse() / count) + 1.0) + self.log_determinant)
    }

    pub(crate) fn loglik(&self) -> f64 {
        -0.5 * (self.columns.rows() as f64 * libm::log(TAU) + self.log_determinant + self.sse())
    }
}

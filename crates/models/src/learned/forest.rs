//! Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006), from smartcore.

use smartcore::{
    ensemble::extra_trees_regressor::{ExtraTreesRegressor, ExtraTreesRegressorParameters},
    linalg::basic::matrix::DenseMatrix,
};

use super::examples::{Examples, Predictor};

const TREES: usize = 50;
const LEAST_IN_LEAF: usize = 5;

pub(super) struct Forest(ExtraTreesRegressor<f64, f64, DenseMatrix<f64>, Vec<f64>>);

impl Forest {
    pub(super) fn new(examples: Examples) -> Option<Self> {
        let Examples { width, features, targets } = examples;
        let parameters = ExtraTreesRegressorParameters::default()
            .with_n_trees(TREES)
            .with_m(width)
            .with_min_samples_leaf(LEAST_IN_LEAF)
            .with_min_samples_split(2 * LEAST_IN_LEAF)
            .with_seed(0);
        let table = DenseMatrix::new(targets.len(), width, features, false).ok()?;
        ExtraTreesRegressor::fit(&table, &targets, parameters).ok().map(Self)
    }
}

impl Predictor for Forest {
    fn predict(&self, row: &[f64]) -> f64 {
        // The library refuses only a row of another width, which the feature table never has.
        let table = DenseMatrix::new(1, row.len(), row.to_vec(), false);
        table.and_then(|table| self.0.predict(&table)).map_or(0.0, |predictions| predictions[0])
    }
}

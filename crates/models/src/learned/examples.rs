//! What a learner is given, and what it gives back.

use std::slice::ChunksExact;

use lookback_series::summary::mean;

/// Rows of features, each with its target.
pub(super) struct Examples {
    pub width: usize,
    /// Row after row.
    pub features: Vec<f64>,
    pub targets: Vec<f64>,
}

impl Examples {
    pub(super) fn rows(&self) -> ChunksExact<'_, f64> {
        self.features.chunks_exact(self.width)
    }

    pub(super) fn column(&self, index: usize) -> impl Iterator<Item = f64> {
        self.rows().map(move |row| row[index])
    }
}

pub(super) trait Predictor {
    fn predict(&self, row: &[f64]) -> f64;

    /// One for each feature, if the predictor is linear.
    fn coefficients(&self) -> &[f64] {
        &[]
    }
}

/// The factor that gives values a root mean square of 1; zero if they are all zero.
pub(super) fn inverse_size(values: impl Iterator<Item = f64>) -> f64 {
    let square = mean(values.map(|value| value * value));
    if square.is_normal() { square.sqrt().recip() } else { 0.0 }
}

//! y = Z a + noise; next a = T a + disturbance (section 3.1). The matrices are sparse.

use crate::numeric::least_squares::add_scaled;

/// Row, column and value.
pub(crate) type Entry = (usize, usize, f64);

#[derive(Clone, Debug, Default)]
pub(crate) struct System {
    pub size: usize,
    pub loading: Vec<(usize, f64)>,
    pub transition: Vec<Entry>,
    pub noise: f64,
    pub disturbance: Vec<Entry>,
    /// The first states start stationary, with this covariance. The others start diffuse.
    pub stationary: usize,
    pub start: Vec<Entry>,
}

impl System {
    pub(crate) fn clear(&mut self) {
        (self.size, self.stationary, self.noise) = (0, 0, 0.0);
        self.loading.clear();
        self.transition.clear();
        self.disturbance.clear();
        self.start.clear();
    }

    /// Z a
    pub(crate) fn observe(&self, state: &[f64]) -> f64 {
        self.loading.iter().map(|&(index, weight)| weight * state[index]).sum()
    }

    /// Adds `amount` times Z' to a vector.
    pub(super) fn load(&self, vector: &mut [f64], amount: f64) {
        self.loading.iter().for_each(|&(index, weight)| vector[index] += weight * amount);
    }

    /// Multiplies a vector by T, or by T' if going `back`.
    pub(super) fn step(&self, vector: &mut Vec<f64>, spare: &mut Vec<f64>, back: bool) {
        spare.clear();
        spare.resize(self.size, 0.0);
        for &(row, column, value) in &self.transition {
            let (to, from) = if back { (column, row) } else { (row, column) };
            spare[to] += value * vector[from];
        }
        std::mem::swap(vector, spare);
    }

    /// What a state implies for its own period, and for each one after it.
    pub(crate) fn project(&self, mut state: Vec<f64>) -> impl Iterator<Item = f64> {
        let mut spare = Vec::new();
        std::iter::repeat_with(move || {
            let observed = self.observe(&state);
            self.step(&mut state, &mut spare, false);
            observed
        })
    }

    /// Turns a symmetric matrix P into T P T', or into T' P T if going `back`.
    pub(super) fn sandwich(&self, matrix: &mut [f64], spare: &mut Vec<f64>, back: bool) {
        let size = self.size;
        let multiply = |product: &mut [f64], matrix: &[f64]| {
            product.fill(0.0);
            for &(row, column, value) in &self.transition {
                let (to, from) = if back { (column, row) } else { (row, column) };
                add_scaled(
                    &mut product[to * size..][..size],
                    value,
                    &matrix[from * size..][..size],
                );
            }
        };
        spare.resize(size * size, 0.0);
        multiply(spare, matrix);
        for row in 1..size {
            (0..row).for_each(|column| spare.swap(row * size + column, column * size + row));
        }
        multiply(matrix, spare);
    }

    /// P Z'
    pub(super) fn covariance_with_observation(&self, matrix: &[f64], vector: &mut Vec<f64>) {
        vector.clear();
        vector.resize(self.size, 0.0);
        self.loading
            .iter()
            .for_each(|&(row, weight)| add_scaled(vector, weight, &matrix[row * self.size..]));
    }
}

/// Adds `factor` times a b' to a square matrix.
pub(super) fn add_outer(matrix: &mut [f64], factor: f64, a: &[f64], b: &[f64]) {
    matrix
        .chunks_exact_mut(b.len())
        .zip(a)
        .filter(|(_, a)| **a != 0.0)
        .for_each(|(row, a)| add_scaled(row, factor * a, b));
}

//! Support vector regression with a Gaussian kernel and no intercept, by coordinate descent on
//! the dual (Ho and Lin, 2012). Far from all examples it predicts the recent level.
//!
//! Single precision is faster, and far finer than the tolerance.

use super::examples::{Examples, Predictor};

/// The most weight that one example can have: LIBSVM's C.
const COST: f32 = 0.5;

/// Errors up to this size cost nothing: LIBSVM's epsilon.
const EPSILON: f32 = 0.1;

/// LIBSVM's gamma, times the number of features.
const GAMMA: f32 = 0.25;

const TOLERANCE: f32 = 1e-3;
const MOST_SWEEPS: usize = 1000;

pub(super) struct Svr {
    examples: Examples,
    weights: Vec<f32>,
}

/// Of two rows of `width` features at this squared distance.
fn kernel(distance: f32, width: usize) -> f32 {
    libm::expf(distance * (-GAMMA / width as f32))
}

/// The kernel of each pair of rows.
fn kernels(examples: &Examples) -> Vec<f32> {
    let count = examples.targets.len();
    let columns: Vec<Vec<f32>> = (0..examples.width)
        .map(|index| examples.column(index).map(|cell| cell as f32).collect())
        .collect();
    let mut kernels = vec![0.0; count * count];
    for i in 0..count {
        let (earlier, own) = kernels.split_at_mut(i * count);
        // Column by column, the distances to many rows are summed at once.
        for column in &columns {
            for (distance, other) in own.iter_mut().zip(&column[..i]) {
                *distance += (column[i] - other) * (column[i] - other);
            }
        }
        for (cell, mirror) in own.iter_mut().zip(earlier.chunks_exact_mut(count)) {
            *cell = kernel(*cell, examples.width);
            mirror[i] = *cell;
        }
        own[i] = 1.0;
    }
    kernels
}

impl Svr {
    pub(super) fn new(examples: Examples) -> Self {
        let (count, kernels) = (examples.targets.len(), kernels(&examples));
        let mut errors: Vec<f32> = examples.targets.iter().map(|&target| target as f32).collect();
        let mut weights = vec![0.0; count];
        for _ in 0..MOST_SWEEPS {
            let mut has_moved = false;
            for (i, (weight, own)) in weights.iter_mut().zip(kernels.chunks(count)).enumerate() {
                let exact: f32 = *weight + errors[i];
                let best = (exact - exact.clamp(-EPSILON, EPSILON)).clamp(-COST, COST);
                if (best - *weight).abs() > TOLERANCE {
                    let change = best - *weight;
                    errors
                        .iter_mut()
                        .zip(own)
                        .for_each(|(error, kernel)| *error -= change * kernel);
                    (*weight, has_moved) = (best, true);
                }
            }
            if !has_moved {
                break;
            }
        }
        Self { examples, weights }
    }
}

impl Predictor for Svr {
    fn predict(&self, row: &[f64]) -> f64 {
        let supports =
            self.examples.rows().zip(&self.weights).filter(|(_, weight)| **weight != 0.0);
        let vote = |(support, weight): (&[f64], &f32)| {
            let distance: f64 = support.iter().zip(row).map(|(a, b)| (a - b) * (a - b)).sum();
            f64::from(weight * kernel(distance as f32, row.len()))
        };
        supports.map(vote).sum()
    }
}

//! Support vector regression with a Gaussian kernel and no intercept, by coordinate descent on
//! the dual (Ho and Lin, 2012). Far from all examples it predicts no change in level.

use super::examples::{Examples, Predictor};
use crate::numeric::least_squares::add_scaled;

/// The most weight that one example can have: LIBSVM's C.
const MOST_WEIGHT: f64 = 0.5;

/// Errors up to this size cost nothing: LIBSVM's epsilon.
const TUBE: f64 = 0.1;

/// LIBSVM's gamma, times the number of features.
const SHARPNESS: f64 = 0.25;

const TOLERANCE: f64 = 1e-3;
const MOST_SWEEPS: usize = 1000;

pub(super) struct Svr {
    examples: Examples,
    weights: Vec<f64>,
}

fn kernel(a: &[f64], b: &[f64]) -> f64 {
    let distance: f64 = a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum();
    // Single precision is faster, and far finer than the tolerance.
    f64::from(libm::expf((-SHARPNESS / a.len() as f64 * distance) as f32))
}

impl Svr {
    pub(super) fn new(examples: Examples) -> Self {
        let count = examples.targets.len();
        let mut kernels = vec![1.0; count * count];
        for (i, row) in examples.rows().enumerate() {
            for (j, earlier) in examples.rows().take(i).enumerate() {
                let likeness = kernel(row, earlier);
                (kernels[i * count + j], kernels[j * count + i]) = (likeness, likeness);
            }
        }
        let (mut weights, mut errors) = (vec![0.0; count], examples.targets.clone());
        for _ in 0..MOST_SWEEPS {
            let mut has_moved = false;
            for (i, (weight, own)) in weights.iter_mut().zip(kernels.chunks(count)).enumerate() {
                let exact: f64 = *weight + errors[i];
                let best = (exact - exact.clamp(-TUBE, TUBE)).clamp(-MOST_WEIGHT, MOST_WEIGHT);
                if (best - *weight).abs() > TOLERANCE {
                    add_scaled(&mut errors, *weight - best, own);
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
        supports.map(|(support, weight)| weight * kernel(support, row)).sum()
    }
}

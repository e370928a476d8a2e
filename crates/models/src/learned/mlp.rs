//! A network with one layer of rectified units, trained on all rows at once by Adam
//! (Kingma and Ba, 2015).

use std::array::from_fn;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::examples::{Examples, Predictor};
use crate::numeric::least_squares::{add_scaled, dot};

const UNITS: usize = 16;
const STEPS: usize = 60;
const LEARNING_RATE: f64 = 0.02;

/// On the squared weights, beside the sum of squared errors.
const PENALTY: f64 = 8.0;

/// How much of the gradient's mean, and of its mean square, each step keeps.
const MEMORY: (f64, f64) = (0.9, 0.999);

/// One number for each hidden unit.
type Layer = [f64; UNITS];

const OUTPUT: usize = 0;
const BIAS: usize = 1;
const FIRST_FEATURE: usize = 2;

pub(super) struct Mlp {
    /// The units' weights in the output, their biases, and their weights on each feature.
    weights: Vec<Layer>,
}

impl Mlp {
    pub(super) fn new(examples: &Examples) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let bound = (6.0 / (examples.width + UNITS) as f64).sqrt();
        let mut weights: Vec<Layer> = (0..FIRST_FEATURE + examples.width)
            .map(|_| from_fn(|_| bound * (2.0 * random.random::<f64>() - 1.0)))
            .collect();
        // Training starts from "no change", not from a random function.
        weights[OUTPUT] = [0.0; UNITS];
        let mut moments = vec![(0.0, 0.0); weights.len() * UNITS];
        let (mut network, mut forgotten) = (Self { weights }, (1.0, 1.0));
        for _ in 0..STEPS {
            let gradient = network.gradient(examples);
            forgotten = (forgotten.0 * MEMORY.0, forgotten.1 * MEMORY.1);
            let rate = LEARNING_RATE * (1.0 - forgotten.1).sqrt() / (1.0 - forgotten.0);
            let slopes = gradient.as_flattened().iter().zip(&mut moments);
            for (weight, (slope, (mean, square))) in
                network.weights.as_flattened_mut().iter_mut().zip(slopes)
            {
                *mean = MEMORY.0 * *mean + (1.0 - MEMORY.0) * slope;
                *square = MEMORY.1 * *square + (1.0 - MEMORY.1) * slope * slope;
                *weight -= rate * *mean / (square.sqrt() + 1e-8);
            }
        }
        network
    }

    fn hidden(&self, row: &[f64]) -> Layer {
        let mut sums = self.weights[BIAS];
        for (&feature, weights) in row.iter().zip(&self.weights[FIRST_FEATURE..]) {
            add_scaled(&mut sums, feature, weights);
        }
        sums.map(|sum| if sum > 0.0 { sum } else { 0.0 })
    }

    /// Of half the penalised sum of squared errors.
    fn gradient(&self, examples: &Examples) -> Vec<Layer> {
        let mut gradient: Vec<Layer> =
            self.weights.iter().map(|layer| layer.map(|weight| PENALTY * weight)).collect();
        gradient[BIAS] = [0.0; UNITS];
        let output = self.weights[OUTPUT];
        for (row, target) in examples.rows().zip(&examples.targets) {
            let hidden = self.hidden(row);
            let error = dot(&hidden, &output) - target;
            let blame: Layer = from_fn(|unit| f64::from(hidden[unit] > 0.0) * error * output[unit]);
            add_scaled(&mut gradient[OUTPUT], error, &hidden);
            add_scaled(&mut gradient[BIAS], 1.0, &blame);
            for (&feature, slopes) in row.iter().zip(&mut gradient[FIRST_FEATURE..]) {
                add_scaled(slopes, feature, &blame);
            }
        }
        gradient
    }
}

impl Predictor for Mlp {
    fn predict(&self, row: &[f64]) -> f64 {
        dot(&self.hidden(row), &self.weights[OUTPUT])
    }
}

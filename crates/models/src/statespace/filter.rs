//! The Kalman filter for scalar observations, with an exact diffuse start (sections 4.3, 5.2, 6.4).
//!
//! Its gains depend only on which values are missing. So they are worked out once, and then
//! applied to the series and to each regressor.

use nalgebra::DMatrix;

use super::system::{System, add_outer};
use crate::numeric::least_squares::add_scaled;

/// Below this, nothing diffuse is left in an observation.
const NOT_DIFFUSE: f64 = 1e-8;

/// Keeps a model with no variance at all from dividing by zero.
const LEAST_VARIANCE: f64 = 1e-14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Missing,
    /// Spent on the start, with this diffuse variance.
    Diffuse(f64),
    /// With this variance of the one-step error.
    Regular(f64),
}

#[derive(Clone, Default)]
pub(crate) struct Filter {
    pub system: System,
    pub(super) steps: Vec<Step>,
    /// For each step, the share of its error that each state takes up.
    gains: Vec<f64>,
    /// For each diffuse step, the gain's next term, which only smoothing needs.
    pub(super) second_gains: Vec<f64>,
    /// Of the state at the last step.
    pub covariance: Vec<f64>,
    diffuse: Vec<f64>,
    spare: Vec<f64>,
}

impl Filter {
    /// Works out the gains for the `system`, given which periods have a value.
    pub(crate) fn prepare(&mut self, is_present: impl Iterator<Item = bool>) {
        let (system, size) = (&self.system, self.system.size);
        for matrix in [&mut self.covariance, &mut self.diffuse] {
            matrix.clear();
            matrix.resize(size * size, 0.0);
        }
        system
            .start
            .iter()
            .for_each(|&(row, column, value)| self.covariance[row * size + column] = value);
        (system.stationary..size).for_each(|state| self.diffuse[state * size + state] = 1.0);
        self.steps.clear();
        self.gains.clear();
        self.second_gains.clear();

        let (mut unknown, mut shared, mut gain) =
            (size - system.stationary, Vec::new(), Vec::new());
        for is_present in is_present {
            if !self.steps.is_empty() {
                system.sandwich(&mut self.covariance, &mut self.spare, false);
                system.disturbance.iter().for_each(|&(row, column, value)| {
                    self.covariance[row * size + column] += value
                });
                if unknown > 0 {
                    system.sandwich(&mut self.diffuse, &mut self.spare, false);
                }
            }
            system.covariance_with_observation(&self.covariance, &mut shared);
            system.covariance_with_observation(&self.diffuse, &mut gain);
            let (variance, diffuse_variance) = (
                (system.observe(&shared) + system.noise).max(LEAST_VARIANCE),
                system.observe(&gain),
            );
            let step = if !is_present {
                gain.fill(0.0);
                Step::Missing
            } else if unknown > 0 && diffuse_variance > NOT_DIFFUSE {
                unknown -= 1;
                gain.iter_mut().for_each(|gain| *gain /= diffuse_variance);
                add_outer(&mut self.diffuse, -diffuse_variance, &gain, &gain);
                add_outer(&mut self.covariance, -1.0, &shared, &gain);
                add_scaled(&mut shared, -variance, &gain);
                add_outer(&mut self.covariance, -1.0, &gain, &shared);
                self.second_gains.extend(shared.iter().map(|term| term / diffuse_variance));
                Step::Diffuse(diffuse_variance)
            } else {
                gain.iter_mut().zip(&shared).for_each(|(gain, shared)| *gain = shared / variance);
                add_outer(&mut self.covariance, -1.0, &gain, &shared);
                Step::Regular(variance)
            };
            self.steps.push(step);
            self.gains.extend_from_slice(&gain);
        }
    }

    pub(super) fn gain(&self, time: usize) -> &[f64] {
        &self.gains[time * self.system.size..][..self.system.size]
    }

    /// The variance of each period's one-step error, where it has one.
    pub(crate) fn variances(&self) -> impl Iterator<Item = Option<f64>> + Clone {
        self.steps
            .iter()
            .map(|step| if let Step::Regular(variance) = *step { Some(variance) } else { None })
    }

    /// Filters `values`, and reports each period's prediction. Returns the state at the last one.
    pub(crate) fn apply(&self, values: &[f64], mut report: impl FnMut(usize, f64)) -> Vec<f64> {
        let (mut state, mut spare) = (vec![0.0; self.system.size], Vec::new());
        for (time, (step, value)) in self.steps.iter().zip(values).enumerate() {
            self.system.step(&mut state, &mut spare, false);
            let prediction = self.system.observe(&state);
            report(time, prediction);
            if *step != Step::Missing {
                add_scaled(&mut state, value - prediction, self.gain(time));
            }
        }
        state
    }

    /// The one-step predictions of `values`; NaN while the start is unknown.
    pub(crate) fn predictions(&self, values: &[f64]) -> Vec<f64> {
        let known_from = self
            .steps
            .iter()
            .rposition(|step| matches!(step, Step::Diffuse(_)))
            .map_or(0, |last| last + 1);
        let mut predictions = Vec::with_capacity(values.len());
        self.apply(values, |time, prediction| {
            predictions.push(if time < known_from { f64::NAN } else { prediction })
        });
        predictions
    }

    /// What a state implies for each of the periods after it.
    pub(crate) fn project(&self, mut state: Vec<f64>) -> impl Iterator<Item = f64> {
        let mut spare = Vec::new();
        std::iter::repeat_with(move || {
            self.system.step(&mut state, &mut spare, false);
            self.system.observe(&state)
        })
    }

    /// How each lead responds to each future one-step error, per standard error of that.
    pub(crate) fn response(&self, horizon: usize) -> DMatrix<f64> {
        let mut onward = Self { system: self.system.clone(), ..Self::default() };
        onward.prepare(
            self.steps
                .iter()
                .map(|&step| step != Step::Missing)
                .chain(std::iter::repeat_n(true, horizon)),
        );
        let mut response = DMatrix::zeros(horizon, horizon);
        for (shock, variance) in onward.variances().skip(self.steps.len()).enumerate() {
            let effects = [1.0]
                .into_iter()
                .chain(onward.project(onward.gain(self.steps.len() + shock).to_vec()));
            let deviation = variance.unwrap_or(0.0).sqrt();
            (shock..horizon)
                .zip(effects)
                .for_each(|(lead, effect)| response[(lead, shock)] = deviation * effect);
        }
        response
    }
}

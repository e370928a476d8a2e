//! The Kalman filter for scalar observations, with an exact diffuse start (sections 4.3, 5.2, 6.4).
//!
//! Its gains depend only on which values are missing. So they are worked out once, and then
//! applied to the series and to each regressor.

use super::system::{System, add_outer};
use crate::numeric::least_squares::add_scaled;

/// Below this, nothing diffuse is left in an observation.
const NOT_DIFFUSE: f64 = 1e-8;

/// Keeps a model with no variance at all from dividing by zero.
pub(crate) const LEAST_VARIANCE: f64 = 1e-14;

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
    /// For noise about a level that moves a tenth as much.
    pub(crate) fn slow_level(is_present: impl Iterator<Item = bool>) -> Self {
        let system = System {
            size: 1,
            loading: vec![(0, 1.0)],
            transition: vec![(0, 0, 1.0)],
            noise: 1.0,
            disturbance: vec![(0, 0, 0.01)],
            ..System::default()
        };
        let mut filter = Self { system, ..Self::default() };
        filter.prepare(is_present);
        filter
    }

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
    pub(crate) fn apply(&self, values: &[f64], report: impl FnMut(usize, f64)) -> Vec<f64> {
        match self.system.size {
            1 => self.apply_small::<1>(values, report),
            2 => self.apply_small::<2>(values, report),
            3 => self.apply_small::<3>(values, report),
            size => {
                let mut spare = Vec::new();
                let predict = |state: &mut Vec<f64>| {
                    self.system.step(state, &mut spare, false);
                    self.system.observe(state)
                };
                self.recur(vec![0.0; size], values, predict, report)
            }
        }
    }

    /// A few states fit in registers, where dense products are several times quicker.
    fn apply_small<const N: usize>(
        &self,
        values: &[f64],
        report: impl FnMut(usize, f64),
    ) -> Vec<f64> {
        let (mut transition, mut loading) = ([[0.0; N]; N], [0.0; N]);
        self.system
            .transition
            .iter()
            .for_each(|&(row, column, value)| transition[row][column] += value);
        self.system.load(&mut loading, 1.0);
        let times = |row: [f64; N], state: &[f64; N]| {
            row.iter().zip(state).map(|(entry, state)| entry * state).sum()
        };
        let predict = |state: &mut [f64; N]| {
            *state = transition.map(|row| times(row, state));
            times(loading, state)
        };
        self.recur([0.0; N], values, predict, report).into()
    }

    #[inline(always)]
    fn recur<State: AsMut<[f64]>>(
        &self,
        mut state: State,
        values: &[f64],
        mut predict: impl FnMut(&mut State) -> f64,
        mut report: impl FnMut(usize, f64),
    ) -> State {
        let gains = self.gains.chunks_exact(state.as_mut().len());
        for (time, ((step, value), gain)) in self.steps.iter().zip(values).zip(gains).enumerate() {
            let prediction = predict(&mut state);
            report(time, prediction);
            if !matches!(step, Step::Missing) {
                add_scaled(state.as_mut(), value - prediction, gain);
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
    pub(crate) fn project(&self, state: Vec<f64>) -> impl Iterator<Item = f64> {
        self.system.project(state).skip(1)
    }
}

//! Prediction intervals from errors on values that the model had not seen. Its errors on its own
//! training rows would be far too small.

use std::ops::Range;

use lookback_series::{Window, summary::mean};

use super::{Learner, history::History, trained::Trained};
use crate::{
    ForecastDistribution, Model,
    cross_validation::Fold,
    smoothing::{Esm, Smoothing},
};

/// The model is trained again up to each of these tenths of the history.
const CUTS: [usize; 5] = [5, 6, 7, 8, 9];

/// At most this many forecasts start between one cut and the next. A guard on the time taken.
const MOST_ORIGINS: usize = 32;

/// A lead with fewer errors than this is not measured. A guard.
const LEAST_ERRORS: usize = 6;

/// The model as trained up to each cut, with the positions from there to the next.
pub(super) struct HeldOut(Vec<(Trained, Range<usize>)>);

impl HeldOut {
    pub(super) fn new(learner: Learner, history: &History) -> Self {
        let cut = |tenths: usize| history.values.len() * tenths / 10;
        let train = |tenths: usize| {
            Some((Trained::new(learner, history, cut(tenths))?, cut(tenths)..cut(tenths + 1)))
        };
        Self(CUTS.into_iter().filter_map(train).collect())
    }

    /// Of the forecasts in `path`, on the working scale.
    pub(super) fn distribution(&self, history: &History, path: &[f64]) -> ForecastDistribution {
        let squares = self.squared_errors(history, path.len());
        let measured: Vec<f64> = (squares.iter().take_while(|lead| lead.len() >= LEAST_ERRORS))
            .scan(0.0, |most: &mut f64, lead| {
                // A later lead is never surer than an earlier one.
                *most = most.max(mean(lead.iter().copied()));
                Some(*most)
            })
            .collect();
        let [first, .., last] = measured[..] else {
            return match measured[..] {
                [only] => ForecastDistribution::from_psi(path, only, |_| 1.0),
                _ => of_smoothing(history, path),
            };
        };
        // The errors are related as in simple smoothing, and go on growing at the measured rate.
        let growth = (last - first) / (measured.len() - 1) as f64;
        let carried = if first > 0.0 { (growth / first).sqrt() } else { 1.0 };
        let variance =
            |lead: usize| measured.get(lead).copied().unwrap_or(first + growth * lead as f64);
        ForecastDistribution::from_psi(path, 1.0, |_| carried)
            .scaled(|lead| (variance(lead) / (1.0 + carried * carried * lead as f64)).sqrt())
            // Forecasts from neighbouring origins share their errors, so each counts as half.
            .with_residual_df(squares[0].len() / 2)
    }

    /// For each lead.
    fn squared_errors(&self, history: &History, horizon: usize) -> Vec<Vec<f64>> {
        let mut squares = vec![Vec::new(); horizon];
        for (trained, origins) in &self.0 {
            for fold in folds(origins.clone(), horizon, history.values.len()) {
                let path = trained.path(history, fold.origin, fold.horizon());
                let errors =
                    path.iter().zip(&history.values[fold.scored]).map(|(at, value)| value - at);
                for (lead, error) in squares.iter_mut().zip(errors).filter(|(_, e)| !e.is_nan()) {
                    lead.push(error * error);
                }
            }
        }
        squares
    }
}

/// From some of these `origins`, in a history of this `length`.
fn folds(origins: Range<usize>, horizon: usize, length: usize) -> impl Iterator<Item = Fold> {
    let count = origins.len().min(MOST_ORIGINS);
    (0..count).map(move |index| {
        // Uneven steps keep the origins from all falling in one part of the season.
        let jitter = index * index % (origins.len() / count);
        let origin = origins.start + index * origins.len() / count + jitter;
        Fold { origin, scored: origin..length.min(origin + horizon) }
    })
}

/// With too little history to hold any out, the errors of simple smoothing stand in. They include
/// the season, and so are cautious.
fn of_smoothing(history: &History, path: &[f64]) -> ForecastDistribution {
    let mut smoothing = Smoothing::new(Esm::Simple);
    if smoothing.estimate(Window::plain(&history.values, 1, 0)).is_ok() {
        let weight = smoothing.weights()[0];
        return ForecastDistribution::from_psi(path, smoothing.variance(), |_| weight);
    }
    let present = history.values.iter().filter(|value| !value.is_nan());
    let variance = mean(present.map(|value| (value - history.values[0]).powi(2)));
    ForecastDistribution::from_psi(path, variance, |_| 1.0)
}

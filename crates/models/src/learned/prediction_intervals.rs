//! Ranges from errors on values that the model had not seen. Its errors on its own training rows
//! would be far too small.

use lookback_series::{Window, summary::mean};

use super::{Learner, history::History, trained::Trained};
use crate::{
    Fit, ForecastDistribution, Model,
    smoothing::{Esm, Smoothing},
};

/// The model is trained again up to each of these tenths of the history.
const CUTS: [usize; 5] = [5, 6, 7, 8, 9];

/// At most this many forecasts start between one cut and the next.
const MOST_ORIGINS: usize = 32;

/// A lead with fewer errors than this is not measured.
const LEAST_ERRORS: usize = 6;

/// The errors of the forecasts in `path`, on the working scale.
pub(super) fn held_out(learner: Learner, history: &History, path: &[f64]) -> ForecastDistribution {
    let squares = squared_errors(learner, history, path.len());
    let measured: Vec<f64> = (squares.iter().take_while(|lead| lead.len() >= LEAST_ERRORS))
        .scan(0.0, |most: &mut f64, lead| {
            // A later lead is never surer than an earlier one.
            *most = most.max(mean(lead.iter().copied()));
            Some(*most)
        })
        .collect();
    let [first, .., last] = measured[..] else {
        return match measured[..] {
            [only] => ForecastDistribution::from_shocks(path, only, |_, _| 1.0),
            _ => of_smoothing(history, path),
        };
    };
    // The errors are related as in simple smoothing, and go on growing at the measured rate.
    let growth = (last - first) / (measured.len() - 1) as f64;
    let carried = if first > 0.0 { (growth / first).sqrt() } else { 1.0 };
    let variance =
        |lead: usize| measured.get(lead).copied().unwrap_or(first + growth * lead as f64);
    ForecastDistribution::from_shocks(path, 1.0, |_, _| carried)
        .scaled(|lead| (variance(lead) / (1.0 + carried * carried * lead as f64)).sqrt())
        // Forecasts from neighbouring origins share their errors, so each counts as half.
        .with_residual_df(squares[0].len() / 2)
}

/// For each lead, from origins after each cut.
fn squared_errors(learner: Learner, history: &History, horizon: usize) -> Vec<Vec<f64>> {
    let length = history.values.len();
    let mut squares = vec![Vec::new(); horizon];
    for tenths in CUTS {
        let (cut, next) = (length * tenths / 10, length * (tenths + 1) / 10);
        let Some(trained) = Trained::new(learner, history, cut) else { continue };
        let origins = (next - cut).min(MOST_ORIGINS);
        for index in 0..origins {
            // Uneven steps keep the origins from all falling in one part of the season.
            let gap = (next - cut) / origins;
            let origin = cut + index * (next - cut) / origins + index * index % gap;
            let path = trained.path(history, origin, horizon.min(length - origin));
            let errors = path.iter().zip(&history.values[origin..]).map(|(at, value)| value - at);
            for (lead, error) in squares.iter_mut().zip(errors).filter(|(_, e)| !e.is_nan()) {
                lead.push(error * error);
            }
        }
    }
    squares
}

/// With too little history to hold any out, the errors of simple smoothing stand in. They include
/// the season, and so are cautious.
fn of_smoothing(history: &History, path: &[f64]) -> ForecastDistribution {
    let mut smoothing = Smoothing::new(Esm::Simple);
    match smoothing.estimate(Window::plain(&history.values, 1, path.len())) {
        Ok(()) => smoothing.distribution().around(path),
        Err(_) => {
            let present = history.values.iter().filter(|value| !value.is_nan());
            let variance = mean(present.map(|value| (value - history.values[0]).powi(2)));
            ForecastDistribution::from_shocks(path, variance, |_, _| 1.0)
        }
    }
}

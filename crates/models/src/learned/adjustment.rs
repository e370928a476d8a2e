//! Takes the inputs' straight-line effects, the season and the trend out of a series.
//!
//! A learner has few rows to find these from, and trees and kernels cannot extend a trend.

use lookback_series::summary::mean;

use super::{
    examples::{Examples, inverse_size},
    history::History,
    ridge::Ridge,
};
use crate::numeric::patterns::{classical_season, interpolate, seasonality};

/// The share of the trend that is left one season ahead.
const DAMPING: f64 = 0.8;

/// Just enough to tame inputs that repeat each other or the season.
const INPUT_PENALTY: f64 = 1.0;

/// A week is the cycle only when it was seen this often.
const LEAST_WEEKS: usize = 3;

pub(super) struct Adjustment {
    /// For one unit of each regressor.
    pub effects: Vec<f64>,
    /// From the first value's season on.
    season: Vec<f64>,
    level: f64,
    pub slope: f64,
    /// From one period to the next.
    damping: f64,
    length: usize,
}

impl Adjustment {
    /// Learns from the first `length` values. The trend joins the means of the first and last `span`.
    pub(super) fn new(history: &History, length: usize, span: usize) -> Self {
        let is_fuller = |week: &usize| {
            history.season > 1
                && week.is_multiple_of(history.season)
                && length >= LEAST_WEEKS * week
        };
        let cycle = history.week.filter(is_fuller).unwrap_or(history.season);
        let effects = input_effects(history, length, cycle);
        let without_inputs =
            |time: usize| history.values[time] - history.design.columns.combine(&effects, time);
        let mut rest: Vec<f64> = (0..length).map(without_inputs).collect();
        interpolate(&mut rest);
        let season = shrunk_season(&rest, cycle);
        let level_from =
            |from: usize| mean((from..from + span).map(|time| rest[time] - season[time % cycle]));
        let level = level_from(length - span);
        let slope = (level - level_from(0)) / (length - span) as f64;
        let level = level + slope * (span - 1) as f64 / 2.0;
        let damping = libm::pow(DAMPING, (history.season as f64).recip());
        Self { effects, season, level, slope, damping, length }
    }

    /// What was taken out of a period.
    pub(super) fn at(&self, history: &History, time: usize) -> f64 {
        let ahead = (time + 1) as f64 - self.length as f64;
        let slopes = if ahead > 0.0 {
            self.damping * (1.0 - libm::pow(self.damping, ahead)) / (1.0 - self.damping)
        } else {
            ahead
        };
        self.level
            + self.slope * slopes
            + self.season[time % self.season.len()]
            + history.design.columns.combine(&self.effects, time)
    }

    pub(super) fn has_season(&self) -> bool {
        self.season.iter().any(|&effect| effect != 0.0)
    }
}

/// Regresses changes on changes, each less its season's mean, so that neither a wandering level
/// nor the season passes for an input's effect.
fn input_effects(history: &History, length: usize, cycle: usize) -> Vec<f64> {
    let values = &history.values;
    let columns = &history.design.columns;
    if columns.count == 0 {
        return Vec::new();
    }
    let times: Vec<usize> =
        (1..length).filter(|&time| !(values[time] - values[time - 1]).is_nan()).collect();
    let changes = |column: &[f64]| -> Vec<f64> {
        times.iter().map(|&time| column[time] - column[time - 1]).collect()
    };
    let unusual = |changes: Vec<f64>| -> Vec<f64> {
        let mut sums = vec![(0.0, 0.0); cycle];
        for (time, change) in times.iter().zip(&changes) {
            let (sum, count) = &mut sums[time % cycle];
            *sum += change;
            *count += 1.0;
        }
        let usual = times.iter().map(|time| sums[time % cycle]).map(|(sum, count)| sum / count);
        changes.iter().zip(usual).map(|(change, usual)| change - usual).collect()
    };
    let (factors, inputs): (Vec<f64>, Vec<Vec<f64>>) = columns
        .iter()
        .map(changes)
        .map(|changes| (inverse_size(changes.iter().copied()), unusual(changes)))
        .unzip();
    let row = |row: usize| inputs.iter().zip(&factors).map(move |(input, by)| input[row] * by);
    let examples = Examples {
        width: columns.count,
        features: (0..times.len()).flat_map(row).collect(),
        targets: unusual(changes(values)),
    };
    let weights = Ridge::with_penalty(&examples, INPUT_PENALTY).weights;
    weights.iter().zip(factors).map(|(weight, factor)| weight * factor).collect()
}

/// The classical effects, shrunk by the share of them that is noise: towards none, or for a long
/// cycle towards their own moving average.
fn shrunk_season(values: &[f64], cycle: usize) -> Vec<f64> {
    if cycle == 1 {
        return vec![0.0];
    }
    let effects = classical_season(values, cycle, false);
    let kept = (1.0 - seasonality(values, cycle).1.recip()).max(0.0);
    let reach = (cycle / 24).min(6);
    let shrunk = |slot: usize| {
        let near = (slot + cycle - reach..=slot + cycle + reach).map(|at| effects[at % cycle]);
        let smooth = if reach == 0 { 0.0 } else { mean(near) };
        smooth + kept * (effects[slot] - smooth)
    };
    (0..cycle).map(shrunk).collect()
}

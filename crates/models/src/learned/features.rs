//! The columns of the feature table.

use std::f64::consts::TAU;

use lookback_series::summary::{extremes, mean};
use serde::{Deserialize, Serialize};

use super::history::History;

/// The table that a model learnt from, scaled as its learner saw it. The last column is the
/// target, and is NaN in the row of a missing value, which the learner skips.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Features {
    pub names: Vec<String>,
    /// The position of the first row, from the window's first present value.
    pub first: usize,
    pub rows: Vec<Vec<f64>>,
}

const WEEKS_IN_A_YEAR: f64 = lookback_series::DAYS_IN_A_YEAR / 7.0;

/// A feature that looks further back than one season needs this many times its reach of history.
const REACHES_NEEDED: usize = 4;

pub(super) enum Feature {
    Lag(usize),
    MeanOfLast(usize),
    /// A sine or cosine of the position in a cycle of `period`s.
    Wave {
        cycle: &'static str,
        period: f64,
        is_cosine: bool,
    },
    /// A column of the regressors, held to the range that was learnt from.
    Regressor {
        index: usize,
        centre: f64,
        range: (f64, f64),
    },
}

/// How many values make the recent level, which lags, means and the target are measured from.
pub(super) fn level_span(season: usize) -> usize {
    if season < 3 { 4 } else { season }
}

/// The features for the first `length` values, of which at most `most_rows` become rows.
pub(super) fn choose(history: &History, length: usize, most_rows: usize) -> Vec<Feature> {
    let span = level_span(history.season);
    let is_affordable = |reach: &usize| length >= REACHES_NEEDED * reach;
    let mut lags = vec![1, 2, 3, span];
    lags.extend(history.week.filter(is_affordable));
    lags.sort_unstable();
    lags.dedup();
    let means = [span.div_ceil(2)].into_iter().chain(Some(4 * span).filter(is_affordable));

    let (rows, week) = (length.min(most_rows) as f64, history.week.map(|week| week as f64));
    let seen_twice = |period: &f64| rows >= 2.0 * period;
    let season = Some(history.season as f64).filter(|&season| season > 1.0);
    let cycles = [
        ("season", season),
        ("week", week.filter(|_| week != season).filter(seen_twice)),
        ("year", week.map(|week| week * WEEKS_IN_A_YEAR).filter(seen_twice)),
    ];
    let fourier_terms = cycles
        .into_iter()
        .filter_map(|(cycle, period)| Some((cycle, period?)))
        .flat_map(|(cycle, period)| {
            [false, true].map(|is_cosine| Feature::Wave { cycle, period, is_cosine })
        });

    let regressors = history.regressors.columns.iter().enumerate().map(|(index, column)| {
        let known = &column[length.saturating_sub(most_rows)..length];
        let range = extremes(known);
        // The mean of a constant may round to another number.
        let centre = mean(known.iter().copied()).max(range.0).min(range.1);
        Feature::Regressor { index, centre, range }
    });
    let past = lags.into_iter().map(Feature::Lag).chain(means.map(Feature::MeanOfLast));
    past.chain(fourier_terms).chain(regressors).collect()
}

impl Feature {
    /// How many earlier values it needs.
    pub(super) fn reach(&self) -> usize {
        if let Self::Lag(count) | Self::MeanOfLast(count) = *self { count } else { 0 }
    }

    /// Its value in period `time`, whose `past` has this recent `level`.
    pub(super) fn value(&self, history: &History, past: &Past, time: usize, level: f64) -> f64 {
        match *self {
            Self::Lag(lag) => past.mean_of_last(1, time + 1 - lag) - level,
            Self::MeanOfLast(count) => past.mean_of_last(count, time) - level,
            Self::Wave { period, is_cosine, .. } => {
                let turns = (history.start + time as i64) as f64 / period;
                let angle = TAU * (turns - turns.floor());
                // The sine of half a turn is zero, which scaling must not blow up from rounding.
                on_grid(if is_cosine { libm::cos(angle) } else { libm::sin(angle) })
            }
            Self::Regressor { index, centre, range: (least, most) } => {
                history.regressors.columns.column(index)[time].max(least).min(most) - centre
            }
        }
    }

    pub(super) fn name(&self, history: &History) -> String {
        match *self {
            Self::Lag(lag) => format!("lag {lag}"),
            Self::MeanOfLast(count) => format!("mean of last {count}"),
            Self::Wave { cycle, is_cosine, .. } => {
                format!("time of {cycle}, {}", if is_cosine { "cosine" } else { "sine" })
            }
            Self::Regressor { index, .. } => history.regressors.kinds[index].name(),
        }
    }
}

/// Rounds to about seven decimals. A tree's splits can turn on the last bit, so without this a
/// change of unit would change the forecast. Sums of such numbers are also exact.
fn on_grid(value: f64) -> f64 {
    const STEPS: f64 = (1 << 24) as f64;
    (value * STEPS).round() / STEPS
}

/// The adjusted values as running totals, so that a mean of any length takes one step.
pub(super) struct Past {
    totals: Vec<f64>,
}

impl Past {
    /// A missing value repeats the one before: filling it from later ones would leak the target.
    pub(super) fn new(values: impl Iterator<Item = f64>) -> Self {
        let (mut past, mut last) = (Self { totals: vec![0.0] }, 0.0);
        for value in values {
            last = if value.is_nan() { last } else { value };
            past.push(last);
        }
        past
    }

    pub(super) fn push(&mut self, value: f64) {
        self.totals.push(self.totals[self.totals.len() - 1] + on_grid(value));
    }

    /// Only the periods before `time`.
    pub(super) fn before(&self, time: usize) -> Self {
        Self { totals: self.totals[..=time].to_vec() }
    }

    /// The mean of the `count` periods before `time`.
    pub(super) fn mean_of_last(&self, count: usize, time: usize) -> f64 {
        (self.totals[time] - self.totals[time - count]) / count as f64
    }
}

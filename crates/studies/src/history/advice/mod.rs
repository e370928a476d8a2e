//! From the cells to a decision: one length for all series, start dates for a few, and a check of
//! both on periods that took no part in the choice.

mod pool;
mod starts;

use std::collections::BTreeMap;

use lookback_series::{Period, summary::mean};
pub use pool::Ratio;
use pool::{NEGLIGIBLE, Pooled};
pub(super) use starts::StartTable;
pub(crate) use starts::{StartWork, Starts};

use super::{Check, Scored};

/// With fewer tests that do not overlap, nothing can be told. A guard.
const LEAST_INDEPENDENT: usize = 6;

/// A series is searched for a start date if some length cuts its log error by this much. Fitted.
const SUSPECT: f64 = 0.3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Advice {
    /// The length to use; `None` for all history.
    pub history: Option<usize>,
    pub has_enough_data: bool,
    /// The shortest length that comes within 5% of the advice's error.
    pub enough: Option<usize>,
    /// In percent: how much less error the advice, made without the last periods, had on them.
    pub checked_gain: Option<f64>,
    /// By the series' place among the file's.
    pub changepoints: BTreeMap<usize, Changepoint>,
    pub ratios: Vec<Ratio>,
    /// How many series took part.
    pub tested: usize,
}

/// Where a series does far better to start than at its beginning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Changepoint {
    pub start: Period,
    /// In percent, how much less error that start had than all history.
    pub gain: f64,
}

struct Decision {
    pooled: Pooled,
    history: Option<usize>,
    /// For each series with its own start, that start's column in its table.
    starts: BTreeMap<usize, usize>,
}

fn gain(log_ratio: f64) -> f64 {
    100.0 * (1.0 - libm::exp(log_ratio))
}

impl Check {
    /// A series' tests from a shift on that can be set against all history, extra ones included.
    fn paired(&self, series: usize, from: usize) -> Vec<Scored<'_>> {
        let is_paired = |test: &Scored| test.shift >= from && test.whole.is_finite();
        let mut tests: Vec<Scored> = self.rows(series).flatten().filter(is_paired).collect();
        tests.sort_by_key(|test| test.shift);
        tests
    }

    /// Whether a series with these tests is worth searching for a start date at some shifts.
    fn is_suspect(&self, tests: &[Scored], shifts: &[usize]) -> bool {
        let tests = || tests.iter().filter(|test| shifts.contains(&test.shift));
        let lengths = &self.plan.lengths;
        let is_better = |column: usize| mean(tests().map(|test| test.log_ratio(column))) < -SUSPECT;
        (0..lengths.len()).rev().step_by(lengths.len().div_ceil(16)).any(is_better)
    }

    fn decide(&self, from: usize, start_shifts: &[usize]) -> Decision {
        let mut starts = BTreeMap::new();
        let mut changed = Vec::new();
        let mut stable = Vec::new();
        for (series, sheet) in self.sheets.iter().enumerate() {
            let tests = self.paired(series, from);
            let chosen = sheet.starts.as_ref().and_then(|table| table.choose(start_shifts));
            if let Some(column) = chosen.filter(|_| self.is_suspect(&tests, start_shifts)) {
                starts.insert(series, column);
                changed.push(tests);
            } else if !tests.is_empty() {
                stable.push(tests);
            }
        }
        // A changepoint says nothing about how much history the other series need.
        let pool = if stable.is_empty() { &changed } else { &stable };
        let pooled = Pooled::new(pool, &self.plan.lengths, self.plan.block_length());
        let has_enough_data = pooled.independent >= LEAST_INDEPENDENT;
        if stable.is_empty() && !has_enough_data {
            starts.clear();
        }
        let is_clear = |best: &&Ratio| {
            has_enough_data && !stable.is_empty() && libm::log(best.upper) < -NEGLIGIBLE
        };
        let history = pooled.best().filter(is_clear).map(|best| best.history);
        Decision { pooled, history, starts }
    }

    /// The gain on the latest test of the decision that the earlier ones alone lead to.
    fn self_check(&self) -> Option<f64> {
        let earlier = self.decide(self.plan.check_from(), &self.plan.check_shifts());
        let column = self.plan.lengths.iter().position(|&length| Some(length) == earlier.history);
        let log_ratio = |series: usize| {
            let latest = self.rows(series).next()?.ok().filter(|test| test.whole.is_finite())?;
            match earlier.starts.get(&series).zip(self.sheets[series].starts.as_ref()) {
                Some((&start, table)) => table.latest(start),
                None => Some(column.map_or(0.0, |column| latest.log_ratio(column))),
            }
        };
        let gain = gain(mean((0..self.sheets.len()).filter_map(log_ratio)));
        (gain.is_finite() && earlier.pooled.independent > 0).then_some(gain)
    }

    /// Once the cells and the start tables are in.
    fn advise(&self) -> Advice {
        let Decision { pooled, history, starts } = self.decide(0, &self.plan.shifts);
        let changepoint = |(series, column): (usize, usize)| {
            let table = self.sheets[series].starts.as_ref()?;
            let start = self.data.series(series).start + table.starts[column];
            Some((
                series,
                Changepoint { start, gain: gain(table.means(&self.plan.shifts)[column]) },
            ))
        };
        let target = pooled.best().filter(|_| history.is_some()).map_or(1.0, |best| best.ratio);
        let has_enough_data = pooled.independent >= LEAST_INDEPENDENT;
        let is_tested = |&series: &usize| self.tests(series).any(|test| test.is_ok());
        Advice {
            history,
            has_enough_data,
            enough: pooled.enough(target).filter(|_| has_enough_data),
            checked_gain: self.self_check(),
            changepoints: starts.into_iter().filter_map(changepoint).collect(),
            ratios: pooled.ratios,
            tested: (0..self.sheets.len()).filter(is_tested).count(),
        }
    }
}

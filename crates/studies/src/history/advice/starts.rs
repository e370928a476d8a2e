//! A series' errors by the date on which its history starts. A break sits at a date, not a length.

use lookback_series::{Series, summary::mean};
use serde::{Deserialize, Serialize};

use super::pool::log_ratio;
use crate::history::{Design, Scorer};

const MOST_STARTS: usize = 28;
const MOST_SHIFTS: usize = 4;

/// How much a start must cut the log error: on average, averaged with all later starts, and at each shift.
const LEAST_GAIN: f64 = 0.35;
const LEAST_LATER_GAIN: f64 = 0.2;
const LEAST_GAIN_AT_EACH: f64 = 0.05;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StartTable {
    /// Positions in the series, from 0 for all history.
    pub(super) starts: Vec<usize>,
    /// For each shift, each start's log error over all history's. NaN where it leaves too little.
    pub(super) rows: Vec<(usize, Vec<f64>)>,
}

impl StartTable {
    pub(crate) fn cost(design: &Design, series: &Series) -> f64 {
        (2 * MOST_STARTS * MOST_SHIFTS) as f64
            * design.fitting.cost(design.fitting.model, series.values.len() / 2)
    }

    pub(crate) fn new(design: &Design, scorer: &mut Scorer, series: &Series) -> Self {
        // Up to a few shifts for the choice, and as many for its check.
        let spread = |shifts: Vec<usize>| {
            (0..MOST_SHIFTS).filter_map(move |step| {
                shifts.get(step * shifts.len().saturating_sub(1) / (MOST_SHIFTS - 1)).copied()
            })
        };

        let mut shifts: Vec<usize> =
            spread(design.shifts.clone()).chain(spread(design.check_shifts())).collect();
        shifts.sort_unstable();
        shifts.dedup();

        let least = (design.fitting.season + 1).max(6);
        let latest = series
            .values
            .len()
            .saturating_sub(design.periodvalid + design.shifts[design.shifts.len() - 1] + least);
        // Closer together near the end, where a break matters most.
        let back = crate::history::defaults::spread(2 * least, 2 * least + latest, MOST_STARTS, 1);
        let starts: Vec<usize> =
            back.into_iter().rev().map(|back| 2 * least + latest - back).collect();
        let error_scale = design.error_scale(series);
        let mut row = |shift: usize| {
            let (test, scale) = scorer.scorable(series, shift).ok()?;
            let mut error = |length: Option<usize>| {
                scorer.score(series, &test, length, scale).map_or(f64::NAN, |(error, _)| error)
            };
            let (whole, baseline) = (error(Some(usize::MAX)), error(None));
            let ratio = |&start: &usize| match test
                .origin
                .checked_sub(start)
                .filter(|&length| length >= least || start == 0)
                .map(|length| error(Some(length)))
            {
                Some(error) if error.is_finite() => log_ratio(error, whole, baseline, error_scale),
                _ => f64::NAN,
            };
            whole.is_finite().then(|| (shift, starts.iter().map(ratio).collect()))
        };
        Self { rows: shifts.into_iter().filter_map(&mut row).collect(), starts }
    }

    /// Each start's mean log ratio over some shifts; NaN unless most of them have one.
    pub(super) fn means(&self, shifts: &[usize]) -> Vec<f64> {
        let rows = || self.rows.iter().filter(|(shift, _)| shifts.contains(shift));
        let of = |column: usize| {
            let known =
                || rows().map(move |(_, ratios)| ratios[column]).filter(|ratio| !ratio.is_nan());
            if known().count() * 2 >= rows().count() { mean(known()) } else { f64::NAN }
        };
        (0..self.starts.len()).map(of).collect()
    }

    /// The column of a start that does far better than all history at these shifts. After a real
    /// break every later start does so too, at every shift, which a lucky window does not.
    pub(super) fn choose(&self, shifts: &[usize]) -> Option<usize> {
        let means = self.means(shifts);
        let best = (1..means.len())
            .filter(|&column| means[column].is_finite())
            .min_by(|&a, &b| means[a].total_cmp(&means[b]))?;
        let later = mean(means[best..].iter().copied().filter(|ratio| ratio.is_finite()));
        let rows = self.rows.iter().filter(|(shift, _)| shifts.contains(shift));
        let worst = rows.clone().map(|(_, ratios)| ratios[best]).fold(f64::NEG_INFINITY, f64::max);
        let is_strong = rows.count() > 1
            && means[best] < -LEAST_GAIN
            && later < -LEAST_LATER_GAIN
            && worst < -LEAST_GAIN_AT_EACH;
        is_strong.then_some(best)
    }
}

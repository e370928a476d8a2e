//! A series cut into years, and into seasonal cycles.

use lookback_series::{
    Calendar, Interval, Period, Series, Stamp,
    summary::{mean, present, quantile, standard_deviation},
};
use serde::{Deserialize, Serialize};

/// More boxes or lines than these cannot be told apart.
const MOST_GROUPS: i64 = 40;
const MOST_CYCLES: usize = 12;

/// A sample in a few numbers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Statistics {
    pub present: usize,
    pub missing: usize,
    pub mean: f64,
    pub sd: f64,
    /// The least, the quartiles, and the greatest.
    pub quantiles: [f64; 5],
}

impl Statistics {
    pub(super) fn new(values: &[f64]) -> Self {
        let mut present: Vec<f64> = present(values).collect();
        Self {
            present: present.len(),
            missing: values.len() - present.len(),
            mean: mean(present.iter().copied()),
            sd: standard_deviation(&present),
            quantiles: [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| quantile(&mut present, share)),
        }
    }
}

/// What each group spans: a year, unless the series has too few or too many.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Grouping {
    /// This many periods without dates.
    Stretch(usize),
    Decade,
    Year,
    Month,
}

impl Grouping {
    pub(super) fn suited_to(series: &Series, calendar: Calendar) -> Self {
        let months =
            calendar.start(series.end() - 1).month() - calendar.start(series.start).month();
        match calendar.interval {
            Interval::Numbered => Self::Stretch(series.values.len().div_ceil(10).max(5)),
            Interval::Months { count: 12, .. } => Self::Decade,
            _ if months > 12 * MOST_GROUPS => Self::Decade,
            _ if calendar.week().is_some() && months < 18 => Self::Month,
            _ => Self::Year,
        }
    }

    /// The groups that have values, each with its first period.
    pub(super) fn groups(self, series: &Series, calendar: Calendar) -> Vec<(Period, Statistics)> {
        let month = |at: usize| calendar.start(series.start + at).month();
        let number = |at: usize| match self {
            Self::Stretch(length) => (at / length) as i64,
            Self::Decade => month(at) / 120,
            Self::Year => month(at) / 12,
            Self::Month => month(at),
        };
        let numbers: Vec<i64> = (0..series.values.len()).map(number).collect();
        let mut groups = Vec::new();
        let mut first = 0;
        for group in numbers.chunk_by(PartialEq::eq) {
            let statistics = Statistics::new(&series.values[first..first + group.len()]);
            if statistics.present > 0 {
                groups.push((series.start + first, statistics));
            }
            first += group.len();
        }
        groups
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cycles {
    pub are_years: bool,
    /// Of each period of a cycle, over the cycles below.
    pub means: Vec<f64>,
    /// The latest ones in order, each with its first period.
    pub latest: Vec<(Period, Vec<f64>)>,
}

impl Cycles {
    /// Empty without a whole cycle.
    pub(super) fn new(series: &Series, calendar: Calendar, season: usize) -> Self {
        if season < 2 || series.values.len() < season {
            return Self::default();
        }
        let are_years = season == calendar.season() && calendar.week().is_none();
        // Weeks do not divide a year, so their cycles are lined up with the last New Year.
        let new_year = Stamp::from_month(calendar.start(series.end()).month() / 12 * 12);
        let anchor = if are_years { calendar.period(new_year) } else { Period(0) };
        let lead_in = (series.start - anchor).rem_euclid(season as i64) as usize;
        let mut padded = [&vec![f64::NAN; lead_in], &series.values[..]].concat();
        padded.resize(padded.len().next_multiple_of(season), f64::NAN);

        let older = (padded.len() / season).saturating_sub(MOST_CYCLES);
        let cycle = |(index, values): (usize, &[f64])| {
            (series.start - lead_in + index * season, values.to_vec())
        };
        let latest: Vec<_> = padded.chunks(season).enumerate().skip(older).map(cycle).collect();
        let usual = |slot: usize| {
            mean(latest.iter().map(|(_, values)| values[slot]).filter(|value| !value.is_nan()))
        };
        Self { are_years, means: (0..season).map(usual).collect(), latest }
    }
}

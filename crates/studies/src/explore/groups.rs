//! A series cut into years, and into seasonal cycles.

use lookback_series::{
    Calendar, Interval, Stamp,
    summary::{mean, present, quantile, standard_deviation},
};
use serde::{Deserialize, Serialize};

/// More boxes or lines than these cannot be told apart.
const MOST_GROUPS: i64 = 40;
const MOST_CYCLES: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub label: String,
    pub n: usize,
    pub missing: usize,
    pub mean: f64,
    pub sd: f64,
    /// The least, the quartiles, and the greatest.
    pub quantiles: [f64; 5],
}

impl Summary {
    pub(super) fn new(label: String, values: &[f64]) -> Self {
        let mut present: Vec<f64> = present(values).collect();
        Self {
            label,
            n: present.len(),
            missing: values.len() - present.len(),
            mean: mean(present.iter().copied()),
            sd: standard_deviation(&present),
            quantiles: [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| quantile(&mut present, share)),
        }
    }
}

/// What each group spans, and the groups that have values.
pub(super) fn by_year(
    values: &[f64],
    start: i64,
    calendar: Calendar,
) -> (&'static str, Vec<Summary>) {
    let month = |at: usize| calendar.start(start + at as i64).month();
    let (months, stretch) = (month(values.len() - 1) - month(0), values.len().div_ceil(10).max(5));
    let (name, label): (_, &dyn Fn(usize) -> String) = match calendar.interval {
        Interval::Numbered => {
            ("stretch", &|at| format!("from {}", start + (at / stretch * stretch) as i64))
        }
        interval if interval.unit() == "year" || months > 12 * MOST_GROUPS => {
            ("decade", &|at| format!("{}s", month(at) / 120 * 10))
        }
        _ if calendar.week().is_some() && months < 18 => {
            ("month", &|at| Stamp::from_month(month(at)).format("%b %Y"))
        }
        _ => ("year", &|at| (month(at) / 12).to_string()),
    };
    let labels: Vec<String> = (0..values.len()).map(label).collect();
    let mut rest = values;
    let summarise =
        |group: &[String]| Some(Summary::new(group[0].clone(), rest.split_off(..group.len())?));
    (
        name,
        labels.chunk_by(PartialEq::eq).filter_map(summarise).filter(|group| group.n > 0).collect(),
    )
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seasons {
    /// The name of each period of a cycle.
    pub names: Vec<String>,
    /// Over the cycles below.
    pub means: Vec<f64>,
    /// The latest ones, in order.
    pub cycles: Vec<Cycle>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cycle {
    pub label: String,
    pub values: Vec<f64>,
}

impl Seasons {
    /// Empty without a whole cycle.
    pub(super) fn new(values: &[f64], start: i64, calendar: Calendar, season: usize) -> Self {
        if season < 2 || values.len() < season {
            return Self::default();
        }
        let is_yearly = season == calendar.season() && calendar.week().is_none();
        // Weeks do not divide a year, so their cycles are lined up with the last New Year.
        let new_year =
            Stamp::from_month(calendar.start(start + values.len() as i64).month() / 12 * 12);
        let origin = if is_yearly { calendar.period(new_year) } else { 0 };
        let lead_in = (start - origin).rem_euclid(season as i64);
        let mut padded = [&vec![f64::NAN; lead_in as usize], values].concat();
        padded.resize(padded.len().next_multiple_of(season), f64::NAN);
        let cycle = |(index, values): (usize, &[f64])| {
            let first = start - lead_in + (index * season) as i64;
            let year = || calendar.start(first + season as i64 / 2).date().0.to_string();
            Cycle {
                label: if is_yearly { year() } else { calendar.day_label(first) },
                values: values.to_vec(),
            }
        };
        let older = (padded.len() / season).saturating_sub(MOST_CYCLES);
        let own = |slot: usize| {
            padded[older * season + slot..]
                .iter()
                .step_by(season)
                .copied()
                .filter(|value| !value.is_nan())
        };
        Self {
            names: (0..season).map(|slot| calendar.season_name(slot, season)).collect(),
            means: (0..season).map(|slot| mean(own(slot))).collect(),
            cycles: padded.chunks(season).enumerate().skip(older).map(cycle).collect(),
        }
    }
}

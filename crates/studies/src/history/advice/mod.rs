//! From the cells to a decision: one length for all series, start dates for a few, and a check of
//! both on periods that took no part in the choice.

mod pool;
mod starts;
mod words;

use std::collections::BTreeMap;

use lookback_series::summary::mean;
pub use pool::Ratio;
use pool::{NEGLIGIBLE, Pooled};
use serde::{Deserialize, Serialize, Serializer};
pub(crate) use starts::StartTable;

use super::{Check, Scored, Scorer};
use crate::forecast::HistoryChoice;

/// With fewer tests that do not overlap, nothing can be told.
const LEAST_INDEPENDENT: usize = 6;

/// A series is searched for a start date if some length cuts its log error by this much.
const SUSPECT: f64 = 0.3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub text: String,
    /// The first sentence of `text`.
    pub verdict: String,
    /// The length to use; `None` for all history.
    #[serde(serialize_with = "length_or_all")]
    pub history: Option<usize>,
    pub has_enough_data: bool,
    /// The shortest length that comes within 5% of the advice's error.
    pub enough: Option<usize>,
    /// In percent: how much less error the advice, made without the last periods, had on them.
    pub checked_gain: Option<f64>,
    pub series: Vec<OwnStart>,
    pub ratios: Vec<Ratio>,
}

fn length_or_all<S: Serializer>(history: &Option<usize>, serializer: S) -> Result<S::Ok, S::Error> {
    match history {
        None if serializer.is_human_readable() => serializer.serialize_str("all"),
        _ => history.serialize(serializer),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnStart {
    pub id: String,
    /// Its place among the file's series, and the first period to use.
    pub index: usize,
    pub period: i64,
    pub start: String,
    /// In percent, how much less error that start had than all history.
    pub gain: f64,
}

impl Advice {
    /// The history that a series should be forecast from.
    pub(crate) fn choice(
        &self,
        series: usize,
        calendar: lookback_series::Calendar,
    ) -> HistoryChoice {
        match self.series.binary_search_by_key(&series, |own| own.index) {
            Ok(at) => HistoryChoice::From(calendar.start(self.series[at].period)),
            Err(_) => self.history.map_or(HistoryChoice::All, HistoryChoice::Last),
        }
    }
}

/// One series, and its error by start date over that with all history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StartView {
    pub id: String,
    pub dates: Vec<String>,
    pub values: Vec<f64>,
    pub ratios: Vec<(String, f64)>,
    pub own: Option<OwnStart>,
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
        let mut tests: Vec<Scored> = self
            .rows(series)
            .flatten()
            .filter(|test| test.shift >= from && test.whole.is_finite())
            .collect();
        tests.sort_by_key(|test| test.shift);
        tests
    }

    /// The shifts that start dates are chosen on: for the advice, and for its check.
    fn start_shifts(&self) -> [Vec<usize>; 2] {
        [self.design.shifts.clone(), self.design.check_shifts()]
    }

    fn is_suspect(&self, tests: &[Scored], shifts: &[usize]) -> bool {
        let tests = || tests.iter().filter(|test| shifts.contains(&test.shift));
        let lengths = &self.design.lengths;
        let is_better = |column: usize| mean(tests().map(|test| test.log_ratio(column))) < -SUSPECT;
        (0..lengths.len()).rev().step_by(lengths.len().div_ceil(16)).any(is_better)
    }

    /// The series whose start dates are worth searching.
    pub(crate) fn suspects(&self) -> Vec<bool> {
        let shifts = self.start_shifts();
        let is_suspect = |series| {
            Some(self.paired(series, 0))
                .is_some_and(|tests| shifts.iter().any(|shifts| self.is_suspect(&tests, shifts)))
        };
        (0..self.sheets.len()).map(is_suspect).collect()
    }

    fn decide(&self, from: usize, start_shifts: &[usize]) -> Decision {
        let (mut starts, mut broken, mut stable) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (series, sheet) in self.sheets.iter().enumerate() {
            let tests = self.paired(series, from);
            match sheet
                .starts
                .as_ref()
                .and_then(|table| table.choose(start_shifts))
                .filter(|_| self.is_suspect(&tests, start_shifts))
            {
                Some(column) => {
                    starts.insert(series, column);
                    broken.push(tests);
                }
                None => stable.extend((!tests.is_empty()).then_some(tests)),
            }
        }
        // A break says nothing about how much history the other series need.
        let pooled = Pooled::new(
            if stable.is_empty() { &broken } else { &stable },
            &self.design.lengths,
            self.design.span_of_a_test(),
        );
        if stable.is_empty() && pooled.independent < LEAST_INDEPENDENT {
            starts.clear();
        }
        let is_clear = |best: &&Ratio| {
            pooled.independent >= LEAST_INDEPENDENT
                && !stable.is_empty()
                && libm::log(best.upper) < -NEGLIGIBLE
        };
        Decision {
            history: pooled.best().filter(is_clear).map(|best| best.history),
            pooled,
            starts,
        }
    }

    /// The gain on the latest test of the decision that the earlier ones alone lead to.
    fn self_check(&self, start_shifts: &[usize]) -> Option<f64> {
        let earlier = self.decide(self.design.check_from(), start_shifts);
        let column = earlier
            .history
            .and_then(|history| self.design.lengths.iter().position(|&length| length == history));
        let outcome = |series: usize| {
            let latest = self.rows(series).next()?.ok().filter(|test| test.whole.is_finite())?;
            match (earlier.starts.get(&series), &self.sheets[series].starts) {
                (Some(&start), Some(table)) => table
                    .rows
                    .first()
                    .map(|(_, ratios)| ratios[start])
                    .filter(|ratio| ratio.is_finite()),
                _ => Some(column.map_or(0.0, |column| latest.log_ratio(column))),
            }
        };
        Some(gain(mean((0..self.sheets.len()).filter_map(outcome))))
            .filter(|gain| gain.is_finite() && earlier.pooled.independent > 0)
    }

    /// Once the cells and the start tables are in.
    pub(crate) fn advise(&mut self) {
        let [shifts, check_shifts] = self.start_shifts();
        let Decision { pooled, history, starts } = self.decide(0, &shifts);
        let own = |(index, column): (usize, usize)| {
            let (series, table) = (&self.series()[index], self.sheets[index].starts.as_ref()?);
            let period = series.start + table.starts[column] as i64;
            let start = self.design.fitting.calendar.label(period);
            Some(OwnStart {
                id: series.id.clone(),
                index,
                period,
                start,
                gain: gain(table.means(&shifts)[column]),
            })
        };
        let target = pooled.best().filter(|_| history.is_some()).map_or(1.0, |best| best.ratio);
        let has_enough_data = pooled.independent >= LEAST_INDEPENDENT;
        let advice = Advice {
            text: String::new(),
            verdict: String::new(),
            history,
            has_enough_data,
            enough: pooled.enough(target).filter(|_| has_enough_data),
            checked_gain: self.self_check(&check_shifts),
            series: starts.into_iter().filter_map(own).collect(),
            ratios: pooled.ratios,
        };
        let tested = (0..self.sheets.len())
            .filter(|&series| self.tests(series).any(|test| test.is_ok()))
            .count();
        self.advice = Some(words::worded(advice, &self.design, tested));
    }

    pub fn advice(&self) -> Option<&Advice> {
        self.advice.as_ref()
    }

    pub fn start_view(&self, index: usize) -> Option<StartView> {
        let (series, calendar) = (self.series().get(index)?, self.design.fitting.calendar);
        let table = self.sheets[index].starts.clone().unwrap_or_else(|| {
            StartTable::new(&self.design, &mut Scorer::new(&self.design), series)
        });
        let ratios = table
            .starts
            .iter()
            .zip(table.means(&self.design.shifts))
            .filter(|(_, ratio)| ratio.is_finite());
        Some(StartView {
            id: series.id.clone(),
            dates: calendar.labels(series.start, series.values.len()),
            values: series.values.clone(),
            ratios: ratios
                .map(|(&start, ratio)| {
                    (calendar.label(series.start + start as i64), libm::exp(ratio))
                })
                .collect(),
            own: self
                .advice
                .iter()
                .flat_map(|advice| &advice.series)
                .find(|own| own.index == index)
                .cloned(),
        })
    }
}

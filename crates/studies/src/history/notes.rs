//! Words what a history check left out or changed.

use lookback_models::{Family, FitError};
use lookback_series::words::{count, grouped, list};

use super::{Check, Curve, Scored, scorer::Unscored};
use crate::Skipped;

impl Unscored {
    /// Completes "left out because".
    fn reason(self) -> String {
        match self {
            Self::Pending => "the check did not finish".into(),
            Self::TooShort => "the series starts too late for the shift".into(),
            Self::NoActuals => "the scored periods are all missing".into(),
            Self::ZeroActuals => {
                "the scored periods are all zero, which has no percentage error".into()
            }
            Self::NoScale => {
                "the history never changes from season to season, so its scale is zero".into()
            }
            Self::NoFit(FitError::Empty) => "the shortest history holds only missing values".into(),
            Self::NoFit(error) => error.to_string(),
        }
    }
}

impl Check {
    /// The series that take no part, with the reason.
    pub(super) fn skipped(&self) -> Vec<Skipped> {
        let reason = |series: usize| {
            let has_no_test = self
                .tests(series)
                .all(|test| test.is_err_and(|reason| reason != Unscored::Pending));
            let first = || {
                self.tests(series)
                    .find_map(Result::err)
                    .filter(|_| has_no_test)
                    .map(Unscored::reason)
            };
            self.sheets[series].skipped.clone().or_else(first)
        };
        let skipped = |(index, series): (usize, &lookback_series::Series)| {
            Some(Skipped { id: series.id.clone(), reason: reason(index)? })
        };
        self.series().iter().enumerate().filter_map(skipped).collect()
    }

    /// The notes on the `tests` of some `series`, whose curve is given.
    pub(super) fn notes(
        &self,
        series: impl Iterator<Item = usize>,
        tests: &[Scored],
        curve: &Curve,
    ) -> Vec<String> {
        let mut notes = self.design_notes.clone();
        let left_out = series.flat_map(|series| self.tests(series).filter_map(Result::err));
        for (reason, times) in tally(left_out.filter(|&reason| reason != Unscored::Pending)) {
            notes.push(format!(
                "Left out {} at every length, because {}.",
                count(times, "test"),
                reason.reason()
            ));
        }
        if let Some(first) = curve.points.iter().find(|point| point.cut > 0) {
            let cut = curve.points.iter().map(|point| point.cut).sum();
            let from = self.design.fitting.calendar.duration(first.history);
            notes.push(format!(
                "{} of {from} or more reached past the start of the series, and were cut there.",
                count(cut, "window")
            ));
        }
        notes.extend(self.step_down_note(tests));
        notes
    }

    fn step_down_note(&self, tests: &[Scored]) -> Option<String> {
        let mut times = vec![0; self.outcomes.0.len()];
        tests.iter().flat_map(|test| test.tags).for_each(|&tag| times[usize::from(tag)] += 1);
        let asked = self.design.fitting.model;
        let used = self
            .outcomes
            .0
            .iter()
            .zip(times)
            .filter_map(|(outcome, times)| Some((outcome.ok()?, times)));
        let mut simpler: Vec<(String, usize)> = used
            .filter(|&(used, times)| times > 0 && asked.stepped_down_to(used))
            .map(|(used, times)| (used.to_string(), times))
            .collect();
        simpler.sort();
        let fits = count(simpler.iter().map(|(_, times)| times).sum(), "fit");
        let models = list(
            simpler.iter().map(|(model, times)| format!("{model} ({})", grouped(*times as u64))),
            4,
        );
        let models = if let [(only, _)] = simpler.as_slice() { only.clone() } else { models };
        let why = match asked.family {
            _ if self.design.fitting.season == 1 => {
                "The data has no season, and each other part of a model needs values of its own"
            }
            Family::Esm(_) => {
                "A season needs one full cycle of history, and a trend two more values"
            }
            _ => "A season needs more than a full cycle of history, and each coefficient a value",
        };
        (!simpler.is_empty())
            .then(|| format!("{fits} stepped down from {asked} to {models}. {why}."))
    }
}

/// Each different item and how often it occurs, in order of first appearance.
fn tally<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for item in items {
        match counts.iter_mut().find(|(known, _)| *known == item) {
            Some((_, times)) => *times += 1,
            None => counts.push((item, 1)),
        }
    }
    counts
}

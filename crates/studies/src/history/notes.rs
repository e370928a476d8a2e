//! What a history check left out or changed.

use std::ops::Range;

use super::{Check, Curve, Scored};
use crate::notes::{Note, Skip, Unscored};

impl Check {
    /// Why a series takes no part, if it takes none.
    pub(crate) fn skip_reason(&self, series: usize) -> Option<Skip> {
        if let Some((_, reason)) = &self.sheets[series].skipped {
            return Some(reason.clone());
        }
        let is_left_out =
            |test: Result<_, _>| test.is_err_and(|reason| reason != Unscored::Pending);
        let first = self.tests(series).next()?.err()?;
        self.tests(series).all(is_left_out).then_some(Skip::Unscored(first))
    }

    /// The notes on the `tests` of some `series`, whose curve is given.
    pub(crate) fn notes(&self, series: Range<usize>, tests: &[Scored], curve: &Curve) -> Vec<Note> {
        let mut notes = self.plan_notes.clone();
        let left_out = series.flat_map(|series| self.tests(series).filter_map(Result::err));
        for (reason, times) in tally(left_out.filter(|&reason| reason != Unscored::Pending)) {
            notes.push(Note::FoldsLeftOut(times, reason));
        }
        if let Some(first) = curve.points.iter().find(|point| point.cut > 0) {
            let windows = curve.points.iter().map(|point| point.cut).sum();
            notes.push(Note::WindowsCut { windows, from: first.history });
        }
        notes.extend(self.step_downs(tests));
        notes
    }

    fn step_downs(&self, tests: &[Scored]) -> Option<Note> {
        let mut times = vec![0; self.outcomes.0.len()];
        tests.iter().flat_map(|test| test.tags).for_each(|&tag| times[usize::from(tag)] += 1);
        let asked = self.plan.fitting.model;
        let fitted =
            self.outcomes.0.iter().zip(times).filter_map(|(one, times)| Some((one.ok()?, times)));
        let used: Vec<_> =
            fitted.filter(|&(used, times)| times > 0 && asked.stepped_down_to(used)).collect();
        let season = self.plan.fitting.season;
        (!used.is_empty()).then_some(Note::SteppedDown { asked, season, used })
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

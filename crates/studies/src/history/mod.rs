//! The `history` study: forecast error against the length of history.
//!
//! It is rolling-origin cross-validation, swept over training lengths. A *test* is one series at
//! one fold, which is named by its shift, and a *cell* is a test at one length.

mod advice;
mod aggregate;
mod cells;
mod curve;
mod defaults;
mod notes;
mod options;
mod plan;
mod sizing;

use std::{ops::Range, sync::Arc};

pub use advice::Ratio;
use advice::StartTable;
pub(crate) use advice::{Advice, Changepoint, StartWork, Starts};
pub use aggregate::Aggregate;
pub(crate) use cells::CellWork;
use cells::FitOutcomes;
pub use curve::{Curve, Point};
pub(crate) use defaults::usual_horizon;
use lookback_series::{Problem, Series};
pub(crate) use options::HistoryOptions;
pub use options::Short;
pub use plan::CheckPlan;

use crate::{
    notes::{Note, Skip, Unscored},
    prepare::Prepared,
};

/// The cells of a history check, as far as they have come in.
pub struct Check {
    pub(crate) data: Arc<Prepared>,
    pub(crate) plan: CheckPlan,
    plan_notes: Vec<Note>,
    pub(crate) advice: Option<Advice>,
    pub(crate) outcomes: FitOutcomes,
    /// Shared with the earlier checks that had the same.
    sheets: Vec<Arc<Sheet>>,
}

/// The cells of one series. Empty until its first ones arrive.
#[derive(Clone, Default)]
struct Sheet {
    errors: Vec<f64>,
    tags: Vec<u16>,
    /// With the cell at which that was found.
    skipped: Option<(usize, Skip)>,
    starts: Option<StartTable>,
    error_scale: Option<f64>,
}

impl Sheet {
    /// Of several reasons that of the first cell is kept, whichever came in first.
    fn skip(&mut self, cell: usize, reason: Skip) {
        if self.skipped.as_ref().is_none_or(|(known, _)| cell < *known) {
            self.skipped = Some((cell, reason));
        }
    }

    fn has_crashed(&self) -> bool {
        matches!(self.skipped, Some((_, Skip::Crashed(_))))
    }
}

/// A test with an error at every length. Only such tests count, so that every point of the curve
/// rests on the same ones.
#[derive(Clone, Copy)]
pub(crate) struct Scored<'a> {
    pub series: usize,
    pub shift: usize,
    origin: usize,
    pub errors: &'a [f64],
    pub tags: &'a [u16],
    /// The error with all history; NaN if there is none.
    whole: f64,
    naive: f64,
    error_scale: Option<f64>,
}

impl Scored<'_> {
    pub(crate) fn best_column(&self) -> usize {
        lowest(self.errors.iter().copied())
    }
}

/// The position of the least error. Ties, to within rounding, go to the first.
pub(crate) fn lowest(errors: impl Iterator<Item = f64> + Clone) -> usize {
    let least = errors.clone().fold(f64::INFINITY, f64::min);
    errors.into_iter().position(|error| error <= least * (1.0 + 1e-12)).unwrap_or(0)
}

impl Check {
    pub(crate) fn plan(options: &HistoryOptions, data: Arc<Prepared>) -> Result<Self, Problem> {
        let (plan, plan_notes) = CheckPlan::new(options, &data)?;
        let needs = plan.least_length();
        let sheet = |(index, series): (usize, &Series)| {
            let has = series.values.len();
            let too_short = (has < needs).then_some(Skip::TooShortToTest { has, needs });
            Arc::new(Sheet {
                skipped: data.fault(index).cloned().or(too_short).map(|reason| (0, reason)),
                error_scale: plan.error_scale(series),
                ..Sheet::default()
            })
        };
        let sheets = data.iter().enumerate().map(sheet).collect();
        let outcomes = FitOutcomes(vec![Err(Unscored::Pending)]);
        Ok(Self { data, plan, plan_notes, advice: None, outcomes, sheets })
    }

    fn can_take(&self, earlier: &Self, series: usize) -> bool {
        self.data.has_same_series(&earlier.data, series) && !earlier.sheets[series].has_crashed()
    }

    pub(crate) fn is_same_as(&self, earlier: &Self) -> bool {
        self.plan == earlier.plan
            && self.plan_notes == earlier.plan_notes
            && (0..self.sheets.len()).all(|series| self.can_take(earlier, series))
    }

    /// Takes the cells of the series that are as they were in an earlier check.
    pub(crate) fn take_over(&mut self, earlier: &[Arc<Self>]) {
        let Some(earlier) = earlier.iter().find(|check| check.plan == self.plan) else { return };
        self.outcomes = earlier.outcomes.clone();
        for series in 0..self.sheets.len() {
            if self.can_take(earlier, series) {
                self.sheets[series] = earlier.sheets[series].clone();
            }
        }
    }

    /// The places of one series, or of all.
    pub(crate) fn selection(&self, series: Option<usize>) -> Range<usize> {
        let count = self.sheets.len();
        series.map_or(0..count, |series| series.min(count)..count.min(series + 1))
    }

    pub(crate) fn has_begun(&self, series: usize) -> bool {
        !self.sheets[series].errors.is_empty()
    }

    /// A series' tests in order of shift, or why each is left out.
    fn tests(&self, series: usize) -> impl Iterator<Item = Result<Scored<'_>, Unscored>> {
        self.rows(series).take(self.plan.shifts.len())
    }

    /// The same, followed by the extra tests that only the advice uses.
    fn rows(&self, series: usize) -> impl Iterator<Item = Result<Scored<'_>, Unscored>> {
        let sheet = &self.sheets[series];
        let columns = self.plan.columns();
        let lengths = self.plan.lengths.len();
        let rows =
            sheet.errors.chunks(columns).zip(sheet.tags.chunks(columns)).zip(self.plan.rows());
        rows.filter(|_| sheet.skipped.is_none()).map(move |((errors, tags), shift)| {
            let mut needed = (0..lengths).chain([columns - 1]);
            if let Some(column) = needed.find(|&column| !errors[column].is_finite()) {
                self.outcomes.0[usize::from(tags[column])]?;
            }
            let fold = self.plan.fold(self.data.series(series), shift).ok_or(Unscored::TooShort)?;
            Ok(Scored {
                series,
                shift,
                origin: fold.origin,
                errors: &errors[..lengths],
                tags: &tags[..lengths],
                whole: if self.plan.wants_advice { errors[lengths] } else { f64::NAN },
                naive: errors[columns - 1],
                error_scale: sheet.error_scale,
            })
        })
    }

    pub(crate) fn scored(&self, series: impl Iterator<Item = usize>) -> Vec<Scored<'_>> {
        series.flat_map(|series| self.tests(series).flatten()).collect()
    }
}

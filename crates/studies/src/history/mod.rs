//! The `history` study: forecast error against the length of history.
//!
//! A *test* is one series at one shift, and a *cell* is a test at one history length.

mod advice;
mod aggregate;
mod curve;
mod defaults;
mod design;
mod export;
mod notes;
mod report;
mod scorer;
mod sizing;
mod view;

use std::{ops::Range, sync::Arc};

pub(crate) use advice::StartTable;
pub use advice::{Advice, OwnStart, Ratio, StartView};
pub use aggregate::Aggregate;
pub use curve::{Curve, Point};
pub(crate) use defaults::usual_horizon;
pub use design::{Design, MOST_WINDOWS, Scoring, Short};
pub use export::Export;
use lookback_series::Series;
use lookback_tables::Reading;
pub use report::{Best, HistoryReport};
pub(crate) use scorer::{Cells, Scorer};
use scorer::{FitOutcome, FitOutcomes, Unscored};
pub use view::{Heat, HistoryView, WindowChoice, WindowView};

use crate::{Job, Problem, schedule::Workload};

/// The cells of a history check, as far as they have come in.
pub struct Check {
    reading: Arc<Reading>,
    pub(crate) design: Design,
    design_notes: Vec<String>,
    advice: Option<Advice>,
    outcomes: FitOutcomes,
    sheets: Vec<Sheet>,
}

/// The cells of one series. Empty until its first ones arrive.
#[derive(Clone, Default)]
struct Sheet {
    errors: Vec<f64>,
    tags: Vec<u16>,
    skipped: Option<String>,
    starts: Option<StartTable>,
    error_scale: Option<f64>,
}

/// A test with an error at every length. Only such tests count, so that every point of the curve
/// rests on the same ones.
#[derive(Clone, Copy)]
struct Scored<'a> {
    series: usize,
    shift: usize,
    origin: usize,
    errors: &'a [f64],
    tags: &'a [u16],
    /// The error with all history; NaN if there is none.
    whole: f64,
    baseline: f64,
    error_scale: Option<f64>,
}

impl Scored<'_> {
    fn best_column(&self) -> usize {
        lowest(self.errors.iter().copied())
    }
}

/// The position of the least error. Ties, to within rounding, go to the first.
fn lowest(errors: impl Iterator<Item = f64> + Clone) -> usize {
    let least = errors.clone().fold(f64::INFINITY, f64::min);
    errors.into_iter().position(|error| error <= least * (1.0 + 1e-12)).unwrap_or(0)
}

impl Check {
    pub(crate) fn plan(job: &Job, reading: Arc<Reading>) -> Result<Self, Problem> {
        let (design, design_notes) = Design::new(job, &reading.dataset)?;
        let sheet = |series: &Series| {
            let (has, needs) = (series.values.len(), design.least_length());
            let too_short = || {
                format!(
                    "it is too short to test: it has {}, and needs {needs}",
                    reading.dataset.calendar.interval.periods(has)
                )
            };
            Sheet {
                skipped: (has < needs).then(too_short),
                error_scale: design.error_scale(series),
                ..Sheet::default()
            }
        };
        let sheets = reading.dataset.series.iter().map(sheet).collect();
        let outcomes = FitOutcomes(vec![Err(Unscored::Pending)]);
        Ok(Self { reading, design, design_notes, advice: None, outcomes, sheets })
    }

    pub(crate) fn workloads(&self) -> Vec<Workload> {
        let design = &self.design;
        let usual_length = design.lengths.iter().sum::<usize>() / design.lengths.len();
        let workload = |(series, sheet): (&Series, &Sheet)| Workload {
            units: if sheet.skipped.is_some() {
                0
            } else {
                design.rows().count() * design.columns()
            },
            cost: design.fitting.cost(design.fitting.model, usual_length.min(series.values.len()))
                + 0.005 * design.periodvalid as f64,
            batch: design.columns(),
        };
        self.series().iter().zip(&self.sheets).map(workload).collect()
    }

    pub(crate) fn start_workloads(&self) -> Vec<Workload> {
        let workload = |(series, is_suspect): (_, bool)| Workload {
            units: is_suspect.into(),
            cost: StartTable::cost(&self.design, series),
            batch: 1,
        };
        self.series().iter().zip(self.suspects()).map(workload).collect()
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.reading, &other.reading) && self.design == other.design
    }

    pub(crate) fn merge_starts(&mut self, series: usize, table: StartTable) {
        self.sheets[series].starts = Some(table);
    }

    pub(crate) fn merge(&mut self, series: usize, place: Range<usize>, cells: Cells) {
        let tags: Vec<u16> =
            cells.outcomes.0.into_iter().map(|outcome| self.outcomes.index(outcome)).collect();
        let (sheet, size) =
            (&mut self.sheets[series], self.design.rows().count() * self.design.columns());
        sheet.errors.resize(size, f64::NAN);
        sheet.tags.resize(size, 0);
        sheet.errors[place.clone()].copy_from_slice(&cells.errors);
        sheet.tags[place]
            .iter_mut()
            .zip(cells.tags)
            .for_each(|(tag, own)| *tag = tags[usize::from(own)]);
    }

    pub(crate) fn skip(&mut self, series: usize, reason: String) {
        // Of several reasons the same one is kept, whichever came first.
        let skipped = &mut self.sheets[series].skipped;
        *skipped = skipped.take().into_iter().chain([reason]).min();
    }

    pub(crate) fn series(&self) -> &[Series] {
        &self.reading.dataset.series
    }

    fn outcome(&self, tag: u16) -> FitOutcome {
        self.outcomes.0[usize::from(tag)]
    }

    /// A series' tests in order of shift, or why each is left out.
    fn tests(&self, series: usize) -> impl Iterator<Item = Result<Scored<'_>, Unscored>> {
        self.rows(series).take(self.design.shifts.len())
    }

    /// The same, followed by the extra tests that only the advice uses.
    fn rows(&self, series: usize) -> impl Iterator<Item = Result<Scored<'_>, Unscored>> {
        let (sheet, columns, lengths) =
            (&self.sheets[series], self.design.columns(), self.design.lengths.len());
        let rows =
            sheet.errors.chunks(columns).zip(sheet.tags.chunks(columns)).zip(self.design.rows());
        rows.filter(|_| sheet.skipped.is_none()).map(move |((errors, tags), shift)| {
            if let Some(column) =
                (0..lengths).chain([columns - 1]).find(|&column| !errors[column].is_finite())
            {
                self.outcome(tags[column])?;
            }
            let origin =
                self.design.test(&self.series()[series], shift).ok_or(Unscored::TooShort)?.origin;
            Ok(Scored {
                series,
                shift,
                origin,
                errors: &errors[..lengths],
                tags: &tags[..lengths],
                whole: if self.design.wants_advice { errors[lengths] } else { f64::NAN },
                baseline: errors[columns - 1],
                error_scale: sheet.error_scale,
            })
        })
    }

    fn scored(&self, series: impl Iterator<Item = usize>) -> Vec<Scored<'_>> {
        series.flat_map(|series| self.tests(series).flatten()).collect()
    }

    fn all_scored(&self) -> Vec<Scored<'_>> {
        self.scored(0..self.sheets.len())
    }
}

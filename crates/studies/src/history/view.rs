//! What a page draws of a history check. A view stays small however large the check is.

use std::ops::Range;

use lookback_models::ModelSpec;
use serde::{Deserialize, Serialize};

use super::{Advice, Check, Curve, Design, Scored, lowest};
use crate::{Problem, Skipped};

const MOST_HEAT_ROWS: usize = 120;

/// A curve that is still filling in is drawn from about this many tests.
const PREVIEW_TESTS: usize = 5_000;

/// A window's chart shows at most this many periods before its history.
const MOST_CONTEXT: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryView {
    pub design: Design,
    /// The one series shown, or `None` for all.
    pub series: Option<usize>,
    pub series_count: usize,
    pub tests: usize,
    /// What the curve shows, and what to do about it over all series.
    pub headline: String,
    pub advice: Option<Advice>,
    pub curve: Curve,
    pub heat: Heat,
    pub notes: Vec<String>,
    pub skipped: Vec<Skipped>,
}

/// Errors by length, in a row for each series; for one series, in a row for each shift.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heat {
    pub labels: Vec<String>,
    pub errors: Vec<Vec<f64>>,
    /// The series and the shift behind each row.
    pub sources: Vec<(usize, Option<usize>)>,
}

/// A cell to look at. Whatever is left open is chosen so that its error is the most typical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowChoice {
    pub series: Option<usize>,
    pub shift: Option<usize>,
    pub history: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowView {
    pub series: usize,
    pub id: String,
    pub shift: usize,
    pub history: usize,
    pub model: ModelSpec,
    pub error: f64,
    pub dates: Vec<String>,
    pub values: Vec<f64>,
    /// The positions that the model learnt from. The forecast follows them.
    pub used: Range<usize>,
    pub forecast: Vec<f64>,
}

impl Check {
    pub(super) fn selection(&self, series: Option<usize>) -> Range<usize> {
        series.map_or(0..self.sheets.len(), |series| {
            series.min(self.sheets.len())..self.sheets.len().min(series + 1)
        })
    }

    /// Of one series, or of all, once the check has finished.
    pub fn view(&self, series: Option<usize>) -> Result<HistoryView, Problem> {
        let tests = self.scored(self.selection(series));
        let mut skipped = self.skipped();
        if let Some(chosen) = series.and_then(|series| self.series().get(series)) {
            skipped.retain(|skipped| skipped.id == chosen.id);
        }
        if tests.is_empty() {
            return Err(Skipped::all(&skipped));
        }
        let curve = self.curve(&tests);
        Ok(HistoryView {
            design: self.design.clone(),
            series,
            series_count: tests.chunk_by(|a, b| a.series == b.series).count(),
            tests: tests.len(),
            headline: self.headline(&curve),
            advice: self.advice.clone(),
            heat: self.heat(&tests),
            notes: self.notes(self.selection(series), &tests, &curve),
            curve,
            skipped,
        })
    }

    /// The curve so far.
    pub fn preview(&self) -> (Design, Curve) {
        let begun: Vec<usize> =
            self.selection(None).filter(|&series| !self.sheets[series].errors.is_empty()).collect();
        let step = begun.len() * self.design.shifts.len() / PREVIEW_TESTS + 1;
        (self.design.clone(), self.curve(&self.scored(begun.into_iter().step_by(step))))
    }

    fn heat(&self, tests: &[Scored]) -> Heat {
        let by_series: Vec<&[Scored]> = tests.chunk_by(|a, b| a.series == b.series).collect();
        let is_one = by_series.len() == 1;
        let groups = if is_one { tests.chunks(1).collect() } else { by_series };
        let row = |group: &&[Scored]| {
            let errors =
                |column: usize| group.iter().map(|test| test.errors[column]).collect::<Vec<_>>();
            let summary = if is_one { super::Aggregate::Mean } else { self.design.aggrstat };
            (
                (group[0].series, group[0].shift),
                (0..self.design.lengths.len())
                    .map(|column| summary.of(&mut errors(column)))
                    .collect::<Vec<_>>(),
            )
        };
        let mut rows: Vec<_> =
            groups.iter().step_by(groups.len().div_ceil(MOST_HEAT_ROWS)).map(row).collect();
        if !is_one {
            rows.sort_by_key(|(_, errors)| lowest(errors.iter().copied()));
        }
        let mut heat = Heat::default();
        for ((series, shift), errors) in rows {
            heat.labels.push(if is_one {
                format!("Shift {}", shift)
            } else {
                self.series()[series].id.clone()
            });
            heat.sources.push((series, is_one.then_some(shift)));
            heat.errors.push(errors);
        }
        heat
    }

    /// Fits a cell again, to show its history, forecast and actuals.
    pub fn window(&self, choice: WindowChoice) -> Option<WindowView> {
        let column = self.design.lengths.iter().position(|&length| length == choice.history)?;
        let mut tests = self.scored(self.selection(choice.series));
        tests.retain(|test| choice.shift.is_none_or(|shift| shift == test.shift));
        let middle = tests.len().checked_sub(1)? / 2;
        let scored = *tests
            .select_nth_unstable_by(middle, |a, b| a.errors[column].total_cmp(&b.errors[column]))
            .1;

        let series = &self.series()[scored.series];
        let test = self.design.test(series, scored.shift)?;
        let used = test.window(choice.history);
        let mut fitter = self.design.fitting.fitter();
        let fit = fitter.fit(series, used.clone(), test.horizon()).ok()?;
        let from = used.start.saturating_sub(used.len().max(2 * test.horizon()).min(MOST_CONTEXT));
        Some(WindowView {
            series: scored.series,
            id: series.id.clone(),
            shift: scored.shift,
            history: choice.history,
            model: fit.used(),
            error: scored.errors[column],
            dates: self
                .design
                .fitting
                .calendar
                .labels(series.start + from as i64, test.scored.end - from),
            values: series.values[from..test.scored.end].to_vec(),
            used: used.start - from..used.end - from,
            forecast: fit.forecast().to_vec(),
        })
    }
}

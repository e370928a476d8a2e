//! What a page draws of a history check. A view stays small however large the check is.

use std::ops::Range;

use lookback_models::ModelSpec;
use lookback_series::{Periods, Problem};
use serde::{Deserialize, Serialize};

use super::{Advice, OwnStart};
use crate::{
    backtest::Backtest,
    history::{Aggregate, Check, CheckPlan, Curve, Scored, lowest},
    present::{Skipped, notes},
};

const MOST_HEAT_ROWS: usize = 120;

/// A curve that is still filling in is drawn from about this many tests.
const PREVIEW_TESTS: usize = 5_000;

/// A window's chart shows at most this many periods before its history.
const MOST_CONTEXT: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryView {
    pub plan: CheckPlan,
    /// The one series shown, or `None` for all.
    pub series: Option<usize>,
    pub series_count: usize,
    pub tests: usize,
    /// What the curve shows, and what to do about it over all series.
    pub headline: String,
    pub advice: Option<Advice>,
    /// The advice's sentences after its verdict.
    pub advice_details: Option<String>,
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

/// One series, and its error by start date over that with all history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StartView {
    pub id: String,
    pub dates: Vec<String>,
    pub values: Vec<f64>,
    pub ratios: Vec<(String, f64)>,
    pub own: Option<OwnStart>,
}

impl Check {
    /// Of one series, or of all, once the check has finished.
    pub fn view(&self, series: Option<usize>) -> Result<HistoryView, Problem> {
        let selection = self.selection(series);
        let tests = self.scored(selection.clone());
        let skipped = self.skipped(selection.clone());
        if tests.is_empty() {
            return Err(Skipped::all(&skipped));
        }
        let curve = self.curve(&tests);
        Ok(HistoryView {
            plan: self.plan.clone(),
            series,
            series_count: tests.chunk_by(|a, b| a.series == b.series).count(),
            tests: tests.len(),
            headline: self.headline(&curve),
            advice: self.worded_advice(),
            advice_details: self.advice.as_ref().map(|advice| self.advice_sentences(advice).1),
            heat: self.heat(&tests),
            notes: notes::in_words(&self.notes(selection, &tests, &curve), self.data.calendar()),
            curve,
            skipped,
        })
    }

    /// The curve so far.
    pub fn preview(&self) -> (CheckPlan, Curve) {
        let begun: Vec<usize> = self.selection(None).filter(|&one| self.has_begun(one)).collect();
        let step = begun.len() * self.plan.shifts.len() / PREVIEW_TESTS + 1;
        (self.plan.clone(), self.curve(&self.scored(begun.into_iter().step_by(step))))
    }

    /// What the curve shows, in a sentence.
    fn headline(&self, curve: &Curve) -> String {
        let Some(best) = curve.lowest() else { return String::new() };
        let CheckPlan { aggregate, measure, .. } = &self.plan;
        format!(
            "The error is lowest with {} of history, at a {aggregate} {} of {}.",
            self.data.calendar().duration(best.history),
            measure.name(),
            measure.display(best.value)
        )
    }

    fn heat(&self, tests: &[Scored]) -> Heat {
        let by_series: Vec<&[Scored]> = tests.chunk_by(|a, b| a.series == b.series).collect();
        let is_one = by_series.len() == 1;
        let groups = if is_one { tests.chunks(1).collect() } else { by_series };
        let aggregate = if is_one { Aggregate::Mean } else { self.plan.aggregate };
        let row = |group: &&[Scored]| {
            let summary = |column: usize| {
                aggregate.of(&mut group.iter().map(|test| test.errors[column]).collect::<Vec<_>>())
            };
            let errors: Vec<f64> = (0..self.plan.lengths.len()).map(summary).collect();
            (group[0].series, group[0].shift, errors)
        };
        let mut rows: Vec<_> =
            groups.iter().step_by(groups.len().div_ceil(MOST_HEAT_ROWS)).map(row).collect();
        if !is_one {
            rows.sort_by_key(|(.., errors)| lowest(errors.iter().copied()));
        }
        let mut heat = Heat::default();
        for (series, shift, errors) in rows {
            let id = &self.data.series(series).id;
            heat.labels.push(if is_one { format!("Shift {shift}") } else { id.clone() });
            heat.sources.push((series, is_one.then_some(shift)));
            heat.errors.push(errors);
        }
        heat
    }

    /// Fits a cell again, to show its history, forecast and actuals.
    pub fn window(&self, choice: WindowChoice) -> Option<WindowView> {
        let column = self.plan.lengths.iter().position(|&length| length == choice.history)?;
        let mut tests = self.scored(self.selection(choice.series));
        tests.retain(|test| choice.shift.is_none_or(|shift| shift == test.shift));
        let middle = tests.len().checked_sub(1)? / 2;
        let by_error = |a: &Scored, b: &Scored| a.errors[column].total_cmp(&b.errors[column]);
        let scored = *tests.select_nth_unstable_by(middle, by_error).1;

        let series = self.data.series(scored.series);
        let fold = self.plan.fold(series, scored.shift)?;
        let used = fold.training(choice.history);
        let context = used.len().max(2 * fold.horizon()).min(MOST_CONTEXT);
        let shown = used.start.saturating_sub(context)..fold.scored.end;
        let mut fitter = self.plan.fitting.fitter();
        let backtest = Backtest::new(&self.plan.fitting, series, fold);
        let fit = backtest.fit(&mut fitter, choice.history).ok()?;
        Some(WindowView {
            series: scored.series,
            id: series.id.clone(),
            shift: scored.shift,
            history: choice.history,
            model: fit.used(),
            error: scored.errors[column],
            dates: self
                .data
                .calendar()
                .labels(Periods::new(series.start + shown.start, shown.len())),
            used: used.start - shown.start..used.end - shown.start,
            values: series.values[shown].to_vec(),
            forecast: fit.forecast().to_vec(),
        })
    }

    pub fn start_view(&self, index: usize) -> Option<StartView> {
        let series = self.data.series(self.selection(Some(index)).next()?);
        let calendar = self.data.calendar();
        let ratios = self.ratios_by_start(index).into_iter();
        let changepoint = self.advice.as_ref().and_then(|advice| advice.changepoints.get(&index));
        Some(StartView {
            id: series.id.clone(),
            dates: calendar.labels(series.periods()),
            values: series.values.clone(),
            ratios: ratios.map(|(start, ratio)| (calendar.label(start), ratio)).collect(),
            own: changepoint.map(|&changepoint| self.own_start(index, changepoint)),
        })
    }
}

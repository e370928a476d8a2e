//! A finished history check, as scripts get it.

use std::ops::Range;

use lookback_models::ErrorMeasure;
use lookback_series::Problem;
use serde::Serialize;

use super::Advice;
use crate::{
    history::{Check, Point, Scored},
    present::{Skipped, notes},
};

#[derive(Debug, Serialize)]
pub struct HistoryReport {
    /// How many cells the curve rests on.
    pub windows: usize,
    pub model: String,
    pub stat: ErrorMeasure,
    pub aggrstat: String,
    pub periodvalid: usize,
    pub shifts: Vec<usize>,
    pub curve: Vec<Point>,
    /// The seasonal naive's error on the same tests.
    pub baseline: f64,
    pub best: Vec<Best>,
    pub advice: Option<Advice>,
    pub notes: Vec<String>,
    pub skipped: Vec<Skipped>,
}

/// The length at which one test did best.
#[derive(Debug, Serialize)]
pub struct Best {
    pub id: String,
    pub shift: usize,
    pub history: usize,
    pub value: f64,
}

impl Check {
    pub(crate) fn report(&self) -> Result<HistoryReport, Problem> {
        let plan = &self.plan;
        let all = self.selection(None);
        let tests = self.scored(all.clone());
        let skipped = self.skipped(all.clone());
        if tests.is_empty() {
            return Err(Skipped::all(&skipped));
        }
        let curve = self.curve(&tests);
        Ok(HistoryReport {
            windows: tests.len() * plan.lengths.len(),
            model: plan.fitting.model.to_string(),
            stat: plan.measure,
            aggrstat: plan.aggregate.to_string(),
            periodvalid: plan.origins.periods,
            shifts: plan.shifts.clone(),
            best: tests.iter().map(|test| self.best(test)).collect(),
            advice: self.worded_advice(),
            notes: notes::with_reading(&self.notes(all, &tests, &curve), &self.data),
            baseline: curve.naive,
            curve: curve.points,
            skipped,
        })
    }

    /// Those of some series that take no part.
    pub(super) fn skipped(&self, series: Range<usize>) -> Vec<Skipped> {
        let skipped = |index| Some(Skipped::new(&self.data, index, &self.skip_reason(index)?));
        series.filter_map(skipped).collect()
    }

    pub(super) fn best(&self, test: &Scored) -> Best {
        let column = test.best_column();
        Best {
            id: self.data.series(test.series).id.clone(),
            shift: test.shift,
            history: self.plan.lengths[column],
            value: test.errors[column],
        }
    }
}

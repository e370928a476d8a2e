//! A finished history check, as scripts get it.

use lookback_models::ErrorMeasure;
use serde::Serialize;

use super::{Advice, Check, Point, Scored};
use crate::{Problem, Skipped};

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
        let (design, tests, skipped) = (&self.design, self.all_scored(), self.skipped());
        if tests.is_empty() {
            return Err(Skipped::all(&skipped));
        }
        let curve = self.curve(&tests);
        Ok(HistoryReport {
            windows: tests.len() * design.lengths.len(),
            model: design.fitting.model.to_string(),
            stat: design.stat,
            aggrstat: design.aggrstat.to_string(),
            periodvalid: design.periodvalid,
            shifts: design.shifts.clone(),
            best: tests.iter().map(|test| self.best(test)).collect(),
            advice: self.advice.clone(),
            notes: [
                self.reading.dataset.notes.clone(),
                self.notes(0..self.sheets.len(), &tests, &curve),
            ]
            .concat(),
            baseline: curve.baseline,
            curve: curve.points,
            skipped,
        })
    }

    pub(super) fn best(&self, test: &Scored) -> Best {
        let column = test.best_column();
        Best {
            id: self.series()[test.series].id.clone(),
            shift: test.shift,
            history: self.design.lengths[column],
            value: test.errors[column],
        }
    }
}

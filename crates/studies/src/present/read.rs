//! The `read` study: what was found in a file.

use lookback_tables::{Reading, Role};
use serde::{Deserialize, Serialize};

use super::{Decided, notes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReadReport {
    pub series: usize,
    pub interval: String,
    /// The days on which the earliest and the latest period start.
    pub first: String,
    pub last: String,
    /// How many values are present, and their sum.
    pub periods: usize,
    pub sum: f64,
    pub ids: Vec<String>,
    pub inputs: Vec<String>,
    /// The columns that describe a series, beside those that name it.
    pub labels: Vec<String>,
    pub decisions: Vec<Decided>,
    pub notes: Vec<String>,
}

impl ReadReport {
    pub fn new(reading: &Reading) -> Self {
        let Reading { dataset, account, .. } = reading;
        let periods = dataset.periods();
        Self {
            series: dataset.series.len(),
            interval: dataset.calendar.interval.to_string(),
            first: dataset.calendar.day_label(periods.start),
            last: dataset.calendar.day_label(periods.last()),
            periods: account.periods,
            sum: account.sum,
            ids: dataset.series.iter().map(|series| series.id.clone()).collect(),
            inputs: dataset.inputs().iter().map(|input| input.name.to_string()).collect(),
            labels: account.names(Role::Label).map(String::from).collect(),
            decisions: Decided::all(reading),
            notes: notes::of_reading(reading),
        }
    }

    /// The notes that are no decisions.
    pub fn remarks(&self) -> &[String] {
        &self.notes[self.decisions.len()..]
    }
}

//! The `read` study: what was found in a file.

use lookback_tables::Reading;
use serde::{Deserialize, Serialize};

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
    pub notes: Vec<String>,
}

impl ReadReport {
    pub fn new(Reading { dataset, account, notes }: &Reading) -> Self {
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
            notes: notes.clone(),
        }
    }
}

//! The series of one file.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Calendar, Window};

/// Values stay below this size, so that sums of their squares stay finite.
pub const LARGEST_VALUE: f64 = 1e100;

/// Values in consecutive periods. NaN marks a missing one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Series {
    pub id: String,
    /// The cells that the id was joined from, if there are several.
    pub parts: Vec<String>,
    /// The period of the first value.
    pub start: i64,
    pub values: Vec<f64>,
    /// One column for each of the dataset's inputs, from `start` on. It may reach past the values.
    pub inputs: Vec<Vec<f64>>,
}

impl Series {
    pub fn id_parts(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().chain(self.parts.is_empty().then_some(&self.id)).map(String::as_str)
    }

    /// The period after the last value.
    pub fn end(&self) -> i64 {
        self.start + self.values.len() as i64
    }

    /// The values that are not missing.
    pub fn present(&self) -> impl Iterator<Item = f64> + '_ {
        crate::summary::present(&self.values)
    }

    /// The part of it in some periods. The inputs still reach past its end.
    pub fn cut(&self, periods: Range<i64>) -> Self {
        let from = (periods.start.clamp(self.start, self.end()) - self.start) as usize;
        let to = (periods.end.clamp(self.start, self.end()) - self.start) as usize;
        Self {
            id: self.id.clone(),
            parts: self.parts.clone(),
            start: self.start + from as i64,
            values: self.values[from..to.max(from)].to_vec(),
            inputs: self
                .inputs
                .iter()
                .map(|input| input.get(from..).unwrap_or_default().to_vec())
                .collect(),
        }
    }

    /// The positions `range` as training data for a forecast of the `horizon` periods after them.
    pub fn window(
        &self,
        range: Range<usize>,
        calendar: Calendar,
        season: usize,
        horizon: usize,
    ) -> Window<'_> {
        Window {
            start: self.start + range.start as i64,
            input_offset: range.start,
            values: &self.values[range],
            inputs: &self.inputs,
            calendar,
            season,
            horizon,
        }
    }
}

/// Series on one calendar.
#[derive(Clone, Debug)]
pub struct Dataset {
    pub calendar: Calendar,
    pub series: Vec<Series>,
    pub input_names: Vec<String>,
    /// What a reader should know about how the file was understood.
    pub notes: Vec<String>,
}

impl Dataset {
    /// From the earliest period of any series to the latest.
    pub fn periods(&self) -> Range<i64> {
        let start = self.series.iter().map(|series| series.start).min().unwrap_or(0);
        start..self.series.iter().map(Series::end).max().unwrap_or(start)
    }

    /// The periods of the longest series.
    pub fn longest(&self) -> usize {
        self.series.iter().map(|series| series.values.len()).max().unwrap_or(0)
    }
}

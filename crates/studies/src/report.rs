//! A study's result, as every front end returns it.

use lookback_series::words::{count, quoted};
use serde::{Deserialize, Serialize};

use crate::{
    InquiryReport, Problem, forecast::ForecastReport, history::HistoryReport, read::ReadReport,
};

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Report {
    Read(ReadReport),
    History(HistoryReport),
    Forecast(ForecastReport),
    Inquiry(InquiryReport),
}

impl Report {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report has only text keys")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub id: String,
    pub reason: String,
}

impl Skipped {
    /// The refusal of a study that had to skip every series.
    pub(crate) fn all(skipped: &[Self]) -> Problem {
        let first = skipped.first().map_or(String::new(), |first| {
            format!("{} was skipped because {}.", quoted(&first.id), first.reason)
        });
        match skipped.len() {
            0 | 1 => Problem::new(first),
            all => Problem::new(format!("All {} were skipped. {first}", count(all, "series"))),
        }
    }
}

//! The public JSON: a study's result, as every front end returns it. Scripts rely on its names.

use lookback_series::{
    Problem,
    words::{count, quoted},
};
use serde::{Deserialize, Serialize};

use super::{
    ReadReport, compare::Comparison, explore::Exploration, forecast::ForecastReport,
    history::HistoryReport, intraday::IntradayForecast, notes,
};
use crate::{
    each_series::{Analysis, EachSeries},
    notes::Skip,
    prepare::Prepared,
    run::{Results, Run},
};

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Report {
    Read(ReadReport),
    History(HistoryReport),
    Forecast(ForecastReport),
    Explore(SeriesReport<Exploration>),
    Compare(SeriesReport<Comparison>),
    Intraday(SeriesReport<IntradayForecast>),
}

impl Report {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report has only text keys")
    }
}

impl Run {
    /// The result, after the last stage. A study with no series left is refused.
    pub fn report(&self) -> Result<Report, Problem> {
        Ok(match self.results()? {
            Results::Read(reading) => Report::Read(ReadReport::new(reading)),
            Results::History(check) => Report::History(check.report()?),
            Results::Forecast(forecasts) => Report::Forecast(forecasts.report()?),
            Results::Explore(_) => Report::Explore(self.explorations()?),
            Results::Compare(_) => Report::Compare(self.comparisons()?),
            Results::Intraday(..) => Report::Intraday(self.intraday_forecasts()?),
        })
    }
}

/// Of a study in which each series stands alone.
#[derive(Debug, Serialize)]
pub struct SeriesReport<T> {
    /// At least one.
    pub series: Vec<T>,
    pub notes: Vec<String>,
    pub skipped: Vec<Skipped>,
}

impl<T> SeriesReport<T> {
    /// `present` gets a series' place among the file's, and its finding.
    pub(super) fn new<A: Analysis>(
        all: &EachSeries<A>,
        present: impl Fn(usize, &A::Finding) -> T,
    ) -> Result<Self, Problem> {
        let mut series = Vec::new();
        let mut skipped = Vec::new();
        for (index, finding) in all.findings() {
            match finding {
                Ok(finding) => series.push(present(index, finding)),
                Err(reason) => skipped.push(Skipped::new(&all.data, index, reason)),
            }
        }
        if series.is_empty() {
            return Err(Skipped::all(&skipped));
        }
        Ok(Self { series, notes: notes::with_reading(&all.notes, &all.data), skipped })
    }

    pub fn into_first(mut self) -> T {
        self.series.swap_remove(0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub id: String,
    pub reason: String,
}

impl Skipped {
    pub(super) fn new(data: &Prepared, index: usize, reason: &Skip) -> Self {
        Self { id: data.series(index).id.clone(), reason: reason.in_words(data.calendar()) }
    }

    /// The refusal of a study that had to skip every series.
    pub(super) fn all(skipped: &[Self]) -> Problem {
        let first = skipped.first().map_or(String::new(), |first| {
            format!("{} was skipped because {}.", quoted(&first.id), first.reason)
        });
        match skipped.len() {
            0 | 1 => Problem::new(first),
            all => Problem::new(format!("All {} were skipped. {first}", count(all, "series"))),
        }
    }
}

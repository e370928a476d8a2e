//! The studies in which each series stands alone: `explore`, `compare` and `intraday`.

use std::{ops::Range, sync::Arc};

use lookback_series::{
    Series,
    words::{grouped, list, quoted},
};
use lookback_tables::Reading;
use serde::{Deserialize, Serialize};

use crate::{
    Job, Problem, Skipped, Study,
    compare::{self, Comparison},
    explore::{self, Exploration},
    intraday::{self, DayTable, IntradayForecast},
    schedule::Workload,
};

/// The results hold several numbers for each period of each series.
const MOST_EXAMINED: usize = 2_000_000;

/// What to find out about each series.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Question {
    Explore(explore::Design),
    Compare(compare::Design),
    Intraday(intraday::Design),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Finding {
    Explore(Box<Exploration>),
    Compare(Box<Comparison>),
    Intraday(Box<IntradayForecast>),
}

macro_rules! unwraps_to {
    ($($variant:ident($found:ty)),+) => {$(
        impl TryFrom<Finding> for $found {
            type Error = Problem;

            fn try_from(finding: Finding) -> Result<Self, Problem> {
                match finding {
                    Finding::$variant(found) => Ok(*found),
                    _ => Err(Problem::new("That result is of another study.")),
                }
            }
        }
    )+};
}

unwraps_to!(Explore(Exploration), Compare(Comparison), Intraday(IntradayForecast));

impl Question {
    /// Or why the series has to be skipped.
    pub(crate) fn answer(&self, series: &Series) -> Result<Finding, String> {
        if series.present().next().is_none() {
            return Err("it has no values in the dates asked for".into());
        }
        Ok(match self {
            Self::Explore(design) => Finding::Explore(design.explore(series)?.into()),
            Self::Compare(design) => Finding::Compare(design.compare(series)?.into()),
            Self::Intraday(design) => Finding::Intraday(design.forecast(series)?.into()),
        })
    }

    /// In microseconds.
    fn cost(&self, series: &Series) -> f64 {
        match self {
            Self::Explore(_) => 20.0 * series.values.len() as f64,
            Self::Compare(design) => design.cost(series),
            Self::Intraday(design) => design.cost(series),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct InquiryReport {
    #[serde(serialize_with = "without_tags")]
    pub series: Vec<Finding>,
    pub notes: Vec<String>,
    pub skipped: Vec<Skipped>,
}

/// Workers' messages need each finding's tag, and JSON has no use for it.
fn without_tags<S: serde::Serializer>(findings: &[Finding], out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Bare<'a> {
        Explore(&'a Exploration),
        Compare(&'a Comparison),
        Intraday(&'a IntradayForecast),
    }
    out.collect_seq(findings.iter().map(|finding| match finding {
        Finding::Explore(found) => Bare::Explore(found),
        Finding::Compare(found) => Bare::Compare(found),
        Finding::Intraday(found) => Bare::Intraday(found),
    }))
}

pub struct Inquiry {
    reading: Arc<Reading>,
    pub(crate) question: Question,
    /// The series that are asked about.
    asked: Range<usize>,
    periods: Range<i64>,
    results: Vec<Option<Result<Finding, String>>>,
}

impl Inquiry {
    /// `None` for a study of another kind.
    pub(crate) fn plan(job: &Job, reading: Arc<Reading>) -> Result<Option<Self>, Problem> {
        let (dataset, all) = (&reading.dataset, &reading.dataset.series);
        let question = match job.study {
            Study::Explore => Question::Explore(explore::Design::new(job, dataset)),
            Study::Compare => Question::Compare(compare::Design::new(job, dataset)?),
            Study::Intraday => Question::Intraday(intraday::Design::new(job, dataset)?),
            Study::Read | Study::History | Study::Forecast => return Ok(None),
        };
        let asked = match &job.series {
            None => 0..all.len(),
            Some(id) => find(all, id).map(|index| index..index + 1).ok_or_else(|| {
                let known = list(all.iter().map(|series| quoted(&series.id)), 4);
                Problem::at(
                    "series",
                    format!("The file has no series {}. It has {known}.", quoted(id)),
                )
            })?,
        };
        if job.study != Study::Intraday
            && all[asked.clone()].iter().map(|series| series.values.len()).sum::<usize>()
                > MOST_EXAMINED
        {
            let most = grouped(MOST_EXAMINED as u64);
            return Err(Problem::at(
                "series",
                format!("The {} study takes {most} periods at a time. Name one series.", job.study),
            ));
        }
        let periods = job.start.map_or(i64::MIN, |start| start.periods(dataset.calendar).0)
            ..job.end.map_or(i64::MAX, |end| end.periods(dataset.calendar).1 + 1);
        Ok(Some(Self { periods, results: vec![None; asked.len()], reading, question, asked }))
    }

    pub(crate) fn workloads(&self) -> Vec<Workload> {
        let workload = |(index, series)| Workload {
            units: self.asked.contains(&index).into(),
            cost: self.question.cost(series),
            batch: 1,
        };
        self.reading.dataset.series.iter().enumerate().map(workload).collect()
    }

    pub(crate) fn merge(&mut self, series: usize, result: Result<Finding, String>) {
        self.results[series - self.asked.start] = Some(result);
    }

    /// The forecasts of an intraday study.
    pub fn export(&self, table: DayTable) -> Result<Vec<u8>, Problem> {
        let (mut all, mut skipped) = (Vec::new(), Vec::new());
        for (series, result) in
            self.reading.dataset.series[self.asked.clone()].iter().zip(&self.results)
        {
            match result {
                Some(Ok(Finding::Intraday(found))) => all.push((series, &**found)),
                Some(Err(reason)) => skipped.push((series, reason.as_str())),
                _ => {}
            }
        }
        intraday::export(table, &self.reading, &all, &skipped)
    }

    /// The series as far as it lies between the dates asked for.
    pub(crate) fn series(&self, index: usize) -> Series {
        self.reading.dataset.series[index].cut(self.periods.clone())
    }

    /// Refuses if every series was skipped.
    pub fn report(&self) -> Result<InquiryReport, Problem> {
        let (mut series, mut skipped) = (Vec::new(), Vec::new());
        for (one, result) in
            self.reading.dataset.series[self.asked.clone()].iter().zip(self.results.clone())
        {
            match result {
                Some(Ok(finding)) => series.push(finding),
                Some(Err(reason)) => skipped.push(Skipped { id: one.id.clone(), reason }),
                None => {}
            }
        }
        if series.is_empty() {
            return Err(Skipped::all(&skipped));
        }
        Ok(InquiryReport { series, notes: self.reading.dataset.notes.clone(), skipped })
    }
}

/// The id as it is written, or else in another letter case.
fn find(all: &[Series], id: &str) -> Option<usize> {
    let exact = all.iter().position(|series| series.id == id);
    exact.or_else(|| {
        all.iter().position(|series| series.id.trim().to_lowercase() == id.to_lowercase())
    })
}

//! The `forecast` study: each series' forecasts, limits and total.

mod design;

use std::sync::Arc;

pub(crate) use design::Design;
pub use design::{HistoryChoice, LONGEST_LEAD};
use lookback_models::{Component, Likelihood, Member, OutlierKind, Parameter, Traits};
use lookback_series::words::{count, list, quoted};
use lookback_tables::Reading;
use serde::{Deserialize, Serialize};

use crate::{Job, Problem, Skipped, schedule::Workload};

#[derive(Debug, Serialize)]
pub struct ForecastReport {
    pub series: Vec<SeriesForecast>,
    /// In percent: of the limits, and of the quantity.
    pub level: f64,
    pub service: f64,
    pub notes: Vec<String>,
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeriesForecast {
    pub id: String,
    /// The model really fitted.
    pub model: String,
    pub stepped_down: bool,
    /// How many periods it learnt from.
    pub history: usize,
    pub dates: Vec<String>,
    pub forecast: Vec<f64>,
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
    /// What happened in the periods that were held back.
    pub actual: Vec<f64>,
    pub total: Total,
    pub parameters: Vec<Parameter>,
    pub traits: Traits,
    /// Of ARIMA and UCM.
    pub likelihood: Option<Likelihood>,
    pub components: Vec<Component>,
    pub outliers: Vec<DatedOutlier>,
    /// Of `auto`.
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DatedOutlier {
    pub date: String,
    pub kind: OutlierKind,
    pub effect: f64,
    pub chi_square: f64,
    pub p: f64,
}

/// Over the whole lead time, allowing for errors that move together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Total {
    pub forecast: f64,
    pub lower: f64,
    pub upper: f64,
    /// What covers the total at the service level.
    pub quantity: f64,
}

pub(crate) struct Forecasts {
    reading: Arc<Reading>,
    pub design: Design,
    design_notes: Vec<String>,
    results: Vec<Option<Result<SeriesForecast, String>>>,
}

impl Forecasts {
    pub(crate) fn plan(job: &Job, reading: Arc<Reading>) -> Result<Self, Problem> {
        let design = Design::new(job, &reading.dataset)?;
        Ok(Self {
            design_notes: design.fitting.notes(job, &reading.dataset),
            results: vec![None; reading.dataset.series.len()],
            reading,
            design,
        })
    }

    pub(crate) fn workloads(&self) -> Vec<Workload> {
        let workload = |series| Workload { units: 1, cost: self.design.cost(series), batch: 1 };
        self.reading.dataset.series.iter().map(workload).collect()
    }

    pub(crate) fn merge(&mut self, series: usize, result: Result<SeriesForecast, String>) {
        self.results[series] = Some(result);
    }

    pub(crate) fn report(&self) -> Result<ForecastReport, Problem> {
        let (mut series, mut skipped) = (Vec::new(), Vec::new());
        for (source, result) in self.reading.dataset.series.iter().zip(&self.results) {
            match result {
                Some(Ok(forecast)) => series.push(forecast.clone()),
                Some(Err(reason)) => {
                    skipped.push(Skipped { id: source.id.clone(), reason: reason.clone() })
                }
                None => {}
            }
        }
        if series.is_empty() {
            return Err(Skipped::all(&skipped));
        }
        let mut notes = [self.reading.dataset.notes.as_slice(), &self.design_notes].concat();
        let mut note = |applies: fn(&SeriesForecast) -> bool, text: &str| {
            let ids: Vec<String> = series
                .iter()
                .filter(|series| applies(series))
                .map(|series| quoted(&series.id))
                .collect();
            notes.extend(
                (!ids.is_empty())
                    .then(|| format!("{} {text}: {}.", count(ids.len(), "series"), list(&ids, 3))),
            );
        };
        note(
            |series| series.stepped_down,
            &format!(
                "could not support all of {}, and stepped down to a simpler model",
                self.design.fitting.model
            ),
        );
        note(
            |series| series.history == 1,
            "had a single value, so the limits are only a cautious guess",
        );
        Ok(ForecastReport {
            series,
            level: self.design.level,
            service: self.design.service,
            notes,
            skipped,
        })
    }
}

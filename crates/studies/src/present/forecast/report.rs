//! A finished forecast, as scripts get it.

use std::collections::BTreeMap;

use lookback_models::ErrorMeasure;
use lookback_series::{Dimension, Problem};
use serde::Serialize;

use super::{Kind, words};
use crate::{
    forecast::{Accuracy, Forecasts, SeriesFit},
    present::{Decided, FittedModel, Skipped, history::Advice, notes},
    projection::{Intervals, Total},
};

#[derive(Debug, Serialize)]
pub struct ForecastReport {
    pub series: Vec<SeriesForecast>,
    /// In percent: of the limits, and of the quantity.
    pub level: f64,
    pub service: f64,
    /// What the series' errors are measured in.
    pub stat: ErrorMeasure,
    /// With `history recommended`.
    pub advice: Option<Advice>,
    pub decisions: Vec<Decided>,
    pub notes: Vec<String>,
    pub skipped: Vec<Skipped>,
}

#[derive(Debug, Serialize)]
pub struct SeriesForecast {
    pub id: String,
    /// By column, for id and label columns alike.
    pub labels: BTreeMap<String, String>,
    /// The model really fitted, its family, and what it does in plain words.
    pub model: String,
    pub family: &'static str,
    pub explanation: String,
    pub stepped_down: bool,
    /// The forecast is flat, though the series has a season.
    pub misses_season: bool,
    /// How many periods it learnt from.
    pub history: usize,
    pub dates: Vec<String>,
    pub forecast: Vec<f64>,
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
    pub lower80: Vec<f64>,
    pub upper80: Vec<f64>,
    /// What happened in the periods that were held back.
    pub actual: Vec<f64>,
    pub total: Total,
    pub accuracy: Option<AccuracyReport>,
    #[serde(flatten)]
    pub fitted: FittedModel,
}

#[derive(Debug, Serialize)]
pub struct AccuracyReport {
    pub periods: usize,
    pub stat: ErrorMeasure,
    pub error: Option<f64>,
    pub mape: Option<f64>,
    pub bias: Option<f64>,
    pub naive_error: Option<f64>,
    pub naive_mape: Option<f64>,
    pub naive_bias: Option<f64>,
}

impl From<Accuracy> for AccuracyReport {
    fn from(Accuracy { periods, measure, model, naive }: Accuracy) -> Self {
        Self {
            periods,
            stat: measure,
            error: model.error,
            mape: model.mape,
            bias: model.bias,
            naive_error: naive.error,
            naive_mape: naive.mape,
            naive_bias: naive.bias,
        }
    }
}

impl Forecasts {
    pub(crate) fn report(&self) -> Result<ForecastReport, Problem> {
        self.require_a_forecast()?;
        Ok(ForecastReport {
            series: self.fits.iter().map(|(index, fit)| self.series_report(index, fit)).collect(),
            level: self.levels.level,
            service: self.levels.service,
            stat: self.measure,
            advice: self.advice(),
            decisions: Decided::all(&self.fits.data.reading),
            notes: notes::with_reading(&self.notes(), &self.fits.data),
            skipped: self.skipped(),
        })
    }

    pub(super) fn advice(&self) -> Option<Advice> {
        self.check.as_ref()?.worded_advice()
    }

    fn skipped(&self) -> Vec<Skipped> {
        let data = &self.fits.data;
        let skipped = |index| Some(Skipped::new(data, index, self.fits.result(index)?.err()?));
        (0..data.len()).filter_map(skipped).collect()
    }

    /// Refuses if every series was skipped.
    pub(super) fn require_a_forecast(&self) -> Result<(), Problem> {
        self.fits.iter().next().map(drop).ok_or_else(|| Skipped::all(&self.skipped()))
    }

    fn series_report(&self, index: usize, fit: &SeriesFit) -> SeriesForecast {
        let series = self.fits.data.series(index);
        let calendar = self.fits.data.calendar();
        let dimensions = &self.fits.data.reading.dataset.dimensions;
        let label = |(dimension, level): (&Dimension, &str)| {
            Some((dimension.column.clone()?, level.into()))
        };
        let projection = &fit.projection;
        let bands = self.bands(fit);
        let Intervals { lower, upper } = bands.outer();
        let Intervals { lower: lower80, upper: upper80 } = bands.inner();
        SeriesForecast {
            id: series.id.clone(),
            labels: dimensions
                .iter()
                .zip(series.key.levels(dimensions))
                .filter_map(label)
                .collect(),
            model: projection.used.to_string(),
            family: Kind::of(projection).name(),
            explanation: words::explanation(fit, calendar),
            stepped_down: fit.stepped_down,
            misses_season: fit.misses_season,
            history: projection.training.len(),
            dates: calendar.labels(projection.periods),
            forecast: projection.forecast.clone(),
            lower,
            upper,
            lower80,
            upper80,
            actual: series.values[series.periods().positions(projection.periods)].to_vec(),
            total: bands.total(),
            accuracy: self.accuracy(index).map(AccuracyReport::from),
            fitted: FittedModel::new(projection, calendar, |period| calendar.label(period)),
        }
    }
}

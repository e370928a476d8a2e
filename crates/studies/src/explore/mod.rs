//! The `explore` study: what a series is like, before any model.

mod correlation_words;
mod groups;
mod reshape;
mod traits;
mod words;

pub use correlation_words::CorrelationWords;
pub use groups::{Cycle, Seasons, Summary};
use lookback_models::{
    Family, ModelSpec, Transform,
    arima::suggest_orders,
    numeric::{
        correlation::{Correlations, WhiteNoiseTest},
        decomposition::{Decomposition, Method},
        patterns::{differenced, varies},
        unit_root::{Anchor, DickeyFuller, Kpss},
    },
};
use lookback_series::{Calendar, Dataset, Series, summary::standard_deviation};
pub use reshape::Lags;
use serde::{Deserialize, Serialize};
use traits::Traits;
pub use words::Words;

use crate::{Job, Switch};

pub(crate) const MOST_LAGS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Design {
    calendar: Calendar,
    season: usize,
    nlag: Option<usize>,
    transform: Transform,
    differences: Lags,
    /// The periods in a rolling mean.
    window: usize,
    subtracts_mean: bool,
    decomposition: Method,
}

/// Everything is of the series as it was transformed and differenced. A list is empty, and its
/// sentence says why, where it cannot be computed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exploration {
    pub id: String,
    /// What was done to the series, as "the logarithm, differenced at lag 1".
    pub shown: String,
    pub dates: Vec<String>,
    pub values: Vec<f64>,
    pub window: usize,
    pub rolling_mean: Vec<f64>,
    pub rolling_sd: Vec<f64>,
    pub summary: Summary,
    /// What each of `years` spans: a year, unless the series has too few or too many.
    pub grouped_by: String,
    pub years: Vec<Summary>,
    pub seasons: Seasons,
    pub decomposition: Option<Decomposition>,
    /// The variance of the changes over each lag, in units of that over one period.
    pub variogram: Vec<f64>,
    pub acf: Vec<f64>,
    pub acf_se: Vec<f64>,
    pub pacf: Vec<f64>,
    pub iacf: Vec<f64>,
    pub se: f64,
    pub ljung_box: Vec<WhiteNoiseTest>,
    pub adf: Vec<DickeyFuller>,
    pub kpss: Vec<Kpss>,
    /// ARIMA models to try, the best first.
    pub suggested: Vec<String>,
    pub words: Words,
}

impl Exploration {
    pub fn correlations(&self) -> Correlations {
        let Self { acf, acf_se, pacf, iacf, se, ljung_box, .. } = self;
        let [acf, acf_se, pacf, iacf] = [acf, acf_se, pacf, iacf].map(Vec::clone);
        Correlations { acf, acf_se, pacf, iacf, se: *se, ljung_box: ljung_box.clone() }
    }
}

/// Two seasons or 24 lags, as far as a quarter of the values or one season allows.
pub(crate) fn usual_lags(length: usize, season: usize) -> usize {
    let wanted = if season == 7 { 28 } else { (2 * season).clamp(24, 200) };
    wanted.min((length / 4).max((season + 1).min(length / 2))).max(3)
}

impl Design {
    pub(crate) fn new(job: &Job, dataset: &Dataset) -> Self {
        let season = job.season(dataset);
        Self {
            calendar: dataset.calendar,
            season,
            nlag: job.nlag,
            transform: job.transform.unwrap_or_default(),
            differences: job.diff.clone().unwrap_or_default(),
            window: job.window.unwrap_or(if season > 1 { season } else { 10 }),
            subtracts_mean: job.demean == Some(Switch::On),
            decomposition: job.decomposition.unwrap_or_default(),
        }
    }

    pub(crate) fn explore(&self, series: &Series) -> Result<Exploration, String> {
        let transformed = self.transformed(series)?;
        let values = self.reshaped(&transformed)?;
        let start = series.end() - values.len() as i64;
        let lags = self.nlag.unwrap_or(usual_lags(values.len(), self.season));
        let correlations = Correlations::new(&values, lags, 0);
        let (rolling_mean, rolling_sd) = reshape::rolling(&values, self.window);
        let (grouped_by, years) = groups::by_year(&values, start, self.calendar);
        let can_decompose = varies(&values)
            && (self.decomposition != Method::Multiplicative
                || !values.iter().any(|&value| value <= 0.0));
        let traits = Traits::new(&values, self.season, &correlations.acf);
        let correlation_words = CorrelationWords::new(&correlations, self.season, "values");
        let Correlations { acf, acf_se, pacf, iacf, se, ljung_box } = correlations;
        let mut found = Exploration {
            id: series.id.clone(),
            shown: self.shown(),
            dates: self.calendar.labels(start, values.len()),
            window: self.window,
            rolling_mean,
            rolling_sd,
            summary: Summary::new("All".into(), &values),
            grouped_by: grouped_by.into(),
            years,
            seasons: Seasons::new(&values, start, self.calendar, self.season),
            decomposition: can_decompose
                .then(|| Decomposition::new(&values, self.season, self.decomposition))
                .flatten(),
            variogram: variogram(&values, acf.len().max(usual_lags(values.len(), self.season))),
            adf: self.dickey_fuller(&values),
            kpss: [Anchor::Mean, Anchor::Trend]
                .into_iter()
                .filter_map(|kind| Kpss::new(&values, kind))
                .collect(),
            suggested: if acf.is_empty() {
                Vec::new()
            } else {
                self.suggested(transformed, traits.wants_logs)
            },
            acf,
            acf_se,
            pacf,
            iacf,
            se,
            ljung_box,
            values,
            words: Words::default(),
        };
        found.words = Words::new(&found, self, &traits, correlation_words);
        Ok(found)
    }

    /// SAS's lags of 0 to 2, and one that is long enough to take in a short season.
    fn dickey_fuller(&self, values: &[f64]) -> Vec<DickeyFuller> {
        let long = match self.season {
            season @ 3..=12 if values.len() > 5 * season => season,
            _ => (libm::cbrt(values.len() as f64) as usize).min(12),
        };
        let tests = |kind| {
            (0..=2)
                .chain((long > 2).then_some(long))
                .filter_map(move |lags| DickeyFuller::new(values, kind, lags))
        };
        [Anchor::Zero, Anchor::Mean, Anchor::Trend].into_iter().flat_map(tests).collect()
    }

    fn suggested(&self, transformed: Vec<f64>, wants_logs: bool) -> Vec<String> {
        let logs = (wants_logs && self.transform == Transform::None)
            .then(|| Transform::Log.apply(&transformed).ok())
            .flatten();
        let (transform, transformed) =
            logs.map_or((self.transform, transformed), |logs| (Transform::Log, logs));
        let taken = |lag: usize| self.differences.0.iter().filter(|&&own| own == lag).count() as u8;
        let seasonal = if self.season > 1 { taken(self.season) } else { 0 };
        let named = |spec| ModelSpec { transform, ..Family::Arima(spec).into() }.to_string();
        suggest_orders(&transformed, self.season, [taken(1), seasonal])
            .into_iter()
            .map(named)
            .collect()
    }
}

fn variogram(values: &[f64], lags: usize) -> Vec<f64> {
    let variance = |lag: usize| {
        let changes: Vec<f64> =
            differenced(values, lag).into_iter().filter(|change| !change.is_nan()).collect();
        (changes.len() > 2 && (lag > 1 || varies(&changes)))
            .then(|| standard_deviation(&changes).powi(2))
    };
    let variances: Vec<f64> = (1..=lags).map_while(variance).collect();
    variances.iter().map(|variance| variance / variances[0]).collect()
}

//! The `explore` study: what a series is like, before any model.

mod groups;
mod reshape;
mod traits;

pub(crate) use groups::{Cycles, Grouping, Statistics};
use lookback_models::{
    Family, ModelSpec, Transform,
    arima::suggest_orders,
    numeric::{
        correlation::Correlations,
        decomposition::{Decomposition, Method},
        patterns::{differenced, varies},
        unit_root::{Anchor, DickeyFuller, Kpss},
    },
};
use lookback_series::{
    Calendar, OptionName as Name, Period, Problem, Series, summary::standard_deviation,
};
use reshape::Lags;
use serde::{Deserialize, Serialize};
pub(crate) use traits::{Course, Traits};

use crate::{
    each_series::Analysis,
    notes::Skip,
    options::{Reader, Switch},
    prepare::Prepared,
};

/// The periods in a rolling mean where there is no season.
const USUAL_WINDOW: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ExploreOptions {
    lags: Option<usize>,
    pub transform: Transform,
    pub differences: Lags,
    window: Option<usize>,
    pub subtracts_mean: bool,
    pub decomposition: Method,
}

impl ExploreOptions {
    pub(crate) fn read(options: Reader) -> Result<Self, Problem> {
        Ok(Self {
            lags: options.given(Name::NLag)?,
            transform: options.given(Name::Transform)?.unwrap_or_default(),
            differences: options.given(Name::Diff)?.unwrap_or_default(),
            window: options.given(Name::Window)?,
            subtracts_mean: options.or_default::<Switch>(Name::Demean)? == Switch::On,
            decomposition: options.or_default(Name::Decomposition)?,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ExplorePlan {
    pub options: ExploreOptions,
    pub calendar: Calendar,
    pub season: usize,
    /// The periods in a rolling mean.
    pub window: usize,
}

/// Everything is of the series as it was transformed and differenced. A list is empty where it
/// cannot be computed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Diagnostics {
    pub series: Series,
    pub rolling_mean: Vec<f64>,
    pub rolling_sd: Vec<f64>,
    pub statistics: Statistics,
    pub grouping: Grouping,
    pub groups: Vec<(Period, Statistics)>,
    pub cycles: Cycles,
    pub decomposition: Option<Decomposition>,
    /// The variance of the changes over each lag, in units of that over one period.
    pub variogram: Vec<f64>,
    pub correlations: Correlations,
    pub adf: Vec<DickeyFuller>,
    pub kpss: Vec<Kpss>,
    /// ARIMA models to try, the best first.
    pub suggested: Vec<ModelSpec>,
    pub traits: Traits,
}

/// Two seasons or 24 lags, as far as a quarter of the values or one season allows.
pub(crate) fn usual_lags(length: usize, season: usize) -> usize {
    let wanted = if season == 7 { 28 } else { (2 * season).clamp(24, 200) };
    wanted.min((length / 4).max((season + 1).min(length / 2))).max(3)
}

impl Analysis for ExplorePlan {
    type Finding = Diagnostics;

    fn cost(&self, series: &Series) -> f64 {
        20.0 * series.values.len() as f64
    }

    fn analyse(&self, original: &Series) -> Result<Diagnostics, Skip> {
        let ExploreOptions { lags, transform, decomposition: method, .. } = self.options;
        let transformed =
            transform.apply(&original.values).map_err(|_| Skip::NotPositive(transform))?;
        let values = self.reshaped(&transformed)?;
        let series = Series::new(original.end() - values.len(), values);
        let values = &series.values;

        let usual_lags = usual_lags(values.len(), self.season);
        let correlations = Correlations::new(values, lags.unwrap_or(usual_lags), 0);
        let traits = Traits::new(values, self.season, &correlations.acf);
        let (rolling_mean, rolling_sd) = reshape::rolling(values, self.window);
        let grouping = Grouping::suited_to(&series, self.calendar);
        let is_positive = !values.iter().any(|&value| value <= 0.0);
        let can_decompose = varies(values) && (method != Method::Multiplicative || is_positive);
        let kpss = [Anchor::Mean, Anchor::Trend].map(|kind| Kpss::new(values, kind));
        Ok(Diagnostics {
            rolling_mean,
            rolling_sd,
            statistics: Statistics::new(values),
            grouping,
            groups: grouping.groups(&series, self.calendar),
            cycles: Cycles::new(&series, self.calendar, self.season),
            decomposition: can_decompose
                .then(|| Decomposition::new(values, self.season, method))
                .flatten(),
            variogram: variogram(values, correlations.acf.len().max(usual_lags)),
            adf: self.dickey_fuller(values),
            kpss: kpss.into_iter().flatten().collect(),
            suggested: if correlations.acf.is_empty() {
                Vec::new()
            } else {
                self.suggested(transformed, traits.wants_logs)
            },
            correlations,
            traits,
            series,
        })
    }
}

impl ExplorePlan {
    pub(crate) fn new(options: &ExploreOptions, data: &Prepared) -> Self {
        let season = data.season;
        let window = options.window.unwrap_or(if season > 1 { season } else { USUAL_WINDOW });
        Self { options: options.clone(), calendar: data.calendar(), season, window }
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

    fn suggested(&self, transformed: Vec<f64>, wants_logs: bool) -> Vec<ModelSpec> {
        let logs = (wants_logs && self.options.transform == Transform::None)
            .then(|| Transform::Log.apply(&transformed).ok())
            .flatten();
        let (transform, transformed) =
            logs.map_or((self.options.transform, transformed), |logs| (Transform::Log, logs));
        let taken =
            |lag: usize| self.options.differences.0.iter().filter(|&&own| own == lag).count() as u8;
        let seasonal = if self.season > 1 { taken(self.season) } else { 0 };
        let named = |spec| ModelSpec { transform, ..Family::Arima(spec).into() };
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

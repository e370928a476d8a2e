//! A series' diagnostics, with their dates, labels and sentences.

mod words;

use lookback_models::{
    Transform,
    numeric::{
        correlation::{Correlations, WhiteNoiseTest},
        decomposition::Decomposition,
        unit_root::{DickeyFuller, Kpss},
    },
};
use lookback_series::{Calendar, Period, Problem, words::list};
use serde::{Deserialize, Serialize};
pub use words::Words;

use super::{CorrelationWords, SeriesReport};
use crate::{
    explore::{Cycles, Diagnostics, ExploreOptions, ExplorePlan, Grouping, Statistics},
    run::{Results, Run},
};

/// Everything is of the series as it was transformed and differenced. A list is empty, and its
/// sentence says why, where it cannot be computed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exploration {
    pub id: String,
    /// What was done to the series, as "The logarithms, differenced at 1".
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub label: String,
    pub n: usize,
    pub missing: usize,
    pub mean: f64,
    pub sd: f64,
    /// The least, the quartiles, and the greatest.
    pub quantiles: [f64; 5],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seasons {
    /// The name of each period of a cycle.
    pub names: Vec<String>,
    /// Over the cycles below.
    pub means: Vec<f64>,
    /// The latest ones, in order.
    pub cycles: Vec<Cycle>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cycle {
    pub label: String,
    pub values: Vec<f64>,
}

impl Run {
    pub fn explorations(&self) -> Result<SeriesReport<Exploration>, Problem> {
        let all = self.result(Results::explorations)?;
        SeriesReport::new(all, |index, found| {
            Exploration::new(&all.data.series(index).id, found.clone(), &all.analysis)
        })
    }
}

impl Exploration {
    fn new(id: &str, found: Diagnostics, plan: &ExplorePlan) -> Self {
        let calendar = plan.calendar;
        let group = |&(start, statistics): &(Period, Statistics)| {
            Summary::new(group_label(found.grouping, start, calendar), statistics)
        };
        let correlation_words = CorrelationWords::new(&found.correlations, plan.season, "values");
        let Correlations { acf, acf_se, pacf, iacf, se, ljung_box } = found.correlations;
        let mut exploration = Self {
            id: id.into(),
            shown: shown(&plan.options),
            dates: calendar.labels(found.series.periods()),
            window: plan.window,
            rolling_mean: found.rolling_mean,
            rolling_sd: found.rolling_sd,
            summary: Summary::new("All".into(), found.statistics),
            grouped_by: group_name(found.grouping).into(),
            years: found.groups.iter().map(group).collect(),
            seasons: Seasons::new(found.cycles, calendar),
            values: found.series.values,
            decomposition: found.decomposition,
            variogram: found.variogram,
            acf,
            acf_se,
            pacf,
            iacf,
            se,
            ljung_box,
            adf: found.adf,
            kpss: found.kpss,
            suggested: found.suggested.iter().map(ToString::to_string).collect(),
            words: Words::default(),
        };
        exploration.words = Words::new(&exploration, plan, &found.traits, correlation_words);
        exploration
    }

    pub fn correlations(&self) -> Correlations {
        let Self { acf, acf_se, pacf, iacf, se, ljung_box, .. } = self;
        let [acf, acf_se, pacf, iacf] = [acf, acf_se, pacf, iacf].map(Vec::clone);
        Correlations { acf, acf_se, pacf, iacf, se: *se, ljung_box: ljung_box.clone() }
    }
}

impl Summary {
    fn new(
        label: String,
        Statistics { present, missing, mean, sd, quantiles }: Statistics,
    ) -> Self {
        Self { label, n: present, missing, mean, sd, quantiles }
    }
}

impl Seasons {
    fn new(Cycles { are_years, means, latest }: Cycles, calendar: Calendar) -> Self {
        let season = means.len();
        let cycle = |(first, values): (Period, Vec<f64>)| {
            let year = || calendar.start(first + season / 2).date().0.to_string();
            Cycle { label: if are_years { year() } else { calendar.day_label(first) }, values }
        };
        Self {
            names: (0..season).map(|slot| calendar.season_name(slot, season)).collect(),
            means,
            cycles: latest.into_iter().map(cycle).collect(),
        }
    }
}

fn group_name(grouping: Grouping) -> &'static str {
    match grouping {
        Grouping::Stretch(_) => "stretch",
        Grouping::Decade => "decade",
        Grouping::Year => "year",
        Grouping::Month => "month",
    }
}

fn group_label(grouping: Grouping, first: Period, calendar: Calendar) -> String {
    let start = calendar.start(first);
    match grouping {
        Grouping::Stretch(_) => format!("from {}", calendar.label(first)),
        Grouping::Decade => format!("{}s", start.date().0 / 10 * 10),
        Grouping::Year => start.date().0.to_string(),
        Grouping::Month => start.format("%b %Y"),
    }
}

fn shown(options: &ExploreOptions) -> String {
    let mut text = match options.transform {
        Transform::None => "The values".into(),
        Transform::Log => "The logarithms".into(),
        Transform::Sqrt => "The square roots".into(),
        other => format!("The values after the transform {other}"),
    };
    if options.subtracts_mean {
        text += ", less their rolling mean";
    }
    let lags = &options.differences.0;
    if !lags.is_empty() {
        text += &format!(", differenced at {}", list(lags, lags.len()));
    }
    text
}

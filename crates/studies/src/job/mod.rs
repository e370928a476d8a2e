//! One description of any piece of work. The form, the command line and the embedding call are
//! all views of it.

mod dates;
mod options;
mod sas_call;

use std::collections::BTreeMap;

pub use dates::{Exclusions, Moment, OwnEvents, Rejections};
use lookback_models::{
    BackTransform, ErrorMeasure, Family, ModelList, ModelSpec, Reconcile, Transform,
    numeric::decomposition,
};
use lookback_series::{Dataset, Holidays, keywords, words::quoted};
use lookback_tables::ReadOptions;
pub use options::{OPTIONS, OptionSpec};
pub use sas_call::SasCall;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Problem,
    explore::Lags,
    forecast::{HistoryChoice, IntervalMethod, Overrides},
    history::{Aggregate, Scoring, Short},
};

keywords! {
    #[derive(Default)]
    pub enum Study {
        Read = "read",
        #[default]
        History = "history",
        Forecast = "forecast",
Explore = "explore",
Compare = "compare",
Intraday = "intraday",
    }
}

impl Study {
    pub const ALL: [Self; 6] =
        [Self::Read, Self::History, Self::Forecast, Self::Explore, Self::Compare, Self::Intraday];

    pub fn question(self) -> &'static str {
        match self {
            Self::Read => "Was my file read correctly?",
            Self::History => "How much history should I use?",
            Self::Forecast => "What will happen, and how sure is it?",
            Self::Explore => "What is this series like?",
            Self::Compare => "Which model, and is it adequate?",
            Self::Intraday => "How many in each slot of the day?",
        }
    }

    /// Where [`Settings`] hold an option. One that means something else in this study than in
    /// the forecast is kept apart, so that exploring a logarithm does not change the forecast.
    pub fn key(self, option: &str) -> String {
        match (self, option) {
            (Self::Read | Self::History | Self::Forecast, _) => option.into(),
            (_, "transform" | "lead" | "back" | "stat") => format!("{self}.{option}"),
            _ => option.into(),
        }
    }

    pub fn options(self) -> impl Iterator<Item = &'static OptionSpec> {
        OPTIONS.iter().filter(move |option| option.studies.contains(&self))
    }
}

keywords! {
    pub enum Switch {
        On = "on" | "true" | "yes",
        Off = "off" | "false" | "no",
    }
}

keywords! {
/// Where the inputs' values after a series' end come from.
pub enum FutureInputs {
    Given = "given",
    Forecast = "forecast",
}
}

/// Options by name, as they were typed.
pub type Settings = BTreeMap<String, String>;

/// An option that is `None` takes its default, which may depend on the data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub study: Study,
    pub read: ReadOptions,
    pub seasonality: Option<usize>,
    pub workers: Option<usize>,
    pub model: Option<ModelSpec>,
    pub transform: Option<Transform>,
    pub backtransform: Option<BackTransform>,
    pub sellist: Option<ModelList>,
    pub holdout: Option<usize>,
    pub minhist: Option<usize>,
    pub maxhist: Option<usize>,
    pub histby: Option<usize>,
    pub shiftfrom: Option<usize>,
    pub shiftto: Option<usize>,
    pub shiftby: Option<usize>,
    pub periodvalid: Option<usize>,
    pub stat: Option<ErrorMeasure>,
    pub aggrstat: Option<Aggregate>,
    pub scoring: Option<Scoring>,
    pub short: Option<Short>,
    pub advice: Option<Switch>,
    pub lead: Option<usize>,
    pub back: Option<usize>,
    pub level: Option<f64>,
    pub service: Option<f64>,
    pub history: Option<HistoryChoice>,
    pub ranges: Option<IntervalMethod>,
    pub exclude: Option<Exclusions>,
    pub overrides: Option<Overrides>,
    pub series: Option<String>,
    pub nlag: Option<usize>,
    pub diff: Option<Lags>,
    pub window: Option<usize>,
    pub demean: Option<Switch>,
    pub decomposition: Option<decomposition::Method>,
    pub models: Option<ModelList>,
    pub start: Option<Moment>,
    pub end: Option<Moment>,
    pub holidays: Option<Holidays>,
    pub events: Option<OwnEvents>,
    pub reject: Option<Rejections>,
    pub futureinputs: Option<FutureInputs>,
    pub reconcile: Option<Reconcile>,
}

impl Job {
    /// A job from options as text. An empty one keeps its default, and an unknown one is an error.
    pub fn new<'a>(
        study: Study,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, Problem> {
        let mut job = Self { study, ..Self::default() };
        for (name, text) in options {
            let Some(option) =
                study.options().find(|option| option.name.eq_ignore_ascii_case(name))
            else {
                let known: Vec<&str> = study.options().map(|option| option.name).collect();
                return Err(Problem::new(format!(
                    "The {study} study has no option {}. It has {}.",
                    quoted(name),
                    known.join(", ")
                )));
            };
            if !text.trim().is_empty() {
                (option.set)(&mut job, text.trim())
                    .map_err(|message| Problem::at(option.name, message))?;
            }
        }
        Ok(job)
    }

    /// The model asked for. A selection list alone asks for `select`.
    pub fn model(&self) -> ModelSpec {
        self.model.unwrap_or(if self.sellist.is_some() {
            Family::Select.into()
        } else {
            ModelSpec::default()
        })
    }

    pub(crate) fn lead(&self) -> usize {
        self.lead.unwrap_or(12)
    }

    /// In percent, as is the service level.
    pub(crate) fn level(&self) -> f64 {
        self.level.unwrap_or(95.0)
    }

    pub(crate) fn service(&self) -> f64 {
        self.service.unwrap_or(95.0)
    }

    pub(crate) fn season(&self, dataset: &Dataset) -> usize {
        self.seasonality.unwrap_or(dataset.calendar.season())
    }

    /// The job that a study makes of the settings for all studies.
    pub fn from_settings(study: Study, settings: &Settings) -> Result<Self, Problem> {
        Self::new(
            study,
            study.options().filter_map(|option| {
                Some((option.name, settings.get(&study.key(option.name))?.as_str()))
            }),
        )
    }
}

/// The study that a JSON object names, and its options, which have been checked.
pub fn settings_from_json(json: &str) -> Result<(Study, Settings), Problem> {
    let object: BTreeMap<String, Value> = serde_json::from_str(json)
        .map_err(|_| Problem::new("A job must be an object of options."))?;
    let mut options: Settings =
        object.into_iter().map(|(name, value)| (name.to_lowercase(), as_text(value))).collect();
    let study = match options.remove("study") {
        Some(name) => {
            name.parse::<Study>().map_err(|error| Problem::at("study", error.to_string()))?
        }
        None => Study::default(),
    };
    Job::new(study, options.iter().map(|(name, text)| (name.as_str(), text.as_str())))?;
    options.retain(|_, text| !text.is_empty());
    Ok((study, options.into_iter().map(|(name, text)| (study.key(&name), text)).collect()))
}

pub(crate) fn as_text(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(items) => items.into_iter().map(as_text).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

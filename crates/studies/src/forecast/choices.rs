//! What a user can choose for a forecast: its history, and the settings of one series.

use std::{collections::BTreeMap, str::FromStr};

use lookback_models::ModelSpec;
use lookback_series::{Calendar, Interval, Series, Stamp, words::quoted};
use lookback_tables::certain_date;
use serde::{Deserialize, Serialize};

use crate::{
    Job, Settings, Study,
    job::{Exclusions, Rejections},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum HistoryChoice {
    #[default]
    All,
    /// What the history check advises.
    Recommended,
    Last(usize),
    From(Stamp),
}

impl FromStr for HistoryChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            _ if text.eq_ignore_ascii_case("all") => Some(Self::All),
            _ if text.eq_ignore_ascii_case("recommended") => Some(Self::Recommended),
            Ok(length) => (length > 0).then_some(Self::Last(length)),
            Err(_) => certain_date(text).map(Self::From),
        }
        .ok_or_else(|| {
            format!(
                "{} is not all, recommended, a number of periods, or a date such as 2021-03-01.",
                quoted(text)
            )
        })
    }
}

impl HistoryChoice {
    /// The first position to learn from, for a forecast from `origin`.
    pub(super) fn start(self, series: &Series, calendar: Calendar, origin: usize) -> usize {
        let position = |stamp: Stamp| calendar.period(stamp) - series.start;
        match self {
            Self::All | Self::Recommended => 0,
            Self::From(stamp) => position(stamp).clamp(0, origin as i64) as usize,
            Self::Last(length) if length <= origin => origin - length,
            // A number above the series' length that is one of its years is that year.
            Self::Last(year) => {
                let start = Stamp::from_date(year.min(9999) as i32, 1, 1)
                    .filter(|_| calendar.interval != Interval::Numbered)
                    .map(position);
                start.filter(|start| (0..origin as i64).contains(start)).unwrap_or(0) as usize
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Override {
    pub model: Option<ModelSpec>,
    pub history: Option<HistoryChoice>,
    pub exclude: Exclusions,
    pub reject: Rejections,
}

/// Choices for single series, by id. As text it is JSON: `{"A1": {"model": "theta"}}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overrides(pub BTreeMap<String, Override>);

impl Job {
    /// What the job and one series' own settings say together.
    pub(crate) fn for_series(&self, id: &str) -> Override {
        let own =
            self.overrides.as_ref().and_then(|all| all.0.get(id)).cloned().unwrap_or_default();
        Override {
            history: own.history.or(self.history),
            exclude: self.exclude.clone().unwrap_or_default().and(&own.exclude),
            ..own
        }
    }
}

impl FromStr for Overrides {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let each: BTreeMap<String, BTreeMap<String, serde_json::Value>> =
            serde_json::from_str(text).map_err(|_| r#"Write it as JSON, as in {"A1": {"model": "theta", "history": 24, "exclude": "2020-04"}}."#)?;
        let read = |(id, options): (String, BTreeMap<String, serde_json::Value>)| {
            let settings: Settings = options
                .into_iter()
                .map(|(name, value)| (name, crate::job::as_text(value)))
                .collect();
            if let Some(name) = settings
                .keys()
                .find(|name| !["model", "history", "exclude", "reject"].contains(&name.as_str()))
            {
                return Err(format!(
                    "One series can have its own model, history, exclude and reject, but no {}.",
                    quoted(name)
                ));
            }
            let job = Job::from_settings(Study::Forecast, &settings)
                .map_err(|problem| format!("For {}: {problem}", quoted(&id)))?;
            Ok((
                id,
                Override {
                    model: job.model,
                    history: job.history,
                    exclude: job.exclude.unwrap_or_default(),
                    reject: job.reject.unwrap_or_default(),
                },
            ))
        };
        each.into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }
}

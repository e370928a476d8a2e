//! What a user can choose for a forecast: its history, periods to leave out, and both for one series.

use std::{collections::BTreeMap, str::FromStr};

use lookback_models::ModelSpec;
use lookback_series::{Calendar, DAY, Series, Stamp, words::quoted};
use lookback_tables::certain_date;
use serde::{Deserialize, Serialize};

use crate::{Job, Settings, Study};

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

/// Stretches of time that a model is not to learn from, such as a stock-out. Each end is exclusive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exclusions(Vec<(Stamp, Stamp)>);

impl FromStr for Exclusions {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let date = |text: &str| {
            certain_date(text)
                .or_else(|| text.parse::<u32>().ok().map(|period| Stamp::from_day(period.into())))
        };
        // `2020-06` reaches to the end of June, and a day to its midnight.
        let end = |text: &str| match date(text)? {
            stamp if text.contains(':') => Some(Stamp(stamp.0 + 1)),
            stamp if text.matches('-').count() == 1 && !text.contains(char::is_alphabetic) => {
                Some(Stamp::from_month(stamp.month() + 1))
            }
            stamp => Some(Stamp(stamp.0 + DAY)),
        };
        let stretch = |part: &str| {
            let (from, to) =
                part.split_once("..").or(part.split_once(" to ")).unwrap_or((part, part));
            let ends = date(from.trim()).zip(end(to.trim())).filter(|(from, to)| from < to);
            ends.ok_or_else(|| {
                format!(
                    "{} is not a date, or two in order, as in 2020-03 to 2020-06.",
                    quoted(part.trim())
                )
            })
        };
        text.split([',', ';'])
            .filter(|part| !part.trim().is_empty())
            .map(stretch)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl Exclusions {
    pub(super) fn and(&self, more: &Self) -> Self {
        Self([self.0.as_slice(), &more.0].concat())
    }

    /// Makes the values missing in every period that a stretch touches.
    pub(super) fn apply(&self, series: &mut Series, calendar: Calendar) {
        for &(from, to) in &self.0 {
            let position =
                |period: i64| (period - series.start).clamp(0, series.values.len() as i64) as usize;
            let positions =
                position(calendar.period(from))..position(calendar.period(Stamp(to.0 - 1)) + 1);
            series.values[positions].fill(f64::NAN);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Override {
    pub model: Option<ModelSpec>,
    pub history: Option<HistoryChoice>,
    pub exclude: Exclusions,
}

/// Choices for single series, by id. As text it is JSON: `{"A1": {"model": "theta"}}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overrides(pub BTreeMap<String, Override>);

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
                .find(|name| !["model", "history", "exclude"].contains(&name.as_str()))
            {
                return Err(format!(
                    "One series can have its own model, history and exclude, but no {}.",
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
                },
            ))
        };
        each.into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }
}

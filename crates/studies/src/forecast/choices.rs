//! What a user can choose for a forecast: its history, periods to leave out, and both for one series.

use std::{collections::BTreeMap, ops::Range, str::FromStr};

use lookback_models::ModelSpec;
use lookback_series::{Calendar, DAY, Interval, Series, Stamp, words::quoted};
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

/// One end of a stretch of time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Moment {
    /// Its first and its last second.
    Dated(Stamp, Stamp),
    /// A year, or a period's number where there are no dates.
    Number(u32),
}

impl Moment {
    fn parse(text: &str) -> Option<Self> {
        let Some(first) = certain_date(text) else { return text.parse().ok().map(Self::Number) };
        // `2020-06` reaches to the end of June, and a day to its midnight.
        let is_month = text.matches('-').count() == 1 && !text.contains(char::is_alphabetic);
        let after = if is_month { Stamp::from_month(first.month() + 1).0 } else { first.0 + DAY };
        Some(Self::Dated(first, if text.contains(':') { first } else { Stamp(after - 1) }))
    }

    /// Its first and its last period.
    fn periods(self, calendar: Calendar) -> (i64, i64) {
        let (first, last) = match self {
            Self::Number(period) if calendar.interval == Interval::Numbered => {
                return (period.into(), period.into());
            }
            Self::Number(year) => (
                Stamp::from_month(12 * i64::from(year)),
                Stamp(Stamp::from_month(12 * i64::from(year) + 12).0 - 1),
            ),
            Self::Dated(first, last) => (first, last),
        };
        (calendar.period(first), calendar.period(last))
    }
}

/// Stretches of time that a model is not to learn from, such as a stock-out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exclusions(Vec<(Moment, Moment)>);

impl FromStr for Exclusions {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let stretch = |part: &str| {
            let (from, to) =
                part.split_once("..").or(part.split_once(" to ")).unwrap_or((part, part));
            let ends = Moment::parse(from.trim()).zip(Moment::parse(to.trim()));
            ends.ok_or_else(|| {
                format!("{} is not a date, or two as in 2020-03 to 2020-06.", quoted(part.trim()))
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

    /// For each stretch, those of the periods `within` that it touches, counted from the first.
    fn positions(
        &self,
        within: Range<i64>,
        calendar: Calendar,
    ) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().map(move |(from, to)| {
            let position =
                |period: i64| (period.clamp(within.start, within.end) - within.start) as usize;
            let (from, to) = (from.periods(calendar), to.periods(calendar));
            position(from.0.min(to.0))..position(from.1.max(to.1) + 1)
        })
    }

    /// Whether some stretch lies wholly outside these periods.
    pub(super) fn miss(&self, periods: Range<i64>, calendar: Calendar) -> bool {
        self.positions(periods, calendar).any(|positions| positions.is_empty())
    }

    /// Makes the values missing in every period that a stretch touches.
    pub(super) fn apply(&self, series: &mut Series, calendar: Calendar) {
        self.positions(series.start..series.end(), calendar)
            .for_each(|positions| series.values[positions].fill(f64::NAN));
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

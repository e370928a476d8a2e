//! The options as the user typed them, mistakes included.

use std::collections::BTreeMap;

use lookback_series::{Event, OptionName, Problem, words::quoted};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{EventList, Study};

/// What one series can have of its own.
const BY_SERIES: [OptionName; 4] =
    [OptionName::Model, OptionName::History, OptionName::Exclude, OptionName::Reject];

type BySeries = BTreeMap<String, BTreeMap<OptionName, String>>;

/// The settings of all studies. Most options are shared among them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    texts: BTreeMap<Slot, String>,
    /// The option `overrides`, by id. If it is empty and not `None`, it clears what it extends.
    by_series: Option<BySeries>,
    /// Events from a table, beside those that are typed.
    listed_events: Vec<Event>,
}

/// An option that means something else in a study than in the forecast is kept apart, so that
/// exploring a logarithm does not change the forecast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Slot {
    study: Option<Study>,
    name: OptionName,
}

impl Slot {
    fn new(study: Study, name: OptionName) -> Self {
        use OptionName::{Back, Lead, Stat, Transform};
        let is_apart = matches!(study, Study::Explore | Study::Compare | Study::Intraday)
            && matches!(name, Transform | Lead | Back | Stat);
        Self { study: is_apart.then_some(study), name }
    }

    /// As `lead` or `compare.lead`.
    fn key(self) -> String {
        self.study.map_or(self.name.to_string(), |study| format!("{study}.{}", self.name))
    }

    fn from_key(key: &str) -> Option<Self> {
        Some(match key.split_once('.') {
            Some((study, name)) => Self::new(study.parse().ok()?, name.parse().ok()?),
            None => Self { study: None, name: key.parse().ok()? },
        })
    }
}

impl Settings {
    /// From a study's options by name. An unknown one is an error.
    pub fn from_options<'a>(
        study: Study,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, Problem> {
        let mut settings = Self::default();
        for (name, text) in options {
            let Some(option) = name.parse().ok().and_then(|name| study.option(name)) else {
                let known: Vec<&str> =
                    study.options().map(|option| option.name.keyword()).collect();
                return Err(Problem::new(format!(
                    "The {study} study has no option {}. It has {}.",
                    quoted(name),
                    known.join(", ")
                )));
            };
            settings.insert(Slot::new(study, option.name), text)?;
        }
        Ok(settings)
    }

    /// The study that a JSON object names, and its options.
    pub fn from_json(json: &str) -> Result<(Study, Self), Problem> {
        let object: BTreeMap<String, Value> = serde_json::from_str(json)
            .map_err(|_| Problem::new("A job must be an object of options."))?;
        let mut options: BTreeMap<String, String> =
            object.into_iter().map(|(name, value)| (name.to_lowercase(), as_text(value))).collect();
        let study = options.remove("study").map(|name| name.parse()).transpose();
        let study = study.map_err(|error| Problem::new(format!("study: {error}")))?;
        let study: Study = study.unwrap_or_default();
        let mut settings =
            Self::from_options(study, options.iter().map(|(name, text)| (&**name, &**text)))?;
        // A null leaves a project's value as it is.
        settings.texts.retain(|_, text| !text.is_empty());
        if options.get(OptionName::Overrides.keyword()).is_some_and(String::is_empty) {
            settings.by_series = None;
        }
        Ok((study, settings))
    }

    /// From what [`Self::to_texts`] gave.
    pub(crate) fn from_texts(texts: &BTreeMap<String, String>) -> Result<Self, Problem> {
        let mut settings = Self::default();
        for (key, text) in texts {
            if let Some(slot) = Slot::from_key(key) {
                settings.insert(slot, text)?;
            }
        }
        Ok(settings)
    }

    /// Each setting as a name and a text, for a project file or a sheet.
    pub fn to_texts(&self) -> BTreeMap<String, String> {
        let mut texts: BTreeMap<String, String> =
            self.texts.iter().map(|(slot, text)| (slot.key(), text.clone())).collect();
        if let Some(by_series) = self.by_series.as_ref().filter(|all| !all.is_empty()) {
            let json = serde_json::json!(by_series).to_string();
            texts.insert(OptionName::Overrides.to_string(), json);
        }
        if !self.listed_events.is_empty() {
            let typed = texts.entry(OptionName::Events.to_string()).or_default();
            *typed = format!("{typed}\n{}", EventList(&self.listed_events)).trim().into();
        }
        texts
    }

    fn insert(&mut self, slot: Slot, text: &str) -> Result<(), Problem> {
        if slot.name == OptionName::Overrides {
            let by_series = parse_by_series(text).map_err(|why| Problem::at(slot.name, why))?;
            self.by_series = Some(by_series);
        } else {
            self.texts.insert(slot, text.into());
        }
        Ok(())
    }

    /// Empty if it is unset.
    pub fn get(&self, study: Study, name: OptionName) -> &str {
        self.texts.get(&Slot::new(study, name)).map_or("", String::as_str)
    }

    /// An empty text goes back to the default.
    pub fn set(&mut self, study: Study, name: OptionName, text: String) {
        if text.is_empty() {
            self.texts.remove(&Slot::new(study, name));
        } else {
            self.texts.insert(Slot::new(study, name), text);
        }
    }

    /// The options that are set, for whichever study.
    pub fn names(&self) -> impl Iterator<Item = OptionName> {
        let overrides = self.series_ids().next().map(|_| OptionName::Overrides);
        self.texts.keys().map(|slot| slot.name).chain(overrides)
    }

    /// Empty if the series has no value of its own.
    pub fn of_series(&self, id: &str, name: OptionName) -> &str {
        let own = self.by_series.as_ref().and_then(|all| all.get(id)?.get(&name));
        own.map_or("", String::as_str)
    }

    pub fn set_for_series(&mut self, id: &str, name: OptionName, text: String) {
        let mut all = self.by_series.take().unwrap_or_default();
        let own = all.entry(id.into()).or_default();
        own.insert(name, text);
        own.retain(|_, text| !text.is_empty());
        all.retain(|_, own| !own.is_empty());
        self.by_series = Some(all).filter(|all| !all.is_empty());
    }

    /// Of the series that have settings of their own.
    pub fn series_ids(&self) -> impl Iterator<Item = &str> {
        self.by_series.iter().flat_map(BTreeMap::keys).map(String::as_str)
    }

    pub fn clear_series(&mut self) {
        self.by_series = None;
    }

    pub(super) fn by_series(&self, name: OptionName) -> impl Iterator<Item = (&str, &str)> {
        let all = self.by_series.iter().flatten();
        let given = all.filter_map(move |(id, own)| Some((id.as_str(), own.get(&name)?.as_str())));
        given.filter(|(_, text)| !text.trim().is_empty())
    }

    pub fn add_events(&mut self, events: Vec<Event>) {
        self.listed_events.extend(events);
    }

    pub(crate) fn listed_events(&self) -> &[Event] {
        &self.listed_events
    }

    /// Whatever `other` sets takes the place of what is set here.
    pub fn extend(&mut self, other: Self) {
        self.texts.extend(other.texts);
        self.by_series = other.by_series.or(self.by_series.take());
        self.listed_events.extend(other.listed_events);
    }
}

fn parse_by_series(json: &str) -> Result<BySeries, String> {
    if json.trim().is_empty() {
        return Ok(BySeries::new());
    }
    let all: BTreeMap<String, BTreeMap<String, Value>> = serde_json::from_str(json).map_err(
        |_| r#"Write it as JSON, as in {"A1": {"model": "theta", "history": 24, "exclude": "2020-04"}}."#,
    )?;
    let option = |(name, value): (String, Value)| match name.parse() {
        Ok(known) if BY_SERIES.contains(&known) => Ok((known, as_text(value))),
        _ => Err(format!(
            "One series can have its own model, history, exclude and reject, but no {}.",
            quoted(&name)
        )),
    };
    let series = |(id, own): (String, BTreeMap<String, Value>)| {
        Ok((id, own.into_iter().map(option).collect::<Result<_, String>>()?))
    };
    all.into_iter().map(series).collect()
}

fn as_text(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(items) => items.into_iter().map(as_text).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

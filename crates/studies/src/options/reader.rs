//! Reads typed text as values, by the table of options.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use lookback_series::{OptionName, Problem};
use serde::{Deserialize, Serialize};

use super::{OptionSpec, Preset, Settings, Study};
use crate::notes::Skip;

/// The settings as one study sees them. An option that it does not take reads as unset.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub study: Study,
    pub settings: &'a Settings,
}

impl Reader<'_> {
    /// `None` if it is unset.
    pub(crate) fn given<T: FromStr<Err: Display>>(
        self,
        name: OptionName,
    ) -> Result<Option<T>, Problem> {
        let Some(option) = self.study.option(name) else { return Ok(None) };
        let text = self.settings.get(self.study, name).trim();
        if text.is_empty() {
            return Ok(None);
        }
        read(option, text).map(Some)
    }

    /// For an option whose default is a value.
    pub(crate) fn or_default<T: FromStr<Err: Display>>(
        self,
        name: OptionName,
    ) -> Result<T, Problem> {
        match (self.given(name)?, self.study.option(name)) {
            (Some(value), _) => Ok(value),
            (None, Some(option @ OptionSpec { default: Preset::Value(text), .. })) => {
                read(option, text)
            }
            (None, _) => Err(Problem::at(name, "It needs a value.")),
        }
    }

    pub(crate) fn by_series<T: FromStr<Err: Display>>(self, option: OptionName) -> BySeries<T> {
        let is_taken = self.study.option(OptionName::Overrides).is_some();
        let texts = self.settings.by_series(option).filter(|_| is_taken);
        let values = texts.map(|(id, text)| (id.to_owned(), parse(text.trim()))).collect();
        BySeries { option, values }
    }
}

/// Why the series with these ids are skipped: a setting of their own cannot be used.
pub(crate) type Faults = BTreeMap<String, Skip>;

/// The values that single series have for an option, or why they cannot be read, by id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BySeries<T> {
    option: OptionName,
    values: BTreeMap<String, Result<T, String>>,
}

impl<T> BySeries<T> {
    /// What each value means for the file. A bad one joins the `faults`, and stops no other series.
    pub(crate) fn resolve<U>(
        &self,
        faults: &mut Faults,
        mut meaning: impl FnMut(&T) -> Result<U, Problem>,
    ) -> BTreeMap<String, U> {
        let mut resolved = BTreeMap::new();
        for (id, value) in &self.values {
            let value = value.as_ref().map_err(String::clone);
            match value.and_then(|value| meaning(value).map_err(|problem| problem.message)) {
                Ok(value) => {
                    resolved.insert(id.clone(), value);
                }
                Err(message) => {
                    faults.insert(id.clone(), Skip::BadSetting { option: self.option, message });
                }
            }
        }
        resolved
    }
}

fn read<T: FromStr<Err: Display>>(option: &OptionSpec, text: &str) -> Result<T, Problem> {
    let value = option.kind.checked(text).and_then(|text| parse(&text));
    value.map_err(|message| Problem::at(option.name, message))
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

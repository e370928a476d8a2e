//! Reads typed text as values, by the table of options.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use lookback_series::{OptionName, Problem, words::quoted};

use super::{OptionSpec, Preset, Settings, Study};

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

    /// The series that have a value of their own for an option, by id.
    pub(crate) fn by_series<T: FromStr<Err: Display>>(
        self,
        name: OptionName,
    ) -> Result<BTreeMap<String, T>, Problem> {
        let is_taken = self.study.option(OptionName::Overrides).is_some();
        let own = |(id, text): (&str, &str)| match parse(text.trim()) {
            Ok(value) => Ok((id.to_owned(), value)),
            Err(message) => {
                Err(Problem::at(OptionName::Overrides, format!("For {}: {message}", quoted(id))))
            }
        };
        self.settings.by_series(name).filter(|_| is_taken).map(own).collect()
    }
}

fn read<T: FromStr<Err: Display>>(option: &OptionSpec, text: &str) -> Result<T, Problem> {
    let value = option.kind.checked(text).and_then(|text| parse(&text));
    value.map_err(|message| Problem::at(option.name, message))
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

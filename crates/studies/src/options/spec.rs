//! What is known of an option. Flags and form fields are made from this.

use std::borrow::Cow;

use lookback_series::{
    OptionName,
    words::{grouped, quoted},
};

use super::{OPTIONS, Study};

pub struct OptionSpec {
    pub name: OptionName,
    pub studies: &'static [Study],
    /// What a form calls it.
    pub label: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    pub default: Preset,
    /// Whether SAS has it under the same name.
    pub is_in_sas: bool,
}

/// What an option takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Whole {
        least: usize,
        most: usize,
    },
    Percent,
    Switch,
    /// The usual values, each with its label. Others may be typed.
    Choice(&'static [(&'static str, &'static str)]),
    /// One of [`ModelSpec::NAMED`](lookback_models::ModelSpec::NAMED), or a model's notation.
    Model,
    /// Names of the file's columns.
    Columns,
    Text,
    /// Several lines of text, as in this example.
    Lines(&'static str),
    /// Options of single series, as JSON.
    BySeries,
}

/// What holds while an option is unset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Preset {
    /// As if this had been typed.
    Value(&'static str),
    /// Worked out from the data.
    Automatic,
    /// Nothing, which a form shows as this.
    Unset(&'static str),
}

impl Study {
    pub fn options(self) -> impl Iterator<Item = &'static OptionSpec> {
        OPTIONS.iter().filter(move |option| option.studies.contains(&self))
    }

    /// `None` if the study does not take it.
    pub fn option(self, name: OptionName) -> Option<&'static OptionSpec> {
        self.options().find(|option| option.name == name)
    }
}

impl Kind {
    /// Checks a number against its range, and gives it as Rust reads one.
    pub(super) fn checked(self, text: &str) -> Result<Cow<'_, str>, String> {
        match self {
            Self::Whole { least, most } => {
                if text.parse().is_ok_and(|number| (least..=most).contains(&number)) {
                    return Ok(text.into());
                }
                let most = grouped(most as u64);
                Err(format!("{} is not a whole number from {least} to {most}.", quoted(text)))
            }
            Self::Percent => {
                let plain = text.trim_end_matches('%').trim().replace(',', ".");
                if plain.parse().is_ok_and(|number: f64| (1.0..=99.999).contains(&number)) {
                    return Ok(plain.into());
                }
                Err(format!("{} is not a percentage from 1 to 99.999, such as 95.", quoted(text)))
            }
            _ => Ok(text.into()),
        }
    }
}

//! Why a file or a job was refused, and what would settle it.

use serde::{Deserialize, Serialize};

use crate::OptionName;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub message: String,
    /// The option at fault, or the one that settles the matter.
    pub option: Option<OptionName>,
    /// Values of that option to choose from.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub value: String,
    /// What choosing it would mean.
    pub meaning: String,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), option: None, choices: Vec::new() }
    }

    pub fn at(option: OptionName, message: impl Into<String>) -> Self {
        Self { option: Some(option), ..Self::new(message) }
    }

    pub fn choose(
        option: OptionName,
        message: String,
        choices: impl IntoIterator<Item = (String, String)>,
    ) -> Self {
        let choices =
            choices.into_iter().map(|(value, meaning)| Choice { value, meaning }).collect();
        Self { choices, ..Self::at(option, message) }
    }

    /// The message for a caller that sets options by name. `prefix` goes before the name.
    pub fn explain(&self, prefix: &str) -> String {
        let Some(option) = &self.option else { return self.message.clone() };
        let choices = self
            .choices
            .iter()
            .map(|choice| format!("\n  {prefix}{option} {}: {}", choice.value, choice.meaning));
        format!("{prefix}{option}: {}{}", self.message, choices.collect::<String>())
    }
}

//! The user's answers about how the file is read. They are the settings themselves, so a project
//! keeps them; only where each came from is held here.

use leptos::prelude::*;
use lookback_series::OptionName;
use lookback_studies::{Settings, Study};

use super::Data;

/// Every study takes these, but they do not change how a file is read.
const NOT_CORRECTIONS: [OptionName; 2] = [OptionName::Seasonality, OptionName::Workers];

/// The options that say how a file is read.
pub fn corrections() -> impl Iterator<Item = OptionName> {
    Study::Read.options().map(|spec| spec.name).filter(|name| !NOT_CORRECTIONS.contains(name))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub value: String,
    /// The earlier file that it was given for.
    pub carried_from: Option<String>,
}

/// The settings that the user did not make for the open file. Each counts until it is changed.
#[derive(Clone, Default)]
pub(super) struct Origins {
    pub of_host: Settings,
    pub carried: Settings,
    pub earlier_file: String,
}

impl Data {
    /// `None` if the option is automatic, or is as a host or a pasted call set it.
    pub fn answer_to(self, option: OptionName) -> Option<Answer> {
        let value = self.form.get(option);
        let is_in = |settings: &Settings| settings.get(Study::Read, option) == value;
        let origins = self.origins.read();
        let is_pasted =
            matches!(&*self.form.pasted.read(), Some(Ok(call)) if is_in(&call.settings));
        // The baseline is chosen and shown on the Models page, and settles no guess.
        let is_answer = option != OptionName::Baseline && !value.is_empty();
        if !is_answer || is_pasted || is_in(&origins.of_host) {
            return None;
        }
        let carried_from = is_in(&origins.carried).then(|| origins.earlier_file.clone());
        Some(Answer { value, carried_from })
    }

    /// Answers for the open file. An empty value goes back to automatic.
    pub fn settle(self, option: OptionName, value: String) {
        self.origins.write().carried.set(Study::Read, option, String::new());
        self.form.set(option, value);
    }
}

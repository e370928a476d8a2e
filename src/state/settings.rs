//! The options as the user typed them, and the jobs that they make.

use std::collections::BTreeMap;

use leptos::prelude::*;
use lookback_studies::{Job, OptionSpec, Problem, SasCall, Settings, Study};

#[derive(Clone, Copy)]
pub struct Form {
    pub settings: RwSignal<Settings>,
    /// The outcome of the last pasted macro call.
    pub pasted: RwSignal<Option<Result<SasCall, Problem>>>,
    /// Whose options `get` and `set` reach, where a study keeps its own.
    study: Study,
}

impl Form {
    pub(super) fn new() -> Self {
        Self { settings: RwSignal::default(), pasted: RwSignal::default(), study: Study::default() }
    }

    pub fn of(self, study: Study) -> Self {
        Self { study, ..self }
    }

    pub fn get(self, option: &str) -> String {
        self.settings
            .with(|settings| settings.get(&self.study.key(option)).cloned().unwrap_or_default())
    }

    /// An empty text goes back to the default.
    pub fn set(self, option: &str, text: String) {
        let key = self.study.key(option);
        if text.is_empty() {
            self.settings.write().remove(&key);
        } else {
            self.settings.write().insert(key, text);
        }
    }

    /// One series' own value of an option. These are all held as JSON in the option `overrides`.
    pub fn own(self, id: &str, option: &str) -> String {
        let all: serde_json::Value =
            serde_json::from_str(&self.get("overrides")).unwrap_or_default();
        let value = &all[id][option];
        value.as_str().map_or_else(
            || if value.is_null() { String::new() } else { value.to_string() },
            String::from,
        )
    }

    pub fn set_own(self, id: &str, option: &str, text: String) {
        let mut all: BTreeMap<String, serde_json::Map<_, _>> =
            serde_json::from_str(&self.get("overrides")).unwrap_or_default();
        let own = all.entry(id.into()).or_default();
        own.insert(option.into(), text.into());
        own.retain(|_, value| value != "");
        all.retain(|_, own| !own.is_empty());
        self.set(
            "overrides",
            if all.is_empty() { String::new() } else { serde_json::json!(all).to_string() },
        );
    }

    pub fn job(self, study: Study) -> Result<Job, Problem> {
        self.settings.with(|settings| Job::from_settings(study, settings))
    }

    /// Puts a study's options back to their defaults. How the file is read stays, and so does what
    /// the user knows about their business.
    pub(super) fn reset(self, study: Study) {
        const CALENDAR_OPTIONS: [&str; 3] = ["holidays", "events", "reject"];
        let resets = |option: &&OptionSpec| match option.name {
            "seasonality" => study == Study::History,
            name => !option.studies.contains(&Study::Read) && !CALENDAR_OPTIONS.contains(&name),
        };
        for option in study.options().filter(resets) {
            self.of(study).set(option.name, String::new());
        }
        self.pasted.set(None);
    }

    /// After another file has opened. A pasted call applies again if this file has columns that it
    /// missed before. Otherwise it goes with the settings, if those started afresh.
    pub(super) fn carry_call(self, columns: &[String], is_afresh: bool) {
        let Some(Ok(call)) = self.pasted.get_untracked() else { return };
        let again = SasCall::parse(&call.program, Some(columns));
        match again {
            Ok(again) if again.notes.len() < call.notes.len() => {
                // What was typed since the call stays, so only the missed options are added.
                let mut settings = self.settings.write();
                for (option, text) in &again.settings {
                    if is_afresh || !call.settings.contains_key(option) {
                        settings.entry(option.clone()).or_insert_with(|| text.clone());
                    }
                }
                self.pasted.set(Some(Ok(again)));
            }
            _ if is_afresh => self.pasted.set(None),
            _ => {}
        }
    }

    /// Fills in the form from a SAS macro call, for a file with these columns.
    pub(super) fn paste_call(self, program: &str, columns: Option<&[String]>) {
        let call = SasCall::parse(program, columns);
        if let Ok(call) = &call {
            self.reset(Study::History);
            self.settings.update(|settings| settings.extend(call.settings.clone()));
        }
        self.pasted.set(Some(call));
    }
}

//! The options as the user typed them, and the jobs that they make.

use leptos::prelude::*;
use lookback_series::{OptionName, Problem};
use lookback_studies::{Job, OptionSpec, SasCall, Settings, Study};

/// What the user knows about their business, which outlasts a reset.
const KNOWLEDGE: [OptionName; 6] = [
    OptionName::Holidays,
    OptionName::Events,
    OptionName::Reject,
    OptionName::FutureInputs,
    OptionName::Exclude,
    OptionName::Overrides,
];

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

    /// `None` if the study does not take it.
    pub fn spec(self, name: OptionName) -> Option<&'static OptionSpec> {
        self.study.option(name)
    }

    pub fn get(self, name: OptionName) -> String {
        self.settings.read().get(self.study, name).into()
    }

    pub fn is_set(self, name: OptionName) -> bool {
        !self.settings.read().get(self.study, name).is_empty()
    }

    /// An empty text goes back to the default.
    pub fn set(self, name: OptionName, text: String) {
        self.settings.write().set(self.study, name, text);
    }

    pub fn clear(self, name: OptionName) {
        self.set(name, String::new());
    }

    pub fn of_series(self, id: &str, name: OptionName) -> String {
        self.settings.read().of_series(id, name).into()
    }

    pub fn set_for_series(self, id: &str, name: OptionName, text: String) {
        self.settings.write().set_for_series(id, name, text);
    }

    pub fn job(self, study: Study) -> Result<Job, Problem> {
        self.settings.with(|settings| Job::new(study, settings))
    }

    /// Puts a study's options back to their defaults. How the file is read stays, and so does what
    /// the user knows about their business.
    pub(super) fn reset(self, study: Study) {
        let resets = |option: &&OptionSpec| match option.name {
            OptionName::Seasonality => study == Study::History,
            name => !option.studies.contains(&Study::Read) && !KNOWLEDGE.contains(&name),
        };
        for option in study.options().filter(resets) {
            self.of(study).clear(option.name);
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
                for name in again.settings.names() {
                    let was_missed =
                        is_afresh || call.settings.get(Study::History, name).is_empty();
                    if was_missed && settings.get(Study::History, name).is_empty() {
                        settings.set(
                            Study::History,
                            name,
                            again.settings.get(Study::History, name).into(),
                        );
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

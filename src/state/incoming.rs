//! A file on its way in. One that fails to load never replaces the open one.

use std::rc::Rc;

use leptos::prelude::*;
use lookback_studies::{
    Problem, Settings,
    project::{Project, is_project},
};
use web_sys::Blob;

use super::{
    Data, Page,
    data::{column_names, read},
};
use crate::engine::{DataView, Source, calls::Unpack};

#[derive(Clone)]
pub struct Incoming {
    pub name: String,
    /// Why it is held up; `None` while it is being read.
    pub problem: Option<Problem>,
    source: Option<Rc<Source>>,
    /// What the user has answered about it so far.
    answers: Settings,
}

impl Data {
    pub fn open(self, name: &str, file: &Blob) {
        let source = Source::open(file);
        let problem = source.as_ref().err().cloned();
        self.load(Incoming {
            name: name.into(),
            problem,
            source: source.ok(),
            answers: Settings::new(),
        });
    }

    /// Settles the question that holds up the incoming file.
    pub fn answer(self, option: &str, value: &str) {
        if let Some(mut incoming) = self.incoming.get_untracked() {
            incoming.answers.insert(option.into(), value.into());
            self.load(Incoming { problem: None, ..incoming });
        }
    }

    pub fn dismiss_incoming(self) {
        self.loading.stop();
        self.incoming.set(None);
    }

    fn load(self, incoming: Incoming) {
        self.incoming.set(Some(incoming.clone()));
        let Some(source) = incoming.source.clone() else { return self.loading.stop() };
        self.loading.start(async move {
            let opened = async {
                if is_project(&incoming.name) {
                    let project = source.ask(Unpack {}).await?;
                    let view = read(&source, &project.settings).await?;
                    return Ok((project.settings.clone(), project, view));
                }
                let (settings, view) = self.first_reading(&source, &incoming.answers).await?;
                Ok((
                    incoming.answers.clone(),
                    Project { name: incoming.name.clone(), settings },
                    view,
                ))
            };
            match opened.await {
                Ok((saved, project, view)) => {
                    let page = match (self.page.get_untracked(), view.is_intraday()) {
                        (Page::Data, true) => Page::Intraday,
                        (Page::Data | Page::Intraday, false) => Page::History,
                        (page, _) => page,
                    };
                    let (is_afresh, columns) = (project.settings == saved, column_names(&view));
                    self.replace(source, project, view);
                    self.saved.set(saved);
                    self.form.carry_call(&columns, is_afresh);
                    self.page.set(page);
                }
                Err(problem) => {
                    self.incoming.set(Some(Incoming { problem: Some(problem), ..incoming }))
                }
            }
        });
    }

    /// A file with the columns of the open one keeps its settings, as next month's export should.
    /// So does the first file, after a pasted call. Any other starts afresh.
    async fn first_reading(
        self,
        source: &Source,
        answers: &Settings,
    ) -> Result<(Settings, DataView), Problem> {
        let mut kept = self.form.settings.get_untracked();
        kept.extend(answers.clone());
        let outcome = loop {
            let outcome = read(source, &kept).await;
            let at_fault = outcome.as_ref().err().and_then(|problem| problem.option.as_ref());
            if at_fault
                .filter(|&option| !answers.contains_key(option))
                .and_then(|option| kept.remove(option))
                .is_none()
            {
                break outcome;
            }
        };
        let open = self.view.get_untracked();
        match outcome {
            Ok(view) if open.is_none_or(|open| column_names(&open) == column_names(&view)) => {
                Ok((kept, view))
            }
            _ => Ok((answers.clone(), read(source, answers).await?)),
        }
    }
}

//! A file on its way in. One that fails to load never replaces the open one.

use std::rc::Rc;

use leptos::prelude::*;
use lookback_series::{OptionName, Problem};
use lookback_studies::{
    Settings, Study,
    project::{Project, is_project},
};
use web_sys::Blob;

use super::{
    Change, Data, Page,
    carry::carry,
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

/// A file that has been read, and can take the open one's place.
struct Loaded {
    project: Project,
    view: DataView,
    /// The settings that came with the file, and so need no saving.
    saved: Settings,
    change: Change,
}

impl Data {
    pub fn open(self, name: &str, file: &Blob) {
        let source = Source::open(file);
        let problem = source.as_ref().err().cloned();
        self.load(Incoming {
            name: name.into(),
            problem,
            source: source.ok(),
            answers: Settings::default(),
        });
    }

    /// Settles the question that holds up the incoming file.
    pub fn answer(self, option: OptionName, value: &str) {
        if let Some(mut incoming) = self.incoming.get_untracked() {
            incoming.answers.set(Study::Read, option, value.into());
            self.load(Incoming { problem: None, ..incoming });
        }
    }

    pub fn dismiss_incoming(self) {
        self.loading.stop();
        self.incoming.set(None);
    }

    pub(super) fn open_pasted(self, text: &str) {
        self.open_text("Pasted data", text);
        if let Some(source) = self.incoming.get_untracked().and_then(|incoming| incoming.source) {
            source.is_pasted.set(true);
        }
    }

    fn load(self, incoming: Incoming) {
        self.incoming.set(Some(incoming.clone()));
        let Some(source) = incoming.source.clone() else { return self.loading.stop() };
        self.loading.start(async move {
            match self.first_reading(&source, &incoming).await {
                Ok(loaded) => self.accept(source, loaded),
                Err(problem) => {
                    self.incoming.set(Some(Incoming { problem: Some(problem), ..incoming }))
                }
            }
        });
    }

    async fn first_reading(self, source: &Source, incoming: &Incoming) -> Result<Loaded, Problem> {
        if is_project(&incoming.name) {
            let project = source.ask(Unpack {}).await?;
            let view = read(source, &project.settings).await?;
            let saved = project.settings.clone();
            return Ok(Loaded { project, view, saved, change: Change::Opened });
        }
        let answers = &incoming.answers;
        let loaded = |settings, view, change| Loaded {
            project: Project { name: incoming.name.clone(), settings },
            view,
            saved: answers.clone(),
            change,
        };
        let earlier = self.form.settings.get_untracked();
        if earlier.names().next().is_none() {
            return Ok(loaded(answers.clone(), read(source, answers).await?, Change::Opened));
        }
        let open = self.view.get_untracked();
        Ok(match carry(source, open.as_deref(), &earlier, answers).await {
            Some(carried) => {
                loaded(carried.settings, carried.view, Change::OpenedWithSettings(carried.dropped))
            }
            None => loaded(answers.clone(), read(source, answers).await?, Change::OpenedAfresh),
        })
    }

    fn accept(self, source: Rc<Source>, loaded: Loaded) {
        let Loaded { project, view, saved, change } = loaded;
        let page = match (self.page.get_untracked(), view.is_intraday()) {
            (Page::Data, true) => Page::Intraday,
            (Page::Data | Page::Intraday, false) => Page::History,
            (page, _) => page,
        };
        let is_afresh = project.settings == saved;
        let columns = column_names(&view);
        self.undoable(change, || {
            self.replace(source, project, view);
            self.saved.set(saved);
            self.form.carry_call(&columns, is_afresh);
            self.page.set(page);
        });
    }
}

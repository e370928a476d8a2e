//! A file on its way in. One that fails to load never replaces the open one.

use std::rc::Rc;

use leptos::prelude::*;
use lookback_series::{OptionName, Problem};
use lookback_studies::{Settings, Study, project::Project};
use web_sys::{Blob, FileList};

use super::{
    Change, Data, Page,
    answers::{Origins, corrections},
    carry::Handover,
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
    origins: Origins,
    change: Change,
}

impl Data {
    pub fn open(self, name: &str, file: &Blob) {
        self.passed_over.set(Vec::new());
        let source = Source::open(file);
        let problem = source.as_ref().err().cloned();
        self.load(Incoming {
            name: name.into(),
            problem,
            source: source.ok(),
            answers: Settings::default(),
        });
    }

    /// Opens the first of them.
    pub fn open_files(self, files: &FileList) {
        let mut files = (0..files.length()).filter_map(|index| files.get(index));
        let Some(first) = files.next() else { return };
        self.open(&first.name(), &first);
        self.passed_over.set(files.map(|file| file.name()).collect());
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
        self.passed_over.set(Vec::new());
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
        let as_given = |project: Project, view, change| Loaded {
            saved: project.settings.clone(),
            origins: Origins::default(),
            project,
            view,
            change,
        };
        if let Some(project) = source.ask(Unpack { name: incoming.name.clone() }).await? {
            let view = read(source, &project.settings).await?;
            return Ok(as_given(project, view, Change::Opened));
        }
        let has_settings = self.form.settings.read_untracked().names().next().is_some();
        if has_settings && let Some(loaded) = self.with_earlier_settings(source, incoming).await {
            return Ok(loaded);
        }
        let view = read(source, &incoming.answers).await?;
        let project = Project { name: incoming.name.clone(), settings: incoming.answers.clone() };
        let change = if has_settings { Change::OpenedAfresh } else { Change::Opened };
        Ok(as_given(project, view, change))
    }

    /// `None` if the file is another table, or cannot be read.
    async fn with_earlier_settings(self, source: &Source, incoming: &Incoming) -> Option<Loaded> {
        let earlier = self.form.settings.get_untracked();
        let handover = Handover { source, earlier: &earlier, answers: &incoming.answers };
        let mut origins = Origins::default();
        let carried = match self.file.get_untracked().zip(self.view.get_untracked()) {
            Some((open, view)) => {
                let carried = handover.after(&open.source, &view).await?;
                let is_unanswered =
                    |&option: &OptionName| incoming.answers.get(Study::Read, option).is_empty();
                for option in corrections().filter(is_unanswered) {
                    let value = carried.settings.get(Study::Read, option);
                    origins.carried.set(Study::Read, option, value.into());
                }
                origins.earlier_file = open.name;
                carried
            }
            None => {
                origins = self.origins.get_untracked();
                handover.of_presets().await?
            }
        };
        Some(Loaded {
            project: Project { name: incoming.name.clone(), settings: carried.settings },
            view: carried.view,
            saved: incoming.answers.clone(),
            origins,
            change: Change::OpenedWithSettings(carried.dropped),
        })
    }

    fn accept(self, source: Rc<Source>, loaded: Loaded) {
        let Loaded { project, view, saved, origins, change } = loaded;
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
            self.origins.set(origins);
            self.form.carry_call(&columns, is_afresh);
            self.page.set(page);
        });
    }
}

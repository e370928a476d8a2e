//! The open file. A file that fails to load never replaces it.

use std::{rc::Rc, sync::Arc};

use leptos::prelude::*;
use lookback_studies::{
    Job, Problem, SasCall, Settings, Study,
    project::{Project, is_project},
};
use lookback_tables::{Column, Layout, Role};
use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::{Form, Page, latest::Latest};
use crate::engine::{
    DataView, Source,
    calls::{Pack, ReadFile, Unpack},
};

#[derive(Clone)]
pub struct OpenFile {
    pub name: String,
    pub source: Rc<Source>,
}

/// A file on its way in.
#[derive(Clone)]
pub struct Incoming {
    pub name: String,
    /// Why it is held up; `None` while it is being read.
    pub problem: Option<Problem>,
    source: Option<Rc<Source>>,
    /// What the user has answered about it so far.
    answers: Settings,
}

#[derive(Clone, Copy)]
pub struct Data {
    pub file: RwSignal<Option<OpenFile>, LocalStorage>,
    /// The last good reading of the file.
    pub view: RwSignal<Option<Arc<DataView>>>,
    /// Why the file cannot be read as the settings now say.
    pub problem: RwSignal<Option<Problem>>,
    pub incoming: RwSignal<Option<Incoming>, LocalStorage>,
    /// The settings as they were when the file was opened or the project saved.
    saved: RwSignal<Settings>,
    loading: Latest,
    form: Form,
    page: RwSignal<Page>,
}

impl Data {
    pub(super) fn new(form: Form, page: RwSignal<Page>) -> Self {
        let data = Self {
            file: RwSignal::new_local(None),
            view: RwSignal::default(),
            problem: RwSignal::default(),
            incoming: RwSignal::new_local(None),
            saved: RwSignal::default(),
            loading: Latest::new(),
            form,
            page,
        };
        data.follow_settings();
        window_event_listener(leptos::ev::beforeunload, move |event| {
            if data.has_unsaved_changes() {
                event.prevent_default();
            }
        });
        data
    }

    /// Reads the file again whenever a correction changes how.
    fn follow_settings(self) {
        let options = Memo::new(move |_| self.form.job(Study::Read).map(|job| job.read));
        let rereading = Latest::new();
        Effect::new(move || {
            let (Some(file), options) = (self.file.get(), options.get()) else { return };
            rereading.start(async move {
                let shown =
                    self.view.get_untracked().filter(|view| options.as_ref() == Ok(&view.options));
                let read = async { file.source.ask(ReadFile { options: options? }).await };
                let outcome = if shown.is_some() {
                    Ok(())
                } else {
                    read.await.map(|view| self.view.set(Some(view.into())))
                };
                self.problem.set(outcome.err());
            });
        });
    }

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

    /// Whether the reading that is shown is of earlier settings.
    pub fn is_stale(self) -> bool {
        self.form.job(Study::Read).ok().map(|job| job.read)
            != self.view.get().map(|view| view.options.clone())
    }

    pub fn has_unsaved_changes(self) -> bool {
        self.view.read().is_some() && *self.saved.read() != *self.form.settings.read()
    }

    /// The bytes of a project file with the data and the settings.
    pub async fn save(self) -> Result<JsValue, Problem> {
        let file = self.file.get_untracked().ok_or_else(|| Problem::new("No file is open."))?;
        let settings = self.form.settings.get_untracked();
        let bytes = file
            .source
            .fetch(Pack { project: Project { name: file.name, settings: settings.clone() } })
            .await?;
        self.saved.set(settings);
        Ok(bytes)
    }

    pub fn open_text(self, name: &str, text: &str) {
        self.open(name, gloo::file::Blob::new(text).as_ref());
    }

    /// Pasted text is a macro call or a table.
    pub fn paste(self, text: &str) {
        if !SasCall::is_in(text) {
            return self.open_text("Pasted data", text);
        }
        self.paste_call(text);
        self.page.set(Page::History);
    }

    pub fn paste_call(self, program: &str) {
        self.form.paste_call(
            program,
            self.view.get_untracked().map(|view| column_names(&view)).as_deref(),
        );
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

    /// Opens a file with exactly the project's settings.
    pub async fn show(self, source: Rc<Source>, project: Project) -> Result<(), Problem> {
        let view = read(&source, &project.settings).await?;
        self.loading.stop();
        self.form.pasted.set(None);
        self.saved.set(project.settings.clone());
        self.replace(source, project, view);
        Ok(())
    }

    fn replace(self, source: Rc<Source>, project: Project, view: DataView) {
        self.form.settings.set(project.settings);
        self.view.set(Some(view.into()));
        self.file.set(Some(OpenFile { name: project.name, source }));
        self.incoming.set(None);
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

async fn read(source: &Source, settings: &Settings) -> Result<DataView, Problem> {
    source.ask(ReadFile { options: Job::from_settings(Study::Read, settings)?.read }).await
}

/// Without the periods of a wide table, which differ from month to month.
fn column_names(view: &DataView) -> Vec<String> {
    let is_period =
        |column: &&Column| view.account.layout == Layout::Across && column.role != Role::Id;
    view.account
        .columns
        .iter()
        .filter(|column| !is_period(column))
        .map(|column| column.name.clone())
        .collect()
}

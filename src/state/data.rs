//! The open file, and how it is read.

use std::{rc::Rc, sync::Arc};

use leptos::prelude::*;
use lookback_series::Problem;
use lookback_studies::{Job, SasCall, Settings, Study, project::Project};
use wasm_bindgen::JsValue;

use super::{
    Change, Fetched, Form, Incoming, Page, answers::Origins, columns::fixed_columns,
    latest::Latest, undo::Undo,
};
use crate::engine::{
    DataView, Source,
    calls::{Pack, ReadFile},
};

#[derive(Clone)]
pub struct OpenFile {
    pub name: String,
    pub source: Rc<Source>,
}

#[derive(Clone, Copy)]
pub struct Data {
    pub file: RwSignal<Option<OpenFile>, LocalStorage>,
    /// The last good reading of the file.
    pub view: RwSignal<Option<Arc<DataView>>>,
    /// Why the file cannot be read as the settings now say.
    pub problem: Signal<Option<Problem>>,
    pub incoming: RwSignal<Option<Incoming>, LocalStorage>,
    /// The names of the files that were dropped together with the last one.
    pub passed_over: RwSignal<Vec<String>>,
    pub undo: RwSignal<Undo, LocalStorage>,
    /// The settings as they were when the file was opened or the project saved.
    pub(super) saved: RwSignal<Settings>,
    pub(super) origins: RwSignal<Origins>,
    pub(super) loading: Latest,
    pub(super) form: Form,
    pub(super) page: RwSignal<Page>,
}

impl Data {
    pub(super) fn new(form: Form, page: RwSignal<Page>) -> Self {
        let file = RwSignal::new_local(None);
        let view = RwSignal::default();
        let rereading = reread(file, view, form);
        let data = Self {
            file,
            view,
            problem: Signal::derive(move || rereading.problem()),
            incoming: RwSignal::new_local(None),
            passed_over: RwSignal::default(),
            undo: RwSignal::new_local(Undo::default()),
            saved: RwSignal::default(),
            origins: RwSignal::default(),
            loading: Latest::new(),
            form,
            page,
        };
        window_event_listener(leptos::ev::beforeunload, move |event| {
            if data.has_unsaved_changes() || data.undo.read().holds_unsaved_work() {
                event.prevent_default();
            }
        });
        data
    }

    /// Whether the reading that is shown is of earlier settings.
    pub fn is_stale(self) -> bool {
        let Ok(job) = self.form.job(Study::Read) else { return true };
        self.view.get().is_none_or(|view| view.options != job.read)
    }

    pub fn has_unsaved_changes(self) -> bool {
        self.view.read().is_some() && *self.saved.read() != *self.form.settings.read()
    }

    pub(super) fn open_file(self) -> Result<OpenFile, Problem> {
        self.file.get_untracked().ok_or_else(|| Problem::new("No file is open."))
    }

    /// The bytes of a project file with the data and the settings.
    pub async fn save(self) -> Result<JsValue, Problem> {
        let file = self.open_file()?;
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
            return self.open_pasted(text);
        }
        self.paste_call(text);
        self.page.set(Page::History);
    }

    pub fn paste_call(self, program: &str) {
        self.undoable(Change::PastedCall, || self.amend_call(program));
    }

    /// For a call that is being edited, whose earlier drafts need no undo.
    pub fn amend_call(self, program: &str) {
        let columns = self.view.get_untracked().map(|view| column_names(&view));
        self.form.paste_call(program, columns.as_deref());
    }

    pub fn reset(self, study: Study) {
        self.undoable(Change::Reset, || self.form.reset(study));
    }

    /// Adds a host page's settings. They are not the user's work, so they count as saved.
    pub fn preset(self, settings: Settings) {
        self.saved.write().extend(settings.clone());
        self.origins.write().of_host.extend(settings.clone());
        self.form.settings.write().extend(settings);
    }

    /// Opens a file with exactly the project's settings.
    pub async fn show(self, source: Rc<Source>, project: Project) -> Result<(), Problem> {
        let view = read(&source, &project.settings).await?;
        self.dismiss_incoming();
        self.undoable(Change::Opened, || {
            self.form.pasted.set(None);
            self.saved.set(project.settings.clone());
            self.origins.set(Origins { of_host: project.settings.clone(), ..Origins::default() });
            self.replace(source, project, view);
        });
        Ok(())
    }

    pub(super) fn replace(self, source: Rc<Source>, project: Project, view: DataView) {
        self.form.settings.set(project.settings);
        self.view.set(Some(view.into()));
        self.file.set(Some(OpenFile { name: project.name, source }));
        self.incoming.set(None);
    }
}

/// Reads the file again whenever a correction changes how, and puts each good reading in `view`.
fn reread(
    file: RwSignal<Option<OpenFile>, LocalStorage>,
    view: RwSignal<Option<Arc<DataView>>>,
    form: Form,
) -> Fetched<DataView> {
    let options = Memo::new(move |_| form.job(Study::Read).map(|job| job.read));
    let rereading = Fetched::new(move || {
        let file = file.get()?;
        let options = options.get();
        if options.as_ref() == Ok(&view.get_untracked()?.options) {
            return None;
        }
        Some(async move { file.source.ask(ReadFile { options: options? }).await })
    });
    Effect::new(move || {
        if let Some(reading) = rereading.get() {
            view.set(Some(reading));
        }
    });
    rereading
}

pub(super) async fn read(source: &Source, settings: &Settings) -> Result<DataView, Problem> {
    source.ask(ReadFile { options: Job::new(Study::Read, settings)?.read }).await
}

pub(super) fn column_names(view: &DataView) -> Vec<String> {
    fixed_columns(view).into_iter().map(|column| column.name).collect()
}

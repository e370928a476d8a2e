//! What a new file, a pasted call or Reset took the place of, and the way back to it.

use std::{rc::Rc, sync::Arc};

use leptos::prelude::*;
use lookback_series::Problem;
use lookback_studies::{SasCall, Settings};

use super::{Data, Dropped, Page, answers::Origins, data::OpenFile};
use crate::engine::DataView;

/// Something that replaced the file or its settings at a stroke.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// A file that brought its own settings, or that found none.
    Opened,
    /// Another table, which left the settings behind.
    OpenedAfresh,
    /// The same table, which took the settings apart from these.
    OpenedWithSettings(Vec<Dropped>),
    PastedCall,
    Reset,
    WentBack,
}

/// The work as it was before a change. It keeps its file's worker alive.
#[derive(Clone)]
pub struct Snapshot {
    pub file: OpenFile,
    /// Whether it has settings that are neither saved nor in use. Only the user may discard it.
    pub is_only_copy: bool,
    view: Arc<DataView>,
    settings: Settings,
    saved: Settings,
    origins: Origins,
    pasted: Option<Result<SasCall, Problem>>,
    page: Page,
}

#[derive(Clone, Default)]
pub struct Undo {
    /// The last change, if there is something to say about it.
    pub change: Option<Change>,
    /// The oldest first.
    pub snapshots: Vec<Snapshot>,
}

impl Undo {
    pub fn holds_unsaved_work(&self) -> bool {
        self.snapshots.iter().any(|snapshot| snapshot.is_only_copy)
    }
}

impl Data {
    /// Makes a change, and keeps a way back from it if there is something to lose.
    pub(super) fn undoable(self, change: Change, apply: impl FnOnce()) {
        let before = untrack(|| self.snapshot());
        apply();
        let before = before.and_then(|before| untrack(|| self.worth_keeping(before, &change)));
        if before.is_none() && matches!(change, Change::PastedCall | Change::Reset) {
            return;
        }
        self.undo.update(|undo| {
            undo.snapshots.retain(|snapshot| snapshot.is_only_copy);
            undo.snapshots.extend(before);
            let has_news = match &change {
                Change::OpenedAfresh => true,
                Change::OpenedWithSettings(dropped) => !dropped.is_empty(),
                _ => false,
            };
            undo.change = (has_news || !undo.snapshots.is_empty()).then_some(change);
        });
    }

    fn snapshot(self) -> Option<Snapshot> {
        Some(Snapshot {
            file: self.file.get()?,
            is_only_copy: false,
            view: self.view.get()?,
            settings: self.form.settings.get(),
            saved: self.saved.get(),
            origins: self.origins.get(),
            pasted: self.form.pasted.get(),
            page: self.page.get(),
        })
    }

    fn worth_keeping(self, before: Snapshot, change: &Change) -> Option<Snapshot> {
        let earlier = before.settings.to_texts();
        let now = self.form.settings.read().to_texts();
        let was_unsaved = before.settings != before.saved;
        let is_overwritten = match change {
            // Columns may be spelt anew, which loses nothing.
            Change::OpenedWithSettings(dropped) if dropped.is_empty() => {
                earlier.keys().any(|key| !now.contains_key(key))
            }
            _ => earlier.iter().any(|(key, text)| now.get(key) != Some(text)),
        };
        let is_worth_it = if self.is_open(&before.file) {
            is_overwritten
        } else {
            was_unsaved || before.file.source.is_pasted.get()
        };
        // Reset is the user's own say, so its undo lasts only until the next change.
        let is_only_copy = was_unsaved && is_overwritten && *change != Change::Reset;
        is_worth_it.then_some(Snapshot { is_only_copy, ..before })
    }

    pub fn is_open(self, file: &OpenFile) -> bool {
        self.file.read().as_ref().is_some_and(|open| Rc::ptr_eq(&open.source, &file.source))
    }

    /// Restores a snapshot. Unsaved work that it replaces becomes one in turn.
    pub fn go_back(self, position: usize) {
        let Some(snapshot) = self.undo.try_update(|undo| undo.snapshots.remove(position)) else {
            return;
        };
        self.dismiss_incoming();
        self.undoable(Change::WentBack, || {
            if !self.is_open(&snapshot.file) {
                self.view.set(Some(snapshot.view));
                self.file.set(Some(snapshot.file));
                self.saved.set(snapshot.saved);
                self.origins.set(snapshot.origins);
            }
            self.form.settings.set(snapshot.settings);
            self.form.pasted.set(snapshot.pasted);
            self.page.set(snapshot.page);
        });
    }

    pub fn dismiss_undo(self) {
        self.undo.set(Undo::default());
    }
}

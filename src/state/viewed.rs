//! What a page shows of its last finished run.

use std::{rc::Rc, sync::Arc};

use leptos::prelude::*;
use lookback_studies::{Job, Problem};

use super::{Latest, Runner};
use crate::engine::RunHandle;

/// Some jobs, and their view or why there is none.
type Shown<T> = (Vec<Job>, Result<Arc<T>, Problem>);

pub struct Viewed<T: 'static> {
    pub runner: Runner,
    shown: RwSignal<Option<Shown<T>>>,
}

impl<T> Clone for Viewed<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Viewed<T> {}

impl<T: Send + Sync> Viewed<T> {
    pub(super) fn new<F: Future<Output = Result<T, Problem>> + 'static>(
        runner: Runner,
        fetch: fn(Rc<RunHandle>) -> F,
    ) -> Self {
        let (shown, fetching) = (RwSignal::new(None), Latest::new());
        Effect::new(move || {
            let finished = runner.finished.get();
            fetching.start(async move {
                let Some(finished) = finished else { return shown.set(None) };
                let view = fetch(finished.runs[0].clone()).await;
                shown.set(Some((finished.jobs, view.map(Arc::new))));
            });
        });
        Self { runner, shown }
    }

    pub fn get(self) -> Option<Arc<T>> {
        self.shown.read().as_ref()?.1.clone().ok()
    }

    /// Something of the view, or its default while there is none.
    pub fn read<U: Default + Send + Sync + 'static>(self, pick: fn(&T) -> U) -> Signal<U> {
        Signal::derive(move || self.get().map(|view| pick(&view)).unwrap_or_default())
    }

    pub fn refusal(self) -> Option<Problem> {
        self.shown.read().as_ref()?.1.clone().err()
    }

    pub fn is_stale(self) -> bool {
        self.shown.read().as_ref().is_some_and(|(jobs, _)| !self.runner.is_current(jobs))
    }
}

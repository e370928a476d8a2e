//! What a page shows of its last finished run.

use std::sync::Arc;

use leptos::prelude::*;
use lookback_series::Problem;

use super::{Fetched, Runner, runner::Finished};

/// A page's runner, and the main view of its result.
pub struct Viewed<T: 'static> {
    pub runner: Runner,
    fetched: Fetched<T>,
}

impl<T> Clone for Viewed<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Viewed<T> {}

impl<T: Send + Sync> Viewed<T> {
    /// `fetch` runs for each finished run, and when a signal that it reads changes.
    pub(super) fn new<F>(runner: Runner, fetch: impl Fn(Finished) -> F + 'static) -> Self
    where
        F: Future<Output = Result<T, Problem>> + 'static,
    {
        Self { runner, fetched: Fetched::new(move || runner.finished.get().map(&fetch)) }
    }

    pub fn get(self) -> Option<Arc<T>> {
        self.fetched.get()
    }

    /// Something of the view, or its default while there is none.
    pub fn read<U: Default + Send + Sync + 'static>(self, pick: fn(&T) -> U) -> Signal<U> {
        Signal::derive(move || self.get().map(|view| pick(&view)).unwrap_or_default())
    }

    /// Why the finished run has nothing to show.
    pub fn problem(self) -> Option<Problem> {
        self.fetched.problem()
    }

    /// Whether the view, or its problem, no longer answers the settings.
    pub fn is_stale(self) -> bool {
        self.fetched.is_stale() || self.runner.is_stale()
    }
}

//! The one way for a page to fetch a view from a worker.

use std::sync::Arc;

use futures::TryFutureExt;
use leptos::prelude::*;
use lookback_series::Problem;

use super::Latest;

/// The latest reply to a request that follows some signals.
///
/// Leptos' `LocalResource` lets an outdated request finish before it starts the next. This drops
/// it, and keeps the earlier reply on show, marked as stale, until the new one comes.
pub struct Fetched<T: 'static> {
    reply: RwSignal<Option<Result<Arc<T>, Problem>>>,
    is_pending: RwSignal<bool>,
}

impl<T> Clone for Fetched<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Fetched<T> {}

impl<T: Send + Sync> Fetched<T> {
    /// `request` runs again when a signal that it reads changes; its future tracks none.
    /// `None` means that nothing is wanted, and clears the reply.
    pub fn new<F>(request: impl Fn() -> Option<F> + 'static) -> Self
    where
        F: Future<Output = Result<T, Problem>> + 'static,
    {
        Self::optional(move || Some(request()?.map_ok(Some)))
    }

    /// For a call that may find nothing to show.
    pub fn optional<F>(request: impl Fn() -> Option<F> + 'static) -> Self
    where
        F: Future<Output = Result<Option<T>, Problem>> + 'static,
    {
        let fetched = Self { reply: RwSignal::new(None), is_pending: RwSignal::new(false) };
        let work = Latest::new();
        Effect::new(move || {
            let Some(reply) = request() else {
                work.stop();
                return fetched.settle(Ok(None));
            };
            fetched.is_pending.set(true);
            work.start(async move { fetched.settle(reply.await) });
        });
        fetched
    }

    /// Does nothing if the owner, such as a page, has gone in the meantime.
    fn settle(self, reply: Result<Option<T>, Problem>) {
        let reply = reply.map(|view| view.map(Arc::new)).transpose();
        self.reply.try_maybe_update(|known| {
            let has_changed = known.is_some() || reply.is_some();
            *known = reply;
            (has_changed, ())
        });
        self.is_pending.try_set(false);
    }

    pub fn get(self) -> Option<Arc<T>> {
        self.reply.read().as_ref()?.as_ref().ok().cloned()
    }

    /// Why the last request has no view. Every user of this type shows it.
    pub fn problem(self) -> Option<Problem> {
        self.reply.read().as_ref()?.as_ref().err().cloned()
    }

    /// Whether the reply is to an earlier request.
    pub fn is_stale(self) -> bool {
        self.is_pending.get() && self.reply.read().is_some()
    }
}

//! Asynchronous work of which only the latest start matters.

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Latest(StoredValue<Option<AbortHandle>>);

impl Latest {
    pub fn new() -> Self {
        Self(StoredValue::new(None))
    }

    /// Stops the work before, which then cannot touch any state.
    pub fn start(self, work: impl Future<Output = ()> + 'static) {
        self.stop();
        let (work, handle) = abortable(work);
        self.0.set_value(Some(handle));
        leptos::task::spawn_local(async { work.await.unwrap_or_default() });
    }

    pub fn stop(self) {
        if let Some(handle) = self.0.write_value().take() {
            handle.abort();
        }
    }
}

//! Which page shows. It lives in the address's fragment, so back and forward work anywhere.

use gloo::{events::EventListener, utils::window};
use leptos::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Data,
    History,
    Forecast,
}

impl Page {
    pub const ALL: [Self; 3] = [Self::Data, Self::History, Self::Forecast];

    pub fn title(self) -> &'static str {
        match self {
            Self::Data => "Data",
            Self::History => "History",
            Self::Forecast => "Forecast",
        }
    }

    pub fn address(self) -> String {
        format!("#{}", self.title().to_lowercase())
    }

    fn current() -> Self {
        let fragment = window().location().hash().unwrap_or_default();
        Self::ALL.into_iter().find(|page| page.address() == fragment).unwrap_or(Self::Data)
    }

    /// The page, kept in step with the address both ways.
    pub(super) fn track() -> RwSignal<Self> {
        let page = RwSignal::new(Self::current());
        EventListener::new(&window(), "hashchange", move |_| {
            if page.get_untracked() != Self::current() {
                page.set(Self::current());
            }
        })
        .forget();
        Effect::new(move || {
            if page.get() != Self::current() {
                let _ = window().location().set_hash(&page.get().address());
            }
        });
        page
    }
}

//! Which page shows. It lives in the address's fragment, so back and forward work anywhere.

use gloo::{events::EventListener, utils::window};
use leptos::prelude::*;
use lookback_studies::Study;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Data,
    History,
    Forecast,
    Intraday,
    Explore,
    Models,
}

impl Page {
    pub const ALL: [Self; 6] =
        [Self::Data, Self::History, Self::Forecast, Self::Intraday, Self::Explore, Self::Models];

    pub fn title(self) -> &'static str {
        match self {
            Self::Data => "Data",
            Self::History => "History",
            Self::Forecast => "Forecast",
            Self::Intraday => "Intraday",
            Self::Explore => "Explore",
            Self::Models => "Models",
        }
    }

    pub fn study(self) -> Study {
        match self {
            Self::Data => Study::Read,
            Self::History => Study::History,
            Self::Forecast => Study::Forecast,
            Self::Intraday => Study::Intraday,
            Self::Explore => Study::Explore,
            Self::Models => Study::Compare,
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

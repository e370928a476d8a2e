//! Which page shows. It lives in the address's fragment, so back and forward work anywhere.

use gloo::{events::EventListener, utils::window};
use leptos::prelude::*;
use lookback_series::keywords;
use lookback_studies::Study;
use wasm_bindgen::JsValue;
use web_sys::History;

keywords! {
    pub enum Page {
        Data = "data",
        History = "history",
        Forecast = "forecast",
        Intraday = "intraday",
        Explore = "explore",
        Models = "models",
    }
}

impl Page {
    pub const ALL: [Self; 6] =
        [Self::Data, Self::History, Self::Forecast, Self::Intraday, Self::Explore, Self::Models];

    pub fn title(self) -> String {
        format!("{self:?}")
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

    pub fn of(study: Study) -> Self {
        Self::ALL.into_iter().find(|page| page.study() == study).unwrap_or(Self::Data)
    }

    pub fn address(self) -> String {
        format!("#{self}")
    }

    /// Through the history, because a sandboxed frame may not navigate to a local file.
    fn put_in_address(
        self,
        put: fn(&History, &JsValue, &str, Option<&str>) -> Result<(), JsValue>,
    ) {
        let old = window().location().href().unwrap_or_default();
        let new = format!("{}#{self}", old.split('#').next().unwrap_or_default());
        let _ = put(&gloo::utils::history(), &JsValue::NULL, "", Some(&new));
    }

    fn in_address() -> Self {
        let fragment = window().location().hash().unwrap_or_default();
        fragment.trim_start_matches('#').parse().unwrap_or(Self::Data)
    }
}

#[derive(Clone, Copy)]
pub struct Navigation {
    /// The page that was asked for.
    pub page: RwSignal<Page>,
    /// All, unless a host page chose some. Never empty.
    pub offered: RwSignal<Vec<Page>>,
    /// The page that was asked for if it is offered, or else the first that is.
    pub shown: Memo<Page>,
}

impl Navigation {
    /// Keeps the page in step with the address both ways.
    pub(super) fn track() -> Self {
        let (page, offered) =
            (RwSignal::new(Page::in_address()), RwSignal::new(Page::ALL.to_vec()));
        let shown = Memo::new(move |_| {
            offered
                .with(|offered| if offered.contains(&page.get()) { page.get() } else { offered[0] })
        });
        EventListener::new(&window(), "hashchange", move |_| page.set(Page::in_address())).forget();
        Effect::new(move || {
            if page.get() != Page::in_address() {
                page.get().put_in_address(History::push_state_with_url);
                window().scroll_to_with_x_and_y(0.0, 0.0);
            }
        });
        Self { page, offered, shown }
    }

    /// Goes to a page without leaving a step for the Back button.
    pub fn replace(self, page: Page) {
        page.put_in_address(History::replace_state_with_url);
        self.page.set(page);
    }
}

//! Light or dark: the system's choice until another is made.

use gloo::{
    events::EventListener,
    utils::{document_element, window},
};
use leptos::prelude::*;

use crate::charts::Palette;

#[derive(Clone, Copy)]
pub struct Theme {
    /// Whether the user or the host page asked for dark.
    pub chosen: RwSignal<Option<bool>>,
    pub is_dark: Memo<bool>,
    /// The style sheet's colours, for the charts.
    pub palette: Memo<Palette>,
}

impl Theme {
    pub(super) fn track() -> Self {
        let chosen = RwSignal::new(None);
        let system = RwSignal::new(false);
        if let Ok(Some(query)) = window().match_media("(prefers-color-scheme: dark)") {
            system.set(query.matches());
            EventListener::new(&query.clone(), "change", move |_| system.set(query.matches()))
                .forget();
        }
        let is_dark = Memo::new(move |_| chosen.get().unwrap_or(system.get()));
        let palette = Memo::new(move |_| {
            let root = document_element();
            let _ = root.set_attribute("data-theme", if is_dark.get() { "dark" } else { "light" });
            let style = window().get_computed_style(&root).ok().flatten();
            Palette::new(|name| {
                style
                    .as_ref()
                    .and_then(|style| style.get_property_value(name).ok())
                    .unwrap_or_default()
            })
        });
        Effect::new(move || palette.with(|_| ()));
        Self { chosen, is_dark, palette }
    }
}

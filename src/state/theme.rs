//! Light or dark: the system's choice until the user makes one.

use gloo::{
    events::EventListener,
    utils::{document_element, window},
};
use leptos::prelude::*;

use crate::charts::Palette;

#[derive(Clone, Copy)]
pub struct Theme {
    pub is_dark: RwSignal<bool>,
    /// The style sheet's colours, for the charts.
    pub palette: Memo<Palette>,
}

impl Theme {
    pub(super) fn track() -> Self {
        let is_dark = RwSignal::new(false);
        if let Ok(Some(query)) = window().match_media("(prefers-color-scheme: dark)") {
            is_dark.set(query.matches());
            EventListener::new(&query.clone(), "change", move |_| is_dark.set(query.matches()))
                .forget();
        }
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
        Self { is_dark, palette }
    }
}

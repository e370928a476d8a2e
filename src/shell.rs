//! The frame around the pages: navigation, and the dropping and pasting that work on all of them.

use leptos::{ev, prelude::*};
use lookback_studies::project::EXTENSION;
use wasm_bindgen::JsCast;

use crate::{
    components::{DownloadButton, PageLink},
    embed,
    pages::{
        DataPage, ExplorePage, ForecastPage, HistoryPage, IncomingFile, IntradayPage, ModelsPage,
        PassedOver, UndoBanner, Welcome,
    },
    state::{self, Data, Form, Navigation, Page, Theme},
};

#[component]
pub fn Shell() -> impl IntoView {
    state::provide();
    embed::install();
    let data = expect_context::<Data>();
    let page = expect_context::<Navigation>().shown;
    let is_dragging = accept_drops_and_pastes(data);
    let shown = Memo::new(move |_| data.view.read().is_some().then(|| page.get()));
    let tab = move |tab: Page| {
        let applies =
            move || tab != Page::Intraday || data.view.get().is_some_and(|view| view.is_intraday());
        view! {
            <Show when=applies>
                <PageLink to=tab>{tab.title()}</PageLink>
            </Show>
        }
    };
    let content = move || {
        let Some(page) = shown.get() else { return Welcome().into_any() };
        provide_context(expect_context::<Form>().of(page.study()));
        match page {
            Page::Data => DataPage().into_any(),
            Page::History => HistoryPage().into_any(),
            Page::Forecast => ForecastPage().into_any(),
            Page::Intraday => IntradayPage().into_any(),
            Page::Explore => ExplorePage().into_any(),
            Page::Models => ModelsPage().into_any(),
        }
    };
    let project_name = move || {
        let name = data.file.get().map(|file| file.name).unwrap_or_default();
        let name = name.trim_end_matches(".gz");
        format!("{}{EXTENSION}", name.rsplit_once('.').map_or(name, |(stem, _)| stem))
    };
    view! {
        <header class="top-bar">
            <span class="brand">
                <span
                    class="logo"
                    aria-hidden="true"
                    inner_html=include_str!("../assets/icon.svg")
                ></span>
                "Lookback"
            </span>
            <Show when=move || shown.get().is_some()>
                <nav aria-label="Pages">{Page::ALL.map(tab)}</nav>
            </Show>
            <span class="file-name">{move || data.file.get().map(|file| file.name)}</span>
            <Show when=move || shown.get().is_some()>
                <DownloadButton
                    label="Save project"
                    file_name=Signal::derive(project_name)
                    bytes=move || data.save()
                />
            </Show>
            <ThemeSwitch />
        </header>
        <main>
            <IncomingFile />
            <PassedOver />
            <UndoBanner />
            {content}
        </main>
        <Show when=move || shown.get().is_some()>
            <button class="to-settings screen-only" on:click=|_| jump_to_settings()>
                "Settings"
            </button>
        </Show>
        <div class="drop-cover" hidden=move || !is_dragging.get()>
            "Drop the file to open it"
        </div>
    }
}

/// On a narrow screen the settings come after the results. A second press goes back up.
fn jump_to_settings() {
    let Ok(Some(settings)) = document().query_selector("aside.settings") else { return };
    let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(0.0);
    if settings.get_bounding_client_rect().top() < height / 2.0 {
        window().scroll_to_with_x_and_y(0.0, 0.0);
    } else {
        settings.scroll_into_view();
    }
}

#[component]
fn ThemeSwitch() -> impl IntoView {
    let Theme { is_dark, chosen, .. } = expect_context();
    view! {
        <button
            class="quiet icon"
            aria-label="Dark theme"
            title="Light or dark"
            aria-pressed=move || is_dark.get().to_string()
            on:click=move |_| chosen.set(Some(!is_dark.get()))
        >
            <svg viewBox="0 0 16 16" aria-hidden="true">
                <circle
                    cx="8"
                    cy="8"
                    r="6.25"
                    fill="none"
                    stroke="currentColor"
                    stroke-width="1.5"
                />
                <path d="M8 2a6 6 0 0 1 0 12z" fill="currentColor" />
            </svg>
        </button>
    }
}

/// Returns whether a file is being dragged over the page.
fn accept_drops_and_pastes(data: Data) -> Memo<bool> {
    let is_dragging = RwSignal::new(false);
    window_event_listener(ev::dragover, move |event| {
        if event
            .data_transfer()
            .is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0))
        {
            event.prevent_default();
            is_dragging.set(true);
        }
    });
    window_event_listener(ev::dragleave, move |event| {
        is_dragging.set(is_dragging.get_untracked() && event.related_target().is_some())
    });
    window_event_listener(ev::drop, move |event| {
        is_dragging.set(false);
        let files = event.data_transfer().and_then(|transfer| transfer.files());
        if let Some(files) = files.filter(|files| files.length() > 0) {
            event.prevent_default();
            data.open_files(&files);
        }
    });
    window_event_listener(ev::paste, move |event| {
        let text = event
            .clipboard_data()
            .and_then(|clipboard| clipboard.get_data("text/plain").ok())
            .unwrap_or_default();
        let is_field =
            |element: web_sys::Element| element.matches("input, textarea").unwrap_or_default();
        let in_field =
            event.target().and_then(|target| target.dyn_into().ok()).is_some_and(is_field);
        // A stray word on the clipboard must not replace the open file.
        let is_meant =
            lookback_studies::SasCall::is_in(&text) || text.trim().contains(['\n', '\r']);
        if is_meant && !in_field {
            event.prevent_default();
            data.paste(&text);
        }
    });
    Memo::new(move |_| is_dragging.get())
}

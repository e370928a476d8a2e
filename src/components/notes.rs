//! What was left out or changed, in sentences.

use leptos::prelude::*;
use lookback_series::words::count;
use lookback_studies::present::Skipped;

use super::PageLink;
use super::table::NumbersTable;
use crate::{
    charts::Numbers,
    state::{Data, Page},
};

#[component]
pub fn Notes(#[prop(into)] notes: Signal<Vec<String>>) -> impl IntoView {
    view! {
        <ul class="notes">
            {move || notes.get().into_iter().map(|note| view! { <li>{note}</li> }).collect_view()}
        </ul>
    }
}

#[component]
pub fn SkippedList(#[prop(into)] skipped: Signal<Vec<Skipped>>) -> impl IntoView {
    let numbers = Memo::new(move |_| Numbers {
        header: vec!["Series".into(), "Skipped because".into()],
        rows: skipped.get().into_iter().map(|skipped| vec![skipped.id, skipped.reason]).collect(),
    });
    let title =
        Signal::derive(move || format!("Skipped {}", count(skipped.read().len(), "series")));
    view! {
        <Show when=move || !skipped.read().is_empty()>
            <div class="skipped">
                <h3>{title}</h3>
                <NumbersTable label=title numbers />
            </div>
        </Show>
    }
}

/// How the file was read, on the pages whose results rest on it.
#[component]
pub fn ReadingNotes() -> impl IntoView {
    let data = expect_context::<Data>();
    let notes = Memo::new(move |_| {
        data.view.get().map(|view| view.report.remarks().to_vec()).unwrap_or_default()
    });
    // Decisions and open notes together would push the chart out of view.
    let is_open = move || {
        let view = data.view.get();
        let has_decisions =
            view.iter().flat_map(|view| &view.report.decisions).any(|one| one.matters);
        notes.read().len() <= 2 && !has_decisions
    };
    view! {
        <Show when=move || !notes.read().is_empty()>
            <details class="banner" open=is_open>
                <summary>
                    {move || {
                        format!("{} on how the file was read", count(notes.read().len(), "note"))
                    }}
                </summary>
                <Notes notes />
                <PageLink to=Page::Data>"Check the data"</PageLink>
            </details>
        </Show>
    }
}

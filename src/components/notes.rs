//! What was left out or changed, in sentences.

use leptos::prelude::*;
use lookback_series::words::count;
use lookback_studies::Skipped;

use super::table::NumbersTable;
use crate::charts::Numbers;

#[component]
pub fn Notes(#[prop(into)] notes: Signal<Vec<String>>) -> impl IntoView {
    view! { <ul class="notes">{move || notes.get().into_iter().map(|note| view! { <li>{note}</li> }).collect_view()}</ul> }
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

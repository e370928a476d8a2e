//! The History page: how much history should I use?

mod charts;
mod settings;
mod window;

use charts::{CurveCard, HeatCard, WinsCard};
use leptos::prelude::*;
use lookback_series::words::count;
use lookback_studies::history::HistoryView;
use settings::HistorySettings;
use window::WindowCard;

use super::pasted_call::PastedCall;
use crate::{
    components::{Notes, RunStatus, SeriesPicker, SkippedList},
    state::{Data, History, Page, Status},
};

#[component]
pub fn HistoryPage() -> impl IntoView {
    let (data, history) = (expect_context::<Data>(), expect_context::<History>());
    let has_result = Memo::new(move |_| history.shown.read().is_some());
    let has_curve = Memo::new(move |_| has_result.get() || history.preview.read().is_some());
    let is_stale = Memo::new(move |_| history.is_stale());
    let is_waiting = move || {
        !has_curve.get()
            && matches!(history.runner.status.get(), Status::Starting | Status::Running { .. })
    };
    let of_view = move |read: fn(&HistoryView) -> String| {
        move || history.shown.get().map(|shown| read(&shown.view))
    };
    let notes = Signal::derive(move || {
        let shown = history.shown.get()?;
        let failed = shown.overlays.iter().filter_map(|(model, curve)| {
            Some(format!("There is no curve for {model}. {}", curve.as_ref().err()?))
        });
        Some(shown.view.notes.iter().cloned().chain(failed).collect::<Vec<_>>())
    });
    let skipped = Signal::derive(move || {
        history.shown.get().map(|shown| shown.view.skipped.clone()).unwrap_or_default()
    });
    let reading_notes = Memo::new(move |_| {
        data.view.get().map(|view| view.report.notes.clone()).unwrap_or_default()
    });
    view! {
        <div class="page">
            <div class="results">
                <PastedCall />
                <RunStatus runner=history.runner />
                {move || history.refusal.get().map(|problem| view! { <p class="banner warning" role="alert">{problem.message}</p> })}
                <Show when=is_waiting>
                    <h1 class="delayed">"Testing each length of history…"</h1>
                </Show>
                <Show when=move || has_result.get()>
                    <section class="answer" class:stale=is_stale>
                        <h1 id="headline" aria-live="polite">{of_view(|view| view.headline.clone())}</h1>
                        <p class="lead" id="basis">{of_view(basis)}</p>
                    </section>
                    <div class="toolbar">
                        <SeriesPicker chosen=history.series />
                        <Show when=move || is_stale.get()>
                            <span class="badge delayed" id="stale">"Shows earlier settings"</span>
                        </Show>
                    </div>
                </Show>
                <Show when=move || !reading_notes.read().is_empty()>
                    <details class="banner reading-notes" open=move || { reading_notes.read().len() <= 2 }>
                        <summary>{move || format!("{} on how the file was read", count(reading_notes.read().len(), "note"))}</summary>
                        <Notes notes=reading_notes />
                        <a href=Page::Data.address()>"Check the data"</a>
                    </details>
                </Show>
                <Show when=move || has_curve.get()>
                    <div class:stale=move || is_stale.get() && history.preview.read().is_none()><CurveCard /></div>
                </Show>
                <Show when=move || has_result.get()>
                    <div class="stack" class:stale=is_stale>
                        <WindowCard />
                        <div class="pair"><WinsCard /><HeatCard /></div>
                        <Show when=move || notes.get().is_some_and(|notes| !notes.is_empty()) || !skipped.read().is_empty()>
                            <section class="card" id="history-notes">
                                <h2>"Left out or changed"</h2>
                                <Notes notes=Signal::derive(move || notes.get().unwrap_or_default()) />
                                <SkippedList skipped />
                            </section>
                        </Show>
                    </div>
                </Show>
            </div>
            <HistorySettings />
        </div>
    }
}

/// What the answer rests on.
fn basis(view: &HistoryView) -> String {
    let design = &view.design;
    let skipped = if view.skipped.is_empty() {
        String::new()
    } else {
        format!(" Skipped {}.", count(view.skipped.len(), "series"))
    };
    format!(
        "From {}: {} on {}, each forecasting {} that the model had not seen, with {} of history.{skipped}",
        count(view.tests * design.lengths.len(), "window"),
        count(view.tests, "test"),
        count(view.series_count, "series"),
        design.fitting.calendar.interval.periods(design.periodvalid),
        count(design.lengths.len(), "length"),
    )
}

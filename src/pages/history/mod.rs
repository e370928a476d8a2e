//! The History page: how much history should I use?

mod advice;
mod charts;
mod settings;
mod window;

use advice::{Answer, EvidenceCard, OwnStarts, StartsCard};
use charts::{CurveCard, HeatCard, WinsCard};
use leptos::prelude::*;

use settings::HistorySettings;
use window::WindowCard;

use super::pasted_call::PastedCall;
use crate::{
    components::{Notes, ReadingNotes, RunStatus, SeriesPicker, SkippedList},
    state::{History, Status},
};

#[component]
pub fn HistoryPage() -> impl IntoView {
    let history = expect_context::<History>();
    let has_result = Memo::new(move |_| history.shown.read().is_some());
    let has_curve = Memo::new(move |_| has_result.get() || history.preview.read().is_some());
    let is_stale = Memo::new(move |_| history.is_stale());
    let is_waiting = move || {
        !has_curve.get()
            && matches!(history.runner.status.get(), Status::Starting | Status::Running { .. })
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
    view! {
        <div class="page">
            <div class="results">
                <PastedCall />
                <RunStatus runner=history.runner />
                {move || {
                    history
                        .refusal
                        .get()
                        .map(|problem| {
                            view! {
                                <p class="banner warning" role="alert">
                                    {problem.message}
                                </p>
                            }
                        })
                }}
                <Show when=is_waiting>
                    <h1 class="delayed">"Testing each length of history…"</h1>
                </Show>
                <Show when=move || has_result.get()>
                    <Answer is_stale />
                    <div class="toolbar">
                        <SeriesPicker chosen=history.series offers_all=true />
                        <Show when=move || is_stale.get()>
                            <span class="badge delayed" id="stale">
                                "Shows earlier settings"
                            </span>
                        </Show>
                    </div>
                </Show>
                <ReadingNotes />
                <Show when=move || has_curve.get()>
                    <div class:stale=move || is_stale.get() && history.preview.read().is_none()>
                        <CurveCard />
                    </div>
                </Show>
                <Show when=move || has_result.get()>
                    <div class="stack" class:stale=is_stale>
                        <WindowCard />
                        <EvidenceCard />
                        <OwnStarts />
                        <StartsCard />
                        <div class="pair">
                            <WinsCard />
                            <HeatCard />
                        </div>
                        <Show when=move || {
                            notes.get().is_some_and(|notes| !notes.is_empty())
                                || !skipped.read().is_empty()
                        }>
                            <section class="card" id="history-notes">
                                <h2>"Left out or changed"</h2>
                                <Notes notes=Signal::derive(move || {
                                    notes.get().unwrap_or_default()
                                }) />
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

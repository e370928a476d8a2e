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
    components::{Notes, ProblemBanner, ReadingNotes, Results, SeriesPicker, SkippedList},
    state::{History, HistoryShown},
};

#[component]
pub fn HistoryPage() -> impl IntoView {
    let History { shown, preview, .. } = expect_context();
    let has_result = Memo::new(move |_| shown.get().is_some());
    let is_provisional = Memo::new(move |_| preview.get().is_some());
    // How the file was read may be why there is no result.
    let has_failed =
        move || !has_result.get() && shown.runner.problem().or(shown.problem()).is_some();
    let preface = move || {
        view! {
            <PastedCall />
            <Show when=has_failed>
                <ReadingNotes />
            </Show>
        }
    };
    let toolbar = || view! { <SeriesPicker offers_all=true /> };
    view! {
        <Results
            viewed=shown
            waiting="Testing each length of history…"
            is_provisional
            preface
            toolbar
            settings=HistorySettings
        >
            <Show when=move || has_result.get()>
                <Answer />
            </Show>
            <ReadingNotes />
            <ProblemBanner problem=move || preview.problem() />
            <div class:provisional=is_provisional>
                <CurveCard />
            </div>
            <Show when=move || has_result.get()>
                <WindowCard />
                <EvidenceCard />
                <OwnStarts />
                <StartsCard />
                <div class="pair">
                    <WinsCard />
                    <HeatCard />
                </div>
                <LeftOut />
            </Show>
        </Results>
    }
}

fn notes(shown: &HistoryShown) -> Vec<String> {
    let mut notes = shown.view.notes.clone();
    for (model, curve) in &shown.overlays {
        if let Err(problem) = curve {
            notes.push(format!("There is no curve for {model}. {problem}"));
        }
    }
    notes
}

#[component]
fn LeftOut() -> impl IntoView {
    let shown = expect_context::<History>().shown;
    let notes = shown.read(notes);
    let skipped = shown.read(|shown| shown.view.skipped.clone());
    view! {
        <Show when=move || !notes.read().is_empty() || !skipped.read().is_empty()>
            <section class="card" id="history-notes">
                <h2>"Left out or changed"</h2>
                <Notes notes />
                <SkippedList skipped />
            </section>
        </Show>
    }
}

//! The Forecast page: what will happen, and how sure is it?

mod list;
mod series;
mod settings;

use leptos::{ev, prelude::*};
use list::{ForecastList, LargestTable, Summary};
use lookback_studies::present::forecast::Export;
use series::{SeriesCard, SeriesReasons};
use settings::ForecastSettings;

use crate::{
    components::{DownloadButton, Notes, ReadingNotes, Results},
    state::{Data, Forecast},
};

/// A sandboxed frame ignores the call, and only the missing event tells.
#[component]
fn PrintButton() -> impl IntoView {
    let was_refused = RwSignal::new(false);
    let print = move |_| {
        was_refused.set(true);
        _ = window().print();
    };
    let listener = window_event_listener(ev::beforeprint, move |_| was_refused.set(false));
    on_cleanup(move || listener.remove());
    view! {
        <button class="quiet" on:click=print>
            "Print a report"
        </button>
        <Show when=move || was_refused.get()>
            <span class="problem delayed" role="alert">
                "The page around Lookback does not allow printing."
            </span>
        </Show>
    }
}

#[component]
pub fn ForecastPage() -> impl IntoView {
    let forecast = expect_context::<Forecast>();
    let data = expect_context::<Data>();

    let notes =
        Memo::new(move |_| forecast.view().map(|view| view.notes.clone()).unwrap_or_default());

    let export = move |label, file_name: &'static str, table, class| view! { <DownloadButton label file_name class bytes=move || forecast.export(table) /> };
    view! {
        <Results viewed=forecast.summary waiting="Forecasting…" settings=ForecastSettings>
            <section class="answer">
                <p class="caption print-only">
                    "Lookback report on "{move || data.file.get().map(|file| file.name)}
                </p>
                <h1 id="forecast-headline" aria-live="polite">
                    {forecast.summary.read(|view| view.headline.clone())}
                </h1>
                <p class="lead">{forecast.summary.read(|view| view.left_out.clone())}</p>
                <p class="lead">{forecast.summary.read(|view| view.advice.clone())}</p>
                <div class="actions">
                    {export("Export to Excel", "forecast.xlsx", Export::Workbook, "primary")}
                    {export("Excel, wide", "forecast-wide.xlsx", Export::WideWorkbook, "quiet")}
                    {export("CSV", "forecast.csv", Export::Long, "quiet")}
                    {export("CSV, wide", "forecast-wide.csv", Export::Wide, "quiet")}
                    {export("Totals CSV", "totals.csv", Export::Totals, "quiet")} <PrintButton />
                </div>
            </section>
            <ReadingNotes />
            <SeriesCard />
            <ForecastList />
            <SeriesReasons />
            <Show when=move || forecast.view().is_some_and(|view| view.count > 1)>
                <Summary />
            </Show>
            <LargestTable />
            <Show when=move || !notes.read().is_empty()>
                <section class="card screen-only">
                    <h2>"Left out or changed"</h2>
                    <Notes notes />
                </section>
            </Show>
        </Results>
    }
}

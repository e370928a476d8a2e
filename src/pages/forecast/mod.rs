//! The Forecast page: what will happen, and how sure is it?

mod list;
mod series;
mod settings;

use leptos::{ev, prelude::*};
use list::{ForecastList, LargestTable, Summary};
use lookback_series::words::{count, number};
use lookback_studies::forecast::{Export, ForecastView, Sum};
use series::{SeriesCard, SeriesReasons};
use settings::ForecastSettings;

use crate::{
    components::{DownloadButton, Notes, ReadingNotes, Results},
    state::{Data, Forecast},
};

fn headline(view: &ForecastView) -> String {
    let periods = view.design.fitting.calendar.duration(view.design.lead);
    let which = if view.design.back == 0 { "the next " } else { "" };
    let Sum { series, total } = if view.current.series > 0 { view.current } else { view.earlier };
    let over = if view.count > 1 {
        format!(", across {}", count(series, "series"))
    } else {
        String::new()
    };
    format!("The forecast for {which}{periods} adds up to {}{over}.", number(total))
}

fn left_out(view: &ForecastView) -> Option<String> {
    (view.earlier.series > 0 && view.current.series > 0).then(|| {
        format!(
            "That leaves out {} with an earlier end, forecast from there at {} in all.",
            count(view.earlier.series, "series"),
            number(view.earlier.total)
        )
    })
}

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
    let (forecast, data) = (expect_context::<Forecast>(), expect_context::<Data>());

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
                    {move || forecast.view().map(|view| headline(&view))}
                </h1>
                <p class="lead">{move || forecast.view().and_then(|view| left_out(&view))}</p>
                <p class="lead">{move || forecast.view().and_then(|view| view.advice.clone())}</p>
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

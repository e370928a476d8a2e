//! The Forecast page: what will happen, and how sure is it?

mod list;
mod series;
mod settings;

use leptos::prelude::*;
use list::{ForecastList, LargestTable, Summary};
use lookback_series::words::{count, number};
use lookback_studies::forecast::{Export, ForecastView};
use series::{SeriesCard, SeriesReasons};
use settings::ForecastSettings;

use crate::{
    components::{DownloadButton, Notes, ReadingNotes, Results},
    state::{Data, Forecast},
};

fn headline(view: &ForecastView) -> String {
    let periods = view.design.fitting.calendar.duration(view.design.lead);
    let which = if view.design.back == 0 { "the next " } else { "" };
    let over = if view.count > 1 {
        format!(", across {}", count(view.count, "series"))
    } else {
        String::new()
    };
    format!("The forecast for {which}{periods} adds up to {}{over}.", number(view.total))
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
                <p class="lead">{move || forecast.view().and_then(|view| view.advice.clone())}</p>
                <div class="actions">
                    {export("Export to Excel", "forecast.xlsx", Export::Workbook, "primary")}
                    {export("Excel, wide", "forecast-wide.xlsx", Export::WideWorkbook, "quiet")}
                    {export("CSV", "forecast.csv", Export::Long, "quiet")}
                    {export("CSV, wide", "forecast-wide.csv", Export::Wide, "quiet")}
                    {export("Totals CSV", "totals.csv", Export::Totals, "quiet")}
                    <button class="quiet" on:click=|_| _ = window().print()>
                        "Print a report"
                    </button>
                </div>
            </section>
            <ReadingNotes />
            <SeriesCard />
            <ForecastList />
            <SeriesReasons />
            <Summary />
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

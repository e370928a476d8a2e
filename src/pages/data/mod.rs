//! The Data page: was my file read correctly?

mod columns_field;
mod corrections;
mod raw_rows;
mod series_list;

use corrections::Corrections;
use leptos::prelude::*;
use lookback_series::words::{count, decimals, grouped, list};
use raw_rows::RawRows;
use series_list::SeriesList;

use super::{incoming::ChoiceButtons, opener::Opener};
use crate::{
    components::{AllDecisions, Notes, PageLink},
    engine::DataView,
    state::{Data, Form, Page},
};

#[component]
pub fn DataPage() -> impl IntoView {
    let data = expect_context::<Data>();
    let form = expect_context::<Form>();
    let notes = Signal::derive(move || {
        data.view.get().map(|view| view.report.remarks().to_vec()).unwrap_or_default()
    });
    let failure = move || {
        let problem = data.problem.get()?;
        let choose = move |option, value: &str| form.set(option, value.into());
        Some(view! {
            <div class="card incoming refused" role="alert">
                <p>{problem.message.clone()}</p>
                <ChoiceButtons problem choose />
                <p class="caption">"What follows is the last good reading."</p>
            </div>
        })
    };
    view! {
        <div class="page">
            <div class="results">
                {failure} <div class="stack" class:stale=move || data.is_stale()>
                    <section class="answer">
                        {move || data.view.get().map(|view| facts(&view))} <Notes notes />
                        <PageLink to=Page::History class="button primary">
                            "Check the history"
                        </PageLink>
                    </section>
                    <AllDecisions />
                    <RawRows />
                    <SeriesList />
                </div> <section class="card">
                    <h2>"Open another file"</h2>
                    <Opener />
                </section>
            </div>
            <Corrections />
        </div>
    }
}

fn facts(view: &DataView) -> impl IntoView + use<> {
    let report = &view.report;
    let sum = decimals(report.sum, if report.sum.fract() == 0.0 { 0 } else { 2 });
    let labels = list(&report.labels, 4);
    let fact = |name: &'static str, value: String| {
        view! {
            <div>
                <dt>{name}</dt>
                <dd>{value}</dd>
            </div>
        }
    };
    view! {
        <h1>
            {format!(
                "{}, with a value each {}.",
                count(report.series, "series"),
                view.calendar.interval.unit(),
            )}
        </h1>
        <dl class="facts" id="facts">
            {fact("Interval", report.interval.clone())}
            {fact("First period", report.first.clone())}
            {fact("Last period", report.last.clone())}
            {fact("Values", grouped(report.periods as u64))}
            {fact("Total, to tie to your source", sum)}
            {(!labels.is_empty()).then(|| fact("Labels", labels))}
        </dl>
    }
}

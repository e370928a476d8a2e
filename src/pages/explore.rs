//! The Explore page: what is this series like?

use leptos::prelude::*;
use lookback_series::{
    OptionName,
    words::{grouped, number},
};
use lookback_studies::{Study, present::explore::Exploration};

use super::{correlations::CorrelationCards, model_fields::DateRange, models::ModelChoices};
use crate::{
    charts::explore as charts,
    components::{
        Card, NumbersTable, OptionField, PageButton, Results, SeriesPicker, keyword_choices,
    },
    state::{Data, Form, Inquiries, Page},
};

const SERIES: Card<Exploration> = Card {
    name: "rolling",
    title: |found| found.shown.clone(),
    caption: |found| found.words.series.clone(),
    is_empty: |_| false,
    figure: charts::series,
    numbers: charts::series_numbers,
};
const YEARS: Card<Exploration> = Card {
    name: "years",
    title: |found| format!("By {}", found.grouped_by),
    caption: |found| found.words.years.clone(),
    is_empty: |_| false,
    figure: charts::years,
    numbers: charts::years_numbers,
};
const SEASONS: Card<Exploration> = Card {
    name: "seasons",
    title: |_| "Each cycle over the others".into(),
    caption: |found| found.words.seasons.clone(),
    is_empty: |found| found.seasons.cycles.is_empty(),
    figure: charts::seasons,
    numbers: charts::seasons_numbers,
};
const PARTS: Card<Exploration> = Card {
    name: "parts",
    title: |_| "Trend, season and remainder".into(),
    caption: |found| found.words.decomposition.clone(),
    is_empty: |found| found.decomposition.is_none(),
    figure: charts::decomposition,
    numbers: charts::decomposition_numbers,
};
const VARIOGRAM: Card<Exploration> = Card {
    name: "variogram",
    title: |_| "Variogram".into(),
    caption: |found| found.words.variogram.clone(),
    is_empty: |found| found.variogram.len() < 4,
    figure: charts::variogram,
    numbers: charts::variogram_numbers,
};

fn read<T: Default + Send + Sync + 'static>(pick: fn(&Exploration) -> T) -> Signal<T> {
    expect_context::<Inquiries>().explore.read(pick)
}

#[component]
pub fn ExplorePage() -> impl IntoView {
    let Inquiries { explore, .. } = expect_context();
    let correlations = Memo::new(move |_| {
        explore
            .get()
            .map(|found| (found.correlations(), found.words.correlations.clone()))
            .unwrap_or_default()
    });
    let toolbar = move || view! { <SeriesPicker /> };
    view! {
        <Results viewed=explore waiting="Exploring…" toolbar settings=ExploreSettings>
            <Answer />
            {SERIES.of(explore)}
            <div class="pair">{YEARS.of(explore)} {SEASONS.of(explore)}</div>
            {PARTS.of(explore)}
            <CorrelationCards found=correlations subject="" />
            <section class="card figures" id="stationarity">
                <h2>"Is it stationary?"</h2>
                <p class="caption">
                    {read(|found| found.words.adf.clone())}" "
                    {read(|found| found.words.kpss.clone())}
                </p>
                <NumbersTable
                    label="Tests of stationarity"
                    numbers=read(charts::stationarity_numbers)
                />
            </section>
            {VARIOGRAM.of(explore)}
        </Results>
    }
}

#[component]
fn Answer() -> impl IntoView {
    let choices = ModelChoices::new();
    let suggested = read(|found| found.suggested.clone());
    let send = move || choices.offer(suggested.get());
    let fact = |label: &'static str, pick: fn(&Exploration) -> String| {
        view! {
            <div>
                <dt>{label}</dt>
                <dd>{read(pick)}</dd>
            </div>
        }
    };
    let facts = [
        fact("Values", |found| grouped(found.summary.n as u64)),
        fact("Missing", |found| grouped(found.summary.missing as u64)),
        fact("Mean", |found| number(found.summary.mean)),
        fact("Standard deviation", |found| number(found.summary.sd)),
        fact("Minimum", |found| number(found.summary.quantiles[0])),
        fact("Maximum", |found| number(found.summary.quantiles[4])),
    ];
    view! {
        <section class="answer">
            <h1 id="explore-headline" aria-live="polite">
                {read(|found| found.words.headline.clone())}
            </h1>
            <dl class="facts">{facts}</dl>
            <Show when=move || !suggested.read().is_empty()>
                <div class="actions" id="suggested">
                    <span class="lead">
                        "Suggested: "<strong>{move || suggested.read().first().cloned()}</strong>
                    </span>
                    <PageButton to=Page::Models class="primary" prepare=send>
                        "Try it and its rivals in Models"
                    </PageButton>
                </div>
            </Show>
        </section>
    }
}

#[component]
fn ExploreSettings() -> impl IntoView {
    let form = expect_context::<Form>();
    let data = expect_context::<Data>();
    let season = Memo::new(move |_| {
        form.get(OptionName::Seasonality)
            .parse()
            .unwrap_or_else(|_| data.view.get().map_or(1, |view| view.calendar.season()))
    });
    let differences = Signal::derive(move || {
        let season = season.get();
        let mut choices = keyword_choices(&[
            ("1", "Once"),
            ("1,1", "Twice"),
            ("2", "At lag 2"),
            ("3", "At lag 3"),
        ]);
        if season > 1 {
            choices.push((season.to_string(), format!("Seasonally ({season})")));
            choices.push((format!("1,{season}"), format!("Once and seasonally (1, {season})")));
        }
        choices
    });
    let window = read(|found| Some(found.window.to_string()));
    let lags = read(|found| Some(found.acf.len().to_string()));
    view! {
        <aside class="card settings" aria-label="Settings">
            <header>
                <h2>"Settings"</h2>
                <button class="quiet" on:click=move |_| data.reset(Study::Explore)>
                    "Reset"
                </button>
            </header>
            <OptionField name=OptionName::Transform />
            <OptionField name=OptionName::Diff choices=differences />
            <OptionField name=OptionName::Demean />
            <OptionField name=OptionName::Decomposition />
            <div class="numbers-grid">
                <OptionField name=OptionName::Window found=window />
                <OptionField name=OptionName::NLag found=lags />
            </div>
            <DateRange />
        </aside>
    }
}

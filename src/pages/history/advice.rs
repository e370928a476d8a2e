//! The advice, and the evidence for it.

use leptos::prelude::*;
use lookback_series::{OptionName, words::count};
use lookback_studies::present::history::{Advice, HistoryView, OwnStart};

use crate::{
    charts::advice as charts,
    components::{ChartCard, PageButton, ProblemBanner},
    state::{ChosenSeries, Form, History, Page},
};

/// More series with their own start than this are found through the picker or the export.
const MOST_LISTED: usize = 100;

fn advice(history: History) -> Option<Advice> {
    history.shown.get()?.view.advice.clone()
}

#[component]
pub fn Answer() -> impl IntoView {
    let history = expect_context::<History>();
    let form = expect_context::<Form>();
    let verdict = move || {
        advice(history)
            .map(|advice| advice.verdict)
            .or_else(|| Some(history.shown.get()?.view.headline.clone()))
    };
    let reasons = history.shown.read(|shown| shown.view.advice_details.clone());
    let follow = move || form.set(OptionName::History, "recommended".into());
    view! {
        <section class="answer">
            <h1 id="headline" aria-live="polite">
                {verdict}
            </h1>
            <p id="reasons">{reasons}</p>
            <p class="caption" id="basis">
                {move || history.shown.get().map(|shown| basis(&shown.view))}
            </p>
            <PageButton to=Page::Forecast class="primary" prepare=follow>
                "Forecast with this advice"
            </PageButton>
        </section>
    }
}

/// What the answer rests on.
fn basis(view: &HistoryView) -> String {
    let plan = &view.plan;
    let skipped = if view.skipped.is_empty() {
        String::new()
    } else {
        format!(" Skipped {}.", count(view.skipped.len(), "series"))
    };
    format!(
        "From {}: {} on {}, each forecasting {} that the model had not seen, with {} of history.{skipped}",
        count(view.tests * plan.lengths.len(), "window"),
        count(view.tests, "test"),
        count(view.series_count, "series"),
        plan.fitting.calendar.duration(plan.origins.periods),
        count(plan.lengths.len(), "length"),
    )
}

#[component]
pub fn EvidenceCard() -> impl IntoView {
    let history = expect_context::<History>();
    let is_shown = Memo::new(move |_| {
        history
            .shown
            .get()
            .is_some_and(|shown| shown.view.series.is_none() && shown.view.advice.is_some())
    });
    view! {
        <Show when=move || is_shown.get()>
            <ChartCard
                name="evidence"
                title="Each length against all history"
                caption="On the same tests. A length is advised only if its whole band is below zero."
                figure=move |palette| Some(
                    charts::ratios(&history.shown.get()?.view.plan, &advice(history)?, palette),
                )
                numbers=move || Some(
                    charts::ratio_numbers(&history.shown.get()?.view.plan, &advice(history)?),
                )
            />
        </Show>
    }
}

#[component]
pub fn OwnStarts() -> impl IntoView {
    let chosen = expect_context::<ChosenSeries>();
    let history = expect_context::<History>();
    move || {
        let mut own = advice(history).filter(|advice| !advice.series.is_empty())?.series;
        let whose = if own.len() == 1 { "its" } else { "their" };
        let title = format!("{} with a start date of {whose} own", count(own.len(), "series"));
        let more = (own.len() > MOST_LISTED).then(|| {
            format!(" These are the {MOST_LISTED} that gain most; the exported workbook has all.")
        });
        own.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        let row = |own: OwnStart| {
            view! {
                <tr>
                    <td>
                        <button class="link" on:click=move |_| chosen.set(Some(own.index))>
                            {own.id}
                        </button>
                    </td>
                    <td>{own.start}</td>
                    <td class="numeric">{format!("{:.0}%", own.gain)}</td>
                </tr>
            }
        };
        Some(view! {
            <section class="card" id="own-starts">
                <h2>{title}</h2>
                <p class="caption">"Choose one to see where it changed."{more}</p>
                <div class="scroller">
                    <table>
                        <thead>
                            <tr>
                                <th scope="col">"Series"</th>
                                <th scope="col">"Start"</th>
                                <th scope="col" class="numeric">
                                    "Less error"
                                </th>
                            </tr>
                        </thead>
                        <tbody>{own.into_iter().take(MOST_LISTED).map(row).collect_view()}</tbody>
                    </table>
                </div>
            </section>
        })
    }
}

#[component]
pub fn StartsCard() -> impl IntoView {
    let starts = expect_context::<History>().starts;
    let is_shown = Memo::new(move |_| starts.get().is_some());
    let title =
        move || starts.get().map_or(String::new(), |view| format!("{}, by start date", view.id));
    let caption = move || match starts.get().and_then(|view| view.own.clone()) {
        Some(own) => format!(
            "It changed by {}: starting there cut the error by {:.0}%.",
            own.start, own.gain
        ),
        None => "No start date does so much better that the series must have changed there.".into(),
    };
    view! {
        <ProblemBanner problem=move || starts.problem() />
        <Show when=move || is_shown.get()>
            <div class:stale=move || starts.is_stale()>
                <ChartCard
                    name="starts"
                    title=Signal::derive(title)
                    caption=Signal::derive(caption)
                    figure=move |palette| starts.get().map(|view| charts::starts(&view, palette))
                    numbers=move || starts.get().map(|view| charts::start_numbers(&view))
                />
            </div>
        </Show>
    }
}

//! Every series' totals as a work list, and the summary that narrows it.

use leptos::prelude::*;
use lookback_series::words::{grouped, number};
use lookback_studies::{
    forecast::Warning,
    present::forecast::{ForecastOrder, ForecastRow, Share},
};

use crate::{
    charts::Numbers,
    components::{Heading, NumbersTable, WorkList},
    engine::calls::ListForecasts,
    state::{ChosenSeries, Data, Forecast},
};

const FIGURES: [&str; 5] =
    ["Total", "Range of the total", "To have in stock", "Error", "Simple rule"];

/// So many of [`FIGURES`] are sums over periods, which mean nothing for rates.
const SUMS: usize = 3;

/// How many of the first figures are left out for the open file.
fn hidden_figures() -> Memo<usize> {
    let data = expect_context::<Data>();
    Memo::new(move |_| if data.view.get().is_some_and(|view| view.has_rates) { SUMS } else { 0 })
}

fn caption(hidden: Memo<usize>) -> impl IntoView {
    let about_totals = expect_context::<Forecast>().summary.read(|view| view.about_totals.clone());
    let text = move || match hidden.get() {
        0 => about_totals.get(),
        _ => "Rates have no totals. Errors are on periods that the model had not seen.".into(),
    };
    view! { <p class="caption">{text}</p> }
}

/// In the order of [`FIGURES`].
fn figures(row: &ForecastRow) -> [String; 5] {
    let totals = row.total.map(|total| {
        [
            number(total.forecast),
            format!("{} to {}", number(total.lower), number(total.upper)),
            number(total.quantity),
        ]
    });
    let errors = row.accuracy.map(|accuracy| {
        [accuracy.model, accuracy.naive].map(|score| {
            score.error.map(|error| accuracy.measure.display(error)).unwrap_or_default()
        })
    });
    let [total, range, quantity] = totals.unwrap_or_default();
    let [error, naive] = errors.unwrap_or_default();
    [total, range, quantity, error, naive]
}

#[component]
pub fn ForecastList() -> impl IntoView {
    let hidden = hidden_figures();
    move || work_list(hidden)
}

fn work_list(hidden: Memo<usize>) -> impl IntoView {
    let skipped = hidden.get();
    let forecast = expect_context::<Forecast>();
    let chosen = expect_context::<ChosenSeries>();
    let fetch = move |listing| {
        let run = forecast.summary.runner.first_run()?;
        let filter = forecast.filter.get();
        Some(run.ask(move |run| ListForecasts { run, listing, filter }))
    };
    let orders = [Some(ForecastOrder::Volume), None, None, Some(ForecastOrder::Error), None];
    let mut headings =
        vec![Heading { label: "Series", order: Some(ForecastOrder::Id), is_numeric: false }];
    headings.extend(FIGURES.into_iter().zip(orders).skip(skipped).map(|(label, order)| Heading {
        label,
        order,
        is_numeric: true,
    }));
    headings.push(Heading {
        label: "Warning",
        order: Some(ForecastOrder::Warning),
        is_numeric: false,
    });
    let row = move |row: ForecastRow| {
        let shown = figures(&row).into_iter().skip(skipped);
        let cells = shown.map(|figure| view! { <td class="numeric">{figure}</td> }).collect_view();
        let index = row.index;
        // That a series has ended is a fact, and no fault.
        let tone = if row.warning == Some(Warning::Ended) { "caption" } else { "problem" };
        let choose = move |_| {
            chosen.set(Some(index));
            if let Some(fan) = document().get_element_by_id("fan")
                && fan.get_bounding_client_rect().top() < 0.0
            {
                fan.scroll_into_view();
            }
        };
        view! {
            <tr class:chosen=move || forecast.shown_index.get() == Some(index)>
                <td>
                    <button class="link" on:click=choose>
                        {row.id}
                    </button>
                </td>
                {cells}
                <td class=tone>{row.warning.map(|warning| warning.name())}</td>
            </tr>
        }
        .into_any()
    };
    let clear = move || {
        let label = forecast.filter.get()?;
        let view = forecast.view()?;
        let mut shares = view.summary.iter().flat_map(|(_, shares)| shares);
        let text = match shares.find(|share| share.label == label) {
            Some(share) => format!("Only: {}. Show all", share.name),
            None => "No series is of the chosen kind now. Show all".into(),
        };
        Some(view! { <button on:click=move |_| forecast.filter.set(None)>{text}</button> })
    };
    view! {
        <section class="card screen-only" id="work-list">
            <header>
                <div>
                    <h2>{if skipped == 0 { "Totals for each series" } else { "Each series" }}</h2>
                    {caption(hidden)}
                </div>
                {clear}
            </header>
            <WorkList label="Totals" headings fetch row />
        </section>
    }
}

/// What the printed report has in place of the work list.
#[component]
pub fn LargestTable() -> impl IntoView {
    let forecast = expect_context::<Forecast>();
    let hidden = hidden_figures();
    let numbers = Memo::new(move |_| Numbers {
        header: ["Series"]
            .into_iter()
            .chain(FIGURES.into_iter().skip(hidden.get()))
            .map(String::from)
            .collect(),
        rows: forecast
            .view()
            .iter()
            .flat_map(|view| &view.largest)
            .map(|row| {
                let shown = figures(row).into_iter().skip(hidden.get());
                [row.id.clone()].into_iter().chain(shown).collect()
            })
            .collect(),
    });
    view! {
        <section class="card print-only">
            <h2>"The largest series"</h2>
            {caption(hidden)}
            <NumbersTable label="The largest series" numbers />
        </section>
    }
}

#[component]
pub fn Summary() -> impl IntoView {
    let forecast = expect_context::<Forecast>();
    let groups = move || {
        let view = forecast.view()?;
        let bar = |Share { label, name, count }: Share| {
            let is_on = move || forecast.filter.get() == Some(label);
            view! {
                <button
                    class="share"
                    style=format!("--share: {:.1}%", 100.0 * count as f64 / view.count as f64)
                    aria-pressed=move || is_on().to_string()
                    on:click=move |_| forecast.filter.set(if is_on() { None } else { Some(label) })
                >
                    <span>{name}</span>
                    <span>{grouped(count as u64)}</span>
                </button>
            }
        };
        let group = |(title, shares): (String, Vec<Share>)| {
            view! {
                <div>
                    <h3>{title}</h3>
                    {shares.into_iter().map(bar).collect_view()}
                </div>
            }
        };
        Some(view.summary.clone().into_iter().map(group).collect_view())
    };
    view! {
        <section class="card screen-only" id="summary">
            <h2>"Summary of the run"</h2>
            <p class="caption">
                "How many series are of each kind. Click a bar to list only those."
            </p>
            <div class="summary">{groups}</div>
        </section>
    }
}

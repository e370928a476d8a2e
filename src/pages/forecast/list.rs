//! Every series' totals as a work list, and the summary that narrows it.

use leptos::prelude::*;
use lookback_series::words::{decimals, grouped, number};
use lookback_studies::forecast::{ForecastOrder, ForecastRow, Share};

use crate::{
    charts::Numbers,
    components::{Heading, NumbersTable, WorkList},
    engine::calls::ListForecasts,
    state::{ChosenSeries, Forecast},
};

const FIGURES: [&str; 5] =
    ["Total", "Range of the total", "To have in stock", "Error", "Simple rule"];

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
        [accuracy.mape, accuracy.naive_mape].map(|mape| format!("{}%", decimals(mape, 1)))
    });
    let ([total, range, quantity], [error, naive]) =
        (totals.unwrap_or_default(), errors.unwrap_or_default());
    [total, range, quantity, error, naive]
}

fn about_totals(forecast: Forecast) -> Option<String> {
    let design = &forecast.view()?.design;
    Some(format!(
        "Totals over {}, with their {}% range. The stock covers the total with a chance of {}%. Errors are MAPE on periods that the model had not seen; the simple rule is \"{}\".",
        design.fitting.calendar.duration(design.lead),
        design.level,
        design.service,
        design.fitting.reference_name()
    ))
}

#[component]
pub fn ForecastList() -> impl IntoView {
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
    headings.extend(FIGURES.into_iter().zip(orders).map(|(label, order)| Heading {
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
        let cells = figures(&row).map(|figure| view! { <td class="numeric">{figure}</td> });
        let index = row.index;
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
                <td class="problem">{row.warning}</td>
            </tr>
        }
        .into_any()
    };
    let clear = move || {
        forecast.filter.get().map(|label| {
            view! {
                <button on:click=move |_| {
                    forecast.filter.set(None)
                }>{format!("Only: {label}. Show all")}</button>
            }
        })
    };
    view! {
        <section class="card screen-only" id="work-list">
            <header>
                <div>
                    <h2>"Totals for each series"</h2>
                    <p class="caption">{move || about_totals(forecast)}</p>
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
    let numbers = Memo::new(move |_| Numbers {
        header: ["Series"].into_iter().chain(FIGURES).map(String::from).collect(),
        rows: forecast
            .view()
            .iter()
            .flat_map(|view| &view.largest)
            .map(|row| [row.id.clone()].into_iter().chain(figures(row)).collect())
            .collect(),
    });
    view! {
        <section class="card print-only">
            <h2>"The largest series"</h2>
            <p class="caption">{move || about_totals(forecast)}</p>
            <NumbersTable label="The largest series" numbers />
        </section>
    }
}

#[component]
pub fn Summary() -> impl IntoView {
    let forecast = expect_context::<Forecast>();
    let groups = move || {
        let view = forecast.view()?;
        let bar = |Share { label, count }: Share| {
            let own = Some(label.clone());
            let is_on = Memo::new({
                let own = own.clone();
                move |_| forecast.filter.get() == own
            });
            view! {
                <button
                    class="share"
                    style=format!("--share: {:.1}%", 100.0 * count as f64 / view.count as f64)

                    aria-pressed=move || is_on.get().to_string()
                    on:click=move |_| forecast.filter.set(own.clone().filter(|_| !is_on.get()))
                >
                    <span>{label}</span>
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

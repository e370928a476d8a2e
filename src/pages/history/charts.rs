//! The cards of the three charts.

use leptos::prelude::*;
use lookback_models::ModelSpec;
use lookback_studies::{
    history::Curve,
    present::history::{Export, WindowChoice},
};

use crate::{
    charts::history as charts,
    components::{ChartCard, DownloadButton},
    state::{History, HistoryShown},
};

fn overlays(shown: &HistoryShown) -> Vec<(ModelSpec, &Curve)> {
    shown
        .overlays
        .iter()
        .filter_map(|(model, curve)| Some((*model, curve.as_ref().ok()?)))
        .collect()
}

#[component]
pub fn CurveCard() -> impl IntoView {
    let history = expect_context::<History>();
    let open = move |length: usize| {
        history.choice.set(Some(WindowChoice {
            series: history.series(),
            shift: None,
            history: length,
        }))
    };
    let open_lowest = move |_| {
        let Some(shown) = history.shown.get() else { return };
        if let Some(lowest) = shown.view.curve.lowest() {
            open(lowest.history);
        }
    };
    let caption = move || {
        if history.preview.get().is_some() {
            return "Still filling in.".to_owned();
        }
        history.shown.get().map_or(String::new(), |shown| {
            format!("{} Click a point to see a forecast behind it.", shown.view.headline)
        })
    };
    view! {
        <ChartCard
            name="curve"
            title="Error against history"
            caption=Signal::derive(caption)
            figure=move |palette| match history.preview.get() {
                Some(preview) => Some(charts::curve(&preview.0, &preview.1, &[], palette)),
                None => {
                    history
                        .shown
                        .get()
                        .map(|shown| charts::curve(
                            &shown.view.plan,
                            &shown.view.curve,
                            &overlays(&shown),
                            palette,
                        ))
                }
            }
            numbers=move || {
                history
                    .shown
                    .get()
                    .map(|shown| charts::curve_numbers(
                        &shown.view.plan,
                        &shown.view.curve,
                        &overlays(&shown),
                    ))
            }
            on_click=move |(x, _): (f64, f64)| open(x as usize)
        >
            <DownloadButton
                label="Curve CSV"
                file_name="curve.csv"
                bytes=move || history.export(Export::Curve)
            />
            <button class="quiet" on:click=open_lowest>
                "Show a window"
            </button>
        </ChartCard>
    }
}

#[component]
pub fn WinsCard() -> impl IntoView {
    let history = expect_context::<History>();
    view! {
        <ChartCard
            name="best-lengths"
            title="Best length in hindsight"
            caption="Each test's winner is partly luck, so read this with the curve."
            figure=move |palette| {
                history
                    .shown
                    .get()
                    .map(|shown| charts::wins(&shown.view.plan, &shown.view.curve, palette))
            }
            numbers=move || {
                history
                    .shown
                    .get()
                    .map(|shown| charts::wins_numbers(&shown.view.plan, &shown.view.curve))
            }
        >
            <DownloadButton
                label="Best lengths CSV"
                file_name="best-lengths.csv"
                bytes=move || history.export(Export::Best)
            />
        </ChartCard>
    }
}

#[component]
pub fn HeatCard() -> impl IntoView {
    let history = expect_context::<History>();
    let sizes = Memo::new(move |_| {
        history
            .shown
            .get()
            .map_or((0, 0), |shown| (shown.view.series_count, shown.view.heat.labels.len()))
    });
    let title = move || {
        if sizes.get().0 == 1 { "Each test by history" } else { "Each series by history" }
    };
    let caption = move || match sizes.get() {
        (series, rows) if rows < series => {
            format!("Error above each row's best, for an even sample of {rows} series.")
        }
        _ => "Error above each row's best. Click a cell to see it.".to_owned(),
    };
    let open = move |(x, y): (f64, f64)| {
        if let Some(&(series, shift)) =
            history.shown.get().as_ref().and_then(|shown| shown.view.heat.sources.get(y as usize))
        {
            history.choice.set(Some(WindowChoice {
                series: Some(series),
                shift,
                history: x as usize,
            }));
        }
    };
    view! {
        <ChartCard
            name="heat-map"
            title=Signal::derive(title)
            caption=Signal::derive(caption)
            figure=move |palette| {
                history
                    .shown
                    .get()
                    .map(|shown| charts::heat(&shown.view.plan, &shown.view.heat, palette))
            }
            numbers=move || {
                history
                    .shown
                    .get()
                    .map(|shown| charts::heat_numbers(&shown.view.plan, &shown.view.heat))
            }
            on_click=open
        >
            <DownloadButton
                label="All cells CSV"
                file_name="cells.csv"
                bytes=move || history.export(Export::Cells)
            />
        </ChartCard>
    }
}

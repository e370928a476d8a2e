//! A chart with its title, its downloads, and its numbers as a table.

use std::rc::Rc;

use ::plotly::Plot;
use futures::lock::Mutex;
use gloo::timers::future::TimeoutFuture;
use leptos::{html::Div, prelude::*};

use super::{plotly, table::NumbersTable};
use crate::{
    charts::{Numbers, Palette},
    state::Theme,
};

/// Charts that appear together are first drawn one by one, so that the top one shows at once and
/// the page keeps answering.
fn turn_to_draw() -> RwSignal<bool> {
    const PAUSE_MILLISECONDS: u32 = 16;
    thread_local! {
        static DRAW_LOCK: Rc<Mutex<()>> = Rc::default();
    }
    let is_due = RwSignal::new(false);
    let draw_lock = DRAW_LOCK.with(Rc::clone);
    leptos::task::spawn_local(async move {
        let _held = draw_lock.lock().await;
        if is_due.try_set(true).is_none() {
            // The drawing follows at once, and the pause must come after it.
            TimeoutFuture::new(0).await;
            TimeoutFuture::new(PAUSE_MILLISECONDS).await;
        }
    });
    is_due
}

#[component]
pub fn ChartCard(
    /// The chart's id in the page, and the name of its saved pictures.
    name: &'static str,
    #[prop(into)] title: Signal<String>,
    #[prop(into)] caption: Signal<String>,
    /// Nothing leaves the last figure in place.
    figure: impl Fn(&Palette) -> Option<Plot> + 'static,
    numbers: impl Fn() -> Option<Numbers> + Send + Sync + 'static,
    /// With nothing to draw, the caption stands alone.
    #[prop(optional, into)]
    is_empty: Signal<bool>,
    /// Such as "low".
    #[prop(optional)]
    size: &'static str,
    /// Gets the x and y of a clicked point.
    #[prop(optional, into)]
    on_click: Option<Callback<(f64, f64)>>,
    /// What follows the chart in its card.
    #[prop(optional, into)]
    below: ViewFn,
    /// Further buttons and controls.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let canvas = NodeRef::<Div>::new();
    let palette = expect_context::<Theme>().palette;
    let shows_table = RwSignal::new(false);
    let has_failed = RwSignal::new(false);
    let numbers = Memo::new(move |_| numbers().unwrap_or_default());
    let is_due = turn_to_draw();
    Effect::new(move |was_drawn: Option<bool>| {
        let was_drawn = was_drawn.unwrap_or_default();
        let Some(element) = canvas.get() else { return was_drawn };
        if !is_due.get() || is_empty.get() {
            return was_drawn;
        }
        let Some(plot) = figure(&palette.read()) else { return was_drawn };
        let is_drawn = plotly::draw(&element, &plot).is_ok();
        has_failed.set(!is_drawn);
        if let Some(on_click) = on_click.filter(|_| is_drawn && !was_drawn) {
            plotly::on_click(&element, move |x, y| on_click.run((x, y)));
        }
        was_drawn || is_drawn
    });
    on_cleanup(move || {
        if let Some(element) = canvas.try_get_untracked().flatten() {
            plotly::release(element.into());
        }
    });
    let save = move |format: &'static str| {
        let save = move |_| {
            has_failed.set(
                canvas.get().is_none_or(|element| plotly::save(&element, name, format).is_err()),
            )
        };
        view! {
            <button class="quiet" aria-label=format!("Save the chart as {format}") on:click=save>
                {format.to_uppercase()}
            </button>
        }
    };
    view! {
        <section class="card chart-card" id=name aria-label=title>
            <header>
                <div>
                    <h2>{title}</h2>
                    <p class="caption">{caption}</p>
                </div>
            </header>
            <div
                class=format!("chart {size}")
                class:clickable=on_click.is_some()
                hidden=is_empty
                node_ref=canvas
                role="img"
                aria-label=title
            ></div>
            <Show when=move || has_failed.get()>
                <p class="problem">"The chart could not be drawn. Its numbers are in the table."</p>
            </Show>
            <footer class="actions" hidden=is_empty>
                <button
                    class="quiet"
                    aria-expanded=move || shows_table.get().to_string()
                    on:click=move |_| shows_table.update(|shows| *shows = !*shows)
                >
                    "Table"
                </button>
                {save("png")}
                {save("svg")}
                {children.map(|children| children())}
            </footer>
            <Show when=move || shows_table.get() && !is_empty.get()>
                <NumbersTable label=title numbers />
            </Show>
            {below.run()}
        </section>
    }
}

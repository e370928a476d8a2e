//! The card of one window.

use leptos::{html::Div, prelude::*};
use lookback_studies::{history::CheckPlan, present::history::WindowChoice};

use crate::{
    charts::window as charts,
    components::{ChartCard, ProblemBanner},
    state::History,
};

#[component]
pub fn WindowCard() -> impl IntoView {
    let history = expect_context::<History>();
    let is_open = Memo::new(move |_| history.window.get().is_some());
    let both = move || history.window.get().zip(history.shown.get());
    let title = move || {
        both().map_or(String::new(), |(window, shown)| {
            format!(
                "{}, from {}",
                window.id,
                shown.view.plan.fitting.calendar.duration(window.used.len())
            )
        })
    };
    let caption = move || {
        let Some((window, shown)) = both() else { return String::new() };
        let measure = shown.view.plan.measure;
        let typical = if history.choice.get().is_some_and(|choice| choice.shift.is_none()) {
            "A typical test at this length. "
        } else {
            ""
        };
        format!(
            "{typical}At shift {}, the model {} had a {} of {}.",
            window.shift,
            window.model,
            measure.name(),
            measure.display(window.error)
        )
    };
    let picker = move |label: &'static str,
                       values: fn(&CheckPlan) -> &Vec<usize>,
                       change: fn(&mut WindowChoice, usize),
                       current: fn(&WindowChoice) -> Option<usize>| {
        let exact = move || {
            history.window.get().map(|window| WindowChoice {
                series: Some(window.series),
                shift: Some(window.shift),
                history: window.history,
            })
        };
        let pick = move |event| {
            if let (Some(mut choice), Ok(value)) = (exact(), event_target_value(&event).parse()) {
                change(&mut choice, value);
                history.choice.set(Some(choice));
            }
        };
        let option = move |&value: &usize| {
            view! {
                <option prop:selected=move || {
                    exact().and_then(|choice| current(&choice)) == Some(value)
                }>{value}</option>
            }
        };
        let options = move || {
            history
                .shown
                .get()
                .map(|shown| values(&shown.view.plan).iter().map(option).collect_view())
        };
        view! { <label class="inline">{label}<select on:change=pick>{options}</select></label> }
    };
    let card = NodeRef::<Div>::new();
    Effect::new(move || {
        history.choice.track();
        let options = web_sys::ScrollIntoViewOptions::new();
        options.set_block(web_sys::ScrollLogicalPosition::Nearest);
        if let Some(card) = card.get() {
            card.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
    view! {
        <ProblemBanner problem=move || history.window.problem() />
        <Show when=move || is_open.get()>
            <div node_ref=card class:stale=move || history.window.is_stale()>
                <ChartCard
                    name="window"
                    title=Signal::derive(title)
                    caption=Signal::derive(caption)
                    figure=move |palette| {
                        history.window.get().map(|window| charts::window(&window, palette))
                    }
                    numbers=move || {
                        history.window.get().map(|window| charts::window_numbers(&window))
                    }
                >
                    {picker(
                        "History",
                        |plan| &plan.lengths,
                        |choice, length| choice.history = length,
                        |choice| Some(choice.history),
                    )}
                    {picker(
                        "Shift",
                        |plan| &plan.shifts,
                        |choice, shift| choice.shift = Some(shift),
                        |choice| choice.shift,
                    )}
                    <button class="quiet" on:click=move |_| history.choice.set(None)>
                        "Close"
                    </button>
                </ChartCard>
            </div>
        </Show>
    }
}

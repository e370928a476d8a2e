//! The fields for holidays and the user's own events.

use leptos::prelude::*;
use lookback_series::{Holiday, Holidays};
use web_sys::HtmlInputElement;

use crate::{
    components::{LinesField, SelectField, TickField, keyword_choices},
    engine::{Source, calls::ReadEvents},
    state::{Data, Form, Latest},
};

#[component]
pub fn EventFields(#[prop(optional)] open: bool) -> impl IntoView {
    let (form, data) = (expect_context::<Form>(), expect_context::<Data>());
    let has_inputs = move || data.view.get().is_some_and(|view| !view.report.inputs.is_empty());
    view! {
        <details id="holidays-and-events" open=open>
            <summary>"Holidays and events"</summary>
            <HolidayTicks />
            <LinesField
                option="events"
                default="Sale: 2025-03-01 to 2025-03-07\nClosed: 2025-12-26"
            />
            <EventFile />
            <Show when=has_inputs>
                <SelectField
                    option="futureinputs"
                    default="Given in the file"
                    choices=keyword_choices(&[("forecast", "Forecast where missing")])
                />
            </Show>
            <Show when=move || !form.get("reject").is_empty()>
                <LinesField option="reject" default="" />
            </Show>
        </details>
    }
}

#[component]
fn HolidayTicks() -> impl IntoView {
    let (form, data) = (expect_context::<Form>(), expect_context::<Data>());
    let is_daily = move || data.view.get().is_some_and(|view| view.calendar.week().is_some());
    let chosen = Memo::new(move |_| match form.get("holidays") {
        typed if typed.is_empty() && is_daily() => Holidays::US,
        typed => typed.parse().unwrap_or(Holidays::NONE),
    });
    let summary = move || match (form.get("holidays").is_empty(), chosen.get().iter().count()) {
        (true, 0) => "Automatic: none".into(),
        (true, _) => "Automatic: all, for auto and calendar".into(),
        (false, count) => format!("{count} of 16"),
    };
    let tick = move |holiday: Holiday| {
        let toggle = move |event| {
            form.set(
                "holidays",
                chosen.get().with(holiday, event_target_checked(&event)).to_string(),
            )
        };
        view! {
            <label class="tick">
                <input
                    type="checkbox"
                    prop:checked=move || chosen.get().contains(holiday)
                    on:change=toggle
                />
                {holiday.name()}
            </label>
        }
    };
    let preset = move |(label, value): (&'static str, &'static str)| {
        view! {
            <button class="quiet" on:click=move |_| form.set("holidays", value.into())>
                {label}
            </button>
        }
    };
    view! {
        <TickField option="holidays" summary=Signal::derive(summary)>
            <div class="actions">
                {[("All", "US"), ("None", "none"), ("Automatic", "")].map(preset)}
            </div>
            {Holidays::US.iter().map(tick).collect_view()}
        </TickField>
    }
}

#[component]
fn EventFile() -> impl IntoView {
    let (form, data) = (expect_context::<Form>(), expect_context::<Data>());
    let (problem, reading) = (RwSignal::new(None), Latest::new());
    let choose = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        input.set_value("");
        // A colleague's file most likely writes its dates as the data does.
        let style = data.view.get().and_then(|view| view.account.dates);
        reading.start(async move {
            let events = async { Source::open(&file)?.ask(ReadEvents { style }).await }.await;
            let added = events.map(|events| {
                form.set("events", format!("{}\n{events}", form.get("events").trim()).trim().into())
            });
            problem.try_set(added.err().map(|problem| problem.message));
        });
    };
    view! {
        <div class="field">
            <label class="button">
                <input id="event-file" type="file" class="unseen" on:change=choose />
                "Add events from a file"
            </label>
            <span class="caption">
                "One row for each: a name, a date, and perhaps a last date."
            </span>
            <span class="problem" aria-live="polite">
                {problem}
            </span>
        </div>
    }
}

//! The fields for holidays and the user's own events.

use leptos::prelude::*;
use lookback_series::{Holiday, Holidays, OptionName};
use lookback_studies::EventList;
use web_sys::HtmlInputElement;

use crate::{
    components::{OptionField, TickField},
    engine::{Source, calls::ReadEvents},
    state::{Data, Form, Latest},
};

#[component]
pub fn EventFields(#[prop(optional)] open: bool) -> impl IntoView {
    let form = expect_context::<Form>();
    let data = expect_context::<Data>();
    let has_inputs = move || data.view.get().is_some_and(|view| !view.report.inputs.is_empty());
    view! {
        <details id="holidays-and-events" open=open>
            <summary>"Holidays and events"</summary>
            <HolidayTicks />
            <OptionField name=OptionName::Events />
            <EventFile />
            <Show when=has_inputs>
                <OptionField name=OptionName::FutureInputs />
            </Show>
            <Show when=move || form.is_set(OptionName::Reject)>
                <OptionField name=OptionName::Reject />
            </Show>
        </details>
    }
}

#[component]
fn HolidayTicks() -> impl IntoView {
    let form = expect_context::<Form>();
    let data = expect_context::<Data>();
    let is_daily = move || data.view.get().is_some_and(|view| view.calendar.week().is_some());
    let chosen = Memo::new(move |_| match form.get(OptionName::Holidays) {
        typed if typed.is_empty() && is_daily() => Holidays::US,
        typed => typed.parse().unwrap_or(Holidays::NONE),
    });
    let summary = move || {
        let count = chosen.get().iter().count();
        if form.is_set(OptionName::Holidays) {
            format!("{count} of {}", Holidays::US.iter().count())
        } else if count == 0 {
            "Automatic: none".into()
        } else {
            "Automatic: all, for auto and calendar".into()
        }
    };
    let tick = move |holiday: Holiday| {
        let toggle = move |event| {
            form.set(
                OptionName::Holidays,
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
    let preset = move |(label, holidays): (&'static str, Option<Holidays>)| {
        let choose = move |_| {
            form.set(
                OptionName::Holidays,
                holidays.map(|chosen| chosen.to_string()).unwrap_or_default(),
            )
        };
        view! {
            <button class="quiet" on:click=choose>
                {label}
            </button>
        }
    };
    let presets =
        [("All", Some(Holidays::US)), ("None", Some(Holidays::NONE)), ("Automatic", None)];
    view! {
        <TickField name=OptionName::Holidays summary=Signal::derive(summary)>
            <div class="actions">{presets.map(preset)}</div>
            {Holidays::US.iter().map(tick).collect_view()}
        </TickField>
    }
}

#[component]
fn EventFile() -> impl IntoView {
    let form = expect_context::<Form>();
    let data = expect_context::<Data>();
    let problem = RwSignal::new(None);
    let reading = Latest::new();
    let choose = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        input.set_value("");
        // A colleague's file most likely writes its dates as the data does.
        let style = data.view.get().and_then(|view| view.account.dates);
        reading.start(async move {
            let events = async { Source::open(&file)?.ask(ReadEvents { style }).await }.await;
            let added = events.map(|events| {
                let typed = form.get(OptionName::Events);
                let all = format!("{}\n{}", typed.trim(), EventList(&events));
                form.set(OptionName::Events, all.trim().into());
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

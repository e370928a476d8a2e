//! A file that is being read, or that is held up by a question or an error.

use leptos::{html, prelude::*};
use lookback_series::{
    Choice, OptionName, Problem,
    words::{list, quoted},
};

use crate::state::{Data, Incoming};

#[component]
pub fn IncomingFile() -> impl IntoView {
    let data = expect_context::<Data>();
    let dismiss = move |label: &'static str| view! { <button on:click=move |_| data.dismiss_incoming()>{label}</button> };
    move || {
        let Incoming { name, problem, .. } = data.incoming.get()?;
        let Some(problem) = problem else {
            let reading = view! {
                <div class="banner delayed" role="status">
                    <progress aria-label="Reading"></progress>
                    <span>"Reading "{name}</span>
                    {dismiss("Cancel")}
                </div>
            };
            return Some(reading.into_any());
        };
        let is_question = !problem.choices.is_empty();
        let choose = move |option, value: &str| data.answer(option, value);
        let stays = data
            .file
            .get()
            .map(|file| view! { <p class="caption">{file.name}" is still open."</p> });
        // The focus brings it into view, wherever on the page the file was chosen.
        let card = NodeRef::<html::Section>::new();
        card.on_load(|card| _ = card.focus());
        let blocked = view! {
            <section
                class="card incoming"
                class:refused=!is_question
                role="alert"
                id="incoming"
                tabindex="-1"
                node_ref=card
            >
                <h2>
                    {if is_question {
                        format!("One question about {name}")
                    } else {
                        format!("{name} could not be read")
                    }}
                </h2>
                <p>{problem.message.clone()}</p>
                <ChoiceButtons problem choose />
                <div class="actions">
                    {dismiss(if is_question { "Cancel" } else { "Close" })}{stays}
                </div>
            </section>
        };
        Some(blocked.into_any())
    }
}

/// Names the files that came together with the one that was taken.
#[component]
pub fn PassedOver() -> impl IntoView {
    let names = expect_context::<Data>().passed_over;
    let text = move || {
        let others = list(names.read().iter().map(|name| quoted(name)), 3);
        format!("Lookback reads one file at a time, so it took the first and left out {others}.")
    };
    view! {
        <Show when=move || !names.read().is_empty()>
            <div class="banner undo" id="passed-over" role="alert">
                <p>{text}</p>
                <button class="quiet" on:click=move |_| names.set(Vec::new())>
                    "Close"
                </button>
            </div>
        </Show>
    }
}

/// The readings that a question offers, side by side.
#[component]
pub fn ChoiceButtons(
    problem: Problem,
    choose: impl Fn(OptionName, &str) + Copy + 'static,
) -> impl IntoView {
    let option = problem.option?;
    let button = |Choice { value, meaning }| {
        let label = value.clone();
        view! {
            <button class="sample" on:click=move |_| choose(option, &value)>
                <strong>{meaning}</strong>
                <span>{label}</span>
            </button>
        }
    };
    let buttons = problem.choices.into_iter().map(button).collect_view();
    Some(view! { <div class="choices">{buttons}</div> })
}

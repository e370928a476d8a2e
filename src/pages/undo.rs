//! Says what became of the settings when they were replaced, and offers the way back.

use leptos::prelude::*;
use lookback_series::{OptionName, words::quoted};
use lookback_studies::Study;

use crate::{
    components::{Notes, answer_in_words},
    state::{Change, Data, Dropped},
};

fn summary(change: &Change, name: &str) -> String {
    match change {
        Change::Opened => format!("Opened {name}."),
        Change::OpenedAfresh => {
            format!("Opened {name} with fresh settings, as its columns differ.")
        }
        Change::OpenedWithSettings(dropped) if dropped.is_empty() => {
            format!("Opened {name} with the same settings.")
        }
        Change::OpenedWithSettings(_) => format!("Opened {name} with the same settings, except:"),
        Change::PastedCall => "The SAS call replaced your settings.".into(),
        Change::Reset => "The settings were reset.".into(),
        Change::WentBack => format!("Back at {name}, as you left it."),
    }
}

fn explain(dropped: &Dropped) -> String {
    let label =
        |&name: &OptionName| Study::Read.option(name).map_or(name.keyword(), |spec| spec.label);
    match dropped {
        Dropped::Column { option, name } => {
            format!("{}: this file has no column {}.", label(option), quoted(name))
        }
        Dropped::Setting { option, value } => {
            format!("{}: {} does not fit this file.", label(option), quoted(value))
        }
        Dropped::Answer { option, value } => {
            let answer = answer_in_words(*option, value);
            format!("This file is judged afresh, without your earlier answer that {answer}.")
        }
    }
}

#[component]
pub fn UndoBanner() -> impl IntoView {
    let data = expect_context::<Data>();
    move || {
        let undo = data.undo.get();
        let change = undo.change.as_ref()?;
        let notes: Vec<String> = match change {
            Change::OpenedWithSettings(dropped) => dropped.iter().map(explain).collect(),
            _ => Vec::new(),
        };
        let mut labels: Vec<String> = Vec::new();
        let mut buttons = Vec::new();
        for (position, snapshot) in undo.snapshots.iter().enumerate() {
            let label = if data.is_open(&snapshot.file) {
                "Back to the earlier settings".into()
            } else {
                format!("Back to {}", snapshot.file.name)
            };
            let repeats = labels.iter().filter(|&known| *known == label).count();
            labels.push(label.clone());
            let label = if repeats == 0 { label } else { format!("{label} ({})", repeats + 1) };
            buttons
                .push(view! { <button on:click=move |_| data.go_back(position)>{label}</button> });
        }
        let dismiss = if undo.holds_unsaved_work() { "Discard earlier work" } else { "Close" };
        Some(view! {
            <div class="banner undo" id="undo" role="status">
                <div>
                    <p>{summary(change, &data.file.get()?.name)}</p>
                    <Notes notes />
                </div>
                <div class="actions">
                    {buttons} <button class="quiet" on:click=move |_| data.dismiss_undo()>
                        {dismiss}
                    </button>
                </div>
            </div>
        })
    }
}

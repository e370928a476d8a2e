//! The settings of the history check.

use leptos::prelude::*;
use lookback_models::{Family, ModelSpec};
use lookback_series::words::list;
use lookback_studies::{Study, history::Design};

use crate::{
    components::{SelectField, TextField, keyword_choices, stat_choices},
    pages::model_fields::ModelFields,
    state::{Data, Form, History},
};

const AGGREGATES: &[(&str, &str)] = &[
    ("median", "Median"),
    ("mean", "Mean"),
    ("min", "Minimum"),
    ("q1", "Lower quartile"),
    ("q3", "Upper quartile"),
    ("p90", "90th percentile"),
    ("max", "Maximum"),
    ("std", "Standard deviation"),
];

fn step(values: &[usize]) -> String {
    match values {
        [first, second, .., before, last] if second - first != last - before => "varies".into(),
        [first, second, ..] => (second - first).to_string(),
        _ => "1".into(),
    }
}

fn last(values: &[usize]) -> String {
    values.last().map(usize::to_string).unwrap_or_default()
}

#[component]
pub fn HistorySettings() -> impl IntoView {
    let history = expect_context::<History>();
    let form = expect_context::<Form>();
    let data = expect_context::<Data>();
    let used = move |read: fn(&Design) -> String| {
        Signal::derive(move || {
            history.shown.get().map(|shown| read(&shown.view.design)).unwrap_or_default()
        })
    };

    let automatic_stat = Signal::derive(move || match used(|design| design.stat.name()).get() {
        stat if !stat.is_empty() && form.get("stat").is_empty() => format!("Automatic: {stat}"),
        _ => "Automatic".into(),
    });
    view! {
        <aside class="card settings" aria-label="Settings">
            <header>
                <h2>"Settings"</h2>
                <button class="quiet" on:click=move |_| data.reset(Study::History)>
                    "Reset"
                </button>
            </header>
            <ModelFields />
            <Overlays />
            <div class="numbers-grid">
                <TextField option="minhist" default=used(|design| design.lengths[0].to_string()) />
                <TextField option="maxhist" default=used(|design| last(&design.lengths)) />
                <TextField
                    option="periodvalid"
                    default=used(|design| design.periodvalid.to_string())
                />
                <TextField option="shiftto" default=used(|design| last(&design.shifts)) />
            </div>
            <SelectField option="stat" default=automatic_stat choices=stat_choices() />
            <details id="more-settings">
                <summary>"More settings"</summary>
                <div class="numbers-grid">
                    <TextField
                        option="shiftfrom"
                        default=used(|design| design.shifts[0].to_string())
                    />
                    <TextField option="shiftby" default=used(|design| step(&design.shifts)) />
                    <TextField option="histby" default=used(|design| step(&design.lengths)) />
                    <TextField
                        option="seasonality"
                        default=used(|design| design.fitting.season.to_string())
                    />
                </div>
                <SelectField
                    option="aggrstat"
                    default="Default (median)"
                    choices=keyword_choices(AGGREGATES)
                />
                <SelectField
                    option="scoring"
                    default="Those after each history"
                    choices=keyword_choices(&[("fixed", "Always the last, as in SAS")])
                />
                <SelectField
                    option="short"
                    default="Use what history there is"
                    choices=keyword_choices(&[("drop", "Leave them out")])
                />
            </details>
            <CallBox />
        </aside>
    }
}

#[component]
fn Overlays() -> impl IntoView {
    let overlays = expect_context::<History>().overlays;
    let form = expect_context::<Form>();
    let tick = move |(name, family, _): (&'static str, Family, _)| {
        let model = ModelSpec::from(family);
        let toggle = move |_| {
            let mut models = overlays.get();
            match models.iter().position(|&known| known == model) {
                Some(position) => _ = models.remove(position),
                None => models.push(model),
            }
            form.set(
                History::OVERLAYS,
                models.iter().map(ModelSpec::to_string).collect::<Vec<_>>().join(";"),
            );
        };
        view! {
            <label class="tick">
                <input
                    type="checkbox"
                    prop:checked=move || overlays.read().contains(&model)
                    on:change=toggle
                />
                {name}
            </label>
        }
    };
    let summary = move || {
        if overlays.read().is_empty() { "No other model".into() } else { list(overlays.get(), 2) }
    };
    view! {
        <div class="field">
            <span class="label" id="overlays-label">
                "Compare with"
            </span>
            <details class="ticks" id="overlays">
                <summary aria-describedby="overlays-label">{summary}</summary>
                <div>{ModelSpec::NAMED.map(tick)}</div>
            </details>
        </div>
    }
}

#[component]
fn CallBox() -> impl IntoView {
    let data = expect_context::<Data>();
    let form = expect_context::<Form>();
    // The settings as the last draft left them.
    let drafted = StoredValue::new(None);
    let apply = move |event| {
        let program = event_target_value(&event);
        if !program.contains(')') {
            return;
        }
        if drafted.get_value() == Some(form.settings.get()) {
            data.amend_call(&program);
        } else {
            data.paste_call(&program);
        }
        drafted.set_value(Some(form.settings.get()));
    };
    view! {
        <details id="sas">
            <summary>"Paste a SAS macro call"</summary>
            <textarea
                id="sas-call"
                rows="5"
                spellcheck="false"
                aria-label="SAS macro call"
                placeholder="%ts_history_check_esm(y=sales, minhist=2, maxhist=48);"
                on:input=apply
            ></textarea>
        </details>
    }
}

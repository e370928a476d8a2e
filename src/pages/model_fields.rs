//! The fields that choose a model, for every page that fits one.

use leptos::prelude::*;
use lookback_models::{Family, ModelList, ModelSpec};
use lookback_studies::Study;

use super::event_fields::EventFields;
use crate::{
    components::{Choices, LinesField, SelectField, TextField, keyword_choices},
    state::Form,
};

pub const TRANSFORMS: &[(&str, &str)] = &[
    ("log", "Logarithm"),
    ("sqrt", "Square root"),
    ("logistic", "Logistic"),
    ("boxcox(0.25)", "Box-Cox, power 0.25"),
    ("boxcox(-0.5)", "Box-Cox, power -0.5"),
];

/// Every named model but the default.
pub fn model_choices() -> Choices {
    ModelSpec::NAMED[1..]
        .iter()
        .map(|(name, _, about)| (name.to_string(), format!("{about}: {name}")))
        .collect()
}

#[component]
pub fn ModelFields() -> impl IntoView {
    let form = expect_context::<Form>();
    let is_select = Memo::new(move |was: Option<&bool>| {
        // A list that is half typed must not hide its own field.
        form.job(Study::History)
            .map_or(was == Some(&true), |job| job.model().family == Family::Select)
    });
    let start_from_default = move |_| {
        let names: Vec<String> =
            ModelList::default().models().iter().map(ModelSpec::to_string).collect();
        form.set("sellist", names.join("\n"));
    };
    // A list alone asks for `select`, so it goes when the default model comes back. A list that
    // arrives at the same time, from a project or an undo, is meant.
    Effect::new(move |before: Option<(String, String)>| {
        let model = form.get("model");
        let list = form.get("sellist");
        if let Some((model_before, list_before)) = before
            && model.is_empty()
            && !model_before.is_empty()
            && list == list_before
        {
            form.set("sellist", String::new());
        }
        (model, list)
    });
    view! {
        <SelectField option="model" default="Automatic blend: auto" choices=model_choices() />
        <Show when=move || is_select.get()>
            <LinesField option="sellist" default="tsfsselect, or one model a line" />
            <button class="quiet" on:click=start_from_default>
                "Edit the 36 models of tsfsselect"
            </button>
            <div class="numbers-grid">
                <TextField option="holdout" default="0" />
            </div>
        </Show>
        <details id="own-model">
            <summary>"Transform, or write a model"</summary>
            <SelectField option="transform" default="None" choices=keyword_choices(TRANSFORMS) />
            <SelectField
                option="backtransform"
                default="Mean"
                choices=keyword_choices(&[("median", "Median")])
            />
            <label class="field">
                <span class="label">"A model of your own"</span>
                <input
                    spellcheck="false"
                    placeholder="arima(1,1,1)+drift"
                    prop:value=move || form.get("model")
                    on:input=move |event| form.set("model", event_target_value(&event))
                />
                <span class="caption">
                    "Such as boxcox(0.3) arima(1,0,1)+trend+dummies, or ucm(level, slope=0, trig, irregular)."
                </span>
            </label>
        </details>
        <EventFields />
    }
}

/// The dates that Explore and Models look at.
#[component]
pub fn DateRange() -> impl IntoView {
    view! {
        <div class="orders two">
            <TextField option="start" default="The start" keyboard="text" />
            <TextField option="end" default="The end" keyboard="text" />
        </div>
    }
}

//! The fields that choose a model, for every page that fits one.

use leptos::prelude::*;
use lookback_models::{Family, ModelList, ModelSpec};
use lookback_series::OptionName;
use lookback_studies::Study;

use super::event_fields::EventFields;
use crate::{components::OptionField, state::Form};

#[component]
pub fn ModelFields() -> impl IntoView {
    let form = expect_context::<Form>();
    let is_select = Memo::new(move |was: Option<&bool>| {
        // A list that is half typed must not hide its own field.
        form.job(Study::History).map_or(was == Some(&true), |job| {
            job.models().iter().any(|model| model.family == Family::Select)
        })
    });
    let start_from_default = move |_| {
        let names: Vec<String> =
            ModelList::default().models().iter().map(ModelSpec::to_string).collect();
        form.set(OptionName::SelList, names.join("\n"));
    };
    // A list alone asks for `select`, so it goes when the default model comes back. A list that
    // arrives at the same time, from a project or an undo, is meant.
    Effect::new(move |before: Option<(String, String)>| {
        let model = form.get(OptionName::Model);
        let list = form.get(OptionName::SelList);
        if let Some((model_before, list_before)) = before
            && model.is_empty()
            && !model_before.is_empty()
            && list == list_before
        {
            form.clear(OptionName::SelList);
        }
        (model, list)
    });
    view! {
        <OptionField name=OptionName::Model />
        <Show when=move || is_select.get()>
            <OptionField name=OptionName::SelList />
            <button class="quiet" on:click=start_from_default>
                "Edit the 36 models of tsfsselect"
            </button>
            <div class="numbers-grid">
                <OptionField name=OptionName::Holdout />
            </div>
        </Show>
        <details id="own-model">
            <summary>"Transform, or write a model"</summary>
            <OptionField name=OptionName::Transform />
            <OptionField name=OptionName::BackTransform />
            <label class="field">
                <span class="label">"A model of your own"</span>
                <input
                    spellcheck="false"
                    placeholder="arima(1,1,1)+drift"
                    prop:value=move || form.get(OptionName::Model)
                    on:input=move |event| form.set(OptionName::Model, event_target_value(&event))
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
            <OptionField name=OptionName::Start />
            <OptionField name=OptionName::End />
        </div>
    }
}

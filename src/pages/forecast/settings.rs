//! The settings of the forecast.

use leptos::prelude::*;

use crate::{
    components::{SelectField, TextField, keyword_choices},
    pages::model_fields::ModelFields,
    state::Form,
};

#[component]
pub fn ForecastSettings() -> impl IntoView {
    let form = expect_context::<Form>();
    view! {
        <aside class="card settings" aria-label="Settings">
            <h2>"Settings"</h2>
            <div class="numbers-grid">
                <TextField option="lead" default="12" />
                <TextField option="level" default="95%" keyboard="decimal" />
                <TextField option="service" default="95%" keyboard="decimal" />
            </div>
            <SelectField
                option="history"
                default="All of it"
                choices=keyword_choices(&[("recommended", "As the history check advises")])
            />
            <ModelFields />
            <details>
                <summary>"More settings"</summary>
                <label class="field">
                    <span class="label">"A length or start date for all"</span>
                    <input
                        placeholder="36, or 2021-03"
                        prop:value=move || form.get("history")
                        on:change=move |event| form.set("history", event_target_value(&event))
                    />
                </label>
                <TextField option="exclude" default="None" keyboard="text" />
                <div class="numbers-grid">
                    <TextField option="back" default="0" />
                </div>
                <SelectField
                    option="ranges"
                    default="Calibrated on past errors"
                    choices=keyword_choices(&[("model", "The model's own")])
                />
            </details>
            <Show when=move || !form.get("overrides").is_empty()>
                <button on:click=move |_| {
                    form.set("overrides", String::new())
                }>"Clear the settings of single series"</button>
            </Show>
        </aside>
    }
}

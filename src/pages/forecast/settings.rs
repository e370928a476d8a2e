//! The settings of the forecast.

use leptos::prelude::*;
use lookback_series::OptionName;

use crate::{components::OptionField, pages::model_fields::ModelFields, state::Form};

#[component]
pub fn ForecastSettings() -> impl IntoView {
    let form = expect_context::<Form>();
    view! {
        <aside class="card settings" aria-label="Settings">
            <h2>"Settings"</h2>
            <div class="numbers-grid">
                <OptionField name=OptionName::Lead />
                <OptionField name=OptionName::Level />
                <OptionField name=OptionName::Service />
            </div>
            <OptionField name=OptionName::History />
            <ModelFields />
            <details>
                <summary>"More settings"</summary>
                <label class="field">
                    <span class="label">"A length or start date for all"</span>
                    <input
                        placeholder="36, or 2021-03"
                        prop:value=move || form.get(OptionName::History)
                        on:change=move |event| {
                            form.set(OptionName::History, event_target_value(&event))
                        }
                    />
                </label>
                <OptionField name=OptionName::Exclude />
                <div class="numbers-grid">
                    <OptionField name=OptionName::Back />
                </div>
                <OptionField name=OptionName::Ranges />
            </details>
            <OptionField name=OptionName::Overrides />
        </aside>
    }
}

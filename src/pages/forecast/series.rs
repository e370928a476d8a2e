//! One series: its fan chart, how far it can be trusted, and its own settings.

use leptos::prelude::*;
use lookback_models::ModelSpec;
use lookback_series::OptionName;

use crate::{
    charts::forecast as charts,
    components::{ChartCard, NumbersTable, ProblemBanner, model_choice},
    pages::reasons::ReasonCards,
    state::{Forecast, Form},
};

#[component]
pub fn SeriesCard() -> impl IntoView {
    let forecast = expect_context::<Forecast>();
    let series = move || forecast.series.get();
    let id = Memo::new(move |_| series().map(|view| view.id.clone()).unwrap_or_default());
    let caption = move || series().map(|view| view.caption.clone()).unwrap_or_default();
    let parts = Memo::new(move |_| {
        series().map(|view| charts::model_numbers(&view.model)).unwrap_or_default()
    });
    view! {
        <ProblemBanner problem=move || forecast.series.problem() />
        <div
            class:stale=move || forecast.series.is_stale()
            hidden=move || forecast.series.problem().is_some()
        >
            <ChartCard
                name="fan"
                title=id
                caption=Signal::derive(caption)
                figure=move |palette| series().map(|view| charts::fan(&view, palette))
                numbers=move || series()?.fan.as_ref().map(charts::fan_numbers)
            />
        </div>
        <details class="banner screen-only" id="own-settings">
            <summary>"Change this series, or see its model"</summary>
            <div class="stack">
                <OwnFields id />
                <NumbersTable label="The parts of the model" numbers=parts />
            </div>
        </details>
    }
}

#[component]
fn OwnFields(id: Memo<String>) -> impl IntoView {
    let form = expect_context::<Form>();
    let own = move |option: OptionName| move || form.of_series(&id.get(), option);
    let set = move |option: OptionName| {
        move |event| form.set_for_series(&id.get(), option, event_target_value(&event))
    };
    let text = move |option, label: &'static str, placeholder: &'static str| {
        view! {
            <label class="field">
                <span class="label">{label}</span>
                <input placeholder=placeholder prop:value=own(option) on:change=set(option) />
            </label>
        }
    };
    let model = move |(value, label): (String, String)| {
        let name = value.clone();
        view! {
            <option value=value prop:selected=move || own(OptionName::Model)() == name>
                {label}
            </option>
        }
    };
    view! {
        <div class="own-fields">
            <label class="field">
                <span class="label">"Its model"</span>
                <select on:change=set(OptionName::Model)>
                    <option value="" prop:selected=move || own(OptionName::Model)().is_empty()>
                        "As for all series"
                    </option>
                    {ModelSpec::NAMED.map(model_choice).map(model)}
                </select>
            </label>
            {text(OptionName::History, "Its history", "all, 24 or 2021-03")}
            {text(OptionName::Exclude, "Its periods to leave out", "2020-03 to 2020-06")}
        </div>
    }
}

/// The reasons of the series that is shown, if it has the calendar model.
#[component]
pub fn SeriesReasons() -> impl IntoView {
    let forecast = expect_context::<Forecast>();
    let explained = Memo::new(move |_| {
        forecast.series.get().map(|view| view.explained.clone()).unwrap_or_default()
    });
    view! { <ReasonCards explained /> }
}

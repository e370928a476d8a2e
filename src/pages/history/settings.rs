//! The settings of the history check.

use leptos::prelude::*;
use lookback_models::{Family, ModelSpec};
use lookback_series::{OptionName, words::list};
use lookback_studies::{Study, history::CheckPlan};

use crate::{
    components::OptionField,
    pages::model_fields::ModelFields,
    state::{Data, Form, History},
};

fn step(values: &[usize]) -> String {
    match values {
        [first, second, .., before, last] if second - first != last - before => "varies".into(),
        [first, second, ..] => (second - first).to_string(),
        _ => "1".into(),
    }
}

fn first(values: &[usize]) -> String {
    values.first().map(usize::to_string).unwrap_or_default()
}

fn last(values: &[usize]) -> String {
    values.last().map(usize::to_string).unwrap_or_default()
}

#[component]
pub fn HistorySettings() -> impl IntoView {
    let history = expect_context::<History>();
    let data = expect_context::<Data>();
    let used = move |read: fn(&CheckPlan) -> String| {
        Signal::derive(move || history.shown.get().map(|shown| read(&shown.view.plan)))
    };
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
                <OptionField name=OptionName::MinHist found=used(|plan| first(&plan.lengths)) />
                <OptionField name=OptionName::MaxHist found=used(|plan| last(&plan.lengths)) />
                <OptionField
                    name=OptionName::PeriodValid
                    found=used(|plan| plan.origins.periods.to_string())
                />
                <OptionField name=OptionName::ShiftTo found=used(|plan| last(&plan.shifts)) />
            </div>
            <OptionField name=OptionName::Stat found=used(|plan| plan.measure.name()) />
            <details id="more-settings">
                <summary>"More settings"</summary>
                <OptionField name=OptionName::Exclude />
                <div class="numbers-grid">
                    <OptionField name=OptionName::ShiftFrom />
                    <OptionField name=OptionName::ShiftBy found=used(|plan| step(&plan.shifts)) />
                    <OptionField name=OptionName::HistBy found=used(|plan| step(&plan.lengths)) />
                    <OptionField
                        name=OptionName::Seasonality
                        found=used(|plan| plan.fitting.season.to_string())
                    />
                </div>
                <OptionField name=OptionName::AggrStat />
                <OptionField name=OptionName::Scoring />
                <OptionField name=OptionName::Short />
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
                OptionName::Overlays,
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

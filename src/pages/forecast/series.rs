//! One series: its fan chart, how far it can be trusted, and its own settings.

use leptos::prelude::*;
use lookback_series::words::decimals;
use lookback_studies::{Fitting, forecast::Accuracy};

use crate::{
    charts::forecast as charts,
    components::{ChartCard, NumbersTable, ProblemBanner},
    pages::{
        model_fields::model_choices,
        reasons::{Explained, ReasonCards},
    },
    state::{Forecast, Form},
};

fn track_record(accuracy: Option<Accuracy>, fitting: &Fitting) -> String {
    let Some(Accuracy { periods, mape, bias, naive_mape, naive_bias }) = accuracy else {
        return "It could not be tested on unseen periods: there is too little history, or they are all zero.".into();
    };
    let record = |mape: f64, bias: f64| {
        format!(
            "off by {}% on average, and {}% too {} in total",
            decimals(mape, 1),
            decimals(bias.abs(), 1),
            if bias < 0.0 { "low" } else { "high" }
        )
    };

    format!(
        "Tested on the last {}, it was {}. The simple rule \"{}\" was {}.",
        fitting.calendar.duration(periods),
        record(mape, bias),
        fitting.reference_name(),
        record(naive_mape, naive_bias)
    )
}

#[component]
pub fn SeriesCard() -> impl IntoView {
    let forecast = expect_context::<Forecast>();
    let series = move || forecast.series.get();
    let level = move || forecast.view().map_or(0.0, |view| view.design.level);
    let id = Memo::new(move |_| series().map(|view| view.id.clone()).unwrap_or_default());
    let caption = move || match series().as_deref().map(|view| &view.forecast).zip(forecast.view())
    {
        Some((Ok(one), view)) => {
            format!("{} {}", one.explanation, track_record(one.accuracy, &view.design.fitting))
        }
        Some((Err(reason), _)) => format!("There is no forecast, because {reason}."),
        None => String::new(),
    };
    let parts = Memo::new(move |_| {
        series()
            .and_then(|view| Some(charts::model_numbers(view.forecast.as_ref().ok()?)))
            .unwrap_or_default()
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
                figure=move |palette| series().map(|view| charts::fan(&view, level(), palette))
                numbers=move || {
                    Some(charts::fan_numbers(series()?.forecast.as_ref().ok()?, level()))
                }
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
    let own = move |option: &'static str| move || form.own(&id.get(), option);
    let set = move |option: &'static str| {
        move |event| form.set_own(&id.get(), option, event_target_value(&event))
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
            <option value=value prop:selected=move || own("model")() == name>
                {label}
            </option>
        }
    };
    let choices = [
        (String::new(), "As for all series".into()),
        ("auto".into(), "Automatic blend: auto".into()),
    ]
    .into_iter()
    .chain(model_choices());
    view! {
        <div class="own-fields">
            <label class="field">
                <span class="label">"Its model"</span>
                <select on:change=set("model")>{choices.map(model).collect_view()}</select>
            </label>
            {text("history", "Its history", "all, 24 or 2021-03")}
            {text("exclude", "Its periods to leave out", "2020-03 to 2020-06")}
        </div>
    }
}

/// The reasons of the series that is shown, if it has the calendar model.
#[component]
pub fn SeriesReasons() -> impl IntoView {
    let forecast = expect_context::<Forecast>();
    let explain = move || {
        let view = forecast.series.get()?;
        let one = view.forecast.as_ref().ok()?;
        let mut dates: Vec<String> =
            one.dates.iter().filter_map(|date| Some(date.split('T').next()?.into())).collect();
        dates.dedup();
        Some(Explained {
            id: view.id.clone(),
            reasons: one.reasons.clone(),
            dates,
            past: view.past.clone(),
            outliers: one.outliers.clone(),
        })
    };
    view! { <ReasonCards explained=Memo::new(move |_| explain().unwrap_or_default()) /> }
}

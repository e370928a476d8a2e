//! A form that writes a model's name, which can then be edited.

use std::collections::BTreeMap;

use leptos::prelude::*;
use lookback_models::{Family, ModelSpec};
use lookback_series::OptionName;
use lookback_studies::{Preset, Study};

use super::ModelChoices;
use crate::components::{Choices, choices_of, keyword_choices, model_choice};

const KINDS: &[(&str, &str)] = &[
    ("arima", "ARIMA"),
    ("smoothing", "Exponential smoothing"),
    ("ucm", "Unobserved components"),
    ("learned", "Machine learning"),
    ("other", "Automatic, or simple"),
];
/// Each order's name, label and highest value.
const ORDERS: [(&str, &str, u8); 6] = [
    ("p", "AR (p)", 5),
    ("d", "Diff. (d)", 2),
    ("q", "MA (q)", 5),
    ("P", "Season P", 2),
    ("D", "Season D", 2),
    ("Q", "Season Q", 2),
];
const TERMS: [(&str, &str); 3] = [
    ("+trend", "Drift, or a straight trend"),
    ("+dummies", "Seasonal dummies"),
    ("+noinputs", "Leave out any inputs"),
];
const COMPONENTS: [(&str, &str); 4] =
    [("level", "Level"), ("slope", "Slope"), ("season", "Season"), ("irregular", "Irregular")];
const VARIANCES: &[(&str, &str)] =
    &[("", "Free variance"), ("=0", "Variance of 0"), ("absent", "None")];

/// What each control is set to.
type Picks = BTreeMap<&'static str, String>;

fn named(kind: &str) -> Choices {
    let kind_of = |family: Family| match family {
        Family::Esm(_) => "smoothing",
        Family::Learned(_) => "learned",
        Family::Arima(_) | Family::Ucm(_) => "",
        Family::Auto
        | Family::Select
        | Family::AutoArima
        | Family::Theta
        | Family::Intermittent(_)
        | Family::Regression(_)
        | Family::RandomWalk(_)
        | Family::Calendar
        | Family::Allocation => "other",
    };
    let own = ModelSpec::NAMED.into_iter().filter(|&(_, family, _)| kind_of(family) == kind);
    own.map(model_choice).collect()
}

/// Those that a forecast offers.
fn transforms() -> Choices {
    let Some(spec) = Study::Forecast.option(OptionName::Transform) else { return Choices::new() };
    let mut choices = choices_of(spec.kind);
    if let Preset::Unset(label) = spec.default {
        choices.insert(0, (String::new(), label.into()));
    }
    choices
}

fn notation(picks: &Picks) -> String {
    let pick = |name: &str| picks.get(name).map_or("", String::as_str);
    let terms: String = TERMS.map(|(term, _)| pick(term)).concat();
    let model = match pick("kind") {
        "arima" => {
            let [p, d, q, seasonal_p, seasonal_d, seasonal_q] = ORDERS.map(|(name, ..)| pick(name));
            format!("arima({p},{d},{q})({seasonal_p},{seasonal_d},{seasonal_q}){terms}")
        }
        "ucm" => {
            let kept = COMPONENTS.iter().filter(|(name, _)| pick(name) != "absent");
            let parts: Vec<String> = kept
                .map(|&(name, _)| {
                    format!("{}{}", if name == "season" { pick("shape") } else { name }, pick(name))
                })
                .collect();
            format!("ucm({}){terms}", parts.join(","))
        }
        kind => picks.get(kind).cloned().unwrap_or_default(),
    };
    let text = format!("{} {model}", pick(OptionName::Transform.keyword()));
    text.parse::<ModelSpec>().map_or(text.trim().into(), |model| model.to_string())
}

#[component]
pub fn Builder() -> impl IntoView {
    let choices = expect_context::<ModelChoices>();
    let first =
        |kind| (kind, named(kind).first().map(|(name, _)| name.clone()).unwrap_or_default());
    let start = [
        ("kind", "arima"),
        ("p", "0"),
        ("d", "1"),
        ("q", "1"),
        ("P", "0"),
        ("D", "0"),
        ("Q", "0"),
        ("shape", "season"),
    ];
    let picks: RwSignal<Picks> = RwSignal::new(
        start
            .map(|(name, value)| (name, value.into()))
            .into_iter()
            .chain(["smoothing", "learned", "other"].map(first))
            .collect(),
    );
    let text = RwSignal::new(String::new());
    let problem = RwSignal::new(None);
    Effect::new(move || text.set(notation(&picks.read())));
    let set = move |name: &'static str, value: String| _ = picks.write().insert(name, value);
    let select = move |name: &'static str, label: &'static str, options: Choices| {
        let chosen = picks.read_untracked().get(name).cloned().unwrap_or_default();
        let option = |(value, label): (String, String)| {
            let is_chosen = value == chosen;
            view! {
                <option value=value selected=is_chosen>
                    {label}
                </option>
            }
        };
        view! {
            <label class="field">
                <span class="label">{label}</span>
                <select
                    id=format!("build-{name}")
                    on:change=move |event| set(name, event_target_value(&event))
                >
                    {options.into_iter().map(option).collect_view()}
                </select>
            </label>
        }
    };
    let tick = move |(term, label): (&'static str, &'static str)| {
        let toggle =
            move |event| set(term, if event_target_checked(&event) { term } else { "" }.into());
        view! {
            <label class="tick">
                <input
                    type="checkbox"
                    prop:checked=move || {
                        picks.read().get(term).is_some_and(|value| !value.is_empty())
                    }
                    on:change=toggle
                />
                {label}
            </label>
        }
    };
    let kind = Memo::new(move |_| {
        KINDS.iter().map(|&(kind, _)| kind).find(|kind| picks.read()["kind"] == *kind)
    });
    let controls = move || match kind.get() {
        Some("arima") => {
            let order = |(name, label, highest): (_, _, u8)| {
                select(
                    name,
                    label,
                    (0..=highest).map(|order| (order.to_string(), order.to_string())).collect(),
                )
            };
            view! {
                <div class="orders">{ORDERS.map(order)}</div>
                <div>{TERMS.map(tick)}</div>
            }
            .into_any()
        }
        Some("ucm") => {
            let shapes = keyword_choices(&[("season", "Dummies"), ("trig", "Trigonometric")]);
            view! {
                {COMPONENTS.map(|(name, label)| select(name, label, keyword_choices(VARIANCES)))}
                {select("shape", "Form of the season", shapes)}
                <p class="caption">
                    "To fix a variance at another number, write it in the name, as in level=2.5."
                </p>
                <div>{TERMS.map(tick)}</div>
            }
            .into_any()
        }
        kind => kind.map(|kind| select(kind, "Model", named(kind))).into_any(),
    };
    let add = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        problem
            .set(text.get().parse::<ModelSpec>().map(|model| choices.add(model.to_string())).err());
    };
    view! {
        <form class="builder" on:submit=add>
            <h2>"Build a model"</h2>
            {select("kind", "Kind", keyword_choices(KINDS))}
            {controls}
            {select(OptionName::Transform.keyword(), "Transform", transforms())}
            <label class="field">
                <span class="label">"Its name, which you can edit"</span>
                <input id="built" spellcheck="false" autocomplete="off" bind:value=text />
                <span class="problem" aria-live="polite">
                    {problem}
                </span>
            </label>
            <button class="primary">"Add to the comparison"</button>
        </form>
    }
}

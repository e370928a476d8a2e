//! Form fields, each bound to an option by its name.

use leptos::prelude::*;
use lookback_models::ErrorMeasure;
use lookback_studies::{OptionSpec, Problem, Switch};

use crate::state::Form;

/// The options that SAS has under the same name.
const SAS_NAMES: &str = "tsid y timeid interval accumulate setmissing seasonality model minhist maxhist \
    shiftfrom shiftto shiftby periodvalid stat aggrstat sellist holdout transform lead back nlag";

/// A context: the problem that the fields below it show, each if it is the one at fault.
#[derive(Clone, Copy)]
pub struct FieldProblems(pub Signal<Option<Problem>>);

/// Values, each with its label.
pub type Choices = Vec<(String, String)>;

pub fn keyword_choices(choices: &[(&str, &str)]) -> Choices {
    choices.iter().map(|&(value, label)| (value.into(), label.into())).collect()
}

pub fn stat_choices() -> Choices {
    let choice = |word: &&str| Some((word.to_string(), word.parse::<ErrorMeasure>().ok()?.name()));
    ErrorMeasure::KEYWORDS.iter().filter_map(choice).collect()
}

/// The message for an option, if it is at fault.
fn fault(option: &'static str) -> Memo<Option<String>> {
    let FieldProblems(problem) = expect_context();
    Memo::new(move |_| {
        problem
            .get()
            .filter(|problem| problem.option.as_deref() == Some(option))
            .map(|problem| problem.message)
    })
}

#[component]
fn Field(
    option: &'static str,
    #[prop(default = None)] label: Option<&'static str>,
    fault: Memo<Option<String>>,
    children: Children,
) -> impl IntoView {
    let spec = OptionSpec::named(option);
    let sas_name = SAS_NAMES
        .split(' ')
        .any(|name| name == option)
        .then(|| view! { <span class="sas-name">{format!(" ({})", option.to_uppercase())}</span> });
    view! {
        <div class="field" class:at-fault=move || fault.read().is_some()>
            <label id=format!("{option}-label") for=option title=spec.map(|spec| spec.help)>
                {label.or(spec.map(|spec| spec.label))}
                {sas_name}
            </label>
            {children()}
            <p class="problem" id=format!("{option}-problem") aria-live="polite">
                {fault}
            </p>
        </div>
    }
}

/// A short text, such as a number. Left empty, it shows the value that holds instead.
#[component]
pub fn TextField(
    option: &'static str,
    #[prop(into)] default: Signal<String>,
    #[prop(default = "numeric")] keyboard: &'static str,
    /// In place of the option's own.
    #[prop(optional)]
    label: Option<&'static str>,
) -> impl IntoView {
    let (form, fault) = (expect_context::<Form>(), fault(option));
    view! {
        <Field option fault label>
            <input
                id=option
                inputmode=keyboard
                autocomplete="off"
                spellcheck="false"
                placeholder=default
                aria-invalid=move || fault.read().is_some().to_string()
                aria-describedby=format!("{option}-problem")
                prop:value=move || form.get(option)
                on:input=move |event| form.set(option, event_target_value(&event))
            />
        </Field>
    }
}

/// Several lines of text, such as a list.
#[component]
pub fn LinesField(option: &'static str, default: &'static str) -> impl IntoView {
    let form = expect_context::<Form>();
    view! {
        <Field option fault=fault(option)>
            <textarea
                id=option
                rows="4"
                spellcheck="false"
                placeholder=default
                aria-describedby=format!("{option}-problem")
                prop:value=move || form.get(option)
                on:input=move |event| form.set(option, event_target_value(&event))
            ></textarea>
        </Field>
    }
}

/// One of some choices, or the `default`, which is given by its label.
#[component]
pub fn SelectField(
    option: &'static str,
    #[prop(into)] default: Signal<String>,
    #[prop(into)] choices: Signal<Choices>,
) -> impl IntoView {
    let (form, fault) = (expect_context::<Form>(), fault(option));
    let chosen = Memo::new(move |_| form.get(option));
    let all = Memo::new(move |_| {
        let mut all = vec![(String::new(), default.get())];
        all.extend(choices.get());
        // A pasted call may set a value that the list does not offer.
        if !all.iter().any(|(value, _)| value.eq_ignore_ascii_case(&chosen.read())) {
            all.push((chosen.get(), chosen.get()));
        }
        all
    });
    let item = move |(value, label): (String, String)| {
        let own = value.clone();
        view! {
            <option value=value prop:selected=move || own.eq_ignore_ascii_case(&chosen.read())>
                {label}
            </option>
        }
    };
    view! {
        <Field option fault>
            <select
                id=option
                aria-invalid=move || fault.read().is_some().to_string()
                aria-describedby=format!("{option}-problem")
                on:change=move |event| form.set(option, event_target_value(&event))
            >
                {move || all.get().into_iter().map(item).collect_view()}
            </select>
        </Field>
    }
}

/// An option that is on or off.
#[component]
pub fn SwitchField(option: &'static str) -> impl IntoView {
    let form = expect_context::<Form>();
    let toggle =
        move |event| form.set(option, if event_target_checked(&event) { "on" } else { "" }.into());
    view! {
        <label class="tick">
            <input
                id=option
                type="checkbox"
                prop:checked=move || {
                    form.get(option).parse().is_ok_and(|switch: Switch| switch == Switch::On)
                }
                on:change=toggle
            />
            {OptionSpec::named(option).map(|spec| spec.label)}
        </label>
    }
}

/// A list to tick, folded behind a `summary` of what is ticked.
#[component]
pub fn TickField(
    option: &'static str,
    summary: Signal<String>,
    children: Children,
) -> impl IntoView {
    view! {
        <Field option fault=fault(option)>
            <details class="ticks" id=option>
                <summary aria-describedby=format!("{option}-label")>{summary}</summary>
                <div>{children()}</div>
            </details>
        </Field>
    }
}

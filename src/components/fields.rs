//! Form fields, drawn from the table of options.

use leptos::prelude::*;
use lookback_models::{Family, ModelSpec};
use lookback_series::{OptionName, Problem};
use lookback_studies::{Kind, OptionSpec, Preset, Switch};

use crate::state::Form;

/// A context: the problem that the fields below it show, each if it is the one at fault.
#[derive(Clone, Copy)]
pub struct FieldProblems(pub Signal<Option<Problem>>);

/// Values, each with its label.
pub type Choices = Vec<(String, String)>;

pub fn keyword_choices(choices: &[(&str, &str)]) -> Choices {
    choices.iter().map(|&(value, label)| (value.into(), label.into())).collect()
}

/// Of one of [`ModelSpec::NAMED`].
pub fn model_choice((name, _, about): (&str, Family, &str)) -> (String, String) {
    (name.into(), format!("{about}: {name}"))
}

/// Empty for a kind that is not chosen from a list.
pub fn choices_of(kind: Kind) -> Choices {
    match kind {
        Kind::Choice(choices) => keyword_choices(choices),
        Kind::Model => ModelSpec::NAMED.map(model_choice).into(),
        _ => Choices::new(),
    }
}

/// The field for one option of the page's study.
#[component]
pub fn OptionField(
    name: OptionName,
    /// What an automatic option came to.
    #[prop(optional, into)]
    found: Signal<Option<String>>,
    /// Choices that depend on the file. They make a list of any kind of option.
    #[prop(optional, into)]
    choices: Option<Signal<Choices>>,
) -> impl IntoView {
    let field = Field::new(name);
    if let Some(choices) = choices {
        return field.select(choices, found);
    }
    match field.spec.kind {
        kind @ (Kind::Choice(_) | Kind::Model) => field.select(choices_of(kind).into(), found),
        Kind::Whole { .. } => field.input("numeric", found),
        Kind::Percent => field.input("decimal", found),
        Kind::Text | Kind::Columns => field.input("text", found),
        Kind::Lines(example) => field.lines(example),
        Kind::Switch => field.switch(),
        Kind::BySeries => field.clear_series(),
    }
}

/// A list to tick, folded behind a `summary` of what is ticked.
#[component]
pub fn TickField(name: OptionName, summary: Signal<String>, children: Children) -> impl IntoView {
    Field::new(name).labelled(view! {
        <details class="ticks" id=name.keyword()>
            <summary aria-describedby=format!("{name}-label")>{summary}</summary>
            <div>{children()}</div>
        </details>
    })
}

#[derive(Clone, Copy)]
struct Field {
    spec: &'static OptionSpec,
    form: Form,
    /// The message for the option, if it is at fault.
    fault: Memo<Option<String>>,
}

impl Field {
    fn new(name: OptionName) -> Self {
        let form = expect_context::<Form>();
        let FieldProblems(problem) = expect_context();
        let fault = Memo::new(move |_| {
            let problem = problem.get().filter(|problem| problem.option == Some(name))?;
            Some(problem.message)
        });
        Self { spec: form.spec(name).expect("a page shows options of its own study"), form, fault }
    }

    fn labelled(self, control: impl IntoView + 'static) -> AnyView {
        let Self { spec, fault, .. } = self;
        let id = spec.name.keyword();
        let sas_name = spec.is_in_sas.then(|| format!(" ({})", id.to_uppercase()));
        view! {
            <div class="field" class:at-fault=move || fault.read().is_some()>
                <label id=format!("{id}-label") for=id title=spec.help>
                    {spec.label}
                    {sas_name.map(|name| view! { <span class="sas-name">{name}</span> })}
                </label>
                {control.into_any()}
                <p class="problem" id=format!("{id}-problem") aria-live="polite">
                    {fault}
                </p>
            </div>
        }
        .into_any()
    }

    /// Left empty, it shows the value that holds instead.
    fn input(self, keyboard: &'static str, found: Signal<Option<String>>) -> AnyView {
        let Self { spec, form, fault } = self;
        let name = spec.name;
        let placeholder = move || match spec.default {
            Preset::Value(text) | Preset::Unset(text) => text.into(),
            Preset::Automatic => found.get().unwrap_or_default(),
        };
        self.labelled(view! {
            <input
                id=name.keyword()
                inputmode=keyboard
                autocomplete="off"
                spellcheck="false"
                placeholder=placeholder
                aria-invalid=move || fault.read().is_some().to_string()
                aria-describedby=format!("{name}-problem")
                prop:value=move || form.get(name)
                on:input=move |event| form.set(name, event_target_value(&event))
            />
        })
    }

    fn lines(self, example: &'static str) -> AnyView {
        let form = self.form;
        let name = self.spec.name;
        self.labelled(view! {
            <textarea
                id=name.keyword()
                rows="4"
                spellcheck="false"
                placeholder=example
                aria-describedby=format!("{name}-problem")
                prop:value=move || form.get(name)
                on:input=move |event| form.set(name, event_target_value(&event))
            ></textarea>
        })
    }

    /// The first entry is the default, and leaves the option unset.
    fn select(self, choices: Signal<Choices>, found: Signal<Option<String>>) -> AnyView {
        let Self { spec, form, fault } = self;
        let name = spec.name;
        let chosen = Memo::new(move |_| match (form.get(name), spec.default) {
            (typed, Preset::Value(default)) if typed.eq_ignore_ascii_case(default) => String::new(),
            (typed, _) => typed,
        });
        let all = Memo::new(move |_| {
            // What was found says what "automatic" means, but only while nothing overrules it.
            let found = found.get().filter(|_| chosen.read().is_empty());
            entries(choices.get(), spec.default, found, &chosen.read())
        });
        let item = move |(value, label): (String, String)| {
            let own = value.clone();
            view! {
                <option value=value prop:selected=move || own.eq_ignore_ascii_case(&chosen.read())>
                    {label}
                </option>
            }
        };
        self.labelled(view! {
            <select
                id=name.keyword()
                aria-invalid=move || fault.read().is_some().to_string()
                aria-describedby=format!("{name}-problem")
                on:change=move |event| form.set(name, event_target_value(&event))
            >
                {move || all.get().into_iter().map(item).collect_view()}
            </select>
        })
    }

    fn switch(self) -> AnyView {
        let Self { spec, form, .. } = self;
        let default = match spec.default {
            Preset::Value(text) => text.parse().unwrap_or(Switch::Off),
            Preset::Automatic | Preset::Unset(_) => Switch::Off,
        };
        let is_on = move || form.get(spec.name).parse().unwrap_or(default) == Switch::On;
        let toggle = move |event| {
            let switch = if event_target_checked(&event) { Switch::On } else { Switch::Off };
            if switch == default {
                form.clear(spec.name);
            } else {
                form.set(spec.name, switch.to_string());
            }
        };
        view! {
            <label class="tick">
                <input id=spec.name.keyword() type="checkbox" prop:checked=is_on on:change=toggle />
                {spec.label}
            </label>
        }
        .into_any()
    }

    /// Each series' settings are made beside its chart, so the form can only clear them.
    fn clear_series(self) -> AnyView {
        let settings = self.form.settings;
        view! {
            <Show when=move || settings.read().series_ids().next().is_some()>
                <button on:click=move |_| settings.write().clear_series()>
                    "Clear the settings of single series"
                </button>
            </Show>
        }
        .into_any()
    }
}

/// What a list shows: the default, the other choices, and then any other value that is `chosen`,
/// such as one from a pasted call.
fn entries(mut choices: Choices, default: Preset, found: Option<String>, chosen: &str) -> Choices {
    let first = match (default, found) {
        (Preset::Value(default), _) => {
            let position = choices.iter().position(|(value, _)| value == default);
            position.map_or(default.into(), |position| choices.remove(position).1)
        }
        (Preset::Unset(label), _) => label.into(),
        (Preset::Automatic, Some(found)) => format!("Automatic: {found}"),
        (Preset::Automatic, None) => "Automatic".into(),
    };
    choices.insert(0, (String::new(), first));
    if !choices.iter().any(|(value, _)| value.eq_ignore_ascii_case(chosen)) {
        choices.push((chosen.into(), chosen.into()));
    }
    choices
}

//! The Models page: which model, and is it adequate?

mod builder;
mod choices;
mod detail;

use builder::Builder;
pub use choices::ModelChoices;
use detail::Detail;
use leptos::prelude::*;
use lookback_models::ErrorMeasure;
use lookback_series::{OptionName, summary::extremes};
use lookback_studies::present::compare::{Candidate, Comparison};
use lookback_tables::{Layout, Role};

use super::{event_fields::EventFields, model_fields::DateRange};
use crate::{
    charts::compare as charts,
    components::{ChartCard, Choices, OptionField, ReadingNotes, Results, SeriesPicker},
    state::{Data, Form, Inquiries},
};

const ABOUT_AIC: &str = " AIC compares only within a letter, among models of the same transform and differences; lower is better.";

fn split_words(found: &Comparison) -> String {
    let errors: Vec<f64> = found.models.iter().filter_map(|model| model.validation.error).collect();
    let (least, most) = extremes(&errors);
    let range = if errors.len() > 1 {
        format!(
            "Validation errors run from {} to {}. ",
            found.stat.display(least),
            found.stat.display(most)
        )
    } else {
        String::new()
    };
    format!(
        "{range}Only {} then learns from that part too, and forecasts the test part.",
        found.models[found.chosen].model
    )
}

#[component]
pub fn ModelsPage() -> impl IntoView {
    let Inquiries { compare, .. } = expect_context();
    let choices = ModelChoices::new();
    provide_context(choices);

    let toolbar = move || view! { <SeriesPicker /> };
    view! {
        <Results viewed=compare waiting="Fitting the models…" toolbar settings=ModelsSettings>
            <section class="answer">
                <h1 id="models-headline" aria-live="polite">
                    {compare.read(|found| found.text.clone())}
                </h1>
                <p class="lead" id="test-result">
                    {compare.read(|found| found.test_text.clone())}
                </p>
                {choices
                    .hand_over(
                        compare.read(|found| found.models[found.chosen].model.clone()),
                        "primary",
                    )}
            </section>
            <ReadingNotes />
            <Ranking />
            <ChartCard
                name="split"
                title="Forecasts of periods that the models had not seen"
                caption=compare.read(split_words)
                figure=move |palette| compare.get().map(|found| charts::split(&found, palette))
                numbers=move || compare.get().map(|found| charts::split_numbers(&found))
            />
            <Detail />
        </Results>
    }
}

#[component]
fn Ranking() -> impl IntoView {
    let compare = expect_context::<Inquiries>().compare;
    let choices = expect_context::<ModelChoices>();
    let row = move |found: &Comparison, index: usize, candidate: &Candidate| {
        let error = |value: Option<f64>| value.map(|value| found.stat.display(value));
        let residuals =
            match (&candidate.problem, candidate.fit.as_ref().and_then(|fit| fit.adequate)) {
                (Some(_), _) => "Not fitted",
                (_, Some(true)) => "White noise",
                (_, Some(false)) => "Pattern left",
                (_, None) => "Not tested",
            };
        let name = StoredValue::new(candidate.model.clone());
        view! {
            <tr class:chosen=move || {
                compare.get().is_some_and(|found| choices.inspected(&found) == index)
            }>
                <td>
                    <button class="link" on:click=move |_| choices.inspect(name.get_value())>
                        {name.get_value()}
                    </button>
                    {candidate
                        .stepped_down_to
                        .as_ref()
                        .map(|used| view! { <span class="caption">{format!(" as {used}")}</span> })}
                    {(index == found.chosen).then(|| view! { <span class="role">"best"</span> })}
                </td>
                <td class="numeric">{error(candidate.training_error)}</td>
                <td class="numeric">{error(candidate.validation.error)}</td>
                <td class="numeric">{candidate.criterion()}</td>
                <td>{residuals}</td>
                <td class="numeric">
                    <button
                        class="quiet"
                        aria-label=format!("Remove {}", candidate.model)
                        disabled=found.models.len() == 1
                        on:click=move |_| choices.remove(&name.get_value())
                    >
                        "Remove"
                    </button>
                </td>
            </tr>
        }
    };
    let rows = move || {
        compare.get().map(|found| {
            found
                .models
                .iter()
                .enumerate()
                .map(|(index, candidate)| row(&found, index, candidate))
                .collect_view()
        })
    };
    let caption = move || {
        compare.get().map(|found| {
            format!(
                "Errors are {}: one period ahead in training, and up to {} ahead in validation.{}",
                ErrorMeasure::name(found.stat),
                found.back,
                if found.models.iter().any(|model| model.criterion().is_some()) {
                    ABOUT_AIC
                } else {
                    ""
                }
            )
        })
    };
    view! {
        <section class="card work-list" id="ranking">
            <h2>"The models"</h2>
            <p class="caption">{caption}</p>
            <div class="scroller" tabindex="0" role="group" aria-label="The models">
                <table>
                    <thead>
                        <tr>
                            <th scope="col">"Model"</th>
                            {["Training", "Validation", "AIC"]
                                .map(|name| {
                                    view! {
                                        <th scope="col" class="numeric">
                                            {name}
                                        </th>
                                    }
                                })}
                            <th scope="col">"Residuals"</th>
                            <th scope="col">
                                <span class="unseen">"Remove"</span>
                            </th>
                        </tr>
                    </thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
        </section>
    }
}

#[component]
fn ModelsSettings() -> impl IntoView {
    let data = expect_context::<Data>();
    let form = expect_context::<Form>();
    let compare = expect_context::<Inquiries>().compare;
    let baselines = Memo::new(move |_| {
        let view = data.view.get().filter(|view| view.account.layout == Layout::Down);
        let has_spare_values =
            view.as_ref().is_some_and(|view| view.account.names(Role::Value).count() > 1);
        let columns = view.iter().flat_map(|view| &view.account.columns);
        columns
            .filter(|column| {
                matches!(column.role, Role::Unused | Role::Input)
                    || (column.role == Role::Value && has_spare_values)
            })
            .map(|column| (column.name.clone(), column.name.clone()))
            .collect::<Choices>()
    });
    let back = compare.read(|found| Some(found.back.to_string()));
    let measure = compare.read(|found| Some(found.stat.name()));
    let has_baselines = move || !baselines.read().is_empty() || form.is_set(OptionName::Baseline);
    view! {
        <aside class="card settings" aria-label="Settings">
            <Builder />
            <details open>
                <summary>"The comparison"</summary>
                <div class="numbers-grid">
                    <OptionField name=OptionName::Back found=back />
                    <OptionField name=OptionName::Lead />
                </div>
                <OptionField name=OptionName::Stat found=measure />
                <Show when=has_baselines>
                    <OptionField name=OptionName::Baseline choices=baselines />
                </Show>
                <DateRange />
                <OptionField name=OptionName::Exclude />
            </details>
            <EventFields />
        </aside>
    }
}

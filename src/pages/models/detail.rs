//! One model: its parameters, what to try instead, its components and its residuals.

use leptos::prelude::*;
use lookback_series::{
    summary::extremes,
    words::{count, decimals, list, number},
};
use lookback_studies::present::{Remedy, compare::Examination};

use super::ModelChoices;
use crate::{
    charts::{Numbers, compare as charts},
    components::{ChartCard, NumbersTable},
    pages::correlations::CorrelationCards,
    state::Inquiries,
};

fn forecast_words(fit: &Examination) -> String {
    let forecast = match &fit.no_forecast {
        Some(reason) => format!("There is no forecast, because {reason}."),
        None => {
            let (low, high) = extremes(&fit.forecast);
            format!(
                "Fitted to all the data, it forecasts between {} and {} over the next {}.",
                number(low),
                number(high),
                count(fit.forecast.len(), "period")
            )
        }
    };
    let outliers = list(
        fit.outliers
            .iter()
            .map(|outlier| format!("a {} at {}", outlier.kind.name().to_lowercase(), outlier.date)),
        2,
    );
    if outliers.is_empty() {
        forecast
    } else {
        format!("{forecast} It does not explain {outliers}.")
    }
}

fn component_words(fit: &Examination) -> String {
    let insignificant = list(
        fit.components
            .iter()
            .filter(|part| part.p.is_some_and(|p| p > 0.05))
            .map(|part| &part.name),
        3,
    );
    if !insignificant.is_empty() {
        format!("At the end of the series, the {insignificant} cannot be told from zero.")
    } else if !fit.components.is_empty() {
        "Every component differs clearly from zero at the end of the series.".into()
    } else if fit.residuals.is_empty() {
        "The model has no residuals.".into()
    } else {
        let (low, high) = extremes(&fit.residuals);
        format!(
            "On the model's own scale, its one-step errors run from {} to {}.",
            number(low),
            number(high)
        )
    }
}

fn criteria(fit: &Examination) -> String {
    let criteria = fit.likelihood.map(|own| {
        format!(
            "Log-likelihood {}, AIC {}, SBC {}.",
            decimals(own.loglik, 2),
            decimals(own.aic, 2),
            decimals(own.sbc, 2)
        )
    });
    let untested =
        fit.features.as_ref().map(|_| "Penalised estimates have no standard errors.".into());
    fit.equivalent.clone().or(criteria).or(untested).unwrap_or_default()
}

#[component]
pub fn Detail() -> impl IntoView {
    let compare = expect_context::<Inquiries>().compare;
    let choices = expect_context::<ModelChoices>();
    let candidate = Memo::new(move |_| {
        compare.get().map(|found| found.models[choices.inspected(&found)].clone())
    });
    let fit = Memo::new(move |_| candidate.get()?.fit);
    let name = Signal::derive(move || {
        candidate.read().as_ref().map(|one| one.model.clone()).unwrap_or_default()
    });
    let words = move |pick: fn(&Examination) -> String| {
        Signal::derive(move || fit.read().as_ref().map(pick).unwrap_or_default())
    };
    let title = move || match words(|fit| fit.model.clone()).get() {
        used if used.is_empty() || used == name.get() => name.get(),
        used => format!("{}, fitted as {used}", name.get()),
    };
    let verdict = move || match candidate.read().as_ref()?.problem.as_ref() {
        Some(problem) => Some(format!("It could not be fitted, because {problem}.")),
        None => Some(fit.read().as_ref()?.verdict.clone()),
    };
    let table = move |label: &'static str, make: fn(&Examination) -> Numbers| {
        let numbers = Signal::derive(move || fit.read().as_ref().map(make).unwrap_or_default());
        view! { <NumbersTable label numbers /> }
    };
    let remedy = move |Remedy { text, models }| {
        let button = |model: String| {
            let label = format!("Try {model}");
            view! { <button on:click=move |_| choices.add(model.clone())>{label}</button> }
        };
        view! {
            <div class="banner remedy">
                <span>{text}</span>
                {models.into_iter().map(button).collect_view()}
            </div>
        }
    };
    let correlations = Memo::new(move |_| {
        fit.read()
            .as_ref()
            .map(|fit| (fit.correlations.clone(), fit.words.clone()))
            .unwrap_or_default()
    });
    let both = move || compare.get().zip(fit.get());
    let features = Memo::new(move |_| {
        both().and_then(|(found, fit)| charts::features(&found, &fit)).unwrap_or_default()
    });
    view! {
        <section class="card figures" id="detail">
            <h2>{title}</h2>
            <p id="verdict">{verdict}</p>
            {move || fit.get().map(|fit| fit.remedies.into_iter().map(remedy).collect_view())}
            {table("Parameters", charts::parameters)}
            {table("Members of the blend", charts::members)}
            {table("Significance of the components", charts::significance)}
            {table("Outliers", charts::outliers)}
            <p class="caption">{words(criteria)}</p>
            {choices.hand_over(name, "")}
        </section>
        <Show when=move || !features.read().rows.is_empty()>
            <section class="card figures">
                <h2>"What it learnt from"</h2>
                <p class="caption">
                    "The model predicts the last column from the others. The season and the trend were taken out first, values are measured from their recent level, and each column is scaled."
                </p>
                <NumbersTable label="Features" numbers=features />
            </section>
        </Show>
        <Show when=move || fit.read().is_some()>
            <ChartCard
                name="model-forecast"
                title="Its forecast"
                caption=words(forecast_words)
                figure=move |palette| {
                    both().map(|(found, fit)| charts::forecast(&found, &fit, palette))
                }
                numbers=move || fit.read().as_ref().map(charts::forecast_numbers)
            />
            <ChartCard
                name="components"
                caption=words(component_words)
                title=words(|fit| {
                    if fit.components.is_empty() {
                        "Its residuals"
                    } else {
                        "Its components and residuals"
                    }
                        .into()
                })
                figure=move |palette| {
                    both().map(|(found, fit)| charts::components(&found, &fit, palette))
                }
                numbers=move || both().map(|(found, fit)| charts::components_numbers(&found, &fit))
            />
            <CorrelationCards found=correlations subject=" of the residuals" />
        </Show>
    }
}

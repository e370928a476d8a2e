//! What a parameter on its boundary means, and the model to try instead.

use lookback_models::{
    Description, Family, ModelSpec, Parameter, Transform,
    smoothing::Esm,
    ucm::{COMPONENTS, UcmSpec, Variance},
};
use lookback_series::words::{decimals, list};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remedy {
    pub text: String,
    pub models: Vec<String>,
}

pub(super) fn of(model: ModelSpec, description: &Description) -> Vec<Remedy> {
    let at_bound = description.parameters.iter().filter(|parameter| parameter.at_bound);
    match model.family {
        Family::Esm(esm) => at_bound.map(|weight| for_weight(model, esm, weight)).collect(),
        Family::Arima(_) => {
            at_bound.map(|coefficient| for_coefficient(model, coefficient)).collect()
        }
        Family::Ucm(spec) => (0..COMPONENTS.len())
            .filter_map(|index| for_component(model, spec, index, description))
            .collect(),
        _ => Vec::new(),
    }
}

fn for_weight(model: ModelSpec, esm: Esm, weight: &Parameter) -> Remedy {
    let drift = if esm.has_trend() { "+drift" } else { "" };
    let dummies = if esm.has_season() { "+dummies" } else { "" };
    let (meaning, models) = match (weight.name.as_str(), weight.estimate > 0.5) {
        ("level" | "weight", true) => (
            "each value wipes out all before it: the level is a random walk",
            vec![format!("arima(0,1,0){drift}{dummies}")],
        ),
        ("level" | "weight", false) => (
            "the level never learns from a new value",
            vec![format!("arima(0,0,0){}{dummies}", if esm.has_trend() { "+trend" } else { "" })],
        ),
        ("trend", false) => (
            "the trend never changes, which suggests drift, or a straight trend with ARMA errors",
            vec![format!("arima(0,1,1)+drift{dummies}"), format!("arima(1,0,1)+trend{dummies}")],
        ),
        ("trend", true) => {
            ("the trend is only the latest change", vec![format!("arima(1,1,0){dummies}")])
        }
        ("season", false) => (
            "the season never changes, which suggests seasonal dummies",
            vec![format!("arima(0,1,1){drift}+dummies")],
        ),
        ("season", true) => {
            ("the season is only that of the last cycle", vec!["arima(0,1,1)(0,1,0)".into()])
        }
        (_, true) => ("the trend does not fade", vec!["linear".into()]),
        (_, false) => ("the trend fades at once", vec!["simple".into()]),
    };
    // Logarithms turn a proportional season into one that adds.
    let transform = if esm.is_multiplicative() && model.transform == Transform::None {
        Transform::Log
    } else {
        model.transform
    };
    let name = if weight.name == "weight" { "smoothing" } else { &weight.name };
    Remedy {
        text: format!(
            "The {name} weight is at its boundary of {:.3}, so {meaning}.",
            weight.estimate
        ),
        models: models
            .iter()
            .filter_map(|name| Some(ModelSpec { transform, ..name.parse().ok()? }.to_string()))
            .collect(),
    }
}

fn for_coefficient(model: ModelSpec, coefficient: &Parameter) -> Remedy {
    let (is_seasonal, is_average) =
        (coefficient.name.starts_with('s'), coefficient.name.contains("ma"));
    let mut other = model;
    if let Family::Arima(spec) = &mut other.family {
        let [ar, differences, ma] = if is_seasonal { &mut spec.seasonal } else { &mut spec.order };
        if is_average && *differences > 0 {
            (*differences, *ma) = (*differences - 1, *ma - 1);
            spec.terms.trend = true;
            spec.terms.dummies |= is_seasonal;
        } else if !is_average && *differences < 2 {
            (*ar, *differences) = (*ar - 1, *differences + 1);
        }
        spec.terms.constant = spec.order[1] + spec.seasonal[1] == 0;
    }
    let meaning = if is_average {
        "the series may have been differenced once too often"
    } else {
        "the series may need another difference"
    };
    Remedy {
        text: format!("The coefficient {} is at its boundary, so {meaning}.", coefficient.name),
        models: (other != model).then(|| other.to_string()).into_iter().collect(),
    }
}

/// A variance that cannot be told from zero is better fixed, and a fixed component that cannot
/// be told from zero is better left out.
fn for_component(
    model: ModelSpec,
    mut spec: UcmSpec,
    index: usize,
    description: &Description,
) -> Option<Remedy> {
    let name = COMPONENTS[index];
    let variance = description
        .parameters
        .iter()
        .find(|parameter| parameter.name == format!("{name} variance"));
    let is_idle = description
        .components
        .iter()
        .any(|part| part.name == name && part.p.is_some_and(|p| p > 0.05));
    let (text, remedy) = match (variance, name) {
        (Some(variance), "irregular") if variance.at_bound => (
            "The irregular variance is zero, so the other components explain every move.".into(),
            Variance::Absent,
        ),
        (Some(variance), _) if variance.at_bound => (
            format!("The {name} variance is zero, so the {name} follows a fixed rule."),
            Variance::Fixed(0.0),
        ),
        (None, "slope" | "season") if is_idle => (
            format!("The {name} cannot be told from zero, so it can be left out."),
            Variance::Absent,
        ),
        _ => return None,
    };
    spec.variances[index] = remedy;
    Some(Remedy {
        text,
        models: vec![ModelSpec { family: Family::Ucm(spec), ..model }.to_string()],
    })
}

/// A smoothing model's ARIMA equivalent, in words.
pub(super) fn equivalent(
    model: ModelSpec,
    description: &Description,
    season: usize,
) -> Option<String> {
    let Family::Esm(esm) = model.family else { return None };
    let weight = |index: usize| description.parameters.get(index).map_or(0.0, |one| one.estimate);
    let Some(arima) = esm.arima_equivalent(std::array::from_fn(weight), season) else {
        return Some("A multiplicative model has no ARIMA equivalent. The airline model on logarithms comes close.".into());
    };
    let ar = arima.ar.map(|term| format!("ar1 = {}", decimals(term, 3)));
    let shown = arima.ma.iter().zip(1..).filter(|(term, _)| term.abs() >= 5e-4);
    let ma = shown.map(|(&term, lag)| format!("ma{lag} = {}", decimals(term, 3)));
    let terms = list(ar.into_iter().chain(ma), 4);
    let with = if terms.is_empty() { "" } else { " with " };
    Some(format!("Its forecasts are those of {}{with}{terms}.", arima.orders))
}

//! What a parameter on its boundary means, and the model to try instead.

use lookback_models::{
    Description, Family, ModelSpec, ParameterName, Transform,
    arima::Polynomial,
    smoothing::{Esm, SmoothingWeight},
    ucm::{ComponentKind, UcmSpec, Variance},
};
use lookback_series::words::{decimals, list};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remedy {
    pub text: String,
    pub models: Vec<String>,
}

pub(super) fn of(model: ModelSpec, description: &Description) -> Vec<Remedy> {
    if let Family::Ucm(spec) = model.family {
        let remedy = |component| for_component(model, spec, component, description);
        return ComponentKind::ALL.into_iter().filter_map(remedy).collect();
    }
    let at_bound = description.parameters.iter().filter(|parameter| parameter.at_bound);
    let remedies = at_bound.filter_map(|parameter| match (model.family, &parameter.name) {
        (Family::Esm(esm), &ParameterName::Smoothing(weight)) => {
            Some(for_weight(model, esm, weight, parameter.estimate))
        }
        (Family::Arima(_), name @ &ParameterName::Arma { polynomial, .. }) => {
            Some(for_coefficient(model, polynomial, name))
        }
        _ => None,
    });
    remedies.collect()
}

fn for_weight(model: ModelSpec, esm: Esm, weight: SmoothingWeight, estimate: f64) -> Remedy {
    use SmoothingWeight::{Damping, Level, Season, Single, Trend};
    let drift = if esm.has_trend() { "+drift" } else { "" };
    let dummies = if esm.has_season() { "+dummies" } else { "" };
    let (meaning, models) = match (weight, estimate > 0.5) {
        (Level | Single, true) => (
            "each value wipes out all before it: the level is a random walk",
            vec![format!("arima(0,1,0){drift}{dummies}")],
        ),
        (Level | Single, false) => (
            "the level never learns from a new value",
            vec![format!("arima(0,0,0){}{dummies}", if esm.has_trend() { "+trend" } else { "" })],
        ),
        (Trend, false) => (
            "the trend never changes, which suggests drift, or a straight trend with ARMA errors",
            vec![format!("arima(0,1,1)+drift{dummies}"), format!("arima(1,0,1)+trend{dummies}")],
        ),
        (Trend, true) => {
            ("the trend is only the latest change", vec![format!("arima(1,1,0){dummies}")])
        }
        (Season, false) => (
            "the season never changes, which suggests seasonal dummies",
            vec![format!("arima(0,1,1){drift}+dummies")],
        ),
        (Season, true) => {
            ("the season is only that of the last cycle", vec!["arima(0,1,1)(0,1,0)".into()])
        }
        (Damping, true) => ("the trend does not fade", vec!["linear".into()]),
        (Damping, false) => ("the trend fades at once", vec!["simple".into()]),
    };
    // Logarithms turn a proportional season into one that adds.
    let transform = if esm.is_multiplicative() && model.transform == Transform::None {
        Transform::Log
    } else {
        model.transform
    };
    let name = if weight == Single { "smoothing" } else { weight.keyword() };
    Remedy {
        text: format!("The {name} weight is at its boundary of {estimate:.3}, so {meaning}."),
        models: models
            .iter()
            .filter_map(|name| Some(ModelSpec { transform, ..name.parse().ok()? }.to_string()))
            .collect(),
    }
}

fn for_coefficient(model: ModelSpec, polynomial: Polynomial, name: &ParameterName) -> Remedy {
    let is_seasonal = matches!(polynomial, Polynomial::SeasonalAr | Polynomial::SeasonalMa);
    let is_average = matches!(polynomial, Polynomial::Ma | Polynomial::SeasonalMa);
    let mut other = model;
    if let Family::Arima(spec) = &mut other.family {
        let [ar, differences, ma] = if is_seasonal { &mut spec.seasonal } else { &mut spec.order };
        if is_average && *differences > 0 {
            *differences -= 1;
            *ma -= 1;
            spec.terms.trend = true;
            spec.terms.dummies |= is_seasonal;
        } else if !is_average && *differences < 2 {
            *ar -= 1;
            *differences += 1;
        }
        spec.terms.constant = spec.order[1] + spec.seasonal[1] == 0;
    }
    let meaning = if is_average {
        "the series may have been differenced once too often"
    } else {
        "the series may need another difference"
    };
    Remedy {
        text: format!("The coefficient {name} is at its boundary, so {meaning}."),
        models: (other != model).then(|| other.to_string()).into_iter().collect(),
    }
}

/// A variance that cannot be told from zero is better fixed, and a fixed component that cannot
/// be told from zero is better left out.
fn for_component(
    model: ModelSpec,
    mut spec: UcmSpec,
    component: ComponentKind,
    description: &Description,
) -> Option<Remedy> {
    let variance = description
        .parameters
        .iter()
        .find(|parameter| parameter.name == ParameterName::Variance(component));
    let is_idle = description
        .components
        .iter()
        .any(|part| part.kind == component && part.p.is_some_and(|p| p > 0.05));
    let (text, remedy) = match (variance, component) {
        (Some(variance), ComponentKind::Irregular) if variance.at_bound => (
            "The irregular variance is zero, so the other components explain every move.".into(),
            Variance::Absent,
        ),
        (Some(variance), _) if variance.at_bound => (
            format!("The {component} variance is zero, so the {component} follows a fixed rule."),
            Variance::Fixed(0.0),
        ),
        (None, ComponentKind::Slope | ComponentKind::Season) if is_idle => (
            format!("The {component} cannot be told from zero, so it can be left out."),
            Variance::Absent,
        ),
        _ => return None,
    };
    spec.variances[component as usize] = remedy;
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

//! A fitted model in plain words.

use lookback_models::{Description, Family, Member, ModelSpec};
use lookback_series::words::list;

pub(super) const FAMILIES: [&str; 8] =
    ["Blend", "Smoothing", "ARIMA", "Components", "Intermittent", "Learned", "Calendar", "Other"];

fn is_intermittent(model: ModelSpec, members: &[Member]) -> bool {
    matches!(model.family, Family::Intermittent(_)) || members.iter().any(Member::is_no_demand)
}

fn is_calendar(model: ModelSpec, members: &[Member]) -> bool {
    model.family == Family::Calendar || members.iter().any(|member| member.model == "calendar")
}

pub(super) fn family(model: ModelSpec, members: &[Member]) -> &'static str {
    FAMILIES[match model.family {
        _ if is_intermittent(model, members) => 4,
        _ if is_calendar(model, members) => 6,
        Family::Auto => 0,
        Family::Esm(_) | Family::Theta => 1,
        Family::Arima(_) | Family::AutoArima => 2,
        Family::Ucm(_) => 3,
        Family::Learned(_) => 5,
        _ => 7,
    }]
}

/// `history` is how much it learnt from, as "36 months".
pub(super) fn explain(
    model: ModelSpec,
    description: &Description,
    is_flat: bool,
    history: &str,
) -> String {
    let Description { traits, members, .. } = description;
    if is_intermittent(model, members) {
        return match members.len() {
            1 => "Nothing has sold for a long time, so the forecast is zero.".into(),
            _ => format!(
                "Demand comes only now and then, and nothing shows when. So the forecast is flat: the average rate in {history}, with recent periods counting most."
            ),
        };
    }
    let found = [
        (true, "the recent level"),
        (traits.trend, "a trend"),
        (traits.seasonal, "a seasonal pattern"),
        (traits.events, "holidays or events"),
        (traits.inputs, "the inputs"),
    ];
    let follows =
        list(found.into_iter().filter(|(is_found, _)| *is_found).map(|(_, part)| part), 5);
    let mut text = match model.family {
        _ if is_calendar(model, members) => {
            format!("The calendar model learnt from {history}. It follows {follows}.")
        }
        Family::Auto => format!(
            "A blend of {} simple forecasts learnt from {history}. It follows {follows}.",
            members.len()
        ),
        _ => format!("The model {model} learnt from {history}. It follows {follows}."),
    };
    if traits.outliers {
        text += " One-off spikes and jumps in level were set aside first.";
    }
    match (is_flat, model.family) {
        (false, _) => text,
        (true, Family::Auto | Family::AutoArima) => {
            text + " The forecast is flat because this history shows no trend or season that stands out from its noise."
        }
        (true, _) if traits.trend || traits.seasonal => {
            text + " The forecast is flat because what it found of those is next to nothing."
        }
        (true, _) => text + " The forecast is flat because this model has no trend or season.",
    }
}

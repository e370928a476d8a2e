//! Why a calendar model forecasts what it does, in words.

use lookback_models::{self as models, EffectGroup, PartName, Remark};
use lookback_series::{
    Calendar,
    words::{decimals, list, number},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reasons {
    pub effects: Vec<Effect>,
    /// They add up to the forecast of each period, or of each day if the periods are shorter.
    pub parts: Vec<Part>,
    /// What the history was too short to tell.
    pub remarks: Vec<String>,
    /// Whether sizes of effects and outliers are percentages, or in the series' units.
    pub in_percent: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub name: String,
    /// Such as "Weekday" or "Holiday".
    pub group: String,
    pub size: f64,
    /// How many periods it was measured on.
    pub seen: usize,
    /// As "Thanksgiving: 38% fewer".
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub values: Vec<f64>,
}

impl Reasons {
    pub(super) fn new(reasons: &models::Reasons, calendar: Calendar) -> Self {
        let in_percent = reasons.in_percent;
        let part = |part: &models::Part| Part {
            name: part_name(&part.name).into(),
            values: part.values.clone(),
        };
        Self {
            effects: reasons.effects.iter().map(|effect| Effect::new(effect, in_percent)).collect(),
            parts: reasons.parts.iter().map(part).collect(),
            remarks: reasons.remarks.iter().map(|one| remark(one, calendar)).collect(),
            in_percent,
        }
    }
}

impl Effect {
    fn new(effect: &models::Effect, in_percent: bool) -> Self {
        let name = effect.term.to_string();
        let size = effect.size.abs();
        let side = if effect.size < 0.0 { "fewer" } else { "more" };
        let text = if !in_percent {
            format!("{name}: {} {side}", number(size))
        } else if size < 0.05 {
            format!("{name}: as usual")
        } else {
            format!("{name}: {}% {side}", decimals(size, usize::from(size < 10.0)))
        };
        Self {
            name,
            group: group_name(&effect.group).into(),
            size: effect.size,
            seen: effect.seen,
            text,
        }
    }
}

fn group_name(group: &EffectGroup) -> &str {
    match group {
        EffectGroup::Weekday => "Weekday",
        EffectGroup::Season => "Season",
        EffectGroup::TimeOfYear => "Time of year",
        EffectGroup::SpecialDate => "Special date",
        EffectGroup::Holiday => "Holiday",
        EffectGroup::AroundHolidays => "Around holidays",
        EffectGroup::Event => "Event",
        EffectGroup::Input(name) => name,
    }
}

fn part_name(name: &PartName) -> &str {
    match name {
        PartName::Level => "Usual level",
        PartName::Effects(group) => group_name(group),
        PartName::HeldAtZero => "Held at zero",
        PartName::Closed => "Closed",
        PartName::Baseline => "Baseline",
    }
}

fn remark(remark: &Remark, calendar: Calendar) -> String {
    match remark {
        Remark::LessThanAYear => {
            "With less than a year of history, the time of year cannot be measured. Three years are best.".into()
        }
        Remark::LessThanThreeYears => {
            "With less than three years of history, holidays and the time of year are measured only roughly.".into()
        }
        Remark::NeverSeen(terms) => {
            format!("Never seen in the history, so not measured on its own: {}.", list(terms, 6))
        }
        Remark::SeenOnce(terms) => format!(
            "Seen only once on such a day, which is too seldom to measure well: {}.",
            list(terms, 6)
        ),
        Remark::TakenAsClosed(terms) => {
            format!("Taken as closed, and forecast at zero: {}.", list(terms, 9))
        }
        Remark::EndsWithPulses(count) => {
            let modelled = if calendar.hours().slots > 1 { calendar.days() } else { calendar };
            format!(
                "The history ends with {} set aside as unusual. If that is a new level, the forecast does not follow it yet.",
                modelled.duration(*count)
            )
        }
        Remark::HiddenByTransform => "The effects are shown only without a transform.".into(),
    }
}

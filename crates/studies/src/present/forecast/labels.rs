//! The labels that sum up a forecast's series, and narrow its work list.

use std::collections::BTreeMap;

use lookback_models::{ErrorMeasure, Family, MemberName};
use serde::{Deserialize, Serialize};

use crate::{
    forecast::{Forecasts, Warning},
    projection::Projection,
};

/// The upper bounds of the classes of error, and their names. A last class has all above them.
type ErrorClasses = ([f64; 4], [&'static str; 5]);

const PERCENTAGES: ErrorClasses =
    ([5.0, 10.0, 20.0, 50.0], ["Under 5%", "5 to 10%", "10 to 20%", "20 to 50%", "Over 50%"]);
const SCALED: ErrorClasses =
    ([0.5, 0.75, 1.0, 1.5], ["Under 0.5", "0.5 to 0.75", "0.75 to 1", "1 to 1.5", "Over 1.5"]);

/// Errors in the series' own units cannot be compared between series.
fn error_classes(measure: ErrorMeasure) -> Option<ErrorClasses> {
    match measure {
        ErrorMeasure::Mape | ErrorMeasure::Smape | ErrorMeasure::Wape => Some(PERCENTAGES),
        ErrorMeasure::Mase | ErrorMeasure::Rmsse => Some(SCALED),
        ErrorMeasure::Mae | ErrorMeasure::Rmse => None,
    }
}

/// In the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Label {
    /// The class of error, from the least.
    Error(usize),
    Unscored,
    Kind(Kind),
    Has(Trait),
    Warning(Warning),
}

/// A kind of model, as a planner would tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    Ensemble,
    Smoothing,
    Arima,
    Components,
    Intermittent,
    Learned,
    Calendar,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Trait {
    Seasonal,
    Trend,
    Transform,
    Inputs,
    Events,
    Outliers,
}

/// How many series have a label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub label: Label,
    pub name: String,
    pub count: usize,
}

impl Kind {
    pub(super) fn of(Projection { used, description, .. }: &Projection) -> Self {
        let has = |name| description.members.iter().any(|member| member.name == name);
        match used.family {
            Family::Auto if has(MemberName::NoDemand) => Self::Intermittent,
            Family::Auto if has(MemberName::Model(Family::Calendar.into())) => Self::Calendar,
            Family::Auto => Self::Ensemble,
            Family::Intermittent(_) => Self::Intermittent,
            Family::Calendar => Self::Calendar,
            Family::Esm(_) | Family::Theta => Self::Smoothing,
            Family::Arima(_) | Family::AutoArima => Self::Arima,
            Family::Ucm(_) => Self::Components,
            Family::Learned(_) => Self::Learned,
            Family::Select | Family::Regression(_) | Family::RandomWalk(_) | Family::Allocation => {
                Self::Other
            }
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Ensemble => "Blend",
            Self::Smoothing => "Smoothing",
            Self::Arima => "ARIMA",
            Self::Components => "Components",
            Self::Intermittent => "Intermittent",
            Self::Learned => "Learned",
            Self::Calendar => "Calendar",
            Self::Other => "Other",
        }
    }
}

impl Trait {
    fn name(self) -> &'static str {
        match self {
            Self::Seasonal => "Seasonal",
            Self::Trend => "Trend",
            Self::Transform => "Transform",
            Self::Inputs => "Inputs",
            Self::Events => "Events",
            Self::Outliers => "Outliers",
        }
    }
}

impl Warning {
    pub fn name(self) -> &'static str {
        match self {
            Self::Failed => "Failed",
            Self::Ended => "Ended",
            Self::EndsEarly => "Ends early",
            Self::SteppedDown => "Stepped down",
            Self::MissesSeason => "Flat, though seasonal",
            Self::WorseThanNaive => "Worse than last season",
            Self::FewValues => "Few values",
        }
    }
}

impl Label {
    /// With the title of its group.
    fn names(self, measure: ErrorMeasure) -> (String, &'static str) {
        let errors = || format!("Error ({})", measure.name());
        match self {
            Self::Error(class) => (errors(), error_classes(measure).map_or("", |all| all.1[class])),
            Self::Unscored => (errors(), "Not scored"),
            Self::Kind(kind) => ("Model family".into(), kind.name()),
            Self::Has(has) => ("The model has".into(), has.name()),
            Self::Warning(warning) => ("Needs a look".into(), warning.name()),
        }
    }
}

impl Forecasts {
    pub(super) fn labels(&self, index: usize) -> Vec<Label> {
        let mut labels: Vec<Label> = self.warnings(index).map(Label::Warning).collect();
        let Some(fit) = self.fits.get(index) else { return labels };
        if let Some((bounds, _)) = error_classes(self.measure) {
            let error = self.accuracy(index).and_then(|accuracy| accuracy.model.error);
            let class = |error: f64| Label::Error(bounds.partition_point(|&bound| bound <= error));
            labels.push(error.map_or(Label::Unscored, class));
        }
        labels.push(Label::Kind(Kind::of(&fit.projection)));
        let traits = fit.projection.description.traits;
        let all = [
            (Trait::Seasonal, traits.seasonal),
            (Trait::Trend, traits.trend),
            (Trait::Transform, traits.transform),
            (Trait::Inputs, traits.inputs),
            (Trait::Events, traits.events),
            (Trait::Outliers, traits.outliers),
        ];
        labels.extend(all.into_iter().filter(|&(_, has)| has).map(|(one, _)| Label::Has(one)));
        labels
    }

    /// Titled groups of the labels that some series has.
    pub(super) fn summary(&self) -> Vec<(String, Vec<Share>)> {
        let mut counts: BTreeMap<Label, usize> = BTreeMap::new();
        for label in (0..self.fits.data.len()).flat_map(|index| self.labels(index)) {
            *counts.entry(label).or_default() += 1;
        }
        let mut groups: Vec<(String, Vec<Share>)> = Vec::new();
        for (label, count) in counts {
            let (title, name) = label.names(self.measure);
            let share = Share { label, name: name.into(), count };
            match groups.last_mut().filter(|(last, _)| *last == title) {
                Some((_, shares)) => shares.push(share),
                None => groups.push((title, vec![share])),
            }
        }
        groups
    }
}

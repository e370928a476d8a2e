//! A fitted model, as the public JSON and the pages have it.

use lookback_models::{
    self as models, FitError, Likelihood, MemberName, Outlier, OutlierKind, Traits,
    auto::EnsembleMember,
};
use lookback_series::{Calendar, Period};
use serde::{Deserialize, Serialize};

use super::Reasons;
use crate::projection::Projection;

/// Each family fills in the parts that it has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FittedModel {
    pub parameters: Vec<Parameter>,
    pub traits: Traits,
    /// Of ARIMA and UCM.
    pub likelihood: Option<Likelihood>,
    pub components: Vec<Component>,
    pub outliers: Vec<DatedOutlier>,
    /// Of `auto`.
    pub members: Vec<Member>,
    /// Of the calendar model.
    pub reasons: Reasons,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DatedOutlier {
    pub date: String,
    pub kind: OutlierKind,
    pub effect: f64,
    pub chi_square: f64,
    pub p: f64,
}

/// One row of the parameter table. The tests are absent where the data cannot support them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub estimate: f64,
    pub se: Option<f64>,
    pub t: Option<f64>,
    pub p: Option<f64>,
    pub at_bound: bool,
}

/// An unobserved component, smoothed over the history, with the test of its final state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Component {
    pub name: String,
    pub values: Vec<f64>,
    pub df: usize,
    pub chi_square: Option<f64>,
    pub p: Option<f64>,
}

/// A part of a blend, with its mean weight over the horizon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub model: String,
    pub weight: f64,
}

/// The table that a learned model saw. Its last column is the target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Features {
    pub names: Vec<String>,
    /// The position of the first row in the series.
    pub first: usize,
    pub rows: Vec<Vec<f64>>,
}

impl Features {
    pub(super) fn new(table: &models::Features) -> Self {
        let names = table.names.iter().map(ToString::to_string).collect();
        Self { names, first: table.first, rows: table.rows.clone() }
    }
}

impl FittedModel {
    pub(super) fn new(
        projection: &Projection,
        calendar: Calendar,
        label: impl Fn(Period) -> String,
    ) -> Self {
        let description = &projection.description;
        let parameter = |&models::Parameter { ref name, estimate, se, t, p, at_bound }| Parameter {
            name: name.to_string(),
            estimate,
            se,
            t,
            p,
            at_bound,
        };
        let component = |&models::Component { kind, ref values, df, chi_square, p }| Component {
            name: kind.to_string(),
            values: values.clone(),
            df,
            chi_square,
            p,
        };
        let outlier = |&Outlier { period, kind, effect, chi_square, p }| DatedOutlier {
            date: label(period),
            kind,
            effect,
            chi_square,
            p,
        };
        let member = |&models::Member { name, weight }| Member { model: member_name(name), weight };
        Self {
            parameters: description.parameters.iter().map(parameter).collect(),
            traits: description.traits,
            likelihood: description.likelihood,
            components: description.components.iter().map(component).collect(),
            outliers: description.outliers.iter().map(outlier).collect(),
            members: description.members.iter().map(member).collect(),
            reasons: Reasons::new(&description.reasons, calendar),
        }
    }
}

fn member_name(name: MemberName) -> String {
    let member = match name {
        MemberName::Ensemble(member) => member,
        MemberName::Model(model) => return model.to_string(),
        MemberName::NoDemand => return "no demand".into(),
    };
    let name = match member {
        EnsembleMember::SimpleSmoothing => "simple smoothing",
        EnsembleMember::StraightTrend => "smoothing with a straight trend",
        EnsembleMember::DampedTrend => "damped trend",
        EnsembleMember::RecentSeason => "smoothing with the recent season",
        EnsembleMember::FadingGrowth => "smoothing with fading growth",
        EnsembleMember::Drift => "last value plus drift",
        EnsembleMember::MeanReversion => "return to the mean",
        EnsembleMember::LastCycleGrowth => "last cycle's level and growth",
        EnsembleMember::LastCycleChange => "last value plus last cycle's change",
        EnsembleMember::SeasonalNaive => "same as last season",
        EnsembleMember::Arima110Drift => "ARIMA(1,1,0) with drift",
        EnsembleMember::Arima111 => "ARIMA(1,1,1)",
        EnsembleMember::Arima022 => "ARIMA(0,2,2)",
        EnsembleMember::Arima100Trend => "ARIMA(1,0,0) about a trend",
        EnsembleMember::Airline => "airline ARIMA",
        EnsembleMember::SeasonalArimaDrift => "seasonal ARIMA with drift",
    };
    name.into()
}

/// Completes "skipped because".
pub(super) fn fit_error(error: FitError) -> &'static str {
    match error {
        FitError::Empty => "it has no values to learn from",
        FitError::NotPositive => {
            "it has zero or negative values, and this model needs positive ones. Try auto, or an additive model with no transform"
        }
        FitError::Negative => {
            "it has negative values, which a model of intermittent demand cannot have. Try auto"
        }
        FitError::NegativeOnceTransformed => {
            "the transform makes some of its values zero or negative, which this model cannot have. Try an additive model, such as ADDWINTERS"
        }
        FitError::DeviationsNotPositive => {
            "some of its deviations from the baseline are zero or negative, which this model cannot have. Try auto, or an additive model with no transform"
        }
        FitError::Unstable => "the model found no stable fit. Try a simpler model",
    }
}

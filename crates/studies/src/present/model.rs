//! A fitted model, as the public JSON and the pages have it.

use lookback_models::{
    Component, FitError, Likelihood, Member, Outlier, OutlierKind, Parameter, Reasons, Traits,
};
use lookback_series::{Period, Series};
use serde::{Deserialize, Serialize};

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

impl FittedModel {
    pub(super) fn new(
        projection: &Projection,
        series: &Series,
        label: impl Fn(Period) -> String,
    ) -> Self {
        let mut description = projection.description.clone();
        let inputs: Vec<_> = series.inputs.iter().filter(|input| input.is_regressor()).collect();
        for parameter in &mut description.parameters {
            parameter.input.inspect(|&input| parameter.name = inputs[input].name.to_string());
        }
        let dated = |&Outlier { position, kind, effect, chi_square, p }| DatedOutlier {
            date: label(series.start + position),
            kind,
            effect,
            chi_square,
            p,
        };
        Self {
            outliers: description.outliers.iter().map(dated).collect(),
            parameters: description.parameters,
            traits: description.traits,
            likelihood: description.likelihood,
            components: description.components,
            members: description.members,
            reasons: description.reasons,
        }
    }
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
        FitError::Unstable => "the model found no stable fit. Try a simpler model",
    }
}

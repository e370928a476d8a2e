//! Names a model, and builds it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    Baseline, Model,
    baseline::BaselineModel,
    smoothing::{Esm, Smoothing},
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ModelSpec {
    Esm(Esm),
    Baseline(Baseline),
}

#[derive(Debug, thiserror::Error)]
#[error("\"{0}\" is not a model. Use one of {names}.", names = ModelSpec::NAMED.map(|(name, ..)| name).join(", "))]
pub struct UnknownModel(String);

impl Default for ModelSpec {
    fn default() -> Self {
        Self::Esm(Esm::Seasonal)
    }
}

impl ModelSpec {
    /// The models that one word names: that word, the model, and what it does in plain words.
    pub const NAMED: [(&str, Self, &str); 11] = [
        ("simple", Self::Esm(Esm::Simple), "Level only"),
        ("double", Self::Esm(Esm::Double), "Trend, one weight"),
        ("linear", Self::Esm(Esm::Linear), "Trend"),
        ("damptrend", Self::Esm(Esm::DampTrend), "Fading trend"),
        ("seasonal", Self::Esm(Esm::Seasonal), "Season"),
        ("multseasonal", Self::Esm(Esm::MultSeasonal), "Proportional season"),
        ("addwinters", Self::Esm(Esm::AddWinters), "Trend and season"),
        ("winters", Self::Esm(Esm::Winters), "Trend, proportional season"),
        ("naive", Self::Baseline(Baseline::Naive), "Last value"),
        ("snaive", Self::Baseline(Baseline::SeasonalNaive), "Same as last season"),
        ("drift", Self::Baseline(Baseline::Drift), "Last value plus drift"),
    ];

    /// A rough guess at the microseconds that a fit of `length` values takes, to size tasks by.
    pub fn cost(self, length: usize) -> f64 {
        let per_value = match self {
            Self::Esm(esm) => 0.03 * esm.weight_names().len() as f64,
            Self::Baseline(_) => 0.001,
        };
        0.2 + per_value * length as f64
    }

    /// Whether a fit of this model that reports `used` had too little history for all of it.
    pub fn stepped_down_to(self, used: Self) -> bool {
        self != used
    }

    pub fn build(self) -> Box<dyn Model> {
        match self {
            Self::Esm(esm) => Box::new(Smoothing::new(esm)),
            Self::Baseline(baseline) => Box::new(BaselineModel::new(baseline)),
        }
    }
}

impl FromStr for ModelSpec {
    type Err = UnknownModel;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower = text.trim().to_lowercase();
        let name = match lower.as_str() {
            "addseasonal" => "seasonal",
            "multwinters" => "winters",
            name => name,
        };
        let found = Self::NAMED.iter().find(|(known, ..)| *known == name);
        found.map(|&(_, spec, _)| spec).ok_or_else(|| UnknownModel(text.into()))
    }
}

impl fmt::Display for ModelSpec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let found = Self::NAMED.iter().find(|(_, spec, _)| spec == self);
        f.write_str(found.map_or("", |(name, ..)| name))
    }
}

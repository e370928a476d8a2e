//! A selection list.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{ModelSpec, notation::split_outside};

/// SAS's default list has these, and each of them on logarithms.
const TSFSSELECT: &str = "mean, trend, drift, simple, double, linear, damptrend, seasonal, winters, addwinters, \
    arima(0,1,1)(0,1,1), arima(0,0,0)(0,1,1), arima(0,1,1)(1,0,0), arima(0,1,2)(0,1,1), arima(2,1,0)(0,1,1), \
    arima(0,2,2)(0,1,1), arima(2,1,2)(0,1,1), arima(2,0,0)(1,0,0)";

const MOST_MODELS: usize = 200;

/// At least one model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelList(pub(crate) Vec<ModelSpec>);

impl ModelList {
    pub fn models(&self) -> &[ModelSpec] {
        &self.0
    }

    pub fn map(self, change: impl FnMut(ModelSpec) -> ModelSpec) -> Self {
        Self(self.0.into_iter().map(change).collect())
    }
}

impl Default for ModelList {
    fn default() -> Self {
        let plain = || split_outside(TSFSSELECT, &[',']).map(str::trim);
        let names = plain().map(String::from).chain(plain().map(|name| format!("log {name}")));
        Self(names.filter_map(|name| name.parse().ok()).collect())
    }
}

impl FromStr for ModelList {
    type Err = String;

    /// Models, or `tsfsselect`, with commas, semicolons or line ends between them.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut models = Vec::new();
        for name in
            split_outside(text, &[',', ';', '\n']).map(str::trim).filter(|name| !name.is_empty())
        {
            match name.eq_ignore_ascii_case("tsfsselect") {
                true => models.extend(Self::default().0),
                false => models.push(name.parse()?),
            }
            if models.len() > MOST_MODELS {
                break;
            }
        }
        match (1..=MOST_MODELS).contains(&models.len()) {
            true => Ok(Self(models)),
            false => Err(format!("A list has 1 to {MOST_MODELS} models.")),
        }
    }
}

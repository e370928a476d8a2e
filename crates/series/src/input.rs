//! The columns that go with a series' values.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub name: Arc<str>,
    pub role: InputRole,
    /// From the series' start on. They may reach past its end. NaN marks a missing one.
    pub values: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum InputRole {
    /// An exogenous regressor whose future values are given, such as a planned price.
    Given,
    /// An exogenous regressor that is known this many periods past an origin, and has to be
    /// forecast from there on, such as the weather.
    Forecast { known_ahead: usize },
    /// How much of a holiday or an event lies in each period.
    Event,
    /// Someone else's forecast, which is no regressor: models forecast the deviations from it.
    Baseline,
}

impl Input {
    pub fn is_regressor(&self) -> bool {
        self.role != InputRole::Baseline
    }
}

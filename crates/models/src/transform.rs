//! A model of transformed values, with its forecasts transformed back.

use std::{fmt, str::FromStr};

use lookback_series::{Window, keywords, words::quoted};
use serde::{Deserialize, Serialize};

use crate::{
    Description, Features, Fit, FitError, ForecastDistribution, Model, ModelSpec, inverse::Inverse,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Transform {
    #[default]
    None,
    Log,
    Sqrt,
    Logistic,
    BoxCox(f64),
}

keywords! {
    /// Which point of a transformed forecast's distribution is the forecast.
    #[derive(Default)]
    pub enum BackTransform {
        #[default]
        Mean = "mean",
        Median = "median",
    }
}

impl Transform {
    /// The transformed values, unless some are out of its reach.
    pub fn apply(self, values: &[f64]) -> Result<Vec<f64>, FitError> {
        let inverse = self.for_values(values)?;
        Ok(values.iter().map(|&value| inverse.forward(value)).collect())
    }

    fn for_values(self, values: &[f64]) -> Result<Inverse, FitError> {
        let is_refused = |&value: &f64| value < 0.0 || (value == 0.0 && self != Self::Sqrt);
        match self != Self::None && values.iter().any(is_refused) {
            true => Err(FitError::NotPositive),
            false => Ok(Inverse::new(self, 0.0, values.iter().copied().fold(0.0, f64::max))),
        }
    }
}

impl FromStr for Transform {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.to_lowercase().replace([' ', '-'], "");
        let power = || {
            text.split_once('(')?
                .1
                .trim()
                .strip_suffix(')')?
                .trim()
                .parse()
                .ok()
                .filter(|power| (-5.0..=5.0).contains(power))
        };
        match name.as_str() {
            "none" => Some(Self::None),
            "log" | "ln" => Some(Self::Log),
            "sqrt" => Some(Self::Sqrt),
            "logistic" => Some(Self::Logistic),
            _ => power().filter(|_| name.starts_with("boxcox(")).map(Self::BoxCox),
        }
        .ok_or_else(|| format!("{} is not none, log, sqrt, logistic, or boxcox with a power from -5 to 5, as in boxcox(0.5).", quoted(text)))
    }
}

impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Log => f.write_str("log"),
            Self::Sqrt => f.write_str("sqrt"),
            Self::Logistic => f.write_str("logistic"),
            Self::BoxCox(power) => write!(f, "boxcox({power})"),
        }
    }
}

pub(crate) struct Transformed {
    inner: Box<dyn Model>,
    transform: Transform,
    back_transform: BackTransform,
    inverse: Inverse,
    values: Vec<f64>,
    forecast: Vec<f64>,
}

impl Transformed {
    pub(crate) fn new(
        inner: Box<dyn Model>,
        transform: Transform,
        back_transform: BackTransform,
    ) -> Self {
        Self {
            inner,
            transform,
            back_transform,
            inverse: Inverse::default(),
            values: Vec::new(),
            forecast: Vec::new(),
        }
    }
}

impl Model for Transformed {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        let values = window.values();
        let inverse = self.transform.for_values(values)?;
        self.inverse = inverse;
        self.values.clear();
        self.values.extend(values.iter().map(|&value| inverse.forward(value)));
        let fit =
            self.inner.fit(window.with_values(&self.values)).map_err(|error| match error {
                FitError::NotPositive | FitError::Negative => FitError::NegativeOnceTransformed,
                other => other,
            })?;
        // One value gives no idea of the variance, which the mean depends on.
        let spread = (self.back_transform == BackTransform::Mean && window.present() > 1)
            .then(|| fit.distribution());
        let back_transform = |(lead, &centre): (usize, &f64)| {
            spread.as_ref().map_or_else(
                || inverse.at(centre),
                |spread| inverse.mean(centre, spread.standard_error(lead)),
            )
        };
        self.forecast.clear();
        self.forecast.extend(fit.forecast().iter().enumerate().map(back_transform));
        Ok(())
    }
}

impl Fit for Transformed {
    fn used(&self) -> ModelSpec {
        ModelSpec {
            transform: self.transform,
            back_transform: self.back_transform,
            ..self.inner.used()
        }
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    fn fitted(&self) -> Vec<f64> {
        self.inner.fitted().into_iter().map(|point| self.inverse.at(point)).collect()
    }

    fn describe(&self) -> Description {
        let mut description = self.inner.describe();
        description.traits.transform = true;
        // Effects on the transformed scale would read as if they were in the series' units.
        let reasons = &mut description.reasons;
        if !std::mem::take(&mut reasons.parts).is_empty() {
            reasons.effects.clear();
            reasons.remarks.push("The effects are shown only without a transform.".into());
        }
        description
    }

    fn distribution(&self) -> ForecastDistribution {
        self.inner.distribution().through(self.inverse)
    }

    fn features(&self) -> Option<Features> {
        self.inner.features()
    }
}

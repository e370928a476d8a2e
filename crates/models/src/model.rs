//! What every model offers.

use lookback_series::Window;
use serde::{Deserialize, Serialize};

use crate::{Description, Features, ForecastDistribution, ModelSpec};

/// Why a model could not be fitted to a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum FitError {
    #[error("it has no values to learn from")]
    Empty,
    #[error(
        "it has zero or negative values, and this model needs positive ones. Try auto, or an additive model with no transform"
    )]
    NotPositive,
    #[error("it has negative values, which a model of intermittent demand cannot have. Try auto")]
    Negative,
    #[error(
        "the transform makes some of its values zero or negative, which this model cannot have. Try an additive model, such as ADDWINTERS"
    )]
    NegativeOnceTransformed,
    #[error("the model found no stable fit. Try a simpler model")]
    Unstable,
}

/// A model that owns its buffers, and can reuse them from one window to the next.
pub trait Model: Fit {
    /// Learns from a window, whatever it learnt before. Callers use `fit`.
    fn estimate(&mut self, window: Window) -> Result<(), FitError>;
}

impl dyn Model {
    /// Fits a window. A fit always has finite forecasts.
    pub fn fit(&mut self, window: Window) -> Result<&dyn Fit, FitError> {
        self.estimate(window.trimmed().ok_or(FitError::Empty)?)?;
        match self.forecast().iter().all(|value| value.is_finite()) {
            true => Ok(self),
            false => Err(FitError::Unstable),
        }
    }
}

/// The outcome of the last fit. Only `used` and `forecast` are meant to be cheap.
pub trait Fit {
    /// The model really fitted, after any stepping down.
    fn used(&self) -> ModelSpec;

    /// One point forecast for each period of the window's horizon.
    fn forecast(&self) -> &[f64];

    /// One-step predictions of the window, from its first present value to its end.
    /// NaN where there is none.
    fn fitted(&self) -> Vec<f64>;

    fn describe(&self) -> Description;

    /// The joint distribution of the errors over the horizon.
    fn distribution(&self) -> ForecastDistribution;

    /// The table that a machine-learning model learnt from.
    fn features(&self) -> Option<Features> {
        None
    }
}

/// A model that only chooses another, and then answers as that one does.
pub(crate) trait Delegate {
    fn chosen(&self) -> &dyn Fit;
}

impl<T: Delegate> Fit for T {
    fn used(&self) -> ModelSpec {
        self.chosen().used()
    }

    fn forecast(&self) -> &[f64] {
        self.chosen().forecast()
    }

    fn fitted(&self) -> Vec<f64> {
        self.chosen().fitted()
    }

    fn describe(&self) -> Description {
        self.chosen().describe()
    }

    fn distribution(&self) -> ForecastDistribution {
        self.chosen().distribution()
    }

    fn features(&self) -> Option<Features> {
        self.chosen().features()
    }
}

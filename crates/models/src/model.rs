//! What every model offers.

use lookback_series::{Future, Window};
use serde::{Deserialize, Serialize};

use crate::{Description, Features, ForecastDistribution, ModelSpec};

/// Why a model could not be fitted to a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FitError {
    /// It has no values to learn from.
    Empty,
    /// A multiplicative model or a transform met a value of zero or less.
    NotPositive,
    /// A model of intermittent demand met a negative value.
    Negative,
    /// The transform gave values that the model cannot have.
    NegativeOnceTransformed,
    /// The deviations from the baseline are zero or negative, which the model cannot have.
    DeviationsNotPositive,
    /// The forecasts are not finite.
    Unstable,
}

/// What a fit expects of some future periods.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// One finite point forecast for each period.
    pub forecast: Vec<f64>,
    pub distribution: ForecastDistribution,
}

impl Prediction {
    pub(crate) fn new(
        forecast: Vec<f64>,
        distribution: ForecastDistribution,
    ) -> Result<Self, FitError> {
        check_finite(&forecast)?;
        Ok(Self { forecast, distribution })
    }
}

fn check_finite(forecast: &[f64]) -> Result<(), FitError> {
    if forecast.iter().all(|value| value.is_finite()) { Ok(()) } else { Err(FitError::Unstable) }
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
        check_finite(self.forecast())?;
        Ok(self)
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

    /// Forecasts the `future` of the fitted window, with any horizon and inputs, from the
    /// estimates as they stand.
    fn predict(&self, future: Future) -> Result<Prediction, FitError>;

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

    fn predict(&self, future: Future) -> Result<Prediction, FitError> {
        self.chosen().predict(future)
    }

    fn features(&self) -> Option<Features> {
        self.chosen().features()
    }
}

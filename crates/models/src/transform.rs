//! A model of transformed values, with its forecasts transformed back.

use std::{fmt, str::FromStr};

use lookback_series::{
    Window, keywords,
    summary::{extremes, mean},
    words::quoted,
};
use serde::{Deserialize, Serialize};

use crate::{Description, Features, Fit, FitError, Model, ModelSpec, Uncertainty};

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

/// A transform as it was applied to one window, and the way back.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Inverse {
    pub transform: Transform,
    /// Added to the values first.
    pub shift: f64,
    /// The size of the values: what the logistic approaches, and what Box-Cox divides by.
    size: f64,
    /// No value comes back above this.
    ceiling: f64,
}

/// Nodes and weights for the mean of a function of a standard normal (Gauss-Hermite).
const NORMAL_NODES: [(f64, f64); 3] = [
    (0.0, 8.0 / 15.0),
    (1.355_626_179_974_266, 0.222_075_922_005_613),
    (2.856_970_013_872_806, 0.011_257_411_327_721),
];

/// A back-transformed value stays below this many times the window's largest.
const LARGEST_RATIO: f64 = 1e9;

impl Inverse {
    pub(crate) fn new(transform: Transform, shift: f64, largest: f64) -> Self {
        // SAS's logistic approaches the power of ten above the largest value.
        let size = if transform == Transform::Logistic {
            libm::exp10(libm::log10(largest).ceil()) / (1.0 - 1e-6)
        } else {
            largest
        };
        let transform =
            if transform == Transform::BoxCox(0.0) { Transform::Log } else { transform };
        Self { transform, shift, size, ceiling: LARGEST_RATIO * largest }
    }

    /// Logarithms, unless a value is negative or they would say more about the zeros than about
    /// the rest. The values are shifted so that none is below a twentieth of their mean.
    pub(crate) fn suited_to(values: &[f64]) -> Self {
        const MOST_ZEROS: f64 = 0.15;
        let zeros = values.iter().filter(|&&value| value == 0.0).count();
        let present = values.iter().filter(|value| !value.is_nan()).count();
        let is_suited = extremes(values).0 >= 0.0 && zeros as f64 <= MOST_ZEROS * present as f64;
        if is_suited { Self::shifted_log(values) } else { Self::default() }
    }

    pub(crate) fn shifted_log(values: &[f64]) -> Self {
        let ((least, most), centre) =
            (extremes(values), mean(values.iter().copied().filter(|value| !value.is_nan())));
        Self::new(Transform::Log, (0.05 * centre - least).max(0.0), most)
    }

    pub(crate) fn is_log(self) -> bool {
        self.transform == Transform::Log
    }

    pub(crate) fn up_to(self, ceiling: f64) -> Self {
        Self { ceiling, ..self }
    }

    pub(crate) fn forward(self, value: f64) -> f64 {
        let value = value + self.shift;
        match self.transform {
            Transform::None => value,
            Transform::Log => libm::log(value),
            Transform::Sqrt => value.sqrt(),
            Transform::Logistic => libm::log(value / (self.size - value)),
            Transform::BoxCox(power) => (libm::pow(value / self.size, power) - 1.0) / power,
        }
    }

    pub(crate) fn at(self, point: f64) -> f64 {
        let value = match self.transform {
            _ if point.is_nan() => return point,
            Transform::None => return point,
            Transform::Log => libm::exp(point),
            Transform::Sqrt => point.max(0.0).powi(2),
            Transform::Logistic => self.size / (1.0 + libm::exp(-point)),
            Transform::BoxCox(power) => {
                self.size * libm::pow((1.0 + power * point).max(0.0), power.recip())
            }
        };
        (value - self.shift).min(self.ceiling)
    }

    /// The mean of the inverse of a normal.
    pub(crate) fn mean(self, centre: f64, deviation: f64) -> f64 {
        match self.transform {
            Transform::None => centre,
            Transform::Log => self.at(centre + deviation * deviation / 2.0),
            // A negative power has no mean, so the median stands in.
            Transform::BoxCox(..0.0) => self.at(centre),
            _ => {
                let either_side = |(node, weight): (f64, f64)| {
                    weight
                        * (self.at(centre - node * deviation) + self.at(centre + node * deviation))
                };
                NORMAL_NODES[0].1 * self.at(centre)
                    + either_side(NORMAL_NODES[1])
                    + either_side(NORMAL_NODES[2])
            }
        }
    }

    /// The inverse's slope, within a `deviation` of `centre`.
    pub(crate) fn slope(self, centre: f64, deviation: f64) -> f64 {
        match self.transform == Transform::None || deviation == 0.0 {
            true => 1.0,
            false => {
                (self.at(centre + deviation) - self.at(centre - deviation)) / (2.0 * deviation)
            }
        }
    }
}

pub(crate) struct Transformed {
    inner: Box<dyn Model>,
    transform: Transform,
    back: BackTransform,
    inverse: Inverse,
    values: Vec<f64>,
    forecast: Vec<f64>,
}

impl Transformed {
    pub(crate) fn new(inner: Box<dyn Model>, transform: Transform, back: BackTransform) -> Self {
        Self {
            inner,
            transform,
            back,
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
        let spread =
            (self.back == BackTransform::Mean && window.present() > 1).then(|| fit.uncertainty());
        let back = |(lead, &centre): (usize, &f64)| {
            spread.as_ref().map_or_else(
                || inverse.at(centre),
                |spread| inverse.mean(centre, spread.standard_error(lead)),
            )
        };
        self.forecast.clear();
        self.forecast.extend(fit.forecast().iter().enumerate().map(back));
        Ok(())
    }
}

impl Fit for Transformed {
    fn used(&self) -> ModelSpec {
        ModelSpec { transform: self.transform, back: self.back, ..self.inner.used() }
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
        description
    }

    fn uncertainty(&self) -> Uncertainty {
        self.inner.uncertainty().through(self.inverse)
    }

    fn features(&self) -> Option<Features> {
        self.inner.features()
    }
}

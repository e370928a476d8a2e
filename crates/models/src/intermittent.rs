//! Demand that is mostly zero: Croston (1972), its correction by Syntetos and Boylan (2005), and
//! Teunter, Syntetos and Babai (2011), whose forecast fades when demand stops.

use lookback_series::{Window, keywords, summary::mean};
use serde::{Deserialize, Serialize};

use crate::{
    Description, Family, Fit, FitError, ForecastDistribution, Model, ModelSpec, Parameter,
    distribution::error_variance,
};

keywords! {
    pub enum Demand {
        Croston = "croston",
        Sba = "sba",
        Tsb = "tsb",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct IntermittentSpec {
    pub method: Demand,
    pub weight: f64,
}

impl IntermittentSpec {
    /// A handful of demands cannot support an estimate of the weight, so it is the customary one.
    pub const fn new(method: Demand) -> Self {
        Self { method, weight: 0.1 }
    }

    /// Reports the rate of demand that was expected in each period, and returns the next one.
    pub(crate) fn rate(self, values: &[f64], mut report: impl FnMut(f64)) -> f64 {
        let present = || values.iter().copied().filter(|value| !value.is_nan());
        let smooth =
            |old: f64, new: f64| if old.is_nan() { new } else { old + self.weight * (new - old) };
        let (mut size, mut interval, mut waited) = (f64::NAN, f64::NAN, 0.0);
        let mut chance = f64::NAN;
        if self.method == Demand::Tsb {
            (size, chance) = (
                mean(present().filter(|&value| value > 0.0)),
                mean(present().map(|value| f64::from(value > 0.0))),
            );
        }
        let expected = |size: f64, interval: f64, chance: f64| match self.method {
            Demand::Croston => size / interval,
            Demand::Sba => (1.0 - self.weight / 2.0) * size / interval,
            Demand::Tsb => size * chance,
        };
        for &value in values {
            report(expected(size, interval, chance));
            if !value.is_nan() {
                (chance, waited) = (smooth(chance, f64::from(value > 0.0)), waited + 1.0);
            }
            if value > 0.0 {
                (size, interval, waited) = (smooth(size, value), smooth(interval, waited), 0.0);
            }
        }
        // With no demand at all there is no size, and the rate is zero.
        expected(size, interval, chance).max(0.0)
    }
}

pub(crate) struct Intermittent {
    spec: IntermittentSpec,
    values: Vec<f64>,
    forecast: Vec<f64>,
}

impl Intermittent {
    pub(crate) fn new(spec: IntermittentSpec) -> Self {
        Self { spec, values: Vec::new(), forecast: Vec::new() }
    }
}

impl Model for Intermittent {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        if window.values().iter().any(|&value| value < 0.0) {
            return Err(FitError::Negative);
        }
        window.values().clone_into(&mut self.values);
        self.forecast.clear();
        self.forecast.resize(window.horizon, self.spec.rate(&self.values, |_| {}));
        Ok(())
    }
}

impl Fit for Intermittent {
    fn used(&self) -> ModelSpec {
        Family::Intermittent(self.spec).into()
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    fn fitted(&self) -> Vec<f64> {
        let mut fitted = Vec::with_capacity(self.values.len());
        self.spec.rate(&self.values, |rate| fitted.push(rate));
        fitted
    }

    fn describe(&self) -> Description {
        Description {
            parameters: vec![Parameter::new("weight", self.spec.weight, None, 0)],
            ..Description::default()
        }
    }

    fn distribution(&self) -> ForecastDistribution {
        // Before the first demand, none was expected.
        let errors = self
            .values
            .iter()
            .zip(self.fitted())
            .map(|(value, rate)| value - rate.max(0.0))
            .skip(1);
        let squares: Vec<f64> =
            errors.filter(|error| !error.is_nan()).map(|error| error * error).collect();
        let variance = error_variance(squares.iter().sum(), squares.len(), self.values[0]);
        ForecastDistribution::from_shocks(&self.forecast, variance, |_, _| self.spec.weight)
            .above_zero()
    }
}

//! Time series cross-validation: where a rolling origin cuts a series, and how a forecast from
//! there is scored (Tashman, 2000).

use std::ops::Range;

use lookback_series::{
    keywords,
    summary::{mean, present},
};
use serde::{Deserialize, Serialize};

use crate::ErrorMeasure;

/// A constant history is scaled as if it varied by this share of its level. A guard, not fitted.
const CONSTANT_SCALE: f64 = 0.01;

keywords! {
    /// Which periods the folds are scored on.
    #[derive(Default)]
    pub enum Scoring {
        /// Those right after each origin.
        #[default]
        Rolling = "rolling",
        /// Always the last ones, so that the horizon grows with the shift.
        Fixed = "fixed",
    }
}

/// Folds that each score `periods` periods. A fold's *shift* is how far it lies before the latest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RollingOrigin {
    pub periods: usize,
    pub scoring: Scoring,
}

impl RollingOrigin {
    pub fn new(periods: usize) -> Self {
        Self { periods, scoring: Scoring::Rolling }
    }

    /// Of a series with `length` values, if that leaves any to learn from.
    pub fn fold(self, length: usize, shift: usize) -> Option<Fold> {
        let origin = length.checked_sub(self.periods + shift).filter(|&origin| origin > 0)?;
        let first = match self.scoring {
            Scoring::Rolling => origin,
            Scoring::Fixed => length - self.periods,
        };
        Some(Fold { origin, scored: first..first + self.periods })
    }
}

/// One cut of a series, by position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fold {
    /// How many periods come before the forecast.
    pub origin: usize,
    pub scored: Range<usize>,
}

/// Why no forecast of a fold can have an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unscorable {
    NoActuals,
    /// They are all zero, and the measure is MAPE.
    ZeroActuals,
    /// The history is all zero, or too short to scale the measure.
    ZeroScale,
}

impl Fold {
    pub fn horizon(&self) -> usize {
        self.scored.end - self.origin
    }

    /// The positions that a history of at most `length` covers.
    pub fn training(&self, length: usize) -> Range<usize> {
        self.origin.saturating_sub(length)..self.origin
    }

    /// For forecasts of these `values`, which are all of the series'.
    pub fn scorer<'a>(
        &self,
        values: &'a [f64],
        measure: ErrorMeasure,
        season: usize,
    ) -> Result<Scorer<'a>, Unscorable> {
        let actual = &values[self.scored.clone()];
        let scale = error_scale(measure, &values[..self.origin], season);
        if actual.iter().all(|value| value.is_nan()) {
            Err(Unscorable::NoActuals)
        } else if measure.of(actual, actual).is_nan() {
            Err(Unscorable::ZeroActuals)
        } else if scale.is_normal() {
            Ok(Scorer { actual, unscored: self.scored.start - self.origin, measure, scale })
        } else {
            Err(Unscorable::ZeroScale)
        }
    }
}

/// The measure's own scale, unless the seasonal naive never erred on the `known` values. Then it is
/// the naive's error, and if they are constant, a share of their level.
fn error_scale(measure: ErrorMeasure, known: &[f64], season: usize) -> f64 {
    let seasonal = measure.scale(known, season);
    if seasonal.is_normal() {
        return seasonal;
    }
    let naive = measure.scale(known, 1);
    if naive == 0.0 { CONSTANT_SCALE * mean(present(known).map(f64::abs)) } else { naive }
}

/// Scores the forecasts of one fold.
#[derive(Clone, Copy, Debug)]
pub struct Scorer<'a> {
    actual: &'a [f64],
    /// The leads before the first scored period.
    unscored: usize,
    measure: ErrorMeasure,
    scale: f64,
}

impl Scorer<'_> {
    /// Of a forecast from the fold's origin.
    pub fn error(&self, forecast: &[f64]) -> Option<f64> {
        self.error_on(self.actual, forecast.get(self.unscored..)?)
    }

    /// Of predictions of other periods, such as the fitted values, on the fold's scale.
    pub fn error_on(&self, actual: &[f64], predicted: &[f64]) -> Option<f64> {
        Some(self.measure.of(actual, predicted) / self.scale).filter(|error| error.is_finite())
    }
}

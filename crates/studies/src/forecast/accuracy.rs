//! How a series' model did on periods that it had not seen.

use lookback_models::ErrorMeasure;
use serde::{Deserialize, Serialize};

use super::fit::Holdout;

/// A model is clearly worse than the seasonal naive with this many times its error, and this many
/// points more if the error is in percent. Guards against noise.
const CLEARLY_WORSE: f64 = 1.5;
const LEAST_POINTS_WORSE: f64 = 2.0;

/// Over the last `periods`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    pub periods: usize,
    pub measure: ErrorMeasure,
    pub model: Score,
    pub naive: Score,
}

/// Each figure is `None` where the actuals cannot support it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub error: Option<f64>,
    pub mape: Option<f64>,
    /// In percent, how far the forecasts' total was above the actuals'.
    pub bias: Option<f64>,
}

impl Accuracy {
    /// `None` if neither the measure nor MAPE can score both forecasts.
    pub(super) fn new(
        Holdout { fold, forecast, naive }: &Holdout,
        values: &[f64],
        measure: ErrorMeasure,
        season: usize,
    ) -> Option<Self> {
        let scorer = fold.scorer(values, measure, season).ok();
        let mape_scorer = fold.scorer(values, ErrorMeasure::Mape, season).ok();
        let score = |forecast: &[f64]| Score {
            error: scorer.and_then(|scorer| scorer.error(forecast)),
            mape: mape_scorer.and_then(|scorer| scorer.error(forecast)),
            bias: bias(&values[fold.scored.clone()], forecast),
        };
        let accuracy = Self {
            periods: fold.scored.len(),
            measure,
            model: score(forecast),
            naive: score(naive),
        };
        let is_scored = |score: Score| score.error.or(score.mape).is_some();
        (is_scored(accuracy.model) && is_scored(accuracy.naive)).then_some(accuracy)
    }

    pub(super) fn is_worse_than_naive(self) -> bool {
        let margin = if self.measure.is_percent() { LEAST_POINTS_WORSE } else { 0.0 };
        let errors = self.model.error.zip(self.naive.error);
        errors.is_some_and(|(own, naive)| own > CLEARLY_WORSE * naive + margin)
    }
}

fn bias(actual: &[f64], forecast: &[f64]) -> Option<f64> {
    let pairs = || actual.iter().zip(forecast).filter(|(actual, _)| !actual.is_nan());
    let excess: f64 = pairs().map(|(actual, forecast)| forecast - actual).sum();
    let volume: f64 = pairs().map(|(actual, _)| actual.abs()).sum();
    Some(100.0 * excess / volume).filter(|bias| bias.is_finite())
}

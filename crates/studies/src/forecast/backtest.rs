//! How a series' model did on periods that it had not seen.

use lookback_models::ErrorMeasure;
use lookback_series::Series;
use serde::{Deserialize, Serialize};

use super::{
    calibration::pool_of,
    design::{Assignment, Design},
};
use crate::fitter::Fitter;

/// An actual that the model thought impossible counts as this many standard errors out.
const LARGEST_STANDARDIZED_ERROR: f64 = 50.0;

/// In percent, over the last `periods`, for the model and for the same as last season.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    pub periods: usize,
    pub mape: f64,
    /// How far the forecasts' total was above the actuals'.
    pub bias: f64,
    pub naive_mape: f64,
    pub naive_bias: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Backtest {
    pub(super) accuracy: Option<Accuracy>,
    /// For each origin and lead, how far the actual lay above the forecast, in the model's own standard errors.
    pub(super) standardized_errors: Vec<Vec<f64>>,
    pub(super) pool: usize,
}

fn bias(actual: &[f64], forecast: &[f64]) -> f64 {
    let pairs = || actual.iter().zip(forecast).filter(|(actual, _)| !actual.is_nan());
    100.0 * pairs().map(|(actual, forecast)| forecast - actual).sum::<f64>()
        / pairs().map(|(actual, _)| actual.abs()).sum::<f64>()
}

impl Design {
    /// Forecasts from earlier origins: one for the accuracy, and more if the ranges are calibrated.
    pub(super) fn backtest(
        &self,
        fitter: &mut Fitter,
        series: &Series,
        assignment: &Assignment,
    ) -> Backtest {
        let end = self.origin(series);
        let whole = self.window(series, assignment, end);
        let horizon =
            self.lead.min(if assignment.is_bounded_by_date() { whole.len() } else { end } / 3);
        let origins = (0..if self.is_calibrated(assignment) { self.origins } else { 1 })
            .map_while(|step| end.checked_sub(horizon + step * horizon.div_ceil(3)));
        let mut backtest = Backtest::default();
        for origin in origins.filter(|_| horizon > 0) {
            let (window, actual) =
                (self.window(series, assignment, origin), &series.values[origin..origin + horizon]);
            // Much less history than the forecast has would overstate its errors.
            let Some(fit) = (2 * window.len() >= whole.len())
                .then(|| fitter.fit(series, window, horizon).ok())
                .flatten()
            else {
                break;
            };
            if origin + horizon == end {
                let mut naive = self.fitting.reference();
                let naive =
                    naive.fit(series, 0..origin, horizon).map_or(&[][..], |fit| fit.forecast());
                let [(mape, bias), (naive_mape, naive_bias)] =
                    [fit.forecast(), naive].map(|forecast| {
                        (ErrorMeasure::Mape.of(actual, forecast), bias(actual, forecast))
                    });
                backtest.accuracy =
                    Some(Accuracy { periods: horizon, mape, bias, naive_mape, naive_bias })
                        .filter(|_| mape.is_finite() && naive_mape.is_finite());
            }
            if self.is_calibrated(assignment) {
                let distribution = fit.distribution();
                let size = |(lead, &actual): (usize, &f64)| match distribution
                    .standardized_error(lead, actual)
                {
                    _ if actual.is_nan() || distribution.standard_error(lead) == 0.0 => f64::NAN,
                    // Below a logarithm's reach there is no number, and the actual is as far down as can be.
                    size => {
                        if size.is_nan() {
                            -LARGEST_STANDARDIZED_ERROR
                        } else {
                            size.clamp(-LARGEST_STANDARDIZED_ERROR, LARGEST_STANDARDIZED_ERROR)
                        }
                    }
                };
                if backtest.standardized_errors.is_empty() {
                    backtest.pool = pool_of(&distribution);
                }
                backtest.standardized_errors.push(actual.iter().enumerate().map(size).collect());
            }
        }
        backtest
    }
}

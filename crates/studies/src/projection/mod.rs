//! The one forecast routine. Its result keeps the whole distribution, so that limits, totals and
//! quantities at any level follow from it without another fit.

mod calibration;
mod intervals;

use std::ops::Range;

pub(crate) use calibration::{Calibrations, StandardizedErrors};
pub(crate) use intervals::Bands;
pub use intervals::{INNER_LEVEL, Intervals, Levels, Total};
use lookback_models::{Description, Fit, ForecastDistribution, ModelSpec};
use lookback_series::{Periods, Series};
use serde::{Deserialize, Serialize};

use crate::{fitter::Fitter, notes::Skip};

/// A model's forecast of one series.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Projection {
    /// The model really fitted.
    pub used: ModelSpec,
    /// The positions that it learnt from.
    pub training: Range<usize>,
    /// Those that it forecasts.
    pub periods: Periods,
    pub forecast: Vec<f64>,
    pub distribution: ForecastDistribution,
    pub description: Description,
}

impl Projection {
    /// Refuses if an input that the model needs has no future.
    pub(crate) fn new(
        fitter: &mut Fitter,
        series: &Series,
        training: Range<usize>,
        horizon: usize,
    ) -> Result<Self, Skip> {
        let known = fitter.fitting.known_at(series, training.end, horizon);
        fitter.fitting.check_inputs(&known, training.end + horizon)?;
        Ok(Self::with_fit(fitter, &known, training, horizon)?.0)
    }

    /// Of a series as it was `known` at the origin. The fit is for those who examine it further.
    pub(crate) fn with_fit<'f>(
        fitter: &'f mut Fitter,
        known: &Series,
        training: Range<usize>,
        horizon: usize,
    ) -> Result<(Self, &'f dyn Fit), Skip> {
        let fit = fitter.fit(known, training.clone(), horizon)?;
        let mut description = fit.describe();
        if !description.outliers.is_empty() {
            let first = training.end - fit.fitted().len();
            description.outliers.iter_mut().for_each(|outlier| outlier.position += first);
        }
        let projection = Self {
            used: fit.used(),
            periods: Periods::new(known.start + training.end, horizon),
            training,
            forecast: fit.forecast().to_vec(),
            distribution: fit.distribution(),
            description,
        };
        Ok((projection, fit))
    }

    pub(crate) fn total(&self) -> f64 {
        self.forecast.iter().sum()
    }
}

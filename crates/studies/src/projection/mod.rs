//! The one forecast routine. Its result keeps the whole distribution, so that limits, totals and
//! quantities at any level follow from it without another fit.

mod calibration;
mod intervals;

use std::{borrow::Cow, ops::Range};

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

/// The series as a forecast starts from it. With periods held `back`, each keeps its own end.
pub(crate) fn at_origin(series: &Series, back: usize) -> Result<Cow<'_, Series>, Skip> {
    if back > 0 {
        return Ok(Cow::Borrowed(series));
    }
    series.up_to_origin().ok_or(Skip::Ended(series.end() - 1))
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
        let (fit, prediction) = fitter.predict(known, training.clone(), horizon)?;
        let projection = Self {
            used: fit.used(),
            periods: Periods::new(known.start + training.end, horizon),
            training,
            forecast: prediction.forecast,
            distribution: prediction.distribution,
            description: fit.describe(),
        };
        Ok((projection, fit))
    }

    pub(crate) fn total(&self) -> f64 {
        self.forecast.iter().sum()
    }
}

//! A backtest of the model against allocation, on the user's own data.

use lookback_models::cross_validation::RollingOrigin;
use lookback_series::{Period, Series};
use serde::{Deserialize, Serialize};

use super::IntradayPlan;
use crate::{
    backtest::{ALL_HISTORY, Backtest},
    fitter::Fitter,
};

const MOST_FOLDS: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Gain {
    /// In each fold.
    pub days: usize,
    /// The earliest first.
    pub folds: Vec<FoldErrors>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct FoldErrors {
    pub start: Period,
    pub model: f64,
    pub allocation: f64,
}

impl IntradayPlan {
    /// Each fold is as long as the forecast, and together they take at most a third of the history.
    pub(super) fn gain(&self, fitter: &mut Fitter, series: &Series, end: usize) -> Option<Gain> {
        let slots = self.fitting.calendar.hours().slots;
        let spare = end / slots / 3;
        let days = self.lead.min(spare);
        let count = spare.checked_div(days)?.min(MOST_FOLDS);
        let origins = RollingOrigin::new(days * slots);
        let mut allocation = self.allocation.fitter();
        let errors = |step: usize| {
            let fold = origins.fold(end, step * origins.periods)?;
            let backtest = Backtest::new(&self.fitting, series, fold);
            let scorer = backtest.scorer(self.measure).ok()?;
            let error = |fitter: &mut Fitter| {
                scorer.error(backtest.fit(fitter, ALL_HISTORY).ok()?.forecast())
            };
            let start = series.start + backtest.fold.origin;
            Some(FoldErrors { start, model: error(fitter)?, allocation: error(&mut allocation)? })
        };
        let folds: Vec<FoldErrors> = (0..count).rev().filter_map(errors).collect();
        (!folds.is_empty()).then_some(Gain { days, folds })
    }
}

//! The one backtest: a model forecasts a fold from what was known at its origin, and is scored.
//! Studies differ only in their folds, and in the lengths of history that they try on each.

use std::borrow::Cow;

use lookback_models::{
    ErrorMeasure, Fit, FitError,
    cross_validation::{Fold, Scorer, Unscorable},
};
use lookback_series::Series;

use crate::fitter::{Fitter, Fitting};

/// A length that takes in all history.
pub(crate) const ALL_HISTORY: usize = usize::MAX;

/// One series at one fold.
pub(crate) struct Backtest<'a> {
    pub fold: Fold,
    values: &'a [f64],
    known: Cow<'a, Series>,
    season: usize,
}

impl<'a> Backtest<'a> {
    pub(crate) fn new(fitting: &Fitting, series: &'a Series, fold: Fold) -> Self {
        let known = fitting.known_at(series, fold.origin, fold.horizon());
        Self { fold, values: &series.values, known, season: fitting.season }
    }

    pub(crate) fn actual(&self) -> &'a [f64] {
        &self.values[self.fold.scored.clone()]
    }

    pub(crate) fn scorer(&self, measure: ErrorMeasure) -> Result<Scorer<'a>, Unscorable> {
        self.fold.scorer(self.values, measure, self.season)
    }

    /// With at most `length` periods of history.
    pub(crate) fn fit<'f>(
        &self,
        fitter: &'f mut Fitter,
        length: usize,
    ) -> Result<&'f dyn Fit, FitError> {
        fitter.fit(&self.known, self.fold.training(length), self.fold.horizon())
    }
}

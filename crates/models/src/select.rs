//! One winner from a list, as SAS's HPFENGINE picks it.

use lookback_series::Window;
use serde::{Deserialize, Serialize};

use crate::{
    BackTransform, Demand, ErrorMeasure, Family, Fit, FitError, IntermittentSpec, Model, ModelList,
    ModelSpec, Setup,
    model::Delegate,
    numeric::patterns::{has_season, interpolate, is_intermittent, kpss_rejects},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub list: ModelList,
    pub criterion: ErrorMeasure,
    /// Candidates are judged on their forecasts of this many last periods; in sample if it is 0.
    pub holdout: usize,
}

impl Default for Selection {
    fn default() -> Self {
        Self { list: ModelList::default(), criterion: ErrorMeasure::Mape, holdout: 0 }
    }
}

pub(crate) struct Select {
    selection: Selection,
    setup: Setup,
    /// Each entry of the list, and a model that forecasts its median, which is quicker to judge.
    candidates: Vec<(ModelSpec, Box<dyn Model>)>,
    winner: Box<dyn Model>,
}

impl Select {
    pub(crate) fn new(setup: Setup) -> Self {
        let selection = setup.selection.clone().unwrap_or_default();
        let mut specs = selection.list.0.clone();
        // Intermittent series get Croston's method if the list has nothing for them.
        if !specs.iter().any(|spec| matches!(spec.family, Family::Intermittent(_))) {
            specs.push(Family::Intermittent(IntermittentSpec::new(Demand::Croston)).into());
        }
        let candidates = specs
            .into_iter()
            .map(|spec| {
                (
                    spec,
                    ModelSpec { back_transform: BackTransform::Median, ..spec }.build_with(&setup),
                )
            })
            .collect();
        Self { selection, setup, candidates, winner: ModelSpec::NAIVE.build() }
    }

    /// The candidates that the tests for intermittency, trend and season leave in.
    fn suitable(&self, window: &Window) -> Vec<usize> {
        let mut values = window.values().to_vec();
        interpolate(&mut values);
        let is_seasonal = has_season(&values, window.season);
        let is_sparse = !is_seasonal && is_intermittent(window.values()) && window.present() > 2;
        let cycles: Vec<f64> = values
            .windows(if is_seasonal { window.season } else { 1 })
            .map(|cycle| cycle.iter().sum())
            .collect();
        let is_trending = kpss_rejects(&cycles);
        let passes = |&index: &usize| match self.candidates[index].0.family {
            Family::Intermittent(_) => is_sparse,
            family => {
                !is_sparse
                    && (is_seasonal || !family.has_season())
                    && (is_trending || !family.has_trend())
            }
        };
        (0..self.candidates.len()).filter(passes).collect()
    }

    /// The best of some candidates that can be fitted whole, if any can.
    fn judge(&mut self, entrants: &[usize], window: &Window) -> Option<ModelSpec> {
        let values = window.values();
        let holdout = self.selection.holdout.min(values.len() / 2);
        let known = window.holding_out(holdout);
        let mut entries = Vec::new();
        for &index in entrants {
            let (spec, model) = &mut self.candidates[index];
            // Below two cycles a seasonal fit can be exact, which says nothing.
            let is_exact =
                holdout == 0 && spec.family.has_season() && values.len() < 2 * window.season;
            if let Some(fit) = (!is_exact)
                .then(|| model.fit(known).ok())
                .flatten()
                .filter(|fit| !spec.stepped_down_to(fit.used()))
            {
                entries.push((
                    *spec,
                    if holdout > 0 { fit.forecast().to_vec() } else { fit.fitted() },
                ));
            }
        }
        // All are judged on the periods that all of them predict.
        let from = entries
            .iter()
            .filter_map(|(_, predicted)| predicted.iter().position(|value| !value.is_nan()))
            .max()
            .unwrap_or(0);
        let actual = &values[if holdout > 0 { values.len() - holdout } else { from }..];
        let has_zeros = actual.contains(&0.0) && self.selection.criterion.is_percent();
        let criterion = if has_zeros { ErrorMeasure::Rmse } else { self.selection.criterion };
        let errors = entries
            .iter()
            .map(|(spec, predicted)| (*spec, criterion.of(actual, &predicted[from..])));
        // A later entry must be better by more than rounding.
        errors
            .filter(|(_, error)| error.is_finite())
            .reduce(|best, next| if next.1 < best.1 * (1.0 - 1e-6) { next } else { best })
            .map(|(spec, _)| spec)
    }
}

impl Model for Select {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        let (suitable, listed) = (self.suitable(&window), self.selection.list.0.len());
        let best = self
            .judge(&suitable, &window)
            .or_else(|| self.judge(&(0..listed).collect::<Vec<_>>(), &window));
        // With too little history for any, the first that applies steps down.
        let mut outcome = Err(FitError::Unstable);
        for spec in best.iter().chain(&self.selection.list.0) {
            self.winner = spec.build_with(&self.setup);
            outcome = self.winner.fit(window).map(drop);
            if outcome.is_ok() {
                break;
            }
        }
        outcome
    }
}

impl Delegate for Select {
    fn chosen(&self) -> &dyn Fit {
        self.winner.as_ref()
    }
}

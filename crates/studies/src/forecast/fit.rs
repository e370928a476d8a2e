//! The stage that fits each series: its forecast, and the backtests that tell how far to trust it.

use std::{ops::Range, sync::Arc};

use lookback_models::{
    Family,
    cross_validation::{Fold, RollingOrigin},
    numeric::patterns::{has_season, interpolate},
};
use lookback_series::{Period, Series, summary::extremes};
use serde::{Deserialize, Serialize};

use crate::{
    backtest::{ALL_HISTORY, Backtest},
    fitter::{Fitter, Fitting},
    notes::Skip,
    prepare::Prepared,
    projection::{Projection, StandardizedErrors, at_origin},
    schedule::{Piece, Workload},
    stage::{Stage, Work},
};

/// A forecast that moves by less than this share of its size is flat to the eye.
const FLAT: f64 = 0.005;

/// All that the fits depend on, apart from their series and its [`Assignment`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FitPlan {
    pub fitting: Fitting,
    pub lead: usize,
    /// How many periods before its end each series is forecast from.
    pub back: usize,
    /// How many folds of each series calibrate `auto`'s intervals, if they are calibrated.
    pub calibration_folds: Option<usize>,
}

/// How one series is forecast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub own_fitting: Option<Arc<Fitting>>,
    pub training: Training,
}

/// The history that a model learns from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Training {
    All,
    Last(usize),
    From(Period),
}

impl Training {
    fn positions(self, series: &Series, origin: usize) -> Range<usize> {
        let first = match self {
            Self::All => 0,
            Self::Last(length) => origin.saturating_sub(length),
            Self::From(period) => period.position_from(series.start).unwrap_or(0).min(origin),
        };
        first..origin
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SeriesFit {
    pub projection: Projection,
    pub stepped_down: bool,
    pub is_flat: bool,
    /// The forecast is flat, though the series has a season.
    pub misses_season: bool,
    pub holdout: Option<Holdout>,
    /// `None` where the intervals are the model's own.
    pub errors: Option<StandardizedErrors>,
}

/// The forecasts of the latest fold, kept so that any measure can score them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Holdout {
    pub fold: Fold,
    pub forecast: Vec<f64>,
    pub naive: Vec<f64>,
}

impl FitPlan {
    pub(crate) fn training(&self, series: &Series, assignment: &Assignment) -> Range<usize> {
        assignment.training.positions(series, series.values.len().saturating_sub(self.back))
    }

    fn calibration_folds(&self, fitting: &Fitting) -> Option<usize> {
        self.calibration_folds.filter(|_| fitting.model.family == Family::Auto)
    }

    fn fit(
        &self,
        fitter: &mut Fitter,
        series: &Series,
        assignment: &Assignment,
    ) -> Result<SeriesFit, Skip> {
        let training = self.training(series, assignment);
        let padded = at_origin(series, self.back)?;
        let origin = padded.values.len().saturating_sub(self.back);
        let projection = Projection::new(fitter, &padded, training.start..origin, self.lead)?;
        let (low, high) = extremes(&projection.forecast);
        let is_flat = self.lead > 1 && high - low <= FLAT * high.abs();
        let is_seasonal = || {
            let mut filled = series.values[..training.end].to_vec();
            interpolate(&mut filled);
            has_season(&filled, self.fitting.season)
        };
        let mut fit = SeriesFit {
            stepped_down: fitter.fitting.model.stepped_down_to(projection.used),
            is_flat,
            misses_season: is_flat && is_seasonal(),
            holdout: None,
            errors: self.calibration_folds(fitter.fitting).map(|_| StandardizedErrors::default()),
            projection,
        };
        self.backtest(fitter, series, assignment, &mut fit);
        Ok(fit)
    }

    /// Forecasts from earlier origins: one for the accuracy, and more to calibrate the intervals.
    fn backtest(
        &self,
        fitter: &mut Fitter,
        series: &Series,
        assignment: &Assignment,
        fit: &mut SeriesFit,
    ) {
        let whole = self.training(series, assignment);
        let training = assignment.training;
        let available = if matches!(training, Training::From(_)) { whole.len() } else { whole.end };
        let origins = RollingOrigin::new(self.lead.min(available / 3));
        if origins.periods == 0 {
            return;
        }
        let steps = 0..self.calibration_folds(fitter.fitting).unwrap_or(1);
        let shifts = steps.map(|step| step * origins.periods.div_ceil(3));
        for fold in shifts.map_while(|shift| origins.fold(whole.end, shift)) {
            let length = training.positions(series, fold.origin).len();
            // Much less history than the forecast has would overstate its errors.
            if 2 * length < whole.len() {
                return;
            }
            let backtest = Backtest::new(fitter.fitting, series, fold);
            let forecast = match &mut fit.errors {
                Some(errors) => backtest.predict(fitter, length).map(|earlier| {
                    errors.push(&earlier.distribution, backtest.actual());
                    earlier.forecast
                }),
                None => backtest.fit(fitter, length).map(|earlier| earlier.forecast().to_vec()),
            };
            let Ok(forecast) = forecast else { return };
            if fit.holdout.is_none() {
                let mut naive = self.fitting.naive();
                let naive =
                    backtest.fit(&mut naive, ALL_HISTORY).map(|fit| fit.forecast().to_vec());
                fit.holdout = Some(Holdout {
                    fold: backtest.fold.clone(),
                    forecast,
                    naive: naive.unwrap_or_default(),
                });
            }
        }
    }
}

/// Each series' fit, as far as they have come in.
pub(crate) struct Fits {
    pub data: Arc<Prepared>,
    pub plan: FitPlan,
    pub assignments: Vec<Assignment>,
    results: Vec<Option<Result<Arc<SeriesFit>, Skip>>>,
}

impl Fits {
    /// Takes the fits that still hold from an `earlier` forecast.
    pub(super) fn new(
        data: Arc<Prepared>,
        plan: FitPlan,
        assignments: Vec<Assignment>,
        earlier: &[Arc<Self>],
    ) -> Self {
        let earlier = earlier.iter().find(|fits| fits.plan == plan);
        let kept = |(index, assignment): (usize, &Assignment)| {
            if let Some(fault) = data.fault(index) {
                return Some(Err(fault.clone()));
            }
            let fits = earlier.filter(|fits| fits.data.has_same_series(&data, index))?;
            let result = fits.results[index].clone()?;
            let has_crashed = matches!(result, Err(Skip::Crashed(_)));
            (fits.assignments[index] == *assignment && !has_crashed).then_some(result)
        };
        let results = assignments.iter().enumerate().map(kept).collect();
        Self { data, plan, assignments, results }
    }

    pub(crate) fn result(&self, index: usize) -> Option<Result<&SeriesFit, &Skip>> {
        Some(self.results.get(index)?.as_ref()?.as_deref())
    }

    pub(crate) fn get(&self, index: usize) -> Option<&SeriesFit> {
        self.result(index)?.ok()
    }

    /// Each series that has a forecast, with its place among the file's.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &SeriesFit)> + Clone {
        (0..self.results.len()).filter_map(|index| Some((index, self.get(index)?)))
    }
}

impl Stage for Fits {
    type Work = FitWork;

    fn workloads(&self) -> Vec<Workload> {
        let plan = &self.plan;
        let workload = |(index, assignment): (usize, &Assignment)| {
            let fitting = assignment.own_fitting.as_deref().unwrap_or(&plan.fitting);
            let length = plan.training(self.data.series(index), assignment).len();
            let each = fitting.cost(length) + (plan.lead * (100 + plan.lead)) as f64 / 100.0;
            // Describing the fit takes about as long as another.
            let fits = 2 + plan.calibration_folds(fitting).unwrap_or(1);
            Workload::whole(self.results[index].is_none(), fits as f64 * each)
        };
        self.assignments.iter().enumerate().map(workload).collect()
    }

    fn work(&self, pieces: &[Piece]) -> FitWork {
        let share = |&Piece { series, .. }: &Piece| {
            (self.data.series(series).clone(), self.assignments[series].clone())
        };
        FitWork { plan: self.plan.clone(), shares: pieces.iter().map(share).collect() }
    }

    fn merge(&mut self, piece: Piece, output: Result<SeriesFit, Skip>) {
        self.results[piece.series] = Some(output.map(Arc::new));
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FitWork {
    plan: FitPlan,
    shares: Vec<(Series, Assignment)>,
}

impl Work for FitWork {
    type Output = SeriesFit;

    fn run(self) -> Vec<Result<SeriesFit, Skip>> {
        let mut common = self.plan.fitting.fitter();
        let fit = |(series, assignment): &(Series, Assignment)| match &assignment.own_fitting {
            Some(own) => own.attempt(|fitter| self.plan.fit(fitter, series, assignment)),
            None => self.plan.fit(&mut common, series, assignment),
        };
        self.shares.iter().map(fit).collect()
    }
}

//! A forecast job with its defaults worked out, and each series' part in it.

use std::ops::Range;

use lookback_models::{Family, ModelSpec};
use lookback_series::{Dataset, Series, keywords, words::grouped};
use serde::{Deserialize, Serialize};

use super::{
    SeriesForecast,
    backtest::{Accuracy, Backtest},
    calibration::{Calibration, POOLS},
    choices::HistoryChoice,
};
use crate::{
    Job, Problem,
    fitter::{Fitter, Fitting},
    job::{Exclusions, Rejections},
};

/// The errors' joint distribution grows with the square of the lead.
pub const LONGEST_LEAD: usize = 3000;

/// Over all series.
const MOST_FORECASTS: u64 = 5_000_000;

/// The narrower range of a fan chart, in percent.
pub const INNER_LEVEL: f64 = 80.0;

keywords! {
    /// Where `auto`'s ranges come from.
    pub enum IntervalMethod {
        Calibrated = "calibrated",
        Model = "model",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub fitting: Fitting,
    pub lead: usize,
    pub back: usize,
    /// In percent.
    pub level: f64,
    pub service: f64,
    ranges: IntervalMethod,
    /// How many earlier origins calibrate the ranges.
    pub(super) origins: usize,
}

/// How one series is forecast, and what its backtest found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub(super) model: ModelSpec,
    pub(super) history: HistoryChoice,
    pub(super) exclude: Exclusions,
    pub(super) reject: Rejections,
    pub(super) accuracy: Option<Accuracy>,
    pub(super) own_factor: f64,
}

impl Assignment {
    pub(super) fn is_bounded_by_date(&self) -> bool {
        matches!(self.history, HistoryChoice::From(_))
    }
}

/// What a worker needs to backtest or forecast some series.
#[derive(Serialize, Deserialize)]
pub(crate) struct Work {
    pub(super) design: Design,
    pub(super) assignments: Vec<Assignment>,
    /// One for each pool. `None` asks for backtests.
    pub(super) calibrations: Option<[Calibration; POOLS]>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Found {
    Backtest(Backtest),
    Forecast(Box<SeriesForecast>),
}

impl Work {
    pub(crate) fn run(&self, all: Vec<Series>) -> Vec<Result<Found, String>> {
        let design = &self.design;
        let mut usual = design.fitting.fitter();
        let each = |(mut series, assignment): (Series, &Assignment)| {
            assignment.exclude.apply(&mut series, design.fitting.calendar);
            let mut own = (assignment.model != design.fitting.model
                || !assignment.reject.0.is_empty())
            .then(|| design.fitting.fitter_rejecting(assignment.model, &assignment.reject));
            let fitter: &mut Fitter = own.as_mut().unwrap_or(&mut usual);
            Ok(match &self.calibrations {
                None => Found::Backtest(design.backtest(fitter, &series, assignment)),
                Some(calibrations) => {
                    let end = design.origin(&series) + design.lead;
                    design.fitting.complete_inputs(&mut series, end);
                    Found::Forecast(
                        design.forecast(fitter, &series, assignment, calibrations)?.into(),
                    )
                }
            })
        };
        all.into_iter().zip(&self.assignments).map(each).collect()
    }
}

impl Design {
    pub(super) fn new(job: &Job, dataset: &Dataset) -> Result<Self, Problem> {
        let (lead, back, longest) = (job.lead(), job.back.unwrap_or(0), dataset.longest());
        if back >= longest {
            let length = dataset.calendar.interval.periods(longest);
            return Err(Problem::at(
                "back",
                format!(
                    "The longest series has {length}, so at most {} can be held back.",
                    longest - 1
                ),
            ));
        }
        let most_lead = MOST_FORECASTS / dataset.series.len() as u64;
        if lead as u64 > most_lead {
            return Err(Problem::at(
                "lead",
                format!(
                    "The limit is {} forecasts in all, which is {most_lead} for each series.",
                    grouped(MOST_FORECASTS)
                ),
            ));
        }
        Ok(Self {
            fitting: Fitting::new(job, dataset),
            lead,
            back,
            level: job.level(),
            service: job.service(),
            ranges: job.ranges.unwrap_or(IntervalMethod::Calibrated),
            origins: (200 / dataset.series.len()).clamp(3, 16),
        })
    }

    /// The two-sided levels that ranges are needed at: the limits', the fan's, and the service's.
    pub(super) fn levels(&self) -> [f64; 3] {
        [self.level / 100.0, INNER_LEVEL / 100.0, (self.service / 50.0 - 1.0).abs().max(0.5)]
    }

    pub(super) fn is_calibrated(&self, assignment: &Assignment) -> bool {
        self.ranges == IntervalMethod::Calibrated && assignment.model.family == Family::Auto
    }

    pub(super) fn origin(&self, series: &Series) -> usize {
        series.values.len().saturating_sub(self.back)
    }

    /// The positions to learn from, for a forecast from `origin`.
    pub(super) fn window(
        &self,
        series: &Series,
        assignment: &Assignment,
        origin: usize,
    ) -> Range<usize> {
        assignment.history.start(series, self.fitting.calendar, origin)..origin
    }

    /// Of either stage, in microseconds.
    pub(super) fn cost(&self, series: &Series, assignment: &Assignment) -> f64 {
        let length = self.window(series, assignment, self.origin(series)).len();
        3.0 * (self.fitting.cost(assignment.model, length)
            + (self.lead * (100 + self.lead)) as f64 / 100.0)
    }
}

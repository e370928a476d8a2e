//! Fits windows of series as a job says. Every study fits through here.

use std::ops::Range;

use lookback_models::{Fit, FitError, Model, ModelSpec};
use lookback_series::{Calendar, Dataset, Fill, FillRule, Series};
use serde::{Deserialize, Serialize};

use crate::Job;

/// What all the fits of a study have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitting {
    pub model: ModelSpec,
    pub calendar: Calendar,
    pub season: usize,
    fill: Option<FillRule>,
}

impl Fitting {
    pub(crate) fn new(job: &Job, dataset: &Dataset) -> Self {
        Self {
            model: job.model.unwrap_or_default(),
            calendar: dataset.calendar,
            season: job.seasonality.unwrap_or(dataset.calendar.season()),
            fill: if let Some(Fill::Rule(rule)) = job.read.setmissing { Some(rule) } else { None },
        }
    }

    pub(crate) fn fitter(&self) -> Fitter<'_> {
        self.fitter_of(self.model)
    }

    pub(crate) fn fitter_of(&self, model: ModelSpec) -> Fitter<'_> {
        Fitter { fitting: self, model: model.build(), filled: Vec::new() }
    }
}

pub(crate) struct Fitter<'a> {
    fitting: &'a Fitting,
    model: Box<dyn Model>,
    filled: Vec<f64>,
}

impl Fitter<'_> {
    /// Fits the positions `range` of a series, to forecast the `horizon` periods after them.
    pub(crate) fn fit(
        &mut self,
        series: &Series,
        range: Range<usize>,
        horizon: usize,
    ) -> Result<&dyn Fit, FitError> {
        let window = series.window(range, self.fitting.calendar, self.fitting.season, horizon);
        let Some(rule) = self.fitting.fill else { return self.model.fit(window) };
        window.values().clone_into(&mut self.filled);
        rule.apply(&mut self.filled);
        self.model.fit(window.with_values(&self.filled))
    }
}

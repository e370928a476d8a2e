//! Fits windows of series as a job says. Every study fits through here.

use std::ops::Range;

use lookback_models::{Family, Fit, FitError, Model, ModelSpec, Selection, Stat};
use lookback_series::{Calendar, Dataset, Fill, FillRule, Series};
use serde::{Deserialize, Serialize};

use crate::Job;

/// What all the fits of a study have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitting {
    pub model: ModelSpec,
    /// How the model chooses, if it is `select`.
    selection: Option<Selection>,
    pub calendar: Calendar,
    pub season: usize,
    fill: Option<FillRule>,
}

impl Fitting {
    pub(crate) fn new(job: &Job, dataset: &Dataset) -> Self {
        let named = job.model();
        let model = ModelSpec {
            transform: job.transform.unwrap_or(named.transform),
            back: job.backtransform.unwrap_or_default(),
            ..named
        };
        let selection = (model.family == Family::Select).then(|| Selection {
            list: job
                .sellist
                .clone()
                .unwrap_or_default()
                .map(|entry| ModelSpec { back: model.back, ..entry }),
            criterion: job.stat.unwrap_or(Stat::Mape),
            holdout: job.holdout.unwrap_or(0),
        });
        Self {
            model,
            selection,
            calendar: dataset.calendar,
            season: job.seasonality.unwrap_or(dataset.calendar.season()),
            fill: if let Some(Fill::Rule(rule)) = job.read.setmissing { Some(rule) } else { None },
        }
    }

    /// A rough guess at the microseconds that a fit of `length` values takes.
    pub(crate) fn cost(&self, length: usize) -> f64 {
        self.model.family.cost(length, self.season)
    }

    pub(crate) fn takes_inputs(&self, model: ModelSpec) -> bool {
        match &self.selection {
            Some(selection) if model.family == Family::Select => {
                selection.list.models().iter().any(|entry| entry.family.takes_inputs())
            }
            _ => model.family.takes_inputs() || model.family == Family::Select,
        }
    }

    /// What the job sets or the file gives, and the model has no use for.
    pub(crate) fn notes(&self, job: &Job, dataset: &Dataset) -> Vec<String> {
        let inputs =
            (!dataset.input_names.is_empty() && !self.takes_inputs(self.model)).then(|| {
                format!(
                    "The model {} does not use inputs. Those that do are auto, ARIMA and UCM.",
                    self.model
                )
            });
        let selection = (self.selection.is_none()
            && (job.sellist.is_some() || job.holdout.is_some()))
        .then(|| "SELLIST and HOLDOUT apply only to the model select.".into());
        inputs.into_iter().chain(selection).collect()
    }

    pub(crate) fn fitter(&self) -> Fitter<'_> {
        self.fitter_of(self.model)
    }

    pub(crate) fn fitter_of(&self, model: ModelSpec) -> Fitter<'_> {
        Fitter {
            fitting: self,
            model: model.build_with(self.selection.as_ref()),
            filled: Vec::new(),
        }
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

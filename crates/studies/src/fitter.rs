//! Fits windows of series as a job says. Every study fits through here.

use std::ops::Range;

use lookback_models::{
    Description, Family, Fit, FitError, Model, ModelSpec, Outlier, OutlierKind, Selection, Stat,
};
use lookback_series::{
    Calendar, Dataset, Fill, FillRule, Series,
    words::{list, quoted},
};
use serde::{Deserialize, Serialize};

use crate::{Job, deviations::Deviations};

/// What all the fits of a study have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitting {
    pub model: ModelSpec,
    /// How the model chooses, if it is `select`.
    selection: Option<Selection>,
    pub calendar: Calendar,
    pub season: usize,
    fill: Option<FillRule>,
    pub(crate) input_names: Vec<String>,
    /// Whether the last input is a forecast to improve on.
    has_baseline: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DatedOutlier {
    pub date: String,
    pub kind: OutlierKind,
    pub effect: f64,
    pub chi_square: f64,
    pub p: f64,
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
            season: job.season(dataset),
            input_names: dataset.input_names.clone(),
            has_baseline: job.read.baseline.is_some(),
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

    /// Apart from a baseline.
    pub(crate) fn has_inputs(&self) -> bool {
        self.input_names.len() > self.has_baseline.into()
    }

    /// The name and the values of the forecast to improve on.
    pub(crate) fn baseline<'a>(&'a self, series: &'a Series) -> Option<(&'a str, &'a [f64])> {
        self.has_baseline.then_some((self.input_names.last()?, series.inputs.last()?))
    }

    /// Names the first input that a model needs and lacks, after the series' end and up to `end`.
    pub(crate) fn check_inputs(
        &self,
        series: &Series,
        model: ModelSpec,
        end: usize,
    ) -> Result<(), String> {
        let unused = if self.takes_inputs(model) {
            0
        } else {
            self.input_names.len() - usize::from(self.has_baseline)
        };
        for (name, input) in self.input_names.iter().zip(&series.inputs).skip(unused) {
            let missing = (series.values.len()..end)
                .filter(|&at| input.get(at).is_none_or(|value| value.is_nan()));
            let dates = list(missing.map(|at| self.calendar.label(series.start + at as i64)), 4);
            if !dates.is_empty() {
                return Err(format!(
                    "the input {} has no value for {dates}. Add rows with its future values, forecast fewer periods, or set the inputs to none",
                    quoted(name)
                ));
            }
        }
        Ok(())
    }

    /// A fit's description in the file's own names and dates. `end` is the period after its window.
    pub(crate) fn describe(&self, fit: &dyn Fit, end: i64) -> (Description, Vec<DatedOutlier>) {
        let mut description = fit.describe();
        for parameter in &mut description.parameters {
            parameter.input.inspect(|&input| parameter.name.clone_from(&self.input_names[input]));
        }
        let first = std::cell::LazyCell::new(|| end - fit.fitted().len() as i64);
        let dated = |&Outlier { position, kind, effect, chi_square, p }| DatedOutlier {
            date: self.calendar.label(*first + position as i64),
            kind,
            effect,
            chi_square,
            p,
        };
        let outliers = description.outliers.iter().map(dated).collect();
        (description, outliers)
    }

    /// What the job sets or the file gives, and the model has no use for.
    pub(crate) fn notes(&self, job: &Job) -> Vec<String> {
        let inputs =
            (self.has_inputs() && !self.takes_inputs(self.model)).then(|| {
                format!(
                    "The model {} does not use inputs. Those that do are auto, ARIMA, UCM and the learned models.",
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
        let model = model.build_with(self.selection.as_ref());
        let model = if self.has_baseline { Box::new(Deviations::new(model)) } else { model };
        Fitter { fitting: self, model, filled: Vec::new() }
    }

    /// "Same as last season", which every model is measured against.
    pub(crate) fn reference(&self) -> Fitter<'_> {
        Fitter { fitting: self, model: ModelSpec::SEASONAL_NAIVE.build(), filled: Vec::new() }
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

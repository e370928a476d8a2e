//! Fits windows of series as a job says. Every study fits through here.

mod inputs;

use std::ops::Range;

use lookback_models::{
    Description, ErrorMeasure, Family, Fit, FitError, Model, ModelSpec, Outlier, OutlierKind,
    Selection, Setup,
};
use lookback_series::{Calendar, Dataset, Events, Fill, FillRule, Holidays, Interval, Series};
use serde::{Deserialize, Serialize};

use crate::{
    Job,
    deviations::Deviations,
    job::{FutureInputs, Rejections},
};

/// What all the fits of a study have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitting {
    pub model: ModelSpec,
    setup: Setup,
    pub calendar: Calendar,
    pub season: usize,
    fill: Option<FillRule>,

    /// Whether the last input is a forecast to improve on.
    has_baseline: bool,
    forecasts_inputs: bool,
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
            back_transform: job.backtransform.unwrap_or_default(),
            ..named
        };
        let selection = (model.family == Family::Select).then(|| Selection {
            list: job
                .sellist
                .clone()
                .unwrap_or_default()
                .map(|entry| ModelSpec { back_transform: model.back_transform, ..entry }),
            criterion: job.stat.unwrap_or(ErrorMeasure::Mape),
            holdout: job.holdout.unwrap_or(0),
        });
        Self {
            model,
            setup: Setup {
                selection,
                events: Events {
                    holidays: job.holidays,
                    own: job.events.clone().unwrap_or_default().0,
                },
                rejected: job.reject.clone().unwrap_or_default().0,
                reconcile: job.reconcile.unwrap_or_default(),
                input_names: dataset.input_names.clone(),
                ..Setup::default()
            },
            forecasts_inputs: job.futureinputs == Some(FutureInputs::Forecast),
            calendar: dataset.calendar,
            season: job.season(dataset),
            has_baseline: job.read.baseline.is_some(),
            fill: if let Some(Fill::Rule(rule)) = job.read.setmissing { Some(rule) } else { None },
        }
    }

    /// A rough guess at the microseconds that a fit of `length` values takes.
    pub(crate) fn cost(&self, model: ModelSpec, length: usize) -> f64 {
        let is_calendar = model.family == Family::Calendar
            || (model.family == Family::Auto && self.calendar.week().is_some());
        match self.calendar.hours().slots {
            slots if is_calendar => Family::Calendar.cost(length / slots, 7) + 0.15 * length as f64,
            _ => model.family.cost(length, self.season),
        }
    }

    /// A fit's description in the file's own names and dates. `end` is the period after its window.
    pub(crate) fn describe(&self, fit: &dyn Fit, end: i64) -> (Description, Vec<DatedOutlier>) {
        let mut description = fit.describe();
        for parameter in &mut description.parameters {
            parameter.input.inspect(|&input| parameter.name.clone_from(&self.input_names()[input]));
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
                    "The model {} does not use inputs. Those that do are auto, calendar, ARIMA, UCM and the learned models.",
                    self.model
                )
            });
        let selection = (self.setup.selection.is_none()
            && (job.sellist.is_some() || job.holdout.is_some()))
        .then(|| "SELLIST and HOLDOUT apply only to the model select.".into());
        let has_events =
            job.events.is_some() || job.holidays.is_some_and(|holidays| holidays != Holidays::NONE);
        let events = match has_events {
            true if self.calendar.interval == Interval::Numbered => {
                Some("The file has no dates, so holidays and events are not used.".into())
            }
            true if !self.takes_inputs(self.model) => {
                Some(format!("The model {} does not use holidays or events.", self.model))
            }
            _ => None,
        };
        [inputs, selection, events].into_iter().flatten().collect()
    }

    pub(crate) fn fitter(&self) -> Fitter<'_> {
        self.fitter_of(self.model)
    }

    pub(crate) fn fitter_of(&self, model: ModelSpec) -> Fitter<'_> {
        self.fitter_rejecting(model, &Rejections::default())
    }

    /// With one series' own rejections, as well as the job's.
    pub(crate) fn fitter_rejecting(&self, model: ModelSpec, rejected: &Rejections) -> Fitter<'_> {
        let mut setup = self.setup.clone();
        setup.rejected.extend(&rejected.0);
        let model = model.build_with(&setup);
        let model = if self.has_baseline { Box::new(Deviations::new(model)) } else { model };
        Fitter { fitting: self, model, filled: Vec::new() }
    }

    pub fn reference_name(&self) -> String {
        let is_yearly = self.season == self.calendar.season()
            && matches!(self.calendar.interval, Interval::Months { .. } | Interval::Weeks { .. });
        format!(
            "same as last {}",
            if is_yearly {
                "year"
            } else if self.season > 1 {
                "season"
            } else {
                "period"
            }
        )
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

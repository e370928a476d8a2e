//! Fits windows of series as a job says. Every study fits through here.

use std::{borrow::Cow, ops::Range, str::FromStr};

use lookback_models::{
    BackTransform, ErrorMeasure, Family, Fit, FitError, Model, ModelList, ModelSpec, Prediction,
    Reconcile, Rejection, Selection, Setup, Transform,
};
use lookback_series::{
    Calendar, FillRule, Holidays, Input, InputRole, Interval, OptionName, Problem, Series,
};
use serde::{Deserialize, Serialize};

use crate::{
    notes::{Note, Skip},
    options::{DateContext, Reader, Rejections},
    prepare::Prepared,
};

/// The options that choose a model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ModelOptions {
    pub model: ModelSpec,
    transform: Option<Transform>,
    back_transform: BackTransform,
    list: Option<ModelList>,
    holdout: Option<usize>,
    criterion: Option<ErrorMeasure>,
}

impl ModelOptions {
    pub(crate) fn read(options: Reader) -> Result<Self, Problem> {
        let list: Option<ModelList> = options.given(OptionName::SelList)?;
        if list.iter().flat_map(ModelList::models).any(|model| model.family == Family::Select) {
            let message = "The model select cannot be on its own list.";
            return Err(Problem::at(OptionName::SelList, message));
        }
        let model = match options.given::<ModelSpec>(OptionName::Model)? {
            // A list alone asks for `select`.
            None if list.is_some() => Family::Select.into(),
            _ => options.or_default(OptionName::Model)?,
        };
        Ok(Self {
            model,
            transform: options.given(OptionName::Transform)?,
            back_transform: options.or_default(OptionName::BackTransform)?,
            list,
            holdout: options.given(OptionName::Holdout)?,
            criterion: options.given(OptionName::Stat)?,
        })
    }

    /// Whether options of `select` are set.
    pub(crate) fn has_selection(&self) -> bool {
        self.list.is_some() || self.holdout.is_some()
    }
}

/// The model of one series.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnModel {
    pub model: ModelSpec,
    /// `none linear` does, and `linear` does not.
    names_transform: bool,
}

impl FromStr for OwnModel {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(Self { model: text.parse()?, names_transform: ModelSpec::names_transform(text) })
    }
}

/// A model, and all that its fits have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitting {
    pub model: ModelSpec,
    pub calendar: Calendar,
    pub season: usize,
    setup: Setup,
    fill: Option<FillRule>,
    /// The transform was set for all series, and the model for this one.
    inherits_transform: bool,
}

impl Fitting {
    pub(crate) fn new(model: ModelSpec, data: &Prepared) -> Self {
        let inputs = data.reading.dataset.inputs();
        Self {
            model,
            calendar: data.calendar(),
            season: data.season,
            setup: Setup {
                events: data.events.clone(),
                has_baseline: inputs.iter().any(|input| input.role == InputRole::Baseline),
                ..Setup::default()
            },
            fill: data.fill,
            inherits_transform: false,
        }
    }

    pub(crate) fn chosen(options: &ModelOptions, data: &Prepared) -> Self {
        let back_transform = options.back_transform;
        let transform = options.transform.unwrap_or(options.model.transform);
        let mut fitting = Self::new(ModelSpec { transform, back_transform, ..options.model }, data);
        if options.model.family == Family::Select {
            let usual = Selection::default();
            let list = options.list.clone().unwrap_or(usual.list);
            fitting.setup.selection = Some(Selection {
                list: list.map(|entry| ModelSpec { back_transform, ..entry }),
                criterion: options.criterion.unwrap_or(usual.criterion),
                holdout: options.holdout.unwrap_or(usual.holdout),
            });
        }
        fitting
    }

    /// Keeps the `common` options, and their transform unless the model names its own.
    pub(crate) fn of_one_series(own: OwnModel, common: &ModelOptions, data: &Prepared) -> Self {
        let transform = common.transform.filter(|_| !own.names_transform);
        let options = ModelOptions { model: own.model, transform, ..common.clone() };
        Self { inherits_transform: transform.is_some(), ..Self::chosen(&options, data) }
    }

    /// Does some `work` with the model, and again without an inherited transform if that finds no fit.
    pub(crate) fn attempt<T>(
        &self,
        work: impl Fn(&mut Fitter) -> Result<T, Skip>,
    ) -> Result<T, Skip> {
        match work(&mut self.fitter()) {
            Err(Skip::NoFit(_)) if self.inherits_transform => {
                let model = ModelSpec { transform: Transform::None, ..self.model };
                let plain = Self { model, ..self.clone() };
                work(&mut plain.fitter())
            }
            outcome => outcome,
        }
    }

    /// Also without the interventions that the `option` rejects.
    pub(crate) fn rejecting(
        self,
        typed: &Rejections,
        option: OptionName,
        data: &Prepared,
    ) -> Result<Self, Problem> {
        Ok(self.without(&DateContext::new(&data.reading, option).rejections(typed)?))
    }

    pub(crate) fn without(mut self, rejected: &[Rejection]) -> Self {
        self.setup.rejected.extend_from_slice(rejected);
        self
    }

    pub(crate) fn reconciling(mut self, reconcile: Reconcile) -> Self {
        self.setup.reconcile = reconcile;
        self
    }

    /// A rough guess at the microseconds that a fit of `length` values takes.
    pub(crate) fn cost(&self, length: usize) -> f64 {
        let family = self.model.family;
        let fits_days = match family {
            Family::Calendar => true,
            Family::Auto => self.calendar.week().is_some(),
            Family::Select
            | Family::Esm(_)
            | Family::AutoArima
            | Family::Arima(_)
            | Family::Ucm(_)
            | Family::Theta
            | Family::Intermittent(_)
            | Family::Regression(_)
            | Family::RandomWalk(_)
            | Family::Learned(_)
            | Family::Allocation => false,
        };
        if fits_days {
            let days = length / self.calendar.hours().slots;
            return Family::Calendar.cost(days, 7) + 0.15 * length as f64;
        }
        family.cost(length, self.season)
    }

    pub(crate) fn takes_inputs(&self) -> bool {
        match self.model.family {
            // The usual list has models that do.
            Family::Select => self.setup.selection.as_ref().is_none_or(|selection| {
                selection.list.models().iter().any(|one| one.family.takes_inputs())
            }),
            family @ (Family::Auto
            | Family::Esm(_)
            | Family::AutoArima
            | Family::Arima(_)
            | Family::Ucm(_)
            | Family::Theta
            | Family::Intermittent(_)
            | Family::Regression(_)
            | Family::RandomWalk(_)
            | Family::Learned(_)
            | Family::Calendar
            | Family::Allocation) => family.takes_inputs(),
        }
    }

    /// What the job sets or the file gives, and the model has no use for.
    pub(crate) fn notes(&self, data: &Prepared, has_idle_selection: bool) -> Vec<Note> {
        let mut notes = Vec::new();
        if data.reading.dataset.inputs().iter().any(Input::is_regressor) && !self.takes_inputs() {
            notes.push(Note::InputsUnused(self.model));
        }
        if has_idle_selection {
            notes.push(Note::SelectionUnused);
        }
        let has_holidays = data.events.holidays.is_some_and(|chosen| chosen != Holidays::NONE);
        if has_holidays || !data.events.own.is_empty() {
            if self.calendar.interval == Interval::Numbered {
                notes.push(Note::EventsWithoutDates);
            } else if !self.takes_inputs() {
                notes.push(Note::EventsUnused(self.model));
            }
        }
        notes
    }

    pub(crate) fn fitter(&self) -> Fitter<'_> {
        Fitter { fitting: self, model: self.model.build_with(&self.setup), filled: Vec::new() }
    }

    /// The seasonal naive, which every model is measured against.
    pub(crate) fn naive(&self) -> Fitter<'_> {
        Fitter { fitting: self, model: ModelSpec::SEASONAL_NAIVE.build(), filled: Vec::new() }
    }

    /// The series as it was known at an origin: an input that has to be forecast is forecast
    /// from there, whatever the file says of it later.
    pub(crate) fn known_at<'a>(
        &self,
        series: &'a Series,
        origin: usize,
        horizon: usize,
    ) -> Cow<'a, Series> {
        let mut known = Cow::Borrowed(series);
        for (index, input) in series.inputs.iter().enumerate() {
            if let InputRole::Forecast { known_ahead } = input.role
                && known_ahead < horizon
                && self.takes_inputs()
            {
                let given = &input.values[..input.values.len().min(origin + known_ahead)];
                known.to_mut().inputs[index].values =
                    self.extended(series, given, origin + horizon);
            }
        }
        known
    }

    /// An input's `given` values, and `auto`'s forecast of them up to `end`.
    fn extended(&self, series: &Series, given: &[f64], end: usize) -> Vec<f64> {
        let is_flag = given.iter().all(|&value| value.is_nan() || value == 0.0 || value == 1.0);
        let known = given.iter().rposition(|value| !value.is_nan()).map_or(0, |last| last + 1);
        let past = Series::new(series.start, given[..known].to_vec());
        let mut model = ModelSpec::default().build();
        let fit = model.fit(past.window(0..known, self.calendar, self.season, end - known));
        let ahead = fit.iter().flat_map(|fit| fit.forecast());
        let ahead = ahead.map(|&value| if is_flag { f64::from(value > 0.5) } else { value });
        given[..known].iter().copied().chain(ahead).collect()
    }

    /// Names the first input that the model needs and lacks, after the series' end and up to `end`.
    pub(crate) fn check_inputs(&self, series: &Series, end: usize) -> Result<(), Skip> {
        let needed = series.inputs.iter().filter(|one| !one.is_regressor() || self.takes_inputs());
        for Input { name, role, values } in needed {
            let is_missing = |&at: &usize| values.get(at).is_none_or(|value| value.is_nan());
            let missing = (series.values.len()..end).filter(is_missing);
            let periods: Vec<_> = missing.map(|at| series.start + at).collect();
            if !periods.is_empty() {
                return Err(Skip::MissingInput { name: name.clone(), role: *role, periods });
            }
        }
        Ok(())
    }
}

/// A model with its buffers, for one window after another.
pub(crate) struct Fitter<'a> {
    pub fitting: &'a Fitting,
    model: Box<dyn Model>,
    filled: Vec<f64>,
}

impl Fitter<'_> {
    /// Fits the positions `training` of a series, to forecast the `horizon` periods after them.
    pub(crate) fn fit(
        &mut self,
        series: &Series,
        training: Range<usize>,
        horizon: usize,
    ) -> Result<&dyn Fit, FitError> {
        let window = series.window(training, self.fitting.calendar, self.fitting.season, horizon);
        let Some(rule) = self.fitting.fill else { return self.model.fit(window) };
        window.values().clone_into(&mut self.filled);
        rule.apply(&mut self.filled);
        self.model.fit(window.with_values(&self.filled))
    }

    /// The same, with the distribution of those periods.
    pub(crate) fn predict(
        &mut self,
        series: &Series,
        training: Range<usize>,
        horizon: usize,
    ) -> Result<(&dyn Fit, Prediction), FitError> {
        let Fitting { calendar, season, .. } = *self.fitting;
        let future = series.window(training.clone(), calendar, season, horizon).future();
        let fit = self.fit(series, training, horizon)?;
        Ok((fit, fit.predict(future)?))
    }
}

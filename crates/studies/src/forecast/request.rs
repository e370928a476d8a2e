//! A forecast job, checked against the data: what is asked for each series.

use std::{collections::HashSet, sync::Arc};

use lookback_models::{ErrorMeasure, Family, Rejection};
use lookback_series::{
    Interval, OptionName as Name, Problem, Series, Span, keywords, words::grouped,
};
use serde::{Deserialize, Serialize};

use super::fit::{Assignment, FitPlan, Fits, Training};
use crate::{
    fitter::{Fitting, OwnModel},
    history::{Advice, Check, HistoryOptions},
    notes::Note,
    options::{BySeries, DateContext, Faults, HistoryChoice, Moment, Reader, Rejections, YEARS},
    prepare::Prepared,
    projection::Levels,
};

/// Over all series.
const MOST_FORECASTS: u64 = 5_000_000;

/// About how many folds over all series calibrate the intervals, and the bounds for each series.
const CALIBRATION_FOLDS: usize = 200;
const LEAST_FOLDS: usize = 3;
const MOST_FOLDS: usize = 16;

keywords! {
    /// Where `auto`'s prediction intervals come from.
    pub(crate) enum IntervalMethod {
        Calibrated = "calibrated",
        Model = "model",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ForecastOptions {
    /// The model and the measure, and the check that `history recommended` runs.
    pub check: HistoryOptions,
    lead: usize,
    back: usize,
    levels: Levels,
    history: HistoryChoice,
    intervals: IntervalMethod,
    own_models: BySeries<OwnModel>,
    own_histories: BySeries<HistoryChoice>,
    own_rejections: BySeries<Rejections>,
    /// Of all series that have some setting of their own.
    own_ids: Vec<String>,
}

impl ForecastOptions {
    pub(crate) fn read(options: Reader) -> Result<Self, Problem> {
        Ok(Self {
            check: HistoryOptions::read(options)?,
            lead: options.or_default(Name::Lead)?,
            back: options.or_default(Name::Back)?,
            levels: Levels::read(options)?,
            history: options.or_default(Name::History)?,
            intervals: options.or_default(Name::Ranges)?,
            own_models: options.by_series(Name::Model),
            own_histories: options.by_series(Name::History),
            own_rejections: options.by_series(Name::Reject),
            own_ids: options.settings.series_ids().map(String::from).collect(),
        })
    }

    /// `None` for a series that has the same as all.
    fn own_fitting(
        &self,
        model: Option<&OwnModel>,
        rejected: Option<&Vec<Rejection>>,
        data: &Prepared,
    ) -> Result<Option<Fitting>, Problem> {
        let common = &self.check.model;
        let fitting = match model {
            Some(&own) => Fitting::of_one_series(own, common, data),
            None if rejected.is_some() => Fitting::chosen(common, data),
            None => return Ok(None),
        };
        let fitting = fitting.rejecting(&self.check.rejections, Name::Reject, data)?;
        Ok(Some(fitting.without(rejected.map_or(&[], Vec::as_slice))))
    }
}

pub(crate) struct Request {
    data: Arc<Prepared>,
    plan: FitPlan,
    own_fittings: Vec<Option<Arc<Fitting>>>,
    /// `None` for a series that is to follow the advice.
    trainings: Vec<Option<Training>>,
    pub(super) levels: Levels,
    pub(super) measure: ErrorMeasure,
    pub(super) notes: Vec<Note>,
}

impl Request {
    pub(crate) fn new(options: &ForecastOptions, mut data: Prepared) -> Result<Self, Problem> {
        check_size(options, &data)?;
        let HistoryOptions { model, rejections, measure, .. } = &options.check;
        let plan = FitPlan {
            fitting: Fitting::chosen(model, &data).rejecting(rejections, Name::Reject, &data)?,
            lead: options.lead,
            back: options.back,
            calibration_folds: match options.intervals {
                IntervalMethod::Calibrated => {
                    Some((CALIBRATION_FOLDS / data.len()).clamp(LEAST_FOLDS, MOST_FOLDS))
                }
                IntervalMethod::Model => None,
            },
        };

        let mut faults = Faults::new();
        let own_models = options.own_models.resolve(&mut faults, |&own| Ok(own));
        let own_dates = DateContext::new(&data.reading, Name::Overrides);
        let own_rejections =
            options.own_rejections.resolve(&mut faults, |typed| own_dates.rejections(typed));

        let mut models = own_models.values().map(|own| own.model).chain([model.model]);
        let has_select = models.any(|model| model.family == Family::Select);
        let mut notes = plan.fitting.notes(&data, model.has_selection() && !has_select);
        notes.extend(unknown_series(&options.own_ids, &data));
        notes.extend(data.notes.iter().cloned());

        let common = training(options.history, Name::History, &data, &mut notes)?;
        let own_trainings = options
            .own_histories
            .resolve(&mut faults, |&own| training(own, Name::Overrides, &data, &mut notes));
        let mut own_fittings = Vec::with_capacity(data.len());
        let mut trainings = Vec::with_capacity(data.len());
        for Series { id, .. } in data.iter() {
            let own = options.own_fitting(own_models.get(id), own_rejections.get(id), &data)?;
            own_fittings.push(own.map(Arc::new));
            trainings.push(own_trainings.get(id).copied().unwrap_or(common));
        }
        data.faults.extend(faults);
        let (measure, measure_note) = data.measure(*measure);
        notes.extend(measure_note);
        let levels = options.levels;
        Ok(Self { data: data.into(), plan, own_fittings, trainings, levels, measure, notes })
    }

    pub(super) fn wants_advice(&self) -> bool {
        self.trainings.contains(&None)
    }

    /// The check whose advice some series want, on what the forecast may know. `None` also if
    /// the series are too short to test.
    pub(crate) fn needed_check(&self, options: &ForecastOptions) -> Result<Option<Check>, Problem> {
        if !self.wants_advice() {
            return Ok(None);
        }
        let known = match self.plan.back {
            0 => self.data.clone(),
            back => Arc::new(self.data.holding_out(back)),
        };
        (known.longest() > 1).then(|| Check::plan(&options.check, known)).transpose()
    }

    /// The stage that fits what no `earlier` forecast has.
    pub(crate) fn fits(&self, check: Option<&Check>, earlier: &[Arc<Fits>]) -> Fits {
        let advice = check.and_then(|check| check.advice.as_ref());
        let assignment = |index: usize| Assignment {
            own_fitting: self.own_fittings[index].clone(),
            training: self.trainings[index].unwrap_or_else(|| advised(advice, index)),
        };
        let assignments = (0..self.data.len()).map(assignment).collect();
        Fits::new(self.data.clone(), self.plan.clone(), assignments, earlier)
    }
}

fn advised(advice: Option<&Advice>, series: usize) -> Training {
    let Some(advice) = advice else { return Training::All };
    match advice.changepoints.get(&series) {
        Some(changepoint) => Training::From(changepoint.start),
        None => advice.history.map_or(Training::All, Training::Last),
    }
}

/// `None` leaves it to the advice.
fn training(
    choice: HistoryChoice,
    option: Name,
    data: &Prepared,
    notes: &mut Vec<Note>,
) -> Result<Option<Training>, Problem> {
    let from =
        |moment| DateContext::new(&data.reading, option).first_period(moment).map(Training::From);
    Ok(Some(match choice {
        HistoryChoice::Recommended => return Ok(None),
        HistoryChoice::All => Training::All,
        HistoryChoice::From(moment) => from(moment)?,
        HistoryChoice::Number(year) if is_year_of_file(year, data) => {
            if year < data.longest() && !notes.contains(&Note::HistoryIsYear(year)) {
                notes.push(Note::HistoryIsYear(year));
            }
            from(Moment::Number(year as u32))?
        }
        HistoryChoice::Number(count) | HistoryChoice::Periods(count) => Training::Last(count),
    }))
}

fn is_year_of_file(number: usize, data: &Prepared) -> bool {
    let calendar = data.calendar();
    let can_be_year = u32::try_from(number).is_ok_and(|number| YEARS.contains(&number));
    if calendar.interval == Interval::Numbered || !can_be_year {
        return false;
    }
    let year = calendar.touched_by(Span::year(number as i64));
    !data.reading.dataset.periods().positions(year).is_empty()
}

fn unknown_series(ids: &[String], data: &Prepared) -> Option<Note> {
    ids.first()?;
    let known: HashSet<&String> = data.iter().map(|series| &series.id).collect();
    let unknown: Vec<String> = ids.iter().filter(|id| !known.contains(id)).cloned().collect();
    (!unknown.is_empty()).then_some(Note::UnknownSeries(unknown))
}

fn check_size(options: &ForecastOptions, data: &Prepared) -> Result<(), Problem> {
    let longest = data.longest();
    if options.back >= longest {
        let length = data.calendar().interval.periods(longest);
        let message = format!(
            "The longest series has {length}, so at most {} can be held back.",
            longest - 1
        );
        return Err(Problem::at(Name::Back, message));
    }
    let most_lead = MOST_FORECASTS / data.len() as u64;
    if options.lead as u64 > most_lead {
        let most = grouped(MOST_FORECASTS);
        let message =
            format!("The limit is {most} forecasts in all, which is {most_lead} for each series.");
        return Err(Problem::at(Name::Lead, message));
    }
    Ok(())
}

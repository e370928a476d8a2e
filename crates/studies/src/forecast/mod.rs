//! The `forecast` study: each series' forecasts, limits and total.
//!
//! It runs in stages: the history check if its advice is wanted, then backtests, then the
//! forecasts, whose ranges the backtests calibrate.

mod backtest;
mod calibration;
mod choices;
mod design;
mod export;
mod one;
mod view;
mod words;

use std::{collections::BTreeSet, sync::Arc};

pub use backtest::Accuracy;
use backtest::Backtest;
use calibration::{Calibration, POOLS};
pub use choices::{HistoryChoice, Override, Overrides};
use design::Assignment;
pub use design::{Design, INNER_LEVEL, IntervalMethod, LONGEST_LEAD};
pub(crate) use design::{Found, Work};
pub use export::Export;
use lookback_series::{
    Series,
    words::{count, list, quoted},
};
use lookback_tables::Reading;
pub use one::{SeriesForecast, Total};
use serde::Serialize;
pub use view::{ForecastOrder, ForecastRow, ForecastView, SeriesView, Share, Sum};

use crate::{Job, Problem, Skipped, history::Advice, schedule::Workload};

#[derive(Debug, Serialize)]
pub struct ForecastReport {
    pub series: Vec<SeriesForecast>,
    /// In percent: of the limits, and of the quantity.
    pub level: f64,
    pub service: f64,
    /// With `history recommended`.
    pub advice: Option<Advice>,
    pub notes: Vec<String>,
    pub skipped: Vec<Skipped>,
}

pub struct Forecasts {
    reading: Arc<Reading>,
    design: Design,
    design_notes: Vec<String>,
    advice: Option<Advice>,
    assignments: Vec<Assignment>,
    backtests: Vec<Backtest>,
    calibrations: Option<[Calibration; POOLS]>,
    results: Vec<Option<Result<SeriesForecast, String>>>,
}

impl Forecasts {
    pub(crate) fn plan(job: &Job, reading: Arc<Reading>) -> Result<Self, Problem> {
        let (design, all) = (Design::new(job, &reading.dataset)?, &reading.dataset.series);
        let (overrides, exclude) =
            (job.overrides.clone().unwrap_or_default().0, job.exclude.clone().unwrap_or_default());
        let assign = |series: &Series| {
            let own = job.for_series(&series.id);
            Assignment {
                model: own.model.unwrap_or(design.fitting.model),
                history: own.history.unwrap_or_default(),
                exclude: own.exclude,
                reject: own.reject,
                accuracy: None,
                own_factor: 1.0,
            }
        };
        let mut design_notes = design.fitting.notes(job);
        let ids: BTreeSet<&String> = all.iter().map(|series| &series.id).collect();
        let unknown = list(overrides.keys().filter(|id| !ids.contains(id)).map(|id| quoted(id)), 3);
        design_notes.extend((!unknown.is_empty()).then(|| {
            format!("There are settings for {unknown}, but the file has no such series.")
        }));
        let (periods, mut exclusions) = (
            reading.dataset.periods(),
            overrides.values().map(|own| &own.exclude).chain([&exclude]),
        );
        if exclusions.any(|exclusions| exclusions.miss(periods.clone(), reading.dataset.calendar)) {
            design_notes.push("Some of the periods to leave out lie outside the file's dates, and change nothing.".into());
        }
        let (assignments, backtests, results) = (
            all.iter().map(assign).collect(),
            vec![Backtest::default(); all.len()],
            vec![None; all.len()],
        );
        Ok(Self {
            reading,
            design,
            design_notes,
            advice: None,
            assignments,
            backtests,
            calibrations: None,
            results,
        })
    }

    /// The data to ask for advice on, if any series wants it: what the forecast may know.
    pub(crate) fn needs_advice_on(&self) -> Option<Arc<Reading>> {
        self.assignments
            .iter()
            .find(|assignment| assignment.history == HistoryChoice::Recommended)?;
        let mut known = self.reading.clone();
        if self.design.back > 0 {
            Arc::make_mut(&mut known)
                .dataset
                .series
                .iter_mut()
                .for_each(|series| series.values.truncate(self.design.origin(series)));
        }
        Some(known)
    }

    /// Without advice, as when the series are too short to test, they keep all their history.
    pub(crate) fn follow(&mut self, advice: Option<&Advice>) {
        for (index, assignment) in self
            .assignments
            .iter_mut()
            .enumerate()
            .filter(|(_, assignment)| assignment.history == HistoryChoice::Recommended)
        {
            assignment.history = advice.map_or(HistoryChoice::All, |advice| {
                advice.choice(index, self.design.fitting.calendar)
            });
        }
        self.design_notes.extend(advice.is_none().then(|| {
            "The series are too short for a history check, so all history is used.".into()
        }));
        self.advice = advice.cloned();
    }

    pub(crate) fn workloads(&self) -> Vec<Workload> {
        let workload = |((series, assignment), result): (_, &Option<_>)| Workload {
            units: result.is_none().into(),
            cost: self.design.cost(series, assignment),
            batch: 1,
        };
        self.series().iter().zip(&self.assignments).zip(&self.results).map(workload).collect()
    }

    pub(crate) fn work(&self, series: impl Iterator<Item = usize>) -> Work {
        let assignments = series.map(|series| self.assignments[series].clone()).collect();
        Work { design: self.design.clone(), assignments, calibrations: self.calibrations.clone() }
    }

    pub(crate) fn merge(&mut self, series: usize, found: Result<Found, String>) {
        match found {
            Ok(Found::Backtest(backtest)) => self.backtests[series] = backtest,
            Ok(Found::Forecast(forecast)) => self.results[series] = Some(Ok(*forecast)),
            Err(reason) => self.results[series] = Some(Err(reason)),
        }
    }

    /// Between the backtests and the forecasts.
    pub(crate) fn calibrate(&mut self) {
        let backtests = std::mem::take(&mut self.backtests);
        let calibrations = std::array::from_fn(|index| {
            let pool: Vec<&Backtest> = backtests
                .iter()
                .filter(|backtest| {
                    backtest.pool == index && !backtest.standardized_errors.is_empty()
                })
                .collect();
            Calibration::new(&pool, self.design.levels())
        });
        for (assignment, backtest) in self.assignments.iter_mut().zip(&backtests) {
            (assignment.accuracy, assignment.own_factor) =
                (backtest.accuracy, calibrations[backtest.pool].own_factor(backtest));
        }
        self.calibrations = Some(calibrations);
    }

    fn series(&self) -> &[Series] {
        &self.reading.dataset.series
    }

    /// Each series that has a forecast, with its place among the file's.
    fn done(&self) -> impl Iterator<Item = (usize, &SeriesForecast)> {
        self.results
            .iter()
            .enumerate()
            .filter_map(|(index, result)| Some((index, result.as_ref()?.as_ref().ok()?)))
    }

    /// Refuses if every series was skipped.
    fn skipped(&self) -> Result<Vec<Skipped>, Problem> {
        let skip = |(series, result): (&Series, &Option<Result<_, String>>)| {
            Some(Skipped {
                id: series.id.clone(),
                reason: result.as_ref()?.as_ref().err()?.clone(),
            })
        };
        let skipped: Vec<Skipped> =
            self.series().iter().zip(&self.results).filter_map(skip).collect();
        if self.done().next().is_none() { Err(Skipped::all(&skipped)) } else { Ok(skipped) }
    }

    fn notes(&self) -> Vec<String> {
        let note = |applies: fn(&SeriesForecast) -> bool, text: &str| {
            let ids: Vec<String> = self
                .done()
                .filter(|(_, series)| applies(series))
                .map(|(_, series)| quoted(&series.id))
                .collect();
            (!ids.is_empty())
                .then(|| format!("{} {text}: {}.", count(ids.len(), "series"), list(&ids, 3)))
        };
        let has_inputs = self.design.fitting.has_inputs()
            && self.design.fitting.takes_inputs(self.design.fitting.model);
        let own = [
            note(|series| !series.traits.inputs, "got a model that does not use the inputs")
                .filter(|_| has_inputs),
            note(|series| !series.traits.events, "got a model in which the events play no part")
                .filter(|_| self.design.fitting.takes_own_events()),
            note(
                |series| series.stepped_down,
                "could not support the whole model, and stepped down to a simpler one",
            ),
            note(
                |series| series.history == 1,
                "had a single value, so the limits are only a cautious guess",
            ),
        ];
        self.design_notes.iter().cloned().chain(own.into_iter().flatten()).collect()
    }

    pub(crate) fn report(&self) -> Result<ForecastReport, Problem> {
        Ok(ForecastReport {
            skipped: self.skipped()?,
            series: self.done().map(|(_, series)| series.clone()).collect(),
            level: self.design.level,
            service: self.design.service,
            advice: self.advice.clone(),
            notes: [self.reading.dataset.notes.clone(), self.notes()].concat(),
        })
    }
}

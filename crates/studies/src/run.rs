//! A study under way.

use std::sync::Arc;

use lookback_series::Series;
use lookback_tables::Reading;
use serde::{Deserialize, Serialize};

use crate::{
    Job, Problem, Report, Study,
    forecast::{self, Forecasts},
    history::{self, Check},
    read::ReadReport,
    schedule::{Schedule, Ticket},
};

pub struct Run {
    reading: Arc<Reading>,
    schedule: Schedule,
    results: Results,
}

enum Results {
    Read,
    History(Check),
    Forecast(Forecasts),
}

/// A share of a study that needs nothing else to run.
#[derive(Serialize, Deserialize)]
pub struct Task {
    pub ticket: Ticket,
    work: Work,
    /// One for each piece of the ticket.
    series: Vec<Series>,
}

#[derive(Serialize, Deserialize)]
enum Work {
    Cells(history::Design),
    Forecasts(forecast::Design),
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    ticket: Ticket,
    parts: Vec<Part>,
}

#[derive(Serialize, Deserialize)]
enum Part {
    Cells(history::Cells),
    Forecast(Box<forecast::SeriesForecast>),
    /// Why the series has no result.
    Failed(String),
}

impl Task {
    pub fn run(self) -> Outcome {
        let pieces = self.ticket.pieces.iter().zip(&self.series);
        let parts = match &self.work {
            Work::Cells(design) => {
                let mut scorer = history::Scorer::new(design);
                pieces
                    .map(|(piece, series)| {
                        scorer
                            .cells(series, piece.units.clone())
                            .map_or_else(Part::Failed, Part::Cells)
                    })
                    .collect()
            }
            Work::Forecasts(design) => {
                let mut fitter = design.fitting.fitter();
                let forecast = |(_, series)| {
                    design
                        .forecast(&mut fitter, series)
                        .map(Box::new)
                        .map_or_else(Part::Failed, Part::Forecast)
                };
                pieces.map(forecast).collect()
            }
        };
        Outcome { ticket: self.ticket, parts }
    }
}

impl Run {
    /// Checks a job against the data, and works out its defaults.
    pub fn plan(job: &Job, reading: Arc<Reading>) -> Result<Self, Problem> {
        let (results, workloads) = match job.study {
            Study::Read => (Results::Read, Vec::new()),
            Study::History => {
                let check = Check::plan(job, reading.clone())?;
                let workloads = check.workloads();
                (Results::History(check), workloads)
            }
            Study::Forecast => {
                let forecasts = Forecasts::plan(job, reading.clone())?;
                let workloads = forecasts.workloads();
                (Results::Forecast(forecasts), workloads)
            }
        };
        Ok(Self { reading, schedule: Schedule::new(workloads), results })
    }

    /// `None` when all are handed out, unless one of those then crashes.
    pub fn next_task(&mut self) -> Option<Task> {
        let work = match &self.results {
            Results::Read => return None,
            Results::History(check) => Work::Cells(check.design.clone()),
            Results::Forecast(forecasts) => Work::Forecasts(forecasts.design.clone()),
        };
        let ticket = self.schedule.next_ticket()?;
        let series = ticket
            .pieces
            .iter()
            .map(|piece| self.reading.dataset.series[piece.series].clone())
            .collect();
        Some(Task { ticket, work, series })
    }

    pub fn merge(&mut self, outcome: Outcome) {
        for (piece, part) in outcome.ticket.pieces.into_iter().zip(outcome.parts) {
            self.schedule.finish(&piece);
            match (&mut self.results, part) {
                (Results::History(check), Part::Cells(cells)) => {
                    check.merge(piece.series, piece.units, cells)
                }
                (Results::Forecast(forecasts), Part::Forecast(forecast)) => {
                    forecasts.merge(piece.series, Ok(*forecast))
                }
                (_, Part::Failed(reason)) => self.skip(piece.series, reason),
                _ => {}
            }
        }
    }

    /// Records that a task ended its worker. The series at fault is found, skipped and named.
    pub fn crashed(&mut self, ticket: Ticket, message: &str) {
        for piece in self.schedule.crashed(ticket) {
            self.skip(piece.series, format!("its calculation crashed ({message})"));
        }
    }

    fn skip(&mut self, series: usize, reason: String) {
        match &mut self.results {
            Results::Read => {}
            Results::History(check) => check.skip(series, reason),
            Results::Forecast(forecasts) => forecasts.merge(series, Err(reason)),
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.schedule.progress()
    }

    /// Runs the tasks that are left on this thread.
    pub fn complete(mut self) -> Self {
        while let Some(task) = self.next_task() {
            self.merge(task.run());
        }
        self
    }

    /// The result, once every task is merged. A study with no series left is refused.
    pub fn report(&self) -> Result<Report, Problem> {
        Ok(match &self.results {
            Results::Read => Report::Read(ReadReport::new(&self.reading)),
            Results::History(check) => Report::History(check.report()?),
            Results::Forecast(forecasts) => Report::Forecast(forecasts.report()?),
        })
    }

    /// The cells so far, if this is a history check.
    pub fn check(&self) -> Option<&Check> {
        if let Results::History(check) = &self.results { Some(check) } else { None }
    }
}

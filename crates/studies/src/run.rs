//! A study under way. It goes through stages; within one, its tasks are independent.

use std::sync::Arc;

use lookback_series::Series;
use lookback_tables::Reading;
use serde::{Deserialize, Serialize};

use crate::{
    Job, Problem, Report, Study, Switch,
    forecast::{self, Forecasts},
    history::{self, Check, Scorer, StartTable},
    inquiry::{Finding, Inquiry, Question},
    read::ReadReport,
    schedule::{Schedule, Ticket},
};

pub struct Run {
    reading: Arc<Reading>,
    stage: Stage,
    schedule: Schedule,
    check: Option<Check>,
    forecasts: Option<Forecasts>,
    inquiry: Option<Inquiry>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Cells,
    Starts,
    Backtests,
    Forecasts,
    Findings,
    Done,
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
    Starts(history::Design),
    Forecast(forecast::Work),
    Finding(Question),
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    ticket: Ticket,
    /// Or why the series has no result.
    parts: Vec<Result<Part, String>>,
}

#[derive(Serialize, Deserialize)]
enum Part {
    Cells(history::Cells),
    Starts(StartTable),
    Forecast(forecast::Found),
    Finding(Finding),
}

impl Task {
    pub fn run(self) -> Outcome {
        let parts = match &self.work {
            Work::Cells(design) => {
                let (mut scorer, pieces) =
                    (Scorer::new(design), self.ticket.pieces.iter().zip(&self.series));
                pieces
                    .map(|(piece, series)| {
                        scorer.cells(series, piece.units.clone()).map(Part::Cells)
                    })
                    .collect()
            }
            Work::Starts(design) => {
                let mut scorer = Scorer::new(design);
                self.series
                    .iter()
                    .map(|series| Ok(Part::Starts(StartTable::new(design, &mut scorer, series))))
                    .collect()
            }
            Work::Forecast(work) => {
                work.run(self.series).into_iter().map(|found| found.map(Part::Forecast)).collect()
            }
            Work::Finding(question) => self
                .series
                .iter()
                .map(|series| question.answer(series).map(Part::Finding))
                .collect(),
        };
        Outcome { ticket: self.ticket, parts }
    }
}

impl Run {
    /// Checks a job against the data, and works out its defaults.
    pub fn plan(job: &Job, reading: Arc<Reading>) -> Result<Self, Problem> {
        Self::plan_after(job, reading, [])
    }

    /// As [`Self::plan`], but takes the advice from an `earlier` run of the very check that it needs.
    pub fn plan_after<'a>(
        job: &Job,
        reading: Arc<Reading>,
        earlier: impl IntoIterator<Item = &'a Self>,
    ) -> Result<Self, Problem> {
        let mut check =
            (job.study == Study::History).then(|| Check::plan(job, reading.clone())).transpose()?;
        let mut forecasts = (job.study == Study::Forecast)
            .then(|| Forecasts::plan(job, reading.clone()))
            .transpose()?;
        if let Some((known, forecasts)) =
            forecasts.as_mut().and_then(|forecasts| Some((forecasts.needs_advice_on()?, forecasts)))
        {
            let needed = (known.dataset.longest() > 1)
                .then(|| Check::plan(&Job { advice: Some(Switch::On), ..job.clone() }, known))
                .transpose()?;
            let same = |run: &'a Self| {
                run.check
                    .as_ref()
                    .filter(|check| needed.as_ref().is_some_and(|needed| needed.is_same_as(check)))?
                    .advice()
            };
            match (earlier.into_iter().find_map(same), needed) {
                (None, Some(needed)) => check = Some(needed),
                (advice, _) => forecasts.follow(advice),
            }
        }
        let mut run = Self {
            inquiry: Inquiry::plan(job, reading.clone())?,
            reading,
            stage: Stage::Done,
            schedule: Schedule::new(Vec::new()),
            check,
            forecasts,
        };
        run.enter(Stage::Cells);
        Ok(run)
    }

    /// Starts the first stage from this one on that the study has.
    fn enter(&mut self, stage: Stage) {
        let workloads = match (stage, &self.check, &self.forecasts) {
            (Stage::Cells, Some(check), _) => check.workloads(),
            (Stage::Starts, Some(check), _) if check.design.wants_advice => check.start_workloads(),
            (Stage::Cells | Stage::Starts, ..) => return self.enter(Stage::Backtests),
            (Stage::Backtests | Stage::Forecasts, _, Some(forecasts)) => forecasts.workloads(),
            (Stage::Backtests, ..) => return self.enter(Stage::Findings),
            _ => match &self.inquiry {
                Some(inquiry) => inquiry.workloads(),
                None => return self.stage = Stage::Done,
            },
        };
        (self.stage, self.schedule) = (stage, Schedule::new(workloads));
    }

    /// Moves on once every task of a stage is merged. Returns whether there is another stage.
    pub fn advance(&mut self) -> bool {
        match (self.stage, &mut self.check, &mut self.forecasts) {
            (Stage::Cells, ..) => self.enter(Stage::Starts),
            (Stage::Starts, Some(check), forecasts) => {
                check.advise();
                forecasts.iter_mut().for_each(|forecasts| forecasts.follow(check.advice()));
                self.enter(Stage::Backtests);
            }
            (Stage::Backtests, _, Some(forecasts)) => {
                forecasts.calibrate();
                self.enter(Stage::Forecasts);
            }
            _ => self.stage = Stage::Done,
        }
        self.stage != Stage::Done
    }

    /// `None` when all of this stage's are handed out, unless one of those then crashes.
    pub fn next_task(&mut self) -> Option<Task> {
        let ticket = self.schedule.next_ticket()?;
        let indexes = ticket.pieces.iter().map(|piece| piece.series);
        if let Some(inquiry) = &self.inquiry {
            let series = indexes.map(|index| inquiry.series(index)).collect();
            return Some(Task { series, ticket, work: Work::Finding(inquiry.question.clone()) });
        }
        let (work, all) = match (self.stage, &self.check) {
            (Stage::Cells, Some(check)) => (Work::Cells(check.design.clone()), check.series()),
            (Stage::Starts, Some(check)) => (Work::Starts(check.design.clone()), check.series()),

            _ => (
                Work::Forecast(self.forecasts.as_ref()?.work(indexes.clone())),
                self.reading.dataset.series.as_slice(),
            ),
        };
        Some(Task { series: indexes.map(|index| all[index].clone()).collect(), ticket, work })
    }

    pub fn merge(&mut self, outcome: Outcome) {
        for (piece, part) in outcome.ticket.pieces.into_iter().zip(outcome.parts) {
            self.schedule.finish(&piece);
            match (part, &mut self.check, &mut self.forecasts) {
                (Ok(Part::Cells(cells)), Some(check), _) => {
                    check.merge(piece.series, piece.units, cells)
                }
                (Ok(Part::Starts(table)), Some(check), _) => {
                    check.merge_starts(piece.series, table)
                }
                (Ok(Part::Forecast(found)), _, Some(forecasts)) => {
                    forecasts.merge(piece.series, Ok(found))
                }
                (Ok(Part::Finding(found)), ..) => {
                    if let Some(inquiry) = &mut self.inquiry {
                        inquiry.merge(piece.series, Ok(found))
                    }
                }
                (Err(reason), ..) => self.skip(piece.series, reason),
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
        match (self.stage, &mut self.check, &mut self.forecasts) {
            (Stage::Cells | Stage::Starts, Some(check), _) => check.skip(series, reason),
            (_, _, Some(forecasts)) => forecasts.merge(series, Err(reason)),
            _ => {
                if let Some(inquiry) = &mut self.inquiry {
                    inquiry.merge(series, Err(reason))
                }
            }
        }
    }

    /// From 0 to 1, with each stage given its usual share of the time.
    pub fn progress(&self) -> f64 {
        let (from, to) = match (self.stage, self.check.is_some()) {
            (Stage::Cells, _) => (0.0, 0.85),
            (Stage::Starts, _) => (0.85, 0.98),
            (Stage::Backtests, false) => (0.0, 0.7),
            (Stage::Forecasts, false) => (0.7, 1.0),
            (Stage::Backtests | Stage::Forecasts, true) => (0.98, 0.98),
            (Stage::Findings, _) => (0.0, 1.0),
            (Stage::Done, _) => (1.0, 1.0),
        };
        from + (to - from) * self.schedule.progress()
    }

    /// Runs all that is left on this thread.
    pub fn complete(mut self) -> Self {
        loop {
            while let Some(task) = self.next_task() {
                self.merge(task.run());
            }
            if !self.advance() {
                return self;
            }
        }
    }

    /// The result, after the last stage. A study with no series left is refused.
    pub fn report(&self) -> Result<Report, Problem> {
        Ok(match (&self.forecasts, &self.check, &self.inquiry) {
            (Some(forecasts), ..) => Report::Forecast(forecasts.report()?),
            (_, Some(check), _) => Report::History(check.report()?),
            (.., Some(inquiry)) => Report::Inquiry(inquiry.report()?),
            _ => Report::Read(ReadReport::new(&self.reading)),
        })
    }

    /// The cells so far, if the study has a history check.
    pub fn check(&self) -> Option<&Check> {
        self.check.as_ref()
    }

    pub fn inquiry(&self) -> Option<&Inquiry> {
        self.inquiry.as_ref()
    }

    pub fn forecasts(&self) -> Option<&Forecasts> {
        self.forecasts.as_ref()
    }
}

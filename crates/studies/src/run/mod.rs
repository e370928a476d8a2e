//! A study under way.

mod results;
mod sequence;
mod step;
mod task;

use std::sync::Arc;

use lookback_series::Problem;
use lookback_tables::Reading;
pub(crate) use results::Results;
use step::{Running, Step};
pub use task::{Outcome, Task};

use crate::{
    forecast::Forecasts,
    history::{Check, Starts},
    job::Job,
    notes::Skip,
    schedule::Ticket,
};

/// Hands out a study's tasks and merges their outcomes, stage by stage.
pub struct Run {
    /// `None` only while one stage turns into the next.
    step: Option<Step>,
}

impl Run {
    /// Checks a job against the data, and works out its defaults.
    pub fn plan(job: &Job, reading: Arc<Reading>) -> Result<Self, Problem> {
        Self::plan_after(job, reading, [])
    }

    /// As [`Self::plan`], but fits nothing that one of the `earlier` runs has fitted. The first
    /// that suits is used, so the latest should come first.
    pub fn plan_after<'a>(
        job: &Job,
        reading: Arc<Reading>,
        earlier: impl IntoIterator<Item = &'a Self>,
    ) -> Result<Self, Problem> {
        let earlier: Vec<&Results> = earlier.into_iter().flat_map(Self::results).collect();
        Ok(Self { step: Some(sequence::plan(job, reading, &earlier)?) })
    }

    fn running(&mut self) -> Option<&mut Running> {
        if let Some(Step::Running(running)) = &mut self.step { Some(running) } else { None }
    }

    /// `None` when all of this stage's are handed out, unless one of those then crashes.
    pub fn next_task(&mut self) -> Option<Task> {
        let Running { stage, schedule, .. } = self.running()?;
        let ticket = schedule.next_ticket()?;
        Some(Task { work: stage.work(&ticket.pieces), ticket })
    }

    pub fn merge(&mut self, Outcome { ticket, outputs }: Outcome) {
        let Some(Running { stage, schedule, .. }) = self.running() else { return };
        ticket.pieces.iter().for_each(|piece| schedule.finish(piece));
        stage.merge(ticket.pieces, outputs);
    }

    /// Records that a task ended its worker. The series at fault is found, skipped and named.
    pub fn crashed(&mut self, ticket: Ticket, message: &str) {
        let Some(Running { stage, schedule, .. }) = self.running() else { return };
        for piece in schedule.crashed(ticket) {
            stage.skip(piece, Skip::Crashed(message.into()));
        }
    }

    /// Moves on once every task of a stage is merged. Returns whether there is another stage.
    pub fn advance(&mut self) -> bool {
        self.step = self.step.take().map(|step| match step {
            Step::Running(running) => running.stage.finish(),
            done @ Step::Done(_) => done,
        });
        self.running().is_some()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let Some(Step::Running(Running { schedule, share, .. })) = &self.step else { return 1.0 };
        share.start + (share.end - share.start) * schedule.progress()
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

    pub(crate) fn results(&self) -> Result<&Results, Problem> {
        match &self.step {
            Some(Step::Done(results)) => Ok(results),
            _ => Err(Problem::new("There is no result yet.")),
        }
    }

    /// A finished study's result, if `pick` finds it to be of the right kind.
    pub(crate) fn result<'a, T>(
        &'a self,
        pick: impl FnOnce(&'a Results) -> Option<T>,
    ) -> Result<T, Problem> {
        pick(self.results()?).ok_or_else(|| Problem::new("That result is of another study."))
    }

    /// The history check, as far as it has come.
    pub fn check(&self) -> Result<&Check, Problem> {
        if let Some(Step::Running(running)) = &self.step {
            let stage = running.stage.so_far();
            let starts = || stage.downcast_ref().map(|Starts(check)| check);
            if let Some(check) = stage.downcast_ref().or_else(starts) {
                return Ok(check);
            }
        }
        Ok(self.result(Results::check)?)
    }

    pub fn forecasts(&self) -> Result<&Forecasts, Problem> {
        self.result(Results::forecasts)
    }
}

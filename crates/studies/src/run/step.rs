//! Chains stages of different types into one sequence.

use std::{any::Any, ops::Range};

use super::{
    results::Results,
    task::{AnyOutputs, AnyWork, Portable},
};
use crate::{
    notes::Skip,
    schedule::{Piece, Schedule},
    stage::Stage,
};

pub(super) enum Step {
    Running(Running),
    Done(Box<Results>),
}

pub(super) struct Running {
    pub stage: Box<dyn AnyStage>,
    pub schedule: Schedule,
    /// The part of the study's progress that the stage usually takes.
    pub share: Range<f64>,
}

impl Step {
    /// Runs a stage, and `then` goes on from it.
    pub(super) fn run<S>(
        stage: S,
        share: Range<f64>,
        then: impl FnOnce(S) -> Self + Send + 'static,
    ) -> Self
    where
        S: Stage<Work: Portable> + Send + 'static,
    {
        let schedule = Schedule::new(stage.workloads());
        Self::Running(Running { stage: Box::new(Chained { stage, then }), schedule, share })
    }

    pub(super) fn done(results: Results) -> Self {
        Self::Done(Box::new(results))
    }
}

pub(super) trait AnyStage: Send {
    fn work(&self, pieces: &[Piece]) -> AnyWork;
    fn merge(&mut self, pieces: Vec<Piece>, outputs: AnyOutputs);
    fn skip(&mut self, piece: Piece, reason: Skip);
    fn finish(self: Box<Self>) -> Step;

    /// The stage itself, to look at what it has so far.
    fn so_far(&self) -> &dyn Any;
}

struct Chained<S, Then> {
    stage: S,
    then: Then,
}

impl<S, Then> AnyStage for Chained<S, Then>
where
    S: Stage<Work: Portable> + Send + 'static,
    Then: FnOnce(S) -> Step + Send,
{
    fn work(&self, pieces: &[Piece]) -> AnyWork {
        self.stage.work(pieces).wrapped()
    }

    fn merge(&mut self, pieces: Vec<Piece>, outputs: AnyOutputs) {
        for (piece, output) in pieces.into_iter().zip(S::Work::unwrapped(outputs)) {
            self.stage.merge(piece, output);
        }
    }

    fn skip(&mut self, piece: Piece, reason: Skip) {
        self.stage.merge(piece, Err(reason));
    }

    fn finish(self: Box<Self>) -> Step {
        (self.then)(self.stage)
    }

    fn so_far(&self) -> &dyn Any {
        &self.stage
    }
}

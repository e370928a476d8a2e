//! A study is a sequence of stages. Within one, the tasks are independent.

use crate::{
    notes::Skip,
    schedule::{Piece, Workload},
};

/// The coordinator's side of a stage. Outputs merge by position, so their order does not matter.
pub(crate) trait Stage {
    type Work: Work;

    /// One for each series of the file.
    fn workloads(&self) -> Vec<Workload>;

    /// All that a worker needs for these pieces.
    fn work(&self, pieces: &[Piece]) -> Self::Work;

    fn merge(&mut self, piece: Piece, output: Result<<Self::Work as Work>::Output, Skip>);
}

/// A worker's side of a stage.
pub(crate) trait Work {
    type Output;

    /// One output for each piece.
    fn run(self) -> Vec<Result<Self::Output, Skip>>;
}

//! The learners on offer.

use serde::{Deserialize, Serialize};

use super::{
    examples::{Examples, Predictor},
    forest::Forest,
    mlp::Mlp,
    ridge::Ridge,
    svr::Svr,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Learner {
    Ridge,
    Svr,
    Mlp,
    Forest,
}

impl Learner {
    /// Only the latest rows are learnt from, which keeps the time linear in a long series.
    pub(super) fn most_rows(self) -> usize {
        match self {
            Self::Ridge => usize::MAX,
            Self::Svr => 1000,
            Self::Mlp | Self::Forest => 5000,
        }
    }

    /// Rough microseconds for each of `length` values.
    pub(crate) fn cost_per_value(self, length: usize) -> f64 {
        let rows = length.min(self.most_rows()) as f64;
        let per_row = match self {
            Self::Ridge => 0.1,
            Self::Svr => 0.007 * rows,
            Self::Mlp => 3.0,
            Self::Forest => 10.0,
        };
        0.1 + per_row * rows / length.max(1) as f64
    }

    pub(super) fn train(self, examples: Examples) -> Option<Box<dyn Predictor>> {
        Some(match self {
            Self::Ridge => Box::new(Ridge::new(&examples)),
            Self::Svr => Box::new(Svr::new(examples)),
            Self::Mlp => Box::new(Mlp::new(&examples)),
            Self::Forest => Box::new(Forest::new(examples)?),
        })
    }
}

//! Error against history length, over a set of tests.

use lookback_series::summary::quantile;
use serde::{Deserialize, Serialize};

use super::{Check, Scored, cells::FitOutcome, lowest};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub history: usize,
    /// AGGRSTAT of the errors, and their quartiles.
    pub value: f64,
    pub q1: f64,
    pub q3: f64,
    /// How many tests it rests on.
    pub n: usize,
    /// How many of them had less history than this, used a simpler model, or did best here.
    pub cut: usize,
    pub stepped_down: usize,
    pub wins: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    pub points: Vec<Point>,
    /// AGGRSTAT of the seasonal naive's errors on the same tests.
    pub naive: f64,
}

impl Curve {
    /// The point with the least error, unless there is none.
    pub fn lowest(&self) -> Option<&Point> {
        self.points.get(lowest(self.points.iter().map(|point| point.value)))
    }
}

impl Check {
    pub(crate) fn curve(&self, tests: &[Scored]) -> Curve {
        let plan = &self.plan;
        let mut wins = vec![0; plan.lengths.len()];
        tests.iter().for_each(|test| wins[test.best_column()] += 1);
        let is_simpler = |outcome: &FitOutcome| {
            outcome.is_ok_and(|used| plan.fitting.model.stepped_down_to(used))
        };
        let stepped_down: Vec<bool> = self.outcomes.0.iter().map(is_simpler).collect();
        let point = |(column, &history): (usize, &usize)| {
            let mut errors: Vec<f64> = tests.iter().map(|test| test.errors[column]).collect();
            Point {
                history,
                value: plan.aggregate.of(&mut errors),
                q1: quantile(&mut errors, 0.25),
                q3: quantile(&mut errors, 0.75),
                n: tests.len(),
                cut: tests.iter().filter(|test| test.origin < history).count(),
                stepped_down: tests
                    .iter()
                    .filter(|test| stepped_down[usize::from(test.tags[column])])
                    .count(),
                wins: wins[column],
            }
        };
        Curve {
            points: plan
                .lengths
                .iter()
                .enumerate()
                .filter(|_| !tests.is_empty())
                .map(point)
                .collect(),
            naive: plan.aggregate.of(&mut tests.iter().map(|test| test.naive).collect::<Vec<_>>()),
        }
    }
}

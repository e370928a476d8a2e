//! Error against history length, over a set of tests.

use lookback_series::summary::quantile;
use serde::{Deserialize, Serialize};

use super::{Check, Scored, lowest};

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
    pub baseline: f64,
}

impl Curve {
    /// The point with the least error, unless there is none.
    pub fn lowest(&self) -> Option<&Point> {
        self.points.get(lowest(self.points.iter().map(|point| point.value)))
    }
}

impl Check {
    pub(super) fn curve(&self, tests: &[Scored]) -> Curve {
        let design = &self.design;
        let mut wins = vec![0; design.lengths.len()];
        tests.iter().for_each(|test| wins[test.best_column()] += 1);
        let is_simpler = |outcome: &super::FitOutcome| {
            outcome.is_ok_and(|used| design.fitting.model.stepped_down_to(used))
        };
        let stepped_down: Vec<bool> = self.outcomes.0.iter().map(is_simpler).collect();
        let point = |(column, &history): (usize, &usize)| {
            let mut errors: Vec<f64> = tests.iter().map(|test| test.errors[column]).collect();
            Point {
                history,
                value: design.aggrstat.of(&mut errors),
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
            points: design
                .lengths
                .iter()
                .enumerate()
                .filter(|_| !tests.is_empty())
                .map(point)
                .collect(),
            baseline: design
                .aggrstat
                .of(&mut tests.iter().map(|test| test.baseline).collect::<Vec<_>>()),
        }
    }

    /// What the curve shows, in a sentence.
    pub(super) fn headline(&self, curve: &Curve) -> String {
        let Some(best) = curve.lowest() else { return String::new() };
        let design = &self.design;
        let error = format!(
            "{} {} of {}",
            design.aggrstat,
            design.stat.name(),
            design.stat.display(best.value)
        );
        format!(
            "The error is lowest with {} of history, at a {error}.",
            design.fitting.calendar.duration(best.history)
        )
    }
}

//! A history check's tables as CSV.

use lookback_series::keywords;
use lookback_tables::write::{Cell, Csv};

use crate::history::Check;

keywords! {
    pub enum Export {
        Curve = "curve",
        Best = "best",
        Cells = "cells",
    }
}

impl Check {
    /// Of one series, or of all.
    pub fn export(&self, table: Export, series: Option<usize>) -> Vec<u8> {
        let tests = self.scored(self.selection(series));
        let stat = self.plan.measure.keyword();
        let whole = |number: usize| Cell::Number(number as f64);
        match table {
            Export::Curve => {
                let mut csv = Csv::new(&["history", stat, "q1", "q3", "n"]);
                for point in self.curve(&tests).points {
                    csv.push(
                        [point.history as f64, point.value, point.q1, point.q3, point.n as f64]
                            .map(Cell::Number),
                    );
                }
                csv.finish()
            }
            Export::Best => {
                let mut csv = Csv::new(&["id", "shift", "history", stat]);
                for best in tests.iter().map(|test| self.best(test)) {
                    csv.push([
                        Cell::from(best.id.as_str()),
                        whole(best.shift),
                        whole(best.history),
                        Cell::Number(best.value),
                    ]);
                }
                csv.finish()
            }
            Export::Cells => {
                let models: Vec<String> = self
                    .outcomes
                    .0
                    .iter()
                    .map(|outcome| outcome.map(|model| model.to_string()).unwrap_or_default())
                    .collect();
                let mut csv = Csv::new(&["id", "shift", "history", "model", stat]);
                for test in &tests {
                    let id = Cell::from(self.data.series(test.series).id.as_str());
                    for ((&length, &error), &tag) in
                        self.plan.lengths.iter().zip(test.errors).zip(test.tags)
                    {
                        csv.push([
                            id.clone(),
                            whole(test.shift),
                            whole(length),
                            Cell::from(models[usize::from(tag)].as_str()),
                            Cell::Number(error),
                        ]);
                    }
                }
                csv.finish()
            }
        }
    }
}

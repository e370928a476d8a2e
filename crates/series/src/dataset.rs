//! The series of one file.

use crate::{Calendar, Dimension, Input, Periods, Series, key};

/// Series on one calendar, with the same dimensions and the same inputs.
#[derive(Clone, Debug)]
pub struct Dataset {
    pub calendar: Calendar,
    pub dimensions: Vec<Dimension>,
    pub series: Vec<Series>,
    /// Why the sum of all series would mean nothing, if so.
    pub unlike: Option<Unlike>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unlike {
    /// Some are averages, such as rates.
    Rates,
    /// They measure different things, such as units and money.
    Measures,
    /// Some contain others.
    Nested,
}

impl Dataset {
    /// Gives each series its key and its id, from its `levels`: one for each of the `columns`.
    /// The first `id_count` make the id, and the others are labels.
    pub fn new(
        calendar: Calendar,
        columns: Vec<Option<String>>,
        id_count: usize,
        levels: &[Vec<&str>],
        mut series: Vec<Series>,
    ) -> Self {
        let (dimensions, keys) = key::encode(columns, levels, id_count);
        let id_levels: Vec<&[&str]> = levels.iter().map(|own| &own[..id_count]).collect();
        for ((series, key), id) in series.iter_mut().zip(keys).zip(key::unique_ids(&id_levels)) {
            series.key = key;
            series.id = id;
        }
        Self { calendar, dimensions, series, unlike: None }
    }

    /// From the earliest period of any series to the latest.
    pub fn periods(&self) -> Periods {
        let start = self.series.iter().map(|series| series.start).min().unwrap_or_default();
        Periods { start, end: self.series.iter().map(Series::end).max().unwrap_or(start) }
    }

    /// The periods of the longest series.
    pub fn longest(&self) -> usize {
        self.series.iter().map(|series| series.values.len()).max().unwrap_or(0)
    }

    /// Those of the first series, which stand for the names and the roles of all.
    pub fn inputs(&self) -> &[Input] {
        self.series.first().map_or(&[], |series| &series.inputs)
    }
}

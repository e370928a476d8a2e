//! The distinct values of a column, or of several columns together.

use std::hash::Hash;

use foldhash::{HashMap, HashMapExt};

use super::{frame::Frame, hints::mentions_total};

/// Each row's level, and each level's value, in order of first appearance.
#[derive(Clone, Debug)]
pub(crate) struct Levels<T> {
    pub codes: Vec<u32>,
    pub values: Vec<T>,
}

impl<T: Copy + Eq + Hash> Levels<T> {
    pub(crate) fn new(items: impl Iterator<Item = T>) -> Self {
        let (mut known, mut values) = (HashMap::new(), Vec::new());
        let mut code = 0;
        let codes = items.map(|item| {
            // Sorted files repeat the last level, or move on to the one that followed it before.
            let guess = [code, code + 1]
                .into_iter()
                .find(|&guess| values.get(guess as usize) == Some(&item));
            code = guess.unwrap_or_else(|| {
                *known.entry(item).or_insert_with(|| {
                    values.push(item);
                    values.len() as u32 - 1
                })
            });
            code
        });
        Self { codes: codes.collect(), values }
    }
}

impl<T> Levels<T> {
    pub(crate) fn map<U>(self, change: impl FnMut(T) -> U) -> Levels<U> {
        Levels { codes: self.codes, values: self.values.into_iter().map(change).collect() }
    }

    /// How many rows each level has.
    pub(crate) fn counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.values.len()];
        self.codes.iter().for_each(|&code| counts[code as usize] += 1);
        counts
    }
}

impl<'a> Levels<&'a str> {
    /// A column of labels. Pivot tables write a label once and leave it blank below, so where
    /// blanks are that common each takes the label above it.
    pub(crate) fn of_column(frame: &Frame<'a>, column: usize) -> Self {
        let mut levels = Self::new(frame.cells(column));
        let Some(blank) =
            levels.values.iter().position(|label| label.is_empty()).filter(|&code| code > 0)
        else {
            return levels;
        };
        if levels.counts()[blank] as usize * 4 > levels.codes.len() {
            let mut above = "";
            levels = Self::new(frame.cells(column).zip(&frame.rows).map(|(label, &row)| {
                // The blanks to the right of a subtotal's label stand for "all".
                if label.is_empty()
                    && frame.table.row(row as usize).take(column).any(mentions_total)
                {
                    return label;
                }
                above = if label.is_empty() { above } else { label };
                above
            }));
        }
        levels
    }
}

impl<'a> Levels<Vec<&'a str>> {
    /// One level, with no label, for all rows.
    pub(crate) fn single(rows: usize) -> Self {
        Self { codes: vec![0; rows], values: vec![Vec::new()] }
    }

    pub(crate) fn of_columns(frame: &Frame<'a>, columns: &[usize]) -> Self {
        let each = columns.iter().map(|&column| Levels::of_column(frame, column));
        each.fold(Self::single(frame.rows.len()), |levels, column| levels.with(&column))
    }

    /// Split further by another column.
    pub(crate) fn with(&self, column: &Levels<&'a str>) -> Self {
        if let [only] = self.values.as_slice() {
            return column.clone().map(|label| [only.as_slice(), &[label]].concat());
        }
        let pairs = Levels::new(self.codes.iter().copied().zip(column.codes.iter().copied()));
        pairs.map(|(outer, inner)| {
            [self.values[outer as usize].as_slice(), &[column.values[inner as usize]]].concat()
        })
    }
}

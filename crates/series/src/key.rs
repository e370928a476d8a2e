//! What tells one series of a file from another.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

/// Stands between the levels in an id.
const SEPARATOR: &str = " / ";

/// Stands for an empty level in an id.
const BLANK: &str = "(blank)";

/// A way in which series differ, such as store or item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dimension {
    /// The column that it comes from. Value columns side by side and headings have none.
    pub column: Option<String>,
    /// Its different values, as the file has them.
    pub levels: Vec<String>,
    /// It describes the series, and is no part of their ids.
    pub is_label: bool,
}

/// For each dimension of a dataset, the index of a series' level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(Vec<u32>);

impl Key {
    /// Its level of each dimension.
    pub fn levels<'a>(&'a self, dimensions: &'a [Dimension]) -> impl Iterator<Item = &'a str> {
        let level = |(&code, dimension): (&u32, &'a Dimension)| &*dimension.levels[code as usize];
        self.0.iter().zip(dimensions).map(level)
    }
}

/// The dimensions of series that have these levels, one for each of the `columns`, and their keys.
/// Those after the first `id_count` are labels.
pub(crate) fn encode(
    columns: Vec<Option<String>>,
    series: &[Vec<&str>],
    id_count: usize,
) -> (Vec<Dimension>, Vec<Key>) {
    let mut keys = vec![Key(Vec::with_capacity(columns.len())); series.len()];
    let dimension = |(index, column)| {
        let mut levels: Vec<String> = Vec::new();
        let mut codes: HashMap<&str, u32> = HashMap::new();
        for (own, key) in series.iter().zip(&mut keys) {
            let level: &str = own[index];
            key.0.push(*codes.entry(level).or_insert_with(|| {
                levels.push(level.into());
                levels.len() as u32 - 1
            }));
        }
        Dimension { column, levels, is_label: index >= id_count }
    };
    (columns.into_iter().enumerate().map(dimension).collect(), keys)
}

/// A series' levels as one text, for people and scripts.
pub fn joined_levels(levels: &[&str]) -> String {
    let shown = levels.iter().map(|&level| if level.is_empty() { BLANK } else { level });
    shown.collect::<Vec<_>>().join(SEPARATOR)
}

/// An id for each series. Where two would read alike, their levels stand in quotation marks.
pub(crate) fn unique_ids(series: &[&[&str]]) -> Vec<String> {
    let plain: Vec<String> = series.iter().map(|levels| joined_levels(levels)).collect();
    let mut uses: HashMap<&str, usize> = HashMap::with_capacity(plain.len());
    plain.iter().for_each(|id| *uses.entry(id).or_default() += 1);
    let id = |(plain, levels): (&String, &&[&str])| {
        if uses[plain.as_str()] == 1 {
            return plain.clone();
        }
        let quoted = levels.iter().map(|level| format!("\"{}\"", level.replace('"', "\"\"")));
        quoted.collect::<Vec<_>>().join(SEPARATOR)
    };
    plain.iter().zip(series).map(id).collect()
}

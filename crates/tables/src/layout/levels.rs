//! The distinct values of a column, or of several columns together.

use std::hash::{Hash, Hasher};

use foldhash::{HashMap, HashMapExt};

use super::frame::Frame;
use crate::batches::in_batches;

/// Each row's level, and each level's value, in order of first appearance.
#[derive(Clone, Debug)]
pub(crate) struct Levels<T> {
    pub codes: Vec<u32>,
    pub values: Vec<T>,
}

impl<T: Copy + Eq + Hash> Levels<T> {
    pub(crate) fn new(mut items: impl Iterator<Item = T>) -> Self {
        let mut levels =
            Self { codes: Vec::with_capacity(items.size_hint().0), values: Vec::new() };
        let mut known = HashMap::new();
        in_batches(|size| levels.extend(items.by_ref().take(size), &mut known));
        levels
    }

    fn extend(&mut self, items: impl Iterator<Item = T>, known: &mut HashMap<T, u32>) -> usize {
        let before = self.codes.len();
        let (mut code, mut step) = (0, 0);
        items.for_each(
            #[inline(always)]
            |item| {
                // Sorted files repeat the last level, or move on to the one that followed it before.
                if self.values.get((code + step) as usize) == Some(&item) {
                    code += step;
                } else {
                    let found = self.look_up(item, known);
                    (code, step) = (found, u32::from(found != code));
                }
                self.codes.push(code);
            },
        );
        self.codes.len() - before
    }

    #[inline(never)]
    fn look_up(&mut self, item: T, known: &mut HashMap<T, u32>) -> u32 {
        *known.entry(item).or_insert_with(|| {
            self.values.push(item);
            self.values.len() as u32 - 1
        })
    }
}

/// The rows of each level in turn.
pub(crate) struct Groups {
    rows: Vec<u32>,
    ends: Vec<u32>,
}

impl Groups {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.rows[start as usize..end as usize])
    }

    pub(crate) fn sort_each_by_key<K: Ord>(&mut self, key: impl Fn(u32) -> K) {
        let mut start = 0;
        for &end in &self.ends {
            self.rows[start as usize..end as usize].sort_by_key(|&row| key(row));
            start = end;
        }
    }
}

/// A cell that is compared a word at a time, which WebAssembly's `memcmp` does not do.
#[derive(Clone, Copy, Eq)]
struct Label<'a>(&'a str);

impl PartialEq for Label<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        fn same_ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
            a.first_chunk::<N>() == b.first_chunk() && a.last_chunk::<N>() == b.last_chunk()
        }
        let (a, b) = (self.0.as_bytes(), other.0.as_bytes());
        a.len() == b.len()
            && match a.len() {
                4..8 => same_ends::<4>(a, b),
                8..=16 => same_ends::<8>(a, b),
                _ => a == b,
            }
    }
}

impl Hash for Label<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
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

    pub(crate) fn groups(&self) -> Groups {
        if self.codes.is_sorted() {
            let end = |level: u32| self.codes.partition_point(|&code| code <= level) as u32;
            let ends = (0..self.values.len() as u32).map(end).collect();
            return Groups { rows: (0..self.codes.len() as u32).collect(), ends };
        }
        let mut ends = self.counts();
        ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        let mut rows = vec![0; self.codes.len()];
        for (row, &code) in self.codes.iter().enumerate() {
            rows[ends[code as usize] as usize] = row as u32;
            ends[code as usize] += 1;
        }
        Groups { rows, ends }
    }
}

impl<'a> Levels<&'a str> {
    pub(crate) fn of_column(frame: &Frame<'a>, column: usize) -> Self {
        Levels::new(frame.cells(column).map(Label)).map(|label| label.0)
    }
}

impl<'a> Levels<Vec<&'a str>> {
    /// The combinations of several columns' labels. With no column, all rows share one level.
    pub(crate) fn joined(mut columns: impl Iterator<Item = Levels<&'a str>>, rows: usize) -> Self {
        match columns.next() {
            Some(first) => {
                columns.fold(first.map(|label| vec![label]), |all, next| all.with(&next))
            }
            None => Self { codes: vec![0; rows], values: vec![Vec::new()] },
        }
    }

    /// Split further by another column.
    pub(crate) fn with(&self, column: &Levels<&'a str>) -> Self {
        let pairs = Levels::new(self.codes.iter().copied().zip(column.codes.iter().copied()));
        pairs.map(|(outer, inner)| {
            [self.values[outer as usize].as_slice(), &[column.values[inner as usize]]].concat()
        })
    }
}

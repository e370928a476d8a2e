//! A period's number on its calendar, and runs of them.

use std::ops::{Add, Range, Sub};

use serde::{Deserialize, Serialize};

/// One period of a [`Calendar`](crate::Calendar), which numbers them consecutively. A *position*,
/// in contrast, is a `usize` that counts from the start of one series or window.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Period(pub i64);

impl Period {
    /// Its place in a cycle of this many periods, of which one starts at period 0.
    pub fn phase(self, cycle: usize) -> usize {
        self.0.rem_euclid(cycle as i64) as usize
    }

    /// Its position among those from `start` on, unless it lies before them.
    pub fn position_from(self, start: Self) -> Option<usize> {
        usize::try_from(self - start).ok()
    }
}

impl Add<usize> for Period {
    type Output = Self;

    fn add(self, count: usize) -> Self {
        Self(self.0 + count as i64)
    }
}

impl Sub<usize> for Period {
    type Output = Self;

    fn sub(self, count: usize) -> Self {
        Self(self.0 - count as i64)
    }
}

impl Sub for Period {
    type Output = i64;

    fn sub(self, earlier: Self) -> i64 {
        self.0 - earlier.0
    }
}

/// From `start` up to, and not including, `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Periods {
    pub start: Period,
    pub end: Period,
}

impl Periods {
    pub fn new(start: Period, count: usize) -> Self {
        Self { start, end: start + count }
    }

    pub fn inclusive(first: Period, last: Period) -> Self {
        Self { start: first, end: last + 1 }
    }

    pub fn len(self) -> usize {
        self.end.position_from(self.start).unwrap_or(0)
    }

    pub fn is_empty(self) -> bool {
        self.end <= self.start
    }

    pub fn last(self) -> Period {
        self.end - 1
    }

    pub fn contains(self, period: Period) -> bool {
        self.start <= period && period < self.end
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Period> + Clone {
        (self.start.0..self.end.0).map(Period)
    }

    /// The positions, among these periods, of those that are also in `other`.
    pub fn positions(self, other: Self) -> Range<usize> {
        let position =
            |period: Period| (period.min(self.end).max(self.start) - self.start) as usize;
        position(other.start)..position(other.end.max(other.start))
    }
}

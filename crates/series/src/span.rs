//! A stretch of time, whatever the calendar.

use serde::{Deserialize, Serialize};

use crate::Stamp;

/// From its first second to its last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub first: Stamp,
    pub last: Stamp,
}

impl Span {
    pub fn until(first: Stamp, after: Stamp) -> Self {
        Self { first, last: Stamp(after.0 - 1) }
    }

    pub fn day(day: i64) -> Self {
        Self::until(Stamp::from_day(day), Stamp::from_day(day + 1))
    }

    pub fn year(year: i64) -> Self {
        Self::until(Stamp::from_month(12 * year), Stamp::from_month(12 * year + 12))
    }

    /// Both, and all between them, whichever comes first.
    pub fn through(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    /// In order, with those that overlap or adjoin as one.
    pub fn merged(mut spans: Vec<Self>) -> Vec<Self> {
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let adjoins = next.first.0 <= kept.last.0 + MINUTE;
            if adjoins {
                *kept = kept.through(*next);
            }
            adjoins
        });
        spans
    }
}

/// People give times to the minute, so a span up to 17:59 reaches 18:00.
pub(crate) const MINUTE: i64 = 60;

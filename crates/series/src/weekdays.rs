//! The days of the week on which a business is open.

use serde::{Deserialize, Serialize};

use crate::stamp::EPOCH_WEEKDAY;

/// A non-empty set of days of the week. Bit 0 is Sunday.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Weekdays(u8);

impl Weekdays {
    pub const ALL: Self = Self(0b111_1111);
    pub const MONDAY_TO_FRIDAY: Self = Self(0b011_1110);

    /// The days for which `is_open` holds, unless there are none.
    pub fn from_fn(is_open: impl Fn(u8) -> bool) -> Option<Self> {
        let bits = (0..7).filter(|&day| is_open(day)).map(|day| 1 << day).sum();
        (bits != 0).then_some(Self(bits))
    }

    pub fn contains(self, weekday: u8) -> bool {
        self.0 >> weekday & 1 == 1
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Numbers the open days consecutively. A closed day belongs to the open day before it.
    pub(crate) fn number(self, day: i64) -> i64 {
        let since_sunday = day + EPOCH_WEEKDAY;
        let so_far = self.0 & (Self::ALL.0 >> (6 - since_sunday.rem_euclid(7)));
        since_sunday.div_euclid(7) * self.count() as i64 + i64::from(so_far.count_ones()) - 1
    }

    /// The inverse of [`Self::number`].
    pub(crate) fn day(self, number: i64) -> i64 {
        let count = self.count() as i64;
        let mut open = (0..7).filter(|&weekday| self.contains(weekday));
        let weekday = open.nth(number.rem_euclid(count) as usize).unwrap_or(0);
        number.div_euclid(count) * 7 + i64::from(weekday) - EPOCH_WEEKDAY
    }
}

//! Consecutive periods together with their calendar.

use std::ops::{Range, RangeInclusive};

use crate::{Calendar, Interval, Periods, Span};

/// Some consecutive periods of a calendar, in which days can be looked up.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub calendar: Calendar,
    pub periods: Periods,
}

impl Stretch {
    /// With one more at each end, whose holidays may reach into it. None without dates.
    pub fn years(&self) -> RangeInclusive<i32> {
        let year = |period| self.calendar.start(period).date().0;
        match self.calendar.interval {
            Interval::Numbered => RangeInclusive::new(1, 0),
            _ => year(self.periods.start) - 1..=year(self.periods.end) + 1,
        }
    }

    /// The positions of the periods that overlap a span of time.
    pub fn during(&self, span: Span) -> Range<usize> {
        self.periods.positions(self.calendar.touched_by(span))
    }

    pub fn on(&self, day: i64) -> Range<usize> {
        self.during(Span::day(day))
    }
}

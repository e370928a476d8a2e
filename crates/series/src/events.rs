//! Days that differ from others: holidays, and the user's own promotions and outages.

use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::{Calendar, Holidays, Interval, Stamp};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Events {
    /// `None` leaves it to the model.
    pub holidays: Option<Holidays>,
    pub own: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub name: String,
    /// The first and the last moment of each time that it happens.
    pub spans: Vec<(Stamp, Stamp)>,
}

/// Some consecutive periods of a calendar, in which days can be looked up.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub calendar: Calendar,
    pub periods: Range<i64>,
}

impl Stretch {
    /// With one more at each end, whose holidays may reach into it. None without dates.
    pub fn years(&self) -> RangeInclusive<i32> {
        let year = |period: i64| self.calendar.start(period).date().0;
        match self.calendar.interval {
            Interval::Numbered => RangeInclusive::new(1, 0),
            _ => year(self.periods.start) - 1..=year(self.periods.end) + 1,
        }
    }

    /// The positions of the open periods that overlap a span of time.
    pub fn during(&self, (first, last): (Stamp, Stamp)) -> Range<usize> {
        let (calendar, Range { start, end }) = (self.calendar, self.periods.clone());
        let from = calendar.period(first);
        // A closed time belongs to the period before it, which is over by then.
        let is_over = calendar.week().is_some()
            && calendar.start(from).0 + calendar.interval.seconds() <= first.0;
        let position = |period: i64| (period.clamp(start, end) - start) as usize;
        position(from + i64::from(is_over))..position(calendar.period(last) + 1)
    }

    pub fn on(&self, day: i64) -> Range<usize> {
        self.during((Stamp::from_day(day), Stamp(Stamp::from_day(day + 1).0 - 1)))
    }
}

//! How much of a holiday or an event lies in each period.

use lookback_series::{DAY, Event, Holiday, Stretch};

/// In a month or longer, Easter counts by the share of this many days up to it. From the
/// literature: it is the `easter[8]` of X-13ARIMA-SEATS.
const EASTER_SHOPPING: i64 = 8;

/// None where periods are a month or more and the holiday never leaves its month, since the
/// season covers it.
pub(crate) fn holiday_column(stretch: &Stretch, holiday: Holiday) -> Option<Vec<f64>> {
    let is_monthly = stretch.calendar.interval.seconds() > 28 * DAY;
    if is_monthly && holiday != Holiday::Easter {
        return None;
    }
    let days = if is_monthly { EASTER_SHOPPING } else { 1 };
    let mut column = vec![0.0; stretch.periods.len()];
    for last in stretch.years().filter_map(|year| holiday.observed(year)) {
        for time in (last + 1 - days..=last).flat_map(|day| stretch.on(day)) {
            column[time] += (days as f64).recip();
        }
    }
    Some(column)
}

/// A week or a month counts the event's days.
pub(crate) fn event_column(stretch: &Stretch, event: &Event) -> Vec<f64> {
    let mut column = vec![0.0; stretch.periods.len()];
    for &span in &event.spans {
        if stretch.calendar.week().is_some() {
            stretch.during(span).for_each(|time| column[time] += 1.0);
        } else {
            let days = span.first.day()..=span.last.day();
            days.flat_map(|day| stretch.on(day)).for_each(|time| column[time] += 1.0);
        }
    }
    column
}

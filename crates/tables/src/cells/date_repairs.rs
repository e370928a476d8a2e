//! Dates that only the rest of their column explains.

use lookback_series::{DAY, Stamp};

use super::{
    date::{Date, Written},
    date_scan::{Clock, Digits},
};
use crate::{DateStyle, timeline::spacing::Spacing};

/// Read as `yyyymm`, the `yymmdd` of our time gives years outside these. A guard.
const LIKELY_YEARS: std::ops::RangeInclusive<i32> = 1900..=2050;

/// A spreadsheet takes `2021.10` and `10.2020` for numbers, and drops their last zero.
pub(super) fn restore_zeros<T: AsRef<str>>(cells: &[T], written: &mut [Option<Written>]) {
    let halves = || cells.iter().map(|cell| cell.as_ref().split_once('.').unwrap_or_default());
    let months = || halves().filter(|(year, _)| year.len() == 4).map(|(_, month)| month);
    let has_month = |is_it: fn(&str) -> bool| months().any(is_it);
    let keeps_zeros = has_month(|month| month == "10");
    // Without a leading zero, `2021.1` beside `2021.2` may as well be January.
    let are_padded = has_month(|month| month.len() == 2 && month.starts_with('0'))
        || has_month(|month| month == "11") && !has_month(|month| month == "2");
    let has_years_last = halves().any(|(month, year)| month.len() <= 2 && year.len() == 4);
    for ((before, after), written) in halves().zip(written) {
        let restored = match (before.len(), after.len()) {
            (4, 1) if keeps_zeros => format!("{before}.0{after}"),
            (4, 1) if are_padded => format!("{before}.{after}0"),
            (1 | 2, 1..=3) if has_years_last => format!("{before}.{after:0<4}"),
            _ => continue,
        };
        if matches!(written, Some(Written::Number(_))) {
            *written = Written::parse(&restored);
        }
    }
}

/// Cuts six digits into day, month and year, where that fits better than a year with its month or week.
pub(super) fn split_six_digits<T: AsRef<str>>(cells: &[T], written: &mut [Option<Written>]) {
    use DateStyle::{DayFirst, MonthFirst, YearFirst, YearWeek};
    let is_six = |cell: &&T| cell.as_ref().len() == 6 && cell.as_ref().parse::<u32>().is_ok();
    // With the month first, only a quarter of them need have kept all six.
    if cells.iter().filter(is_six).count() * 8 <= cells.len() {
        return;
    }
    let split = |cell: Written| match cell {
        // A number has lost its leading zero.
        Written::Number(number @ 1e4..1e6) if number.fract() == 0.0 => {
            let pair = |scale: u32| Digits { value: number as u32 / scale % 100, length: 2 };
            Written::Three([10_000, 100, 1].map(pair), Clock::default())
        }
        other => other,
    };
    let fit = |respell: &dyn Fn(Written) -> Written, style: DateStyle| {
        let dates = written.iter().flatten().filter_map(|&cell| respell(cell).read(style));
        let mut stamps: Vec<Stamp> = dates.map(|date| date.stamp).collect();
        stamps.retain(|stamp| LIKELY_YEARS.contains(&stamp.date().0));
        (stamps.len(), Spacing::evenness(stamps.into_iter()))
    };
    let whole = [YearFirst, YearWeek].map(|style| fit(&|cell| cell, style));
    let is_better = |(count, evenness): (usize, f64)| {
        // One mistyped month must not turn all the others into days.
        let beats = |&(other_count, other_evenness): &(usize, f64)| {
            other_count * 10 < count * 9 || (count >= other_count && evenness > other_evenness)
        };
        count * 10 >= written.len() * 8 && whole.iter().all(beats)
    };
    if [YearFirst, DayFirst, MonthFirst].into_iter().any(|style| is_better(fit(&split, style))) {
        written.iter_mut().flatten().for_each(|cell| *cell = split(*cell));
    }
}

/// Times that a spreadsheet fills down drift early, to 03:59:59.995. But where all read 23:59:59
/// or 03:59:59.999, they name the last moment of their period, and stay in it.
pub(super) fn round_early_times<T: AsRef<str>>(cells: &[T], dates: &mut [Option<Date>]) {
    let second = |date: &Date| date.stamp.time() % 60;
    let is_early = |date: &Date| second(date) >= 58;
    let early = || {
        let dated = cells.iter().zip(&*dates).filter_map(|(cell, date)| Some((cell, (*date)?)));
        dated.filter(|(_, date)| is_early(date))
    };
    let early_count = early().count();
    let on_time = dates.iter().flatten().filter(|date| second(date) <= 1).count();
    if early_count == 0 || (early_count + on_time) * 20 < dates.iter().flatten().count() * 19 {
        return;
    }
    let fractions = || early().filter_map(|(cell, _)| Some(cell.as_ref().rsplit_once(":59.")?.1));
    let has_drifted = if early().all(|(_, date)| date.stamp.time() >= DAY - 2) {
        on_time > 0 && fractions().next().is_some()
    } else {
        // SQL Server's last moment is .997.
        on_time > 0
            || fractions().any(|digits| !["999", "997"].iter().any(|end| digits.starts_with(end)))
    };
    if has_drifted {
        for date in dates.iter_mut().flatten().filter(|date| is_early(date)) {
            date.stamp.0 += 60 - second(date);
        }
    }
}

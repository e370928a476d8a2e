//! Chooses among the ways to read a column's dates, or asks.

use lookback_series::{OptionName, Problem, Stamp, words::quoted};

use super::{
    date::{Date, Written},
    weeks::are_us_weeks,
};
use crate::{
    DateStyle, Guess,
    layout::hints::{Hint, TimePart},
    timeline::spacing::Spacing,
};

/// Day numbers below this are dates before 1980 to Excel, and before 2040 to SAS.
const OLD_FOR_EXCEL: f64 = 29_221.0;

/// Seconds above this are times from 2028 on to Unix, and from 2018 on to SAS.
const LATE_FOR_UNIX: f64 = 1.83e9;

pub(super) struct Settled {
    pub dates: Vec<Option<Date>>,
    /// If any cell needed one.
    pub style: Option<DateStyle>,
    pub guess: Option<Guess>,
}

type Reading = (DateStyle, Vec<Option<Date>>);

/// `written` is what each of the `cells` says on its own.
pub(super) fn settle<T: AsRef<str>>(
    name: &str,
    cells: &[T],
    written: &[Option<Written>],
    chosen: Option<DateStyle>,
) -> Result<Settled, Problem> {
    use DateStyle::{UsWeek, YearFirst, YearWeek};
    let read = |style: DateStyle| -> Reading {
        (style, written.iter().map(|cell| cell.and_then(|cell| cell.read(style))).collect())
    };
    let open: Vec<(usize, Written)> = written
        .iter()
        .enumerate()
        .filter_map(|(position, cell)| Some((position, (*cell)?)))
        .filter(|(_, cell)| !matches!(cell, Written::Certain(_) | Written::Week(..)))
        .collect();
    let styles = match chosen {
        Some(style) => vec![style],
        None if open.is_empty() => vec![YearWeek],
        None => candidates(name, &open, cells),
    };
    let weeks = written.iter().flatten().filter_map(|cell| cell.as_week());
    if chosen.is_none() && styles == [YearWeek] && are_us_weeks(weeks) {
        let us = read(UsWeek);
        let guess = guess(cells, &us, &[read(YearWeek)]);
        return Ok(Settled { dates: us.1, style: Some(UsWeek), guess });
    }

    let are_seconds = styles == [YearFirst, DateStyle::Sas];
    let mut readings = explain_most(styles.into_iter().map(read));
    let mut rejected = Vec::new();
    if !are_seconds {
        (readings, rejected) = by_evenness(readings);
    } else if readings.len() > 1
        && let Some(likelier) = likelier_epoch(name, &readings)
    {
        rejected.push(readings.remove(1 - likelier));
    }
    // A year of days as `yymmdd` is also the same day of each month over 31 years, but out of order.
    if !are_seconds
        && readings.len() > 1
        && readings[0].0 == YearFirst
        && readings.iter().filter(|one| is_in_order(one)).count() == 1
    {
        rejected.splice(0..0, readings.extract_if(.., |one| !is_in_order(one)));
    }
    if readings.len() > 1 {
        return Err(question(name, cells, &readings));
    }
    let reading = readings.swap_remove(0);
    // Two-digit years come first too seldom to be worth a word.
    rejected.retain(|(style, _)| *style != YearFirst || are_seconds);
    let guess = guess(cells, &reading, &rejected);
    let (style, dates) = reading;
    Ok(Settled { dates, style: (!open.is_empty() || style == UsWeek).then_some(style), guess })
}

fn is_in_order((_, dates): &Reading) -> bool {
    let stamps = || dates.iter().flatten().map(|date| date.stamp);
    stamps().is_sorted() || stamps().rev().is_sorted()
}

/// Which of the two `readings` of a count of seconds to take, Unix's or SAS's ten years earlier.
fn likelier_epoch(name: &str, readings: &[Reading]) -> Option<usize> {
    let all = |reading: &Reading, holds: fn(Stamp) -> bool| {
        reading.1.iter().flatten().all(|date| holds(date.stamp))
    };
    let signs: [fn(Stamp) -> bool; 2] = [|stamp| stamp.date().2 == 1, Stamp::is_month_end];
    for holds in signs {
        match [0, 1].map(|index| all(&readings[index], holds)) {
            [true, false] => return Some(0),
            [false, true] => return Some(1),
            _ => {}
        }
    }
    let name = name.to_lowercase();
    let says =
        |words: &[&str]| name.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word));
    let is_past = all(&readings[0], |stamp| (stamp.0 as f64) < LATE_FOR_UNIX);
    if says(&["sas", "dttm"]) {
        return Some(1);
    }
    // A caller that gives no name asks only whether these are dates at all.
    let is_unix = says(&["unix", "unixtime", "epoch"])
        || is_past && (name.is_empty() || says(&["timestamp", "ts", "utc"]));
    is_unix.then_some(0)
}

/// Says that `taken` is one of several readings, by a cell on which they differ.
fn guess<T: AsRef<str>>(cells: &[T], taken: &Reading, rejected: &[Reading]) -> Option<Guess> {
    let (style, dates) = taken;
    let (_, other) = rejected.first()?;
    let differs =
        |&position: &usize| dates[position].is_some() && dates[position] != other[position];
    let position = (0..cells.len()).find(differs)?;
    Some(Guess::DateStyle {
        example: cells[position].as_ref().into(),
        read_as: dates[position]?.stamp,
        style: *style,
        others: rejected.iter().map(|(style, _)| *style).collect(),
    })
}

/// The styles worth trying on the cells that need one.
fn candidates<T: AsRef<str>>(name: &str, open: &[(usize, Written)], cells: &[T]) -> Vec<DateStyle> {
    use DateStyle::{DayFirst, Excel, MonthFirst, Numbered, Sas, YearFirst, YearWeek};
    let (position, typical) = open[open.len() / 2];
    let numbers = || {
        open.iter().filter_map(
            |(_, written)| if let Written::Number(n) = written { Some(*n) } else { None },
        )
    };
    let counts_from_start = numbers().any(|number| number < 1000.0);
    let starts_months = |style| {
        numbers()
            .all(|n| Written::Number(n).read(style).is_some_and(|date| date.stamp.date().2 == 1))
    };
    // `2024-03` is a month, unless the column says otherwise or many such cells cannot be one.
    let only_weeks = open
        .iter()
        .filter(|(_, date)| date.read(YearWeek).is_some() && date.read(YearFirst).is_none());
    let are_weeks = only_weeks.count() * 4 > open.len()
        || (Hint::of(name) == Some(Hint::Time(TimePart::Week)) && typical.read(YearWeek).is_some());
    match typical {
        _ if are_weeks => vec![YearWeek],
        Written::Number(_)
            if counts_from_start
                && numbers().filter(|&n| n < 1000.0).count() * 2 > open.len().min(999) =>
        {
            vec![Numbered]
        }
        Written::Number(1600.0..=2200.0) => vec![YearFirst],
        Written::Number(..1e4) => vec![Numbered],
        Written::Number(..1e5)
            if numbers().any(|n| n >= OLD_FOR_EXCEL || n.fract() != 0.0)
                || starts_months(Excel) =>
        {
            vec![Excel]
        }
        Written::Number(..1e5) if starts_months(Sas) => vec![Sas],
        Written::Number(..1e5) => vec![Excel, Sas],
        Written::Number(1e8..4e9) => vec![YearFirst, Sas],
        // No country writes the month first with points.
        Written::Three(..)
            if cells[position].as_ref().matches('.').count() >= 2
                && open.iter().all(|(_, date)| date.read(DayFirst).is_some()) =>
        {
            vec![DayFirst]
        }
        // A month's name comes after the day, or after a four-digit year, almost everywhere.
        Written::AroundMonth(..) if open.iter().all(|(_, date)| date.read(DayFirst).is_some()) => {
            vec![DayFirst]
        }
        _ => vec![YearFirst, DayFirst, MonthFirst],
    }
}

/// The different readings that explain the most cells.
fn explain_most(readings: impl Iterator<Item = Reading>) -> Vec<Reading> {
    let mut best: Vec<Reading> = Vec::new();
    let explained = |dates: &[Option<Date>]| dates.iter().flatten().count();
    for (style, dates) in readings {
        let to_match = best.first().map_or(0, |(_, known)| explained(known));
        if explained(&dates) > to_match {
            best.clear();
        }
        if explained(&dates) >= to_match && best.iter().all(|(_, known)| *known != dates) {
            best.push((style, dates));
        }
    }
    best
}

/// The plausible readings, and those that are far more erratic in their spacing than another: the
/// first of each month is not twelve days of each January.
fn by_evenness(readings: Vec<Reading>) -> (Vec<Reading>, Vec<Reading>) {
    if readings.len() < 2 {
        return (readings, Vec::new());
    }
    let evenness =
        |(_, dates): &Reading| Spacing::evenness(dates.iter().flatten().map(|date| date.stamp));
    let most_even = readings.iter().map(evenness).fold(0.0, f64::max);
    readings.into_iter().partition(|reading| {
        // Two-digit years come first too seldom to be worth a question.
        let least = if reading.0 == DateStyle::YearFirst { most_even } else { 0.75 * most_even };
        evenness(reading) >= least || (most_even < 0.6 && reading.0 != DateStyle::YearFirst)
    })
}

fn question<T: AsRef<str>>(name: &str, cells: &[T], readings: &[Reading]) -> Problem {
    let differs = |&position: &usize| readings[0].1[position] != readings[1].1[position];
    let position = (0..cells.len()).find(differs).unwrap_or(0);
    let cell = cells[position].as_ref();
    let choice = |(style, dates): &Reading| {
        let stamps = || dates.iter().flatten().map(|date| date.stamp);
        let [this, first, last] =
            [dates[position].map(|date| date.stamp), stamps().min(), stamps().max()]
                .map(|stamp| stamp.map_or("not a date".into(), Stamp::in_words));
        (style.to_string(), format!("{cell} is {this}, and the file runs from {first} to {last}"))
    };
    let message = format!(
        "The dates in {}, such as {}, can be read in more than one way. Which is right?",
        quoted(name),
        quoted(cell)
    );
    Problem::choose(OptionName::Dates, message, readings.iter().map(choice))
}

//! Finds the columns that say when, and reads them together as one date.

use std::borrow::Cow;

use lookback_series::{Stamp, words::quoted};

use super::{
    frame::Frame,
    hints::{Hint, TimePart},
    levels::Levels,
};
use crate::{
    DateStyle, Problem,
    cells::{Kind, date::is_part_of_year, date_column::DateColumn},
    timeline::spacing::{self, Spacing},
};

/// The columns that hold the date, outermost first. None means numbered periods.
pub(super) fn guess(frame: &Frame) -> Vec<usize> {
    let hinted = |part| {
        let is_part = |&column: &usize| frame.columns[column].hint == Some(Hint::Time(part));
        (0..frame.columns.len())
            .filter(is_part)
            .find(|&column| frame.columns[column].kind != Kind::Missing)
    };
    let is_short = |&column: &usize| frame.sample(column).take(3).all(|cell| cell.len() <= 2);
    let clock = frame.of_kind(Kind::Time).next().or(hinted(TimePart::Hour).filter(is_short));
    let with_clock = |mut columns: Vec<usize>| {
        let has_clock =
            frame.sample(columns[0]).any(|cell| cell.contains(':') && !cell.ends_with("00:00"));
        columns.extend(clock.filter(|_| !has_clock));
        columns
    };

    // Of an order date and a ship date, the first; never a constant such as the export's date.
    let variety = |column: usize| Levels::new(frame.sample(column)).values.len();
    let dates =
        frame.of_kind(Kind::Date).filter(|&column| frame.columns[column].hint != Some(Hint::Item));
    let most = dates.clone().map(variety).max().unwrap_or(0);
    let dated = dates.clone().find(|&column| variety(column) * 2 > most);
    let is_calendar_date =
        |&column: &usize| reads_as_dates(frame, column).is_some_and(|dates| dates.is_dated());
    let whole =
        [TimePart::Whole, TimePart::Day, TimePart::Week, TimePart::Month, TimePart::Quarter];
    let coded = || whole.into_iter().filter_map(hinted).find(is_calendar_date);
    if let Some(column) = dated.filter(|_| most > 1).or_else(coded) {
        return with_clock(vec![column]);
    }

    if let Some(year) = hinted(TimePart::Year) {
        let named = || (0..frame.columns.len()).find(|&column| holds_parts_of_year(frame, column));
        let month = hinted(TimePart::Month);
        if let (Some(month), Some(day)) = (month, hinted(TimePart::Day).filter(is_short)) {
            return with_clock(vec![year, month, day]);
        }
        let period =
            || hinted(TimePart::Whole).filter(|&column| is_short(&column) && variety(column) == 12);
        let part = hinted(TimePart::Week)
            .or(month)
            .or(hinted(TimePart::Quarter))
            .or_else(named)
            .or_else(period);
        return [year].into_iter().chain(part).collect();
    }

    if let Some(column) = whole.into_iter().find_map(hinted).or(dated) {
        return vec![column];
    }
    let numeric: Vec<usize> = frame.of_kind(Kind::Number).collect();
    let all_but_last = &numeric[..numeric.len().saturating_sub(1)];
    all_but_last.iter().copied().find(|&column| counts_time(frame, column)).into_iter().collect()
}

fn holds_parts_of_year(frame: &Frame, column: usize) -> bool {
    frame.sample(column).filter(|cell| is_part_of_year(cell)).count() * 2
        > frame.sample(column).count()
}

fn reads_as_dates(frame: &Frame, column: usize) -> Option<DateColumn> {
    let cells = Levels::new(frame.sample(column)).values;
    // A question about the style shows that these are dates, and will be asked again later.
    let dates = DateColumn::read("", &cells, None)
        .or_else(|_| DateColumn::read("", &cells, Some(DateStyle::Excel)))
        .ok()?;
    (dates.stamps.iter().flatten().count() * 2 > cells.len()).then_some(dates)
}

/// Whether an unnamed column of numbers moves in even steps, as years or day numbers do.
fn counts_time(frame: &Frame, column: usize) -> bool {
    let levels = Levels::new(frame.cells(column));
    let Ok(dates) = DateColumn::read("", &levels.values, None) else { return true };
    let stamps: Vec<Stamp> =
        levels.codes.iter().filter_map(|&code| dates.stamps[code as usize]).collect();
    let rising = stamps.windows(2).filter(|pair| pair[0] < pair[1]).count();
    let falling = stamps.windows(2).filter(|pair| pair[0] > pair[1]).count();
    (rising.max(falling) + 1) * 10 >= levels.codes.len() * 7
        && stamps.len() > 2
        && Spacing::evenness(stamps.into_iter()) > 0.8
}

/// Each row's cells from these columns, as one text.
pub(super) fn texts<'a>(frame: &Frame<'a>, columns: &[usize]) -> Levels<Cow<'a, str>> {
    match columns {
        &[column] => Levels::of_column(frame, column).map(Cow::Borrowed),
        _ => {
            let hints: Vec<Option<Hint>> =
                columns.iter().map(|&column| frame.columns[column].hint).collect();
            Levels::of_columns(frame, columns)
                .map(|cells| join(cells.into_iter().zip(hints.iter().copied())).into())
        }
    }
}

/// Joins the parts of a date, marking a bare number with what its column counts.
pub(super) fn join<'a>(parts: impl Iterator<Item = (&'a str, Option<Hint>)>) -> String {
    let mut text = String::new();
    for (cell, hint) in parts {
        let is_bare = !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
        let (before, after) = match hint {
            Some(Hint::Time(TimePart::Quarter)) if is_bare => ("Q", ""),
            Some(Hint::Time(TimePart::Week)) if is_bare => ("W", ""),
            Some(Hint::Time(TimePart::Hour)) if is_bare => ("", ":00"),
            _ => ("", ""),
        };
        if cell.contains(':') {
            // A date column often carries a meaningless midnight.
            text.truncate(text.strip_suffix("00:00:00 ").map_or(text.len(), str::len));
        }
        text.extend([before, cell, after, " "]);
    }
    text.trim().into()
}

/// Reads the distinct texts as dates. One far from all the others is a mistyped year.
pub(super) fn read(
    name: &str,
    texts: &Levels<Cow<str>>,
    style: Option<DateStyle>,
) -> Result<DateColumn, Problem> {
    let mut dates = DateColumn::read(name, &texts.values, style)?;
    if dates.stamps.iter().all(Option::is_none) {
        let example = texts.values.iter().find(|text| !text.is_empty()).map_or("", |text| text);
        let message = format!(
            "{} in {} is not a date that Lookback can read. Write dates with their year, as in 2024-01-31.",
            quoted(example),
            quoted(name)
        );
        return Err(Problem::at("timeid", message));
    }
    spacing::drop_strays(&mut dates.stamps, &texts.counts());
    Ok(dates)
}

/// Numbers each series' rows from 1, for a table with no dates.
pub(super) fn numbered(series: &[u32], series_count: usize) -> (Vec<u32>, DateColumn) {
    let mut lengths = vec![0_u32; series_count];
    let next = |&series: &u32| {
        lengths[series as usize] += 1;
        lengths[series as usize] - 1
    };
    let codes = series.iter().map(next).collect();
    (codes, DateColumn::numbered(lengths.into_iter().max().unwrap_or(0)))
}

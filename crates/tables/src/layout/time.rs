//! Finds the columns that say when, and reads them together as one date.

use std::borrow::Cow;

use lookback_series::{OptionName, Problem, Stamp, words::quoted};

use super::{
    fiscal::{self, is_year},
    frame::Frame,
    hints::{Hint, TimePart, has_word},
    levels::Levels,
};
use crate::{
    DateStyle, Guess, ReadOptions,
    cells::{
        Kind,
        date::{Grain, clock_time, is_part_of_year},
        date_column::DateColumn,
    },
    table::TOP_ROWS,
    timeline::spacing::Spacing,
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
    let clock =
        frame.of_kind(Kind::Time).next().or(hinted(TimePart::Hour).filter(is_short)).or_else(
            || frame.of_kind(Kind::Number).find(|&column| holds_bare_clock_times(frame, column)),
        );
    let with_clock = |mut columns: Vec<usize>| {
        let has_clock =
            frame.sample(columns[0]).any(|cell| cell.contains(':') && !cell.ends_with("00:00"));
        columns.extend(clock.filter(|clock| !has_clock && !columns.contains(clock)));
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
    // 2010/11 alone reads as a month.
    let is_fiscal_year = |&column: &usize| {
        frame.sample(column).all(is_year)
            && (0..frame.columns.len()).filter(|&other| other != column).any(|other| {
                holds_parts_of_year(frame, other)
                    || matches!(frame.columns[other].hint, Some(Hint::Time(_))) && is_short(&other)
            })
    };
    let fiscal_year = dated.filter(is_fiscal_year);
    if let Some(column) = dated.filter(|_| most > 1 && fiscal_year.is_none()).or_else(coded) {
        return with_clock(vec![column]);
    }

    if let Some(year) = hinted(TimePart::Year).or(fiscal_year) {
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

    let unnamed = || {
        let outline = (0..frame.columns.len()).find(|&column| holds_outline(frame, column));
        outline.or(frame.of_kind(Kind::Date).find(|&column| variety(column) > 1))
    };
    // "Day" comes before the "Time spent" on it.
    if let Some(column) = whole.into_iter().filter_map(hinted).min().or(dated).or_else(unnamed) {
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

/// Years, each with its months or quarters in the rows below, as a pivot table groups dates.
fn holds_outline(frame: &Frame, column: usize) -> bool {
    frame.cells(column).take(3).any(is_year) && holds_parts_of_year(frame, column)
}

/// A column named for the time of day, which writes 9:30 as 930.
fn holds_bare_clock_times(frame: &Frame, column: usize) -> bool {
    let name = frame.columns[column].name.to_lowercase();
    let is_clock = |cell: &str| {
        cell.parse()
            .is_ok_and(|time: u32| time <= 2400 && time % 100 < 60 && time.is_multiple_of(5))
    };
    ["time", "hour", "hhmm"].contains(&name.as_str())
        && frame.sample(column).all(is_clock)
        && frame.sample(column).any(|cell| cell.len() == 4)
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
    match *columns {
        [column] if holds_outline(frame, column) => {
            let mut year = "";
            let with_year = frame.cells(column).map(|cell| {
                year = if is_year(cell) { cell } else { year };
                (if is_part_of_year(cell) { year } else { "" }, cell)
            });
            Levels::new(with_year).map(|(year, cell)| join([year, cell].into_iter()).into())
        }
        [column] => written_once(frame, column).map(Cow::Borrowed),
        _ => {
            let marks: Vec<_> = columns.iter().map(|&column| marker(frame, column)).collect();
            let each = columns.iter().map(|&column| written_once(frame, column));
            Levels::joined(each, frame.rows.len()).map(|cells| {
                let is_bare =
                    |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
                let marked = |(cell, mark): (&str, &Marker)| {
                    if is_bare(cell) { mark(cell) } else { cell.into() }
                };
                join(cells.into_iter().zip(&marks).map(marked)).into()
            })
        }
    }
}

/// Reports write a date or a year once for all its rows. Fewer blanks are mistakes.
pub(super) fn written_once<'a>(frame: &Frame<'a>, column: usize) -> Levels<&'a str> {
    let written = Levels::of_column(frame, column);
    if 4 * frame.blanks_after_first(&written) > written.codes.len() {
        frame.filled_down(column)
    } else {
        written
    }
}

/// Writes a bare number so that it shows what its column counts.
type Marker = fn(&str) -> String;

fn marker(frame: &Frame, column: usize) -> Marker {
    match frame.columns[column].hint {
        _ if holds_bare_clock_times(frame, column) => |time| {
            let time = format!("{time:0>4}");
            format!("{}:{}", &time[..2], &time[2..])
        },
        Some(Hint::Time(TimePart::Quarter)) => |quarter| format!("Q{quarter}"),
        Some(Hint::Time(TimePart::Week)) => |week| format!("W{week}"),
        Some(Hint::Time(TimePart::Hour)) => |hour| format!("{hour}:00"),
        _ => str::to_owned,
    }
}

pub(super) fn join(parts: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::new();
    for part in parts {
        let clock = clock_time(part.as_ref());
        if clock.is_some() {
            // A date column often carries a meaningless midnight.
            text.truncate(text.strip_suffix("00:00:00 ").map_or(text.len(), str::len));
        }
        text.extend([clock.unwrap_or(part.as_ref()), " "]);
    }
    text.trim().into()
}

/// Reads the distinct texts as dates.
pub(super) fn read(
    frame: &Frame,
    name: &str,
    texts: &[Cow<str>],
    options: &ReadOptions,
) -> Result<DateColumn, Problem> {
    let fiscal = fiscal::respell(texts, options)?;
    let respelt = fiscal.as_ref().map_or(texts, |fiscal| &fiscal.texts);
    let mut dates = DateColumn::read(name, respelt, options.dates)?;
    let top = 0..frame.header.map_or(0, |row| TOP_ROWS.min(row + 1));
    let titles = top.map(|row| frame.table.cell(row, 0));
    dates.start_weeks([name].into_iter().chain(titles), texts, options.weeks);
    let has_months = matches!(dates.grain, Grain::Month | Grain::Quarter);
    if fiscal.is_none()
        && options.fiscal.is_none()
        && has_months
        && has_word(name, "fiscal financial fy")
        && texts[0].contains(' ')
    {
        dates.guesses.push(Guess::FiscalStart { column: name.into() });
    }
    dates.guesses.extend(fiscal.and_then(|fiscal| fiscal.guess));
    if dates.stamps.iter().all(Option::is_none) {
        let example = texts.iter().find(|text| !text.is_empty()).map_or("", |text| text);
        let message = format!(
            "{} in {} is not a date that Lookback can read. Write dates with their year, as in 2024-01-31.",
            quoted(example),
            quoted(name)
        );
        return Err(Problem::at(OptionName::TimeId, message));
    }
    Ok(dates)
}

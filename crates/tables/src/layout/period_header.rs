//! Finds a header row whose columns are periods.

use lookback_series::Stamp;

use super::{
    fiscal::is_year,
    frame::Frame,
    hints::{Hint, TimePart, has_word, names_budget},
    levels::Levels,
    time,
};
use crate::{
    Table,
    cells::{
        Kind,
        date::{Grain, TypedDate, could_be_period, is_part_of_year},
        date_column::DateColumn,
    },
    table::TOP_ROWS,
    timeline::spacing::Spacing,
    total_labels::mentions_total,
};

/// Rows that are examined closely, among the first.
const MOST_TRIES: usize = 6;

pub(super) struct PeriodHeader<'a> {
    pub frame: Frame<'a>,
    /// Each period's column, and what the header says of its date.
    pub periods: Vec<(usize, String)>,
    /// The column with the rest of the date: the year of a row of months, or the day of a row of hours.
    pub row_date: Option<usize>,
}

/// How a header names its periods.
#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Dates,
    PartsOfYear,
    Times,
    Numbers,
    /// A word beside each date, as in "Sales Jan 2024".
    Captioned,
}

impl Naming {
    fn of(cell: &str) -> Option<Self> {
        match Kind::of(cell) {
            Kind::Date => Some(Self::Dates),
            Kind::Time => Some(Self::Times),
            Kind::Number => Some(Self::Numbers),
            Kind::Text if is_part_of_year(cell) => Some(Self::PartsOfYear),
            Kind::Text if could_be_period(cell) => Some(Self::Numbers),
            Kind::Text => caption(cell).map(|_| Self::Captioned),
            Kind::Missing => None,
        }
    }
}

impl<'a> PeriodHeader<'a> {
    /// Looks in the `header` row, if that is given, for at least `least` periods.
    pub(super) fn find(
        table: &'a Table,
        header: Option<usize>,
        end: Option<usize>,
        least: usize,
    ) -> Option<Self> {
        let rows =
            header.map_or(0..TOP_ROWS.min(table.rows()), |row| row..table.rows().min(row + 1));
        let named = rows.filter_map(|row| Some((row, naming(table, row, least)?)));
        // Numbers head the columns only in the first row that has any; below it they are data.
        let candidates = named
            .take(MOST_TRIES)
            .enumerate()
            .filter(|(index, (_, (naming, _)))| *index == 0 || *naming != Naming::Numbers);
        let found: Vec<Self> = candidates
            .filter_map(|(_, (row, (naming, columns)))| {
                Self::examine(Frame::with_header(table, Some(row), end), row, naming, &columns)
            })
            .collect();
        // Of a row of years over a row of months, the months.
        found.into_iter().rev().max_by_key(|found| found.periods.len())
    }

    fn examine(frame: Frame<'a>, row: usize, naming: Naming, columns: &[usize]) -> Option<Self> {
        let table = frame.table;
        let holds =
            |kind| columns.iter().filter(|&&column| frame.columns[column].kind == kind).count();
        if holds(Kind::Number) == 0
            || (holds(Kind::Number) + holds(Kind::Missing)) * 10 < columns.len() * 9
        {
            return None;
        }
        let others =
            || (0..frame.columns.len()).filter(|column| columns.binary_search(column).is_err());
        let year = others().find(|&column| {
            frame.columns[column].hint == Some(Hint::Time(TimePart::Year))
                || holds_years(&frame, column)
        });
        let is_time = |&column: &usize| {
            frame.columns[column].kind == Kind::Date
                || matches!(frame.columns[column].hint, Some(Hint::Time(_)))
        };
        let date = others().filter(|&column| column < columns[0]).find(is_time);
        let labelled = |label: &dyn Fn(usize) -> String| {
            columns.iter().map(|&column| (column, label(column))).collect::<Vec<_>>()
        };
        let plain = labelled(&|column| table.cell(row, column).into());
        let has_labels = columns[0] > 0 || frame.rows.len() == 1;

        let (periods, row_date) = match (naming, year, date) {
            (Naming::Dates, ..) => {
                (without_plans(table, row, first_measure(table, row, plain)), None)
            }
            (Naming::Captioned, None, None) => (without_captions(plain)?, None),
            (Naming::Times, _, Some(date)) => (plain, Some(date)),
            (Naming::PartsOfYear | Naming::Numbers, Some(year), _) if fill_a_year(&plain) => {
                (plain, Some(year))
            }
            (Naming::PartsOfYear, None, None) if year_above(table, row, columns[0]).is_some() => {
                let dated = |column| {
                    time::join(
                        [year_above(table, row, column).unwrap_or(""), table.cell(row, column)]
                            .into_iter(),
                    )
                };
                (labelled(&dated), None)
            }
            (Naming::PartsOfYear, None, None) if year_in_title(table, row).is_some() => {
                let year = year_in_title(table, row)?;
                (labelled(&|column| time::join([&year, table.cell(row, column)].into_iter())), None)
            }
            (Naming::PartsOfYear | Naming::Numbers, None, None)
                if has_labels && count_evenly(&plain, naming) =>
            {
                (plain, None)
            }
            _ => return None,
        };
        Some(Self { frame, periods, row_date })
    }
}

/// The way in which most of a row's cells name periods, and their columns.
fn naming(table: &Table, row: usize, least: usize) -> Option<(Naming, Vec<usize>)> {
    if table.row_length(row) < least {
        return None;
    }
    let namings: Vec<Option<Naming>> = table.row(row).map(Naming::of).collect();
    let columns = |naming| {
        (
            naming,
            (0..namings.len())
                .filter(|&column| namings[column] == Some(naming))
                .collect::<Vec<_>>(),
        )
    };
    let all =
        [Naming::Captioned, Naming::Numbers, Naming::Times, Naming::PartsOfYear, Naming::Dates]
            .map(columns);
    let (naming, columns) = all.into_iter().max_by_key(|(_, columns)| columns.len())?;
    let is_data = naming == Naming::Numbers && namings.contains(&Some(Naming::Dates));
    (columns.len() >= least && !is_data).then_some((naming, columns))
}

/// Splits "Sales Jan 2024", "2024-01 Qty", "d_1" or R's "X2024.01.31" into its words and its period.
fn caption(cell: &str) -> Option<(&str, &str)> {
    let is_gap = |c: char| matches!(c, ' ' | '_' | '-' | ':' | '(' | ')');
    let is_date = |text: &str| {
        Kind::of(text) == Kind::Date
            || is_year(text)
            || text.len() == 7 && TypedDate::parse(text).is_some()
    };
    let is_words = |text: &str| {
        text.contains(char::is_alphabetic) && !text.contains(|c: char| c.is_ascii_digit())
    };
    let cuts =
        || cell.match_indices(is_gap).map(|(at, _)| at).chain(cell.starts_with('X').then_some(1));
    let halves = |at: usize| (cell[..at].trim_matches(is_gap), cell[at..].trim_matches(is_gap));
    let turned = cuts().rev().map(halves).map(|(date, words)| (words, date));
    let counts = |words: &str, number: &str| {
        ["d", "day", "t", "period"].contains(&words.to_lowercase().as_str())
            && number.parse::<u32>().is_ok()
    };
    let is_short = cell.len() <= 60;
    is_short.then(|| {
        cuts()
            .map(halves)
            .chain(turned)
            .find(|&(words, date)| is_words(words) && is_date(date) || counts(words, date))
    })?
}

/// The dates of the columns with the first caption. The others hold another measure.
fn without_captions(periods: Vec<(usize, String)>) -> Option<Vec<(usize, String)>> {
    let (first, _) = caption(&periods[0].1)?;
    let date = |(column, label): &(usize, String)| {
        caption(label).filter(|&(words, _)| words == first).map(|(_, date)| (*column, date.into()))
    };
    Some(periods.iter().filter_map(date).collect::<Vec<_>>()).filter(|periods| periods.len() > 1)
}

/// Where each date heads several columns, such as "Actual" and "Budget", only the first of them.
fn first_measure(
    table: &Table,
    row: usize,
    mut periods: Vec<(usize, String)>,
) -> Vec<(usize, String)> {
    let measure =
        |column: usize| if row + 1 < table.rows() { table.cell(row + 1, column) } else { "" };
    let first = measure(periods[0].0);
    let dates = Levels::new(periods.iter().map(|(_, label)| label)).values.len();
    if Kind::of(first) == Kind::Text && dates * 2 <= periods.len() {
        periods.retain(|&(column, _)| measure(column) == first);
    }
    periods
}

/// Where a row above or below the dates says "Actual" and then "Forecast", only the actuals.
fn without_plans(
    table: &Table,
    row: usize,
    mut periods: Vec<(usize, String)>,
) -> Vec<(usize, String)> {
    let bands = [row.checked_sub(1), Some(row + 1).filter(|&below| below < table.rows())];
    for band in bands.into_iter().flatten() {
        let name = |column: usize| table.cell(band, column);
        let first = periods[0].0;
        if Kind::of(name(first)) == Kind::Text && !names_budget(name(first)) {
            let mut is_plan = false;
            periods.retain(|&(column, _)| {
                is_plan =
                    if name(column).is_empty() { is_plan } else { names_budget(name(column)) };
                !is_plan
            });
        }
    }
    periods
}

/// An unnamed first column of years.
fn holds_years(frame: &Frame, column: usize) -> bool {
    column == 0
        && frame.columns[0].hint.is_none()
        && frame.sample(0).filter(|cell| !mentions_total(cell)).all(is_year)
        && frame.sample(0).next().is_some()
}

/// The year in the row above, which a merged cell writes only over its first column.
fn year_above(table: &Table, row: usize, column: usize) -> Option<&str> {
    let above = row.checked_sub(1)?;
    (0..=column)
        .rev()
        .map(|column| table.cell(above, column))
        .find(|cell| !cell.is_empty())
        .filter(|cell| is_year(cell))
}

/// The one year that is named in the header's first cell, or else in the titles above it.
fn year_in_title(table: &Table, header: usize) -> Option<String> {
    let is_title = |&row: &usize| table.filled(row) <= 2;
    let titles = (0..header).rev().take(TOP_ROWS).take_while(is_title);
    let years_in = |row: usize| {
        let cells = table
            .row(row)
            .filter(|cell| is_year(cell) || Kind::of(cell) == Kind::Text || cell.contains(" - "));
        let words = cells.flat_map(|cell| cell.split([' ', ',', ':', '(', ')']));
        Levels::new(words.filter(|word| is_year(word))).values
    };
    let row = [header].into_iter().chain(titles).find(|&row| !years_in(row).is_empty())?;
    let names_its_end =
        table.row(row).any(|cell| has_word(cell, "ended ending end fiscal financial"));
    match years_in(row).as_slice() {
        [year] if names_its_end && year.len() == 4 && !year.starts_with('F') => {
            Some(format!("FY{year}"))
        }
        [year] => Some((*year).into()),
        [first, last] => Some(format!("{first}/{last}")).filter(|span| is_year(span)),
        _ => None,
    }
}

fn stamps(labels: impl Iterator<Item = String>) -> Option<(Vec<Stamp>, Grain)> {
    let labels: Vec<String> = labels.collect();
    let dates = DateColumn::read("", &labels, None).ok()?;
    Some((dates.stamps.into_iter().flatten().collect(), dates.grain))
}

/// Whether the labels are all the months, quarters or weeks of a year.
fn fill_a_year(periods: &[(usize, String)]) -> bool {
    stamps(periods.iter().map(|(_, label)| format!("2020 {label}"))).is_some_and(
        |(stamps, grain)| {
            let count = Levels::new(stamps.into_iter()).values.len();
            matches!(
                (grain, count),
                (Grain::Half, 2)
                    | (Grain::Quarter, 4)
                    | (Grain::Month, 12)
                    | (Grain::Week, 52..=53)
            )
        },
    )
}

/// Whether the labels are years, day numbers or period numbers in even steps. Months with no year
/// count too, so that they get the message about it.
fn count_evenly(periods: &[(usize, String)], naming: Naming) -> bool {
    let Some((stamps, grain)) = stamps(periods.iter().map(|(_, label)| label.clone())) else {
        return true;
    };
    let is_ordered = stamps.is_sorted_by(|a, b| a < b) || stamps.is_sorted_by(|a, b| a > b);
    let starts_the_count = grain != Grain::Numbered || stamps.iter().any(|stamp| stamp.day() <= 1);
    let is_even = stamps.len() * 10 >= periods.len() * 9
        && is_ordered
        && starts_the_count
        && Spacing::evenness(stamps.iter().copied()) > 0.9;
    is_even || (naming == Naming::PartsOfYear && stamps.is_empty() && periods.len() >= 6)
}

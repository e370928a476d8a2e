//! Settles how a column's dates are written from all its cells, and reads them.

use lookback_series::{OptionName, Problem, Stamp, words::quoted};

use super::date::{Date, Grain, Written, year_span};
use crate::{
    DateStyle,
    layout::hints::{Hint, TimePart},
    timeline::spacing::Spacing,
};

/// Day numbers below this are dates before 1980 to Excel, and before 2040 to SAS.
const OLD_FOR_EXCEL: f64 = 29_221.0;

/// Seconds above this are times after early 2030 to Unix, and after early 2020 to SAS.
const LATE_FOR_UNIX: f64 = 1.9e9;

#[derive(Debug)]
pub(crate) struct DateColumn {
    /// For each distinct cell; `None` if it is not a date of the column's grain.
    pub stamps: Vec<Option<Stamp>>,
    pub grain: Grain,
    /// The style, if any cell needed one.
    pub style: Option<DateStyle>,
    pub notes: Vec<String>,
}

impl DateColumn {
    /// Reads the distinct `cells` of a column, given in the order of the file.
    pub(crate) fn read<T: AsRef<str>>(
        name: &str,
        cells: &[T],
        chosen: Option<DateStyle>,
    ) -> Result<Self, Problem> {
        if let Some(years) = year_spans(cells) {
            let mut column = Self::finish(name, cells, years, None)?;
            column.notes.push(
                "Years such as 2023/24 are shown as the first of their two calendar years.".into(),
            );
            return Ok(column);
        }
        let mut open = Vec::new();
        let mut certain = |(position, cell): (usize, &T)| match Written::parse(cell.as_ref())? {
            Written::Certain(date) => Some(date),
            written => {
                open.push((position, written));
                None
            }
        };
        let certain: Vec<Option<Date>> = cells.iter().enumerate().map(&mut certain).collect();
        if open.is_empty() {
            return Self::finish(name, cells, certain, None);
        }
        let read = |style: DateStyle| {
            let mut dates = certain.clone();
            open.iter().for_each(|&(position, written)| dates[position] = written.read(style));
            (style, dates)
        };
        let mut readings = match chosen {
            Some(style) => vec![read(style)],
            None => plausible(candidates(name, &open, cells).into_iter().map(read)),
        };
        if readings.len() > 1 {
            return Err(question(name, cells, &readings));
        }
        let (style, dates) = readings.swap_remove(0);
        Self::finish(name, cells, dates, Some(style))
    }

    /// Periods 1 to `count`, for a table with no dates.
    pub(crate) fn numbered(count: u32) -> Self {
        let stamps = (1..=count).map(|period| Some(Stamp::from_day(period.into()))).collect();
        let notes =
            vec!["The table has no dates, so its periods are numbered in the order given.".into()];
        Self { stamps, grain: Grain::Numbered, style: None, notes }
    }

    pub(crate) fn is_dated(&self) -> bool {
        self.grain != Grain::Numbered
    }

    /// Whether a cell names a longer period than the column's, as a subtotal's year among months.
    pub(crate) fn is_longer_period(&self, cell: &str) -> bool {
        let date = Written::parse(cell).and_then(|written| written.read(DateStyle::YearFirst));
        date.is_some_and(|date| {
            date.grain > self.grain.max(Grain::Month) && date.grain != Grain::Numbered
        })
    }

    fn finish<T: AsRef<str>>(
        name: &str,
        cells: &[T],
        mut dates: Vec<Option<Date>>,
        style: Option<DateStyle>,
    ) -> Result<Self, Problem> {
        let grain = usual_grain(&dates);
        if grain == Grain::Month && lack_a_year(cells, &dates) {
            let message = format!(
                "The dates in {} have a day and a month, but no year. Save them with the year.",
                quoted(name)
            );
            return Err(Problem::new(message));
        }
        let notes = align_offsets(&mut dates).into_iter().collect();
        // A year or a quarter among months heads a subtotal.
        let fits =
            |date: &Date| date.grain <= grain || (grain, date.grain) == (Grain::Day, Grain::Month);
        let stamps = dates.into_iter().map(|date| Some(date.filter(fits)?.stamp)).collect();
        Ok(Self { stamps, grain, style, notes })
    }
}

/// `2010/11` alone is a month, but not among `2011/12` and `2012/13`.
fn year_spans<T: AsRef<str>>(cells: &[T]) -> Option<Vec<Option<Date>>> {
    let spans = || cells.iter().map(|cell| year_span(cell.as_ref()));
    let are_spans = spans().take(20).flatten().count() * 4 > cells.len().clamp(2, 20) * 3;
    are_spans.then(|| spans().collect())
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
        Written::Number(LATE_FOR_UNIX..4e9) => vec![YearFirst, Sas],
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

type Reading = (DateStyle, Vec<Option<Date>>);

/// The different readings that explain the most cells, less any that is far more erratic in its
/// spacing than another: the first of each month is not twelve days of each January.
fn plausible(readings: impl Iterator<Item = Reading>) -> Vec<Reading> {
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
    if best.len() > 1 {
        let evenness =
            |(_, dates): &Reading| Spacing::evenness(dates.iter().flatten().map(|date| date.stamp));
        let most_even = best.iter().map(evenness).fold(0.0, f64::max);
        best.retain(|reading| most_even < 0.6 || evenness(reading) > 0.75 * most_even);
        // Two-digit years come first too seldom to be worth a question.
        if best.len() > 1 && best[0].0 == DateStyle::YearFirst && evenness(&best[0]) < most_even {
            best.remove(0);
        }
    }
    best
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

fn usual_grain(dates: &[Option<Date>]) -> Grain {
    let grains = [
        Grain::Numbered,
        Grain::Year,
        Grain::Half,
        Grain::Quarter,
        Grain::Month,
        Grain::Week,
        Grain::Day,
    ];
    let mut counts = [0_usize; 7];
    dates.iter().flatten().for_each(|date| counts[date.grain as usize] += 1);
    grains.into_iter().max_by_key(|&grain| counts[grain as usize]).unwrap_or(Grain::Day)
}

/// `Jan-01, Jan-02, ... Feb-01` are days, though each alone reads as a month of some year.
fn lack_a_year<T: AsRef<str>>(cells: &[T], dates: &[Option<Date>]) -> bool {
    let months: Vec<i64> = dates.iter().flatten().map(|date| date.stamp.month()).collect();
    let years_apart = months.windows(2).filter(|pair| (pair[1] - pair[0]) % 12 == 0).count();
    let has_year = |year: i64| months.iter().any(|month| month / 12 == year);
    let fill_months = years_apart + 1 < months.len() && has_year(2001) && has_year(2029);
    // Yearly figures are written `Dec-23`, and never `23-Dec` or `12/23`.
    let looks_like_a_day = |cell: &T| {
        let mut numbers = cell.as_ref().split(|c: char| !c.is_ascii_digit());
        numbers.next().is_some_and(|first| (1..=2).contains(&first.len()))
            && numbers.all(|number| number.len() <= 2)
    };
    years_apart * 2 > months.len()
        && (fill_months
            || cells.iter().filter(|cell| looks_like_a_day(cell)).count() * 2 > cells.len())
}

/// Clock times are taken as written, because demand follows the local clock. But readings that
/// run through a change of offset would then collide, so those are all put on the last offset.
fn align_offsets(dates: &mut [Option<Date>]) -> Option<String> {
    let instant = |date: &Date| Some((date.stamp.0 - 60 * i64::from(date.offset?), date.offset?));
    let mut instants: Vec<(i64, i16)> = dates.iter().flatten().filter_map(instant).collect();
    instants.sort_unstable();
    instants.windows(2).find(|pair| pair[0].1 != pair[1].1 && pair[1].0 - pair[0].0 <= 3600)?;
    let &(_, last) = instants.last()?;
    for date in dates.iter_mut().flatten() {
        date.stamp.0 += 60 * i64::from(last - date.offset.unwrap_or(last));
    }
    let sign = if last < 0 { '-' } else { '+' };
    Some(format!(
        "The times have different UTC offsets. All are shown at the last one, {sign}{:02}:{:02}.",
        last.abs() / 60,
        last.abs() % 60
    ))
}

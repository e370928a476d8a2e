//! Settles how a column's dates are written from all its cells, and reads them.

use lookback_series::{DAY, Problem, Stamp, words::quoted};

use super::{
    date::{Date, Grain, Written, year_span},
    date_repairs::{restore_zeros, round_early_times, split_six_digits},
    date_style::{Settled, settle},
    weeks::{are_weekly, say_week_ending},
};
use crate::{DateStyle, Edge, Guess};

#[derive(Debug)]
pub(crate) struct DateColumn {
    /// For each distinct cell; `None` if it is not a date of the column's grain.
    pub stamps: Vec<Option<Stamp>>,
    pub grain: Grain,
    /// The style, if any cell needed one.
    pub style: Option<DateStyle>,
    /// The file dates each week by its last day. The stamps are the first days all the same.
    pub ends_weeks: bool,
    pub guesses: Vec<Guess>,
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
        let mut written: Vec<Option<Written>> =
            cells.iter().map(|cell| Written::parse(cell.as_ref())).collect();
        if written.iter().any(|cell| matches!(cell, Some(Written::Number(_)))) {
            use DateStyle::{DayFirst, Excel, MonthFirst, Numbered, Sas, YearFirst};
            if !matches!(chosen, Some(Excel | Sas | Numbered)) {
                restore_zeros(cells, &mut written);
            }
            if matches!(chosen, None | Some(YearFirst | DayFirst | MonthFirst)) {
                split_six_digits(cells, &mut written);
            }
        }
        let Settled { dates, style, guess } = settle(name, cells, &written, chosen)?;
        let mut column = Self::finish(name, cells, dates, style)?;
        column.guesses.extend(guess);
        Ok(column)
    }

    /// Moves weekly dates to the start of their weeks, if they are the last day: as `chosen`, or as
    /// one of the column's `names` and titles or its `cells` say.
    pub(crate) fn start_weeks<'a, T: AsRef<str>>(
        &mut self,
        names: impl Iterator<Item = &'a str>,
        cells: &'a [T],
        chosen: Option<Edge>,
    ) {
        let has_days = self.grain == Grain::Day && self.style != Some(DateStyle::UsWeek);
        if chosen == Some(Edge::Start)
            || !has_days
            || !are_weekly(self.stamps.iter().flatten().copied())
        {
            return;
        }
        if chosen.is_none() {
            let dated = cells.iter().zip(&self.stamps).find(|(_, stamp)| stamp.is_some());
            let lead = dated.and_then(|(cell, _)| cell.as_ref().split(char::is_numeric).next());
            let mut places = names.chain(lead);
            let Some(words) = places.find(|words| say_week_ending(words)) else { return };
            self.guesses.push(Guess::WeekEnding { words: words.trim().into() });
        }
        for stamp in self.stamps.iter_mut().flatten() {
            stamp.0 -= 6 * DAY;
        }
        self.ends_weeks = true;
    }

    /// Periods 1 to `count`, for a table with no dates.
    pub(crate) fn numbered(count: u32) -> Self {
        let stamps = (1..=count).map(|period| Some(Stamp::from_day(period.into()))).collect();
        let notes =
            vec!["The table has no dates, so its periods are numbered in the order given.".into()];
        Self {
            stamps,
            grain: Grain::Numbered,
            style: None,
            ends_weeks: false,
            guesses: Vec::new(),
            notes,
        }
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
        round_early_times(cells, &mut dates);
        let notes = align_offsets(&mut dates).into_iter().collect();
        // A year or a quarter among months heads a subtotal.
        let fits =
            |date: &Date| date.grain <= grain || (grain, date.grain) == (Grain::Day, Grain::Month);
        let stamps = dates.into_iter().map(|date| Some(date.filter(fits)?.stamp)).collect();
        Ok(Self { stamps, grain, style, ends_weeks: false, guesses: Vec::new(), notes })
    }
}

/// `2010/11` alone is a month, but not among `2011/12` and `2012/13`.
fn year_spans<T: AsRef<str>>(cells: &[T]) -> Option<Vec<Option<Date>>> {
    let spans = || cells.iter().map(|cell| year_span(cell.as_ref()));
    let are_spans = spans().take(20).flatten().count() * 4 > cells.len().clamp(2, 20) * 3;
    are_spans.then(|| spans().collect())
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

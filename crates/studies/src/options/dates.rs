//! Dates as they are typed into options, and the periods that they name in a file.

use std::{ops::RangeInclusive, str::FromStr};

use lookback_models::{OutlierKind, Rejection};
use lookback_series::{
    Calendar, Interval, OptionName, Period, Periods, Problem, Span, Stamp,
    words::{list, quoted},
};
use lookback_tables::{DateStyle, Reading, TypedDate};
use serde::{Deserialize, Serialize};

/// What stands between the two ends of a stretch.
const THROUGH: [&str; 6] = ["..", " to ", " bis ", " - ", "–", "—"];

/// The bare numbers that can be years. Any other is more likely a month or a day.
pub(crate) const YEARS: RangeInclusive<u32> = 1000..=9999;

/// One end of a stretch of time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Moment {
    /// With the order of its parts, if it proves one.
    Dated(TypedDate, Option<DateStyle>),
    /// A year, or a period's number where there are no dates.
    Number(u32),
}

impl Moment {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let dated = TypedDate::parse(text).map(|(date, proven)| Self::Dated(date, proven));
        dated.or_else(|| text.parse().ok().map(Self::Number))
    }
}

impl FromStr for Moment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text).ok_or_else(|| format!("{} is not a date, such as 2020-03.", quoted(text)))
    }
}

/// Dates that are typed together are written alike, so `29.03.2024` settles `01.04.2024`.
pub(super) fn settle<'a>(moments: impl Iterator<Item = &'a mut Moment>) {
    let mut moments: Vec<&mut Moment> = moments.collect();
    let mut proofs = moments.iter().filter_map(|moment| match moment {
        Moment::Dated(_, proven) => *proven,
        Moment::Number(_) => None,
    });
    let order = proofs.next().filter(|&first| proofs.all(|other| other == first));
    for moment in &mut moments {
        if let Moment::Dated(date, _) = moment {
            *date = date.settled(order);
        }
    }
}

fn has_full_year(date: &str) -> bool {
    date.split(|character: char| !character.is_ascii_digit()).any(|digits| digits.len() >= 4)
}

/// One moment, or two as in `2020-03 to 2020-06`.
pub(super) fn stretch(text: &str) -> Option<[Moment; 2]> {
    let text = text.trim().to_lowercase();
    let ends = |(from, to): (&str, &str)| {
        // In `2024-07-02 15:00 to 17:59` the date holds for both.
        let on_same_day = || {
            let (date, clock) = from.trim().rsplit_once([' ', 't'])?;
            let are_clocks = clock.contains(':') && to.contains(':');
            Moment::parse(&format!("{date} {to}")).filter(|_| are_clocks)
        };
        let first = Moment::parse(from)?;
        let Some(last) = Moment::parse(to) else { return Some([first, on_same_day()?]) };
        // In `1 Mar 2020 to Mar 15` the year was left off, and is not 2015.
        let are_dated = matches!([first, last], [Moment::Dated(..), Moment::Dated(..)]);
        if are_dated && has_full_year(from) != has_full_year(to) {
            return None;
        }
        Some([first, last])
    };
    if let Some(halves) = THROUGH.iter().find_map(|dash| text.split_once(dash)) {
        return ends(halves);
    }
    // A bare hyphen parts two clock times, or two dates of one form.
    let colons = |half: &str| half.matches(':').count();
    let clocks =
        text.rsplit_once('-').filter(|(from, to)| colons(to) > 0 && colons(from) == colons(to));
    let halves = || {
        let (from, rest) = text.split_at_checked(text.len() / 2)?;
        Some((from, rest.strip_prefix('-')?)).filter(|(from, to)| from.len() == to.len())
    };
    let single = || Moment::parse(&text).map(|moment| [moment; 2]);
    clocks.and_then(ends).or_else(single).or_else(|| ends(halves()?))
}

/// The items of a list, where a comma may also stand inside a date, as in `March 15, 2024`.
pub(super) fn items(text: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for piece in text.split([',', ';', '\t', '\n']).map(str::trim).filter(|piece| !piece.is_empty())
    {
        let year = piece.split(' ').next().unwrap_or_default();
        let completes = |before: &&mut String| {
            let mut words = before.rsplit(' ');
            let day = words.next().unwrap_or_default();
            let month = words.next().unwrap_or_default();
            year.len() == 4
                && month.starts_with(char::is_alphabetic)
                && Moment::parse(&format!("{month} {day} {year}")).is_some()
        };
        match items.last_mut().filter(completes) {
            Some(before) => *before += &format!(" {piece}"),
            None => items.push(piece.into()),
        }
    }
    items
}

/// Stretches of time, as in `2020-03 to 2020-06, 2021-01`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stretches(Vec<[Moment; 2]>);

impl FromStr for Stretches {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let one = |item: &String| {
            stretch(item).ok_or_else(|| {
                format!("{} is not a date, or two as in 2020-03 to 2020-06.", quoted(item))
            })
        };
        let mut all = items(text).iter().map(one).collect::<Result<Vec<_>, _>>()?;
        settle(all.iter_mut().flatten());
        Ok(Self(all))
    }
}

/// Interventions that are not to be used, as in `shift 2013-05-01, 2014-03-02`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rejections(Vec<(Option<OutlierKind>, Moment)>);

impl FromStr for Rejections {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let one = |item: &String| {
            let (kind, date) = match item.split_once(' ').map(|(kind, date)| (kind.parse(), date)) {
                Some((Ok(kind), date)) => (Some(kind), date),
                _ => (None, item.as_str()),
            };
            Moment::parse(date).map(|date| (kind, date)).ok_or_else(|| {
                let item = quoted(item);
                format!("{item} is not a date, or one after pulse, shift, trend or seasonal.")
            })
        };
        let mut all = items(text).iter().map(one).collect::<Result<Vec<_>, _>>()?;
        settle(all.iter_mut().map(|(_, date)| date));
        Ok(Self(all))
    }
}

/// Reads an option's dates as the open file writes its own.
#[derive(Clone, Copy)]
pub(crate) struct DateContext {
    calendar: Calendar,
    style: Option<DateStyle>,
    /// The option to blame.
    option: OptionName,
}

impl DateContext {
    pub(crate) fn new(reading: &Reading, option: OptionName) -> Self {
        Self { calendar: reading.dataset.calendar, style: reading.account.dates, option }
    }

    pub(crate) fn span(self, moment: Moment) -> Result<Span, Problem> {
        let date = match moment {
            Moment::Number(number) if self.calendar.interval == Interval::Numbered => {
                return Ok(Span::day(number.into()));
            }
            Moment::Number(year) if YEARS.contains(&year) => return Ok(Span::year(year.into())),
            Moment::Number(number) => {
                let message = format!(
                    "The number {number} is not a date. Write each date in full, as in 2020-06."
                );
                return Err(Problem::at(self.option, message));
            }
            Moment::Dated(date, _) => date,
        };
        // A file with the year first says nothing of the order in other dates.
        match date.settled(self.style.filter(|&style| style != DateStyle::YearFirst)) {
            TypedDate::Certain(span) => Ok(span),
            TypedDate::Ambiguous(readings) => {
                let readings = readings.iter().flatten().map(|span| span.first.in_words());
                let message = format!(
                    "A date reads both as {}. Write the year first, as in 2024-03-01.",
                    list(readings, 3)
                );
                Err(Problem::at(self.option, message))
            }
        }
    }

    /// The periods that a moment lies in. A closed time belongs to the period before it.
    pub(crate) fn periods(self, moment: Moment) -> Result<Periods, Problem> {
        let Span { first, last } = self.span(moment)?;
        Ok(Periods::inclusive(self.calendar.period(first), self.calendar.period(last)))
    }

    pub(crate) fn first_period(self, moment: Moment) -> Result<Period, Problem> {
        Ok(self.periods(moment)?.start)
    }

    /// The periods that each stretch touches.
    pub(crate) fn touched(self, stretches: &Stretches) -> Result<Vec<Periods>, Problem> {
        let one = |&[from, to]: &[Moment; 2]| {
            Ok(self.calendar.touched_by(self.span(from)?.through(self.span(to)?)))
        };
        stretches.0.iter().map(one).collect()
    }

    pub(crate) fn rejections(self, typed: &Rejections) -> Result<Vec<Rejection>, Problem> {
        let date = |moment| Ok::<Stamp, Problem>(self.span(moment)?.first);
        typed.0.iter().map(|&(kind, moment)| Ok(Rejection { kind, date: date(moment)? })).collect()
    }
}

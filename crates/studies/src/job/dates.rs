//! Dates as they are typed into options: stretches to leave out, events, and rejected findings.

use std::{ops::Range, str::FromStr};

use lookback_models::Rejection;
use lookback_series::{Calendar, Event, Interval, Series, Stamp, words::quoted};
use lookback_tables::{certain_date, certain_span};
use serde::{Deserialize, Serialize};

const MOST_EVENTS: usize = 100;

/// An event cannot last longer than this, in days.
const LONGEST_EVENT: i64 = 3660;

/// One end of a stretch of time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Moment {
    /// Its first and its last second.
    Dated(Stamp, Stamp),
    /// A year, or a period's number where there are no dates.
    Number(u32),
}

impl Moment {
    fn parse(text: &str) -> Option<Self> {
        let dated = certain_span(text).map(|(first, last)| Self::Dated(first, last));
        dated.or_else(|| text.parse().ok().map(Self::Number))
    }

    /// One moment, or two as in `2020-03 to 2020-06`.
    fn stretch(text: &str) -> Result<(Self, Self), String> {
        let (from, to) = text.split_once("..").or(text.split_once(" to ")).unwrap_or((text, text));
        let ends = Self::parse(from.trim()).zip(Self::parse(to.trim()));
        ends.ok_or_else(|| {
            format!("{} is not a date, or two as in 2020-03 to 2020-06.", quoted(text.trim()))
        })
    }

    /// Its first and its last period.
    pub(crate) fn periods(self, calendar: Calendar) -> (i64, i64) {
        let (first, last) = match self {
            Self::Number(period) if calendar.interval == Interval::Numbered => {
                return (period.into(), period.into());
            }
            Self::Number(year) => (
                Stamp::from_month(12 * i64::from(year)),
                Stamp(Stamp::from_month(12 * i64::from(year) + 12).0 - 1),
            ),
            Self::Dated(first, last) => (first, last),
        };
        (calendar.period(first), calendar.period(last))
    }
}

impl FromStr for Moment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text).ok_or_else(|| format!("{} is not a date, such as 2020-03.", quoted(text)))
    }
}

/// Stretches of time that a model is not to learn from, such as a stock-out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exclusions(Vec<(Moment, Moment)>);

impl FromStr for Exclusions {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split([',', ';'])
            .filter(|part| !part.trim().is_empty())
            .map(Moment::stretch)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl Exclusions {
    pub(crate) fn and(&self, more: &Self) -> Self {
        Self([self.0.as_slice(), &more.0].concat())
    }

    /// For each stretch, those of the periods `within` that it touches, counted from the first.
    fn positions(
        &self,
        within: Range<i64>,
        calendar: Calendar,
    ) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().map(move |(from, to)| {
            let position =
                |period: i64| (period.clamp(within.start, within.end) - within.start) as usize;
            let (from, to) = (from.periods(calendar), to.periods(calendar));
            position(from.0.min(to.0))..position(from.1.max(to.1) + 1)
        })
    }

    /// Whether some stretch lies wholly outside these periods.
    pub(crate) fn miss(&self, periods: Range<i64>, calendar: Calendar) -> bool {
        self.positions(periods, calendar).any(|positions| positions.is_empty())
    }

    /// Makes the values missing in every period that a stretch touches.
    pub(crate) fn apply(&self, series: &mut Series, calendar: Calendar) {
        self.positions(series.start..series.end(), calendar)
            .for_each(|positions| series.values[positions].fill(f64::NAN));
    }
}

/// As text, one a line or with semicolons between them: `Sale: 2024-03-01, 2024-06-01 to 2024-06-07`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnEvents(pub Vec<Event>);

impl FromStr for OwnEvents {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut events: Vec<Event> = Vec::new();
        for line in text.split(['\n', ';']).filter(|line| !line.trim().is_empty()) {
            let Event { name, spans } = event(line)?;
            match events.iter().position(|known| known.name.to_lowercase() == name.to_lowercase()) {
                Some(known) => events[known].spans.extend(spans),
                None if events.len() < MOST_EVENTS => events.push(Event { name, spans }),
                None => {
                    return Err(format!(
                        "At most {MOST_EVENTS} events can have names of their own. Give those of one kind the same name."
                    ));
                }
            }
        }
        Ok(Self(events))
    }
}

/// A name and its dates, in either order.
fn event(line: &str) -> Result<Event, String> {
    let is_clock = |at: usize| {
        line[..at].ends_with(|c: char| c.is_ascii_digit())
            && line[at + 1..].bytes().take_while(u8::is_ascii_digit).count() == 2
    };
    let line = match line.find(':') {
        Some(at) if !is_clock(at) => line.replacen(':', ",", 1),
        _ => line.into(),
    };
    let (mut name, mut spans) = (None, Vec::new());
    for part in line.split([',', '\t']).map(str::trim).filter(|part| !part.is_empty()) {
        match Moment::stretch(part) {
            Ok((Moment::Dated(a, b), Moment::Dated(c, d)))
                if (d.day() - a.day()).abs() < LONGEST_EVENT =>
            {
                spans.push((a.min(c), b.max(d)))
            }
            _ if name.is_none()
                && part.contains(char::is_alphabetic)
                && !(part.starts_with(char::is_numeric) && part.contains(['/', '-'])) =>
            {
                name = Some(part)
            }
            _ => {
                return Err(format!(
                    "{} is not a date, or two as in 2024-06-01 to 2024-06-07. Write the year first.",
                    quoted(part)
                ));
            }
        }
    }
    match spans.is_empty() {
        true => Err(format!(
            "{} has no date. Write an event as in Sale: 2024-03-01.",
            quoted(line.trim())
        )),
        false => Ok(Event { name: name.unwrap_or("Event").into(), spans }),
    }
}

/// As text: `shift 2013-05-01, 2014-03-02`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rejections(pub Vec<Rejection>);

impl FromStr for Rejections {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let one = |part: &str| {
            let with_kind = part
                .split_once(' ')
                .and_then(|(kind, date)| Some((Some(kind.parse().ok()?), date)));
            let (kind, date) = with_kind.unwrap_or((None, part));
            let date = certain_date(date.trim()).or_else(|| {
                date.trim().parse::<i32>().ok().map(|period| Stamp::from_day(period.into()))
            });
            date.map(|date| Rejection { kind, date }).ok_or_else(|| {
                format!(
                    "{} is not a date, or one after pulse, shift, trend or seasonal.",
                    quoted(part)
                )
            })
        };
        text.split([',', ';', '\n'])
            .map(str::trim)
            .filter(|part| !part.is_empty())
            .map(one)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

//! Puts the months and quarters of fiscal years, such as 2019/20, into their calendar years.

use std::borrow::Cow;

use lookback_series::{Month, OptionName, Problem, Stamp, words::quoted};

use crate::{
    Edge, Guess, ReadOptions,
    cells::{date::Grain, date_column::DateColumn},
};

/// A year as its label names it.
#[derive(Clone, Copy, PartialEq)]
enum Year {
    /// As 2019/20, by the first of the two.
    Span(i64),
    /// As FY2020.
    Fiscal(i64),
    Plain(i64),
}

impl Year {
    fn parse(label: &str) -> Option<Self> {
        let prefix = label
            .get(..2)
            .filter(|start| ["fy", "gj"].iter().any(|word| word.eq_ignore_ascii_case(start)));
        let digits = label[prefix.map_or(0, str::len)..].trim_start();
        let year = |digits: &str| {
            let number: i64 =
                digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
            match digits.len() {
                2 => Some(number + if number < 40 { 2000 } else { 1900 }),
                4 => Some(number).filter(|year| (1600..=2200).contains(year)),
                _ => None,
            }
        };
        match digits.split_once(['/', '-', '–']) {
            Some((first, second)) => {
                let first = year(first)?;
                ((year(second)? - first).rem_euclid(100) == 1).then_some(Self::Span(first))
            }
            None if prefix.is_some() => year(digits).map(Self::Fiscal),
            None => year(digits).filter(|_| digits.len() == 4).map(Self::Plain),
        }
    }
}

/// Whether a cell is a year, fiscal or not.
pub(super) fn is_year(cell: &str) -> bool {
    Year::parse(cell).is_some()
}

/// What stands beside a year.
#[derive(Clone, Copy)]
enum Part {
    /// From 0 for January.
    Month(i64),
    /// From 0. It counts months of the calendar or of the fiscal year.
    Number(i64),
    /// So many months after the year's start, as a quarter is.
    Offset(i64),
}

impl Part {
    fn parse(text: &str) -> Option<Self> {
        if let Ok(number) = text.trim_start_matches('P').parse::<i64>() {
            return (1..=12).contains(&number).then_some(Self::Number(number - 1));
        }
        let dates = DateColumn::read("", &[format!("2000 {text}")], None).ok()?;
        let month = dates.stamps[0]?.month() - 2000 * 12;
        match dates.grain {
            Grain::Month => Some(Self::Month(month)),
            Grain::Quarter | Grain::Half => Some(Self::Offset(month)),
            _ => None,
        }
    }

    fn calendar_month(self) -> Option<i64> {
        match self {
            Self::Month(month) | Self::Number(month) => Some(month),
            Self::Offset(_) => None,
        }
    }
}

fn split(text: &str) -> Option<(Year, Part)> {
    let (year, part) = text.rsplit_once(' ')?;
    Some((Year::parse(year)?, Part::parse(part)?))
}

pub(super) struct Respelt {
    pub texts: Vec<Cow<'static, str>>,
    pub guess: Option<Guess>,
}

/// The distinct `texts` of a date column, in the order of the file, as calendar months. `None`
/// if their years are calendar years.
pub(super) fn respell(
    texts: &[Cow<str>],
    options: &ReadOptions,
) -> Result<Option<Respelt>, Problem> {
    if texts.iter().take(20).all(|text| split(text).is_none()) {
        return Ok(None);
    }
    let parsed: Vec<Option<(Year, Part)>> = texts.iter().map(|text| split(text)).collect();
    let dates: Vec<(Year, Part)> = parsed.iter().flatten().copied().collect();
    let example = texts.iter().zip(&parsed).find_map(|(text, date)| Some((text, (*date)?)));
    let Some((example, (example_year, example_part))) = example else { return Ok(None) };
    let shown = first_month(&dates);
    let first = match options.fiscal.map(|month| i64::from(month.number()) - 1).or(shown) {
        None if matches!(example_year, Year::Span(_)) => return Err(question(example)),
        None | Some(0) => return Ok(None),
        Some(first) => first,
    };

    let usual = if matches!(example_year, Year::Fiscal(_)) { Edge::End } else { Edge::Start };
    let named_for = options.year_names.unwrap_or(usual);
    let month = |(year, part): (Year, Part)| {
        let start = match year {
            Year::Span(year) => year,
            Year::Fiscal(year) | Year::Plain(year) => year - i64::from(named_for == Edge::End),
        };
        let offset = match part {
            Part::Number(offset) if shown.is_none() => offset,
            Part::Month(month) | Part::Number(month) => (month - first).rem_euclid(12),
            Part::Offset(offset) => offset,
        };
        Stamp::from_month(12 * start + first + offset)
    };
    let is_guess = options.year_names.is_none() && !matches!(example_year, Year::Span(_));
    let guess = is_guess.then(|| Guess::FiscalYear {
        example: example.to_string(),
        read_as: month((example_year, example_part)),
        named_for,
    });
    let respelt = |(text, date): (&Cow<str>, Option<(Year, Part)>)| {
        date.map_or_else(|| text.to_string(), |date| month(date).format("%Y-%m")).into()
    };
    Ok(Some(Respelt { texts: texts.iter().zip(parsed).map(respelt).collect(), guess }))
}

/// The month in which the label changes, if January follows December under one label.
fn first_month(dates: &[(Year, Part)]) -> Option<i64> {
    let months: Vec<(Year, i64)> = dates
        .iter()
        .map(|&(year, part)| Some((year, part.calendar_month()?)))
        .collect::<Option<_>>()?;
    let years: Vec<&[(Year, i64)]> = months.chunk_by(|a, b| a.0 == b.0).collect();
    let runs_on =
        |year: &&[(Year, i64)]| year.windows(2).all(|pair| (pair[0].1 + 1) % 12 == pair[1].1);
    let passes_new_year = |year: &&[(Year, i64)]| year.windows(2).any(|pair| pair[0].1 == 11);
    let is_span = matches!(months.first()?.0, Year::Span(_));
    let longest = years.iter().rev().max_by_key(|year| year.len())?;
    let first = longest[0].1;
    let is_fiscal = years.iter().any(passes_new_year) || is_span && first > 0;
    (is_fiscal && years.iter().all(runs_on)).then_some(first)
}

fn question(example: &str) -> Problem {
    let message = format!(
        "{} is part of a fiscal year. In which month does that year start?",
        quoted(example)
    );
    let choice = |month: Month| (month.to_string(), format!("It starts in {}", month.name()));
    let usual = [Month::April, Month::July, Month::October, Month::February, Month::September];
    Problem::choose(OptionName::Fiscal, message, usual.map(choice))
}

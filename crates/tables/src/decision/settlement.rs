//! The option that settles each guess.

use lookback_series::{
    Choice, Interval, Month, OptionName as Name,
    words::{list, quoted},
};
use serde::{Deserialize, Serialize};

use super::Guess;
use crate::{Accumulate, DateStyle, Decimal, Edge, End, Keep};

/// More buttons than this are no choice.
const MOST_ALTERNATIVES: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settlement {
    pub option: Name,
    /// What the option would be set to for the same outcome.
    pub value: String,
    /// The likeliest first. Each meaning reads as a button.
    pub alternatives: Vec<Choice>,
}

fn choice(value: impl ToString, meaning: impl Into<String>) -> Choice {
    Choice { value: value.to_string(), meaning: meaning.into() }
}

fn among(
    option: Name,
    value: impl ToString,
    others: impl IntoIterator<Item = Choice>,
) -> Settlement {
    let alternatives = others.into_iter().take(MOST_ALTERNATIVES).collect();
    Settlement { option, value: value.to_string(), alternatives }
}

fn either(option: Name, value: impl ToString, other: impl ToString, meaning: &str) -> Settlement {
    among(option, value, [choice(other, meaning)])
}

/// As an option takes them.
fn names(columns: &[String]) -> String {
    if columns.is_empty() { "none".into() } else { columns.join(",") }
}

fn style_name(style: DateStyle) -> &'static str {
    match style {
        DateStyle::DayFirst => "Day first",
        DateStyle::MonthFirst => "Month first",
        DateStyle::YearFirst => "Year first",
        DateStyle::YearWeek => "ISO weeks",
        DateStyle::UsWeek => "US weeks",
        DateStyle::Excel => "Excel day numbers",
        DateStyle::Sas => "SAS dates",
        DateStyle::Numbered => "Period numbers",
    }
}

impl Guess {
    pub fn settlement(&self) -> Settlement {
        let forecast = |column: &String| choice(column, format!("Forecast {}", quoted(column)));
        match self {
            Self::Sheet { read, others } => among(
                Name::Sheet,
                read,
                others.iter().map(|one| choice(one, format!("Read {}", quoted(one)))),
            ),
            Self::DateStyle { style, others, .. } => {
                among(Name::Dates, style, others.iter().map(|&one| choice(one, style_name(one))))
            }
            Self::DecimalMark { mark: Decimal::Point, .. } => {
                either(Name::Decimal, Decimal::Point, Decimal::Comma, "Decimal comma")
            }
            Self::DecimalMark { mark: Decimal::Comma, .. } => {
                either(Name::Decimal, Decimal::Comma, Decimal::Point, "Decimal point")
            }
            Self::WeekEnding { .. } => {
                either(Name::Weeks, Edge::End, Edge::Start, "They start their weeks")
            }
            Self::FiscalYear { named_for: Edge::End, .. } => {
                either(Name::YearNames, Edge::End, Edge::Start, "It starts a year later")
            }
            Self::FiscalYear { named_for: Edge::Start, .. } => {
                either(Name::YearNames, Edge::Start, Edge::End, "It starts a year earlier")
            }
            Self::Values { columns, others } if others.is_empty() => {
                let meaning = format!("Forecast only {}", quoted(&columns[0]));
                either(Name::Y, names(columns), &columns[0], &meaning)
            }
            Self::Values { columns, others } => {
                among(Name::Y, names(columns), others.iter().map(forecast))
            }
            Self::RowsCounted { others } => {
                let add_up = |column: &String| choice(column, format!("Add up {}", quoted(column)));
                among(Name::Y, names(&[]), others.iter().map(add_up))
            }
            Self::Ids { columns, others } => {
                let split = |other: &String| {
                    let all = [columns.as_slice(), std::slice::from_ref(other)].concat();
                    choice(names(&all), format!("Split by {}", quoted(other)))
                };
                let as_one = (!columns.is_empty()).then(|| choice(names(&[]), "One series"));
                among(Name::TsId, names(columns), others.iter().map(split).chain(as_one))
            }
            Self::Inputs { columns } => {
                either(Name::Inputs, names(columns), names(&[]), "Use no inputs")
            }
            Self::Budgets { columns, inputs } => {
                let meaning =
                    format!("Use {} as input", list(columns.iter().map(|one| quoted(one)), 2));
                either(
                    Name::Inputs,
                    names(inputs),
                    names(&[inputs.clone(), columns.clone()].concat()),
                    &meaning,
                )
            }
            Self::FilledDown { .. } => either(Name::Blanks, "fill", "keep", "Leave them blank"),
            Self::Spellings { .. } => either(Name::Spellings, "merge", "keep", "Keep them apart"),
            Self::Totals { .. } => either(Name::Totals, "drop", "keep", "Keep them"),
            Self::NoTotals { .. } => either(Name::Totals, "drop", "named", "Leave out by name"),
            Self::RolledUp { interval } => {
                let usual = [Interval::MONTH, Interval::ISO_WEEK, Interval::DAY].into_iter();
                let others = usual.filter(|other| other.seconds() != interval.seconds());
                among(
                    Name::Interval,
                    interval,
                    others.map(|one| choice(one, format!("By {}", one.unit()))),
                )
            }
            Self::Accumulated { accumulate: Accumulate::Average, .. } => {
                either(Name::Accumulate, Accumulate::Average, Accumulate::Total, "Add them up")
            }
            Self::Accumulated { accumulate, .. } => among(
                Name::Accumulate,
                accumulate,
                [
                    choice(Accumulate::Last, "Take the last"),
                    choice(Accumulate::Average, "Average them"),
                ],
            ),
            Self::Absent { evidence, .. } if evidence.is_zero() => {
                either(Name::Absent, "zero", "missing", "Count as missing")
            }
            Self::Absent { .. } | Self::Hole { .. } | Self::Late { .. } => {
                either(Name::Absent, "missing", "zero", "Count as zero")
            }
            Self::TrailingZeros { are_dropped: true, .. } => {
                either(Name::Zeros, Keep::Drop, Keep::Keep, "They are real zeros")
            }
            Self::TrailingZeros { are_dropped: false, .. } => {
                either(Name::Zeros, Keep::Keep, Keep::Drop, "They have not happened yet")
            }
            Self::Partial { end, typed, .. } => {
                let [dropped, kept] = [Keep::Drop, Keep::Keep].map(|keep| typed.with(*end, keep));
                either(Name::Partial, dropped, kept, "Keep it")
            }
            Self::Slump { typed, .. } => {
                let [kept, dropped] =
                    [Keep::Keep, Keep::Drop].map(|keep| typed.with(End::Last, keep));
                either(Name::Partial, kept, dropped, "It is not over: leave it out")
            }
            Self::FiscalStart { .. } => {
                let others = [Month::April, Month::July, Month::October];
                among(
                    Name::Fiscal,
                    Month::January,
                    others.map(|month| choice(month, format!("It starts in {}", month.name()))),
                )
            }
            Self::Strays { .. } => either(Name::Strays, Keep::Drop, Keep::Keep, "Keep them"),
            Self::Ended { .. } => {
                either(Name::Ended, Keep::Drop, Keep::Keep, "Forecast each from its own end")
            }
            Self::OwnEnds => {
                either(Name::Ended, Keep::Keep, Keep::Drop, "Set aside those that ended")
            }
        }
    }
}

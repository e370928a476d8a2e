//! Each decision in a sentence or two.

use lookback_series::{
    Calendar, Periods, Stamp,
    words::{count, list, quoted},
};

use super::{Absence, Decision, Guess, Reach, Shortfall};
use crate::{Accumulate, End};

fn some(names: &[String]) -> String {
    list(names.iter().map(|name| quoted(name)), 3)
}

/// The word for one, or for several.
fn by_number<'a>(names: &[String], one: &'a str, several: &'a str) -> &'a str {
    if names.len() == 1 { one } else { several }
}

fn percent(share: f64) -> String {
    if share < 0.01 { "under 1%".into() } else { format!("{:.0}%", 100.0 * share) }
}

fn stretch(periods: Periods, calendar: Calendar) -> String {
    let first = calendar.in_words(periods.start);
    if periods.len() == 1 {
        first
    } else {
        format!("{first} to {}", calendar.in_words(periods.last()))
    }
}

fn moment(stamp: Stamp) -> String {
    stamp.format(if stamp.time() == 0 { "%-d %b %Y" } else { "%-d %b %Y %H:%M" })
}

impl Reach {
    fn in_words(self, calendar: Calendar) -> String {
        match self {
            Self::Whole => "all rows".into(),
            Self::Rows(rows, _) => count(rows, "row"),
            Self::Periods(periods, _) => calendar.interval.periods(periods),
            Self::Series(series, _) => count(series, "series"),
        }
    }
}

impl Decision {
    pub fn in_words(&self, calendar: Calendar) -> String {
        let reach = self.reach.in_words(calendar);
        let share = percent(self.reach.share());
        let unit = calendar.interval.unit();
        match &self.guess {
            Guess::Sheet { read, others } => {
                format!("Read the sheet {}, and not {}.", quoted(read), some(others))
            }
            Guess::DateStyle { example, read_as, .. } => {
                format!(
                    "The dates can be read in several ways. {} is taken as {}.",
                    quoted(example),
                    moment(*read_as)
                )
            }
            Guess::DecimalMark { example, read_as, .. } => {
                format!(
                    "The numbers can be read in two ways. {} is taken as {read_as}.",
                    quoted(example)
                )
            }
            Guess::WeekEnding { words } => {
                format!("Each date is the last day of its week, as {} says.", quoted(words))
            }
            Guess::FiscalYear { example, read_as, .. } => {
                format!(
                    "The years are fiscal ones: {} is taken as {}.",
                    quoted(example),
                    read_as.format("%B %Y")
                )
            }
            Guess::Values { columns, others } if others.is_empty() => format!(
                "{} are alike in size, so each is a series, though the first ends early.",
                some(columns)
            ),
            Guess::Values { columns, others } => {
                format!("The values come from {}, and not from {}.", some(columns), some(others))
            }
            Guess::RowsCounted { .. } => {
                "No column holds a quantity, so the rows are counted.".into()
            }
            Guess::Ids { columns, others } if columns.is_empty() => {
                format!("All rows make one series, whatever their {}.", some(others))
            }
            Guess::Ids { columns, others } if others.is_empty() => {
                format!("There is a series for each {}.", some(columns))
            }
            Guess::Ids { columns, others } => {
                format!(
                    "There is a series for each {}, whatever the {}.",
                    some(columns),
                    some(others)
                )
            }
            Guess::Inputs { columns } => format!(
                "{} {} the forecast, because the file has the future values.",
                some(columns),
                by_number(columns, "drives", "drive")
            ),
            Guess::Budgets { columns, .. } => format!(
                "{} {} something to compare with, and {} not drive the forecast.",
                some(columns),
                by_number(columns, "is", "are"),
                by_number(columns, "does", "do")
            ),
            Guess::FilledDown { column } => format!(
                "As in a pivot table, a blank in {} stands for the label above it ({reach}).",
                quoted(column)
            ),
            Guess::Spellings { example } => format!(
                "Names that differ only in their spelling are one series, such as {} ({reach}).",
                some(example)
            ),
            Guess::Totals { ids } => {
                format!(
                    "Left out as totals of other series, or worked out from them: {}.",
                    some(ids)
                )
            }
            Guess::NoTotals { ids } => format!(
                "{} {} not the sum of other series, and so {} forecast like any other.",
                some(ids),
                by_number(ids, "is", "are"),
                by_number(ids, "is", "are")
            ),
            Guess::RolledUp { .. } => {
                format!(
                    "The rows fall on irregular dates, as order lines do, and are combined by {unit}."
                )
            }
            Guess::Accumulated { accumulate, first_repeat: Some((id, stamp)) } => format!(
                "Found {} with the same series and time as another, first on {} in {}. They are {}.",
                match self.reach {
                    Reach::Rows(rows, _) => count(rows, "duplicate row"),
                    _ => reach,
                },
                moment(*stamp),
                quoted(id),
                accumulate.in_words()
            ),
            Guess::Accumulated { accumulate, first_repeat: None } => {
                let why = if *accumulate == Accumulate::Average {
                    "The values are rates or levels, so the"
                } else {
                    "The"
                };
                format!("{why} rows of a {unit} are {}.", accumulate.in_words())
            }
            Guess::Absent { evidence, first: (id, period) } => format!(
                "No value for {reach} ({share}), first {} in {}. {}",
                calendar.in_words(*period),
                quoted(id),
                evidence.in_words()
            ),
            Guess::Hole { periods } => format!(
                "No series has a row in {}. That counts as missing, not as zero.",
                stretch(*periods, calendar)
            ),
            Guess::TrailingZeros { periods, are_dropped: true } => format!(
                "Left out {}: every series shows 0 there, so it is taken not to have happened yet.",
                stretch(*periods, calendar)
            ),
            Guess::TrailingZeros { periods, are_dropped: false } => {
                format!(
                    "The zeros in {} are taken as real: nothing sold.",
                    stretch(*periods, calendar)
                )
            }
            Guess::Partial { end, period, evidence, .. } => format!(
                "Left out {}{} as incomplete: {}.",
                if calendar.is_dated_by_end() {
                    "the week to "
                } else if calendar.interval.seconds() == 7 * lookback_series::DAY {
                    "the week from "
                } else {
                    ""
                },
                calendar.in_words(*period),
                match (*evidence, end) {
                    (Shortfall::Dates(stamp), End::First) =>
                        format!("the file starts on {}", moment(stamp)),
                    (Shortfall::Dates(stamp), End::Last) =>
                        format!("the file stops on {}", moment(stamp)),
                    (Shortfall::Level(level), _) =>
                        format!("it has {} of the usual volume", percent(level)),
                }
            ),
            Guess::Slump { period, level, .. } => format!(
                "The last {unit}, {}, has only {} of the usual volume. It is taken as complete.",
                calendar.in_words(*period),
                percent(*level)
            ),
            Guess::Late { ids, last } => format!(
                "No value for the last {unit} in {reach}, such as {} after {}. That counts as missing, not as zero.",
                quoted(&ids[0]),
                calendar.in_words(*last)
            ),
            Guess::FiscalStart { column } => {
                format!("The year in {} is taken to start in January.", quoted(column))
            }
            Guess::Strays { cells } => {
                format!("Left out {reach} with a date far from all others: {cells}.")
            }
            Guess::Ended { ids, last } => {
                let first = format!("{} in {}", quoted(&ids[0]), calendar.in_words(*last));
                if ids.len() == 1 {
                    format!("One series has ended, and gets no forecast: {first}.")
                } else {
                    format!("{reach} have ended, and get no forecast, such as {first}.")
                }
            }
            Guess::OwnEnds => {
                "The series end on different dates, so each is forecast from its own end.".into()
            }
        }
    }
}

impl Absence {
    fn in_words(self) -> &'static str {
        match self {
            Self::OrderLines => "With no row nothing happened, so they count as zero.",
            Self::NoZerosWritten => "The file writes no zeros, so they count as zero.",
            Self::ZerosWritten => "The file writes its zeros, so they count as missing.",
            Self::Unproven => "Nothing shows that they are zero, so they count as missing.",
            Self::NoCounts => "They count as missing, not as zero.",
        }
    }
}

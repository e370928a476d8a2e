//! The guesses that change a file's numbers, each with its evidence and the way to reverse it.
//! What an option has settled is no guess, and has no decision.

mod settlement;
mod words;

use lookback_series::{Interval, Period, Periods, Stamp};
use serde::{Deserialize, Serialize};
pub use settlement::Settlement;

use crate::{Accumulate, DateStyle, Decimal, Edge, End, Partial};

/// A guess that touches less of the data than this is a detail. A guard against clutter.
const LEAST_THAT_MATTERS: f64 = 0.02;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub guess: Guess,
    pub reach: Reach,
}

/// How much of the file a guess touches: a number, and its share of all.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reach {
    Whole,
    Rows(usize, f64),
    /// Over all series.
    Periods(usize, f64),
    /// The share is that of the volume.
    Series(usize, f64),
}

/// What was decided, and on what evidence. Columns and series go by their names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Guess {
    /// The `others` have dates and numbers too.
    Sheet { read: String, others: Vec<String> },
    /// The `others` explain every date too, and this style is the likeliest.
    DateStyle { example: String, read_as: Stamp, style: DateStyle, others: Vec<DateStyle> },
    /// No cell of its column proves the decimal mark.
    DecimalMark { example: String, read_as: f64, mark: Decimal },
    /// These words say that each date is the last day of its week.
    WeekEnding { words: String },
    /// A fiscal year's label has one calendar year, in which it starts or ends.
    FiscalYear { example: String, read_as: Stamp, named_for: Edge },
    /// A column is named as the fiscal year, and nothing shows when that starts.
    FiscalStart { column: String },
    /// The `others` have numbers too. With none, the first column could have had the rest as inputs.
    Values { columns: Vec<String>, others: Vec<String> },
    /// A log has no quantity. Its columns of numbers are the `others`.
    RowsCounted { others: Vec<String> },
    /// Rows that differ in the `others` go into one series.
    Ids { columns: Vec<String>, others: Vec<String> },
    /// They go on after the last value.
    Inputs { columns: Vec<String> },
    /// They go on after the last value too, and are named as a budget or a target.
    Budgets { columns: Vec<String>, inputs: Vec<String> },
    /// The column is laid out as a pivot table's.
    FilledDown { column: String },
    /// The spellings of one of the ids that were merged, the chosen one first.
    Spellings { example: Vec<String> },
    /// They are sums of other series in every period, or worked out from such a sum.
    Totals { ids: Vec<String> },
    /// They are named as totals, and are no sum of other series.
    NoTotals { ids: Vec<String> },
    /// Rows on irregular dates fill the periods of this interval well enough.
    RolledUp { interval: Interval },
    /// Several rows of a period are averaged, or are added though they have the same time.
    Accumulated { accumulate: Accumulate, first_repeat: Option<(String, Stamp)> },
    /// What a period with no row means.
    Absent { evidence: Absence, first: (String, Period) },
    /// No series has a row in these periods, though many were due.
    Hole { periods: Periods },
    /// The file ends in periods in which every series is zero.
    TrailingZeros { periods: Periods, are_dropped: bool },
    /// `typed` is the option as it stands, which may hold the user's word on the other end.
    Partial { end: End, period: Period, evidence: Shortfall, typed: Partial },
    /// The last period has this share of the usual volume, which may be real.
    Slump { period: Period, level: f64, typed: Partial },
    /// They stop shortly before the file does, the first of them in the period `last`.
    Late { ids: Vec<String>, last: Period },
    /// The cells, quoted with their places, lie far from all other dates.
    Strays { cells: String },
    /// They stop long before the file does, the first of them in the period `last`.
    Ended { ids: Vec<String>, last: Period },
    /// Most series do not end when the file does.
    OwnEnds,
}

/// Why periods with no row are taken as they are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Absence {
    /// Zero: each row is one event.
    OrderLines,
    /// Zero: the file writes no zeros, and its gaps look like periods without sales.
    NoZerosWritten,
    /// Missing: the file writes its zeros.
    ZerosWritten,
    /// Missing: the gaps are few, regular, or among values far from zero.
    Unproven,
    /// Missing: a rate or a level has no zero for "nothing happened".
    NoCounts,
}

impl Absence {
    pub fn is_zero(self) -> bool {
        matches!(self, Self::OrderLines | Self::NoZerosWritten)
    }
}

/// Why a first or last period is taken to be only partly there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shortfall {
    /// The file's dates start or stop at this time within it.
    Dates(Stamp),
    /// Its total is this share of what was to be expected.
    Level(f64),
}

impl Reach {
    pub(crate) fn rows(count: usize, of: usize) -> Self {
        Self::Rows(count, count as f64 / of.max(1) as f64)
    }

    pub(crate) fn periods(count: usize, of: usize) -> Self {
        Self::Periods(count, count as f64 / of.max(1) as f64)
    }

    pub fn share(self) -> f64 {
        match self {
            Self::Whole => 1.0,
            Self::Rows(_, share) | Self::Periods(_, share) | Self::Series(_, share) => share,
        }
    }
}

impl From<Guess> for Decision {
    fn from(guess: Guess) -> Self {
        Self { guess, reach: Reach::Whole }
    }
}

impl Decision {
    /// Whether it belongs above an answer. What moves the end of the file always does, since the
    /// forecast starts there.
    pub fn matters(&self) -> bool {
        match self.guess {
            Guess::TrailingZeros { .. }
            | Guess::Partial { end: End::Last, .. }
            | Guess::Slump { .. }
            | Guess::Strays { .. }
            | Guess::Ended { .. } => true,
            Guess::Partial { end: End::First, .. } | Guess::FilledDown { .. } => false,
            _ => self.reach.share() >= LEAST_THAT_MATTERS,
        }
    }
}

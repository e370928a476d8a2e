//! The guesses that a user can correct. An option left unset is worked out from the file.

use std::{convert::Infallible, fmt, str::FromStr};

use lookback_series::{Fill, Interval, Month, keywords, words::quoted};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadOptions {
    pub sheet: Option<String>,
    /// The row of the column names, from 1; 0 for none.
    pub header: Option<usize>,
    pub layout: Option<Layout>,
    pub tsid: Option<Names>,
    pub y: Option<Names>,
    pub timeid: Option<Names>,
    pub inputs: Option<Names>,
    /// Someone else's forecast.
    pub baseline: Option<Names>,
    pub dates: Option<DateStyle>,
    pub decimal: Option<Decimal>,
    pub interval: Option<Interval>,
    pub accumulate: Option<Accumulate>,
    pub setmissing: Option<Fill>,
    /// The label columns.
    pub groups: Option<Names>,
    pub absent: Option<Absent>,
    pub totals: Option<Totals>,
    pub partial: Partial,
    /// Periods at the end in which every series is zero.
    pub zeros: Option<Keep>,
    /// Dates far from all others.
    pub strays: Option<Keep>,
    /// Series that stop long before the file does. If they are kept, each has its own end.
    pub ended: Option<Keep>,
    pub spellings: Option<Spellings>,
    pub blanks: Option<Blanks>,
    /// What a weekly date is of its week.
    pub weeks: Option<Edge>,
    /// The first month of the fiscal year.
    pub fiscal: Option<Month>,
    /// Which end of a fiscal year gives it its name.
    pub year_names: Option<Edge>,
}

/// Column names with commas between them, or `none`. It stays as typed, because a name may hold
/// a comma itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Names(pub String);

impl FromStr for Names {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.trim().into()))
    }
}

keywords! {
    /// Which way time runs.
    pub enum Layout {
        Down = "down" | "long",
        Across = "across" | "wide",
    }
}

keywords! {
    /// How to read dates that are only numbers.
    pub enum DateStyle {
        DayFirst = "dmy",
        MonthFirst = "mdy",
        YearFirst = "ymd",
        YearWeek = "yearweek",
        /// As Excel's WEEKNUM counts them: week 1 holds 1 January, and weeks start on Sunday.
        UsWeek = "usweek",
        Excel = "excel",
        Sas = "sas",
        Numbered = "numbered",
    }
}

keywords! {
    pub enum Decimal {
        Point = "point" | ".",
        Comma = "comma" | ",",
    }
}

keywords! {
    /// Whether to keep what would be left out.
    pub enum Keep {
        Drop = "drop",
        Keep = "keep",
    }
}

keywords! {
    /// What a period with no row means.
    pub enum Absent {
        Zero = "zero" | "0",
        Missing = "missing",
    }
}

keywords! {
    pub enum Totals {
        /// Leaves out the series that are sums of others.
        Drop = "drop",
        /// Those too that are only named as totals.
        Named = "named",
        Keep = "keep",
    }
}

keywords! {
    /// What becomes of ids that differ only in letter case, spaces or Unicode form.
    pub enum Spellings {
        Merge = "merge",
        Keep = "keep",
    }
}

keywords! {
    /// What a blank label means.
    pub enum Blanks {
        /// The label above it.
        Fill = "fill",
        Keep = "keep",
    }
}

keywords! {
    /// Of a week or a year.
    pub enum Edge {
        Start = "start",
        End = "end",
    }
}

keywords! {
    /// Of a file.
    pub enum End {
        First = "first",
        Last = "last",
    }
}

/// The user's word on the first and the last period. An end without one is judged by the file.
/// As text: `keep` for both, `drop` for neither, or as in `keep-first,drop-last`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Partial([Option<Keep>; 2]);

impl Partial {
    pub fn of(self, end: End) -> Option<Keep> {
        self.0[end as usize]
    }

    pub fn with(mut self, end: End, keep: Keep) -> Self {
        self.0[end as usize] = Some(keep);
        self
    }
}

impl FromStr for Partial {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let add = |partial: Self, word: &str| match (word.parse(), word.split_once('-')) {
            (Ok(Keep::Drop), _) => Some(partial),
            (Ok(Keep::Keep), _) => Some(Self([Some(Keep::Keep); 2])),
            (_, halves) => Some(partial.with(halves?.1.parse().ok()?, halves?.0.parse().ok()?)),
        };
        text.split(',').try_fold(Self::default(), add).ok_or_else(|| {
            format!("{} is not drop, keep, or as in keep-first,drop-last.", quoted(text))
        })
    }
}

impl fmt::Display for Partial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let word = |end| Some(format!("{}-{end}", self.of(end)?));
        let words: Vec<String> = [End::First, End::Last].into_iter().filter_map(word).collect();
        if words.is_empty() { Keep::Drop.fmt(f) } else { f.write_str(&words.join(",")) }
    }
}

keywords! {
    /// SAS's ACCUMULATE: how the rows of one period become one value.
    pub enum Accumulate {
        Total = "total" | "sum",
        Average = "average" | "avg" | "mean",
        Minimum = "minimum" | "min",
        Median = "median" | "med",
        Maximum = "maximum" | "max",
        Count = "n",
        Missing = "nmiss",
        Rows = "nobs",
        First = "first",
        Last = "last",
        Deviation = "stddev" | "std",
        CorrectedSquares = "css",
        Squares = "uss",
        None = "none",
    }
}

//! The guesses that a user can correct. An option left unset is worked out from the file.

use std::{convert::Infallible, str::FromStr};

use lookback_series::{Fill, Interval, keywords};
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
    pub totals: Option<Keep>,
    pub partial: Option<Keep>,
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

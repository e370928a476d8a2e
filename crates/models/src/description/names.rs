//! The rows of the tables of parameters and outliers. They display as the names that scripts look them up by.

use std::{fmt, sync::Arc};

use lookback_series::{
    Calendar, Holiday, Stamp,
    words::{count, number},
};
use serde::{Deserialize, Serialize};

use crate::{OutlierKind, arima::Polynomial, smoothing::SmoothingWeight, ucm::ComponentKind};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ParameterName {
    Smoothing(SmoothingWeight),
    /// A coefficient of ARIMA. A seasonal `lag` counts cycles.
    Arma {
        polynomial: Polynomial,
        lag: usize,
    },
    Variance(ComponentKind),
    Regressor(Regressor),
    Term(TermName),
    Feature(FeatureName),
}

/// A column of a design matrix.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Regressor {
    Constant,
    Trend,
    Drift,
    /// A seasonal dummy, from 0 for January.
    Month(usize),
    /// Any other seasonal dummy, by its phase.
    Season(usize),
    /// An exogenous input of the series.
    Input(Arc<str>),
    /// How much of a holiday or an event lies in each period.
    Event(Arc<str>),
}

/// One of a pair of Fourier terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wave {
    Sine,
    Cosine,
}

/// A term of the calendar model. A negative `offset` lies before its holiday or event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TermName {
    Trend,
    /// A weekday, or another phase of a short `cycle`.
    Season {
        calendar: Calendar,
        phase: usize,
        cycle: usize,
    },
    /// Of the year.
    Fourier {
        wave: Wave,
        harmonic: usize,
    },
    /// Another term, on weekends alone.
    Weekend(Box<TermName>),
    /// From 1 for January.
    Month(u32),
    DayOfMonth(u32),
    FirstOpenDay,
    LastOpenDay,
    Date {
        month: u32,
        day: u32,
    },
    /// The major holidays, pooled.
    MajorHoliday,
    MajorHolidayOnWeekend,
    /// The day off for one that fell on a weekend.
    MajorHolidayMoved,
    AroundHoliday(AroundHoliday),
    Holiday {
        holiday: Holiday,
        offset: i64,
        on_weekend: bool,
    },
    /// One of the user's events, or an input of ones and zeros.
    Event {
        name: Arc<str>,
        offset: i64,
    },
    Input(Arc<str>),
    /// By how much an input exceeds a knot.
    InputAbove {
        name: Arc<str>,
        knot: f64,
    },
    /// An input's value in the period before.
    LaggedInput(Arc<str>),
    PastShutdowns,
    YearlyShutdown,
}

/// The days around any major holiday.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AroundHoliday {
    FridayBefore,
    MondayAfter,
    DayBefore,
    DayAfter,
    BridgeDay,
    Weekend,
}

/// A column of a learned model's table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FeatureName {
    Lag(usize),
    MeanOfLast(usize),
    Fourier { cycle: Cycle, wave: Wave },
    Regressor(Regressor),
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cycle {
    Season,
    Week,
    Year,
}

impl From<Regressor> for ParameterName {
    fn from(regressor: Regressor) -> Self {
        Self::Regressor(regressor)
    }
}

impl TermName {
    /// Whether it stands for the days of several holidays, which each have a term of their own.
    pub(crate) fn is_pooled_holiday(&self) -> bool {
        matches!(self, Self::MajorHoliday | Self::MajorHolidayOnWeekend | Self::MajorHolidayMoved)
    }
}

impl OutlierKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pulse => "Pulse",
            Self::Shift => "Level shift",
            Self::Trend => "Trend change",
            Self::Seasonal => "Seasonal pulse",
        }
    }
}

/// From 0 for January.
fn month_name(month: i64, pattern: &str) -> String {
    Stamp::from_month(month).format(pattern)
}

fn side(offset: i64) -> &'static str {
    if offset < 0 { "before" } else { "after" }
}

impl fmt::Display for ParameterName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Smoothing(weight) => weight.fmt(f),
            Self::Arma { polynomial, lag } => write!(f, "{polynomial}{lag}"),
            Self::Variance(component) => write!(f, "{component} variance"),
            Self::Regressor(regressor) => regressor.fmt(f),
            Self::Term(term) => term.fmt(f),
            Self::Feature(feature) => feature.fmt(f),
        }
    }
}

impl fmt::Display for Regressor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Constant => f.write_str("intercept"),
            Self::Trend => f.write_str("trend"),
            Self::Drift => f.write_str("drift"),
            Self::Month(month) => f.write_str(&month_name(*month as i64, "%b")),
            Self::Season(phase) => write!(f, "season {}", phase + 1),
            Self::Input(name) | Self::Event(name) => f.write_str(name),
        }
    }
}

impl fmt::Display for Wave {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Sine => "sine",
            Self::Cosine => "cosine",
        })
    }
}

impl fmt::Display for TermName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let month_of = |month: &u32| month_name(i64::from(*month) - 1, "%B");
        match self {
            Self::Trend => f.write_str("trend"),
            Self::Season { calendar, phase, cycle } => {
                f.write_str(&calendar.season_name(*phase, *cycle))
            }
            Self::Fourier { wave, harmonic } => write!(f, "year, {wave} {harmonic}"),
            Self::Weekend(term) => write!(f, "weekend {term}"),
            Self::Month(month) => f.write_str(&month_of(month)),
            Self::DayOfMonth(day) => write!(f, "Day {day} of the month"),
            Self::FirstOpenDay => f.write_str("The month's first open day"),
            Self::LastOpenDay => f.write_str("The month's last open day"),
            Self::Date { month, day } => write!(f, "{day} {}", month_of(month)),
            Self::MajorHoliday => f.write_str("A major holiday"),
            Self::MajorHolidayOnWeekend => f.write_str("A major holiday on a weekend"),
            Self::MajorHolidayMoved => f.write_str("A major holiday, kept on another day"),
            Self::AroundHoliday(days) => f.write_str(match days {
                AroundHoliday::FridayBefore => "The Friday before a holiday",
                AroundHoliday::MondayAfter => "The Monday after a holiday",
                AroundHoliday::DayBefore => "The day before a holiday",
                AroundHoliday::DayAfter => "The day after a holiday",
                AroundHoliday::BridgeDay => "A day between a holiday and a weekend",
                AroundHoliday::Weekend => "A holiday weekend",
            }),
            Self::Holiday { holiday, offset, on_weekend } => {
                f.write_str(holiday.name())?;
                if *offset != 0 {
                    let days = count(offset.unsigned_abs() as usize, "day");
                    write!(f, ", {days} {}", side(*offset))?;
                }
                f.write_str(if *on_weekend { " on a weekend" } else { "" })
            }
            Self::Event { name, offset: 0 } | Self::Input(name) => f.write_str(name),
            Self::Event { name, offset } => write!(f, "{name}, {} {}", offset.abs(), side(*offset)),
            Self::InputAbove { name, knot } => write!(f, "{name} above {}", number(*knot)),
            Self::LaggedInput(name) => write!(f, "{name}, a period earlier"),
            Self::PastShutdowns => f.write_str("past shutdowns"),
            Self::YearlyShutdown => f.write_str("the yearly shutdown"),
        }
    }
}

impl fmt::Display for FeatureName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Lag(lag) => write!(f, "lag {lag}"),
            Self::MeanOfLast(count) => write!(f, "mean of last {count}"),
            Self::Fourier { cycle, wave } => {
                let cycle = match cycle {
                    Cycle::Season => "season",
                    Cycle::Week => "week",
                    Cycle::Year => "year",
                };
                write!(f, "time of {cycle}, {wave}")
            }
            Self::Regressor(regressor) => regressor.fmt(f),
            Self::Target => f.write_str("target"),
        }
    }
}

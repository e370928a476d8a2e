//! Numbers and dates as people write them, decided once for each column.

pub(crate) mod date;
pub(crate) mod date_column;
mod date_scan;
mod date_words;
pub(crate) mod number;
pub(crate) mod number_column;

/// What a cell looks like on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// Empty, or a marker such as `n/a`.
    Missing,
    Number,
    /// A date that could not be taken for a number.
    Date,
    /// A clock time with no date.
    Time,
    Text,
}

impl Kind {
    pub(crate) fn of(cell: &str) -> Self {
        if number::is_missing(cell) {
            Self::Missing
        } else if number::Written::parse(cell).is_some() {
            Self::Number
        } else if date::Written::parse(cell).is_some_and(|written| written.is_date()) {
            Self::Date
        } else if date::clock_time(cell).is_some() {
            Self::Time
        } else {
            Self::Text
        }
    }
}

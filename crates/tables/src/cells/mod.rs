//! Numbers and dates as people write them, decided once for each column.

pub(crate) mod date;
pub(crate) mod date_column;
mod date_repairs;
mod date_scan;
mod date_style;
mod date_words;
pub(crate) mod decimal_mark;
pub(crate) mod duration;
mod flags;
pub(crate) mod number;
pub(crate) mod number_column;
mod short_number;
pub(crate) mod weeks;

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
    #[inline]
    pub(crate) fn of(cell: &str) -> Self {
        if short_number::ShortNumber::parse(cell).is_some() {
            Self::Number
        } else {
            Self::of_any(cell)
        }
    }

    #[inline(never)]
    fn of_any(cell: &str) -> Self {
        if cell.is_empty() || number::is_missing(cell) {
            Self::Missing
        } else if number::Written::parse(cell).is_some() && !flags::could_be_id(cell) {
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

/// The cell in ASCII, if it has the full-width digits of East Asian text.
fn narrowed(cell: &str) -> Option<String> {
    const OFFSET: u32 = '０' as u32 - '0' as u32;
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(c as u32 - OFFSET).unwrap_or(c),
        '￥' => '¥',
        _ => c,
    };
    let is_wide = !cell.is_ascii() && cell.contains(|c| matches!(c, '０'..='９'));
    is_wide.then(|| cell.chars().map(narrow).collect())
}

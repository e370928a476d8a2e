//! Tables on their way out, written as the user's own file was.

mod csv;
mod date_patterns;
mod dates;
mod xlsx;

use std::borrow::Cow;

pub use self::csv::Csv;
pub use dates::DateFormat;
pub(crate) use dates::date_samples;
use lookback_series::Stamp;
pub use xlsx::workbook;

/// Text stays text and numbers stay numbers, whatever the text looks like.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    Text(Cow<'a, str>),
    /// An id or a period's code. In a workbook, digits are a number if they are one in the source.
    Code(Cow<'a, str>),
    /// Empty if NaN.
    Number(f64),
    /// A real date in a workbook, and this text in a CSV file.
    Date(Stamp, String),
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

/// A named table, with its header as the first row.
pub struct Sheet<'a> {
    pub name: &'static str,
    pub rows: Vec<Vec<Cell<'a>>>,
}

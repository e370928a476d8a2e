//! CSV files, row by row.

use super::Cell;
use crate::{Account, Decimal};

/// A forecast is written with so many digits, and with more only to keep its cents.
const SIGNIFICANT_DIGITS: i32 = 6;
const LEAST_DECIMALS: i32 = 2;

pub struct Csv {
    writer: csv::Writer<Vec<u8>>,
    decimal: Decimal,
    is_rounded: bool,
}

impl Csv {
    /// With commas, decimal points and every digit, for a program to read.
    pub fn new(header: &[&str]) -> Self {
        let mut csv = Self::with(b',', Decimal::Point);
        csv.push(header.iter().map(|&name| name.into()));
        csv
    }

    /// With the delimiter and the decimal mark of a file that was read, and rounded numbers.
    pub fn like(account: &Account) -> Self {
        let delimiter = account.delimiter.filter(|&delimiter| delimiter != b' ');
        // Semicolons go with decimal commas, even where the file had no decimals to show it.
        let decimal = account.decimal.unwrap_or(if delimiter == Some(b';') {
            Decimal::Comma
        } else {
            Decimal::Point
        });
        let delimiter = delimiter.unwrap_or(if decimal == Decimal::Comma { b';' } else { b',' });
        Self { is_rounded: true, ..Self::with(delimiter, decimal) }
    }

    fn with(delimiter: u8, decimal: Decimal) -> Self {
        Self {
            writer: csv::WriterBuilder::new()
                .delimiter(delimiter)
                .flexible(true)
                .from_writer(Vec::new()),
            decimal,
            is_rounded: false,
        }
    }

    pub fn push<'a>(&mut self, row: impl IntoIterator<Item = Cell<'a>>) {
        let fields = row.into_iter().map(|cell| match cell {
            // A spreadsheet would run such text as a formula.
            Cell::Text(text) | Cell::Code(text)
                if text.starts_with(['=', '+', '-', '@', '\t', '\r'])
                    && text.parse::<f64>().is_err() =>
            {
                format!("'{text}")
            }
            Cell::Text(text) | Cell::Code(text) => text.into(),
            Cell::Date(_, text) => text,
            Cell::Number(number) if number.is_nan() => String::new(),
            Cell::Number(number) => {
                let text = if self.is_rounded { rounded(number) } else { number.to_string() };
                if self.decimal == Decimal::Comma { text.replace('.', ",") } else { text }
            }
        });
        self.writer.write_record(fields).expect("memory accepts every write");
    }

    pub fn of(mut self, rows: Vec<Vec<Cell>>) -> Vec<u8> {
        rows.into_iter().for_each(|row| self.push(row));
        self.finish()
    }

    pub fn finish(self) -> Vec<u8> {
        let bytes = self.writer.into_inner().expect("memory accepts every write");
        // Excel takes a file for UTF-8 only if it starts with a byte-order mark.
        if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() }
    }
}

fn rounded(number: f64) -> String {
    if number.fract() == 0.0 || number.is_infinite() {
        return (number + 0.0).to_string();
    }
    let whole_digits = number.abs().log10().floor() as i32 + 1;
    let decimals = (SIGNIFICANT_DIGITS - whole_digits).max(LEAST_DECIMALS) as usize;
    format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
}

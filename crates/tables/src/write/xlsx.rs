//! Excel workbooks.

use lookback_series::{DAY, Problem};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::{Cell, Sheet};
use crate::{Account, cells::date::EXCEL_EPOCH};

/// Excel's day numbers are right from 1 March 1900 on.
const FIRST_DAY: f64 = 61.0;

/// A spreadsheet keeps no more digits of a number.
const MOST_DIGITS: usize = 15;

/// `source` tells how the file that it should join back to was read.
pub fn workbook(sheets: &[Sheet], source: &Account) -> Result<Vec<u8>, Problem> {
    let text_columns = source.sheets.iter().flat_map(|sheets| &sheets.text_columns);
    let named = text_columns.filter_map(|&column| source.columns.get(column));
    let text_names: Vec<Cell> = named.map(|column| column.name.as_str().into()).collect();
    write(sheets, &text_names).map_err(|error| {
        Problem::new(format!("The workbook could not be written: {error} Export CSV instead."))
    })
}

/// As a spreadsheet that opens it would take it, unless a digit would be lost: `007` stays text.
fn as_number(code: &str) -> Option<f64> {
    let number: u64 = code.parse().ok()?;
    (code.len() <= MOST_DIGITS && number.to_string() == code).then_some(number as f64)
}

/// Codes stay text under the headings in `text_names`.
fn write(sheets: &[Sheet], text_names: &[Cell]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let [date, time, number] = ["yyyy-mm-dd", "yyyy-mm-dd hh:mm", "#,##0.00"]
        .map(|format| Format::new().set_num_format(format));
    for sheet in sheets {
        let page = workbook.add_worksheet().set_name(sheet.name)?;
        page.set_row_format(0, &Format::new().set_bold())?.set_freeze_panes(1, 0)?;
        page.set_column_range_width(
            0,
            sheet.rows.first().map_or(0, Vec::len).min(16_383) as u16,
            18,
        )?;
        for (cells, row) in sheet.rows.iter().zip(0..) {
            for (cell, column) in cells.iter().zip(0..) {
                match cell {
                    Cell::Text(text) => page.write_string(row, column, text.as_ref())?,
                    Cell::Code(code) => {
                        let heading = sheet.rows[0].get(usize::from(column));
                        let is_text = heading.is_some_and(|name| text_names.contains(name));
                        match as_number(code).filter(|_| !is_text) {
                            Some(number) => page.write_number(row, column, number)?,
                            None => page.write_string(row, column, code.as_ref())?,
                        }
                    }
                    Cell::Number(value) if value.is_nan() => continue,
                    Cell::Number(value) if value.fract() == 0.0 || value.abs() < 0.01 => {
                        page.write_number(row, column, *value)?
                    }
                    Cell::Number(value) => {
                        page.write_number_with_format(row, column, *value, &number)?
                    }
                    Cell::Date(stamp, text) => {
                        match stamp.0 as f64 / DAY as f64 - EXCEL_EPOCH as f64 {
                            ..FIRST_DAY => page.write_string(row, column, text)?,
                            day => page.write_number_with_format(
                                row,
                                column,
                                day,
                                if stamp.time() == 0 { &date } else { &time },
                            )?,
                        }
                    }
                };
            }
        }
    }
    workbook.save_to_buffer()
}

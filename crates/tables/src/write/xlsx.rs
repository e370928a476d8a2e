//! Excel workbooks.

use lookback_series::{DAY, Problem};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::{Cell, Sheet};
use crate::cells::date::EXCEL_EPOCH;

/// Excel's day numbers are right from 1 March 1900 on.
const FIRST_DAY: f64 = 61.0;

pub fn workbook(sheets: &[Sheet]) -> Result<Vec<u8>, Problem> {
    write(sheets).map_err(|error| {
        Problem::new(format!("The workbook could not be written: {error} Export CSV instead."))
    })
}

fn write(sheets: &[Sheet]) -> Result<Vec<u8>, XlsxError> {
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

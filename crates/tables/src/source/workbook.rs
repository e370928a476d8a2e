//! Excel and OpenDocument workbooks.

use std::{borrow::Cow, io::Cursor};

use calamine::{Data, DataRef, Range, Reader, SheetType, SheetVisible, Xlsx};
use lookback_series::{
    DAY, OptionName, Problem, Stamp,
    words::{grouped, list, quoted},
};

use super::{check_size, number_text, stamp_text, time_text};
use crate::{Table, column_letters, table::Sheets};

/// In the rectangle from A1 to the last filled row and column of a sheet.
const MOST_CELLS: u64 = 40_000_000;

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

fn unreadable(error: impl ToString) -> Problem {
    Problem::new(format!(
        "This is not a workbook that Lookback can open ({}). If it has a password or is in a zip file, save it without.",
        error.to_string()
    ))
}

pub(super) fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Table, Problem> {
    if bytes.starts_with(ZIP) {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let sizes =
            (0..archive.len()).filter_map(|entry| Some(archive.by_index_raw(entry).ok()?.size()));
        check_size(sizes.fold(0, u64::saturating_add))?;
    }
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let sheets: Vec<_> = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .cloned()
        .collect();
    let names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    let is_candidate = |sheet: &&calamine::Sheet| match wanted {
        Some(wanted) => sheet.name.trim().to_lowercase() == wanted.to_lowercase(),
        None => sheet.visible == SheetVisible::Visible,
    };

    // A later sheet takes over only from one that has far fewer numbers, as a cover or a summary has.
    let mut best: Option<(&str, Range<Data>, usize)> = None;
    for sheet in sheets.iter().filter(is_candidate) {
        if let calamine::Sheets::Xlsx(workbook) = &mut workbook {
            check_extent(workbook, &sheet.name)?;
        }
        let range = workbook.worksheet_range(&sheet.name).map_err(unreadable)?;
        let has_digits = |data: &Data| !matches!(data, Data::String(text) if !text.contains(|c: char| c.is_ascii_digit()));
        let numbers = range.used_cells().filter(|(.., data)| has_digits(data)).count();
        if best.as_ref().is_none_or(|&(.., most)| numbers > 2 * most) {
            best = Some((&sheet.name, range, numbers));
        }
    }
    let Some((name, range, _)) = best else {
        return Err(Problem::at(
            OptionName::Sheet,
            format!(
                "Choose one of the workbook's sheets: {}.",
                list(names.iter().map(|name| quoted(name)), 12)
            ),
        ));
    };
    let mut table = tabulate(&range)?;
    table.sheets = Some(Sheets { names, read: name.into() });
    Ok(table)
}

/// A sheet is loaded as a full grid, so that one stray cell far from the table would fill the memory.
fn check_extent(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<(), Problem> {
    let area = |(row, column): (u32, u32)| (u64::from(row) + 1) * (u64::from(column) + 1);
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    if area(cells.dimensions().end) <= MOST_CELLS {
        return Ok(());
    }
    // The declared extent includes cells that are only formatted.
    let mut corner = (0, 0);
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        if *cell.get_value() == DataRef::Empty {
            continue;
        }
        let (row, column) = cell.get_position();
        corner = (corner.0.max(row), corner.1.max(column));
        if area(corner) > MOST_CELLS {
            return Err(Problem::new(format!(
                "With its cell {}{}, the sheet {} spans more than the limit of {} cells. Clear any stray cells, or save the table as CSV.",
                column_letters(column as usize),
                u64::from(row) + 1,
                quoted(sheet),
                grouped(MOST_CELLS)
            )));
        }
    }
    Ok(())
}

/// Cells keep their rows and columns, so that messages name them as the spreadsheet does.
fn tabulate(range: &Range<Data>) -> Result<Table, Problem> {
    let mut table = Table::empty();
    let (top, left) = range.start().unwrap_or_default();
    (0..top).for_each(|_| table.end_row());
    for row in range.rows() {
        (0..left).for_each(|_| table.push_cell(""));
        for data in row {
            table.push_cell(&text(data));
        }
        table.end_row();
        check_size(table.bytes())?;
    }
    Ok(table)
}

fn text(data: &Data) -> Cow<'_, str> {
    match data {
        Data::Empty => "".into(),
        Data::String(text) | Data::DateTimeIso(text) => text.into(),
        Data::Float(number) => number_text(*number).into(),
        Data::Bool(flag) => if *flag { "1" } else { "0" }.into(),
        Data::DateTime(time) if time.is_duration() || !(1.0..3e6).contains(&time.as_f64()) => {
            time_text((time.as_f64() * DAY as f64).round() as i64).into()
        }
        Data::DateTime(time) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            let seconds = (time.as_f64().fract() * DAY as f64).round() as i64;
            let date = Stamp::from_date(year.into(), month.into(), day.into());
            date.map_or_else(|| data.to_string(), |date| stamp_text(Stamp(date.0 + seconds))).into()
        }
        // OpenDocument writes a time of day as PT09H30M00S.
        Data::DurationIso(text) => {
            text.trim_start_matches("PT").trim_end_matches('S').replace(['H', 'M'], ":").into()
        }
        Data::Int(_) | Data::Error(_) => data.to_string().into(),
    }
}

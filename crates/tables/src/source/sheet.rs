//! One sheet of a workbook as a table. Cells keep their rows and columns, so that messages name
//! them as the spreadsheet does.

use std::{collections::BTreeMap, io::Cursor};

use calamine::{Data, DataRef, Reader, Xlsx};
use lookback_series::{
    Problem,
    words::{grouped, list, quoted},
};

use super::{
    check_size,
    formats::{Format, text},
    workbook::{Workbook, unreadable},
};
use crate::{Table, cells::Kind, column_letters};

/// In the rectangle from A1 to the last filled row and column of a sheet.
const MOST_CELLS: u64 = 40_000_000;

/// A row and a column, from 0.
type Place = (usize, usize);

pub(super) struct Sheet {
    pub table: Table,
    /// Why the table holds only the top of the sheet. That is enough to judge what the sheet is.
    pub refusal: Option<Problem>,
    /// The columns with digits that are stored as text.
    pub text_columns: Vec<usize>,
    /// Where the next cell goes.
    next: Place,
    corner: Place,
    /// For each column, its zeros less its other numbers.
    zeros: Vec<i64>,
    has_empty_cells: bool,
}

impl Sheet {
    pub(super) fn load(workbook: &mut Workbook, name: &str) -> Result<Self, Problem> {
        if let Workbook::Xlsx(workbook) = workbook
            && let Some(sheet) = Self::stream(workbook, name)?
        {
            return Ok(sheet);
        }
        let range = workbook.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut sheet = Self::new();
        sheet.table.lacks_formats = true;
        for (row, column, data) in range.used_cells() {
            let place = (top as usize + row, left as usize + column);
            sheet.refusal = sheet.put(place, data, Format::Other).err();
            if sheet.refusal.is_some() {
                break;
            }
        }
        sheet.close();
        Ok(sheet)
    }

    fn new() -> Self {
        Self {
            table: Table::empty(),
            refusal: None,
            text_columns: Vec::new(),
            next: (0, 0),
            corner: (0, 0),
            zeros: Vec::new(),
            has_empty_cells: false,
        }
    }

    /// Cell by cell, since a full grid for one stray cell far from the table would fill the memory.
    /// `None` if the cells are out of order, and the grid is small enough to sort them in.
    fn stream(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Option<Self>, Problem> {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
        let codes = cells.styles().iter().map(|style| style.number_format.as_ref());
        let formats: Vec<Format> = codes
            .map(|code| code.map_or(Format::Other, |code| Format::of(&code.format_code)))
            .collect();
        let mut sheet = Self::new();
        let mut is_in_order = true;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
            if *cell.get_value() == DataRef::Empty {
                sheet.has_empty_cells = true;
                continue;
            }
            let (row, column) = cell.get_position();
            let place = (row as usize, column as usize);
            is_in_order &= place >= sheet.next;
            sheet.refusal = sheet.stretch_to(place, name).err();
            if is_in_order && sheet.refusal.is_none() {
                let format = formats.get(style).copied().unwrap_or_default();
                sheet.refusal = sheet.put(place, &cell.get_value().clone().into(), format).err();
            }
            if sheet.refusal.is_some() {
                break;
            }
        }
        drop(cells);
        sheet.close();
        let may_have_unsaved = sheet.has_empty_cells || sheet.zeros.iter().any(|&zeros| zeros > 1);
        if sheet.refusal.is_none() && may_have_unsaved {
            mark_unsaved_formulas(workbook, name, &mut sheet.table)?;
        }
        Ok((is_in_order || sheet.refusal.is_some()).then_some(sheet))
    }

    fn stretch_to(&mut self, (row, column): Place, name: &str) -> Result<(), Problem> {
        self.corner = (self.corner.0.max(row), self.corner.1.max(column));
        let area = (self.corner.0 as u64 + 1).saturating_mul(self.corner.1 as u64 + 1);
        if area <= MOST_CELLS {
            return Ok(());
        }
        Err(Problem::new(format!(
            "With its cell {}{}, the sheet {} spans more than the limit of {} cells. Clear any stray cells, or save the table as CSV.",
            column_letters(column),
            row as u64 + 1,
            quoted(name),
            grouped(MOST_CELLS)
        )))
    }

    fn put(&mut self, (row, column): Place, data: &Data, format: Format) -> Result<(), Problem> {
        while self.next.0 < row {
            self.table.end_row();
            self.next = (self.next.0 + 1, 0);
        }
        (self.next.1..column).for_each(|_| self.table.push_cell(""));
        self.table.push_cell(&text(data, format));
        self.next.1 = column + 1;
        match data {
            Data::Float(number) => {
                self.zeros.resize(self.zeros.len().max(column + 1), 0);
                self.zeros[column] += if *number == 0.0 { 1 } else { -1 };
            }
            Data::String(text) if text.parse::<u64>().is_ok() && !text.starts_with('0') => {
                if let Err(at) = self.text_columns.binary_search(&column) {
                    self.text_columns.insert(at, column);
                }
            }
            _ => {}
        }
        check_size(self.table.bytes())
    }

    fn close(&mut self) {
        if self.next != (0, 0) {
            self.table.end_row();
        }
    }
}

/// The formulas of one column.
#[derive(Default)]
struct Formulas {
    first_row: usize,
    empty: usize,
    zeros: usize,
    others: usize,
}

/// A program that writes formulas without working them out saves no value, or 0 for all.
fn mark_unsaved_formulas(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    table: &mut Table,
) -> Result<(), Problem> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let mut columns = BTreeMap::<usize, Formulas>::new();
    // The values have been read, so that a formula that cannot be is no reason to refuse them.
    while let Ok(Some(cell)) = cells.next_cell_with_formula_metadata() {
        if cell.formula.is_none() {
            continue;
        }
        let first = Formulas { first_row: cell.pos.0 as usize, ..Formulas::default() };
        let formulas = columns.entry(cell.pos.1 as usize).or_insert(first);
        match cell.value {
            DataRef::Empty => formulas.empty += 1,
            DataRef::Float(0.0) => formulas.zeros += 1,
            _ => formulas.others += 1,
        }
    }
    let is_worked_out = columns.values().any(|formulas| formulas.others > 0);
    columns.retain(|_, formulas| formulas.empty > 0 || (!is_worked_out && formulas.zeros > 1));
    if columns.is_empty() {
        return Ok(());
    }
    let heading = |(&column, formulas): (&usize, &Formulas)| {
        let mut above =
            (0..formulas.first_row.min(table.rows())).rev().map(|row| table.cell(row, column));
        let name = above.find(|cell| matches!(Kind::of(cell), Kind::Text | Kind::Date));
        name.map_or_else(|| format!("column {}", column_letters(column)), quoted)
    };
    let names = list(columns.iter().map(heading), 4);
    table.notes.push(format!(
        "The formulas in {names} were saved without their values. Open the workbook in Excel, and save it again."
    ));
    table.unsaved_columns = columns.into_keys().collect();
    Ok(())
}

//! Finds the header and the body of a table, and what each column holds.

use foldhash::HashMap;
use lookback_series::{
    OptionName, Problem,
    words::{count, list, quoted},
};

use super::{header, hints::Hint};
use crate::{
    Account, Column, Guess, Layout, Names, Role, Table,
    batches::in_batches,
    cells::{Kind, decimal_mark::Custom, duration::duration_columns},
    column_letters,
};

/// About this many rows, spread over the table, show what its columns hold.
const SAMPLE_ROWS: usize = 400;

/// Ids, which may mix numbers and text, stand in the first columns. Further right, a few numbers tell.
const FIRST_COLUMNS: usize = 30;
const ENOUGH_NUMBERS: usize = 20;

pub(crate) struct Frame<'a> {
    pub table: &'a Table,
    pub header: Option<usize>,
    pub body_start: usize,
    /// The rows of the body that hold something.
    pub rows: Vec<u32>,
    pub columns: Vec<Profile>,
    /// How many rows between those hold nothing.
    empty_rows: usize,
    /// No other table stands above or below it.
    is_alone: bool,
}

pub(crate) struct Profile {
    pub name: String,
    pub hint: Option<Hint>,
    /// The commonest kind of its cells.
    pub kind: Kind,
}

impl<'a> Frame<'a> {
    /// With the header in a row counted from 0, or with none.
    /// A table that is one of several has an `end`.
    pub(crate) fn with_header(table: &'a Table, header: Option<usize>, end: Option<usize>) -> Self {
        let body_start = header.map_or(0, |row| row + 1);
        let rows = filled_rows(table, body_start..end.unwrap_or(table.rows()));
        Self { is_alone: end.is_none(), ..Self::of_rows(table, header, body_start, rows) }
    }

    fn of_rows(table: &'a Table, header: Option<usize>, body_start: usize, rows: Vec<u32>) -> Self {
        // Row by row, as the cells lie in memory.
        let mut counts = vec![[0_usize; 5]; table.width()];
        for row in sample(&rows) {
            count_kinds(table, row, &mut counts);
        }
        let profile = |(column, (own_name, name))| Profile {
            name,
            hint: Hint::of(own_name),
            kind: counts.get(column).map_or(Kind::Missing, usual_kind),
        };
        let mut columns: Vec<Profile> =
            header::names(table, header).into_iter().enumerate().map(profile).collect();
        let kinds: Vec<_> =
            columns.iter().map(|column| (column.name.as_str(), column.kind)).collect();
        let cells = |column| sample(&rows).map(move |row| table.cell(row, column));
        for column in duration_columns(&kinds, cells) {
            columns[column].kind = Kind::Number;
        }
        let empty_rows = rows.last().map_or(0, |&last| last as usize + 1 - body_start - rows.len());
        Self { table, header, body_start, rows, columns, empty_rows, is_alone: true }
    }

    /// With the header that the table itself suggests.
    pub(crate) fn find(table: &'a Table) -> Self {
        let whole = Self::with_header(table, None, None);
        let ((header, body_start), mut rows) = (header::find(&whole), whole.rows);
        rows.drain(..rows.partition_point(|&row| (row as usize) < body_start));
        Self::of_rows(table, header, body_start, rows)
    }

    pub(crate) fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        let table = self.table;
        self.rows.iter().map(
            #[inline(always)]
            move |&row| table.cell(row as usize, column),
        )
    }

    /// Some of a column's filled cells, in order.
    pub(crate) fn sample(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        let table = self.table;
        sample(&self.rows).map(move |row| table.cell(row, column)).filter(|cell| !cell.is_empty())
    }

    pub(crate) fn names(&self, columns: &[usize]) -> Vec<String> {
        columns.iter().map(|&column| self.columns[column].name.clone()).collect()
    }

    pub(crate) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = usize> + Clone {
        (0..self.columns.len()).filter(move |&column| self.columns[column].kind == kind)
    }

    /// The decimal mark that the file's other cells or its delimiter point to.
    pub(crate) fn customary_decimal(&self) -> Custom {
        let cells = self.of_kind(Kind::Number).flat_map(|column| self.sample(column));
        Custom::of(cells, self.table.delimiter)
    }

    /// The columns that an option names, by name in any letter case or by spreadsheet letters.
    pub(crate) fn named(
        &self,
        option: OptionName,
        Names(names): &Names,
    ) -> Result<Vec<usize>, Problem> {
        let lower = self.columns.iter().map(|column| column.name.to_lowercase());
        let by_name: HashMap<String, usize> = lower.zip(0..).collect();
        let find = |name: &str| {
            let by_letters =
                || (0..self.columns.len()).find(|&column| column_letters(column) == name.trim());
            by_name.get(&name.trim().to_lowercase()).copied().or_else(by_letters)
        };
        if let Some(column) = find(names) {
            return Ok(vec![column]);
        }
        let unknown = |name: &str| {
            let known = list(self.columns.iter().map(|column| quoted(&column.name)), 12);
            Problem::at(
                option,
                format!("There is no column {}. The file has {known}.", quoted(name.trim())),
            )
        };
        let listed = names
            .split(',')
            .filter(|name| !name.trim().is_empty() && !names.eq_ignore_ascii_case("none"));
        listed.map(|name| find(name).ok_or_else(|| unknown(name))).collect()
    }

    /// Asks which column an option should name.
    pub(crate) fn ask(&self, option: OptionName, message: String) -> Problem {
        let choice = |(index, column): (usize, &Profile)| {
            (
                column.name.clone(),
                format!("The column with {}", list(self.sample(index).take(2).map(quoted), 2)),
            )
        };
        let filled =
            self.columns.iter().enumerate().filter(|(_, column)| column.kind != Kind::Missing);
        Problem::choose(option, message, filled.take(12).map(choice))
    }

    /// A cell as a message quotes it.
    pub(crate) fn quote(&self, row: usize, column: usize) -> String {
        let (name, letters) = (&self.columns[column].name, column_letters(column));
        let place = if *name == letters { letters } else { format!("{letters}, {}", quoted(name)) };
        format!("{} (row {}, column {place})", quoted(self.table.cell(row, column)), row + 1)
    }

    /// An account in which each column has the role that `role` gives it.
    pub(crate) fn account(&self, layout: Layout, role: impl Fn(usize) -> Role) -> Account {
        let column = |(index, profile): (usize, &Profile)| Column {
            name: profile.name.clone(),
            role: role(index),
            is_numeric: profile.kind == Kind::Number,
        };
        let columns = self.columns.iter().enumerate().map(column).collect();
        Account {
            sheets: self.table.sheets.clone(),
            ..Account::new(layout, columns, self.header, self.body_start)
        }
    }

    /// The quoted names of the columns that hold something and have no role.
    pub(crate) fn passed_over(&self, account: &Account) -> impl Iterator<Item = String> {
        let columns = self.columns.iter().zip(&account.columns);
        columns
            .filter(|(profile, column)| {
                column.role == Role::Unused && profile.kind != Kind::Missing
            })
            .map(|(profile, _)| quoted(&profile.name))
    }

    /// What was passed over: other sheets, titles and empty rows.
    pub(crate) fn notes(&self) -> Vec<String> {
        let top = self.header.map(|row| row - usize::from(header::has_groups(self.table, row)));
        let titles =
            (0..top.unwrap_or(self.body_start)).filter(|&row| !self.table.is_blank(row)).count();
        let empty = self.empty_rows;
        let titles = (titles > 0 && self.is_alone)
            .then(|| format!("Left out {} above the table.", count(titles, "title row")));
        let empty = (empty > 0).then(|| format!("Left out {}.", count(empty, "empty row")));
        let is_decided =
            self.table.decisions.iter().any(|one| matches!(one.guess, Guess::Sheet { .. }));
        let sheets =
            self.table.sheets.as_ref().filter(|sheets| sheets.names.len() > 1 && !is_decided).map(
                |sheets| {
                    let others = sheets.names.iter().filter(|name| **name != sheets.read);
                    format!(
                        "Read the sheet {}, and not {}.",
                        quoted(&sheets.read),
                        list(others.map(|name| quoted(name)), 5)
                    )
                },
            );
        [sheets, titles, empty].into_iter().flatten().collect()
    }
}

fn filled_rows(table: &Table, body: std::ops::Range<usize>) -> Vec<u32> {
    let mut rows = Vec::with_capacity(body.len());
    let mut filled = body.filter(|&row| !table.is_blank(row));
    in_batches(|size| filled.by_ref().take(size).map(|row| rows.push(row as u32)).count());
    rows
}

/// Runs of consecutive rows spread over the table, so that no cycle in the file hides from it.
fn sample(rows: &[u32]) -> impl Iterator<Item = usize> + Clone {
    const RUN: usize = 20;
    rows.chunks(RUN).step_by(rows.len() / SAMPLE_ROWS + 1).flatten().map(|&row| row as usize)
}

/// From how many cells are of each kind.
#[inline(never)]
fn count_kinds(table: &Table, row: usize, counts: &mut [[usize; 5]]) {
    for (column, counts) in counts.iter_mut().enumerate().take(table.row_length(row)) {
        let is_settled = column >= FIRST_COLUMNS
            && counts[Kind::Number as usize] >= ENOUGH_NUMBERS + 2 * counts[Kind::Text as usize];
        if !is_settled {
            counts[Kind::of(table.cell(row, column)) as usize] += 1;
        }
    }
}

fn usual_kind(counts: &[usize; 5]) -> Kind {
    let kinds = [Kind::Text, Kind::Time, Kind::Number, Kind::Date]
        .into_iter()
        .filter(|&kind| counts[kind as usize] > 0);
    kinds.max_by_key(|&kind| counts[kind as usize]).unwrap_or(Kind::Missing)
}

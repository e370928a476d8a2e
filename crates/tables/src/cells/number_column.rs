//! Reads the cells of a column as numbers, all in the same way.

use lookback_series::{
    Problem,
    words::{count, quoted},
};

use super::{
    decimal_mark::{Custom, Evidence},
    duration::{Duration, names_average, names_hours},
    flags::could_be_unit,
    number::{Remark, Written, is_missing},
    short_number::ShortNumber,
};
use crate::{Decimal, Guess, batches::BATCH};

/// Fewer would not pay for the call. A guard.
const FEWEST_ROWS_A_TURN: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct NumberColumn {
    /// NaN where the cell is missing or bad.
    pub values: Vec<f64>,
    /// The positions of the cells that are not numbers.
    pub bad: Vec<usize>,
    pub is_percent: bool,
    /// Durations that are named as averages, and so cannot be added up.
    pub is_average: bool,
    /// The mark that its cells showed, if any did.
    pub decimal: Option<Decimal>,
    pub guess: Option<Guess>,
    pub notes: Vec<String>,
}

/// A column that is being read with one decimal mark.
struct Scan<'a> {
    column: NumberColumn,
    decimal: Decimal,
    evidence: Evidence<'a>,
    /// Each with its position.
    remarks: Vec<(usize, &'a str, Remark)>,
}

impl<'a> Scan<'a> {
    /// A few rows of each column in turn, so that the rows of a wide table stay in the cache.
    fn side_by_side(
        mut columns: Vec<impl Iterator<Item = &'a str>>,
        decimal: Decimal,
    ) -> Vec<Self> {
        let turn = (BATCH / columns.len().max(1)).max(FEWEST_ROWS_A_TURN);
        let mut scans: Vec<Self> =
            columns.iter().map(|cells| Self::new(cells.size_hint().0, decimal)).collect();
        let mut has_more = true;
        while has_more {
            has_more = false;
            for (scan, cells) in scans.iter_mut().zip(&mut columns) {
                has_more |= scan.take(cells, turn) == turn;
            }
        }
        scans
    }

    fn new(cells: usize, decimal: Decimal) -> Self {
        let column = NumberColumn { values: Vec::with_capacity(cells), ..NumberColumn::default() };
        Self { column, decimal, evidence: Evidence::default(), remarks: Vec::new() }
    }

    /// Takes at most `most` cells, and gives their number.
    #[inline(never)]
    fn take(&mut self, cells: &mut impl Iterator<Item = &'a str>, most: usize) -> usize {
        let before = self.column.values.len();
        let own_mark = if self.decimal == Decimal::Point { b'.' } else { b',' };
        let mut marked = 0;
        let mut small_whole = 0;
        // Unlike a `for` loop, this lets the compiler inline the fetching of each cell.
        cells.take(most).for_each(
            #[inline(always)]
            |cell| match ShortNumber::parse(cell) {
                Some(ShortNumber { value, mark: 0 }) => {
                    small_whole += usize::from(value < 1000.0 && value != 0.0);
                    self.column.values.push(value);
                }
                Some(ShortNumber { value, mark }) if mark == own_mark => {
                    marked += 1;
                    self.column.values.push(value);
                }
                _ => self.push(cell),
            },
        );
        self.evidence.add_counts(self.decimal, marked, small_whole);
        self.column.values.len() - before
    }

    #[inline(never)]
    fn push(&mut self, cell: &'a str) {
        let position = self.column.values.len();
        if cell.is_empty() {
            return self.column.values.push(f64::NAN);
        }
        let mut value = None;
        if let Some(written) = Written::parse(cell) {
            self.evidence.add(cell, written);
            if let Some(remark) = written.remark {
                self.remarks.push((position, cell, remark));
            }
            self.column.is_percent |= written.is_percent;
            value = written.read(self.decimal);
        }
        if value.is_none() && !is_missing(cell) {
            self.column.bad.push(position);
        }
        self.column.values.push(value.unwrap_or(f64::NAN));
    }

    /// Reads the `cells` again if they turn out to be durations, or to have the other mark.
    fn finish(
        mut self,
        name: &str,
        cells: impl Iterator<Item = &'a str> + Clone,
        chosen: Option<Decimal>,
        customary: impl FnOnce() -> Custom,
    ) -> Result<NumberColumn, Problem> {
        if !self.column.bad.is_empty()
            && let Some(durations) = NumberColumn::of_durations(name, cells.clone())
        {
            return Ok(durations);
        }
        let (decimal, guess) = match chosen {
            Some(_) => (chosen, None),
            None => self.evidence.settle(name, customary)?,
        };
        if let Some(decimal) = decimal.filter(|&decimal| decimal != self.decimal) {
            self = Self::side_by_side(vec![cells.clone()], decimal).remove(0);
        }
        if self.remarks.iter().any(|(_, cell, _)| could_be_unit(cell)) {
            self.column.reject_units(cells, &self.remarks);
        }
        self.column.note_remarks(name, &self.remarks);
        Ok(NumberColumn { decimal, guess, ..self.column })
    }
}

impl NumberColumn {
    /// Reads `cells` with the `chosen` mark, else the one they prove, else the `customary` one of
    /// their file. If it matters and none of these is known, asks.
    pub(crate) fn read<'a>(
        name: &str,
        cells: impl Iterator<Item = &'a str> + Clone,
        chosen: Option<Decimal>,
        customary: impl FnOnce() -> Custom,
    ) -> Result<Self, Problem> {
        let scan =
            Scan::side_by_side(vec![cells.clone()], chosen.unwrap_or(Decimal::Point)).remove(0);
        scan.finish(name, cells, chosen, customary)
    }

    /// The same for several named columns of one table, and faster than one by one.
    pub(crate) fn read_all<'a>(
        columns: Vec<(&str, impl Iterator<Item = &'a str> + Clone)>,
        chosen: Option<Decimal>,
        customary: impl Fn() -> Custom,
    ) -> Result<Vec<Self>, Problem> {
        let all_cells = columns.iter().map(|(_, cells)| cells.clone()).collect();
        let scans = Scan::side_by_side(all_cells, chosen.unwrap_or(Decimal::Point));
        let each = scans.into_iter().zip(columns);
        each.map(|(scan, (name, cells))| scan.finish(name, cells, chosen, &customary)).collect()
    }

    /// If most of the cells are durations. A plain number among them has no unit, unless it is 0.
    fn of_durations<'a>(name: &str, cells: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let durations = || cells.clone().filter_map(|cell| Some((cell, Duration::parse(cell)?)));
        let (example, Duration { length, .. }) = durations().next()?;
        let mut column = Self { is_average: names_average(name), ..Self::default() };
        for (position, cell) in cells.clone().enumerate() {
            let zero = (cell == "0").then_some(0.0);
            let value = Duration::parse(cell).map(|duration| duration.length).or(zero);
            if value.is_none() && !is_missing(cell) {
                column.bad.push(position);
            }
            column.values.push(value.unwrap_or(f64::NAN));
        }
        let unit = if durations().any(|(_, duration)| duration.has_three_parts) {
            "seconds"
        } else if names_hours(name) {
            "minutes"
        } else {
            "seconds (minutes, if they are hours and minutes)"
        };
        column.notes.push(format!(
            "The durations in {} are read as {unit}: {} is {length}.",
            quoted(name),
            quoted(example)
        ));
        (durations().count() > column.bad.len()).then_some(column)
    }

    /// Beside `900 m` or `2 min`, the letters of `1.2 b` and `30 s` are no flags.
    fn reject_units<'a>(
        &mut self,
        cells: impl Iterator<Item = &'a str>,
        remarks: &[(usize, &str, Remark)],
    ) {
        let has_unit = |(position, cell): (usize, &str)| {
            self.bad.binary_search(&position).is_ok()
                && cell.starts_with(|c: char| c.is_ascii_digit())
                && cell.ends_with(char::is_alphabetic)
        };
        if !cells.enumerate().any(has_unit) {
            return;
        }
        for &(position, ..) in remarks.iter().filter(|(_, cell, _)| could_be_unit(cell)) {
            self.values[position] = f64::NAN;
            self.bad.push(position);
        }
        self.bad.sort_unstable();
        self.bad.dedup();
    }

    fn note_remarks(&mut self, name: &str, remarks: &[(usize, &str, Remark)]) {
        for (kind, what) in
            [(Remark::Flag, "without the flag"), (Remark::Below, "as half the bound")]
        {
            let mut read = remarks.iter().filter(|&&(position, _, remark)| {
                remark == kind && !self.values[position].is_nan()
            });
            if let Some(&(position, cell, _)) = read.next() {
                self.notes.push(format!(
                    "Read {} in {} {what}: {} is {}.",
                    count(1 + read.count(), "value"),
                    quoted(name),
                    quoted(cell),
                    self.values[position]
                ));
            }
        }
    }
}

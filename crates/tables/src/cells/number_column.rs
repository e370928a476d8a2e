//! Settles a column's decimal mark from all its cells, and reads them.

use lookback_series::{
    OptionName, Problem,
    words::{count, quoted},
};

use super::{
    date,
    duration::{Duration, names_average, names_hours},
    flags::could_be_unit,
    number::{Remark, Written, is_missing},
    short_number::ShortNumber,
};
use crate::{Decimal, Guess, batches::in_batches};

/// So many cells with exactly three digits after a mark, and none with fewer, are no accident.
const ENOUGH_GROUPED: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct NumberColumn {
    /// NaN where the cell is missing or bad.
    pub values: Vec<f64>,
    /// The positions of the cells that are not numbers.
    pub bad: Vec<usize>,
    /// Percentages or average durations, which cannot be added up.
    pub is_percent: bool,
    /// The mark that its cells showed, if any did.
    pub decimal: Option<Decimal>,
    pub guess: Option<Guess>,
    pub notes: Vec<String>,
}

/// What the rest of a file says about the decimal mark.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Custom {
    proven: Option<Decimal>,
    /// That of a workbook or a comma-separated file.
    usual: Option<Decimal>,
}

impl Custom {
    /// From some `cells` of its columns of numbers.
    pub(crate) fn of<'a>(cells: impl Iterator<Item = &'a str>, delimiter: Option<u8>) -> Self {
        // The point of `01.2024` is no decimal mark.
        let is_month =
            |cell| matches!(date::Written::parse(cell), Some(date::Written::YearAnd(..)));
        let mut evidence = Evidence::default();
        for cell in cells.filter(|&cell| !is_month(cell)) {
            if let Some(written) = Written::parse(cell) {
                evidence.add(cell, written);
            }
        }
        let usual = matches!(delimiter, None | Some(b',')).then_some(Decimal::Point);
        Self { proven: evidence.proof(), usual }
    }
}

/// What the cells of a column say about its decimal mark.
#[derive(Default)]
struct Evidence<'a> {
    only_point: usize,
    only_comma: usize,
    /// Cells such as `1.234`, which either mark could explain.
    either: usize,
    example: Option<(&'a str, Written)>,
    /// Whole numbers too small for a thousands mark.
    small_whole: usize,
    remarks: Vec<(usize, &'a str, Remark)>,
}

impl<'a> Evidence<'a> {
    #[inline]
    fn add(&mut self, cell: &'a str, written: Written) {
        match (written.point, written.comma) {
            (Some(point), Some(comma)) if point == comma => {
                self.small_whole += usize::from(point.abs() < 1000.0 && point != 0.0)
            }
            (Some(_), Some(_)) => {
                self.either += 1;
                self.example.get_or_insert((cell, written));
            }
            (Some(_), None) => self.only_point += 1,
            (None, _) => self.only_comma += 1,
        }
    }

    /// The mark of the cells that only one mark explains.
    fn proof(&self) -> Option<Decimal> {
        let commoner =
            if self.only_comma > self.only_point { Decimal::Comma } else { Decimal::Point };
        (self.only_point + self.only_comma > 0).then_some(commoner)
    }

    /// Beside 987, a 1.234 has a thousands mark: a writer of three decimals would put 987.000.
    fn hint(&self) -> Option<Decimal> {
        let (_, written) =
            self.example.filter(|_| self.small_whole > 0 && self.either >= ENOUGH_GROUPED)?;
        Some(if written.comma?.abs() > written.point?.abs() {
            Decimal::Comma
        } else {
            Decimal::Point
        })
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
        let first_try = chosen.unwrap_or(Decimal::Point);
        let (mut column, mut evidence) = Self::read_as(cells.clone(), first_try);
        if !column.bad.is_empty()
            && let Some(durations) = Self::of_durations(name, cells.clone())
        {
            return Ok(durations);
        }
        let mut decimal = chosen.or(evidence.proof());
        let mut guess = None;
        if let (None, Some((cell, written))) = (decimal, evidence.example) {
            let Custom { proven, usual } = customary();
            let hint = evidence.hint();
            let mark = proven.or(hint).or(usual).ok_or_else(|| question(name, (cell, written)))?;
            if proven.is_none() || hint.is_some_and(|hint| hint != mark) {
                let read_as = written.read(mark).unwrap_or_default();
                guess = Some(Guess::DecimalMark { example: cell.into(), read_as, mark });
            }
            decimal = Some(mark);
        }
        if let Some(decimal) = decimal.filter(|&decimal| decimal != first_try) {
            (column, evidence) = Self::read_as(cells.clone(), decimal);
        }
        if evidence.remarks.iter().any(|(_, cell, _)| could_be_unit(cell)) {
            column.reject_units(cells, &evidence);
        }
        column.note_remarks(name, &evidence);
        Ok(Self { decimal, guess, ..column })
    }

    fn read_as<'a>(
        mut cells: impl Iterator<Item = &'a str>,
        decimal: Decimal,
    ) -> (Self, Evidence<'a>) {
        let (mut column, mut evidence) = (Self::default(), Evidence::default());
        column.values.reserve_exact(cells.size_hint().0);
        let own_mark = if decimal == Decimal::Point { b'.' } else { b',' };
        in_batches(|size| {
            let before = column.values.len();
            let (mut marked, mut small_whole) = (0, 0);
            // Unlike a `for` loop, this lets the compiler inline the fetching of each cell.
            cells.by_ref().take(size).for_each(
                #[inline(always)]
                |cell| match ShortNumber::parse(cell) {
                    Some(ShortNumber { value, mark: 0 }) => {
                        small_whole += usize::from(value < 1000.0 && value != 0.0);
                        column.values.push(value);
                    }
                    Some(ShortNumber { value, mark }) if mark == own_mark => {
                        marked += 1;
                        column.values.push(value);
                    }
                    _ => column.push(cell, decimal, &mut evidence),
                },
            );
            evidence.small_whole += small_whole;
            match decimal {
                Decimal::Point => evidence.only_point += marked,
                Decimal::Comma => evidence.only_comma += marked,
            }
            column.values.len() - before
        });
        (column, evidence)
    }

    #[inline(never)]
    fn push<'a>(&mut self, cell: &'a str, decimal: Decimal, evidence: &mut Evidence<'a>) {
        let position = self.values.len();
        let mut value = None;
        if let Some(written) = Written::parse(cell) {
            evidence.add(cell, written);
            if let Some(remark) = written.remark {
                evidence.remarks.push((position, cell, remark));
            }
            self.is_percent |= written.is_percent;
            value = written.read(decimal);
        }
        if value.is_none() && !is_missing(cell) {
            self.bad.push(position);
        }
        self.values.push(value.unwrap_or(f64::NAN));
    }

    /// If most of the cells are durations. A plain number among them has no unit, unless it is 0.
    fn of_durations<'a>(name: &str, cells: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let durations = || cells.clone().filter_map(|cell| Some((cell, Duration::parse(cell)?)));
        let (example, Duration { length, .. }) = durations().next()?;
        let mut column = Self { is_percent: names_average(name), ..Self::default() };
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
    fn reject_units<'a>(&mut self, cells: impl Iterator<Item = &'a str>, evidence: &Evidence) {
        let has_unit = |(position, cell): (usize, &str)| {
            self.bad.binary_search(&position).is_ok()
                && cell.starts_with(|c: char| c.is_ascii_digit())
                && cell.ends_with(char::is_alphabetic)
        };
        if !cells.enumerate().any(has_unit) {
            return;
        }
        for &(position, ..) in evidence.remarks.iter().filter(|(_, cell, _)| could_be_unit(cell)) {
            self.values[position] = f64::NAN;
            self.bad.push(position);
        }
        self.bad.sort_unstable();
        self.bad.dedup();
    }

    fn note_remarks(&mut self, name: &str, evidence: &Evidence) {
        for (kind, what) in
            [(Remark::Flag, "without the flag"), (Remark::Below, "as half the bound")]
        {
            let mut read = evidence.remarks.iter().filter(|&&(position, _, remark)| {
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

fn question(name: &str, (cell, written): (&str, Written)) -> Problem {
    let choice = |decimal: Decimal| {
        let value = written.read(decimal).unwrap_or_default();
        let size = if value.abs() < 1000.0 {
            "a number with decimals"
        } else {
            "a number in the thousands"
        };
        (decimal.to_string(), format!("{cell} is {value}, {size}"))
    };
    let message = format!(
        "The numbers in {}, such as {}, can be read two ways. Which is the decimal mark?",
        quoted(name),
        quoted(cell)
    );
    Problem::choose(OptionName::Decimal, message, [Decimal::Point, Decimal::Comma].map(choice))
}

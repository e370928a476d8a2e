//! Settles a column's decimal mark from all its cells, and reads them.

use lookback_series::{OptionName, Problem, words::quoted};

use super::number::{Written, is_missing};
use crate::{Decimal, batches::in_batches};

/// So many cells with exactly three digits after a mark, and none with fewer, are no accident.
const ENOUGH_GROUPED: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct NumberColumn {
    /// NaN where the cell is missing or bad.
    pub values: Vec<f64>,
    /// The positions of the cells that are not numbers.
    pub bad: Vec<usize>,
    pub is_percent: bool,
    /// The mark that its cells showed, if any did.
    pub decimal: Option<Decimal>,
}

/// What the cells of a column say about its decimal mark.
#[derive(Default)]
pub(crate) struct Evidence<'a> {
    only_point: usize,
    only_comma: usize,
    /// Cells such as `1.234`, which either mark could explain.
    either: usize,
    example: Option<(&'a str, Written)>,
    /// Whole numbers too small for a thousands mark.
    small_whole: usize,
}

impl<'a> Evidence<'a> {
    pub(crate) fn gather(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut evidence = Self::default();
        cells
            .filter_map(|cell| Some((cell, Written::parse(cell)?)))
            .for_each(|(cell, written)| evidence.add(cell, written));
        evidence
    }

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
    pub(crate) fn proof(&self) -> Option<Decimal> {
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
        customary: impl FnOnce() -> Option<Decimal>,
    ) -> Result<Self, Problem> {
        let first_try = chosen.unwrap_or(Decimal::Point);
        let (column, evidence) = Self::read_as(cells.clone(), first_try);
        let decimal = match (chosen.or(evidence.proof()).or(evidence.hint()), evidence.example) {
            (None, Some(example)) => Some(customary().ok_or_else(|| question(name, example))?),
            (decimal, _) => decimal,
        };
        let column = match decimal {
            Some(decimal) if decimal != first_try => Self::read_as(cells, decimal).0,
            _ => column,
        };
        Ok(Self { decimal, ..column })
    }

    fn read_as<'a>(
        mut cells: impl Iterator<Item = &'a str>,
        decimal: Decimal,
    ) -> (Self, Evidence<'a>) {
        let (mut column, mut evidence) = (Self::default(), Evidence::default());
        column.values.reserve_exact(cells.size_hint().0);
        let mut add = |cell: &'a str| {
            let value = Written::parse(cell).and_then(|written| {
                evidence.add(cell, written);
                column.is_percent |= written.is_percent;
                written.read(decimal)
            });
            if value.is_none() && !is_missing(cell) {
                column.bad.push(column.values.len());
            }
            column.values.push(value.unwrap_or(f64::NAN));
        };
        in_batches(|size| cells.by_ref().take(size).map(&mut add).count());
        (column, evidence)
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

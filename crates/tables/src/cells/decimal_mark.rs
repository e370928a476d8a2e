//! Settles a column's decimal mark from all its cells, and from the rest of its file.

use lookback_series::{OptionName, Problem, words::quoted};

use super::{date, number::Written};
use crate::{Decimal, Guess};

/// So many cells with exactly three digits after a mark, and none with fewer, are no accident.
const ENOUGH_GROUPED: usize = 8;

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
pub(super) struct Evidence<'a> {
    only_point: usize,
    only_comma: usize,
    /// Cells such as `1.234`, which either mark could explain.
    either: usize,
    example: Option<(&'a str, Written)>,
    /// Whole numbers too small for a thousands mark.
    small_whole: usize,
}

impl<'a> Evidence<'a> {
    pub(super) fn add(&mut self, cell: &'a str, written: Written) {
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

    /// Adds cells that only this `mark` explains, and small whole numbers.
    pub(super) fn add_counts(&mut self, mark: Decimal, marked: usize, small_whole: usize) {
        match mark {
            Decimal::Point => self.only_point += marked,
            Decimal::Comma => self.only_comma += marked,
        }
        self.small_whole += small_whole;
    }

    /// The mark, unless no cell has one. It is a guess unless it is proven here or in another column.
    pub(super) fn settle(
        &self,
        name: &str,
        customary: impl FnOnce() -> Custom,
    ) -> Result<(Option<Decimal>, Option<Guess>), Problem> {
        let (None, Some((cell, written))) = (self.proof(), self.example) else {
            return Ok((self.proof(), None));
        };
        let Custom { proven, usual } = customary();
        let hint = self.hint();
        let mark = proven.or(hint).or(usual).ok_or_else(|| question(name, (cell, written)))?;
        let is_guess = proven.is_none() || hint.is_some_and(|hint| hint != mark);
        let read_as = written.read(mark).unwrap_or_default();
        let guess = Guess::DecimalMark { example: cell.into(), read_as, mark };
        Ok((Some(mark), is_guess.then_some(guess)))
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

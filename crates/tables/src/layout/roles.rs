//! Keeps each column's role, and finds the inputs.

use lookback_series::{Problem, words::quoted};

use super::{
    dated_rows::DatedRows,
    frame::Frame,
    hints::{Hint, names_budget},
    values::holds_flags,
};
use crate::{
    Guess, Role,
    cells::{Kind, number::flag_as_digit, number_column::NumberColumn},
};

pub(super) struct Roles(Vec<Role>);

impl Roles {
    pub(super) fn new(frame: &Frame) -> Self {
        Self(vec![Role::Unused; frame.columns.len()])
    }

    pub(super) fn of(&self, column: usize) -> Role {
        self.0[column]
    }

    pub(super) fn free(&self) -> Vec<usize> {
        (0..self.0.len()).filter(|&column| self.0[column] == Role::Unused).collect()
    }

    pub(super) fn give(
        &mut self,
        frame: &Frame,
        columns: &[usize],
        role: Role,
    ) -> Result<(), Problem> {
        for &column in columns {
            if std::mem::replace(&mut self.0[column], role) != Role::Unused {
                let name = quoted(&frame.columns[column].name);
                return Err(Problem::new(format!(
                    "The column {name} is given two roles. It can be the id, the date, the value or an input."
                )));
            }
        }
        Ok(())
    }

    /// The columns that the user has `chosen` for a role, or else a `guess` among the free ones.
    pub(super) fn settle(
        &mut self,
        frame: &Frame,
        chosen: Option<Vec<usize>>,
        role: Role,
        guess: impl FnOnce(&[usize]) -> Result<Vec<usize>, Problem>,
    ) -> Result<Vec<usize>, Problem> {
        if let Some(columns) = chosen {
            return Ok(columns);
        }
        let columns = guess(&self.free())?;
        self.give(frame, &columns, role)?;
        Ok(columns)
    }
}

/// The `free` columns that have numbers or flags for dates after the file's last value.
/// A budget has them too, but is a plan to compare with.
pub(super) fn guess_inputs(
    frame: &Frame,
    free: &[usize],
    dated: &DatedRows,
    values: &[NumberColumn],
) -> (Vec<usize>, Vec<Guess>) {
    let could_drive = |&column: &usize| {
        let profile = &frame.columns[column];
        profile.hint.is_none_or(|hint| hint == Hint::Input || hint.is_value())
            && (profile.kind == Kind::Number
                || profile.kind == Kind::Text && holds_flags(frame, column))
    };
    let mut drivers: Vec<usize> = free.iter().copied().filter(could_drive).collect();
    if drivers.is_empty() || values.is_empty() {
        return Default::default();
    }
    let positions = 0..frame.rows.len();
    let has_value = |&at: &usize| values.iter().any(|column| !column.values[at].is_nan());
    let last = positions.clone().filter(has_value).map(|at| dated.stamp(at)).max().flatten();
    let future: Vec<u32> =
        positions.filter(|&at| dated.stamp(at) > last).map(|at| frame.rows[at]).collect();
    drivers.retain(|&column| {
        let cell = |&row: &u32| flag_as_digit(frame.table.cell(row as usize, column));
        future.iter().map(cell).any(|cell| Kind::of(cell) == Kind::Number)
    });
    let (budgets, inputs): (Vec<usize>, Vec<usize>) =
        drivers.into_iter().partition(|&column| names_budget(&frame.columns[column].name));
    let guesses = [
        (!inputs.is_empty()).then(|| Guess::Inputs { columns: frame.names(&inputs) }),
        (!budgets.is_empty()).then(|| Guess::Budgets {
            columns: frame.names(&budgets),
            inputs: frame.names(&inputs),
        }),
    ];
    (inputs, guesses.into_iter().flatten().collect())
}

//! The columns that name or describe the series. Each is gone through once.

use std::cell::OnceCell;

use foldhash::HashSet;
use lookback_series::{OptionName, Problem, words::quoted};

use super::{frame::Frame, hints::Hint, levels::Levels, observations::Label, spellings::folded};
use crate::{Blanks, Decision, Guess, Reach, cells::Kind, total_labels::mentions_total};

/// So many rows show whether a column is worth going through.
const FIRST_ROWS: usize = 200;

pub(super) struct Labels<'f, 'a> {
    frame: &'f Frame<'a>,
    time_columns: &'f [usize],
    blanks: Option<Blanks>,
    /// With the number of blanks that were filled.
    columns: Vec<OnceCell<(Levels<&'a str>, usize)>>,
}

impl<'f, 'a> Labels<'f, 'a> {
    pub(super) fn new(
        frame: &'f Frame<'a>,
        time_columns: &'f [usize],
        blanks: Option<Blanks>,
    ) -> Self {
        Self { frame, time_columns, blanks, columns: vec![OnceCell::new(); frame.columns.len()] }
    }

    pub(super) fn of(&self, column: usize) -> &Levels<&'a str> {
        &self.columns[column].get_or_init(|| self.read(column)).0
    }

    pub(super) fn joined(&self, columns: &[usize]) -> Levels<Vec<&'a str>> {
        Levels::joined(columns.iter().map(|&column| self.of(column).clone()), self.frame.rows.len())
    }

    fn read(&self, column: usize) -> (Levels<&'a str>, usize) {
        let written = Levels::of_column(self.frame, column);
        let blanks = self.frame.blanks_after_first(&written);
        let fills = blanks > 0
            && match self.blanks {
                Some(option) => option == Blanks::Fill,
                None => 4 * blanks > written.codes.len() && self.is_pivoted(column),
            };
        if fills { (self.frame.filled_down(column), blanks) } else { (written, 0) }
    }

    /// A pivot table writes a label once within the label to its left, and leaves all labels
    /// blank up to the first that changes. Its innermost labels, or its dates, are never blank.
    fn is_pivoted(&self, column: usize) -> bool {
        let Frame { table, rows, columns, .. } = self.frame;
        let is_text = |other: usize| {
            columns[other].kind == Kind::Text || columns[other].hint.is_some_and(Hint::is_id)
        };
        let has_inner = !self.time_columns.is_empty() || (column + 1..columns.len()).any(is_text);
        let mut in_block = HashSet::default();
        let (mut written, mut faults) = (0, 0);
        for row in rows.iter().map(|&row| row as usize) {
            let outer = || {
                (0..column)
                    .map(|other| (other, table.cell(row, other)))
                    .filter(|(_, cell)| !cell.is_empty())
            };
            let label = table.cell(row, column);
            if label.is_empty() {
                let names_row = |&(other, _): &(usize, &str)| !self.time_columns.contains(&other);
                let is_subtotal = outer().any(|(_, cell)| mentions_total(cell));
                faults += usize::from(!is_subtotal && outer().any(|one| names_row(&one)));
                continue;
            }
            if outer()
                .any(|(other, _)| row == 0 || table.cell(row - 1, other) != table.cell(row, other))
            {
                in_block.clear();
            }
            written += 1;
            faults += usize::from(!in_block.insert(label));
        }
        let follows_dates = self
            .time_columns
            .iter()
            .any(|&time| time < column && self.frame.cells(time).all(|cell| !cell.is_empty()));
        has_inner && !follows_dates && 20 * faults <= written
    }

    /// For the `columns` whose blanks were filled unasked.
    pub(super) fn decisions(&self, columns: &[usize]) -> Vec<Decision> {
        let decision = |&column: &usize| {
            let &(_, filled) = self.columns[column].get().filter(|_| self.blanks.is_none())?;
            let guess = Guess::FilledDown { column: self.frame.columns[column].name.clone() };
            (filled > 0)
                .then(|| Decision { guess, reach: Reach::rows(filled, self.frame.rows.len()) })
        };
        columns.iter().filter_map(decision).collect()
    }

    /// The `chosen` columns, or else those of the `free` ones that have one text in each series.
    /// `rows` gives each row's position and its series, of which there are `count`.
    pub(super) fn describing(
        &self,
        chosen: Option<&[usize]>,
        free: &[usize],
        rows: impl Iterator<Item = (usize, u32)> + Clone,
        count: usize,
    ) -> Result<(Vec<usize>, Vec<Label>), Problem> {
        let could_describe = |&column: &usize| {
            let profile = &self.frame.columns[column];
            let is_text = profile.kind == Kind::Text
                || profile.kind == Kind::Number && profile.hint.is_some_and(Hint::is_id);
            let cell = |(at, id): (usize, u32)| {
                (self.frame.table.cell(self.frame.rows[at] as usize, column), id)
            };
            is_text && one_each(rows.clone().take(FIRST_ROWS).map(cell), count).is_ok()
        };
        let guessed = || free.iter().copied().filter(could_describe).collect();
        let mut found = (Vec::new(), Vec::new());
        for column in chosen.map_or_else(guessed, |chosen| {
            chosen.iter().copied().filter(|column| free.contains(column)).collect::<Vec<_>>()
        }) {
            let name = &self.frame.columns[column].name;
            let Levels { codes, values } = self.of(column);
            match one_each(rows.clone().map(|(at, id)| (values[codes[at] as usize], id)), count) {
                Ok(texts) => {
                    found.0.push(column);
                    found.1.push(Label {
                        column: name.clone(),
                        of_ids: texts.into_iter().map(String::from).collect(),
                    });
                }
                Err([one, other]) if chosen.is_some() => {
                    let [name, one, other] = [name, one, other].map(quoted);
                    let message = format!(
                        "{name} is no label, because one series has both {one} and {other} in it. To split the series by it, make it an id."
                    );
                    return Err(Problem::at(OptionName::Groups, message));
                }
                Err(_) => {}
            }
        }
        Ok(found)
    }
}

/// Each series' text, or two that one series has. Blanks and other spellings do not count.
fn one_each<'a>(
    cells: impl Iterator<Item = (&'a str, u32)>,
    count: usize,
) -> Result<Vec<&'a str>, [&'a str; 2]> {
    let mut texts = vec![""; count];
    for (cell, id) in cells {
        let known = &mut texts[id as usize];
        if known.is_empty() {
            *known = cell;
        } else if !std::ptr::eq(*known, cell)
            && !cell.is_empty()
            && *known != cell
            && folded(known) != folded(cell)
        {
            return Err([known, cell]);
        }
    }
    Ok(texts)
}

impl<'a> Frame<'a> {
    /// How many of a column's cells are blank, if its first is not. The bare total at a table's
    /// foot does not count.
    pub(super) fn blanks_after_first(&self, levels: &Levels<&str>) -> usize {
        let blank = levels.values.iter().position(|label| label.is_empty());
        let Some(blank) = blank.filter(|&code| code > 0) else { return 0 };
        let blanks = levels.counts()[blank] as usize;
        let is_bare = |&row: &u32| {
            self.table
                .row(row as usize)
                .all(|cell| matches!(Kind::of(cell), Kind::Number | Kind::Missing))
        };
        let is_bare_total = blanks == 1
            && levels.codes.last() == Some(&(blank as u32))
            && self.rows.last().is_some_and(is_bare);
        if is_bare_total { 0 } else { blanks }
    }

    /// A column in which each blank takes the label above it.
    pub(super) fn filled_down(&self, column: usize) -> Levels<&'a str> {
        let mut above = "";
        Levels::new(self.cells(column).zip(&self.rows).map(|(label, &row)| {
            // The blanks to the right of a subtotal's label stand for "all".
            if label.is_empty() && self.table.row(row as usize).take(column).any(mentions_total) {
                return label;
            }
            above = if label.is_empty() { above } else { label };
            above
        }))
    }
}

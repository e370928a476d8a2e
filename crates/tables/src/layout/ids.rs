//! Finds the columns that tell one series from another.

use super::{frame::Frame, hints::Hint, levels::Levels};
use crate::cells::Kind;

/// When a table's rows fall, as levels.
#[derive(Clone, Copy)]
pub(super) struct Times<'a> {
    pub codes: &'a [u32],
    pub count: usize,
}

impl Times<'_> {
    /// Whether more than a few stray rows share their time with another.
    pub(super) fn repeat(self) -> bool {
        self.count * 10 < self.codes.len() * 9
    }

    /// The share of rows that are alone in their series and time.
    fn distinct_share<T>(self, series: &Levels<T>) -> f64 {
        let pairs = series.codes.iter().zip(self.codes);
        let mut keys: Vec<u64> =
            pairs.map(|(&series, &time)| u64::from(series) << 32 | u64::from(time)).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.len() as f64 / self.codes.len() as f64
    }
}

/// Chooses among the `free` columns the fewest that give each series one row a period. If none
/// do, the rows are order lines, and the series are their items.
pub(super) fn guess(frame: &Frame, free: &[usize], times: Option<Times>) -> Vec<usize> {
    let candidates = candidates(frame, free, times);
    let is_named = |column: usize| frame.columns[column].hint.is_some_and(Hint::is_id);
    let Some(times) = times else {
        let repeats =
            |&(_, levels): &&(usize, Levels<&str>)| levels.values.len() * 3 <= frame.rows.len();
        let named: Vec<usize> = candidates
            .iter()
            .filter(repeats)
            .map(|c| c.0)
            .filter(|&column| is_named(column))
            .collect();
        let first_text = || {
            candidates
                .iter()
                .filter(repeats)
                .map(|c| c.0)
                .find(|&column| frame.columns[column].kind == Kind::Text)
        };
        return if named.is_empty() { first_text().into_iter().collect() } else { named };
    };
    let named_or_constant = || {
        let fits = |(column, levels): &&(usize, Levels<&str>)| {
            is_named(*column) || levels.values.len() == 1
        };
        candidates.iter().find(fits).map(|candidate| candidate.0)
    };
    let share = |chosen: &[usize]| {
        let each = chosen.iter().map(|&index| &candidates[index].1);
        times.distinct_share(
            &each.fold(Levels::single(frame.rows.len()), |levels, column| levels.with(column)),
        )
    };

    let (mut chosen, mut reached) = (Vec::new(), times.count as f64 / times.codes.len() as f64);
    for (index, &(column, _)) in candidates.iter().enumerate() {
        if reached == 1.0 {
            break;
        }
        chosen.push(index);
        // A column that sets apart only a stray duplicate row is no id, unless its name says so.
        let least_gain = if is_named(column) { 0.0 } else { 0.02 };
        match share(&chosen) {
            share if share > reached + least_gain => reached = share,
            _ => drop(chosen.pop()),
        }
    }
    for position in (0..chosen.len().saturating_sub(1)).rev() {
        let without = [&chosen[..position], &chosen[position + 1..]].concat();
        if share(&without) >= reached {
            chosen = without;
        }
    }

    let mut columns: Vec<usize> = chosen.iter().map(|&index| candidates[index].0).collect();
    let is_label = |&column: &usize| is_named(column) || frame.columns[column].kind == Kind::Text;
    let series = if columns.len() > 1 || !columns.iter().all(is_label) {
        Levels::of_columns(frame, &columns).values.len()
    } else {
        1
    };
    let is_panel = series * times.count <= 5 * frame.rows.len();
    if !is_panel || reached < 0.9 {
        columns.retain(is_label);
        let are_all_named = columns.iter().all(|&column| is_named(column));
        if !(are_all_named && reached == 1.0) {
            columns.truncate(1);
        }
    }
    columns.sort_unstable();
    if columns.is_empty() { named_or_constant().into_iter().collect() } else { columns }
}

/// The columns that could be ids, the likeliest first.
fn candidates<'a>(
    frame: &Frame<'a>,
    free: &[usize],
    times: Option<Times>,
) -> Vec<(usize, Levels<&'a str>)> {
    let last_numeric = free.iter().rfind(|&&column| frame.columns[column].kind == Kind::Number);
    let has_named_value =
        free.iter().any(|&column| frame.columns[column].hint.is_some_and(Hint::is_value));
    let rank = |column: usize| {
        let profile = &frame.columns[column];
        let is_code = || frame.sample(column).all(|cell| !cell.contains(['.', ',']));
        let is_constant = || Levels::new(frame.sample(column)).values.len() == 1;
        // Where each date has one row, "Store 1" and "Store 2" head values.
        let could_be_id = || {
            is_code()
                && (has_named_value || last_numeric != Some(&column))
                && (times.is_some_and(Times::repeat)
                    || profile.hint.is_some()
                        && (is_constant() || times.is_none() && has_named_value))
        };
        match (profile.kind, profile.hint) {
            (Kind::Missing | Kind::Date | Kind::Time, _) => None,
            (Kind::Number, _) if !could_be_id() => None,
            (_, Some(Hint::Item)) => Some(0),
            (_, Some(Hint::Group)) => Some(1),
            (Kind::Text, None | Some(Hint::Quantity | Hint::Amount)) => Some(2),
            (_, Some(Hint::Record)) => Some(3),
            (Kind::Number, None) => Some(4),
            _ => None,
        }
    };
    let mut ranked: Vec<(usize, usize)> =
        free.iter().filter_map(|&column| Some((rank(column)?, column))).collect();
    ranked.sort_unstable();
    let rows = frame.rows.len();
    let periods = times.map_or(rows, |times| times.count);
    let with_levels = ranked
        .into_iter()
        .take(MOST_CANDIDATES)
        .map(|(rank, column)| (rank, column, Levels::of_column(frame, column)));
    // An order number has a row or two; a customer is a series only if it has rows in most periods.
    let makes_series = |(rank, _, levels): &(usize, usize, Levels<&str>)| match rank {
        3 => levels.values.len() > 1 && levels.values.len() * periods <= rows * 5 / 4,
        _ => levels.values.len() * 2 <= rows || levels.values.len() == 1,
    };
    with_levels.filter(makes_series).map(|(_, column, levels)| (column, levels)).collect()
}

const MOST_CANDIDATES: usize = 8;

//! Finds the columns that tell one series from another.

use super::{frame::Frame, hints::Hint, levels::Levels, roles::Roles};
use crate::{Role, cells::Kind};

const MOST_CANDIDATES: usize = 8;

/// With fewer rows than this alone in their series and time, the rows are order lines.
const REGULAR_SHARE: f64 = 0.9;

/// When a table's rows fall, as levels.
#[derive(Clone, Copy)]
pub(super) struct Times<'a> {
    pub codes: &'a [u32],
    /// How many different times there are.
    pub count: usize,
    /// No code is as high as this.
    pub limit: usize,
}

impl Times<'_> {
    /// Whether more than a few stray rows share their time with another.
    pub(super) fn repeat(self) -> bool {
        self.count * 10 < self.codes.len() * 9
    }

    /// The number of different pairs of series and time, as a share of the rows.
    fn distinct_share(self, ids: &[&Candidate]) -> f64 {
        let mut last_seen_in = vec![usize::MAX; self.limit];
        let mut distinct = 0;
        for (series, rows) in joined(ids, self.codes.len()).groups().iter().enumerate() {
            distinct += self.mark(rows, series, &mut last_seen_in);
        }
        distinct as f64 / self.codes.len() as f64
    }

    /// Marks the times of these rows as seen in a series, and counts those that are new to it.
    #[inline(never)]
    fn mark(self, rows: &[u32], series: usize, last_seen_in: &mut [usize]) -> usize {
        let is_new = |&&row: &&u32| {
            std::mem::replace(&mut last_seen_in[self.codes[row as usize] as usize], series)
                != series
        };
        rows.iter().filter(is_new).count()
    }
}

/// A column that could be an id.
struct Candidate<'a> {
    column: usize,
    levels: Levels<&'a str>,
    /// Its name is that of an id.
    is_named: bool,
    is_text: bool,
}

/// What speaks for a column as an id, from the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Item,
    Group,
    Text,
    Record,
    Code,
}

/// Chooses among the free columns the fewest that give each series one row a period. If none
/// do, the rows are order lines, and the series are their items. Gives each row's id too.
pub(super) fn guess<'a>(
    frame: &Frame<'a>,
    roles: &Roles,
    times: Option<Times>,
) -> (Vec<usize>, Levels<Vec<&'a str>>) {
    let (candidates, rows) = (candidates(frame, roles, times), frame.rows.len());
    let mut chosen = match times {
        Some(times) => with_dates(&candidates, times),
        None => without_dates(&candidates, rows),
    };
    chosen.sort_unstable_by_key(|candidate| candidate.column);
    (chosen.iter().map(|candidate| candidate.column).collect(), joined(&chosen, rows))
}

fn joined<'a>(ids: &[&Candidate<'a>], rows: usize) -> Levels<Vec<&'a str>> {
    Levels::joined(ids.iter().map(|candidate| candidate.levels.clone()), rows)
}

/// The named columns whose labels repeat, or else the first such column of text.
fn without_dates<'c, 'a>(candidates: &'c [Candidate<'a>], rows: usize) -> Vec<&'c Candidate<'a>> {
    let mut repeating = candidates.iter().filter(|one| one.levels.values.len() * 3 <= rows);
    let named: Vec<_> = repeating.clone().filter(|one| one.is_named).collect();
    if named.is_empty() { repeating.find(|one| one.is_text).into_iter().collect() } else { named }
}

fn with_dates<'c, 'a>(candidates: &'c [Candidate<'a>], times: Times) -> Vec<&'c Candidate<'a>> {
    let rows = times.codes.len();
    // Among times that hardly repeat, as those of orders, any column sets rows apart by chance.
    if let Some(named) = candidates.first().filter(|first| first.is_named && !times.repeat()) {
        return vec![named];
    }
    let (mut chosen, share) = fewest_that_separate(candidates, times);
    let is_label = |one: &&Candidate| one.is_named || one.is_text;
    // Enough columns tell any order lines apart, but into series that have hardly any rows.
    let is_sparse = || joined(&chosen, rows).values.len() > 5 * rows / times.count;
    let is_one_label = chosen.len() == 1 && chosen.iter().all(is_label);
    if !is_one_label && (share < REGULAR_SHARE || is_sparse()) {
        chosen.retain(is_label);
        if share < 1.0 || !chosen.iter().all(|one| one.is_named) {
            chosen.truncate(1);
        }
    }
    if chosen.is_empty() {
        chosen.extend(candidates.iter().find(|one| one.is_named || one.levels.values.len() == 1));
    }
    chosen
}

/// The candidates that it takes to set the rows of one time apart, and the share that they reach.
fn fewest_that_separate<'c, 'a>(
    candidates: &'c [Candidate<'a>],
    times: Times,
) -> (Vec<&'c Candidate<'a>>, f64) {
    let (mut chosen, mut reached) = (Vec::new(), times.count as f64 / times.codes.len() as f64);
    for candidate in candidates {
        if reached == 1.0 {
            break;
        }
        chosen.push(candidate);
        // A column that sets apart only a stray duplicate row is no id, unless its name says so.
        let least_gain = if candidate.is_named { 0.0 } else { 0.02 };
        match times.distinct_share(&chosen) {
            share if share > reached + least_gain => reached = share,
            _ => drop(chosen.pop()),
        }
    }
    // A later column may have made an earlier one needless, as a store does its region.
    for position in (0..chosen.len().saturating_sub(1)).rev() {
        let without = [&chosen[..position], &chosen[position + 1..]].concat();
        if times.distinct_share(&without) >= reached {
            chosen = without;
        }
    }
    (chosen, reached)
}

/// The columns that could be ids, the likeliest first.
fn candidates<'a>(frame: &Frame<'a>, roles: &Roles, times: Option<Times>) -> Vec<Candidate<'a>> {
    let rows = frame.rows.len();
    let periods = times.map_or(rows, |times| times.count);
    let candidate = |(claim, column): (Claim, usize)| {
        let profile = &frame.columns[column];
        let candidate = Candidate {
            column,
            levels: Levels::of_column(frame, column),
            is_named: profile.hint.is_some_and(Hint::is_id),
            is_text: profile.kind == Kind::Text,
        };
        let count = candidate.levels.values.len();
        // An order number has a row or two. A customer is a series only if it has rows in most
        // periods, or in many and never two in one.
        let fills = |share: f64| rows as f64 >= share * count as f64 * periods as f64;
        let is_regular = || {
            times.is_some_and(|times| times.repeat() && times.distinct_share(&[&candidate]) == 1.0)
        };
        let makes_series = match claim {
            Claim::Record => {
                count > 1 && (fills(0.8) || fills(0.3) && count * 4 <= rows && is_regular())
            }
            _ => count * 2 <= rows || count == 1,
        };
        makes_series.then_some(candidate)
    };
    claims(frame, roles, times).into_iter().take(MOST_CANDIDATES).filter_map(candidate).collect()
}

fn claims(frame: &Frame, roles: &Roles, times: Option<Times>) -> Vec<(Claim, usize)> {
    let free = roles.free();
    // Unless a name says otherwise, the last numbers that are not named as ids are the values.
    let numeric = || free.iter().filter(|&&column| frame.columns[column].kind == Kind::Number);
    let unnamed = numeric().rfind(|&&column| frame.columns[column].hint.is_none());
    let last_numeric = match numeric().next_back() {
        Some(&last) if frame.columns[last].hint.is_some_and(Hint::is_id) && unnamed.is_some() => {
            unnamed
        }
        last => last,
    };
    let has_named_value = (0..frame.columns.len()).any(|column| roles.of(column) == Role::Value)
        || free.iter().any(|&column| frame.columns[column].hint.is_some_and(Hint::is_value));
    let has_orders = free.iter().any(|&column| holds_order_numbers(frame, column));
    let holds_codes = |column: usize| {
        let hint = frame.columns[column].hint;
        // Where each date has one row, "Store 1" and "Store 2" head values.
        let is_constant = || {
            last_numeric.is_some_and(|&last| frame.columns[last].hint != hint)
                && Levels::new(frame.sample(column)).values.len() == 1
        };
        let is_named_beside_value = has_named_value && hint.is_some_and(Hint::is_id);
        let needs_an_id = times.is_some_and(Times::repeat)
            || is_named_beside_value && has_orders
            || hint.is_some() && (times.is_none() && has_named_value || is_constant());
        needs_an_id
            && (has_named_value || last_numeric != Some(&column))
            && (is_named_beside_value
                || frame.sample(column).all(|cell| !cell.contains(['.', ','])))
    };
    let claim = |column: usize| match (frame.columns[column].kind, frame.columns[column].hint) {
        (Kind::Missing | Kind::Time, _) => None,
        (Kind::Number, _) if !holds_codes(column) => None,
        (_, Some(Hint::Item)) => Some(Claim::Item),
        (_, Some(Hint::Group)) => Some(Claim::Group),
        (Kind::Text, None | Some(Hint::Quantity | Hint::Amount)) => Some(Claim::Text),
        (Kind::Date, _) => None,
        (_, Some(Hint::Record)) | (Kind::Text, _) => Some(Claim::Record),
        (Kind::Number, None) => Some(Claim::Code),
        _ => None,
    };
    let mut claims: Vec<_> =
        free.iter().filter_map(|&column| Some((claim(column)?, column))).collect();
    claims.sort_unstable();
    claims
}

/// Unlike a column of comments, it is always filled, and mostly with something new.
fn holds_order_numbers(frame: &Frame, column: usize) -> bool {
    let first_cells = || frame.cells(column).take(100);
    frame.columns[column].hint == Some(Hint::Record)
        && first_cells().all(|cell| !cell.is_empty())
        && Levels::new(first_cells()).values.len() * 20 > first_cells().count()
}

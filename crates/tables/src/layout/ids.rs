//! Finds the columns that tell one series from another.

use super::{
    frame::Frame, hints::Hint, labels::Labels, levels::Levels, logs::holds_order_numbers,
    roles::Roles,
};
use crate::{Guess, Role, cells::Kind};

/// Of all columns, and of those with numbers and a name that says nothing.
const MOST_CANDIDATES: usize = 32;
const MOST_CODES: usize = 8;

/// Orders that were due to share their series and time so often, and never do, are totals.
const DUE_REPEATS: f64 = 5.0;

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
        match ids {
            [one] => self.distinct_share_of(one.levels),
            _ => self.distinct_share_of(&joined(ids, self.codes.len())),
        }
    }

    fn distinct_share_of<T>(self, ids: &Levels<T>) -> f64 {
        let mut last_seen_in = vec![usize::MAX; self.limit];
        let mut distinct = 0;
        for (series, rows) in ids.groups().iter().enumerate() {
            distinct += self.mark(rows, series, &mut last_seen_in);
        }
        distinct as f64 / self.codes.len() as f64
    }

    /// How many pairs of rows would share their series and time, if the times fell at random.
    fn due_repeats<T>(self, ids: &Levels<T>) -> f64 {
        let pairs =
            ids.counts().into_iter().map(|rows| f64::from(rows) * f64::from(rows - 1) / 2.0);
        pairs.sum::<f64>() / self.count as f64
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
struct Candidate<'l, 'a> {
    column: usize,
    levels: &'l Levels<&'a str>,
    /// It is named as the party to an order is, and has rows in few periods.
    is_doubtful: bool,
    /// Its name is that of an id.
    is_named: bool,
    is_item: bool,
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

/// The columns that name the series, and each row's id.
pub(super) struct Ids<'a> {
    pub columns: Vec<usize>,
    pub levels: Levels<Vec<&'a str>>,
    /// Nearly every row is alone in its series and time.
    pub is_regular: bool,
    /// Other labels, by which the series could have been split.
    others: Vec<usize>,
}

impl<'a> Ids<'a> {
    pub(super) fn of_columns(
        labels: &Labels<'_, 'a>,
        columns: &[usize],
        times: Option<Times>,
    ) -> Self {
        let levels = labels.joined(columns);
        let is_regular =
            times.is_none_or(|times| times.distinct_share_of(&levels) >= REGULAR_SHARE);
        Self { columns: columns.into(), levels, is_regular, others: Vec::new() }
    }

    pub(super) fn of_headings(headings: Levels<&'a str>) -> Self {
        let levels = headings.map(|heading| vec![heading]);
        Self { columns: Vec::new(), levels, is_regular: true, others: Vec::new() }
    }

    /// If rows that differ in a label go into one series.
    pub(super) fn guess(&self, frame: &Frame, labels: &Labels<'_, 'a>) -> Option<Guess> {
        let splits = |&column: &usize| {
            self.levels.with(labels.of(column)).values.len() > self.levels.values.len()
        };
        let others: Vec<usize> = self.others.iter().copied().filter(splits).take(3).collect();
        (!others.is_empty()).then(|| Guess::Ids {
            columns: frame.names(&self.columns),
            others: frame.names(&others),
        })
    }
}

/// Chooses among the free columns the fewest that give each series one row a period. If none
/// do, the rows are order lines, and the series are their items.
pub(super) fn guess<'a>(
    frame: &Frame<'a>,
    labels: &Labels<'_, 'a>,
    roles: &Roles,
    times: Option<Times>,
) -> Ids<'a> {
    let all = candidates(frame, labels, roles, times);
    let sure: Vec<&Candidate> = all.iter().filter(|one| !one.is_doubtful).collect();
    let (mut chosen, share) = match times {
        Some(times) => with_dates(&sure, &all, times),
        None => (without_dates(&sure, frame.rows.len()), 1.0),
    };
    chosen.sort_unstable_by_key(|candidate| candidate.column);
    let columns: Vec<usize> = chosen.iter().map(|candidate| candidate.column).collect();
    let others = all.iter().filter(|one| one.is_label() && !columns.contains(&one.column));
    Ids {
        others: others.map(|one| one.column).collect(),
        levels: labels.joined(&columns),
        is_regular: share >= REGULAR_SHARE,
        columns,
    }
}

impl Candidate<'_, '_> {
    fn is_label(&self) -> bool {
        self.is_named || self.is_text
    }
}

type Choice<'c, 'a> = Vec<&'c Candidate<'c, 'a>>;

fn joined<'a>(ids: &[&Candidate<'_, 'a>], rows: usize) -> Levels<Vec<&'a str>> {
    Levels::joined(ids.iter().map(|candidate| candidate.levels.clone()), rows)
}

/// The named columns whose labels repeat, or else the first such column of text.
fn without_dates<'c, 'a>(candidates: &[&'c Candidate<'c, 'a>], rows: usize) -> Choice<'c, 'a> {
    let mut repeating =
        candidates.iter().copied().filter(|one| one.levels.values.len() * 3 <= rows);
    let named: Vec<_> = repeating.clone().filter(|one| one.is_named).collect();
    if named.is_empty() { repeating.find(|one| one.is_text).into_iter().collect() } else { named }
}

/// With the share of the rows that are alone in their series and time.
fn with_dates<'c, 'a>(
    sure: &[&'c Candidate<'c, 'a>],
    all: &'c [Candidate<'c, 'a>],
    times: Times,
) -> (Choice<'c, 'a>, f64) {
    let rows = times.codes.len();
    // Among times that hardly repeat, as those of orders, any column sets rows apart by chance.
    if let Some(&named) = sure.first().filter(|first| first.is_named && !times.repeat()) {
        return (vec![named], 1.0);
    }
    let (mut chosen, mut share) = fewest_that_separate(sure, times);
    let are_totals = |ids: &[&Candidate], share: f64| {
        share == 1.0 && times.due_repeats(&joined(ids, rows)) >= DUE_REPEATS
    };
    if share < 1.0 && sure.len() < all.len() {
        let (wider, reached) = fewest_that_separate(&all.iter().collect::<Vec<_>>(), times);
        // Series of a row or two are the orders themselves.
        if are_totals(&wider, reached) && 3 * joined(&wider, rows).values.len() <= rows {
            return (wider, reached);
        }
    }
    // Enough columns tell any order lines apart, but into series that have hardly any rows.
    let is_sparse = || {
        joined(&chosen, rows).values.len() > 5 * rows / times.count && !are_totals(&chosen, share)
    };
    let is_one_label = matches!(chosen.as_slice(), [one] if one.is_label());
    if !is_one_label && (share < REGULAR_SHARE || is_sparse()) {
        chosen.retain(|one| one.is_label());
        if share < 1.0 || !chosen.iter().all(|one| one.is_named) {
            chosen.truncate(1);
        }
        share = times.distinct_share(&chosen);
    }
    if chosen.is_empty() {
        chosen.extend(sure.iter().find(|one| one.is_named || one.levels.values.len() == 1));
    }
    (chosen, share)
}

/// The candidates that it takes to set the rows of one time apart, and the share that they reach.
fn fewest_that_separate<'c, 'a>(
    candidates: &[&'c Candidate<'c, 'a>],
    times: Times,
) -> (Choice<'c, 'a>, f64) {
    let (mut chosen, mut reached) = (Vec::new(), times.count as f64 / times.codes.len() as f64);
    for &candidate in candidates {
        if reached == 1.0 {
            break;
        }
        chosen.push(candidate);
        // A column that sets apart only a stray duplicate row is no id, unless its name says so.
        let least_gain = if candidate.is_named { 1.0 } else { 1.02 };
        match times.distinct_share(&chosen) {
            share if share > reached * least_gain => reached = share,
            _ => drop(chosen.pop()),
        }
    }
    // A later column may have made an earlier one needless, as a store does its region.
    for position in (0..chosen.len().saturating_sub(1)).rev() {
        let without = [&chosen[..position], &chosen[position + 1..]].concat();
        // Items that take turns in a store are not one item.
        let is_last_item = chosen[position].is_item && !without.iter().any(|one| one.is_item);
        let count = |ids: &[&Candidate]| joined(ids, times.codes.len()).values.len();
        if times.distinct_share(&without) >= reached
            && (!is_last_item || count(&without) == count(&chosen))
        {
            chosen = without;
        }
    }
    (chosen, reached)
}

/// The columns that could be ids, the likeliest first.
fn candidates<'l, 'a>(
    frame: &Frame<'a>,
    labels: &'l Labels<'_, 'a>,
    roles: &Roles,
    times: Option<Times>,
) -> Vec<Candidate<'l, 'a>> {
    let rows = frame.rows.len();
    let periods = times.map_or(rows, |times| times.count);
    let candidate = |(claim, column): (Claim, usize)| {
        let profile = &frame.columns[column];
        let candidate = Candidate {
            column,
            levels: labels.of(column),
            is_doubtful: false,
            is_named: profile.hint.is_some_and(Hint::is_id),
            is_item: claim == Claim::Item,
            is_text: profile.kind == Kind::Text,
        };
        let count = candidate.levels.values.len();
        // An order number has a row or two. A customer is a series only if it has rows in most
        // periods, or in many and never two in one.
        let fills = |share: f64| rows as f64 >= share * count as f64 * periods as f64;
        let is_regular = || {
            times.is_some_and(|times| times.repeat() && times.distinct_share(&[&candidate]) == 1.0)
        };
        if claim == Claim::Record {
            let is_sure = fills(0.8) || fills(0.3) && count * 4 <= rows && is_regular();
            let could_be = count > 1 && (is_sure || count * 3 <= rows);
            return could_be.then_some(Candidate { is_doubtful: !is_sure, ..candidate });
        }
        let is_snapshot = candidate.is_named && periods <= 2;
        (count * 2 <= rows || count == 1 || is_snapshot).then_some(candidate)
    };
    let mut claims = claims(frame, roles, times);
    let codes_start = claims.partition_point(|&(claim, _)| claim < Claim::Code);
    claims.truncate(MOST_CANDIDATES.min(codes_start + MOST_CODES));
    claims.into_iter().filter_map(candidate).collect()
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

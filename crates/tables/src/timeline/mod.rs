//! Puts dated records on one calendar, as series.

mod absence;
mod accumulate;
mod builder;
mod endings;
mod gaps;
mod grid;
mod notes;
mod partial;
mod records;
pub(crate) mod spacing;
mod tail;
mod totals;

pub use builder::MOST_PERIODS;
use builder::{Builder, Draft};
use foldhash::HashSet;
use grid::Grid;
use lookback_series::{Dataset, Period, Problem, Unlike};
use records::{Records, Repeats};

use crate::{
    Account, Accumulate, Decision, End, Guess, Keep, Reach, ReadOptions, Reading, Role, Shortfall,
    Table,
    layout::{Observations, hints::differ_in_measure},
};

pub(crate) fn assemble(
    table: &Table,
    observations: Observations,
    mut account: Account,
    options: &ReadOptions,
) -> Result<Reading, Problem> {
    let records = Records::new(&observations);
    let repeats = records.repeats(table);
    let mut grid = Grid::choose(&observations, &records, &repeats, options)?;
    let period = records.periods(grid.calendar);
    let builder = Builder {
        observations: &observations,
        calendar: grid.calendar,
        kept: grid.kept,
        period,
        accumulate: options.accumulate,
        are_alone: records.are_alone(grid.calendar),
    };
    let mut drafts = builder.drafts(&records)?;
    let mut empty = take_empty(&mut drafts);

    let mut decisions = observations.decisions.clone();
    decisions.append(&mut grid.decisions);
    let totals = totals::sort_out(&drafts, options.totals);
    leave_out(&mut drafts, &totals.is_left_out, &observations, &mut account);
    decisions.extend(totals.decisions);
    let are_rates = drafts.iter().all(|draft| draft.is_rate);
    account.accumulate = options.accumulate.unwrap_or(Accumulate::usual(are_rates));
    if options.accumulate.is_none() {
        decisions.extend(accumulation(&drafts, &grid, &repeats, &observations));
    }

    let absence = absence::judge(&drafts, grid.is_event_based(), grid.calendar);
    let gaps_are_zero = gaps::are_zero(absence, options);
    decisions.extend(cut_tail(&mut drafts, &mut grid, gaps_are_zero, options));
    empty.extend(take_empty(&mut drafts));

    let mut notes = observations.notes.clone();
    notes.extend(notes::about_periods(&grid, &repeats, account.accumulate));
    notes.extend(notes::left_out("for having no values", &empty));
    if drafts.is_empty() {
        return Err(Problem::new(format!("No series has a value. {}", notes.join(" "))));
    }
    account.periods =
        drafts.iter().map(|draft| draft.series.values.len() - draft.missing().count()).sum();
    account.sum = drafts.iter().map(|draft| draft.sum).sum();

    let end = shared_end(&drafts, &grid, options, &mut decisions);
    decisions.extend(gaps::settle(&mut drafts, &grid, absence, end, options)?);
    let end = end.and(drafts.iter().map(|draft| draft.series.end()).max());
    if let Some(end) = end {
        decisions.extend(endings::settle(&mut drafts, grid.calendar, end, options));
    }
    notes.extend(notes::about_gaps(&drafts, grid.calendar, options));
    gaps::fill_with_number(&mut drafts, options.setmissing);

    let unlike = unlike(&drafts, &observations, totals.is_nested);
    let dataset = Dataset { unlike, ..dataset(drafts, &grid, &observations) };
    Ok(Reading { dataset, account, decisions, notes })
}

/// Takes out the series that have no value, and gives their ids.
fn take_empty(drafts: &mut Vec<Draft>) -> Vec<String> {
    drafts.extract_if(.., |draft| draft.series.values.is_empty()).map(|draft| draft.id()).collect()
}

/// Takes out the totals, and marks their rows or columns in the account.
fn leave_out(
    drafts: &mut Vec<Draft>,
    is_total: &[bool],
    observations: &Observations,
    account: &mut Account,
) {
    let mut is_total = is_total.iter();
    let mut columns = HashSet::default();
    for total in drafts.extract_if(.., |_| is_total.next() == Some(&true)) {
        if observations.measures.len() == 1 {
            let rows = total.records.iter().map(|&record| observations.rows[record as usize]);
            account.left_out.extend(rows);
        } else if observations.ids.values.len() == 1 {
            columns.insert(total.measure.name.as_str());
        }
    }
    for column in &mut account.columns {
        if columns.contains(column.name.as_str()) {
            column.role = Role::Unused;
        }
    }
    account.left_out.sort_unstable();
    account.left_out.dedup();
}

/// How rows of one period were combined, where that is not plain.
fn accumulation(
    drafts: &[Draft],
    grid: &Grid,
    repeats: &Repeats,
    observations: &Observations,
) -> Option<Decision> {
    let has_rates = drafts.iter().any(|draft| draft.is_rate);
    let accumulate = Accumulate::usual(has_rates);
    match repeats.first.filter(|_| !grid.is_order_lines) {
        Some((id, stamp)) => {
            let parts = &observations.ids.values[id];
            let name = parts.first().unwrap_or(&observations.measures[0].name);
            let guess =
                Guess::Accumulated { accumulate, first_repeat: Some((name.clone(), stamp)) };
            Some(Decision { guess, reach: Reach::rows(repeats.count, observations.time.len()) })
        }
        None => (has_rates && (grid.is_rolled_up() || grid.is_order_lines))
            .then(|| Guess::Accumulated { accumulate, first_repeat: None }.into()),
    }
}

/// Leaves out the last periods if their values show that they are not over.
fn cut_tail(
    drafts: &mut [Draft],
    grid: &mut Grid,
    gaps_are_zero: bool,
    options: &ReadOptions,
) -> Vec<Decision> {
    let mut decisions = Vec::new();
    let whole = grid.kept;
    let zeros = match options.zeros {
        Some(Keep::Keep) => None,
        _ => tail::trailing_zeros(drafts, whole),
    };
    if let Some(tail::TrailingZeros { periods, have_not_happened }) = zeros {
        let are_dropped = have_not_happened || options.zeros == Some(Keep::Drop);
        if are_dropped {
            grid.kept.end = periods.start;
        }
        let reach = Reach::periods(periods.len(), whole.len());
        let guess = Guess::TrailingZeros { periods, are_dropped };
        decisions.extend(options.zeros.is_none().then_some(Decision { guess, reach }));
    }

    // Where the file has finer dates, they have told already, unless zeros stood in for its end.
    let is_open =
        options.partial.of(End::Last).is_none() && (!grid.is_rolled_up() || grid.kept != whole);
    let level = is_open.then(|| tail::shortfall(drafts, grid.kept, grid.calendar, gaps_are_zero));
    if let Some(tail::Shortfall { level, is_partial }) = level.flatten() {
        let period = grid.kept.last();
        let typed = options.partial;
        let guess = if is_partial {
            grid.kept.end = period;
            Guess::Partial { end: End::Last, period, evidence: Shortfall::Level(level), typed }
        } else {
            Guess::Slump { period, level, typed }
        };
        decisions.push(Decision { guess, reach: Reach::periods(1, whole.len()) });
    }
    if grid.kept != whole {
        for draft in drafts {
            draft.end_before(grid.kept.end);
            draft.sum = draft.series.present().sum();
        }
    }
    decisions
}

/// The period from which all series are forecast, unless each keeps its own end.
fn shared_end(
    drafts: &[Draft],
    grid: &Grid,
    options: &ReadOptions,
    decisions: &mut Vec<Decision>,
) -> Option<Period> {
    let end = grid.kept.end;
    match options.ended {
        Some(keep) => (keep == Keep::Drop).then_some(end),
        None if !grid.is_event_based() && endings::is_collection(drafts, grid.calendar, end) => {
            let is_dated = grid.calendar.interval != lookback_series::Interval::Numbered;
            decisions.extend(is_dated.then(|| Guess::OwnEnds.into()));
            None
        }
        None => Some(end),
    }
}

fn unlike(drafts: &[Draft], observations: &Observations, is_nested: bool) -> Option<Unlike> {
    let differs =
        |dimension: usize| differ_in_measure(drafts.iter().map(|draft| draft.levels[dimension]));
    if drafts.iter().any(|draft| draft.is_rate) {
        Some(Unlike::Rates)
    } else if observations.has_unlike_measures || (0..drafts[0].ids().len()).any(differs) {
        Some(Unlike::Measures)
    } else {
        is_nested.then_some(Unlike::Nested)
    }
}

fn dataset(drafts: Vec<Draft>, grid: &Grid, observations: &Observations) -> Dataset {
    let id_count = drafts[0].ids().len();
    let id_columns = (0..id_count).map(|dimension| observations.id_columns.get(dimension).cloned());
    let label_columns = observations.labels.iter().map(|label| Some(label.column.clone()));
    let columns = id_columns.chain(label_columns).collect();
    let (levels, series): (Vec<_>, Vec<_>) =
        drafts.into_iter().map(|draft| (draft.levels, draft.series)).unzip();
    Dataset::new(grid.calendar, columns, id_count, &levels, series)
}

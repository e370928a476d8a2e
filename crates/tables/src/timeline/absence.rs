//! What a period with no row means: that nothing happened, or that nothing is known.

use std::ops::Range;

use lookback_series::{
    Calendar, DAY, DAYS_IN_A_YEAR, Period, Periods,
    summary::{mean, median, present},
};

use super::builder::Draft;
use crate::Absence;

/// Fewer gaps than this show no habit of the file's.
const LEAST_GAPS: usize = 3;

/// Nor do they unless some series lacks this share of its periods.
const MANY: f64 = 0.03;

/// A series that lacks this share of its periods, in several gaps, is a slow seller.
const SPARSE_SHARE: f64 = 0.2;

/// Counts of this size that are often one are zero now and then.
const SMALL_COUNT: f64 = 5.0;

/// A value below this share of its series' median is near zero.
const NEAR_ZERO: f64 = 0.25;

/// The mean squared step of noise is twice its variance, and that of a level far less.
const SMOOTH: f64 = 0.4;

/// Gaps are closing times if so many come back a week later, and so many values do. Holidays do not.
const STAYS_CLOSED: f64 = 0.5;
const STAYS_OPEN: f64 = 0.85;

/// A stretch with no row at all is a hole in the export if it lasts this long, and so many rows
/// were due in it.
const SHORTEST_HOLE: i64 = 28 * DAY;
const ROWS_DUE: f64 = 20.0;

impl Draft<'_> {
    /// Whether the file has nothing to say of a period between its first value and its last.
    pub(super) fn is_absent(&self, position: usize) -> bool {
        self.series.values[position].is_nan() && !self.is_unknown(self.series.start + position)
    }

    /// Its runs of absent periods, by position.
    pub(super) fn gaps(&self) -> Vec<Range<usize>> {
        runs(self.missing().filter(|&position| self.is_absent(position)))
    }
}

fn runs(positions: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for position in positions {
        match runs.last_mut().filter(|run| run.end == position) {
            Some(run) => run.end += 1,
            None => runs.push(position..position + 1),
        }
    }
    runs
}

/// One judgment for the file, since one program wrote it.
pub(super) fn judge(drafts: &[Draft], is_order_lines: bool, calendar: Calendar) -> Absence {
    let counting = || drafts.iter().filter(|draft| draft.counts_up());
    if counting().next().is_none() {
        return Absence::NoCounts;
    }
    if is_order_lines {
        return Absence::OrderLines;
    }
    let (mut absent, mut gaps, mut like_zero) = (0, 0, 0);
    let mut has_many = false;
    for draft in counting() {
        let own = draft.gaps();
        let own_absent: usize = own.iter().map(ExactSizeIterator::len).sum();
        has_many |= own_absent as f64 >= MANY * draft.series.values.len() as f64;
        absent += own_absent;
        gaps += own.len();
        let values = &draft.series.values;
        let has_closing_times = |week| {
            share_repeated(values, week, true) > STAYS_CLOSED
                && share_repeated(values, week, false) > STAYS_OPEN
        };
        if own.is_empty() || calendar.week().is_some_and(has_closing_times) {
            continue;
        }
        if has_off_season(values, &own, calendar) {
            gaps += LEAST_GAPS;
            like_zero += own_absent;
        } else {
            like_zero += count_like_zero(values, &own, calendar.hours().slots);
        }
    }
    // Returns can cancel a period's sales, so a file without zero rows may still have a few zeros.
    let zeros = || counting().flat_map(|draft| &draft.series.values).filter(|&&value| value == 0.0);
    if absent > 0 && zeros().count() * 10 > absent {
        Absence::ZerosWritten
    } else if has_many && gaps >= LEAST_GAPS && 2 * like_zero >= absent {
        Absence::NoZerosWritten
    } else {
        Absence::Unproven
    }
}

/// The share of the missing periods, or of the others, that are so again a `cycle` later.
fn share_repeated(values: &[f64], cycle: usize, is_missing: bool) -> f64 {
    let pairs = values.iter().zip(values.iter().skip(cycle));
    let after = pairs.filter(|(before, _)| before.is_nan() == is_missing);
    let same = after.clone().filter(|(_, value)| value.is_nan() == is_missing);
    same.count() as f64 / after.count() as f64
}

/// Whether it has values in the same part of each year, and none for a quarter or more between.
fn has_off_season(values: &[f64], gaps: &[Range<usize>], calendar: Calendar) -> bool {
    let year = calendar.year().unwrap_or(calendar.season());
    // One gap alone must be most of a year.
    let shortest = if gaps.len() > 1 { year.div_ceil(4) } else { 2 * year / 3 };
    let is_season = |gap: &Range<usize>| (shortest.max(2)..year).contains(&gap.len());
    gaps.iter().any(is_season)
        && gaps.len() >= (values.len() - 1) / year
        && share_repeated(values, year, false) > STAYS_OPEN
}

/// Whether each value is close to the one before, as a level's are: it would not leap to zero and back.
fn is_smooth(values: &[f64]) -> bool {
    let centre = mean(present(values));
    let variance = mean(present(values).map(|value| (value - centre).powi(2)));
    let steps =
        present(values).zip(present(values).skip(1)).map(|(one, next)| (next - one).powi(2));
    present(values).count() >= 12 && mean(steps) < SMOOTH * variance
}

/// How many of the periods in a series' gaps look like periods without sales. A day has so many `slots`.
fn count_like_zero(values: &[f64], gaps: &[Range<usize>], slots: usize) -> usize {
    let mut present: Vec<f64> = present(values).collect();
    let usual = median(&mut present);
    let is_signed = present.iter().filter(|&&value| value < 0.0).count() * 5 > present.len();
    if is_signed {
        return 0;
    }
    let absent: usize = gaps.iter().map(ExactSizeIterator::len).sum();
    let is_sparse = gaps.len() >= LEAST_GAPS
        && absent as f64 >= SPARSE_SHARE * values.len() as f64
        && !is_smooth(values);
    let ones = present.iter().filter(|&&value| value == 1.0).count();
    let is_small = usual <= SMALL_COUNT && 10 * ones >= present.len();
    let borders_on_zero = |gap: &Range<usize>| {
        let neighbours = [gap.start.checked_sub(1), Some(gap.end)].into_iter().flatten();
        neighbours.filter_map(|at| values.get(at)).any(|&value| value <= NEAR_ZERO * usual)
    };
    // Any outage of a counter starts and ends at night.
    let is_outage = |gap: &Range<usize>| slots > 1 && gap.len() >= slots;
    let is_like_zero =
        |gap: &&Range<usize>| is_small || !is_outage(gap) && (is_sparse || borders_on_zero(gap));
    gaps.iter().filter(is_like_zero).map(ExactSizeIterator::len).sum()
}

/// The long stretches in which no series has a row, unless they come back each year as a season does.
pub(super) fn holes(drafts: &[Draft], span: Periods, calendar: Calendar) -> Vec<Periods> {
    let mut rows = vec![0_u32; span.len()];
    for Draft { series, .. } in drafts {
        let own = rows[span.positions(series.periods())].iter_mut().zip(&series.values);
        own.for_each(|(rows, value)| *rows += u32::from(!value.is_nan()));
    }
    let usual = f64::from(rows.iter().sum::<u32>()) / span.len() as f64;
    let time = |period: Period| calendar.start(period).0;
    let empty = runs((0..rows.len()).filter(|&at| rows[at] == 0));
    let long: Vec<Periods> = empty
        .into_iter()
        .map(|run| Periods::new(span.start + run.start, run.len()))
        .filter(|run| time(run.end) - time(run.start) >= SHORTEST_HOLE)
        .collect();
    let year = (DAYS_IN_A_YEAR * DAY as f64) as i64;
    let recurs = |run: &Periods| {
        let middle = time(run.start).midpoint(time(run.end));
        let holds =
            |other: &Periods, moment: i64| (time(other.start)..time(other.end)).contains(&moment);
        long.iter().any(|other| {
            other != run && (holds(other, middle - year) || holds(other, middle + year))
        })
    };
    long.iter()
        .copied()
        .filter(|run| usual * run.len() as f64 >= ROWS_DUE && !recurs(run))
        .collect()
}

//! Finds the few dates that lie far outside all the others, as a mistyped year does.

use lookback_series::{DAY, Stamp};

use crate::{Keep, timeline::spacing::Spacing};

const MOST_STRAYS: usize = 5;

/// A gap of so many usual steps, and so many days, sets apart any dates but a run of them.
const VAST: (i64, i64) = (24, 360);

/// A shorter one only sets apart single rows, and must be several times any gap within the file.
const WIDE: (i64, i64) = (6, 14);
const TIMES_THE_LONGEST: i64 = 3;

const LONGEST_CLOSURE: i64 = 5 * 365 * DAY;

/// Forgets them, and says for each of the `stamps` whether it was one. `codes` has each record's.
pub(super) fn take_out(
    stamps: &mut [Option<Stamp>],
    codes: &[u32],
    option: Option<Keep>,
) -> Vec<bool> {
    let kept = usual_span(stamps, codes).filter(|_| option != Some(Keep::Keep));
    let is_stray = |stamp: &mut Stamp| kept.as_ref().is_some_and(|kept| !kept.contains(stamp));
    stamps.iter_mut().map(|stamp| stamp.take_if(is_stray).is_some()).collect()
}

fn usual_span(stamps: &[Option<Stamp>], codes: &[u32]) -> Option<std::ops::RangeInclusive<Stamp>> {
    let spacing = Spacing::new(stamps.iter().flatten().copied());
    let usual = spacing.usual_gap()?;
    let sorted = spacing.stamps();
    let count = sorted.len();
    let most = MOST_STRAYS.min(count / 4);
    let gap_before = |at: usize| sorted[at].0 - sorted[at - 1].0;
    let longest = (most + 1..count - most).map(gap_before).max().unwrap_or(usual);
    let exceeds =
        |at: usize, (steps, days): (i64, i64)| gap_before(at) > (steps * usual).max(days * DAY);
    let is_wide = |at: usize| {
        usual < 300 * DAY && exceeds(at, WIDE) && gap_before(at) > TIMES_THE_LONGEST * longest
    };

    // A business that opens again has as many rows as before, on one date after another.
    let run_on = |strays: &[Stamp]| strays.windows(2).any(|pair| pair[1].0 - pair[0].0 <= longest);
    let are_isolated = |strays: &[Stamp]| {
        let is_stray =
            |&&code: &&u32| stamps[code as usize].is_some_and(|stamp| strays.contains(&stamp));
        let rows = codes.iter().filter(is_stray).count() as f64 / strays.len() as f64;
        let usual_rows = codes.len() as f64 / count as f64;
        let are_few = rows == 1.0
            || 4.0 * rows <= usual_rows
            || rows <= 5.0 && (rows - usual_rows).abs() > 0.1;
        are_few && (!run_on(strays) || 4.0 * rows <= usual_rows)
    };
    let sets_apart = |at: usize, strays: &[Stamp]| {
        let could_reopen = run_on(strays) && gap_before(at) < LONGEST_CLOSURE;
        exceeds(at, VAST) && !could_reopen || is_wide(at) && are_isolated(strays)
    };
    let starts = |&at: &usize| sets_apart(at, &sorted[..at]);
    let ends = |&at: &usize| sets_apart(at, &sorted[at..]);
    let first = (1..=most).rev().find(starts).unwrap_or(0);
    let end = (count - most..count).find(ends).unwrap_or(count);
    Some(sorted[first]..=sorted[end - 1])
}

//! Which series go on to the end of their file, and which have ended.

use foldhash::HashMap;
use lookback_series::{Calendar, DAY, Ending, Interval, Period};

use super::builder::Draft;
use crate::{Decision, Guess, Reach, ReadOptions};

/// A series is only late if it lacks no more than these periods, or those of these days.
const LATE_PERIODS: usize = 7;
const LATE_MONTHS: usize = 3;
const LATE_DAYS: i64 = 28;

fn allowed_lag(calendar: Calendar, end: Period) -> usize {
    let earlier = calendar.period(lookback_series::Stamp(calendar.start(end).0 - LATE_DAYS * DAY));
    let is_monthly = matches!(calendar.interval, Interval::Months { .. });
    let periods = if is_monthly { LATE_MONTHS } else { LATE_PERIODS };
    periods.max((end - earlier) as usize)
}

fn lag(draft: &Draft, end: Period) -> usize {
    (end - draft.series.end()) as usize
}

/// Whether the file is a collection of series from different times, and no one business's record:
/// few reach its end, and more end together in some earlier period.
pub(super) fn is_collection(drafts: &[Draft], calendar: Calendar, end: Period) -> bool {
    if calendar.interval == Interval::Numbered {
        return true;
    }
    let allowed = allowed_lag(calendar, end);
    let mut earlier = HashMap::<usize, usize>::default();
    for lag in drafts.iter().map(|draft| lag(draft, end)).filter(|&lag| lag > allowed) {
        *earlier.entry(lag).or_default() += 1;
    }
    let live = drafts.len() - earlier.values().sum::<usize>();
    10 * live < drafts.len() && earlier.values().any(|&count| count > live)
}

/// Gives each series that stops before the file's `end` its ending.
pub(super) fn settle(
    drafts: &mut [Draft],
    calendar: Calendar,
    end: Period,
    options: &ReadOptions,
) -> Vec<Decision> {
    let allowed = allowed_lag(calendar, end);
    for draft in drafts.iter_mut().filter(|draft| lag(draft, end) > 0) {
        // A seasonal item has been away as long before.
        let longest_gap = draft.gaps().iter().map(ExactSizeIterator::len).max().unwrap_or(0);
        let lag = lag(draft, end);
        let is_late = lag <= allowed.max(longest_gap + longest_gap / 2);
        draft.series.ending = if is_late { Ending::Late(lag) } else { Ending::Ended };
    }
    let decide = |is_meant: fn(Ending) -> bool, guess: fn(Vec<String>, Period) -> Guess| {
        let own = drafts.iter().filter(|draft| is_meant(draft.series.ending));
        let last = own.clone().next()?.series.end() - 1;
        let ids: Vec<String> = own.clone().map(Draft::id).collect();
        let reach = Reach::Series(ids.len(), Draft::share_of_volume(own, drafts));
        Some(Decision { guess: guess(ids, last), reach })
    };
    let ended = decide(|ending| ending == Ending::Ended, |ids, last| Guess::Ended { ids, last });
    let late =
        decide(|ending| matches!(ending, Ending::Late(_)), |ids, last| Guess::Late { ids, last });
    let guesses =
        [ended.filter(|_| options.ended.is_none()), late.filter(|_| options.absent.is_none())];
    guesses.into_iter().flatten().collect()
}

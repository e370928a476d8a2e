//! Weeks that are not ISO 8601's: counted as in the US, or dated by their last day.

use foldhash::HashSet;
use lookback_series::Stamp;

const SATURDAY: u8 = 6;

/// In lower case and without spaces or punctuation.
const ENDINGS: [&str; 9] = [
    "weekend",
    "wkend",
    "endofweek",
    "endingweek",
    "periodend",
    "weekto",
    "wochebis",
    "findesemaine",
    "semanaterminada",
];

/// The Sunday of a week as Excel's WEEKNUM counts them, if the year has that week.
pub(super) fn us_week_start(year: i32, week: u32) -> Option<Stamp> {
    let new_year = Stamp::from_date(year, 1, 1)?;
    let first = new_year.day() - i64::from(new_year.weekday());
    let start = Stamp::from_day(first + 7 * i64::from(week.checked_sub(1)?));
    (start.date().0 <= year).then_some(start)
}

/// The year and number of a day's US week. The week around New Year is week 1.
pub(crate) fn us_week(stamp: Stamp) -> (i32, i64) {
    let saturday = Stamp::from_day(stamp.day() + i64::from(SATURDAY - stamp.weekday()));
    let year = saturday.date().0;
    let first = us_week_start(year, 1).unwrap_or(saturday);
    (year, (saturday.day() - first.day()) / 7 + 1)
}

/// Whether years and week numbers are counted as in the US, where every year has a week 53 and
/// not one in five or six.
pub(super) fn are_us_weeks(weeks: impl Iterator<Item = (i32, u32)>) -> bool {
    let weeks: HashSet<(i32, u32)> = weeks.collect();
    let is_only_us = |&(year, week): &(i32, u32)| {
        Stamp::from_iso_week(year, week).is_none()
            && us_week_start(year, week).is_some()
            && weeks.contains(&(year, week - 1))
    };
    // A last week of one Sunday has no rows in a business that is closed then.
    let skips_week_53 = |&(year, week): &(i32, u32)| {
        week == 52
            && weeks.contains(&(year + 1, 1))
            && !weeks.contains(&(year, 53))
            && us_week_start(year, 53).is_some_and(|start| !start.is_month_end())
    };
    weeks.iter().any(is_only_us) && !weeks.iter().any(skips_week_53)
}

/// Whether a column's name, or the words before a date, say "week ending".
pub(super) fn say_week_ending(words: &str) -> bool {
    let words = words.to_lowercase();
    let but_weekends =
        words.split_whitespace().filter(|word| !["weekend", "weekends"].contains(word));
    let letters: String = but_weekends.flat_map(str::chars).filter(|c| c.is_alphabetic()).collect();
    let is_short_form = ["we", "wedate"].contains(&&*letters)
        || words.split([' ', '(', ')', ':']).any(|word| word == "w/e");
    is_short_form || ENDINGS.iter().any(|ending| letters.contains(ending))
}

/// Nearly all fall on one day of the week; a holiday may move a few.
pub(super) fn are_weekly(stamps: impl Iterator<Item = Stamp>) -> bool {
    let mut counts = [0_usize; 7];
    stamps.for_each(|stamp| counts[usize::from(stamp.weekday())] += 1);
    let all: usize = counts.iter().sum();
    all > 1 && counts.iter().any(|count| count * 10 >= all * 8)
}

//! Words what happened to the records on their way into periods.

use lookback_series::{
    Calendar, DAY, Fill, FillRule, Interval, Stamp, Weekdays,
    words::{count, list, quoted},
};

use super::{builder::Draft, grid::Grid, records::Repeats};
use crate::{Accumulate, ReadOptions};

pub(super) fn left_out(why: &str, ids: &[String]) -> Option<String> {
    (!ids.is_empty())
        .then(|| format!("Left out {why}: {}.", list(ids.iter().map(|id| quoted(id)), 5)))
}

pub(super) fn about_periods(grid: &Grid, repeats: &Repeats, accumulate: Accumulate) -> Vec<String> {
    let combined = accumulate.in_words();
    let unit = grid.calendar.interval.unit();
    let mut notes = Vec::new();
    if grid.is_rolled_up() && !grid.is_order_lines {
        let own = grid.natural.interval.unit();
        notes.push(format!("The file has a row each {own}. They were {combined} by {unit}."));
    }
    if repeats.exact > 0 {
        let rows = count(repeats.exact, "exact duplicate row");
        notes.push(format!(
            "Kept {rows}, the same as another in every cell. Remove any that were exported twice."
        ));
    }
    notes.extend(about_closed_times(grid.calendar));
    notes
}

fn about_closed_times(calendar: Calendar) -> Option<String> {
    const NAMES: [&str; 7] =
        ["Sundays", "Mondays", "Tuesdays", "Wednesdays", "Thursdays", "Fridays", "Saturdays"];
    let hours = calendar.hours();
    let mut closed: Vec<String> = match hours.days {
        Weekdays::MONDAY_TO_FRIDAY => vec!["weekends".into()],
        days => (0..7)
            .filter(|&day| !days.contains(day))
            .map(|day| NAMES[usize::from(day)].into())
            .collect(),
    };
    let open_for = hours.slots as i64 * calendar.interval.seconds();
    if matches!(calendar.interval, Interval::Minutes(_)) && open_for < DAY {
        let [closes, opens] =
            [hours.opens + open_for, hours.opens].map(|time| Stamp(time).format("%H:%M"));
        closed.push(format!("the hours from {closes} to {opens}"));
    }
    (!closed.is_empty())
        .then(|| format!("Taken as closed, because they never have a row: {}.", list(closed, 7)))
}

/// Of the missing values that no decision speaks of.
pub(super) fn about_gaps(
    drafts: &[Draft],
    calendar: Calendar,
    options: &ReadOptions,
) -> Option<String> {
    let fill = options.setmissing;
    let is_decided = fill.is_none() && options.absent.is_none();
    let gaps = |draft: &Draft| {
        let missing = draft.missing().filter(|&at| !(is_decided && draft.is_absent(at)));
        missing.map(|at| draft.series.start + at).collect::<Vec<_>>()
    };
    let mut gapped =
        drafts.iter().map(|draft| (draft, gaps(draft))).filter(|(_, gaps)| !gaps.is_empty());
    let (first, first_gaps) = gapped.next()?;
    let (series, periods) = gapped.fold((1, first_gaps.len()), |(series, periods), (_, gaps)| {
        (series + 1, periods + gaps.len())
    });
    let when = calendar.label(first_gaps[0]);
    let periods = calendar.interval.periods(periods);
    let whose = if drafts.len() > 1 {
        format!(" in {}, first {}", count(series, "series"), quoted(&first.id()))
    } else {
        ", first".into()
    };
    let treatment = match fill {
        Some(Fill::Number(0.0)) => "They count as zero.".into(),
        Some(Fill::Number(number)) => format!("They count as {number}."),
        None | Some(Fill::Rule(FillRule::Missing)) => "They count as missing, not as zero.".into(),
        Some(Fill::Rule(rule)) => format!(
            "These missing values are filled by {}, inside each window.",
            rule.keyword().to_uppercase()
        ),
    };
    Some(format!("No value for {periods}{whose} at {when}. {treatment}"))
}

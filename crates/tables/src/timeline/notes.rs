//! Words what happened to the records on their way into periods.

use lookback_series::{
    Calendar, DAY, Fill, FillRule, Interval, Series, Stamp, Weekdays,
    words::{count, list, quoted},
};

use super::{grid::Grid, records::Repeats};
use crate::{Accumulate, layout::Observations};

pub(super) fn left_out(why: &str, ids: &[String]) -> Option<String> {
    (!ids.is_empty())
        .then(|| format!("Left out {why}: {}.", list(ids.iter().map(|id| quoted(id)), 5)))
}

pub(super) fn about_periods(
    observations: &Observations,
    grid: &Grid,
    repeats: &Repeats,
    accumulate: Accumulate,
) -> Vec<String> {
    let (calendar, combined) = (grid.calendar, accumulate.in_words());
    let unit = calendar.interval.unit();
    let mut notes = Vec::new();
    if grid.is_order_lines {
        notes.push(format!(
            "The rows fall on irregular dates, as order lines do, and were {combined} by {unit}."
        ));
    } else if grid.is_rolled_up() {
        notes.push(format!(
            "The file has a row each {}. They were {combined} by {unit}.",
            grid.natural.interval.unit()
        ));
    }
    if let Some((id, stamp)) = repeats.first.filter(|_| !grid.is_order_lines) {
        let (rows, when) =
            (count(repeats.count, "duplicate row"), grid.natural.label(grid.natural.period(stamp)));
        let whose = observations.ids.values[id]
            .first()
            .map_or(String::new(), |id| format!(" in {}", quoted(id)));
        notes.push(format!("Found {rows}, with the same series and time as another, first at {when}{whose}. Rows of one period were {combined}."));
    }
    if repeats.exact > 0 {
        let rows = count(repeats.exact, "exact duplicate row");
        notes.push(format!(
            "Kept {rows}, the same as another in every cell. Remove any that were exported twice."
        ));
    }
    if !grid.incomplete.is_empty() {
        let starts = list(grid.incomplete.iter().map(|&period| calendar.label(period)), 2);
        notes.push(format!("Left out as incomplete, because the file covers only part of it: the {unit} from {starts}."));
    }
    notes.extend(about_closed_times(calendar));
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

pub(super) fn about_gaps(
    series: &[Series],
    calendar: Calendar,
    fill: Option<Fill>,
) -> Option<String> {
    let gaps = |series: &Series| series.values.len() - series.present().count();
    let gapped: Vec<&Series> = series.iter().filter(|series| gaps(series) > 0).collect();
    let first = gapped.first()?;
    let when = calendar.label(first.start + first.values.iter().position(|value| value.is_nan())?);
    let periods = calendar.interval.periods(gapped.iter().map(|series| gaps(series)).sum());
    let whose = if series.len() > 1 {
        format!(" in {}, first {}", count(gapped.len(), "series"), quoted(&first.id))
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

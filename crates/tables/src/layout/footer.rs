//! Tells a footer that holds a date and a number, such as "Printed, 2025-01-06, 1", from data.

use lookback_series::{Interval, Stamp};

use super::{dated_rows::DatedRows, frame::Frame, hints::has_word};
use crate::timeline::spacing::Spacing;

const MOST_ROWS: usize = 3;

const WORDS: &str = "printed generated exported created extracted updated page rows records copyright gedruckt erstellt seite stand";

/// How many of the last rows are one. All rows of the frame are dated.
pub(super) fn rows(frame: &Frame, dated: &DatedRows) -> usize {
    let Frame { table, rows, .. } = frame;
    if rows.len() <= 2 * MOST_ROWS {
        return 0;
    }
    let row = |at: usize| rows[at] as usize;
    let is_set_apart = |at: usize| table.is_blank(row(at) - 1) && row(at - 1) - row(0) == at - 1;
    let has_footer_word = |at: usize| table.row(row(at)).any(|cell| has_word(cell, WORDS));
    let is_footer = |&at: &usize| {
        let is_unlike = table.filled(row(at)) != table.filled(row(at - 1));
        let is_announced = has_footer_word(at) && !has_footer_word(at - 1);
        match (is_set_apart(at), is_announced) {
            (true, true) => true,
            (false, true) => at + 1 == rows.len() && (is_unlike || !continues(dated, at)),
            (true, false) => !continues(dated, at),
            (false, false) => false,
        }
    };
    (rows.len() - MOST_ROWS..rows.len()).find(is_footer).map_or(0, |at| rows.len() - at)
}

/// Whether a row's date is one of those above it, or follows them in their own rhythm.
fn continues(dated: &DatedRows, position: usize) -> bool {
    let above = Spacing::new((0..position).filter_map(|at| dated.stamp(at)));
    let Some((stamp, &last)) = dated.stamp(position).zip(above.stamps().last()) else {
        return false;
    };
    let calendar = above.natural(dated.dates.grain);
    let day_of_month = |stamp: Stamp| stamp.date().2;
    let is_in_step = match calendar.interval {
        Interval::Months { .. } => {
            day_of_month(stamp) == day_of_month(last) || stamp.is_month_end() && last.is_month_end()
        }
        Interval::Weeks { .. } => stamp.weekday() == last.weekday(),
        _ => true,
    };
    is_in_step && calendar.period(stamp) - calendar.period(last) <= 3
}

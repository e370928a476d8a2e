//! Days on which the business is closed. They teach nothing about open ones, and are forecast at zero.

use lookback_series::{
    EventKind, Stamp, Status,
    summary::{present, quantile},
};

use super::{
    frame::{Frame, Rows},
    terms::{FORCED, Role, Term},
};
use crate::{TermName, with_closures::are_closed};

/// A weekday or an occasion is closed if this many of its latest values are zero, or all that it
/// has. A guard.
const LATEST: usize = 6;

/// With more zeros than this on the other days, a zero says nothing about being closed. A guard.
const MOST_OTHER_ZEROS: f64 = 0.1;

/// This many zeros in a row are a shutdown, if other days are never near zero. A guard.
const SHORTEST_SHUTDOWN: usize = 3;

/// Those that the user declared, and those that the history shows.
#[derive(Clone)]
pub(super) struct Closures {
    /// Over the window and its future.
    pub is_closed: Vec<bool>,
    /// The terms that close the business.
    pub names: Vec<TermName>,
}

impl Closures {
    pub(super) fn new(frame: &Frame, terms: &[Term]) -> Self {
        let mut is_closed = are_closed(&frame.statuses);
        let shown = shown_closed(frame, terms);
        let shutdowns = shutdowns(frame);
        for term in shown.iter().copied().chain(&shutdowns) {
            term.times().iter().for_each(|&time| is_closed[time] = true);
        }
        // A closure that only touches its periods is an event like any other.
        let declared = terms.iter().filter(|term| {
            let mut times = term.times().iter();
            matches!(term.role, Role::Event { kind: EventKind::Closure, .. })
                && (term.times().is_empty() || times.any(|&time| frame.is_declared_closed(time)))
        });
        let closing = shown.into_iter().chain(declared).chain(&shutdowns);
        Self { is_closed, names: closing.filter_map(|term| term.name.clone()).collect() }
    }
}

/// The runs of zeros that are over, and the dates that lay in one in both of the last two years.
fn shutdowns(frame: &Frame) -> Option<Term> {
    let Frame { values, stretch, .. } = frame;
    if !frame.is_daily() || !values.contains(&0.0) {
        return None;
    }
    let mut open: Vec<f64> = present(values).filter(|&value| value != 0.0).collect();
    if 2 * open.len() < values.len()
        || quantile(&mut open, 0.02) < (0.2 * quantile(&mut open, 0.5)).max(5.0)
    {
        return None;
    }
    let runs = values.chunk_by(|a, b| a == b);
    let mut is_shut: Vec<bool> = runs
        .flat_map(|run| {
            std::iter::repeat_n(run[0] == 0.0 && run.len() >= SHORTEST_SHUTDOWN, run.len())
        })
        .collect();
    for (is_shut, &status) in is_shut.iter_mut().zip(&frame.statuses) {
        *is_shut &= status != Status::Excluded;
    }
    let reopened = is_shut.iter().rposition(|is_shut| !is_shut)?;
    let start = stretch.periods.start;
    let is_yearly = |time: usize| {
        let (year, month, day) = stretch.calendar.start(start + time).date();
        let dates = (1..).map_while(|years| Stamp::from_date(year - years, month, day));
        let positions = dates.map_while(|date| stretch.calendar.period(date).position_from(start));
        positions.filter_map(|at| is_shut.get(at)).take(2).filter(|&&is_shut| is_shut).count() == 2
    };
    let is_closed =
        |&time: &usize| is_shut.get(time) != Some(&false) && (time < reopened || is_yearly(time));
    let times: Vec<usize> = (0..frame.periods()).filter(is_closed).collect();
    let is_over = *times.last()? < values.len();
    let name = if is_over { TermName::PastShutdowns } else { TermName::YearlyShutdown };
    Some(Term::at(name, Role::Date, times, FORCED))
}

/// The weekdays and occasions whose latest values are all zero. Of slots, an occasion with no rows
/// counts too. An excluded period never does, even if a rule for gaps has made it zero.
fn shown_closed<'a>(frame: &Frame, terms: &'a [Term]) -> Vec<&'a Term> {
    let values = &frame.values;
    let is_shut = |term: &Term, apart_from: &[&Term]| {
        let least = match term.role {
            Role::Season => 3,
            Role::Holiday if term.name == Some(TermName::MajorHoliday) => 2,
            Role::Holiday | Role::Event { kind: EventKind::Ordinary, .. } => 1,
            _ => return false,
        };
        let takes_gaps = frame.rows == Rows::DaysOfSlots && term.role != Role::Season;
        let is_telling = |&time: &usize| {
            time < values.len()
                && frame.statuses[time] != Status::Excluded
                && (takes_gaps || !values[time].is_nan())
                && apart_from.iter().all(|other| other.times().binary_search(&time).is_err())
        };
        let past = term.times().iter().copied().rev().filter(is_telling);
        let latest: Vec<f64> = past.take(LATEST).map(|time| values[time]).collect();
        latest.len() >= least && latest.iter().all(|value| *value == 0.0 || value.is_nan())
    };
    // A holiday that falls on a closed weekday shows nothing.
    let weekdays: Vec<&Term> =
        terms.iter().filter(|term| term.role == Role::Season && is_shut(term, &[])).collect();
    let occasions =
        terms.iter().filter(|term| term.role != Role::Season && is_shut(term, &weekdays));
    let shut: Vec<&Term> = weekdays.iter().copied().chain(occasions).collect();
    let mut others = values.clone();
    shut.iter().for_each(|term| term.add_to(&mut others, f64::NAN));
    let zeros = present(&others).filter(|&value| value == 0.0).count();
    let open = present(&others).count() - zeros;
    if open > 0 && zeros as f64 <= MOST_OTHER_ZEROS * open as f64 { shut } else { Vec::new() }
}

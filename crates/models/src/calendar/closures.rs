//! Days on which the business is closed. They teach nothing about open ones, and are forecast at zero.

use lookback_series::{
    Stamp, Window,
    summary::{present, quantile},
};

use super::terms::{FORCED, Role, Term};
use crate::Setup;

/// A weekday or an occasion is closed if this many of its latest values are zero, or all that it has.
const LATEST: usize = 6;

/// With more zeros than this on the other days, a zero says nothing about being closed.
const MOST_OTHER_ZEROS: f64 = 0.1;

/// This many zeros in a row are a shutdown, if other days are never near zero.
const SHORTEST_SHUTDOWN: usize = 3;

fn is_declared(name: &str) -> bool {
    name.eq_ignore_ascii_case("closed")
}

/// The positions in a window of days or finer that the user has declared closed.
pub(crate) fn declared(window: &Window, setup: &Setup) -> Vec<usize> {
    let events = setup
        .events
        .own
        .iter()
        .filter(|event| is_declared(&event.name) && window.calendar.week().is_some());
    let times =
        events.flat_map(|event| &event.spans).flat_map(|&span| window.stretch().during(span));
    times.filter(|&time| time < window.values().len()).collect()
}

/// The runs of zeros that are over, and the dates that lay in one in both of the last two years.
pub(super) fn shutdowns(window: &Window) -> Option<Term> {
    let (values, stretch) = (window.values(), window.stretch());
    window.calendar.week().filter(|_| values.contains(&0.0))?;
    let mut open: Vec<f64> = present(values).filter(|&value| value != 0.0).collect();
    if 2 * open.len() < values.len()
        || quantile(&mut open, 0.02) < (0.2 * quantile(&mut open, 0.5)).max(5.0)
    {
        return None;
    }
    let runs = values.chunk_by(|a, b| a == b);
    let is_shut: Vec<bool> = runs
        .flat_map(|run| {
            std::iter::repeat_n(run[0] == 0.0 && run.len() >= SHORTEST_SHUTDOWN, run.len())
        })
        .collect();
    let reopened = is_shut.iter().rposition(|is_shut| !is_shut)?;
    let is_yearly = |time: usize| {
        let (year, month, day) = stretch.calendar.start(window.start + time).date();
        let dates = (1..).map_while(|back| Stamp::from_date(year - back, month, day));
        let positions =
            dates.map_while(|date| stretch.calendar.period(date).position_from(window.start));
        positions.filter_map(|at| is_shut.get(at)).take(2).filter(|&&is_shut| is_shut).count() == 2
    };
    let is_closed =
        |&time: &usize| is_shut.get(time) != Some(&false) && (time < reopened || is_yearly(time));
    let times: Vec<usize> = (0..values.len() + window.horizon).filter(is_closed).collect();
    let name = if times.last()? < &values.len() { "past shutdowns" } else { "the yearly shutdown" };
    Some(Term::at(name.into(), Role::Date, times, FORCED))
}

/// The terms whose periods are closed. Where `gaps_are_closed`, a holiday with no rows counts too.
pub(super) fn closed<'a>(
    terms: &'a [Term],
    values: &[f64],
    gaps_are_closed: bool,
) -> Vec<&'a Term> {
    let is_shut = |term: &Term, apart_from: &[&Term]| {
        let (least, takes_gaps) = match term.role {
            Role::Season => (3, false),
            Role::Occasion { .. } if term.name == super::holidays::MAJOR => (2, gaps_are_closed),
            Role::Occasion { .. } => (1, gaps_are_closed),
            _ => return false,
        };
        let past = term
            .times()
            .iter()
            .rev()
            .filter(|time| {
                apart_from.iter().all(|other| other.times().binary_search(time).is_err())
            })
            .filter_map(|&time| values.get(time))
            .filter(|value| takes_gaps || !value.is_nan());
        let latest: Vec<f64> = past.take(LATEST).copied().collect();
        latest.len() >= least && latest.iter().all(|value| *value == 0.0 || value.is_nan())
    };
    // A holiday that falls on a closed weekday shows nothing.
    let weekdays: Vec<&Term> =
        terms.iter().filter(|term| term.role == Role::Season && is_shut(term, &[])).collect();
    let occasions = terms.iter().filter(|term| {
        term.role != Role::Season && !is_declared(&term.name) && is_shut(term, &weekdays)
    });
    let shut: Vec<&Term> = weekdays.iter().copied().chain(occasions).collect();
    let mut others = values.to_vec();
    shut.iter().for_each(|term| term.add_to(&mut others, f64::NAN));
    let [zeros, open] = [true, false].map(|is_zero| {
        others.iter().filter(|value| !value.is_nan() && (**value == 0.0) == is_zero).count()
    });
    let is_telling = open > 0 && zeros as f64 <= MOST_OTHER_ZEROS * open as f64;
    let declared = terms.iter().filter(|term| is_declared(&term.name));
    shut.into_iter().filter(|_| is_telling).chain(declared).collect()
}

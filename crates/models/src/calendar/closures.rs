//! Days on which the business is closed. They teach nothing about open ones, and are forecast at zero.

use super::terms::{Role, Term};

/// A weekday or an occasion is closed if this many of its latest values are zero, or all that it has.
const LATEST: usize = 6;

/// With more zeros than this on the other days, a zero says nothing about being closed.
const MOST_OTHER_ZEROS: f64 = 0.1;

/// The terms whose periods are closed. Where `gaps_are_closed`, a holiday with no rows counts too.
pub(super) fn closed<'a>(
    terms: &'a [Term],
    values: &[f64],
    gaps_are_closed: bool,
) -> Vec<&'a Term> {
    let is_shut = |term: &&Term| {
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
            .filter_map(|&time| values.get(time))
            .filter(|value| takes_gaps || !value.is_nan());
        let latest: Vec<f64> = past.take(LATEST).copied().collect();
        latest.len() >= least && latest.iter().all(|value| *value == 0.0 || value.is_nan())
    };
    let shut: Vec<&Term> = terms.iter().filter(is_shut).collect();
    let mut others = values.to_vec();
    shut.iter().for_each(|term| term.add_to(&mut others, f64::NAN));
    let [zeros, open] = [true, false].map(|is_zero| {
        others.iter().filter(|value| !value.is_nan() && (**value == 0.0) == is_zero).count()
    });
    let is_telling = open > 0 && zeros as f64 <= MOST_OTHER_ZEROS * open as f64;
    let declared = terms.iter().filter(|term| term.name.eq_ignore_ascii_case("closed"));
    shut.into_iter().filter(|_| is_telling).chain(declared).collect()
}

//! Takes glaring pulses and level shifts out of a history, so that they pass for no trend or season.

use lookback_series::summary::median;

/// In robust standard deviations of the changes from one period to the next.
const GLARING: f64 = 5.0;

/// The level before and after a jump is the median of this many values.
const REACH: usize = 3;
const SHORTEST: usize = 12;

/// Corrects `values` for what stands out in the same values seasonally `adjusted`.
/// History before a shift is moved to the later level. Returns whether anything changed.
pub(super) fn clean(values: &mut [f64], adjusted: &mut [f64], scratch: &mut Vec<f64>) -> bool {
    if values.len() < SHORTEST {
        return false;
    }
    scratch.clear();
    scratch.extend(adjusted.windows(2).map(|pair| (pair[1] - pair[0]).abs()));
    // Where most changes are nil, the mean stands in for the median.
    let least = 0.3 * scratch.iter().sum::<f64>() / scratch.len() as f64;
    let limit = GLARING * 1.4826 * median(scratch).max(least);
    let level = |values: &[f64]| {
        let mut near = [0.0; REACH];
        near[..values.len()].copy_from_slice(values);
        median(&mut near[..values.len()])
    };
    let (mut shifts, mut has_changed) = (Vec::new(), false);
    for at in 1..values.len() - 1 {
        let jump = adjusted[at] - adjusted[at - 1];
        if jump.abs() <= limit || limit < 1e-9 * adjusted[at].abs() {
            continue;
        }
        let before = level(&adjusted[at.saturating_sub(REACH)..at]);
        let after = level(&adjusted[at + 1..values.len().min(at + 1 + REACH)]);
        let lasting = (after - before) / jump;
        if lasting.abs() < 0.3 {
            let excess = adjusted[at] - before.midpoint(after);
            (values[at], adjusted[at], has_changed) =
                (values[at] - excess, adjusted[at] - excess, true);
        } else if (0.7..1.5).contains(&lasting) && at + REACH < values.len() {
            shifts.push((at, jump));
        }
    }
    // Nothing tells yet whether a jump in the last value will last, so it counts as an ordinary one.
    let last = values.len() - 1;
    let jump = adjusted[last] - adjusted[last - 1];
    if jump.abs() > limit && limit >= 1e-9 * adjusted[last].abs() {
        values[last] -= jump - (limit / 2.0).copysign(jump);
        has_changed = true;
    }
    let mut moved: f64 = shifts.iter().map(|(_, jump)| jump).sum();
    let mut from = 0;
    for &(at, jump) in &shifts {
        values[from..at].iter_mut().for_each(|value| *value += moved);
        (from, moved) = (at, moved - jump);
    }
    has_changed || !shifts.is_empty()
}

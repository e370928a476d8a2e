//! Fills the periods that have no value, and says how.

use lookback_series::{Fill, Period, Periods, Problem};

use super::{
    absence,
    builder::{Draft, check_size},
    grid::Grid,
};
use crate::{Absence, Absent, Decision, Guess, Reach, ReadOptions};

/// By the user's word, or else by the file's `evidence`.
pub(super) fn are_zero(evidence: Absence, options: &ReadOptions) -> bool {
    options.absent.map_or(evidence.is_zero(), |absent| absent == Absent::Zero)
}

/// Makes absent periods zero where they mean that. If the series share an `end`,
/// the zeros run on to there.
pub(super) fn settle(
    drafts: &mut [Draft],
    grid: &Grid,
    evidence: Absence,
    end: Option<Period>,
    options: &ReadOptions,
) -> Result<Vec<Decision>, Problem> {
    let is_zero = are_zero(evidence, options);
    let takes_zeros = |draft: &Draft| is_zero && (options.absent.is_some() || draft.counts_up());
    if let Some(end) = end {
        let length = |draft: &Draft| (end - draft.series.start) as u64;
        check_size(drafts.iter().filter(|draft| takes_zeros(draft)).map(length).sum())?;
        drafts.iter_mut().filter(|draft| takes_zeros(draft)).for_each(|draft| extend(draft, end));
    }

    let is_guess = options.absent.is_none() && options.setmissing.is_none();
    let holes = if is_guess && is_zero {
        absence::holes(drafts, grid.kept, grid.calendar)
    } else {
        Vec::new()
    };
    let is_gap = |draft: &Draft, position: usize| {
        draft.is_absent(position)
            && !holes.iter().any(|hole| hole.contains(draft.series.start + position))
    };
    let periods: usize = drafts.iter().map(|draft| draft.series.values.len()).sum();
    let writes_zeros = options.absent.is_some() || options.setmissing.is_none();
    let (mut count, mut first) = (0, None);
    for draft in
        drafts.iter_mut().filter(|draft| draft.may_have_gaps && (!is_zero || takes_zeros(draft)))
    {
        for position in 0..draft.series.values.len() {
            if is_gap(draft, position) {
                count += 1;
                first.get_or_insert_with(|| (draft.id(), draft.series.start + position));
                if is_zero && writes_zeros {
                    draft.series.values[position] = 0.0;
                }
            }
        }
        if options.setmissing.is_none() {
            draft.end_before(draft.series.end());
        }
    }

    let absent = first.filter(|_| is_guess).map(|first| Decision {
        guess: Guess::Absent { evidence, first },
        reach: Reach::periods(count, periods),
    });
    let hole = |&periods: &Periods| Decision {
        guess: Guess::Hole { periods },
        reach: Reach::periods(periods.len(), grid.kept.len()),
    };
    Ok(absent.into_iter().chain(holes.iter().map(hole)).collect())
}

fn extend(draft: &mut Draft, end: Period) {
    draft.may_have_gaps |= draft.series.end() < end;
    let series = &mut draft.series;
    let length = (end - series.start) as usize;
    series.values.resize(length, f64::NAN);
    for input in &mut series.inputs {
        input.values.resize(length.max(input.values.len()), f64::NAN);
    }
}

/// A rule of SETMISSING is applied later, inside each window. A number needs no window.
pub(super) fn fill_with_number(drafts: &mut [Draft], fill: Option<Fill>) {
    if let Some(Fill::Number(number)) = fill {
        let values = drafts.iter_mut().flat_map(|draft| &mut draft.series.values);
        values.filter(|value| value.is_nan()).for_each(|value| *value = number);
    }
}

//! The advice in sentences that a manager understands.

use lookback_series::words::count;

use super::Advice;
use crate::history::Design;

/// Fills in the sentences. `tested` is how many series took part.
pub(super) fn worded(advice: Advice, design: &Design, tested: usize) -> Advice {
    let periods = |count: usize| design.fitting.calendar.duration(count);
    let own = count(advice.series.len(), "series");
    let is_all_own = advice.series.len() >= tested;
    let best = advice.ratios.iter().find(|ratio| Some(ratio.history) == advice.history);
    let (verdict, reason) = match (advice.series.as_slice(), best) {
        ([only], _) if is_all_own => (format!("Use the history from {}.", only.start), format!("The series changed then, and leaving out what came before cut the error by {:.0}%.", only.gain)),
        ([_, ..], _) if is_all_own => ("Start each series at its own date.".into(), format!("All {own} changed at some date, and what came before misleads.")),
        (_, Some(best)) => (format!("Use the last {}.", periods(best.history)), format!("That gave {:.0}% less error than all history.", 100.0 * (1.0 - best.ratio))),
        _ if advice.has_enough_data => ("Use all the history you have.".into(), "No shorter length did clearly better.".into()),
        _ => ("There is too little data to tell, so use all of it.".into(), "It takes about six tests that do not overlap; a higher last shift (SHIFTTO), more series or a longer history would give them.".into()),
    };
    let exceptions =
        (!advice.series.is_empty() && !is_all_own).then(|| match advice.series.len() {
            1 => "One series changed at some date, and starts there.".into(),
            _ => format!("{own} changed at some date, and start there."),
        });
    let longest = design.lengths[design.lengths.len() - 1];
    let enough = (advice.has_enough_data && !is_all_own).then(|| match advice.enough {
        Some(enough) => {
            format!("With {} a new item comes within 5% of that accuracy.", periods(enough))
        }
        None => {
            format!("Even {} is not enough to come within 5% of that accuracy.", periods(longest))
        }
    });
    let checked = advice.checked_gain.filter(|&gain| gain != 0.0).map(|gain| {
        let outcome = match gain {
            0.5.. => format!("{gain:.0}% less error on them than all history"),
            ..=-0.5 => format!("{:.0}% more error on them than all history", -gain),
            _ => "the same error on them as all history".into(),
        };
        format!(
            "Advice made without the last {} would have had {outcome}.",
            periods(design.periodvalid)
        )
    });
    let sentences: Vec<String> = [Some(verdict.clone()), Some(reason), exceptions, enough, checked]
        .into_iter()
        .flatten()
        .collect();
    Advice { text: sentences.join(" "), verdict, ..advice }
}

//! The advice, in sentences that a manager understands.

use lookback_series::words::count;
use serde::{Deserialize, Serialize, Serializer};

use crate::history::{self, Changepoint, Check, Ratio};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub text: String,
    /// The first sentence of `text`.
    pub verdict: String,
    /// The length to use; `None` for all history.
    #[serde(serialize_with = "length_or_all")]
    pub history: Option<usize>,
    pub has_enough_data: bool,
    /// The shortest length that comes within 5% of the advice's error.
    pub enough: Option<usize>,
    /// In percent: how much less error the advice, made without the last periods, had on them.
    pub checked_gain: Option<f64>,
    pub series: Vec<OwnStart>,
    pub ratios: Vec<Ratio>,
}

fn length_or_all<S: Serializer>(history: &Option<usize>, serializer: S) -> Result<S::Ok, S::Error> {
    match history {
        None if serializer.is_human_readable() => serializer.serialize_str("all"),
        _ => history.serialize(serializer),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnStart {
    pub id: String,
    /// Its place among the file's series.
    pub index: usize,
    pub start: String,
    /// In percent, how much less error that start had than all history.
    pub gain: f64,
}

impl Check {
    pub(super) fn own_start(&self, index: usize, changepoint: Changepoint) -> OwnStart {
        OwnStart {
            id: self.data.series(index).id.clone(),
            index,
            start: self.data.calendar().label(changepoint.start),
            gain: changepoint.gain,
        }
    }

    pub(crate) fn worded_advice(&self) -> Option<Advice> {
        let advice = self.advice.as_ref()?;
        let own_start = |(&index, &changepoint)| self.own_start(index, changepoint);
        let (verdict, details) = self.advice_sentences(advice);
        Some(Advice {
            text: format!("{verdict} {details}"),
            verdict,
            history: advice.history,
            has_enough_data: advice.has_enough_data,
            enough: advice.enough,
            checked_gain: advice.checked_gain,
            series: advice.changepoints.iter().map(own_start).collect(),
            ratios: advice.ratios.clone(),
        })
    }

    /// The verdict, and all that follows it.
    pub(super) fn advice_sentences(&self, advice: &history::Advice) -> (String, String) {
        let duration = |periods: usize| self.data.calendar().duration(periods);
        let changed = advice.changepoints.len();
        let have_all_changed = changed > 0 && changed >= advice.tested;
        let (verdict, reason) = self.verdict(advice, have_all_changed);
        let mut details = vec![reason];
        if !have_all_changed {
            if changed == 1 {
                details.push("One series changed at some date, and starts there.".into());
            } else if changed > 1 {
                let series = count(changed, "series");
                details.push(format!("{series} changed at some date, and start there."));
            }
            if let Some(enough) = advice.enough {
                let enough = duration(enough);
                details.push(format!("With {enough} a new item comes within 5% of that accuracy."));
            } else if advice.has_enough_data {
                let most = duration(self.plan.longest());
                details
                    .push(format!("Even {most} is not enough to come within 5% of that accuracy."));
            }
        }
        if let Some(gain) = advice.checked_gain.filter(|&gain| gain != 0.0) {
            let outcome = match gain {
                0.5.. => format!("{gain:.0}% less error on them than all history"),
                ..=-0.5 => format!("{:.0}% more error on them than all history", -gain),
                _ => "the same error on them as all history".into(),
            };
            let last = duration(self.plan.origins.periods);
            details.push(format!("Advice made without the last {last} would have had {outcome}."));
        }
        (verdict, details.join(" "))
    }

    /// With its reason.
    fn verdict(&self, advice: &history::Advice, have_all_changed: bool) -> (String, String) {
        let calendar = self.data.calendar();
        let changepoints: Vec<&Changepoint> = advice.changepoints.values().collect();
        let best = advice.ratios.iter().find(|ratio| Some(ratio.history) == advice.history);
        match (changepoints.as_slice(), best) {
            ([only], _) if have_all_changed => (
                format!("Use the history from {}.", calendar.label(only.start)),
                format!(
                    "The series changed then, and leaving out what came before cut the error by {:.0}%.",
                    only.gain
                ),
            ),
            (all, _) if have_all_changed => (
                "Start each series at its own date.".into(),
                format!(
                    "All {} changed at some date, and what came before misleads.",
                    count(all.len(), "series")
                ),
            ),
            (_, Some(best)) => (
                format!("Use the last {}.", calendar.duration(best.history)),
                format!("That gave {:.0}% less error than all history.", 100.0 * (1.0 - best.ratio)),
            ),
            _ if advice.has_enough_data => {
                ("Use all the history you have.".into(), "No shorter length did clearly better.".into())
            }
            _ => (
                "There is too little data to tell, so use all of it.".into(),
                "It takes about six tests that do not overlap; a higher last shift (SHIFTTO), more series or a longer history would give them.".into(),
            ),
        }
    }
}

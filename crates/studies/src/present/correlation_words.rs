//! What the four diagnostic plots say.

use lookback_models::numeric::correlation::Correlations;
use lookback_series::words::{count, list, p_value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CorrelationWords {
    pub acf: String,
    pub pacf: String,
    pub iacf: String,
    pub white_noise: String,
}

impl CorrelationWords {
    /// `subject` is what they are the correlations of, in the plural.
    pub(crate) fn new(found: &Correlations, season: usize, subject: &str) -> Self {
        if found.acf.is_empty() {
            let cannot = || {
                format!(
                    "This cannot be computed, because it needs four {subject} that are not all the same."
                )
            };
            return Self { acf: cannot(), pacf: cannot(), iacf: cannot(), white_noise: cannot() };
        }
        let spikes = |values: &[f64], se: &dyn Fn(usize) -> f64| -> Vec<usize> {
            (1..=values.len()).filter(|&lag| values[lag - 1].abs() > 2.0 * se(lag - 1)).collect()
        };
        let is_slow =
            |values: &[f64]| values.len() >= 6 && values[..6].iter().all(|&value| value > 0.3);
        let reading = |spikes: &[usize], kind: &str| {
            let run = spikes.iter().zip(1..).take_while(|(lag, expected)| *lag == expected).count();
            let terms = [
                (1..=3).contains(&run).then(|| count(run, &format!("{kind} term"))),
                (run > 3).then(|| format!("a mixed model rather than {run} {kind} terms")),
                (season > 1 && spikes.contains(&season) && run < season)
                    .then(|| format!("a seasonal {kind} term")),
            ];
            let lags = match spikes {
                [only] => format!("lag {only} stands out"),
                _ => format!("lags {} stand out", list(spikes, 5)),
            };
            match (spikes.len(), list(terms.into_iter().flatten(), 3)) {
                (0, _) => format!("No lag stands out, so nothing calls for {kind} terms."),
                (few, terms) if terms.is_empty() && few <= 1 + found.acf.len() / 12 => {
                    format!("Only {lags}; one lag in twenty does by chance.")
                }
                (_, terms) if terms.is_empty() => {
                    format!("Here {lags}, more than chance explains, but in no simple pattern.")
                }
                (_, terms) => format!("Here {lags}, which suggests {terms}."),
            }
        };
        let has_seasonal_peak = season > 2
            && found.acf.get(season - 1).is_some_and(|&seasonal_acf| {
                seasonal_acf > 0.5 && seasonal_acf > found.acf[season / 2] + 0.05
            });
        let white_noise = match found.ljung_box.last() {
            None => format!(
                "This cannot be computed, because the model has too many coefficients for so few {subject}."
            ),
            Some(test) if test.p < 0.05 => format!(
                "The {subject} are not white noise (p {} up to lag {}): there is a pattern to model.",
                p_value(test.p),
                test.lag
            ),
            Some(test) => format!(
                "The {subject} pass for white noise (p {} up to lag {}): no pattern is left to model.",
                p_value(test.p),
                test.lag
            ),
        };
        Self {
            acf: match (is_slow(&found.acf), has_seasonal_peak) {
                (true, false) => {
                    "They fade slowly, the mark of a trend or a wandering level: try a difference."
                        .into()
                }
                (_, true) if found.acf[..season].iter().all(|&r| r > 0.3) => format!(
                    "They fade slowly and peak again at lag {season}, the marks of a trend and a season: try both differences."
                ),
                (_, true) => format!(
                    "They peak again at lag {season}, the mark of a season: try a seasonal difference."
                ),
                _ => reading(&spikes(&found.acf, &|at| found.acf_se[at]), "moving-average"),
            },
            pacf: reading(&spikes(&found.pacf, &|_| found.se), "autoregressive"),
            iacf: if is_slow(&found.iacf) {
                "They fade slowly, the mark of one difference too many.".into()
            } else {
                reading(&spikes(&found.iacf, &|_| found.se), "autoregressive")
            },
            white_noise,
        }
    }
}

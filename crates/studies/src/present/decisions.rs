//! The guesses made in reading a file, as the public JSON and the pages have them.

use lookback_series::OptionName;
use lookback_tables::{Reading, Settlement};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decided {
    /// What was decided, on what evidence, and how much it touches.
    pub text: String,
    /// The option that settles it, the value that stands for the guess, and the other values.
    pub option: OptionName,
    pub value: String,
    pub alternatives: Vec<String>,
    /// What each alternative means, in the words of a button.
    pub meanings: Vec<String>,
    /// Of the rows, periods or volume that it touches, in percent.
    pub share: f64,
    /// Whether it belongs above an answer.
    pub matters: bool,
}

impl Decided {
    pub(super) fn all(reading: &Reading) -> Vec<Self> {
        let one = |decision: &lookback_tables::Decision| {
            let Settlement { option, value, alternatives } = decision.guess.settlement();
            let (alternatives, meanings) =
                alternatives.into_iter().map(|choice| (choice.value, choice.meaning)).unzip();
            Self {
                text: decision.in_words(reading.dataset.calendar),
                option,
                value,
                alternatives,
                meanings,
                share: 100.0 * decision.reach.share(),
                matters: decision.matters(),
            }
        };
        reading.decisions.iter().map(one).collect()
    }
}

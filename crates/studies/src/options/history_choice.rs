//! How much history a forecast is asked to use.

use std::str::FromStr;

use lookback_series::words::quoted;
use serde::{Deserialize, Serialize};

use super::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum HistoryChoice {
    All,
    /// What the history check advises.
    Recommended,
    /// A year if the file has it, and otherwise a number of periods.
    Number(usize),
    /// As `2020 periods`.
    Periods(usize),
    From(Moment),
}

impl FromStr for HistoryChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_lowercase();
        let count = |text: &str| text.trim().parse().ok().filter(|&count| count > 0);
        let choice = match lower.as_str() {
            "all" => Some(Self::All),
            "recommended" => Some(Self::Recommended),
            _ if lower.parse::<usize>().is_ok() => count(&lower).map(Self::Number),
            _ => match lower.strip_suffix("periods") {
                Some(number) => count(number).map(Self::Periods),
                None => Moment::parse(text).map(Self::From),
            },
        };
        choice.ok_or_else(|| {
            format!(
                "{} is not all, recommended, a number of periods, or a date such as 2021-03-01.",
                quoted(text)
            )
        })
    }
}

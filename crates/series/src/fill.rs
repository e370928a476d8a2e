//! SAS's SETMISSING: what stands in for a missing value.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{UnknownKeyword, keywords, summary};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fill {
    /// Known without looking at the data, so it holds for scored periods too.
    Number(f64),
    Rule(FillRule),
}

keywords! {
    /// Worked out inside each window, so that no later value leaks in.
    pub enum FillRule {
        Missing = "missing",
        Average = "average" | "avg" | "mean",
        Minimum = "minimum" | "min",
        Median = "median" | "med",
        Maximum = "maximum" | "max",
        First = "first",
        Last = "last",
        Previous = "previous" | "prev",
        Next = "next",
    }
}

impl FromStr for Fill {
    type Err = UnknownKeyword;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().parse::<f64>() {
            Ok(number) if number.abs() < crate::LARGEST_VALUE => Ok(Self::Number(number)),
            _ => text.parse().map(Self::Rule),
        }
    }
}

impl FillRule {
    /// Replaces the missing ones among `values`, as far as the others allow.
    pub fn apply(self, values: &mut [f64]) {
        let mut present = values.iter().copied().filter(|value| !value.is_nan());
        let constant = match self {
            Self::Missing => None,
            Self::Average => Some(summary::mean(present)),
            Self::Minimum => present.reduce(f64::min),
            Self::Median => Some(summary::median(&mut present.collect::<Vec<_>>())),
            Self::Maximum => present.reduce(f64::max),
            Self::First => present.next(),
            Self::Last => present.next_back(),
            Self::Previous => return carry(values.iter_mut()),
            Self::Next => return carry(values.iter_mut().rev()),
        };
        for value in values.iter_mut().filter(|value| value.is_nan()) {
            *value = constant.unwrap_or(f64::NAN);
        }
    }
}

fn carry<'a>(values: impl Iterator<Item = &'a mut f64>) {
    let mut carried = f64::NAN;
    for value in values {
        if value.is_nan() {
            *value = carried;
        }
        carried = *value;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_fills_a_gap_with_its_own_value() {
        let expected = [
            ("average", 5.0),
            ("min", 1.0),
            ("median", 4.0),
            ("max", 11.0),
            ("first", 2.0),
            ("last", 6.0),
            ("previous", 11.0),
            ("next", 1.0),
        ];
        for (name, filled) in expected {
            let mut values = [2.0, 11.0, f64::NAN, 1.0, 6.0];
            name.parse::<FillRule>().unwrap().apply(&mut values);
            assert_eq!(values, [2.0, 11.0, filled, 1.0, 6.0], "{name}");
        }
    }
}

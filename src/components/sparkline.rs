//! Charts small enough for a row of a list.

use std::{fmt::Write, ops::Range};

use leptos::prelude::*;
use lookback_series::summary::extremes;

#[component]
pub fn Sparkline(values: Vec<f64>) -> impl IntoView {
    view! {
        <svg class="sparkline" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            <path d=outline(&values) />
        </svg>
    }
}

/// A path through the values in a square of 100, broken where one is missing.
fn outline(values: &[f64]) -> String {
    let (low, high) = extremes(values);
    let mut path = String::new();
    let mut is_joined = false;
    for (index, &value) in values.iter().enumerate() {
        let x = 100.0 * index as f64 / (values.len() - 1).max(1) as f64;
        let y = if high > low { 100.0 * (high - value) / (high - low) } else { 50.0 };
        if !value.is_nan() {
            let _ = if is_joined {
                write!(path, "L{x:.1} {y:.0}")
            } else {
                write!(path, "M{x:.1} {y:.0}h0")
            };
        }
        is_joined = !value.is_nan();
    }
    path
}

/// A series' `span` and its `gaps` on a line from 0 to 1.
#[component]
pub fn GapStrip(span: Range<f64>, gaps: Vec<Range<f64>>) -> impl IntoView {
    let bar = |class: &'static str, part: Range<f64>| view! { <rect class=class x=part.start width=(part.end - part.start).max(0.008) height="1" /> };
    view! {
        <svg class="gap-strip" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
            {bar("covered", span)}
            {gaps.into_iter().map(|gap| bar("gap", gap)).collect_view()}
        </svg>
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_missing_value_breaks_the_line() {
        assert_eq!(
            super::outline(&[1.0, 3.0, f64::NAN, 2.0, 2.0]),
            "M0.0 100h0L25.0 0M75.0 50h0L100.0 50"
        );
    }
}

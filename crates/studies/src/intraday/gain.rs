//! A backtest of the model against allocation, on the user's own data.

use lookback_models::{ErrorMeasure, Family};
use lookback_series::{Series, summary::present, words::count};
use serde::{Deserialize, Serialize};

use super::Design;
use crate::fitter::Fitter;

const MOST_TESTS: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gain {
    pub text: String,
    pub stat: ErrorMeasure,
    /// The first day of each test, the earliest first, and each method's error in its slots.
    pub dates: Vec<String>,
    pub model: Vec<f64>,
    pub allocation: Vec<f64>,
}

impl Design {
    /// Each test is as long as the forecast, and together they take at most a third of the history.
    pub(super) fn gain(&self, fitter: &mut Fitter, series: &Series, origin: usize) -> Option<Gain> {
        let (calendar, slots) = (self.fitting.calendar, self.fitting.calendar.hours().slots);
        let spare = origin / slots / 3;
        let days = self.lead.min(spare);
        let (tests, horizon) = (spare.checked_div(days)?.min(MOST_TESTS), days * slots);
        // One quiet slot would decide a mean of percentages.
        let tested = &series.values[origin - tests * horizon..origin];
        let usual = lookback_series::summary::mean(present(tested));
        let stat = if tested.iter().any(|&value| value < 0.1 * usual.abs()) {
            ErrorMeasure::Wape
        } else {
            ErrorMeasure::Mape
        };
        let (mut allocation, mut rows) =
            (self.fitting.fitter_of(Family::Allocation.into()), Vec::new());
        for from in (1..=tests).rev().map(|test| origin - test * horizon) {
            let error = |fitter: &mut Fitter| {
                Some(stat.of(
                    &series.values[from..],
                    fitter.fit(series, 0..from, horizon).ok()?.forecast(),
                ))
                .filter(|error| error.is_finite())
            };
            rows.extend(
                error(fitter)
                    .zip(error(&mut allocation))
                    .map(|errors| (calendar.day_label(series.start + from as i64), errors)),
            );
        }
        let (dates, (model, allocation)): (Vec<_>, (Vec<f64>, Vec<f64>)) = rows.into_iter().unzip();
        let [own, other] =
            [&model, &allocation].map(|errors| errors.iter().sum::<f64>() / errors.len() as f64);
        let verdict = match 100.0 * (1.0 - own / other) {
            less @ 1.0.. => format!("{less:.0}% less error"),
            less @ ..-1.0 if less.is_finite() => format!("{:.0}% more error", -less),
            _ => "no real difference".into(),
        };
        let text = format!(
            "In {} of {} each, the slots were off by {} ({}), against {} for allocating by historical shares: {verdict}.",
            count(dates.len(), "test"),
            count(days, "day"),
            stat.display(own),
            stat.name(),
            stat.display(other)
        );
        (!dates.is_empty()).then_some(Gain { text, stat, dates, model, allocation })
    }
}

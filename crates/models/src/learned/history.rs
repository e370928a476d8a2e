//! A window on the working scale, kept so that a fit can be repeated on its earlier parts.

use lookback_series::{Window, summary::extremes};

use crate::{Terms, inverse::Inverse, regressors::Regressors};

pub(super) struct History {
    /// NaN where a value is missing.
    pub values: Vec<f64>,
    /// Over the window and its horizon.
    pub regressors: Regressors,
    pub inverse: Inverse,
    pub stays_above_zero: bool,
    /// The period of the first value.
    pub start: i64,
    pub season: usize,
    /// The periods in a week, for daily or finer data.
    pub week: Option<usize>,
    present: (f64, f64),
}

impl History {
    pub(super) fn new(window: &Window, may_take_logs: bool) -> Self {
        let (least, most) = extremes(window.values());
        let stays_above_zero = may_take_logs && least >= 0.0;
        let inverse = Inverse::suited_to(window.values(), may_take_logs);
        let mut regressors = Regressors::default();
        regressors.build(Terms { inputs: true, ..Terms::default() }, window, 0);
        Self {
            values: window.values().iter().map(|&value| inverse.forward(value)).collect(),
            regressors,
            inverse,
            stays_above_zero,
            start: window.start.0,
            season: window.season,
            week: window.calendar.week(),
            present: (least, most),
        }
    }

    /// Keeps a prediction near what was seen. The room on each side is the values' range at the
    /// window's end, and one more range for each further window's length.
    pub(super) fn bounded(&self, point: f64, time: usize) -> f64 {
        let (least, most) = self.present;
        let room = (most - least) * ((time + 1) as f64 / self.values.len() as f64).max(1.0);
        let floor = if self.stays_above_zero { (least - room).max(0.0) } else { least - room };
        point.max(self.inverse.forward(floor)).min(self.inverse.forward(most + room))
    }
}

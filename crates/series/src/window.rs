//! All that a model may know when it forecasts.

use crate::{Calendar, Interval, Stretch, summary::present};

/// Training values up to an origin. The held-out values cannot be reached from here.
#[derive(Clone, Copy, Debug)]
pub struct Window<'a> {
    pub(crate) values: &'a [f64],
    pub(crate) inputs: &'a [Vec<f64>],
    pub(crate) input_offset: usize,
    /// The period of the first value.
    pub start: i64,
    pub calendar: Calendar,
    /// Periods in a seasonal cycle; 1 for none.
    pub season: usize,
    /// How many periods are to be forecast.
    pub horizon: usize,
}

impl<'a> Window<'a> {
    /// Values with no dates and no inputs.
    pub fn plain(values: &'a [f64], season: usize, horizon: usize) -> Self {
        let calendar = Interval::Numbered.into();
        Self { values, inputs: &[], input_offset: 0, start: 0, calendar, season, horizon }
    }

    /// The training values. NaN marks a missing one.
    pub fn values(&self) -> &'a [f64] {
        self.values
    }

    /// How many values are not missing.
    pub fn present(&self) -> usize {
        present(self.values).count()
    }

    pub fn input_count(&self) -> usize {
        self.inputs.len()
    }

    /// An input from the window's start on. Inputs are known ahead, so it may pass the origin.
    pub fn input(&self, index: usize) -> &'a [f64] {
        self.inputs[index].get(self.input_offset..).unwrap_or_default()
    }

    /// Its periods and those of its horizon.
    pub fn stretch(&self) -> Stretch {
        Stretch {
            calendar: self.calendar,
            periods: self.start..self.start + (self.values.len() + self.horizon) as i64,
        }
    }

    /// With other inputs, which start with the window.
    pub fn with_inputs<'b>(&self, inputs: &'b [Vec<f64>]) -> Window<'b>
    where
        'a: 'b,
    {
        Window { inputs, input_offset: 0, ..*self }
    }

    /// The last input, and the window without it.
    pub fn split_last_input(&self) -> Option<(&'a [f64], Self)> {
        let (_, inputs) = self.inputs.split_last()?;
        Some((self.input(inputs.len()), Self { inputs, ..*self }))
    }

    /// The same periods with other values, such as their logarithms.
    pub fn with_values<'b>(&self, values: &'b [f64]) -> Window<'b>
    where
        'a: 'b,
    {
        Window { values, ..*self }
    }

    /// Without its first `count` periods.
    pub fn skip(&self, count: usize) -> Self {
        Self {
            values: &self.values[count..],
            input_offset: self.input_offset + count,
            start: self.start + count as i64,
            ..*self
        }
    }

    /// Without its last `count` periods, which become its horizon.
    pub fn holding_out(&self, count: usize) -> Self {
        Self { values: &self.values[..self.values.len() - count], horizon: count, ..*self }
    }

    /// From its first present value on, unless it has none.
    pub fn trimmed(&self) -> Option<Self> {
        Some(self.skip(self.values.iter().position(|value| !value.is_nan())?))
    }
}

//! All that a model may know when it forecasts.

use std::sync::Arc;

use crate::{
    Calendar, Declared, Input, InputRole, Interval, Period, Periods, Status, Stretch,
    summary::present,
};

/// Training values up to an origin. The held-out values cannot be reached from here.
#[derive(Clone, Copy, Debug)]
pub struct Window<'a> {
    pub(crate) values: &'a [f64],
    pub(crate) inputs: &'a [Input],
    pub(crate) input_offset: usize,
    pub(crate) declared: &'a Declared,
    /// The period of the first value.
    pub start: Period,
    pub calendar: Calendar,
    /// Periods in a seasonal cycle; 1 for none.
    pub season: usize,
    /// How many periods are to be forecast.
    pub horizon: usize,
}

/// An [`Input`] from a window's start on. Inputs are known ahead, so it may pass the origin.
#[derive(Clone, Copy, Debug)]
pub struct WindowInput<'a> {
    pub name: &'a Arc<str>,
    pub role: InputRole,
    pub values: &'a [f64],
}

impl<'a> Window<'a> {
    /// Values with no dates and no inputs.
    pub fn plain(values: &'a [f64], season: usize, horizon: usize) -> Self {
        Self {
            values,
            inputs: &[],
            input_offset: 0,
            declared: Declared::NONE,
            start: Period(0),
            calendar: Interval::Numbered.into(),
            season,
            horizon,
        }
    }

    /// The training values. NaN marks a missing one.
    pub fn values(&self) -> &'a [f64] {
        self.values
    }

    /// How many values are not missing.
    pub fn present(&self) -> usize {
        present(self.values).count()
    }

    /// One for each of its periods and those of its horizon.
    pub fn statuses(&self) -> Vec<Status> {
        self.declared.statuses(self.start, self.values, self.values.len() + self.horizon)
    }

    fn all_inputs(&self) -> impl Iterator<Item = WindowInput<'a>> + Clone + use<'a> {
        let offset = self.input_offset;
        self.inputs.iter().map(move |Input { name, role, values }| WindowInput {
            name,
            role: *role,
            values: values.get(offset..).unwrap_or_default(),
        })
    }

    /// The inputs that are regressors.
    pub fn inputs(&self) -> impl Iterator<Item = WindowInput<'a>> + Clone + use<'a> {
        self.all_inputs().filter(|input| input.role != InputRole::Baseline)
    }

    pub fn input_count(&self) -> usize {
        self.inputs().count()
    }

    /// The forecast to improve on.
    pub fn baseline(&self) -> Option<WindowInput<'a>> {
        self.all_inputs().find(|input| input.role == InputRole::Baseline)
    }

    /// Its periods and those of its horizon.
    pub fn stretch(&self) -> Stretch {
        Stretch {
            calendar: self.calendar,
            periods: Periods::new(self.start, self.values.len() + self.horizon),
        }
    }

    /// With other inputs, which start with the window.
    pub fn with_inputs<'b>(&self, inputs: &'b [Input]) -> Window<'b>
    where
        'a: 'b,
    {
        Window { inputs, input_offset: 0, ..*self }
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
            start: self.start + count,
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

//! The periods that a fitted model is asked about.

use crate::{Calendar, Declared, Input, Period, Periods, Status, Stretch, WindowInput};

/// What is known ahead of the periods after a [`Window`](crate::Window): their inputs and statuses.
#[derive(Clone, Copy, Debug)]
pub struct Future<'a> {
    pub(crate) inputs: &'a [Input],
    pub(crate) input_offset: usize,
    pub(crate) declared: &'a Declared,
    pub(crate) start: Period,
    pub(crate) calendar: Calendar,
    pub(crate) horizon: usize,
}

impl<'a> Future<'a> {
    /// How many periods are to be forecast.
    pub fn horizon(&self) -> usize {
        self.horizon
    }

    pub fn stretch(&self) -> Stretch {
        Stretch { calendar: self.calendar, periods: Periods::new(self.start, self.horizon) }
    }

    /// One for each period of the horizon.
    pub fn statuses(&self) -> Vec<Status> {
        self.statuses_of(self.stretch().periods)
    }

    /// The same for any periods, such as the rest of a day. No value is known here, so those with
    /// no declared status are missing.
    pub fn statuses_of(&self, periods: Periods) -> Vec<Status> {
        self.declared.statuses(periods.start, &[], periods.len())
    }

    /// The inputs that are regressors.
    pub fn inputs(&self) -> impl Iterator<Item = WindowInput<'a>> + Clone + use<'a> {
        WindowInput::regressors(self.inputs, self.input_offset)
    }

    /// The forecast to improve on.
    pub fn baseline(&self) -> Option<WindowInput<'a>> {
        WindowInput::baseline(self.inputs, self.input_offset)
    }

    /// A copy of its inputs and baseline over the horizon, to change and pass to [`Self::with_inputs`].
    pub fn to_inputs(&self) -> Vec<Input> {
        let copy = |input| WindowInput::new(input, self.input_offset).to_input(self.horizon);
        self.inputs.iter().map(copy).collect()
    }

    pub fn with_horizon(&self, horizon: usize) -> Self {
        Self { horizon, ..*self }
    }

    /// With other inputs, which start at its first period. A model finds its own by their names,
    /// and one that is absent or ends early keeps its last value.
    pub fn with_inputs<'b>(&self, inputs: &'b [Input]) -> Future<'b>
    where
        'a: 'b,
    {
        Future { inputs, input_offset: 0, ..*self }
    }
}

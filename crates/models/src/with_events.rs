//! Events as further inputs, for the models that have no calendar of their own.

use std::sync::Arc;

use lookback_series::{
    Event, Events, Future, Holiday, Holidays, Input, InputRole, Stretch, Window, summary::extremes,
};

use crate::{
    Description, Features, Fit, FitError, Model, ModelSpec, Prediction,
    design::{event_column, holiday_column},
};

enum Occasion {
    Event(Event),
    Holiday(Holiday),
}

pub(crate) struct WithEvents {
    inner: Box<dyn Model>,
    occasions: Vec<(Arc<str>, Occasion)>,
    /// Whether the model has terms of its own for the events of a window.
    has_own_terms: fn(&Window) -> bool,
    /// The occasions that became inputs.
    kept: Vec<usize>,
}

impl WithEvents {
    pub(crate) fn new(
        inner: Box<dyn Model>,
        events: &Events,
        has_own_terms: fn(&Window) -> bool,
    ) -> Self {
        let own = events.own.iter();
        let own = own.map(|event| (event.name.as_str().into(), Occasion::Event(event.clone())));
        let holidays = events.holidays.unwrap_or(Holidays::NONE).iter();
        let holidays = holidays.map(|holiday| (holiday.name().into(), Occasion::Holiday(holiday)));
        Self { inner, occasions: own.chain(holidays).collect(), has_own_terms, kept: Vec::new() }
    }

    fn input(&self, index: usize, stretch: &Stretch) -> Option<Input> {
        let (name, occasion) = &self.occasions[index];
        let values = match occasion {
            Occasion::Event(event) => event_column(stretch, event),
            Occasion::Holiday(holiday) => holiday_column(stretch, *holiday)?,
        };
        Some(Input { name: name.clone(), role: InputRole::Event, values })
    }
}

impl Model for WithEvents {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        self.kept.clear();
        if (self.has_own_terms)(&window) {
            return self.inner.estimate(window);
        }
        let stretch = window.stretch();
        let length = window.values().len();
        let mut inputs: Vec<Input> =
            window.inputs().map(|input| input.to_input(stretch.periods.len())).collect();
        for index in 0..self.occasions.len() {
            let Some(input) = self.input(index, &stretch) else { continue };
            let past = &input.values[..length];
            let (least, most) = extremes(past);
            if least < most && inputs.iter().all(|known| known.values.get(..length) != Some(past)) {
                inputs.push(input);
                self.kept.push(index);
            }
        }
        self.inner.estimate(window.with_inputs(&inputs))
    }
}

impl Fit for WithEvents {
    fn used(&self) -> ModelSpec {
        self.inner.used()
    }

    fn forecast(&self) -> &[f64] {
        self.inner.forecast()
    }

    fn fitted(&self) -> Vec<f64> {
        self.inner.fitted()
    }

    fn describe(&self) -> Description {
        self.inner.describe()
    }

    fn predict(&self, future: Future) -> Result<Prediction, FitError> {
        let stretch = future.stretch();
        let mut inputs = future.to_inputs();
        inputs.extend(self.kept.iter().filter_map(|&index| self.input(index, &stretch)));
        self.inner.predict(future.with_inputs(&inputs))
    }

    fn features(&self) -> Option<Features> {
        self.inner.features()
    }
}

//! Events as further inputs, for the models that have no calendar of their own.

use lookback_series::{Holidays, Input, InputRole, Span, Stretch, Window, summary::extremes};

use crate::{
    Description, Features, Fit, FitError, ForecastDistribution, Model, ModelSpec, Setup,
    auto::has_usual_season,
};

/// In a month or longer, Easter counts by the share of this many days before it.
const EASTER_SHOPPING: i64 = 8;

pub(crate) struct WithEvents {
    inner: Box<dyn Model>,
    setup: Setup,
    /// The model has its own calendar for days and finer.
    knows_days: bool,
    /// Of the events that became inputs, after this many of the window's own.
    names: Vec<String>,
    inputs: usize,
}

impl WithEvents {
    pub(crate) fn new(inner: Box<dyn Model>, setup: Setup, knows_days: bool) -> Self {
        Self { inner, setup, knows_days, names: Vec::new(), inputs: 0 }
    }

    fn name(&self, input: usize) -> Option<&String> {
        self.names.get(input.checked_sub(self.inputs)?)
    }
}

/// Each event with how much of it lies in each period. Where a period is a month or more, the
/// holidays that never leave their month are left to the season.
pub(crate) fn event_columns(
    stretch: &Stretch,
    holidays: Holidays,
    setup: &Setup,
) -> Vec<(String, Vec<f64>)> {
    let is_monthly = stretch.calendar.interval.seconds() > 28 * lookback_series::DAY;
    let column = |times: &mut dyn Iterator<Item = usize>, each: f64| {
        let mut column = vec![0.0; stretch.periods.len()];
        times.for_each(|time| column[time] += each);
        column
    };
    let kept = holidays
        .iter()
        .filter(|&holiday| !is_monthly || holiday == lookback_series::Holiday::Easter);
    let holidays = kept.map(|holiday| {
        let (days, before) = (
            stretch.years().filter_map(|year| holiday.observed(year)),
            if is_monthly { EASTER_SHOPPING - 1 } else { 0 },
        );
        let mut times = days.flat_map(|day| day - before..=day).flat_map(|day| stretch.on(day));
        (holiday.name().into(), column(&mut times, ((before + 1) as f64).recip()))
    });
    let own = setup.events.own.iter().map(|event| {
        // A week or a month counts the event's days.
        let pieces = |&span: &Span| -> Vec<usize> {
            match stretch.calendar.week() {
                Some(_) => stretch.during(span).collect(),
                None => {
                    (span.first.day()..=span.last.day()).flat_map(|day| stretch.on(day)).collect()
                }
            }
        };
        (event.name.clone(), column(&mut event.spans.iter().flat_map(pieces), 1.0))
    });
    own.chain(holidays).collect()
}

impl Model for WithEvents {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        (self.inputs, self.names) = (window.input_count(), Vec::new());
        if self.knows_days && has_usual_season(&window) {
            return self.inner.estimate(window);
        }
        let (stretch, length) = (window.stretch(), window.values().len());
        let own = |input: lookback_series::WindowInput| Input {
            name: input.name.clone(),
            role: input.role,
            values: input.values.iter().take(length + window.horizon).copied().collect(),
        };
        let mut columns: Vec<Input> = window.inputs().map(own).collect();
        for (name, column) in event_columns(
            &stretch,
            self.setup.events.holidays.unwrap_or(Holidays::NONE),
            &self.setup,
        ) {
            let (least, most) = extremes(&column[..length]);
            if least < most
                && columns.iter().all(|known| known.values.get(..length) != Some(&column[..length]))
            {
                columns.push(Input {
                    name: name.as_str().into(),
                    role: InputRole::Event,
                    values: column,
                });
                self.names.push(name);
            }
        }
        self.inner.estimate(window.with_inputs(&columns))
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
        let mut description = self.inner.describe();
        for parameter in &mut description.parameters {
            if let Some(name) = parameter.input.and_then(|input| self.name(input)) {
                (parameter.name, parameter.input, description.traits.events) =
                    (name.clone(), None, true);
            }
        }
        description.traits.inputs &= self.names.is_empty()
            || description.parameters.iter().any(|parameter| parameter.input.is_some());
        description
    }

    fn distribution(&self) -> ForecastDistribution {
        self.inner.distribution()
    }

    fn features(&self) -> Option<Features> {
        let mut features = self.inner.features()?;
        // The inputs are the last columns before the target.
        features
            .names
            .iter_mut()
            .rev()
            .skip(1)
            .zip(self.names.iter().rev())
            .for_each(|(own, name)| own.clone_from(name));
        Some(features)
    }
}

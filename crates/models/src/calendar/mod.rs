//! The calendar model: a regression on weekdays, the time of year, events, inputs and
//! interventions, with ARIMA errors. Data finer than a day is modelled by day, and then by slot.

mod closures;
mod daily;
mod days;
mod holidays;
mod intraday;
mod reasons;
mod search;
mod slots;
mod terms;

pub(crate) use closures::declared;
use daily::Daily;
use intraday::Intraday;
use lookback_series::Window;

use crate::{Fit, FitError, Model, Setup, auto::Auto, model::Delegate};

/// `None` for too short a window.
pub(crate) fn fit(window: Window, setup: &Setup) -> Option<Box<dyn Fit>> {
    Some(match window.calendar.hours().slots {
        1 => Box::new(Daily::new(&window, setup, false)?),
        _ => Box::new(Intraday::new(&window, setup)?),
    })
}

pub(crate) struct CalendarModel {
    setup: Setup,
    fit: Option<Box<dyn Fit>>,
    /// Answers when the history is too short.
    fallback: Auto,
}

impl CalendarModel {
    pub(crate) fn new(setup: Setup) -> Self {
        Self { fallback: Auto::new(setup.clone()), setup, fit: None }
    }
}

impl Model for CalendarModel {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        self.fit = fit(window, &self.setup);
        if self.fit.is_some() { Ok(()) } else { self.fallback.estimate(window) }
    }
}

impl Delegate for CalendarModel {
    fn chosen(&self) -> &dyn Fit {
        self.fit.as_deref().unwrap_or(&self.fallback)
    }
}

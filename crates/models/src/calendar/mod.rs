//! The calendar model: a regression on weekdays, the time of year, events, inputs and
//! interventions, with ARIMA errors. Data finer than a day is modelled by day, and then by slot.

mod closures;
mod daily;
mod days;
mod frame;
mod holidays;
mod intraday;
mod reasons;
mod search;
mod slots;
mod terms;

use daily::Daily;
use frame::Rows;
use intraday::Intraday;
use lookback_series::Window;

use crate::{Fit, FitError, Model, Setup, model::Delegate};

/// Of days or finer. Another season is one that the user chose, which the calendar model lacks.
pub(crate) fn has_usual_season(window: &Window) -> bool {
    let week = window.calendar.week();
    week.is_some_and(|week| [week, window.calendar.season()].contains(&window.season))
}

/// `None` for too short a window.
pub(crate) fn fit(window: Window, setup: &Setup) -> Option<Box<dyn Fit>> {
    Some(match window.calendar.hours().slots {
        1 => Box::new(Daily::new(&window, setup, Rows::Periods)?),
        _ => Box::new(Intraday::new(&window, setup)?),
    })
}

pub(crate) struct CalendarModel {
    setup: Setup,
    fit: Option<Box<dyn Fit>>,
    /// Answers when the history is too short.
    fallback: Box<dyn Model>,
}

impl CalendarModel {
    pub(crate) fn new(setup: Setup, fallback: Box<dyn Model>) -> Self {
        Self { setup, fit: None, fallback }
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
        self.fit.as_deref().unwrap_or(self.fallback.as_ref())
    }
}

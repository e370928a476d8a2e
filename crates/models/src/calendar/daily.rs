//! The calendar model of days, or of longer periods.

use std::borrow::Cow;

use lookback_series::{
    Future, Window,
    summary::{mean, present},
};

use super::{
    closures::Closures,
    frame::{Frame, Rows},
    search::{Kept, Room, Round, Search},
    terms::{self, Role, Shape, Term},
};
use crate::{
    Description, Family, Fit, FitError, ForecastDistribution, ModelSpec, OutlierKind, Prediction,
    Setup,
    arima::{Arima, ArimaSpec, Method},
    distribution::Covariance,
    inverse::{Inverse, are_small_counts},
    statespace::Filter,
};

/// The shortest history of longer periods, and of days. Guards.
const LEAST_VALUES: usize = 12;
const LEAST_WEEKS: usize = 2;

/// Over how many weeks the steady level is measured, and takes over its share of the forecast. Fitted.
const STEADY_WEEKS: usize = 26;
const FADING_WEEKS: usize = 8;

/// In standard errors. A guard: one freak must not widen every prediction interval.
const LARGEST_USUAL_PULSE: f64 = 10.0;

/// A fit, laid out over its window and one future.
#[derive(Clone)]
pub(super) struct Daily {
    pub frame: Frame,
    pub setup: Setup,
    pub inverse: Inverse,
    /// On the working scale, and missing on closed days.
    pub values: Vec<f64>,
    pub candidates: Vec<Term>,
    pub kept: Vec<Kept>,
    pub closures: Closures,
    pub errors: Arima,
    pub errors_ahead: Vec<f64>,
    /// The terms' sum over the window and its horizon.
    effects: Vec<f64>,
    floor: f64,
    forecast: Vec<f64>,
}

impl Daily {
    /// `None` for too short a window.
    pub(super) fn new(window: &Window, setup: &Setup, rows: Rows) -> Option<Self> {
        let least = window.calendar.week().map_or(LEAST_VALUES, |week| (LEAST_WEEKS * week).max(8));
        if window.present() < least {
            return None;
        }
        let frame = Frame::new(window, rows);
        let candidates = terms::all(&frame, setup);
        let closures = Closures::new(&frame, &candidates);
        let open: Vec<f64> = (frame.values.iter().zip(&closures.is_closed))
            .map(|(&value, &is_closed)| if is_closed { f64::NAN } else { value })
            .collect();
        if 2 * present(&open).count() < least {
            return None;
        }
        let inverse = Inverse::suited_to(&open, !setup.is_transformed && !are_small_counts(&open));
        let mut fit = Self {
            frame,
            setup: setup.clone(),
            inverse,
            values: open.iter().map(|&value| inverse.forward(value)).collect(),
            candidates,
            kept: Vec::new(),
            closures,
            errors: Arima::by(ArimaSpec::default(), Method::Rough),
            errors_ahead: Vec::new(),
            effects: Vec::new(),
            floor: if open.iter().any(|&value| value < 0.0) { f64::NEG_INFINITY } else { 0.0 },
            forecast: Vec::new(),
        };
        fit.estimate();
        fit.project(fit.errors.forecast().to_vec());
        Some(fit)
    }

    /// The same estimates, laid out over another future.
    pub(super) fn with_future(&self, future: &Future) -> Cow<'_, Self> {
        let Some(frame) = self.frame.with_future(future) else { return Cow::Borrowed(self) };
        let candidates = terms::all(&frame, &self.setup);
        let laid_out = |kept: &Kept| {
            let term = match kept.term.role {
                Role::Intervention(kind, position) => {
                    Term::intervention(kind, position, &frame, kept.term.t_threshold)
                }
                _ => candidates.iter().find(|term| term.is(&kept.term))?.clone(),
            };
            Some(Kept { term, ..*kept })
        };
        let mut fit = Self {
            kept: self.kept.iter().filter_map(laid_out).collect(),
            closures: Closures::new(&frame, &candidates),
            frame,
            candidates,
            ..self.clone()
        };
        fit.add_up_terms();
        // The days before an event at the future's start lie in the window, which stays as fitted.
        let length = self.values.len();
        fit.effects[..length].copy_from_slice(&self.effects[..length]);
        fit.project(self.errors.forecast_of(future));
        Cow::Owned(fit)
    }

    /// The terms and the errors' model are estimated in turn (Chen and Liu, 1993). A wandering level
    /// hides the very changes that made it wander, so they also get a try with their bars lowered.
    fn estimate(&mut self) {
        let stiff = Filter::slow_level(self.values.iter().map(|value| !value.is_nan()));
        self.search(Round::First, &stiff);
        let plain_cost = self.search(Round::Final, &self.errors.filter());
        let plain = self.kept.clone();
        let lasting =
            |kept: &[Kept]| kept.iter().filter(|kept| kept.term.role.is_lasting()).count();
        self.search(Round::Tentative, &self.errors.filter());
        let is_better = lasting(&self.kept) > lasting(&plain)
            && self.search(Round::Final, &self.errors.filter()) < plain_cost
            && lasting(&self.kept) > lasting(&plain);
        if !is_better {
            self.adopt(plain);
        }
    }

    /// Returns the deviance, with each term charged the square of its bar.
    fn search(&mut self, round: Round, filter: &Filter) -> f64 {
        let stretch = &self.frame.stretch;
        let position = |date| stretch.calendar.period(date).position_from(stretch.periods.start);
        let rejected: Vec<_> = self
            .setup
            .rejected
            .iter()
            .filter_map(|one| Some((one.kind, position(one.date)?)))
            .collect();
        let room = Room { frame: &self.frame, round, rejected: &rejected };
        // Interventions are found afresh: early pulses would hide a lasting change behind them,
        // and a change is placed better once the errors' model has improved.
        let is_found = |term: &Term| matches!(term.role, Role::Intervention(..));
        let before = self.kept.drain(..).map(|kept| kept.term).filter(|term| !is_found(term));
        let kept = Search::new(&self.values, filter, &room).run(before.collect(), &self.candidates);
        self.adopt(kept);

        let charges: f64 = self.kept.iter().map(|kept| kept.term.t_threshold.powi(2)).sum();
        present(&self.values).count() as f64 * libm::log(self.errors.mse()) + charges
    }

    fn adopt(&mut self, kept: Vec<Kept>) {
        self.kept = kept;
        self.add_up_terms();
        let residuals: Vec<f64> = self.residuals().collect();
        let window = Window::plain(&residuals, self.frame.cycle, self.frame.horizon());
        self.errors.estimate_slow_level(window);
    }

    fn add_up_terms(&mut self) {
        self.fade_trend();
        self.fade_young_shifts();
        self.effects = self.sum(|_| true);
    }

    /// From the forecasts of the `errors`. Their latest level is partly passing, so on days it
    /// counts for only half far ahead.
    fn project(&mut self, mut errors: Vec<f64>) {
        if let Some(week) = self.frame.stretch.calendar.week() {
            let latest = self.residuals().rev().filter(|residual| !residual.is_nan());
            let usual = mean(latest.take(STEADY_WEEKS * week));
            let fading = (FADING_WEEKS * week) as f64;
            for (lead, error) in errors.iter_mut().enumerate() {
                *error += 0.5 * (*error - usual) * libm::expm1(-(lead as f64) / fading);
            }
        }
        let ahead = (self.values.len()..).zip(&errors);
        self.forecast = ahead.map(|(time, &error)| self.restore(time, error)).collect();
        self.errors_ahead = errors;
    }

    fn residuals(&self) -> impl DoubleEndedIterator<Item = f64> {
        self.values.iter().zip(&self.effects).map(|(value, effect)| value - effect)
    }

    /// The latest trend is trusted about as far ahead as half the time that it has held.
    fn fade_trend(&mut self) {
        let start = |kept: &Kept| match kept.term.role {
            Role::Trend => Some(0),
            Role::Intervention(OutlierKind::Trend, position) => Some(position),
            _ => None,
        };
        let last = self.values.len() - 1;
        let life = (last - self.kept.iter().filter_map(start).max().unwrap_or(0)) as f64 / 2.0;
        for kept in self.kept.iter_mut().filter(|kept| start(kept).is_some()) {
            if let Shape::Dense(values) = &mut kept.term.shape {
                let end = values[last];
                values[last..].iter_mut().zip(0..).for_each(|(value, ahead)| {
                    *value = end - life * libm::expm1(-f64::from(ahead) / life)
                });
            }
        }
    }

    /// A new level of less than a week may be a heat wave or a strike, so it is trusted less and less.
    fn fade_young_shifts(&mut self) {
        let length = self.values.len();
        for Kept { term, .. } in &mut self.kept {
            if let (Role::Intervention(OutlierKind::Shift, position), Shape::Dense(values)) =
                (term.role, &mut term.shape)
                && let age @ ..7 = length - position
            {
                let trust = |ahead: usize| libm::cbrt(age as f64 / (age + ahead) as f64);
                values[length..]
                    .iter_mut()
                    .enumerate()
                    .for_each(|(ahead, value)| *value = trust(ahead));
            }
        }
    }

    /// The sum of some of the kept terms, over the window and its horizon.
    pub(super) fn sum(&self, is_in: impl Fn(&Term) -> bool) -> Vec<f64> {
        let mut sum = vec![0.0; self.frame.periods()];
        self.kept
            .iter()
            .filter(|kept| is_in(&kept.term))
            .for_each(|kept| kept.term.add_to(&mut sum, kept.estimate));
        sum
    }

    fn restore(&self, time: usize, error: f64) -> f64 {
        match self.inverse.at(self.effects[time] + error) {
            _ if self.closures.is_closed[time] => 0.0,
            value if value < self.floor => self.floor,
            value => value,
        }
    }

    /// On the working scale. The terms were picked to suit these very errors and are themselves a
    /// little off, and pulses will go on happening.
    pub(super) fn covariance(&self) -> Covariance {
        let present = present(&self.values).count() as f64;
        let fitted_df = 2.0 * self.kept.len() as f64;
        let widening = ((present + fitted_df) / (present - fitted_df).max(present / 4.0)).sqrt();
        let pulses = self
            .kept
            .iter()
            .filter(|kept| matches!(kept.term.role, Role::Intervention(OutlierKind::Pulse, _)));
        let sizes = pulses.map(|pulse| pulse.estimate.abs().min(LARGEST_USUAL_PULSE * pulse.se));
        let surprises = (sizes.map(|size| size * size).sum::<f64>() / present).sqrt();
        let is_closed = &self.closures.is_closed[self.values.len()..];
        (self.errors.covariance(self.forecast.len()))
            .scaled(|_| widening)
            .with_own_noise(|_| surprises)
            .scaled(|lead| f64::from(!is_closed[lead]))
    }
}

impl Fit for Daily {
    fn used(&self) -> ModelSpec {
        Family::Calendar.into()
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    fn fitted(&self) -> Vec<f64> {
        self.errors
            .fitted()
            .into_iter()
            .enumerate()
            .map(|(time, error)| self.restore(time, error))
            .collect()
    }

    fn describe(&self) -> Description {
        self.description()
    }

    fn predict(&self, future: Future) -> Result<Prediction, FitError> {
        let fit = self.with_future(&future);
        let centre: Vec<f64> =
            fit.forecast.iter().map(|&value| self.inverse.forward(value)).collect();
        let mut distribution =
            ForecastDistribution::normal(&centre, fit.covariance()).through(self.inverse);
        if self.floor == 0.0 {
            distribution = distribution.above_zero();
        }
        Prediction::new(fit.forecast.clone(), distribution)
    }
}

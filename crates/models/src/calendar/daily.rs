//! The calendar model of days, or of longer periods.

use lookback_series::{
    Window,
    summary::{mean, present},
};

use super::{
    closures::{closed, shutdowns},
    search::{Kept, Room, Round, Search},
    terms::{self, Role, Shape, Term},
};
use crate::{
    Description, Family, Fit, ForecastDistribution, ModelSpec, OutlierKind, Setup,
    arima::{Arima, ArimaSpec, Method},
    inverse::{Inverse, are_small_counts},
    statespace::Filter,
};

const LEAST_VALUES: usize = 12;
const LEAST_WEEKS: usize = 2;

/// Over how many weeks the steady level is measured, and takes over its share of the forecast.
const STEADY_WEEKS: usize = 26;
const FADING_WEEKS: usize = 8;

/// In standard errors. One freak must not widen every range.
const LARGEST_USUAL_PULSE: f64 = 10.0;

pub(super) struct Daily {
    pub stretch: lookback_series::Stretch,
    pub setup: Setup,
    pub inverse: Inverse,
    /// On the working scale, and missing on closed days.
    pub values: Vec<f64>,
    pub candidates: Vec<Term>,
    pub kept: Vec<Kept>,
    /// The names of the terms that close the business, and the periods that they close.
    pub closed_for: Vec<String>,
    pub is_closed: Vec<bool>,
    pub errors: Arima,
    pub errors_ahead: Vec<f64>,
    /// The terms' sum over the window and its horizon.
    effects: Vec<f64>,
    floor: f64,
    forecast: Vec<f64>,
}

impl Daily {
    /// `None` for too short a window.
    pub(super) fn new(window: &Window, setup: &Setup, gaps_are_closed: bool) -> Option<Self> {
        let (length, stretch) = (window.values().len(), window.stretch());
        let least = window.calendar.week().map_or(LEAST_VALUES, |week| (LEAST_WEEKS * week).max(8));
        if window.present() < least {
            return None;
        }
        let candidates = terms::all(window, setup);
        let (shutdowns, mut is_closed) = (shutdowns(window), vec![false; length + window.horizon]);
        let closed: Vec<&Term> = closed(&candidates, window.values(), gaps_are_closed)
            .into_iter()
            .chain(&shutdowns)
            .collect();
        closed.iter().flat_map(|term| term.times()).for_each(|&time| is_closed[time] = true);
        let open: Vec<f64> = window
            .values()
            .iter()
            .zip(&is_closed)
            .map(|(&value, &is_closed)| if is_closed { f64::NAN } else { value })
            .collect();
        if 2 * present(&open).count() < least {
            return None;
        }
        let inverse = Inverse::suited_to(&open, !setup.is_transformed && !are_small_counts(&open));
        let mut fit = Self {
            setup: setup.clone(),
            inverse,
            values: open.iter().map(|&value| inverse.forward(value)).collect(),
            closed_for: closed.iter().map(|term| term.name.clone()).collect(),
            candidates,
            kept: Vec::new(),
            is_closed,
            errors: Arima::by(ArimaSpec::default(), Method::Rough),
            errors_ahead: Vec::new(),
            effects: Vec::new(),
            floor: if open.iter().any(|&value| value < 0.0) { f64::NEG_INFINITY } else { 0.0 },
            forecast: Vec::new(),
            stretch,
        };
        fit.estimate(window);
        fit.errors_ahead = fit.forecast_errors(window);
        fit.forecast = (length..)
            .zip(&fit.errors_ahead)
            .map(|(time, &error)| fit.restore(time, error))
            .collect();
        Some(fit)
    }

    /// The terms and the errors' model are estimated in turn (Chen and Liu, 1993). A wandering level
    /// hides the very changes that made it wander, so they also get a try with their bars lowered.
    fn estimate(&mut self, window: &Window) {
        let stiff = Filter::slow_level(self.values.iter().map(|value| !value.is_nan()));
        self.search(window, Round::First, &stiff);
        let plain_cost = self.search(window, Round::Final, &self.errors.filter());
        let plain = self.kept.clone();
        let lasting =
            |kept: &[Kept]| kept.iter().filter(|kept| kept.term.role.is_lasting()).count();
        self.search(window, Round::Tentative, &self.errors.filter());
        let is_better = lasting(&self.kept) > lasting(&plain)
            && self.search(window, Round::Final, &self.errors.filter()) < plain_cost
            && lasting(&self.kept) > lasting(&plain);
        if !is_better {
            self.adopt(window, plain);
        }
    }

    /// Returns the deviance, with each term charged the square of its bar.
    fn search(&mut self, window: &Window, round: Round, filter: &Filter) -> f64 {
        let position = |date| window.calendar.period(date).position_from(window.start);
        let rejected: Vec<_> = self
            .setup
            .rejected
            .iter()
            .filter_map(|one| Some((one.kind, position(one.date)?)))
            .collect();
        let room = Room {
            cycle: terms::cycle(window),
            periods: self.is_closed.len(),
            round,
            rejected: &rejected,
        };
        // Interventions are found afresh: early pulses would hide a lasting change behind them,
        // and a change is placed better once the errors' model has improved.
        let is_found = |term: &Term| matches!(term.role, Role::Intervention(..));
        let before = self.kept.drain(..).map(|kept| kept.term).filter(|term| !is_found(term));
        let kept = Search::new(&self.values, filter, &room).run(before.collect(), &self.candidates);
        self.adopt(window, kept);

        let charges: f64 = self.kept.iter().map(|kept| kept.term.t_threshold.powi(2)).sum();
        present(&self.values).count() as f64 * libm::log(self.errors.mse()) + charges
    }

    fn adopt(&mut self, window: &Window, kept: Vec<Kept>) {
        self.kept = kept;
        self.fade_trend();
        self.fade_young_shifts();
        self.effects = self.sum(|_| true);
        let residuals: Vec<f64> = self.residuals().collect();
        self.errors.estimate_slow_level(Window::plain(
            &residuals,
            terms::cycle(window),
            window.horizon,
        ));
    }

    /// The latest level is partly passing, so far ahead it counts for only half.
    fn forecast_errors(&self, window: &Window) -> Vec<f64> {
        let Some(week) = window.calendar.week() else { return self.errors.forecast().to_vec() };
        let latest = self.residuals().rev().filter(|residual| !residual.is_nan());
        let (usual, fading) =
            (mean(latest.take(STEADY_WEEKS * week)), (FADING_WEEKS * week) as f64);
        let blend = |(error, lead): (&f64, u32)| {
            error + 0.5 * (error - usual) * libm::expm1(-f64::from(lead) / fading)
        };
        self.errors.forecast().iter().zip(0..).map(blend).collect()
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
        let mut sum = vec![0.0; self.is_closed.len()];
        self.kept
            .iter()
            .filter(|kept| is_in(&kept.term))
            .for_each(|kept| kept.term.add_to(&mut sum, kept.estimate));
        sum
    }

    fn restore(&self, time: usize, error: f64) -> f64 {
        match self.inverse.at(self.effects[time] + error) {
            _ if self.is_closed[time] => 0.0,
            value if value < self.floor => self.floor,
            value => value,
        }
    }

    /// On the working scale. The terms were picked to suit these very errors and are themselves a
    /// little off, and pulses will go on happening.
    pub(super) fn spread(&self) -> ForecastDistribution {
        let (length, present) = (self.values.len(), present(&self.values).count() as f64);
        let centre: Vec<f64> =
            self.forecast.iter().map(|&value| self.inverse.forward(value)).collect();
        let fitted_df = 2.0 * self.kept.len() as f64;
        let widening = ((present + fitted_df) / (present - fitted_df).max(present / 4.0)).sqrt();
        let pulses = self
            .kept
            .iter()
            .filter(|kept| matches!(kept.term.role, Role::Intervention(OutlierKind::Pulse, _)));
        let sizes = pulses.map(|pulse| pulse.estimate.abs().min(LARGEST_USUAL_PULSE * pulse.se));
        let surprises = (sizes.map(|size| size * size).sum::<f64>() / present).sqrt();
        let spread = self.errors.distribution().spread(
            &centre,
            |lead| (lead, widening),
            vec![surprises; centre.len()],
        );
        spread.scaled(|lead| f64::from(!self.is_closed[length + lead]))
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

    fn distribution(&self) -> ForecastDistribution {
        let distribution = self.spread().through(self.inverse);
        if self.floor == 0.0 { distribution.above_zero() } else { distribution }
    }
}

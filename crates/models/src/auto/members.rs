//! The forecasts that are blended, and what their fits say about the series.

use lookback_series::{Window, summary::mean};

use super::prepared::Prepared;
use crate::{
    Fit, FitError, Model, Terms,
    arima::{Arima, ArimaSpec, Method},
    numeric::{least_squares::Columns, patterns::slope},
    smoothing::{Esm, Smoothing},
    theta::lag_of_level,
};

/// In the order in which they are made.
pub const MEMBERS: [&str; 16] = [
    "simple smoothing",
    "smoothing with a straight trend",
    "damped trend",
    "smoothing with the recent season",
    "smoothing with fading growth",
    "last value plus drift",
    "return to the mean",
    "last cycle's level and growth",
    "last value plus last cycle's change",
    "same as last season",
    "ARIMA(1,1,0) with drift",
    "ARIMA(1,1,1)",
    "ARIMA(0,2,2)",
    "ARIMA(1,0,0) about a trend",
    "airline ARIMA",
    "seasonal ARIMA with drift",
];

/// What is left of a growth rate after each period.
const FADE: f64 = 0.97;

pub(super) struct Members {
    /// Of the adjusted values in their own units, and on the working scale.
    simple: Smoothing,
    damped: Smoothing,
    pub working: Smoothing,
    arima: Arima,
    series: Vec<f64>,
    /// A column for each member, in the values' own units apart from the shift, without inputs.
    pub forecasts: Columns,
    /// Each fit's mean squared error over that of simple smoothing: damped trend, then each ARIMA.
    pub sse_ratios: [f64; 7],
}

impl Default for Members {
    fn default() -> Self {
        Self {
            simple: Smoothing::new(Esm::Simple),
            damped: Smoothing::new(Esm::DampTrend),
            working: Smoothing::new(Esm::Simple),
            arima: Arima::by(ArimaSpec::default(), Method::Conditional),
            series: Vec::new(),
            forecasts: Columns::default(),
            sse_ratios: [1.0; 7],
        }
    }
}

/// The sums of `FADE` to the powers 1 to 1, 1 to 2, and so on.
fn fading() -> impl Iterator<Item = f64> + Clone {
    std::iter::successors(Some(FADE), |reach| Some(FADE * (1.0 + reach)))
}

impl Members {
    pub(super) fn forecast(&mut self, prepared: &Prepared, horizon: usize) -> Result<(), FitError> {
        self.forecasts.clear();
        self.on_own_scale(prepared, horizon)?;
        self.on_working_scale(prepared, horizon)?;
        self.with_arima(prepared, horizon);
        Ok(())
    }

    /// Brings the two highest and the two lowest forecasts of each lead back to the next one, so
    /// that a member which is wrong for this series cannot pull the blend after it.
    pub(super) fn winsorize(&mut self, horizon: usize) {
        for lead in 0..horizon {
            let mut sorted: [f64; MEMBERS.len()] =
                std::array::from_fn(|member| self.forecasts.values[member * horizon + lead]);
            sorted.sort_unstable_by(f64::total_cmp);
            let own = self.forecasts.values[lead..].iter_mut().step_by(horizon);
            own.for_each(|forecast| {
                *forecast = forecast.clamp(sorted[2], sorted[MEMBERS.len() - 3])
            });
        }
    }

    fn on_own_scale(&mut self, prepared: &Prepared, horizon: usize) -> Result<(), FitError> {
        self.series.clear();
        self.series.extend(prepared.adjusted.iter().map(|&point| prepared.unlog(point)));
        let (window, length) = (Window::plain(&self.series, 1, horizon.max(1)), self.series.len());
        self.simple.estimate(window)?;
        self.damped.estimate(window)?;
        self.sse_ratios[0] = self.damped.least_sse() / self.simple.least_sse();

        let factors: Vec<f64> = (length..length + horizon)
            .map(|time| prepared.unlog(prepared.season.steady[time % prepared.cycle]))
            .collect();
        let mut add = |adjusted: &dyn Fn(usize) -> f64| {
            let restored = |(lead, factor): (usize, &f64)| {
                if prepared.is_log { adjusted(lead) * factor } else { adjusted(lead) + factor }
            };
            self.forecasts.push(factors.iter().enumerate().map(restored));
        };
        let (level, lag, slope) = (
            self.simple.forecast()[0],
            lag_of_level(self.simple.weights()[0], length),
            slope(&self.series),
        );
        add(&|_| level);
        add(&|lead| level + slope * (lead as f64 + lag));
        add(&|lead| self.damped.forecast()[lead]);
        Ok(())
    }

    fn on_working_scale(&mut self, prepared: &Prepared, horizon: usize) -> Result<(), FitError> {
        let (adjusted, cycle, season) = (&prepared.adjusted, prepared.cycle, &prepared.season);
        let (length, last) = (adjusted.len(), adjusted[adjusted.len() - 1]);
        self.working.estimate(Window::plain(adjusted, 1, 1))?;
        let (level, weight) = (self.working.forecast()[0], self.working.weights()[0]);
        let mut add = |effects: &[f64], points: &mut dyn Iterator<Item = f64>| {
            self.forecasts.push(
                (length..length + horizon)
                    .zip(points)
                    .map(|(time, point)| prepared.unlog(point + effects[time % cycle])),
            );
        };

        let less_recent = prepared
            .values
            .iter()
            .zip(season.recent.iter().cycle())
            .map(|(value, effect)| value - effect);
        let recent_level = less_recent
            .reduce(|level, value| level + weight.max(0.15) * (value - level))
            .unwrap_or(last);
        let (growth, drift) = (slope(adjusted), (last - adjusted[0]) / (length - 1).max(1) as f64);
        add(&season.recent, &mut fading().map(|reach| recent_level + growth / 2.0 * reach));
        let lag = lag_of_level(weight, length) - 1.0;
        add(&season.steady, &mut fading().map(|reach| level + growth * (lag + reach)));
        add(&season.steady, &mut (1..).map(|lead| last + drift * f64::from(lead)));

        let span = if cycle > 1 { cycle.max(4) } else { 4 }.min(length);
        let centre = mean(adjusted[length.saturating_sub(3 * span)..].iter().copied());
        add(
            &season.steady,
            &mut std::iter::successors(Some(level), |point| Some(centre + 0.85 * (point - centre)))
                .skip(1),
        );
        let latest = mean(adjusted[length - span..].iter().copied());
        let recent_growth = slope(&adjusted[length.saturating_sub(2 * span + 1)..]);
        add(
            &season.recent,
            &mut fading().map(|reach| latest + recent_growth * ((span - 1) as f64 / 2.0 + reach)),
        );
        let back = if cycle > 1 { cycle } else { 2 };
        let pace =
            (last - adjusted[length.saturating_sub(back + 1)]) / back.min(length - 1).max(1) as f64;
        let recent_last = prepared.values[length - 1] - season.recent[(length - 1) % cycle];
        add(&season.recent, &mut fading().map(|reach| recent_last + pace * reach));
        self.forecasts.push(
            prepared.values[length - cycle..]
                .iter()
                .cycle()
                .take(horizon)
                .map(|&point| prepared.unlog(point)),
        );
        Ok(())
    }

    /// Below two cycles the seasonal models step down to their other parts.
    fn with_arima(&mut self, prepared: &Prepared, horizon: usize) {
        let (length, cycle) = (prepared.values.len(), prepared.cycle);
        let has_cycles = cycle > 1 && length >= 2 * cycle;
        let model = |order, seasonal, trend| {
            let spec = ArimaSpec::new(order, if has_cycles { seasonal } else { [0; 3] });
            ArimaSpec { terms: Terms { trend, ..spec.terms }, ..spec }
        };
        let specs = [
            model([1, 1, 0], [0; 3], true),
            model([1, 1, 1], [0; 3], false),
            model([0, 2, 2], [0; 3], false),
            model([1, 0, 0], [0; 3], true),
            model([0, 1, 1], [0, 1, 1], !has_cycles),
            model([1, 0, 1], [0, 1, 1], true),
        ];
        for (spec, sse_ratio) in specs.into_iter().zip(&mut self.sse_ratios[1..]) {
            let values = if spec.has_season() { &prepared.values } else { &prepared.adjusted };
            // From the last value, so that the fit does not depend on the values' unit.
            let last = values[length - 1];
            self.series.clear();
            self.series.extend(values.iter().map(|value| value - last));

            self.arima.estimate_as(spec, Window::plain(&self.series, cycle, horizon));
            *sse_ratio = self.arima.mse() * length as f64 / self.working.least_sse();
            let effect = |time: usize| {
                if spec.has_season() { 0.0 } else { prepared.season.steady[time % cycle] }
            };
            self.forecasts.push(
                self.arima
                    .forecast()
                    .iter()
                    .zip(length..)
                    .map(|(point, time)| prepared.unlog(last + point + effect(time))),
            );
        }
    }
}

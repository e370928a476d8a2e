//! The forecasts that are blended, and what their fits say about the series.

use lookback_series::{Window, summary::mean};
use serde::{Deserialize, Serialize};

use super::prepared::Prepared;
use crate::{
    Fit, FitError, Model, Terms,
    arima::{Arima, ArimaSpec, Estimates, Method},
    numeric::{least_squares::Columns, patterns::slope},
    smoothing::{Esm, Smoothing},
    theta::lag_of_level,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EnsembleMember {
    /// ETS(A,N,N) of the seasonally adjusted values, in their own units.
    SimpleSmoothing,
    /// The same with the regression's slope.
    StraightTrend,
    /// ETS(A,Ad,N) of the same values.
    DampedTrend,
    /// Smoothing with the recent season, and half the growth.
    RecentSeason,
    FadingGrowth,
    Drift,
    MeanReversion,
    /// The last cycle's mean, and the growth over the last two.
    LastCycleGrowth,
    /// The last value, and the change over the last cycle.
    LastCycleChange,
    SeasonalNaive,
    Arima110Drift,
    Arima111,
    Arima022,
    Arima100Trend,
    Airline,
    SeasonalArimaDrift,
}

pub const MEMBERS: usize = EnsembleMember::ALL.len();

/// What is left of a growth rate, and of a distance from the mean, after each period. Fitted.
const FADE: f64 = 0.97;
const REVERSION: f64 = 0.85;

/// The level under the recent season learns at least this fast. Fitted.
const LEAST_RECENT_WEIGHT: f64 = 0.15;

impl EnsembleMember {
    /// In the order of their declaration.
    pub const ALL: [Self; 16] = [
        Self::SimpleSmoothing,
        Self::StraightTrend,
        Self::DampedTrend,
        Self::RecentSeason,
        Self::FadingGrowth,
        Self::Drift,
        Self::MeanReversion,
        Self::LastCycleGrowth,
        Self::LastCycleChange,
        Self::SeasonalNaive,
        Self::Arima110Drift,
        Self::Arima111,
        Self::Arima022,
        Self::Arima100Trend,
        Self::Airline,
        Self::SeasonalArimaDrift,
    ];

    /// For those that are ARIMA. Without two cycles, the seasonal ones step down to their other parts.
    fn arima(self, has_cycles: bool) -> Option<ArimaSpec> {
        let (order, seasonal, trend) = match self {
            Self::Arima110Drift => ([1, 1, 0], [0; 3], true),
            Self::Arima111 => ([1, 1, 1], [0; 3], false),
            Self::Arima022 => ([0, 2, 2], [0; 3], false),
            Self::Arima100Trend => ([1, 0, 0], [0; 3], true),
            Self::Airline => ([0, 1, 1], [0, 1, 1], !has_cycles),
            Self::SeasonalArimaDrift => ([1, 0, 1], [0, 1, 1], true),
            _ => return None,
        };
        let spec = ArimaSpec::new(order, if has_cycles { seasonal } else { [0; 3] });
        Some(ArimaSpec { terms: Terms { trend, ..spec.terms }, ..spec })
    }
}

pub(super) struct Members {
    /// Of the adjusted values in their own units.
    simple: Smoothing,
    damped: Smoothing,
    slope: f64,
    /// Simple smoothing on the working scale.
    pub working: Smoothing,
    /// The ARIMA members take turns in one model's buffers.
    arima: Arima,
    series: Vec<f64>,
    arima_estimates: [Estimates; MEMBERS],
    /// Over the window's own horizon.
    pub paths: Paths,
    sse_ratios: [f64; MEMBERS],
}

/// The forecasts of the members that are models of their own.
#[derive(Default)]
pub(super) struct Paths {
    /// Without the season.
    damped: Vec<f64>,
    /// On the working scale, a column for each ARIMA member in turn.
    arima: Columns,
}

impl Default for Members {
    fn default() -> Self {
        Self {
            simple: Smoothing::new(Esm::Simple),
            damped: Smoothing::new(Esm::DampTrend),
            slope: 0.0,
            working: Smoothing::new(Esm::Simple),
            arima: Arima::by(ArimaSpec::default(), Method::Conditional),
            series: Vec::new(),
            arima_estimates: Default::default(),
            paths: Paths::default(),
            sse_ratios: [1.0; MEMBERS],
        }
    }
}

/// The sums of `FADE` to the powers 1 to 1, 1 to 2, and so on.
fn fading() -> impl Iterator<Item = f64> + Clone {
    std::iter::successors(Some(FADE), |reach| Some(FADE * (1.0 + reach)))
}

/// Adds each ARIMA member's forecasts to the `paths`, once `fit` has left them in `arima`.
fn run_arimas(
    prepared: &Prepared,
    horizon: usize,
    (arima, series): (&mut Arima, &mut Vec<f64>),
    paths: &mut Columns,
    mut fit: impl FnMut(&mut Arima, EnsembleMember, ArimaSpec, Window),
) {
    let length = prepared.values.len();
    let cycle = prepared.cycle;
    let has_cycles = cycle > 1 && length >= 2 * cycle;
    paths.clear();
    for member in EnsembleMember::ALL {
        let Some(spec) = member.arima(has_cycles) else { continue };
        let values = if spec.has_season() { &prepared.values } else { &prepared.adjusted };
        // From the last value, so that the fit does not depend on the values' unit.
        let last = values[length - 1];
        series.clear();
        series.extend(values.iter().map(|value| value - last));
        fit(arima, member, spec, Window::plain(series, cycle, horizon));
        let effect = |time: usize| {
            if spec.has_season() { 0.0 } else { prepared.season.steady[time % cycle] }
        };
        let points = arima.forecast().iter().zip(length..);
        paths.push(points.map(|(point, time)| last + point + effect(time)));
    }
}

impl Members {
    pub(super) fn estimate(&mut self, prepared: &Prepared, horizon: usize) -> Result<(), FitError> {
        self.series.clear();
        self.series.extend(prepared.adjusted.iter().map(|&point| prepared.unlog(point)));
        self.simple.estimate(Window::plain(&self.series, 1, 0))?;
        self.damped.estimate(Window::plain(&self.series, 1, horizon))?;
        self.damped.forecast().clone_into(&mut self.paths.damped);
        self.slope = slope(&self.series);
        self.sse_ratios[EnsembleMember::DampedTrend as usize] =
            self.damped.least_sse() / self.simple.least_sse();

        self.working.estimate(Window::plain(&prepared.adjusted, 1, 0))?;
        let buffers = (&mut self.arima, &mut self.series);
        run_arimas(
            prepared,
            horizon,
            buffers,
            &mut self.paths.arima,
            |arima, member, spec, window| {
                arima.estimate_as(spec, window);
                self.arima_estimates[member as usize] = arima.estimates();
                self.sse_ratios[member as usize] =
                    arima.mse() * window.values().len() as f64 / self.working.least_sse();
            },
        );
        Ok(())
    }

    /// Its mean squared error over that of simple smoothing, for the damped trend or an ARIMA.
    pub(super) fn sse_ratio(&self, member: EnsembleMember) -> f64 {
        self.sse_ratios[member as usize]
    }

    /// Over another horizon.
    pub(super) fn paths_over(&self, prepared: &Prepared, horizon: usize) -> Paths {
        let mut paths = Paths { damped: self.damped.project(horizon), arima: Columns::default() };
        let buffers = (&mut Arima::by(ArimaSpec::default(), Method::Conditional), &mut Vec::new());
        run_arimas(prepared, horizon, buffers, &mut paths.arima, |arima, member, _, window| {
            arima.resume(self.arima_estimates[member as usize], window);
        });
        paths
    }

    /// A column for each member, in the values' own units apart from the offset of their
    /// logarithms, and without the inputs' effects.
    pub(super) fn project(&self, prepared: &Prepared, paths: &Paths, forecasts: &mut Columns) {
        let Prepared { values, adjusted, season, .. } = prepared;
        let cycle = prepared.cycle;
        let length = values.len();
        let times = length..length + paths.damped.len();
        let last = adjusted[length - 1];
        let level = self.working.level();
        let weight = self.working.weights()[0];
        let growth = slope(adjusted);
        let span = cycle.max(4).min(length);

        let factors: Vec<f64> =
            times.clone().map(|time| prepared.unlog(season.steady[time % cycle])).collect();
        let in_own_units = |forecasts: &mut Columns, adjusted: &dyn Fn(usize) -> f64| {
            forecasts.push(factors.iter().enumerate().map(|(lead, factor)| {
                if prepared.is_log { adjusted(lead) * factor } else { adjusted(lead) + factor }
            }));
        };
        let with_season = |forecasts: &mut Columns,
                           effects: &[f64],
                           points: &mut dyn Iterator<Item = f64>| {
            let points = times.clone().zip(points);
            forecasts
                .push(points.map(|(time, point)| prepared.unlog(point + effects[time % cycle])));
        };

        forecasts.clear();
        let mut arima_paths = paths.arima.iter();
        for member in EnsembleMember::ALL {
            match member {
                EnsembleMember::SimpleSmoothing => {
                    in_own_units(forecasts, &|_| self.simple.level())
                }
                EnsembleMember::StraightTrend => {
                    let lag = lag_of_level(self.simple.weights()[0], length);
                    in_own_units(forecasts, &|lead| {
                        self.simple.level() + self.slope * (lead as f64 + lag)
                    });
                }
                EnsembleMember::DampedTrend => in_own_units(forecasts, &|lead| paths.damped[lead]),
                EnsembleMember::RecentSeason => {
                    let weight = weight.max(LEAST_RECENT_WEIGHT);
                    let level = (values.iter().zip(season.recent.iter().cycle()))
                        .map(|(value, effect)| value - effect)
                        .reduce(|level, value| level + weight * (value - level))
                        .unwrap_or(last);
                    let mut points = fading().map(|reach| level + growth / 2.0 * reach);
                    with_season(forecasts, &season.recent, &mut points);
                }
                EnsembleMember::FadingGrowth => {
                    let lag = lag_of_level(weight, length) - 1.0;
                    let mut points = fading().map(|reach| level + growth * (lag + reach));
                    with_season(forecasts, &season.steady, &mut points);
                }
                EnsembleMember::Drift => {
                    let drift = (last - adjusted[0]) / (length - 1).max(1) as f64;
                    let mut points = (1..).map(|lead| last + drift * f64::from(lead));
                    with_season(forecasts, &season.steady, &mut points);
                }
                EnsembleMember::MeanReversion => {
                    let centre = mean(adjusted[length.saturating_sub(3 * span)..].iter().copied());
                    let revert = |point: &f64| Some(centre + REVERSION * (point - centre));
                    let mut points = std::iter::successors(Some(level), revert).skip(1);
                    with_season(forecasts, &season.steady, &mut points);
                }
                EnsembleMember::LastCycleGrowth => {
                    let latest = mean(adjusted[length - span..].iter().copied());
                    let growth = slope(&adjusted[length.saturating_sub(2 * span + 1)..]);
                    let lag = (span - 1) as f64 / 2.0;
                    let mut points = fading().map(|reach| latest + growth * (lag + reach));
                    with_season(forecasts, &season.recent, &mut points);
                }
                EnsembleMember::LastCycleChange => {
                    let lag = cycle.max(2);
                    let change = last - adjusted[length.saturating_sub(lag + 1)];
                    let pace = change / lag.min(length - 1).max(1) as f64;
                    let latest = values[length - 1] - season.recent[(length - 1) % cycle];
                    let mut points = fading().map(|reach| latest + pace * reach);
                    with_season(forecasts, &season.recent, &mut points);
                }
                EnsembleMember::SeasonalNaive => {
                    let points = values[length - cycle..].iter().cycle().take(times.len());
                    forecasts.push(points.map(|&point| prepared.unlog(point)));
                }
                EnsembleMember::Arima110Drift
                | EnsembleMember::Arima111
                | EnsembleMember::Arima022
                | EnsembleMember::Arima100Trend
                | EnsembleMember::Airline
                | EnsembleMember::SeasonalArimaDrift => {
                    let points = arima_paths.next().unwrap_or_default();
                    forecasts.push(points.iter().map(|&point| prepared.unlog(point)));
                }
            }
        }
    }
}

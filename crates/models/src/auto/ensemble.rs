//! A blend of quick forecasts, weighted by what the series is like.

use lookback_series::{Future, Window, summary::extremes};

use super::{
    EnsembleMember, FEATURES, MEMBERS, Weights,
    blend::{COEFFICIENTS, shrink_to_equal, softmax_weights},
    features,
    members::{Members, Paths},
    prepared::Prepared,
};
use crate::{
    Description, Fit, FitError, ForecastDistribution, Member, MemberName, Prediction, Traits,
    distribution::{Covariance, error_variance},
    numeric::least_squares::Columns,
};

/// At each lead, this many of the highest and of the lowest forecasts are brought back to the next
/// one, so that a member which is wrong for this series cannot pull the blend after it. Fitted.
const WINSORIZED: usize = 2;

/// Prediction intervals widen at least as for smoothing with this weight. Fitted.
const LEAST_WEIGHT: f64 = 0.1;

/// Wide intervals on logarithms stop at this many times the highest value or forecast. A guard.
const CEILING: f64 = 2.0;

/// From this strength on, the description says that there is a season. It moves no forecast.
const NOTABLE_SEASON: f64 = 0.1;

#[derive(Default)]
pub(super) struct Ensemble {
    prepared: Prepared,
    members: Members,
    bounds: Bounds,
    pub features: [f64; FEATURES],
    /// A column for each member, as they are blended.
    pub member_forecasts: Columns,
    pub forecast: Vec<f64>,
}

/// No member may leave the range seen faster than the series has ever moved.
#[derive(Default)]
struct Bounds {
    low: f64,
    high: f64,
    pace: f64,
    last: f64,
}

impl Bounds {
    fn of(values: &[f64]) -> Self {
        let (low, high) = extremes(values);
        let pace = values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max);
        Self { low, high, pace, last: values[values.len() - 1] }
    }

    fn at(&self, lead: usize) -> impl Fn(f64) -> f64 + use<> {
        let reach = self.pace * (lead + 1) as f64;
        let floor = if self.low < 0.0 { f64::NEG_INFINITY } else { 0.0 };
        let least = (self.low - reach).max(floor);
        let most = self.high + reach;
        let last = self.last;
        move |value| if value.is_nan() { last } else { value.clamp(least, most) }
    }
}

impl Ensemble {
    /// From a window without gaps.
    pub(super) fn estimate(&mut self, window: Window, may_take_logs: bool) -> Result<(), FitError> {
        self.prepared.load(window, may_take_logs);
        self.members.estimate(&self.prepared, window.horizon)?;
        self.features = features::of(&self.prepared, &self.members);
        self.bounds = Bounds::of(window.values());

        let mut member_forecasts = std::mem::take(&mut self.member_forecasts);
        let mut forecast = std::mem::take(&mut self.forecast);
        let effects = self.prepared.inputs.effects_ahead();
        self.project(&self.members.paths, effects, &mut member_forecasts, &mut forecast);
        self.member_forecasts = member_forecasts;
        self.forecast = forecast;
        Ok(())
    }

    /// At each lead in turn.
    fn weights(&self) -> impl Iterator<Item = Weights> + use<> {
        softmax_weights(&COEFFICIENTS, &self.features).map(shrink_to_equal)
    }

    /// `effects` are those of the inputs, one for each lead.
    fn project(
        &self,
        paths: &Paths,
        effects: &[f64],
        members: &mut Columns,
        forecast: &mut Vec<f64>,
    ) {
        let prepared = &self.prepared;
        let horizon = effects.len();
        self.members.project(prepared, paths, members);
        forecast.clear();
        for (lead, weights) in (0..horizon).zip(self.weights()) {
            let effect = prepared.unlog(effects[lead]);
            let bounded = self.bounds.at(lead);
            let values: [f64; MEMBERS] = std::array::from_fn(|member| {
                let value = members.values[member * horizon + lead];
                bounded(if prepared.is_log {
                    value * effect - prepared.inverse.offset
                } else {
                    value + effect
                })
            });
            let mut sorted = values;
            sorted.sort_unstable_by(f64::total_cmp);
            for (member, value) in values.into_iter().enumerate() {
                members.values[member * horizon + lead] =
                    value.clamp(sorted[WINSORIZED], sorted[MEMBERS - 1 - WINSORIZED]);
            }
            forecast.push(members.combine(&weights, lead));
        }
    }

    pub(super) fn predict(&self, future: Future) -> Result<Prediction, FitError> {
        let effects = self.prepared.inputs.effects_in(&future);
        let mut forecast = self.forecast.clone();
        if effects != self.prepared.inputs.effects_ahead() {
            let paths = self.members.paths_over(&self.prepared, future.horizon());
            self.project(&paths, &effects, &mut Columns::default(), &mut forecast);
        }
        let distribution = self.distribution(&forecast);
        Prediction::new(forecast, distribution)
    }

    /// Those of one member stand for the blend's. `values` are the window's.
    pub(super) fn fitted(&self, values: &[f64]) -> Vec<f64> {
        self.prepared.restore(self.members.working.fitted(), values)
    }

    pub(super) fn describe(&self) -> Description {
        let prepared = &self.prepared;
        let length = prepared.values.len();
        let level = |lead: usize| {
            prepared.inverse.forward(self.forecast[lead])
                - prepared.season.steady[(length + lead) % prepared.cycle]
                - prepared.inputs.effects[length + lead]
        };
        let last = self.forecast.len().saturating_sub(1);
        let traits = Traits {
            trend: last > 0
                && (level(last) - level(0)).powi(2) > self.members.working.variance() / 4.0,
            seasonal: prepared.season.strength > NOTABLE_SEASON,
            transform: prepared.is_log,
            outliers: prepared.has_outliers,
            ..prepared.inputs.traits()
        };
        let weights: Vec<Weights> = self.weights().take(last + 1).collect();
        let member = |member: EnsembleMember| Member {
            name: MemberName::Ensemble(member),
            weight: weights.iter().map(|at| at[member as usize]).sum::<f64>()
                / weights.len() as f64,
        };
        Description {
            parameters: prepared.inputs.parameters(),
            traits,
            members: EnsembleMember::ALL.map(member).into(),
            ..Description::default()
        }
    }

    /// Of simple smoothing's errors, with the last few cycles counting most.
    fn recent_variance(&self) -> f64 {
        let adjusted = &self.prepared.adjusted;
        let discount = 1.0 - 1.0 / (2 * self.prepared.cycle).max(16) as f64;
        let fitted = self.members.working.fitted();
        let squares =
            fitted.into_iter().zip(adjusted).map(|(fitted, value)| (value - fitted).powi(2));
        let (sum, weight) = squares.fold((0.0, 0.0), |(sum, weight), square| {
            (discount * sum + square, discount * weight + 1.0)
        });
        sum / weight * adjusted.len() as f64 / (adjusted.len() - 1) as f64
    }

    /// As for simple smoothing of the adjusted values, with a drift that had to be estimated.
    fn distribution(&self, forecast: &[f64]) -> ForecastDistribution {
        let prepared = &self.prepared;
        let length = prepared.values.len();
        // The seasonal effects took their share of the degrees of freedom.
        let fitted_df = (prepared.cycle - 1) as f64 * prepared.season.strength / length as f64;
        let variance = match length {
            1 => error_variance(0.0, 0, if prepared.is_log { 1.0 } else { prepared.values[0] }),
            _ => self.recent_variance() / (1.0 - fitted_df).max(0.25),
        };
        let least = if prepared.is_log {
            1e-6 * prepared.inverse.at(prepared.values[length - 1])
        } else {
            f64::NEG_INFINITY
        };
        let centre: Vec<f64> =
            forecast.iter().map(|&value| prepared.inverse.forward(value.max(least))).collect();
        let weight = self.members.working.weights()[0].max(LEAST_WEIGHT);
        let of_drift = variance * weight * weight / (length + 4) as f64;
        let covariance = Covariance::from_psi(centre.len(), variance, |_| weight)
            .with_estimate(of_drift, |lead| (lead + 1) as f64);
        let ceiling = CEILING * self.bounds.high.max(extremes(forecast).1);
        ForecastDistribution::normal(&centre, covariance).through(prepared.inverse.up_to(ceiling))
    }
}

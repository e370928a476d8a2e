//! The default model: a blend of quick forecasts, weighted by what the series is like.

mod blend;
mod cleaning;

mod features;
mod inputs;
mod life;
mod members;
mod prepared;
mod season;

mod weights;

pub use blend::{Coefficients, Weights, distance, shrink_to_equal, softmax_weights};
pub use features::FEATURES;
use lookback_series::{Window, summary::extremes};
pub use members::MEMBERS;
use members::Members;
use prepared::Prepared;
use weights::COEFFICIENTS;

use crate::{
    Description, Family, Fit, FitError, ForecastDistribution, Member, Model, ModelSpec, Setup,
    Traits, calendar, distribution::error_variance, intermittent::Intermittent, numeric::gaps,
};

/// What kind of series a window turned out to be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum DemandClass {
    #[default]
    Smooth,
    Intermittent,
    Obsolete,
}

pub struct Auto {
    class: DemandClass,
    /// The window with its gaps filled, and how much of it came before the item's launch.
    filled: Vec<f64>,
    unlaunched: usize,
    can_be_negative: bool,
    prepared: Prepared,
    members: Members,
    sparse: [Intermittent; 2],
    setup: Setup,
    /// Takes the blend's place for days or finer, if there are enough of them.
    calendar: Option<Box<dyn Fit>>,
    features: [f64; FEATURES],
    forecast: Vec<f64>,
}

impl Auto {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            calendar: None,
            class: DemandClass::default(),
            filled: Vec::new(),
            unlaunched: 0,
            can_be_negative: false,
            prepared: Prepared::default(),
            members: Members::default(),
            sparse: life::SPARSE_MEMBERS.map(Intermittent::new),
            features: [0.0; FEATURES],
            forecast: Vec::new(),
        }
    }

    /// What the weights are trained on: the last window's traits, and each member's forecasts.
    pub fn ingredients(&self) -> Option<([f64; FEATURES], impl Iterator<Item = &[f64]>)> {
        (self.class == DemandClass::Smooth && self.calendar.is_none())
            .then(|| (self.features, self.members.forecasts.iter()))
    }

    fn blend(&mut self, window: Window) -> Result<(), FitError> {
        let (values, horizon) = (window.values(), window.horizon);
        self.prepared.load(window, !self.setup.is_transformed);
        self.members.forecast(&self.prepared, horizon)?;
        self.features = features::of(&self.prepared, &self.members);

        // No member may leave the range seen faster than the series has ever moved.
        let (low, high) = extremes(values);
        let pace = values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max);
        let floor = if self.can_be_negative { f64::NEG_INFINITY } else { 0.0 };
        let (prepared, last) = (&self.prepared, values[values.len() - 1]);
        for lead in 0..horizon {
            let (reach, effect) = (
                pace * (lead + 1) as f64,
                prepared.unlog(prepared.inputs.effects[values.len() + lead]),
            );
            for forecast in self.members.forecasts.values[lead..].iter_mut().step_by(horizon) {
                let value = if prepared.is_log {
                    *forecast * effect - prepared.inverse.offset
                } else {
                    *forecast + effect
                };
                *forecast = if value.is_nan() {
                    last
                } else {
                    value.clamp((low - reach).max(floor), high + reach)
                };
            }
        }
        self.members.winsorize(horizon);
        let weights =
            softmax_weights(&COEFFICIENTS, &self.features).map(shrink_to_equal).take(horizon);
        self.forecast.extend(
            weights
                .enumerate()
                .map(|(lead, weights)| self.members.forecasts.combine(&weights, lead)),
        );
        Ok(())
    }

    fn shares(&self) -> Vec<Member> {
        let horizon = self.forecast.len().max(1);
        let weights: Vec<_> = softmax_weights(&COEFFICIENTS, &self.features)
            .map(shrink_to_equal)
            .take(horizon)
            .collect();
        let member = |(index, name): (usize, &&str)| Member {
            model: name.to_string(),
            weight: weights.iter().map(|weights| weights[index]).sum::<f64>() / horizon as f64,
        };

        match self.class {
            DemandClass::Smooth => MEMBERS.iter().enumerate().map(member).collect(),
            DemandClass::Intermittent => {
                let member = |model: &Intermittent| Member {
                    model: model.used().to_string(),
                    weight: (1.0 - life::SHARE_OF_NONE) / 2.0,
                };
                self.sparse
                    .iter()
                    .map(member)
                    .chain([Member::no_demand(life::SHARE_OF_NONE)])
                    .collect()
            }
            DemandClass::Obsolete => vec![Member::no_demand(1.0)],
        }
    }

    /// Of simple smoothing's errors, with the last few cycles counting most.
    fn recent_variance(&self) -> f64 {
        let (adjusted, discount) =
            (&self.prepared.adjusted, 1.0 - 1.0 / (2 * self.prepared.cycle).max(16) as f64);
        let squares = self
            .members
            .working
            .fitted()
            .into_iter()
            .zip(adjusted)
            .map(|(fitted, value)| (value - fitted).powi(2));
        let (sum, weight) = squares.fold((0.0, 0.0), |(sum, weight), square| {
            (discount * sum + square, discount * weight + 1.0)
        });
        sum / weight * adjusted.len() as f64 / (adjusted.len() - 1) as f64
    }

    /// Limits as for simple smoothing of the adjusted values, with a drift that had to be estimated.
    fn smooth_distribution(&self) -> ForecastDistribution {
        let (prepared, smoothing) = (&self.prepared, &self.members.working);
        let length = prepared.values.len();
        // The seasonal effects took their share of the degrees of freedom.
        let fitted_df = (prepared.cycle - 1) as f64 * prepared.season.strength / length as f64;
        let variance = match length {
            1 => error_variance(0.0, 0, if prepared.is_log { 1.0 } else { prepared.values[0] }),
            _ => self.recent_variance() / (1.0 - fitted_df).max(0.25),
        };
        let centre: Vec<f64> = self
            .forecast
            .iter()
            .map(|&value| {
                prepared.inverse.forward(if prepared.is_log {
                    value.max(1e-6 * prepared.inverse.at(prepared.values[length - 1]))
                } else {
                    value
                })
            })
            .collect();
        // Wide ranges on logarithms would otherwise reach absurd heights.
        let ceiling = 2.0 * extremes(&self.filled).1.max(extremes(&self.forecast).1);
        let weight = smoothing.weights()[0].max(0.1);
        let walk = ForecastDistribution::from_shocks(&centre, variance, |_, _| weight);
        walk.with_estimate(variance * weight * weight / (length + 4) as f64, |lead| {
            (lead + 1) as f64
        })
        .through(prepared.inverse.up_to(ceiling))
    }
}

/// Of days or finer. Another season is one that the user chose, which the calendar model lacks.
pub(crate) fn has_usual_season(window: &Window) -> bool {
    window
        .calendar
        .week()
        .is_some_and(|week| [week, window.calendar.season()].contains(&window.season))
}

impl Model for Auto {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        let mut filled = std::mem::take(&mut self.filled);
        window.values().clone_into(&mut filled);
        // A closure is no sign that the item is dead.
        calendar::declared(&window, &self.setup)
            .into_iter()
            .for_each(|time| filled[time] = f64::NAN);
        if filled.iter().all(|value| value.is_nan()) {
            window.values().clone_into(&mut filled);
        }
        gaps::fill(&mut filled, window.calendar.week().unwrap_or(window.season));
        self.unlaunched = life::before_launch(&filled);
        self.can_be_negative = filled.iter().any(|&value| value < 0.0);
        let launched = window.with_values(&filled).skip(self.unlaunched);
        let patience = window.calendar.week().map_or((window.season / 2).max(4), |week| 3 * week);
        self.class = match launched.values() {
            values if life::is_obsolete(values, patience) => DemandClass::Obsolete,
            values if life::is_sparse(values, window.season) => DemandClass::Intermittent,

            _ => DemandClass::Smooth,
        };
        let takes_calendar = self.class == DemandClass::Smooth && has_usual_season(&window);
        self.calendar = takes_calendar
            .then(|| calendar::fit(window.skip(self.unlaunched), &self.setup))
            .flatten();
        self.forecast.clear();
        self.forecast.extend(self.calendar.iter().flat_map(|fit| fit.forecast()));
        let outcome = match self.class {
            DemandClass::Smooth if self.calendar.is_some() => Ok(()),
            DemandClass::Smooth => self.blend(launched),
            DemandClass::Intermittent => {
                self.sparse.iter_mut().try_for_each(|member| member.estimate(launched)).map(|()| {
                    let [slow, quick] = self.sparse.each_ref().map(Fit::forecast);
                    self.forecast.extend(
                        slow.iter().zip(quick).map(|(slow, quick)| {
                            (1.0 - life::SHARE_OF_NONE) * slow.midpoint(*quick)
                        }),
                    );
                })
            }

            DemandClass::Obsolete => {
                self.forecast.resize(window.horizon, 0.0);
                Ok(())
            }
        };
        self.filled = filled;
        outcome
    }
}

impl Fit for Auto {
    fn used(&self) -> ModelSpec {
        Family::Auto.into()
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    /// Those of one member stand for the blend's.
    fn fitted(&self) -> Vec<f64> {
        let launched = match (self.class, &self.calendar) {
            (_, Some(calendar)) => calendar.fitted(),
            (DemandClass::Smooth, _) => self
                .prepared
                .restore(self.members.working.fitted(), &self.filled[self.unlaunched..]),
            (DemandClass::Intermittent, _) => self.sparse[0].fitted(),
            (DemandClass::Obsolete, _) => vec![f64::NAN; self.filled.len() - self.unlaunched],
        };
        [vec![f64::NAN; self.unlaunched], launched].concat()
    }

    fn describe(&self) -> Description {
        if let Some(calendar) = &self.calendar {
            let mut description = calendar.describe();
            description.outliers.iter_mut().for_each(|outlier| outlier.position += self.unlaunched);
            return Description {
                members: vec![Member { model: calendar.used().to_string(), weight: 1.0 }],
                ..description
            };
        }
        let (prepared, members) = (&self.prepared, self.shares());
        if self.class != DemandClass::Smooth {
            return Description { members, ..Description::default() };
        }
        let parameters = prepared.inputs.parameters(prepared.values.len());
        let (length, last) = (prepared.values.len(), self.forecast.len().saturating_sub(1));
        let level = |lead: usize| {
            prepared.inverse.forward(self.forecast[lead])
                - prepared.season.steady[(length + lead) % prepared.cycle]
                - prepared.inputs.effects[length + lead]
        };
        let traits = Traits {
            trend: last > 0
                && (level(last) - level(0)).powi(2) > self.members.working.variance() / 4.0,
            seasonal: prepared.season.strength > 0.1,
            transform: prepared.is_log,
            inputs: !parameters.is_empty(),
            events: false,
            outliers: prepared.has_outliers,
        };
        Description { parameters, traits, members, ..Description::default() }
    }

    fn distribution(&self) -> ForecastDistribution {
        if let Some(calendar) = &self.calendar {
            return calendar.distribution();
        }
        let distribution = match self.class {
            DemandClass::Smooth => self.smooth_distribution(),

            DemandClass::Intermittent => self.sparse[0].distribution().around(&self.forecast),
            DemandClass::Obsolete => {
                ForecastDistribution::from_shocks(&self.forecast, 0.0, |_, _| 0.0)
            }
        };
        if self.can_be_negative { distribution } else { distribution.above_zero() }
    }
}

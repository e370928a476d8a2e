//! Names a model, and builds it.

mod list;
mod notation;

pub use list::ModelList;
use lookback_series::Calendar;
use serde::{Deserialize, Serialize};

use crate::{
    BackTransform, Demand, IntermittentSpec, Learner, Model, RandomWalk, Setup, Terms, Transform,
    allocation::Allocation,
    arima::{Arima, ArimaSpec, AutoArima},
    auto::Auto,
    calendar::{CalendarModel, has_usual_season},
    deviations::Deviations,
    intermittent::Intermittent,
    learned::Learned,
    random_walk::RandomWalkModel,
    regression::Regression,
    select::Select,
    smoothing::{Esm, Smoothing},
    theta::Theta,
    transform::Transformed,
    ucm::{SEASON, SLOPE, Ucm, UcmSpec},
    with_closures::WithClosures,
    with_events::WithEvents,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelSpec {
    pub family: Family,
    pub transform: Transform,
    pub back_transform: BackTransform,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Family {
    #[default]
    Auto,
    Select,
    Esm(Esm),
    AutoArima,
    Arima(ArimaSpec),
    Ucm(UcmSpec),
    Theta,
    Intermittent(IntermittentSpec),
    Regression(Terms),
    RandomWalk(RandomWalk),
    Learned(Learner),
    Calendar,
    Allocation,
}

impl From<Family> for ModelSpec {
    fn from(family: Family) -> Self {
        Self::plain(family)
    }
}

const MEAN: Terms = Terms { constant: true, trend: false, dummies: false, inputs: false };

impl ModelSpec {
    pub const NAIVE: Self = Self::plain(Family::RandomWalk(RandomWalk::Naive));
    pub const SEASONAL_NAIVE: Self = Self::plain(Family::RandomWalk(RandomWalk::SeasonalNaive));

    /// The models on offer: a name, the model, and what it does in plain words.
    pub const NAMED: [(&str, Family, &str); 28] = [
        ("auto", Family::Auto, "Automatic blend"),
        ("select", Family::Select, "Best of a list"),
        ("simple", Family::Esm(Esm::Simple), "Level only"),
        ("double", Family::Esm(Esm::Double), "Trend, one weight"),
        ("linear", Family::Esm(Esm::Linear), "Trend"),
        ("damptrend", Family::Esm(Esm::DampTrend), "Fading trend"),
        ("seasonal", Family::Esm(Esm::Seasonal), "Season"),
        ("multseasonal", Family::Esm(Esm::MultSeasonal), "Proportional season"),
        ("addwinters", Family::Esm(Esm::AddWinters), "Trend and season"),
        ("winters", Family::Esm(Esm::Winters), "Trend, proportional season"),
        ("arima", Family::AutoArima, "Automatic ARIMA"),
        ("arima(0,1,1)(0,1,1)", Family::Arima(ArimaSpec::new([0, 1, 1], [0, 1, 1])), "Airline"),
        ("ucm", Family::Ucm(UcmSpec::BASIC), "Unobserved components"),
        ("calendar", Family::Calendar, "Holidays and events"),
        ("allocation", Family::Allocation, "Historical shares"),
        ("theta", Family::Theta, "Level, half the trend"),
        ("ridge", Family::Learned(Learner::Ridge), "Ridge regression"),
        ("svr", Family::Learned(Learner::Svr), "Support vector regression"),
        ("mlp", Family::Learned(Learner::Mlp), "Small neural network"),
        ("forest", Family::Learned(Learner::Forest), "Extremely randomised trees"),
        ("croston", Family::Intermittent(IntermittentSpec::new(Demand::Croston)), "Intermittent"),
        (
            "sba",
            Family::Intermittent(IntermittentSpec::new(Demand::Sba)),
            "Intermittent, less biased",
        ),
        ("tsb", Family::Intermittent(IntermittentSpec::new(Demand::Tsb)), "Intermittent, fading"),
        ("mean", Family::Regression(MEAN), "Average"),
        ("trend", Family::Regression(Terms { trend: true, ..MEAN }), "Straight line"),
        ("naive", Self::NAIVE.family, "Last value"),
        ("snaive", Self::SEASONAL_NAIVE.family, "Same as last season"),
        ("drift", Family::RandomWalk(RandomWalk::Drift), "Last value plus drift"),
    ];

    const fn plain(family: Family) -> Self {
        Self { family, transform: Transform::None, back_transform: BackTransform::Mean }
    }

    /// Whether a fit of this model that reports `used` had too little history for all of it.
    pub fn stepped_down_to(self, used: Self) -> bool {
        !self.family.chooses_another() && self.family != used.family
    }

    pub fn build(self) -> Box<dyn Model> {
        self.build_with(&Setup::default())
    }

    /// From the inside out: the family, its events, the transform, the baseline and the closures.
    pub fn build_with(self, outer: &Setup) -> Box<dyn Model> {
        let family = self.family;
        let transform = if outer.is_transformed { Transform::None } else { self.transform };
        let setup = Setup {
            is_transformed: outer.is_transformed || transform != Transform::None,
            has_baseline: false,
            ..outer.clone()
        };
        let mut model = family.build(&setup);
        if transform != Transform::None {
            model = Box::new(Transformed::new(model, transform, self.back_transform));
        }
        if outer.has_baseline {
            model = Box::new(Deviations::new(model));
        }
        if family.closes(None) {
            let applies = move |calendar, used: Self| {
                let deciding = if family.chooses_another() { used.family } else { family };
                deciding.closes(Some(calendar))
            };
            model = Box::new(WithClosures::new(model, Box::new(applies)));
        }
        model
    }
}

impl Family {
    fn build(self, setup: &Setup) -> Box<dyn Model> {
        let has_events = setup.events.holidays.is_some() || !setup.events.own.is_empty();
        let with_events = |model: Box<dyn Model>| -> Box<dyn Model> {
            if has_events && self.takes_inputs() {
                Box::new(WithEvents::new(model, &setup.events, |_| false))
            } else {
                model
            }
        };
        let auto = || Box::new(Auto::new(setup.clone()));
        match self {
            Self::Auto if has_events => {
                Box::new(WithEvents::new(auto(), &setup.events, has_usual_season))
            }
            Self::Auto => auto(),
            Self::Select => Box::new(Select::new(setup.clone())),
            Self::Calendar => Box::new(CalendarModel::new(setup.clone(), auto())),
            Self::Allocation => Box::new(Allocation::default()),
            Self::Esm(esm) => Box::new(Smoothing::new(esm)),
            Self::AutoArima => with_events(Box::new(AutoArima::new())),
            Self::Arima(spec) => with_events(Box::new(Arima::new(spec))),
            Self::Ucm(spec) => with_events(Box::new(Ucm::new(spec))),
            Self::Theta => Box::new(Theta::new()),
            Self::Intermittent(spec) => Box::new(Intermittent::new(spec)),
            Self::Regression(terms) => with_events(Box::new(Regression::new(terms))),
            Self::RandomWalk(walk) => Box::new(RandomWalkModel::new(walk)),
            Self::Learned(learner) => with_events(Box::new(Learned::new(learner, setup))),
        }
    }

    /// Whether it forecasts closed periods at zero: on this calendar, or without one, on any.
    /// To the others a closure is an event like any other.
    fn closes(self, calendar: Option<Calendar>) -> bool {
        match self {
            Self::Calendar => true,
            Self::Auto => calendar.is_none_or(|calendar| calendar.week().is_some()),
            // Its winner decides.
            Self::Select => calendar.is_none(),
            Self::Esm(_)
            | Self::AutoArima
            | Self::Arima(_)
            | Self::Ucm(_)
            | Self::Theta
            | Self::Intermittent(_)
            | Self::Regression(_)
            | Self::RandomWalk(_)
            | Self::Learned(_)
            | Self::Allocation => false,
        }
    }

    /// A rough guess at the microseconds that a fit of `length` values takes, to size tasks by.
    pub fn cost(self, length: usize, season: usize) -> f64 {
        let states = if length > season { season.min(60) as f64 + 2.0 } else { 2.0 };
        let per_value = match self {
            Self::Auto => 1.2,
            Self::Select => 10.0 + 2.0 * states,
            Self::Esm(esm) => 0.03 * esm.weights().len() as f64,
            Self::AutoArima | Self::Calendar => 8.0,
            Self::Arima(spec) => {
                0.02 * (spec.coefficients() + 1).pow(2) as f64
                    * if spec.has_season() { states } else { 4.0 }
            }
            Self::Ucm(spec) => {
                3.0 + if spec.has(SEASON) { 0.2 * states + 0.004 * states * states } else { 0.0 }
            }
            Self::Theta | Self::Regression(_) | Self::Allocation => 0.05,
            Self::Intermittent(_) | Self::RandomWalk(_) => 0.002,
            Self::Learned(learner) => learner.cost_per_value(length),
        };
        0.2 + per_value * length as f64
    }

    /// Its regressors, if it is of a kind that has any.
    pub fn terms_mut(&mut self) -> Option<&mut Terms> {
        match self {
            Self::Arima(ArimaSpec { terms, .. })
            | Self::Ucm(UcmSpec { terms, .. })
            | Self::Regression(terms) => Some(terms),
            Self::Auto
            | Self::Select
            | Self::Esm(_)
            | Self::AutoArima
            | Self::Theta
            | Self::Intermittent(_)
            | Self::RandomWalk(_)
            | Self::Learned(_)
            | Self::Calendar
            | Self::Allocation => None,
        }
    }

    /// Whether it looks at the file's inputs. `select` does if an entry of its list does.
    pub fn takes_inputs(self) -> bool {
        match self {
            Self::Auto | Self::AutoArima | Self::Learned(_) | Self::Calendar => true,
            Self::Arima(ArimaSpec { terms, .. })
            | Self::Ucm(UcmSpec { terms, .. })
            | Self::Regression(terms) => terms.inputs,
            Self::Select
            | Self::Esm(_)
            | Self::Theta
            | Self::Intermittent(_)
            | Self::RandomWalk(_)
            | Self::Allocation => false,
        }
    }

    /// Whether its fits report the model that they chose.
    fn chooses_another(self) -> bool {
        match self {
            Self::Select | Self::AutoArima => true,
            Self::Auto
            | Self::Esm(_)
            | Self::Arima(_)
            | Self::Ucm(_)
            | Self::Theta
            | Self::Intermittent(_)
            | Self::Regression(_)
            | Self::RandomWalk(_)
            | Self::Learned(_)
            | Self::Calendar
            | Self::Allocation => false,
        }
    }

    pub(crate) fn assumes(self) -> Assumptions {
        let steady = |season, trend| Assumptions { season, trend, intermittency: false };
        match self {
            Self::Esm(esm) => steady(esm.has_season(), esm.has_trend()),
            Self::Arima(spec) => {
                steady(spec.has_season(), spec.differences() > 1 || spec.terms.trend)
            }
            Self::Ucm(spec) => {
                steady(spec.has(SEASON) || spec.terms.dummies, spec.has(SLOPE) || spec.terms.trend)
            }
            Self::Regression(terms) => steady(terms.dummies, terms.trend),
            Self::RandomWalk(walk) => {
                steady(walk == RandomWalk::SeasonalNaive, walk == RandomWalk::Drift)
            }
            Self::Intermittent(_) => Assumptions { intermittency: true, ..steady(false, false) },
            // These find out for themselves whether there is a season or a trend.
            Self::Auto
            | Self::Select
            | Self::AutoArima
            | Self::Theta
            | Self::Learned(_)
            | Self::Calendar
            | Self::Allocation => steady(false, false),
        }
    }
}

/// What a series must show for `select` to try a model on it.
#[derive(Clone, Copy)]
pub(crate) struct Assumptions {
    pub season: bool,
    pub trend: bool,
    pub intermittency: bool,
}

//! Names a model, and builds it.

mod list;
mod notation;

pub use list::ModelList;
use serde::{Deserialize, Serialize};

use crate::{
    BackTransform, Demand, IntermittentSpec, Learner, Model, RandomWalk, Setup, Terms, Transform,
    allocation::Allocation,
    arima::{Arima, ArimaSpec, AutoArima},
    auto::Auto,
    calendar::CalendarModel,
    intermittent::Intermittent,
    learned::Learned,
    random_walk::RandomWalkModel,
    regression::Regression,
    select::Select,
    smoothing::{Esm, Smoothing},
    theta::Theta,
    transform::Transformed,
    ucm::{SEASON, SLOPE, Ucm, UcmSpec},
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
        !matches!(self.family, Family::Select | Family::AutoArima) && self.family != used.family
    }

    pub fn build(self) -> Box<dyn Model> {
        self.build_with(&Setup::default())
    }

    pub fn build_with(self, outer: &Setup) -> Box<dyn Model> {
        let transform = if outer.is_transformed { Transform::None } else { self.transform };
        let setup = Setup {
            is_transformed: outer.is_transformed || transform != Transform::None,
            ..outer.clone()
        };
        let model: Box<dyn Model> = match self.family {
            Family::Auto => Box::new(Auto::new(setup.clone())),
            Family::Select => Box::new(Select::new(setup.clone())),
            Family::Calendar => Box::new(CalendarModel::new(setup.clone())),
            Family::Allocation => Box::new(Allocation::default()),
            Family::Esm(esm) => Box::new(Smoothing::new(esm)),
            Family::AutoArima => Box::new(AutoArima::new()),
            Family::Arima(spec) => Box::new(Arima::new(spec)),
            Family::Ucm(spec) => Box::new(Ucm::new(spec)),
            Family::Theta => Box::new(Theta::new()),
            Family::Intermittent(spec) => Box::new(Intermittent::new(spec)),
            Family::Regression(terms) => Box::new(Regression::new(terms)),
            Family::RandomWalk(walk) => Box::new(RandomWalkModel::new(walk)),
            Family::Learned(learner) => Box::new(Learned::new(learner, &setup)),
        };
        let has_events = setup.events.holidays.is_some() || !setup.events.own.is_empty();
        let model = match self.family {
            Family::Calendar => model,
            family if has_events && family.takes_inputs() => {
                Box::new(WithEvents::new(model, setup.clone(), family == Family::Auto))
            }
            _ => model,
        };
        match transform {
            Transform::None => model,
            transform => Box::new(Transformed::new(model, transform, self.back_transform)),
        }
    }
}

impl Family {
    /// A rough guess at the microseconds that a fit of `length` values takes, to size tasks by.
    pub fn cost(self, length: usize, season: usize) -> f64 {
        let states = if length > season { season.min(60) as f64 + 2.0 } else { 2.0 };
        let per_value = match self {
            Self::Auto => 1.2,
            Self::Select => 10.0 + 2.0 * states,
            Self::Esm(esm) => 0.03 * esm.weight_names().len() as f64,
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
            _ => None,
        }
    }

    fn terms(mut self) -> Terms {
        self.terms_mut().copied().unwrap_or_default()
    }

    /// Whether it looks at the file's inputs. `select` does if an entry of its list does.
    pub fn takes_inputs(self) -> bool {
        matches!(self, Self::Auto | Self::AutoArima | Self::Learned(_) | Self::Calendar)
            || self.terms().inputs
    }

    /// A learned model finds out for itself whether there is a season or a trend, so has neither.
    pub(crate) fn has_season(self) -> bool {
        match self {
            Self::Esm(esm) => esm.has_season(),
            Self::Arima(spec) => spec.has_season(),
            Self::Ucm(spec) if spec.has(SEASON) => true,
            _ => self == Self::RandomWalk(RandomWalk::SeasonalNaive) || self.terms().dummies,
        }
    }

    pub(crate) fn has_trend(self) -> bool {
        match self {
            Self::Esm(esm) => esm.has_trend(),
            Self::Arima(spec) if spec.differences() > 1 => true,
            Self::Ucm(spec) if spec.has(SLOPE) => true,
            _ => self == Self::RandomWalk(RandomWalk::Drift) || self.terms().trend,
        }
    }
}

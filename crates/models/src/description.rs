//! A fit in the terms that an analyst reads.

use lookback_series::keywords;
use serde::{Deserialize, Serialize};

use crate::{numeric::distributions::two_sided_p, regressors::Regressor};

/// Each family fills in the parts that it has.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Description {
    pub parameters: Vec<Parameter>,
    pub traits: Traits,
    pub likelihood: Option<Likelihood>,
    pub components: Vec<Component>,
    pub outliers: Vec<Outlier>,
    pub members: Vec<Member>,
    pub reasons: Reasons,
}

/// Why a calendar model forecasts what it does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reasons {
    pub effects: Vec<Effect>,
    /// They add up to the forecast of each period, or of each day if the periods are shorter.
    pub parts: Vec<Part>,
    /// What the history was too short to tell.
    pub remarks: Vec<String>,
    /// Whether sizes of effects and outliers are percentages, or in the series' units.
    pub in_percent: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub name: String,
    /// Such as "Weekday" or "Holiday".
    pub group: String,
    pub size: f64,
    /// How many periods it was measured on.
    pub seen: usize,
    /// As "Thanksgiving: 38% fewer".
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub values: Vec<f64>,
}

/// What a fitted model accounts for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traits {
    pub trend: bool,
    pub seasonal: bool,
    pub transform: bool,
    pub inputs: bool,
    /// Holidays, or events of the user's own.
    pub events: bool,
    /// Pulses or level shifts were taken out before the fit.
    pub outliers: bool,
}

/// One row of the parameter table. The tests are absent where the data cannot support them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub estimate: f64,
    pub se: Option<f64>,
    pub t: Option<f64>,
    pub p: Option<f64>,
    pub at_bound: bool,
    /// The input that it belongs to, for the caller to name.
    #[serde(skip)]
    pub input: Option<usize>,
}

impl Parameter {
    /// An estimate, tested against zero with `residual_df` degrees of freedom.
    pub(crate) fn new(
        name: impl Into<String>,
        estimate: f64,
        se: Option<f64>,
        residual_df: usize,
    ) -> Self {
        let se = se.filter(|se| se.is_normal() && residual_df > 0);
        let t = se.map(|se| estimate / se);
        let p = t.map(|t| two_sided_p(t, residual_df));
        Self { name: name.into(), estimate, se, t, p, at_bound: false, input: None }
    }

    pub(crate) fn of_regressor(
        regressor: Regressor,
        estimate: f64,
        se: Option<f64>,
        residual_df: usize,
    ) -> Self {
        let input = if let Regressor::Input(index) = regressor { Some(index) } else { None };
        Self { input, ..Self::new(regressor.name(), estimate, se, residual_df) }
    }
}

/// The criteria count the error variance as a parameter, as R's do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Likelihood {
    pub loglik: f64,
    pub aic: f64,
    pub sbc: f64,
    /// How many one-step errors it rests on.
    pub residuals: usize,
}

impl Likelihood {
    /// `None` for an exact fit, whose likelihood has no bound.
    pub(crate) fn new(loglik: f64, parameters: usize, residuals: usize) -> Option<Self> {
        let criterion = |penalty: f64| -2.0 * loglik + penalty * parameters as f64;
        (loglik.is_finite() && residuals > 0).then(|| Self {
            loglik,
            aic: criterion(2.0),
            sbc: criterion(libm::log(residuals as f64)),
            residuals,
        })
    }
}

/// An unobserved component, smoothed over the window, with the test of its final state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Component {
    pub name: String,
    pub values: Vec<f64>,
    pub df: usize,
    pub chi_square: Option<f64>,
    pub p: Option<f64>,
}

keywords! {
    pub enum OutlierKind {
        Pulse = "pulse",
        Shift = "shift",
        Trend = "trend",
        Seasonal = "seasonal",
    }
}

impl OutlierKind {
    pub fn name(self) -> &'static str {
        ["Pulse", "Level shift", "Trend change", "Seasonal pulse"][self as usize]
    }

    /// Its effect at `time`, for a size of one from `position` on.
    pub(crate) fn shape(self, position: usize, time: usize, season: usize) -> f64 {
        time.checked_sub(position).map_or(0.0, |since| match self {
            Self::Pulse => f64::from(since == 0),
            Self::Shift => 1.0,
            Self::Trend => (since + 1) as f64,
            Self::Seasonal => f64::from(since.is_multiple_of(season)),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outlier {
    /// From 0 at the window's first present value.
    pub position: usize,
    pub kind: OutlierKind,
    pub effect: f64,
    pub chi_square: f64,
    pub p: f64,
}

/// A part of a combination, with its mean weight over the horizon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub model: String,
    pub weight: f64,
}

impl Member {
    const NO_DEMAND: &str = "no demand";

    pub(crate) fn no_demand(weight: f64) -> Self {
        Self { model: Self::NO_DEMAND.into(), weight }
    }

    /// Only a blend for intermittent or dead demand has this member.
    pub fn is_no_demand(&self) -> bool {
        self.model == Self::NO_DEMAND
    }
}

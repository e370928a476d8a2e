//! A fit in the terms that an analyst reads.

mod names;

use std::sync::Arc;

use lookback_series::{Period, Stretch, keywords};
pub use names::{AroundHoliday, Cycle, FeatureName, ParameterName, Regressor, TermName, Wave};
use serde::{Deserialize, Serialize};

use crate::{
    ModelSpec, auto::EnsembleMember, numeric::distributions::two_sided_p, ucm::ComponentKind,
};

/// Each family fills in the parts that it has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    pub remarks: Vec<Remark>,
    /// Whether sizes of effects and outliers are percentages, or in the series' units.
    pub in_percent: bool,
}

impl Reasons {
    /// Keeps any parts adding up to a forecast that gains these `amounts` over its `horizon`.
    pub(crate) fn add_to_part(&mut self, name: PartName, horizon: &Stretch, amounts: &[f64]) {
        let Some(count) = self.parts.first().map(|part| part.values.len()) else { return };
        let known = self.parts.iter().position(|part| part.name == name);
        let index = known.unwrap_or(self.parts.len());
        if known.is_none() {
            self.parts.push(Part { name, values: vec![0.0; count] });
        }
        let slots = horizon.calendar.hours().slots;
        let begun = horizon.periods.start.phase(slots);
        for (lead, amount) in amounts.iter().enumerate() {
            self.parts[index].values[(begun + lead) / slots] += amount;
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub term: TermName,
    pub group: EffectGroup,
    pub size: f64,
    /// How many periods it was measured on.
    pub seen: usize,
}

/// Terms whose effects belong together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EffectGroup {
    Weekday,
    Season,
    TimeOfYear,
    SpecialDate,
    Holiday,
    /// In the parts of a forecast, these count with the holidays.
    AroundHolidays,
    Event,
    Input(Arc<str>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub name: PartName,
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PartName {
    Level,
    Effects(EffectGroup),
    /// What keeps the forecast from going negative.
    HeldAtZero,
    Closed,
    Baseline,
}

/// What a reader of a calendar model's reasons should know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remark {
    /// The time of year cannot be measured.
    LessThanAYear,
    /// Holidays and the time of year are measured only roughly.
    LessThanThreeYears,
    /// These lie ahead, and not in the history.
    NeverSeen(Vec<TermName>),
    SeenOnce(Vec<TermName>),
    TakenAsClosed(Vec<TermName>),
    /// The history ends with this many pulses, which may be a new level. For slots they are days.
    EndsWithPulses(usize),
    /// Effects on a transformed scale would read as if they were in the series' units.
    HiddenByTransform,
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
    pub name: ParameterName,
    pub estimate: f64,
    pub se: Option<f64>,
    pub t: Option<f64>,
    pub p: Option<f64>,
    pub at_bound: bool,
}

impl Parameter {
    /// An estimate, tested against zero with `residual_df` degrees of freedom.
    pub(crate) fn new(
        name: impl Into<ParameterName>,
        estimate: f64,
        se: Option<f64>,
        residual_df: usize,
    ) -> Self {
        let se = se.filter(|se| se.is_normal() && residual_df > 0);
        let t = se.map(|se| estimate / se);
        let p = t.map(|t| two_sided_p(t, residual_df));
        Self { name: name.into(), estimate, se, t, p, at_bound: false }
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
    pub kind: ComponentKind,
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
    /// Where it is, or starts. In a model of days and their slots, the first slot of its day.
    pub period: Period,
    pub kind: OutlierKind,
    pub effect: f64,
    pub chi_square: f64,
    pub p: f64,
}

/// A part of a combination, with its mean weight over the horizon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub name: MemberName,
    pub weight: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MemberName {
    Ensemble(EnsembleMember),
    Model(ModelSpec),
    /// A forecast of zero, which only a blend for intermittent or obsolete demand has.
    NoDemand,
}

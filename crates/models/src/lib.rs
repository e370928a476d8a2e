//! Forecasting models, one module a family, behind one trait.

mod accuracy;
mod allocation;
pub mod arima;
pub mod auto;
mod baseline;
mod calendar;
mod description;
mod intermittent;
mod inverse;
mod learned;
mod model;
pub mod numeric;
mod regression;
mod regressors;
mod select;
mod setup;
pub mod smoothing;
mod spec;
mod statespace;
mod theta;
mod transform;
pub mod ucm;
mod uncertainty;
mod with_events;

pub use accuracy::Stat;
pub use baseline::Baseline;
pub use description::{
    Component, Description, Effect, Likelihood, Member, Outlier, OutlierKind, Parameter, Part,
    Reasons, Traits,
};
pub use intermittent::{Demand, IntermittentSpec};
pub use learned::{Features, Learner};
pub use model::{Fit, FitError, Model};
pub use regressors::Terms;
pub use select::Selection;
pub use setup::{Reconcile, Rejection, Setup};
pub use spec::{Family, ModelList, ModelSpec};
pub use statespace::OutlierSearch;
pub use transform::{BackTransform, Transform};
pub use uncertainty::{Limits, Uncertainty};

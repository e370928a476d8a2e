//! Forecasting models, one module a family, behind one trait.

mod accuracy;
mod allocation;
pub mod arima;
pub mod auto;

mod calendar;
pub mod cross_validation;
mod description;
mod distribution;
mod intermittent;
mod inverse;
mod learned;
mod model;
pub mod numeric;
mod random_walk;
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
mod with_events;

pub use accuracy::{ErrorMeasure, Zeros};
pub use description::{
    Component, Description, Effect, Likelihood, Member, Outlier, OutlierKind, Parameter, Part,
    Reasons, Traits,
};
pub use distribution::{ForecastDistribution, PredictionInterval};
pub use intermittent::{Demand, IntermittentSpec};
pub use learned::{Features, Learner};
pub use model::{Fit, FitError, Model};
pub use random_walk::RandomWalk;
pub use regressors::Terms;
pub use select::Selection;
pub use setup::{Reconcile, Rejection, Setup};
pub use spec::{Family, ModelList, ModelSpec};
pub use statespace::OutlierSearch;
pub use transform::{BackTransform, Transform};

//! Forecasting models, one module a family, behind one trait.

mod accuracy;
mod baseline;
mod description;
mod model;
pub mod numeric;
pub mod smoothing;
mod spec;
mod uncertainty;

pub use accuracy::Stat;
pub use baseline::Baseline;
pub use description::{Description, Parameter, Traits};
pub use model::{Fit, FitError, Model};
pub use spec::{ModelSpec, UnknownModel};
pub use uncertainty::{Limits, Uncertainty};

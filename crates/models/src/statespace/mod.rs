//! One Kalman filter for ARIMA and unobserved components, in layers: the representation, the
//! filter, the likelihood with regressors, and what is read off backwards.
//!
//! Sections are those of Durbin and Koopman, Time Series Analysis by State Space Methods, 2nd ed.

mod chandrasekhar;
mod filter;
mod forecast;
mod outliers;
mod regression;
mod smoother;
mod stepwise;
mod system;

pub(crate) use chandrasekhar::Chandrasekhar;
pub(crate) use filter::{Filter, LEAST_VARIANCE};
pub use outliers::OutlierSearch;
pub(crate) use outliers::{Evidence, Scan, strongest};
pub(crate) use regression::Whitened;
pub(crate) use stepwise::{Stepwise, Trial};
pub(crate) use system::System;

//! Numerical routines that the models share.

pub mod correlation;
pub(crate) mod curvature;
pub mod decomposition;
pub mod distributions;
pub mod gaps;
pub(crate) mod jacobian;
pub(crate) mod lags;
pub(crate) mod least_squares;
pub(crate) mod marquardt;
pub mod patterns;
pub mod unit_root;

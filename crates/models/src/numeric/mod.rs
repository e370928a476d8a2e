//! Numerical routines that the models share.

pub(crate) mod curvature;
pub mod distributions;
pub(crate) mod marquardt;

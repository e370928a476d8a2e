//! Numerical routines that the models share.

pub(crate) mod curvature;
pub mod distributions;
pub(crate) mod jacobian;
pub(crate) mod least_squares;
pub(crate) mod marquardt;
pub mod patterns;

//! The quantiles and tail areas that limits and tests need.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

pub fn normal_quantile(probability: f64) -> f64 {
    Normal::standard().inverse_cdf(probability)
}

/// The chance of a Student's t at least this far from zero.
pub fn two_sided_p(t: f64, freedom: usize) -> f64 {
    StudentsT::new(0.0, 1.0, freedom as f64).map_or(1.0, |student| 2.0 * student.sf(t.abs()))
}

//! The quantiles and tail areas that limits and tests need.

use statrs::distribution::{ChiSquared, ContinuousCDF, Normal, StudentsT};

pub fn normal_quantile(probability: f64) -> f64 {
    Normal::standard().inverse_cdf(probability)
}

pub fn normal_probability(z: f64) -> f64 {
    Normal::standard().cdf(z)
}

/// The chance of a Student's t at least this far from zero.
pub fn two_sided_p(t: f64, residual_df: usize) -> f64 {
    StudentsT::new(0.0, 1.0, residual_df as f64).map_or(1.0, |student| 2.0 * student.sf(t.abs()))
}

/// Of Student's t with this many degrees of freedom, or of the normal.
pub fn quantile(probability: f64, residual_df: Option<usize>) -> f64 {
    let student =
        residual_df.and_then(|residual_df| StudentsT::new(0.0, 1.0, residual_df as f64).ok());
    student.map_or_else(|| normal_quantile(probability), |student| student.inverse_cdf(probability))
}

/// The chance of a chi-square at least this large.
pub fn chi_square_p(statistic: f64, residual_df: usize) -> f64 {
    ChiSquared::new(residual_df as f64)
        .ok()
        .filter(|_| statistic > 0.0)
        .map_or(1.0, |chi_square| chi_square.sf(statistic))
}

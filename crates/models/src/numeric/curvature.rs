//! Standard errors from the curvature of a likelihood.

use nalgebra::DMatrix;

/// The standard errors of the estimates `at`, from central differences of the negative
/// log-likelihood. A parameter whose `step` is `None` is held fixed and gets none.
pub(crate) fn standard_errors(
    at: &[f64],
    step: impl Fn(usize) -> Option<f64>,
    mut negative_log_likelihood: impl FnMut(&[f64]) -> f64,
) -> Vec<Option<f64>> {
    let free: Vec<(usize, f64)> = (0..at.len()).filter_map(|i| Some((i, step(i)?))).collect();
    let mut hessian = DMatrix::zeros(free.len(), free.len());
    for (row, &(i, along_i)) in free.iter().enumerate() {
        for (column, &(j, along_j)) in free.iter().enumerate().take(row + 1) {
            let mut corner = |sign_i: f64, sign_j: f64| {
                let mut point = at.to_vec();
                point[i] += sign_i * along_i;
                point[j] += sign_j * along_j;
                sign_i * sign_j * negative_log_likelihood(&point)
            };
            let twist =
                corner(1.0, 1.0) + corner(1.0, -1.0) + corner(-1.0, 1.0) + corner(-1.0, -1.0);
            hessian[(row, column)] = twist / (4.0 * along_i * along_j);
        }
    }
    let mut errors = vec![None; at.len()];
    if let Some(covariance) = hessian.cholesky().map(|factor| factor.inverse()) {
        for (row, &(i, _)) in free.iter().enumerate() {
            errors[i] = Some(covariance[(row, row)].sqrt());
        }
    }
    errors
}

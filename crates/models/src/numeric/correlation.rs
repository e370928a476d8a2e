//! The four plots of Box and Jenkins: three kinds of autocorrelation, and the white-noise test.

use serde::{Deserialize, Serialize};

use super::{
    distributions::chi_square_p,
    least_squares::dot,
    patterns::{autocorrelations, varies},
};

/// All from lag 1, and empty where the values cannot support them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Correlations {
    pub acf: Vec<f64>,
    /// Bartlett's, given that the autocorrelations end before each lag.
    pub acf_se: Vec<f64>,
    pub pacf: Vec<f64>,
    pub iacf: Vec<f64>,
    /// Of the partial and the inverse autocorrelations.
    pub se: f64,
    pub ljung_box: Vec<WhiteNoiseTest>,
}

/// Of the autocorrelations up to a lag. A small `p` says that the values are not white noise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhiteNoiseTest {
    pub lag: usize,
    pub statistic: f64,
    pub df: usize,
    pub p: f64,
}

impl Correlations {
    /// A missing value adds nothing to any product. Residuals give the number of coefficients
    /// `fitted_df` on them, which the tests lose as degrees of freedom.
    pub fn new(values: &[f64], lags: usize, fitted_df: usize) -> Self {
        let present: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
        if present.len() < 4 || !varies(&present) {
            return Self::default();
        }
        let (count, lags) = (present.len() as f64, lags.min(present.len() - 1));
        let centre = present.iter().sum::<f64>() / count;
        let filled: Vec<f64> =
            values.iter().map(|&value| if value.is_nan() { centre } else { value }).collect();
        let acf = autocorrelations(&filled, lags);
        let (mut squares, mut weighted) = (0.0, 0.0);
        let (mut acf_se, mut ljung_box) = (Vec::new(), Vec::new());
        for (r, lag) in acf.iter().zip(1..) {
            acf_se.push(((1.0 + 2.0 * squares) / count).sqrt());
            squares += r * r;
            weighted += r * r / (count - lag as f64);
            if lag > fitted_df {
                let (statistic, df) = (count * (count + 2.0) * weighted, lag - fitted_df);
                ljung_box.push(WhiteNoiseTest {
                    lag,
                    statistic,
                    df,
                    p: chi_square_p(statistic, df),
                });
            }
        }
        Self {
            pacf: yule_walker(&acf).0,
            iacf: inverse(&acf[..lags.min(present.len() / 2)]),
            acf,
            acf_se,
            se: count.sqrt().recip(),
            ljung_box,
        }
    }
}

/// The partial autocorrelations, and the autoregression of the highest order (Durbin and Levinson).
fn yule_walker(acf: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let (mut partials, mut coefficients, mut left) = (Vec::new(), Vec::<f64>::new(), 1.0_f64);
    for (order, r) in acf.iter().enumerate() {
        let explained: f64 =
            coefficients.iter().zip(acf[..order].iter().rev()).map(|(phi, r)| phi * r).sum();
        let partial = if left > 1e-12 { (r - explained) / left } else { 0.0 };
        coefficients.push(partial);
        super::lags::raise(&mut coefficients);
        left *= 1.0 - partial * partial;
        partials.push(partial);
    }
    (partials, coefficients)
}

/// The autocorrelations of a long autoregression, read as a moving average.
fn inverse(acf: &[f64]) -> Vec<f64> {
    let weights: Vec<f64> = [-1.0].into_iter().chain(yule_walker(acf).1).collect();
    let product = |lag: usize| dot(&weights[lag..], &weights[..weights.len() - lag]);
    (1..weights.len()).map(|lag| product(lag) / product(0)).collect()
}

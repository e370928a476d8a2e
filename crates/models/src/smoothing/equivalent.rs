//! The ARIMA model that makes the same forecasts as a smoothing model.

use super::{Esm, Gains};

/// With the signs of the parameter table: `(1 - ar B) differences = (1 + ma1 B + ...) shock`.
#[derive(Clone, Debug, PartialEq)]
pub struct Equivalent {
    pub orders: String,
    pub ar: Option<f64>,
    pub ma: Vec<f64>,
}

impl Esm {
    /// The multiplicative models have none.
    pub fn arima_equivalent(self, weights: [f64; 3], season: usize) -> Option<Equivalent> {
        let ar = (self == Self::DampTrend).then_some(weights[2]);
        // The autoregressive side is a first difference times this factor, as a lag and its coefficient.
        let ((lag, factor), orders) = match self {
            Self::Simple => ((0, 0.0), "(0,1,1)".into()),
            Self::Double | Self::Linear => ((1, 1.0), "(0,2,2)".into()),
            Self::DampTrend => ((1, weights[2]), "(1,1,2)".into()),
            Self::Seasonal | Self::AddWinters => {
                ((season, 1.0), format!("(0,1,{})(0,1,0)", season + 1))
            }
            Self::MultSeasonal | Self::Winters => return None,
        };
        let mut terms = Gains::new(self, weights)
            .shock_weights(if self.has_season() { season } else { 1 }, lag + 2);
        terms[0] = 1.0;
        for (lag, factor) in [(1, 1.0), (lag, factor)] {
            (lag..terms.len()).rev().for_each(|at| terms[at] -= factor * terms[at - lag]);
        }
        Some(Equivalent { orders: format!("ARIMA{orders}"), ar, ma: terms.split_off(1) })
    }
}

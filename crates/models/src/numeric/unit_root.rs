//! Does a series return to a level or a line? Dickey and Fuller's test starts from no, and KPSS from yes.

use lookback_series::keywords;
use serde::{Deserialize, Serialize};

use super::{
    distributions::normal_probability,
    least_squares::{Columns, LeastSquares, dot},
    patterns::{kpss, slope, varies},
};

keywords! {
    /// What a stationary series would return to.
    pub enum Anchor {
        Zero = "zero",
        Mean = "mean",
        Trend = "trend",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DickeyFuller {
    pub kind: Anchor,
    pub lags: usize,
    pub tau: f64,
    pub p: f64,
    /// At 1%, 5% and 10%, for this number of values.
    pub critical: [f64; 3],
}

/// The distribution of tau. Its probit is a polynomial (MacKinnon, 1994), and its critical
/// values are polynomials in one over the number of values (MacKinnon, 2010).
struct Surface {
    /// The least tau, where the two polynomials meet, and the greatest.
    range: [f64; 3],
    below: [f64; 3],
    above: [f64; 4],
    critical: [[f64; 4]; 3],
}

/// In the order of [`Anchor`].
const SURFACES: [Surface; 3] = [
    Surface {
        range: [-19.04, -1.04, f64::INFINITY],
        below: [0.6344, 1.2378, 0.032496],
        above: [0.4797, 0.93557, -0.06999, 0.033066],
        critical: [
            [-2.56574, -2.2358, -3.627, 0.0],
            [-1.941, -0.2686, -3.365, 31.223],
            [-1.61682, 0.2656, -2.714, 25.364],
        ],
    },
    Surface {
        range: [-18.83, -1.61, 2.74],
        below: [2.1659, 1.4412, 0.038269],
        above: [1.7339, 0.93202, -0.12745, -0.010368],
        critical: [
            [-3.43035, -6.5393, -16.786, -79.433],
            [-2.86154, -2.8903, -4.234, -40.04],
            [-2.56677, -1.5384, -2.809, 0.0],
        ],
    },
    Surface {
        range: [-16.18, -2.89, 0.7],
        below: [3.2512, 1.6047, 0.049588],
        above: [2.5261, 0.61654, -0.37956, -0.060285],
        critical: [
            [-3.95877, -9.0531, -28.428, -134.155],
            [-3.41049, -4.3904, -9.036, -45.374],
            [-3.12705, -2.5856, -3.925, -22.38],
        ],
    },
];

fn polynomial(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

impl DickeyFuller {
    /// On the periods that have all `lags`. `None` for too few of those, or an exact fit.
    pub fn new(values: &[f64], kind: Anchor, lags: usize) -> Option<Self> {
        let is_complete =
            |&time: &usize| values[time - lags - 1..=time].iter().all(|value| !value.is_nan());
        let times: Vec<usize> = (lags + 1..values.len()).filter(is_complete).collect();
        let residual_df = times
            .len()
            .checked_sub(kind as usize + lags + 1)
            .filter(|&residual_df| residual_df > 3)?;
        let change =
            |lag: usize| times.iter().map(move |time| values[time - lag] - values[time - lag - 1]);
        let mut columns = Columns::default();
        (0..kind as i32)
            .for_each(|power| columns.push(times.iter().map(|&time| (time as f64).powi(power))));
        (1..=lags).for_each(|lag| columns.push(change(lag)));
        let level = columns.count;
        columns.push(times.iter().map(|time| values[time - 1]));
        columns.push(change(0));
        let (mut fit, total) = (LeastSquares::default(), dot(columns.last(), columns.last()));
        fit.solve(&mut columns);
        let sse = Some(dot(columns.last(), columns.last())).filter(|&sse| sse > 1e-20 * total)?;
        let tau = fit.coefficients[level] / fit.standard_error(level, sse / residual_df as f64)?;

        let Surface { range: [least, middle, greatest], below, above, critical } =
            &SURFACES[kind as usize];
        let p = match tau {
            _ if tau < *least => 0.0,
            _ if tau > *greatest => 1.0,
            _ => normal_probability(polynomial(if tau <= *middle { below } else { above }, tau)),
        };
        let critical = critical.map(|terms| polynomial(&terms, (times.len() as f64).recip()));
        Some(Self { kind, lags, tau, p, critical })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kpss {
    pub kind: Anchor,
    pub lags: usize,
    pub statistic: f64,
    /// Read from the published table, so between 0.01 and 0.1.
    pub p: f64,
    /// At 1%, 5% and 10%.
    pub critical: [f64; 3],
}

impl Kpss {
    /// About a trend or else a mean. `None` for few values, gaps, or nothing but the anchor.
    pub fn new(values: &[f64], kind: Anchor) -> Option<Self> {
        const LEVELS: [f64; 4] = [0.1, 0.05, 0.025, 0.01];
        let (rise, table) = match kind {
            Anchor::Trend => (slope(values), [0.119, 0.146, 0.176, 0.216]),
            _ => (0.0, [0.347, 0.463, 0.574, 0.739]),
        };
        let rest: Vec<f64> =
            values.iter().enumerate().map(|(time, value)| value - rise * time as f64).collect();
        if values.len() < 8 || rest.iter().any(|value| value.is_nan()) || !varies(&rest) {
            return None;
        }
        let lags = (4.0 * (values.len() as f64 / 100.0).sqrt().sqrt()) as usize;
        let statistic = kpss(&rest, lags);
        let row = table[1..3].iter().filter(|&&limit| statistic > limit).count();
        let share = ((statistic - table[row]) / (table[row + 1] - table[row])).clamp(0.0, 1.0);
        let p = LEVELS[row] + share * (LEVELS[row + 1] - LEVELS[row]);
        Some(Self { kind, lags, statistic, p, critical: [table[3], table[1], table[0]] })
    }
}

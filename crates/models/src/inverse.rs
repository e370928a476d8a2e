//! The way from a transformed scale back to the series' own.

use lookback_series::summary::{extremes, mean, present};

use crate::Transform;

/// A transform as it was applied to one window, and the way back.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Inverse {
    pub transform: Transform,
    /// Added to the values first.
    pub offset: f64,
    /// The size of the values: what the logistic approaches, and what Box-Cox divides by.
    size: f64,
    /// No value comes back above this.
    ceiling: f64,
}

/// Nodes and weights for the mean of a function of a standard normal (Gauss-Hermite).
const NORMAL_NODES: [(f64, f64); 3] = [
    (0.0, 8.0 / 15.0),
    (1.355_626_179_974_266, 0.222_075_922_005_613),
    (2.856_970_013_872_806, 0.011_257_411_327_721),
];

/// A back-transformed value stays below this many times the window's largest.
const LARGEST_RATIO: f64 = 1e9;

impl Inverse {
    pub(crate) fn new(transform: Transform, offset: f64, largest: f64) -> Self {
        // SAS's logistic approaches the power of ten above the largest value.
        let size = if transform == Transform::Logistic {
            libm::exp10(libm::log10(largest).ceil()) / (1.0 - 1e-6)
        } else {
            largest
        };
        let transform =
            if transform == Transform::BoxCox(0.0) { Transform::Log } else { transform };
        Self { transform, offset, size, ceiling: LARGEST_RATIO * largest }
    }

    /// Logarithms, unless a value is negative or they would say more about the zeros than about
    /// the rest. The values are shifted so that none is below a twentieth of their mean.
    pub(crate) fn suited_to(values: &[f64], may_take_logs: bool) -> Self {
        const MOST_ZEROS: f64 = 0.15;
        let zeros = values.iter().filter(|&&value| value == 0.0).count();
        let present = present(values).count();
        let is_suited = extremes(values).0 >= 0.0 && zeros as f64 <= MOST_ZEROS * present as f64;
        if may_take_logs && is_suited { Self::shifted_log(values) } else { Self::default() }
    }

    pub(crate) fn shifted_log(values: &[f64]) -> Self {
        let ((least, most), centre) = (extremes(values), mean(present(values)));
        Self::new(Transform::Log, (0.05 * centre - least).max(0.0), most)
    }

    pub(crate) fn is_log(self) -> bool {
        self.transform == Transform::Log
    }

    pub(crate) fn up_to(self, ceiling: f64) -> Self {
        Self { ceiling, ..self }
    }

    pub(crate) fn forward(self, value: f64) -> f64 {
        let value = value + self.offset;
        match self.transform {
            Transform::None => value,
            Transform::Log => libm::log(value),
            Transform::Sqrt => value.sqrt(),
            Transform::Logistic => libm::log(value / (self.size - value)),
            Transform::BoxCox(power) => (libm::pow(value / self.size, power) - 1.0) / power,
        }
    }

    pub(crate) fn at(self, point: f64) -> f64 {
        let value = match self.transform {
            _ if point.is_nan() => return point,
            Transform::None => return point,
            Transform::Log => libm::exp(point),
            Transform::Sqrt => point.max(0.0).powi(2),
            Transform::Logistic => self.size / (1.0 + libm::exp(-point)),
            Transform::BoxCox(power) => {
                self.size * libm::pow((1.0 + power * point).max(0.0), power.recip())
            }
        };
        // Rounding must not turn a zero into a speck.
        if (value - self.offset).abs() < 1e-12 * self.offset {
            0.0
        } else {
            (value - self.offset).min(self.ceiling)
        }
    }

    /// The mean of the inverse of a normal.
    pub(crate) fn mean(self, centre: f64, deviation: f64) -> f64 {
        match self.transform {
            Transform::None => centre,
            Transform::Log => self.at(centre + deviation * deviation / 2.0),
            // A negative power has no mean, so the median stands in.
            Transform::BoxCox(..0.0) => self.at(centre),
            _ => {
                let either_side = |(node, weight): (f64, f64)| {
                    weight
                        * (self.at(centre - node * deviation) + self.at(centre + node * deviation))
                };
                NORMAL_NODES[0].1 * self.at(centre)
                    + either_side(NORMAL_NODES[1])
                    + either_side(NORMAL_NODES[2])
            }
        }
    }

    /// The inverse's slope, within a `deviation` of `centre`.
    pub(crate) fn slope(self, centre: f64, deviation: f64) -> f64 {
        match self.transform == Transform::None || deviation == 0.0 {
            true => 1.0,
            false => {
                (self.at(centre + deviation) - self.at(centre - deviation)) / (2.0 * deviation)
            }
        }
    }
}

/// Their noise is that of counting, and on logarithms each zero would be an outlier.
pub(crate) fn are_small_counts(values: &[f64]) -> bool {
    present(values).all(|value| value.fract() == 0.0)
        && mean(present(values).filter(|&value| value != 0.0)) < 12.0
}

//! ARIMA with its orders chosen from the data, after Hyndman and Khandakar (2008): tests for the
//! differences, a stepwise search by conditional least squares, and exact fits of the best few.

use lookback_series::Window;

use super::{Arima, ArimaSpec, Method};
use crate::{
    Fit, FitError, Model, Terms,
    model::Delegate,
    numeric::patterns::{has_season, interpolate, seasonality, wanders},
};

/// A season that explains more than this share of the changes is differenced away.
const STRONG_SEASON: f64 = 0.75;

/// The highest orders tried, in the order of `ArimaSpec::sizes`.
const HIGHEST: [u8; 4] = [3, 3, 1, 1];
const STARTS: [[u8; 4]; 4] = [[0, 0, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [1, 1, 1, 1]];
const MOST_TRIES: usize = 40;
const FINALISTS: usize = 3;

pub(crate) struct AutoArima {
    arima: Arima,
    filled: Vec<f64>,
    /// The models tried, with their AICc.
    tried: Vec<(ArimaSpec, f64)>,
}

impl AutoArima {
    pub(crate) fn new() -> Self {
        Self { arima: Arima::new(ArimaSpec::default()), filled: Vec::new(), tried: Vec::new() }
    }

    /// The model with the differences that the tests ask for, and no coefficients yet.
    fn differenced(values: &[f64], season: usize) -> ArimaSpec {
        let difference = |values: &[f64], lag: usize| {
            values[lag..].iter().zip(values).map(|(now, before)| now - before).collect::<Vec<_>>()
        };
        let is_seasonal =
            has_season(values, season) && seasonality(values, season).0 > STRONG_SEASON;
        let (mut values, mut plain) =
            (if is_seasonal { difference(values, season) } else { values.to_vec() }, 0);
        while plain + u8::from(is_seasonal) < 2 && values.len() > 3 && wanders(&values) {
            (values, plain) = (difference(&values, 1), plain + 1);
        }
        ArimaSpec::new([0, plain, 0], [0, is_seasonal.into(), 0])
    }

    /// Fits a model and scores it, unless the window is too short for it.
    fn criterion(arima: &mut Arima, spec: ArimaSpec, window: &Window) -> f64 {
        let count = (window.present() - spec.lost(window.season)) as f64;
        let parameters = (spec.coefficients() + spec.terms.count(window) + 1) as f64;
        if spec.stepped_down(window) != spec || count < parameters + 2.0 {
            return f64::INFINITY;
        }
        arima.problem.load(spec, window);
        arima.solve();
        // A root at the bound makes for unstable forecasts.
        let [p, q, seasonal_p, _] = spec.sizes();
        let is_stable = arima.partials[..p]
            .iter()
            .chain(&arima.partials[p + q..][..seasonal_p])
            .all(|partial| partial.abs() < 0.98);
        let misfit = arima.mean_misfit().max(f64::MIN_POSITIVE);
        if is_stable && misfit.is_finite() {
            count * libm::log(misfit) + 2.0 * parameters * count / (count - parameters - 1.0)
        } else {
            f64::INFINITY
        }
    }

    fn search(&mut self, base: ArimaSpec, window: &Window) {
        let has_cycles = window.season > 1 && window.values().len() >= 2 * window.season;
        let with = |[p, q, seasonal_p, seasonal_q]: [u8; 4], trend: bool| ArimaSpec {
            order: [p, base.order[1], q],
            seasonal: if has_cycles {
                [seasonal_p, base.seasonal[1], seasonal_q]
            } else {
                base.seasonal
            },
            terms: Terms { trend, ..base.terms },
        };
        let may_drift = base.differences() == 1;
        let mut queue: Vec<ArimaSpec> =
            STARTS.iter().map(|&sizes| with(sizes, may_drift)).chain([base]).collect();
        let mut best = (base, f64::INFINITY);
        self.tried.clear();
        while !queue.is_empty() {
            let before = best.1;
            for spec in queue.drain(..) {
                if self.tried.len() < MOST_TRIES
                    && self.tried.iter().all(|(known, _)| *known != spec)
                {
                    let score = Self::criterion(&mut self.arima, spec, window);
                    self.tried.push((spec, score));
                    best = if score < best.1 { (spec, score) } else { best };
                }
            }
            if best.1 < before {
                let (sizes, trend) = (best.0.sizes().map(|size| size as u8), best.0.terms.trend);
                for (kind, change) in (0..4).flat_map(|kind| [(kind, -1), (kind, 1)]) {
                    let mut near = sizes;
                    near[kind] = near[kind].saturating_add_signed(change).min(HIGHEST[kind]);
                    queue.push(with(near, trend));
                }
                queue.push(with(sizes, may_drift && !trend));
            }
        }
        self.tried.sort_by(|a, b| a.1.total_cmp(&b.1));
    }
}

impl Model for AutoArima {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        let mut filled = std::mem::take(&mut self.filled);
        window.values().clone_into(&mut filled);
        interpolate(&mut filled);
        let base = Self::differenced(&filled, window.season);
        let gap_free = window.with_values(&filled);
        self.arima.method = Method::Conditional;
        self.search(base, &gap_free);

        self.arima.method = Method::Rough;
        let finalists = self
            .tried
            .iter()
            .take(FINALISTS)
            .map(|&(spec, _)| (spec, Self::criterion(&mut self.arima, spec, &gap_free)));
        let winner = finalists
            .filter(|(_, score)| score.is_finite())
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(base, |(spec, _)| spec);
        self.arima.method = Method::Exact;
        self.arima.estimate_as(winner, window);
        self.filled = filled;
        Ok(())
    }
}

impl Delegate for AutoArima {
    fn chosen(&self) -> &dyn Fit {
        &self.arima
    }
}

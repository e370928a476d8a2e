//! ARIMA with its orders chosen from the data, after Hyndman and Khandakar (2008): tests for the
//! differences, a stepwise search by conditional least squares, and exact fits of the best few.

use lookback_series::Window;

use super::{Arima, ArimaSpec, Method};
use crate::{
    Fit, FitError, Model, Terms,
    model::Delegate,
    numeric::gaps,
    numeric::patterns::{autocorrelations, differenced, has_season, kpss_rejects, seasonality},
};

/// A season that explains more than this share of the changes is differenced away.
const STRONG_SEASON: f64 = 0.75;

/// The highest orders tried, in the order of `ArimaSpec::sizes`.
const HIGHEST: [u8; 4] = [3, 3, 1, 1];
const STARTS: [[u8; 4]; 4] = [[0, 0, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [1, 1, 1, 1]];
const MOST_TRIES: usize = 40;
const FINALISTS: usize = 3;

/// The charge for some parameters, given the number of errors.
type Penalty = fn(f64, f64) -> f64;
const AICC: Penalty = |parameters, count| 2.0 * parameters * count / (count - parameters - 1.0);
const SBC: Penalty = |parameters, count| parameters * libm::log(count);

/// Orders are chosen on the latest 1,500 values, or on ten cycles if those are more.
fn first_searched(length: usize, season: usize) -> usize {
    length.saturating_sub((10 * season).max(1500))
}

/// A few plain models for an analyst to start from, the best by SBC first. They have at least the
/// plain and seasonal differences already `taken`.
pub fn suggest_orders(values: &[f64], season: usize, taken: [u8; 2]) -> Vec<ArimaSpec> {
    let mut filled = values[first_searched(values.len(), season)..].to_vec();
    gaps::fill(&mut filled, season);
    let base = AutoArima::differenced(&filled, season, taken.map(|count| count.min(2)));
    if filled.len() <= base.lost(season) {
        return Vec::new();
    }
    let mut automatic = AutoArima { penalty: SBC, ..AutoArima::new() };
    automatic.search(base, &Window::plain(&filled, season, 0));
    let fitted = automatic.tried.into_iter().filter(|(_, score)| score.is_finite());
    fitted.take(FINALISTS).map(|(spec, _)| spec).collect()
}

/// Seasonal means understate a season that grows or drifts, which the changes' echo still shows.
fn has_strong_season(values: &[f64], season: usize) -> bool {
    let seasonal_acf =
        || autocorrelations(&differenced(values, 1), season).last().copied().unwrap_or(0.0);
    has_season(values, season)
        && (seasonality(values, season).0 > STRONG_SEASON || seasonal_acf() > STRONG_SEASON)
}

pub(crate) struct AutoArima {
    arima: Arima,
    filled: Vec<f64>,
    penalty: Penalty,
    /// The models tried, with their scores.
    tried: Vec<(ArimaSpec, f64)>,
}

impl AutoArima {
    pub(crate) fn new() -> Self {
        Self {
            arima: Arima::new(ArimaSpec::default()),
            filled: Vec::new(),
            penalty: AICC,
            tried: Vec::new(),
        }
    }

    /// The model with no coefficients yet, and the further differences that the tests ask for.
    fn differenced(values: &[f64], season: usize, [mut plain, mut seasonal]: [u8; 2]) -> ArimaSpec {
        let lags = std::iter::repeat_n(1, plain.into())
            .chain(std::iter::repeat_n(season, seasonal.into()));
        let mut values = lags.fold(values.to_vec(), |values, lag| differenced(&values, lag));
        if seasonal == 0 && has_strong_season(&values, season) {
            (values, seasonal) = (differenced(&values, season), 1);
        }
        while plain + seasonal < 2 && values.len() > 3 && kpss_rejects(&values) {
            (values, plain) = (differenced(&values, 1), plain + 1);
        }
        ArimaSpec::new([0, plain, 0], [0, seasonal, 0])
    }

    /// Fits a model and scores it, unless the window is too short for it.
    fn criterion(&mut self, spec: ArimaSpec, window: &Window) -> f64 {
        let arima = &mut self.arima;
        let count = (window.present() - spec.lost(window.season)) as f64;
        let parameters = (spec.coefficients() + spec.terms.count(window) + 1) as f64;
        if spec.stepped_down(window) != spec || count < parameters + 2.0 {
            return f64::INFINITY;
        }
        arima.objective.load(spec, window);
        arima.solve();
        // A root at the bound makes for unstable forecasts.
        let [p, q, seasonal_p, _] = spec.sizes();
        let is_stable = arima.partials[..p]
            .iter()
            .chain(&arima.partials[p + q..][..seasonal_p])
            .all(|partial| partial.abs() < 0.98);
        let mse = arima.mse().max(f64::MIN_POSITIVE);
        if is_stable && mse.is_finite() {
            count * libm::log(mse) + (self.penalty)(parameters, count)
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
        self.arima.method = Method::Conditional;
        while !queue.is_empty() {
            let before = best.1;
            for spec in queue.drain(..) {
                if self.tried.len() < MOST_TRIES
                    && self.tried.iter().all(|(known, _)| *known != spec)
                {
                    let score = self.criterion(spec, window);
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
        gaps::fill(&mut filled, window.season);
        let gap_free =
            window.with_values(&filled).skip(first_searched(filled.len(), window.season));
        let base = Self::differenced(gap_free.values(), window.season, [0, 0]);
        self.search(base, &gap_free);

        self.arima.method = Method::Rough;
        let finalists: Vec<ArimaSpec> =
            self.tried.iter().take(FINALISTS).map(|&(spec, _)| spec).collect();
        let winner = finalists
            .into_iter()
            .map(|spec| (spec, self.criterion(spec, &gap_free)))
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

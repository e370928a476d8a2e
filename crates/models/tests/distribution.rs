//! Distributions of forecasts, against those that are known.

mod common;

use common::{assert_close, assert_near, distribution, series};
use lookback_models::{
    ForecastDistribution, InvalidQuantiles, numeric::distributions::normal_quantile,
};
use lookback_series::{Window, summary::quantile};
use rand::{RngExt, SeedableRng};

const PROBABILITIES: [f64; 9] = [0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99];

/// Each lead's value is a function of a standard normal, and those are an AR(1) with this `phi`.
fn of_scores(leads: usize, phi: f64, value: impl Fn(usize, f64) -> f64) -> ForecastDistribution {
    let of_lead = |lead| PROBABILITIES.map(|p| value(lead, normal_quantile(p))).to_vec();
    let by_lead: Vec<Vec<f64>> = (0..leads).map(of_lead).collect();
    let spearman =
        |lag: usize| (6.0 / std::f64::consts::PI * (phi.powi(lag as i32) / 2.0).asin()).min(1.0);
    let ranks: Vec<f64> = (1..leads).map(spearman).collect();
    ForecastDistribution::from_quantiles(&PROBABILITIES, &by_lead, &ranks).expect("they are valid")
}

#[test]
fn the_quantiles_of_normals_give_normals() {
    let deviation = |lead: usize| 2.0 + lead as f64;
    let normal = of_scores(3, 0.5, |lead, z| 100.0 + deviation(lead) * z);
    // The last level lies beyond the quantiles.
    for level in [0.3, 0.95, 0.9999] {
        let z = normal_quantile(0.5 + level / 2.0);
        let limits = normal.prediction_intervals(level)[1];
        assert_close(
            "limits",
            &[limits.lower, limits.upper],
            &[100.0 - 3.0 * z, 100.0 + 3.0 * z],
            1e-9,
        );
    }
    assert_near("standard error", normal.standard_error(2), 4.0, 1e-9);
    assert_near("standardized error", normal.standardized_error(2, 86.0), -3.5, 1e-9);
    assert!(!normal.is_transformed() && normal.transformed(7.0) == 7.0);

    let z = normal_quantile(0.9);
    let variance: f64 = 4.0 + 9.0 + 16.0 + 2.0 * (0.5 * 6.0 + 0.5 * 12.0 + 0.25 * 8.0);
    assert_near("total", normal.total_quantile(0.9), 300.0 + z * variance.sqrt(), 1e-7);
    assert_near("sum", normal.sum_quantile(&[0, 2], 0.9), 200.0 + z * 24_f64.sqrt(), 1e-7);
    let wider = normal.scaled(|lead| [3.0, 0.0, 1.0][lead]);
    assert_near("scaled", wider.standardized_error(0, 112.0), 2.0, 1e-9);
    assert_near("scaled total", wider.total_quantile(0.9), 300.0 + z * 64_f64.sqrt(), 1e-7);
}

#[test]
fn the_quantiles_of_lognormals_give_their_limits_and_totals() {
    let value = |z: f64| 50.0 * (0.4 * z).exp();
    let lognormal = of_scores(6, 0.7, |_, z| value(z));
    let z = normal_quantile(0.85);
    let limits = lognormal.prediction_intervals(0.7)[0];
    assert_close("limits", &[limits.lower, limits.upper], &[value(-z), value(z)], 0.01);
    let deviation = 50.0 * (0.16_f64.exp_m1() * 0.16_f64.exp()).sqrt();
    assert_close("standard error", &[lognormal.standard_error(0)], &[deviation], 0.02);
    assert_near("score", lognormal.standardized_error(0, value(1.5)), 1.5, 0.02);

    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut shock = || normal_quantile(random.random_range(1e-12..1.0));
    let total = |_| {
        let scores =
            std::iter::successors(Some(shock()), |z| Some(0.7 * z + 0.51_f64.sqrt() * shock()));
        scores.take(6).map(value).sum()
    };
    let mut totals: Vec<f64> = (0..20_000).map(total).collect();
    for p in [0.05, 0.5, 0.95] {
        assert_close("total", &[lognormal.total_quantile(p)], &[quantile(&mut totals, p)], 0.02);
    }
    let together = of_scores(6, 1.0, |_, z| value(z));
    assert_close(
        "comonotonic",
        &[together.total_quantile(0.95)],
        &[6.0 * value(normal_quantile(0.95))],
        1e-6,
    );
}

#[test]
fn quantiles_may_tie_and_cross_but_must_be_complete() {
    let new = ForecastDistribution::from_quantiles;
    let probabilities = [0.1, 0.5, 0.7, 0.9];
    let sparse = new(&probabilities, &[vec![0.0, 0.0, 4.0, 1.0], vec![2.0; 4]], &[]).unwrap();
    let (lower, upper) = sparse.intervals_around(&[0.5, 2.0], 0.8);
    assert_close("limits", &[lower, upper].concat(), &[0.0, 2.0, 4.0, 2.0], 1e-9);
    assert_eq!(sparse.prediction_intervals(0.999)[0].lower, 0.0);
    assert_eq!(sparse.standardized_error(0, 0.0), 0.0);
    assert!(sparse.standardized_error(0, -1.0).is_finite());
    assert_near("total", sparse.total_quantile(0.9), 6.0, 1e-6);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&sparse).unwrap()), Ok(sparse));

    for bad in [&[0.5][..], &[0.5, 0.5], &[0.0, 0.5], &[0.5, f64::NAN]] {
        assert_eq!(new(bad, &[], &[]), Err(InvalidQuantiles::Probabilities));
    }
    for bad in [vec![1.0], vec![1.0, f64::NAN]] {
        assert_eq!(new(&[0.1, 0.9], &[vec![1.0, 2.0], bad], &[]), Err(InvalidQuantiles::Lead(1)));
    }
    assert_eq!(new(&[0.1, 0.9], &[], &[1.5]), Err(InvalidQuantiles::Correlations));
}

#[test]
fn a_random_walks_sums_have_their_textbook_variance() {
    // Each step is 1, and the sum of leads 2 and 4 holds two shocks twice and two once.
    let walk = distribution("naive", Window::plain(&[1.0, 2.0, 1.0, 2.0], 1, 4));
    let z = normal_quantile(0.9);
    assert_near("sum", walk.sum_quantile(&[1, 3], 0.9), 4.0 + z * 10_f64.sqrt(), 1e-12);
    let scaled = walk.scaled(|lead| lead as f64);
    assert_near("scaled", scaled.sum_quantile(&[1, 3], 0.9), 4.0 + z * 50_f64.sqrt(), 1e-12);
}

#[test]
fn a_distributions_size_is_linear_in_its_horizon() {
    let air = series("air");
    for model in
        ["auto", "winters", "log arima(0,1,1)(0,1,1)", "ucm", "trend+dummies", "calendar", "ridge"]
    {
        let [short, long] = [100, 1000].map(|horizon| {
            postcard::to_allocvec(&distribution(model, Window::plain(&air, 12, horizon)))
                .unwrap()
                .len()
        });
        assert!(long <= 11 * short, "{model}: {short} and {long} bytes");
    }
    assert!(
        postcard::to_allocvec(&distribution("auto", Window::plain(&air, 12, 12))).unwrap().len()
            < 400
    );
}

//! The machine-learning models.

mod common;

use common::{assert_close, assert_near, build, forecast, series, simulated};
use lookback_models::{Features, ModelSpec};
use lookback_series::{Interval, Series, Window, summary::mean};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const LEARNERS: [&str; 4] = ["ridge", "svr", "mlp", "forest"];

fn table(model: &str, window: Window) -> Features {
    build(model).fit(window).expect("it fits").features().expect("it has a table")
}

fn mean_error(found: &[f64], actual: &[f64]) -> f64 {
    mean(found.iter().zip(actual).map(|(found, actual)| (found - actual).abs()))
}

/// scikit-learn 1.9.1: `Ridge(20, fit_intercept=False)` on this fit's feature table.
#[test]
fn ridge_has_the_coefficients_of_scikit_learn() {
    let expected =
        [0.47709625, 0.13135057, -0.05641564, 0.08170234, 0.0533941, 0.02953147, -0.04173031];
    let description = build("ridge").fit(Window::plain(&series("air"), 12, 1)).unwrap().describe();
    let found: Vec<f64> = description.parameters[1..].iter().map(|row| row.estimate).collect();
    assert_close("coefficients", &found, &expected, 1e-5);
}

/// scikit-learn 1.9.1: `SVR(C=0.25, epsilon=0.1)` on this fit's feature table, with each row also
/// mirrored in the kernel's space. That is C = 0.5 with no intercept.
#[test]
fn svr_has_the_predictions_of_scikit_learn() {
    let expected = [-0.2205, 0.2451, 0.289, 0.5912, 0.3281, -0.2417, 0.0103, -0.2427];
    let (air, mut model) = (series("air"), build("svr"));
    let fit = model.fit(Window::plain(&air, 12, 1)).unwrap();
    let (rows, fitted) = (fit.features().unwrap().rows, fit.fitted());
    let latest = expected.iter().rev().zip(rows.iter().rev());
    let theirs: Vec<f64> = latest.map(|(expected, row)| row[row.len() - 1] - expected).collect();
    let ours: Vec<f64> = (136..144).rev().map(|time| (air[time] / fitted[time]).ln()).collect();
    // The two sets of errors differ by the target's scaling.
    let size = |errors: &[f64]| mean(errors.iter().map(|error| error.abs()));
    for (own, their) in ours.iter().zip(&theirs) {
        assert_near("error", own * size(&theirs) / size(&ours), *their, 0.01);
    }
}

#[test]
fn the_table_is_named_in_plain_words_and_follows_the_calendar() {
    let inputs = vec![(0..807).map(|time| f64::from(time % 5)).collect()];
    let data = Series { values: series("births"), inputs, ..Series::default() };
    let Features { names, first, rows } =
        table("log ridge", data.window(0..800, Interval::DAY.into(), 7, 7));
    assert_eq!(
        names.join("; "),
        "lag 1; lag 2; lag 3; lag 7; mean of last 4; mean of last 28; time of season, sine; \
         time of season, cosine; time of year, sine; time of year, cosine; input 1; target"
    );
    assert_eq!((first, rows.len(), rows[0].len()), (28, 772, names.len()));
}

#[test]
fn short_history_steps_down_and_says_so() {
    let air = series("air");
    for name in LEARNERS {
        let mut model = build(name);
        for (length, used) in [(5, "simple"), (23, "seasonal"), (24, name)] {
            let fit = model.fit(Window::plain(&air[..length], 12, 3)).unwrap();
            assert_eq!(fit.used(), used.parse::<ModelSpec>().unwrap());
            assert_eq!(fit.features().is_some(), used == name);
        }
    }
}

#[test]
fn flexible_learners_find_a_bend_that_ridge_cannot() {
    let input: Vec<f64> = (0..320).map(|time| f64::from(time * time).sin()).collect();
    let actual: Vec<f64> = input.iter().map(|input| 100.0 + 30.0 * input * input).collect();
    let data = Series { values: actual.clone(), inputs: vec![input], ..Series::default() };
    let error = |name| {
        let window = data.window(0..300, Interval::Numbered.into(), 1, 20);
        mean_error(build(name).fit(window).unwrap().forecast(), &actual[300..])
    };
    for name in ["svr", "mlp", "forest"] {
        assert!(error(name) < 0.9 * error("ridge"), "{name}: {}", error(name) / error("ridge"));
    }
}

#[test]
fn steep_growth_does_not_explode() {
    let values: Vec<f64> = (0..40).map(|time| 1.5_f64.powi(time)).collect();
    for name in LEARNERS {
        let found = forecast(name, &values, 12, 200);
        assert!(found.iter().all(|value| (0.0..8.0 * values[39]).contains(value)), "{name}");
    }
}

#[test]
fn ranges_cover_about_what_they_claim() {
    for name in LEARNERS {
        let mut model = build(name);
        let share = mean((0..60).map(|seed| {
            let values = simulated(seed, 86, 12);
            let fit = model.fit(Window::plain(&values[..80], 12, 6)).unwrap();
            let limits = fit.distribution().prediction_intervals(0.8);
            let pairs = limits.iter().zip(&values[80..]);
            mean(pairs.map(|(at, value)| f64::from((at.lower..=at.upper).contains(value))))
        }));
        assert_near(name, share, 0.8, 0.1);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn an_input_that_drives_the_series_helps(seed: u64) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let promoted: Vec<f64> = (0..108).map(|_| f64::from(random.random_bool(0.4))).collect();
        let sales = |promoted: &f64| (100.0 + 80.0 * promoted) * random.random_range(0.95..1.05);
        let values: Vec<f64> = promoted.iter().map(sales).collect();
        let data = Series { values: values.clone(), inputs: vec![promoted], ..Series::default() };
        for name in LEARNERS {
            let mut model = build(name);
            let fit = model.fit(data.window(0..96, Interval::MONTH.into(), 12, 12)).unwrap();
            let without = mean_error(&forecast(name, &values[..96], 12, 12), &values[96..]);
            prop_assert!(fit.describe().traits.inputs);
            prop_assert!(mean_error(fit.forecast(), &values[96..]) < 0.3 * without, "{}", name);
        }
    }

    /// Nothing can predict a random walk's steps, even across gaps, so a feature that does has leaked.
    #[test]
    fn no_feature_knows_its_target(seed: u64) {
        let (mut random, mut level) = (Xoshiro256PlusPlus::seed_from_u64(seed), 0.0);
        let step = |time: usize| {
            level += random.random_range(-1.0..1.0);
            if time % 3 == 1 { f64::NAN } else { level }
        };
        let values: Vec<f64> = (0..3000).map(step).collect();
        let Features { first, rows, .. } = table("ridge", Window::plain(&values, 1, 1));
        let is_gap = |time: usize| values[time].is_nan();
        prop_assert!(rows.iter().zip(first..).all(|(row, time)| row[row.len() - 1].is_nan() == is_gap(time)));
        let steps: Vec<f64> =
            (first..values.len()).map(|time| values[time] - values[time - 1 - usize::from(is_gap(time - 1))]).collect();
        for column in 0..rows[0].len() - 1 {
            let pairs = || rows.iter().zip(&steps).filter(|(_, step)| !step.is_nan()).map(|(row, step)| (row[column], step));
            let squares = mean(pairs().map(|(cell, _)| cell * cell)) * mean(pairs().map(|(_, step)| step * step));
            let correlation = mean(pairs().map(|(cell, step)| cell * step)) / squares.sqrt();
            prop_assert!(correlation.abs() < 0.1, "column {}: {}", column, correlation);
        }
    }

    #[test]
    fn held_out_values_do_not_reach_the_table(seed: u64) {
        let values = simulated(seed, 72, 12);
        let changed = values.iter().enumerate().map(|(time, value)| value * if time < 60 { 1.0 } else { 9.0 }).collect();
        let [one, other] = [changed, values].map(|values| {
            table("ridge", Series { values, ..Series::default() }.window(0..60, Interval::MONTH.into(), 12, 12))
        });
        prop_assert_eq!(one, other);
    }
}

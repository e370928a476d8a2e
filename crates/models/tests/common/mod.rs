//! Reference files, simulated series and comparisons.
#![allow(dead_code, reason = "each test file uses some of these")]

use lookback_models::{
    Fit, ForecastDistribution, Model, ModelSpec, numeric::patterns::differenced,
};
use lookback_series::{Input, InputRole, Window};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

pub fn reference(name: &str) -> Value {
    let path = format!("{}/tests/reference/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).expect("the file exists"))
        .expect("the file is JSON")
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

pub fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().expect("a list").iter().map(number).collect()
}

/// A series under the name that the reference files give it.
pub fn series(name: &str) -> Vec<f64> {
    let last_column = |text: &str| {
        text.lines().filter_map(|line| line.rsplit(',').next()?.parse().ok()).collect()
    };
    let changed = |name, change: fn(usize) -> f64| {
        series(name).into_iter().zip(1..).map(|(value, index)| value + change(index)).collect()
    };
    match name {
        "air" => last_column(include_str!("../../../../assets/air.csv")),
        "nile" => last_column(include_str!("../reference/nile.csv")),
        "births" => last_column(include_str!("../../../../assets/us_births.csv")),
        "logair" => series("air").into_iter().map(f64::ln).collect(),
        "dlogair" => differenced(&differenced(&series("logair"), 1), 12),
        "gaps" => changed("logair", |index| {
            if [30, 31, 32, 77, 102, 139].contains(&index) { f64::NAN } else { 0.0 }
        }),
        "nilegaps" => {
            changed("nile", |index| if matches!(index, 21..=40 | 61..=80) { f64::NAN } else { 0.0 })
        }
        "spiked" => {
            changed("logair", |index| 0.5 * f64::from(index >= 100) - 0.25 * f64::from(index == 50))
        }
        "item1" => numbers(&reference("item1")["sales"]),
        _ => panic!("no series {name}"),
    }
}

#[track_caller]
pub fn assert_close(what: &str, found: &[f64], expected: &[f64], relative: f64) {
    assert_eq!(found.len(), expected.len(), "{what}");
    for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!(
            (found - expected).abs() <= relative * expected.abs(),
            "{what}[{index}]: {found}, expected {expected}"
        );
    }
}

/// A positive series with a wandering level and trend, a season and noise, each of a random size.
pub fn simulated(seed: u64, length: usize, season: usize) -> Vec<f64> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let [wander, bend, swing, noise, phase] =
        [0.06, 0.004, 0.3, 0.15, 6.0].map(|most| most * random.random::<f64>());
    let (mut level, mut trend) = (5.0, random.random_range(-0.004..0.008));
    let value = |t: usize| {
        let mut shock = || random.random::<f64>() + random.random::<f64>() - 1.0;
        trend += bend * shock();
        level += trend + wander * shock();
        (level
            + swing * (phase + std::f64::consts::TAU * t as f64 / season as f64).sin()
            + noise * shock())
        .exp()
    };
    (0..length).map(value).collect()
}

#[track_caller]
pub fn assert_near(what: &str, found: f64, expected: f64, distance: f64) {
    assert!((found - expected).abs() <= distance, "{what}: {found}, expected {expected}");
}

pub fn build(model: &str) -> Box<dyn Model> {
    model.parse::<ModelSpec>().expect("a model").build()
}

pub fn forecast(model: &str, values: &[f64], season: usize, horizon: usize) -> Vec<f64> {
    build(model).fit(Window::plain(values, season, horizon)).expect("it fits").forecast().to_vec()
}

pub fn input(name: &str, values: impl IntoIterator<Item = f64>) -> Input {
    Input { name: name.into(), role: InputRole::Given, values: values.into_iter().collect() }
}

/// Over the horizon of the `window` that was fitted.
pub fn distribution_of(fit: &dyn Fit, window: Window) -> ForecastDistribution {
    fit.predict(window.future()).expect("it predicts").distribution
}

pub fn distribution(model: &str, window: Window) -> ForecastDistribution {
    distribution_of(build(model).fit(window).expect("it fits"), window)
}

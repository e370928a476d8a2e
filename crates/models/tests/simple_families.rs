mod common;

use common::{assert_close, build, forecast, number, numbers, reference, series};
use lookback_models::{BackTransform, ModelSpec};
use lookback_series::{Interval, Series, Window};
use rand::{RngExt, SeedableRng};

#[test]
fn regression_matches_r() {
    let (case, data) =
        (reference("regression"), Series { values: series("logair"), ..Series::default() });
    let mut model = build("trend+dummies");
    let fit = model.fit(data.window(0..144, Interval::MONTH.into(), 12, 24)).unwrap();
    for parameter in fit.describe().parameters {
        let name = parameter.name.replace("trend", "t");
        assert_close(
            &name,
            &[parameter.estimate, parameter.se.unwrap()],
            &[number(&case["coef"][&name]), number(&case["se"][&name])],
            1e-8,
        );
    }
    assert_close("forecast", fit.forecast(), &numbers(&case["forecast"]), 1e-8);
    let upper: Vec<f64> =
        fit.distribution().prediction_intervals(0.95).iter().map(|limits| limits.upper).collect();
    assert_close("upper limit", &upper, &numbers(&case["upper95"]), 1e-8);
}

#[test]
fn croston_matches_r_and_its_variants_their_formulas() {
    for case in reference("croston_theta")["croston"]["cases"].as_array().unwrap() {
        for weight in [0.1, 0.3] {
            let (mut values, expected) =
                (numbers(&case["y"]), number(&case[format!("alpha_{weight}")]));
            // R's figure is the rate expected for the last period, so it leaves out a demand in that period.
            values.pop();
            assert_close(
                "croston",
                &forecast(&format!("croston({weight})"), &values, 1, 1),
                &[expected],
                1e-8,
            );
            assert_close(
                "sba",
                &forecast(&format!("sba({weight})"), &values, 1, 1),
                &[expected * (1.0 - weight / 2.0)],
                1e-8,
            );
        }
    }
    // The size goes 4, 3 and the interval 2, 1.5: the last period's demand counts.
    assert_close("croston", &forecast("croston(0.5)", &[0.0, 4.0, 2.0], 1, 1), &[2.0], 1e-12);
    // The size goes 3, 2.5, 3.25, and the chance 0.5, 0.75, 0.375, 0.6875, 0.34375.
    assert_close(
        "tsb",
        &forecast("tsb(0.5)", &[2.0, 0.0, 4.0, 0.0], 1, 1),
        &[3.25 * 0.343_75],
        1e-12,
    );
}

#[test]
fn theta_is_close_to_r() {
    // R optimises the starting level, which is backcast here.
    for (name, season) in [("air", 12), ("nile", 1)] {
        let expected = numbers(&reference("croston_theta")["theta"][name]["forecast"]);
        assert_close(
            name,
            &forecast("theta", &series(name), season, expected.len()),
            &expected,
            5e-3,
        );
    }
}

#[test]
fn a_log_model_gives_the_lognormals_mean_or_median() {
    let (case, air) = (&reference("arima")["airline_logair"], series("air"));
    let (centres, errors) = (numbers(&case["forecast"]), numbers(&case["forecast_se"]));
    let spec: ModelSpec = "log arima(0,1,1)(0,1,1)".parse().unwrap();
    for (back_transform, share) in [(BackTransform::Mean, 0.5), (BackTransform::Median, 0.0)] {
        let mut model = ModelSpec { back_transform, ..spec }.build();
        let fit = model.fit(Window::plain(&air, 12, 24)).unwrap();
        let expected: Vec<f64> = centres
            .iter()
            .zip(&errors)
            .map(|(centre, se)| (centre + share * se * se).exp())
            .collect();
        assert_close("forecast", fit.forecast(), &expected, 1e-4);
        assert_close(
            "lower limit",
            &[fit.distribution().prediction_intervals(0.95)[23].lower],
            &[number(&case["lower95"][23]).exp()],
            1e-4,
        );
    }
}

#[test]
fn transforms_match_their_formulas() {
    // The roots are 1, 3 and 5: their mean is 3, and its prediction variance 4 * (1 + 1/3).
    let values = [1.0, 9.0, 25.0];
    let median = |model: &str| {
        ModelSpec { back_transform: BackTransform::Median, ..model.parse().unwrap() }
            .build()
            .fit(Window::plain(&values, 1, 1))
            .unwrap()
            .forecast()[0]
    };
    let odds = (1.0 / 99.0 * 9.0 / 91.0 * 25.0 / 75.0_f64).cbrt();
    let expected = [
        9.0,
        9.0,
        225_f64.cbrt(),
        3.0 / (1.0 + 1.0 / 9.0 + 1.0 / 25.0),
        100.0 * odds / (1.0 + odds),
    ];
    assert_close(
        "median",
        &["sqrt mean", "boxcox(0.5) mean", "boxcox(0) mean", "boxcox(-1) mean", "logistic mean"]
            .map(median),
        &expected,
        1e-5,
    );
    assert_eq!(forecast("boxcox(-1) mean", &values, 1, 1), [median("boxcox(-1) mean")]);
    assert_close("a zero has a root", &forecast("sqrt naive", &[0.0, 0.0], 1, 1), &[0.0], 0.0);
    // The roots 99, 100 and 101 have the prediction variance 4/3, which the mean of a square adds.
    assert_close(
        "mean",
        &forecast("sqrt mean", &[9801.0, 10_000.0, 10_201.0], 1, 1),
        &[10_000.0 + 4.0 / 3.0],
        1e-10,
    );
}

#[test]
fn the_total_of_a_log_model_matches_a_simulation() {
    let mut model = build("log naive");
    let values = [1.0, 1.2_f64, 1.0];
    let distribution = model.fit(Window::plain(&values, 1, 12)).unwrap().distribution();
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut shock = || 1.2_f64.ln() * ((0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0);
    let mut totals: Vec<f64> = (0..10_000)
        .map(|_| {
            (0..12)
                .fold((0.0, 0.0), |(level, total): (f64, f64), _| {
                    let level = level + shock();
                    (level, total + level.exp())
                })
                .1
        })
        .collect();
    for probability in [0.1, 0.5, 0.9] {
        assert_close(
            "total",
            &[distribution.total_quantile(probability)],
            &[lookback_series::summary::quantile(&mut totals, probability)],
            0.02,
        );
    }
}

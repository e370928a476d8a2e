mod common;

use common::{assert_close, assert_near, build, number, numbers, reference, series};
use lookback_models::OutlierKind;
use lookback_series::Window;
use rand::{RngExt, SeedableRng};

#[test]
fn fits_match_statsmodels() {
    for (entry, name, model) in [
        ("local_level_nile", "nile", "ucm(level,irregular)"),
        ("local_level_nile_missing", "nilegaps", "ucm(level,irregular)"),
        ("bsm_dummy_logair", "logair", "ucm"),
        ("bsm_fixed_slope_fixed_season_logair", "logair", "ucm(level,slope=0,season=0,irregular)"),
    ] {
        let (case, values, mut model) = (&reference("ucm")[entry], series(name), build(model));
        let forecast = numbers(&case["forecast"]);
        let fit = model.fit(Window::plain(&values, 12, forecast.len())).unwrap();
        let description = fit.describe();
        assert_eq!(description.parameters.len(), case["variances"].as_object().unwrap().len());
        for parameter in &description.parameters {
            let name = parameter
                .name
                .replace(" variance", "")
                .replace("slope", "trend")
                .replace("season", "seasonal");
            assert_close(
                &format!("{entry} {name}"),
                &[parameter.estimate],
                &[number(&case["variances"][format!("sigma2.{name}")])],
                1e-3,
            );
        }
        assert_near(
            entry,
            description.likelihood.unwrap().loglik,
            number(&case["loglik_after_diffuse_steps"]),
            1e-5,
        );
        assert_close(
            entry,
            &description.components[0].values,
            &numbers(&case["smoothed_level"]),
            1e-4,
        );
        assert_close(entry, fit.forecast(), &forecast, 1e-4);
        let distribution = fit.distribution();
        assert_close(
            entry,
            &(0..forecast.len()).map(|lead| distribution.standard_error(lead)).collect::<Vec<_>>(),
            &numbers(&case["forecast_se"]),
            1e-3,
        );
        if let Some(slope) = case.get("final_slope") {
            assert_close(entry, &description.components[1].values[143..], &[number(slope)], 1e-3);
            assert!(description.components.iter().all(|component| component.p.unwrap() < 0.001));
        }
    }
}

#[test]
fn a_fixed_season_is_the_same_in_dummies_and_in_harmonics() {
    let values = series("logair");
    let [dummies, harmonics] = ["season", "trig"].map(|season| {
        let mut model = build(&format!("ucm(level,slope=0,{season}=0,irregular)"));
        let fit = model.fit(Window::plain(&values, 12, 12)).unwrap();
        [fit.forecast(), &[fit.describe().components[2].chi_square.unwrap()]].concat()
    });
    assert_close("forecasts and the season's test", &harmonics, &dummies, 1e-4);
}

#[test]
fn the_local_level_finds_the_niles_shift_and_pulse() {
    let outliers = build("ucm(level,irregular)")
        .fit(Window::plain(&series("nile"), 1, 1))
        .unwrap()
        .describe()
        .outliers;
    assert_eq!(
        [0, 1].map(|index| (outliers[index].position + 1871, outliers[index].kind)),
        [(1899, OutlierKind::Shift), (1913, OutlierKind::Pulse)]
    );
    assert_close(
        "the shift, as SAS has it for the equivalent ARIMA",
        &[outliers[0].effect],
        &[-315.753_46],
        1e-3,
    );
}

#[test]
fn a_long_fixed_line_and_season_leave_only_noise() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    // The noise has a variance of 3.
    let value = |time: u32| {
        f64::from(time) / 10.0 + 5.0 * f64::from(time % 12) + random.random_range(-3.0..3.0)
    };
    let values: Vec<f64> = (0..3000).map(value).collect();
    let mut model = build("ucm");
    let found = model.fit(Window::plain(&values, 12, 1)).unwrap().describe().parameters;
    assert!(
        (found[0].estimate - 3.0).abs() < 0.3 && found[1..].iter().all(|one| one.estimate < 0.01),
        "{found:?}"
    );
}

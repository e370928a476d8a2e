mod common;

use common::{assert_close, assert_near, number, numbers, reference, series, simulated};
use lookback_models::{
    Family, Fit, Model, ModelSpec, OutlierKind, OutlierSearch,
    arima::{Arima, ArimaSpec},
};
use lookback_series::{Interval, Series, Window};

fn fit(name: &str, window: Window) -> Arima {
    let Ok(ModelSpec { family: Family::Arima(spec), .. }) = name.parse() else {
        panic!("{name} is not ARIMA")
    };
    let mut arima = Arima::new(spec);
    arima.estimate(window).expect("it fits");
    arima
}

#[test]
fn fits_match_r() {
    let step = |test: fn(usize) -> bool| (1..=105).map(|index| f64::from(test(index))).collect();
    for (entry, model) in [
        ("airline_logair", "arima(0,1,1)(0,1,1)"),
        ("ima_nile", "arima(0,1,1)"),
        ("ima_item1", "arima(0,1,1)"),
        ("ima_drift_logair", "arima(0,1,1)+drift"),
        ("arma11_nile", "arima(1,0,1)"),
        ("trend_arma11_logair", "arima(1,0,1)+trend"),
        ("dummies_trend_logair", "arima(0,0,0)+trend+dummies"),
        ("dummies_trend_ar1_logair", "arima(1,0,0)+trend+dummies"),
        ("airline_logair_missing", "arima(0,1,1)(0,1,1)"),
        ("arma11_nile_missing", "arima(1,0,1)"),
        ("sarima_births", "arima(1,0,1)(0,1,1)"),
        ("steps_nile", "arima(0,0,1)"),
    ] {
        let case = &reference("arima")[entry];
        let inputs = if entry == "steps_nile" {
            vec![step(|t| t == 7), step(|t| t == 43), step(|t| t >= 29)]
        } else {
            Vec::new()
        };
        let data = Series {
            values: series(case["series"].as_str().unwrap()),
            inputs,
            ..Series::default()
        };
        let (season, forecast) =
            (if entry == "sarima_births" { 7 } else { 12 }, numbers(&case["forecast"]));
        let arima = fit(
            model,
            data.window(0..data.values.len(), Interval::MONTH.into(), season, forecast.len()),
        );
        let (description, exact) = (arima.describe(), case.get("on_differenced").unwrap_or(case));

        assert_eq!(
            description.parameters.len(),
            exact["coef"].as_object().unwrap().len(),
            "{entry}"
        );
        for parameter in &description.parameters {
            let name = match (parameter.name.as_str(), parameter.input) {
                (_, Some(input)) => ["AO1877", "AO1913", "LS1899"][input],
                ("trend", _) => "t",
                (name, _) => name,
            };
            let (what, se) = (format!("{entry} {name}"), number(&exact["se"][name]));
            assert_near(
                &what,
                parameter.estimate,
                number(&exact["coef"][name]),
                1e-3 * se.max(parameter.estimate.abs()),
            );
            // R's fixed step is too coarse for so small a coefficient as that of time.
            assert_close(
                &what,
                &[parameter.se.unwrap()],
                &[se],
                if name == "t" { 0.25 } else { 0.03 },
            );
        }
        let likelihood = description.likelihood.unwrap();
        // With gaps, R has only its approximate start for a differenced model.
        let slack = if entry == "airline_logair_missing" { 5e-3 } else { 1e-5 };
        assert_near(entry, likelihood.loglik, number(&exact["loglik"]), slack);
        assert_near(entry, likelihood.aic, number(&exact["aic"]), 2.0 * slack);
        assert_eq!(likelihood.residuals, case["n_used"]);
        assert_close(entry, arima.forecast(), &forecast, 1e-4);
        let (lower, upper): (Vec<f64>, Vec<f64>) = arima
            .distribution()
            .prediction_intervals(0.95)
            .iter()
            .map(|limits| (limits.lower, limits.upper))
            .unzip();
        assert_close(
            entry,
            &[lower, upper].concat(),
            &[numbers(&case["lower95"]), numbers(&case["upper95"])].concat(),
            2e-4,
        );
    }
}

#[test]
fn a_model_with_several_maxima_is_no_worse_than_rs_and_agrees_at_given_coefficients() {
    let (case, values) = (&reference("arima")["arima212_logair"], series("logair"));
    let arima = fit("arima(2,1,2)", Window::plain(&values, 1, 1));
    assert!(
        arima.describe().likelihood.unwrap().loglik
            > number(&case["on_differenced"]["loglik"]) - 1e-5
    );
    for stored in [&case["on_differenced"], &case["best_of_25_random_starts"]] {
        let coefficients = ["ar1", "ar2", "ma1", "ma2"].map(|name| number(&stored["coef"][name]));
        assert_close(
            "log-likelihood",
            &[arima.loglik_at(&coefficients)],
            &[number(&stored["loglik"])],
            1e-8,
        );
    }
}

#[test]
fn the_fast_recursion_agrees_with_the_kalman_filter() {
    for (seed, model) in (0..).zip([
        "arima(2,0,1)(1,0,1)",
        "arima(1,1,2)(1,1,0)+drift",
        "arima(0,2,2)(0,1,2)",
        "arima(3,0,0)(2,0,0)",
    ]) {
        // A missing value at the end sends the fit through the filter, and changes nothing else.
        let mut values = simulated(seed, 60, 4);
        let fast = fit(model, Window::plain(&values, 4, 9));
        values.push(f64::NAN);
        let filtered = fit(model, Window::plain(&values, 4, 8));
        let estimates: Vec<f64> =
            filtered.describe().parameters.iter().map(|parameter| parameter.estimate).collect();
        assert_close(model, &[fast.loglik_at(&estimates)], &[filtered.loglik_at(&estimates)], 1e-8);
    }
}

#[test]
fn the_nile_fit_matches_sas() {
    let (sas, nile) =
        (&reference("sas_published")["nile_arima_011_no_constant_ml"], series("nile"));
    let arima = fit("arima(0,1,1)", Window::plain(&nile, 1, 1));
    let description = arima.describe();
    let likelihood = description.likelihood.unwrap();
    // SAS turns the moving average's sign, and does not count the variance as a parameter.
    let found = [
        -description.parameters[0].estimate,
        arima.variance() * 99.0 / 98.0,
        likelihood.aic - 2.0,
        likelihood.sbc - 99_f64.ln(),
    ];
    assert_close(
        "SAS's figures",
        &found,
        &["theta", "variance", "aic", "sbc"].map(|name| number(&sas[name])),
        1e-3,
    );
}

#[test]
fn outlier_tables_match_sas() {
    for (entry, name, model, most, significance) in [
        ("nile_outliers", "nile", "arima(0,1,1)", 5, 0.05),
        ("spiked_logair_outliers", "spiked", "arima(0,1,1)(0,1,1)", 3, 0.01),
    ] {
        let found = fit(model, Window::plain(&series(name), 12, 1))
            .outliers(OutlierSearch { most, significance });
        assert_eq!(found.len(), most);
        for (found, sas) in
            found.iter().zip(reference("sas_published")[entry]["found"].as_array().unwrap())
        {
            assert_eq!(
                (found.position + 1, found.kind == OutlierKind::Shift),
                (number(&sas["index"]) as usize, sas["type"] == "shift"),
                "{entry}"
            );
            assert_close(entry, &[found.effect], &[number(&sas["effect"])], 1e-3);
            assert_close(entry, &[found.chi_square], &[number(&sas["chi_square"])], 5e-3);
        }
    }
}

#[test]
fn automatic_orders_find_the_airline_model() {
    let mut model = ModelSpec::from(Family::AutoArima).build();
    let used = model.fit(Window::plain(&series("logair"), 12, 1)).unwrap().used();
    assert_eq!(used.family, Family::Arima(ArimaSpec::new([0, 1, 1], [0, 1, 1])), "{used}");
}

//! Correlations, unit-root tests and decompositions against R and statsmodels.

mod common;

use common::{assert_close, assert_near, number, numbers, reference, series};
use lookback_models::{
    Family, ModelSpec,
    arima::suggest_orders,
    numeric::{
        correlation::Correlations,
        decomposition::{Decomposition, Method},
        unit_root::{Anchor, DickeyFuller, Kpss},
    },
    smoothing::Esm,
};

const SERIES: [&str; 5] = ["air", "logair", "dlogair", "nile", "births"];

#[test]
fn correlations_match_r() {
    for name in SERIES {
        let expected = &reference("correlations")[name];
        let found = Correlations::new(&series(name), number(&expected["lags"]) as usize, 0);
        let (statistics, p) = found.ljung_box.iter().map(|test| (test.statistic, test.p)).unzip();
        for (field, values) in [
            ("acf", found.acf),
            ("acf_se_bartlett", found.acf_se),
            ("pacf", found.pacf),
            ("iacf", found.iacf),
            ("ljung_box_q", statistics),
        ] {
            assert_close(&format!("{name} {field}"), &values, &numbers(&expected[field]), 1e-8);
        }
        let p: Vec<f64> = p;
        for (found, expected) in p.into_iter().zip(numbers(&expected["ljung_box_p"])) {
            assert_near(name, found, expected, 1e-7 * expected + 1e-290);
        }
    }
}

#[test]
fn a_fitted_model_costs_the_white_noise_test_its_coefficients() {
    let found = Correlations::new(&series("dlogair"), 24, 2).ljung_box;
    assert_eq!((found[0].lag, found[0].df, found.len()), (3, 1, 22));
    // SciPy: chi2.sf(22.64779373, 1)
    assert_near("p", found[0].p, 1.945835e-06, 1e-11);
}

#[test]
fn unit_root_tests_match_urca_statsmodels_and_tseries() {
    let anchor = |entry: &serde_json::Value| match entry["type"].as_str() {
        Some("zero_mean") => Anchor::Zero,
        Some("trend") => Anchor::Trend,
        _ => Anchor::Mean,
    };
    for name in SERIES {
        let (expected, values) = (&reference("unit_root")[name], series(name));
        for entry in expected["adf"].as_array().unwrap() {
            let test =
                DickeyFuller::new(&values, anchor(entry), number(&entry["lags"]) as usize).unwrap();
            assert_close(name, &[test.tau], &[number(&entry["tau"])], 1e-8);
            assert_close(name, &[test.p], &[number(&entry["p_asymptotic"])], 1e-6);
            let finite = number(&entry["p_finite_sample"]);
            assert_eq!(
                test.critical.map(|limit| test.tau < limit),
                [0.01, 0.05, 0.1].map(|level| finite < level),
                "{name} {entry}"
            );
        }
        for entry in expected["kpss"].as_array().unwrap() {
            let test = Kpss::new(&values, anchor(entry)).unwrap();
            assert_close(
                name,
                &[test.lags as f64, test.statistic, test.p],
                &["lags", "stat", "p_clipped"].map(|field| number(&entry[field])),
                1e-8,
            );
        }
    }
}

#[test]
fn critical_values_match_statsmodels() {
    // mackinnoncrit(1, regression, nobs=99)
    for (kind, expected) in [
        (Anchor::Zero, [-2.5886939, -1.94402428, -1.61438794]),
        (Anchor::Mean, [-3.49819808, -2.89120821, -2.582596]),
        (Anchor::Trend, [-4.05325424, -3.45580618, -3.15359071]),
    ] {
        assert_close(
            "critical",
            &DickeyFuller::new(&series("nile"), kind, 0).unwrap().critical,
            &expected,
            1e-7,
        );
    }
}

#[test]
fn decompositions_match_r() {
    for (entry, name, season, method) in [
        ("classical_air_multiplicative", "air", 12, Method::Multiplicative),
        ("classical_air_additive", "air", 12, Method::Additive),
        ("classical_logair_additive", "logair", 12, Method::Additive),
        ("classical_births_additive", "births", 7, Method::Additive),
        ("stl_logair_periodic", "logair", 12, Method::FixedStl),
        ("stl_logair_7", "logair", 12, Method::QuickStl),
        ("stl_logair_13_robust", "logair", 12, Method::Stl),
    ] {
        let found = Decomposition::new(&series(name), season, method).unwrap();
        let parts = [
            ("figure", &found.seasonal[..season]),
            ("seasonal", &found.seasonal),
            ("trend", &found.trend),
            ("remainder", &found.remainder),
        ];
        let (all, mut checked) = (reference("decomposition"), 0);
        for (field, values) in parts {
            for (value, expected) in
                values.iter().zip(all[entry][field].as_array().into_iter().flatten())
            {
                checked += 1;
                match expected.as_f64() {
                    Some(expected) => assert_near(
                        &format!("{entry} {field}"),
                        *value,
                        expected,
                        1e-8 * expected.abs().max(1.0),
                    ),
                    None => assert!(value.is_nan(), "{entry} {field}"),
                }
            }
        }
        assert!(checked >= season, "{entry}");
    }
}

#[test]
fn log_air_suggests_the_airline_model() {
    for taken in [[1, 0], [1, 1]] {
        let best = ModelSpec::from(Family::Arima(suggest_orders(&series("logair"), 12, taken)[0]));
        assert_eq!(best.to_string(), "arima(0,1,1)(0,1,1)", "{taken:?}");
    }
    // R's nsdiffs also asks for a seasonal difference of the raw values.
    assert_eq!(suggest_orders(&series("air"), 12, [0, 0])[0].seasonal[1], 1);
}

/// The formulas are those of Gardner (1985) and of SAS's chapter on smoothing models.
#[test]
fn smoothing_models_have_their_textbook_arima_equivalents() {
    let [a, g, third] = [0.3, 0.2, 0.8];
    let seasonal = |trend: f64, d: f64| {
        vec![a + trend - 1.0, trend, trend, trend + d * (1.0 - a) - 1.0, (1.0 - a) * (1.0 - d)]
    };
    for (esm, expected) in [
        (Esm::Simple, vec![a - 1.0]),
        (Esm::Double, vec![-2.0 * (1.0 - a), (1.0 - a) * (1.0 - a)]),
        (Esm::Linear, vec![a + a * g - 2.0, 1.0 - a]),
        (Esm::DampTrend, vec![a + a * g * third - 1.0 - third, (1.0 - a) * third]),
        (Esm::Seasonal, seasonal(0.0, g)),
        (Esm::AddWinters, seasonal(a * g, third)),
    ] {
        let found = esm.arima_equivalent([a, g, third], 4).unwrap().ma;
        assert_eq!(found.len(), expected.len(), "{esm:?}");
        found
            .into_iter()
            .zip(expected)
            .for_each(|(found, expected)| assert_near(&format!("{esm:?}"), found, expected, 1e-12));
    }
    assert_eq!(Esm::Winters.arima_equivalent([a, g, third], 4), None);
}

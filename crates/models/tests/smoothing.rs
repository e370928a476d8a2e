mod common;

use common::{assert_close, number, numbers, reference, series, simulated};
use lookback_models::{
    Family, Fit, Model, ModelSpec,
    smoothing::{Esm, Gains, Smoothing, State},
};
use lookback_series::Window;

#[test]
fn fixed_weights_match_r_and_statsmodels() {
    for (name, case) in reference("smoothing_fixed").as_object().unwrap() {
        let Family::Esm(esm) = name.parse::<ModelSpec>().unwrap().family else {
            panic!("{name} is not a smoothing model")
        };
        let mut weights = [0.0; 3];
        for (weight, name) in weights.iter_mut().zip(esm.weight_names()) {
            *weight = number(&case["weights"][name]);
        }
        // The file has Brown's level for `double`, which lags Holt's.
        let lag = if esm == Esm::Double { 1.0 / weights[0] - 1.0 } else { 0.0 };
        let read_state = |state: &serde_json::Value| {
            let trend = state["trend"].as_f64().unwrap_or(0.0);
            State {
                level: number(&state["level"]) + lag * trend,
                trend,
                season: state.get("season").map_or(vec![0.0], numbers),
            }
        };
        let (gains, mut state) = (Gains::new(esm, weights), read_state(&case["initial"]));
        let values = series(case["series"].as_str().unwrap());
        let (mut one_step, mut sse, mut forecast) = (Vec::new(), 0.0, Vec::new());
        state.smooth(esm, &gains, 0, &values, |prediction, error| {
            one_step.push(prediction);
            sse += error * error;
        });
        let last = read_state(&case["final"]);
        assert_close(
            name,
            &[state.level, state.trend, sse],
            &[last.level, last.trend, number(&case["sse"])],
            1e-8,
        );
        assert_close(name, &state.season, &last.season, 1e-8);
        assert_close(name, &one_step, &numbers(&case["one_step"]), 1e-8);
        state.smooth(esm, &gains, values.len(), &[f64::NAN; 24], |prediction, _| {
            forecast.push(prediction)
        });
        assert_close(name, &forecast, &numbers(&case["forecast"]), 1e-8);

        if let Some(expected) = case.get("variance_ratio") {
            let psi = gains.shock_weights(state.season.len(), 24);
            let ratios: Vec<f64> = (1..=24)
                .map(|lead| 1.0 + psi[1..lead].iter().map(|psi| psi * psi).sum::<f64>())
                .collect();
            assert_close(name, &ratios, &numbers(expected), 1e-8);
        }
    }
}

#[test]
fn item_1_matches_what_sas_prints() {
    let (sas, sales) = (&reference("item1")["sas"], series("item1"));
    let mut model = Smoothing::new(Esm::Simple);
    model.estimate(Window::plain(&sales, 1, 14)).unwrap();
    let found = [
        model.weights()[0],
        model.forecast().iter().sum(),
        model.distribution().total_quantile(0.975),
    ];
    let expected = ["esm_level_weight", "outsum_lead14_predict", "outsum_lead14_upper95"]
        .map(|name| number(&sas[name]));
    assert_close("weight, total and upper limit", &found, &expected, 1e-3);
    assert_close("SSE at SAS's weight", &[model.sse([0.44694, 0.0, 0.0])], &[1_579.942_905], 1e-8);
}

#[test]
fn the_search_is_within_a_percent_of_a_fine_grid_on_99_percent_of_windows() {
    const GRID: [f64; 16] =
        [0.001, 0.01, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.999];
    const WINDOWS: u64 = 400;
    for esm in Esm::ALL {
        let mut model = Smoothing::new(esm);
        let misses = (0..WINDOWS).filter(|&seed| {
            let values = simulated(seed, 24 + seed as usize % 37, 12);
            model.estimate(Window::plain(&values, 12, 1)).unwrap();
            let points = 0..GRID.len().pow(esm.weight_names().len() as u32);
            let least = points
                .map(|point| {
                    model.sse([point % 16, point / 16 % 16, point / 256].map(|index| GRID[index]))
                })
                .fold(f64::INFINITY, f64::min);
            model.sse(model.weights()) > 1.01 * least
        });
        let misses = misses.count() as u64;
        assert!(misses * 100 <= WINDOWS, "{esm:?} missed {misses} of {WINDOWS}");
    }
}

#[test]
fn short_history_steps_down_within_the_family() {
    let (air, mut model) = (series("air"), ModelSpec::from(Family::Esm(Esm::Winters)).build());
    let used = [1, 2, 3, 11, 12, 13, 14]
        .map(|length| model.fit(Window::plain(&air[..length], 12, 1)).unwrap().used().to_string());
    assert_eq!(
        used,
        ["simple", "simple", "linear", "linear", "multseasonal", "multseasonal", "winters"]
    );
}

#[test]
fn one_cycle_fits_exactly_but_takes_its_limits_from_the_fit_without_a_season() {
    let air = series("air");
    let error = |esm| {
        ModelSpec::from(Family::Esm(esm))
            .build()
            .fit(Window::plain(&air[..12], 12, 1))
            .unwrap()
            .distribution()
            .standard_error(0)
    };
    assert_close("standard error", &[error(Esm::Seasonal)], &[error(Esm::Simple)], 1e-3);
}

#[test]
fn a_missing_value_moves_the_state_on_as_predicted() {
    let mut values: Vec<f64> = (0..30).map(|t| 10.0 + 2.0 * f64::from(t)).collect();
    (values[7], values[28], values[29]) = (f64::NAN, f64::NAN, f64::NAN);
    let mut model = ModelSpec::from(Family::Esm(Esm::Linear)).build();
    assert_close(
        "forecast",
        model.fit(Window::plain(&values, 1, 2)).unwrap().forecast(),
        &[70.0, 72.0],
        1e-2,
    );
}

#[test]
fn a_warm_fit_allocates_nothing() {
    let air = series("air");
    for esm in Esm::ALL {
        let mut model = ModelSpec::from(Family::Esm(esm)).build();
        model.fit(Window::plain(&air, 12, 12)).unwrap();
        let counted = allocation_counter::measure(|| {
            for length in 1..=air.len() {
                assert_eq!(
                    model.fit(Window::plain(&air[..length], 12, 12)).unwrap().forecast().len(),
                    12
                );
            }
        });
        assert_eq!(counted.count_total, 0, "{esm:?}");
    }
}

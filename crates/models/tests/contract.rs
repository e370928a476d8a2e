//! What every model promises. A model that is added to `ModelSpec::NAMED` is tested here.

mod common;

use common::{assert_close, simulated};
use lookback_models::{Family, FitError, ModelSpec, Transform};
use lookback_series::Window;
use proptest::{prelude::*, test_runner::RngSeed};

const SEASON: usize = 4;
const HORIZON: usize = 6;

fn models() -> impl Iterator<Item = ModelSpec> {
    let others = [
        "log damptrend",
        "sqrt simple",
        "boxcox(0.3) linear",
        "arima(1,0,1)+trend+dummies",
        "arima(1,1,0)(1,0,0)+drift",
        "ucm(level,trig=0,irregular)",
        "trend+dummies",
        "tsb(0.3)",
        "sqrt auto",
        "sqrt calendar",
        "sqrt select",
    ];
    ModelSpec::NAMED
        .map(|(name, ..)| name)
        .into_iter()
        .chain(others)
        .map(|name| name.parse().expect("a model"))
}

/// The forecast, after checking that all else about the fit is finite and in order.
#[track_caller]
fn sound_forecast(spec: ModelSpec, values: &[f64]) -> Result<Vec<f64>, FitError> {
    let mut model = spec.build();
    let window = Window::plain(values, SEASON, HORIZON);
    let fit = model.fit(window)?;
    let limits = fit.distribution().prediction_intervals(0.95);
    assert_eq!((fit.forecast().len(), limits.len()), (HORIZON, HORIZON), "{spec}");
    assert_eq!(
        Some(fit.fitted().len()),
        window.trimmed().map(|window| window.values().len()),
        "{spec}"
    );
    for (forecast, limits) in fit.forecast().iter().zip(limits) {
        assert!(limits.lower.is_finite() && limits.upper.is_finite(), "{spec} on {values:?}");
        assert!(
            (limits.lower - 1e-12 * forecast.abs()..=limits.upper + 1e-12 * forecast.abs())
                .contains(forecast),
            "{spec} on {values:?}"
        );
    }
    assert!(
        fit.describe().parameters.iter().all(|parameter| parameter.estimate.is_finite()),
        "{spec}"
    );
    Ok(fit.forecast().to_vec())
}

#[test]
fn names_read_back() {
    for model in models() {
        assert_eq!(model.to_string().to_uppercase().parse::<ModelSpec>().unwrap(), model);
    }
}

#[test]
fn any_length_from_one_gives_a_forecast() {
    let values = simulated(1, 3 * SEASON, SEASON);
    for model in models() {
        assert!(
            (1..=values.len()).all(|length| sound_forecast(model, &values[..length]).is_ok()),
            "{model}"
        );
        assert_eq!(sound_forecast(model, &[f64::NAN; 3]), Err(FitError::Empty));
    }
}

#[test]
fn a_constant_is_forecast_as_itself() {
    // SBA is below the mean by design.
    for (model, length) in models()
        .filter(|model| model.to_string() != "sba")
        .flat_map(|model| [1, 2, 5, 30].map(|length| (model, length)))
    {
        assert_close(
            &model.to_string(),
            &sound_forecast(model, &vec![250.0; length]).unwrap(),
            &[250.0; HORIZON],
            1e-9,
        );
    }
}

#[test]
fn a_transform_leaves_the_ranges_about_as_wide() {
    let values = simulated(3, 60, SEASON);
    for name in ["auto", "calendar", "select", "ridge", "winters"] {
        let limits = |name: &str| {
            let mut model = name.parse::<ModelSpec>().expect("a model").build();
            model
                .fit(Window::plain(&values, SEASON, 1))
                .expect("it fits")
                .distribution()
                .prediction_intervals(0.95)[0]
        };
        for transform in ["log", "sqrt"] {
            let (plain, found) = (limits(name), limits(&format!("{transform} {name}")));
            assert_close(name, &[found.lower, found.upper], &[plain.lower, plain.upper], 0.1);
        }
    }
}

#[test]
fn negative_values_are_fitted_or_refused_by_name() {
    let values: Vec<f64> = simulated(2, 30, SEASON).iter().map(|value| value - 150.0).collect();
    for model in models() {
        let refusal = match model.family {
            _ if model.transform != Transform::None => Some(FitError::NotPositive),
            Family::Esm(esm) if esm.is_multiplicative() => Some(FitError::NotPositive),
            Family::Intermittent(_) => Some(FitError::Negative),
            _ => None,
        };
        assert_eq!(sound_forecast(model, &values).err(), refusal, "{model}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn gaps_anywhere_give_a_forecast(seed: u64, is_missing in prop::collection::vec(prop::bool::weighted(0.25), 2..40)) {
        let mut values = simulated(seed, is_missing.len(), SEASON);
        values.iter_mut().zip(&is_missing).filter(|(_, is_missing)| **is_missing).for_each(|(value, _)| *value = f64::NAN);
        for model in models() {
            prop_assert_eq!(sound_forecast(model, &values).is_ok(), is_missing.contains(&false), "{}", model);
        }
    }

    #[test]
    fn rescaling_a_series_rescales_its_forecast(seed: u64, length in 1..50_usize, power in -9.0..13.0_f64) {
        let (values, scale) = (simulated(seed, length, SEASON), 10_f64.powf(power));
        let scaled = |values: &[f64]| values.iter().map(|value| value * scale).collect::<Vec<_>>();
        // Its list has a multiplicative season on logarithms, which depends on the unit by definition.
        for model in models().filter(|model| model.family != Family::Select) {
            let expected = scaled(&sound_forecast(model, &values).unwrap());
            assert_close(&model.to_string(), &sound_forecast(model, &scaled(&values)).unwrap(), &expected, 1e-5);
        }
    }

    #[test]
    fn a_fit_does_not_depend_on_the_one_before(seed: u64, length in 1..40_usize) {
        let (before, values) = (simulated(seed ^ 1, 45, 7), simulated(seed, length, SEASON));
        for spec in models() {
            let mut model = spec.build();
            model.fit(Window::plain(&before, 7, 9)).unwrap();
            let found = model.fit(Window::plain(&values, SEASON, HORIZON)).unwrap().forecast().to_vec();
            prop_assert_eq!(found, sound_forecast(spec, &values).unwrap(), "{}", spec);
        }
    }
}

//! What every model promises. A model that is added to `ModelSpec::NAMED` is tested here.

mod common;

use common::{assert_close, distribution, input, simulated};
use lookback_models::{Description, Family, FitError, ModelSpec, Prediction, Setup, Transform};
use lookback_series::{
    Calendar, Event, Events, Holidays, Input, InputRole, Interval, Periods, Series, Span, Stamp,
    Status, Window,
};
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
    let prediction = fit.predict(window.future())?;
    assert_eq!(prediction.forecast, fit.forecast(), "{spec}");
    let limits = prediction.distribution.prediction_intervals(0.95);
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
            distribution(name, Window::plain(&values, SEASON, 1)).prediction_intervals(0.95)[0]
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

/// A series with all that a business's own may have.
struct Dated {
    series: Series,
    setup: Setup,
    calendar: Calendar,
    length: usize,
    horizon: usize,
}

impl Dated {
    /// Months, weeks, days and hours. The hours start and end within a day.
    fn all() -> [Self; 4] {
        [
            Self::new(Interval::MONTH, 50, 8),
            Self::new(Interval::ISO_WEEK, 45, 8),
            Self::new(Interval::DAY, 90, 16),
            Self::new(Interval::Minutes(240), 6 * 36 + 1, 6 * 8 + 2),
        ]
    }

    fn new(interval: Interval, length: usize, horizon: usize) -> Self {
        let calendar = Calendar::from(interval);
        let start = calendar.period(Stamp::from_date(2023, 9, 20).expect("a date")) + 3;
        let day = calendar.hours().slots;
        let end = length + 3 * horizon;
        let price = |time: usize| 5.0 + ((time / day * (time / day)) as f64).sin();
        let whole = |time: usize| {
            Span::until(calendar.start(start + time), calendar.start(start + time + day))
        };
        // From the first slot of a day.
        let first = (day - start.phase(day)) % day;
        let sales: Vec<usize> = (first + 4 * day..end).step_by(11 * day).collect();
        let closures = [first + 9 * day, first + (length / day + 2) * day];

        let mut series = Series::new(start, simulated(length as u64, length, calendar.season()));
        for (time, value) in series.values.iter_mut().enumerate() {
            let is_sale = sales.iter().any(|&sale| (sale..sale + day).contains(&time));
            *value *= (2.5 - 0.3 * price(time)) * if is_sale { 1.5 } else { 1.0 };
        }
        series.values[length / 3] = f64::NAN;
        series.exclude(Periods::new(start + length / 2, 2 * day));
        closures.iter().for_each(|&time| series.close(calendar.covered_by(whole(time))));
        series.inputs = vec![
            input("price", (0..end).map(price)),
            Input {
                role: InputRole::Baseline,
                ..input("plan", (0..end).map(|time| 10.0 + (time % 3) as f64))
            },
        ];
        let own = vec![
            Event::named("Sale", sales.into_iter().map(whole).collect()),
            Event::named("Closed", closures.map(whole).into()),
        ];
        let setup =
            Setup { events: Events { holidays: Some(Holidays::US), own }, ..Setup::default() };
        Self { series, setup, calendar, length, horizon }
    }

    fn window<'a>(&self, series: &'a Series, horizon: usize) -> Window<'a> {
        series.window(0..self.length, self.calendar, self.calendar.season(), horizon)
    }

    /// From a model that is fitted for the purpose.
    fn fresh(&self, spec: ModelSpec, series: &Series, horizon: usize) -> Prediction {
        let window = self.window(series, horizon);
        let mut model = spec.build_with(&self.setup);
        model.fit(window).and_then(|fit| fit.predict(window.future())).expect("it fits")
    }
}

/// Each model on each dated series, and with a baseline on days and finer.
fn for_each_dated(check: impl Fn(&str, ModelSpec, &Dated)) {
    for mut case in Dated::all() {
        for has_baseline in [false, true] {
            case.setup.has_baseline = has_baseline;
            let is_tried = |spec: &ModelSpec| match spec.family {
                Family::Auto | Family::Calendar | Family::Theta => true,
                // Its list is slow on a long season.
                Family::Select => case.calendar.interval == Interval::MONTH && !has_baseline,
                _ => !has_baseline,
            };
            for spec in models().filter(is_tried) {
                check(
                    &format!("{spec} on {:?}, baseline {has_baseline}", case.calendar.interval),
                    spec,
                    &case,
                );
            }
        }
    }
}

#[track_caller]
fn assert_same(what: &str, found: &Prediction, expected: &Prediction) {
    assert_close(what, &found.forecast, &expected.forecast, 1e-9);
    let [found, expected] = [found, expected].map(|Prediction { forecast, distribution }| {
        let (lower, upper) = distribution.intervals_around(forecast, 0.9);
        [lower, upper, vec![distribution.total_quantile(0.9)]].concat()
    });
    assert_close(what, &found, &expected, 1e-9);
}

#[test]
fn a_dated_fit_is_sound_and_survives_a_message() {
    for_each_dated(|what, spec, case| {
        let window = case.window(&case.series, case.horizon);
        let mut model = spec.build_with(&case.setup);
        let fit = model.fit(window).expect(what);
        let prediction = fit.predict(window.future()).expect(what);
        assert_eq!(prediction.forecast, fit.forecast(), "{what}");
        assert_eq!(fit.fitted().len(), case.length, "{what}");

        let closes = spec.family == Family::Calendar
            || (spec.family == Family::Auto && case.calendar.week().is_some());
        let limits = prediction.distribution.prediction_intervals(0.95);
        let statuses = window.future().statuses();
        assert!(statuses.contains(&Status::Closed), "{what}");
        for ((&value, limits), status) in fit.forecast().iter().zip(limits).zip(statuses) {
            assert!(limits.lower.is_finite() && limits.upper.is_finite(), "{what}");
            let is_zero = [limits.lower, value, limits.upper] == [0.0; 3];
            assert_eq!(is_zero, closes && status == Status::Closed, "{what}");
        }

        let description = fit.describe();
        let periods = Periods { start: window.start - 6, ..window.stretch().periods };
        assert!(description.outliers.iter().all(|one| periods.contains(one.period)), "{what}");
        let sent = (prediction, description);
        let bytes = postcard::to_allocvec(&sent).expect(what);
        assert_eq!(postcard::from_bytes::<(Prediction, Description)>(&bytes), Ok(sent), "{what}");
    });
}

#[test]
fn another_horizon_gives_what_a_fresh_fit_gives_and_a_longer_one_extends_the_forecast() {
    for_each_dated(|what, spec, case| {
        let window = case.window(&case.series, case.horizon);
        let mut model = spec.build_with(&case.setup);
        let fit = model.fit(window).expect(what);
        let over = |horizon| fit.predict(window.future().with_horizon(horizon)).expect(what);
        for horizon in [case.horizon / 2, 3 * case.horizon] {
            assert_same(what, &over(horizon), &case.fresh(spec, &case.series, horizon));
        }
        assert_eq!(over(0).distribution.total_quantile(0.9), 0.0, "{what}");

        // The calendar model does not see an event beyond its horizon, so the three periods or days
        // before one can gain an effect.
        let has_calendar = matches!(spec.family, Family::Auto | Family::Calendar);
        let kept = case.horizon - if has_calendar { 3 * case.calendar.hours().slots } else { 0 };
        assert_close(
            what,
            &over(3 * case.horizon).forecast[..kept],
            &fit.forecast()[..kept],
            1e-12,
        );
    });
}

#[test]
fn other_future_inputs_give_what_a_fresh_fit_gives() {
    let change = |values: &mut [f64]| values.iter_mut().for_each(|value| *value *= 0.9);
    for_each_dated(|what, spec, case| {
        let window = case.window(&case.series, case.horizon);
        let mut model = spec.build_with(&case.setup);
        let fit = model.fit(window).expect(what);
        let mut inputs = window.future().to_inputs();
        inputs.iter_mut().for_each(|input| change(&mut input.values));
        inputs.reverse();
        let found = fit.predict(window.future().with_inputs(&inputs)).expect(what);

        let mut series = case.series.clone();
        series.inputs.iter_mut().for_each(|input| change(&mut input.values[case.length..]));
        assert_same(what, &found, &case.fresh(spec, &series, case.horizon));
        let responds = case.setup.has_baseline || fit.describe().traits.inputs;
        assert_eq!(found.forecast != fit.forecast(), responds, "{what}");
    });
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

mod common;

use common::{assert_close, build, forecast, series, simulated};
use lookback_models::{ErrorMeasure, Family, ModelList, ModelSpec, Selection};
use lookback_series::{Interval, Series, Window};
use proptest::{prelude::*, test_runner::RngSeed};

fn winner(list: &str, holdout: usize, values: &[f64]) -> String {
    let selection =
        Selection { list: list.parse().expect("a list"), criterion: ErrorMeasure::Mape, holdout };
    let mut model = ModelSpec::from(Family::Select)
        .build_with(&lookback_models::Setup { selection: Some(selection), ..Default::default() });
    model.fit(Window::plain(values, 12, 12)).expect("a winner").used().to_string()
}

#[test]
fn select_screens_its_list_and_picks_one_winner() {
    let air = series("air");
    assert_eq!(ModelList::default().models().len(), 36);
    assert_eq!(winner("simple; winters; mean", 0, &air), "winters");
    assert_eq!(
        winner("simple; winters", 0, &air[..20]),
        "simple",
        "below two cycles a season cannot win in sample"
    );
    assert_eq!(winner("tsfsselect", 0, &[0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 1.0, 0.0]), "croston");
    assert_eq!(
        winner("log simple, linear", 0, &[-1.0]),
        "simple",
        "with too little history the first that applies steps down"
    );
    // The walk follows a passing bump best, but the mean forecasts the periods after it.
    let bump = [[10.0; 9].as_slice(), &[20.0; 3], &[10.0; 4]].concat();
    assert_eq!([0, 4].map(|holdout| winner("naive, mean", holdout, &bump)), ["naive", "mean"]);
}

#[test]
fn auto_reports_weights_that_add_up_to_one() {
    for values in [series("air"), vec![0.0, 2.0, 0.0, 0.0, 1.0, 0.0], vec![0.0; 5]] {
        let members = build("auto").fit(Window::plain(&values, 12, 12)).unwrap().describe().members;
        assert_close("weights", &[members.iter().map(|member| member.weight).sum()], &[1.0], 1e-12);
    }
}

#[test]
fn auto_follows_a_long_season_and_a_level_shift() {
    for season in [52, 168] {
        let clean = |t: usize| {
            (100.0 + 30.0 * (std::f64::consts::TAU * t as f64 / season as f64).sin())
                * if t > 2 * season { 2.0 } else { 1.0 }
        };
        let values: Vec<f64> =
            (0..3 * season).map(|t| clean(t) * (1.0 + 0.02 * ((t * t) as f64).sin())).collect();
        assert_close(
            "forecast",
            &forecast("auto", &values, season, 26),
            &(3 * season..3 * season + 26).map(clean).collect::<Vec<_>>(),
            0.06,
        );
    }
}

#[test]
fn auto_is_not_thrown_by_its_last_values() {
    let usual = forecast("auto", &series("air"), 12, 12);
    for factor in [0.0, 10.0] {
        let mut air = series("air");
        air[143] *= factor;
        assert_close("after an odd last month", &forecast("auto", &air, 12, 12), &usual, 0.15);
    }
    let stopped: Vec<f64> =
        (0..48).map(|t| if t < 46 { 100.0 + 5.0 * f64::from(t * t).sin() } else { 0.0 }).collect();
    let stock = build("auto")
        .fit(Window::plain(&stopped, 12, 12))
        .unwrap()
        .distribution()
        .total_quantile(0.95);
    assert!(stock < 2_520.0, "{stock}");
    let falling: Vec<f64> =
        (0..48).map(|t| 490.0 - 10.0 * f64::from(t) + 2.0 * f64::from(t * t).sin()).collect();
    assert!(forecast("auto", &falling, 12, 12)[11] < 20.0);
}

#[test]
fn zeros_that_follow_a_season_are_not_intermittent() {
    let open: Vec<f64> =
        (0..60).map(|t| if t % 12 < 4 { 50.0 + f64::from(t * t).sin() } else { 0.0 }).collect();
    assert_eq!(winner("simple, seasonal", 0, &open), "seasonal");
}

#[test]
fn auto_uses_an_input_that_helps_and_no_other() {
    let promoted = |t: usize| f64::from(t * t % 7 == 2);
    let sales = |t: usize| 100.0 * (1.0 + promoted(t)) * (1.0 + 0.03 * (t as f64 * 2.4).sin());
    let inputs = vec![
        (0..66).map(|t| (f64::from(t) * 0.9).cos()).collect(),
        (0..66).map(promoted).collect(),
    ];
    let (data, mut model) = (
        Series { values: (0..60).map(sales).collect(), inputs, ..Series::default() },
        build("auto"),
    );
    let fit = model.fit(data.window(0..60, Interval::MONTH.into(), 12, 6)).unwrap();
    assert_eq!(
        fit.describe().parameters.iter().map(|parameter| parameter.input).collect::<Vec<_>>(),
        [Some(1)]
    );
    assert_close("forecast", fit.forecast(), &(60..66).map(sales).collect::<Vec<_>>(), 0.06);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn auto_never_explodes_and_never_goes_below_a_series_that_stays_at_or_above_zero(
        seed: u64, length in 1..70_usize, growth in -0.8..0.8_f64, cut in 0.0..250.0_f64, season in prop::sample::select(vec![1, 2, 7, 12]),
    ) {
        let wild = |(t, value): (usize, &f64)| (value - cut).max(0.0) * (growth * t as f64).exp();
        let values: Vec<f64> = simulated(seed, length, 12).iter().enumerate().map(wild).collect();
        let highest = values.iter().copied().fold(0.0, f64::max);
        let mut model = build("auto");
        let fit = model.fit(Window::plain(&values, season, 24)).unwrap();
        for (lead, (&value, limits)) in fit.forecast().iter().zip(fit.distribution().prediction_intervals(0.95)).enumerate() {
            prop_assert!((0.0..=highest * (lead as f64 + 2.001)).contains(&value) && limits.lower >= 0.0 && limits.upper.is_finite());
        }
    }
}

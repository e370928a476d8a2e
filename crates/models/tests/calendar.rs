//! The calendar model on series with planted effects, and events in other models.

mod common;

use common::{assert_near, series};
use lookback_models::{Description, ModelSpec, OutlierKind, Rejection, Remark, Setup, TermName};
use lookback_series::{
    Calendar, Event, EventKind, Events, Holiday, Holidays, Interval, Period, Series, Span, Stamp,
};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A Monday.
const FIRST_DAY: i64 = 18_631;
const DAYS: usize = 1096;
const WEEK: [f64; 7] = [-0.2, 0.1, 0.1, 0.1, 0.0, -0.3, -0.4];

/// Days with a weekly pattern and 4% of correlated noise, and a `planted` effect on their logarithms.
fn days(seed: u64, planted: impl Fn(usize) -> f64) -> Vec<f64> {
    let (mut random, mut noise) = (Xoshiro256PlusPlus::seed_from_u64(seed), 0.0);
    let value = |time: usize| {
        noise = 0.3 * noise + 0.04 * ((0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0);
        1000.0 * (WEEK[time % 7] + planted(time) + noise).exp()
    };
    (0..DAYS).map(value).collect()
}

fn first_period(interval: Interval) -> Period {
    Calendar::from(interval).period(Stamp::from_day(FIRST_DAY))
}

fn fit(
    model: &str,
    setup: &Setup,
    interval: Interval,
    values: &[f64],
    horizon: usize,
) -> (Vec<f64>, Description) {
    let calendar = Calendar::from(interval);
    let mut series = Series::new(first_period(interval), values.to_vec());
    for event in setup.events.own.iter().filter(|event| event.kind == EventKind::Closure) {
        event.spans.iter().for_each(|&span| series.close(calendar.covered_by(span)));
    }
    let mut model = model.parse::<ModelSpec>().expect("a model").build_with(setup);
    let fit = model
        .fit(series.window(0..values.len(), calendar, calendar.season(), horizon))
        .expect("it fits");
    (fit.forecast().to_vec(), fit.describe())
}

fn daily(values: &[f64], setup: &Setup) -> (Vec<f64>, Description) {
    fit("calendar", setup, Interval::DAY, values, 28)
}

fn with_event(name: &str, spans: impl Iterator<Item = (i64, i64)>) -> Setup {
    let spans = spans
        .map(|(first, last)| Span::day(FIRST_DAY + first).through(Span::day(FIRST_DAY + last)))
        .collect();
    Setup {
        events: Events { holidays: None, own: vec![Event::named(name, spans)] },
        ..Setup::default()
    }
}

#[test]
fn planted_interventions_of_all_four_kinds_are_recovered() {
    // The kind, where it starts, its size on logarithms, and how many days off it may be found.
    let planted = [
        (OutlierKind::Pulse, 100, 0.4, 0),
        (OutlierKind::Pulse, 640, -0.3, 0),
        (OutlierKind::Shift, 260, 0.25, 1),
        (OutlierKind::Shift, 820, -0.2, 1),
        (OutlierKind::Trend, 520, 0.001, 60),
        (OutlierKind::Seasonal, 700, 0.3, 7),
    ];
    let effect = |time: usize| {
        let each =
            planted.iter().filter(|(_, from, ..)| time >= *from).map(|&(kind, from, size, _)| {
                match kind {
                    OutlierKind::Pulse => size * f64::from(time == from),
                    OutlierKind::Shift => size,
                    OutlierKind::Trend => size * (time - from) as f64,
                    OutlierKind::Seasonal => size * f64::from((time - from).is_multiple_of(7)),
                }
            });
        each.sum()
    };
    for seed in 0..10 {
        let (forecast, description) = daily(&days(seed, effect), &Setup::default());
        for (kind, position, size, slack) in planted {
            let found = description.outliers.iter().find(|found| {
                found.kind == kind
                    && (found.period - (first_period(Interval::DAY) + position)).abs() <= slack
            });
            let found = found.unwrap_or_else(|| {
                panic!("seed {seed} has no {kind} at {position}: {:?}", description.outliers)
            });
            assert_near(kind.keyword(), (found.effect / 100.0).ln_1p(), size, 0.4 * size.abs());
        }
        assert!(description.outliers.len() <= planted.len() + 1, "{:?}", description.outliers);
        let misses = forecast
            .iter()
            .zip(DAYS..)
            .map(|(value, time)| ((value / 1000.0).ln() - WEEK[time % 7] - effect(time)).abs());
        assert!(misses.sum::<f64>() / 28.0 < 0.04, "seed {seed}");
    }
}

#[test]
fn clean_series_yield_few_false_interventions() {
    let wander = |seed: u64| {
        let steps = days(seed + 100, |time| -WEEK[time % 7]);
        let walk: Vec<f64> = steps
            .iter()
            .scan(0.0, |sum, step| {
                *sum += 0.3 * (step / 1000.0).ln();
                Some(*sum)
            })
            .collect();
        move |time: usize| walk[time]
    };
    let all = (0..20).flat_map(|seed| [days(seed, |_| 0.0), days(seed, wander(seed))]);
    let found: Vec<_> =
        all.flat_map(|values| daily(&values, &Setup::default()).1.outliers).collect();
    assert!(found.len() <= 8, "{found:?}");
    assert!(found.iter().filter(|one| one.kind != OutlierKind::Pulse).count() <= 2, "{found:?}");
}

#[test]
fn a_single_spike_is_not_forecast_a_year_later() {
    // 3 April fell on a weekend in the first two years.
    for spike in [819, 820, 823] {
        let values = days(2, |time| 0.5 * f64::from(time == spike));
        let forecast = fit("calendar", &Setup::default(), Interval::DAY, &values, 120).0;
        let again = spike + 366;
        assert_near("a year on", (forecast[again - DAYS] / 1000.0).ln(), WEEK[again % 7], 0.1);
    }
}

#[test]
fn a_rejected_shift_does_not_come_back_nearby() {
    let values = days(1, |time| 0.3 * f64::from(time >= 500));
    let rejected =
        vec![Rejection { kind: Some(OutlierKind::Shift), date: Stamp::from_day(FIRST_DAY + 500) }];
    let shifts = |setup| {
        daily(&values, &setup)
            .1
            .outliers
            .iter()
            .filter(|one| one.kind == OutlierKind::Shift)
            .count()
    };
    assert_eq!([Setup::default(), Setup { rejected, ..Setup::default() }].map(shifts), [1, 0]);
}

#[test]
fn a_promotions_lead_and_lag_are_recovered_and_forecast() {
    let (every, first) = (53, 44);
    let effect = |time: usize| match (time + every - first) % every {
        0..=2 => 0.35,
        3 => -0.2,
        52 => -0.1,
        _ => 0.0,
    };
    let setup = with_event("Sale", (first as i64..1200).step_by(every).map(|day| (day, day + 2)));
    for seed in 0..5 {
        let (forecast, description) = daily(&days(seed, effect), &setup);
        for (name, size) in [("Sale", 0.35), ("Sale, 1 before", -0.1), ("Sale, 1 after", -0.2)] {
            let found = description
                .reasons
                .effects
                .iter()
                .find(|effect| effect.term.to_string() == name)
                .expect(name);
            assert_near(name, (found.size / 100.0).ln_1p(), size, 0.03);
        }
        for (value, time) in forecast.iter().zip(DAYS..).filter(|&(_, time)| effect(time) != 0.0) {
            assert_near("forecast", (value / 1000.0).ln(), WEEK[time % 7] + effect(time), 0.06);
        }
        for (lead, value) in forecast.iter().enumerate() {
            assert_near(
                "parts",
                description.reasons.parts.iter().map(|part| part.values[lead]).sum(),
                *value,
                1e-9,
            );
        }
    }
}

#[test]
fn closed_days_are_forecast_at_zero_and_spoil_no_others() {
    let is_off = |time: usize| {
        time % 7 == 6
            || (2021..2025)
                .any(|year| Holiday::NewYear.observed(year) == Some(FIRST_DAY + time as i64))
    };
    let values = days(3, |time| if is_off(time) { f64::NEG_INFINITY } else { 0.0 });
    let (forecast, description) = daily(&values[..1080], &Setup::default());
    for (value, time) in forecast.iter().zip(1080..) {
        let expected = if is_off(time) { 0.0 } else { 1000.0 * WEEK[time % 7].exp() };
        assert_near("forecast", *value, expected, 0.08 * expected);
    }
    assert!(
        description.reasons.remarks.iter().any(|remark| matches!(remark, Remark::TakenAsClosed(_)))
    );
}

/// The forecast is the weekly pattern at a level, or zero on the closed days.
#[track_caller]
fn assert_follows(forecast: &[f64], from: usize, level: f64, is_closed: impl Fn(usize) -> bool) {
    for (&value, time) in forecast.iter().zip(from..) {
        let expected = if is_closed(time) { 0.0 } else { level * WEEK[time % 7].exp() };
        assert_near(&format!("day {time}"), value, expected, 0.15 * expected);
    }
}

fn closed_on(seed: u64, is_closed: impl Fn(usize) -> bool) -> Vec<f64> {
    days(seed, |time| if is_closed(time) { f64::NEG_INFINITY } else { 0.0 })
}

#[test]
fn a_declared_closure_is_not_the_end_of_the_business() {
    let (values, setup) =
        (closed_on(6, |time| time >= 1066), with_event("Closed", [(1066, 1095)].into_iter()));
    assert_follows(&fit("auto", &setup, Interval::DAY, &values, 14).0, DAYS, 1000.0, |_| false);
}

#[test]
fn holidays_on_closed_sundays_do_not_close_saturdays() {
    // In these two years, the only major holidays on a weekend are Christmas 2022 and New Year 2023.
    let (calendar, from) = (Calendar::from(Interval::DAY), 400);
    let series = Series {
        start: calendar.period(Stamp::from_day(FIRST_DAY)),
        values: closed_on(7, |time| time % 7 == 6),
        ..Series::default()
    };
    let mut model = "calendar".parse::<ModelSpec>().expect("a model").build();
    let fit = model.fit(series.window(from..DAYS, calendar, 7, 1500)).expect("it fits");
    assert!(
        fit.forecast().iter().zip(DAYS..).all(|(&value, time)| (value == 0.0) == (time % 7 == 6))
    );
}

#[test]
fn a_yearly_shutdown_comes_back_and_moves_no_level() {
    let is_closed =
        |time: usize| matches!(Stamp::from_day(FIRST_DAY + time as i64).date(), (_, 8, 5..=20));
    let values = closed_on(8, is_closed);
    assert_follows(&daily(&values[..950], &Setup::default()).0, 950, 1000.0, is_closed);
}

#[test]
fn a_few_days_at_a_new_level_are_followed() {
    for (count, factor) in [(3, 0.3_f64), (6, 1.4)] {
        let values = days(9, |time| factor.ln() * f64::from(time + count >= 1000));
        assert_follows(
            &daily(&values[..1000], &Setup::default()).0[..2],
            1000,
            1000.0 * factor,
            |_| false,
        );
    }
}

#[test]
fn small_counts_are_forecast_at_their_mean() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(10);
    let values: Vec<f64> =
        (0..DAYS).map(|_| (0..100).filter(|_| random.random_bool(0.03)).count() as f64).collect();
    let forecast = fit("calendar", &Setup::default(), Interval::DAY, &values, 365).0;
    assert!(
        forecast.iter().filter(|&&value| (value - 3.0).abs() > 0.7).count() < 30,
        "{forecast:?}"
    );
    assert!(forecast.iter().all(|&value| value < 9.0), "{forecast:?}");
}

#[test]
fn short_history_and_seldom_holidays_are_remarked_on() {
    let remarks = daily(&days(4, |_| 0.0)[..680], &Setup::default()).1.reasons.remarks;
    assert_eq!(remarks[0], Remark::LessThanThreeYears);
    let thanksgiving =
        TermName::Holiday { holiday: Holiday::Thanksgiving, offset: 0, on_weekend: false };
    assert!(
        matches!(&remarks[1], Remark::SeenOnce(terms) if terms.contains(&thanksgiving)),
        "{remarks:?}"
    );
    assert!(
        daily(&days(4, |_| 0.0), &Setup::default())
            .1
            .reasons
            .remarks
            .iter()
            .all(|remark| *remark != Remark::LessThanThreeYears)
    );
}

#[test]
fn the_nile_and_the_spiked_airline_have_the_outliers_that_sas_and_tsoutliers_agree_on() {
    let nile = [(OutlierKind::Shift, 29), (OutlierKind::Pulse, 43)];
    let spiked = [(OutlierKind::Pulse, 50), (OutlierKind::Shift, 100)];
    let exponentiated: Vec<f64> = series("spiked").into_iter().map(f64::exp).collect();
    for (model, interval, values, expected) in [
        ("arima(0,1,1)", Interval::YEAR, series("nile"), nile),
        ("ucm(level,irregular)", Interval::YEAR, series("nile"), nile),
        ("calendar", Interval::YEAR, series("nile"), nile),
        ("arima(0,1,1)(0,1,1)", Interval::MONTH, series("spiked"), spiked),
        ("calendar", Interval::MONTH, exponentiated, spiked),
    ] {
        let found = fit(model, &Setup::default(), interval, &values, 1).1.outliers;
        assert!(
            expected.iter().all(|&wanted| found
                .iter()
                .any(|one| (one.kind, one.period - first_period(interval) + 1) == wanted)),
            "{model}: {found:?}"
        );
    }
}

#[test]
fn a_moving_easter_is_forecast_in_its_own_month_by_every_model_with_inputs() {
    // The share of the eight days up to Easter that lie in each month from January 2021.
    let share = |month: usize| {
        let easter = Holiday::Easter.day(2021 + month as i32 / 12).unwrap();
        (easter - 7..=easter)
            .filter(|&day| Stamp::from_day(day).date().1 as usize == month % 12 + 1)
            .count() as f64
            / 8.0
    };
    let noise = days(5, |time| -WEEK[time % 7]);
    // Easter 2035 is the first after this history to lie wholly in March.
    let values: Vec<f64> =
        (0..168).map(|month| 100.0 + 40.0 * share(month) + noise[month] / 50.0).collect();
    let setup = Setup {
        events: Events { holidays: Some(Holidays::US), own: Vec::new() },
        ..Setup::default()
    };
    for model in ["auto", "calendar", "arima(0,1,1)(0,1,1)", "ucm", "ridge", "forest"] {
        let (forecast, description) = fit(model, &setup, Interval::MONTH, &values, 4);
        assert_near(model, forecast[2] - forecast[3], 40.0, 6.0);
        assert!(description.traits.events && !description.traits.inputs, "{model}");
        let unaware = fit(model, &Setup::default(), Interval::MONTH, &values, 4).0;
        assert!(unaware[2] - unaware[3] < 20.0, "{model}");
    }
}

#[test]
fn allocation_spreads_the_level_by_past_shares() {
    let values = [10.0, 20.0, 30.0, 40.0, 50.0, 0.0, 0.0, 30.0, 20.0, 10.0, 40.0, 50.0, 20.0, 0.0];
    let forecast = fit("allocation", &Setup::default(), Interval::DAY, &values, 7).0;
    forecast
        .into_iter()
        .zip([20.0, 20.0, 20.0, 40.0, 50.0, 10.0, 0.0])
        .for_each(|(found, expected)| assert_near("share", found, expected, 1e-9));
}

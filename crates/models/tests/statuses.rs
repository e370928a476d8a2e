//! Closures, exclusions and baselines.

mod common;

use common::{assert_close, assert_near, input, simulated};
use lookback_models::{Description, FitError, ModelSpec, PartName, Prediction, Selection, Setup};
use lookback_series::{Calendar, Event, Input, InputRole, Interval, Periods, Series, Span, Stamp};
use rand::{RngExt, SeedableRng};

fn at(year: i32, month: u32, day: u32, hour: i64) -> Stamp {
    Stamp(Stamp::from_date(year, month, day).expect("a date").0 + 3600 * hour)
}

fn day(year: i32, month: u32, day: u32) -> Span {
    Span::day(at(year, month, day, 0).day())
}

#[derive(Clone)]
struct Case {
    series: Series,
    calendar: Calendar,
    setup: Setup,
}

impl Case {
    /// From the start of 2023 up to `end`: about 1,000 in each period, and more towards noon.
    fn until(interval: Interval, end: Stamp) -> Self {
        let calendar = Calendar::from(interval);
        let periods = calendar.touched_by(Span::until(at(2023, 1, 1, 0), end));
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let value = |period| {
            let hour = calendar.start(period).time() / 3600;
            (1000 + 5 * hour * (24 - hour)) as f64 * random.random_range(0.97..1.03)
        };
        let series = Series::new(periods.start, periods.iter().map(value).collect());
        Self { series, calendar, setup: Setup::default() }
    }

    fn hours() -> Self {
        Self::until(Interval::HOUR, at(2024, 7, 1, 0))
    }

    /// As the studies do it. Nothing was sold then.
    fn closed(mut self, spans: &[Span]) -> Self {
        for periods in spans.iter().map(|&span| self.calendar.covered_by(span)) {
            let positions = self.series.periods().positions(periods);
            self.series.values[positions].fill(0.0);
            self.series.close(periods);
        }
        self.setup.events.own.push(Event::named("Closed", spans.to_vec()));
        self
    }

    fn excluded(mut self, span: Span) -> Self {
        self.series.exclude(self.calendar.touched_by(span));
        self
    }

    fn with_baseline(mut self) -> Self {
        let plan = (0..self.series.values.len() + 500).map(|time| 990.0 + (time % 5) as f64);
        self.series.inputs.push(Input { role: InputRole::Baseline, ..input("plan", plan) });
        self.setup.has_baseline = true;
        self
    }

    fn try_fit(&self, model: &str, horizon: usize) -> Result<(Prediction, Description), FitError> {
        let all = 0..self.series.values.len();
        let window = self.series.window(all, self.calendar, self.calendar.season(), horizon);
        let mut model = model.parse::<ModelSpec>().expect("a model").build_with(&self.setup);
        let fit = model.fit(window)?;
        let prediction = fit.predict(window.future())?;
        assert_eq!(prediction.forecast, fit.forecast());
        Ok((prediction, fit.describe()))
    }

    fn forecast(&self, model: &str, horizon: usize) -> Vec<f64> {
        self.try_fit(model, horizon).expect("it fits").0.forecast
    }

    #[track_caller]
    fn assert_parts_add_up(&self, horizon: usize) {
        let (prediction, description) = self.try_fit("calendar", horizon).expect("it fits");
        let parts = description.reasons.parts;
        assert_eq!(
            parts.iter().any(|part| part.name == PartName::Baseline),
            self.setup.has_baseline
        );
        for (day, own) in prediction.forecast.chunks(self.calendar.hours().slots).enumerate() {
            assert_near(
                "parts",
                parts.iter().map(|part| part.values[day]).sum(),
                own.iter().sum(),
                1e-6,
            );
        }
    }
}

#[test]
fn a_closed_day_hardly_changes_its_month() {
    let months = Case::until(Interval::MONTH, at(2025, 10, 1, 0));
    let closed = months.clone().closed(&[day(2025, 12, 26)]);
    for model in ["calendar", "auto"] {
        assert_close(model, &closed.forecast(model, 4), &months.forecast(model, 4), 0.01);
    }
    let december = months.closed(&[day(2025, 12, 1).through(day(2025, 12, 31))]);
    assert_eq!(december.forecast("calendar", 4)[2], 0.0);
}

#[test]
fn an_events_name_closes_nothing() {
    let mut days = Case::until(Interval::DAY, at(2023, 4, 1, 0));
    days.setup.events.own.push(Event::named("Closed", vec![day(2023, 4, 2)]));
    assert!(days.forecast("calendar", 3)[1] > 900.0);
}

#[test]
fn a_closed_afternoon_leaves_the_morning_as_usual() {
    let afternoon = |month, day| Span {
        first: at(2024, month, day, 15),
        last: Stamp(at(2024, month, day, 18).0 - 60),
    };
    let mut expected = Case::hours().forecast("calendar", 72);
    expected[24 + 15..24 + 18].fill(0.0);
    let ahead = [afternoon(7, 2)];
    // Whole days that were closed, at zero, must not close this one either.
    let with_past =
        [day(2024, 3, 5), afternoon(6, 18), afternoon(6, 25), afternoon(6, 30), afternoon(7, 2)];
    for (spans, tolerance) in [(&ahead[..], 1e-12), (&with_past[..], 0.01)] {
        let case = Case::hours().closed(spans);
        for model in ["calendar", "auto"] {
            assert_close(model, &case.forecast(model, 72), &expected, tolerance);
        }
        case.assert_parts_add_up(72);
    }
}

#[test]
fn every_route_forecasts_a_closed_day_at_zero_with_no_spread() {
    let days = |end| Case::until(Interval::DAY, end).closed(&[Span::day(end.day() + 1)]);
    let long = days(at(2023, 4, 1, 0));
    let mut intermittent = long.clone();
    for (time, value) in intermittent.series.values.iter_mut().enumerate() {
        *value *= f64::from(time * time % 11 < 4);
    }
    let mut listed = long.clone();
    listed.setup.selection =
        Some(Selection { list: "calendar".parse().unwrap(), ..Selection::default() });
    for (case, models) in [
        (long.clone(), &["auto", "calendar", "log auto", "boxcox(2) calendar"][..]),
        (days(at(2023, 1, 10, 0)), &["auto", "calendar"]),
        (intermittent, &["auto"]),
        (listed, &["select"]),
    ] {
        for model in models {
            let is_plain = !model.contains(' ');
            for case in [Some(case.clone()), is_plain.then(|| case.clone().with_baseline())]
                .iter()
                .flatten()
            {
                let (Prediction { forecast, distribution }, _) = case.try_fit(model, 3).unwrap();
                let limits = distribution.prediction_intervals(0.95)[1];
                assert_eq!([limits.lower, forecast[1], limits.upper], [0.0; 3], "{model}");
                assert!(forecast[0] != 0.0 && forecast[2] != 0.0, "{model}");
                let open = distribution.sum_quantile(&[0, 2], 0.9);
                assert_close(model, &[distribution.total_quantile(0.9)], &[open], 1e-12);
            }
        }
    }
    assert!(long.forecast("arima(0,1,1)", 3)[1] > 900.0);
}

#[test]
fn an_excluded_holiday_is_not_taken_as_closed() {
    let july = day(2023, 7, 1).through(day(2023, 7, 10));
    let usual = Case::hours().forecast("calendar", 120);
    assert_close("July", &Case::hours().excluded(july).forecast("calendar", 120), &usual, 0.02);

    // Nor when a rule for gaps has put zeros there.
    for case in [Case::hours(), Case::until(Interval::DAY, at(2024, 7, 1, 0))] {
        let mut case = case.excluded(day(2023, 7, 4));
        case.series.values.iter_mut().for_each(|value| *value = value.max(0.0));
        let slots = case.calendar.hours().slots;
        let (_, description) = case.try_fit("calendar", 5 * slots).unwrap();
        assert!(description.reasons.parts.iter().all(|part| part.name != PartName::Closed));
    }

    // With no rows, and no word from the user, it is.
    let mut absent = Case::hours();
    let positions = absent.series.periods().positions(absent.calendar.touched_by(day(2023, 7, 4)));
    absent.series.values[positions].fill(f64::NAN);
    assert_eq!(absent.forecast("calendar", 120)[72..96], [0.0; 24]);
}

#[test]
fn slots_that_were_excluded_of_late_are_not_taken_as_shut() {
    let usual = Case::hours().forecast("calendar", 168);
    let monday = at(2024, 7, 1, 0);
    let weekly = |from: i64, hours: usize, weeks: usize| {
        let mut case = Case::hours();
        for week in 1..=weeks {
            let first = case.calendar.period(Stamp(monday.0 + 3600 * from)) - 168 * week;
            case.series.exclude(Periods::new(first, hours));
        }
        case
    };
    // Whole weeks, whole Mondays, and Monday afternoons.
    for case in [weekly(0, 168, 7), weekly(0, 24, 7), weekly(15, 3, 12)] {
        assert_close("the next week", &case.forecast("calendar", 168), &usual, 0.03);
    }
}

#[test]
fn parts_add_up_with_a_baseline() {
    let closures =
        [day(2023, 3, 7), day(2023, 4, 3), Span::until(at(2023, 4, 2, 9), at(2023, 4, 2, 12))];
    for (interval, horizon) in [(Interval::DAY, 14), (Interval::HOUR, 96)] {
        let case = Case::until(interval, at(2023, 4, 1, 0)).with_baseline();
        case.assert_parts_add_up(horizon);
        case.closed(&closures).assert_parts_add_up(horizon);
    }
}

#[test]
fn a_refusal_names_the_deviations_from_a_baseline() {
    let case = Case::until(Interval::MONTH, at(2026, 1, 1, 0)).with_baseline();
    for model in ["winters", "log simple", "sqrt auto", "croston"] {
        assert_eq!(case.try_fit(model, 3).err(), Some(FitError::DeviationsNotPositive), "{model}");
    }
}

#[test]
fn select_takes_the_baseline_off_once() {
    let mut case = Case::until(Interval::MONTH, at(2026, 1, 1, 0)).with_baseline();
    case.series.values = simulated(1, 36, 12);
    case.setup.selection =
        Some(Selection { list: "naive".parse().unwrap(), ..Selection::default() });
    assert_eq!(case.forecast("select", 3), case.forecast("naive", 3));
}

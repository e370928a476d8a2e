use lookback_series::{Calendar, Interval, OpeningHours, Stamp, Weekdays};
use proptest::{prelude::*, test_runner::RngSeed};

const NAMES: [&str; 16] = [
    "YEAR",
    "YEAR.7",
    "SEMIYEAR",
    "QTR",
    "QTR.2",
    "MONTH",
    "WEEK",
    "WEEK.2",
    "WEEK.7",
    "WEEK2.9",
    "WEEKDAY",
    "WEEKDAY1W",
    "DAY",
    "HOUR",
    "HOUR4",
    "MINUTE15",
];

fn calendar(name: &str) -> Calendar {
    name.parse::<Interval>().expect("a known interval").into()
}

#[test]
fn names_read_back_in_any_letter_case() {
    for name in NAMES {
        assert_eq!(calendar(&name.to_lowercase()).interval.to_string(), name);
    }
    for name in
        ["", "WEEK.8", "WEEK.0", "MINUTE7", "MINUTE0", "MONTH.2", "WEEKDAY1234567W", "FORTNIGHT"]
    {
        assert!(name.parse::<Interval>().is_err(), "{name}");
    }
}

#[test]
fn a_saturday_falls_in_the_period_that_a_wall_calendar_shows() {
    let saturday = Stamp(Stamp::from_date(2024, 3, 16).unwrap().0 + 10 * 3600 + 20 * 60);
    for (name, start) in [
        ("YEAR", "2024-01-01"),
        ("YEAR.7", "2023-07-01"),
        ("QTR.2", "2024-02-01"),
        ("WEEK", "2024-03-10"),
        ("WEEK.2", "2024-03-11"),
        ("WEEK.7", "2024-03-16"),
        ("WEEKDAY", "2024-03-15"),
        ("MINUTE15", "2024-03-16T10:15:00"),
    ] {
        let calendar = calendar(name);
        assert_eq!(calendar.label(calendar.period(saturday)), start, "{name}");
    }
}

#[test]
fn friday_closing_is_followed_by_monday_opening() {
    let hours = OpeningHours { days: Weekdays::MONDAY_TO_FRIDAY, opens: 9 * 3600, slots: 16 };
    let calendar = Calendar::with_hours(Interval::Minutes(30), hours);
    let closing = Stamp(Stamp::from_date(2024, 3, 15).unwrap().0 + 16 * 3600 + 1800);
    assert_eq!(calendar.label(calendar.period(closing) + 1), "2024-03-18T09:00:00");
    assert_eq!((calendar.season(), calendar.week()), (16, Some(80)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_time_lies_between_its_period_and_the_next(
        name in prop::sample::select(&NAMES[..]),
        seconds in -5_000_000_000_i64..5_000_000_000,
    ) {
        let (calendar, stamp) = (calendar(name), Stamp(seconds));
        let period = calendar.period(stamp);
        prop_assert!(calendar.start(period) <= stamp && stamp < calendar.start(period + 1));
        prop_assert_eq!(calendar.period(calendar.start(period)), period);
    }
}

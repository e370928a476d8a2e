//! Numbers and dates that mean more than their digits, each beside the ordinary case that it resembles.

mod common;

use common::{assert_outlines, notes, outline, read, read_with};
use lookback_series::{Interval, OptionName, Stamp};
use lookback_tables::{DateStyle, Decimal, Edge, Guess, ReadOptions, Reading};

/// A yearly series of these cells, between plain ones.
fn among_numbers(cells: &[&str]) -> Reading {
    let cells = ["7"; 12].iter().chain(cells).chain(&["7"]);
    let rows = cells.zip(2000..).map(|(cell, year)| format!("\n{year}\t{cell}"));
    read(format!("year\tqty{}", rows.collect::<String>())).expect("a series")
}

fn value(cell: &str) -> Option<f64> {
    Some(among_numbers(&[cell]).dataset.series[0].values[12]).filter(|value| !value.is_nan())
}

/// A file with one row for each of the dates.
fn dated(name: &str, dates: impl IntoIterator<Item = String>) -> String {
    let rows = dates.into_iter().map(|date| format!("\n{date},10"));
    format!("{name},qty{}", rows.collect::<String>())
}

fn days(year: i32, step: usize, count: usize) -> impl Iterator<Item = Stamp> {
    let first = Stamp::from_date(year, 1, 1).expect("a date").day();
    (first..).step_by(step).take(count).map(Stamp::from_day)
}

/// As "MONTH from 2024-01-01, 12".
fn extent(reading: &Reading) -> String {
    let (calendar, series) = (reading.dataset.calendar, &reading.dataset.series[0]);
    format!("{} from {}, {}", calendar.interval, calendar.label(series.start), series.values.len())
}

fn has(reading: &Reading, is_it: impl Fn(&Guess) -> bool) -> bool {
    reading.decisions.iter().any(|decision| is_it(&decision.guess))
}

#[test]
fn a_flag_is_taken_off_and_a_unit_or_a_scale_is_not() {
    for cell in [
        "12.5 p",
        "12.5 be",
        "12.5*",
        "*12.5",
        "12.5 (p)",
        "12.5[r]",
        "(p) 12.5",
        "12.5E",
        "r 12.5",
        "１２．５",
    ] {
        assert_eq!(value(cell), Some(12.5), "{cell}");
    }
    assert_eq!(value("12 b"), Some(12.0));
    assert!(notes(&among_numbers(&["12.5 p"])).contains("without the flag: \"12.5 p\" is 12.5"));
    for cell in [
        "12 kg", "12 A", "4b", "1.2k", "3 M", "3 m", "1.2 bn", "5 cr", "50p", "12 (k)", "2*3",
        "#A12",
    ] {
        assert_eq!(value(cell), None, "{cell}");
        assert!(notes(&among_numbers(&[cell])).contains(cell), "{cell}");
    }
    assert!(among_numbers(&["900 m", "1.2 b"]).dataset.series[0].values[13].is_nan());
    for [a, b] in [["12 A", "12 B"], ["4b", "4c"], ["12 b", "14 c"], ["#A12", "#B7"]] {
        assert_outlines(&[(
            &format!("x,month,z|{a},2024-01,1|{a},2024-02,2|{b},2024-01,3|{b},2024-02,4"),
            &format!("MONTH; {a} from 2024-01-01: 1 2; {b} from 2024-01-01: 3 4"),
        )]);
    }
}

#[test]
fn markers_and_errors_in_any_language_are_missing_and_not_bad() {
    for cell in [
        ":",
        ": c",
        "..",
        "[x]",
        "(p)",
        "#NV",
        "#WERT!",
        "#N/D",
        "#¡DIV/0!",
        "#¿NOMBRE?",
        "#Н/Д",
        "#I/T",
    ] {
        assert_eq!(value(cell), None, "{cell}");
        assert!(!notes(&among_numbers(&[cell])).contains("Not a number"), "{cell}");
    }
}

#[test]
fn a_value_below_a_bound_is_half_of_it() {
    assert_eq!(["<1", "< 0.5", "<0", ">5"].map(value), [Some(0.5), Some(0.25), None, None]);
    assert!(notes(&among_numbers(&["<1"])).contains("half the bound"));
}

#[test]
fn durations_are_values_and_times_of_day_are_not() {
    assert_outlines(&[
        (
            "month,x|2024-01,03:20|2024-02,45:00|2024-03,1:00:01",
            "MONTH; x from 2024-01-01: 200 2700 3601",
        ),
        ("month,x|2024-01,37:30:00|2024-02,0:00:01.5", "MONTH; x from 2024-01-01: 135000 1.5"),
        (
            "date,time,AHT|2024-01-31,09:00,03:20|2024-01-31,10:00,03:21",
            "HOUR; AHT from 2024-01-31T09:00:00: 200 201",
        ),
        (
            "date,wait start,y|2024-01-31,09:00,1|2024-01-31,10:00,2",
            "HOUR; y from 2024-01-31T09:00:00: 1 2",
        ),
    ]);
    assert!(
        notes(&read("month,x\n2024-01,0:03:20\n2024-02,0:03:21").unwrap()).contains("as seconds")
    );
    assert_eq!(value("12:30"), None);
    let twice = read("month,avg talk\n2024-01,03:00\n2024-01,05:00\n2024-02,04:00").unwrap();
    assert_eq!(twice.dataset.series[0].values, [240.0; 2]);
}

#[test]
fn another_column_proves_the_decimal_mark_or_it_is_a_guess() {
    let file = |price: &str| {
        let qty = |month| if month == 5 { "12" } else { "9,375" };
        let rows =
            (1..=12).map(|month| format!("\n2024-{month:02},\"{}\",\"{price}\"", qty(month)));
        read(format!("month,qty,price{}", rows.collect::<String>())).unwrap()
    };
    assert_eq!([file("9,99"), file("9.99")].map(|one| one.account.sum), [115.125, 103_137.0]);
    assert!(!has(&file("9.99"), |guess| matches!(guess, Guess::DecimalMark { .. })));
    assert!(has(&file("9"), |guess| matches!(
        guess,
        Guess::DecimalMark { mark: Decimal::Point, .. }
    )));
}

#[test]
fn a_time_a_moment_early_is_rounded_and_the_last_moment_of_a_period_is_not() {
    let hours = "HOUR; y from 2024-01-31T23:00:00: 1 2 3";
    assert_outlines(&[
        ("t,y|2024-01-31 23:00:00,1|2024-01-31 23:59:59.995,2|2024-02-01 00:59:59.99,3", hours),
        ("t,y|2024-01-31 22:59:59.99,1|2024-01-31 23:59:59.99,2|2024-02-01 00:59:59.98,3", hours),
        ("date,time,y|2024-01-31,23:00,1|2024-01-31,24:00,2|2024-02-01,01:00,3", hours),
        (
            "t,y|2024-01-31 23:59:59.999,1|2024-02-29 23:59:59.999,2|2024-03-31 23:59:59.999,3",
            "MONTH; y from 2024-01-01: 1 2 3",
        ),
    ]);
}

#[test]
fn sas_datetimes_are_read_in_each_of_their_formats() {
    let hours = || (0..72).map(|hour| Stamp(1_519_862_400 + 3600 * hour));
    for pattern in [
        "%d%b%y:%H:%M:%S",
        "%d%b%y:%H",
        "%d%b%Y:%H:%M:%S.000",
        "%d%b%y:%I:%M:%S %p",
        "%Y-%m-%dT%H:%M:%S.000000",
        "%Y%m%dT%H%M%S",
        "%Y%m%dT%H%M%S+0000",
        "%Y%m%d %H:%M",
        "%Y%m%d%H%M",
        "%Y%m%d%H%M%S",
    ] {
        let file = dated("t", hours().map(|stamp| stamp.format(pattern).to_uppercase()));
        assert_eq!(extent(&read(file).unwrap()), "HOUR from 2018-03-01T00:00:00, 72", "{pattern}");
    }
}

#[test]
fn seconds_since_1960_are_never_ten_years_late_unsaid() {
    let sas = |stamp: Stamp| (stamp.0 + 3653 * 86_400).to_string();
    let question = read(dated("date", days(2012, 1, 40).map(sas))).unwrap_err();
    assert_eq!(question.option, Some(OptionName::Dates));
    let months = (0..36).map(|month| Stamp::from_month(2012 * 12 + month));
    assert_eq!(extent(&read(dated("date", months.map(sas))).unwrap()), "MONTH from 2012-01-01, 36");
    let unix = read(dated("timestamp", days(2022, 1, 40).map(|day| day.0.to_string()))).unwrap();
    assert_eq!(extent(&unix), "DAY from 2022-01-01, 40");
    assert!(has(&unix, |guess| matches!(guess, Guess::DateStyle { .. })));
}

#[test]
fn dates_that_are_numbers_get_their_zeros_and_their_order_from_the_column() {
    let months = "MONTH; y from 2020-09-01: 1 2 3";
    assert_outlines(&[
        ("month,y|2020.09,1|2020.1,2|2020.11,3", months),
        ("month,y|2020.9,1|2020.10,2|2020.11,3", months),
        (
            "month,y|12.2019,1|1.202,2|2.202,3|1.2021,4|12.202,5|11.202,6|10.202,7|3.202,8",
            "MONTH; y from 2019-12-01: 1 2 3 8 NaN NaN NaN NaN NaN NaN 7 6 5 4",
        ),
        ("month,y|２０２０/０９,1|２０２０/１０,2|２０２０/１１,3", months),
        ("month,y|201111,1|201112,2|201201,3", "MONTH; y from 2011-11-01: 1 2 3"),
    ]);
    for pattern in ["%y%m%d", "%d%m%y", "%m%d%y"] {
        let file = dated("date", days(2021, 1, 400).map(|day| day.format(pattern)));
        assert_eq!(extent(&read(file).unwrap()), "DAY from 2021-01-01, 400", "{pattern}");
    }
}

#[test]
fn an_order_chosen_by_evenness_is_a_guess_and_a_proven_one_is_not() {
    let is_guessed = |dates: Vec<Stamp>, pattern: &str| {
        let reading = read(dated("date", dates.iter().map(|day| day.format(pattern)))).unwrap();
        has(&reading, |guess| matches!(guess, Guess::DateStyle { .. }))
    };
    let months = (0..36).map(|month| Stamp::from_month(2021 * 12 + month));
    assert!(is_guessed(months.collect(), "%d/%m/%Y"));
    assert!(!is_guessed(days(2021, 1, 40).collect(), "%d/%m/%y"));
}

#[test]
fn us_weeks_are_known_by_their_week_53_and_are_whole_at_new_year() {
    let weeks = |last: u32| {
        let qty = |year, week| match (year, week, last) {
            (2021, 53, _) => 6,
            (2022, 1, 53) => 1,
            _ => 7,
        };
        let of_2021 = (2..=last).map(|week| (2021, week));
        let rows = of_2021.chain((1..=20).map(|week| (2022, week)));
        let rows = rows.map(|(year, week)| format!("\n{year},{week},{}", qty(year, week)));
        read(format!("year,week,qty{}", rows.collect::<String>())).unwrap()
    };
    let us = weeks(53);
    assert_eq!(
        (us.account.dates, extent(&us).as_str()),
        (Some(DateStyle::UsWeek), "WEEK from 2021-01-03, 71")
    );
    assert!(us.dataset.series[0].values.iter().all(|&value| value == 7.0));
    assert_eq!(extent(&weeks(52)), "WEEK.2 from 2021-01-11, 71");
}

#[test]
fn a_week_may_go_by_its_last_day() {
    let sundays = |pattern: &'static str| days(2023, 7, 30).map(move |day| day.format(pattern));
    let mut files =
        ["Week Ending", "W/E", "week_end_date"].map(|name| dated(name, sundays("%F"))).to_vec();
    files.push(dated("week", sundays("w/e %d/%m/%Y")));
    for file in &files {
        let reading = read(file).unwrap();
        assert_eq!(extent(&reading), "WEEK.2 from 2023-01-01, 30", "{file}");
        let start = reading.dataset.calendar.start(reading.dataset.series[0].start);
        assert_eq!(start.iso_date(), "2022-12-26");
        assert!(has(&reading, |guess| matches!(guess, Guess::WeekEnding { .. })));
    }
    let with = |weeks| ReadOptions { weeks: Some(weeks), ..ReadOptions::default() };
    let plain = dated("week", sundays("%F"));
    assert_eq!(
        outline(&read_with(&files[0], &with(Edge::Start)).unwrap()),
        outline(&read(&plain).unwrap())
    );
    assert_eq!(
        read_with(&plain, &with(Edge::End)).unwrap().dataset.calendar.interval,
        Interval::ISO_WEEK
    );
    let daily = dated("week ending", days(2023, 1, 30).map(Stamp::iso_date));
    assert_eq!(extent(&read(daily).unwrap()), "DAY from 2023-01-01, 30");
}

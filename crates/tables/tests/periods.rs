//! The guesses about gaps and the ends of a file, with the ordinary case on either side of each.

mod common;

use common::{
    assert_outlines,
    made_up::{day, decided, level, long, missing, span},
    notes, read, read_with,
};
use lookback_series::Ending;
use lookback_tables::{Absent, Keep, ReadOptions, Reading};

#[test]
fn a_tidy_file_needs_no_decision() {
    assert_eq!(read(long(4, 30, |item, at| Some(level(item, at)))).unwrap().decisions, []);
}

#[test]
fn absent_periods_are_zero_only_where_the_file_shows_that() {
    let slow = long(4, 30, |item, at| ((at + item) % 3 == 0).then_some(10));
    let reading = read(&slow).unwrap();
    assert_eq!((decided(&reading), missing(&reading)), (vec!["absent zero".into()], 0));
    assert!(
        reading.dataset.series.iter().all(|series| series.end() == reading.dataset.periods().end)
    );
    let reversed =
        read_with(&slow, &ReadOptions { absent: Some(Absent::Missing), ..ReadOptions::default() })
            .unwrap();
    assert_eq!((decided(&reversed), missing(&reversed)), (vec![], 72));

    let lost_rows =
        read(long(4, 30, |item, at| (at != 5 + item).then(|| level(item, at)))).unwrap();
    assert_eq!((decided(&lost_rows), missing(&lost_rows)), (vec!["absent missing".into()], 4));
    let with_zeros =
        read(long(4, 31, |item, at| (at % 3 != 1).then_some((at + item + 1) % 4))).unwrap();
    assert_eq!(missing(&with_zeros), 40);
    let unknown = read(slow.replace("P0,2021-04,10", "P0,2021-04,n/a")).unwrap();
    assert_eq!(missing(&unknown), 1);
}

#[test]
fn a_month_that_the_export_lacks_is_no_month_without_sales() {
    let reading = read(long(90, 30, |item, at| {
        (at != 14 && (at * at + item) % 5 < 2).then_some(1 + item + at % 3)
    }))
    .unwrap();
    assert!(notes(&reading).contains("No series has a row in Mar 2022"), "{}", notes(&reading));
    assert!(missing(&reading) > 60);
}

#[test]
fn a_site_that_is_shut_two_days_a_week_has_no_zeros_made_up() {
    let row = |(site, at): (usize, usize)| {
        (site == 0 || at % 7 > 1).then(|| format!("\nS{site},{},{}", day(at), level(site, at)))
    };
    let rows: String =
        (0..2).flat_map(|site| (2..70).map(move |at| (site, at))).filter_map(row).collect();
    assert_eq!(missing(&read(format!("site,date,qty{rows}")).unwrap()), 18);
}

#[test]
fn daily_totals_without_zero_rows_stay_daily() {
    let row = |(item, at): (usize, usize)| {
        ((at * at / 3 + item) % 5 < 2).then(|| format!("\nP{item},{},3", day(at)))
    };
    let rows: String =
        (0..6).flat_map(|item| (0..90).map(move |at| (item, at))).filter_map(row).collect();
    let reading = read(format!("item,date,qty{rows}")).unwrap();
    assert_eq!(
        (reading.dataset.calendar.interval.to_string(), missing(&reading)),
        ("DAY".into(), 0)
    );
}

#[test]
fn a_series_is_late_or_has_ended_unless_the_file_is_a_collection() {
    let endings = |lengths: [usize; 4], ended| {
        let file = long(4, 60, |item, at| (at < lengths[item]).then(|| level(item, at)));
        let reading = read_with(file, &ReadOptions { ended, ..ReadOptions::default() }).unwrap();
        reading.dataset.series.iter().map(|series| series.ending).collect::<Vec<_>>()
    };
    assert_eq!(
        endings([60, 58, 20, 60], None),
        [Ending::Own, Ending::Late(2), Ending::Ended, Ending::Own]
    );
    assert_eq!(endings([60, 58, 20, 60], Some(Keep::Keep)), [Ending::Own; 4]);
    assert_eq!(endings([60, 30, 30, 30], None)[1..], [Ending::Ended; 3]);
    let collection = read(long(12, 60, |item, at| (item == 0 || at < 30).then(|| level(item, at))));
    assert_eq!(decided(&collection.unwrap()), ["ended keep"]);
}

#[test]
fn zeros_at_the_end_go_if_they_have_not_happened() {
    let last = |items, months, sold| {
        span(
            &read(long(items, months, |item, at| {
                Some(if at < sold { level(item, at) } else { 0 })
            }))
            .unwrap(),
        )[1]
        .clone()
    };
    assert_eq!(last(3, 30, 29), "2023-05-01");
    assert_eq!(last(1, 36, 32), "2023-12-01", "one product may have been given up");
    let seasonal =
        long(3, 36, |item, at| Some(if (4..9).contains(&(at % 12)) { level(item, at) } else { 0 }));
    assert_eq!(span(&read(seasonal).unwrap())[1], "2023-12-01");
}

#[test]
fn a_last_month_is_partial_if_all_fall_short_as_they_never_do() {
    let last = |percent: &dyn Fn(usize, usize) -> usize| {
        span(
            &read(long(5, 32, |item, at| Some(level(item, at) * percent(item, at) / 100))).unwrap(),
        )[1]
        .clone()
    };
    assert_eq!(last(&|_, at| if at == 31 { 55 } else { 100 }), "2023-07-01");
    assert_eq!(
        last(&|_, at| if at % 12 == 7 { 30 } else { 100 }),
        "2023-08-01",
        "every August is quiet"
    );
    assert_eq!(
        last(&|item, at| if (item, at) == (4, 31) { 5 } else { 100 }),
        "2023-08-01",
        "one item is out of stock"
    );
}

fn orders(days: impl Iterator<Item = usize>) -> String {
    let line = |(at, number)| format!("\n{number},{},{}", day(at), 1 + at % 4);
    "order no,date,qty".to_owned() + &days.zip(500..).map(line).collect::<String>()
}

fn by_month(file: &str, partial: &str) -> Reading {
    let partial = partial.parse().expect("a value of the option");
    read_with(
        file,
        &ReadOptions { interval: "month".parse().ok(), partial, ..ReadOptions::default() },
    )
    .expect("a reading")
}

#[test]
fn each_end_of_a_roll_up_is_judged_on_its_own() {
    assert_eq!(span(&by_month(&orders(1..120), "drop")), ["2023-01-01", "2023-04-01"]);
    let sparse = orders([2, 9, 40, 45, 74, 100, 126].into_iter());
    assert_eq!(span(&by_month(&sparse, "drop")), ["2023-01-01", "2023-04-01"]);
    let both = orders(14..130);
    assert_eq!(span(&by_month(&both, "drop")), ["2023-02-01", "2023-04-01"]);
    assert_eq!(span(&by_month(&both, "keep-first")), ["2023-01-01", "2023-04-01"]);
    assert_eq!(span(&by_month(&both, "keep")), ["2023-01-01", "2023-05-01"]);
}

#[test]
fn a_stray_date_goes_and_a_reopening_stays() {
    let stray = read(orders((0..120).chain([170]))).unwrap();
    assert_eq!(
        (span(&stray)[1].as_str(), decided(&stray)),
        ("2023-04-30", vec!["strays drop".into()])
    );
    assert_eq!(span(&read(orders((0..120).chain(170..173))).unwrap())[1], day(172));
}

#[test]
fn a_footer_with_a_date_is_no_row_and_a_last_row_after_a_blank_is() {
    let file = long(1, 12, |_, at| Some(level(0, at))).replace("P0,", "").replace("item,", "");
    for (footer, last) in [
        ("\n\n2022-01-06,1", "2021-12-01"),
        ("\n2022-01-06,1,Page 1 of 1", "2021-12-01"),
        ("\n\n2022-01,190", "2022-01-01"),
    ] {
        assert_eq!(span(&read(format!("{file}{footer}")).unwrap())[1], last, "{footer}");
    }
}

#[test]
fn a_level_has_no_zeros_and_a_seasonal_item_has() {
    let gapped = |value: fn(usize, usize) -> usize| {
        long(3, 40, move |item, at| ((at + item) % 4 != 1).then(|| value(item, at)))
    };
    assert_eq!(missing(&read(gapped(level)).unwrap()), 0);
    assert!(missing(&read(gapped(level).replace("qty", "stock on hand")).unwrap()) > 25);
    assert!(missing(&read(gapped(|_, at| 500 + 20 * at)).unwrap()) > 25);
    let christmas = long(3, 33, |item, at| (item > 0 || at % 12 > 9).then(|| level(item, at)));
    assert_eq!(read(christmas).unwrap().dataset.series[0].values[14..], [0.0; 9]);
}

#[test]
fn a_slump_is_asked_about_and_a_month_after_a_peak_is_ordinary() {
    let with = |percent: &dyn Fn(usize) -> usize| {
        read(long(5, 32, |item, at| Some(level(item, at) * percent(at) / 100))).unwrap()
    };
    assert_eq!(decided(&with(&|at| if at == 31 { 72 } else { 100 })), ["partial keep-last"]);
    assert_eq!(with(&|at| if at == 30 { 700 } else { 100 }).decisions, []);
    assert_outlines(&[(
        "date,y|2024-01-31,5|2024-02-29,6|2024-03-31,7|2024-04-19,4",
        "MONTH; y from 2024-01-01: 5 6 7",
    )]);
}

//! Each kind of guess, with the ordinary case on either side of it.

mod common;

use common::{assert_outlines, notes, outline, read, read_with};
use lookback_series::{Ending, OptionName, Stamp, Unlike};
use lookback_tables::{Absent, Keep, Names, ReadOptions, Reading};

/// From January 2021.
fn month(index: usize) -> String {
    Stamp::from_month(2021 * 12 + index as i64).format("%Y-%m")
}

/// From Sunday, 1 January 2023.
fn day(index: usize) -> String {
    Stamp::from_day(19_358 + index as i64).iso_date()
}

/// Within a tenth of its level, and different for each `item`.
fn level(item: usize, at: usize) -> usize {
    (item + 2) * (95 + (at * at * 7 + item * at * 3 + at) % 11)
}

fn long(items: usize, months: usize, value: impl Fn(usize, usize) -> Option<usize>) -> String {
    let row = |(item, at)| Some(format!("\nP{item},{},{}", month(at), value(item, at)?));
    let cells = (0..items).flat_map(|item| (0..months).map(move |at| (item, at)));
    "item,month,qty".to_owned() + &cells.filter_map(row).collect::<String>()
}

type Row<'a> = (&'a str, &'a dyn Fn(usize) -> usize);

fn wide(corner: &str, rows: &[Row]) -> String {
    let cells = |cell: &dyn Fn(usize) -> String| {
        (0..12).map(|at| format!(",{}", cell(at))).collect::<String>()
    };
    let row = |(id, value): &Row| format!("\n{id}{}", cells(&|at| value(at).to_string()));
    format!("{corner}{}{}", cells(&month), rows.iter().map(row).collect::<String>())
}

fn ids(reading: &Reading) -> Vec<&str> {
    reading.dataset.series.iter().map(|series| series.id.as_str()).collect()
}

fn span(reading: &Reading) -> [String; 2] {
    let periods = reading.dataset.periods();
    [periods.start, periods.last()].map(|period| reading.dataset.calendar.label(period))
}

/// Each decision's option and value.
fn decided(reading: &Reading) -> Vec<String> {
    let settlements = reading.decisions.iter().map(|decision| decision.guess.settlement());
    settlements.map(|one| format!("{} {}", one.option, one.value)).collect()
}

fn missing(reading: &Reading) -> usize {
    reading.dataset.series.iter().map(|series| series.values.len() - series.present().count()).sum()
}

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
    let partial = partial.parse().unwrap();
    read_with(
        file,
        &ReadOptions { interval: "month".parse().ok(), partial, ..ReadOptions::default() },
    )
    .unwrap()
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
fn totals_are_known_by_their_arithmetic() {
    let [a, b, c, d] = [0, 1, 2, 3].map(|item| move |at| level(item, at));
    let (ab, cd) = (|at| a(at) + b(at), |at| c(at) + d(at));
    let all = |at| ab(at) + cd(at);
    let typed_over = |at| all(at) + if at == 3 { 50 } else { at % 2 };
    let kept: [Row; 4] = [("a", &a), ("b", &b), ("c", &c), ("d", &d)];
    let with = |more: &[Row]| read(wide("item", &[&kept, more].concat())).unwrap();
    let below: [&[Row]; 2] = [
        &[("Wszystko", &all)],
        &[("Total", &typed_over), ("Growth %", &|at| at % 5), ("Change", &|at| at * 3)],
    ];
    for more in below {
        let reading = with(more);
        assert_eq!((ids(&reading), reading.dataset.unlike), (vec!["a", "b", "c", "d"], None));
    }
    let nested: [Row; 7] =
        [("a", &a), ("b", &b), ("N", &ab), ("c", &c), ("d", &d), ("S", &cd), ("Z", &all)];
    assert_eq!(ids(&read(wide("item", &nested)).unwrap()), ["a", "b", "c", "d"]);

    let compact: [Row; 9] = [
        ("N", &ab),
        ("Oak", &a),
        ("x", &a),
        ("Ash", &b),
        ("x", &b),
        ("S", &cd),
        ("Oak", &cd),
        ("x", &c),
        ("y", &d),
    ];
    let reading = read(wide("item", &compact)).unwrap();
    assert_eq!(ids(&reading), ["N / Oak / x", "N / Ash / x", "S / Oak / x", "S / Oak / y"]);

    let named = with(&[("Total", &|at| 3 * level(9, at))]);
    assert_eq!((ids(&named).len(), named.dataset.unlike), (5, Some(Unlike::Nested)));
    let part = with(&[("c and d", &cd)]);
    assert_eq!((ids(&part).len(), part.dataset.unlike), (5, Some(Unlike::Nested)));
    let same_sum = with(&[("All Purpose Cleaner", &|at| all(11 - at))]);
    assert_eq!((ids(&same_sum).len(), same_sum.dataset.unlike), (5, None));
}

#[test]
fn unlike_things_have_no_total() {
    let unlike = |names: [&str; 3]| {
        let rows: [Row; 3] = [
            (names[0], &|at| level(30, at)),
            (names[1], &|at| level(9, at)),
            (names[2], &|at| level(0, at)),
        ];
        read(wide("line", &rows)).unwrap().dataset.unlike
    };
    assert_eq!(unlike(["448 Clothing", "4481 Stores", "44814 Family"]), Some(Unlike::Nested));
    assert_eq!(unlike(["44814", "4481", "448"]), None);
    assert_eq!(unlike(["Revenue", "Units", "Visits"]), Some(Unlike::Measures));
    assert_eq!(unlike(["North", "South", "Margin %"]), Some(Unlike::Rates));
    assert_eq!(unlike(["Milk 2%", "Target", "Costco"]), None);
}

#[test]
fn a_log_is_counted_unless_it_has_a_quantity() {
    let sum = |header: &str| {
        let line = |at: usize| format!("\n{},{},{}", 7000 + at, day(at / 3), 2 + at % 2);
        read(format!("{header}{}", (0..90).map(line).collect::<String>())).unwrap().account.sum
    };
    assert_eq!(sum("Ticket,Opened,Replies"), 90.0);
    assert_eq!(sum("Nr zgłoszenia,Data,Duration"), 90.0);
    assert_eq!(sum("Invoice,Date,Customer id"), 90.0);
    for money in ["Total Price", "Invoice Net", "Store Takings", "Hours"] {
        assert_eq!(sum(&format!("Order ID,Date,{money}")), 225.0, "{money}");
    }
    assert_eq!(sum("Nr faktury,Data,Ilość"), 225.0);
    assert_eq!(sum("Ticket,Date,Amount"), 225.0);
}

#[test]
fn every_id_that_is_needed_is_found() {
    let row = |(customer, item, at): (usize, usize, usize)| {
        ((customer * 7 + item * 3 + at * at) % 11 < 2)
            .then(|| format!("\nC{customer},P{item},{},4", month(at)))
    };
    let cells = (0..30).flat_map(|customer| {
        (0..3).flat_map(move |item| (0..48).map(move |at| (customer, item, at)))
    });
    let rows: Vec<String> = cells.filter_map(row).collect();
    let mut pairs: Vec<&str> = rows.iter().map(|row| &row[..row.len() - 10]).collect();
    pairs.dedup();
    assert_eq!(
        read(format!("customer,item,month,qty{}", rows.concat())).unwrap().dataset.series.len(),
        pairs.len()
    );
    assert_outlines(&[(
        "Shop,Month,Sales|a,2024-01,1|b,2024-01,2|a,2024-02,3",
        "MONTH; a from 2024-01-01: 1 3; b from 2024-01-01: 2",
    )]);
}

#[test]
fn spellings_are_one_series_unless_they_share_a_period() {
    assert_outlines(&[
        (
            "sku,month,qty|Ab 1,2024-01,1|AB\u{a0}1,2024-02,2|Ab 1,2024-03,3|Ab 1,2024-04,4",
            "MONTH; Ab 1 from 2024-01-01: 1 2 3 4",
        ),
        (
            "sku,2022,2023,2024|ab,1,2,3|AB,4,5,6",
            "YEAR; ab from 2022-01-01: 1 2 3; AB from 2022-01-01: 4 5 6",
        ),
    ]);
}

#[test]
fn a_label_that_varies_within_a_series_is_none() {
    let file = "item,region,rep,month,qty\na,North,Kim,2024-01,1\na,,Lee,2024-02,2\nb,South,Kim,2024-01,3\nb,South,Kim,2024-02,4";
    let dimensions = read(file).unwrap().dataset.dimensions;
    assert_eq!(
        dimensions.iter().map(|one| one.levels.join(" ")).collect::<Vec<_>>(),
        ["a b", "North South"]
    );
    let options = ReadOptions { groups: Some(Names("rep".into())), ..ReadOptions::default() };
    assert_eq!(read_with(file, &options).unwrap_err().option, Some(OptionName::Groups));
}

#[test]
fn columns_beside_the_value_get_their_roles() {
    let roles = |header: &str, last: &str| {
        let reading =
            read(format!("{header}\n2024-01,100,120\n2024-02,110,130\n2024-03,{last}")).unwrap();
        (ids(&reading).join(" "), reading.dataset.inputs().len())
    };
    assert_eq!(roles("month,Shipped,Sales target", ",140"), ("Shipped".into(), 0));
    assert_eq!(roles("month,Sales,Temperature forecast", ",140"), ("Sales".into(), 1));
    assert_eq!(roles("month,Enterprise,Basic Plan", "90,140"), ("Enterprise Basic Plan".into(), 0));
    assert_eq!(roles("month,Shipped,Plan", "90,140"), ("Shipped".into(), 0));
    assert_eq!(roles("month,Walmart,Target", "90,140"), ("Walmart Target".into(), 0));
    assert_eq!(roles("month,Oak,Ash", ",140"), ("Oak Ash".into(), 0));
    assert_eq!(roles("month,Main Bar,Event Hall", "90,140"), ("Main Bar Event Hall".into(), 0));
    assert_eq!(roles("month,Oak,Unit price", "90,140"), ("Oak".into(), 0));
}

#[test]
fn stacked_tables_are_series_or_continue_each_other() {
    assert_outlines(&[
        (
            "date,North|2024-01,1|2024-02,2||date,South|2024-01,3|2024-02,4",
            "MONTH; North from 2024-01-01: 1 2; South from 2024-01-01: 3 4",
        ),
        (
            "North|item,2022,2023,2024|a,1,2,3||South|item,2022,2023,2024|a,4,5,6",
            "YEAR; a / North from 2022-01-01: 1 2 3; a / South from 2022-01-01: 4 5 6",
        ),
        (
            "Sales 2023|item,Oct,Nov,Dec|a,1,2,3||Sales 2024|item,Jan,Feb,Mar|a,4,5,6",
            "MONTH; a from 2023-10-01: 1 2 3 4 5 6",
        ),
        (
            "date,qty|2024-01,1|2024-02,2||channel,visits|web,70|shop,20",
            "MONTH; qty from 2024-01-01: 1 2",
        ),
    ]);
}

#[test]
fn fiscal_years_are_put_into_calendar_years() {
    let winter = "MONTH; qty from 2023-11-01: 1 2 3 4";
    assert_outlines(&[
        ("FY,month,qty|FY24,Nov,1|FY24,Dec,2|FY24,Jan,3|FY24,Feb,4", winter),
        ("year,month,qty|2023/24,11,1|2023/24,12,2|2023/24,1,3|2023/24,2,4", winter),
        ("year,month,qty|2023,Nov,1|2023,Dec,2|2024,Jan,3|2024,Feb,4", winter),
        ("Year ended 31 March 2024|item,Nov,Dec,Jan,Feb|qty,1,2,3,4", winter),
        ("April 2023 - March 2024|item,Nov,Dec,Jan,Feb|qty,1,2,3,4", winter),
        ("Plan 2023-24|item,Nov,Dec,Jan,Feb|qty,1,2,3,4", winter),
        (",2023/24,,,|item,Nov,Dec,Jan,Feb|qty,1,2,3,4", winter),
    ]);
    let quarters = "Year,Q1,Q2,Q3,Q4\n2022/23,1,2,3,4\n2023/24,5,6,7,8";
    assert_eq!(read(quarters).unwrap_err().option, Some(OptionName::Fiscal));
    let july = ReadOptions { fiscal: "july".parse().ok(), ..ReadOptions::default() };
    assert_eq!(
        outline(&read_with(quarters, &july).unwrap()),
        "QTR; value from 2022-07-01: 1 2 3 4 5 6 7 8"
    );
}

#[test]
fn months_of_four_and_five_weeks_are_never_weeks_with_gaps() {
    let file = |first: usize| {
        let starts = [0, 4, 8, 13, 17, 21, 26, 30, 34, 39]
            .map(|week| format!("\n{},5", day(first + 7 * week)));
        read(format!("date,qty{}", starts.concat()))
    };
    assert_eq!(file(14).unwrap().dataset.calendar.interval.to_string(), "MONTH");
    assert!(file(0).unwrap_err().message.contains("4-4-5"));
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

#[test]
fn what_is_only_planned_is_no_history() {
    assert_outlines(&[(
        ",Actual,,,Forecast|item,2024-01,2024-02,2024-03,2024-04|a,1,2,3,9",
        "MONTH; a from 2024-01-01: 1 2 3",
    )]);
    let rows: [Row; 2] =
        [("Actual", &|at| if at < 9 { level(0, at) } else { 0 }), ("Budget", &|at| level(1, at))];
    assert_eq!(span(&read(wide("version", &rows)).unwrap())[1], "2021-09-01");
}

#[test]
fn a_date_in_a_title_does_not_make_spaces_the_delimiter() {
    let rows: [Row; 2] = [("Item 1", &|at| level(0, at)), ("Item 2", &|at| level(1, at))];
    let file = format!("# Exported: 2025-09-18\n# Source: shop\n{}", wide("item", &rows));
    assert_eq!(ids(&read(file).unwrap()), ["Item 1", "Item 2"]);
}

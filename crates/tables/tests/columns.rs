//! The guesses about totals, columns and layouts, with the ordinary case on either side of each.

mod common;

use common::{
    assert_outlines,
    made_up::{Row, day, ids, level, month, span, wide},
    outline, read, read_with,
};
use lookback_series::{OptionName, Unlike};
use lookback_tables::{Names, ReadOptions};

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

#[test]
fn tickets_are_counted_though_their_numbers_skip() {
    let lines: String = (0..60).map(|at| format!("\n{},{}", 5000 + 7 * at, day(at / 3))).collect();
    assert_eq!(read(format!("Ticket,Date{lines}")).unwrap().account.sum, 60.0);
}

#[test]
fn a_title_may_say_that_weeks_are_dated_by_their_end() {
    let ends_weeks = |title: &str| {
        let file = format!("{title}\nitem,2024-01-07,2024-01-14,2024-01-21\na,1,2,3");
        read(file).unwrap().dataset.calendar.is_dated_by_end()
    };
    assert_eq!(["Week ending Sunday", "Weekend sales"].map(ends_weeks), [true, false]);
}

//! What is written joins back to the file that was read.

mod common;

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use common::read;
use lookback_series::Stamp;
use lookback_tables::{
    Account,
    write::{Cell, Csv, DateFormat, Sheet, workbook},
};

const PLAIN: &str = "sku,month,qty\n12,2024-01,1\n12,2024-02,2";

/// The date that an export gives the period after the file's last.
fn next_date(header: &str, dates: impl Iterator<Item = String>) -> String {
    let rows: String = dates.map(|date| format!("\n{date}\t5")).collect();
    let reading = read(format!("{header}\tqty{rows}")).expect("a series");
    let periods = reading.dataset.periods();
    let format = DateFormat::new(&reading.account, reading.dataset.calendar, periods);
    let written = Csv::like(&reading.account).of(vec![format.cells(periods.end).collect()]);
    String::from_utf8_lossy(&written).trim_end().into()
}

#[test]
fn dates_are_written_as_the_file_has_them() {
    for (pattern, days_on, expected) in [
        ("%F", 14_i64, "2026-01-15"),
        ("%m/%d/%Y", 14, "01/15/2026"),
        ("%d-%b-%y", -1, "31-Dec-25"),
        ("%d-%b-%y", 0, "01-Jan-26"),
        ("%-d-%b-%y", 0, "1-Jan-26"),
        ("%-m/%Y", 0, "1/2026"),
        ("%m/%Y", 0, "01/2026"),
        ("%b %y", 0, "Jan 26"),
        ("%d%b%y:%H:%M:%S", 0, "01Jan26:00:00:00"),
    ] {
        let day =
            |month: i64| Stamp::from_day(Stamp::from_month(2024 * 12 + month).day() + days_on);
        assert_eq!(next_date("date", (0..24).map(|month| day(month).format(pattern))), expected);
    }
    let sundays = |pattern: &'static str| {
        (0..20).map(move |week| Stamp::from_day(19_358 + 7 * week).format(pattern))
    };
    assert_eq!(next_date("week ending", sundays("%F")), "2023-05-21");
    assert_eq!(next_date("week", sundays("W/E %d/%m/%Y")), "W/E 21/05/2023");
    let us_weeks = (30..=53).map(|week| format!("2021\t{week}"));
    assert_eq!(next_date("year\tweek", us_weeks), "2022\t2");
}

#[test]
fn numbers_keep_six_digits_and_their_cents() {
    let numbers =
        [123.456_789_123, 0.000_42, 0.000_421_234_567, 98_765_432.126, 100.000_000_01, -0.0];
    let written =
        Csv::like(&read(PLAIN).unwrap().account).of(vec![numbers.map(Cell::Number).into()]);
    assert_eq!(written, b"123.457,0.00042,0.000421235,98765432.13,100,0\n");
}

#[test]
fn codes_are_numbers_in_a_workbook_if_the_source_has_them_so() {
    let written = |source: &Account| {
        let codes =
            ["12", "007", "1234567890123456", "1e5"].map(|code| vec![Cell::Code(code.into())]);
        let rows = [vec!["sku".into()]].into_iter().chain(codes).collect();
        let file = workbook(&[Sheet { name: "Out", rows }], source).unwrap();
        let range = Xlsx::new(Cursor::new(file)).unwrap().worksheet_range("Out").unwrap();
        range.rows().skip(1).map(|row| matches!(row[0], Data::Float(_))).collect::<Vec<_>>()
    };
    let plain = read(PLAIN).unwrap().account;
    assert_eq!(written(&plain), [true, false, false, false]);
    let rows = PLAIN.lines().map(|line| line.split(',').map(Cell::from).collect()).collect();
    let all_text = workbook(&[Sheet { name: "In", rows }], &plain).unwrap();
    assert_eq!(written(&read(all_text).unwrap().account), [false; 4]);
}

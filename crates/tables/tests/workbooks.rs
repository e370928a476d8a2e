//! Which sheet is read, and what its formats mean.

mod common;

use common::{notes, outline, read, read_with};
use lookback_series::Interval;
use lookback_tables::{Guess, ReadOptions, Reading};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

/// Rows have `|` between them. A cell may end in `@` and its format.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let write = || -> Result<_, XlsxError> {
        let mut workbook = Workbook::new();
        for (name, rows) in sheets {
            let sheet = workbook.add_worksheet().set_name(*name)?;
            for (cells, row) in rows.split('|').zip(0..) {
                for (cell, column) in cells.split(',').zip(0..) {
                    let (cell, format) = cell.split_once('@').unwrap_or((cell, "General"));
                    let format = Format::new().set_num_format(format);
                    match cell.parse::<f64>() {
                        Ok(number) => sheet.write_with_format(row, column, number, &format)?,
                        Err(_) if cell.starts_with('=') => {
                            sheet.write_formula(row, column, cell)?
                        }
                        Err(_) => sheet.write(row, column, cell)?,
                    };
                }
            }
        }
        workbook.save_to_buffer()
    };
    write().expect("a valid workbook")
}

fn other_sheets(reading: &Reading) -> Vec<String> {
    let others = reading.decisions.iter().find_map(|decision| match &decision.guess {
        Guess::Sheet { others, .. } => Some(others.clone()),
        _ => None,
    });
    others.unwrap_or_default()
}

const SALES: (&str, &str) = ("Sales", "month,qty|2024-01,1|2024-02,2|2024-03,3");

#[test]
fn the_sheet_with_dates_and_numbers_is_read() {
    for first in [
        "date,version,what|2024-01-05,1.1,First draft|2024-02-11,1.2,New prices|2024-02-19,1.3,Added north|2024-04-02,2,Fixed totals",
        "name,value|growth,0.03|tax,0.2|margin,0.4|churn,0.1|rate,7|days,250",
        "sku,launched,price|a1,2021-03-04,3|b2,2022-07-19,4|c3,2023-01-30,5|d4,2023-05-02,6",
    ] {
        let reading = read(workbook(&[("First", first), SALES])).unwrap();
        assert_eq!(outline(&reading), "MONTH; qty from 2024-01-01: 1 2 3", "{first}");
    }
    let reading = read(include_bytes!("cases/item_list_first.xlsx")).unwrap();
    assert_eq!((reading.account.sum, other_sheets(&reading).len()), (10_732.0, 0));
    assert_eq!(other_sheets(&read(workbook(&[SALES, ("Plan", SALES.1)])).unwrap()), ["Plan"]);
}

#[test]
fn a_dead_end_names_the_sheets() {
    let refusal = read(workbook(&[("Cover", "Report"), ("Notes", "None yet")])).unwrap_err();
    assert!(refusal.message.contains("\"Cover\"") && refusal.message.contains("\"Notes\""));
}

#[test]
fn a_stray_cell_matters_only_on_the_sheet_that_is_read() {
    let with_stray_on = |stray: usize| {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet();
        sheet.write_column(0, 0, ["month", "2024-01", "2024-02"]).unwrap();
        sheet.write(0, 1, "qty").unwrap().write_column(1, 1, [1, 2]).unwrap();
        workbook.add_worksheet().write(0, 0, "Notes").unwrap();
        workbook.worksheet_from_index(stray).unwrap().write(1_048_575, 40, "x").unwrap();
        read(workbook.save_to_buffer().unwrap())
    };
    assert_eq!(with_stray_on(1).unwrap().account.sum, 3.0);
    assert!(with_stray_on(0).unwrap_err().message.contains("AO1048576"));
}

#[test]
fn a_formatted_sheet_reads_as_it_does_when_saved_as_csv() {
    for (cells, shown) in [
        (["0.07@0%", "0.12125@0.000%"], ["7%", "12.1250%"]),
        (["7@0\"%\"", "12@0\\%"], ["7", "12"]),
        (["0.002314814814814815@mm:ss", "0.03125@mm:ss"], ["03:20", "45:00"]),
        (["0.5@[h]:mm:ss", "1.5625@[h]:mm:ss"], ["12:00:00", "37:30:00"]),
        (["0.5@[h]:mm", "1.5625@[h]:mm"], ["12:00", "37:30"]),
    ] {
        let rows = |[a, b]: [&str; 2]| format!("month,x|2024-01,{a}|2024-02,{b}");
        let sheet = read(workbook(&[("Data", &rows(cells))])).unwrap();
        let text = read(rows(shown).replace('|', "\n")).unwrap();
        assert_eq!(
            (outline(&sheet), sheet.account.accumulate),
            (outline(&text), text.account.accumulate)
        );
    }
    let ids = "sku,month,qty|7@00000,2024-01,1|7@00000,2024-02,2|12345@00000,2024-01,3|12345@00000,2024-02,4";
    assert_eq!(read(workbook(&[("Data", ids)])).unwrap().dataset.series[0].id, "00007");
}

#[test]
fn no_hour_is_lost_at_midnight() {
    let rows = "date,hour,y|45292@d/m/yy,0.9583333333@hh:mm,1|45292@d/m/yy,1@hh:mm,2|45293@d/m/yy,0.0416666666@hh:mm,3";
    let reading = read(workbook(&[("Data", rows)])).unwrap();
    assert_eq!(outline(&reading), "HOUR; y from 2024-01-01T23:00:00: 1 2 3");
    let filled = read(include_bytes!("cases/hourly_filled_down.xlsx")).unwrap();
    assert_eq!(filled.dataset.series[0].values, [100.0; 672]);
    let rows =
        "t,y|45292.958333333@d/m/yy h:mm,1|45292.9999999@d/m/yy h:mm,2|45293.0416665@d/m/yy h:mm,3";
    assert_eq!(outline(&read(workbook(&[("Data", rows)])).unwrap()), outline(&reading));
}

#[test]
fn formulas_without_values_are_told_with_their_column() {
    let told = |file: &[u8]| read(file).map_or_else(|problem| problem.message, |one| notes(&one));
    let refusal = read(include_bytes!("cases/formulas_uncached.xlsx")).unwrap_err();
    assert!(refusal.message.contains("formulas in \"qty\""));
    let zeros = workbook(&[("Data", "month,qty|2024-01,=1+1|2024-02,=2+2")]);
    assert!(told(&zeros).contains("formulas in \"qty\""));
    assert!(!told(&workbook(&[("Data", "month,qty|2024-01,0|2024-02,0")])).contains("formula"));
}

#[test]
fn sas_formats_with_fractions_and_times_of_day_are_known() {
    let hours = read(include_bytes!("cases/sas_fraction_2018.sas7bdat")).unwrap();
    assert!(outline(&hours).starts_with("HOUR; ") && outline(&hours).contains("from 2018-03-01"));
    let slots =
        read_with(include_bytes!("cases/sas_tod.sas7bdat"), &ReadOptions::default()).unwrap();
    assert_eq!(
        (slots.dataset.calendar.interval, slots.account.sum),
        (Interval::Minutes(30), 5400.0)
    );
}

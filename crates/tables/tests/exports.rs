//! The shapes that pivot tables, reports and order systems give their exports.

mod common;

use common::{assert_outlines, notes, read};
use lookback_series::Stamp;

const TWO: &str = "MONTH; a from 2024-01-01: 1 2 3; b from 2024-01-01: 4 5 6";

#[test]
fn a_heading_row_may_name_the_series_or_the_year_below_it() {
    assert_outlines(&[
        (
            "Row Labels,Sum of Qty|a,6|2024-01,1|2024-02,2|2024-03,3|b,15|2024-01,4|2024-02,5|2024-03,6|Grand Total,21",
            TWO,
        ),
        ("a|month,y|2024-01,1|2024-02,2|2024-03,3||b|month,y|2024-01,4|2024-02,5|2024-03,6", TWO),
        (
            "Row Labels,Qty|2023,3|Nov,1|Dec,2|2024,12|Jan,3|Feb,4|Mar,5|Grand Total,15",
            "MONTH; Qty from 2023-11-01: 1 2 3 4 5",
        ),
    ]);
}

#[test]
fn subtotals_with_no_such_name_are_not_counted_twice() {
    assert_outlines(&[
        (
            "Row Labels,2024-01,2024-02,2024-03|N,5,7,9|a,1,2,3|b,4,5,6|S,7,8,9|a,7,8,9|Grand Total,12,15,18",
            "MONTH; N / a from 2024-01-01: 1 2 3; N / b from 2024-01-01: 4 5 6; S / a from 2024-01-01: 7 8 9",
        ),
        ("sku,2024-01,2024-02,2024-03|a,1,2,3|b,4,5,6|,5,7,9", TWO),
        ("sku,2024-01,2024-02,2024-03|a,1,2,3|b,4,5,6|Total,5,7,9|Average,2.5,3.5,4.5", TWO),
    ]);
}

#[test]
fn a_header_may_have_two_rows_units_or_captions() {
    assert_outlines(&[
        (
            ",N,,S,|year,a,b,a,b|2023,1,2,3,4|2024,5,6,7,8",
            "YEAR; N / a from 2023-01-01: 1 5; N / b from 2023-01-01: 2 6; S / a from 2023-01-01: 3 7; S / b from 2023-01-01: 4 8",
        ),
        ("When,a,b|[d],[kg],[kg]|2024-01,1,4|2024-02,2,5|2024-03,3,6", TWO),
        ("Run on,2024-04-05,by,17||When,a,b|2024-01,1,4|2024-02,2,5|2024-03,3,6", TWO),
        ("sku,Sales Jan 2024,Sales Feb 2024,Sales Mar 2024,Plan Jan 2024|a,1,2,3,9|b,4,5,6,9", TWO),
        ("sku,X2024.01.01,X2024.02.01,X2024.03.01|a,1,2,3|b,4,5,6", TWO),
        (
            ",2024-01,2024-01,2024-02,2024-02,2024-03,2024-03|sku,Act,Plan,Act,Plan,Act,Plan|a,1,9,2,9,3,9|b,4,9,5,9,6,9",
            TWO,
        ),
        ("sku,01/24,02/24,03/24|a,1,2,3|b,4,5,6", TWO),
        ("id,d_1,d_2,d_3|a,1,2,3|b,4,5,6", "OBS; a from 1: 1 2 3; b from 1: 4 5 6"),
    ]);
}

#[test]
fn ids_and_values_are_told_apart_whatever_they_look_like() {
    let long = |header: &str, [a, b]: [&str; 2]| {
        let file = format!("{header}|{a},2024-01,1|{a},2024-02,2|{b},2024-01,3|{b},2024-02,4");
        assert_outlines(&[(
            &file,
            &format!("MONTH; {a} from 2024-01-01: 1 2; {b} from 2024-01-01: 3 4"),
        )]);
    };
    assert_outlines(&[(
        "month,Store 1,Store 2,Total,Notes|2024-01,1,4,5|2024-02,1,5,6,wet|2024-03,2,6,8|2024-04,2,7,9",
        "MONTH; Store 1 from 2024-01-01: 1 1 2 2; Store 2 from 2024-01-01: 4 5 6 7",
    )]);
    long("code,date,qty", ["1.10", "1.1"]);
    long("part,date,qty", ["10-11-12", "10-11-13"]);
    long("event,date,tickets", ["Fair", "Match"]);
    assert_outlines(&[
        (
            "month,Store 1,Store 2|2024-01,5,7|2024-02,5,8",
            "MONTH; Store 1 from 2024-01-01: 5 5; Store 2 from 2024-01-01: 7 8",
        ),
        (
            "month,a,b,c|2024-01,0,2,3|2024-02,1,4,5",
            "MONTH; a from 2024-01-01: 0 1; b from 2024-01-01: 2 4; c from 2024-01-01: 3 5",
        ),
        (
            "sku,month,Sales Value,Sales Units|a,2024-01,9,1|a,2024-02,9,2|b,2024-01,9,3|b,2024-02,9,4",
            "MONTH; a from 2024-01-01: 1 2; b from 2024-01-01: 3 4",
        ),
    ]);
}

#[test]
fn the_value_is_not_the_first_column_with_a_money_word() {
    let two = "MONTH; 10 from 2024-01-01: 5 2; 20 from 2024-01-01: 3 4";
    for names in [
        "Sales Org,Sales Order,Revenue",
        "Item,SalesID,Total",
        "Item,Unit Price,Line Total",
        "Plant,Order,Product Weight",
    ] {
        let file = format!(
            "month,{names}|2024-01,10,71,5|2024-02,10,72,2|2024-01,20,73,3|2024-02,20,74,4"
        );
        assert_outlines(&[(&file, two)]);
    }
    assert_outlines(&[(
        "month,Balance,Account|2024-01,5,10|2024-02,2,10|2024-01,3,20|2024-02,4,20",
        two,
    )]);
}

#[test]
fn order_lines_are_rolled_up_by_item_and_never_add_their_numbers() {
    let orders = |header: &str, rest: &str| {
        let line = |n: i64| {
            let time = Stamp(Stamp::from_day(19_000).0 + n * 7_001 + n * n % 997);
            let (day, clock, country) =
                (time.iso_date(), time.iso_time(), ["UK", "FR"][n as usize % 2]);
            format!("\n{},{day} {clock},{},{country}{rest}", 5_000 + n, 801 + n % 3)
        };
        read(format!("{header}{}", (0..297).map(line).collect::<String>()))
    };
    for header in [
        "InvoiceNo,InvoiceDate,StockCode,Country,Quantity,UnitPrice",
        "Auftragsnummer,Belegdatum,Artikelnummer,Land,Bestellmenge,Einzelpreis",
    ] {
        let reading = orders(header, ",2,9.5").unwrap();
        let ids: Vec<&str> =
            reading.dataset.series.iter().map(|series| series.id.as_str()).collect();
        assert_eq!((ids, reading.account.sum), (vec!["801", "802", "803"], 594.0));
    }
    assert_eq!(orders("Ticket,Created,Store,Queue", "").unwrap().account.sum, 297.0);
}

#[test]
fn yes_and_no_with_future_rows_are_an_input() {
    let reading = read("month,sales,promo\n2024-01,5,No\n2024-02,6,Yes\n2024-03,,Yes").unwrap();
    assert_eq!(reading.dataset.series[0].inputs[0].values, [0.0, 1.0, 1.0]);
}

#[test]
fn a_mistyped_year_is_quoted_though_every_series_has_it() {
    let row = |n: usize| {
        format!("\ns{},{}-{:02},1", n / 12, if n % 12 == 4 { 2204 } else { 2024 }, n % 12 + 1)
    };
    let reading = read(format!("id,month,y{}", (0..48).map(row).collect::<String>())).unwrap();
    assert_eq!((reading.account.periods, reading.dataset.series[3].values.len()), (44, 12));
    assert!(notes(&reading).contains("\"2204-05\" (row 6, column B"));
}

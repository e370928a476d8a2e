mod common;

use common::{assert_outlines, notes, outline, read, read_with};
use lookback_tables::{Accumulate, Names, ReadOptions, Totals};

#[test]
fn time_may_run_down_the_rows() {
    let two = "MONTH; a from 2024-01-01: 1 2 3; b from 2024-01-01: 4 5 6";
    assert_outlines(&[
        ("date,a,b,Total|2024-01,1,4,5|2024-02,2,5,7|2024-03,3,6,9|Total,6,15,21", two),
        ("a,2024-01,1|a,2024-02,2|a,2024-03,3|b,2024-01,4|b,2024-02,5|b,2024-03,6", two),
        (
            "Sales report||item,month,qty|a,Jan 2024,1|,Feb 2024,2|,Mar 2024,3|a Total,,6|b,Jan 2024,4|,Feb 2024,5|,Mar 2024,6||Source: shop",
            two,
        ),
        (
            ",sku,year,month,price,qty|0,a,2024,Jan,9.5,1|1,a,2024,Feb,9.5,2|2,a,2024,Mar,9,3|3,b,2024,Jan,3,4|4,b,2024,Feb,3,5|5,b,2024,Mar,3,6",
            two,
        ),
        (
            "day,time,calls|2024-01-31,9:00,1|2024-01-31,9:30,2|2024-02-01,9:00,3|2024-02-01,9:30,4",
            "MINUTE30; calls from 2024-01-31T09:00:00: 1 2 3 4",
        ),
        ("year,quarter,gdp|2023,3,5|2023,4,6|2024,1,7", "QTR; gdp from 2023-07-01: 5 6 7"),
        ("demand|5|7|6", "OBS; demand from 1: 5 7 6"),
        ("1999,5|2000,7|2001,6", "YEAR; B from 1999-01-01: 5 7 6"),
    ]);
}

#[test]
fn time_may_run_across_the_columns() {
    assert_outlines(&[
        (
            "sku,name,2021,2022,2023|007,Oak,1,2,3|7,Ash,4,,6",
            "YEAR; 007 from 2021-01-01: 1 2 3; 7 from 2021-01-01: 4 NaN 6",
        ),
        (",2023,,2024,|item,Nov,Dec,Jan,Feb|a,1,2,3,4", "MONTH; a from 2023-11-01: 1 2 3 4"),
        ("item,Nov-23,Dec-23,2023,Jan-24,Total|a,1,2,3,4,7", "MONTH; a from 2023-11-01: 1 2 4"),
        ("Year,Q1,Q2,Q3,Q4|2022,1,2,3,4|2023,5,6,,", "QTR; value from 2022-01-01: 1 2 3 4 5 6"),
        (
            "date,09:00,10:00,11:00|2024-01-31,1,2,3|2024-02-01,4,5,6",
            "HOUR; value from 2024-01-31T09:00:00: 1 2 3 4 5 6",
        ),
        ("item,Week 1,Week 2,Week 3|a,1,2,3", "OBS; a from 1: 1 2 3"),
        (
            "date,M1,M2,M3|2023,1,2,3|2024,4,5,6",
            "YEAR; M1 from 2023-01-01: 1 4; M2 from 2023-01-01: 2 5; M3 from 2023-01-01: 3 6",
        ),
    ]);
}

#[test]
fn totals_go_and_products_named_total_stay() {
    let file = "region,item,2022,2023,2024\nNorth,Oak,10,20,30\n,Total Care,1,2,3\nNorth Total,,11,22,33\nSouth,Oak,5,5,5\n,Ash,7,7,7\nSouth Total,,12,12,12\nGrand Total,,23,34,45";
    let ids = |options| {
        read_with(file, &options)
            .unwrap()
            .dataset
            .series
            .into_iter()
            .map(|series| series.id)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        ids(ReadOptions::default()),
        ["North / Oak", "North / Total Care", "South / Oak", "South / Ash"]
    );
    assert_eq!(ids(ReadOptions { totals: Some(Totals::Keep), ..ReadOptions::default() }).len(), 7);
    assert_outlines(&[(
        "brand,2023,2024,2025|Shell,9,9,9|Total,4,4,4",
        "YEAR; Shell from 2023-01-01: 9 9 9; Total from 2023-01-01: 4 4 4",
    )]);
}

#[test]
fn order_lines_have_zeros_to_the_files_end_and_a_regular_series_has_gaps() {
    let monthly = ReadOptions { interval: "month".parse().ok(), ..ReadOptions::default() };
    let orders = "order no,product,date,qty\n1,a,2024-01-03,1\n2,a,2024-01-20,2\n3,b,2024-02-11,3\n4,a,2024-03-09,4\n5,b,2024-02-12,1\n6,a,2024-04-25,5";
    assert_eq!(
        outline(&read_with(orders, &monthly).unwrap()),
        "MONTH; a from 2024-01-01: 3 0 4 5; b from 2024-02-01: 4 0 0"
    );
    assert_outlines(&[(
        "date,y|2024-01-01,1|2024-02-01,2|2024-04-01,4|2024-04-01,4",
        "MONTH; y from 2024-01-01: 1 2 NaN 8",
    )]);
}

#[test]
fn rolling_up_adds_values_averages_inputs_and_drops_a_part_period() {
    let file = "date,sales,price\n2023-12-01,9,9\n2024-01-01,1,2\n2024-02-01,2,4\n2024-03-01,6,9\n";
    let options = |accumulate| ReadOptions {
        interval: "qtr".parse().ok(),
        inputs: Some(Names("price".into())),
        accumulate,
        ..ReadOptions::default()
    };
    let reading = read_with(file, &options(None)).unwrap();
    assert_eq!(
        (outline(&reading).as_str(), reading.dataset.series[0].inputs[0].values[0]),
        ("QTR; sales from 2024-01-01: 9", 5.0)
    );
    assert!(notes(&reading).contains("incomplete"));
    for (name, value) in [
        ("avg", 3.0),
        ("median", 2.0),
        ("max", 6.0),
        ("first", 1.0),
        ("n", 3.0),
        ("css", 14.0),
        ("uss", 41.0),
        ("std", 7_f64.sqrt()),
    ] {
        assert_eq!(
            read_with(file, &options(name.parse::<Accumulate>().ok())).unwrap().dataset.series[0]
                .values,
            [value],
            "{name}"
        );
    }
    assert_outlines(&[(
        "month,share|2024-01,10%|2024-01,20%|2024-02,5%",
        "MONTH; share from 2024-01-01: 15 5",
    )]);
}

#[test]
fn a_column_with_future_rows_is_an_input() {
    let reading =
        read("date,sales,price,note\n2024-01,5,2,x\n2024-02,6,3,y\n2024-03,,4,z").unwrap();
    let series = &reading.dataset.series[0];
    assert_eq!(
        (series.values.as_slice(), series.inputs[0].values.as_slice()),
        (&[5.0, 6.0][..], &[2.0, 3.0, 4.0][..])
    );
}

#[test]
fn a_mistyped_year_and_a_bad_number_are_quoted_with_their_places() {
    let rows = (0..30).map(|minute| {
        format!(
            "{}-03-01 10:{minute:02},{}\r\n",
            if minute == 7 { 2204 } else { 2024 },
            if minute == 9 { "1O" } else { "10" }
        )
    });
    let reading = read(format!("time,calls\r\n\r\n{}", rows.collect::<String>())).unwrap();
    assert_eq!(reading.dataset.series[0].values.len(), 30);
    assert!(
        notes(&reading).contains("\"2204-03-01 10:07\" (row 10, column A, \"time\")"),
        "{}",
        notes(&reading)
    );
    assert!(notes(&reading).contains("\"1O\" (row 12, column B, \"calls\")"));
}

#[test]
fn too_many_periods_are_refused_before_they_are_made() {
    let rows = (0..60).flat_map(|minute| {
        [1950, 2024].map(|year| format!("{year}-03-01 {}:{minute:02},1\n", minute % 24))
    });
    let minutes = ReadOptions { interval: "minute".parse().ok(), ..ReadOptions::default() };
    let file = format!("time,calls\n{}", rows.collect::<String>());
    let many = file
        .lines()
        .skip(1)
        .flat_map(|row| (0..20).map(move |id| format!("s{id},{row}\n")))
        .collect::<String>();
    assert!(read_with(many, &minutes).unwrap_err().message.contains("20,000,000"));
}

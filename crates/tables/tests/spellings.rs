mod common;

use common::{assert_outlines, outline, read, read_with};
use lookback_series::{Calendar, Interval, OptionName, Stamp};
use lookback_tables::ReadOptions;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

#[test]
fn periods_may_be_named_in_many_ways() {
    let quarters = "QTR; y from 2023-10-01: 1 2 3";
    let weeks = "WEEK.2; y from 2020-12-28: 1 2 3";
    assert_outlines(&[
        ("t,y|2023Q4,1|2024Q1,2|2024Q2,3", quarters),
        ("t,y|4Q23,1|Q1 2024,2|Q2-24,3", quarters),
        ("t,y|31.12.2023,1|31.03.2024,2|30.06.2024,3", quarters),
        ("t,y|2020-W53,1|2021W01,2|KW 2 2021,3", weeks),
        ("t,y|202053,1|202101,2|202102,3", weeks),
        ("t,y|2023-H2,1|2024-H1,2", "SEMIYEAR; y from 2023-07-01: 1 2"),
        ("t,y|2022-06-30,1|2023-06-30,2", "YEAR.7; y from 2021-07-01: 1 2"),
        ("t;y|Mär 2024;1|avril 2024;2|Mai 2024;3", "MONTH; y from 2024-03-01: 1 2 3"),
        (
            "t,y|1/31/2024 11:00 PM,1|2/1/2024 12:00 AM,2|2/1/2024 1:00 AM,3",
            "HOUR; y from 2024-01-31T23:00:00: 1 2 3",
        ),
        ("t,y|31JAN2024:23:00:00,1|01FEB2024:00:00:00,2", "HOUR; y from 2024-01-31T23:00:00: 1 2"),
        (
            "t,y|2024-10-27T02:00+02:00,1|2024-10-27T02:00+01:00,2|2024-10-27T03:00+01:00,3",
            "HOUR; y from 2024-10-27T01:00:00: 1 2 3",
        ),
        ("t,y|2024-10-27T00:00+02:00,1|2024-10-28T00:00+01:00,2", "DAY; y from 2024-10-27: 1 2"),
    ]);
}

#[test]
fn short_years_spans_and_times_of_day_are_read() {
    let months = "MONTH; y from 2023-11-01: 1 2 3";
    let years = "YEAR; y from 2010-01-01: 1 2 3";
    let weeks = "WEEK.2; y from 2024-01-15: 1 2 3";
    let hours = "HOUR; y from 2024-01-31T11:00:00: 1 2 3";
    assert_outlines(&[
        ("t,y|11/23,1|12/23,2|01/24,3", months),
        ("period;y|011.2023;1|012.2023;2|001.2024;3", months),
        ("year,y|2010/11,1|2011/12,2|2012/13,3", years),
        ("year,y|2010-2011,1|2011-2012,2|2012-2013,3", years),
        ("year,y|FY10,1|FY11,2|FY12,3", years),
        ("t,y|2010/11,1|2010/12,2|2011/01,3", "MONTH; y from 2010-11-01: 1 2 3"),
        ("t,y|w/c 15/01/2024,1|w/c 22/01/2024,2|w/c 29/01/2024,3", weeks),
        (
            "t,y|2024-01-15 - 2024-01-21,1|2024-01-22 - 2024-01-28,2|2024-01-29 - 2024-02-04,3",
            weeks,
        ),
        (
            "date,slot,y|2024-01-31,11:00-12:00,1|2024-01-31,12:00-13:00,2|2024-01-31,13:00-14:00,3",
            hours,
        ),
        ("date,hour,y|2024-01-31,11 AM,1|2024-01-31,12 PM,2|2024-01-31,1 PM,3", hours),
        ("date,time,y|2024-01-31,1100,1|2024-01-31,1200,2|2024-01-31,1300,3", hours),
        ("t,y|2024-01-31 11:00 CET,1|2024-01-31 12:00 CET,2|2024-01-31 13:00 CET,3", hours),
    ]);
    let seconds = read("t,y\n2019686400,1\n2019772800,2\n2019859200,3").unwrap_err();
    assert!(seconds.choices.iter().any(|choice| choice.meaning.contains("1 January 2024")));
    assert!(read("t,y\n10-Jan,1\n11-Jan,2\n12-Jan,3").unwrap_err().message.contains("no year"));
}

#[test]
fn numbers_may_be_dressed_in_many_ways() {
    assert_outlines(&[
        (
            "t\ty|2020\t(1,234.50)|2021\t12-|2022\t$ -|2023\t#N/A|2024\t−3e2|2025\tUSD 1,00,000",
            "YEAR; y from 2020-01-01: -1234.5 -12 0 NaN -300 100000",
        ),
        (
            "t;y|2020;1 234,5 €|2021;1'000|2022;n/a|2023;-,5|2024;2.000",
            "YEAR; y from 2020-01-01: 1234.5 1000 NaN -0.5 2000",
        ),
    ]);
}

#[test]
fn two_readings_that_both_fit_are_asked_about() {
    let dates = "t,y\n01/01/2024,1\n01/02/2024,2\n01/03/2024,3";
    let question = read(dates).unwrap_err();
    assert_eq!(question.option, Some(OptionName::Dates));
    assert!(
        question.choices[0].meaning.contains("1 February 2024")
            && question.choices[1].meaning.contains("2 January 2024")
    );
    let answered =
        ReadOptions { dates: question.choices[1].value.parse().ok(), ..ReadOptions::default() };
    assert_eq!(outline(&read_with(dates, &answered).unwrap()), "DAY; y from 2024-01-01: 1 2 3");
    assert_eq!(read("t;y\n2023;1.234\n2024;2.345").unwrap_err().option, Some(OptionName::Decimal));
}

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const DATE_STYLES: usize = 11;
const NUMBER_STYLES: usize = 6;

fn date_text(stamp: Stamp, style: usize) -> String {
    let (y, m, d) = stamp.date();
    let name = MONTHS[m as usize - 1];
    match style {
        0 => stamp.iso_date(),
        1 => format!("{d:02}.{m:02}.{y}"),
        2 => format!("{m}/{d}/{y}"),
        3 => format!("{d:02}/{m:02}/{y}"),
        4 => format!("{d:02}{}{y}", name[..3].to_uppercase()),
        5 => format!("{name} {d}, {y}"),
        6 => format!("{d}-{}-{:02}", &name[..3], y % 100),
        7 => format!("{y}{m:02}{d:02}"),
        8 => (stamp.day() + 25_569).to_string(),
        9 => format!("{}T00:00:00.000Z", stamp.iso_date()),
        _ => format!("{y}/{m}/{d} 0:00"),
    }
}

fn number_text(cents: i64, style: usize) -> String {
    let english = lookback_series::words::decimals(cents as f64 / 100.0, 2);
    match style {
        0 => english.replace(',', ""),
        1 => english.replace(',', "").replace('.', ","),
        2 => english.replace(',', "_").replace('.', ",").replace('_', ".") + " €",
        3 => english.replace(',', "\u{a0}"),
        4 if cents < 0 => format!("(${})", &english[1..]),
        4 => format!(" ${english} "),
        _ => english,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_table_in_any_style_reads_back_the_same(
        interval in select(vec![Interval::QTR, Interval::MONTH, Interval::ISO_WEEK, Interval::WEEKDAY, Interval::DAY]),
        start in 8_000..19_000_i64,
        cents in (30..45_usize).prop_flat_map(|periods| prop::collection::vec(prop::collection::vec(-500_000..90_000_000_i64, periods), 2..4)),
        (date_style, number_style, layout) in (0..DATE_STYLES, 0..NUMBER_STYLES, 0..3),
        (delimiter, line_end) in (select(b",;\t|".to_vec()), select(vec!["\n", "\r\n", "\r"])),
        (has_title, is_reversed, encoding) in (any::<bool>(), any::<bool>(), 0..3),
    ) {
        let calendar = Calendar::from(interval);
        let first = calendar.period(Stamp::from_day(start));
        let dates: Vec<String> = (0..cents[0].len()).map(|t| date_text(calendar.start(first + t), date_style)).collect();
        let ids = &["Köln; Süd", "007", "a \"b\", c"].map(String::from)[..cents.len()];
        let value = |series: usize, t: usize| number_text(cents[series][t], number_style);
        let row = |label: &String, cells: Vec<String>| [vec![label.clone()], cells].concat();
        let (header, mut rows): (Vec<String>, Vec<Vec<String>>) = match layout {
            0 => (["ITEM", "Date", "qty"].map(String::from).into(), (0..ids.len() * dates.len()).map(|n| (n % ids.len(), n / ids.len())).map(|(s, t)| row(&ids[s], vec![dates[t].clone(), value(s, t)])).collect()),
            1 => (row(&"Date".into(), ids.to_vec()), (0..dates.len()).map(|t| row(&dates[t], (0..ids.len()).map(|s| value(s, t)).collect())).collect()),
            _ => (row(&"Item".into(), dates.clone()), (0..ids.len()).map(|s| row(&ids[s], (0..dates.len()).map(|t| value(s, t)).collect())).collect()),
        };
        if is_reversed {
            rows.reverse();
        }
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        [header].iter().chain(&rows).for_each(|row| writer.write_record(row).unwrap());
        let title = if has_title { "Monthly report\n\n" } else { "" };
        let text = format!("{title}{}", String::from_utf8(writer.into_inner().unwrap()).unwrap()).replace('\n', line_end);
        let bytes = match encoding {
            0 => text.clone().into_bytes(),
            1 => format!("\u{feff}{text}").into_bytes(),
            _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };

        let dataset = read(bytes).map_err(|problem| TestCaseError::fail(format!("{problem}\n{text}")))?.dataset;
        prop_assert_eq!((dataset.calendar.interval, dataset.series.len()), (interval, ids.len()), "{}", text);
        for (id, cents) in ids.iter().zip(&cents) {
            let series = dataset.series.iter().find(|series| series.id == *id);
            let values = cents.iter().map(|&cents| cents as f64 / 100.0).collect::<Vec<_>>();
            prop_assert_eq!(series.map(|series| (series.start, &series.values)), Some((first, &values)), "{}", text);
        }
    }

    #[test]
    fn arbitrary_bytes_give_series_or_a_message(bytes in prop::collection::vec(any::<u8>(), 0..300)) {
        prop_assert!(read(bytes).map_or_else(|problem| !problem.message.is_empty(), |reading| reading.account.sum.is_finite()));
    }

    #[test]
    fn jumbled_cells_give_series_or_a_message(cells in prop::collection::vec(select(PIECES), 0..120)) {
        prop_assert!(read(cells.concat()).map_or_else(|problem| !problem.message.is_empty(), |reading| reading.account.sum.is_finite()));
    }
}

const PIECES: &[&str] = &[
    ",",
    ",",
    ",",
    ",",
    ",",
    "\n",
    "\n",
    "\n",
    ";",
    " ",
    "\"",
    "-",
    "/",
    ".",
    ":",
    "1",
    "2",
    "12",
    "0",
    "2024",
    "9999",
    "2024-01-31",
    "2023-12",
    "Jan",
    "Q",
    "W",
    "Total",
    "year",
    "month",
    "date",
    "item",
    "€",
    "(",
    "1e99",
    "PM",
    "+",
    "é",
    "45000",
];

//! One simulated business, written down in several ways, reads back as the same series.

mod common;

use std::collections::BTreeMap;

use common::{read, read_with};
use lookback_series::Stamp;
use lookback_tables::{ReadOptions, Reading};
use proptest::{prelude::*, test_runner::RngSeed};

/// April 2020, which starts a fiscal year.
const FIRST_MONTH: i64 = 2020 * 12 + 3;
const MONTHS: usize = 36;

/// Each item's first month with a sale, and its sales from there to the end.
type Sales = BTreeMap<String, (String, Vec<f64>)>;

#[derive(Clone, Debug)]
struct Business(Vec<(String, Vec<u32>)>);

fn month(index: usize) -> Stamp {
    Stamp::from_month(FIRST_MONTH + index as i64)
}

/// A steady seller, and slow ones that sell in about two months of five.
fn business() -> impl Strategy<Value = Business> {
    let steady = prop::collection::vec(60_u32..100, MONTHS);
    let slow = prop::collection::vec(prop_oneof![3 => Just(0_u32), 2 => 1_u32..20], MONTHS);
    (steady, prop::collection::vec(slow, 3..8)).prop_map(|(steady, slow)| {
        let all = [steady].into_iter().chain(slow).zip(b'A'..);
        Business(
            all.map(|(sales, letter)| (format!("Item {}", char::from(letter)), sales)).collect(),
        )
    })
}

impl Business {
    fn cells(&self) -> impl Iterator<Item = (&str, usize, u32)> {
        self.0
            .iter()
            .flat_map(|(item, sales)| (0..MONTHS).map(move |at| (item.as_str(), at, sales[at])))
    }

    /// Each unit is an order of its own, and they are spread from the 1st to the 28th.
    fn order_lines(&self) -> String {
        let mut orders: Vec<(i64, &str)> = Vec::new();
        for (item, at, units) in self.cells() {
            let days = month(at + 1).day() - month(at).day();
            orders.extend(
                (0..i64::from(units)).map(|unit| (month(at).day() + unit * 11 % days, item)),
            );
        }
        orders.sort_unstable();
        let line = |(&(day, item), number)| {
            format!("{number},{},{item},1\n", Stamp::from_day(day).iso_date())
        };
        "order no,date,item,qty\n".to_owned()
            + &orders.iter().zip(1000_u32..).map(line).collect::<String>()
    }

    fn totals(&self, label: Option<fn(&str) -> &'static str>) -> String {
        let label_cell =
            |item: &str| label.map_or(String::new(), |label| format!("{},", label(item)));
        let row = |(item, at, units)| {
            format!("{}{item},{},{units}\n", label_cell(item), month(at).format("%Y-%m"))
        };
        let rows: String = self.cells().filter(|cell| cell.2 > 0).map(row).collect();
        format!("{}item,month,qty\n{rows}", if label.is_some() { "family," } else { "" })
    }

    /// With a total, and with `ahead` months that have not happened.
    fn pivot(&self, nothing: &str, ahead: usize) -> String {
        let cell =
            |units: u32| if units == 0 { format!(",{nothing}") } else { format!(",{units}") };
        let total = (0..MONTHS).map(|at| self.0.iter().map(|(_, sales)| sales[at]).sum()).collect();
        let row = |(item, sales): &(String, Vec<u32>)| {
            let padded = sales.iter().copied().chain(std::iter::repeat_n(0, ahead));
            format!("\n{item}{}", padded.map(cell).collect::<String>())
        };
        let months: String = (0..MONTHS + ahead).map(|at| month(at).format(",%b-%y")).collect();
        format!(
            "item{months}{}{}",
            self.0.iter().map(row).collect::<String>(),
            row(&("Razem".into(), total))
        )
    }

    fn fiscal(&self) -> String {
        let rows = self.0.iter().flat_map(|(item, sales)| {
            sales.chunks(12).zip(2020..).map(move |(sales, year)| {
                let cells: String = sales.iter().map(|units| format!(",{units}")).collect();
                format!("\n{item},{year}/{}{cells}", (year + 1) % 100)
            })
        });
        let months: String = (0..12).map(|at| month(at).format(",%b")).collect();
        format!("item,financial year{months}{}", rows.collect::<String>())
    }

    fn sales(&self) -> Sales {
        let own = |(item, sales): &(String, Vec<u32>)| {
            let first = sales.iter().position(|&units| units > 0)?;
            Some((
                item.clone(),
                (month(first).iso_date(), sales[first..].iter().copied().map(f64::from).collect()),
            ))
        };
        self.0.iter().filter_map(own).collect()
    }
}

fn sales(Reading { dataset, .. }: Reading) -> Sales {
    let own = |series: &lookback_series::Series| {
        let first = series.values.iter().position(|&value| value != 0.0)?;
        Some((
            series.id.clone(),
            (dataset.calendar.label(series.start + first), series.values[first..].to_vec()),
        ))
    };
    dataset.series.iter().filter_map(own).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_layout_gives_the_same_series(business in business(), ahead in 1_usize..9) {
        let monthly = ReadOptions { interval: "month".parse().ok(), ..ReadOptions::default() };
        prop_assert_eq!(sales(read_with(business.order_lines(), &monthly).unwrap()), business.sales());
        for file in [business.totals(None), business.pivot("0", ahead), business.pivot("", ahead), business.fiscal()] {
            prop_assert_eq!(sales(read(&file).unwrap()), business.sales(), "{}", file);
        }
    }

    #[test]
    fn a_label_column_changes_no_series(business in business()) {
        let family = |item: &str| if item < "Item C" { "Tools" } else { "Paint" };
        let reading = read(business.totals(Some(family))).unwrap();
        for series in &reading.dataset.series {
            let levels: Vec<&str> = series.key.levels(&reading.dataset.dimensions).collect();
            prop_assert_eq!(levels, [&series.id, family(&series.id)]);
        }
        prop_assert_eq!(sales(reading), business.sales());
    }

    #[test]
    fn a_product_named_total_changes_no_series(
        mut business in business(),
        name in prop::sample::select(&["Total", "Total Care", "Item A Total", "All Purpose"]),
        units in prop::collection::vec(1_u32..200, MONTHS),
        place in 0_usize..4,
    ) {
        business.0.insert(place, (name.into(), units));
        for file in [business.totals(None), business.pivot("0", 0), business.fiscal()] {
            prop_assert_eq!(sales(read(&file).unwrap()), business.sales(), "{}", file);
        }
    }
}

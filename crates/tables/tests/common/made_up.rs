//! Small files made to order, and what was decided of them.

use lookback_series::Stamp;
use lookback_tables::Reading;

/// From January 2021.
pub fn month(index: usize) -> String {
    Stamp::from_month(2021 * 12 + index as i64).format("%Y-%m")
}

/// From Sunday, 1 January 2023.
pub fn day(index: usize) -> String {
    Stamp::from_day(19_358 + index as i64).iso_date()
}

/// Within a tenth of its level, and different for each `item`.
pub fn level(item: usize, at: usize) -> usize {
    (item + 2) * (95 + (at * at * 7 + item * at * 3 + at) % 11)
}

pub fn long(items: usize, months: usize, value: impl Fn(usize, usize) -> Option<usize>) -> String {
    let row = |(item, at)| Some(format!("\nP{item},{},{}", month(at), value(item, at)?));
    let cells = (0..items).flat_map(|item| (0..months).map(move |at| (item, at)));
    "item,month,qty".to_owned() + &cells.filter_map(row).collect::<String>()
}

pub type Row<'a> = (&'a str, &'a dyn Fn(usize) -> usize);

pub fn wide(corner: &str, rows: &[Row]) -> String {
    let cells = |cell: &dyn Fn(usize) -> String| {
        (0..12).map(|at| format!(",{}", cell(at))).collect::<String>()
    };
    let row = |(id, value): &Row| format!("\n{id}{}", cells(&|at| value(at).to_string()));
    format!("{corner}{}{}", cells(&month), rows.iter().map(row).collect::<String>())
}

pub fn ids(reading: &Reading) -> Vec<&str> {
    reading.dataset.series.iter().map(|series| series.id.as_str()).collect()
}

pub fn span(reading: &Reading) -> [String; 2] {
    let periods = reading.dataset.periods();
    [periods.start, periods.last()].map(|period| reading.dataset.calendar.label(period))
}

/// Each decision's option and value.
pub fn decided(reading: &Reading) -> Vec<String> {
    let settlements = reading.decisions.iter().map(|decision| decision.guess.settlement());
    settlements.map(|one| format!("{} {}", one.option, one.value)).collect()
}

pub fn missing(reading: &Reading) -> usize {
    reading.dataset.series.iter().map(|series| series.values.len() - series.present().count()).sum()
}

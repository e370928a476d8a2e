//! The intraday forecasts as tables, in the terms of the user's own file.

use lookback_series::{Series, keywords};
use lookback_tables::{
    Reading,
    write::{Cell, Csv, DateFormat, Sheet, workbook},
};

use super::IntradayForecast;
use crate::{Problem, ids::IdColumns};

keywords! {
    pub enum DayTable {
        /// A row for each day, and a column for each slot.
        Grid = "grid",
        /// A row for each slot, with its limits.
        Slots = "slots",
        /// Both, and the days with their limits.
        Workbook = "xlsx",
    }
}

pub fn export(
    table: DayTable,
    reading: &Reading,
    all: &[(&Series, &IntradayForecast)],
    skipped: &[(&Series, &str)],
) -> Result<Vec<u8>, Problem> {
    let (calendar, ids) = (reading.dataset.calendar, IdColumns::new(reading, false));
    let Some((_, first)) = all.first() else {
        return Err(Problem::new("No series has a forecast."));
    };
    let dates = DateFormat::new(&reading.account, calendar, reading.dataset.periods());
    let limits = || {
        [Cell::from("forecast")]
            .into_iter()
            .chain(["lower", "upper"].map(|side| format!("{side} {}%", first.level).into()))
    };
    let header = |names: Vec<Cell<'static>>| vec![ids.header().into_iter().chain(names).collect()];
    let mut grid: Vec<Vec<Cell>> = header(
        ["date".into()]
            .into_iter()
            .chain(first.slots.iter().map(|slot| slot.clone().into()))
            .chain(["total".into()])
            .collect(),
    );
    let mut slots =
        header(dates.names().map(|name| name.to_owned().into()).chain(limits()).collect());
    let mut days = header(["date".into()].into_iter().chain(limits()).collect());
    for &(series, one) in all {
        let width = one.slots.len();
        for (day, &start) in one.starts.iter().enumerate() {
            let date = Cell::Date(
                lookback_series::Stamp::from_day(calendar.start(start).day()),
                one.daily.dates[day].clone(),
            );
            let row = |numbers: Vec<f64>| {
                ids.cells(series)
                    .into_iter()
                    .chain([date.clone()])
                    .chain(numbers.into_iter().map(Cell::Number))
                    .collect()
            };
            grid.push(row(
                [&one.forecast[day * width..][..width], &[one.daily.forecast[day]]].concat()
            ));
            days.push(row(vec![
                one.daily.forecast[day],
                one.daily.lower[day],
                one.daily.upper[day],
            ]));
            for (at, period) in (day * width..).zip(start..).take(width) {
                let numbers = [one.forecast[at], one.lower[at], one.upper[at]].map(Cell::Number);
                slots.push(
                    ids.cells(series)
                        .into_iter()
                        .chain(dates.cells(period))
                        .chain(numbers)
                        .collect(),
                );
            }
        }
    }
    for rows in [&mut grid, &mut slots, &mut days].into_iter().filter(|_| !skipped.is_empty()) {
        let width = rows[0].len();
        rows[0].push("note".into());
        rows[1..].iter_mut().for_each(|row| row.push("".into()));
        for &(series, reason) in skipped {
            let mut row = ids.cells(series);
            row.resize(width, "".into());
            row.push(format!("Skipped because {reason}.").into());
            rows.push(row);
        }
    }
    match table {
        DayTable::Workbook => workbook(
            &[("Day by slot", grid), ("Slots", slots), ("Days", days)]
                .map(|(name, rows)| Sheet { name, rows }),
        ),
        DayTable::Grid => Ok(Csv::like(&reading.account).of(grid)),
        DayTable::Slots => Ok(Csv::like(&reading.account).of(slots)),
    }
}

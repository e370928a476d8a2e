//! The intraday forecasts as tables, in the terms of the user's own file.

use lookback_series::{Problem, Stamp, keywords};
use lookback_tables::write::{Cell, Csv, DateFormat, Sheet, workbook};

use crate::{
    present::{forecast::limit_names, key_columns::KeyColumns},
    projection::{Bands, Intervals},
    run::{Results, Run},
};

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

type Rows<'a> = Vec<Vec<Cell<'a>>>;

impl Run {
    pub fn export_days(&self, table: DayTable) -> Result<Vec<u8>, Problem> {
        let (all, levels) = self.result(Results::intraday)?;
        if all.findings().all(|(_, found)| found.is_err()) {
            return Err(Problem::new("No series has a forecast."));
        }
        let reading = &all.data.reading;
        let calendar = all.data.calendar();
        let width = calendar.hours().slots;
        let keys = KeyColumns::needed(&reading.dataset);
        let dates = DateFormat::new(&reading.account, calendar, reading.dataset.periods());

        let figures = [vec!["forecast".into()], limit_names(levels).into()].concat();
        let times = (0..width).map(|slot| calendar.season_name(slot, width).into()).collect();
        let date = vec![Cell::from("date")];
        let mut grid = vec![[keys.header(), date.clone(), times, vec!["total".into()]].concat()];
        let date_names = dates.names().map(Cell::from).collect();
        let mut slots = vec![[keys.header(), date_names, figures.clone()].concat()];
        let mut days = vec![[keys.header(), date, figures].concat()];

        let mut skipped = Vec::new();
        for (index, found) in all.findings() {
            let key = keys.cells(all.data.series(index));
            let found = match found {
                Ok(found) => found,
                Err(reason) => {
                    skipped.push((key, reason.in_words(calendar)));
                    continue;
                }
            };
            let row = |when: Vec<_>, numbers: &[f64]| {
                [key.clone(), when, numbers.iter().copied().map(Cell::Number).collect()].concat()
            };
            let projection = &found.projection;
            let Intervals { lower, upper } = Bands::of_model(projection, levels).outer();
            let daily = found.daily(calendar, levels);
            for (day, start) in found.starts(width).enumerate() {
                let midnight = Stamp::from_day(calendar.start(start).day());
                let date = vec![Cell::Date(midnight, daily.dates[day].clone())];
                let leads = found.days[day] * width..(found.days[day] + 1) * width;
                let total = daily.forecast[day];
                grid.push(row(
                    date.clone(),
                    &[&projection.forecast[leads.clone()], &[total]].concat(),
                ));
                days.push(row(date, &[total, daily.lower[day], daily.upper[day]]));
                for lead in leads {
                    let when = dates.cells(projection.periods.start + lead).collect();
                    slots.push(row(when, &[projection.forecast[lead], lower[lead], upper[lead]]));
                }
            }
        }
        if !skipped.is_empty() {
            [&mut grid, &mut slots, &mut days]
                .into_iter()
                .for_each(|rows| name_skipped(rows, &skipped));
        }
        match table {
            DayTable::Workbook => {
                let sheets = [("Day by slot", grid), ("Slots", slots), ("Days", days)];
                workbook(&sheets.map(|(name, rows)| Sheet { name, rows }), &reading.account)
            }
            DayTable::Grid => Ok(Csv::like(&reading.account).of(grid)),
            DayTable::Slots => Ok(Csv::like(&reading.account).of(slots)),
        }
    }
}

/// Adds a column of notes, and a row for each skipped series' key and reason.
fn name_skipped<'a>(rows: &mut Rows<'a>, skipped: &[(Vec<Cell<'a>>, String)]) {
    let width = rows[0].len();
    rows[0].push("note".into());
    rows[1..].iter_mut().for_each(|row| row.push("".into()));
    for (key, reason) in skipped {
        let mut row = key.clone();
        row.resize(width, "".into());
        row.push(format!("Skipped because {reason}.").into());
        rows.push(row);
    }
}

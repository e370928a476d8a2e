//! A forecast's tables, in the terms of the user's own file so that they join back to it.

use lookback_series::keywords;
use lookback_tables::{
    Layout, Role,
    write::{Cell, Csv, DateFormat, Sheet, workbook},
};

use super::{Design, Forecasts, SeriesForecast};
use crate::{Problem, Settings, ids::IdColumns};

keywords! {
    pub enum Export {
        Workbook = "xlsx",
        WideWorkbook = "xlsx-wide",
        Long = "long",
        Wide = "wide",
        Totals = "totals",
    }
}

impl Forecasts {
    /// A workbook has a sheet of the `settings`, as the user typed them.
    pub fn export(&self, table: Export, settings: &Settings) -> Result<Vec<u8>, Problem> {
        self.skipped()?;
        let dataset = &self.reading.dataset;
        let dates = DateFormat::new(&self.reading.account, dataset.calendar, dataset.periods());
        let sheet = match table {
            Export::Long | Export::Workbook => self.long(&dates),
            Export::Wide | Export::WideWorkbook => self.wide(&dates)?,
            Export::Totals => self.totals(),
        };
        if matches!(table, Export::Workbook | Export::WideWorkbook) {
            return workbook(&[
                sheet,
                self.totals(),
                self.advice_sheet(),
                self.settings_sheet(settings),
            ]);
        }
        Ok(Csv::like(&self.reading.account).of(sheet.rows))
    }

    fn first_period(&self, index: usize) -> i64 {
        self.series()[index].start + self.design.origin(&self.series()[index]) as i64
    }

    fn limit_names(&self) -> [Cell<'_>; 2] {
        ["lower", "upper"].map(|side| format!("{side} {}%", self.design.level).into())
    }

    fn long<'a>(&'a self, dates: &'a DateFormat) -> Sheet<'a> {
        let (ids, account) = (IdColumns::new(&self.reading, false), &self.reading.account);
        let mut header = ids.header();
        let value = account
            .names(Role::Value)
            .next()
            .filter(|_| account.layout == Layout::Down && account.names(Role::Value).count() == 1);
        header.extend(
            dates
                .names()
                .chain([value.unwrap_or("forecast")])
                .map(Cell::from)
                .chain(self.limit_names()),
        );
        let mut rows = vec![header];
        for (index, one) in self.done() {
            for (lead, period) in (self.first_period(index)..).take(self.design.lead).enumerate() {
                let numbers =
                    [one.forecast[lead], one.lower[lead], one.upper[lead]].map(Cell::Number);
                rows.push(
                    ids.cells(&self.series()[index])
                        .into_iter()
                        .chain(dates.cells(period))
                        .chain(numbers)
                        .collect(),
                );
            }
        }
        Sheet { name: "Forecasts", rows }
    }

    fn wide<'a>(&'a self, dates: &'a DateFormat) -> Result<Sheet<'a>, Problem> {
        const MOST_CELLS: usize = 20_000_000;
        let own = |index: usize| {
            self.first_period(index)..self.first_period(index) + self.design.lead as i64
        };
        let periods: std::collections::BTreeSet<i64> =
            self.done().flat_map(|(index, _)| own(index)).collect();
        if periods.len().saturating_mul(self.series().len()) > MOST_CELLS {
            return Err(Problem::new(
                "The series end on too many different dates for a wide table. Export a long one.",
            ));
        }
        let ids = IdColumns::new(&self.reading, true);
        let header = ids.header();
        let row = |(index, one): (usize, &SeriesForecast)| {
            let value = |period: &i64| {
                Cell::Number(if own(index).contains(period) {
                    one.forecast[(period - own(index).start) as usize]
                } else {
                    f64::NAN
                })
            };
            ids.cells(&self.series()[index]).into_iter().chain(periods.iter().map(value)).collect()
        };
        let header =
            header.into_iter().chain(periods.iter().map(|&period| dates.heading(period))).collect();
        Ok(Sheet {
            name: "Forecasts",
            rows: [header].into_iter().chain(self.done().map(row)).collect(),
        })
    }

    fn totals(&self) -> Sheet<'_> {
        let ids = IdColumns::new(&self.reading, true);
        let mut header = ids.header();
        header.push(
            format!("total of {}", self.design.fitting.calendar.interval.periods(self.design.lead))
                .into(),
        );
        header.extend(
            self.limit_names().into_iter().chain([format!(
                "quantity for {}% service",
                self.design.service
            )
            .into()]),
        );
        header.extend(
            [
                "MAPE on unseen periods",
                "bias",
                "MAPE of last season",
                "periods of history",
                "model",
                "note",
            ]
            .map(Cell::from),
        );
        let (mut rows, end) = (vec![header], self.reading.dataset.periods().end);
        for (index, result) in self.results.iter().enumerate() {
            let mut row = ids.cells(&self.series()[index]);
            match result {
                Some(Ok(SeriesForecast { total, accuracy, history, model, .. })) => {
                    let errors = accuracy.map_or([f64::NAN; 3], |accuracy| {
                        [accuracy.mape, accuracy.bias, accuracy.naive_mape]
                    });
                    let numbers = [total.forecast, total.lower, total.upper, total.quantity]
                        .into_iter()
                        .chain(errors)
                        .chain([*history as f64]);
                    row.extend(numbers.map(Cell::Number).chain([
                        model.as_str().into(),
                        self.warnings(index, end).collect::<Vec<_>>().join(". ").into(),
                    ]));
                }
                Some(Err(reason)) => row.extend(
                    std::iter::repeat_n(Cell::Number(f64::NAN), 9)
                        .chain([format!("Skipped because {reason}.").into()]),
                ),
                None => {}
            }
            rows.push(row);
        }
        Sheet { name: "Totals", rows }
    }

    fn advice_sheet(&self) -> Sheet<'_> {
        let text = self
            .advice
            .as_ref()
            .map_or("This forecast does not follow a history check.", |advice| &advice.text);
        let mut rows = vec![vec!["Advice".into()], vec![text.into()]];
        if let Some(advice) = self.advice.as_ref().filter(|advice| !advice.series.is_empty()) {
            rows.extend([
                Vec::new(),
                ["Series", "Own start", "Less error, %"].map(Cell::from).into(),
            ]);
            let start = |period: i64| {
                Cell::Date(
                    self.design.fitting.calendar.start(period),
                    self.design.fitting.calendar.label(period),
                )
            };
            rows.extend(advice.series.iter().map(|own| {
                vec![own.id.as_str().into(), start(own.period), Cell::Number(own.gain)]
            }));
        }
        Sheet { name: "Advice", rows }
    }

    fn settings_sheet(&self, typed: &Settings) -> Sheet<'static> {
        let Design { fitting, lead, level, service, .. } = &self.design;
        let used = [
            ("model", fitting.model.to_string()),
            ("interval", fitting.calendar.interval.to_string()),
            ("seasonality", fitting.season.to_string()),
            ("lead", lead.to_string()),
            ("level", level.to_string()),
            ("service", service.to_string()),
        ];
        let mut settings = typed.clone();
        settings.extend(used.map(|(name, value)| (name.into(), value)));
        let notes = self
            .reading
            .dataset
            .notes
            .iter()
            .cloned()
            .chain(self.notes())
            .map(|note| ("note".to_owned(), note));
        // A cell holds 32,767 characters.
        let row = |(name, value): (String, String)| {
            vec![name.into(), value.chars().take(32_000).collect::<String>().into()]
        };
        Sheet {
            name: "Settings",
            rows: [("Option".into(), "Value".into())]
                .into_iter()
                .chain(settings)
                .chain(notes)
                .map(row)
                .collect(),
        }
    }
}

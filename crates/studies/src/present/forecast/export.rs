//! A forecast's tables, in the terms of the user's own file so that they join back to it.

use std::collections::BTreeSet;

use lookback_series::{Dataset, OptionName, Period, Problem, keywords};
use lookback_tables::{
    Layout, Role,
    write::{Cell, Csv, DateFormat, Sheet, workbook},
};

use crate::{
    forecast::{Forecasts, SeriesFit, Warning},
    options::Settings,
    present::{key_columns::KeyColumns, notes},
    projection::{Intervals, Levels, Total},
};

const MOST_WIDE_CELLS: usize = 20_000_000;

/// A workbook's cell holds 32,767 characters.
const LONGEST_CELL: usize = 32_000;

keywords! {
    pub enum Export {
        Workbook = "xlsx",
        WideWorkbook = "xlsx-wide",
        Long = "long",
        Wide = "wide",
        Totals = "totals",
    }
}

pub(crate) fn limit_names(levels: Levels) -> [Cell<'static>; 2] {
    ["lower", "upper"].map(|side| format!("{side} {}%", levels.level).into())
}

impl Forecasts {
    /// A workbook has a sheet of the `settings`, as the user typed them.
    pub fn export(&self, table: Export, settings: &Settings) -> Result<Vec<u8>, Problem> {
        self.require_a_forecast()?;
        let account = &self.fits.data.reading.account;
        let dates = DateFormat::new(account, self.dataset().calendar, self.dataset().periods());
        let sheet = match table {
            Export::Long | Export::Workbook => self.long(&dates),
            Export::Wide | Export::WideWorkbook => self.wide(&dates)?,
            Export::Totals => self.totals(),
        };
        if matches!(table, Export::Workbook | Export::WideWorkbook) {
            let sheets = [sheet, self.totals(), self.advice_sheet(), self.settings_sheet(settings)];
            return workbook(&sheets, account);
        }
        Ok(Csv::like(account).of(sheet.rows))
    }

    fn dataset(&self) -> &Dataset {
        &self.fits.data.reading.dataset
    }

    fn long<'a>(&'a self, dates: &'a DateFormat) -> Sheet<'a> {
        let keys = KeyColumns::needed(self.dataset());
        let account = &self.fits.data.reading.account;
        let has_one_column =
            account.layout == Layout::Down && account.names(Role::Value).count() == 1;
        let value = account.names(Role::Value).next().filter(|_| has_one_column);
        let mut header = keys.header();
        header.extend(dates.names().chain([value.unwrap_or("forecast")]).map(Cell::from));
        header.extend(limit_names(self.levels));
        let mut rows = vec![header];
        for (index, fit) in self.fits.iter() {
            let Intervals { lower, upper } = self.bands(fit).outer();
            for (lead, period) in fit.projection.periods.iter().enumerate() {
                let mut row = keys.cells(&self.dataset().series[index]);
                row.extend(dates.cells(period));
                row.extend(
                    [fit.projection.forecast[lead], lower[lead], upper[lead]].map(Cell::Number),
                );
                rows.push(row);
            }
        }
        Sheet { name: "Forecasts", rows }
    }

    fn wide<'a>(&'a self, dates: &'a DateFormat) -> Result<Sheet<'a>, Problem> {
        let periods: BTreeSet<Period> =
            self.fits.iter().flat_map(|(_, fit)| fit.projection.periods.iter()).collect();
        if periods.len().saturating_mul(self.dataset().series.len()) > MOST_WIDE_CELLS {
            return Err(Problem::new(
                "The series end on too many different dates for a wide table. Export a long one.",
            ));
        }
        let keys = KeyColumns::all(self.dataset());
        let mut header = keys.header();
        header.extend(periods.iter().map(|&period| dates.heading(period)));
        let mut rows = vec![header];
        for (index, SeriesFit { projection, .. }) in self.fits.iter() {
            let value = |period: &Period| {
                let lead = period.position_from(projection.periods.start);
                lead.and_then(|lead| projection.forecast.get(lead)).copied().unwrap_or(f64::NAN)
            };
            let mut row = keys.cells(&self.dataset().series[index]);
            row.extend(periods.iter().map(value).map(Cell::Number));
            rows.push(row);
        }
        Ok(Sheet { name: "Forecasts", rows })
    }

    fn totals(&self) -> Sheet<'_> {
        let keys = KeyColumns::all(self.dataset());
        let calendar = self.dataset().calendar;
        let measure = self.measure.name();
        let mut header = keys.header();
        header.push(format!("total of {}", calendar.interval.periods(self.fits.plan.lead)).into());
        header.extend(limit_names(self.levels));
        header.extend([
            format!("quantity for {}% service", self.levels.service).into(),
            format!("{measure} on unseen periods").into(),
            "bias".into(),
            format!("{measure} of last season").into(),
            "periods of history".into(),
            "model".into(),
            "note".into(),
        ]);
        let width = header.len();
        let mut rows = vec![header];
        for (index, series) in self.dataset().series.iter().enumerate() {
            let mut row = keys.cells(series);
            match self.fits.result(index) {
                Some(Ok(fit)) => row.extend(self.total_cells(index, fit)),
                Some(Err(reason)) => {
                    row.resize(width - 1, Cell::Number(f64::NAN));
                    row.push(format!("Skipped because {}.", reason.in_words(calendar)).into());
                }
                None => {}
            }
            rows.push(row);
        }
        Sheet { name: "Totals", rows }
    }

    fn total_cells(&self, index: usize, fit: &SeriesFit) -> Vec<Cell<'static>> {
        let Total { forecast, lower, upper, quantity } = self.bands(fit).total();
        let scores =
            self.accuracy(index).map(|one| [one.model.error, one.model.bias, one.naive.error]);
        let warnings: Vec<&str> = self.warnings(index).map(Warning::name).collect();
        let mut cells = Vec::from([forecast, lower, upper, quantity].map(Cell::Number));
        cells.extend(scores.unwrap_or_default().map(|one| Cell::Number(one.unwrap_or(f64::NAN))));
        cells.push(Cell::Number(fit.projection.training.len() as f64));
        cells.extend([fit.projection.used.to_string(), warnings.join(". ")].map(Cell::from));
        cells
    }

    fn advice_sheet(&self) -> Sheet<'_> {
        let text = self.advice().map(|advice| advice.text);
        let text = text.unwrap_or("This forecast does not follow a history check.".into());
        let mut rows = vec![vec!["Advice".into()], vec![text.into()]];
        let advice = self.check.as_ref().and_then(|check| check.advice.as_ref());
        if let Some(advice) = advice.filter(|advice| !advice.changepoints.is_empty()) {
            let calendar = self.dataset().calendar;
            rows.push(Vec::new());
            rows.push(["Series", "Own start", "Less error, %"].map(Cell::from).into());
            for (&index, own) in &advice.changepoints {
                rows.push(vec![
                    self.dataset().series[index].id.as_str().into(),
                    Cell::Date(calendar.start(own.start), calendar.label(own.start)),
                    Cell::Number(own.gain),
                ]);
            }
        }
        Sheet { name: "Advice", rows }
    }

    fn settings_sheet(&self, typed: &Settings) -> Sheet<'static> {
        let plan = &self.fits.plan;
        let used = [
            (OptionName::Model, plan.fitting.model.to_string()),
            (OptionName::Interval, plan.fitting.calendar.interval.to_string()),
            (OptionName::Seasonality, plan.fitting.season.to_string()),
            (OptionName::Lead, plan.lead.to_string()),
            (OptionName::Level, self.levels.level.to_string()),
            (OptionName::Service, self.levels.service.to_string()),
        ];
        let mut settings = typed.to_texts();
        settings.extend(used.map(|(name, value)| (name.to_string(), value)));
        let notes = notes::with_reading(&self.notes(), &self.fits.data);
        let row = |(name, value): (String, String)| {
            vec![name.into(), value.chars().take(LONGEST_CELL).collect::<String>().into()]
        };
        let mut rows = vec![vec!["Option".into(), "Value".into()]];
        rows.extend(settings.into_iter().map(row));
        rows.extend(notes.into_iter().map(|note| row(("note".into(), note))));
        Sheet { name: "Settings", rows }
    }
}

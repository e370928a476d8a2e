//! A forecast job with its defaults worked out, and the forecast of one series.

use std::{ops::Range, str::FromStr};

use lookback_models::{Description, Outlier};
use lookback_series::{
    Dataset, Series, Stamp,
    words::{grouped, list, quoted},
};
use serde::{Deserialize, Serialize};

use super::{DatedOutlier, SeriesForecast, Total};
use crate::{
    Job, Problem,
    fitter::{Fitter, Fitting},
};

/// The errors' covariance grows with the square of the lead.
pub const LONGEST_LEAD: usize = 3000;

/// Over all series.
const MOST_FORECASTS: u64 = 5_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum HistoryChoice {
    #[default]
    All,
    Last(usize),
    From(Stamp),
}

impl FromStr for HistoryChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            _ if text.eq_ignore_ascii_case("all") => Some(Self::All),
            Ok(length) => (length > 0).then_some(Self::Last(length)),
            Err(_) => lookback_tables::certain_date(text).map(Self::From),
        }
        .ok_or_else(|| {
            format!(
                "{} is not all, a number of periods, or a date such as 2021-03-01.",
                quoted(text)
            )
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Design {
    pub fitting: Fitting,
    pub lead: usize,
    pub back: usize,
    pub level: f64,
    pub service: f64,
    pub history: HistoryChoice,
    pub input_names: Vec<String>,
}

impl Design {
    pub(super) fn new(job: &Job, dataset: &Dataset) -> Result<Self, Problem> {
        let (lead, back) = (job.lead.unwrap_or(12), job.back.unwrap_or(0));
        let longest = dataset.longest();
        if back >= longest {
            let length = dataset.calendar.interval.periods(longest);
            return Err(Problem::at(
                "back",
                format!(
                    "The longest series has {length}, so at most {} can be held back.",
                    longest - 1
                ),
            ));
        }
        let most_lead = MOST_FORECASTS / dataset.series.len() as u64;
        if lead as u64 > most_lead {
            return Err(Problem::at(
                "lead",
                format!(
                    "The limit is {} forecasts in all, which is {most_lead} for each series.",
                    grouped(MOST_FORECASTS)
                ),
            ));
        }
        let (level, service) = (job.level.unwrap_or(95.0), job.service.unwrap_or(95.0));
        Ok(Self {
            fitting: Fitting::new(job, dataset),
            lead,
            back,
            level,
            service,
            history: job.history.unwrap_or_default(),
            input_names: dataset.input_names.clone(),
        })
    }

    /// The positions to learn from.
    fn window(&self, series: &Series) -> Range<usize> {
        let origin = series.values.len().saturating_sub(self.back);
        let start = match self.history {
            HistoryChoice::All => 0,
            HistoryChoice::Last(length) => origin.saturating_sub(length),
            HistoryChoice::From(stamp) => (self.fitting.calendar.period(stamp) - series.start)
                .clamp(0, origin as i64) as usize,
        };
        start..origin
    }

    pub(super) fn cost(&self, series: &Series) -> f64 {
        4.0 * self.fitting.cost(self.window(series).len())
            + (self.lead * (50 + self.lead)) as f64 / 100.0
    }

    /// Names the first input that has no value for some of the periods after the series' end.
    fn check_inputs(&self, series: &Series, origin: usize) -> Result<(), String> {
        for (name, input) in
            self.input_names.iter().zip(&series.inputs).filter(|_| self.fitting.takes_inputs())
        {
            let mut missing = (series.values.len()..origin + self.lead)
                .filter(|&at| input.get(at).is_none_or(|value| value.is_nan()))
                .peekable();
            if missing.peek().is_some() {
                let dates = list(
                    missing.map(|at| self.fitting.calendar.label(series.start + at as i64)),
                    4,
                );
                return Err(format!(
                    "the input {} has no value for {dates}. Add rows with its future values, forecast fewer periods, or set the inputs to none",
                    quoted(name)
                ));
            }
        }
        Ok(())
    }

    pub(crate) fn forecast(
        &self,
        fitter: &mut Fitter,
        series: &Series,
    ) -> Result<SeriesForecast, String> {
        let window = self.window(series);
        self.check_inputs(series, window.end)?;
        let fit =
            fitter.fit(series, window.clone(), self.lead).map_err(|error| error.to_string())?;
        let uncertainty = fit.uncertainty();
        let level = self.level / 100.0;
        let limits = uncertainty.limits(level);
        let Description { mut parameters, traits, likelihood, components, outliers, members } =
            fit.describe();
        for parameter in &mut parameters {
            parameter.input.inspect(|&input| parameter.name.clone_from(&self.input_names[input]));
        }
        let first = series.start + (window.end - fit.fitted().len()) as i64;
        let dated = |outlier: Outlier| DatedOutlier {
            date: self.fitting.calendar.label(first + outlier.position as i64),
            kind: outlier.kind,
            effect: outlier.effect,
            chi_square: outlier.chi_square,
            p: outlier.p,
        };
        Ok(SeriesForecast {
            id: series.id.clone(),
            model: fit.used().to_string(),
            stepped_down: self.fitting.model.stepped_down_to(fit.used()),
            history: window.len(),
            dates: self.fitting.calendar.labels(series.start + window.end as i64, self.lead),
            forecast: fit.forecast().to_vec(),
            // A mean that comes back through a transform can lie outside narrow limits.
            lower: limits
                .iter()
                .zip(fit.forecast())
                .map(|(limits, &forecast)| limits.lower.min(forecast))
                .collect(),
            upper: limits
                .iter()
                .zip(fit.forecast())
                .map(|(limits, &forecast)| limits.upper.max(forecast))
                .collect(),
            actual: series.values[window.end..].iter().take(self.lead).copied().collect(),
            total: Total {
                forecast: fit.forecast().iter().sum(),
                lower: uncertainty.total_quantile(0.5 - level / 2.0),
                upper: uncertainty.total_quantile(0.5 + level / 2.0),
                quantity: uncertainty.total_quantile(self.service / 100.0),
            },
            parameters,
            traits,
            likelihood,
            components,
            outliers: outliers.into_iter().map(dated).collect(),
            members,
        })
    }
}

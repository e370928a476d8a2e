//! The forecast of one series.

use lookback_models::{
    Component, Description, Likelihood, Member, Parameter, Reasons, Traits,
    numeric::patterns::{has_season, interpolate},
};
use lookback_series::{Series, summary::extremes};
use serde::{Deserialize, Serialize};

use super::{
    backtest::Accuracy,
    calibration::{Calibration, POOLS, pool_of},
    design::{Assignment, Design},
    words,
};
use crate::fitter::{DatedOutlier, Fitter};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeriesForecast {
    pub id: String,
    /// The model really fitted, its family, and what it does in plain words.
    pub model: String,
    pub family: String,
    pub explanation: String,
    pub stepped_down: bool,
    /// The forecast is flat, though the series has a season.
    pub misses_season: bool,
    /// How many periods it learnt from.
    pub history: usize,
    pub dates: Vec<String>,
    pub forecast: Vec<f64>,
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
    pub lower80: Vec<f64>,
    pub upper80: Vec<f64>,
    /// What happened in the periods that were held back.
    pub actual: Vec<f64>,
    pub total: Total,
    pub accuracy: Option<Accuracy>,
    pub parameters: Vec<Parameter>,
    pub traits: Traits,
    /// Of ARIMA and UCM.
    pub likelihood: Option<Likelihood>,
    pub components: Vec<Component>,
    pub outliers: Vec<DatedOutlier>,
    /// Of `auto`.
    pub members: Vec<Member>,
    /// Of the calendar model.
    pub reasons: Reasons,
}

/// Over the whole lead time, allowing for errors that move together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Total {
    pub forecast: f64,
    pub lower: f64,
    pub upper: f64,
    /// What covers the total at the service level.
    pub quantity: f64,
}

impl Design {
    pub(super) fn forecast(
        &self,
        fitter: &mut Fitter,
        series: &Series,
        assignment: &Assignment,
        calibrations: &[Calibration; POOLS],
    ) -> Result<SeriesForecast, String> {
        let (window, calendar) =
            (self.window(series, assignment, self.origin(series)), self.fitting.calendar);
        self.fitting.check_inputs(series, assignment.model, window.end + self.lead)?;
        let fit =
            fitter.fit(series, window.clone(), self.lead).map_err(|error| error.to_string())?;
        let (forecast, distribution, levels) = (fit.forecast(), fit.distribution(), self.levels());
        let calibration = &calibrations[pool_of(&distribution)];
        let at_level = |level: usize, side: usize| match self.is_calibrated(assignment) {
            true => distribution
                .clone()
                .scaled(|lead| assignment.own_factor * calibration.factor(level, side, lead)),
            false => distribution.clone(),
        };
        let around = |level: usize| {
            let [below, above] =
                [0, 1].map(|side| at_level(level, side).intervals_around(forecast, levels[level]));
            (below.0, above.1)
        };
        let ((lower, upper), (lower80, upper80)) = (around(0), around(1));

        let (description, outliers) = self.fitting.describe(fit, series.start + window.end as i64);
        let (low, high) = extremes(forecast);
        let is_flat = self.lead > 1 && high - low <= 0.005 * high.abs();
        let explanation =
            words::explain(fit.used(), &description, is_flat, &calendar.duration(window.len()));
        let Description { parameters, traits, likelihood, components, members, reasons, .. } =
            description;
        let mut filled = series.values[..window.end].to_vec();
        interpolate(&mut filled);
        let total: f64 = forecast.iter().sum();
        Ok(SeriesForecast {
            id: series.id.clone(),
            model: fit.used().to_string(),
            family: words::family(fit.used(), &members).into(),
            explanation,
            stepped_down: assignment.model.stepped_down_to(fit.used()),
            misses_season: is_flat && has_season(&filled, self.fitting.season),
            history: window.len(),
            dates: calendar.labels(series.start + window.end as i64, self.lead),
            forecast: forecast.to_vec(),
            lower,
            upper,
            lower80,
            upper80,
            actual: series.values[window.end..].iter().take(self.lead).copied().collect(),
            total: Total {
                forecast: total,
                lower: at_level(0, 0).total_quantile(0.5 - levels[0] / 2.0).min(total),
                upper: at_level(0, 1).total_quantile(0.5 + levels[0] / 2.0).max(total),
                quantity: at_level(2, usize::from(self.service > 50.0))
                    .total_quantile(self.service / 100.0),
            },
            accuracy: assignment.accuracy,
            parameters,
            traits,
            likelihood,
            components,
            outliers,
            members,
            reasons,
        })
    }
}

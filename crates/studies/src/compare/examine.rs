//! One model fitted to all of a series: its parameters, its residuals, and whether it is adequate.

use lookback_models::{
    Component, Description, Family, Features, FitError, Likelihood, Member, ModelSpec, Parameter,
    numeric::correlation::Correlations,
};
use lookback_series::{
    Series,
    words::{decimals, list, p_value},
};
use serde::{Deserialize, Serialize};

use super::{Design, Remedy, remedies};
use crate::{
    explore::{CorrelationWords, usual_lags},
    fitter::{DatedOutlier, Fitter},
};

/// Of the range around the forecast.
const LEVEL: f64 = 0.95;

const MOST_FEATURE_ROWS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Examination {
    /// The model really fitted.
    pub model: String,
    pub verdict: String,
    /// Whether the residuals pass for white noise, if they can be tested.
    pub adequate: Option<bool>,
    pub parameters: Vec<Parameter>,
    pub remedies: Vec<Remedy>,
    /// A smoothing model's ARIMA equivalent, in words.
    pub equivalent: Option<String>,
    pub likelihood: Option<Likelihood>,
    pub components: Vec<Component>,
    pub outliers: Vec<DatedOutlier>,
    /// Whether the outliers' sizes are percentages.
    pub in_percent: bool,
    pub members: Vec<Member>,
    /// The latest rows that a learned model saw, with `first` as a position in the series.
    pub features: Option<Features>,
    /// On the model's own scale. Like the components, they end with the series.
    pub residuals: Vec<f64>,
    pub correlations: Correlations,
    pub words: CorrelationWords,
    /// The forecast from the series' end. It is empty if `no_forecast` gives a reason.
    pub dates: Vec<String>,
    pub forecast: Vec<f64>,
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
    pub no_forecast: Option<String>,
}

impl Design {
    pub(super) fn examine(
        &self,
        fitter: &mut Fitter,
        model: ModelSpec,
        series: &Series,
    ) -> Result<Examination, FitError> {
        let (length, season) = (series.values.len(), self.fitting.season);
        let no_forecast = self.fitting.check_inputs(series, model, length + self.lead).err();
        let fit = fitter.fit(series, 0..length, self.lead)?;
        let (used, distribution, fitted) = (fit.used(), fit.distribution(), fit.fitted());
        let (description, outliers) = self.fitting.describe(fit, series.end());
        let residual = |(&actual, &fitted): (&f64, &f64)| {
            let is_scaled =
                distribution.is_transformed() && self.fitting.baseline(series).is_none();
            let residual = if is_scaled {
                distribution.transformed(actual) - distribution.transformed(fitted)
            } else {
                actual - fitted
            };
            if residual.is_finite() { residual } else { f64::NAN }
        };
        let residuals: Vec<f64> = series.values[length - fitted.len()..]
            .iter()
            .zip(&fitted)
            .map(residual)
            .skip_while(|residual| residual.is_nan())
            .collect();
        let fitted_df = fitted_df(used, &description.parameters);
        let correlations = Correlations::new(
            &residuals,
            usual_lags(residuals.len(), season).max(fitted_df + 3),
            fitted_df,
        );
        let test = correlations.ljung_box.last();
        let verdict = match test {
            None => "There are too few residuals, or they are too alike, to tell whether the model is adequate.".into(),
            Some(test) if test.p >= 0.05 => format!("The model is adequate: its residuals pass for white noise (p {}).", p_value(test.p)),
            Some(test) => format!("The model is not adequate: its residuals still hold a pattern (p {}), which another model may use.", p_value(test.p)),
        };
        let shown = if no_forecast.is_some() { 0 } else { self.lead };
        let forecast = &fit.forecast()[..shown];
        let (lower, upper) = distribution.intervals_around(forecast, LEVEL);
        let features = fit.features().map(|Features { names, mut rows, .. }| {
            let rows = rows.split_off(rows.len().saturating_sub(MOST_FEATURE_ROWS));
            let named = |name: String| {
                let input =
                    name.strip_prefix("input ").and_then(|number| number.parse::<usize>().ok());
                input
                    .and_then(|number| self.fitting.input_names().get(number - 1).cloned())
                    .unwrap_or(name)
            };

            Features {
                names: names.into_iter().map(named).collect(),
                first: length - rows.len(),
                rows,
            }
        });
        let remedies = remedies::of(used, &description);
        let in_percent = description.reasons.in_percent;
        let Description { parameters, likelihood, components, members, .. } = description;
        Ok(Examination {
            model: used.to_string(),
            verdict,
            adequate: test.map(|test| test.p >= 0.05),
            remedies,
            equivalent: equivalent(used, &parameters, season),
            parameters,
            likelihood,
            components,
            outliers,
            in_percent,
            members,
            features,
            residuals,
            words: CorrelationWords::new(&correlations, season, "residuals"),
            correlations,
            dates: self.fitting.calendar.labels(series.end(), shown),
            forecast: forecast.to_vec(),
            lower,
            upper,
            no_forecast,
        })
    }
}

/// The coefficients that shaped the residuals' autocorrelations. Regressors do not, and of
/// several variances one only sets the scale.
fn fitted_df(model: ModelSpec, parameters: &[Parameter]) -> usize {
    match model.family {
        Family::Arima(spec) => spec.coefficients(),
        Family::Esm(esm) => esm.weight_names().len(),
        Family::Ucm(_) => parameters
            .iter()
            .filter(|parameter| parameter.name.ends_with(" variance"))
            .count()
            .saturating_sub(1),
        Family::Theta | Family::Auto => 1,
        _ => 0,
    }
}

fn equivalent(model: ModelSpec, parameters: &[Parameter], season: usize) -> Option<String> {
    let Family::Esm(esm) = model.family else { return None };
    let weights =
        std::array::from_fn(|index| parameters.get(index).map_or(0.0, |weight| weight.estimate));
    let Some(arima) = esm.arima_equivalent(weights, season) else {
        return Some("A multiplicative model has no ARIMA equivalent. The airline model on logarithms comes close.".into());
    };
    let ma = arima
        .ma
        .iter()
        .zip(1..)
        .filter(|(term, _)| term.abs() >= 5e-4)
        .map(|(&term, lag)| format!("ma{lag} = {}", decimals(term, 3)));
    let terms =
        list(arima.ar.map(|term| format!("ar1 = {}", decimals(term, 3))).into_iter().chain(ma), 4);
    Some(format!(
        "Its forecasts are those of {}{}{terms}.",
        arima.orders,
        if terms.is_empty() { "" } else { " with " }
    ))
}

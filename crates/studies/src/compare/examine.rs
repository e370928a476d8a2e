//! One model fitted to all of a series: its forecast, and whether its residuals are white noise.

use lookback_models::{Family, Features, numeric::correlation::Correlations};
use lookback_series::Series;
use serde::{Deserialize, Serialize};

use crate::{explore::usual_lags, fitter::Fitter, notes::Skip, projection::Projection};

const MOST_FEATURE_ROWS: usize = 1000;

/// Of the Ljung-Box test, by convention.
const SIGNIFICANCE: f64 = 0.05;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Examination {
    pub projection: Projection,
    /// Why the projection's forecast is not to be shown.
    pub no_forecast: Option<Skip>,
    /// On the model's own scale. They end with the series.
    pub residuals: Vec<f64>,
    pub correlations: Correlations,
    /// The latest rows that a learned model saw, with `first` as a position in the series.
    pub features: Option<Features>,
}

impl Examination {
    pub(super) fn new(fitter: &mut Fitter, series: &Series, lead: usize) -> Result<Self, Skip> {
        let fitting = fitter.fitting;
        let length = series.values.len();
        let known = fitting.known_at(series, length, lead);
        let no_forecast = fitting.check_inputs(&known, length + lead).err();
        let (projection, fit) = Projection::with_fit(fitter, &known, 0..length, lead)?;

        let distribution = &projection.distribution;
        let is_scaled = distribution.is_transformed() && series.baseline().is_none();
        let scaled = |value: f64| if is_scaled { distribution.transformed(value) } else { value };
        let residual = |(&actual, &fitted): (&f64, &f64)| {
            let residual = scaled(actual) - scaled(fitted);
            if residual.is_finite() { residual } else { f64::NAN }
        };
        let fitted = fit.fitted();
        let pairs = series.values[length - fitted.len()..].iter().zip(&fitted);
        let residuals: Vec<f64> = pairs.map(residual).skip_while(|one| one.is_nan()).collect();

        let fitted_df = fitted_df(&projection);
        let lags = usual_lags(residuals.len(), fitting.season).max(fitted_df + 3);
        let correlations = Correlations::new(&residuals, lags, fitted_df);
        let features = fit.features().map(|mut features| {
            features.rows.drain(..features.rows.len().saturating_sub(MOST_FEATURE_ROWS));
            features.first = length - features.rows.len();
            features
        });
        Ok(Self { projection, no_forecast, residuals, correlations, features })
    }

    /// Of the Ljung-Box test at the last lag, if the residuals can be tested.
    pub(crate) fn p_value(&self) -> Option<f64> {
        self.correlations.ljung_box.last().map(|test| test.p)
    }

    pub(crate) fn is_adequate(&self) -> Option<bool> {
        self.p_value().map(|p| p >= SIGNIFICANCE)
    }
}

/// The coefficients that shaped the residuals' autocorrelations. Regressors do not, and of
/// several variances one only sets the scale.
fn fitted_df(Projection { used, description, .. }: &Projection) -> usize {
    match used.family {
        Family::Arima(spec) => spec.coefficients(),
        Family::Esm(esm) => esm.weight_names().len(),
        Family::Ucm(_) => {
            let variances =
                description.parameters.iter().filter(|one| one.name.ends_with(" variance"));
            variances.count().saturating_sub(1)
        }
        Family::Theta | Family::Auto => 1,
        Family::Select
        | Family::AutoArima
        | Family::Intermittent(_)
        | Family::Regression(_)
        | Family::RandomWalk(_)
        | Family::Learned(_)
        | Family::Calendar
        | Family::Allocation => 0,
    }
}

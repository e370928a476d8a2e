//! Ordinary regression on a constant, time, seasonal dummies and inputs: the mean and the linear trend.

use lookback_series::{Future, Window};

use crate::{
    Description, Family, Fit, FitError, ForecastDistribution, Model, ModelSpec, Parameter,
    Prediction, Regressor, Terms,
    design::DesignMatrix,
    distribution::{Covariance, error_variance},
    numeric::least_squares::{Columns, LeastSquares, dot},
};

#[derive(Default)]
pub(crate) struct Regression {
    asked: Terms,
    used: Terms,
    design: DesignMatrix,
    /// The regressors and the residuals, where there is a value.
    columns: Columns,
    solution: LeastSquares,
    length: usize,
    forecast: Vec<f64>,
}

impl Regression {
    pub(crate) fn new(asked: Terms) -> Self {
        Self { asked, ..Self::default() }
    }

    fn line(&self, time: usize) -> f64 {
        self.design.columns.combine(&self.solution.coefficients, time)
    }

    fn project(&self, design: &DesignMatrix, horizon: usize) -> Vec<f64> {
        let line = |time| design.columns.combine(&self.solution.coefficients, time);
        (self.length..self.length + horizon).map(line).collect()
    }

    fn residual_df(&self) -> usize {
        self.columns.rows() - self.solution.rank()
    }

    fn variance(&self) -> f64 {
        error_variance(
            dot(self.columns.last(), self.columns.last()),
            self.residual_df(),
            self.line(0),
        )
    }
}

impl Model for Regression {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        let values = window.values();
        self.used = self.asked.within(window.present() - 1, &window);
        self.length = values.len();
        self.design.build(self.used, &window, 0);
        self.columns.clear();
        for column in self.design.columns.iter().chain([values]) {
            self.columns.push(
                column
                    .iter()
                    .zip(values)
                    .filter(|(_, value)| !value.is_nan())
                    .map(|(&entry, _)| entry),
            );
        }
        self.solution.solve(&mut self.columns);
        self.forecast = self.project(&self.design, window.horizon);
        Ok(())
    }
}

impl Fit for Regression {
    fn used(&self) -> ModelSpec {
        Family::Regression(self.used).into()
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    fn fitted(&self) -> Vec<f64> {
        (0..self.length).map(|time| self.line(time)).collect()
    }

    fn describe(&self) -> Description {
        let row = |(index, regressor): (usize, &Regressor)| {
            let se = self.solution.standard_error(index, self.variance());
            Parameter::new(
                regressor.clone(),
                self.solution.coefficients[index],
                se,
                self.residual_df(),
            )
        };
        Description {
            parameters: self.design.regressors.iter().enumerate().map(row).collect(),
            traits: self.design.traits(),
            ..Description::default()
        }
    }

    fn predict(&self, future: Future) -> Result<Prediction, FitError> {
        let design = self.design.with_future(&future);
        let forecast = self.project(&design, future.horizon());
        let row =
            |lead: usize| design.columns.iter().map(|column| column[self.length + lead]).collect();
        let loadings: Vec<Vec<f64>> =
            (0..forecast.len()).map(|lead| self.solution.loadings(row(lead))).collect();
        let variance = self.variance();
        let noise = Covariance::from_psi(forecast.len(), variance, |_| 0.0);
        let covariance = (0..design.columns.count).fold(noise, |sum, estimate| {
            sum.with_estimate(variance, |lead| loadings[lead][estimate])
        });
        let distribution = ForecastDistribution::normal(&forecast, covariance);
        Prediction::new(forecast, distribution.with_residual_df(self.residual_df()))
    }
}

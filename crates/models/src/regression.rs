//! Ordinary regression on a constant, time, seasonal dummies and inputs: the mean and the linear trend.

use lookback_series::Window;

use crate::{
    Description, Family, Fit, FitError, ForecastDistribution, Model, ModelSpec, Parameter, Terms,
    distribution::error_variance,
    numeric::least_squares::{Columns, LeastSquares, dot},
    regressors::Regressors,
};

#[derive(Default)]
pub(crate) struct Regression {
    asked: Terms,
    used: Terms,
    regressors: Regressors,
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
        self.regressors.columns.combine(&self.solution.coefficients, time)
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
        (self.used, self.length) = (self.asked.within(window.present() - 1, &window), values.len());
        self.regressors.build(self.used, &window, 0);
        self.columns.clear();
        for column in self.regressors.columns.iter().chain([values]) {
            self.columns.push(
                column
                    .iter()
                    .zip(values)
                    .filter(|(_, value)| !value.is_nan())
                    .map(|(&entry, _)| entry),
            );
        }
        self.solution.solve(&mut self.columns);
        self.forecast =
            (self.length..self.length + window.horizon).map(|time| self.line(time)).collect();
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
        let row = |(index, &kind)| {
            let se = self.solution.standard_error(index, self.variance());
            Parameter::of_regressor(kind, self.solution.coefficients[index], se, self.residual_df())
        };
        Description {
            parameters: self.regressors.kinds.iter().enumerate().map(row).collect(),
            traits: self.regressors.traits(),
            ..Description::default()
        }
    }

    fn distribution(&self) -> ForecastDistribution {
        let row = |lead: usize| {
            self.regressors.columns.iter().map(|column| column[self.length + lead]).collect()
        };
        let loadings: Vec<Vec<f64>> =
            (0..self.forecast.len()).map(|lead| self.solution.loadings(row(lead))).collect();
        let (variance, estimates) = (self.variance(), 0..self.regressors.kinds.len());
        let noise = ForecastDistribution::from_shocks(&self.forecast, variance, |_, _| 0.0)
            .with_residual_df(self.residual_df());
        estimates.fold(noise, |sum, estimate| {
            sum.with_estimate(variance, |lead| loadings[lead][estimate])
        })
    }
}

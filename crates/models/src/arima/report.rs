//! What a fitted ARIMA model says about itself.

use super::{Arima, BOUND, MOST_COEFFICIENTS, arma::Coefficients, likelihood::ArimaLikelihood};
use crate::{
    Description, Family, Fit, ForecastDistribution, Likelihood, ModelSpec, Outlier, OutlierSearch,
    Parameter, Traits, distribution::error_variance, numeric::curvature::standard_errors,
    statespace::Filter,
};

const KINDS: [&str; 4] = ["ar", "ma", "sar", "sma"];

impl Arima {
    /// The log-likelihood of the last window at other coefficients, in the order of the parameter table.
    pub fn loglik_at(&self, estimates: &[f64]) -> f64 {
        loglik(&mut self.objective.clone(), estimates)
    }

    pub fn outliers(&self, search: OutlierSearch) -> Vec<Outlier> {
        search.run(&self.filtered().filter, self.objective.noise().collect())
    }

    pub(crate) fn filter(&self) -> Filter {
        self.filtered().filter
    }

    /// The fit with its general filter ready, which the fast recursions do without.
    fn filtered(&self) -> ArimaLikelihood {
        let mut objective = self.objective.clone();
        if !objective.has_gaps {
            objective.prepare_filter();
        }
        objective
    }

    /// The shocks' variance, by maximum likelihood.
    pub fn variance(&self) -> f64 {
        let whitened = &self.objective.whitened;
        let is_exact = whitened.columns.rows() <= whitened.regression.rank();
        error_variance(
            whitened.sse(),
            if is_exact { 0 } else { whitened.columns.rows() },
            self.forecast.first().copied().unwrap_or(0.0),
        )
    }

    /// Each input's number, coefficient and standard error, given the ARMA coefficients.
    pub(crate) fn input_effects(&self) -> impl Iterator<Item = (usize, f64, Option<f64>)> {
        let (regression, variance) = (&self.objective.whitened.regression, self.variance());
        self.objective.regressors.kinds.iter().enumerate().filter_map(move |(index, kind)| {
            match *kind {
                crate::regressors::Regressor::Input(input) => Some((
                    input,
                    regression.coefficients[index],
                    regression.standard_error(index, variance),
                )),
                _ => None,
            }
        })
    }

    pub(crate) fn parameters(&self) -> Vec<Parameter> {
        let (spec, regression) = (self.objective.spec, &self.objective.whitened.regression);
        let count = spec.coefficients();
        let estimates = [&self.coefficients()[..count], &regression.coefficients].concat();
        let at_bound = |index: usize| self.partials[index].abs() > BOUND - 1e-3;
        let step = |index: usize| match index.checked_sub(count) {
            Some(regressor) => {
                regression.standard_error(regressor, self.variance()).map(|se| se / 100.0)
            }
            None => (!at_bound(index)).then_some(1e-4),
        };
        let mut objective = self.objective.clone();
        let errors = standard_errors(&estimates, step, |at| -loglik(&mut objective, at));
        let residual_df =
            self.objective.whitened.columns.rows().saturating_sub(count + regression.rank());
        let names = KINDS
            .iter()
            .zip(spec.sizes())
            .flat_map(|(kind, size)| (1..=size).map(move |lag| format!("{kind}{lag}")));
        let own = names.enumerate().map(|(index, name)| Parameter {
            at_bound: at_bound(index),
            ..Parameter::new(name, estimates[index], errors[index], residual_df)
        });
        let regressors = self.objective.regressors.kinds.iter().zip(count..);
        own.chain(regressors.map(|(&kind, index)| {
            Parameter::of_regressor(kind, estimates[index], errors[index], residual_df)
        }))
        .collect()
    }
}

fn loglik(objective: &mut ArimaLikelihood, estimates: &[f64]) -> f64 {
    let (own, regression) = estimates.split_at(objective.spec.coefficients());
    let coefficients: Coefficients = std::array::from_fn::<_, MOST_COEFFICIENTS, _>(|index| {
        own.get(index).copied().unwrap_or(0.0)
    });
    objective.loglik_at(&coefficients, regression)
}

impl Fit for Arima {
    fn used(&self) -> ModelSpec {
        Family::Arima(self.objective.spec).into()
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    fn fitted(&self) -> Vec<f64> {
        let (objective, values) = (&self.objective, self.objective.levels.last());
        if objective.has_gaps {
            let predictions = objective.filter.predictions(&self.noise[..values.len()]);
            return predictions
                .into_iter()
                .enumerate()
                .map(|(time, noise)| noise + objective.effect(time))
                .collect();
        }
        let lost = objective.spec.lost(objective.season);
        let errors = self.changes.iter().zip(
            objective
                .arma
                .predictions(values.len() - lost, &objective.whitened.regression.coefficients),
        );
        let fitted = errors
            .zip(&values[lost..])
            .map(|((change, predicted), value)| value - change + predicted);
        std::iter::repeat_n(f64::NAN, lost).chain(fitted).collect()
    }

    fn describe(&self) -> Description {
        let ArimaLikelihood { spec, whitened, regressors, .. } = &self.objective;
        let traits = regressors.traits();
        Description {
            parameters: self.parameters(),
            traits: Traits {
                trend: traits.trend || spec.differences() > 1,
                seasonal: spec.has_season(),
                ..traits
            },
            likelihood: Likelihood::new(
                whitened.concentrated_loglik(),
                spec.coefficients() + whitened.regression.rank() + 1,
                whitened.columns.rows(),
            ),
            outliers: self.outliers(OutlierSearch::default()),
            ..Description::default()
        }
    }

    fn distribution(&self) -> ForecastDistribution {
        ForecastDistribution::new(
            &self.forecast,
            self.filtered().filter.response(self.forecast.len()) * self.variance().sqrt(),
        )
    }
}

//! What a fitted ARIMA model says about itself.

use super::{Arima, BOUND, MOST_COEFFICIENTS, arma::Coefficients, likelihood::Problem};
use crate::{
    Description, Family, Fit, Likelihood, ModelSpec, Outlier, OutlierSearch, Parameter, Traits,
    Uncertainty, numeric::curvature::standard_errors, statespace::Filter,
    uncertainty::error_variance,
};

const KINDS: [&str; 4] = ["ar", "ma", "sar", "sma"];

impl Arima {
    /// The log-likelihood of the last window at other coefficients, in the order of the parameter table.
    pub fn loglik_at(&self, estimates: &[f64]) -> f64 {
        loglik(&mut self.problem.clone(), estimates)
    }

    pub fn outliers(&self, search: OutlierSearch) -> Vec<Outlier> {
        search.run(&self.filtered().filter, self.problem.noise().collect())
    }

    pub(crate) fn filter(&self) -> Filter {
        self.filtered().filter
    }

    /// The fit with its general filter ready, which the fast recursions do without.
    fn filtered(&self) -> Problem {
        let mut problem = self.problem.clone();
        if !problem.has_gaps {
            problem.prepare_filter();
        }
        problem
    }

    /// The shocks' variance, by maximum likelihood.
    pub fn variance(&self) -> f64 {
        let whitened = &self.problem.whitened;
        let is_exact = whitened.columns.rows() <= whitened.regression.rank();
        error_variance(
            whitened.sse(),
            if is_exact { 0 } else { whitened.columns.rows() },
            self.forecast.first().copied().unwrap_or(0.0),
        )
    }

    /// Each input's number, coefficient and standard error, given the ARMA coefficients.
    pub(crate) fn input_effects(&self) -> impl Iterator<Item = (usize, f64, Option<f64>)> {
        let (regression, variance) = (&self.problem.whitened.regression, self.variance());
        self.problem.regressors.kinds.iter().enumerate().filter_map(
            move |(index, kind)| match *kind {
                crate::regressors::Regressor::Input(input) => Some((
                    input,
                    regression.coefficients[index],
                    regression.standard_error(index, variance),
                )),
                _ => None,
            },
        )
    }

    pub(crate) fn parameters(&self) -> Vec<Parameter> {
        let (spec, regression) = (self.problem.spec, &self.problem.whitened.regression);
        let count = spec.coefficients();
        let estimates = [&self.coefficients()[..count], &regression.coefficients].concat();
        let at_bound = |index: usize| self.partials[index].abs() > BOUND - 1e-3;
        let step = |index: usize| match index.checked_sub(count) {
            Some(regressor) => {
                regression.standard_error(regressor, self.variance()).map(|se| se / 100.0)
            }
            None => (!at_bound(index)).then_some(1e-4),
        };
        let mut problem = self.problem.clone();
        let errors = standard_errors(&estimates, step, |at| -loglik(&mut problem, at));
        let freedom =
            self.problem.whitened.columns.rows().saturating_sub(count + regression.rank());
        let names = KINDS
            .iter()
            .zip(spec.sizes())
            .flat_map(|(kind, size)| (1..=size).map(move |lag| format!("{kind}{lag}")));
        let own = names.enumerate().map(|(index, name)| Parameter {
            at_bound: at_bound(index),
            ..Parameter::new(name, estimates[index], errors[index], freedom)
        });
        let regressors = self.problem.regressors.kinds.iter().zip(count..);
        own.chain(regressors.map(|(&kind, index)| {
            Parameter::of_regressor(kind, estimates[index], errors[index], freedom)
        }))
        .collect()
    }
}

fn loglik(problem: &mut Problem, estimates: &[f64]) -> f64 {
    let (own, regression) = estimates.split_at(problem.spec.coefficients());
    let coefficients: Coefficients = std::array::from_fn::<_, MOST_COEFFICIENTS, _>(|index| {
        own.get(index).copied().unwrap_or(0.0)
    });
    problem.loglik_at(&coefficients, regression)
}

impl Fit for Arima {
    fn used(&self) -> ModelSpec {
        Family::Arima(self.problem.spec).into()
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    fn fitted(&self) -> Vec<f64> {
        let (problem, values) = (&self.problem, self.problem.levels.last());
        if problem.has_gaps {
            let predictions = problem.filter.predictions(&self.noise[..values.len()]);
            return predictions
                .into_iter()
                .enumerate()
                .map(|(time, noise)| noise + problem.effect(time))
                .collect();
        }
        let lost = problem.spec.lost(problem.season);
        let errors = self.changes.iter().zip(
            problem
                .arma
                .predictions(values.len() - lost, &problem.whitened.regression.coefficients),
        );
        let fitted = errors
            .zip(&values[lost..])
            .map(|((change, predicted), value)| value - change + predicted);
        std::iter::repeat_n(f64::NAN, lost).chain(fitted).collect()
    }

    fn describe(&self) -> Description {
        let Problem { spec, whitened, regressors, .. } = &self.problem;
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

    fn uncertainty(&self) -> Uncertainty {
        Uncertainty::new(
            &self.forecast,
            self.filtered().filter.response(self.forecast.len()) * self.variance().sqrt(),
        )
    }
}

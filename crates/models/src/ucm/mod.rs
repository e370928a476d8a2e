//! Unobserved components: level, slope, season and irregular, by maximum likelihood.

mod differenced;
mod likelihood;
mod structure;

use likelihood::UcmLikelihood;
use lookback_series::Window;
use nalgebra::{DMatrix, DVector};
use structure::LEVEL;
pub use structure::{COMPONENTS, UcmSpec, Variance};
pub(crate) use structure::{SEASON, SLOPE};

use crate::{
    Component, Description, Family, Fit, FitError, ForecastDistribution, Likelihood, Model,
    ModelSpec, Outlier, OutlierSearch, Parameter, Traits,
    distribution::error_variance,
    numeric::{curvature::standard_errors, distributions::chi_square_p, marquardt::Search},
};

/// Variances to start from, by component, in squared typical changes: a noisy series, and a wandering one.
const STARTS: [[f64; 4]; 2] = [[0.2, 0.02, 1e-4, 0.01], [0.02, 0.2, 0.01, 0.01]];

pub struct Ucm {
    asked: UcmSpec,
    objective: UcmLikelihood,
    /// The free variances, on the problem's scale.
    estimates: [f64; 4],
    /// At the window's last period.
    state: Vec<f64>,
    forecast: Vec<f64>,
}

impl Ucm {
    pub fn new(asked: UcmSpec) -> Self {
        let objective = UcmLikelihood::new(asked, &Window::plain(&[0.0], 1, 0));
        Self { asked, objective, estimates: [0.0; 4], state: Vec::new(), forecast: Vec::new() }
    }

    pub fn outliers(&self, search: OutlierSearch) -> Vec<Outlier> {
        let found = search.run(&self.objective.filter, self.objective.noise());
        found
            .into_iter()
            .map(|outlier| Outlier { effect: outlier.effect * self.objective.scale, ..outlier })
            .collect()
    }

    fn parameters(&self) -> Vec<Parameter> {
        let (objective, free) = (&self.objective, &self.estimates[..self.objective.free.len()]);
        let (mut probe, unit) =
            (objective.for_estimation(false), objective.scale * objective.scale);
        let errors = standard_errors(
            free,
            |index| (free[index] > 0.0).then_some(free[index] / 1000.0),
            |at| -probe.evaluate(at),
        );
        let regression = &objective.whitened.regression;
        let residual_df =
            objective.whitened.columns.rows().saturating_sub(free.len() + regression.rank());
        let variance = |(index, &component): (usize, &usize)| Parameter {
            at_bound: free[index] == 0.0,
            ..Parameter::new(
                format!("{} variance", COMPONENTS[component]),
                unit * free[index],
                errors[index].map(|se| unit * se),
                residual_df,
            )
        };
        let coefficient = |(index, &kind)| {
            let se = regression.standard_error(index, unit);
            Parameter::of_regressor(
                kind,
                objective.scale * regression.coefficients[index],
                se,
                residual_df,
            )
        };
        objective
            .free
            .iter()
            .enumerate()
            .map(variance)
            .chain(objective.regressors.kinds.iter().enumerate().map(coefficient))
            .collect()
    }

    fn components(&self) -> Vec<Component> {
        let UcmLikelihood { spec, season, centre, scale, filter, .. } = &self.objective;
        let (states, size) = (spec.states(*season), filter.system.size);
        let mut paths: [Vec<f64>; 4] = Default::default();
        filter.smooth(&self.objective.noise(), |state| {
            paths[LEVEL].push(centre + scale * state[0]);
            paths[SLOPE].extend(state[states[SLOPE].clone()].iter().map(|slope| scale * slope));
            paths[SEASON].push(scale * (filter.system.observe(state) - state[0]));
        });
        let component = |(index, values): (usize, Vec<f64>)| {
            let (first, df) = (states[index].start, states[index].len());
            let last = DVector::from_fn(df, |row, _| {
                self.state[first + row] + if index == LEVEL { centre / scale } else { 0.0 }
            });
            let covariance = DMatrix::from_fn(df, df, |row, column| {
                filter.covariance[(first + row) * size + first + column]
            });
            let chi_square = covariance
                .cholesky()
                .map(|factor| last.dot(&factor.solve(&last)))
                .filter(|value| value.is_finite());
            Component {
                name: COMPONENTS[index].into(),
                values,
                df,
                chi_square,
                p: chi_square.map(|value| chi_square_p(value, df)),
            }
        };
        paths
            .into_iter()
            .enumerate()
            .filter(|(index, _)| !states[*index].is_empty())
            .map(component)
            .collect()
    }
}

fn maximise(objective: &mut UcmLikelihood, starts: &[[f64; 4]]) -> [f64; 4] {
    let search = Search {
        count: objective.free.len(),
        lower: 0.0,
        upper: 100.0,
        tolerance: 1e-11,
        most_steps: 60,
    };
    let mut best = ([0.0; 4], f64::INFINITY);
    for &start in starts {
        let found = search.minimise(start, best.1, |free| objective.score(free));
        // A tie, to within rounding, goes to the first start.
        best = if found.1 < best.1 * (1.0 - 1e-7) { found } else { best };
    }
    best.0
}

impl Model for Ucm {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        self.objective = UcmLikelihood::new(self.asked.stepped_down(&window), &window);
        let objective = &mut self.objective;
        let start = |start: [f64; 4]| {
            std::array::from_fn(|index| {
                objective.free.get(index).map_or(0.0, |&component| start[component])
            })
        };
        // Filled gaps allow the quick likelihood, whose maximum is a close start for the true one.
        self.estimates = maximise(&mut objective.for_estimation(true), &STARTS.map(start));
        if window.present() < window.values().len() {
            self.estimates = maximise(&mut objective.for_estimation(false), &[self.estimates]);
        }
        objective.evaluate(&self.estimates);
        self.state = objective.filter.apply(&objective.noise(), |_, _| {});
        let ahead = objective
            .filter
            .project(self.state.clone())
            .zip(window.values().len()..)
            .take(window.horizon);
        self.forecast = ahead.map(|(noise, time)| objective.restore(time, noise)).collect();
        Ok(())
    }
}

impl Fit for Ucm {
    fn used(&self) -> ModelSpec {
        Family::Ucm(self.objective.spec).into()
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    fn fitted(&self) -> Vec<f64> {
        let predictions = self.objective.filter.predictions(&self.objective.noise());
        predictions
            .into_iter()
            .enumerate()
            .map(|(time, noise)| self.objective.restore(time, noise))
            .collect()
    }

    fn describe(&self) -> Description {
        let UcmLikelihood { spec, scale, free, whitened, regressors, .. } = &self.objective;
        let (residuals, traits) = (whitened.columns.rows(), regressors.traits());
        Description {
            parameters: self.parameters(),
            traits: Traits {
                trend: traits.trend || spec.has(SLOPE),
                seasonal: traits.seasonal || spec.has(SEASON),
                ..traits
            },
            likelihood: Likelihood::new(
                whitened.loglik() - residuals as f64 * libm::log(*scale),
                free.len() + whitened.regression.rank(),
                residuals,
            ),
            components: self.components(),
            outliers: self.outliers(OutlierSearch::default()),
            ..Description::default()
        }
    }

    fn distribution(&self) -> ForecastDistribution {
        match self.objective.whitened.columns.rows() {
            0 => ForecastDistribution::from_shocks(
                &self.forecast,
                error_variance(0.0, 0, self.objective.centre),
                |_, _| 1.0,
            ),
            _ => ForecastDistribution::new(
                &self.forecast,
                self.objective.filter.response(self.forecast.len()) * self.objective.scale,
            ),
        }
    }
}

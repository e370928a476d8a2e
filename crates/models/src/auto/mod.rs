//! The default model. It finds where an item stands in its life, and routes its history since the
//! launch to no demand, to models of intermittent demand, to the calendar model or to the ensemble.

mod blend;
mod cleaning;
mod ensemble;
mod features;
mod inputs;
mod life;
mod members;
mod prepared;
mod season;
mod weights;

pub use blend::{Coefficients, Weights, distance, shrink_to_equal, softmax_weights};
use ensemble::Ensemble;
pub use features::FEATURES;
use lookback_series::{Future, Status, Window};
pub use members::{EnsembleMember, MEMBERS};

use crate::{
    Description, Family, Fit, FitError, ForecastDistribution, Member, MemberName, Model, ModelSpec,
    Prediction, Setup, calendar, distribution::Covariance, intermittent::Intermittent,
    numeric::gaps,
};

/// What forecasts the last window.
enum Route {
    Obsolete,
    Intermittent,
    /// For days or finer, if there are enough of them.
    Calendar(Box<dyn Fit>),
    Ensemble,
}

pub struct Auto {
    setup: Setup,
    route: Route,
    /// The window with its gaps filled, and how much of it came before the item's launch.
    filled: Vec<f64>,
    unlaunched: usize,
    ensemble: Ensemble,
    sparse: [Intermittent; 2],
    /// For obsolete and intermittent demand.
    flat_forecast: Vec<f64>,
}

impl Auto {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            route: Route::Obsolete,
            filled: Vec::new(),
            unlaunched: 0,
            ensemble: Ensemble::default(),
            sparse: life::SPARSE_MEMBERS.map(Intermittent::new),
            flat_forecast: Vec::new(),
        }
    }

    /// What the weights are trained on: the last window's features, and each member's forecasts.
    pub fn ingredients(&self) -> Option<([f64; FEATURES], impl Iterator<Item = &[f64]>)> {
        let Route::Ensemble = self.route else { return None };
        Some((self.ensemble.features, self.ensemble.member_forecasts.iter()))
    }

    fn fill(&mut self, window: &Window) {
        let week = window.calendar.week();
        window.values().clone_into(&mut self.filled);
        // A closure is no sign that the item is dead.
        if week.is_some() && window.has_closures() {
            for (value, status) in self.filled.iter_mut().zip(window.statuses()) {
                if status == Status::Closed {
                    *value = f64::NAN;
                }
            }
            if self.filled.iter().all(|value| value.is_nan()) {
                window.values().clone_into(&mut self.filled);
            }
        }
        gaps::fill(&mut self.filled, week.unwrap_or(window.season));
    }

    fn intermittent_rate(&self) -> f64 {
        let [slow, quick] = &self.sparse;
        (1.0 - life::SHARE_OF_NONE) * slow.rate.midpoint(quick.rate)
    }
}

impl Model for Auto {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        self.fill(&window);
        self.unlaunched = life::before_launch(&self.filled);
        let launched = window.with_values(&self.filled).skip(self.unlaunched);
        let patience = window.calendar.week().map_or((window.season / 2).max(4), |week| 3 * week);
        self.flat_forecast.clear();
        self.route = if life::is_obsolete(launched.values(), patience) {
            self.flat_forecast.resize(window.horizon, 0.0);
            Route::Obsolete
        } else if life::is_sparse(launched.values(), window.season) {
            self.sparse.iter_mut().try_for_each(|member| member.estimate(launched))?;
            self.flat_forecast.resize(window.horizon, self.intermittent_rate());
            Route::Intermittent
        } else if calendar::has_usual_season(&window)
            && let Some(fit) = calendar::fit(window.skip(self.unlaunched), &self.setup)
        {
            Route::Calendar(fit)
        } else {
            self.ensemble.estimate(launched, !self.setup.is_transformed)?;
            Route::Ensemble
        };
        Ok(())
    }
}

impl Fit for Auto {
    fn used(&self) -> ModelSpec {
        Family::Auto.into()
    }

    fn forecast(&self) -> &[f64] {
        match &self.route {
            Route::Obsolete | Route::Intermittent => &self.flat_forecast,
            Route::Calendar(fit) => fit.forecast(),
            Route::Ensemble => &self.ensemble.forecast,
        }
    }

    fn fitted(&self) -> Vec<f64> {
        let launched = &self.filled[self.unlaunched..];
        let fitted = match &self.route {
            Route::Obsolete => vec![f64::NAN; launched.len()],
            Route::Intermittent => self.sparse[0].fitted(),
            Route::Calendar(fit) => fit.fitted(),
            Route::Ensemble => self.ensemble.fitted(launched),
        };
        [vec![f64::NAN; self.unlaunched], fitted].concat()
    }

    fn describe(&self) -> Description {
        let of_model =
            |fit: &dyn Fit, weight| Member { name: MemberName::Model(fit.used()), weight };
        let no_demand = |weight| Member { name: MemberName::NoDemand, weight };
        match &self.route {
            Route::Obsolete => {
                Description { members: vec![no_demand(1.0)], ..Description::default() }
            }
            Route::Intermittent => {
                let weight = (1.0 - life::SHARE_OF_NONE) / 2.0;
                let models = self.sparse.iter().map(|model| of_model(model, weight));
                let members = models.chain([no_demand(life::SHARE_OF_NONE)]).collect();
                Description { members, ..Description::default() }
            }
            Route::Calendar(fit) => {
                Description { members: vec![of_model(fit.as_ref(), 1.0)], ..fit.describe() }
            }
            Route::Ensemble => self.ensemble.describe(),
        }
    }

    fn predict(&self, future: Future) -> Result<Prediction, FitError> {
        let mut prediction = match &self.route {
            Route::Obsolete => {
                let forecast = vec![0.0; future.horizon()];
                let certain =
                    ForecastDistribution::normal(&forecast, Covariance::zero(forecast.len()));
                Prediction::new(forecast, certain)?
            }
            Route::Intermittent => {
                let forecast = vec![self.intermittent_rate(); future.horizon()];
                let distribution = self.sparse[0].predict(future)?.distribution.around(&forecast);
                Prediction::new(forecast, distribution)?
            }
            Route::Calendar(fit) => return fit.predict(future),
            Route::Ensemble => self.ensemble.predict(future)?,
        };
        if !self.filled.iter().any(|&value| value < 0.0) {
            prediction.distribution = prediction.distribution.above_zero();
        }
        Ok(prediction)
    }
}

//! Forecasting models, one module a family, behind one trait.
//!
//! A [`ModelSpec`] names a [`Family`] and a [`Transform`]. With a [`Setup`], which holds what is
//! known apart from the series, it builds a [`Model`]. A model fits one
//! [`Window`](lookback_series::Window) after another in the same buffers, and lends each [`Fit`].
//!
//! A fit has the point forecasts of the window's own horizon at once. On request it gives a typed
//! [`Description`], and a [`Prediction`] of any [`Future`](lookback_series::Future), without
//! estimating again. The prediction's [`ForecastDistribution`] outlives the model, and every
//! prediction interval and lead-time total derives from it. [`cross_validation`] cuts a series into
//! folds, and scores forecasts by an [`ErrorMeasure`].
//!
//! ```
//! use lookback_models::ModelSpec;
//! use lookback_series::Window;
//!
//! let sales = [52.0, 61.0, 75.0, 58.0, 55.0, 66.0, 79.0, 60.0, 59.0, 68.0, 85.0, 65.0];
//! let window = Window::plain(&sales, 4, 4);
//! let mut model = "log addwinters".parse::<ModelSpec>().unwrap().build();
//! let fit = model.fit(window).unwrap();
//! assert_eq!(fit.forecast().len(), 4);
//!
//! // Two years from the same fit, and the stock that covers them 19 times in 20.
//! let prediction = fit.predict(window.future().with_horizon(8)).unwrap();
//! assert_eq!(prediction.forecast[..4], *fit.forecast());
//! assert!(prediction.distribution.total_quantile(0.95) > prediction.forecast.iter().sum());
//! ```

mod accuracy;
mod allocation;
pub mod arima;
pub mod auto;
mod calendar;
pub mod cross_validation;
mod description;
mod design;
mod deviations;
mod distribution;
mod intermittent;
mod inverse;
mod learned;
mod model;
pub mod numeric;
mod random_walk;
mod regression;
mod select;
mod setup;
pub mod smoothing;
mod spec;
mod statespace;
mod theta;
mod transform;
pub mod ucm;
mod with_closures;
mod with_events;

pub use accuracy::{ErrorMeasure, Zeros};
pub use description::{
    AroundHoliday, Component, Cycle, Description, Effect, EffectGroup, FeatureName, Likelihood,
    Member, MemberName, Outlier, OutlierKind, Parameter, ParameterName, Part, PartName, Reasons,
    Regressor, Remark, TermName, Traits, Wave,
};
pub use design::Terms;
pub use distribution::{ForecastDistribution, InvalidQuantiles, PredictionInterval};
pub use intermittent::{Demand, IntermittentSpec};
pub use learned::{Features, Learner};
pub use model::{Fit, FitError, Model, Prediction};
pub use random_walk::RandomWalk;
pub use select::Selection;
pub use setup::{Reconcile, Rejection, Setup};
pub use spec::{Family, ModelList, ModelSpec};
pub use statespace::OutlierSearch;
pub use transform::{BackTransform, Transform};

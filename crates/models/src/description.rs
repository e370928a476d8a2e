//! A fit in the terms that an analyst reads.

use serde::{Deserialize, Serialize};

use crate::numeric::distributions::two_sided_p;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Description {
    pub parameters: Vec<Parameter>,
    pub traits: Traits,
}

/// What a fitted model accounts for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traits {
    pub trend: bool,
    pub seasonal: bool,
}

/// One row of the parameter table. The tests are absent where the data cannot support them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub estimate: f64,
    pub se: Option<f64>,
    pub t: Option<f64>,
    pub p: Option<f64>,
    pub at_bound: bool,
}

impl Parameter {
    /// An estimate, tested against zero with `freedom` degrees of freedom.
    pub(crate) fn new(
        name: impl Into<String>,
        estimate: f64,
        se: Option<f64>,
        freedom: usize,
    ) -> Self {
        let se = se.filter(|se| se.is_finite() && *se > 0.0 && freedom > 0);
        let t = se.map(|se| estimate / se);
        let p = t.map(|t| two_sided_p(t, freedom));
        Self { name: name.into(), estimate, se, t, p, at_bound: false }
    }
}

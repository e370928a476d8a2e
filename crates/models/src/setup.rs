//! What a model may be told, apart from its name and its window.

use lookback_series::{Events, Stamp, keywords};
use serde::{Deserialize, Serialize};

use crate::{OutlierKind, Selection};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// How `select` chooses, if not from SAS's default list.
    pub selection: Option<Selection>,
    pub events: Events,
    pub rejected: Vec<Rejection>,
    pub reconcile: Reconcile,
    /// The model forecasts the deviations from each window's baseline.
    pub has_baseline: bool,
    /// The values arrive transformed, which takes the place of any transform of the model's own.
    pub is_transformed: bool,
}

/// An intervention that the user does not believe in: of one kind, or of any.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rejection {
    pub kind: Option<OutlierKind>,
    pub date: Stamp,
}

keywords! {
    /// How a day and its slots come to agree.
    #[derive(Default)]
    pub enum Reconcile {
        /// The slots are scaled to the day.
        #[default]
        Down = "down",
        /// The day is the sum of its slots.
        Up = "up",
        None = "none",
    }
}

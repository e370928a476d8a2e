//! What is known of each period, apart from its value.

use serde::{Deserialize, Serialize};

use crate::{Period, Periods};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Observed,
    /// The file has no value for it, or it is still to come.
    Missing,
    /// The user asked that nothing be learnt from it. Its value reads as missing, but the
    /// business was open.
    Excluded,
    /// The user declared the business closed for all of it, in the past or the future.
    Closed,
}

/// The periods of a series whose status the user has declared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Declared {
    pub(crate) excluded: Vec<Periods>,
    pub(crate) closed: Vec<Periods>,
}

impl Declared {
    pub(crate) const NONE: &Self = &Self { excluded: Vec::new(), closed: Vec::new() };

    /// The status of `count` periods from `start` on, the first of which have these `values`.
    pub(crate) fn statuses(&self, start: Period, values: &[f64], count: usize) -> Vec<Status> {
        let of_value =
            |value: &f64| if value.is_nan() { Status::Missing } else { Status::Observed };
        let mut statuses: Vec<Status> = values.iter().map(of_value).collect();
        statuses.resize(count, Status::Missing);
        let all = Periods::new(start, count);
        for (runs, status) in [(&self.excluded, Status::Excluded), (&self.closed, Status::Closed)] {
            runs.iter().for_each(|&run| statuses[all.positions(run)].fill(status));
        }
        statuses
    }
}

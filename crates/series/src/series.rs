//! One series.

use std::{borrow::Cow, ops::Range};

use serde::{Deserialize, Serialize};

use crate::{Calendar, Declared, Input, InputRole, Key, Period, Periods, Status, Window};

/// Values stay below this size, so that sums of their squares stay finite.
pub const LARGEST_VALUE: f64 = 1e100;

/// How a series' last value stands to the end of its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// It is forecast from its own last value.
    #[default]
    Own,
    /// It goes on, but has no value for so many of the file's last periods.
    Late(usize),
    Ended,
}

/// Values in consecutive periods.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Series {
    pub key: Key,
    /// What people and scripts call it. No other series of its dataset has the same.
    pub id: String,
    /// The period of the first value.
    pub start: Period,
    /// NaN where there is none to learn from. [`Self::statuses`] says why.
    pub values: Vec<f64>,
    pub inputs: Vec<Input>,
    pub declared: Declared,
    pub ending: Ending,
}

impl Series {
    /// With no key and no inputs.
    pub fn new(start: Period, values: Vec<f64>) -> Self {
        Self { start, values, ..Self::default() }
    }

    /// The period after the last value.
    pub fn end(&self) -> Period {
        self.start + self.values.len()
    }

    pub fn periods(&self) -> Periods {
        Periods::new(self.start, self.values.len())
    }

    /// The values that are not missing.
    pub fn present(&self) -> impl Iterator<Item = f64> + '_ {
        crate::summary::present(&self.values)
    }

    /// One for each value.
    pub fn statuses(&self) -> Vec<Status> {
        self.declared.statuses(self.start, &self.values, self.values.len())
    }

    pub fn baseline(&self) -> Option<&Input> {
        self.inputs.iter().find(|input| input.role == InputRole::Baseline)
    }

    /// Hides these periods' values from every model and every score.
    pub fn exclude(&mut self, periods: Periods) {
        let positions = self.periods().positions(periods);
        self.values[positions].fill(f64::NAN);
        self.declared.excluded.push(periods);
    }

    pub fn close(&mut self, periods: Periods) {
        self.declared.closed.push(periods);
    }

    /// The part of it in some periods. The inputs still reach past its end.
    pub fn cut(&self, periods: Periods) -> Self {
        let positions = self.periods().positions(periods);
        let cut = |input: &Input| Input {
            name: input.name.clone(),
            role: input.role,
            values: input.values.get(positions.start..).unwrap_or_default().to_vec(),
        };
        Self {
            key: self.key.clone(),
            id: self.id.clone(),
            start: self.start + positions.start,
            inputs: self.inputs.iter().map(cut).collect(),
            ending: if positions.end == self.values.len() { self.ending } else { Ending::Own },
            values: self.values[positions].to_vec(),
            declared: self.declared.clone(),
        }
    }

    /// With missing values up to the origin that its file's series share. `None` if it has ended.
    pub fn up_to_origin(&self) -> Option<Cow<'_, Self>> {
        match self.ending {
            Ending::Own => Some(Cow::Borrowed(self)),
            Ending::Late(lag) => {
                let mut padded = Self { ending: Ending::Late(0), ..self.clone() };
                padded.values.resize(self.values.len() + lag, f64::NAN);
                Some(Cow::Owned(padded))
            }
            Ending::Ended => None,
        }
    }

    /// The positions `range` as training data for a forecast of the `horizon` periods after them.
    pub fn window(
        &self,
        range: Range<usize>,
        calendar: Calendar,
        season: usize,
        horizon: usize,
    ) -> Window<'_> {
        Window {
            start: self.start + range.start,
            input_offset: range.start,
            values: &self.values[range],
            inputs: &self.inputs,
            declared: &self.declared,
            calendar,
            season,
            horizon,
        }
    }
}

//! All that the terms and the closures are made from, over a window and one future of it.

use std::sync::Arc;

use lookback_series::{Future, Periods, Status, Stretch, Window};

use crate::{Regressor, design::DesignMatrix};

/// What a row of the daily model stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rows {
    /// One of the series' own periods.
    Periods,
    /// A day's total of slots.
    DaysOfSlots,
}

#[derive(Clone)]
pub(super) struct Frame {
    pub rows: Rows,
    /// The window's, in their own units.
    pub values: Vec<f64>,
    /// For days that is the week, since the year has terms of its own.
    pub cycle: usize,
    /// These three cover the window and the future.
    pub stretch: Stretch,
    pub statuses: Vec<Status>,
    pub inputs: DesignMatrix,
    /// Which inputs had only ones and zeros when the model was fitted.
    pub is_indicator: Vec<bool>,
}

pub(super) fn is_indicator(column: &[f64]) -> bool {
    column.iter().all(|&value| value == 0.0 || value == 1.0)
}

impl Frame {
    pub(super) fn new(window: &Window, rows: Rows) -> Self {
        let inputs = DesignMatrix::of_inputs(window);
        Self {
            rows,
            values: window.values().to_vec(),
            cycle: window.calendar.week().unwrap_or(window.season),
            stretch: window.stretch(),
            statuses: window.statuses(),
            is_indicator: inputs.columns.iter().map(is_indicator).collect(),
            inputs,
        }
    }

    /// None if that is the future which it has.
    pub(super) fn with_future(&self, future: &Future) -> Option<Self> {
        let statuses = [&self.statuses[..self.values.len()], &future.statuses()].concat();
        let inputs = self.inputs.with_future(future);
        if statuses == self.statuses && inputs.columns.values == self.inputs.columns.values {
            return None;
        }
        let periods = Periods::new(self.stretch.periods.start, statuses.len());
        Some(Self {
            stretch: Stretch { periods, ..self.stretch },
            statuses,
            inputs,
            ..self.clone()
        })
    }

    /// How many the window and the future have.
    pub(super) fn periods(&self) -> usize {
        self.statuses.len()
    }

    pub(super) fn horizon(&self) -> usize {
        self.periods() - self.values.len()
    }

    pub(super) fn input_name(&self, index: usize) -> Arc<str> {
        match &self.inputs.regressors[index] {
            Regressor::Input(name) | Regressor::Event(name) => name.clone(),
            _ => unreachable!("the matrix has only inputs"),
        }
    }

    pub(super) fn is_daily(&self) -> bool {
        self.stretch.calendar.week().is_some()
    }

    pub(super) fn is_declared_closed(&self, time: usize) -> bool {
        self.statuses[time] == Status::Closed
    }
}

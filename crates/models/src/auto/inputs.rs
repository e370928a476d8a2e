//! The effects of those exogenous inputs that help.

use lookback_series::{Future, Window, summary::mean};

use crate::{
    Parameter, Terms, Traits,
    arima::{Arima, ArimaSpec, Method},
    design::{DesignMatrix, traits_of, within_reach},
    numeric::patterns::has_season,
};

/// An input helps if its coefficient is this many standard errors from zero: the usual 5% test.
const T_THRESHOLD: f64 = 2.0;

pub(super) struct Inputs {
    arima: Arima,
    design: DesignMatrix,
    length: usize,
    kept: Vec<Kept>,
    /// Over the window and its horizon, from the inputs' means.
    pub effects: Vec<f64>,
}

/// An input that helps.
struct Kept {
    column: usize,
    coefficient: f64,
    se: f64,
}

impl Default for Inputs {
    fn default() -> Self {
        Self {
            arima: Arima::by(ArimaSpec::default(), Method::Rough),
            design: DesignMatrix::default(),
            length: 0,
            kept: Vec::new(),
            effects: Vec::new(),
        }
    }
}

fn add_effects(kept: &[Kept], design: &DesignMatrix, length: usize, effects: &mut [f64]) {
    for input in kept {
        let column = design.columns.column(input.column);
        let held = within_reach(&column[..length]);
        let centre = mean(column[..length].iter().copied());
        for (effect, &value) in effects.iter_mut().zip(column) {
            *effect += input.coefficient * (held(value) - centre);
        }
    }
}

impl Inputs {
    /// Regresses a window without gaps on its inputs, about a level that may wander.
    pub(super) fn estimate(&mut self, window: Window) {
        let length = window.values().len();
        self.length = length;
        self.kept.clear();
        self.effects.clear();
        self.effects.resize(length + window.horizon, 0.0);
        if window.input_count() == 0 || length < 2 * window.input_count() + 6 {
            return;
        }
        let is_seasonal = length >= 3 * window.season && has_season(window.values(), window.season);
        self.arima.estimate_as(
            ArimaSpec::new([0, 1, 1], if is_seasonal { [0, 1, 1] } else { [0; 3] }),
            window,
        );
        self.design.build(Terms::INPUTS, &window, 0);
        for (column, (estimate, se)) in self.arima.input_effects().enumerate() {
            let Some(se) = se.filter(|se| estimate.abs() > T_THRESHOLD * se) else { continue };
            let coefficient = estimate * (1.0 - (se / estimate).powi(2));
            self.kept.push(Kept { column, coefficient, se });
        }
        add_effects(&self.kept, &self.design, length, &mut self.effects);
    }

    /// Over the window's own horizon.
    pub(super) fn effects_ahead(&self) -> &[f64] {
        &self.effects[self.length..]
    }

    pub(super) fn effects_in(&self, future: &Future) -> Vec<f64> {
        let mut effects = vec![0.0; self.length + future.horizon()];
        if !self.kept.is_empty() {
            add_effects(&self.kept, &self.design.with_future(future), self.length, &mut effects);
        }
        effects.split_off(self.length)
    }

    pub(super) fn parameters(&self) -> Vec<Parameter> {
        let parameter = |input: &Kept| {
            let regressor = self.design.regressors[input.column].clone();
            Parameter::new(regressor, input.coefficient, Some(input.se), self.length)
        };
        self.kept.iter().map(parameter).collect()
    }

    pub(super) fn traits(&self) -> Traits {
        traits_of(self.kept.iter().map(|input| &self.design.regressors[input.column]))
    }
}

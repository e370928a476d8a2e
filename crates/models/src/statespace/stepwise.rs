//! A regression with correlated errors that regressors can join and leave one at a time.
//!
//! It keeps the inverse of X' V⁻¹ X, so a trial costs one pass of the filter.

use super::Filter;
use crate::numeric::least_squares::{add_scaled, dot};

/// A regressor with less than this share left, after those already in, adds nothing.
const LEAST_NEW: f64 = 1e-7;

pub(crate) struct Stepwise<'a> {
    filter: &'a Filter,
    /// One over each error's standard deviation; zero where there is no error.
    weights: Vec<f64>,
    target: Vec<f64>,
    /// The standardised errors of each regressor that is in.
    members: Vec<Vec<f64>>,
    inverse: Vec<Vec<f64>>,
    pub coefficients: Vec<f64>,
    /// The sum of the squared standardised residuals.
    pub sse: f64,
}

/// What a regressor would be, if it joined.
pub(crate) struct Trial {
    errors: Vec<f64>,
    /// Its regression on those already in.
    overlap: Vec<f64>,
    precision: f64,
    estimate: f64,
}

impl Trial {
    /// By how much it would cut the sum of squares.
    pub(crate) fn gain(&self) -> f64 {
        self.estimate * self.estimate * self.precision
    }
}

impl<'a> Stepwise<'a> {
    pub(crate) fn new(filter: &'a Filter, values: &[f64]) -> Self {
        let weights = filter
            .variances()
            .map(|variance| variance.map_or(0.0, |variance| variance.sqrt().recip()))
            .collect();
        let mut empty = Self {
            filter,
            weights,
            target: Vec::new(),
            members: Vec::new(),
            inverse: Vec::new(),
            coefficients: Vec::new(),
            sse: 0.0,
        };
        empty.target = empty.whiten(values);
        Self { sse: dot(&empty.target, &empty.target), ..empty }
    }

    fn whiten(&self, column: &[f64]) -> Vec<f64> {
        let mut errors = self.weights.clone();
        self.filter.apply(column, |time, prediction| {
            errors[time] *= if errors[time] > 0.0 { column[time] - prediction } else { 0.0 };
        });
        errors
    }

    /// x' V⁻¹ x
    pub(crate) fn precision_alone(&self, column: &[f64]) -> f64 {
        let errors = self.whiten(column);
        dot(&errors, &errors)
    }

    /// `None` if the errors' own model, or the regressors already in, explain it.
    pub(crate) fn trial(&self, column: &[f64]) -> Option<Trial> {
        let errors = self.whiten(column);
        let from = errors.iter().position(|&error| error != 0.0)?;
        let times = |other: &Vec<f64>| dot(&errors[from..], &other[from..]);
        let products: Vec<f64> = self.members.iter().map(times).collect();
        let overlap: Vec<f64> = self.inverse.iter().map(|row| dot(row, &products)).collect();
        let (alone, size) = (times(&errors), dot(&column[..errors.len()], &column[..errors.len()]));
        let precision = alone - dot(&products, &overlap);
        let estimate = (times(&self.target) - dot(&products, &self.coefficients)) / precision;
        (precision > LEAST_NEW * alone && alone > 1e-18 * size).then_some(Trial {
            errors,
            overlap,
            precision,
            estimate,
        })
    }

    pub(crate) fn admit(&mut self, trial: Trial) {
        self.sse -= trial.gain();
        let Trial { errors, mut overlap, precision, estimate } = trial;
        overlap.push(-1.0);
        self.coefficients.push(0.0);
        add_scaled(&mut self.coefficients, -estimate, &overlap);
        self.inverse.push(Vec::new());
        for (row, own) in self.inverse.iter_mut().zip(&overlap) {
            row.resize(overlap.len(), 0.0);
            add_scaled(row, own / precision, &overlap);
        }
        self.members.push(errors);
    }

    /// Of a coefficient, per unit of the errors' variance.
    pub(crate) fn variance(&self, member: usize) -> f64 {
        self.inverse[member][member]
    }

    /// By how much the sum of squares would grow without a member.
    pub(crate) fn loss(&self, member: usize) -> f64 {
        self.coefficients[member].powi(2) / self.variance(member)
    }

    pub(crate) fn expel(&mut self, member: usize) {
        self.sse += self.loss(member);
        let own = self.inverse.remove(member);
        for row in self.inverse.iter_mut().chain([&mut self.coefficients]) {
            let share = row[member] / own[member];
            add_scaled(row, -share, &own);
            row.remove(member);
        }
        self.members.remove(member);
    }
}

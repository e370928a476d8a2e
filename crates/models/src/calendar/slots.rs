//! A regression for each slot of the day, on the day's total and its weekday.

use std::ops::Range;

use lookback_series::{
    Standing,
    summary::{mean, median},
};

use super::{
    daily::Daily,
    days::Days,
    holidays,
    terms::{Role, Term},
};
use crate::{
    Fit,
    inverse::Inverse,
    numeric::least_squares::{Columns, LeastSquares, add_scaled, dot},
};

/// In days: how fast a day loses its say in the regressions, and in the recent differences. Fitted.
const HALF_LIFE: f64 = 180.0;
const RECENT_HALF_LIFE: f64 = 7.0;

/// The recent differences start as those of this many days with none. Fitted.
const RECENT_PRIOR_DAYS: f64 = 2.0;

/// How many of the daily model's yearly Fourier terms may bend a day's shape. Fitted.
const FOURIER_TERMS: usize = 20;

fn faded(days: usize, half_life: f64) -> f64 {
    libm::exp2(-(days as f64) / half_life)
}

pub(super) struct Slots {
    pub inverse: Inverse,
    /// On the working scale, by day and slot, over the window.
    pub fitted: Vec<f64>,
    /// For each slot: its coefficients, and the standard deviation of the rest.
    coefficients: Vec<Vec<f64>>,
    pub noise: Vec<f64>,
    /// Of working days, and of weekend days.
    recent: [Recent; 2],
}

/// What each slot of the latest days still differs by, as weighted sums.
struct Recent {
    sums: Vec<f64>,
    weight: f64,
}

fn is_weekend(daily: &Daily, day: usize) -> bool {
    let stretch = &daily.frame.stretch;
    stretch.calendar.start(stretch.periods.start + day).is_weekend()
}

/// The regressors, the first being the daily total, and how hard each is pulled towards zero.
pub(super) struct RidgeDesign {
    columns: Vec<(Vec<f64>, f64)>,
    /// The days to learn from.
    rows: Vec<usize>,
}

impl RidgeDesign {
    pub(super) fn new(daily: &Daily) -> Self {
        let stretch = &daily.frame.stretch;
        let length = daily.values.len();
        let all = daily.frame.periods();
        let rows: Vec<usize> = (0..length).filter(|&day| !daily.values[day].is_nan()).collect();
        let standardised = |mut column: Vec<f64>| {
            let centre = mean(rows.iter().map(|&day| column[day]));
            let size = mean(rows.iter().map(|&day| (column[day] - centre).powi(2))).sqrt();
            column.iter_mut().for_each(|value| {
                *value = if size > 1e-9 * centre.abs() { (*value - centre) / size } else { 0.0 }
            });
            column
        };
        let total = daily
            .values
            .iter()
            .copied()
            .chain(daily.forecast().iter().map(|&value| daily.inverse.forward(value)))
            .collect();
        let mut columns = vec![(total, 0.0)];
        let of = |test: fn(&Term) -> bool| {
            daily.candidates.iter().filter(move |term| test(term)).map(|term| term.column(all))
        };
        columns.push((vec![1.0; all], 0.0));
        columns.push(((0..all).map(|day| f64::from(is_weekend(daily, day))).collect(), 0.0));
        columns.extend(of(|term| term.role == Role::Season).map(|column| (column, 1.0)));
        let chosen = holidays::chosen(stretch, &daily.setup);
        for standing in [Standing::Major, Standing::Federal] {
            let mut column = vec![0.0; all];
            for day in holidays::days_off(stretch, chosen, standing) {
                column[stretch.on(day)].fill(1.0);
            }
            columns.push((column, 0.5));
        }
        columns
            .extend(of(|term| matches!(term.role, Role::Event { .. })).map(|column| (column, 0.5)));

        let is_fourier_term = |term: &&Term| term.role == Role::Year && term.times().is_empty();
        columns.extend(
            daily
                .candidates
                .iter()
                .filter(is_fourier_term)
                .take(FOURIER_TERMS)
                .map(|term| (term.column(all), 5.0)),
        );
        let inputs = daily.kept.iter().filter(|kept| matches!(kept.term.role, Role::Input(_)));
        columns.extend(inputs.map(|kept| (standardised(kept.term.column(all)), 2.0)));
        Self { columns, rows }
    }

    /// Each slot's coefficients, given each row's weight.
    fn solve(&self, cells: &[f64], slots: usize, weights: &[f64]) -> Vec<Vec<f64>> {
        let count = self.columns.len();
        let roots: Vec<f64> = weights.iter().map(|weight| weight.sqrt()).collect();
        let weighted = |value: &dyn Fn(usize) -> f64| {
            self.rows.iter().zip(&roots).map(|(&day, root)| root * value(day)).collect::<Vec<_>>()
        };
        // Each penalty is a further row that says its coefficient is zero.
        let mut matrix = Columns::default();
        for (index, (column, penalty)) in self.columns.iter().enumerate() {
            matrix.push(
                weighted(&|day| column[day])
                    .into_iter()
                    .chain((0..count).map(|row| if row == index { penalty.sqrt() } else { 0.0 })),
            );
        }
        matrix.push(std::iter::repeat_n(0.0, self.rows.len() + count));
        let mut solution = LeastSquares::default();
        solution.solve(&mut matrix);
        let coefficients = |slot: usize| {
            let mut target = weighted(&|day| cells[day * slots + slot]);
            target.resize(matrix.rows(), 0.0);
            solution.solve_also(&matrix, &mut target);
            solution.coefficients.clone()
        };
        (0..slots).map(coefficients).collect()
    }

    fn predict(&self, coefficients: &[Vec<f64>], days: Range<usize>) -> Vec<f64> {
        let mut points = Vec::with_capacity(days.len() * coefficients.len());
        for day in days {
            let row: Vec<f64> = self.columns.iter().map(|(column, _)| column[day]).collect();
            points.extend(coefficients.iter().map(|own| dot(own, &row)));
        }
        points
    }
}

impl Slots {
    pub(super) fn new(days: &Days, daily: &Daily, design: &RidgeDesign) -> Self {
        let slots = days.slots;
        let length = daily.values.len();
        let is_log = daily.inverse.is_log()
            && !days.has_small_counts
            && !days.cells.iter().any(|&value| value < 0.0);
        let inverse = if is_log { Inverse::offset_log(&days.cells) } else { Inverse::default() };
        let cells: Vec<f64> = days.cells.iter().map(|&value| inverse.forward(value)).collect();

        let recency: Vec<f64> =
            design.rows.iter().map(|&day| faded(length - day, HALF_LIFE).max(1e-6)).collect();
        let mse = |points: &[f64], day: usize| {
            mean((day * slots..(day + 1) * slots).map(|at| (cells[at] - points[at]).powi(2)))
        };

        // A day of an odd shape gets less say in the second fit.
        let first = design.predict(&design.solve(&cells, slots, &recency), 0..length);
        let daily_mse: Vec<f64> = design.rows.iter().map(|&day| mse(&first, day)).collect();
        let usual = 1.5 * median(&mut daily_mse.clone());
        let trust: Vec<f64> =
            daily_mse.iter().map(|&own| if own > usual { usual / own } else { 1.0 }).collect();
        let weights: Vec<f64> =
            recency.iter().zip(&trust).map(|(weight, trust)| weight * trust.max(1e-6)).collect();
        let coefficients = design.solve(&cells, slots, &weights);
        let fitted = design.predict(&coefficients, 0..length);

        let errors = |day: usize| {
            (day * slots..(day + 1) * slots).map(|at| cells[at] - fitted[at]).collect::<Vec<_>>()
        };
        let errors: Vec<Vec<f64>> = design.rows.iter().map(|&day| errors(day)).collect();
        let mut recent =
            [(); 2].map(|()| Recent { sums: vec![0.0; slots], weight: RECENT_PRIOR_DAYS });
        for ((&day, trust), errors) in design.rows.iter().zip(&trust).zip(&errors) {
            let recent = &mut recent[usize::from(is_weekend(daily, day))];
            let weight = trust * faded(length - day, RECENT_HALF_LIFE);
            recent.weight += weight;
            add_scaled(&mut recent.sums, weight, errors);
        }
        let square = |slot: usize| {
            errors
                .iter()
                .zip(&recency)
                .map(|(errors, weight)| weight * errors[slot].powi(2))
                .sum::<f64>()
                / recency.iter().sum::<f64>()
        };
        let rows = design.rows.len() as f64;
        let widening = (rows + 8.0) / (rows - 8.0).max(2.0);
        let noise = (0..slots).map(|slot| (widening * square(slot)).sqrt()).collect();
        Self { inverse, fitted, coefficients, noise, recent }
    }

    /// How a slot follows the daily total.
    pub(super) fn follows(&self, slot: usize) -> f64 {
        self.coefficients[slot][0]
    }

    /// On the working scale, by day ahead and slot. The recent differences are carried forward.
    pub(super) fn project(&self, daily: &Daily, design: &RidgeDesign) -> Vec<f64> {
        let length = daily.values.len();
        let mut points = design.predict(&self.coefficients, length..daily.frame.periods());
        for (lead, own) in points.chunks_mut(self.coefficients.len()).enumerate() {
            let recent = &self.recent[usize::from(is_weekend(daily, length + lead))];
            add_scaled(own, faded(lead, 4.0 * RECENT_HALF_LIFE) / recent.weight, &recent.sums);
        }
        points
    }
}

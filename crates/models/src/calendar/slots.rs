//! A regression for each slot of the day, on the day's total and its weekday.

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

/// In days: how fast a day loses its say in the regressions, and in the recent differences.
const HALF_LIFE: f64 = 180.0;
const RECENT_HALF_LIFE: f64 = 7.0;

/// The recent differences start as those of this many days with none.
const RECENT_PRIOR_DAYS: f64 = 2.0;

/// How many of the daily model's yearly waves may bend a day's shape.
const FOURIER_TERMS: usize = 20;

fn faded(days: usize, half_life: f64) -> f64 {
    libm::exp2(-(days as f64) / half_life)
}

pub(super) struct Slots {
    pub inverse: Inverse,
    /// On the working scale, by day and slot, over the window and its horizon.
    pub points: Vec<f64>,
    /// For each slot: how it follows the daily total, and the standard deviation of the rest.
    pub follows: Vec<f64>,
    pub noise: Vec<f64>,
}

/// The regressors, the first being the daily total, and how hard each is pulled towards zero.
struct DesignMatrix {
    columns: Vec<(Vec<f64>, f64)>,
    /// The days to learn from.
    rows: Vec<usize>,
}

impl DesignMatrix {
    fn new(daily: &Daily) -> Self {
        let (length, all) = (daily.values.len(), daily.is_closed.len());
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
        let weekend = daily
            .stretch
            .periods
            .iter()
            .map(|period| f64::from(daily.stretch.calendar.start(period).is_weekend()));
        columns.push((weekend.collect(), 0.0));
        columns.extend(of(|term| term.role == Role::Season).map(|column| (column, 1.0)));
        let chosen = holidays::chosen(&daily.stretch, &daily.setup);
        for standing in [Standing::Major, Standing::Federal] {
            let times = holidays::days_off(&daily.stretch, chosen, standing)
                .into_iter()
                .flat_map(|day| daily.stretch.on(day));
            columns
                .push((Term::at(String::new(), Role::Date, times.collect(), 0.0).column(all), 0.5));
        }
        columns.extend(
            of(|term| term.role == Role::Occasion { is_holiday: false })
                .map(|column| (column, 0.5)),
        );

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
        let (count, roots) =
            (self.columns.len(), weights.iter().map(|weight| weight.sqrt()).collect::<Vec<_>>());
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

    fn predict(&self, coefficients: &[Vec<f64>], days: usize) -> Vec<f64> {
        let mut points = Vec::with_capacity(days * coefficients.len());
        for day in 0..days {
            let row: Vec<f64> = self.columns.iter().map(|(column, _)| column[day]).collect();
            points.extend(coefficients.iter().map(|own| dot(own, &row)));
        }
        points
    }
}

impl Slots {
    pub(super) fn new(days: &Days, daily: &Daily) -> Self {
        let (slots, length, all) = (days.slots, daily.values.len(), daily.is_closed.len());
        let is_log = daily.inverse.is_log()
            && !days.has_small_counts
            && !days.cells.iter().any(|&value| value < 0.0);
        let inverse = if is_log { Inverse::shifted_log(&days.cells) } else { Inverse::default() };
        let cells: Vec<f64> = days.cells.iter().map(|&value| inverse.forward(value)).collect();
        let design = DesignMatrix::new(daily);

        let recency: Vec<f64> =
            design.rows.iter().map(|&day| faded(length - day, HALF_LIFE).max(1e-6)).collect();
        let mse = |points: &[f64], day: usize| {
            mean((day * slots..(day + 1) * slots).map(|at| (cells[at] - points[at]).powi(2)))
        };

        // A day of an odd shape gets less say in the second fit.
        let first = design.predict(&design.solve(&cells, slots, &recency), length);
        let daily_mse: Vec<f64> = design.rows.iter().map(|&day| mse(&first, day)).collect();
        let usual = 1.5 * median(&mut daily_mse.clone());
        let trust: Vec<f64> =
            daily_mse.iter().map(|&own| if own > usual { usual / own } else { 1.0 }).collect();
        let weights: Vec<f64> =
            recency.iter().zip(&trust).map(|(weight, trust)| weight * trust.max(1e-6)).collect();
        let coefficients = design.solve(&cells, slots, &weights);
        let mut points = design.predict(&coefficients, all);

        let errors = |day: usize| {
            (day * slots..(day + 1) * slots).map(|at| cells[at] - points[at]).collect::<Vec<_>>()
        };
        let errors: Vec<Vec<f64>> = design.rows.iter().map(|&day| errors(day)).collect();
        // What the latest working days, or weekend days, still differ by is carried forward.
        let is_weekend = |day: usize| {
            daily.stretch.calendar.start(daily.stretch.periods.start + day).is_weekend()
        };
        let mut recent = [(); 2].map(|()| (vec![0.0; slots], RECENT_PRIOR_DAYS));
        for ((&day, trust), errors) in design.rows.iter().zip(&trust).zip(&errors) {
            let ((sums, count), fade) = (
                &mut recent[usize::from(is_weekend(day))],
                trust * faded(length - day, RECENT_HALF_LIFE),
            );
            *count += fade;
            add_scaled(sums, fade, errors);
        }
        for day in length..all {
            let (sums, count) = &recent[usize::from(is_weekend(day))];
            add_scaled(
                &mut points[day * slots..],
                faded(day - length, 4.0 * RECENT_HALF_LIFE) / count,
                sums,
            );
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
        Self {
            inverse,
            points,
            follows: coefficients.iter().map(|own| own[0]).collect(),
            noise: (0..slots).map(|slot| (widening * square(slot)).sqrt()).collect(),
        }
    }
}

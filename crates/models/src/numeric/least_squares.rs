//! The one least-squares routine: modified Gram-Schmidt on a flat, reusable matrix.

/// A column with less than this share of its length left is explained by those before it.
const COLLINEAR: f64 = 1e-7;

/// A matrix stored column by column. The last column is the one to be explained.
#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    pub values: Vec<f64>,
    pub count: usize,
}

impl Columns {
    pub(crate) fn clear(&mut self) {
        self.values.clear();
        self.count = 0;
    }

    /// Becomes a copy, in its own buffer.
    pub(crate) fn copy(&mut self, other: &Self) {
        self.values.clone_from(&other.values);
        self.count = other.count;
    }

    pub(crate) fn push(&mut self, column: impl IntoIterator<Item = f64>) {
        self.values.extend(column);
        self.count += 1;
    }

    pub(crate) fn rows(&self) -> usize {
        self.values.len() / self.count.max(1)
    }

    pub(crate) fn column(&self, index: usize) -> &[f64] {
        &self.values[index * self.rows()..][..self.rows()]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[f64]> {
        (0..self.count).map(|index| self.column(index))
    }

    pub(crate) fn last(&self) -> &[f64] {
        self.column(self.count - 1)
    }

    /// The columns' weighted sum in one row. There may be fewer `weights` than columns.
    pub(crate) fn combine(&self, weights: &[f64], row: usize) -> f64 {
        self.iter().zip(weights).map(|(column, weight)| column[row] * weight).sum()
    }
}

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    // Four running sums keep the processor's adders busy.
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let sums = a_fours
        .iter()
        .zip(b_fours)
        .fold([0.0; 4], |sums, (a, b)| std::array::from_fn(|i| sums[i] + a[i] * b[i]));
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// Adds `factor` times `source` to `target`.
pub(crate) fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target += factor * source);
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LeastSquares {
    /// Zero for a column that those before it explain.
    pub coefficients: Vec<f64>,
    /// The squared length of what is new in each column; zero if nothing is.
    news: Vec<f64>,
    /// Row i holds how much of column i's new part is in each later column.
    shares: Vec<f64>,
}

impl LeastSquares {
    /// Regresses the last column on the others, and leaves the residuals in its place.
    pub(crate) fn solve(&mut self, columns: &mut Columns) {
        let (rows, count) = (columns.rows(), columns.count);
        let regressors = count - 1;
        self.news.clear();
        self.news.extend(columns.iter().take(regressors).map(|column| dot(column, column)));
        self.shares.clear();
        self.shares.resize(regressors * count, 0.0);
        for i in 0..regressors {
            let (column, later) = columns.values[i * rows..].split_at_mut(rows);
            let new = dot(column, column);
            self.news[i] = if new > COLLINEAR * COLLINEAR * self.news[i] { new } else { 0.0 };
            if self.news[i] > 0.0 {
                for (other, share) in
                    later.chunks_exact_mut(rows).zip(&mut self.shares[i * count + i + 1..])
                {
                    *share = dot(column, other) / new;
                    add_scaled(other, -*share, column);
                }
            }
        }
        self.substitute_back();
    }

    /// Regresses other `values` on the same regressors, as [`Self::solve`] left them in `columns`,
    /// and leaves the residuals in their place.
    pub(crate) fn solve_also(&mut self, columns: &Columns, values: &mut [f64]) {
        let count = columns.count;
        for (i, &new) in self.news.iter().enumerate() {
            let share = if new > 0.0 { dot(columns.column(i), values) / new } else { 0.0 };
            add_scaled(values, -share, columns.column(i));
            self.shares[i * count + count - 1] = share;
        }
        self.substitute_back();
    }

    fn substitute_back(&mut self) {
        let (regressors, count) = (self.news.len(), self.news.len() + 1);
        self.coefficients.clear();
        self.coefficients.resize(regressors, 0.0);
        for i in (0..regressors).rev() {
            let shares = &self.shares[i * count..][..count];
            self.coefficients[i] =
                shares[regressors] - dot(&shares[i + 1..regressors], &self.coefficients[i + 1..]);
        }
    }

    /// How many coefficients the data determine.
    pub(crate) fn rank(&self) -> usize {
        self.news.iter().filter(|&&new| new > 0.0).count()
    }

    /// The error of `weights` times the coefficients, as loadings on independent errors that each
    /// have the residuals' variance.
    pub(crate) fn loadings(&self, mut weights: Vec<f64>) -> Vec<f64> {
        let count = self.news.len() + 1;
        for (i, &new) in self.news.iter().enumerate() {
            let (own, later) = weights.split_at_mut(i + 1);
            add_scaled(later, -own[i], &self.shares[i * count + i + 1..]);
            own[i] = if new > 0.0 { own[i] / new.sqrt() } else { 0.0 };
        }
        weights
    }

    /// Unless the data do not determine the coefficient.
    pub(crate) fn standard_error(&self, index: usize, variance: f64) -> Option<f64> {
        (self.news[index] > 0.0).then(|| {
            let loadings =
                self.loadings((0..self.news.len()).map(|i| f64::from(i == index)).collect());
            (variance * dot(&loadings, &loadings)).sqrt()
        })
    }
}

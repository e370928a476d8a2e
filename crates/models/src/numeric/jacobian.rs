//! Linearises a sum of squares by forward differences.

use super::{
    least_squares::{Columns, dot},
    marquardt::Local,
};

const NUDGE: f64 = 1e-7;

#[derive(Clone, Default)]
pub(crate) struct Jacobian {
    /// A column for each parameter, and then the residuals.
    columns: Columns,
    base: Vec<f64>,
    nudged: Vec<f64>,
}

impl Jacobian {
    /// `residuals` fills a buffer for a point. Each of the first `count` parameters is nudged
    /// towards zero, which keeps it inside bounds that lie either side.
    pub(crate) fn linearise<const N: usize>(
        &mut self,
        point: &[f64; N],
        count: usize,
        mut residuals: impl FnMut(&[f64; N], &mut Vec<f64>),
    ) -> Local<N> {
        residuals(point, &mut self.base);
        self.columns.clear();
        for i in 0..count {
            let (mut beside, step) = (*point, -NUDGE.copysign(point[i]));
            beside[i] += step;
            residuals(&beside, &mut self.nudged);
            let per_step = step.recip();
            self.columns.push(
                self.nudged.iter().zip(&self.base).map(|(nudged, base)| (nudged - base) * per_step),
            );
        }
        self.columns.push(self.base.iter().copied());
        Local::from_columns(&self.columns)
    }
}

impl<const N: usize> Local<N> {
    /// From the Jacobian's columns, followed by the residuals.
    pub(crate) fn from_columns(columns: &Columns) -> Self {
        let residuals = columns.last();
        let mut local =
            Self { sse: dot(residuals, residuals), gradient: [0.0; N], curvature: [[0.0; N]; N] };
        for (i, column) in columns.iter().enumerate().take(columns.count - 1) {
            local.gradient[i] = dot(column, residuals);
            for (j, other) in columns.iter().enumerate().take(i + 1) {
                local.curvature[i][j] = dot(column, other);
                local.curvature[j][i] = local.curvature[i][j];
            }
        }
        local
    }
}

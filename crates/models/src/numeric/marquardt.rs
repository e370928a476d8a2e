//! Bounded least squares in a few parameters, on the stack.
//!
//! Levenberg-Marquardt with an active set. Forecast errors are far from zero at the optimum,
//! where Gauss-Newton alone converges slowly, so its curvature is corrected along the last
//! step by a BFGS update (Fletcher and Xu, 1987).

/// A sum of squares near a point, with residuals `e` and their Jacobian `J`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Local<const N: usize> {
    pub sse: f64,
    /// J'e
    pub gradient: [f64; N],
    /// J'J
    pub curvature: [[f64; N]; N],
}

/// Where the first `count` of `N` parameters may lie, and when to stop looking.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    pub count: usize,
    pub lower: f64,
    pub upper: f64,
    /// Stop once a step promises less than this share of the sum of squares.
    pub tolerance: f64,
    pub most_steps: usize,
}

impl Search {
    /// The local minimum below `start`, and the least sum of squares seen on the way.
    /// Gives up early when it is clearly not going to get below `to_beat`.
    #[inline]
    pub(crate) fn minimise<const N: usize>(
        self,
        start: [f64; N],
        to_beat: f64,
        mut linearise: impl FnMut(&[f64; N]) -> Local<N>,
    ) -> ([f64; N], f64) {
        let (mut point, mut here) = (start, linearise(&start));
        let mut damping = 1e-3;
        for _ in 0..self.most_steps {
            let (next, promised) = self.propose(&point, &here, damping);
            if promised.is_nan() || here.sse - 12.0 * promised > to_beat {
                break;
            }
            if promised <= self.tolerance * here.sse {
                // So small a step is safe to take unchecked, and sharpens the estimate.
                return (next, here.sse);
            }
            let mut there = linearise(&next);
            if there.sse < here.sse {
                damping *= if here.sse - there.sse > promised / 4.0 { 0.2 } else { 2.0 };
                self.correct(&mut there, &here, &std::array::from_fn(|i| next[i] - point[i]));
                (point, here) = (next, there);
            } else {
                damping = (damping * 6.0).max(1.0);
            }
        }
        (point, here.sse)
    }

    /// The damped step, with each parameter that meets a bound held there, and its promised gain.
    #[inline]
    fn propose<const N: usize>(
        self,
        point: &[f64; N],
        here: &Local<N>,
        damping: f64,
    ) -> ([f64; N], f64) {
        let count = self.count.min(N);
        let mut held: [Option<f64>; N] = std::array::from_fn(|i| {
            let outward = if here.gradient[i] > 0.0 {
                point[i] <= self.lower
            } else {
                point[i] >= self.upper
            };
            outward.then_some(0.0)
        });
        let step = loop {
            let step = solve(here, &held, count, damping);
            // The share of the step that each parameter can take before it leaves the box.
            let room = |i: usize| if step[i] > 0.0 { self.upper } else { self.lower } - point[i];
            let blocked =
                (0..count).filter(|&i| held[i].is_none() && step[i].abs() > room(i).abs());
            match blocked.min_by(|&a, &b| (room(a) / step[a]).total_cmp(&(room(b) / step[b]))) {
                Some(first) => held[first] = Some(room(first)),
                None => break step,
            }
        };
        let (mut next, mut promised) = (*point, 0.0);
        for i in 0..count {
            next[i] = match point[i] + step[i] {
                low if low < self.lower + 1e-12 => self.lower,
                high if high > self.upper - 1e-12 => self.upper,
                inside => inside,
            };
            promised -= step[i] * (2.0 * here.gradient[i] + dot(&here.curvature[i], &step, count));
        }
        (next, promised.abs())
    }

    #[inline]
    fn correct<const N: usize>(self, there: &mut Local<N>, here: &Local<N>, step: &[f64; N]) {
        let count = self.count.min(N);
        let seen: [f64; N] = std::array::from_fn(|i| there.gradient[i] - here.gradient[i]);
        let assumed: [f64; N] = std::array::from_fn(|i| dot(&there.curvature[i], step, count));
        let (along_seen, along_assumed) = (dot(&seen, step, count), dot(&assumed, step, count));
        if along_assumed > 0.0 && along_seen > 0.05 * along_assumed {
            let (per_seen, per_assumed) = (along_seen.recip(), along_assumed.recip());
            for (i, row) in there.curvature.iter_mut().enumerate().take(count) {
                for j in 0..count {
                    row[j] += seen[i] * seen[j] * per_seen - assumed[i] * assumed[j] * per_assumed;
                }
            }
        }
    }
}

#[inline]
fn dot<const N: usize>(a: &[f64; N], b: &[f64; N], count: usize) -> f64 {
    (0..count).map(|i| a[i] * b[i]).sum()
}

/// Solves the damped normal equations by elimination. A held parameter takes its given step.
#[inline]
fn solve<const N: usize>(
    here: &Local<N>,
    held: &[Option<f64>; N],
    count: usize,
    damping: f64,
) -> [f64; N] {
    let (mut matrix, mut step) = (here.curvature, [0.0; N]);
    for i in 0..count {
        // The ridge keeps a parameter that has no effect from taking a wild step.
        matrix[i][i] +=
            damping * matrix[i][i] + (1e-7 + 1e-2 * damping) * here.sse + f64::MIN_POSITIVE;
        step[i] = -here.gradient[i];
        if let Some(given) = held[i] {
            (matrix[i], step[i]) = ([0.0; N], given);
            matrix[i][i] = 1.0;
        }
    }
    for i in 0..count {
        matrix[i][i] = matrix[i][i].recip();
        let pivot = matrix[i];
        for below in i + 1..count {
            let factor = matrix[below][i] * pivot[i];
            for j in i + 1..count {
                matrix[below][j] -= factor * pivot[j];
            }
            step[below] -= factor * step[i];
        }
    }
    for i in (0..count).rev() {
        let known: f64 = (i + 1..count).map(|j| matrix[i][j] * step[j]).sum();
        step[i] = (step[i] - known) * matrix[i][i];
    }
    step
}

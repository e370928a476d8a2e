//! Each study as its sequence of stages.

use std::sync::Arc;

use lookback_series::Problem;
use lookback_tables::Reading;

use super::{results::Results, step::Step};
use crate::{
    compare::ComparePlan,
    each_series::EachSeries,
    explore::ExplorePlan,
    forecast::{Forecasts, Request},
    history::{Check, Starts},
    intraday::IntradayPlan,
    job::{Job, StudyOptions},
    prepare::Prepared,
};

/// The usual share of the time that has gone when the cells are in, and when the check is done.
const CELLS_DONE: f64 = 0.85;
const CHECK_DONE: f64 = 0.98;

/// Whatever `earlier` results have already worked out is not worked out again.
pub(super) fn plan(
    job: &Job,
    reading: Arc<Reading>,
    earlier: &[&Results],
) -> Result<Step, Problem> {
    let mut data = Prepared::new(&job.preparation, reading)?;
    let earlier = || earlier.iter().copied();
    let checks: Vec<Arc<Check>> = earlier().filter_map(Results::check).cloned().collect();
    Ok(match &job.study {
        StudyOptions::Read => Step::done(Results::Read(data.reading)),
        StudyOptions::History(options) => {
            let planned = Check::plan(options, Arc::new(data))?;
            check(planned, &checks, |check| Step::done(Results::History(check)))
        }
        StudyOptions::Forecast(options) => {
            let request = Request::new(options, data)?;
            let fits: Vec<_> =
                earlier().filter_map(Results::forecasts).map(Forecasts::fits).collect();
            let needed = request.needed_check(options)?;
            let forecast = move |check: Option<Arc<Check>>| {
                let from = if check.is_some() { CHECK_DONE } else { 0.0 };
                Step::run(request.fits(check.as_deref(), &fits), from..1.0, |fits| {
                    Step::done(Results::Forecast(Forecasts::new(request, check, fits)))
                })
            };
            match needed {
                Some(planned) => check(planned, &checks, |check| forecast(Some(check))),
                None => forecast(None),
            }
        }
        StudyOptions::Explore(scope, options) => {
            let plan = ExplorePlan::new(options, &data);
            let earlier = earlier().filter_map(Results::explorations);
            let stage = EachSeries::new(plan, scope, data, Vec::new(), earlier)?;
            Step::run(stage, 0.0..1.0, |all| Step::done(Results::Explore(all)))
        }
        StudyOptions::Compare(scope, options) => {
            let (plan, notes) = ComparePlan::new(options, &data)?;
            let earlier = earlier().filter_map(Results::comparisons);
            let stage = EachSeries::new(plan, scope, data, notes, earlier)?;
            Step::run(stage, 0.0..1.0, |all| Step::done(Results::Compare(all)))
        }
        StudyOptions::Intraday(scope, options) => {
            let (plan, notes) = IntradayPlan::new(options, &mut data)?;
            let earlier = earlier().filter_map(|results| Some(results.intraday()?.0));
            let stage = EachSeries::new(plan, scope, data, notes, earlier)?;
            let levels = options.levels;
            Step::run(stage, 0.0..1.0, move |all| Step::done(Results::Intraday(all, levels)))
        }
    })
}

/// The cells, then the start dates, and then the advice.
fn check(
    mut planned: Check,
    earlier: &[Arc<Check>],
    then: impl FnOnce(Arc<Check>) -> Step + Send + 'static,
) -> Step {
    if let Some(same) = earlier.iter().find(|check| planned.is_same_as(check)) {
        return then(same.clone());
    }
    planned.take_over(earlier);
    Step::run(planned, 0.0..CELLS_DONE, |cells| {
        Step::run(Starts(cells), CELLS_DONE..CHECK_DONE, |starts| then(Arc::new(starts.advised())))
    })
}

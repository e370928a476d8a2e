//! The `forecast` study: each series' forecasts, prediction intervals and total.
//!
//! A history check runs first if its advice is wanted. Then each series is fitted on its own.
//! All that joins them or depends on a level is worked out afterwards, from the fits that are kept.

mod accuracy;
mod fit;
mod request;

use std::sync::Arc;

pub use accuracy::{Accuracy, Score};
pub(crate) use fit::{FitWork, Fits, SeriesFit};
use lookback_models::ErrorMeasure;
use lookback_series::{Input, Period};
pub(crate) use request::{ForecastOptions, Request};
use serde::{Deserialize, Serialize};

use crate::{
    history::Check,
    notes::{Caveat, Note, Skip},
    projection::{Bands, Calibrations, Levels},
};

/// With fewer values that are not zero, a forecast is little more than a guess.
const FEW_VALUES: usize = 4;

/// Why a series needs a look, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Warning {
    Failed,
    Ended,
    EndsEarly,
    SteppedDown,
    MissesSeason,
    WorseThanNaive,
    FewValues,
}

pub struct Forecasts {
    pub(crate) fits: Arc<Fits>,
    /// The check whose advice they follow.
    pub(crate) check: Option<Arc<Check>>,
    pub(crate) levels: Levels,
    pub(crate) measure: ErrorMeasure,
    /// The period after the file's last.
    pub(crate) end: Period,
    calibrations: Calibrations,
    accuracies: Vec<Option<Accuracy>>,
    plan_notes: Vec<Note>,
}

impl Forecasts {
    pub(crate) fn new(request: Request, check: Option<Arc<Check>>, fits: Fits) -> Self {
        let lacks_advice = request.wants_advice() && check.is_none();
        let Request { levels, measure, notes: mut plan_notes, .. } = request;
        if lacks_advice {
            plan_notes.push(Note::TooShortForAdvice);
        }
        let accuracy = |index: usize| {
            let holdout = fits.get(index)?.holdout.as_ref()?;
            Accuracy::new(holdout, &fits.data.series(index).values, measure, fits.data.season)
        };
        let errors = fits.iter().filter_map(|(_, fit)| fit.errors.as_ref());
        Self {
            calibrations: Calibrations::new(errors, levels),
            accuracies: (0..fits.data.len()).map(accuracy).collect(),
            end: fits.data.reading.dataset.periods().end,
            fits: fits.into(),
            check,
            levels,
            measure,
            plan_notes,
        }
    }

    pub(crate) fn fits(&self) -> Arc<Fits> {
        self.fits.clone()
    }

    pub(crate) fn bands<'a>(&'a self, fit: &'a SeriesFit) -> Bands<'a> {
        let distribution = &fit.projection.distribution;
        let widening = fit.errors.as_ref().map(|own| self.calibrations.widening(own, distribution));
        Bands { projection: &fit.projection, levels: self.levels, widening }
    }

    pub(crate) fn accuracy(&self, index: usize) -> Option<Accuracy> {
        self.accuracies[index]
    }

    /// The gravest first.
    pub(crate) fn warnings(&self, index: usize) -> impl Iterator<Item = Warning> {
        let series = self.fits.data.as_read(index);
        let fit = self.fits.get(index);
        let has_ended = matches!(self.fits.result(index), Some(Err(Skip::Ended(_))));
        let sales = series.present().filter(|&value| value != 0.0);
        let all = [
            (Warning::Failed, fit.is_none() && !has_ended),
            (Warning::Ended, has_ended),
            (Warning::EndsEarly, series.end() < self.end && !has_ended),
            (Warning::SteppedDown, fit.is_some_and(|fit| fit.stepped_down)),
            (Warning::MissesSeason, fit.is_some_and(|fit| fit.misses_season)),
            (
                Warning::WorseThanNaive,
                self.accuracy(index).is_some_and(Accuracy::is_worse_than_naive),
            ),
            (Warning::FewValues, sales.take(FEW_VALUES).count() < FEW_VALUES),
        ];
        all.into_iter().filter_map(|(warning, applies)| applies.then_some(warning))
    }

    pub(crate) fn notes(&self) -> Vec<Note> {
        let Fits { data, plan, .. } = &*self.fits;
        let takes_inputs = plan.fitting.takes_inputs();
        let has_inputs =
            takes_inputs && data.reading.dataset.inputs().iter().any(Input::is_regressor);
        let has_events = takes_inputs && !data.events.own.is_empty();
        let applies = |caveat: Caveat, fit: &SeriesFit| match caveat {
            Caveat::InputsUnused => has_inputs && !fit.projection.description.traits.inputs,
            Caveat::EventsUnused => has_events && !fit.projection.description.traits.events,
            Caveat::SteppedDown => fit.stepped_down,
            Caveat::SingleValue => fit.projection.training.len() == 1,
        };
        let mut notes = self.plan_notes.clone();
        for caveat in
            [Caveat::InputsUnused, Caveat::EventsUnused, Caveat::SteppedDown, Caveat::SingleValue]
        {
            let own = self.fits.iter().filter(|(_, fit)| applies(caveat, fit));
            let ids: Vec<String> = own.map(|(index, _)| data.series(index).id.clone()).collect();
            if !ids.is_empty() {
                notes.push(Note::OfSeries(caveat, ids));
            }
        }
        notes
    }
}

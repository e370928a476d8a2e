//! The `compare` study: models side by side, on a split in time order.
//!
//! Each model learns from the training part and is scored on the validation part. Only the winner
//! is refitted on both and scored on the test part, so that score took no part in any choice.

mod examine;

pub(crate) use examine::Examination;
use lookback_models::{
    ErrorMeasure, Family, Learner, ModelList, ModelSpec, Zeros,
    cross_validation::{Fold, RollingOrigin, Unscorable},
    smoothing::Esm,
};
use lookback_series::{OptionName as Name, Problem, Series};
use serde::{Deserialize, Serialize};

use crate::{
    backtest::{ALL_HISTORY, Backtest},
    each_series::Analysis,
    fitter::{Fitter, Fitting},
    history::usual_horizon,
    notes::{Note, Skip},
    options::{Reader, Rejections},
    prepare::Prepared,
};

const MOST_MODELS: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CompareOptions {
    models: Option<ModelList>,
    rejections: Rejections,
    back: Option<usize>,
    lead: usize,
    measure: Option<ErrorMeasure>,
}

impl CompareOptions {
    pub(crate) fn read(options: Reader) -> Result<Self, Problem> {
        Ok(Self {
            models: options.given(Name::Models)?,
            rejections: options.given(Name::Reject)?.unwrap_or_default(),
            back: options.given(Name::Back)?.filter(|&back| back > 0),
            lead: options.or_default(Name::Lead)?,
            measure: options.given(Name::Stat)?,
        })
    }

    pub(crate) fn models(&self) -> &[ModelSpec] {
        self.models.as_ref().map_or(&[], ModelList::models)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ComparePlan {
    /// At least one.
    pub fittings: Vec<Fitting>,
    back: Option<usize>,
    lead: usize,
    /// `None` leaves it to each series' zeros.
    measure: Option<ErrorMeasure>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Comparison {
    /// The periods of the validation part, and as many of the test part after it.
    pub back: usize,
    /// Of all its errors.
    pub measure: ErrorMeasure,
    /// The one that was due, if it could not rank forecasts of the validation part.
    pub replaced_measure: Option<ErrorMeasure>,
    /// One for each of the plan's models.
    pub candidates: Vec<Result<Candidate, Skip>>,
    pub chosen: usize,
    pub test: Scored,
    /// What the winner is measured against on the test part: the baseline, or the seasonal naive.
    pub reference: Scored,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Scored {
    pub forecast: Vec<f64>,
    pub error: Option<f64>,
}

impl Scored {
    fn new(backtest: &Backtest, forecast: &[f64], measure: ErrorMeasure) -> Self {
        let error = backtest.scorer(measure).ok().and_then(|scorer| scorer.error(forecast));
        Self { forecast: forecast.to_vec(), error }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Candidate {
    /// Of its one-step predictions of the training part.
    pub training_error: Option<f64>,
    pub validation: Scored,
    /// The simpler model that stood in for it on the training part.
    pub stepped_down_to: Option<ModelSpec>,
    pub examination: Examination,
}

fn usual_models(season: usize) -> Vec<ModelSpec> {
    let smoothing = if season > 1 { Esm::AddWinters } else { Esm::DampTrend };
    let families =
        [Family::Auto, Family::Esm(smoothing), Family::AutoArima, Family::Learned(Learner::Ridge)];
    families.map(ModelSpec::from).into()
}

impl ComparePlan {
    pub(crate) fn new(
        options: &CompareOptions,
        data: &Prepared,
    ) -> Result<(Self, Vec<Note>), Problem> {
        let models = match options.models() {
            [] => usual_models(data.season),
            named => named.to_vec(),
        };
        if models.len() > MOST_MODELS {
            let message = format!(
                "At most {MOST_MODELS} models can be compared. To choose among more, use the model select."
            );
            return Err(Problem::at(Name::Models, message));
        }
        let fitting =
            |model| Fitting::new(model, data).rejecting(&options.rejections, Name::Reject, data);
        let fittings = models.into_iter().map(fitting).collect::<Result<_, _>>()?;
        let measure = options.measure;
        let mut notes = data.notes.clone();
        notes.extend(data.exclusion_note());
        if measure.is_none() && data.zeros().zeros > 0 {
            notes.push(Note::MeasureBySeries);
        }
        Ok((Self { fittings, back: options.back, lead: options.lead, measure }, notes))
    }

    /// The measure that is `due`, or an unscaled one where that has nothing to divide by.
    fn ranking_measure(&self, due: ErrorMeasure, series: &Series, fold: &Fold) -> ErrorMeasure {
        let can_rank = match fold.scorer(&series.values, due, self.fittings[0].season) {
            Ok(_) => {
                let has_sales =
                    series.values[fold.scored.clone()].iter().any(|one| one.abs() > 0.0);
                has_sales || !due.is_percent()
            }
            Err(Unscorable::ZeroActuals | Unscorable::ZeroScale) => false,
            // No other measure would do better.
            Err(Unscorable::NoActuals) => return due,
        };
        if can_rank {
            due
        } else if due == ErrorMeasure::Mase {
            ErrorMeasure::Mae
        } else {
            ErrorMeasure::Rmse
        }
    }

    fn candidate(
        &self,
        fitting: &Fitting,
        backtest: &Backtest,
        series: &Series,
        measure: ErrorMeasure,
    ) -> Result<Candidate, Skip> {
        let mut fitter = fitting.fitter();
        let fit = backtest.fit(&mut fitter, ALL_HISTORY)?;
        let fitted = fit.fitted();
        let training = &series.values[backtest.fold.training(fitted.len())];
        let scorer = backtest.scorer(measure).ok();
        Ok(Candidate {
            training_error: scorer.and_then(|scorer| scorer.error_on(training, &fitted)),
            validation: Scored::new(backtest, fit.forecast(), measure),
            stepped_down_to: Some(fit.used()).filter(|&used| fitting.model.stepped_down_to(used)),
            examination: Examination::new(&mut fitter, series, self.lead)?,
        })
    }
}

impl Analysis for ComparePlan {
    type Finding = Comparison;

    fn cost(&self, series: &Series) -> f64 {
        self.fittings.iter().map(|fitting| 4.0 * fitting.cost(series.values.len())).sum()
    }

    fn analyse(&self, series: &Series) -> Result<Comparison, Skip> {
        let length = series.values.len();
        let usual = usual_horizon(self.fittings[0].calendar).min(length / 4).max(1);
        let back = self.back.unwrap_or(usual);
        let [validation, test] =
            [back, 0].map(|shift| RollingOrigin::new(back).fold(length, shift));
        let (validation, test) = validation
            .zip(test)
            .ok_or(Skip::TooShortToSplit { has: length, held_out: 2 * back })?;

        let due = self.measure.unwrap_or_else(|| Zeros::since_launch(&series.values).measure());
        let measure = self.ranking_measure(due, series, &validation);

        let candidate = |fitting: &Fitting| {
            let backtest = Backtest::new(fitting, series, validation.clone());
            self.candidate(fitting, &backtest, series, measure)
        };
        let candidates: Vec<_> = self.fittings.iter().map(candidate).collect();
        let errors = candidates.iter().enumerate().filter_map(|(index, candidate)| {
            Some((index, candidate.as_ref().ok()?.validation.error?))
        });
        let Some((chosen, _)) = errors.min_by(|a, b| a.1.total_cmp(&b.1)) else {
            let first_failure = candidates.into_iter().next().and_then(Result::err);
            return Err(first_failure.unwrap_or(Skip::NothingToScore(measure)));
        };

        let winner = &self.fittings[chosen];
        let test = Backtest::new(winner, series, test);
        let tested = |mut fitter: Fitter| {
            let fit = test.fit(&mut fitter, ALL_HISTORY);
            fit.map(|fit| Scored::new(&test, fit.forecast(), measure)).unwrap_or_default()
        };
        let reference = match series.baseline() {
            Some(baseline) => {
                Scored::new(&test, &baseline.values[test.fold.scored.clone()], measure)
            }
            None => tested(winner.naive()),
        };
        Ok(Comparison {
            back,
            measure,
            replaced_measure: (measure != due).then_some(due),
            candidates,
            chosen,
            test: tested(winner.fitter()),
            reference,
        })
    }
}

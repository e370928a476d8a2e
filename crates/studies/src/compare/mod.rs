//! The `compare` study: models side by side, on a split in time order.
//!
//! Each model learns from the training part and is scored on the validation part. Only the winner
//! is refitted on both and scored on the test part, so that score took no part in any choice.

mod examine;
mod remedies;

pub use examine::Examination;
use lookback_models::{ErrorMeasure, Family, ModelSpec};
use lookback_series::{Dataset, Series};
pub use remedies::Remedy;
use serde::{Deserialize, Serialize};

use crate::{Fitting, Job, Problem, fitter::Fitter};

const MOST_MODELS: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Design {
    fitting: Fitting,
    models: Vec<ModelSpec>,
    back: Option<usize>,
    lead: usize,
    stat: Option<ErrorMeasure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub id: String,
    pub text: String,
    /// How the winner did on the test part.
    pub test_text: String,
    pub dates: Vec<String>,
    pub values: Vec<f64>,
    /// The periods of the validation part, and as many of the test part after it.
    pub back: usize,
    pub stat: ErrorMeasure,
    pub models: Vec<Candidate>,
    /// Among `models`.
    pub chosen: usize,
    pub test: Scored,
    /// What the winner is measured against on the test part: the baseline, or the seasonal naive.
    pub reference_name: String,
    pub reference: Scored,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    pub forecast: Vec<f64>,
    pub error: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub model: String,
    /// Why it could not be fitted.
    pub problem: Option<String>,
    /// Of its one-step predictions of the training part.
    pub training_error: Option<f64>,
    pub validation: Scored,
    /// Given only where another model's can be compared with it: one of the same `aic_group`.
    pub aic: Option<f64>,
    pub aic_group: Option<char>,
    /// The simpler model that stood in for it on the training part.
    pub stepped_down_to: Option<String>,
    /// The model fitted to all the data.
    pub fit: Option<Examination>,
}

impl Candidate {
    /// Its name, with the model that really ran if that is another.
    pub fn label(&self) -> String {
        self.stepped_down_to
            .as_ref()
            .map_or(self.model.clone(), |used| format!("{} (as {used})", self.model))
    }

    /// As "-483.4 (a)".
    pub fn criterion(&self) -> Option<String> {
        Some(format!("{} ({})", lookback_series::words::decimals(self.aic?, 1), self.aic_group?))
    }
}

/// The models compared when none is named.
pub fn usual_models(season: usize) -> Vec<ModelSpec> {
    let smoothing = if season > 1 { "addwinters" } else { "damptrend" };
    ["auto", smoothing, "arima", "ridge"].into_iter().filter_map(|name| name.parse().ok()).collect()
}

impl Design {
    pub(crate) fn new(job: &Job, dataset: &Dataset) -> Result<Self, Problem> {
        let fitting = Fitting::new(job, dataset);
        let models = job
            .models
            .as_ref()
            .map_or_else(|| usual_models(fitting.season), |list| list.models().to_vec());
        if models.len() > MOST_MODELS {
            return Err(Problem::at(
                "models",
                format!(
                    "At most {MOST_MODELS} models can be compared. To choose among more, use the model select."
                ),
            ));
        }
        Ok(Self {
            fitting,
            models,
            back: job.back.filter(|&back| back > 0),
            lead: job.lead(),
            stat: job.stat,
        })
    }

    pub(crate) fn cost(&self, series: &Series) -> f64 {
        self.models.iter().map(|model| 4.0 * self.fitting.cost(*model, series.values.len())).sum()
    }

    pub(crate) fn compare(&self, series: &Series) -> Result<Comparison, String> {
        let (length, calendar) = (series.values.len(), self.fitting.calendar);
        let mut series = series.clone();
        self.fitting.complete_inputs(&mut series, length + self.lead);
        let series = &series;
        let periods =
            |count| calendar.interval.periods(count).replacen("1 ", "", usize::from(count == 1));
        let back =
            self.back.unwrap_or(crate::history::usual_horizon(calendar).min(length / 4).max(1));
        if length <= 2 * back {
            return Err(format!(
                "a split needs more than {}, and it has {length}",
                periods(2 * back)
            ));
        }
        let split = Split::new(series, back, self.stat, self.fitting.season);
        let mut models: Vec<Candidate> =
            self.models.iter().map(|&model| self.candidate(model, &split)).collect();
        share_criteria(&mut models);
        let scored = models
            .iter()
            .enumerate()
            .filter_map(|(index, model)| Some((index, model.validation.error?)));
        let (chosen, least) = scored.min_by(|a, b| a.1.total_cmp(&b.1)).ok_or_else(|| {
            models[0].problem.clone().unwrap_or(format!(
                "its validation part has no values that {} can score",
                split.stat.name()
            ))
        })?;
        let tested = |mut fitter: Fitter| {
            let fit = fitter.fit(series, 0..length - back, back);
            fit.map(|fit| split.score(length - back, fit.forecast())).unwrap_or_default()
        };
        let (test, (reference_name, reference)) = (
            tested(self.fitting.fitter_of(self.models[chosen])),
            match self.fitting.baseline(series) {
                Some((name, values)) => {
                    (name.into(), split.score(length - back, &values[length - back..length]))
                }
                None => (self.fitting.reference_name(), tested(self.fitting.reference())),
            },
        );
        let (winner, stat) = (models[chosen].label(), split.stat);
        let text = match models.len() {
            1 => format!(
                "In validation, the {} of {winner} is {}.",
                stat.name(),
                stat.display(least)
            ),
            all => format!(
                "Of {all} models, {winner} does best in validation: {} {}.",
                stat.name(),
                stat.display(least)
            ),
        };
        let test_text = match (test.error, reference.error) {
            (Some(own), Some(other)) if other > 0.0 => format!(
                "On the last {}, which took no part in the choice, it scores {}: {:.0}% {} error than \"{reference_name}\" ({}).{}",
                periods(back),
                stat.display(own),
                100.0 * (own / other - 1.0).abs(),
                if own <= other { "less" } else { "more" },
                stat.display(other),
                if own > other {
                    " So none of these models has shown that it is worth using."
                } else {
                    ""
                }
            ),
            (Some(own), _) => format!(
                "On the last {}, which took no part in the choice, it scores {}.",
                periods(back),
                stat.display(own)
            ),
            (None, _) => format!("It could not be scored on the last {}.", periods(back)),
        };
        Ok(Comparison {
            id: series.id.clone(),
            text,
            test_text,
            dates: calendar.labels(series.start, length),
            values: series.values.clone(),
            back,
            stat,
            models,
            chosen,
            test,
            reference_name,
            reference,
        })
    }

    fn candidate(&self, model: ModelSpec, split: &Split) -> Candidate {
        let (mut fitter, series) = (self.fitting.fitter_of(model), split.series);
        let mut candidate = Candidate {
            model: model.to_string(),
            problem: None,
            training_error: None,
            validation: Scored::default(),
            aic: None,
            aic_group: None,
            stepped_down_to: None,
            fit: None,
        };
        let validated = fitter.fit(series, 0..split.training, split.back).map(|fit| {
            let fitted = fit.fitted();
            candidate.stepped_down_to =
                model.stepped_down_to(fit.used()).then(|| fit.used().to_string());
            (
                split.score(split.training - fitted.len(), &fitted).error,
                split.score(split.training, fit.forecast()),
            )
        });
        match validated.and_then(|scores| Ok((scores, self.examine(&mut fitter, model, series)?))) {
            Ok((scores, fit)) => {
                ((candidate.training_error, candidate.validation), candidate.fit) =
                    (scores, Some(fit))
            }
            Err(error) => candidate.problem = Some(error.to_string()),
        }
        candidate
    }
}

struct Split<'a> {
    series: &'a Series,
    training: usize,
    back: usize,
    stat: ErrorMeasure,
    scale: f64,
}

impl<'a> Split<'a> {
    fn new(series: &'a Series, back: usize, stat: Option<ErrorMeasure>, season: usize) -> Self {
        let training = series.values.len() - 2 * back;
        // Percentages say little of values that touch or cross zero.
        let is_positive = !series.values[..training + back].iter().any(|&value| value <= 0.0);
        let stat =
            stat.unwrap_or(if is_positive { ErrorMeasure::Mape } else { ErrorMeasure::Rmse });
        Self { series, training, back, stat, scale: stat.scale(&series.values[..training], season) }
    }

    /// A forecast of the periods `from` a position on.
    fn score(&self, from: usize, forecast: &[f64]) -> Scored {
        let error = self.stat.of(&self.series.values[from..], forecast) / self.scale;
        Scored { forecast: forecast.to_vec(), error: error.is_finite().then_some(error) }
    }
}

/// Likelihoods compare only when they are of the same numbers: after the same transform, and the
/// same differences or diffuse states. Each such group gets a letter.
fn share_criteria(models: &mut [Candidate]) {
    let basis = |candidate: &Candidate| {
        let fit = candidate.fit.as_ref()?;
        let used: ModelSpec = fit.model.parse().ok()?;
        let differences = if let Family::Arima(spec) = used.family {
            Some((spec.order[1], spec.seasonal[1]))
        } else {
            None
        };
        Some((used.transform, differences, fit.likelihood?.residuals))
    };
    let bases: Vec<_> = models.iter().map(basis).collect();
    let mut groups = Vec::new();
    for (model, own) in models
        .iter_mut()
        .zip(&bases)
        .filter(|(_, own)| own.is_some() && bases.iter().filter(|other| other == own).count() > 1)
    {
        groups.extend((!groups.contains(&own)).then_some(own));
        model.aic_group =
            groups.iter().zip('a'..).find(|(group, _)| **group == own).map(|(_, letter)| letter);
        model.aic = model.fit.as_ref().and_then(|fit| Some(fit.likelihood?.aic));
    }
}

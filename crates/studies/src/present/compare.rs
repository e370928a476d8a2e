//! Models side by side, with their dates and sentences.

use lookback_models::{ErrorMeasure, Family, Likelihood, numeric::correlation::Correlations};
use lookback_series::{
    Calendar, Problem, Series,
    words::{decimals, p_value},
};
use serde::{Deserialize, Serialize};

use super::{
    Component, CorrelationWords, DatedOutlier, Features, FittedModel, Member, Parameter, Remedy,
    SeriesReport, remedies,
};
use crate::{
    compare::{self, ComparePlan},
    fitter::Fitting,
    notes::Skip,
    projection::{Bands, Intervals, Levels},
    run::{Results, Run},
};

/// The study has no option for them.
const LEVELS: Levels = Levels { level: 95.0, service: 95.0 };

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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Examination {
    /// The model really fitted.
    pub model: String,
    pub verdict: String,
    /// Whether the residuals pass for white noise, if they can be tested.
    pub adequate: Option<bool>,
    pub parameters: Vec<Parameter>,
    pub remedies: Vec<Remedy>,
    /// A smoothing model's ARIMA equivalent, in words.
    pub equivalent: Option<String>,
    pub likelihood: Option<Likelihood>,
    pub components: Vec<Component>,
    pub outliers: Vec<DatedOutlier>,
    /// Whether the outliers' sizes are percentages.
    pub in_percent: bool,
    pub members: Vec<Member>,
    /// The latest rows that a learned model saw, with `first` as a position in the series.
    pub features: Option<Features>,
    /// On the model's own scale. Like the components, they end with the series.
    pub residuals: Vec<f64>,
    pub correlations: Correlations,
    pub words: CorrelationWords,
    /// The forecast from the series' end. It is empty if `no_forecast` gives a reason.
    pub dates: Vec<String>,
    pub forecast: Vec<f64>,
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
    pub no_forecast: Option<String>,
}

impl Run {
    pub fn comparisons(&self) -> Result<SeriesReport<Comparison>, Problem> {
        let all = self.result(Results::comparisons)?;
        SeriesReport::new(all, |index, found| {
            Comparison::new(found, &all.series(index), &all.analysis)
        })
    }
}

impl From<&compare::Scored> for Scored {
    fn from(scored: &compare::Scored) -> Self {
        Self { forecast: scored.forecast.clone(), error: scored.error }
    }
}

impl Comparison {
    fn new(found: &compare::Comparison, series: &Series, plan: &ComparePlan) -> Self {
        let calendar = plan.fittings[0].calendar;
        let each = found.candidates.iter().zip(&plan.fittings).zip(aic_groups(found));
        let candidate = |((found, fitting), group)| Candidate::new(found, fitting, group);
        let naive = plan.fittings[0].naive_name();
        let mut comparison = Self {
            id: series.id.clone(),
            text: String::new(),
            test_text: String::new(),
            dates: calendar.labels(series.periods()),
            values: series.values.clone(),
            back: found.back,
            stat: found.measure,
            models: each.map(candidate).collect(),
            chosen: found.chosen,
            test: (&found.test).into(),
            reference_name: series.baseline().map_or(naive, |baseline| &baseline.name).into(),
            reference: (&found.reference).into(),
        };
        comparison.text = comparison.validation_sentence();
        if let Some(replaced) = found.replaced_measure {
            comparison.text += &format!(" {} has nothing to divide by there.", replaced.name());
        }
        comparison.test_text = comparison.test_sentence(calendar);
        comparison
    }

    fn validation_sentence(&self) -> String {
        let winner = self.models[self.chosen].label();
        let measure = self.stat.name();
        let error = self.models[self.chosen].validation.error.map(|error| self.stat.display(error));
        let error = error.unwrap_or_default();
        match self.models.len() {
            1 => format!("In validation, the {measure} of {winner} is {error}."),
            all => format!("Of {all} models, {winner} does best in validation: {measure} {error}."),
        }
    }

    fn test_sentence(&self, calendar: Calendar) -> String {
        let interval = calendar.interval;
        let last =
            if self.back == 1 { interval.unit().into() } else { interval.periods(self.back) };
        let Some(own) = self.test.error else {
            return format!("It could not be scored on the last {last}.");
        };
        let score = format!(
            "On the last {last}, which took no part in the choice, it scores {}",
            self.stat.display(own)
        );
        let Some(other) = self.reference.error.filter(|&other| other > 0.0) else {
            return format!("{score}.");
        };
        let (direction, conclusion) = if own <= other {
            ("less", "")
        } else {
            ("more", " So none of these models has shown that it is worth using.")
        };
        format!(
            "{score}: {:.0}% {direction} error than \"{}\" ({}).{conclusion}",
            100.0 * (own / other - 1.0).abs(),
            self.reference_name,
            self.stat.display(other)
        )
    }
}

impl Candidate {
    fn new(
        found: &Result<compare::Candidate, Skip>,
        fitting: &Fitting,
        aic_group: Option<char>,
    ) -> Self {
        let model = fitting.model.to_string();
        let found = match found {
            Ok(found) => found,
            Err(reason) => {
                return Self {
                    model,
                    problem: Some(reason.in_words(fitting.calendar)),
                    ..Self::default()
                };
            }
        };
        let likelihood = found.examination.projection.description.likelihood;
        Self {
            model,
            problem: None,
            training_error: found.training_error,
            validation: (&found.validation).into(),
            aic: aic_group.and(likelihood).map(|likelihood| likelihood.aic),
            aic_group,
            stepped_down_to: found.stepped_down_to.map(|used| used.to_string()),
            fit: Some(Examination::new(&found.examination, fitting)),
        }
    }

    /// Its name, with the model that really ran if that is another.
    pub fn label(&self) -> String {
        match &self.stepped_down_to {
            Some(used) => format!("{} (as {used})", self.model),
            None => self.model.clone(),
        }
    }

    /// As "-483.4 (a)".
    pub fn criterion(&self) -> Option<String> {
        Some(format!("{} ({})", decimals(self.aic?, 1), self.aic_group?))
    }
}

impl Examination {
    fn new(found: &compare::Examination, fitting: &Fitting) -> Self {
        let Fitting { calendar, season, .. } = *fitting;
        let projection = &found.projection;
        let model = FittedModel::new(projection, calendar, |period| calendar.label(period));
        let mut examination = Self {
            model: projection.used.to_string(),
            verdict: adequacy(found),
            adequate: found.is_adequate(),
            parameters: model.parameters,
            remedies: remedies::of(projection.used, &projection.description),
            equivalent: remedies::equivalent(projection.used, &projection.description, season),
            likelihood: model.likelihood,
            components: model.components,
            outliers: model.outliers,
            in_percent: model.reasons.in_percent,
            members: model.members,
            features: found.features.as_ref().map(Features::new),
            residuals: found.residuals.clone(),
            correlations: found.correlations.clone(),
            words: CorrelationWords::new(&found.correlations, season, "residuals"),
            dates: Vec::new(),
            forecast: Vec::new(),
            lower: Vec::new(),
            upper: Vec::new(),
            no_forecast: found.no_forecast.as_ref().map(|reason| reason.in_words(calendar)),
        };
        if found.no_forecast.is_none() {
            examination.dates = calendar.labels(projection.periods);
            examination.forecast = projection.forecast.clone();
            Intervals { lower: examination.lower, upper: examination.upper } =
                Bands::of_model(projection, LEVELS).outer();
        }
        examination
    }
}

fn adequacy(found: &compare::Examination) -> String {
    let Some(p) = found.p_value().map(p_value) else {
        return "There are too few residuals, or they are too alike, to tell whether the model is adequate.".into();
    };
    if found.is_adequate() == Some(true) {
        format!("The model is adequate: its residuals pass for white noise (p {p}).")
    } else {
        format!(
            "The model is not adequate: its residuals still hold a pattern (p {p}), which another model may use."
        )
    }
}

/// Likelihoods compare only when they are of the same numbers: after the same transform, and the
/// same differences or diffuse states. Each such group of several candidates gets a letter.
fn aic_groups(found: &compare::Comparison) -> Vec<Option<char>> {
    let basis = |candidate: &Result<compare::Candidate, Skip>| {
        let projection = &candidate.as_ref().ok()?.examination.projection;
        let differences = match projection.used.family {
            Family::Arima(spec) => Some((spec.order[1], spec.seasonal[1])),
            _ => None,
        };
        Some((projection.used.transform, differences, projection.description.likelihood?.residuals))
    };
    let bases: Vec<_> = found.candidates.iter().map(basis).collect();
    let mut groups = Vec::new();
    for basis in bases.iter().flatten() {
        let is_shared = bases.iter().flatten().filter(|other| *other == basis).count() > 1;
        if is_shared && !groups.contains(basis) {
            groups.push(*basis);
        }
    }
    let letter =
        |own: &Option<_>| groups.iter().zip('a'..).find(|(group, _)| Some(**group) == *own);
    bases.iter().map(|own| letter(own).map(|(_, letter)| letter)).collect()
}

//! A forecast in plain words.

use lookback_models::{Description, ErrorMeasure, Family};
use lookback_series::{
    Calendar, Unlike,
    words::{count, decimals, list, number},
};

use super::Kind;
use crate::forecast::{Accuracy, Forecasts, Score, SeriesFit};

/// What the model does.
pub(super) fn explanation(fit: &SeriesFit, calendar: Calendar) -> String {
    let model = fit.projection.used;
    let kind = Kind::of(&fit.projection);
    let history = calendar.duration(fit.projection.training.len());
    let Description { traits, members, .. } = &fit.projection.description;
    if kind == Kind::Intermittent && members.len() == 1 {
        return "Nothing has sold for a long time, so the forecast is zero.".into();
    } else if kind == Kind::Intermittent {
        return format!(
            "Demand comes only now and then, and nothing shows when. So the forecast is flat: the average rate in {history}, with recent periods counting most."
        );
    }
    let found = [
        (true, "the recent level"),
        (traits.trend, "a trend"),
        (traits.seasonal, "a seasonal pattern"),
        (traits.events, "holidays or events"),
        (traits.inputs, "the inputs"),
    ];
    let follows =
        list(found.into_iter().filter(|(is_found, _)| *is_found).map(|(_, part)| part), 5);
    let subject = match kind {
        Kind::Calendar => "The calendar model".into(),
        Kind::Ensemble => format!("A blend of {} simple forecasts", members.len()),
        _ => format!("The model {model}"),
    };
    let mut text = format!("{subject} learnt from {history}. It follows {follows}.");
    if traits.outliers {
        text += " One-off spikes and jumps in level were set aside first.";
    }
    if fit.is_flat {
        text += " The forecast is flat because ";
        text += if matches!(model.family, Family::Auto | Family::AutoArima) {
            "this history shows no trend or season that stands out from its noise."
        } else if traits.trend || traits.seasonal {
            "what it found of those is next to nothing."
        } else {
            "this model has no trend or season."
        };
    }
    text
}

/// Completes "it was".
fn record(score: Score, measure: ErrorMeasure) -> Option<String> {
    let error = measure.display(score.error?);
    let miss = match measure {
        ErrorMeasure::Mape | ErrorMeasure::Mae => format!("off by {error} on average"),
        ErrorMeasure::Wape => format!("off by {error} of the volume"),
        ErrorMeasure::Smape | ErrorMeasure::Rmse => format!("off by {error} ({})", measure.name()),
        ErrorMeasure::Mase | ErrorMeasure::Rmsse => {
            format!("off by {error} times the usual change from season to season")
        }
    };
    let Some(bias) = score.bias else { return Some(miss) };
    let side = if bias < 0.0 { "low" } else { "high" };
    Some(format!("{miss}, and {}% too {side} in total", decimals(bias.abs(), 1)))
}

impl Forecasts {
    /// How a series' model did on periods that it had not seen.
    pub(super) fn track_record(&self, index: usize) -> String {
        let fitting = &self.fits.plan.fitting;
        let tested = |Accuracy { periods, measure, model, naive }| {
            Some(format!(
                "Tested on the last {}, it was {}. The simple rule \"{}\" was {}.",
                fitting.calendar.duration(periods),
                record(model, measure)?,
                fitting.naive_name(),
                record(naive, measure)?
            ))
        };
        self.accuracy(index).and_then(tested).unwrap_or_else(|| {
            "It could not be tested on unseen periods: there is too little history, or too little changes in it.".into()
        })
    }

    /// The number and the sum of the totals of the series that are forecast from the file's end, or of the others.
    fn sum(&self, are_current: bool) -> (usize, f64) {
        let origin = self.end - self.fits.plan.back;
        let own = self
            .fits
            .iter()
            .filter(|(_, fit)| (fit.projection.periods.start == origin) == are_current);
        (own.clone().count(), own.map(|(_, fit)| fit.projection.total()).sum())
    }

    /// With what it leaves out, if anything.
    pub(super) fn headline(&self) -> (String, Option<String>) {
        let plan = &self.fits.plan;
        let [current, earlier] = [true, false].map(|are_current| self.sum(are_current));
        let unlike = self.fits.data.reading.dataset.unlike;
        if let Some(unlike) = unlike.filter(|_| current.0 + earlier.0 > 1) {
            return self.headline_without_total(unlike, current.0 + earlier.0);
        }
        let (series, total) = if current.0 > 0 { current } else { earlier };
        let horizon = self.horizon();
        let mut headline = if unlike == Some(Unlike::Rates) {
            format!("The forecast for {horizon} averages {}", number(total / plan.lead as f64))
        } else {
            format!("The forecast for {horizon} adds up to {}", number(total))
        };
        if self.fits.data.len() > 1 {
            headline += &format!(", across {}", count(series, "series"));
        }
        let left_out = (earlier.0 > 0 && current.0 > 0).then(|| {
            format!(
                "That leaves out {} with an earlier end, forecast from there at {} in all.",
                count(earlier.0, "series"),
                number(earlier.1)
            )
        });
        (headline + ".", left_out)
    }

    fn headline_without_total(&self, unlike: Unlike, series: usize) -> (String, Option<String>) {
        let why = match unlike {
            Unlike::Rates => "rates and levels do not add up",
            Unlike::Measures => "the series measure different things",
            Unlike::Nested => "some of the series contain others",
        };
        let headline = format!("{} are forecast for {}.", count(series, "series"), self.horizon());
        (headline, Some(format!("There is no total, because {why}.")))
    }

    fn horizon(&self) -> String {
        let plan = &self.fits.plan;
        let next = if plan.back == 0 { "the next " } else { "" };
        format!("{next}{}", plan.fitting.calendar.duration(plan.lead))
    }

    pub(super) fn about_totals(&self) -> String {
        let plan = &self.fits.plan;
        format!(
            "Totals over {}, with their {}% range. The stock covers the total with a chance of {}%. Errors are {} on periods that the model had not seen; the simple rule is \"{}\".",
            plan.fitting.calendar.duration(plan.lead),
            self.levels.level,
            self.levels.service,
            self.measure.name(),
            plan.fitting.naive_name()
        )
    }
}

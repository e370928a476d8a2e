//! Notes, and the reasons for skipping a series, in words.

use lookback_models::{
    ErrorMeasure, Family, FitError, ModelSpec, Zeros, cross_validation::Unscorable,
};
use lookback_series::{
    Calendar, InputRole, Span,
    words::{count, grouped, list, quoted},
};
use lookback_tables::Reading;

use super::model::fit_error;
use crate::{
    notes::{Caveat, Note, Skip, Unscored},
    prepare::Prepared,
};

pub(super) fn in_words(notes: &[Note], calendar: Calendar) -> Vec<String> {
    notes.iter().map(|note| note.in_words(calendar)).collect()
}

/// The decisions come first, so that a script that shows only notes hides no guess.
pub(super) fn of_reading(reading: &Reading) -> Vec<String> {
    let decisions = reading.decisions.iter().map(|one| one.in_words(reading.dataset.calendar));
    decisions.chain(reading.notes.iter().cloned()).collect()
}

/// After those on how the file was read.
pub(super) fn with_reading(notes: &[Note], data: &Prepared) -> Vec<String> {
    [of_reading(&data.reading), in_words(notes, data.calendar())].concat()
}

fn some_ids(ids: &[String]) -> String {
    list(ids.iter().map(|id| quoted(id)), 3)
}

impl Note {
    fn in_words(&self, calendar: Calendar) -> String {
        match self {
            Self::UnknownSeries(ids) => {
                format!(
                    "There are settings for {}, but the file has no such series.",
                    some_ids(ids)
                )
            }
            Self::ExclusionsOutsideFile => {
                "Some of the periods to leave out lie outside the file's dates, and change nothing."
                    .into()
            }
            Self::PartialClosures(spans) => partial_closures(spans, calendar),
            Self::Excluded(values) => format!(
                "The periods to leave out hide {} from the models and from the errors.",
                count(*values, "value")
            ),
            Self::InputsUnused(model) => format!(
                "The model {model} does not use inputs. Those that do are auto, calendar, ARIMA, UCM and the learned models."
            ),
            Self::SelectionUnused => "SELLIST and HOLDOUT apply only to the model select.".into(),
            Self::EventsWithoutDates => {
                "The file has no dates, so holidays and events are not used.".into()
            }
            Self::EventsUnused(model) => {
                format!("The model {model} does not use holidays or events.")
            }
            Self::MeasureForZeros(zeros) => measure_for(*zeros),
            Self::MeasureBySeries => {
                "MAPE cannot score a zero. So a series with a few zeros is scored by WAPE, all misses as a share of all actuals, and one with many by RMSSE, where 1 is as good as repeating the last season.".into()
            }
            Self::ZerosPassedOver(Zeros { zeros, values }) => format!(
                "MAPE cannot score an actual of zero, so it passes over {} of the {} scored actuals.",
                grouped(*zeros),
                grouped(*values)
            ),
            Self::ShortFolds { used, usual } => format!(
                "The series are short, so each test forecasts {} instead of {}.",
                calendar.duration(*used),
                calendar.duration(*usual)
            ),
            Self::FoldsLeftOut(times, reason) => format!(
                "Left out {} at every length, because {}.",
                count(*times, "test"),
                reason.in_words()
            ),
            Self::WindowsCut { windows, from } => format!(
                "{} of {} or more reached past the start of the series, and were cut there.",
                count(*windows, "window"),
                calendar.duration(*from)
            ),
            Self::SteppedDown { asked, season, used } => stepped_down(*asked, *season, used),
            Self::TooShortForAdvice => {
                "The series are too short for a history check, so all history is used.".into()
            }
            Self::HistoryIsYear(year) => format!(
                "The history starts with the year {year}. For the last {}, write \"{year} periods\".",
                calendar.interval.periods(*year)
            ),
            Self::OfSeries(caveat, ids) => {
                format!("{} {}: {}.", count(ids.len(), "series"), caveat.in_words(), some_ids(ids))
            }
        }
    }
}

fn partial_closures(spans: &[Span], calendar: Calendar) -> String {
    let unit = calendar.interval.unit();
    let starts = list(spans.iter().map(|span| span.first.in_words()), 3);
    if spans.len() == 1 {
        format!(
            "The closure from {starts} covers no whole {unit}, so it is an ordinary event, and sets no forecast to zero."
        )
    } else {
        format!(
            "The closures from {starts} cover no whole {unit}, so they are ordinary events, and set no forecast to zero."
        )
    }
}

fn measure_for(zeros: Zeros) -> String {
    if zeros.measure() == ErrorMeasure::Rmsse {
        return format!(
            "{:.0}% of the values are zero, which MAPE cannot score, so the error is RMSSE: 1 is as good as repeating the last season.",
            100.0 * zeros.share()
        );
    }
    format!(
        "MAPE cannot score the {} of zero, so the error is WAPE: all misses as a share of all actuals.",
        count(zeros.zeros as usize, "value")
    )
}

fn stepped_down(asked: ModelSpec, season: usize, used: &[(ModelSpec, usize)]) -> String {
    let mut named: Vec<(String, usize)> =
        used.iter().map(|(model, fits)| (model.to_string(), *fits)).collect();
    named.sort();
    let models = match named.as_slice() {
        [(only, _)] => only.clone(),
        all => {
            list(all.iter().map(|(model, fits)| format!("{model} ({})", grouped(*fits as u64))), 4)
        }
    };
    let why = if season == 1 {
        "The data has no season, and each other part of a model needs values of its own"
    } else if matches!(asked.family, Family::Esm(_)) {
        "A season needs one full cycle of history, and a trend two more values"
    } else {
        "A season needs more than a full cycle of history, and each coefficient a value"
    };
    let fits = count(used.iter().map(|(_, fits)| fits).sum(), "fit");
    format!("{fits} stepped down from {asked} to {models}. {why}.")
}

impl Caveat {
    fn in_words(self) -> &'static str {
        match self {
            Self::InputsUnused => "got a model that does not use the inputs",
            Self::EventsUnused => "got a model in which the events play no part",
            Self::SteppedDown => {
                "could not support the whole model, and stepped down to a simpler one"
            }
            Self::SingleValue => "had a single value, so the limits are only a cautious guess",
        }
    }
}

impl Unscored {
    /// Completes "left out because".
    fn in_words(self) -> &'static str {
        match self {
            Self::Pending => "the check did not finish",
            Self::TooShort => "the series starts too late for the shift",
            Self::Unscorable(Unscorable::NoActuals) => "the scored periods are all missing",
            Self::Unscorable(Unscorable::ZeroActuals) => {
                "the scored periods are all zero, which has no percentage error"
            }
            Self::Unscorable(Unscorable::ZeroScale) => {
                "the history is all zero or a single value, which gives the error no scale"
            }
            Self::NoFit(FitError::Empty) => "the shortest history holds only missing values",
            Self::NoFit(error) => fit_error(error),
        }
    }
}

impl Skip {
    /// Completes "skipped because".
    pub(super) fn in_words(&self, calendar: Calendar) -> String {
        match self {
            Self::NoFit(error) => fit_error(*error).into(),
            Self::Unscored(reason) => reason.in_words().into(),
            Self::BadSetting { option, message } => format!(
                "its own setting {} cannot be used. {}",
                quoted(option.keyword()),
                message.trim_end_matches('.')
            ),
            Self::MissingInput { name, role, periods } => {
                let (role, remedy) = if *role == InputRole::Baseline {
                    ("baseline", "go without the baseline")
                } else {
                    ("input", "have the inputs forecast (futureinputs)")
                };
                format!(
                    "the {role} {} has no value for {}. Add rows with its future values, forecast fewer periods, or {remedy}",
                    quoted(name),
                    list(periods.iter().map(|&period| calendar.label(period)), 4)
                )
            }
            Self::Ended(last) => format!("it ended in {}", calendar.in_words(*last)),
            Self::NoValuesInRange => "it has no values in the dates asked for".into(),
            Self::TooShortToTest { has, needs } => format!(
                "it is too short to test: it has {}, and needs {needs}",
                calendar.interval.periods(*has)
            ),
            Self::TooShortToSplit { has, held_out } => format!(
                "a split needs more than {}, and it has {has}",
                calendar.interval.periods(*held_out)
            ),
            Self::TooFewDays { held_out } => {
                format!("it needs more than {}", count(*held_out, "whole day"))
            }
            Self::NothingToScore(measure) => {
                format!("its validation part has no values that {} can score", measure.name())
            }
            Self::NotPositive(transform) => format!(
                "it has zero or negative values, which the transform {transform} cannot take. Choose none"
            ),
            Self::UsedUp => {
                "no value is left of it. Take fewer or shorter differences, or a shorter rolling mean".into()
            }
            Self::Crashed(message) => format!("its calculation crashed ({message})"),
        }
    }
}

//! The step before every study: each period gets its status, and each input its role.

use std::sync::Arc;

use lookback_models::{ErrorMeasure, Zeros};
use lookback_series::{
    Calendar, Event, EventKind, Events, Fill, FillRule, Holidays, Input, InputRole, Interval,
    OptionName, Periods, Problem, Series, Span, keywords,
};
use lookback_tables::Reading;
use serde::{Deserialize, Serialize};

use crate::{
    notes::{Note, Skip},
    options::{BySeries, DateContext, Faults, Reader, Stretches, TypedEvents},
};

keywords! {
    /// Where the inputs' values after a series' end come from.
    pub(crate) enum FutureInputs {
        Given = "given",
        Forecast = "forecast",
    }
}

/// What the user knows of the data, whichever study is run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Preparation {
    seasonality: Option<usize>,
    fill: Option<Fill>,
    holidays: Option<Holidays>,
    typed_events: TypedEvents,
    listed_events: Vec<Event>,
    future_inputs: Option<FutureInputs>,
    exclusions: Stretches,
    own_exclusions: BySeries<Stretches>,
}

impl Preparation {
    pub(crate) fn read(options: Reader) -> Result<Self, Problem> {
        let Reader { study, settings } = options;
        let takes = |name| study.option(name).is_some();
        let listed_events = settings.listed_events().iter().filter(|_| takes(OptionName::Events));
        Ok(Self {
            seasonality: options.given(OptionName::Seasonality)?,
            fill: options.given(OptionName::SetMissing)?,
            holidays: options.given(OptionName::Holidays)?,
            typed_events: options.given(OptionName::Events)?.unwrap_or_default(),
            listed_events: listed_events.cloned().collect(),
            future_inputs: options.given(OptionName::FutureInputs)?,
            exclusions: options.given(OptionName::Exclude)?.unwrap_or_default(),
            own_exclusions: options.by_series(OptionName::Exclude),
        })
    }
}

/// A file's series as models are to see them.
pub(crate) struct Prepared {
    pub reading: Arc<Reading>,
    /// Only the series that preparing changed are held twice.
    changed: Vec<Option<Series>>,
    pub season: usize,
    pub events: Events,
    /// Applied inside each window, so that no later value leaks in.
    pub fill: Option<FillRule>,
    pub notes: Vec<Note>,
    pub faults: Faults,
}

impl Prepared {
    pub(crate) fn new(options: &Preparation, reading: Arc<Reading>) -> Result<Self, Problem> {
        let dates = |option| DateContext::new(&reading, option);
        let dataset = &reading.dataset;
        let events = options.typed_events.and(&options.listed_events, dates(OptionName::Events))?;
        let closures = closures(&events);
        let closed = closed_periods(&closures, dataset.calendar);
        let excluded = dates(OptionName::Exclude).touched(&options.exclusions)?;
        let mut faults = Faults::new();
        let own_excluded = options
            .own_exclusions
            .resolve(&mut faults, |stretches| dates(OptionName::Overrides).touched(stretches));

        let forecasts_inputs =
            options.future_inputs == Some(FutureInputs::Forecast) && !dataset.inputs().is_empty();
        let prepare = |series: &Series| {
            let own = own_excluded.get(&series.id).map_or(&[][..], Vec::as_slice);
            if excluded.is_empty() && own.is_empty() && closed.is_empty() && !forecasts_inputs {
                return None;
            }
            let mut series = series.clone();
            excluded.iter().chain(own).for_each(|&periods| series.exclude(periods));
            closed.iter().for_each(|&periods| series.close(periods));
            if forecasts_inputs {
                let length = series.values.len();
                series.inputs.iter_mut().for_each(|input| forecast_where_missing(input, length));
            }
            Some(series)
        };
        let changed = dataset.series.iter().map(prepare).collect();

        let mut notes = Vec::new();
        let span = dataset.periods();
        let mut all_excluded = excluded.iter().chain(own_excluded.values().flatten());
        if all_excluded.any(|&periods| span.positions(periods).is_empty()) {
            notes.push(Note::ExclusionsOutsideFile);
        }
        notes.extend(partial_closures(&closures, dataset.calendar));
        Ok(Self {
            changed,
            season: options.seasonality.unwrap_or(dataset.calendar.season()),
            events: Events { holidays: options.holidays, own: events },
            fill: match options.fill {
                Some(Fill::Rule(rule)) => Some(rule),
                Some(Fill::Number(_)) | None => None,
            },
            notes,
            faults,
            reading,
        })
    }

    pub(crate) fn calendar(&self) -> Calendar {
        self.reading.dataset.calendar
    }

    pub(crate) fn len(&self) -> usize {
        self.changed.len()
    }

    pub(crate) fn series(&self, index: usize) -> &Series {
        self.changed[index].as_ref().unwrap_or(self.as_read(index))
    }

    /// Why a series is skipped before any fit.
    pub(crate) fn fault(&self, index: usize) -> Option<&Skip> {
        self.faults.get(&self.series(index).id)
    }

    /// With the values that were excluded.
    pub(crate) fn as_read(&self, index: usize) -> &Series {
        &self.reading.dataset.series[index]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Series> + Clone {
        (0..self.len()).map(|index| self.series(index))
    }

    pub(crate) fn longest(&self) -> usize {
        self.iter().map(|series| series.values.len()).max().unwrap_or(0)
    }

    /// Whether a fit of a series would be the same in both.
    pub(crate) fn has_same_series(&self, other: &Self, index: usize) -> bool {
        if !Arc::ptr_eq(&self.reading, &other.reading) || self.fault(index) != other.fault(index) {
            return false;
        }
        let own = self.series(index);
        let other = other.series(index);
        own.declared == other.declared
            && own.values.len() == other.values.len()
            && own.inputs.iter().zip(&other.inputs).all(|(own, other)| own.role == other.role)
    }

    /// What was known before the last `count` periods of each series.
    pub(crate) fn holding_out(&self, count: usize) -> Self {
        let cut = |series: &Series| {
            let kept = series.values.len().saturating_sub(count);
            Some(series.cut(Periods::new(series.start, kept)))
        };
        Self {
            reading: self.reading.clone(),
            changed: self.iter().map(cut).collect(),
            events: self.events.clone(),
            notes: self.notes.clone(),
            faults: self.faults.clone(),
            ..*self
        }
    }

    pub(crate) fn zeros(&self) -> Zeros {
        let each = self.iter().map(|series| Zeros::since_launch(&series.values));
        each.fold(Zeros::default(), Zeros::and)
    }

    /// The measure that was `asked` for, or the one that suits the data, with a note if that is
    /// not MAPE. It depends on no study's settings, so every page has the same.
    pub(crate) fn measure(&self, asked: Option<ErrorMeasure>) -> (ErrorMeasure, Option<Note>) {
        if let Some(measure) = asked {
            return (measure, None);
        }
        let zeros = self.zeros();
        (zeros.measure(), (zeros.zeros > 0).then_some(Note::MeasureForZeros(zeros)))
    }

    /// For a page that has no field for exclusions, and does not draw them.
    pub(crate) fn exclusion_note(&self) -> Option<Note> {
        let hidden = |(index, changed): (usize, &Option<Series>)| {
            let values = changed.as_ref()?.values.iter().zip(&self.as_read(index).values);
            Some(values.filter(|(kept, read)| kept.is_nan() && !read.is_nan()).count())
        };
        let count = self.changed.iter().enumerate().filter_map(hidden).sum();
        (count > 0).then_some(Note::Excluded(count))
    }
}

fn closures(events: &[Event]) -> Vec<Span> {
    let closures = events.iter().filter(|event| event.kind == EventKind::Closure);
    Span::merged(closures.flat_map(|event| event.spans.clone()).collect())
}

/// Those that closures cover whole.
fn closed_periods(closures: &[Span], calendar: Calendar) -> Vec<Periods> {
    let covered = closures.iter().map(|&span| calendar.covered_by(span));
    covered.filter(|periods| !periods.is_empty()).collect()
}

fn partial_closures(closures: &[Span], calendar: Calendar) -> Option<Note> {
    if calendar.interval == Interval::Numbered {
        return None;
    }
    let is_partial = |&span: &Span| {
        calendar.covered_by(span).is_empty() && !calendar.touched_by(span).is_empty()
    };
    let partial: Vec<Span> = closures.iter().copied().filter(is_partial).collect();
    (!partial.is_empty()).then_some(Note::PartialClosures(partial))
}

/// A backtest then knows the input only as far ahead as the real forecast does.
fn forecast_where_missing(input: &mut Input, length: usize) {
    if input.role == InputRole::Given {
        let known = input.values.iter().rposition(|value| !value.is_nan()).map_or(0, |at| at + 1);
        input.role = InputRole::Forecast { known_ahead: known.saturating_sub(length) };
    }
}

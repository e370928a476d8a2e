//! The terms that the calendar model can choose from, apart from holidays and interventions.

use std::{collections::BTreeMap, sync::Arc};

use lookback_series::{
    DAYS_IN_A_YEAR, EventKind, Stamp,
    summary::{mean, quantile},
};

use super::{
    frame::{Frame, Rows, is_indicator},
    holidays,
};
use crate::{
    OutlierKind, Setup, TermName, Wave,
    design::{fourier_columns, within_reach},
    numeric::least_squares::add_scaled,
};

/// How many standard errors from zero a term must be. The more terms of a kind are tried, and the
/// less reason there is to expect one, the higher the bar. Fitted.
pub(super) const FORCED: f64 = 0.0;
pub(super) const EXPECTED: f64 = 2.0;
pub(super) const LIKELY: f64 = 2.5;
pub(super) const POSSIBLE: f64 = 3.0;
const UNEXPECTED: f64 = 3.3;

/// Over a few months of days, a season passes for a trend far too easily. Fitted.
const DAILY_TREND: f64 = 5.0;

/// How many periods before and after an event may feel it. Fitted.
const EVENT_REACH: i64 = 3;

/// A longer season is made of Fourier terms. A guard on the number of terms.
const MOST_DUMMIES: usize = 13;

/// The quantiles of an input at which its effect may bend. Fitted.
const KNOTS: [f64; 4] = [0.25, 0.5, 0.75, 0.9];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Trend,
    Intervention(OutlierKind, usize),
    Season,
    Year,
    Date,
    Holiday,
    /// The days before or after one.
    NearHoliday,
    /// The event with this number.
    Event {
        index: usize,
        kind: EventKind,
    },
    NearEvent(usize),
    /// Of the input with this number.
    Input(usize),
}

impl Role {
    /// A holiday or an event itself.
    pub(super) fn is_occasion(self) -> bool {
        matches!(self, Self::Holiday | Self::Event { .. })
    }

    pub(super) fn is_lasting(self) -> bool {
        matches!(self, Self::Intervention(kind, _) if kind != OutlierKind::Pulse)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// One in these periods, and zero in the others.
    At(Vec<usize>),
    Dense(Vec<f64>),
}

/// A regressor over the window and its horizon.
#[derive(Clone, Debug)]
pub(super) struct Term {
    /// An intervention has none.
    pub name: Option<TermName>,
    pub role: Role,
    pub shape: Shape,
    pub t_threshold: f64,
}

impl Term {
    pub(super) fn at(name: TermName, role: Role, mut times: Vec<usize>, t_threshold: f64) -> Self {
        times.sort_unstable();
        times.dedup();
        Self { name: Some(name), role, shape: Shape::At(times), t_threshold }
    }

    pub(super) fn dense(
        name: TermName,
        role: Role,
        values: impl IntoIterator<Item = f64>,
        t_threshold: f64,
    ) -> Self {
        Self {
            name: Some(name),
            role,
            shape: Shape::Dense(values.into_iter().collect()),
            t_threshold,
        }
    }

    /// An outlier or a changepoint.
    pub(super) fn intervention(
        kind: OutlierKind,
        position: usize,
        frame: &Frame,
        t_threshold: f64,
    ) -> Self {
        let shape = if kind == OutlierKind::Pulse {
            Shape::At(vec![position])
        } else {
            let value = |time| kind.shape(position, time, frame.cycle);
            Shape::Dense((0..frame.periods()).map(value).collect())
        };
        Self { name: None, role: Role::Intervention(kind, position), shape, t_threshold }
    }

    /// Whether they are one term, over any futures.
    pub(super) fn is(&self, other: &Self) -> bool {
        self.role == other.role && self.name == other.name
    }

    /// Empty for a term that has a value in every period.
    pub(super) fn times(&self) -> &[usize] {
        if let Shape::At(times) = &self.shape { times } else { &[] }
    }

    /// Those of its periods that have one of the `values`.
    pub(super) fn seen<'a>(
        &'a self,
        values: &'a [f64],
    ) -> impl DoubleEndedIterator<Item = usize> + 'a {
        self.times()
            .iter()
            .copied()
            .filter(|&time| values.get(time).is_some_and(|value| !value.is_nan()))
    }

    /// Adds `factor` times the term to the first periods, as many as the `target` has.
    pub(super) fn add_to(&self, target: &mut [f64], factor: f64) {
        match &self.shape {
            Shape::At(times) => {
                let known = times.partition_point(|&time| time < target.len());
                times[..known].iter().for_each(|&time| target[time] += factor)
            }
            Shape::Dense(values) => add_scaled(target, factor, values),
        }
    }

    pub(super) fn column(&self, length: usize) -> Vec<f64> {
        let mut column = vec![0.0; length];
        self.add_to(&mut column, 1.0);
        column
    }
}

pub(super) fn all(frame: &Frame, setup: &Setup) -> Vec<Term> {
    let Frame { stretch, values, .. } = frame;
    let calendar = stretch.calendar;
    let cycle = frame.cycle;
    let length = values.len();
    let starts: Vec<Stamp> = stretch.periods.iter().map(|period| calendar.start(period)).collect();
    let mut terms = vec![Term::dense(
        TermName::Trend,
        Role::Trend,
        (0..starts.len()).map(|time| time as f64),
        if frame.is_daily() { DAILY_TREND } else { EXPECTED },
    )];
    if (2..=MOST_DUMMIES).contains(&cycle) && length >= 2 * cycle {
        for phase in 0..cycle {
            let is_own = |&time: &usize| (stretch.periods.start + time).phase(cycle) == phase;
            let times = (0..starts.len()).filter(is_own).collect();
            let name = TermName::Season { calendar, phase, cycle };
            terms.push(Term::at(name, Role::Season, times, FORCED));
        }
    } else if cycle > MOST_DUMMIES {
        let turns = stretch.periods.iter().map(|period| period.0 as f64 / cycle as f64);
        terms.extend(fourier_terms(turns, length as f64 / cycle as f64));
    }
    if frame.is_daily() {
        let years = (starts[length - 1].day() - starts[0].day() + 3) as f64 / DAYS_IN_A_YEAR;
        let turns = starts.iter().map(|start| start.day() as f64 / DAYS_IN_A_YEAR);
        let yearly = fourier_terms(turns, years);
        terms.extend(weekend_fourier_terms(&yearly, &starts, &terms[0]));
        terms.extend(yearly);
        // What was seen once is a pulse, and must not come back next year.
        let is_repeated = |term: &Term| term.seen(values).nth(1).is_some();
        terms.extend(dates(&starts, years).into_iter().filter(is_repeated));
    }
    terms.extend(holidays::terms(stretch, setup));
    for (index, event) in setup.events.own.iter().enumerate() {
        let mut times: Vec<usize> =
            event.spans.iter().flat_map(|&span| stretch.during(span)).collect();
        // A day that is closed in part counts with the total that it would have had.
        if event.kind == EventKind::Closure && frame.rows == Rows::DaysOfSlots {
            times.retain(|&time| frame.is_declared_closed(time));
        }
        let roles = [Role::Event { index, kind: event.kind }, Role::NearEvent(index)];
        terms.extend(occasion(&event.name.as_str().into(), roles, times, starts.len()));
    }
    for index in 0..frame.inputs.columns.count {
        terms.extend(input(frame, index));
    }
    terms
}

/// Sines and cosines of the `turns` of a cycle, which was seen this many times.
fn fourier_terms(turns: impl Iterator<Item = f64>, cycles: f64) -> Vec<Term> {
    let harmonics = match cycles {
        ..1.0 => 0,
        ..2.0 => 6,
        _ => 14,
    };
    let mut terms = Vec::with_capacity(2 * harmonics);
    for (columns, harmonic) in fourier_columns(turns, harmonics).into_iter().zip(1..) {
        let t_threshold = if harmonic <= 3 { 1.5 } else { EXPECTED };
        for (wave, values) in [Wave::Sine, Wave::Cosine].into_iter().zip(columns) {
            let name = TermName::Fourier { wave, harmonic };
            terms.push(Term::dense(name, Role::Year, values, t_threshold));
        }
    }
    terms
}

/// A weekend has a year of its own, and may gain or lose on the other days.
fn weekend_fourier_terms(yearly: &[Term], starts: &[Stamp], trend: &Term) -> Vec<Term> {
    let on_weekends = |term: &Term| {
        let values = term
            .column(starts.len())
            .into_iter()
            .zip(starts)
            .map(|(value, start)| if start.is_weekend() { value } else { 0.0 });
        let name = TermName::Weekend(Box::new(term.name.clone()?));
        Some(Term::dense(name, Role::Year, values, POSSIBLE))
    };
    yearly
        .iter()
        .take(4)
        .chain(Some(trend).filter(|_| !yearly.is_empty()))
        .filter_map(on_weekends)
        .collect()
}

/// Months, special days of the month, and dates that stand out each year.
fn dates(starts: &[Stamp], years: f64) -> Vec<Term> {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    enum Key {
        Month(u32),
        Day(u32),
        First,
        Last,
        Date(u32, u32),
    }
    let dates: Vec<_> = starts.iter().map(|start| start.date()).collect();
    let mut times = BTreeMap::<Key, Vec<usize>>::new();
    for (time, &(_, month, day)) in dates.iter().enumerate() {
        let is_edge = |other: usize| dates.get(other).is_some_and(|other| other.1 != month);
        let keys = [
            (years >= 2.0).then_some(Key::Month(month)),
            (years >= 0.25).then_some(Key::Day(day)),
            (years >= 0.25 && is_edge(time.wrapping_sub(1))).then_some(Key::First),
            (years >= 0.25 && is_edge(time + 1)).then_some(Key::Last),
            (years >= 2.0 && !starts[time].is_weekend()).then_some(Key::Date(month, day)),
        ];
        keys.into_iter().flatten().for_each(|key| times.entry(key).or_default().push(time));
    }
    let term = |(key, times): (Key, Vec<usize>)| {
        let (name, role, t_threshold) = match key {
            Key::Month(month) => (TermName::Month(month), Role::Year, POSSIBLE),
            Key::Day(day) => (TermName::DayOfMonth(day), Role::Date, POSSIBLE),
            Key::First => (TermName::FirstOpenDay, Role::Date, POSSIBLE),
            Key::Last => (TermName::LastOpenDay, Role::Date, POSSIBLE),
            Key::Date(month, day) => (TermName::Date { month, day }, Role::Date, UNEXPECTED),
        };
        Term::at(name, role, times, t_threshold)
    };
    times.into_iter().map(term).collect()
}

/// An event, and each of the periods before it starts and after it ends.
fn occasion(
    name: &Arc<str>,
    [role, nearby]: [Role; 2],
    times: Vec<usize>,
    end: usize,
) -> Vec<Term> {
    let name = |offset| TermName::Event { name: name.clone(), offset };
    let event = Term::at(name(0), role, times, EXPECTED);
    let near = |offset: i64| {
        let runs = event.times().chunk_by(|a, b| a + 1 == *b);
        let edges = runs.map(|run| if offset < 0 { run[0] } else { run[run.len() - 1] });
        let times = edges
            .filter_map(|edge| edge.checked_add_signed(offset as isize))
            .filter(|time| *time < end && event.times().binary_search(time).is_err());
        Term::at(name(offset), nearby, times.collect(), POSSIBLE)
    };
    let mut terms: Vec<Term> =
        (1..=EVENT_REACH).flat_map(|steps| [-steps, steps]).map(near).collect();
    terms.insert(0, event);
    terms
}

/// An input of ones and zeros is an event. Any other may bend, and may act a period late.
fn input(frame: &Frame, index: usize) -> Vec<Term> {
    let name = frame.input_name(index);
    let column = frame.inputs.columns.column(index);
    let length = frame.values.len();
    let role = Role::Input(index);
    let held = column.iter().copied().map(within_reach(&column[..length]));
    if frame.is_indicator[index] {
        let times = (0..column.len()).filter(|&time| column[time] != 0.0).collect();
        let mut terms = occasion(&name, [role; 2], times, column.len());
        // Another future may hold a part of the event.
        if !is_indicator(column) {
            terms[0].shape = Shape::Dense(held.collect());
        }
        return terms;
    }
    let held: Vec<f64> = held.collect();
    let centred = |name: TermName, values: Vec<f64>, t_threshold: f64| {
        let centre = mean(values[..length].iter().copied());
        Term::dense(name, role, values.into_iter().map(|value| value - centre), t_threshold)
    };
    let mut terms = Vec::new();
    for share in KNOTS {
        let knot = quantile(&mut held[..length].to_vec(), share);
        let excess = held.iter().map(|value| (value - knot).max(0.0)).collect();
        terms.push(centred(TermName::InputAbove { name: name.clone(), knot }, excess, POSSIBLE));
    }
    let lagged = [&held[..1], &held[..held.len() - 1]].concat();
    terms.push(centred(TermName::LaggedInput(name.clone()), lagged, POSSIBLE));
    terms.push(centred(TermName::Input(name), held, EXPECTED));
    terms
}

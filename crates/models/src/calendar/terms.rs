//! The terms that the calendar model can choose from, apart from holidays and interventions.

use std::{collections::BTreeMap, f64::consts::TAU};

use lookback_series::{
    DAYS_IN_A_YEAR, Stamp, Window,
    summary::{mean, quantile},
};

use super::holidays;
use crate::{
    OutlierKind, Setup, Terms,
    numeric::least_squares::add_scaled,
    regressors::{Regressors, within_reach},
};

/// How many standard errors from zero a term must be. The more terms of a kind are tried, and the
/// less reason there is to expect one, the higher the bar.
pub(super) const FORCED: f64 = 0.0;
pub(super) const EXPECTED: f64 = 2.0;
pub(super) const LIKELY: f64 = 2.5;
pub(super) const POSSIBLE: f64 = 3.0;
const UNEXPECTED: f64 = 3.3;

/// Over a few months of days, a season passes for a trend far too easily.
const DAILY_TREND: f64 = 5.0;

/// How many periods before and after an event may feel it.
const EVENT_REACH: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Trend,
    Intervention(OutlierKind, usize),
    Season,
    Year,
    Date,
    /// A holiday or an event itself, which may close the business.
    Occasion {
        is_holiday: bool,
    },
    /// The days before or after one.
    Nearby {
        is_holiday: bool,
    },
    /// Of the input with this number.
    Input(usize),
}

impl Role {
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
    pub name: String,
    pub role: Role,
    pub shape: Shape,
    pub t_threshold: f64,
}

impl Term {
    pub(super) fn at(name: String, role: Role, mut times: Vec<usize>, t_threshold: f64) -> Self {
        times.sort_unstable();
        times.dedup();
        Self { name, role, shape: Shape::At(times), t_threshold }
    }

    pub(super) fn dense(
        name: String,
        role: Role,
        values: impl IntoIterator<Item = f64>,
        t_threshold: f64,
    ) -> Self {
        Self { name, role, shape: Shape::Dense(values.into_iter().collect()), t_threshold }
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

pub(super) fn all(window: &Window, setup: &Setup) -> Vec<Term> {
    let (stretch, length) = (window.stretch(), window.values().len());
    let starts: Vec<Stamp> =
        stretch.periods.iter().map(|period| window.calendar.start(period)).collect();
    let mut terms = vec![Term::dense(
        "trend".into(),
        Role::Trend,
        (0..starts.len()).map(|time| time as f64),
        if window.calendar.week().is_some() { DAILY_TREND } else { EXPECTED },
    )];
    let cycle = cycle(window);
    if (2..=MOST_DUMMIES).contains(&cycle) && length >= 2 * cycle {
        let own = |slot: usize| {
            (0..starts.len()).filter(|&time| (window.start + time).phase(cycle) == slot).collect()
        };
        terms.extend((0..cycle).map(|slot| {
            Term::at(window.calendar.season_name(slot, cycle), Role::Season, own(slot), FORCED)
        }));
    } else if cycle > MOST_DUMMIES {
        terms.extend(fourier_terms(
            stretch.periods.iter().map(|period| period.0 as f64 / cycle as f64),
            length as f64 / cycle as f64,
        ));
    }
    if window.calendar.week().is_some() {
        let years = (starts[length - 1].day() - starts[0].day() + 3) as f64 / DAYS_IN_A_YEAR;
        let yearly: Vec<Term> =
            fourier_terms(starts.iter().map(|start| start.day() as f64 / DAYS_IN_A_YEAR), years)
                .collect();
        terms.extend(weekend_fourier_terms(&yearly, &starts, &terms[0]));
        terms.extend(yearly);
        // What was seen once is a pulse, and must not come back next year.
        let is_repeated = |term: &Term| term.seen(window.values()).nth(1).is_some();
        terms.extend(dates(&starts, years).into_iter().filter(is_repeated));
    }
    terms.extend(holidays::terms(&stretch, setup));
    for event in &setup.events.own {
        terms.extend(occasion(
            &event.name,
            event.spans.iter().flat_map(|&span| stretch.during(span)).collect(),
            starts.len(),
        ));
    }
    terms.extend(inputs(window, setup));
    terms
}

/// A longer season is made of waves.
const MOST_DUMMIES: usize = 13;

/// For days that is the week, since the year has terms of its own.
pub(super) fn cycle(window: &Window) -> usize {
    window.calendar.week().unwrap_or(window.season)
}

/// Sines and cosines of the `turns` of a cycle, which was seen this many times.
fn fourier_terms(turns: impl Iterator<Item = f64>, cycles: f64) -> impl Iterator<Item = Term> {
    let harmonics = match cycles {
        ..1.0 => 0,
        ..2.0 => 6,
        _ => 14,
    };
    let first: Vec<(f64, f64)> = turns
        .take(if harmonics > 0 { usize::MAX } else { 0 })
        .map(|turn| libm::sincos(TAU * turn.fract()))
        .collect();
    let next = {
        let first = first.clone();
        move |wave: &Vec<(f64, f64)>| {
            Some(
                wave.iter()
                    .zip(&first)
                    .map(|((s, c), (sin, cos))| (s * cos + c * sin, c * cos - s * sin))
                    .collect(),
            )
        }
    };
    std::iter::successors(Some(first), next).zip(1..=harmonics).flat_map(|(wave, harmonic)| {
        let (sines, cosines): (Vec<f64>, Vec<f64>) = wave.into_iter().unzip();
        [("sine", sines), ("cosine", cosines)].map(|(name, values)| {
            Term::dense(
                format!("year, {name} {harmonic}"),
                Role::Year,
                values,
                if harmonic <= 3 { 1.5 } else { EXPECTED },
            )
        })
    })
}

/// A weekend has a year of its own, and may gain or lose on the other days.
fn weekend_fourier_terms(yearly: &[Term], starts: &[Stamp], trend: &Term) -> Vec<Term> {
    let on_weekends = |term: &Term| {
        let values = term
            .column(starts.len())
            .into_iter()
            .zip(starts)
            .map(|(value, start)| if start.is_weekend() { value } else { 0.0 });
        Term::dense(format!("weekend {}", term.name), Role::Year, values, POSSIBLE)
    };
    yearly
        .iter()
        .take(4)
        .chain(Some(trend).filter(|_| !yearly.is_empty()))
        .map(on_weekends)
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
    let (dates, mut times) = (
        starts.iter().map(|start| start.date()).collect::<Vec<_>>(),
        BTreeMap::<Key, Vec<usize>>::new(),
    );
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
            Key::Month(_) => (starts[times[0]].format("%B"), Role::Year, POSSIBLE),
            Key::Day(day) => (format!("Day {day} of the month"), Role::Date, POSSIBLE),
            Key::First => ("The month's first open day".into(), Role::Date, POSSIBLE),
            Key::Last => ("The month's last open day".into(), Role::Date, POSSIBLE),
            Key::Date(..) => (starts[times[0]].format("%-d %B"), Role::Date, UNEXPECTED),
        };
        Term::at(name, role, times, t_threshold)
    };
    times.into_iter().map(term).collect()
}

/// An event, and each of the periods before it starts and after it ends.
fn occasion(name: &str, times: Vec<usize>, end: usize) -> Vec<Term> {
    let event = Term::at(name.into(), Role::Occasion { is_holiday: false }, times, EXPECTED);
    let runs: Vec<&[usize]> = event.times().chunk_by(|a, b| a + 1 == *b).collect();
    let near = |(steps, side): (usize, &str)| {
        let time = |run: &&[usize]| {
            if side == "before" {
                run[0].checked_sub(steps)
            } else {
                Some(run[run.len() - 1] + steps)
            }
        };
        let times = runs
            .iter()
            .filter_map(time)
            .filter(|time| *time < end && event.times().binary_search(time).is_err());
        Term::at(
            format!("{name}, {steps} {side}"),
            Role::Nearby { is_holiday: false },
            times.collect(),
            POSSIBLE,
        )
    };
    let nearby: Vec<Term> = (1..=EVENT_REACH)
        .flat_map(|steps| [(steps, "before"), (steps, "after")])
        .map(near)
        .collect();
    [event].into_iter().chain(nearby).collect()
}

/// An input of ones and zeros is an event. Any other may bend, and may act a period late.
fn inputs(window: &Window, setup: &Setup) -> Vec<Term> {
    let (mut regressors, length, mut terms) =
        (Regressors::default(), window.values().len(), Vec::new());
    regressors.build(Terms { inputs: true, ..Terms::default() }, window, 0);
    for (index, column) in regressors.columns.iter().enumerate() {
        let name = setup.input_name(index);
        if column.iter().all(|&value| value == 0.0 || value == 1.0) {
            let times = (0..column.len()).filter(|&time| column[time] == 1.0).collect();
            terms.extend(
                occasion(&name, times, column.len())
                    .into_iter()
                    .map(|term| Term { role: Role::Input(index), ..term }),
            );
            continue;
        }
        let held: Vec<f64> = column.iter().copied().map(within_reach(&column[..length])).collect();
        let mut add = |name: String, values: Vec<f64>, t_threshold: f64| {
            let centre = mean(values[..length].iter().copied());
            terms.push(Term::dense(
                name,
                Role::Input(index),
                values.into_iter().map(|value| value - centre),
                t_threshold,
            ));
        };
        for share in [0.25, 0.5, 0.75, 0.9] {
            let knee = quantile(&mut held[..length].to_vec(), share);
            add(
                format!("{name} above {}", lookback_series::words::number(knee)),
                held.iter().map(|value| (value - knee).max(0.0)).collect(),
                POSSIBLE,
            );
        }
        add(
            format!("{name}, a period earlier"),
            [held[0]].into_iter().chain(held.iter().copied()).take(held.len()).collect(),
            POSSIBLE,
        );
        add(name, held, EXPECTED);
    }
    terms
}

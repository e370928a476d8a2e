//! A table's records, grouped by id and in time order.

use lookback_series::{Calendar, Period, Stamp};

use super::spacing::Spacing;
use crate::{
    Table,
    layout::{Observations, levels::Groups},
};

pub(super) struct Records<'a> {
    observations: &'a Observations,
    groups: Groups,
    /// No two records of one id have the same time.
    are_distinct: bool,
}

impl<'a> Records<'a> {
    pub(super) fn new(observations: &'a Observations) -> Self {
        let mut groups = observations.ids.groups();
        let rise = |groups: &Groups| groups.iter().all(|group| rises(observations, group));
        let mut are_distinct = rise(&groups);
        if !are_distinct {
            groups.sort_each_by_key(|record| stamp(observations, record));
            are_distinct = rise(&groups);
        }
        Self { observations, groups, are_distinct }
    }

    /// Whether each record has a period of its id to itself.
    pub(super) fn are_alone(&self, calendar: Calendar) -> bool {
        let spacing = Spacing::new(self.observations.dates.stamps.iter().flatten().copied());
        self.are_distinct && spacing.periods(calendar).len() == spacing.stamps().len()
    }

    /// The records of each id.
    pub(super) fn groups(&self) -> impl Iterator<Item = &[u32]> {
        self.groups.iter()
    }

    #[inline]
    pub(super) fn stamp(&self, record: u32) -> Stamp {
        stamp(self.observations, record)
    }

    pub(super) fn has_value(&self, record: u32) -> bool {
        self.observations.measures.iter().any(|measure| !measure.values[record as usize].is_nan())
    }

    /// The times at which any record has a value.
    pub(super) fn valued_stamps(&self) -> impl Iterator<Item = Stamp> {
        let stamps = &self.observations.dates.stamps;
        let mut is_valued = vec![false; stamps.len()];
        let mut open = stamps.len();
        for (record, &time) in self.observations.time.iter().enumerate() {
            if !is_valued[time as usize] {
                is_valued[time as usize] = self.has_value(record as u32);
                open -= usize::from(is_valued[time as usize]);
                if open == 0 {
                    break;
                }
            }
        }
        stamps.iter().zip(is_valued).filter_map(|(&stamp, is_valued)| stamp.filter(|_| is_valued))
    }

    /// Gives a record's period, with the calendar consulted once for each distinct time.
    pub(super) fn periods(&self, calendar: Calendar) -> impl Fn(u32) -> Period {
        let period =
            |stamp: &Option<Stamp>| stamp.map_or(Period(0), |stamp| calendar.period(stamp));
        let periods: Vec<Period> = self.observations.dates.stamps.iter().map(period).collect();
        move |record| periods[self.observations.time[record as usize] as usize]
    }

    /// The share of the periods between each id's first and last record that have one.
    pub(super) fn coverage(&self, calendar: Calendar) -> f64 {
        let period = self.periods(calendar);
        let are_alone = self.are_alone(calendar);
        let (mut filled, mut spanned) = (0, 0);
        for group in self.groups() {
            if let (Some(&first), Some(&last)) = (group.first(), group.last()) {
                let periods = group.chunk_by(|&a, &b| period(a) == period(b));
                filled += if are_alone { group.len() } else { periods.count() };
                spanned += period(last) - period(first) + 1;
            }
        }
        filled as f64 / spanned as f64
    }

    pub(super) fn repeats(&self, table: &Table) -> Repeats {
        let mut repeats = Repeats::default();
        if self.are_distinct {
            return repeats;
        }
        let cells = |record: u32| table.row(self.observations.rows[record as usize] as usize);
        for (id, group) in self.groups().enumerate() {
            for same_time in group
                .chunk_by(|&a, &b| self.stamp(a) == self.stamp(b))
                .filter(|same| same.len() > 1)
            {
                let mut sorted = same_time.to_vec();
                sorted.sort_unstable_by(|&a, &b| cells(a).cmp(cells(b)));
                repeats.count += same_time.len() - 1;
                repeats.exact +=
                    sorted.windows(2).filter(|pair| cells(pair[0]).eq(cells(pair[1]))).count();
                repeats.first.get_or_insert((id, self.stamp(same_time[0])));
            }
        }
        repeats
    }
}

#[inline(never)]
fn rises(observations: &Observations, group: &[u32]) -> bool {
    group.iter().map(|&record| stamp(observations, record)).is_sorted_by(|a, b| a < b)
}

#[inline]
fn stamp(observations: &Observations, record: u32) -> Stamp {
    observations.dates.stamps[observations.time[record as usize] as usize].unwrap_or(Stamp(0))
}

/// The records that have the id and the time of an earlier one.
#[derive(Default)]
pub(super) struct Repeats {
    pub count: usize,
    /// Those that are the same in every cell.
    pub exact: usize,
    pub first: Option<(usize, Stamp)>,
}

//! Finds the series that equal the sum of others, period by period.
//!
//! Members are looked for among the series that share some levels, and among neighbours in the
//! file. Sums over all periods rule out nearly every such set before any period is looked at.

use foldhash::{HashMap, HashSet};

use crate::{
    timeline::builder::Draft,
    total_labels::{may_name_total, names_all, names_average, without_total},
};

/// Each round finds the totals of those that the rounds before have found.
const MOST_ROUNDS: usize = 8;

/// So many periods in which several members make up the total are no chance.
const ENOUGH_TIES: usize = 6;

/// A named total may be this much more than its members, where a few small ones are not listed.
const MOST_UNLISTED: f64 = 1.1;

pub(super) struct Identity {
    pub total: usize,
    pub members: Vec<usize>,
    pub naming: Naming,
}

/// What a series' name says for its being a total. The less it says, the more the numbers must.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Naming {
    None,
    /// As "All products", and as "All Purpose Cleaner".
    Loose,
    /// As "Total", or "North Total" over members in "North".
    Exact,
}

impl Naming {
    /// The share of the periods in which a member may be mistyped or typed over.
    fn misses(self) -> f64 {
        if self == Self::Exact { 0.2 } else { 0.05 }
    }

    /// How far a `total` of so many rounded `terms` may lie from their sum.
    fn tolerance(self, total: f64, terms: usize) -> f64 {
        let is_multiple = |unit: &f64| ((total / unit).round() * unit - total).abs() < 1e-6 * unit;
        let unit = [1.0, 0.1].into_iter().find(is_multiple).unwrap_or(0.01);
        let rounding = 0.5 * unit * (terms + 1) as f64;
        let (least, most) = if self == Self::Exact { (2e-3, 0.1) } else { (1e-6, 0.01) };
        rounding.clamp(least * total.abs(), most * total.abs())
    }
}

pub(super) fn find(drafts: &[Draft]) -> Vec<Identity> {
    let is_suspect = |draft: &Draft| draft.ids().iter().any(|level| may_name_total(level));
    let search = Search { drafts, is_suspect: drafts.iter().map(is_suspect).collect() };
    let mut open: Vec<usize> = Draft::summable(drafts).collect();
    let mut all: Vec<Identity> = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let mut found = search.in_groups(&open);
        if found.is_empty() {
            found = search.among_neighbours(&open);
        }
        let mut totals = HashSet::default();
        found.retain(|identity| totals.insert(identity.total));
        if found.is_empty() {
            break;
        }
        open.retain(|index| !totals.contains(index));
        all.append(&mut found);
    }
    all
}

struct Search<'a> {
    drafts: &'a [Draft<'a>],
    is_suspect: Vec<bool>,
}

impl Search<'_> {
    fn in_groups(&self, open: &[usize]) -> Vec<Identity> {
        let mut found = Vec::new();
        for dimensions in self.groupings() {
            let mut groups = HashMap::<Vec<&str>, Vec<usize>>::default();
            for &index in open {
                let shared = dimensions.iter().map(|&at| self.drafts[index].levels[at]);
                groups.entry(shared.collect()).or_default().push(index);
            }
            found.extend(groups.values().filter_map(|group| self.total_of(group)));
        }
        found.sort_by_key(|identity| identity.total);
        found
    }

    /// The sets of dimensions that a total may share with its members.
    fn groupings(&self) -> Vec<Vec<usize>> {
        let Some(first) = self.drafts.first() else { return Vec::new() };
        let id_count = first.ids().len();
        let all_but = |skipped: usize| (0..id_count).filter(|&at| at != skipped).collect();
        let singles = (0..first.levels.len()).filter(|&at| id_count > 1 || at >= id_count);
        let mut groupings: Vec<Vec<usize>> = (0..id_count).map(all_but).collect();
        groupings.extend(singles.map(|at| vec![at]).chain([Vec::new()]));
        groupings.sort_unstable();
        groupings.dedup();
        groupings
    }

    /// The one of a group that is the sum or the mean of the rest.
    fn total_of(&self, group: &[usize]) -> Option<Identity> {
        let (averages, others): (Vec<usize>, Vec<usize>) =
            group.iter().partition(|&&index| self.is_average(index));
        let sum: f64 = others.iter().map(|&index| self.drafts[index].sum).sum();
        let as_total = |&total: &usize| {
            let members = || others.iter().copied().filter(|&index| index != total).collect();
            self.may_tie(total, sum - self.drafts[total].sum)
                .then(|| self.verified(total, members()))?
        };
        let as_average = |&average: &usize| self.verified(average, others.clone());
        others.iter().rev().find_map(as_total).or_else(|| averages.iter().find_map(as_average))
    }

    fn among_neighbours(&self, open: &[usize]) -> Vec<Identity> {
        let of_position = |at: usize| {
            let above = self.total_of_run(open[at], open[..at].iter().rev().copied());
            above.or_else(|| self.total_of_run(open[at], open[at + 1..].iter().copied()))
        };
        (0..open.len()).filter_map(of_position).collect()
    }

    /// Whether the first few `neighbours` add up to a series.
    fn total_of_run(
        &self,
        total: usize,
        neighbours: impl Iterator<Item = usize> + Clone,
    ) -> Option<Identity> {
        // Members that are negative can bring a run back from beyond its total.
        let furthest = 4.0 * self.drafts[total].sum.abs();
        let running = neighbours.clone().scan(0.0, |sum, index| {
            *sum += self.drafts[index].sum;
            Some(*sum)
        });
        let within = running.take_while(|sum: &f64| sum.abs() < furthest).zip(1..);
        let mut ties = within.filter(|&(sum, _)| self.may_tie(total, sum));
        ties.find_map(|(_, count)| self.verified(total, neighbours.clone().take(count).collect()))
    }

    fn is_average(&self, index: usize) -> bool {
        self.is_suspect[index] && self.drafts[index].ids().iter().any(|level| names_average(level))
    }

    fn may_tie(&self, total: usize, sum: f64) -> bool {
        let own = self.drafts[total].sum;
        let slack = if self.is_suspect[total] { 0.1 } else { 2e-3 };
        (sum - own).abs() <= slack * own.abs()
    }

    fn naming(&self, total: usize, members: &[usize]) -> Naming {
        if !self.is_suspect[total] {
            return Naming::None;
        }
        let is_shared = |name: &str| {
            let has_level = |&member: &usize| {
                let mut levels = self.drafts[member].levels.iter();
                levels.any(|level| level.to_lowercase() == name.to_lowercase())
            };
            members.iter().all(has_level)
        };
        let is_exact = |(at, level): (usize, &&str)| {
            let is_its_own = members.iter().all(|&member| self.drafts[member].levels[at] != *level);
            let rest = without_total(level);
            let says_total = rest.is_some_and(|rest| rest.is_empty() || is_shared(&rest));
            is_its_own && (says_total || names_all(level) || names_average(level))
        };
        let mut levels = self.drafts[total].ids().iter().enumerate();
        if levels.any(is_exact) { Naming::Exact } else { Naming::Loose }
    }

    fn verified(&self, total: usize, members: Vec<usize>) -> Option<Identity> {
        let naming = self.naming(total, &members);
        if members.len() < if naming == Naming::Exact { 1 } else { 2 } {
            return None;
        }
        let series = &self.drafts[total].series;
        let is_average = self.is_average(total);
        let may_cover_more = naming == Naming::Exact && members.len() > 2 && !is_average;
        let active = series.present().filter(|&value| value != 0.0).count();
        let mut misses_left = (naming.misses() * active as f64) as usize;
        let mut ties: Vec<f64> = Vec::new();
        for (period, &value) in series.periods().iter().zip(&series.values) {
            let values = members.iter().map(|&member| self.drafts[member].known_in(period));
            let add = |(sum, terms), value: Option<f64>| {
                Some((sum + value?, terms + usize::from(value? != 0.0)))
            };
            let known = values.into_iter().try_fold((0.0, 0), add).filter(|_| !value.is_nan());
            let Some((sum, terms)) = known else { continue };
            let expected = if is_average { sum / members.len() as f64 } else { sum };
            let covers = may_cover_more && (expected..=MOST_UNLISTED * expected).contains(&value);
            if !covers && (expected - value).abs() > naming.tolerance(value, terms) {
                misses_left = misses_left.checked_sub(1)?;
            } else if terms > 1 || naming == Naming::Exact && terms > 0 {
                ties.push(value);
            }
        }
        let varies = || ties.windows(2).filter(|pair| pair[0] != pair[1]).count() > 1;
        let is_proven = match naming {
            Naming::Exact => ties.len() >= series.values.len().min(2),
            Naming::Loose => ties.len() >= series.values.len().clamp(3, ENOUGH_TIES),
            Naming::None => ties.len() >= ENOUGH_TIES && varies(),
        };
        is_proven.then_some(Identity { total, members, naming })
    }
}

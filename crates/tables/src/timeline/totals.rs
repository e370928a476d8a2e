//! Recognises the series that are only totals of others.

use foldhash::HashMap;

use crate::total_labels::{may_name_total, names_average, without_total};

/// A total may differ from its rounded parts by this share.
const TOLERANCE: f64 = 5e-4;

/// A series' id, in its parts, and the sum of its values.
pub(super) struct Labelled<'a> {
    pub parts: Vec<&'a str>,
    pub sum: f64,
}

/// The parts of an id that name no total, by position. A total covers the series that share them.
type Anchors<'a> = Vec<(usize, &'a str)>;

pub(crate) fn ties(total: f64, sum: f64) -> bool {
    total != 0.0 && (sum - total).abs() <= TOLERANCE * total.abs()
}

/// A name alone is not enough: "Total Care Kit" is a product. A series is a total if it ties to
/// others, or if it is the plain "Total" of a group and no smaller than any member.
pub(super) fn find(series: &[Labelled]) -> Vec<bool> {
    let is_suspect: Vec<bool> =
        series.iter().map(|one| one.parts.iter().any(|part| may_name_total(part))).collect();
    let mut suspects = HashMap::<Anchors, Vec<usize>>::default();
    for index in (0..series.len()).filter(|&index| is_suspect[index]) {
        let parts = series[index].parts.iter().copied().enumerate();
        suspects
            .entry(parts.filter(|(_, part)| !may_name_total(part)).collect())
            .or_default()
            .push(index);
    }
    let mut is_total = vec![false; series.len()];
    // The second round counts as members the suspects that the first cleared.
    for round in (0..2).filter(|_| !suspects.is_empty()) {
        let members = Members::new(series, if round == 0 { &is_suspect } else { &is_total });
        for (anchors, suspects) in &suspects {
            let group = members.group(anchors);
            suspects
                .iter()
                .for_each(|&index| is_total[index] = is_total[index] || group.has_total(index));
        }
    }
    is_total
}

/// The series that a total could be made of, indexed so that many subtotals take linear time.
struct Members<'a> {
    series: &'a [Labelled<'a>],
    all: Vec<usize>,
    by_part: HashMap<(usize, String), Vec<usize>>,
}

impl<'a> Members<'a> {
    fn new(series: &'a [Labelled], is_excluded: &[bool]) -> Self {
        let all: Vec<usize> = (0..series.len()).filter(|&index| !is_excluded[index]).collect();
        let mut by_part = HashMap::<_, Vec<usize>>::default();
        for &index in &all {
            for (at, part) in series[index].parts.iter().enumerate() {
                by_part.entry((at, part.to_lowercase())).or_default().push(index);
            }
        }
        Self { series, all, by_part }
    }

    fn with_part(&self, at: usize, part: &str) -> &[usize] {
        self.by_part.get(&(at, part.to_lowercase())).map_or(&[], Vec::as_slice)
    }

    fn group(&self, anchors: &Anchors) -> Group<'_> {
        let lists = anchors.iter().map(|&(at, part)| self.with_part(at, part));
        let shortest = lists.min_by_key(|list| list.len()).unwrap_or(&self.all);
        let shares =
            |&index: &usize| anchors.iter().all(|&(at, part)| self.series[index].parts[at] == part);
        let indexes: Vec<usize> = shortest.iter().copied().filter(shares).collect();
        let sum = indexes.iter().map(|&index| self.series[index].sum).sum();
        Group { members: self, indexes, sum }
    }
}

/// The members that share some anchors, in the order of the file.
struct Group<'a> {
    members: &'a Members<'a>,
    indexes: Vec<usize>,
    sum: f64,
}

impl Group<'_> {
    fn has_total(&self, suspect: usize) -> bool {
        let Labelled { parts, sum: total } = &self.members.series[suspect];
        let (before, rest) =
            self.indexes.split_at(self.indexes.partition_point(|&index| index < suspect));
        let after = rest.strip_prefix(&[suspect]).unwrap_or(rest);
        let others = if after.len() < rest.len() { self.sum - total } else { self.sum };
        if parts.iter().any(|part| names_average(part)) {
            return ties(*total, others / (before.len() + after.len()) as f64);
        }
        ties(*total, others)
            || self.run_ties(*total, before.iter().rev())
            || self.run_ties(*total, after.iter())
            || (0..parts.len()).any(|at| self.is_named_total(suspect, at))
    }

    /// Whether two or more neighbours add up to the total.
    fn run_ties<'a>(&self, total: f64, neighbours: impl Iterator<Item = &'a usize>) -> bool {
        let running = neighbours.scan(0.0, |so_far, &index| {
            *so_far += self.members.series[index].sum;
            Some(*so_far)
        });
        running.take_while(|sum| sum.abs() < 10.0 * total.abs()).skip(1).any(|sum| ties(total, sum))
    }

    /// "North Total" covers the members whose part there is "North"; a plain "Total" covers all.
    fn is_named_total(&self, suspect: usize, at: usize) -> bool {
        let series = self.members.series;
        let Some(name) = without_total(series[suspect].parts[at]) else { return false };
        let named = if name.is_empty() { &self.indexes } else { self.members.with_part(at, &name) };
        let in_group =
            |&&index: &&usize| index != suspect && self.indexes.binary_search(&index).is_ok();
        let mut covered = named.iter().filter(in_group).peekable();
        let most = series[suspect].sum.abs() * (1.0 + TOLERANCE);
        covered.peek().is_some() && covered.all(|&index| series[index].sum.abs() <= most)
    }
}

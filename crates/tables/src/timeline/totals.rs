//! Recognises the series that are only totals of others.

use crate::layout::hints::{may_name_total, without_total};

/// A total may differ from its rounded parts by this share.
const TOLERANCE: f64 = 5e-4;

/// A series' id, in its parts, and the sum of its values.
pub(super) struct Labelled<'a> {
    pub parts: Vec<&'a str>,
    pub sum: f64,
}

/// A name alone is not enough: "Total Care Kit" is a product. A series is a total if it ties to
/// others, or if it is the plain "Total" of a group and no smaller than any member.
pub(super) fn find(series: &[Labelled]) -> Vec<bool> {
    let is_suspect: Vec<bool> =
        series.iter().map(|one| one.parts.iter().any(|part| may_name_total(part))).collect();
    let mut is_total = vec![false; series.len()];
    // The second round counts as members the suspects that the first cleared.
    for round in 0..2 {
        let is_member: Vec<bool> = (0..series.len())
            .map(|index| if round == 0 { !is_suspect[index] } else { !is_total[index] })
            .collect();
        for index in (0..series.len()).filter(|&index| is_suspect[index]) {
            is_total[index] |= totals_others(series, index, &is_member);
        }
    }
    is_total
}

fn totals_others(series: &[Labelled], index: usize, is_member: &[bool]) -> bool {
    let suspect = &series[index];
    let anchors: Vec<(usize, &str)> = suspect
        .parts
        .iter()
        .copied()
        .enumerate()
        .filter(|(_, part)| !may_name_total(part))
        .collect();
    let in_group = |&other: &usize| {
        other != index
            && is_member[other]
            && anchors.iter().all(|&(at, part)| series[other].parts[at] == part)
    };
    let group: Vec<usize> = (0..series.len()).filter(in_group).collect();
    let sum = |&other: &usize| series[other].sum;
    let ties =
        |sum: f64| suspect.sum != 0.0 && (sum - suspect.sum).abs() <= TOLERANCE * suspect.sum.abs();
    let run_ties = |members: &mut dyn Iterator<Item = &usize>| {
        let running = members.scan(0.0, |so_far, other| {
            *so_far += sum(other);
            Some(*so_far)
        });
        running.skip(1).any(ties)
    };
    let (before, after) = group.split_at(group.partition_point(|&other| other < index));

    // "North Total" covers the members whose part there is "North"; a plain "Total" covers all.
    let covers = |(at, part): (usize, &&str)| {
        without_total(part).is_some_and(|name| {
            let mut members = group
                .iter()
                .filter(|&&other| {
                    name.is_empty() || series[other].parts[at].eq_ignore_ascii_case(&name)
                })
                .peekable();
            members.peek().is_some()
                && members.all(|other| sum(other).abs() <= suspect.sum.abs() * (1.0 + TOLERANCE))
        })
    };
    ties(group.iter().map(sum).sum())
        || run_ties(&mut before.iter().rev())
        || run_ties(&mut after.iter())
        || suspect.parts.iter().enumerate().any(covers)
}

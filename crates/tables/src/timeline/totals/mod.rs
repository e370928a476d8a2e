//! Sorts out the series that are only totals of others.

mod identities;
mod nesting;

use foldhash::HashSet;
use identities::{Identity, Naming};

use super::builder::Draft;
use crate::{
    Decision, Guess, Reach, Totals,
    total_labels::{names_comparison, without_total},
};

/// The share of the series that unnamed totals must account for.
const COMPLETE: f64 = 0.98;

pub(super) struct Sorted {
    /// For each series.
    pub is_left_out: Vec<bool>,
    /// Some of those that stay contain others.
    pub is_nested: bool,
    pub decisions: Vec<Decision>,
}

pub(super) fn sort_out(drafts: &[Draft], option: Option<Totals>) -> Sorted {
    let identities = identities::find(drafts);
    let mut is_total = vec![false; drafts.len()];
    let drops_unnamed = are_an_outline(&identities, drafts);
    let mut has_part_sums = false;
    for identity in &identities {
        is_total[identity.total] = drops_unnamed || identity.naming != Naming::None;
        has_part_sums |= !is_total[identity.total];
    }
    for index in derived(drafts, &is_total) {
        is_total[index] = true;
    }
    let totals: Vec<usize> = (0..drafts.len()).filter(|&index| is_total[index]).collect();
    let named = only_named(drafts, &is_total);

    let mut is_left_out = vec![false; drafts.len()];
    let left_out = match option {
        Some(Totals::Keep) => Vec::new(),
        Some(Totals::Named) => [totals.as_slice(), &named].concat(),
        Some(Totals::Drop) | None => totals.clone(),
    };
    left_out.iter().for_each(|&index| is_left_out[index] = true);
    let kept: Vec<&Draft> =
        drafts.iter().zip(&is_left_out).filter(|(_, is_out)| !**is_out).map(|one| one.0).collect();
    let covers_others =
        |&index: &usize| !is_left_out[index] && nesting::is_largest(&drafts[index], &kept);
    let is_nested = has_part_sums
        || totals.iter().any(|&index| !is_left_out[index])
        || named.iter().any(covers_others)
        || nesting::has_coded_parents(&kept);

    let decide = |indexes: &[usize], guess: fn(Vec<String>) -> Guess| {
        let own = indexes.iter().map(|&index| &drafts[index]);
        let reach = Reach::Series(indexes.len(), Draft::share_of_volume(own.clone(), drafts));
        (!indexes.is_empty())
            .then(|| Decision { guess: guess(own.map(Draft::id).collect()), reach })
    };
    let decisions = match option {
        Some(Totals::Keep | Totals::Named) => [None, None],
        Some(Totals::Drop) | None => [
            decide(&totals, |ids| Guess::Totals { ids }),
            decide(&named, |ids| Guess::NoTotals { ids }),
        ],
    };
    Sorted { is_left_out, is_nested, decisions: decisions.into_iter().flatten().collect() }
}

/// Whether the sums account for all series. Otherwise they are facts, such as that two sectors
/// make up an industry, and each side may be wanted. So is "revenue = cost + profit".
fn are_an_outline(identities: &[Identity], drafts: &[Draft]) -> bool {
    let covered: HashSet<&usize> =
        identities.iter().flat_map(|one| one.members.iter().chain([&one.total])).collect();
    let counted = Draft::summable(drafts).filter(|&index| !is_comparison(&drafts[index]));
    let reads_as_total = |identity: &Identity| {
        identity.members.len() > 2 || identity.members.iter().all(|&member| member < identity.total)
    };
    covered.len() as f64 >= COMPLETE * counted.count() as f64
        && identities.iter().any(reads_as_total)
}

fn is_comparison(draft: &Draft) -> bool {
    draft.ids().iter().any(|level| names_comparison(level))
}

/// The rates and changes that stand right after a total, as "Growth %" does.
fn derived(drafts: &[Draft], is_total: &[bool]) -> Vec<usize> {
    let mut follows_total = false;
    let is_derived = |&index: &usize| {
        let draft = &drafts[index];
        let is_derived =
            follows_total && !is_total[index] && (draft.is_rate || is_comparison(draft));
        follows_total = is_derived || is_total[index] && !draft.is_rate;
        is_derived
    };
    (0..drafts.len()).filter(is_derived).collect()
}

/// Those that are called "Total", or "North Total" beside a "North", and are no sum.
fn only_named(drafts: &[Draft], is_total: &[bool]) -> Vec<usize> {
    let levels = std::cell::LazyCell::new(|| {
        drafts.iter().flat_map(Draft::ids).map(|level| level.to_lowercase()).collect::<HashSet<_>>()
    });
    let names_total = |level: &&str| {
        without_total(level)
            .is_some_and(|rest| rest.is_empty() || levels.contains(&rest.to_lowercase()))
    };
    let is_named = |&index: &usize| !is_total[index] && drafts[index].ids().iter().any(names_total);
    let named: Vec<usize> = (0..drafts.len()).filter(is_named).collect();
    if named.len() < drafts.len() { named } else { Vec::new() }
}

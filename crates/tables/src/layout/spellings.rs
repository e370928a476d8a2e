//! Makes one id of those that differ only in letter case, spaces or Unicode form.

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::levels::Levels;
use crate::{Decision, Guess, Reach, Spellings};

/// What all spellings of a text have in common.
pub(super) fn folded(text: &str) -> String {
    let is_kept = |letter: &char| !letter.is_whitespace();
    text.nfkc().filter(is_kept).flat_map(char::to_lowercase).collect()
}

/// Spellings that share a time are different things, unless the rows are `events`, several of
/// which may have the same time anyway. `times` has each record's.
pub(super) fn merge(
    ids: &mut Levels<Vec<String>>,
    times: &[u32],
    are_events: bool,
    option: Option<Spellings>,
) -> Option<Decision> {
    if option == Some(Spellings::Keep) {
        return None;
    }
    let fold = |parts: &Vec<String>| parts.iter().map(|part| folded(part) + "\n").collect();
    let keys: Vec<String> = ids.values.iter().map(fold).collect();
    let kinds = Levels::new(keys.iter());
    if kinds.values.len() == keys.len() {
        return None;
    }
    let mut is_one: Vec<bool> = kinds.counts().into_iter().map(|spellings| spellings > 1).collect();
    if !are_events && option.is_none() {
        let mut seen = HashMap::default();
        for (&id, &time) in ids.codes.iter().zip(times) {
            let kind = kinds.codes[id as usize] as usize;
            is_one[kind] = is_one[kind] && *seen.entry((kind, time)).or_insert(id) == id;
        }
    }

    let rows = ids.counts();
    let mut merged_into: Vec<u32> = (0..keys.len() as u32).collect();
    let mut example = Vec::new();
    for (spellings, _) in kinds.groups().iter().zip(is_one).filter(|(_, is_one)| *is_one) {
        let mut spellings = spellings.to_vec();
        spellings.sort_by_key(|&id| std::cmp::Reverse(rows[id as usize]));
        spellings.iter().for_each(|&id| merged_into[id as usize] = spellings[0]);
        if example.is_empty() {
            example.extend(spellings.iter().map(|&id| ids.values[id as usize].join(" / ")));
        }
    }
    example.first()?;
    let respelt = ids.codes.iter().filter(|&&id| merged_into[id as usize] != id).count();
    let merged = Levels::new(ids.codes.iter().map(|&id| merged_into[id as usize]));
    *ids = merged.map(|id| std::mem::take(&mut ids.values[id as usize]));
    let reach = Reach::rows(respelt, times.len());
    option.is_none().then_some(Decision { guess: Guess::Spellings { example }, reach })
}

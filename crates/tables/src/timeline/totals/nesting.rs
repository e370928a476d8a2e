//! Signs that some series contain others, where the file does not have all their parts.

use foldhash::HashMap;

use crate::timeline::builder::Draft;

/// Whether no series has more volume.
pub(super) fn is_largest(draft: &Draft, all: &[&Draft]) -> bool {
    all.iter().all(|other| other.sum.abs() <= draft.sum.abs())
}

/// Whether the ids start with the codes of a classification, in which 448 contains 4481.
pub(super) fn has_coded_parents(drafts: &[&Draft]) -> bool {
    let coded: HashMap<(&[&str], &str), &Draft> =
        drafts.iter().filter_map(|&draft| Some((code(draft)?, draft))).collect();
    let highest = coded.keys().filter_map(|(_, code)| code.parse::<usize>().ok()).max();
    let are_numbered = highest.is_none_or(|highest| highest <= 2 * coded.len());
    if are_numbered {
        return false;
    }
    let (mut children, mut contained) = (0, 0);
    for (&(others, code), child) in &coded {
        let parent = (1..code.len()).rev().find_map(|length| coded.get(&(others, &code[..length])));
        children += usize::from(parent.is_some());
        contained += usize::from(parent.is_some_and(|parent| contains(parent, child)));
    }
    contained >= 2 && contained * 10 >= children * 9
}

/// The digits that start its last level, with the levels before.
fn code<'a>(draft: &'a Draft) -> Option<(&'a [&'a str], &'a str)> {
    let (last, others) = draft.ids().split_last()?;
    let digits = last.bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| (others, &last[..digits]))
}

fn contains(parent: &Draft, child: &Draft) -> bool {
    let parents = &parent.series.values[parent.series.periods().positions(child.series.periods())];
    let childs = &child.series.values[child.series.periods().positions(parent.series.periods())];
    !parents.is_empty() && !parents.iter().zip(childs).any(|(parent, child)| child > parent)
}

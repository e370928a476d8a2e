//! The marks that statistics offices put beside a number, or in its place: `112.4 p`, `12*`, `[x]`.

/// Eurostat's flags, such as p for provisional. No k, m or t: those are scales and units.
const LETTERS: &str = "bcdefnprsuz";
/// Those that are written together, in this order. That keeps out `bn`, `cr` and `pcs`.
const COMBINED: &str = "bdepsu";
/// Provisional, estimated and revised, which other offices write in capitals or with no space.
const COMMONEST: [char; 6] = ['p', 'e', 'r', 'P', 'E', 'R'];
const SYMBOLS: [char; 8] = ['*', '†', '‡', '¹', '²', '³', 'ᵖ', 'ʳ'];

/// What stands beside the flag, if the cell has one.
pub(super) fn unflagged(cell: &str) -> Option<&str> {
    let bare = cell.trim_end_matches(SYMBOLS).trim_start_matches('*');
    if bare.len() < cell.len() {
        return Some(bare.trim());
    }
    beside_brackets(cell).or_else(|| before_letters(cell)).or_else(|| beside_one_letter(cell))
}

/// As `12 b`, which is as likely a house or a size.
pub(super) fn could_be_id(cell: &str) -> bool {
    before_letters(cell).is_some_and(|number| number.len() < 3 && !cell.ends_with(COMMONEST))
}

/// Whether its flag could also stand for billions, days or seconds.
pub(super) fn could_be_unit(cell: &str) -> bool {
    [" b", " d", " s"].iter().any(|unit| cell.ends_with(unit))
}

fn beside_brackets(cell: &str) -> Option<&str> {
    let is_flag = |inside: &str| {
        let inside = inside.to_lowercase();
        are_flags(&inside) || ["x", "w", "na"].contains(&&*inside) || inside.starts_with("note ")
    };
    let after = || cell.strip_suffix([')', ']'])?.rsplit_once(['(', '[']);
    let before = || cell.strip_prefix(['(', '['])?.split_once([')', ']']);
    match (after(), before()) {
        (Some((rest, inside)), _) if is_flag(inside) => Some(rest.trim()),
        (_, Some((inside, rest))) if is_flag(inside) => Some(rest.trim()),
        _ => None,
    }
}

fn before_letters(cell: &str) -> Option<&str> {
    let (rest, letters) = cell.rsplit_once([' ', '\u{a0}'])?;
    are_flags(letters).then(|| rest.trim_end())
}

/// Only beside decimals: `12E` and `P 12` are ids, and `50p` is pence.
fn beside_one_letter(cell: &str) -> Option<&str> {
    let rest = cell.strip_suffix(COMMONEST).or_else(|| cell.strip_prefix(['p', 'e', 'r']))?;
    let rest = rest.trim();
    let is_decimal = rest.contains(['.', ',']) && rest.ends_with(|c: char| c.is_ascii_digit());
    is_decimal.then_some(rest)
}

fn are_flags(letters: &str) -> bool {
    match letters.len() {
        1 => LETTERS.contains(letters),
        2 | 3 => {
            letters.chars().all(|letter| COMBINED.contains(letter))
                && letters.as_bytes().is_sorted_by(|a, b| a < b)
        }
        _ => false,
    }
}

//! Finds the groups of a compact pivot table, which has each subtotal above its members and in the
//! same column, with nothing but the numbers to show it.

use std::ops::Range;

const MOST_LEVELS: usize = 4;

/// A subtotal may differ from its rounded parts by this share.
const TOLERANCE: f64 = 5e-4;

fn ties(total: f64, sum: f64) -> bool {
    total != 0.0 && (sum - total).abs() <= TOLERANCE * total.abs()
}

/// A row's values, added up plainly and weighted by their period, so that rows rarely tie by chance.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Sums([f64; 2]);

impl Sums {
    #[inline(never)]
    pub(super) fn new<'a>(values: impl Iterator<Item = (u32, &'a f64)>) -> Self {
        let add = |[plain, weighted]: [f64; 2], (period, value): (u32, &f64)| {
            [plain + value, weighted + value * f64::from(period + 1)]
        };
        Self(values.filter(|(_, value)| !value.is_nan()).fold([0.0; 2], add))
    }
}

/// For each row, the rows that head its groups, the outermost first, if the rows fall into
/// groups from first to last. A head is in its own group.
pub(super) fn heads(rows: &[Sums]) -> Option<Vec<Vec<usize>>> {
    let at_depth = |depth: usize| {
        let mut heads = vec![Vec::new(); rows.len()];
        let groups = mark_groups(rows, 0..rows.len(), depth, &mut heads)?;
        (groups > 1 && rows.len() > (depth + 1) * groups).then_some(heads)
    };
    (1..=MOST_LEVELS).find_map(at_depth)
}

/// Gives their number. Under a head, each of the `depth` levels adds up to it once.
fn mark_groups(
    rows: &[Sums],
    within: Range<usize>,
    depth: usize,
    heads: &mut [Vec<usize>],
) -> Option<usize> {
    let (mut head, mut groups) = (within.start, 0);
    while head < within.end {
        let mut so_far = [0.0; 2];
        let completes = |Sums(row): &Sums| {
            so_far = [so_far[0] + row[0], so_far[1] + row[1]];
            (0..2).all(|sum| ties(depth as f64 * rows[head].0[sum], so_far[sum]))
        };
        let complete = head + 2 + rows[head + 1..within.end].iter().position(completes)?;
        let zeros = rows[complete..within.end].iter().take_while(|&&row| row == Sums::default());
        let end = complete + zeros.count();
        heads[head..end].iter_mut().for_each(|heads| heads.push(head));
        if depth > 1 {
            mark_groups(rows, head + 1..end, depth - 1, heads)?;
        }
        head = end;
        groups += 1;
    }
    Some(groups)
}

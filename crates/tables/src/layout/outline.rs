//! Finds the groups of a compact pivot table, which has each subtotal above its members and in the
//! same column, with nothing but the numbers to show it.

/// A subtotal may differ from its rounded parts by this share.
const TOLERANCE: f64 = 5e-4;

fn ties(total: f64, sum: f64) -> bool {
    total != 0.0 && (sum - total).abs() <= TOLERANCE * total.abs()
}

/// A row's values, added up plainly and weighted by their period, so that rows rarely tie by chance.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Sums([f64; 2]);

impl Sums {
    pub(super) fn add(&mut self, period: u32, value: f64) {
        if !value.is_nan() {
            self.0[0] += value;
            self.0[1] += value * f64::from(period + 1).sqrt();
        }
    }
}

/// For each row, the row that heads its group, if the rows fall into groups from first to last.
pub(super) fn heads(rows: &[Sums]) -> Option<Vec<usize>> {
    let (mut heads, mut groups) = (Vec::new(), 0);
    while heads.len() < rows.len() {
        let head = heads.len();
        let mut so_far = [0.0; 2];
        let completes = |Sums(row): &Sums| {
            so_far = [so_far[0] + row[0], so_far[1] + row[1]];
            (0..2).all(|sum| ties(rows[head].0[sum], so_far[sum]))
        };
        let end = head + 2 + rows[head + 1..].iter().position(completes)?;
        let zeros = rows[end..].iter().take_while(|&&row| row == Sums::default()).count();
        heads.resize(end + zeros, head);
        groups += 1;
    }
    (groups > 1 && rows.len() > 2 * groups).then_some(heads)
}

//! Reads the commonest numbers eight bytes at a time, with no branch that depends on their length.

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const POWERS: [f64; 8] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];

/// Up to eight characters: digits, and perhaps one mark that cannot stand between thousands.
pub(super) struct ShortNumber {
    pub value: f64,
    /// A point or a comma, or 0 for a whole number.
    pub mark: u8,
}

impl ShortNumber {
    #[inline(always)]
    pub(super) fn parse(cell: &str) -> Option<Self> {
        let digits = padded_digits(cell.as_bytes())?;
        // The top bit of each byte that is over 9.
        let others = (digits.wrapping_add(0x76 * EACH_BYTE) | digits) & (0x80 * EACH_BYTE);
        if others == 0 {
            return Some(Self { value: join(digits).into(), mark: 0 });
        }
        let at = others.trailing_zeros() / 8;
        let mark = (digits >> (8 * at)) as u8 ^ b'0';
        let places = 7 - at as usize;
        if !others.is_power_of_two() || !matches!(mark, b'.' | b',') || matches!(places, 0 | 3) {
            return None;
        }
        let before = digits & ((1 << (8 * at)) - 1);
        let after = digits & (u64::MAX << (8 * at + 8));
        // Both are exact, so their quotient is rounded right.
        Some(Self { value: f64::from(join((before << 8) | after)) / POWERS[places], mark })
    }
}

/// A byte for each digit's value, with the last one highest and zeros in front.
#[inline(always)]
fn padded_digits(cell: &[u8]) -> Option<u64> {
    let length = cell.len();
    let bytes = match length {
        4..=8 => {
            let first = u64::from(u32::from_le_bytes(*cell.first_chunk()?));
            let last = u64::from(u32::from_le_bytes(*cell.last_chunk()?));
            first | (last << (8 * (length - 4)))
        }
        1..=3 => {
            let byte = |at: usize| u64::from(cell[at]) << (8 * at);
            byte(0) | byte(length / 2) | byte(length - 1)
        }
        _ => return None,
    };
    Some((bytes ^ (u64::from(b'0') * EACH_BYTE)) << (8 * (8 - length)))
}

/// Joins neighbours into pairs, fours and eight (Lemire, "Number parsing at a gigabyte per second").
#[inline(always)]
fn join(digits: u64) -> u32 {
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    (fours as u32) * 10_000 + (fours >> 32) as u32
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::ShortNumber;
    use crate::{Decimal, cells::number::Written};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_agrees_with_the_full_reader(cell in "[0-9]{0,7}[.,/:é-]?[0-9]{0,5}") {
            if let Some(ShortNumber { value, mark }) = ShortNumber::parse(&cell) {
                let read = |decimal| Written::parse(&cell).and_then(|written| written.read(decimal));
                prop_assert_eq!(read(Decimal::Point), Some(value).filter(|_| mark != b','));
                prop_assert_eq!(read(Decimal::Comma), Some(value).filter(|_| mark != b'.'));
            }
        }
    }
}

//! Cuts a cell into the numbers, words and clock time that a date is made of.

use lookback_series::DAY;

use super::{date::Grain, date_words::Word};

/// Two-digit years below this are in the 2000s.
const CENTURY_PIVOT: u32 = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Digits {
    pub value: u32,
    pub length: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Clock {
    pub seconds: i64,
    pub offset: Option<i16>,
}

/// The parts of a cell, sorted by what they are.
#[derive(Default)]
pub(super) struct Parts {
    pub numbers: [Digits; 3],
    pub count: usize,
    pub month: Option<u32>,
    /// A word such as Q, and how many numbers came before it.
    pub counts: Option<(Grain, usize)>,
    pub clock: Option<Clock>,
    pub is_fiscal: bool,
}

impl Digits {
    pub(super) fn year(self) -> Option<i32> {
        match self.length {
            4 => Some(self.value as i32),
            2 => Some((self.value + if self.value < CENTURY_PIVOT { 2000 } else { 1900 }) as i32),
            _ => None,
        }
    }

    /// Takes the digits at the front of `rest`.
    fn take(rest: &mut &str) -> Option<Self> {
        let length = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, after) = rest.split_at(length);
        *rest = after;
        Some(Self { value: digits.parse().ok()?, length })
    }
}

impl Parts {
    pub(super) fn scan(mut rest: &str) -> Option<Self> {
        let mut parts = Self::default();
        if let Some(after) = parts.take_compact_date(rest) {
            rest = after;
        }
        // In SAS's `01JAN21:00:00` a colon follows the year.
        let mut follows_month = false;
        while let Some(next) = rest.chars().next() {
            let had_month = parts.month.is_some();
            if next.is_ascii_digit() {
                let digits = Digits::take(&mut rest)?;
                let is_year = follows_month && parts.count == 1;
                let is_hour = parts.clock.is_none()
                    && !is_year
                    && digits.length <= 2
                    && (rest.starts_with(':')
                        || parts.is_whole_day()
                        || starts_with_half_of_day(rest));
                if is_hour {
                    parts.clock = Some(Clock::take(digits.value, &mut rest)?);
                } else {
                    *parts.numbers.get_mut(parts.count)? = digits;
                    parts.count += 1;
                }
            } else if next.is_alphabetic() {
                let (word, after) =
                    rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
                rest = after;
                parts.add(Word::parse(word)?)?;
            } else if let (Some(clock), '+' | '-', true) = (&mut parts.clock, next, parts.count > 0)
            {
                clock.offset = Some(take_offset(&mut rest)?);
            } else if next == ','
                && parts.month.is_none()
                && parts.clock.is_none()
                && rest[1..].starts_with(|c: char| c.is_ascii_digit())
                && parts.count > 1
            {
                // `2024-01,10` is two cells of a file that was cut at the wrong character.
                return None;
            } else if next.is_whitespace()
                || matches!(next, '-' | '/' | '.' | ',' | ':' | '\'' | '_' | '–')
            {
                rest = &rest[next.len_utf8()..];
            } else {
                return None;
            }
            follows_month = !had_month && parts.month.is_some();
        }
        Some(parts)
    }

    /// Takes the start of `20240131T093000` or `20240131 09:30`, and gives the rest.
    fn take_compact_date<'a>(&mut self, cell: &'a str) -> Option<&'a str> {
        let (date, time) = cell.split_at_checked(8)?;
        let mut time = time.strip_prefix(['T', ' '])?;
        let date: u32 = date.parse().ok()?;
        let mut after = time;
        let Digits { value, length } = Digits::take(&mut after)?;
        if length == 4 || length == 6 {
            self.clock = Some(Clock::compact(if length == 4 { value * 100 } else { value })?);
            let fraction = after.strip_prefix('.');
            time = fraction
                .map_or(after, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
        } else if !after.starts_with(':') {
            return None;
        }
        let parts = [(date / 10_000, 4), (date / 100 % 100, 2), (date % 100, 2)];
        self.numbers = parts.map(|(value, length)| Digits { value, length });
        self.count = 3;
        Some(time)
    }

    fn is_whole_day(&self) -> bool {
        self.count + usize::from(self.month.is_some()) == 3
    }

    fn add(&mut self, word: Word) -> Option<()> {
        match word {
            Word::Month(month) => self.month.replace(month).is_none().then_some(())?,
            Word::Counts(grain) => {
                self.counts.replace((grain, self.count)).is_none().then_some(())?
            }
            Word::Morning => self.clock.as_mut()?.seconds %= DAY / 2,
            Word::Afternoon => {
                let clock = self.clock.as_mut()?;
                clock.seconds = clock.seconds % (DAY / 2) + DAY / 2;
            }
            Word::Utc => self.clock.as_mut()?.offset = Some(0),
            Word::Fiscal => self.is_fiscal = true,
            Word::Filler => {}
        }
        Some(())
    }
}

impl Clock {
    /// From `hhmmss`.
    pub(super) fn compact(digits: u32) -> Option<Self> {
        let (hours, minutes, seconds) = (digits / 10_000, digits / 100 % 100, digits % 100);
        let total = i64::from(hours * 3600 + minutes * 60 + seconds);
        (minutes < 60 && seconds < 60 && total <= DAY)
            .then_some(Self { seconds: total, offset: None })
    }

    /// Takes the minutes, seconds and their fraction that follow an hour.
    fn take(hour: u32, rest: &mut &str) -> Option<Self> {
        let mut seconds = i64::from(hour) * 3600;
        for unit in [60, 1, 0] {
            let Some(after) = rest
                .strip_prefix([':', '.'])
                .filter(|after| after.starts_with(|c: char| c.is_ascii_digit()))
            else {
                break;
            };
            *rest = after;
            let value = Digits::take(rest).filter(|digits| unit == 0 || digits.value < 60)?.value;
            seconds += unit * i64::from(value);
        }
        (seconds <= DAY).then_some(Self { seconds, offset: None })
    }
}

/// What follows the 9 of `9 AM`.
fn starts_with_half_of_day(rest: &str) -> bool {
    let word = rest.trim_start().get(..2);
    word.is_some_and(|word| word.eq_ignore_ascii_case("am") || word.eq_ignore_ascii_case("pm"))
}

/// Takes `+01`, `+0100` or `+01:00`, in minutes.
fn take_offset(rest: &mut &str) -> Option<i16> {
    let sign = if rest.starts_with('-') { -1 } else { 1 };
    *rest = &rest[1..];
    let digits = Digits::take(rest)?;
    let minutes = match (digits.length, rest.strip_prefix(':')) {
        (4, _) => digits.value / 100 * 60 + digits.value % 100,
        (1 | 2, Some(after)) => {
            *rest = after;
            digits.value * 60 + Digits::take(rest)?.value.min(60)
        }
        (1 | 2, None) => digits.value * 60,
        _ => return None,
    };
    (minutes <= 14 * 60).then_some(sign * minutes as i16)
}

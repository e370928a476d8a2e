//! Holidays of the United States, by rule.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Stamp, keywords};

keywords! {
    pub enum Holiday {
        NewYear = "newyear",
        MartinLutherKing = "mlk",
        Presidents = "presidents" | "washington",
        GoodFriday = "goodfriday",
        Easter = "easter",
        Memorial = "memorial",
        Juneteenth = "juneteenth",
        Independence = "independence" | "july4",
        Labor = "labor",
        Columbus = "columbus",
        Veterans = "veterans",
        Thanksgiving = "thanksgiving",
        BlackFriday = "blackfriday",
        ChristmasEve = "christmaseve",
        Christmas = "christmas",
        NewYearsEve = "newyearseve",
    }
}

/// How widely a holiday is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Federal, and most businesses close.
    Major,
    Federal,
    Trading,
}

enum Rule {
    /// A month and a day.
    Fixed(u32, u32),
    /// The first of a weekday on or after a month and a day.
    From(u8, u32, u32),
    /// Days after Easter Sunday.
    Easter(i64),
}

const MONDAY: u8 = 1;
const THURSDAY: u8 = 4;
const FRIDAY: u8 = 5;

/// In the order of [`Holiday`], each with the first year in which its rule held.
#[rustfmt::skip]
const RULES: [(Holiday, &str, Standing, Rule, i32); 16] = [
    (Holiday::NewYear, "New Year's Day", Standing::Major, Rule::Fixed(1, 1), 0),
    (Holiday::MartinLutherKing, "Martin Luther King Day", Standing::Federal, Rule::From(MONDAY, 1, 15), 1986),
    (Holiday::Presidents, "Presidents' Day", Standing::Federal, Rule::From(MONDAY, 2, 15), 1971),
    (Holiday::GoodFriday, "Good Friday", Standing::Trading, Rule::Easter(-2), 0),
    (Holiday::Easter, "Easter", Standing::Trading, Rule::Easter(0), 0),
    (Holiday::Memorial, "Memorial Day", Standing::Major, Rule::From(MONDAY, 5, 25), 1971),
    (Holiday::Juneteenth, "Juneteenth", Standing::Federal, Rule::Fixed(6, 19), 2021),
    (Holiday::Independence, "Independence Day", Standing::Major, Rule::Fixed(7, 4), 0),
    (Holiday::Labor, "Labor Day", Standing::Major, Rule::From(MONDAY, 9, 1), 0),
    (Holiday::Columbus, "Columbus Day", Standing::Federal, Rule::From(MONDAY, 10, 8), 1971),
    (Holiday::Veterans, "Veterans Day", Standing::Federal, Rule::Fixed(11, 11), 0),
    (Holiday::Thanksgiving, "Thanksgiving", Standing::Major, Rule::From(THURSDAY, 11, 22), 0),
    (Holiday::BlackFriday, "The day after Thanksgiving", Standing::Trading, Rule::From(FRIDAY, 11, 23), 0),
    (Holiday::ChristmasEve, "Christmas Eve", Standing::Trading, Rule::Fixed(12, 24), 0),
    (Holiday::Christmas, "Christmas Day", Standing::Major, Rule::Fixed(12, 25), 0),
    (Holiday::NewYearsEve, "New Year's Eve", Standing::Trading, Rule::Fixed(12, 31), 0),
];

impl Holiday {
    pub fn name(self) -> &'static str {
        RULES[self as usize].1
    }

    pub fn standing(self) -> Standing {
        RULES[self as usize].2
    }

    /// Its day, counted from 1970-01-01, unless that year did not have it.
    pub fn day(self, year: i32) -> Option<i64> {
        let (_, _, _, rule, since) = &RULES[self as usize];
        let date = |month, day| Stamp::from_date(year, month, day).filter(|_| year >= *since);
        Some(match *rule {
            Rule::Fixed(month, day) => date(month, day)?.day(),
            Rule::From(weekday, month, day) => {
                let first = date(month, day)?;
                first.day() + i64::from((7 + weekday - first.weekday()) % 7)
            }
            Rule::Easter(offset) => {
                date(3, 22)?.day() + easter_after_march_22(year.into()) + offset
            }
        })
    }

    /// The day off: a federal holiday on a weekend is kept on the nearest working day.
    pub fn observed(self, year: i32) -> Option<i64> {
        let day = self.day(year)?;
        Some(match (self.standing(), Stamp::from_day(day).weekday()) {
            (Standing::Trading, _) => day,
            (_, 6) => day - 1,
            (_, 0) => day + 1,
            _ => day,
        })
    }
}

/// The Gregorian computus, as in Meeus, Astronomical Algorithms, chapter 8.
fn easter_after_march_22(year: i64) -> i64 {
    let (golden, century, within) = (year % 19, year / 100, year % 100);
    let lunar = (century - (century + 8) / 25 + 1) / 3;
    let to_full_moon = (19 * golden + century - century / 4 - lunar + 15) % 30;
    let to_sunday = (32 + 2 * (century % 4) + 2 * (within / 4) - to_full_moon - within % 4) % 7;
    to_full_moon + to_sunday - 7 * ((golden + 11 * to_full_moon + 22 * to_sunday) / 451)
}

/// A set of holidays. As text: `US`, `none`, `easter,christmas` or `US,-columbus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holidays(u16);

impl Holidays {
    pub const NONE: Self = Self(0);
    pub const US: Self = Self(u16::MAX);

    pub fn contains(self, holiday: Holiday) -> bool {
        self.0 >> holiday as u16 & 1 == 1
    }

    pub fn with(self, holiday: Holiday, is_in: bool) -> Self {
        Self(self.0 & !(1 << holiday as u16) | u16::from(is_in) << holiday as u16)
    }

    pub fn iter(self) -> impl Iterator<Item = Holiday> + Clone {
        RULES.iter().map(|rule| rule.0).filter(move |&holiday| self.contains(holiday))
    }
}

impl FromStr for Holidays {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let start = if text.trim_start().starts_with('-') { Self::US } else { Self::NONE };
        let mut words = text.split([',', ';', ' ']).filter(|word| !word.is_empty());
        words.try_fold(start, |set, word| match word.to_lowercase().as_str() {
            "us" | "usa" | "on" | "true" => Ok(Self::US),
            "none" | "off" | "false" => Ok(Self::NONE),
            word => match word.trim_start_matches('-').parse() {
                Ok(holiday) => Ok(set.with(holiday, !word.starts_with('-'))),
                Err(unknown) => Err(format!("{unknown} Give US, none, or as in US,-columbus. Other countries' holidays are events.")),
            },
        })
    }
}

impl fmt::Display for Holidays {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_str("none");
        }
        f.write_str("US")?;
        Self(!self.0).iter().try_for_each(|holiday| write!(f, ",-{holiday}"))
    }
}

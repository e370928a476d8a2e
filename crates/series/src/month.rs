//! The months of the year, as an option takes them.

use crate::{Stamp, keywords};

keywords! {
    pub enum Month {
        January = "january" | "jan" | "1",
        February = "february" | "feb" | "2",
        March = "march" | "mar" | "3",
        April = "april" | "apr" | "4",
        May = "may" | "5",
        June = "june" | "jun" | "6",
        July = "july" | "jul" | "7",
        August = "august" | "aug" | "8",
        September = "september" | "sep" | "9",
        October = "october" | "oct" | "10",
        November = "november" | "nov" | "11",
        December = "december" | "dec" | "12",
    }
}

impl Month {
    /// From 1 for January.
    pub fn number(self) -> u32 {
        self as u32 + 1
    }

    pub fn name(self) -> String {
        Stamp::from_month(self as i64).format("%B")
    }
}

//! The user's answer about how a file is read, in words.

use lookback_series::{
    OptionName as Name,
    words::{list, quoted},
};
use lookback_studies::{Kind, Study};
use lookback_tables::{End, Keep, Partial};

use crate::state::NO_COLUMNS;

#[rustfmt::skip]
const CLAUSES: &[(Name, &str, &str)] = &[
    (Name::TsId, NO_COLUMNS, "all rows make one series"),
    (Name::Y, NO_COLUMNS, "the rows are counted"),
    (Name::TimeId, NO_COLUMNS, "the file has no dates"),
    (Name::Inputs, NO_COLUMNS, "no column drives the forecast"),
    (Name::Groups, NO_COLUMNS, "no column is a label"),
    (Name::Header, "0", "the columns have no names"),
    (Name::Layout, "down", "time runs down the rows"),
    (Name::Layout, "across", "time runs across the columns"),
    (Name::Dates, "dmy", "dates have the day first"),
    (Name::Dates, "mdy", "dates have the month first"),
    (Name::Dates, "ymd", "dates have the year first"),
    (Name::Decimal, "point", "the decimal mark is a point"),
    (Name::Decimal, "comma", "the decimal mark is a comma"),
    (Name::Accumulate, "total", "the rows of a period are added up"),
    (Name::Accumulate, "average", "the rows of a period are averaged"),
    (Name::Accumulate, "last", "the last row of a period counts"),
    (Name::Totals, "drop", "sums of other series are left out"),
    (Name::Totals, "named", "series named as totals are left out"),
    (Name::Totals, "keep", "totals are kept as series"),
    (Name::Absent, "zero", "a period with no row counts as zero"),
    (Name::Absent, "missing", "a period with no row counts as missing"),
    (Name::Zeros, "keep", "the zeros at the end of the file are real"),
    (Name::Zeros, "drop", "the periods of zeros at the end have not happened yet"),
    (Name::Strays, "keep", "dates far from all others are kept"),
    (Name::Strays, "drop", "dates far from all others are left out"),
    (Name::Ended, "keep", "each series is forecast from its own end"),
    (Name::Ended, "drop", "series that have ended get no forecast"),
    (Name::Spellings, "merge", "names that differ only in their spelling are one series"),
    (Name::Spellings, "keep", "names that differ in their spelling stay apart"),
    (Name::Blanks, "fill", "a blank label stands for the one above it"),
    (Name::Blanks, "keep", "blank labels stay blank"),
    (Name::Weeks, "start", "each date is the first day of its week"),
    (Name::Weeks, "end", "each date is the last day of its week"),
    (Name::YearNames, "start", "a fiscal year is named for the year in which it starts"),
    (Name::YearNames, "end", "a fiscal year is named for the year in which it ends"),
];

/// A clause, to follow "that".
pub fn answer_in_words(option: Name, value: &str) -> String {
    let is_it = |clause: &&(Name, &str, &str)| {
        clause.0 == option && clause.1.eq_ignore_ascii_case(value.trim())
    };
    if let Some((_, _, clause)) = CLAUSES.iter().find(is_it) {
        return (*clause).into();
    }
    let columns = || list(value.split(',').map(quoted), 3);
    let label = value_label(option, value);
    match option {
        Name::TsId => format!("there is a series for each {}", columns()),
        Name::Y => format!("the values come from {}", columns()),
        Name::TimeId => format!("the dates come from {}", columns()),
        Name::Inputs => format!("the forecast is driven by {}", columns()),
        Name::Groups => format!("the labels come from {}", columns()),
        Name::Sheet => format!("the data is on the sheet {}", quoted(value)),
        Name::Header => format!("row {value} holds the column names"),
        Name::Fiscal => format!("the fiscal year starts in {label}"),
        Name::Interval => format!("the interval is {}", quoted(label)),
        Name::Dates => format!("dates are written as {}", quoted(label)),
        Name::Partial => ends_in_words(value.parse().unwrap_or_default()),
        _ => {
            let name = Study::Read.option(option).map_or(option.keyword(), |spec| spec.label);
            format!("{} is set to {}", quoted(name), quoted(label))
        }
    }
}

/// What the option's list calls a value.
pub fn value_label(option: Name, value: &str) -> &str {
    let Some(Kind::Choice(choices)) = Study::Read.option(option).map(|spec| spec.kind) else {
        return value;
    };
    let choice = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(value));
    choice.map_or(value, |(_, label)| label)
}

fn ends_in_words(partial: Partial) -> String {
    let clause = |end: End| match partial.of(end)? {
        Keep::Keep => Some(format!("the {end} period is kept")),
        Keep::Drop => Some(format!("the {end} period is left out")),
    };
    let clauses = list([End::First, End::Last].into_iter().filter_map(clause), 2);
    if clauses.is_empty() { "incomplete periods are left out".into() } else { clauses }
}

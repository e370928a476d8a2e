//! Excel and OpenDocument workbooks, and which of their sheets to read.

use std::io::Cursor;

use calamine::{Reader, SheetType, SheetVisible};
use foldhash::HashSet;
use lookback_series::{
    Interval, OptionName, Problem,
    words::{list, quoted},
};

use super::{check_size, foreign, sheet::Sheet};
use crate::{
    Account, Guess, Layout, ReadOptions, Table, cells::Kind, layout::hints::Hint, table::Sheets,
};

pub(super) const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

/// A longer table with a column of sentences is a log of orders or tickets. A guard.
const LONGEST_CHANGE_LOG: usize = 150;

/// Words in the names of sheets that are about the data.
const ASIDES: [&str; 14] = [
    "changelog",
    "change",
    "changes",
    "version",
    "versions",
    "revision",
    "revisions",
    "readme",
    "notes",
    "cover",
    "assumptions",
    "lookup",
    "master",
    "änderungen",
];

pub(super) type Workbook<'a> = calamine::Sheets<Cursor<&'a [u8]>>;

/// What a sheet holds, from the least promising.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Undated,
    /// Dates and numbers, as a change log has them, or a list of items with their launch dates.
    Aside,
    Series,
}

struct Candidate<'a> {
    name: &'a str,
    content: Content,
    /// Its cells with a digit.
    numbers: usize,
}

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub(super) fn unreadable(error: impl ToString) -> Problem {
    Problem::new(format!(
        "This is not a workbook that Lookback can open ({}). If it has a password or is in a zip file, save it without.",
        error.to_string()
    ))
}

pub(super) fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Table, Problem> {
    if bytes.starts_with(ZIP) {
        check_archive(bytes)?;
    }
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    sheets.retain(|sheet| match wanted {
        Some(wanted) => sheet.name.trim().to_lowercase() == wanted.trim().to_lowercase(),
        None => sheet.visible == SheetVisible::Visible,
    });
    let (name, sheet) = match sheets.as_slice() {
        [] => {
            let known = list(names.iter().map(|name| quoted(name)), 12);
            let message = format!("Choose one of the workbook's sheets: {known}.");
            return Err(Problem::at(OptionName::Sheet, message));
        }
        [only] => (only.name.as_str(), Sheet::load(&mut workbook, &only.name)?),
        [first, later @ ..] => choose(&mut workbook, first, later)?,
    };
    let Sheet { mut table, refusal, text_columns, .. } = sheet;
    refusal.map_or(Ok(()), Err)?;
    table.sheets = Some(Sheets { names, read: name.into(), text_columns });
    Ok(table)
}

fn check_archive(bytes: &[u8]) -> Result<(), Problem> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    for (entry, what) in
        [("word/document.xml", "a Word document"), ("ppt/presentation.xml", "a presentation")]
    {
        if archive.index_for_name(entry).is_some() {
            return Err(foreign::refusal(what));
        }
    }
    let sizes =
        (0..archive.len()).filter_map(|entry| Some(archive.by_index_raw(entry).ok()?.size()));
    check_size(sizes.fold(0, u64::saturating_add))
}

/// The first sheet with the most promising content. A later one with the like takes over only from
/// one that has far fewer numbers, as a summary has.
fn choose<'a>(
    workbook: &mut Workbook,
    first: &'a calamine::Sheet,
    later: &'a [calamine::Sheet],
) -> Result<(&'a str, Sheet), Problem> {
    let mut sheet = Sheet::load(workbook, &first.name)?;
    let mut best = Candidate::judge(&first.name, &sheet.table);
    let mut others = Vec::new();
    for next in later {
        let next_sheet = Sheet::load(workbook, &next.name)?;
        let mut other = Candidate::judge(&next.name, &next_sheet.table);
        if (other.content, other.numbers) > (best.content, 2 * best.numbers) {
            std::mem::swap(&mut best, &mut other);
            sheet = next_sheet;
        }
        others.push(other);
    }
    let least = best.content.min(Content::Aside);
    others.retain(|other| other.content >= least && other.numbers > 2);
    others.sort_by_key(|other| std::cmp::Reverse(other.content));
    if !others.is_empty() {
        let others = others.iter().map(|other| other.name.into()).collect();
        sheet.table.decisions.push(Guess::Sheet { read: best.name.into(), others }.into());
    }
    Ok((best.name, sheet))
}

impl<'a> Candidate<'a> {
    fn judge(name: &'a str, table: &Table) -> Self {
        let cells = (0..table.rows()).flat_map(|row| table.row(row));
        let numbers = cells.filter(|cell| cell.bytes().any(|byte| byte.is_ascii_digit())).count();
        let is_named_aside = name
            .to_lowercase()
            .split(|c: char| !c.is_alphabetic())
            .any(|word| ASIDES.contains(&word));
        let content = match content(table) {
            Content::Series if is_named_aside => Content::Aside,
            content => content,
        };
        Self { name, content, numbers }
    }
}

fn content(table: &Table) -> Content {
    let reading = match table.read(&ReadOptions::default()) {
        Ok(reading) => reading,
        // A question about how they are written shows that there are dates and numbers.
        Err(Problem { option: Some(OptionName::Dates | OptionName::Decimal), .. }) => {
            return if is_change_log(table) { Content::Aside } else { Content::Series };
        }
        // The data with a fault in it must be refused, not passed over for a summary.
        Err(_) if table.rows() > LONGEST_CHANGE_LOG && has_dates_and_numbers(table) => {
            return Content::Series;
        }
        Err(_) if has_dates_and_numbers(table) && !is_change_log(table) => return Content::Aside,
        Err(_) => return Content::Undated,
    };
    let dataset = &reading.dataset;
    if dataset.calendar.interval == Interval::Numbered {
        Content::Undated
    } else if reading.account.periods < 2 * dataset.series.len()
        || is_change_log(table)
        || is_item_list(table, &reading.account)
    {
        Content::Aside
    } else {
        Content::Series
    }
}

/// Whether each dated row is about another item.
fn is_item_list(table: &Table, account: &Account) -> bool {
    let rows = account.body_start..table.rows();
    let never_repeats = |column: usize| {
        let items: HashSet<&str> = rows.clone().map(|row| table.cell(row, column)).collect();
        items.len() * 10 > rows.len() * 9
    };
    let names_items = |&column: &usize| Hint::of(&account.columns[column].name) == Some(Hint::Item);
    let first_items = (0..account.columns.len()).find(names_items);
    account.layout == Layout::Down && first_items.is_some_and(never_repeats)
}

fn has_dates_and_numbers(table: &Table) -> bool {
    let rows = 0..table.rows().min(LONGEST_CHANGE_LOG);
    let has = |row: usize, kind: Kind| table.row(row).any(|cell| Kind::of(cell) == kind);
    rows.clone().filter(|&row| has(row, Kind::Date) && has(row, Kind::Number)).count() * 2
        > rows.len()
}

/// Whether it is short, and most of its rows have a date and a sentence of their own.
fn is_change_log(table: &Table) -> bool {
    if table.rows() > LONGEST_CHANGE_LOG {
        return false;
    }
    let is_dated = |&row: &usize| table.row(row).any(|cell| Kind::of(cell) == Kind::Date);
    let is_sentence = |cell: &&str| cell.contains(' ') && Kind::of(cell) == Kind::Text;
    let rows = (0..table.rows()).filter(is_dated);
    let sentences: HashSet<&str> = rows
        .clone()
        .filter_map(|row| table.row(row).filter(is_sentence).max_by_key(|cell| cell.len()))
        .collect();
    let dated = rows.count();
    // With its periods across, a table has one dated row.
    dated > 1 && sentences.len() * 2 > dated
}

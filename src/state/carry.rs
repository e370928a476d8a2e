//! Which settings carry over to the next file. Next month's export keeps them, and another
//! table starts afresh. An answer about one file holds for the next only if that bears it out.

use lookback_series::{OptionName, Problem};
use lookback_studies::{Kind, Settings, Study};
use lookback_tables::Role;

use super::{
    answers::corrections,
    columns::{ColumnNames, find_again, fixed_columns, is_same_table, share_role},
    data::read,
};
use crate::engine::{DataView, Source};

/// When a correction of one file holds for the next.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    /// Unless the reader refuses it. It names columns or a sheet, or says what the user wants.
    Stands,
    /// If the next file raises the same doubt about the columns of this role.
    SameDoubt(Role),
    /// It judges what one file holds.
    Never,
}

impl Rule {
    fn of(option: OptionName) -> Self {
        use OptionName::*;
        match option {
            Sheet | TsId | Y | TimeId | Inputs | Baseline | Groups => Self::Stands,
            Interval | SetMissing | Fiscal => Self::Stands,
            Dates | Weeks | YearNames => Self::SameDoubt(Role::Time),
            Decimal | Absent | Accumulate => Self::SameDoubt(Role::Value),
            Totals | Spellings | Blanks | Ended => Self::SameDoubt(Role::Id),
            _ => Self::Never,
        }
    }
}

/// A setting, or a part of one, that does not apply to the new file.
#[derive(Clone, Debug, PartialEq)]
pub enum Dropped {
    Column {
        option: OptionName,
        name: String,
    },
    /// The reader refuses it.
    Setting {
        option: OptionName,
        value: String,
    },
    /// The new file does not bear it out.
    Answer {
        option: OptionName,
        value: String,
    },
}

/// A new file, read with the settings that it can take.
pub(super) struct Carried {
    pub settings: Settings,
    pub view: DataView,
    pub dropped: Vec<Dropped>,
}

/// A new file, and the settings that it meets.
pub(super) struct Handover<'a> {
    pub source: &'a Source,
    pub earlier: &'a Settings,
    /// What the user has said about the new file, which overrules the earlier settings.
    pub answers: &'a Settings,
}

impl Handover<'_> {
    /// For the first file, whose settings came from a host or a pasted call and are meant for it.
    pub(super) async fn of_presets(&self) -> Option<Carried> {
        let mut carried = self.read_leniently(self.earlier.clone()).await.ok()?;
        self.list_dropped(&mut carried, |_| true);
        Some(carried)
    }

    /// `None` if it is another table than the open one.
    pub(super) async fn after(&self, open: &Source, view: &DataView) -> Option<Carried> {
        let mut carried = self.as_same_table(view).await?;
        let before = fixed_columns(view);
        for option in corrections() {
            let Rule::SameDoubt(role) = Rule::of(option) else { continue };
            let answer = self.earlier.get(Study::Read, option);
            if answer.is_empty() || self.is_answered(option) {
                continue;
            }
            let was_asked = is_set(&carried.settings, option);
            if !share_role(&before, &fixed_columns(&carried.view), role) {
                if was_asked {
                    return None;
                }
            } else if !was_asked && self.is_borne_out(open, &carried.view, option).await {
                let mut settings = carried.settings.clone();
                settings.set(Study::Read, option, answer.into());
                if let Ok(view) = read(self.source, &settings).await {
                    carried = Carried { settings, view, ..carried };
                }
            }
        }
        self.list_dropped(&mut carried, |option| Rule::of(option) == Rule::Stands);
        Some(carried)
    }

    async fn as_same_table(&self, open: &DataView) -> Option<Carried> {
        let standing = self.earlier_without(|option| Rule::of(option) != Rule::Stands);
        // A correction such as the value column can itself hide that the columns are the same.
        let uncorrected = self.earlier_without(|_| true);
        for attempt in [standing, uncorrected] {
            let Ok(first) = self.read_leniently(attempt).await else { continue };
            if is_same_table(&fixed_columns(open), &fixed_columns(&first.view))
                && let Ok(carried) = self.follow_columns(open, first).await
            {
                return Some(carried);
            }
        }
        None
    }

    async fn follow_columns(&self, open: &DataView, first: Carried) -> Result<Carried, Problem> {
        let before = ColumnNames::new(&open.account.columns);
        let after = ColumnNames::new(&first.view.account.columns);
        let mut settings = first.settings;
        let mut dropped = Vec::new();
        for spec in Study::Read.options().filter(|spec| spec.kind == Kind::Columns) {
            let option = spec.name;
            let names = self.earlier.get(Study::Read, option);
            let Some(found) = find_again(names, &before, &after) else { continue };
            settings.set(Study::Read, option, found.names);
            dropped.extend(found.gone.into_iter().map(|name| Dropped::Column { option, name }));
        }
        Ok(Carried { dropped, ..self.read_leniently(settings).await? })
    }

    /// Whether the new file makes the very guess that the user overruled in the open one. Another
    /// guess is the new file's own evidence, as when its dates are evenly spaced only month first.
    async fn is_borne_out(&self, open: &Source, new: &DataView, option: OptionName) -> bool {
        let guesses = |view: &DataView| -> Vec<String> {
            let about = view.report.decisions.iter().filter(|decided| decided.option == option);
            about.map(|decided| decided.value.clone()).collect()
        };
        let now = guesses(new);
        // Where it overruled no guess, it says how the user wants rows rolled up.
        let can_be_wish = option == OptionName::Accumulate;
        if now.is_empty() && !can_be_wish {
            return false;
        }
        let unanswered = self.earlier_without(|other| other == option);
        let Ok(before) = read(open, &unanswered).await else { return false };
        let before = guesses(&before);
        (can_be_wish && before.is_empty()) || before.iter().any(|guess| now.contains(guess))
    }

    /// Leaves out each setting that the reader refuses, and gives a question its earlier answer.
    async fn read_leniently(&self, mut settings: Settings) -> Result<Carried, Problem> {
        settings.extend(self.answers.clone());
        let mut changed = Vec::new();
        loop {
            let problem = match read(self.source, &settings).await {
                Ok(view) => return Ok(Carried { settings, view, dropped: Vec::new() }),
                Err(problem) => problem,
            };
            let can_change =
                |option: &OptionName| !self.is_answered(*option) && !changed.contains(option);
            let Some(option) = problem.option.filter(can_change) else { return Err(problem) };
            let earlier = self.earlier.get(Study::Read, option);
            let is_offered = problem.choices.iter().any(|choice| choice.value == earlier);
            if is_set(&settings, option) {
                settings.set(Study::Read, option, String::new());
            } else if is_offered && Rule::of(option) != Rule::Never {
                settings.set(Study::Read, option, earlier.into());
            } else {
                return Err(problem);
            }
            changed.push(option);
        }
    }

    fn list_dropped(&self, carried: &mut Carried, was_tried: impl Fn(OptionName) -> bool) {
        for option in corrections() {
            let value = self.earlier.get(Study::Read, option).to_owned();
            let is_listed = carried.dropped.iter().any(
                |one| matches!(one, Dropped::Column { option: named, .. } if *named == option),
            );
            if value.is_empty() || is_set(&carried.settings, option) || is_listed {
                continue;
            }
            carried.dropped.push(if was_tried(option) {
                Dropped::Setting { option, value }
            } else {
                Dropped::Answer { option, value }
            });
        }
    }

    fn earlier_without(&self, goes: impl Fn(OptionName) -> bool) -> Settings {
        let mut settings = self.earlier.clone();
        for option in corrections().filter(|&option| goes(option)) {
            settings.set(Study::Read, option, String::new());
        }
        settings
    }

    fn is_answered(&self, option: OptionName) -> bool {
        is_set(self.answers, option)
    }
}

fn is_set(settings: &Settings, option: OptionName) -> bool {
    !settings.get(Study::Read, option).is_empty()
}

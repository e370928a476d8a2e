//! The options of a history check. All but the last few are the SAS macro's parameters.

use lookback_models::{ErrorMeasure, cross_validation::Scoring};
use lookback_series::{OptionName as Name, Problem, keywords};
use serde::{Deserialize, Serialize};

use super::Aggregate;
use crate::{
    fitter::ModelOptions,
    options::{Reader, Rejections, Switch},
};

keywords! {
    /// What becomes of a series that is shorter than the longest history needs.
    pub enum Short {
        Cut = "cut",
        Drop = "drop",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct HistoryOptions {
    pub model: ModelOptions,
    pub rejections: Rejections,
    pub(super) minhist: Option<usize>,
    pub(super) maxhist: Option<usize>,
    pub(super) histby: Option<usize>,
    pub(super) shiftfrom: usize,
    pub(super) shiftto: Option<usize>,
    pub(super) shiftby: Option<usize>,
    pub(super) periodvalid: Option<usize>,
    pub measure: Option<ErrorMeasure>,
    pub(super) aggregate: Aggregate,
    pub(super) scoring: Scoring,
    pub(super) short: Short,
    pub wants_advice: bool,
}

impl HistoryOptions {
    pub(crate) fn read(options: Reader) -> Result<Self, Problem> {
        Ok(Self {
            model: ModelOptions::read(options)?,
            rejections: options.given(Name::Reject)?.unwrap_or_default(),
            minhist: options.given(Name::MinHist)?,
            maxhist: options.given(Name::MaxHist)?,
            histby: options.given(Name::HistBy)?,
            shiftfrom: options.or_default(Name::ShiftFrom)?,
            shiftto: options.given(Name::ShiftTo)?,
            shiftby: options.given(Name::ShiftBy)?,
            periodvalid: options.given(Name::PeriodValid)?,
            measure: options.given(Name::Stat)?,
            aggregate: options.or_default(Name::AggrStat)?,
            scoring: options.or_default(Name::Scoring)?,
            short: options.or_default(Name::Short)?,
            wants_advice: options.given(Name::Advice)? != Some(Switch::Off),
        })
    }
}

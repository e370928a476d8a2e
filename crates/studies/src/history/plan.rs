//! A history check with its defaults worked out and its settings checked against the data.

use lookback_models::{
    ErrorMeasure, Family, Zeros,
    cross_validation::{Fold, RollingOrigin, Scoring},
};
use lookback_series::{OptionName, Problem, Series, words::grouped};
use serde::{Deserialize, Serialize};

use super::{Aggregate, HistoryOptions, Short, defaults::Defaults, sizing::Sizing};
use crate::{backtest::ALL_HISTORY, fitter::Fitting, notes::Note, prepare::Prepared};

pub(super) const MOST_WINDOWS: u64 = 50_000_000;

/// With few series, extra folds are added until there are about this many that do not overlap.
const ENOUGH_FOLDS: usize = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckPlan {
    pub fitting: Fitting,
    pub origins: RollingOrigin,
    pub shifts: Vec<usize>,
    /// Earlier origins that only the advice uses.
    extra_shifts: Vec<usize>,
    pub wants_advice: bool,
    pub lengths: Vec<usize>,
    pub measure: ErrorMeasure,
    pub aggregate: Aggregate,
    pub short: Short,
}

/// What forecasts a column of cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Column {
    /// The model, from at most this many periods.
    Model(usize),
    SeasonalNaive,
}

impl CheckPlan {
    /// Defaults shrink to fit the file. What the user typed never does.
    pub(super) fn new(
        options: &HistoryOptions,
        data: &Prepared,
    ) -> Result<(Self, Vec<Note>), Problem> {
        let fitting = Fitting::chosen(&options.model, data);
        let fitting = fitting.rejecting(&options.rejections, OptionName::Reject, data)?;
        let mut sizes: Vec<usize> = data.iter().map(|series| series.values.len()).collect();
        let sizing = Sizing {
            options,
            calendar: data.calendar(),
            defaults: Defaults::of(data.calendar(), data.season).shared_by(data.len()),
            typical: *sizes.select_nth_unstable(data.len() / 2).1,
            longest: data.longest(),
        };
        let periods = sizing.periodvalid()?;
        let shifts = sizing.shifts(periods)?;
        let lengths = sizing.lengths(periods, &shifts)?;
        check_size([data.len(), shifts.len(), lengths.len()])?;

        let (measure, measure_note) = data.measure(options.measure);
        let mut plan = Self {
            fitting,
            origins: RollingOrigin { periods, scoring: options.scoring },
            shifts,
            extra_shifts: Vec::new(),
            wants_advice: options.wants_advice,
            lengths,
            measure,
            aggregate: options.aggregate,
            short: options.short,
        };
        if plan.least_length() > sizing.longest {
            let message = format!(
                "No series has the {} periods that this needs; the longest has {}. Cut short series, or test less history.",
                plan.least_length(),
                sizing.longest
            );
            return Err(Problem::at(OptionName::Short, message));
        }
        if plan.wants_advice && options.scoring == Scoring::Rolling {
            plan.extra_shifts = plan.extra_shifts(data.len(), sizing.typical);
        }

        let is_select = plan.fitting.model.family == Family::Select;
        let mut notes = plan.fitting.notes(data, options.model.has_selection() && !is_select);
        notes.extend(data.notes.iter().cloned().chain(data.exclusion_note()));
        let usual = sizing.defaults.periodvalid;
        if options.periodvalid.is_none() && periods < usual {
            notes.push(Note::ShortFolds { used: periods, usual });
        }
        notes.extend(measure_note);
        if options.measure == Some(ErrorMeasure::Mape) {
            let zeros = plan.scored_zeros(data);
            if zeros.zeros > 0 {
                notes.push(Note::ZerosPassedOver(zeros));
            }
        }
        Ok((plan, notes))
    }

    /// Every shift that has a row of cells.
    pub(super) fn rows(&self) -> impl Iterator<Item = usize> + Clone {
        self.shifts.iter().chain(&self.extra_shifts).copied()
    }

    /// One for each length, one for all history if there is to be advice, and the seasonal naive's.
    pub(super) fn columns(&self) -> usize {
        self.lengths.len() + usize::from(self.wants_advice) + 1
    }

    pub(super) fn column(&self, index: usize) -> Column {
        match self.lengths.get(index) {
            Some(&length) => Column::Model(length),
            None if index + 1 < self.columns() => Column::Model(ALL_HISTORY),
            None => Column::SeasonalNaive,
        }
    }

    pub(super) fn last_shift(&self) -> usize {
        self.shifts[self.shifts.len() - 1]
    }

    pub fn longest(&self) -> usize {
        self.lengths[self.lengths.len() - 1]
    }

    /// The first shift whose fold ends before the latest fold's scored periods begin.
    pub(super) fn check_from(&self) -> usize {
        self.shifts[0] + self.block_length()
    }

    /// The shifts on which the advice's check chooses start dates.
    pub(super) fn check_shifts(&self) -> Vec<usize> {
        let from = self.check_from();
        self.rows().filter(|shift| (from..=from + self.origins.periods).contains(shift)).collect()
    }

    /// How far apart two shifts must be for their folds not to overlap. Fixed folds always do.
    pub(super) fn block_length(&self) -> usize {
        match self.origins.scoring {
            Scoring::Rolling => self.origins.periods,
            Scoring::Fixed => lookback_tables::MOST_PERIODS as usize,
        }
    }

    /// The advice's check needs folds before the latest, and few series need more that do not
    /// overlap. There are never more of them than of the user's own.
    fn extra_shifts(&self, series_count: usize, typical: usize) -> Vec<usize> {
        let block = self.origins.periods;
        let last = self.last_shift();
        let near = [2, 1].map(|halves| self.shifts[0] + block + halves * block / 2);
        let far = (1..ENOUGH_FOLDS / series_count).map(|step| last.max(near[0]) + step * block);
        let least_training = (2 * self.fitting.season).max(block).min(typical / 2);
        let room = typical.saturating_sub(block + least_training);
        let mut extra: Vec<usize> =
            near.into_iter().chain(far).filter(|&shift| shift > last && shift <= room).collect();
        extra.dedup();
        extra.truncate(self.shifts.len());
        extra.sort_unstable();
        extra
    }

    /// `None` if the series is too short to have one at this shift.
    pub(crate) fn fold(&self, series: &Series, shift: usize) -> Option<Fold> {
        self.origins.fold(series.values.len(), shift)
    }

    /// Among many zeros, a lucky forecast of zero would outweigh any number of bad misses in a mean
    /// of log ratios. The advice then takes differences instead, over this usual error.
    pub(super) fn error_scale(&self, series: &Series) -> Option<f64> {
        if !Zeros::of(&series.values).are_many() {
            return None;
        }
        match self.measure {
            ErrorMeasure::Mape => None,
            ErrorMeasure::Smape | ErrorMeasure::Wape => Some(100.0),
            ErrorMeasure::Mase | ErrorMeasure::Rmsse => Some(1.0),
            ErrorMeasure::Mae | ErrorMeasure::Rmse => {
                let scale = ErrorMeasure::Rmsse.scale(&series.values, self.fitting.season);
                scale.is_normal().then_some(scale)
            }
        }
    }

    /// The fewest periods with which a series takes part.
    pub(super) fn least_length(&self) -> usize {
        let before = match self.short {
            Short::Cut => self.shifts[0] + 1,
            Short::Drop => self.last_shift() + self.longest(),
        };
        before + self.origins.periods
    }

    fn scored_zeros(&self, data: &Prepared) -> Zeros {
        let mut zeros = Zeros::default();
        for series in data.iter().filter(|series| series.values.len() >= self.least_length()) {
            for fold in self.shifts.iter().filter_map(|&shift| self.fold(series, shift)) {
                zeros = zeros.and(Zeros::of(&series.values[fold.scored]));
            }
        }
        zeros
    }
}

/// From the numbers of series, shifts and lengths.
fn check_size(counts: [usize; 3]) -> Result<(), Problem> {
    let windows =
        counts.iter().fold(1, |product: u64, &count| product.saturating_mul(count as u64));
    if windows <= MOST_WINDOWS {
        return Ok(());
    }
    let message = format!(
        "That is {} windows, and the limit is {}. Take longer steps between histories or shifts.",
        grouped(windows),
        grouped(MOST_WINDOWS)
    );
    Err(Problem::at(OptionName::HistBy, message))
}

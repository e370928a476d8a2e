//! What a study has to say beside its result. `present` puts it into words.

use std::sync::Arc;

use lookback_models::{
    ErrorMeasure, FitError, ModelSpec, Transform, Zeros, cross_validation::Unscorable,
};
use lookback_series::{InputRole, OptionName, Period, Span};
use serde::{Deserialize, Serialize};

/// Something that was left out, changed or not used.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Note {
    /// The ids of settings for series that the file does not have.
    UnknownSeries(Vec<String>),
    ExclusionsOutsideFile,
    /// These closures cover no whole period.
    PartialClosures(Vec<Span>),
    /// How many values, over all series.
    Excluded(usize),
    InputsUnused(ModelSpec),
    SelectionUnused,
    EventsWithoutDates,
    EventsUnused(ModelSpec),
    /// The default measure is not MAPE, because of these zeros.
    MeasureForZeros(Zeros),
    /// There are zeros, and each series has the measure that suits its own.
    MeasureBySeries,
    /// MAPE was asked for, and the scored actuals have these zeros.
    ZerosPassedOver(Zeros),
    ShortFolds {
        used: usize,
        usual: usize,
    },
    /// This many folds have no error at some length.
    FoldsLeftOut(usize, Unscored),
    /// This many windows, from this length on, reached past the start of their series.
    WindowsCut {
        windows: usize,
        from: usize,
    },
    /// The simpler models that stood in, each with its number of fits.
    SteppedDown {
        asked: ModelSpec,
        season: usize,
        used: Vec<(ModelSpec, usize)>,
    },
    TooShortForAdvice,
    /// A number was taken for a year, though the series have that many periods.
    HistoryIsYear(usize),
    /// It holds for the series with these ids.
    OfSeries(Caveat, Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Caveat {
    InputsUnused,
    EventsUnused,
    SteppedDown,
    SingleValue,
}

/// Why a fold has no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Unscored {
    Pending,
    /// The series starts after the fold's origin.
    TooShort,
    Unscorable(Unscorable),
    NoFit(FitError),
}

/// Why a series has no result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Skip {
    NoFit(FitError),
    Unscored(Unscored),
    /// Its own value for an option cannot be used.
    BadSetting {
        option: OptionName,
        message: String,
    },
    /// An input has no value in these periods of the horizon.
    MissingInput {
        name: Arc<str>,
        role: InputRole,
        periods: Vec<Period>,
    },
    /// In this period.
    Ended(Period),
    NoValuesInRange,
    TooShortToTest {
        has: usize,
        needs: usize,
    },
    TooShortToSplit {
        has: usize,
        held_out: usize,
    },
    TooFewDays {
        held_out: usize,
    },
    NothingToScore(ErrorMeasure),
    NotPositive(Transform),
    /// Differences and rolling means have used up all its values.
    UsedUp,
    /// With the panic's message.
    Crashed(String),
}

impl From<FitError> for Skip {
    fn from(error: FitError) -> Self {
        Self::NoFit(error)
    }
}

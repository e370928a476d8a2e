//! What a finished study holds.

use std::sync::Arc;

use lookback_tables::Reading;

use crate::{
    compare::ComparePlan, each_series::EachSeries, explore::ExplorePlan, forecast::Forecasts,
    history::Check, intraday::IntradayPlan, projection::Levels,
};

#[expect(clippy::large_enum_variant, reason = "a run has one, and boxes it")]
pub(crate) enum Results {
    Read(Arc<Reading>),
    History(Arc<Check>),
    Forecast(Forecasts),
    Explore(EachSeries<ExplorePlan>),
    Compare(EachSeries<ComparePlan>),
    Intraday(EachSeries<IntradayPlan>, Levels),
}

impl Results {
    /// A history check's own, or the one whose advice a forecast follows.
    pub(crate) fn check(&self) -> Option<&Arc<Check>> {
        if let Self::History(check) = self { Some(check) } else { self.forecasts()?.check.as_ref() }
    }

    pub(crate) fn forecasts(&self) -> Option<&Forecasts> {
        if let Self::Forecast(forecasts) = self { Some(forecasts) } else { None }
    }

    pub(crate) fn explorations(&self) -> Option<&EachSeries<ExplorePlan>> {
        if let Self::Explore(all) = self { Some(all) } else { None }
    }

    pub(crate) fn comparisons(&self) -> Option<&EachSeries<ComparePlan>> {
        if let Self::Compare(all) = self { Some(all) } else { None }
    }

    pub(crate) fn intraday(&self) -> Option<(&EachSeries<IntradayPlan>, Levels)> {
        if let Self::Intraday(all, levels) = self { Some((all, *levels)) } else { None }
    }
}

//! The columns that name a series in an exported table, as the user's own file has them.

use lookback_series::Series;
use lookback_tables::{Reading, Role, write::Cell};

pub(crate) struct IdColumns<'a>(Vec<&'a str>);

impl<'a> IdColumns<'a> {
    /// A single series with no id column needs none here either, unless it `must` be named.
    pub(crate) fn new(Reading { dataset, account }: &'a Reading, must: bool) -> Self {
        let is_bare =
            account.names(Role::Id).next().is_none() && dataset.series.len() == 1 && !must;
        let count = if is_bare { 0 } else { dataset.series[0].id_parts().count() };
        Self(account.names(Role::Id).chain(["series"]).take(count).collect())
    }

    pub(crate) fn header(&self) -> Vec<Cell<'a>> {
        self.0.iter().copied().map(Cell::from).collect()
    }

    pub(crate) fn cells(&self, series: &'a Series) -> Vec<Cell<'a>> {
        series.id_parts().take(self.0.len()).map(Cell::from).collect()
    }
}

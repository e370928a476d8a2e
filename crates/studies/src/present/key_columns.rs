//! The columns that name and describe a series in an exported table, as the user's own file has them.

use lookback_series::{Dataset, Dimension, Series};
use lookback_tables::write::Cell;

pub(super) struct KeyColumns<'a>(&'a [Dimension]);

impl<'a> KeyColumns<'a> {
    pub(super) fn all(dataset: &'a Dataset) -> Self {
        Self(&dataset.dimensions)
    }

    /// None for a single series whose file has no id column.
    pub(super) fn needed(dataset: &'a Dataset) -> Self {
        let mut ids = dataset.dimensions.iter().filter(|dimension| !dimension.is_label);
        let has_column = ids.any(|dimension| dimension.column.is_some());
        if has_column || dataset.series.len() > 1 { Self::all(dataset) } else { Self(&[]) }
    }

    pub(super) fn header(&self) -> Vec<Cell<'a>> {
        let id_count = self.0.iter().filter(|dimension| !dimension.is_label).count();
        let name = |(index, dimension): (usize, &'a Dimension)| {
            let unnamed = if index + 1 == id_count { "series" } else { "group" };
            dimension.column.as_deref().unwrap_or(unnamed).into()
        };
        self.0.iter().enumerate().map(name).collect()
    }

    /// The start of a series' row.
    pub(super) fn cells(&self, series: &'a Series) -> Vec<Cell<'a>> {
        series.key.levels(self.0).map(|level| Cell::Code(level.into())).collect()
    }
}

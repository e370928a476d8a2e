//! How a table was understood, so that a user can check it.

use lookback_series::keywords;
use serde::{Deserialize, Serialize};

use crate::{Accumulate, DateStyle, Decimal, Layout, Sheets};

keywords! {
    pub enum Role {
        Id = "id",
        Label = "label",
        Time = "date",
        Value = "value",
        Input = "input",
        Unused = "not used",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub role: Role,
    pub is_numeric: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub sheets: Option<Sheets>,
    pub layout: Layout,
    pub columns: Vec<Column>,
    /// The row of the column names, from 0.
    pub header: Option<usize>,
    /// The first row that could hold data, from 0.
    pub body_start: usize,
    /// The rows from there on that hold something and were left out, in order.
    pub left_out: Vec<u32>,
    pub dates: Option<DateStyle>,
    pub decimal: Option<Decimal>,
    pub delimiter: Option<u8>,
    /// Some cells of each date column, from which their pattern is found for an export.
    pub date_samples: Vec<Vec<String>>,
    pub accumulate: Accumulate,
    /// How many values are present over all series, and their sum. Filled gaps do not count.
    pub periods: usize,
    pub sum: f64,
}

impl Account {
    pub(crate) fn new(
        layout: Layout,
        columns: Vec<Column>,
        header: Option<usize>,
        body_start: usize,
    ) -> Self {
        Self {
            sheets: None,
            layout,
            columns,
            header,
            body_start,
            left_out: Vec::new(),
            dates: None,
            decimal: None,
            delimiter: None,
            date_samples: Vec::new(),
            accumulate: Accumulate::Total,
            periods: 0,
            sum: 0.0,
        }
    }

    pub fn names(&self, role: Role) -> impl Iterator<Item = &str> {
        self.columns
            .iter()
            .filter(move |column| column.role == role)
            .map(|column| column.name.as_str())
    }
}

//! Figures, as pure functions from results. Nothing here touches the page.

pub mod advice;
pub mod compare;
pub mod correlations;
pub mod explore;
pub mod forecast;
pub mod history;
pub mod intraday;
pub mod reasons;
mod style;
pub mod window;

use lookback_series::words::number;
use lookback_studies::present::Parameter;
pub use style::Palette;

/// A chart's numbers, for the table under it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numbers {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Numbers {
    pub fn new<const N: usize>(
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        Self {
            header: header.map(String::from).into(),
            rows: rows.into_iter().map(Vec::from).collect(),
        }
    }

    pub fn of_forecast(
        title: &str,
        dates: &[String],
        [forecast, lower, upper]: [&[f64]; 3],
        level: f64,
    ) -> Self {
        let [below, above] = ["Lower", "Upper"].map(|side| format!("{side} {level}%"));
        Self::of_columns(title, dates, &[("Forecast", forecast), (&below, lower), (&above, upper)])
    }

    /// A column of labels under its `title`, and then named columns of numbers.
    pub fn of_columns(
        title: &str,
        labels: impl IntoIterator<Item = impl ToString>,
        columns: &[(&str, &[f64])],
    ) -> Self {
        let cells = |row: usize| {
            columns.iter().map(move |(_, values)| number_cell(values.get(row).copied()))
        };
        Self {
            header: [title]
                .into_iter()
                .chain(columns.iter().map(|(name, _)| *name))
                .map(String::from)
                .collect(),
            rows: labels
                .into_iter()
                .enumerate()
                .map(|(row, label)| [label.to_string()].into_iter().chain(cells(row)).collect())
                .collect(),
        }
    }
}

/// A p-value in a table's cell.
pub fn p_cell(p: Option<f64>) -> String {
    match p {
        None => String::new(),
        Some(..0.001) => "< 0.001".into(),
        Some(p) => format!("{p:.3}"),
    }
}

fn number_cell(value: Option<f64>) -> String {
    value.map_or(String::new(), number)
}

fn parameter_name(parameter: &Parameter) -> String {
    format!("{}{}", parameter.name, if parameter.at_bound { " (at its boundary)" } else { "" })
}

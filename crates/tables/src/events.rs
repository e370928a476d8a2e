//! A table of events: a column of names, a column of dates, and perhaps one of last dates.

use lookback_series::{Event, Problem, Span, Stamp, words::quoted};

use crate::{
    DateStyle, Table,
    cells::{
        Kind,
        date::{Date, Grain},
        date_column::DateColumn,
    },
};

impl Table {
    /// One event for each row. `style` settles dates that read two ways.
    pub fn events(&self, style: Option<DateStyle>) -> Result<Vec<Event>, Problem> {
        let count = |column: usize, kind: Kind| {
            (0..self.rows()).filter(|&row| Kind::of(self.cell(row, column)) == kind).count()
        };
        let dated: Vec<usize> =
            (0..self.width()).filter(|&column| count(column, Kind::Date) > 0).take(2).collect();
        let Some(&first) = dated.first() else {
            return Err(Problem::new(
                "The file has no column of dates. It needs one row for each event, with its name and its date.",
            ));
        };
        let named = (0..self.width())
            .filter(|column| !dated.contains(column))
            .find(|&column| 2 * count(column, Kind::Text) > count(first, Kind::Date));
        let is_heading = |&row: &usize| Kind::of(self.cell(row, first)) != Kind::Date;
        let rows: Vec<usize> =
            (0..self.rows()).skip_while(is_heading).filter(|&row| !self.is_blank(row)).collect();
        let cells: Vec<&str> = rows
            .iter()
            .flat_map(|&row| dated.iter().map(move |&column| self.cell(row, column)))
            .collect();
        let stamps = DateColumn::read("the events", &cells, style)?.stamps;
        let span = |stamp: Stamp| Date { stamp, grain: Grain::Day, offset: None }.span(false);
        let event = |((&row, stamps), cells): ((&usize, &[Option<Stamp>]), &[&str])| {
            let is_bad =
                |&at: &usize| stamps[at].is_none() && (at == 0 || !cells[at].trim().is_empty());
            if let Some(bad) = (0..cells.len()).find(is_bad) {
                return Err(Problem::new(format!(
                    "In row {} of the events, {} is not a date.",
                    row + 1,
                    quoted(cells[bad])
                )));
            }
            let name = named.map(|column| self.cell(row, column).trim());
            let name = name.filter(|name| !name.is_empty()).unwrap_or("Event");
            let whole = stamps.iter().flatten().copied().map(span).reduce(Span::through);
            Ok(Event::named(name, whole.into_iter().collect()))
        };
        rows.iter()
            .zip(stamps.chunks(dated.len()))
            .zip(cells.chunks(dated.len()))
            .map(event)
            .collect()
    }
}

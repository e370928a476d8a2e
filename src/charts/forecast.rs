//! A series' fan chart, and the tables of its model.

use lookback_series::words::{decimals, number};
use lookback_studies::{
    INNER_LEVEL,
    present::{
        DatedOutlier, FittedModel,
        forecast::{Fan, SeriesView},
    },
};
use plotly::{
    Plot, Scatter, Trace,
    common::{Marker, MarkerSymbol, Mode},
    layout::HoverMode,
};

use super::{
    Numbers, Palette, number_cell, p_cell, parameter_name,
    style::{figure, line, timeline},
};

/// A ring at each outlier that lies among the dates.
pub(super) fn marks(
    outliers: &[DatedOutlier],
    dates: &[String],
    values: &[f64],
    palette: &Palette,
) -> Option<Box<dyn Trace>> {
    let mut kinds = Vec::new();
    let mut marked_dates = Vec::new();
    let mut marked_values = Vec::new();
    for outlier in outliers {
        if let Some(at) = dates.iter().position(|date| *date == outlier.date) {
            kinds.push(outlier.kind.name());
            marked_dates.push(dates[at].clone());
            marked_values.push(values[at]);
        }
    }
    if kinds.is_empty() {
        return None;
    }
    let ring = Marker::new()
        .symbol(MarkerSymbol::CircleOpen)
        .size(11)
        .color(palette.others[0].clone())
        .line(line(&palette.others[0], 2.0));
    let trace = Scatter::new(marked_dates, marked_values)
        .name("Outliers")
        .mode(Mode::Markers)
        .marker(ring)
        .hover_template("%{text}");
    Some(trace.text_array(kinds))
}

pub fn fan(view: &SeriesView, palette: &Palette) -> Plot {
    let known = |name: &str, from: usize, to: usize, color: &str, width: f64| {
        timeline(name, &view.dates[from..to], &view.values[from..to], line(color, width))
    };
    let mut traces: Vec<Box<dyn Trace>> =
        vec![known("History used", view.used.start, view.used.end, &palette.text, 1.75)];
    if view.used.start > 0 {
        traces.insert(
            0,
            known("Not used", 0, view.values.len().min(view.used.start + 1), &palette.muted, 1.0)
                .opacity(0.5),
        );
    }
    if view.used.end < view.values.len() {
        traces.push(known("Held back", view.used.end, view.values.len(), &palette.others[0], 1.75));
    }
    if !view.excluded.is_empty() {
        let (dates, values): (Vec<String>, Vec<f64>) =
            view.excluded.iter().map(|&at| (view.dates[at].clone(), view.values[at])).unzip();
        let cross = Marker::new().symbol(MarkerSymbol::X).size(9).color(palette.others[0].clone());
        traces.push(
            timeline("Left out", &dates, &values, line(&palette.muted, 0.0))
                .mode(Mode::Markers)
                .marker(cross),
        );
    }
    if let Some(fan) = &view.fan {
        for (level, intervals) in [(fan.level, &fan.outer), (INNER_LEVEL, &fan.inner)] {
            traces.push(palette.band(
                &format!("{level}% range"),
                &fan.dates,
                intervals.lower.clone(),
                intervals.upper.clone(),
            ));
        }
        traces.push(timeline("Forecast", &fan.dates, &fan.forecast, line(&palette.accent, 2.5)));
    }
    figure(
        traces,
        palette.layout(palette.x_axis(""), palette.y_axis("")).hover_mode(HoverMode::XUnified),
    )
}

pub fn fan_numbers(fan: &Fan) -> Numbers {
    Numbers::of_forecast(
        "Date",
        &fan.dates,
        [&fan.forecast, &fan.outer.lower, &fan.outer.upper],
        fan.level,
    )
}

/// The members of a blend, the parameters, and any outliers, in one table.
pub fn model_numbers(model: &FittedModel) -> Numbers {
    let members = model.members.iter().map(|member| {
        vec![
            member.model.clone(),
            format!("{}%", decimals(100.0 * member.weight, 1)),
            String::new(),
            String::new(),
        ]
    });
    let parameters = model.parameters.iter().map(|parameter| {
        vec![
            parameter_name(parameter),
            number(parameter.estimate),
            number_cell(parameter.se),
            p_cell(parameter.p),
        ]
    });
    let components = model.components.iter().map(|part| {
        vec![
            format!("{} at the end", part.name),
            number_cell(part.values.last().copied()),
            String::new(),
            p_cell(part.p),
        ]
    });
    let outliers = model.outliers.iter().map(|outlier| {
        vec![
            format!("{} at {}", outlier.kind.name(), outlier.date),
            super::reasons::signed(outlier.effect, model.reasons.in_percent),
            String::new(),
            p_cell(Some(outlier.p)),
        ]
    });
    let criteria =
        model.likelihood.iter().flat_map(|fit| [("AIC", fit.aic), ("SBC", fit.sbc)]).map(
            |(name, value)| vec![name.into(), decimals(value, 1), String::new(), String::new()],
        );
    let header = ["Part", "Weight or estimate", "Standard error", "p"].map(String::from).into();
    Numbers {
        header,
        rows: members.chain(parameters).chain(components).chain(outliers).chain(criteria).collect(),
    }
}

//! Why the calendar model forecasts what it does.

use lookback_models::OutlierKind;
use lookback_series::words::{decimals, number};
use lookback_studies::present::{DatedOutlier, Effect, Part, Past, Reasons};
use plotly::{
    Bar, Plot, Trace,
    common::Marker,
    layout::{BarMode, HoverMode},
};

use super::{
    Numbers, Palette,
    forecast::marks,
    style::{escape, figure, line, timeline},
};

/// As "+12%", or in the series' units.
pub fn signed(size: f64, in_percent: bool) -> String {
    let amount = if in_percent && size.abs() >= 0.1 { decimals(size, 1) } else { number(size) };
    format!("{}{amount}{}", if size > 0.0 { "+" } else { "" }, if in_percent { "%" } else { "" })
}

/// The effects of each group, in the order in which the groups first come.
pub fn grouped(reasons: &Reasons) -> impl Iterator<Item = &[Effect]> {
    reasons.effects.chunk_by(|a, b| a.group == b.group)
}

/// What is added to the usual level, which is the first part.
pub fn contributions(dates: &[String], parts: &[Part], palette: &Palette) -> Plot {
    let colors = [&palette.accent].into_iter().chain(&palette.others).cycle();
    let bars = |(part, color): (&Part, &String)| {
        Bar::new(dates.to_vec(), part.values.clone())
            .name(escape(&part.name))
            .marker(Marker::new().color(color.clone()))
            .hover_text_array(part.values.iter().map(|&value| signed(value, false)).collect())
            .hover_template("%{hovertext}") as Box<dyn Trace>
    };
    let layout =
        palette.layout(palette.x_axis(""), palette.y_axis("Above or below the usual level"));
    figure(
        parts.iter().skip(1).zip(colors).map(bars).collect(),
        layout.bar_mode(BarMode::Relative).hover_mode(HoverMode::XUnified).show_legend(true),
    )
}

pub fn parts_numbers(title: &str, dates: &[String], parts: &[Part]) -> Numbers {
    Numbers::of_columns(
        title,
        dates,
        &parts.iter().map(|part| (part.name.as_str(), part.values.as_slice())).collect::<Vec<_>>(),
    )
}

pub fn contributions_words(parts: &[Part], day: usize) -> String {
    let values = || parts.iter().filter_map(|part| Some((&part.name, *part.values.get(day)?)));
    let Some((_, level)) = values().next() else { return String::new() };
    let material = values().skip(1).filter(|(_, value)| value.abs() > 1e-4 * level.abs());
    let changes: String = material
        .map(|(name, value)| format!(", {} {}", name.to_lowercase(), signed(value, false)))
        .collect();
    let total: f64 = values().map(|(_, value)| value).sum();
    format!(
        "Usual level {}{changes}: {} in all.",
        number(level),
        number(if total.abs() < 1e-9 * level.abs() { 0.0 } else { total })
    )
}

pub fn findings(past: &Past, outliers: &[DatedOutlier], palette: &Palette) -> Plot {
    let history =
        timeline("History", &past.dates, &past.values, line(&palette.muted, 1.0)) as Box<dyn Trace>;
    let mut layout = palette.layout(palette.x_axis(""), palette.y_axis(""));
    for lasting in outliers.iter().filter(|outlier| outlier.kind != OutlierKind::Pulse) {
        layout.add_shape(
            palette
                .vertical_line()
                .x0(lasting.date.as_str())
                .x1(lasting.date.as_str())
                .opacity(1.0),
        );
    }
    figure(
        [history].into_iter().chain(marks(outliers, &past.dates, &past.values, palette)).collect(),
        layout,
    )
}

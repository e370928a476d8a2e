//! The evidence for the advice: each length against all history, and a series by start date.

use lookback_series::{summary::extremes, words::decimals};
use lookback_studies::{
    history::{CheckPlan, Ratio},
    present::history::{Advice, StartView},
};
use plotly::{
    Plot, Scatter, Trace,
    common::{Anchor, AxisSide, HoverInfo, Marker, Mode},
    layout::HoverMode,
};

use super::{
    Numbers, Palette,
    history::history_title,
    style::{figure, line, timeline},
};

const AGAINST_ALL: &str = "Error against all history";

fn percent(ratio: f64) -> f64 {
    100.0 * (ratio - 1.0)
}

fn percent_text(ratio: f64) -> String {
    format!("{}%", decimals(percent(ratio), 1))
}

pub fn ratios(plan: &CheckPlan, advice: &Advice, palette: &Palette) -> Plot {
    let each = |read: fn(&Ratio) -> f64| {
        advice.ratios.iter().map(|ratio| percent(read(ratio))).collect::<Vec<_>>()
    };
    let lengths: Vec<usize> = advice.ratios.iter().map(|ratio| ratio.history).collect();
    let (tied_lengths, tied) = advice
        .ratios
        .iter()
        .filter(|ratio| ratio.ties)
        .map(|ratio| (ratio.history, percent(ratio.ratio)))
        .unzip();
    let traces: Vec<Box<dyn Trace>> = vec![
        palette.band("95% band", &lengths, each(|ratio| ratio.lower), each(|ratio| ratio.upper)),
        Scatter::new(lengths, each(|ratio| ratio.ratio))
            .name(AGAINST_ALL)
            .mode(Mode::Lines)
            .line(line(&palette.accent, 2.5))
            .hover_template("%{y:+.1f}%"),
        Scatter::new(tied_lengths, tied)
            .name("Ties with the best")
            .mode(Mode::Markers)
            .marker(Marker::new().size(7).color(palette.others[0].clone()))
            .hover_info(HoverInfo::Name),
    ];
    let errors = palette
        .y_axis(AGAINST_ALL)
        .tick_suffix("%")
        .zero_line(true)
        .zero_line_color(palette.muted.clone());
    // The lengths that matter lie near zero, so far worse ones run off the top.
    let low = extremes(&each(|ratio| ratio.lower)).0.min(0.0);
    let high = extremes(&each(|ratio| ratio.upper)).1;
    let top = 60.0 + extremes(&each(|ratio| ratio.ratio)).0.max(0.0);
    let errors = if high > top { errors.range(vec![1.1 * low - 3.0, top]) } else { errors };
    let mut layout = palette
        .layout(palette.x_axis(&history_title(plan)), errors)
        .hover_mode(HoverMode::XUnified);
    for (length, name, height) in [(advice.history, "Advised", 1.0), (advice.enough, "Enough", 0.9)]
    {
        if let Some(at) = length.map(|length| length as f64) {
            layout.add_shape(palette.vertical_line().x0(at).x1(at));
            layout.add_annotation(palette.caption(name, height).x(at).x_anchor(Anchor::Right));
        }
    }
    figure(traces, layout)
}

pub fn ratio_numbers(plan: &CheckPlan, advice: &Advice) -> Numbers {
    let row = |length: &Ratio| {
        let ties = if length.ties { "Yes" } else { "No" };
        [length.history.to_string()]
            .into_iter()
            .chain([length.ratio, length.lower, length.upper].map(percent_text))
            .chain([ties.into()])
            .collect()
    };
    let header = [&history_title(plan), AGAINST_ALL, "Lower", "Upper", "Ties with the best"]
        .map(String::from)
        .into();
    Numbers { header, rows: advice.ratios.iter().map(row).collect() }
}

/// The series above, and below it the error of starting at each date.
pub fn starts(view: &StartView, palette: &Palette) -> Plot {
    let (dates, errors): (Vec<String>, Vec<f64>) =
        view.ratios.iter().map(|(date, ratio)| (date.clone(), percent(*ratio))).unzip();
    let traces: Vec<Box<dyn Trace>> = vec![
        timeline("The series", &view.dates, &view.values, line(&palette.text, 1.5)).y_axis("y2"),
        timeline(
            "Error if history starts here, against all history",
            &dates,
            &errors,
            line(&palette.accent, 2.0),
        ),
    ];
    let errors = palette
        .y_axis("")
        .tick_suffix("%")
        .domain(&[0.0, 0.42])
        .zero_line(true)
        .zero_line_color(palette.muted.clone());
    let mut layout = palette
        .layout(palette.x_axis(""), errors)
        .y_axis2(palette.y_axis("").domain(&[0.5, 1.0]).side(AxisSide::Left));
    if let Some(own) = &view.own {
        layout.add_shape(palette.shaded().x0(view.dates[0].as_str()).x1(own.start.as_str()));
        layout.add_shape(
            palette.vertical_line().x0(own.start.as_str()).x1(own.start.as_str()).opacity(1.0),
        );
        layout.add_annotation(
            palette.caption("Start here", 1.0).x(own.start.as_str()).x_anchor(Anchor::Left),
        );
    }
    figure(traces, layout)
}

pub fn start_numbers(view: &StartView) -> Numbers {
    let rows =
        view.ratios.iter().map(|(date, ratio)| vec![date.clone(), percent_text(*ratio)]).collect();
    Numbers { header: vec!["Start".into(), AGAINST_ALL.into()], rows }
}

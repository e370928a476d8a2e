//! One window of a history check: its history, its forecast and what happened.

use std::ops::Range;

use lookback_series::words::number;
use lookback_studies::present::history::WindowView;
use plotly::{Plot, layout::HoverMode};

use super::{
    Numbers, Palette,
    style::{figure, line, timeline},
};

pub fn window(view: &WindowView, palette: &Palette) -> Plot {
    let trace = |name: &str, positions: Range<usize>, values: &[f64], color: &str, width: f64| {
        timeline(name, &view.dates[positions], values, line(color, width))
    };
    let known = |name: &str, positions: Range<usize>, color: &str, width: f64| {
        trace(name, positions.clone(), &view.values[positions], color, width)
    };
    let ahead = view.used.end..view.values.len();
    let traces: Vec<Box<dyn plotly::Trace>> = vec![
        known("Not used", 0..view.used.start + 1, &palette.muted, 1.0)
            .opacity(0.5)
            .show_legend(view.used.start > 0),
        known("History used", view.used.clone(), &palette.text, 2.0),
        known("What happened", ahead.clone(), &palette.others[0], 2.0),
        trace("Forecast", ahead, &view.forecast, &palette.accent, 2.5),
    ];
    figure(
        traces,
        palette.layout(palette.x_axis(""), palette.y_axis("")).hover_mode(HoverMode::XUnified),
    )
}

pub fn window_numbers(view: &WindowView) -> Numbers {
    let row = |position: usize| {
        let forecast = position
            .checked_sub(view.used.end)
            .map_or(String::new(), |lead| number(view.forecast[lead]));
        vec![view.dates[position].clone(), number(view.values[position]), forecast]
    };
    Numbers {
        header: ["Date", "Actual", "Forecast"].map(String::from).into(),
        rows: (view.used.start..view.values.len()).map(row).collect(),
    }
}

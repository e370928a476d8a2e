//! The one chart theme.

use lookback_series::words::number;
use plotly::{
    Configuration, Layout, Plot, Scatter, Trace,
    common::{
        Anchor, DashType, Fill, Font, HoverInfo, Label, Line, Marker, Mode, Orientation, Title,
    },
    configuration::DisplayModeBar,
    layout::{
        Annotation, Axis, Legend, Margin, Shape, ShapeLayer, ShapeLine, ShapeType, TraceOrder,
    },
};
use serde::Serialize;

/// The style sheet's colours and type.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    pub surface: String,
    pub text: String,
    pub muted: String,
    pub grid: String,
    pub shade: String,
    pub accent: String,
    pub band: String,
    /// For further lines; safe for colour-blind readers.
    pub others: [String; 5],
    /// From the best cell of a heat map to the worst.
    pub heat: [String; 3],
    font: String,
}

impl Palette {
    /// From a function that looks up a CSS variable.
    pub fn new(variable: impl Fn(&str) -> String) -> Self {
        Self {
            surface: variable("--surface"),
            text: variable("--text"),
            muted: variable("--muted"),
            grid: variable("--chart-grid"),
            shade: variable("--chart-shade"),
            accent: variable("--accent"),
            band: variable("--chart-band"),
            others: std::array::from_fn(|index| variable(&format!("--chart-{}", index + 1))),
            heat: std::array::from_fn(|index| variable(&format!("--heat-{}", index + 1))),
            font: variable("--font"),
        }
    }

    pub(super) fn font(&self, color: &str) -> Font {
        Font::new().family(&self.font).size(12).color(color.to_owned())
    }

    fn axis(&self, title: &str) -> Axis {
        let axis = Axis::new()
            .auto_margin(true)
            .fixed_range(true)
            .zero_line(false)
            .grid_color(self.grid.clone());
        axis.title(Title::with_text(title).font(self.font(&self.muted))).separate_thousands(true)
    }

    pub(super) fn x_axis(&self, title: &str) -> Axis {
        self.axis(title)
            .show_grid(false)
            .show_line(true)
            .line_color(self.grid.clone())
            .separate_thousands(false)
    }

    pub(super) fn y_axis(&self, title: &str) -> Axis {
        self.axis(title)
    }

    pub(super) fn layout(&self, x: Axis, y: Axis) -> Layout {
        let legend =
            Legend::new().orientation(Orientation::Horizontal).trace_order(TraceOrder::Normal);
        Layout::new()
            .x_axis(x)
            .y_axis(y)
            .font(self.font(&self.muted))
            .paper_background_color(self.surface.clone())
            .plot_background_color(self.surface.clone())
            .margin(Margin::new().left(64).right(12).top(8).bottom(44).pad(4))
            .legend(legend.x(0.0).y(1.02).y_anchor(Anchor::Bottom).font(self.font(&self.text)))
            .hover_label(
                Label::new()
                    .background_color(self.surface.clone())
                    .border_color(self.grid.clone())
                    .font(self.font(&self.text)),
            )
    }

    /// A dotted line from the bottom of a chart to its top.
    pub(super) fn vertical_line(&self) -> Shape {
        let line = ShapeLine::new().color(self.muted.clone()).width(1.0).dash(DashType::Dot);
        full_height(ShapeType::Line).line(line).opacity(0.5)
    }

    /// A tint behind a stretch of a chart.
    pub(super) fn shaded(&self) -> Shape {
        full_height(ShapeType::Rect)
            .fill_color(self.shade.clone())
            .line(ShapeLine::new().width(0.0))
    }

    /// Small print inside the chart, at a height from 0 to 1.
    pub(super) fn caption(&self, text: &str, height: f64) -> Annotation {
        Annotation::new()
            .text(text)
            .y_ref("paper")
            .y(height)
            .show_arrow(false)
            .font(self.font(&self.muted).size(11))
    }

    /// The area between two lines.
    pub(super) fn band<X: Serialize + Clone + 'static>(
        &self,
        name: &str,
        x: &[X],
        lower: Vec<f64>,
        upper: Vec<f64>,
    ) -> Box<dyn Trace> {
        let outline_x = x.iter().chain(x.iter().rev()).cloned().collect();
        let outline =
            Scatter::new(outline_x, lower.into_iter().chain(upper.into_iter().rev()).collect());
        outline
            .name(name)
            .mode(Mode::Lines)
            .line(Line::new().width(0.0))
            .fill(Fill::ToSelf)
            .fill_color(self.band.clone())
            .hover_info(HoverInfo::Skip)
    }
}

fn full_height(kind: ShapeType) -> Shape {
    Shape::new().shape_type(kind).layer(ShapeLayer::Below).y_ref("paper").y0(0.0).y1(1.0)
}

pub(super) fn line(color: &str, width: f64) -> Line {
    Line::new().color(color.to_owned()).width(width)
}

/// The positions to draw. Of more than a screen can show, each stretch keeps its lowest and highest.
fn thinned(values: &[f64]) -> Vec<usize> {
    const MOST_STRETCHES: usize = 1000;
    let width = values.len().div_ceil(MOST_STRETCHES);
    if width <= 2 {
        return (0..values.len()).collect();
    }
    let ends = |from: usize| {
        let known = (from..values.len().min(from + width)).filter(|&at| !values[at].is_nan());
        let by_value = |&a: &usize, &b: &usize| values[a].total_cmp(&values[b]);
        let [low, high] =
            [known.clone().min_by(by_value), known.max_by(by_value)].map(|at| at.unwrap_or(from));
        [low.min(high), low.max(high)]
    };
    (0..values.len()).step_by(width).flat_map(ends).collect()
}

/// Lines over the same dates, one above another, each on its own scale. All end with the dates.
pub(super) fn panels(dates: &[String], parts: &[(&str, &[f64])], palette: &Palette) -> Plot {
    let setters: [fn(Layout, Axis) -> Layout; 4] =
        [Layout::y_axis, Layout::y_axis2, Layout::y_axis3, Layout::y_axis4];
    let height = 1.0 / parts.len().max(1) as f64;
    let x = palette.x_axis("").anchor("free").position(0.0);
    let mut layout = palette.layout(x, palette.y_axis("")).show_legend(false);
    let mut traces: Vec<Box<dyn Trace>> = Vec::new();
    for (((name, values), set_axis), row) in parts.iter().zip(setters).zip(0..) {
        let top = 1.0 - f64::from(row) * height;
        layout = set_axis(
            layout,
            palette.y_axis(name).domain(&[(top - 0.88 * height).max(0.0), top]).n_ticks(4),
        );
        let drawn = timeline(
            name,
            &dates[dates.len() - values.len()..],
            values,
            line(&palette.accent, 1.5),
        );
        traces.push(drawn.y_axis(["y", "y2", "y3", "y4"][row as usize]));
    }
    figure(traces, layout)
}

/// A line over time, with its values in the hover label.
pub(super) fn timeline(
    name: &str,
    dates: &[String],
    values: &[f64],
    line: Line,
) -> Box<Scatter<String, f64>> {
    let drawn = thinned(&values[..values.len().min(dates.len())]);
    let values: Vec<f64> = drawn.iter().map(|&at| values[at]).collect();
    Scatter::new(drawn.iter().map(|&at| dates[at].clone()).collect(), values.clone())
        .name(name)
        .mode(if values.len() <= 30 { Mode::LinesMarkers } else { Mode::Lines })
        .marker(Marker::new().size(4))
        .line(line)
        .text_array(values.iter().map(|&value| number(value)).collect())
        .hover_template("%{text}")
}

/// Every figure is made here, so that none gets the button that uploads its data.
pub(super) fn figure(traces: Vec<Box<dyn Trace>>, layout: Layout) -> Plot {
    let mut plot = Plot::new();
    plot.add_traces(traces);
    plot.set_layout(layout);
    let quiet = Configuration::new()
        .show_send_to_cloud(false)
        .display_logo(false)
        .display_mode_bar(DisplayModeBar::False);
    plot.set_configuration(quiet.responsive(true).show_tips(false));
    plot
}

/// Plotly reads text as HTML and as a template, so a user's text passes through here.
pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('%', "&#37;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_and_templates_become_plain_text() {
        assert_eq!(escape("<b>\"R&D\" %{y}</b>"), "&lt;b&gt;\"R&amp;D\" &#37;{y}&lt;/b&gt;");
    }

    #[test]
    fn thinning_keeps_every_spike_and_gap() {
        let mut values = vec![1.0; 50_000];
        (values[777], values[40_001]) = (9.0, -9.0);
        values[20_000..20_200].fill(f64::NAN);
        let drawn = thinned(&values);
        assert!(drawn.len() <= 2000 && drawn.is_sorted());
        assert!([777, 40_001, 20_050].iter().all(|at| drawn.contains(at)));
    }

    #[test]
    fn no_figure_offers_to_upload_its_data() {
        let json: serde_json::Value =
            serde_json::from_str(&figure(Vec::new(), Layout::new()).to_json()).unwrap();
        assert_eq!(json["config"]["showSendToCloud"], false);
        assert_eq!(json["config"]["displayModeBar"], false);
    }
}

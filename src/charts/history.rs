//! The three charts of a history check.

use lookback_models::ModelSpec;
use lookback_series::{Interval, words::grouped};
use lookback_studies::{
    history::{CheckPlan, Curve, Point},
    present::history::Heat,
};
use plotly::{
    Bar, HeatMap, Layout, Plot, Scatter, Trace,
    common::{Anchor, ColorBar, ColorScale, ColorScaleElement, DashType, HoverInfo, Marker, Mode},
    layout::{Axis, AxisType, HoverMode, RangeMode},
};

use super::{
    Numbers, Palette,
    style::{escape, figure, line},
};

/// Cells of a heat map this many percent above their row's best all get the last colour.
const HEAT_CEILING: f64 = 100.0;

pub(super) fn history_title(plan: &CheckPlan) -> String {
    format!("History used ({}s)", plan.fitting.calendar.interval.unit())
}

fn error_title(plan: &CheckPlan) -> String {
    format!("{} {}", plan.aggregate, plan.measure.name())
}

fn column<T>(curve: &Curve, of: impl Fn(&Point) -> T) -> Vec<T> {
    curve.points.iter().map(of).collect()
}

/// Error against history, with the other models' curves beside it.
pub fn curve(
    plan: &CheckPlan,
    curve: &Curve,
    overlays: &[(ModelSpec, &Curve)],
    palette: &Palette,
) -> Plot {
    let lengths = column(curve, |point| point.history);
    let trace = |name: String, curve: &Curve, color: &str, width: f64| {
        Scatter::new(column(curve, |point| point.history), column(curve, |point| point.value))
            .name(name)
            .mode(if lengths.len() <= 60 { Mode::LinesMarkers } else { Mode::Lines })
            .line(line(color, width))
            .marker(Marker::new().size(5))
            .text_array(column(curve, |point| escape(&plan.measure.display(point.value))))
            .hover_template("%{text}")
    };
    let ends = vec![plan.lengths[0], plan.longest()];
    let naive = Scatter::new(ends, vec![curve.naive; 2])
        .name("Same as last season")
        .mode(Mode::Lines)
        .hover_info(HoverInfo::Skip);
    let mut traces: Vec<Box<dyn Trace>> = vec![
        palette.band(
            "Middle half of tests",
            &lengths,
            column(curve, |point| point.q1),
            column(curve, |point| point.q3),
        ),
        naive.line(line(&palette.muted, 1.5).dash(DashType::Dash)),
    ];
    for ((model, curve), color) in overlays.iter().zip(palette.others.iter().cycle()) {
        traces.push(trace(model.to_string(), curve, color, 1.5));
    }
    traces.push(trace(plan.fitting.model.to_string(), curve, &palette.accent, 2.5));

    let unit = if plan.measure.is_percent() { "%" } else { "" };
    let errors = palette
        .y_axis(&format!("Forecast error ({})", error_title(plan)))
        .range_mode(RangeMode::ToZero)
        .tick_suffix(unit);
    let mut layout = palette
        .layout(palette.x_axis(&history_title(plan)), errors)
        .hover_mode(HoverMode::XUnified);
    mark_seasons(&mut layout, plan, palette);
    if let Some(first) = curve.points.iter().find(|point| point.cut > 0) {
        let from = first.history as f64 - 0.5;
        let to = plan.longest() as f64 + 0.5;
        layout.add_shape(palette.shaded().x0(from).x1(to));
        layout.add_annotation(
            palette.caption("Some tests have less", 1.0).x(to).x_anchor(Anchor::Right),
        );
    }
    figure(traces, layout)
}

/// Marks whole cycles; of daily data, whole years, and of finer data, whole weeks.
fn mark_seasons(layout: &mut Layout, plan: &CheckPlan, palette: &Palette) {
    let calendar = plan.fitting.calendar;
    let season = plan.fitting.season;
    let (cycle, name) = match (calendar.interval, calendar.week()) {
        _ if season != calendar.season() => (season, "season"),
        (Interval::Days(_), _) => (calendar.year().unwrap_or(season), "year"),
        (_, Some(week)) => (week, "week"),
        _ => (season, "year"),
    };
    let least = plan.lengths[0];
    let most = plan.longest();
    let step = (most / cycle).div_ceil(5).max(1);
    for count in
        (step..=most / cycle).step_by(step).filter(|count| cycle > 1 && count * cycle >= least)
    {
        let at = (count * cycle) as f64;
        layout.add_shape(palette.vertical_line().x0(at).x1(at));
        layout.add_annotation(
            palette
                .caption(&lookback_series::words::count(count, name), 1.0)
                .x(at)
                .x_anchor(Anchor::Right),
        );
    }
}

pub fn curve_numbers(plan: &CheckPlan, curve: &Curve, overlays: &[(ModelSpec, &Curve)]) -> Numbers {
    let mut header = vec![
        history_title(plan),
        error_title(plan),
        "Lower quartile".into(),
        "Upper quartile".into(),
    ];
    header.extend(["Tests", "Cut short", "Stepped down"].map(String::from));
    header.extend(overlays.iter().map(|(model, _)| model.to_string()));
    let row = |(index, point): (usize, &Point)| {
        let errors = [point.value, point.q1, point.q3].map(|error| plan.measure.display(error));
        let counts = [point.n, point.cut, point.stepped_down].map(|count| grouped(count as u64));
        let others = overlays.iter().map(|(_, other)| {
            other.points.get(index).map_or(String::new(), |point| plan.measure.display(point.value))
        });
        [point.history.to_string()].into_iter().chain(errors).chain(counts).chain(others).collect()
    };
    Numbers { header, rows: curve.points.iter().enumerate().map(row).collect() }
}

/// Lengths that are unevenly spaced get equal room.
fn length_axis(plan: &CheckPlan, palette: &Palette) -> Axis {
    let is_even = plan.lengths.windows(3).all(|three| three[1] - three[0] == three[2] - three[1]);
    let axis = palette.x_axis(&history_title(plan));
    if is_even { axis } else { axis.type_(AxisType::Category).n_ticks(10) }
}

/// How often each length was a test's best.
pub fn wins(plan: &CheckPlan, curve: &Curve, palette: &Palette) -> Plot {
    let bars = Bar::new(column(curve, |point| point.history), column(curve, |point| point.wins))
        .marker(Marker::new().color(palette.accent.clone()))
        .hover_template("%{x}: best in %{y}<extra></extra>");
    let is_few = curve.points.iter().all(|point| point.wins < 6);
    let tests = palette.y_axis("Tests");
    figure(
        vec![bars],
        palette
            .layout(length_axis(plan, palette), if is_few { tests.dtick(1.0) } else { tests })
            .bar_gap(0.15),
    )
}

pub fn wins_numbers(plan: &CheckPlan, curve: &Curve) -> Numbers {
    let rows = column(curve, |point| vec![point.history.to_string(), grouped(point.wins as u64)]);
    Numbers { header: vec![history_title(plan), "Tests in which it was best".into()], rows }
}

/// Each row's errors, as percent above that row's best.
pub fn heat(plan: &CheckPlan, heat: &Heat, palette: &Palette) -> Plot {
    let excess = |errors: &Vec<f64>| {
        let best = errors.iter().copied().fold(f64::INFINITY, f64::min);
        errors
            .iter()
            .map(|&error| {
                if error == best {
                    0.0
                } else {
                    (100.0 * (error / best - 1.0)).min(HEAT_CEILING).round()
                }
            })
            .collect::<Vec<_>>()
    };
    let hover = |(label, errors): (&String, &Vec<f64>)| {
        let cell = |(&length, &error)| {
            escape(&format!(
                "{label}, {}: {}",
                plan.fitting.calendar.duration(length),
                plan.measure.display(error)
            ))
        };
        plan.lengths.iter().zip(errors).map(cell).collect()
    };
    let scale = [0.0, 0.35, 1.0]
        .into_iter()
        .zip(&palette.heat)
        .map(|(at, color)| ColorScaleElement(at, color.clone()));
    let key =
        ColorBar::new().thickness(8).outline_width(0).tick_vals(vec![0.0, 50.0, HEAT_CEILING]);
    let rows = heat.labels.len();
    let map = HeatMap::new(
        plan.lengths.clone(),
        (0..rows).collect(),
        heat.errors.iter().map(excess).collect(),
    )
    .color_scale(ColorScale::Vector(scale.collect()))
    .zmin(0.0)
    .zmax(HEAT_CEILING)
    .color_bar(key.tick_text(vec!["Best", "+50%", "+100%"]))
    .text_matrix(heat.labels.iter().zip(&heat.errors).map(hover).collect())
    .hover_template("%{text}<extra></extra>");

    let labelled = (0..rows).step_by(rows.div_ceil(24).max(1));
    let short = |label: &String| {
        escape(
            &label
                .char_indices()
                .nth(18)
                .map_or(label.clone(), |(cut, _)| format!("{}…", &label[..cut])),
        )
    };
    let names = palette
        .y_axis("")
        .show_grid(false)
        .range(vec![rows as f64 - 0.5, -0.5])
        .tick_font(palette.font(&palette.muted).size(10))
        .tick_values(labelled.clone().map(|row| row as f64).collect())
        .tick_text(labelled.map(|row| short(&heat.labels[row])).collect());
    figure(vec![map], palette.layout(length_axis(plan, palette), names))
}

pub fn heat_numbers(plan: &CheckPlan, heat: &Heat) -> Numbers {
    let row = |(label, errors): (&String, &Vec<f64>)| {
        [label.clone()]
            .into_iter()
            .chain(errors.iter().map(|&error| plan.measure.display(error)))
            .collect()
    };
    Numbers {
        header: [history_title(plan)]
            .into_iter()
            .chain(plan.lengths.iter().map(usize::to_string))
            .collect(),
        rows: heat.labels.iter().zip(&heat.errors).map(row).collect(),
    }
}

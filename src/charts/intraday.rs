//! The slots and the days ahead, the usual shape of each weekday, and the gain over allocation.

use lookback_studies::present::{
    Part,
    intraday::{Gain, IntradayForecast},
};
use plotly::{
    Bar, HeatMap, Plot, Trace,
    common::{ColorBar, ColorScale, ColorScaleElement, Marker, Mode},
    layout::{AxisType, HoverMode, RangeMode},
};

use super::{
    Numbers, Palette,
    style::{figure, line, timeline},
};

/// The days' chart looks back this many times as far as it looks ahead.
const LOOK_BACK: usize = 4;

/// Closed hours take no room, so the slots are categories with a tick at each day's start.
pub fn slots(found: &IntradayForecast, palette: &Palette) -> Plot {
    let days = &found.daily.dates;
    let labels: Vec<String> = days
        .iter()
        .flat_map(|day| found.slots.iter().map(move |slot| format!("{day} {slot}")))
        .collect();
    let mut traces = vec![
        palette.band(
            &format!("{}% range", found.level),
            &labels,
            found.lower.clone(),
            found.upper.clone(),
        ),
        timeline("Forecast", &labels, &found.forecast, line(&palette.accent, 1.75)),
    ];
    if !found.actual.is_empty() {
        traces.push(timeline("Held back", &labels, &found.actual, line(&palette.others[0], 1.25)));
    }
    let ticks = (0..days.len()).step_by(days.len().div_ceil(7));
    let x = palette
        .x_axis("")
        .type_(AxisType::Category)
        .tick_values(ticks.clone().map(|day| (day * found.slots.len()) as f64).collect())
        .tick_text(ticks.map(|day| days[day].clone()).collect());
    figure(
        traces,
        palette.layout(x, palette.y_axis("In each slot")).hover_mode(HoverMode::XUnified),
    )
}

pub fn slots_numbers(found: &IntradayForecast) -> Numbers {
    Numbers::of_forecast(
        "Time",
        &found.dates,
        [&found.forecast, &found.lower, &found.upper],
        found.level,
    )
}

pub fn days(found: &IntradayForecast, palette: &Palette) -> Plot {
    let IntradayForecast { past, daily, .. } = found;
    let from = past.dates.len().saturating_sub(LOOK_BACK * daily.dates.len().max(7));
    let traces = vec![
        timeline("History", &past.dates[from..], &past.values[from..], line(&palette.text, 1.5)),
        palette.band(
            &format!("{}% range", found.level),
            &daily.dates,
            daily.lower.clone(),
            daily.upper.clone(),
        ),
        timeline("Forecast", &daily.dates, &daily.forecast, line(&palette.accent, 2.25)),
    ];
    figure(
        traces,
        palette
            .layout(palette.x_axis(""), palette.y_axis("In each day"))
            .hover_mode(HoverMode::XUnified),
    )
}

pub fn days_numbers(IntradayForecast { daily, level, .. }: &IntradayForecast) -> Numbers {
    Numbers::of_forecast("Day", &daily.dates, [&daily.forecast, &daily.lower, &daily.upper], *level)
}

pub fn heat_map(found: &IntradayForecast, palette: &Palette) -> Plot {
    let (weekdays, rows): (Vec<String>, Vec<Vec<f64>>) =
        found.profiles.iter().rev().map(|day| (day.name.clone(), day.values.clone())).unzip();
    let scale = [0.0, 0.5, 1.0]
        .into_iter()
        .zip(palette.heat.iter().rev())
        .map(|(at, color)| ColorScaleElement(at, color.clone()));
    let map = HeatMap::new(found.slots.clone(), weekdays, rows)
        .color_scale(ColorScale::Vector(scale.collect()))
        .color_bar(ColorBar::new().thickness(10).outline_width(0))
        .hover_template("%{y} %{x}: %{z:,.3~r}<extra></extra>");
    figure(
        vec![map],
        palette.layout(
            palette.x_axis("").type_(AxisType::Category).n_ticks(6),
            palette.y_axis("").show_grid(false),
        ),
    )
}

pub fn profiles(found: &IntradayForecast, palette: &Palette) -> Plot {
    let colors = [&palette.accent].into_iter().chain(&palette.others).chain([&palette.muted]);
    let trace = |(day, color): (&Part, &String)| {
        timeline(&day.name, &found.slots, &day.values, line(color, 1.75)).mode(Mode::Lines)
            as Box<dyn Trace>
    };
    let layout =
        palette.layout(palette.x_axis("").type_(AxisType::Category).n_ticks(6), palette.y_axis(""));
    figure(
        found.profiles.iter().zip(colors).map(trace).collect(),
        layout.hover_mode(HoverMode::XUnified),
    )
}

pub fn profiles_numbers(found: &IntradayForecast) -> Numbers {
    super::reasons::parts_numbers("Time", &found.slots, &found.profiles)
}

pub fn gain(gain: &Gain, palette: &Palette) -> Plot {
    let unit = if gain.stat.is_percent() { "%" } else { "" };
    let bars = |(name, errors, color): (&str, &Vec<f64>, &String)| {
        Bar::new(gain.dates.clone(), errors.clone())
            .name(name)
            .marker(Marker::new().color(color.clone()))
            .hover_template(format!("%{{y:,.3~r}}{unit}")) as Box<dyn Trace>
    };
    let y = palette.y_axis(&gain.stat.name()).tick_suffix(unit).range_mode(RangeMode::ToZero);
    let traces = [
        ("Modelling", &gain.model, &palette.accent),
        ("Allocation", &gain.allocation, &palette.muted),
    ]
    .map(bars);
    figure(
        traces.into(),
        palette.layout(palette.x_axis("First day of the test").type_(AxisType::Category), y),
    )
}

pub fn gain_numbers(gain: &Gain) -> Numbers {
    Numbers::of_columns(
        "Test from",
        &gain.dates,
        &[("Modelling", &gain.model), ("Allocation", &gain.allocation)],
    )
}

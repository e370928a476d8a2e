//! A series from several sides.

use lookback_models::numeric::unit_root::Anchor;
use lookback_series::words::{decimals, grouped, number};
use lookback_studies::present::explore::{Exploration, Summary};
use plotly::{
    BoxPlot, Plot, Scatter, Trace,
    common::Mode,
    layout::{AxisType, HoverMode, RangeMode},
};

use super::{
    Numbers, Palette, p_cell,
    style::{figure, line, panels, timeline},
};

fn rolling(found: &Exploration) -> [(&'static str, &[f64]); 3] {
    [
        ("Series", &found.values),
        ("Rolling mean", &found.rolling_mean),
        ("Rolling standard deviation", &found.rolling_sd),
    ]
}

pub fn series(found: &Exploration, palette: &Palette) -> Plot {
    let lines =
        [line(&palette.muted, 1.25), line(&palette.accent, 2.25), line(&palette.others[0], 1.75)];
    let trace =
        |((name, values), line)| timeline(name, &found.dates, values, line) as Box<dyn Trace>;
    let layout =
        palette.layout(palette.x_axis(""), palette.y_axis("")).hover_mode(HoverMode::XUnified);
    figure(rolling(found).into_iter().zip(lines).map(trace).collect(), layout)
}

pub fn series_numbers(found: &Exploration) -> Numbers {
    Numbers::of_columns("Date", &found.dates, &rolling(found))
}

pub fn years(found: &Exploration, palette: &Palette) -> Plot {
    let quantile =
        |index: usize| found.years.iter().map(|year| year.quantiles[index]).collect::<Vec<_>>();
    let labels = found.years.iter().map(|year| year.label.clone()).collect();
    let boxes = BoxPlot::<String, f64>::default()
        .x(labels)
        .name("")
        .lower_fence(quantile(0))
        .q1(quantile(1))
        .median(quantile(2))
        .q3(quantile(3))
        .upper_fence(quantile(4))
        .line(line(&palette.accent, 1.5))
        .fill_color(palette.band.clone());
    figure(
        vec![boxes],
        palette.layout(palette.x_axis("").type_(AxisType::Category), palette.y_axis("")),
    )
}

pub fn years_numbers(found: &Exploration) -> Numbers {
    let row = |group: &Summary| {
        let [least, q1, median, q3, most] = group.quantiles.map(number);
        [
            group.label.clone(),
            grouped(group.n as u64),
            number(group.mean),
            number(group.sd),
            least,
            q1,
            median,
            q3,
            most,
        ]
    };
    let header =
        ["Period", "Values", "Mean", "Std dev", "Minimum", "Q1", "Median", "Q3", "Maximum"];
    Numbers::new(header, found.years.iter().chain([&found.summary]).map(row))
}

/// Later cycles are drawn stronger.
pub fn seasons(found: &Exploration, palette: &Palette) -> Plot {
    let seasons = &found.seasons;
    let mut traces: Vec<Box<dyn Trace>> = Vec::new();
    let drawn = |name: &str, values: &[f64], line| {
        timeline(name, &seasons.names, values, line)
            .mode(Mode::Lines)
            .hover_template("%{x}: %{text}")
    };
    for (cycle, age) in seasons.cycles.iter().zip((1..=seasons.cycles.len()).rev()) {
        let strength = 1.0 - 0.8 * (age - 1) as f64 / seasons.cycles.len() as f64;
        let is_named = age == 1 || age == seasons.cycles.len();
        traces.push(
            drawn(&cycle.label, &cycle.values, line(&palette.accent, 1.5))
                .opacity(strength)
                .show_legend(is_named),
        );
    }
    traces.push(drawn("Mean", &seasons.means, line(&palette.others[0], 2.5)));
    figure(
        traces,
        palette
            .layout(palette.x_axis("").type_(AxisType::Category).n_ticks(13), palette.y_axis("")),
    )
}

pub fn seasons_numbers(found: &Exploration) -> Numbers {
    let cycles =
        found.seasons.cycles.iter().map(|cycle| (cycle.label.as_str(), cycle.values.as_slice()));
    let columns: Vec<_> =
        [("Mean", found.seasons.means.as_slice())].into_iter().chain(cycles).collect();
    Numbers::of_columns("Season", &found.seasons.names, &columns)
}

fn parts(found: &Exploration) -> Vec<(&'static str, &[f64])> {
    let parts = found.decomposition.iter();
    parts
        .flat_map(|parts| {
            [
                ("Trend", &parts.trend[..]),
                ("Season", &parts.seasonal),
                ("Remainder", &parts.remainder),
            ]
        })
        .collect()
}

pub fn decomposition(found: &Exploration, palette: &Palette) -> Plot {
    panels(&found.dates, &parts(found), palette)
}

pub fn decomposition_numbers(found: &Exploration) -> Numbers {
    Numbers::of_columns("Date", &found.dates, &parts(found))
}

pub fn variogram(found: &Exploration, palette: &Palette) -> Plot {
    let curve = Scatter::new((1..=found.variogram.len()).collect(), found.variogram.clone())
        .mode(Mode::Lines)
        .line(line(&palette.accent, 2.0))
        .hover_template("Lag %{x}: %{y:.2f}<extra></extra>");
    let y = palette.y_axis("Variance of the change, lag 1 = 1").range_mode(RangeMode::ToZero);
    figure(vec![curve], palette.layout(palette.x_axis("Lag"), y))
}

pub fn variogram_numbers(found: &Exploration) -> Numbers {
    Numbers::of_columns("Lag", 1..=found.variogram.len(), &[("Variogram", &found.variogram)])
}

pub fn stationarity_numbers(found: &Exploration) -> Numbers {
    let row =
        |test: &str, kind: Anchor, lags: usize, statistic: f64, p: String, critical: [f64; 3]| {
            let [one, five, ten] = critical.map(|value| decimals(value, 2));
            let kind = ["zero mean", "single mean", "trend"][kind as usize];
            [format!("{test}, {kind}"), lags.to_string(), decimals(statistic, 2), p, one, five, ten]
        };
    let adf = found.adf.iter().map(|test| {
        row("Dickey-Fuller", test.kind, test.lags, test.tau, p_cell(Some(test.p)), test.critical)
    });
    let kpss = found.kpss.iter().map(|test| {
        let p = match test.p {
            0.0999.. => "> 0.100".into(),
            ..0.0101 => "< 0.010".into(),
            p => p_cell(Some(p)),
        };
        row("KPSS", test.kind, test.lags, test.statistic, p, test.critical)
    });
    Numbers::new(["Test", "Lags", "Statistic", "p", "1%", "5%", "10%"], adf.chain(kpss))
}

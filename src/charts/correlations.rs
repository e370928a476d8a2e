//! Correlations by lag, and the white-noise probabilities.

use lookback_models::numeric::correlation::Correlations;
use lookback_series::words::decimals;
use plotly::{Bar, Plot, common::Marker, layout::AxisType};

use super::{
    Numbers, Palette, p_cell,
    style::{escape, figure},
};

#[derive(Clone, Copy)]
pub enum Kind {
    Acf,
    Pacf,
    Iacf,
}

impl Kind {
    /// The correlations, and twice their standard errors.
    fn of(self, found: &Correlations) -> (&[f64], Vec<f64>) {
        let values = [&found.acf, &found.pacf, &found.iacf][self as usize];
        let se = |at: usize| if matches!(self, Self::Acf) { found.acf_se[at] } else { found.se };
        (values, (0..values.len()).map(|at| 2.0 * se(at)).collect())
    }
}

fn bars(
    lags: Vec<f64>,
    heights: Vec<f64>,
    stands_out: impl Fn(usize) -> bool,
    palette: &Palette,
) -> Box<Bar<f64, f64>> {
    let colors = (0..lags.len())
        .map(|at| if stands_out(at) { &palette.accent } else { &palette.muted }.clone());
    Bar::new(lags.clone(), heights).marker(Marker::new().color_array(colors.collect()))
}

pub fn by_lag(found: &Correlations, kind: Kind, palette: &Palette) -> Plot {
    let (values, reach) = kind.of(found);
    let lags: Vec<f64> = (1..=values.len()).map(|lag| lag as f64).collect();
    let edges: Vec<f64> = lags.iter().flat_map(|lag| [lag - 0.5, lag + 0.5]).collect();
    let side = |sign: f64| reach.iter().flat_map(|reach| [sign * reach; 2]).collect();
    let band = palette.band("Chance", &edges, side(-1.0), side(1.0));
    let bars = bars(lags, values.to_vec(), |at| values[at].abs() > reach[at], palette);
    let layout = palette.layout(palette.x_axis("Lag"), palette.y_axis("Correlation"));
    figure(
        vec![band, bars.hover_template("Lag %{x}: %{y:.3f}<extra></extra>")],
        layout.show_legend(false).bar_gap(0.45),
    )
}

pub fn by_lag_numbers(found: &Correlations, kind: Kind) -> Numbers {
    let (values, reach) = kind.of(found);
    Numbers::of_columns(
        "Lag",
        1..=values.len(),
        &[("Correlation", values), ("Two standard errors", &reach)],
    )
}

/// As in SAS, a taller bar is a smaller p.
pub fn white_noise(found: &Correlations, palette: &Palette) -> Plot {
    let tests = &found.ljung_box;
    let (lags, heights) =
        tests.iter().map(|test| (test.lag as f64, -test.p.max(1e-4).log10())).unzip();
    let bars = bars(lags, heights, |at| tests[at].p < 0.05, palette)
        .hover_text_array(tests.iter().map(|test| escape(&p_cell(Some(test.p)))).collect())
        .hover_template("Up to lag %{x}: p %{hovertext}<extra></extra>");
    let marks = [1.0, 0.05, 0.01, 0.001];
    let y = palette
        .y_axis("Probability")
        .type_(AxisType::Linear)
        .range(vec![0.0, 4.1])
        .tick_values(marks.map(|p: f64| -p.log10()).into())
        .tick_text(marks.map(|p| p.to_string()).into());
    figure(vec![bars], palette.layout(palette.x_axis("Lag"), y).bar_gap(0.45))
}

pub fn white_noise_numbers(found: &Correlations) -> Numbers {
    let rows = found.ljung_box.iter().map(|test| {
        [
            test.lag.to_string(),
            decimals(test.statistic, 2),
            test.df.to_string(),
            p_cell(Some(test.p)),
        ]
    });
    Numbers::new(["Up to lag", "Chi-square", "Degrees of freedom", "p"], rows)
}

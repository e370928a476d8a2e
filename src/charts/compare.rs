//! Models side by side, and one model in detail.

use lookback_series::words::{decimals, number};
use lookback_studies::present::compare::{Comparison, Examination};
use plotly::{Plot, Trace, common::DashType, layout::HoverMode};

use super::{
    Numbers, Palette,
    forecast::marks,
    number_cell, p_cell, parameter_name,
    style::{escape, figure, line, panels, timeline},
};

/// Each forecast of the split, with the position at which it starts.
fn forecasts(found: &Comparison) -> Vec<(String, usize, &[f64])> {
    let test = found.values.len() - found.back;
    let validation = found
        .models
        .iter()
        .map(|model| (model.model.clone(), test - found.back, &model.validation.forecast[..]));
    let tested = [
        (format!("{}, refitted", found.models[found.chosen].model), test, &found.test.forecast[..]),
        (found.reference_name.clone(), test, &found.reference.forecast),
    ];
    validation.chain(tested).collect()
}

pub fn split(found: &Comparison, palette: &Palette) -> Plot {
    let length = found.values.len();
    let count = found.models.len();
    let from = length.saturating_sub(4 * found.back.max(6));
    let mut traces: Vec<Box<dyn Trace>> = vec![timeline(
        "Actual",
        &found.dates[from..],
        &found.values[from..],
        line(&palette.text, 1.75),
    )];
    for (index, (name, start, values)) in forecasts(found).into_iter().enumerate() {
        let style = match index {
            _ if index == found.chosen || index == count => line(&palette.accent, 2.5),
            _ if index > count => line(&palette.muted, 1.5).dash(DashType::Dot),
            _ => line(
                &palette.others[(index - usize::from(index > found.chosen)) % palette.others.len()],
                1.5,
            ),
        };
        traces.push(
            timeline(&escape(&name), &found.dates[start..], values, style)
                .show_legend(index != count),
        );
    }
    let mut layout =
        palette.layout(palette.x_axis(""), palette.y_axis("")).hover_mode(HoverMode::XUnified);
    for (name, start) in [
        (" Training", from),
        (" Validation", length - 2 * found.back),
        (" Test", length - found.back),
    ] {
        let date = found.dates[start].as_str();
        if start > from {
            layout.add_shape(palette.vertical_line().x0(date).x1(date));
        }
        layout.add_annotation(
            palette.caption(name, 1.0).x(date).x_anchor(plotly::common::Anchor::Left),
        );
    }
    figure(traces, layout)
}

pub fn split_numbers(found: &Comparison) -> Numbers {
    let from = found.values.len() - 2 * found.back;
    let padded: Vec<(String, Vec<f64>)> = forecasts(found)
        .into_iter()
        .map(|(name, start, values)| (name, [&vec![f64::NAN; start - from], values].concat()))
        .collect();
    let columns = padded.iter().map(|(name, values)| (name.as_str(), values.as_slice()));
    Numbers::of_columns(
        "Date",
        &found.dates[from..],
        &[("Actual", &found.values[from..])].into_iter().chain(columns).collect::<Vec<_>>(),
    )
}

pub fn forecast(found: &Comparison, fit: &Examination, palette: &Palette) -> Plot {
    let mut traces: Vec<Box<dyn Trace>> = vec![
        timeline("Actual", &found.dates, &found.values, line(&palette.text, 1.5)),
        palette.band("95% range", &fit.dates, fit.lower.clone(), fit.upper.clone()),
        timeline("Forecast", &fit.dates, &fit.forecast, line(&palette.accent, 2.5)),
    ];
    traces.extend(marks(&fit.outliers, &found.dates, &found.values, palette));
    figure(
        traces,
        palette.layout(palette.x_axis(""), palette.y_axis("")).hover_mode(HoverMode::XUnified),
    )
}

pub fn forecast_numbers(fit: &Examination) -> Numbers {
    Numbers::of_forecast("Date", &fit.dates, [&fit.forecast, &fit.lower, &fit.upper], 95.0)
}

/// The components, and the residuals under them.
fn parts(fit: &Examination) -> Vec<(&str, &[f64])> {
    let components = fit.components.iter().map(|part| (part.name.as_str(), part.values.as_slice()));
    components.chain([("residual", fit.residuals.as_slice())]).collect()
}

pub fn components(found: &Comparison, fit: &Examination, palette: &Palette) -> Plot {
    panels(&found.dates, &parts(fit), palette)
}

pub fn components_numbers(found: &Comparison, fit: &Examination) -> Numbers {
    let pad = |(name, values): (_, &[f64])| {
        (name, [&vec![f64::NAN; found.dates.len() - values.len()], values].concat())
    };
    let padded: Vec<_> = parts(fit).into_iter().map(pad).collect();
    Numbers::of_columns(
        "Date",
        &found.dates,
        &padded.iter().map(|(name, values)| (*name, values.as_slice())).collect::<Vec<_>>(),
    )
}

pub fn parameters(fit: &Examination) -> Numbers {
    let rows = fit.parameters.iter().map(|parameter| {
        [
            parameter_name(parameter),
            number(parameter.estimate),
            number_cell(parameter.se),
            number_cell(parameter.t),
            p_cell(parameter.p),
        ]
    });
    Numbers::new(["Parameter", "Estimate", "Standard error", "t", "p"], rows)
}

pub fn members(fit: &Examination) -> Numbers {
    let rows = fit
        .members
        .iter()
        .map(|member| [member.model.clone(), format!("{}%", decimals(100.0 * member.weight, 1))]);
    Numbers::new(["Member of the blend", "Weight"], rows)
}

pub fn significance(fit: &Examination) -> Numbers {
    let rows = fit.components.iter().map(|part| {
        [part.name.clone(), part.df.to_string(), number_cell(part.chi_square), p_cell(part.p)]
    });
    Numbers::new(["Component, at the end", "Degrees of freedom", "Chi-square", "p"], rows)
}

pub fn outliers(fit: &Examination) -> Numbers {
    let rows = fit.outliers.iter().map(|outlier| {
        [
            outlier.date.clone(),
            outlier.kind.name().into(),
            super::reasons::signed(outlier.effect, fit.in_percent),
            number(outlier.chi_square),
            p_cell(Some(outlier.p)),
        ]
    });
    Numbers::new(["Outlier", "Kind", "Size", "Chi-square", "p"], rows)
}

pub fn features(found: &Comparison, fit: &Examination) -> Option<Numbers> {
    let features = fit.features.as_ref()?;
    let row = |(date, row): (&String, &Vec<f64>)| {
        [date.clone()].into_iter().chain(row.iter().map(|&value| decimals(value, 2))).collect()
    };
    Some(Numbers {
        header: ["Date".into()].into_iter().chain(features.names.iter().cloned()).collect(),
        rows: found.dates[features.first..].iter().zip(&features.rows).map(row).collect(),
    })
}

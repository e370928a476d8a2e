//! Results for a person at a terminal.

use lookback_series::words::{count, decimals, list, number};
use lookback_studies::{
    Report, Total,
    present::{
        DatedOutlier, ReadReport, Reasons, SeriesReport, Skipped, compare::Comparison,
        explore::Exploration, forecast::ForecastReport, history::HistoryReport,
        intraday::IntradayForecast,
    },
};

pub fn summary(report: &Report) -> String {
    match report {
        Report::Read(report) => with_notes(read(report), &report.notes, &[]),
        Report::History(report) => with_notes(history(report), &report.notes, &report.skipped),
        Report::Forecast(report) => with_notes(forecast(report), &report.notes, &report.skipped),
        Report::Explore(report) => each_series(report, |one| (&one.id, exploration(one))),
        Report::Compare(report) => each_series(report, |one| (&one.id, comparison(one))),
        Report::Intraday(report) => each_series(report, |one| (&one.id, intraday(one))),
    }
}

fn with_notes(mut lines: Vec<String>, notes: &[String], skipped: &[Skipped]) -> String {
    if !notes.is_empty() || !skipped.is_empty() {
        lines.push(String::new());
    }
    lines.extend(notes.iter().map(|note| format!("Note: {note}")));
    lines.extend(skipped.iter().map(|Skipped { id, reason }| format!("Skipped {id}: {reason}.")));
    lines.join("\n")
}

/// `describe` gives a series' id and its lines.
fn each_series<T>(report: &SeriesReport<T>, describe: fn(&T) -> (&str, Vec<String>)) -> String {
    let block = |(id, lines): (&str, Vec<String>)| format!("{id}:\n{}", lines.join("\n"));
    let blocks: Vec<String> = report.series.iter().map(describe).map(block).collect();
    with_notes(vec![blocks.join("\n\n")], &report.notes, &report.skipped)
}

/// Without the control characters by which a file's text could steer the terminal.
pub fn harmless(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', " ")
}

fn read(report: &ReadReport) -> Vec<String> {
    vec![
        format!("Series    {}: {}", report.series, list(&report.ids, 8)),
        format!("Interval  {}, from {} to {}", report.interval, report.first, report.last),
        format!(
            "Values    {}, adding up to {}",
            count(report.periods, "period"),
            decimals(report.sum, 2)
        ),
    ]
}

fn history(report: &HistoryReport) -> Vec<String> {
    let mut lines: Vec<String> =
        report.advice.iter().flat_map(|advice| [advice.text.clone(), String::new()]).collect();
    let error = |value| report.stat.display(value);
    lines.push(format!(
        "{} with the model {}. The seasonal naive scores {}.",
        count(report.windows, "window"),
        report.model,
        error(report.baseline)
    ));
    let header = [
        "History".into(),
        format!("{} {}", report.aggrstat, report.stat.name()),
        "Q1".into(),
        "Q3".into(),
        "Best in".into(),
    ];
    let rows = report.curve.iter().map(|point| {
        [
            point.history.to_string(),
            error(point.value),
            error(point.q1),
            error(point.q3),
            point.wins.to_string(),
        ]
    });
    lines.extend(table(header, rows));
    lines
}

fn forecast(report: &ForecastReport) -> Vec<String> {
    let mut lines: Vec<String> = report.advice.iter().map(|advice| advice.text.clone()).collect();
    for series in &report.series {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        let fitted = &series.fitted;
        lines.push(format!(
            "{}: {}, from {}",
            series.id,
            series.model,
            count(series.history, "period")
        ));
        lines.extend(
            fitted
                .members
                .iter()
                .map(|member| format!("  {:>4.0}%  {}", 100.0 * member.weight, member.model)),
        );
        // The calendar model's coefficients mean little until they are put as effects.
        let parameters = fitted.parameters.iter().filter(|_| fitted.reasons.parts.is_empty());
        lines.extend(
            parameters
                .map(|parameter| format!("  {} = {}", parameter.name, number(parameter.estimate))),
        );
        lines.extend(reasons(&fitted.reasons, &fitted.outliers));
        let columns = [&series.forecast, &series.lower, &series.upper].map(Vec::as_slice);
        lines.extend(forecast_table(&series.dates, columns, series.total, report.level));
        lines.push(format!(
            "{} covers the total with a chance of {}%.",
            number(series.total.quantity),
            report.service
        ));
    }
    lines
}

fn exploration(found: &Exploration) -> Vec<String> {
    let words = &found.words;
    let suggested = &list(&found.suggested, 3);
    let correlations = &words.correlations;
    let sentences = [
        ("Shown", &found.shown),
        ("In short", &words.headline),
        ("Level", &words.series),
        ("Years", &words.years),
        ("Season", &words.seasons),
        ("Parts", &words.decomposition),
        ("Variogram", &words.variogram),
        ("ACF", &correlations.acf),
        ("PACF", &correlations.pacf),
        ("IACF", &correlations.iacf),
        ("Ljung-Box", &correlations.white_noise),
        ("ADF", &words.adf),
        ("KPSS", &words.kpss),
        ("Try", suggested),
    ];
    let given = sentences.into_iter().filter(|(_, text)| !text.is_empty());
    given.map(|(label, text)| format!("  {label:<11}{text}")).collect()
}

fn comparison(found: &Comparison) -> Vec<String> {
    let error = |value: Option<f64>| value.map_or("-".into(), |value| found.stat.display(value));
    let rows = found.models.iter().map(|model| {
        [
            model.label(),
            error(model.training_error),
            error(model.validation.error),
            model.criterion().unwrap_or("-".into()),
        ]
    });
    let mut lines = vec![found.text.clone(), found.test_text.clone()];
    lines.extend(table(["Model", "Training", "Validation", "AIC"].map(String::from), rows));
    for model in &found.models {
        let remedies = model.fit.iter().flat_map(|fit| &fit.remedies);
        let remarks = model
            .problem
            .iter()
            .map(|problem| format!("It failed, because {problem}."))
            .chain(model.fit.iter().map(|fit| fit.verdict.clone()))
            .chain(remedies.map(|remedy| match remedy.models.as_slice() {
                [] => remedy.text.clone(),
                models => format!("{} Try {}.", remedy.text, models.join(" or ")),
            }));
        lines.extend(remarks.map(|remark| format!("{}: {remark}", model.label())));
    }
    lines
}

fn intraday(found: &IntradayForecast) -> Vec<String> {
    let days = &found.daily;
    let mut lines = vec![found.text.clone()];
    lines.extend(found.gain.iter().map(|gain| gain.text.clone()));
    lines.extend(forecast_table(
        &days.dates,
        [&days.forecast, &days.lower, &days.upper],
        found.total,
        found.level,
    ));
    lines.extend(reasons(&found.reasons, &found.outliers));
    lines
}

fn reasons(reasons: &Reasons, outliers: &[DatedOutlier]) -> Vec<String> {
    let unit = if reasons.in_percent { "%" } else { "" };
    let outlier = |one: &DatedOutlier| {
        format!("{} at {}: {}{unit}", one.kind.name(), one.date, number(one.effect))
    };
    let effects = reasons.effects.iter().map(|effect| effect.text.clone());
    let lines = effects.chain(outliers.iter().map(outlier)).chain(reasons.remarks.clone());
    lines.map(|line| format!("  {line}")).collect()
}

/// From the forecasts and their lower and upper limits.
fn forecast_table(dates: &[String], columns: [&[f64]; 3], total: Total, level: f64) -> Vec<String> {
    let row = |label: &str, [forecast, lower, upper]: [f64; 3]| {
        [label.into(), number(forecast), number(lower), number(upper)]
    };
    let rows =
        dates.iter().enumerate().map(|(at, date)| row(date, columns.map(|column| column[at])));
    table(
        ["Date".into(), "Forecast".into(), format!("Lower {level}%"), format!("Upper {level}%")],
        rows.chain([row("Total", [total.forecast, total.lower, total.upper])]),
    )
}

/// Columns aligned to the right.
fn table<const N: usize>(
    header: [String; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<String> {
    let rows: Vec<[String; N]> = [header].into_iter().chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    rows.iter()
        .map(|row| {
            row.iter().zip(widths).map(|(cell, width)| format!("  {cell:>width$}")).collect()
        })
        .collect()
}

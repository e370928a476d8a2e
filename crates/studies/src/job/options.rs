//! Every option, once: its name, its words, the studies that take it, and how it is read.

use std::{fmt::Display, str::FromStr};

use lookback_models::Family;
use lookback_series::words::{grouped, quoted};

use super::{Job, Study};
use crate::{explore::MOST_LAGS, forecast::LONGEST_LEAD};

pub struct OptionSpec {
    pub name: &'static str,
    /// What a form calls it.
    pub label: &'static str,
    pub help: &'static str,
    pub studies: &'static [Study],
    pub(super) set: fn(&mut Job, &str) -> Result<(), String>,
}

impl OptionSpec {
    pub fn named(name: &str) -> Option<&'static Self> {
        OPTIONS.iter().find(|option| option.name == name)
    }

    const fn new(
        studies: &'static [Study],
        name: &'static str,
        label: &'static str,
        help: &'static str,
        set: fn(&mut Job, &str) -> Result<(), String>,
    ) -> Self {
        Self { name, label, help, studies, set }
    }
}

const ALL: &[Study] = &Study::ALL;
const FITTING: &[Study] = &[Study::History, Study::Forecast];
const HISTORY: &[Study] = &[Study::History];
const FORECAST: &[Study] = &[Study::Forecast];
const EXPLORE: &[Study] = &[Study::Explore];
const ANALYSES: &[Study] = &[Study::Explore, Study::Compare];
const INQUIRIES: &[Study] = &[Study::Explore, Study::Compare, Study::Intraday];
const PLANS: &[Study] = &[Study::Forecast, Study::Intraday];
const MODELLING: &[Study] = &[Study::History, Study::Forecast, Study::Compare, Study::Intraday];
const AHEAD: &[Study] = &[Study::Forecast, Study::Compare, Study::Intraday];

const MOST_PERIODS: usize = lookback_tables::MOST_PERIODS as usize;
const MOST_WORKERS: usize = 64;

#[rustfmt::skip]
pub static OPTIONS: &[OptionSpec] = &[
    OptionSpec::new(ALL, "tsid", "Series columns", "The columns that name a series, with commas between them, or none",
        |job, text| parsed(&mut job.read.tsid, text)),
    OptionSpec::new(ALL, "y", "Value columns", "The column to forecast. Several give a series each",
        |job, text| parsed(&mut job.read.y, text)),
    OptionSpec::new(ALL, "timeid", "Date columns", "The date column, or its parts such as year,month, or none",
        |job, text| parsed(&mut job.read.timeid, text)),
    OptionSpec::new(ALL, "inputs", "Input columns", "Columns that help to explain the values, such as price, or none",
        |job, text| parsed(&mut job.read.inputs, text)),
    OptionSpec::new(ALL, "baseline", "Forecast to improve", "A column that holds someone else's forecast. Models then forecast the deviations from it",
        |job, text| parsed(&mut job.read.baseline, text)),
    OptionSpec::new(ALL, "interval", "Interval", "YEAR, SEMIYEAR, QTR, MONTH, WEEK, WEEK.2, WEEKDAY, DAY, HOUR or MINUTEn",
        |job, text| parsed(&mut job.read.interval, text)),
    OptionSpec::new(ALL, "accumulate", "Rows of one period", "How they become one value: total, average, min, max, last...",
        |job, text| parsed(&mut job.read.accumulate, text)),
    OptionSpec::new(ALL, "setmissing", "Missing values", "What stands in for them: a number, missing, previous, average...",
        |job, text| parsed(&mut job.read.setmissing, text)),
    OptionSpec::new(ALL, "sheet", "Sheet", "The name of the workbook's sheet to read",
        |job, text| parsed(&mut job.read.sheet, text)),
    OptionSpec::new(ALL, "layout", "Time runs", "down the rows, or across the columns",
        |job, text| parsed(&mut job.read.layout, text)),
    OptionSpec::new(ALL, "totals", "Series that are totals", "drop or keep",
        |job, text| parsed(&mut job.read.totals, text)),
    OptionSpec::new(ALL, "header", "Header row", "The row that holds the column names; 0 for none",
        |job, text| whole(&mut job.read.header, text, 0, MOST_PERIODS)),
    OptionSpec::new(ALL, "dates", "Date style", "How to read dates of digits: dmy, mdy, ymd, yearweek, excel, sas or numbered",
        |job, text| parsed(&mut job.read.dates, text)),
    OptionSpec::new(ALL, "decimal", "Decimal mark", "point or comma",
        |job, text| parsed(&mut job.read.decimal, text)),
    OptionSpec::new(ALL, "partial", "Incomplete first or last period", "drop or keep",
        |job, text| parsed(&mut job.read.partial, text)),
    OptionSpec::new(ALL, "seasonality", "Season length", "Periods in a seasonal cycle; 1 for none. By default, from the interval",
        |job, text| whole(&mut job.seasonality, text, 1, 100_000)),
    OptionSpec::new(ALL, "workers", "Workers", "How many tasks run at once. By default, one a core",
        |job, text| whole(&mut job.workers, text, 1, MOST_WORKERS)),

    OptionSpec::new(FITTING, "model", "Model", "auto, select, a smoothing model such as winters, arima, arima(0,1,1)(0,1,1), ucm, theta, croston...",
        |job, text| parsed(&mut job.model, text)),
    OptionSpec::new(&[Study::History, Study::Forecast, Study::Explore], "transform", "Transform", "none, log, sqrt, logistic or boxcox(power)",
        |job, text| parsed(&mut job.transform, text)),
    OptionSpec::new(FITTING, "backtransform", "Forecast after a transform", "mean or median",
        |job, text| parsed(&mut job.backtransform, text)),
    OptionSpec::new(FITTING, "sellist", "Models to select from", "For select: tsfsselect, or models with commas between them",
        selection_list),
    OptionSpec::new(FITTING, "holdout", "Periods to select on", "For select: judge on forecasts of this many last periods; 0 for in sample",
        |job, text| whole(&mut job.holdout, text, 0, MOST_PERIODS)),

    OptionSpec::new(MODELLING, "holidays", "US holidays", "US, none, or all but some, as in US,-columbus. By default calendar and auto use them on days and finer",
        |job, text| parsed(&mut job.holidays, text)),
    OptionSpec::new(MODELLING, "events", "Your own events", "Past and future, as in Sale: 2024-03-01, 2024-06-01 to 2024-06-07; Closed: 2024-12-27",
        |job, text| parsed(&mut job.events, text)),
    OptionSpec::new(MODELLING, "reject", "Findings to reject", "Interventions that calendar is not to use, as in shift 2013-05-01, pulse 2014-03-02",
        |job, text| parsed(&mut job.reject, text)),
    OptionSpec::new(AHEAD, "futureinputs", "Future values of inputs", "given in the file, or forecast where they are missing",
        |job, text| parsed(&mut job.futureinputs, text)),

    OptionSpec::new(FITTING, "minhist", "Shortest history", "The fewest periods to learn from",
        |job, text| whole(&mut job.minhist, text, 1, MOST_PERIODS)),
    OptionSpec::new(FITTING, "maxhist", "Longest history", "The most periods to learn from",
        |job, text| whole(&mut job.maxhist, text, 1, MOST_PERIODS)),
    OptionSpec::new(FITTING, "histby", "History step", "The step from one history length to the next",
        |job, text| whole(&mut job.histby, text, 1, MOST_PERIODS)),
    OptionSpec::new(FITTING, "shiftfrom", "First shift", "How many periods before the end the latest test lies",
        |job, text| whole(&mut job.shiftfrom, text, 0, MOST_PERIODS)),
    OptionSpec::new(FITTING, "shiftto", "Last shift", "How many periods before the end the earliest test lies",
        |job, text| whole(&mut job.shiftto, text, 0, MOST_PERIODS)),
    OptionSpec::new(FITTING, "shiftby", "Shift step", "The step from one test to the next",
        |job, text| whole(&mut job.shiftby, text, 1, MOST_PERIODS)),
    OptionSpec::new(FITTING, "periodvalid", "Periods to test on", "How many periods each test forecasts",
        |job, text| whole(&mut job.periodvalid, text, 1, MOST_PERIODS)),
    OptionSpec::new(&[Study::History, Study::Forecast, Study::Compare], "stat", "Error measure", "mape, rmse, mae, smape, wape, mase or rmsse",
        |job, text| parsed(&mut job.stat, text)),
    OptionSpec::new(FITTING, "aggrstat", "Summary of tests", "median, mean, min, max, std, q1, q3, or a percentile such as p90",
        |job, text| parsed(&mut job.aggrstat, text)),
    OptionSpec::new(FITTING, "scoring", "Periods scored", "rolling: those after each origin. fixed: always the last ones, as the SAS macro",
        |job, text| parsed(&mut job.scoring, text)),
    OptionSpec::new(FITTING, "short", "Short series", "cut: use what history there is. drop: leave the series out",
        |job, text| parsed(&mut job.short, text)),
    OptionSpec::new(HISTORY, "advice", "Advice", "on or off",
        |job, text| parsed(&mut job.advice, text)),

    OptionSpec::new(AHEAD, "lead", "Periods ahead", "How many periods to forecast; 12 by default. For intraday: open days, two weeks by default",
        |job, text| whole(&mut job.lead, text, 1, LONGEST_LEAD)),
    OptionSpec::new(AHEAD, "back", "Periods held back", "Start this many periods before the end, to compare with what happened. For compare: the length of the validation part, and of the test part",
        |job, text| whole(&mut job.back, text, 0, MOST_PERIODS)),
    OptionSpec::new(PLANS, "level", "Range", "The percentage of outcomes that the limits should hold; 95 by default",
        |job, text| percentage(&mut job.level, text)),
    OptionSpec::new(PLANS, "service", "Service level", "The chance, in percent, that the quantity covers the total; 95 by default",
        |job, text| percentage(&mut job.service, text)),
    OptionSpec::new(FORECAST, "history", "History to use", "all, recommended (by the history check), a number of periods, or a start date",
        |job, text| parsed(&mut job.history, text)),
    OptionSpec::new(FORECAST, "ranges", "Ranges of auto", "calibrated on its past errors, or the model's own",
        |job, text| parsed(&mut job.ranges, text)),
    OptionSpec::new(PLANS, "exclude", "Periods to leave out", "Dates not to learn from, such as 2020-03 to 2020-06, 2021-01",
        |job, text| parsed(&mut job.exclude, text)),
    OptionSpec::new(PLANS, "overrides", "Single series", "JSON with the model, history, exclude or reject of each id",
        |job, text| parsed(&mut job.overrides, text)),

    OptionSpec::new(INQUIRIES, "series", "Series", "The id of the one series to look at. By default, all",
        |job, text| parsed(&mut job.series, text)),
    OptionSpec::new(ANALYSES, "start", "From", "The first date to look at",
        |job, text| parsed(&mut job.start, text)),
    OptionSpec::new(ANALYSES, "end", "Up to", "The last date to look at",
        |job, text| parsed(&mut job.end, text)),
    OptionSpec::new(&[Study::Intraday], "reconcile", "Days and their slots", "down: scale the slots to the day. up: add the slots up. none",
        |job, text| parsed(&mut job.reconcile, text)),
    OptionSpec::new(EXPLORE, "nlag", "Lags to show", "How many lags the correlations go to",
        |job, text| whole(&mut job.nlag, text, 1, MOST_LAGS)),
    OptionSpec::new(EXPLORE, "diff", "Differences", "The lags to difference at, such as 1,12",
        |job, text| parsed(&mut job.diff, text)),
    OptionSpec::new(EXPLORE, "window", "Periods in a rolling mean", "By default, a season",
        |job, text| whole(&mut job.window, text, 2, MOST_PERIODS)),
    OptionSpec::new(EXPLORE, "demean", "Subtract the rolling mean", "on or off",
        |job, text| parsed(&mut job.demean, text)),
    OptionSpec::new(EXPLORE, "decomposition", "Decomposition", "stl, stl-quick, stl-fixed, or the classical additive or multiplicative",
        |job, text| parsed(&mut job.decomposition, text)),
    OptionSpec::new(&[Study::Compare], "models", "Models", "The models to compare, with commas between them",
        |job, text| parsed(&mut job.models, text)),
];

fn parsed<T: FromStr<Err: Display>>(field: &mut Option<T>, text: &str) -> Result<(), String> {
    *field = Some(text.parse().map_err(|error: T::Err| error.to_string())?);
    Ok(())
}

fn selection_list(job: &mut Job, text: &str) -> Result<(), String> {
    parsed(&mut job.sellist, text)?;
    match job
        .sellist
        .iter()
        .flat_map(|list| list.models())
        .any(|model| model.family == Family::Select)
    {
        true => Err("The model select cannot be on its own list.".into()),
        false => Ok(()),
    }
}

fn whole(field: &mut Option<usize>, text: &str, least: usize, most: usize) -> Result<(), String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    *field = Some(number.ok_or_else(|| {
        format!("{} is not a whole number from {least} to {}.", quoted(text), grouped(most as u64))
    })?);
    Ok(())
}

fn percentage(field: &mut Option<f64>, text: &str) -> Result<(), String> {
    let number = text
        .trim_end_matches('%')
        .trim()
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number| (1.0..=99.999).contains(number));
    *field = Some(number.ok_or_else(|| {
        format!("{} is not a percentage from 1 to 99.999, such as 95.", quoted(text))
    })?);
    Ok(())
}

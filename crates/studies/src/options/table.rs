//! Every option, once: its name, the studies that take it, its kind, its default and its words.

use lookback_series::OptionName as Name;

use super::{
    Kind::{self, BySeries, Choice, Columns, Lines, Model, Percent, Switch, Text, Whole},
    OptionSpec,
    Preset::{self, Automatic, Unset, Value},
    Study, choices,
};

const ALL: &[Study] = &Study::ALL;
const HISTORY: &[Study] = &[Study::History];
const FORECAST: &[Study] = &[Study::Forecast];
const EXPLORE: &[Study] = &[Study::Explore];
const COMPARE: &[Study] = &[Study::Compare];
const INTRADAY: &[Study] = &[Study::Intraday];
const FITTING: &[Study] = &[Study::History, Study::Forecast];
const ANALYSES: &[Study] = &[Study::Explore, Study::Compare];
const EACH_SERIES: &[Study] = &[Study::Explore, Study::Compare, Study::Intraday];
const PLANS: &[Study] = &[Study::Forecast, Study::Intraday];
const MODELLING: &[Study] = &[Study::History, Study::Forecast, Study::Compare, Study::Intraday];

const MOST_PERIODS: usize = lookback_tables::MOST_PERIODS as usize;
const MOST_WORKERS: usize = 64;
const MOST_LAGS: usize = 1000;

/// The time that a total's limits take grows with the square of the lead.
const LONGEST_LEAD: usize = 3000;

const fn own(
    name: Name,
    studies: &'static [Study],
    kind: Kind,
    default: Preset,
    label: &'static str,
    help: &'static str,
) -> OptionSpec {
    OptionSpec { name, studies, label, help, kind, default, is_in_sas: false }
}

const fn sas(
    name: Name,
    studies: &'static [Study],
    kind: Kind,
    default: Preset,
    label: &'static str,
    help: &'static str,
) -> OptionSpec {
    OptionSpec { is_in_sas: true, ..own(name, studies, kind, default, label, help) }
}

/// A name has several rows where it differs between studies.
#[rustfmt::skip]
pub static OPTIONS: &[OptionSpec] = &[
    sas(Name::TsId, ALL, Columns, Automatic,
        "Series columns", "The columns that name a series, with commas between them, or none"),
    sas(Name::Y, ALL, Columns, Automatic,
        "Value columns", "The column to forecast. Several give a series each"),
    sas(Name::TimeId, ALL, Columns, Automatic,
        "Date columns", "The date column, or its parts such as year,month, or none"),
    own(Name::Inputs, ALL, Columns, Automatic,
        "Input columns", "Columns that help to explain the values, such as price, or none"),
    own(Name::Baseline, ALL, Columns, Unset("None"),
        "Forecast to improve", "A column that holds someone else's forecast. Models then forecast the deviations from it"),
    sas(Name::Interval, ALL, Choice(choices::INTERVALS), Automatic,
        "Interval", "YEAR, SEMIYEAR, QTR, MONTH, WEEK, WEEK.2, WEEKDAY, DAY, HOUR or MINUTEn"),
    sas(Name::Accumulate, ALL, Choice(choices::ACCUMULATIONS), Automatic,
        "Rows of one period", "How they become one value: total, average, min, max, last..."),
    sas(Name::SetMissing, ALL, Choice(choices::FILLS), Automatic,
        "Missing values", "What stands in for them: a number, missing, previous, average..."),
    own(Name::Sheet, ALL, Text, Automatic,
        "Sheet", "The name of the workbook's sheet to read"),
    own(Name::Layout, ALL, Choice(choices::LAYOUTS), Automatic,
        "Time runs", "down the rows, or across the columns"),
    own(Name::Totals, ALL, Choice(choices::TOTALS), Value("drop"),
        "Series that are totals", "drop or keep"),
    own(Name::Header, ALL, Whole { least: 0, most: MOST_PERIODS }, Automatic,
        "Header row", "The row that holds the column names; 0 for none"),
    own(Name::Dates, ALL, Choice(choices::DATE_STYLES), Automatic,
        "Date style", "How to read dates of digits: dmy, mdy, ymd, yearweek, excel, sas or numbered"),
    own(Name::Decimal, ALL, Choice(choices::DECIMALS), Automatic,
        "Decimal mark", "point or comma"),
    own(Name::Partial, ALL, Choice(choices::PARTIAL), Value("drop"),
        "Incomplete first or last period", "drop or keep"),
    sas(Name::Seasonality, ALL, Whole { least: 1, most: 100_000 }, Automatic,
        "Season length", "Periods in a seasonal cycle; 1 for none. By default, from the interval"),
    own(Name::Workers, ALL, Whole { least: 1, most: MOST_WORKERS }, Automatic,
        "Workers", "How many tasks run at once. By default, one a core"),

    sas(Name::Model, FITTING, Model, Value("auto"),
        "Model", "auto, select, a smoothing model such as winters, arima, arima(0,1,1)(0,1,1), ucm, theta, croston..."),
    sas(Name::Transform, &[Study::History, Study::Forecast, Study::Explore], Choice(choices::TRANSFORMS), Unset("None"),
        "Transform", "none, log, sqrt, logistic or boxcox(power)"),
    own(Name::BackTransform, FITTING, Choice(choices::BACK_TRANSFORMS), Value("mean"),
        "Forecast after a transform", "mean or median"),
    sas(Name::SelList, FITTING, Lines("tsfsselect, or one model a line"), Value("tsfsselect"),
        "Models to select from", "For select: tsfsselect, or models with commas between them"),
    sas(Name::Holdout, FITTING, Whole { least: 0, most: MOST_PERIODS }, Value("0"),
        "Periods to select on", "For select: judge on forecasts of this many last periods; 0 for in sample"),

    own(Name::Holidays, MODELLING, Text, Automatic,
        "US holidays", "US, none, or all but some, as in US,-columbus. By default calendar and auto use them on days and finer"),
    own(Name::Events, MODELLING, Lines("Sale: 2025-03-01 to 2025-03-07\nClosed: 2025-12-26"), Unset("None"),
        "Your own events", "Past and future, as in Sale: 2024-03-01, 2024-06-01 to 2024-06-07; Closed: 2024-12-27"),
    own(Name::Reject, MODELLING, Lines("shift 2024-05-01"), Unset("None"),
        "Findings to reject", "Interventions that calendar is not to use, as in shift 2013-05-01, pulse 2014-03-02"),
    own(Name::FutureInputs, MODELLING, Choice(choices::FUTURE_INPUTS), Value("given"),
        "Future values of inputs", "given in the file, or forecast where they are missing"),
    own(Name::Exclude, MODELLING, Text, Unset("None"),
        "Periods to leave out", "Dates neither to learn from nor to score, such as 2020-03 to 2020-06, 2021-01"),
    own(Name::Overrides, MODELLING, BySeries, Unset("None"),
        "Single series", "JSON with the model, history, exclude or reject of each id"),

    sas(Name::MinHist, FITTING, Whole { least: 1, most: MOST_PERIODS }, Automatic,
        "Shortest history", "The fewest periods to learn from"),
    sas(Name::MaxHist, FITTING, Whole { least: 1, most: MOST_PERIODS }, Automatic,
        "Longest history", "The most periods to learn from"),
    own(Name::HistBy, FITTING, Whole { least: 1, most: MOST_PERIODS }, Automatic,
        "History step", "The step from one history length to the next"),
    sas(Name::ShiftFrom, FITTING, Whole { least: 0, most: MOST_PERIODS }, Value("0"),
        "First shift", "How many periods before the end the latest test lies"),
    sas(Name::ShiftTo, FITTING, Whole { least: 0, most: MOST_PERIODS }, Automatic,
        "Last shift", "How many periods before the end the earliest test lies"),
    sas(Name::ShiftBy, FITTING, Whole { least: 1, most: MOST_PERIODS }, Automatic,
        "Shift step", "The step from one test to the next"),
    sas(Name::PeriodValid, FITTING, Whole { least: 1, most: MOST_PERIODS }, Automatic,
        "Periods to test on", "How many periods each test forecasts"),
    sas(Name::Stat, &[Study::History, Study::Forecast, Study::Compare], Choice(choices::MEASURES), Automatic,
        "Error measure", "mape, rmse, mae, smape, wape, mase or rmsse. By default mape, or with zeros in the data wape or rmsse"),
    sas(Name::AggrStat, FITTING, Choice(choices::AGGREGATES), Value("median"),
        "Summary of tests", "median, mean, min, max, std, q1, q3, or a percentile such as p90"),
    own(Name::Scoring, FITTING, Choice(choices::SCORINGS), Value("rolling"),
        "Periods scored", "rolling: those after each origin. fixed: always the last ones, as the SAS macro"),
    own(Name::Short, FITTING, Choice(choices::SHORT_SERIES), Value("cut"),
        "Short series", "cut: use what history there is. drop: leave the series out"),
    own(Name::Advice, HISTORY, Switch, Value("on"),
        "Advice", "on or off"),

    sas(Name::Lead, &[Study::Forecast, Study::Compare], Whole { least: 1, most: LONGEST_LEAD }, Value("12"),
        "Periods ahead", "How many periods to forecast"),
    sas(Name::Lead, INTRADAY, Whole { least: 1, most: LONGEST_LEAD }, Automatic,
        "Open days ahead", "How many open days to forecast. By default, two weeks"),
    sas(Name::Back, FORECAST, Whole { least: 0, most: MOST_PERIODS }, Value("0"),
        "Periods held back", "Start this many periods before the end, to compare with what happened"),
    sas(Name::Back, COMPARE, Whole { least: 0, most: MOST_PERIODS }, Automatic,
        "Periods held back", "The length of the validation part, and of the test part"),
    sas(Name::Back, INTRADAY, Whole { least: 0, most: MOST_PERIODS }, Value("0"),
        "Days held back", "Start this many open days before the end, to compare with what happened"),
    own(Name::Level, PLANS, Percent, Value("95%"),
        "Range", "The percentage of outcomes that the limits should hold"),
    own(Name::Service, PLANS, Percent, Value("95%"),
        "Service level", "The chance, in percent, that the quantity covers the total"),
    own(Name::History, FORECAST, Choice(choices::HISTORIES), Value("all"),
        "History to use", "all, recommended (by the history check), a number of periods, or a start date or year"),
    own(Name::Ranges, FORECAST, Choice(choices::INTERVAL_METHODS), Value("calibrated"),
        "Ranges of auto", "calibrated on its past errors, or the model's own"),

    own(Name::Series, EACH_SERIES, Text, Unset("All"),
        "Series", "The id of the one series to look at. By default, all"),
    own(Name::Start, ANALYSES, Text, Unset("The start"),
        "From", "The first date to look at"),
    own(Name::End, ANALYSES, Text, Unset("The end"),
        "Up to", "The last date to look at"),
    own(Name::Reconcile, INTRADAY, Choice(choices::RECONCILIATIONS), Value("down"),
        "Days and their slots", "down: scale the slots to the day. up: add the slots up. none"),
    sas(Name::NLag, EXPLORE, Whole { least: 1, most: MOST_LAGS }, Automatic,
        "Lags to show", "How many lags the correlations go to"),
    own(Name::Diff, EXPLORE, Text, Unset("None"),
        "Differences", "The lags to difference at, such as 1,12"),
    own(Name::Window, EXPLORE, Whole { least: 2, most: MOST_PERIODS }, Automatic,
        "Periods in a rolling mean", "By default, a season"),
    own(Name::Demean, EXPLORE, Switch, Value("off"),
        "Subtract the rolling mean", "on or off"),
    own(Name::Decomposition, EXPLORE, Choice(choices::DECOMPOSITIONS), Value("stl"),
        "Decomposition", "stl, stl-quick, stl-fixed, or the classical additive or multiplicative"),
    own(Name::Models, COMPARE, Text, Automatic,
        "Models", "The models to compare, with commas between them"),
];

//! The usual values of options, each with its label in a form.

type Choices = &'static [(&'static str, &'static str)];

pub(super) const INTERVALS: Choices = &[
    ("YEAR", "Year"),
    ("SEMIYEAR", "Half-year"),
    ("QTR", "Quarter"),
    ("MONTH", "Month"),
    ("WEEK", "Week from Sunday"),
    ("WEEK.2", "Week from Monday"),
    ("WEEK.3", "Week from Tuesday"),
    ("WEEK.4", "Week from Wednesday"),
    ("WEEK.5", "Week from Thursday"),
    ("WEEK.6", "Week from Friday"),
    ("WEEK.7", "Week from Saturday"),
    ("WEEKDAY", "Working day"),
    ("DAY", "Day"),
    ("HOUR", "Hour"),
    ("MINUTE30", "30 minutes"),
    ("MINUTE15", "15 minutes"),
    ("MINUTE10", "10 minutes"),
    ("MINUTE5", "5 minutes"),
];
pub(super) const FILLS: Choices = &[
    ("missing", "Leave missing"),
    ("0", "Zero"),
    ("previous", "The value before"),
    ("next", "The value after"),
    ("average", "Average"),
    ("median", "Median"),
    ("minimum", "Minimum"),
    ("maximum", "Maximum"),
    ("first", "First value"),
    ("last", "Last value"),
];
pub(super) const DATE_STYLES: Choices = &[
    ("dmy", "Day, month, year"),
    ("mdy", "Month, day, year"),
    ("ymd", "Year, month, day"),
    ("yearweek", "Year and week"),
    ("excel", "Excel day numbers"),
    ("sas", "SAS day numbers"),
    ("numbered", "Period numbers"),
];
pub(super) const ACCUMULATIONS: Choices = &[
    ("total", "Total"),
    ("average", "Average"),
    ("minimum", "Minimum"),
    ("median", "Median"),
    ("maximum", "Maximum"),
    ("n", "Number of values"),
    ("nmiss", "Number of missing values"),
    ("nobs", "Number of rows"),
    ("first", "First"),
    ("last", "Last"),
    ("stddev", "Standard deviation"),
    ("css", "Corrected sum of squares"),
    ("uss", "Sum of squares"),
    ("none", "Refuse them"),
];
pub(super) const LAYOUTS: Choices = &[("down", "Down the rows"), ("across", "Across the columns")];
pub(super) const DECIMALS: Choices = &[("point", "Point: 1,234.5"), ("comma", "Comma: 1.234,5")];
pub(super) const TOTALS: Choices = &[("drop", "Leave them out"), ("keep", "Keep them")];
pub(super) const PARTIAL: Choices = &[("drop", "Leave it out"), ("keep", "Keep it")];

pub(super) const TRANSFORMS: Choices = &[
    ("log", "Logarithm"),
    ("sqrt", "Square root"),
    ("logistic", "Logistic"),
    ("boxcox(0.25)", "Box-Cox, power 0.25"),
    ("boxcox(-0.5)", "Box-Cox, power -0.5"),
];
pub(super) const BACK_TRANSFORMS: Choices = &[("mean", "Mean"), ("median", "Median")];
pub(super) const FUTURE_INPUTS: Choices =
    &[("given", "Given in the file"), ("forecast", "Forecast where missing")];

pub(super) const MEASURES: Choices = &[
    ("mape", "MAPE"),
    ("rmse", "RMSE"),
    ("mae", "MAE"),
    ("smape", "sMAPE"),
    ("wape", "WAPE"),
    ("mase", "MASE"),
    ("rmsse", "RMSSE"),
];
pub(super) const AGGREGATES: Choices = &[
    ("median", "Median"),
    ("mean", "Mean"),
    ("min", "Minimum"),
    ("q1", "Lower quartile"),
    ("q3", "Upper quartile"),
    ("p90", "90th percentile"),
    ("max", "Maximum"),
    ("std", "Standard deviation"),
];
pub(super) const SCORINGS: Choices =
    &[("rolling", "Those after each history"), ("fixed", "Always the last, as in SAS")];
pub(super) const SHORT_SERIES: Choices =
    &[("cut", "Use what history there is"), ("drop", "Leave them out")];

pub(super) const HISTORIES: Choices =
    &[("all", "All of it"), ("recommended", "As the history check advises")];
pub(super) const INTERVAL_METHODS: Choices =
    &[("calibrated", "Calibrated on past errors"), ("model", "The model's own")];
pub(super) const RECONCILIATIONS: Choices = &[
    ("down", "Scale the slots to the day"),
    ("up", "Add the slots up to the day"),
    ("none", "Leave them apart"),
];
pub(super) const DECOMPOSITIONS: Choices = &[
    ("stl", "STL, robust to outliers"),
    ("stl-quick", "STL, a season that changes quickly"),
    ("stl-fixed", "STL, a fixed season"),
    ("additive", "Classical, additive"),
    ("multiplicative", "Classical, multiplicative"),
];

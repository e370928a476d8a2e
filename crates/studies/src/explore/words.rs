//! One sentence for each plot and test, on what it says about this series.

use lookback_models::numeric::{
    correlation::Correlations,
    decomposition::{Decomposition, Method},
    patterns::{differenced, has_season, interpolate, slope, varies},
    unit_root::Anchor,
};
use lookback_series::{
    summary::{mean, standard_deviation},
    words::{count, decimals, list, number, p_value},
};
use serde::{Deserialize, Serialize};

use super::{Design, Exploration};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Words {
    pub headline: String,
    pub series: String,
    pub years: String,
    pub seasons: String,
    pub decomposition: String,
    pub variogram: String,
    pub correlations: CorrelationWords,
    pub adf: String,
    pub kpss: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CorrelationWords {
    pub acf: String,
    pub pacf: String,
    pub iacf: String,
    pub white_noise: String,
}

/// What the sentences have in common.
struct Traits {
    /// From the first value to the last along the best line, in standard deviations.
    rise: f64,
    is_seasonal: bool,
    /// The spread of the last third's changes over that of the first third's.
    widening: f64,
}

fn present(values: &[f64]) -> Vec<f64> {
    values.iter().copied().filter(|value| !value.is_nan()).collect()
}

fn extreme(values: &[f64], sign: f64) -> usize {
    let known = values.iter().enumerate().filter(|(_, value)| !value.is_nan());
    known.max_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1))).map_or(0, |(at, _)| at)
}

impl Words {
    pub(super) fn new(
        found: &Exploration,
        design: &Design,
        correlations: CorrelationWords,
    ) -> Self {
        let (summary, mut filled) = (&found.summary, found.values.clone());
        interpolate(&mut filled);
        let obstacle = match summary.n {
            few @ ..4 => Some(format!("the series has only {}", count(few, "value"))),
            _ if !varies(&filled) => Some(format!("every value is {}", number(summary.mean))),
            _ => None,
        };
        if let Some(obstacle) = obstacle {
            let cannot = format!("This cannot be computed, because {obstacle}.");
            let [decomposition, variogram, adf, kpss, seasons] = [(); 5].map(|()| cannot.clone());
            let headline = format!("There is no pattern to find: {obstacle}.");
            let (series, years) = (headline.clone(), years(found));
            return Self {
                headline,
                series,
                years,
                seasons,
                decomposition,
                variogram,
                correlations,
                adf,
                kpss,
            };
        }
        let changes = differenced(&filled, 1);
        let third = changes.len().div_ceil(3);
        let traits = Traits {
            rise: slope(&filled) * (filled.len() - 1) as f64 / summary.sd,
            is_seasonal: has_season(&filled, design.season) && is_repeated(found, design.season),
            widening: match third {
                ..10 => 1.0,
                _ => {
                    standard_deviation(&changes[changes.len() - third..])
                        / standard_deviation(&changes[..third]).max(1e-3 * summary.sd)
                }
            },
        };
        Self {
            headline: headline(found, &traits),
            series: series(found, &traits),
            years: years(found),
            seasons: seasons(found, design, &traits),
            decomposition: decomposition(found, design),
            variogram: variogram(&found.variogram, traits.is_seasonal),
            correlations,
            adf: dickey_fuller(found),
            kpss: kpss(found),
        }
    }
}

/// Seasonal differencing leaves a negative echo, which is no season.
fn is_repeated(found: &Exploration, season: usize) -> bool {
    found.acf.get(season - 1).is_none_or(|&r| r > 0.0)
}

fn headline(found: &Exploration, traits: &Traits) -> String {
    let wanders = found.kpss.first().is_some_and(|test| test.p < 0.05);
    let course = match traits.rise {
        1.5.. => "rises",
        ..-1.5 => "falls",
        _ if wanders => "wanders",
        _ => "keeps to a steady level",
    };
    let is_noise =
        found.ljung_box.last().is_some_and(|test| test.p > 0.05 && found.summary.n >= 20);
    let pattern = match (traits.is_seasonal, is_noise) {
        (true, _) => "with a seasonal pattern",
        (false, true) => "and its ups and downs look random",
        (false, false) => "with no clear season",
    };
    let spread = if traits.widening > 1.6 { ", and its swings grow" } else { "" };
    format!("The series {course}, {pattern}{spread}.")
}

fn series(found: &Exploration, traits: &Traits) -> String {
    let means = present(&found.rolling_mean);
    let Some((first, last)) = means.first().zip(means.last()) else {
        return format!(
            "A rolling mean of {} periods cannot be computed from {}.",
            found.window,
            count(found.summary.n, "value")
        );
    };
    let spread = match traits.widening {
        ratio @ 1.6.. => {
            let remedy = if traits.rise > 1.0 && found.summary.quantiles[0] > 0.0 {
                ", which a logarithm would even out"
            } else {
                ""
            };
            format!("the swings grow to {} times their size{remedy}", decimals(ratio, 1))
        }
        ratio @ ..0.6 => {
            format!("the swings shrink to {}% of their size", decimals(100.0 * ratio, 0))
        }
        _ => "the swings keep about the same size".into(),
    };
    format!("The rolling mean goes from {} to {}, and {spread}.", number(*first), number(*last))
}

fn years(found: &Exploration) -> String {
    let medians: Vec<f64> = found.years.iter().map(|year| year.quantiles[2]).collect();
    if medians.len() < 2 || !varies(&medians) {
        return format!("Each {} has a median of {}.", found.grouped_by, number(medians[0]));
    }
    let [high, low] = [1.0, -1.0].map(|sign| &found.years[extreme(&medians, sign)]);
    format!(
        "The median is highest in {} ({}) and lowest in {} ({}), and rose from one {} to the next in {} of {} cases.",
        high.label,
        number(high.quantiles[2]),
        low.label,
        number(low.quantiles[2]),
        found.grouped_by,
        medians.windows(2).filter(|pair| pair[1] > pair[0]).count(),
        medians.len() - 1
    )
}

fn without_cycles(design: &Design) -> String {
    match design.season {
        1 => "This cannot be computed, because the interval has no season.".into(),
        season => format!(
            "This cannot be computed, because it needs two cycles of {}.",
            design.calendar.interval.periods(season)
        ),
    }
}

fn seasons(found: &Exploration, design: &Design, traits: &Traits) -> String {
    let seasons = &found.seasons;
    if design.season == 1 || found.values.len() < 2 * design.season {
        return without_cycles(design);
    }
    let [high, low] = [1.0, -1.0].map(|sign| &seasons.names[extreme(&seasons.means, sign)]);
    match traits.is_seasonal {
        true => format!("The same shape repeats, with its peak at {high} and its trough at {low}."),
        false => {
            "No shape repeats from one cycle to the next more than chance would explain.".into()
        }
    }
}

fn decomposition(found: &Exploration, design: &Design) -> String {
    let Some(Decomposition { method, trend, seasonal, remainder }) = &found.decomposition else {
        return match design.decomposition == Method::Multiplicative && found.summary.quantiles[0] <= 0.0 {
            true => "A multiplicative decomposition cannot be computed, because some values are zero or negative.".into(),
            false => without_cycles(design),
        };
    };
    let variances = [trend, seasonal, remainder].map(|part| {
        let scaled =
            |value: f64| if *method == Method::Multiplicative { libm::log(value) } else { value };
        standard_deviation(&present(part).into_iter().map(scaled).collect::<Vec<_>>()).powi(2)
    });
    let [trend, season, rest] =
        variances.map(|variance| decimals(100.0 * variance / variances.iter().sum::<f64>(), 0));
    let gaps = match found.summary.missing {
        0 => String::new(),
        missing => format!(", with lines across {}", count(missing, "missing value")),
    };
    format!(
        "The trend accounts for {trend}% of the variation, the season for {season}% and the remainder for {rest}%{gaps}."
    )
}

fn variogram(variogram: &[f64], is_seasonal: bool) -> String {
    let half = variogram.len() / 2;
    if half < 2 {
        return "This cannot be computed, because too few changes differ from each other.".into();
    }
    let [early, late] =
        [&variogram[..half], &variogram[half..]].map(|part| mean(part.iter().copied()));
    match (late > 1.4 * early, is_seasonal) {
        (true, _) => "It keeps climbing, so the series drifts further the longer one waits: it is not stationary.".into(),
        (false, true) => "It dips at each multiple of the season, so values a whole cycle apart are alike.".into(),
        (false, false) => format!("It levels off at about {}, as that of a stationary series does.", decimals(late, 1)),
    }
}

fn dickey_fuller(found: &Exploration) -> String {
    let longest = |kind| found.adf.iter().rfind(|test| test.kind == kind);
    match (longest(Anchor::Mean), longest(Anchor::Trend)) {
        (Some(test), _) if test.p < 0.05 => format!("The series returns to its mean (p {} with {}), so it needs no further difference.", p_value(test.p), count(test.lags, "lag")),
        (_, Some(test)) if test.p < 0.05 => format!("The series returns to a straight line (p {} with {}), so a trend can take the place of a difference.", p_value(test.p), count(test.lags, "lag")),
        (Some(test), _) => format!("Nothing shows that the series returns to a mean or a line (p {} with {}), so try a difference.", p_value(test.p), count(test.lags, "lag")),
        _ => "This cannot be computed, because too few values follow one another, or they follow a rule exactly.".into(),
    }
}

fn kpss(found: &Exploration) -> String {
    let rejects = |index: usize| found.kpss.get(index).map(|test| test.p < 0.05);
    match (rejects(0), rejects(1)) {
        (Some(false), _) => "KPSS finds nothing against a steady mean.",
        (Some(true), Some(true)) => "KPSS rejects both a steady mean and a straight line.",
        (Some(true), _) => "KPSS rejects a steady mean, but not a straight line.",
        (None, _) if found.summary.missing > 0 => {
            "KPSS cannot be computed, because the series has gaps."
        }
        (None, _) => "KPSS cannot be computed from fewer than 8 values.",
    }
    .into()
}

impl CorrelationWords {
    /// `subject` is what they are the correlations of, in the plural.
    pub(crate) fn new(found: &Correlations, season: usize, subject: &str) -> Self {
        if found.acf.is_empty() {
            let cannot = || {
                format!(
                    "This cannot be computed, because it needs four {subject} that are not all the same."
                )
            };
            return Self { acf: cannot(), pacf: cannot(), iacf: cannot(), white_noise: cannot() };
        }
        let spikes = |values: &[f64], se: &dyn Fn(usize) -> f64| -> Vec<usize> {
            (1..=values.len()).filter(|&lag| values[lag - 1].abs() > 2.0 * se(lag - 1)).collect()
        };
        let is_slow =
            |values: &[f64]| values.len() >= 6 && values[..6].iter().all(|&value| value > 0.3);
        let reading = |spikes: &[usize], kind: &str| {
            let run = spikes.iter().zip(1..).take_while(|(lag, expected)| *lag == expected).count();
            let terms = [
                (1..=3).contains(&run).then(|| count(run, &format!("{kind} term"))),
                (run > 3).then(|| format!("a mixed model rather than {run} {kind} terms")),
                (season > 1 && spikes.contains(&season) && run < season)
                    .then(|| format!("a seasonal {kind} term")),
            ];
            let lags = match spikes {
                [only] => format!("lag {only} stands out"),
                _ => format!("lags {} stand out", list(spikes, 5)),
            };
            match (spikes.len(), list(terms.into_iter().flatten(), 3)) {
                (0, _) => format!("No lag stands out, so nothing calls for {kind} terms."),
                (_, terms) if terms.is_empty() => {
                    format!("Only {lags}; one lag in twenty does by chance.")
                }
                (_, terms) => format!("Here {lags}, which suggests {terms}."),
            }
        };
        let white_noise = match found.ljung_box.last() {
            None => format!(
                "This cannot be computed, because the model has too many coefficients for so few {subject}."
            ),
            Some(test) if test.p < 0.05 => format!(
                "The {subject} are not white noise (p {} up to lag {}): there is a pattern to model.",
                p_value(test.p),
                test.lag
            ),
            Some(test) => format!(
                "The {subject} pass for white noise (p {} up to lag {}): no pattern is left to model.",
                p_value(test.p),
                test.lag
            ),
        };
        Self {
            acf: match is_slow(&found.acf) {
                true => {
                    "They fade slowly, the mark of a trend or a wandering level: try a difference."
                        .into()
                }
                false => reading(&spikes(&found.acf, &|at| found.acf_se[at]), "moving-average"),
            },
            pacf: reading(&spikes(&found.pacf, &|_| found.se), "autoregressive"),
            iacf: match is_slow(&found.iacf) {
                true => "They fade slowly, the mark of one difference too many.".into(),
                false => reading(&spikes(&found.iacf, &|_| found.se), "autoregressive"),
            },
            white_noise,
        }
    }
}

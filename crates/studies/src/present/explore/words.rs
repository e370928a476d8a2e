//! One sentence for each plot and test, on what it says about this series.

use lookback_models::numeric::{
    decomposition::{Decomposition, Method},
    patterns::varies,
    unit_root::{Anchor, DickeyFuller},
};
use lookback_series::{
    summary::{mean, standard_deviation},
    words::{count, decimals, number, p_value},
};
use serde::{Deserialize, Serialize};

use super::Exploration;
use crate::{
    explore::{Course, ExplorePlan, Traits},
    present::CorrelationWords,
};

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

fn present(values: &[f64]) -> Vec<f64> {
    lookback_series::summary::present(values).collect()
}

fn extreme(values: &[f64], sign: f64) -> usize {
    let known = values.iter().enumerate().filter(|(_, value)| !value.is_nan());
    known.max_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1))).map_or(0, |(at, _)| at)
}

impl Words {
    pub(super) fn new(
        found: &Exploration,
        plan: &ExplorePlan,
        traits: &Traits,
        mut correlations: CorrelationWords,
    ) -> Self {
        let summary = &found.summary;
        let obstacle = match summary.n {
            few @ ..4 => Some(format!("the series has only {}", count(few, "value"))),
            _ if !varies(&found.values) => Some(format!("every value is {}", number(summary.mean))),
            _ => None,
        };
        if let Some(obstacle) = obstacle {
            let cannot = format!("This cannot be computed, because {obstacle}.");
            let [decomposition, variogram, adf, seasons] = [(); 4].map(|()| cannot.clone());
            let kpss = "Nor can KPSS.".into();
            let headline = format!("There is no pattern to find: {obstacle}.");
            let series = headline.clone();
            return Self {
                headline,
                series,
                years: years(found),
                seasons,
                decomposition,
                variogram,
                correlations,
                adf,
                kpss,
            };
        }
        if 20 * summary.missing > summary.n {
            correlations.acf +=
                " The gaps pull them towards zero, and regular gaps can make spikes of their own.";
        }
        Self {
            headline: headline(found, traits),
            series: series(found, traits),
            years: years(found),
            seasons: seasons(found, plan, traits),
            decomposition: decomposition(found, plan),
            variogram: variogram(&found.variogram, traits.is_seasonal),
            correlations,
            adf: dickey_fuller(found, traits.is_seasonal),
            kpss: kpss(found, traits.is_seasonal),
        }
    }
}

fn headline(found: &Exploration, traits: &Traits) -> String {
    let course = match traits.course {
        Course::Rises => "rises",
        Course::Falls => "falls",
        Course::Wanders => "wanders",
        Course::Steady => "keeps to a steady level",
    };
    let is_noise = found.ljung_box.last().is_some_and(|test| {
        test.p > 0.05 && found.summary.n >= 20 && traits.course == Course::Steady
    });
    let pattern = match (traits.is_seasonal, is_noise) {
        (true, _) => "with a seasonal pattern",
        (false, true) => "and its ups and downs look random",
        (false, false) => "with no clear season",
    };
    let spread = if traits.widening > Some(Traits::GROWING) { ", and its swings grow" } else { "" };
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
        None => String::new(),
        Some(ratio @ Traits::GROWING..) => format!(
            ", and the swings grow to {} times their size{}",
            decimals(ratio, 1),
            if traits.wants_logs { ", which a logarithm would even out" } else { "" }
        ),
        Some(ratio @ ..0.6) => {
            format!(", and the swings shrink to {}% of their size", decimals(100.0 * ratio, 0))
        }
        _ => ", and the swings keep about the same size".into(),
    };
    format!("The rolling mean goes from {} to {}{spread}.", number(*first), number(*last))
}

fn years(found: &Exploration) -> String {
    // A stub of a year at either end would stand for a season.
    let usual = found.years.iter().map(|year| year.n).max().unwrap_or(0);
    let years: Vec<_> = found.years.iter().filter(|year| 2 * year.n > usual).collect();
    let medians: Vec<f64> = years.iter().map(|year| year.quantiles[2]).collect();
    if medians.len() < 2 || !varies(&medians) {
        return format!(
            "The median is {}, and nothing sets one {} apart from another.",
            number(medians[0]),
            found.grouped_by
        );
    }
    let [high, low] = [1.0, -1.0].map(|sign| years[extreme(&medians, sign)]);
    format!(
        "The median is highest in {} ({}) and lowest in {} ({}).",
        high.label,
        number(high.quantiles[2]),
        low.label,
        number(low.quantiles[2])
    )
}

fn without_cycles(plan: &ExplorePlan) -> String {
    match plan.season {
        1 => "This cannot be computed, because the interval has no season.".into(),
        season => format!(
            "This cannot be computed, because it needs two cycles of {}.",
            plan.calendar.interval.periods(season)
        ),
    }
}

fn seasons(found: &Exploration, plan: &ExplorePlan, traits: &Traits) -> String {
    let seasons = &found.seasons;
    if plan.season == 1 || found.values.len() < 2 * plan.season {
        return without_cycles(plan);
    }
    let [high, low] = [1.0, -1.0].map(|sign| &seasons.names[extreme(&seasons.means, sign)]);
    if !traits.is_seasonal {
        return "No shape repeats from one cycle to the next more than chance would explain."
            .into();
    }
    format!(
        "The same shape repeats. In the last {} it peaks at {high}, and is lowest at {low}.",
        count(seasons.cycles.len(), "cycle")
    )
}

fn decomposition(found: &Exploration, plan: &ExplorePlan) -> String {
    let Some(Decomposition { method, trend, seasonal, remainder }) = &found.decomposition else {
        let is_multiplicative = plan.options.decomposition == Method::Multiplicative;
        if is_multiplicative && found.summary.quantiles[0] <= 0.0 {
            return "A multiplicative decomposition cannot be computed, because some values are zero or negative.".into();
        }
        return without_cycles(plan);
    };
    let variances = [trend, seasonal, remainder].map(|part| {
        let scaled =
            |value: f64| if *method == Method::Multiplicative { libm::log(value) } else { value };
        standard_deviation(&present(part).into_iter().map(scaled).collect::<Vec<_>>()).powi(2)
    });
    let [trend, season, rest] =
        variances.map(|variance| decimals(100.0 * variance / variances.iter().sum::<f64>(), 1));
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
        (false, false) => format!("It levels off at about {}: apart from any straight trend, the series does not drift much further with time.", decimals(late, 1)),
    }
}

/// A seasonal series needs the longest lag. For others, so many lags would only weaken the test.
fn decisive(found: &Exploration, kind: Anchor, is_seasonal: bool) -> Option<&DickeyFuller> {
    found.adf.iter().rfind(|test| test.kind == kind && (is_seasonal || test.lags <= 1))
}

fn dickey_fuller(found: &Exploration, is_seasonal: bool) -> String {
    let basis =
        |test: &DickeyFuller| format!("p {} with {}", p_value(test.p), count(test.lags, "lag"));
    match [Anchor::Mean, Anchor::Trend].map(|kind| decisive(found, kind, is_seasonal)) {
        [Some(test), _] if test.p < 0.05 => format!("By Dickey-Fuller the series returns to its mean ({}).", basis(test)),
        [_, Some(test)] if test.p < 0.05 => format!("By Dickey-Fuller the series returns to a straight line ({}).", basis(test)),
        [Some(test), _] => format!("Dickey-Fuller cannot show that the series returns to a mean or a line ({}).", basis(test)),
        _ => "This cannot be computed, because too few values follow one another, or they follow a rule exactly.".into(),
    }
}

/// With what the two tests say together.
fn kpss(found: &Exploration, is_seasonal: bool) -> String {
    let returns = [Anchor::Mean, Anchor::Trend]
        .map(|kind| decisive(found, kind, is_seasonal).is_some_and(|test| test.p < 0.05));
    let holds = |index: usize| found.kpss.get(index).map(|test| test.p >= 0.05);
    match (holds(0), holds(1), returns) {
        (None, ..) if found.summary.missing > 0 => "KPSS cannot be computed, because the series has gaps.",
        (None, ..) => "KPSS cannot be computed from fewer than 8 values.",
        (Some(true), _, [true, _]) => "KPSS agrees, so it needs no further difference.",
        (Some(true), ..) => "KPSS finds nothing against a steady mean, so start without a further difference.",
        (_, Some(true), [_, true]) => "KPSS accepts a straight line, so a trend can take the place of a difference.",
        (.., [false, false]) => "KPSS rejects a steady mean, so try a difference.",
        _ => "KPSS rejects a steady mean. The two disagree when a level shifts or wanders slowly, and a difference is then the safer choice.",
    }
    .into()
}

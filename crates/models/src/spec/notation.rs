//! A model as text: `log arima(1,0,1)(0,1,1)+drift`, `ucm(level,slope=0,irregular)`, `croston(0.2)`.

use std::{fmt, str::FromStr};

use lookback_series::words::quoted;

use super::{Family, MEAN, ModelSpec};
use crate::{
    Demand, IntermittentSpec, Learner, RandomWalk, Terms, Transform,
    arima::{ArimaSpec, Order},
    smoothing::Esm,
    ucm::{ComponentKind, SEASON, UcmSpec, Variance},
};

const HIGHEST_ORDER: Order = [5, 2, 5];
const HIGHEST_SEASONAL: Order = [2, 2, 2];

/// Splits at the `separators` that stand outside brackets.
pub(super) fn split_outside<'a>(
    text: &'a str,
    separators: &'a [char],
) -> impl Iterator<Item = &'a str> {
    let mut depth = 0_i32;
    text.split(move |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0 && separators.contains(&character)
    })
}

/// The transform that a name in lower case starts with, and what follows it.
fn split_transform(name: &str) -> (Option<Transform>, &str) {
    let first_word = split_outside(name, &[' ']).next().unwrap_or_default();
    match first_word.parse() {
        Ok(transform) => (Some(transform), &name[first_word.len()..]),
        Err(_) => (None, name),
    }
}

impl ModelSpec {
    /// Whether a model's name starts with a transform, which may be `none`.
    pub fn names_transform(text: &str) -> bool {
        split_transform(&text.trim().to_lowercase()).0.is_some()
    }
}

impl FromStr for ModelSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let (transform, rest) = split_transform(&lower);
        let rest: String = rest.split_whitespace().collect();
        let mut parts = split_outside(&rest, &['+']);
        let family = parse_family(parts.next().unwrap_or_default())
            .and_then(|family| parts.try_fold(family, with_term));
        let family =
            family.map_err(|remedy| format!("{} is not a model. {remedy}", quoted(text)))?;
        Ok(Self { transform: transform.unwrap_or_default(), ..family.into() })
    }
}

fn parse_family(text: &str) -> Result<Family, String> {
    let (name, arguments) = text
        .split_once('(')
        .map_or((text, None), |(name, rest)| (name, Some(rest.strip_suffix(')').unwrap_or("?"))));
    let name = match name {
        "addseasonal" => "seasonal",
        "multwinters" => "winters",
        name => name,
    };
    let named =
        ModelSpec::NAMED.iter().find(|(known, ..)| *known == name).map(|&(_, family, _)| family);
    match (named, arguments) {
        (Some(family), None) => Ok(family),
        (Some(Family::AutoArima), Some(orders)) => parse_orders(orders).map(Family::Arima).ok_or_else(|| {
            "Write arima(p,d,q) or arima(p,d,q)(P,D,Q), with p and q up to 5 and the others up to 2.".into()
        }),
        (Some(Family::Ucm(_)), Some(components)) => parse_components(components).map(Family::Ucm).ok_or_else(|| {
            "List the components, as in ucm(level,slope=0,season,irregular). A number fixes a variance; trig or trig6 replaces season.".into()
        }),
        (Some(Family::Intermittent(spec)), Some(weight)) => {
            let weight = weight.parse().ok().filter(|&weight| weight > 0.0 && weight <= 1.0).ok_or("Its weight is a number above 0 and up to 1.")?;
            Ok(Family::Intermittent(IntermittentSpec { weight, ..spec }))
        }
        _ => Err(format!("Use one of {}.", ModelSpec::NAMED.map(|(name, ..)| name).join(", "))),
    }
}

fn parse_orders(text: &str) -> Option<ArimaSpec> {
    let order = |text: &str, highest: Order| {
        let order: Order = text
            .split(',')
            .map(|part| part.parse().ok())
            .collect::<Option<Vec<u8>>>()?
            .try_into()
            .ok()?;
        order.iter().zip(highest).all(|(&part, highest)| part <= highest).then_some(order)
    };
    let (plain, seasonal) = text.split_once(")(").unwrap_or((text, "0,0,0"));
    Some(ArimaSpec::new(order(plain, HIGHEST_ORDER)?, order(seasonal, HIGHEST_SEASONAL)?))
}

fn parse_components(text: &str) -> Option<UcmSpec> {
    // Without a level of its own, a model has one that never moves.
    let mut spec = UcmSpec {
        variances: [Variance::Absent, Variance::Fixed(0.0), Variance::Absent, Variance::Absent],
        ..UcmSpec::BASIC
    };
    for component in text.split(',') {
        let (name, variance) = match component.split_once('=') {
            Some((name, value)) => (
                name,
                Variance::Fixed(value.parse().ok().filter(|value| (0.0..1e200).contains(value))?),
            ),
            None => (component, Variance::Free),
        };
        let index = match name.strip_prefix("trig") {
            Some(harmonics) => {
                spec.harmonics = Some(if harmonics.is_empty() {
                    u8::MAX
                } else {
                    harmonics.parse().ok().filter(|count| (1..=30).contains(count))?
                });
                SEASON
            }
            None => name.parse::<ComponentKind>().ok()? as usize,
        };
        spec.variances[index] = variance;
    }
    Some(spec)
}

fn with_term(mut family: Family, word: &str) -> Result<Family, String> {
    let is_differenced = matches!(family, Family::Arima(spec) if spec.differences() > 0);
    let terms = family
        .terms_mut()
        .ok_or("Only ARIMA with its orders, ucm, mean and trend take further terms.")?;
    match word {
        "trend" | "drift" => terms.trend = true,
        "constant" if is_differenced => terms.trend = true,
        "constant" | "noconstant" => terms.constant = word == "constant",
        "inputs" | "noinputs" => terms.inputs = word == "inputs",
        "dummies" => terms.dummies = true,
        _ => return Err("The terms are +drift, +trend, +dummies, +inputs, +noinputs, +constant and +noconstant.".into()),
    }
    Ok(family)
}

/// A `match` that gives each pattern the first name that it has in [`ModelSpec::NAMED`]. A pattern
/// with no row there runs off the end of the table, and does not compile.
macro_rules! listed_name {
    ($family:expr; $($pattern:pat,)+) => {
        match $family {
            $($pattern => {
                const NAME: &str = {
                    let mut row = 0;
                    while !matches!(ModelSpec::NAMED[row].1, $pattern) {
                        row += 1;
                    }
                    ModelSpec::NAMED[row].0
                };
                NAME
            })+
        }
    };
}

impl Family {
    /// The name on offer for this model, or for one that differs from it only in its arguments.
    fn listed_name(self) -> &'static str {
        listed_name! {
            self;
            Family::Auto,
            Family::Select,
            Family::Esm(Esm::Simple),
            Family::Esm(Esm::Double),
            Family::Esm(Esm::Linear),
            Family::Esm(Esm::DampTrend),
            Family::Esm(Esm::Seasonal),
            Family::Esm(Esm::MultSeasonal),
            Family::Esm(Esm::AddWinters),
            Family::Esm(Esm::Winters),
            Family::AutoArima,
            Family::Arima(_),
            Family::Ucm(_),
            Family::Theta,
            Family::Intermittent(IntermittentSpec { method: Demand::Croston, .. }),
            Family::Intermittent(IntermittentSpec { method: Demand::Sba, .. }),
            Family::Intermittent(IntermittentSpec { method: Demand::Tsb, .. }),
            Family::Regression(Terms { trend: false, .. }),
            Family::Regression(Terms { trend: true, .. }),
            Family::RandomWalk(RandomWalk::Naive),
            Family::RandomWalk(RandomWalk::SeasonalNaive),
            Family::RandomWalk(RandomWalk::Drift),
            Family::Learned(Learner::Ridge),
            Family::Learned(Learner::Svr),
            Family::Learned(Learner::Mlp),
            Family::Learned(Learner::Forest),
            Family::Calendar,
            Family::Allocation,
        }
    }
}

impl fmt::Display for ModelSpec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.transform != Transform::None {
            write!(f, "{} ", self.transform)?;
        }
        let name = self.family.listed_name();
        if Self::NAMED.iter().any(|(_, family, _)| *family == self.family) {
            return f.write_str(name);
        }
        match self.family {
            Family::Arima(spec @ ArimaSpec { order: [p, d, q], seasonal, terms }) => {
                write!(f, "arima({p},{d},{q})")?;
                if seasonal != [0; 3] {
                    write!(f, "({},{},{})", seasonal[0], seasonal[1], seasonal[2])?;
                }
                write_terms(
                    f,
                    terms,
                    ArimaSpec::new(spec.order, seasonal).terms,
                    if spec.differences() > 0 { "drift" } else { "trend" },
                )
            }
            Family::Ucm(spec) => {
                write!(
                    f,
                    "ucm({})",
                    [1, 2, 3, 0]
                        .into_iter()
                        .filter_map(|index| component_text(spec, index))
                        .collect::<Vec<_>>()
                        .join(",")
                )?;
                write_terms(f, spec.terms, UcmSpec::BASIC.terms, "trend")
            }
            Family::Intermittent(spec) => write!(f, "{name}({})", spec.weight),
            Family::Regression(terms) => {
                f.write_str(name)?;
                write_terms(f, terms, Terms { trend: terms.trend, ..MEAN }, "")
            }
            Family::Auto
            | Family::Select
            | Family::Esm(_)
            | Family::AutoArima
            | Family::Theta
            | Family::RandomWalk(_)
            | Family::Learned(_)
            | Family::Calendar
            | Family::Allocation => f.write_str(name),
        }
    }
}

fn component_text(spec: UcmSpec, index: usize) -> Option<String> {
    let name = match spec.harmonics.filter(|_| index == SEASON) {
        Some(u8::MAX) => "trig".into(),
        Some(count) => format!("trig{count}"),
        None => ComponentKind::ALL[index].to_string(),
    };
    match spec.variances[index] {
        Variance::Absent => None,
        Variance::Free => Some(name),
        Variance::Fixed(variance) => Some(format!("{name}={variance}")),
    }
}

/// The terms that differ from the `usual` ones.
fn write_terms(f: &mut fmt::Formatter, terms: Terms, usual: Terms, trend: &str) -> fmt::Result {
    let each = [
        (terms.constant, usual.constant, "constant"),
        (terms.trend, usual.trend, trend),
        (terms.dummies, usual.dummies, "dummies"),
        (terms.inputs, usual.inputs, "inputs"),
    ];
    each.into_iter()
        .filter(|(own, usual, _)| own != usual)
        .try_for_each(|(is_in, _, word)| write!(f, "+{}{word}", if is_in { "" } else { "no" }))
}

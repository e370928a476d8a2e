//! A fitted calendar model in a planner's terms: effect sizes, what makes up each forecast, and
//! what the history was too short to tell.

use lookback_series::{
    DAYS_IN_A_YEAR,
    summary::mean,
    words::{decimals, list, number},
};

use super::{
    daily::Daily,
    holidays,
    search::Kept,
    terms::{Role, Term},
};
use crate::{
    Description, Effect, Fit, Outlier, OutlierKind, Parameter, Part, Reasons, Traits,
    numeric::distributions::chi_square_p,
};

/// The part of a forecast that a term belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Share {
    Level,
    Season,
    Year,
    Date,
    Holiday,
    Event,
    Input(usize),
}

impl Share {
    fn of(term: &Term) -> Self {
        match term.role {
            Role::Season | Role::Intervention(OutlierKind::Seasonal, _) => Self::Season,
            Role::Trend | Role::Intervention(..) => Self::Level,
            Role::Year => Self::Year,
            Role::Date => Self::Date,
            Role::Occasion { is_holiday } | Role::Nearby { is_holiday } => {
                if is_holiday {
                    Self::Holiday
                } else {
                    Self::Event
                }
            }
            Role::Input(index) => Self::Input(index),
        }
    }
}

impl Daily {
    pub(super) fn description(&self) -> Description {
        let has = |test: fn(Role) -> bool| self.kept.iter().any(|kept| test(kept.term.role));
        let residual_df = self.values.len().saturating_sub(self.kept.len());
        let named = self.kept.iter().filter(|kept| !kept.term.name.is_empty());
        let mut outliers: Vec<Outlier> =
            self.kept.iter().filter_map(|kept| self.outlier(kept)).collect();
        outliers.sort_by_key(|outlier| outlier.position);
        Description {
            parameters: named
                .map(|kept| {
                    Parameter::new(&kept.term.name, kept.estimate, Some(kept.se), residual_df)
                })
                .chain(self.errors.parameters())
                .collect(),
            traits: Traits {
                trend: has(|role| {
                    matches!(role, Role::Trend | Role::Intervention(OutlierKind::Trend, _))
                }),
                seasonal: has(|role| matches!(role, Role::Season | Role::Year)),
                transform: self.inverse.is_log(),
                inputs: has(|role| matches!(role, Role::Input(_))),
                events: has(|role| matches!(role, Role::Occasion { .. } | Role::Nearby { .. })),
                outliers: !outliers.is_empty(),
            },
            outliers,
            reasons: Reasons {
                effects: self.effects(),
                parts: self.parts(),
                remarks: self.remarks(),
                in_percent: self.inverse.is_log(),
            },
            ..Description::default()
        }
    }

    /// An effect on the working scale as a percentage, or in the series' units.
    fn size(&self, effect: f64) -> f64 {
        if self.inverse.is_log() { 100.0 * libm::expm1(effect) } else { effect }
    }

    fn outlier(&self, kept: &Kept) -> Option<Outlier> {
        let Role::Intervention(kind, position) = kept.term.role else { return None };
        let chi_square = (kept.estimate / kept.se).powi(2).min(f64::MAX);
        Some(Outlier {
            position,
            kind,
            effect: self.size(kept.estimate),
            chi_square,
            p: chi_square_p(chi_square, 1),
        })
    }

    fn name(&self, share: Share) -> String {
        match share {
            Share::Level => "Usual level",
            Share::Season if self.stretch.calendar.week().is_some() => "Weekday",
            Share::Season => "Season",
            Share::Year => "Time of year",
            Share::Date => "Special date",
            Share::Holiday => "Holiday",
            Share::Event => "Event",
            Share::Input(index) => return self.setup.input_name(index),
        }
        .into()
    }

    /// A share's terms over all periods, and what counts as no effect: for a season, the mean of
    /// the latest cycle's open periods.
    fn path(&self, share: Share) -> (Vec<f64>, f64) {
        let path = self.sum(|term| Share::of(term) == share);
        let slots = self
            .candidates
            .iter()
            .filter(|term| share == Share::Season && term.role == Role::Season);
        let usual = mean(slots.filter_map(|slot| Some(path[slot.seen(&self.values).next_back()?])));
        (path, if usual.is_nan() { 0.0 } else { usual })
    }

    fn effect(&self, name: &str, share: Share, effect: f64, seen: usize) -> Effect {
        let size = self.size(effect);
        let amount = if self.inverse.is_log() {
            format!("{}%", decimals(size.abs(), usize::from(size.abs() < 10.0)))
        } else {
            number(size.abs())
        };
        let text = match amount.as_str() {
            "0.0%" => format!("{name}: as usual"),
            _ => format!("{name}: {amount} {}", if size < 0.0 { "fewer" } else { "more" }),
        };
        Effect { name: name.into(), group: self.name(share), size, seen, text }
    }

    /// Terms overlap, so each is given with all that its share adds on its periods.
    fn effects(&self) -> Vec<Effect> {
        let mut effects = Vec::new();
        for share in self.shares().into_iter().skip(1) {
            let (path, usual) = self.path(share);
            let is_kept = |term: &Term| self.kept.iter().any(|kept| kept.term.name == term.name);
            let is_told = |term: &&Term| {
                Share::of(term) == share
                    && share != Share::Year
                    && (is_kept(term) || matches!(term.role, Role::Season | Role::Occasion { .. }))
            };
            let is_nearby = |term: &Term| term.role == Role::Nearby { is_holiday: true };
            let mut told: Vec<&Term> = self
                .candidates
                .iter()
                .filter(is_told)
                .filter(|term| !term.name.starts_with(holidays::MAJOR))
                .collect();
            told.sort_by_key(|term| is_nearby(term));
            for term in told {
                let seen = term.seen(&self.values).count();
                let latest = term.seen(&self.values).rev().take(if share == Share::Season {
                    1
                } else {
                    seen
                });
                let effect = Some(mean(latest.map(|time| path[time] - usual)))
                    .filter(|effect| effect.abs() > 0.0);
                let group =
                    if is_nearby(term) { "Around holidays".into() } else { self.name(share) };
                effects.extend(effect.map(|effect| Effect {
                    group,
                    ..self.effect(&term.name, share, effect, seen)
                }));
            }
            if share == Share::Year {
                effects.extend(self.months(&path));
            }
        }
        effects
    }

    fn months(&self, path: &[f64]) -> Vec<Effect> {
        let mut months = [const { Vec::new() }; 12];
        for (period, effect) in self.stretch.periods.iter().zip(&path[..self.values.len()]) {
            months[self.stretch.calendar.start(period).month().rem_euclid(12) as usize]
                .push(*effect);
        }
        let usual = mean(months.iter().flatten().copied());
        let effect = |(own, month): (&Vec<f64>, i64)| {
            let name = lookback_series::Stamp::from_month(month).format("%B");
            (!own.is_empty()).then(|| {
                self.effect(&name, Share::Year, mean(own.iter().copied()) - usual, own.len())
            })
        };
        months.iter().zip(0..).filter_map(effect).collect()
    }

    /// The level, and then those that have a term.
    fn shares(&self) -> Vec<Share> {
        let inputs = (0..self.setup.input_names.len().max(self.kept.len())).map(Share::Input);
        let others = [Share::Season, Share::Year, Share::Date, Share::Holiday, Share::Event]
            .into_iter()
            .chain(inputs);
        [Share::Level]
            .into_iter()
            .chain(
                others.filter(|&share| self.kept.iter().any(|kept| Share::of(&kept.term) == share)),
            )
            .collect()
    }

    /// Each share is what the forecast gains when it is added to those before it.
    fn parts(&self) -> Vec<Part> {
        let (length, season) = (self.values.len(), self.path(Share::Season).1);
        let mut points: Vec<f64> = self.errors_ahead.iter().map(|error| error + season).collect();
        let (mut so_far, mut parts) = (vec![0.0; points.len()], Vec::new());
        let mut add = |name: String, totals: Vec<f64>| {
            let values: Vec<f64> =
                totals.iter().zip(&so_far).map(|(total, before)| total - before).collect();
            let is_felt =
                values.iter().zip(&totals).any(|(value, total)| value.abs() > 1e-9 * total.abs());
            parts.extend(is_felt.then_some(Part { name, values }));
            so_far = totals;
        };
        for share in self.shares() {
            let (path, usual) = self.path(share);
            points
                .iter_mut()
                .zip(&path[length..])
                .for_each(|(point, effect)| *point += effect - usual);
            add(self.name(share), points.iter().map(|&point| self.inverse.at(point)).collect());
        }
        add(
            if self.closed_for.is_empty() { "Held at zero" } else { "Closed" }.into(),
            self.forecast().to_vec(),
        );
        parts
    }

    fn remarks(&self) -> Vec<String> {
        let (calendar, length) = (self.stretch.calendar, self.values.len());
        let years = (calendar.start(self.stretch.periods.start + length).day()
            - calendar.start(self.stretch.periods.start).day()) as f64
            / DAYS_IN_A_YEAR;
        let short = match years {
            _ if calendar.week().is_none() => None,
            ..0.99 => Some(
                "With less than a year of history, the time of year cannot be measured. Three years are best.",
            ),
            ..2.99 => Some(
                "With less than three years of history, holidays and the time of year are measured only roughly.",
            ),
            _ => None,
        };
        let is_ahead = |term: &&Term| {
            matches!(term.role, Role::Occasion { .. })
                && !term.name.starts_with(holidays::MAJOR)
                && term.times().iter().any(|&time| time >= length && !self.is_closed[time])
        };
        let seen_only = |times: usize| {
            list(
                self.candidates
                    .iter()
                    .filter(is_ahead)
                    .filter(|term| term.seen(&self.values).count() == times)
                    .map(|term| &term.name),
                6,
            )
        };
        let closed =
            list(self.closed_for.iter().filter(|name| !name.starts_with(holidays::MAJOR)), 9);
        let lists = [
            (seen_only(0), "Never seen in the history, so not measured on its own"),
            (seen_only(1), "Seen only once on such a day, which is too seldom to measure well"),
            (closed, "Taken as closed, and forecast at zero"),
        ];
        let listed = lists
            .into_iter()
            .filter(|(names, _)| !names.is_empty())
            .map(|(names, text)| format!("{text}: {names}."));
        let is_pulse = |time: &usize| {
            self.kept
                .iter()
                .any(|kept| kept.term.role == Role::Intervention(OutlierKind::Pulse, *time))
        };
        let set_aside = (0..length).rev().take_while(is_pulse).count();
        let doubt = (set_aside > 0).then(|| {
            format!("The history ends with {} set aside as unusual. If that is a new level, the forecast does not follow it yet.", calendar.duration(set_aside))
        });
        short.map(String::from).into_iter().chain(listed).chain(doubt).collect()
    }
}

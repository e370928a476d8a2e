//! A fitted calendar model in a planner's terms: effect sizes, what makes up each forecast, and
//! what the history was too short to tell.

use lookback_series::{DAYS_IN_A_YEAR, summary::mean};

use super::{
    daily::Daily,
    search::Kept,
    terms::{Role, Term},
};
use crate::{
    Description, Effect, EffectGroup, Fit, Outlier, OutlierKind, Parameter, ParameterName, Part,
    PartName, Reasons, Remark, TermName, Traits, numeric::distributions::chi_square_p,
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
            Role::Holiday | Role::NearHoliday => Self::Holiday,
            Role::Event { .. } | Role::NearEvent(_) => Self::Event,
            Role::Input(index) => Self::Input(index),
        }
    }
}

/// Unless it is an intervention, or pools holidays that are told one by one.
fn own_name(term: &Term) -> Option<TermName> {
    term.name.clone().filter(|name| !name.is_pooled_holiday())
}

impl Daily {
    pub(super) fn description(&self) -> Description {
        let has = |test: fn(Role) -> bool| self.kept.iter().any(|kept| test(kept.term.role));
        let residual_df = self.values.len().saturating_sub(self.kept.len());
        let parameter = |kept: &Kept| {
            let name = ParameterName::Term(kept.term.name.clone()?);
            Some(Parameter::new(name, kept.estimate, Some(kept.se), residual_df))
        };
        let mut outliers: Vec<Outlier> =
            self.kept.iter().filter_map(|kept| self.outlier(kept)).collect();
        outliers.sort_by_key(|outlier| outlier.period);
        Description {
            parameters: self
                .kept
                .iter()
                .filter_map(parameter)
                .chain(self.errors.parameters())
                .collect(),
            traits: Traits {
                trend: has(|role| {
                    matches!(role, Role::Trend | Role::Intervention(OutlierKind::Trend, _))
                }),
                seasonal: has(|role| matches!(role, Role::Season | Role::Year)),
                transform: self.inverse.is_log(),
                inputs: has(|role| matches!(role, Role::Input(_))),
                events: has(|role| {
                    role.is_occasion() || matches!(role, Role::NearHoliday | Role::NearEvent(_))
                }),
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
            period: self.frame.stretch.periods.start + position,
            kind,
            effect: self.size(kept.estimate),
            chi_square,
            p: chi_square_p(chi_square, 1),
        })
    }

    /// The level is no effect, and has none.
    fn group(&self, share: Share) -> Option<EffectGroup> {
        Some(match share {
            Share::Level => return None,
            Share::Season if self.frame.is_daily() => EffectGroup::Weekday,
            Share::Season => EffectGroup::Season,
            Share::Year => EffectGroup::TimeOfYear,
            Share::Date => EffectGroup::SpecialDate,
            Share::Holiday => EffectGroup::Holiday,
            Share::Event => EffectGroup::Event,
            Share::Input(index) => EffectGroup::Input(self.frame.input_name(index)),
        })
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

    /// Terms overlap, so each is given with all that its share adds on its periods.
    fn effects(&self) -> Vec<Effect> {
        let mut effects = Vec::new();
        for share in self.shares() {
            let Some(group) = self.group(share) else { continue };
            let (path, usual) = self.path(share);
            if share == Share::Year {
                effects.extend(self.months(&path));
                continue;
            }
            let is_told = |term: &&Term| {
                let is_kept = || self.kept.iter().any(|kept| kept.term.is(term));
                Share::of(term) == share
                    && (term.role == Role::Season || term.role.is_occasion() || is_kept())
            };
            let mut told: Vec<&Term> = self.candidates.iter().filter(is_told).collect();
            told.sort_by_key(|term| term.role == Role::NearHoliday);
            for term in told {
                let Some(name) = own_name(term) else { continue };
                let seen = term.seen(&self.values).count();
                let counted = if share == Share::Season { 1 } else { seen };
                let latest = term.seen(&self.values).rev().take(counted);
                let effect = mean(latest.map(|time| path[time] - usual));
                let is_nearby = term.role == Role::NearHoliday;
                if effect.abs() > 0.0 {
                    let group = if is_nearby { EffectGroup::AroundHolidays } else { group.clone() };
                    effects.push(Effect { term: name, group, size: self.size(effect), seen });
                }
            }
        }
        effects
    }

    fn months(&self, path: &[f64]) -> Vec<Effect> {
        let stretch = &self.frame.stretch;
        let mut months = [const { Vec::new() }; 12];
        for (period, effect) in stretch.periods.iter().zip(&path[..self.values.len()]) {
            months[stretch.calendar.start(period).month().rem_euclid(12) as usize].push(*effect);
        }
        let usual = mean(months.iter().flatten().copied());
        let effect = |(own, month): (&Vec<f64>, u32)| Effect {
            term: TermName::Month(month),
            group: EffectGroup::TimeOfYear,
            size: self.size(mean(own.iter().copied()) - usual),
            seen: own.len(),
        };
        months.iter().zip(1..).filter(|(own, _)| !own.is_empty()).map(effect).collect()
    }

    /// The level, and then those that have a term.
    fn shares(&self) -> Vec<Share> {
        let inputs = (0..self.frame.inputs.columns.count).map(Share::Input);
        let others = [Share::Season, Share::Year, Share::Date, Share::Holiday, Share::Event];
        let has_term = |&share: &Share| self.kept.iter().any(|kept| Share::of(&kept.term) == share);
        [Share::Level]
            .into_iter()
            .chain(others.into_iter().chain(inputs).filter(has_term))
            .collect()
    }

    /// Each share is what the forecast gains when it is added to those before it.
    fn parts(&self) -> Vec<Part> {
        let length = self.values.len();
        let (_, season) = self.path(Share::Season);
        let mut points: Vec<f64> = self.errors_ahead.iter().map(|error| error + season).collect();
        let mut so_far = vec![0.0; points.len()];
        let mut parts = Vec::new();
        let mut add = |name: PartName, totals: Vec<f64>| {
            let values: Vec<f64> =
                totals.iter().zip(&so_far).map(|(total, before)| total - before).collect();
            if values.iter().zip(&totals).any(|(value, total)| value.abs() > 1e-9 * total.abs()) {
                parts.push(Part { name, values });
            }
            so_far = totals;
        };
        for share in self.shares() {
            let (path, usual) = self.path(share);
            points
                .iter_mut()
                .zip(&path[length..])
                .for_each(|(point, effect)| *point += effect - usual);
            let name = self.group(share).map_or(PartName::Level, PartName::Effects);
            add(name, points.iter().map(|&point| self.inverse.at(point)).collect());
        }
        let ever_closes =
            !self.closures.names.is_empty() || self.closures.is_closed.contains(&true);
        add(
            if ever_closes { PartName::Closed } else { PartName::HeldAtZero },
            self.forecast().to_vec(),
        );
        parts
    }

    fn remarks(&self) -> Vec<Remark> {
        let stretch = &self.frame.stretch;
        let length = self.values.len();
        let mut remarks = Vec::new();
        if self.frame.is_daily() {
            let day = |time: usize| stretch.calendar.start(stretch.periods.start + time).day();
            match (day(length) - day(0)) as f64 / DAYS_IN_A_YEAR {
                ..0.99 => remarks.push(Remark::LessThanAYear),
                ..2.99 => remarks.push(Remark::LessThanThreeYears),
                _ => {}
            }
        }

        let is_open_ahead = |&time: &usize| time >= length && !self.closures.is_closed[time];
        let seen_only = |times: usize| -> Vec<TermName> {
            (self.candidates.iter())
                .filter(|term| term.role.is_occasion() && term.times().iter().any(is_open_ahead))
                .filter(|term| term.seen(&self.values).count() == times)
                .filter_map(own_name)
                .collect()
        };
        let mut add = |remark: fn(Vec<TermName>) -> Remark, names: Vec<TermName>| {
            if !names.is_empty() {
                remarks.push(remark(names));
            }
        };
        add(Remark::NeverSeen, seen_only(0));
        add(Remark::SeenOnce, seen_only(1));
        let closed = self.closures.names.iter().filter(|name| !name.is_pooled_holiday());
        add(Remark::TakenAsClosed, closed.cloned().collect());

        let is_pulse = |&time: &usize| {
            let pulse = Role::Intervention(OutlierKind::Pulse, time);
            self.kept.iter().any(|kept| kept.term.role == pulse)
        };
        let set_aside = (0..length).rev().take_while(is_pulse).count();
        if set_aside > 0 {
            remarks.push(Remark::EndsWithPulses(set_aside));
        }
        remarks
    }
}

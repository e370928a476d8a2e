//! The `intraday` study: each slot of the coming days, the days that they add up to, and what
//! modelling gains over allocation.

mod days;
mod export;
mod gain;

pub(crate) use days::Days;
pub use export::{DayTable, export};
pub use gain::Gain;
use lookback_models::{Description, Family, Parameter, Part, Reasons, Reconcile, Traits};
use lookback_series::{
    Dataset, Series,
    words::{count, grouped, number},
};
use serde::{Deserialize, Serialize};

use crate::{DatedOutlier, Fitting, Job, Problem, forecast::Total};

/// The ranges hold a number for each slot ahead and each day ahead.
const MOST_RESPONSES: usize = 10_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Design {
    fitting: Fitting,
    job: Box<Job>,
    /// In open days.
    lead: usize,
    back: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IntradayForecast {
    pub id: String,
    pub text: String,
    pub model: String,
    /// How many slots it learnt from.
    pub history: usize,
    /// Of the limits, in percent.
    pub level: f64,
    pub dates: Vec<String>,
    pub forecast: Vec<f64>,
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
    /// What happened in the days that were held back.
    pub actual: Vec<f64>,
    pub total: Total,
    pub daily: Daily,
    /// The totals of the days that it learnt from.
    pub past: Past,
    /// The slots' times, and each weekday's mean in them over the last eight weeks.
    pub slots: Vec<String>,
    pub profiles: Vec<Part>,
    pub parameters: Vec<Parameter>,
    pub traits: Traits,
    pub outliers: Vec<DatedOutlier>,
    pub reasons: Reasons,
    pub gain: Option<Gain>,
    /// The period of each day's first slot.
    starts: Vec<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Daily {
    pub dates: Vec<String>,
    pub forecast: Vec<f64>,
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Past {
    pub dates: Vec<String>,
    pub values: Vec<f64>,
}

impl Design {
    pub(crate) fn new(job: &Job, dataset: &Dataset) -> Result<Self, Problem> {
        let hours = dataset.calendar.hours();
        if hours.slots < 2 {
            let unit = dataset.calendar.interval.unit();
            return Err(Problem::new(format!(
                "The intraday study needs several values a day, and this file was read with one for each {unit}. If its rows have clock times, set the interval, such as MINUTE30. Otherwise use the forecast study."
            )));
        }
        let (lead, most) =
            (job.lead.unwrap_or(2 * hours.days.count()), (MOST_RESPONSES / hours.slots).isqrt());
        if lead > most {
            return Err(Problem::at(
                "lead",
                format!(
                    "With {} slots a day, the limit is {most} days.",
                    grouped(hours.slots as u64)
                ),
            ));
        }
        let job = Job { model: Some(Family::Calendar.into()), seasonality: None, ..job.clone() };
        Ok(Self {
            fitting: Fitting::new(&job, dataset),
            lead,
            back: job.back.unwrap_or(0),
            job: job.into(),
        })
    }

    pub(crate) fn cost(&self, series: &Series) -> f64 {
        8.0 * self.fitting.cost(self.fitting.model, series.values.len())
    }

    pub(crate) fn forecast(&self, original: &Series) -> Result<IntradayForecast, String> {
        let calendar = self.fitting.calendar;
        let original = &days::with_last_day_closed(original, calendar);
        let (own, mut series) = (self.job.for_series(&original.id), original.clone());
        let days = Days::new(original, calendar);
        let (origin, ahead) = days.split(self.back, self.lead)?;
        let (slots, span) = (days.slots, ahead[ahead.len() - 1] + 1);
        own.exclude.apply(&mut series, calendar);
        self.fitting.complete_inputs(&mut series, origin + span * slots);
        self.fitting.check_inputs(&series, self.fitting.model, origin + span * slots)?;
        let mut fitter = self.fitting.fitter_rejecting(self.fitting.model, &own.reject);
        let gain = self.gain(&mut fitter, &series, origin);
        let fit =
            fitter.fit(&series, 0..origin, span * slots).map_err(|error| error.to_string())?;

        let (level, first) = (self.job.level(), series.start + origin as i64);
        let (distribution, leads): (_, Vec<usize>) = (
            fit.distribution(),
            ahead.iter().flat_map(|day| day * slots..(day + 1) * slots).collect(),
        );
        let picked = |values: &[f64]| {
            leads.iter().map_while(|&lead| values.get(lead).copied()).collect::<Vec<_>>()
        };
        let (forecast, (lower, upper)) =
            (picked(fit.forecast()), distribution.intervals_around(fit.forecast(), level / 100.0));
        let range = |leads: &[usize], point: f64| {
            let [lower, upper] = [-1.0, 1.0]
                .map(|side| distribution.sum_quantile(leads, 0.5 + side * level / 200.0));
            (lower.min(point), upper.max(point))
        };
        let (Description { parameters, traits, mut reasons, .. }, mut outliers) =
            self.fitting.describe(fit, first);
        outliers.iter_mut().for_each(|outlier| outlier.date.truncate("YYYY-MM-DD".len()));
        reasons
            .parts
            .iter_mut()
            .for_each(|part| part.values = ahead.iter().map(|&day| part.values[day]).collect());
        let totals = self.settle_days(&forecast, slots, &mut reasons.parts);
        let (day_lower, day_upper) =
            leads.chunks(slots).zip(&totals).map(|(leads, &total)| range(leads, total)).unzip();
        let starts: Vec<i64> = ahead.iter().map(|day| first + (day * slots) as i64).collect();
        reasons.remarks.extend(days.remark().filter(|_| self.back == 0));
        if fit.used() != self.fitting.model {
            reasons.remarks.push("With less than two weeks of whole days, the blend of auto stands in for the calendar model.".into());
        }

        let sum: f64 = forecast.iter().sum();
        let (total_lower, total_upper) = range(&leads, sum);
        let peak =
            (0..forecast.len()).max_by(|&a, &b| forecast[a].total_cmp(&forecast[b])).unwrap_or(0);
        let busiest = calendar.start(first + leads[peak] as i64).format("%A %-d %B at %H:%M");
        Ok(IntradayForecast {
            id: series.id.clone(),
            text: format!(
                "The next {} add up to {}, with a peak of {} on {busiest}.",
                count(self.lead, "open day"),
                number(sum),
                number(forecast[peak])
            ),
            model: fit.used().to_string(),
            history: origin,
            level,
            dates: leads.iter().map(|&lead| calendar.label(first + lead as i64)).collect(),
            lower: picked(&lower),
            upper: picked(&upper),
            actual: picked(&original.values[origin..]),
            total: Total {
                forecast: sum,
                lower: total_lower,
                upper: total_upper,
                quantity: distribution.sum_quantile(&leads, self.job.service() / 100.0),
            },
            daily: Daily {
                dates: starts.iter().map(|&start| calendar.day_label(start)).collect(),
                forecast: totals,
                lower: day_lower,
                upper: day_upper,
            },
            past: days.past(origin),
            slots: (0..slots).map(|slot| calendar.season_name(slot, slots)).collect(),
            profiles: days.profiles(origin),
            forecast,
            parameters,
            traits,
            outliers,
            reasons,
            gain,
            starts,
        })
    }

    /// Each day's forecast. Where that is the slots' sum and not the daily model's, the parts
    /// gain one for the difference.
    fn settle_days(&self, forecast: &[f64], slots: usize, parts: &mut Vec<Part>) -> Vec<f64> {
        let sums: Vec<f64> = forecast.chunks(slots).map(|day| day.iter().sum()).collect();
        let modelled: Vec<f64> =
            (0..sums.len()).map(|day| parts.iter().map(|part| part.values[day]).sum()).collect();
        let values: Vec<f64> =
            sums.iter().zip(&modelled).map(|(sum, modelled)| sum - modelled).collect();
        let differs = values.iter().zip(&sums).any(|(gap, sum)| gap.abs() > 1e-9 * sum.abs());
        match self.job.reconcile {
            _ if parts.is_empty() || !differs => {}
            Some(Reconcile::None) if self.job.read.baseline.is_none() => return modelled,
            _ if self.job.read.baseline.is_some() => {
                parts.push(Part { name: "Baseline".into(), values })
            }
            _ => parts.push(Part { name: "Adding up the slots".into(), values }),
        }
        sums
    }
}

//! The forecast of each slot and each day, with its dates and sentences.

mod export;

pub use export::DayTable;
use lookback_models::{ErrorMeasure, Parameter, Part, Reasons, Traits};
use lookback_series::{
    Calendar, Period, Problem, Series,
    summary::mean,
    words::{count, number},
};
use serde::{Deserialize, Serialize};

use super::{DatedOutlier, Explained, FittedModel, Past, SeriesReport};
use crate::{
    intraday::{self, Days, IntradayPlan, SlotForecast, with_last_day_closed},
    projection::{Bands, Intervals, Levels, Total},
    run::{Results, Run},
};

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
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Daily {
    pub dates: Vec<String>,
    pub forecast: Vec<f64>,
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gain {
    pub text: String,
    pub stat: ErrorMeasure,
    /// The first day of each test, the earliest first, and each method's error in its slots.
    pub dates: Vec<String>,
    pub model: Vec<f64>,
    pub allocation: Vec<f64>,
}

impl Run {
    pub fn intraday_forecasts(&self) -> Result<SeriesReport<IntradayForecast>, Problem> {
        let (all, levels) = self.result(Results::intraday)?;
        SeriesReport::new(all, |index, found| {
            IntradayForecast::new(found, all.data.as_read(index), &all.analysis, levels)
        })
    }
}

impl SlotForecast {
    /// The first slot of each open day.
    fn starts(&self, slots: usize) -> impl Iterator<Item = Period> {
        self.days.iter().map(move |day| self.projection.periods.start + day * slots)
    }

    fn daily(&self, calendar: Calendar, levels: Levels) -> Daily {
        let slots = calendar.hours().slots;
        let bands = Bands::of_model(&self.projection, levels);
        let leads = self.leads(slots);
        let each = leads.chunks(slots).zip(&self.totals);
        let (lower, upper) = each.map(|(leads, &total)| bands.sum_interval(leads, total)).unzip();
        let dates = self.starts(slots).map(|start| calendar.day_label(start)).collect();
        Daily { dates, forecast: self.totals.clone(), lower, upper }
    }

    /// Keeps the open days of the model's parts, and adds what the study has to say.
    fn reasons(&self, mut reasons: Reasons, plan: &IntradayPlan) -> Reasons {
        for part in &mut reasons.parts {
            part.values = self.days.iter().map(|&day| part.values[day]).collect();
        }
        if let Some(values) = self.from_adding_up.clone() {
            reasons.parts.push(Part { name: "Adding up the slots".into(), values });
        }
        if let Some(last) = self.unfinished.map(|slot| plan.fitting.calendar.day_label(slot)) {
            reasons.remarks.push(format!(
                "The last day, {last}, is not over, so it is forecast whole from the days before."
            ));
        }
        if self.projection.used != plan.fitting.model {
            reasons.remarks.push("With less than two weeks of whole days, the blend of auto stands in for the calendar model.".into());
        }
        reasons
    }
}

impl IntradayForecast {
    fn new(found: &SlotForecast, series: &Series, plan: &IntradayPlan, levels: Levels) -> Self {
        let calendar = plan.fitting.calendar;
        let slots = calendar.hours().slots;
        let series = &with_last_day_closed(series, calendar);
        let projection = &found.projection;
        let origin = projection.training.end;
        let leads = found.leads(slots);
        let open = |values: &[f64]| -> Vec<f64> {
            leads.iter().map_while(|&lead| values.get(lead).copied()).collect()
        };

        let bands = Bands::of_model(projection, levels);
        let Intervals { lower, upper } = bands.outer();
        let total = bands.sum(&leads);
        let by_size =
            |a: &usize, b: &usize| projection.forecast[*a].total_cmp(&projection.forecast[*b]);
        let peak = leads.iter().copied().max_by(by_size).unwrap_or(0);
        let model = FittedModel::new(projection, series, |period| calendar.day_label(period));
        let profile = |(slot, values)| Part { name: calendar.start(slot).format("%A"), values };
        Self {
            id: series.id.clone(),
            text: format!(
                "The next {} add up to {}, with a peak of {} on {}.",
                count(found.days.len(), "open day"),
                number(total.forecast),
                number(projection.forecast[peak]),
                calendar.start(projection.periods.start + peak).format("%A %-d %B at %H:%M")
            ),
            model: projection.used.to_string(),
            history: origin,
            level: levels.level,
            dates: leads
                .iter()
                .map(|&lead| calendar.label(projection.periods.start + lead))
                .collect(),
            forecast: open(&projection.forecast),
            lower: open(&lower),
            upper: open(&upper),
            actual: open(series.values.get(origin..).unwrap_or_default()),
            total,
            daily: found.daily(calendar, levels),
            past: Past::new(series, calendar, origin.min(series.values.len())),
            slots: (0..slots).map(|slot| calendar.season_name(slot, slots)).collect(),
            profiles: Days::new(series, calendar)
                .profiles(origin.min(series.values.len()))
                .into_iter()
                .map(profile)
                .collect(),
            parameters: model.parameters,
            traits: model.traits,
            outliers: model.outliers,
            reasons: found.reasons(model.reasons, plan),
            gain: found.gain.as_ref().map(|gain| Gain::new(gain, plan.measure, calendar)),
        }
    }

    pub fn explained(&self) -> Explained {
        Explained {
            id: self.id.clone(),
            reasons: self.reasons.clone(),
            dates: self.daily.dates.clone(),
            past: self.past.clone(),
            outliers: self.outliers.clone(),
        }
    }
}

impl Gain {
    fn new(gain: &intraday::Gain, stat: ErrorMeasure, calendar: Calendar) -> Self {
        let model: Vec<f64> = gain.folds.iter().map(|fold| fold.model).collect();
        let allocation: Vec<f64> = gain.folds.iter().map(|fold| fold.allocation).collect();
        let [own, other] = [&model, &allocation].map(|errors| mean(errors.iter().copied()));
        let verdict = match 100.0 * (1.0 - own / other) {
            less @ 1.0.. => format!("{less:.0}% less error"),
            less @ ..-1.0 if less.is_finite() => format!("{:.0}% more error", -less),
            _ => "no real difference".into(),
        };
        let text = format!(
            "In {} of {} each, the slots were off by {} ({}), against {} for allocating by historical shares: {verdict}.",
            count(gain.folds.len(), "test"),
            count(gain.days, "day"),
            stat.display(own),
            stat.name(),
            stat.display(other)
        );
        let dates = gain.folds.iter().map(|fold| calendar.day_label(fold.start)).collect();
        Self { text, stat, dates, model, allocation }
    }
}

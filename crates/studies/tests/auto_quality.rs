//! Gates on `auto`'s accuracy and on the coverage of its intervals, on seeded simulated series.
#![allow(clippy::unwrap_used, reason = "the helpers of a test may panic as it does")]

mod common;

use std::f64::consts::TAU;

use common::{numbers, run, table};
use lookback_series::Interval;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

struct Panel {
    interval: Interval,
    season: usize,
    series: usize,
    length: usize,
    lead: usize,
}

/// Over all series and leads of the held-out periods.
#[derive(Debug)]
struct Quality {
    /// `auto`'s absolute error over that of a forecaster who knows the process and its last state.
    to_oracle: f64,
    cover80: f64,
    cover95: f64,
}

impl Panel {
    /// A wandering level with a drift, a proportional season and noise. Gives the values, and the
    /// best forecast that there can be of the last ones.
    fn simulate(&self, random: &mut Xoshiro256PlusPlus) -> (Vec<f64>, Vec<f64>) {
        let noise = random.random_range(0.03..0.15);
        let step = noise * random.random_range(0.05..0.3);
        let drift = step * random.random_range(-0.1..0.2);
        let amplitude = random.random_range(0.0..0.3);
        let phase = random.random_range(0.0..TAU);
        let season = |t: usize| amplitude * (TAU * t as f64 / self.season as f64 + phase).sin();
        let mut level: f64 = random.random_range(5.0..8.0);
        let mut values = Vec::new();
        let mut oracle = Vec::new();
        for t in 0..self.length + self.lead {
            if t == self.length {
                let ahead = |lead: usize| level + drift * (lead + 1) as f64 + season(t + lead);
                oracle = (0..self.lead).map(|lead| ahead(lead).exp()).collect();
            }
            level += drift + step * random.sample::<f64, _>(StandardNormal);
            values
                .push((level + season(t) + noise * random.sample::<f64, _>(StandardNormal)).exp());
        }
        (values, oracle)
    }

    fn quality(&self) -> Quality {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.season as u64);
        let (values, oracles): (Vec<_>, Vec<_>) =
            (0..self.series).map(|_| self.simulate(&mut random)).unzip();
        let ids: Vec<String> = (0..self.series).map(|index| format!("item {index}")).collect();
        let series: Vec<_> = ids.iter().map(String::as_str).zip(values).collect();
        let job = json!({"study": "forecast", "lead": self.lead, "back": self.lead});
        let result = run(table(self.interval, &series), job).unwrap();

        let mut errors = [0.0; 2];
        let mut held = [0.0; 2];
        for (found, oracle) in result["series"].as_array().unwrap().iter().zip(oracles) {
            let [actual, forecast, lower80, upper80, lower, upper] =
                ["actual", "forecast", "lower80", "upper80", "lower", "upper"]
                    .map(|name| numbers(&found[name]));
            for lead in 0..self.lead {
                errors[0] += (forecast[lead] - actual[lead]).abs() / oracle[lead];
                errors[1] += (oracle[lead] - actual[lead]).abs() / oracle[lead];
                held[0] += f64::from((lower80[lead]..=upper80[lead]).contains(&actual[lead]));
                held[1] += f64::from((lower[lead]..=upper[lead]).contains(&actual[lead]));
            }
        }
        let [cover80, cover95] = held.map(|held| held / (self.series * self.lead) as f64);
        Quality { to_oracle: errors[0] / errors[1], cover80, cover95 }
    }

    /// The bound on the error is 3% above what was measured, so that a real loss fails.
    fn assert_quality(&self, most_to_oracle: f64) {
        let quality = self.quality();
        assert!(quality.to_oracle < most_to_oracle, "{quality:?}");
        assert!((0.76..0.85).contains(&quality.cover80), "{quality:?}");
        assert!((0.93..0.98).contains(&quality.cover95), "{quality:?}");
    }
}

#[test]
fn on_quarters() {
    Panel { interval: Interval::QTR, season: 4, series: 400, length: 32, lead: 6 }
        .assert_quality(1.19);
}

#[test]
fn on_months() {
    Panel { interval: Interval::MONTH, season: 12, series: 300, length: 72, lead: 12 }
        .assert_quality(1.155);
}

#[test]
fn on_weeks() {
    Panel { interval: Interval::ISO_WEEK, season: 52, series: 150, length: 200, lead: 13 }
        .assert_quality(1.175);
}

#[test]
fn on_days() {
    Panel { interval: Interval::DAY, season: 7, series: 100, length: 300, lead: 14 }
        .assert_quality(1.145);
}

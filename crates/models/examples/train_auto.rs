//! Trains the coefficients of `auto`'s weights, and prints them as `src/auto/weights.rs`.
//!
//! `cargo run --release -p lookback-models --example train_auto FOLDER`, where the folder holds the
//! benchmark data sets, unpacked. The last `horizon` periods of each series are cut off unseen, so the
//! competitions' test parts take no part. A trial run learns only from what comes before the last
//! horizon of what is left, and is scored on that: series of one set share their booms and slumps, so
//! only a split in time shows overfitting.

use lookback_models::{
    ErrorMeasure, Model,
    auto::{
        Auto, Coefficients, FEATURES, MEMBERS, Weights, distance, shrink_to_equal, softmax_weights,
    },
};
use lookback_series::Window;
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

/// File, season, horizon, windows drawn, and how much the set counts.
const SETS: [(&str, usize, usize, u32, f64); 9] = [
    ("m3_monthly", 12, 18, 42_000, 3.0),
    ("m3_quarterly", 4, 8, 21_000, 2.0),
    ("m3_yearly", 1, 6, 15_000, 2.0),
    ("tourism_monthly", 12, 24, 15_000, 2.0),
    ("us_retail_monthly", 12, 12, 3_000, 0.3),
    ("retail", 52, 13, 3_000, 0.3),
    ("orange_juice", 52, 13, 1_500, 0.1),
    ("us_births_daily", 7, 28, 900, 0.1),
    ("vic_elec_halfhourly", 48, 48, 600, 0.1),
];
const EPOCHS: usize = 14;
const BATCH: usize = 128;
const DECAY: f64 = 5e-4;
const ZERO: Coefficients = [[[0.0; FEATURES]; 2]; MEMBERS.len()];

#[derive(Clone)]
struct Sample {
    set: usize,
    /// Whether it is a series' whole history and last horizon.
    is_trial: bool,
    /// How many of its leads come before that horizon.
    early_leads: usize,
    features: [f64; FEATURES],
    /// For each lead: what happened, and what each member forecast.
    leads: Vec<(f64, [f64; MEMBERS.len()])>,
    scale: f64,
}

fn read(path: &str) -> Vec<Vec<f64>> {
    let text = std::fs::read_to_string(path).expect("the data set is there");
    let rows: Vec<Vec<&str>> = text.lines().skip(1).map(|line| line.split(',').collect()).collect();
    let value = |row: &Vec<&str>| {
        row.iter().skip_while(|cell| cell.as_bytes().get(4) != Some(&b'-')).nth(1)?.parse().ok()
    };
    rows.chunk_by(|a, b| a[0] == b[0])
        .map(|series| series.iter().filter_map(value).collect())
        .collect()
}

fn draw(folder: &str, random: &mut Xoshiro256PlusPlus) -> Vec<Sample> {
    let (mut auto, mut samples) = (Auto::new(Default::default()), Vec::new());
    for (set, (name, season, horizon, count, _)) in SETS.into_iter().enumerate() {
        let all = read(&format!("{folder}/{name}.csv"));
        for (drawn, index) in (0..all.len()).cycle().take(count as usize).enumerate() {
            let is_trial = drawn < all.len();
            let values = &all[index][..all[index].len() - horizon];
            let mut below = |limit: usize| random.random_range(0..limit.max(1) as u32) as usize;
            // Origins lie near the end, and the latest have only part of a horizon after them.
            let reach = if all.len() > 100 {
                (values.len() / 2).min(3 * horizon)
            } else {
                values.len() / 2
            };
            let origin = values.len() - if is_trial { horizon } else { horizon / 2 + below(reach) };
            let is_whole = is_trial || below(5) < 3;
            let length =
                if is_whole { origin.min(1000) } else { origin.min(2 + below(4 * season.max(6))) };
            auto.estimate(Window::plain(&values[origin - length..origin], season, horizon))
                .expect("auto fits any window");
            let Some((features, forecasts)) = auto.ingredients() else { continue };
            let forecasts: Vec<&[f64]> = forecasts.collect();
            let leads = values[origin..].iter().take(horizon).enumerate().map(|(lead, &actual)| {
                (actual, std::array::from_fn(|member| forecasts[member][lead]))
            });
            let scale = ErrorMeasure::Mase.scale(&values[..origin], season);
            samples.push(Sample {
                set,
                is_trial,
                early_leads: (values.len() - horizon).saturating_sub(origin),
                features,
                leads: leads.collect(),
                scale,
            });
        }
    }
    samples.retain(|sample| sample.scale > 0.0);
    samples
}

impl Sample {
    /// Its sMAPE and MASE. Adds their gradient, each times its `price`, to `gradient`.
    fn errors(
        &self,
        weights: impl Iterator<Item = Weights>,
        price: [f64; 2],
        gradient: &mut Coefficients,
    ) -> [f64; 2] {
        let (mut errors, mut by_score) = ([0.0; 2], [[0.0; 2]; MEMBERS.len()]);

        let per_lead = (self.leads.len() as f64).recip();
        for (lead, ((actual, forecasts), weights)) in self.leads.iter().zip(weights).enumerate() {
            let blend: f64 =
                forecasts.iter().zip(weights).map(|(forecast, weight)| forecast * weight).sum();
            let (miss, size) = (blend - actual, (blend.abs() + actual.abs()).max(1e-12));
            errors = [
                errors[0] + per_lead * 200.0 * miss.abs() / size,
                errors[1] + per_lead * miss.abs() / self.scale,
            ];
            let slope = per_lead
                * (price[0] * 200.0 * (miss.signum() - miss.abs() / size) / size
                    + price[1] * miss.signum() / self.scale);
            for ((by_score, forecast), weight) in by_score.iter_mut().zip(forecasts).zip(weights) {
                let change =
                    (slope * weight * (forecast - blend)).clamp(-3.0 * per_lead, 3.0 * per_lead);
                *by_score = [by_score[0] + change, by_score[1] + change * distance(lead)];
            }
        }
        for (row, by_score) in gradient.as_flattened_mut().iter_mut().zip(by_score.as_flattened()) {
            row.iter_mut().zip(self.features).for_each(|(entry, value)| *entry += by_score * value);
        }
        errors
    }
}

fn mean_errors<'a>(
    samples: impl Iterator<Item = &'a Sample>,
    coefficients: &Coefficients,
) -> [f64; 2] {
    let errors: Vec<[f64; 2]> = samples
        .map(|sample| {
            sample.errors(
                softmax_weights(coefficients, &sample.features).map(shrink_to_equal),
                [0.0; 2],
                &mut { ZERO },
            )
        })
        .collect();
    [0, 1].map(|measure| {
        errors.iter().map(|errors| errors[measure]).sum::<f64>() / errors.len() as f64
    })
}

fn entries(coefficients: &mut Coefficients) -> impl Iterator<Item = &mut f64> {
    coefficients.as_flattened_mut().as_flattened_mut().iter_mut()
}

/// Adam, with a step that falls to nothing. Each set's errors count relative to those of equal weights.
fn train(mut samples: Vec<&Sample>, random: &mut Xoshiro256PlusPlus) -> Coefficients {
    let prices: Vec<[f64; 2]> = (0..SETS.len())
        .map(|set| {
            let share = SETS[set].4 * 9_000.0 / f64::from(SETS[set].3);
            mean_errors(samples.iter().copied().filter(|sample| sample.set == set), &ZERO)
                .map(|error| share / error)
        })
        .collect();
    let mut coefficients = ZERO;

    let mut moments = vec![(0.0, 1e-4); entries(&mut coefficients).count()];
    for epoch in 0..EPOCHS {
        samples.shuffle(random);
        let step = 0.02 * (1.0 - epoch as f64 / EPOCHS as f64).powi(2);
        for batch in samples.chunks(BATCH) {
            let mut gradient = ZERO;
            batch.iter().for_each(|sample| {
                _ = sample.errors(
                    softmax_weights(&coefficients, &sample.features),
                    prices[sample.set],
                    &mut gradient,
                )
            });
            for ((coefficient, gradient), (mean, square)) in
                entries(&mut coefficients).zip(entries(&mut gradient)).zip(&mut moments)
            {
                let slope = *gradient / BATCH as f64 + DECAY * *coefficient;
                (*mean, *square) =
                    (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
                *coefficient -= step * *mean / (f64::sqrt(*square) + 1e-6);
            }
        }
    }
    coefficients
}

fn main() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let samples = draw(&std::env::args().nth(1).expect("the folder of the data sets"), &mut random);
    let early = |sample: &Sample| Sample {
        leads: sample.leads.iter().take(sample.early_leads).copied().collect(),
        ..sample.clone()
    };
    let earlier: Vec<Sample> =
        samples.iter().filter(|sample| sample.early_leads > 1).map(early).collect();
    let trial = train(earlier.iter().collect(), &mut random);
    eprintln!(
        "sMAPE and MASE on the training parts' last horizon, by equal and by trained weights"
    );
    for (set, (name, ..)) in SETS.iter().enumerate() {
        let own = || samples.iter().filter(|sample| sample.set == set && sample.is_trial);
        eprintln!(
            "{name:22} {:.3?}  {:.3?}",
            mean_errors(own(), &ZERO),
            mean_errors(own(), &trial)
        );
    }

    println!(
        "//! Written by `examples/train_auto.rs`.\n\n#[rustfmt::skip]\n#[allow(clippy::approx_constant)]"
    );
    println!("pub(super) static COEFFICIENTS: super::Coefficients = [");
    for (name, [near, change]) in MEMBERS.iter().zip(train(samples.iter().collect(), &mut random)) {
        println!("    // {name}\n    [{near:5.2?},\n     {change:5.2?}],");
    }
    println!("];");
}

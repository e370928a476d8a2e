//! One description of any piece of work, read from the settings and checked.

use lookback_models::ModelSpec;
use lookback_series::{OptionName as Name, Problem};
use lookback_tables::ReadOptions;
use serde::{Deserialize, Serialize};

use crate::{
    compare::CompareOptions,
    each_series::Scope,
    explore::ExploreOptions,
    forecast::ForecastOptions,
    history::HistoryOptions,
    intraday::IntradayOptions,
    options::{Reader, Settings, Study},
    prepare::Preparation,
};

/// Two jobs are equal if they ask for the same result. An option that is `None` in one takes a
/// default that depends on the data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub read: ReadOptions,
    pub workers: Option<usize>,
    pub(crate) preparation: Preparation,
    pub(crate) study: StudyOptions,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum StudyOptions {
    Read,
    History(HistoryOptions),
    Forecast(Box<ForecastOptions>),
    Explore(Scope, ExploreOptions),
    Compare(Scope, CompareOptions),
    Intraday(Scope, IntradayOptions),
}

impl Job {
    /// The job that a study makes of the settings for all studies.
    pub fn new(study: Study, settings: &Settings) -> Result<Self, Problem> {
        let options = Reader { study, settings };
        let scope = || Scope::read(options);
        Ok(Self {
            read: read_options(options)?,
            workers: options.given(Name::Workers)?,
            preparation: Preparation::read(options)?,
            study: match study {
                Study::Read => StudyOptions::Read,
                Study::History => StudyOptions::History(HistoryOptions::read(options)?),
                Study::Forecast => StudyOptions::Forecast(ForecastOptions::read(options)?.into()),
                Study::Explore => StudyOptions::Explore(scope()?, ExploreOptions::read(options)?),
                Study::Compare => StudyOptions::Compare(scope()?, CompareOptions::read(options)?),
                Study::Intraday => {
                    StudyOptions::Intraday(scope()?, IntradayOptions::read(options)?)
                }
            },
        })
    }

    /// The models that were asked for. `compare` has none if it is to take its usual ones.
    pub fn models(&self) -> Vec<ModelSpec> {
        match &self.study {
            StudyOptions::History(options) => vec![options.model.model],
            StudyOptions::Forecast(options) => vec![options.check.model.model],
            StudyOptions::Compare(_, options) => options.models().to_vec(),
            StudyOptions::Read | StudyOptions::Explore(..) | StudyOptions::Intraday(..) => {
                Vec::new()
            }
        }
    }

    /// A history check of another model on the same folds, whose curve is to be drawn beside
    /// this one's. Other jobs stay as they are.
    pub fn overlay(mut self, model: ModelSpec) -> Self {
        if let StudyOptions::History(options) = &mut self.study {
            options.model.model = model;
            options.wants_advice = false;
        }
        self
    }

    /// For one series only, if the study takes each on its own.
    pub fn of_series(mut self, id: &str) -> Self {
        match &mut self.study {
            StudyOptions::Explore(scope, _)
            | StudyOptions::Compare(scope, _)
            | StudyOptions::Intraday(scope, _) => scope.narrow_to(id),
            StudyOptions::Read | StudyOptions::History(_) | StudyOptions::Forecast(_) => {}
        }
        self
    }
}

fn read_options(options: Reader) -> Result<ReadOptions, Problem> {
    Ok(ReadOptions {
        sheet: options.given(Name::Sheet)?,
        header: options.given(Name::Header)?,
        layout: options.given(Name::Layout)?,
        tsid: options.given(Name::TsId)?,
        y: options.given(Name::Y)?,
        timeid: options.given(Name::TimeId)?,
        inputs: options.given(Name::Inputs)?,
        baseline: options.given(Name::Baseline)?,
        dates: options.given(Name::Dates)?,
        decimal: options.given(Name::Decimal)?,
        interval: options.given(Name::Interval)?,
        accumulate: options.given(Name::Accumulate)?,
        setmissing: options.given(Name::SetMissing)?,
        totals: options.given(Name::Totals)?,
        partial: options.given(Name::Partial)?,
    })
}

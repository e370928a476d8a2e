//! The table of options agrees with what the jobs read, and with what a project saves.
#![allow(clippy::unwrap_used, reason = "the helpers of a test may panic as it does")]

use lookback_series::OptionName;
use lookback_studies::{Job, Kind, OptionSpec, Preset, Settings, Study, project::Project};

fn job(study: Study, option: &OptionSpec, text: &str) -> Job {
    let settings = Settings::from_options(study, [(option.name.keyword(), text)]).unwrap();
    Job::new(study, &settings).unwrap_or_else(|problem| panic!("{}", problem.explain("")))
}

/// Values that the option takes.
fn examples(option: &OptionSpec) -> Vec<String> {
    let one = |text: &str| vec![text.to_owned()];
    match (option.kind, option.name) {
        (Kind::Whole { least, most }, _) => vec![least.to_string(), most.to_string()],
        (Kind::Choice(choices), _) => choices.iter().map(|(value, _)| value.to_string()).collect(),
        (Kind::Switch, _) => vec!["on".into(), "off".into()],
        (Kind::Percent, _) => one("97,5 %"),
        (Kind::BySeries, _) => one(r#"{"a": {"exclude": "2020-01"}}"#),
        (Kind::Model, _) | (_, OptionName::SelList | OptionName::Models) => one("theta"),
        (Kind::Lines(example), _) => one(example),
        (_, OptionName::Holidays) => one("US"),
        (Kind::Columns | Kind::Text, _) => one("2020"),
    }
}

#[test]
fn every_option_reaches_the_job_of_every_study_that_takes_it() {
    for study in Study::ALL {
        let unset = Job::new(study, &Settings::default()).unwrap();
        for option in study.options() {
            let jobs: Vec<Job> =
                examples(option).iter().map(|text| job(study, option, text)).collect();
            assert!(jobs.iter().any(|job| *job != unset), "{study} ignores {}", option.name);
            assert_eq!(study.options().filter(|other| other.name == option.name).count(), 1);
        }
    }
}

#[test]
fn every_default_can_be_typed_and_a_choice_offers_it() {
    for study in Study::ALL {
        for option in study.options() {
            let Preset::Value(default) = option.default else { continue };
            job(study, option, default);
            if let Kind::Choice(choices) = option.kind {
                assert!(choices.iter().any(|(value, _)| *value == default), "{}", option.name);
            }
        }
    }
}

#[test]
fn a_project_keeps_every_setting() {
    let mut settings = Settings::default();
    for study in Study::ALL {
        for option in study.options() {
            let text = examples(option).remove(0);
            settings
                .extend(Settings::from_options(study, [(option.name.keyword(), &*text)]).unwrap());
        }
    }
    settings.set(Study::History, OptionName::Overlays, "theta;drift".into());
    settings.set_for_series("a \"b\"", OptionName::History, "a typing mistake".into());
    let project = Project { name: "sales.csv".into(), settings };
    assert_eq!(Project::unpack(&project.pack(b"data")).unwrap().0, project);
}

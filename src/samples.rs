//! Files that open with one click. `assets/README.md` credits them.

pub struct Sample {
    pub title: &'static str,
    pub about: &'static str,
    pub file_name: &'static str,
    pub text: &'static str,
}

pub static SAMPLES: &[Sample] = &[
    Sample {
        title: "Airline passengers",
        about: "One monthly series, 1949 to 1960. Box and Jenkins.",
        file_name: "air.csv",
        text: include_str!("../assets/air.csv"),
    },
    Sample {
        title: "US employment",
        about: "23 industries by month, 2005 to 2019. Bureau of Labor Statistics.",
        file_name: "us_employment.csv",
        text: include_str!("../assets/us_employment.csv"),
    },
    Sample {
        title: "US births",
        about: "Each day of 2012 to 2014, with its holidays. Social Security Administration.",
        file_name: "us_births.csv",
        text: include_str!("../assets/us_births.csv"),
    },
    Sample {
        title: "A call centre",
        about: "Two queues by the half hour, for almost two years. Simulated.",
        file_name: "call_centre.csv",
        text: include_str!("../assets/call_centre.csv"),
    },
];

//! What travels to a worker, and what comes back.

use serde::{Deserialize, Serialize};

use crate::{
    compare::ComparePlan,
    each_series::AnalysisWork,
    explore::ExplorePlan,
    forecast::FitWork,
    history::{CellWork, StartWork},
    intraday::IntradayPlan,
    notes::Skip,
    schedule::Ticket,
    stage::Work,
};

/// A share of a study that needs nothing else to run.
#[derive(Serialize, Deserialize)]
pub struct Task {
    pub ticket: Ticket,
    pub(super) work: AnyWork,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub(super) ticket: Ticket,
    pub(super) outputs: AnyOutputs,
}

impl Task {
    pub fn run(self) -> Outcome {
        Outcome { ticket: self.ticket, outputs: self.work.run() }
    }
}

type Outputs<W> = Vec<Result<<W as Work>::Output, Skip>>;

/// Work that a message can carry.
pub(super) trait Portable: Work {
    fn wrapped(self) -> AnyWork;

    /// Empty for the outputs of other work.
    fn unwrapped(outputs: AnyOutputs) -> Outputs<Self>;
}

macro_rules! portable {
    ($($variant:ident($work:ty),)+) => {
        #[derive(Serialize, Deserialize)]
        pub(super) enum AnyWork {
            $($variant(Box<$work>),)+
        }

        #[derive(Serialize, Deserialize)]
        pub(super) enum AnyOutputs {
            $($variant(Outputs<$work>),)+
        }

        impl AnyWork {
            fn run(self) -> AnyOutputs {
                match self {
                    $(Self::$variant(work) => AnyOutputs::$variant(work.run()),)+
                }
            }
        }

        $(impl Portable for $work {
            fn wrapped(self) -> AnyWork {
                AnyWork::$variant(Box::new(self))
            }

            fn unwrapped(outputs: AnyOutputs) -> Outputs<Self> {
                if let AnyOutputs::$variant(outputs) = outputs { outputs } else { Vec::new() }
            }
        })+
    };
}

portable! {
    Cells(CellWork),
    Starts(StartWork),
    Fits(FitWork),
    Explore(AnalysisWork<ExplorePlan>),
    Compare(AnalysisWork<ComparePlan>),
    Intraday(AnalysisWork<IntradayPlan>),
}

//! The pages that look at one series at a time.

use leptos::prelude::*;
use lookback_series::Problem;
use lookback_studies::{
    Study,
    present::{
        compare::Comparison,
        explore::Exploration,
        intraday::{DayTable, IntradayForecast},
    },
};
use wasm_bindgen::JsValue;

use super::{ChosenSeries, Data, Form, Page, Runner, Viewed};
use crate::engine::calls::{ExportDays, ViewComparison, ViewExploration, ViewIntraday};

#[derive(Clone, Copy)]
pub struct Inquiries {
    pub explore: Viewed<Exploration>,
    pub compare: Viewed<Comparison>,
    pub intraday: Viewed<IntradayForecast>,
    data: Data,
    form: Form,
}

impl Inquiries {
    pub(super) fn new(data: Data, form: Form, chosen: ChosenSeries, page: Memo<Page>) -> Self {
        let id = move || {
            let view = data.view.get()?;
            view.report.ids.get(chosen.get().unwrap_or(view.first_live)).cloned()
        };
        let runner = move |study: Study| {
            let wanted = Memo::new(move |_| {
                let job = form.job(study)?;
                Ok(vec![match id() {
                    Some(id) => job.of_series(&id),
                    None => job,
                }])
            });
            Runner::new(data, wanted, Signal::derive(move || page.get().study() == study))
        };
        Self {
            explore: Viewed::new(runner(Study::Explore), |finished| {
                finished.first_run().ask(|run| ViewExploration { run })
            }),
            compare: Viewed::new(runner(Study::Compare), |finished| {
                finished.first_run().ask(|run| ViewComparison { run })
            }),
            intraday: Viewed::new(runner(Study::Intraday), |finished| {
                finished.first_run().ask(|run| ViewIntraday { run })
            }),
            data,
            form,
        }
    }

    /// Of every series, though the page shows only one.
    pub async fn export_days(self, table: DayTable) -> Result<JsValue, Problem> {
        let file = self.data.open_file()?;
        let run = file.source.run(untrack(|| self.form.job(Study::Intraday))?, |_| {}).await?;
        file.source.fetch(ExportDays { run: run.id, table }).await
    }
}

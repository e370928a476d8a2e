//! A job as a program sends it: a study, its options and a file.

use std::rc::Rc;

use js_sys::{Array, ArrayBuffer, JSON, Object};
use lookback_series::Problem;
use lookback_studies::{Job, Settings, Study, project::Project};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::{field, field_problem, object};
use crate::engine::{Source, calls::Unpack};

pub(super) struct Request {
    pub study: Study,
    pub settings: Settings,
    pub data: Option<JsValue>,
    name: String,
}

impl Request {
    pub(super) fn parse(job: &JsValue) -> Result<Self, Problem> {
        let without_file = object(&[("data", &JsValue::UNDEFINED), ("name", &JsValue::UNDEFINED)]);
        let options = job.is_object().then(|| {
            Object::assign(&Object::assign(&Object::new(), job.unchecked_ref()), &without_file)
        });
        let json = options.and_then(|options| JSON::stringify(&options).ok()?.as_string());
        let (study, settings) = Settings::from_json(&json.unwrap_or_default())?;
        // Settings may wait for a file, but their sender must hear of a mistake now.
        Job::new(study, &settings)?;
        let name = field(job, "name").and_then(|name| name.as_string()).unwrap_or("data".into());
        Ok(Self { study, settings, data: field(job, "data"), name })
    }

    /// Opens the file. The request's options override those of a project.
    pub(super) async fn load(self) -> Result<(Rc<Source>, Project), Problem> {
        let is_file = |data: &JsValue| {
            data.is_string()
                || ArrayBuffer::is_view(data)
                || data.is_instance_of::<ArrayBuffer>()
                || data.is_instance_of::<Blob>()
        };
        let blob = self
            .data
            .filter(is_file)
            .and_then(|data| Blob::new_with_u8_array_sequence(&Array::of1(&data)).ok());
        let source = Source::open(&blob.ok_or_else(|| {
            field_problem("data", "Give the file's contents as a string or a Uint8Array.")
        })?)?;
        let saved = source.ask(Unpack { name: self.name.clone() }).await?;
        let mut project =
            saved.unwrap_or(Project { name: self.name, settings: Settings::default() });
        project.settings.extend(self.settings);
        Ok((source, project))
    }

    /// Leaves the page as it is.
    pub(super) async fn run(self) -> Result<JsValue, Problem> {
        let study = self.study;
        let (source, project) = self.load().await?;
        result(&source, Job::new(study, &project.settings)?).await
    }
}

pub(super) async fn result(source: &Rc<Source>, job: Job) -> Result<JsValue, Problem> {
    let report = source.run(job, |_| {}).await?.report().await?;
    JSON::parse(&report.as_string().unwrap_or_default())
        .map_err(|_| Problem::new("The result is too large for the browser."))
}

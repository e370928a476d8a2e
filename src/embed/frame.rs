//! The messages between the app in a frame and the page that holds it.

use std::sync::Arc;

use futures::lock::Mutex;
use gloo::events::EventListener;
use js_sys::{Array, Object};
use leptos::prelude::*;
use lookback_series::{Problem, keywords};
use lookback_studies::{Job, Study};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, ResizeObserver, Window};

use super::{
    field, field_problem, object,
    request::{Request, result},
};
use crate::state::{Data, Navigation, Page, Theme};

const PROTOCOL: f64 = 1.0;
const REQUESTS: [&str; 4] = ["run", "open", "pages", "theme"];

keywords! {
    enum ColorScheme {
        Light = "light",
        Dark = "dark",
        System = "system" | "auto",
    }
}

#[derive(Clone, Copy)]
struct App {
    data: Data,
    navigation: Navigation,
    theme: Theme,
    openings: StoredValue<Arc<Mutex<()>>>,
}

/// Does nothing outside a frame.
pub(super) fn serve_parent() {
    let Some(parent) =
        window().parent().ok().flatten().filter(|parent| !Object::is(parent, &window()))
    else {
        return;
    };
    let app = App {
        data: expect_context(),
        navigation: expect_context(),
        theme: expect_context(),
        openings: StoredValue::default(),
    };
    let host = parent.clone();
    EventListener::new(&window(), "message", move |event| {
        let event = event.unchecked_ref::<MessageEvent>();
        let message = event.data();
        let origin = event.origin();
        let host = host.clone();
        let is_from_host = event.source().is_some_and(|source| Object::is(&source, &host));
        if is_from_host && field(&message, "lookback").is_some() {
            leptos::task::spawn_local(async move {
                let (name, answer) = match app.answer(&message).await {
                    Ok(result) => ("result", result),
                    Err(problem) => ("error", problem.explain("").into()),
                };
                // A local file or a sandboxed page has no origin that could be named.
                let origin = if origin.starts_with("http") { &origin } else { "*" };
                post(
                    &host,
                    origin,
                    &[("id", &field(&message, "id").unwrap_or_default()), (name, &answer)],
                );
            });
        }
    })
    .forget();
    post(&parent, "*", &[("ready", &true.into())]);
    report_height(parent);
}

fn post(parent: &Window, origin: &str, fields: &[(&str, &JsValue)]) {
    let _ =
        parent.post_message(&object(&[&[("lookback", &PROTOCOL.into())], fields].concat()), origin);
}

fn report_height(parent: Window) {
    let report = Closure::<dyn Fn()>::new(move || {
        let height = gloo::utils::body().get_bounding_client_rect().height().ceil();
        post(&parent, "*", &[("height", &height.into())]);
    });
    if let Ok(observer) = ResizeObserver::new(report.into_js_value().unchecked_ref()) {
        observer.observe(&gloo::utils::body());
    }
}

impl App {
    async fn answer(self, message: &JsValue) -> Result<JsValue, Problem> {
        let [run, open, pages, theme] = REQUESTS.map(|name| field(message, name));
        if field(message, "lookback") != Some(PROTOCOL.into()) {
            return Err(field_problem(
                "lookback",
                format!("This Lookback speaks version {PROTOCOL}."),
            ));
        }
        if [&run, &open, &pages, &theme].iter().all(|request| request.is_none()) {
            return Err(Problem::new(format!("A message needs one of: {}.", REQUESTS.join(", "))));
        }
        let scheme = theme.map(|theme| keyword::<ColorScheme>("theme", &theme)).transpose()?;
        if let Some(pages) = pages {
            let names = Array::of1(&pages).flat(1);
            let pages: Vec<Page> =
                names.iter().map(|name| keyword("pages", &name)).collect::<Result<_, _>>()?;
            self.navigation.offered.set(if pages.is_empty() { Page::ALL.to_vec() } else { pages });
        }
        if let Some(scheme) = scheme {
            self.theme
                .chosen
                .set((scheme != ColorScheme::System).then_some(scheme == ColorScheme::Dark));
        }
        let opened = match open {
            Some(job) => self.open(&job).await?,
            None => Object::new().into(),
        };
        match run {
            Some(job) => Request::parse(&job)?.run().await,
            None => Ok(opened),
        }
    }

    /// Answers with what was read. Settings that come without data wait for the user's own file.
    async fn open(self, job: &JsValue) -> Result<JsValue, Problem> {
        // In the order sent, or a slow file would replace the quick one after it.
        let queue = self.openings.get_value();
        let _turn = queue.lock().await;
        let request = Request::parse(job)?;
        let page = Page::of(request.study);
        if request.data.is_none() {
            self.data.preset(request.settings);
            if field(job, "study").is_some() {
                self.navigation.replace(page);
            }
            return Ok(Object::new().into());
        }
        let (source, project) = request.load().await?;
        let read = Job::new(Study::Read, &project.settings)?;
        self.data.show(source.clone(), project).await?;
        self.navigation.replace(page);
        result(&source, read).await
    }
}

fn keyword<T: std::str::FromStr<Err: ToString>>(name: &str, value: &JsValue) -> Result<T, Problem> {
    value
        .as_string()
        .unwrap_or_default()
        .parse()
        .map_err(|error: T::Err| field_problem(name, error.to_string()))
}

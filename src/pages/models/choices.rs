//! Which models are compared, which one is looked at, and where it goes next.

use leptos::prelude::*;
use lookback_studies::{Study, compare::Comparison};

use crate::{
    components::PageButton,
    state::{Form, Inquiries, Page},
};

#[derive(Clone, Copy)]
pub struct ModelChoices {
    form: Form,
    inquiries: Inquiries,

    inspected: RwSignal<Option<String>>,
}

impl ModelChoices {
    pub fn new() -> Self {
        Self { form: expect_context(), inquiries: expect_context(), inspected: RwSignal::default() }
    }

    /// Those that were asked for, or else the usual ones that are shown.
    fn names(self) -> Vec<String> {
        match self.form.job(Study::Compare).ok().and_then(|job| job.models) {
            Some(list) => list.models().iter().map(ToString::to_string).collect(),
            None => self
                .inquiries
                .compare
                .get()
                .iter()
                .flat_map(|found| &found.models)
                .map(|one| one.model.clone())
                .collect(),
        }
    }

    /// Adds to the user's own list, but takes the place of the usual one.
    pub fn offer(self, models: Vec<String>) {
        let mut names = if self.form.get("models").is_empty() { Vec::new() } else { self.names() };
        names.retain(|name| !models.contains(name));
        self.replace(&[models, names].concat());
    }

    fn replace(self, models: &[String]) {
        self.form.set("models", models.join(", "));
    }

    pub(super) fn add(self, model: String) {
        let mut names = self.names();
        names.extend((!names.contains(&model)).then(|| model.clone()));
        self.replace(&names);
        self.inspected.set(Some(model));
    }

    pub(super) fn remove(self, model: &str) {
        self.replace(&self.names().into_iter().filter(|name| name != model).collect::<Vec<_>>());
    }

    pub(super) fn inspect(self, model: String) {
        self.inspected.set(Some(model));
        document().get_element_by_id("detail").iter().for_each(web_sys::Element::scroll_into_view);
    }

    /// The winner, until the user picks another.
    pub(super) fn inspected(self, found: &Comparison) -> usize {
        let name = self.inspected.read();
        found
            .models
            .iter()
            .position(|one| Some(&one.model) == name.as_ref())
            .unwrap_or(found.chosen)
    }

    /// Buttons that make a model that of the History and Forecast pages.
    pub(super) fn hand_over(self, model: Signal<String>, class: &'static str) -> impl IntoView {
        let choose = move || {
            let form = self.form.of(Study::Forecast);
            ["transform", "sellist"].into_iter().for_each(|option| form.set(option, String::new()));
            form.set("model", Some(model.get()).filter(|name| name != "auto").unwrap_or_default());
            if !self.form.get("lead").is_empty() {
                form.set("lead", self.form.get("lead"));
            }
        };
        view! {
            <div class="actions">
                <PageButton to=Page::Forecast class prepare=choose>
                    "Forecast with it"
                </PageButton>
                <PageButton to=Page::History class="quiet" prepare=choose>
                    "Check how much history it needs"
                </PageButton>
            </div>
        }
    }
}

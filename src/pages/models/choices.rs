//! Which models are compared, which one is looked at, and where it goes next.

use leptos::prelude::*;
use lookback_series::OptionName;
use lookback_studies::{Study, present::compare::Comparison};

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
        let asked = self.form.job(Study::Compare).map(|job| job.models()).unwrap_or_default();
        if !asked.is_empty() {
            return asked.iter().map(ToString::to_string).collect();
        }
        let shown = self.inquiries.compare.get();
        shown.iter().flat_map(|found| &found.models).map(|one| one.model.clone()).collect()
    }

    /// Adds to the user's own list, but takes the place of the usual one.
    pub fn offer(self, models: Vec<String>) {
        let mut names =
            if self.form.is_set(OptionName::Models) { self.names() } else { Vec::new() };
        names.retain(|name| !models.contains(name));
        self.replace(&[models, names].concat());
    }

    fn replace(self, models: &[String]) {
        self.form.set(OptionName::Models, models.join(", "));
    }

    pub(super) fn add(self, model: String) {
        let mut names = self.names();
        if !names.contains(&model) {
            names.push(model.clone());
        }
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
            form.clear(OptionName::Transform);
            form.clear(OptionName::SelList);
            form.set(OptionName::Model, model.get());
            if self.form.is_set(OptionName::Lead) {
                form.set(OptionName::Lead, self.form.get(OptionName::Lead));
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

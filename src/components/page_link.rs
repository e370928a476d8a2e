//! The ways to another page. They show only if the host offers that page.

use leptos::{ev::MouseEvent, prelude::*};

use crate::state::{Navigation, Page};

#[component]
pub fn PageLink(
    to: Page,
    #[prop(optional)] class: &'static str,
    children: Children,
) -> impl IntoView {
    let Navigation { page, offered, shown } = expect_context();
    // In a frame made from `srcdoc`, the link alone would load the host's page.
    let go = move |event: MouseEvent| {
        event.prevent_default();
        page.set(to);
    };
    view! {
        <a
            class=class
            href=to.address()
            hidden=move || !offered.read().contains(&to)
            aria-current=move || (shown.get() == to).then_some("page")
            on:click=go
        >
            {children()}
        </a>
    }
}

#[component]
pub fn PageButton(
    to: Page,
    class: &'static str,
    /// Changes the settings for that page.
    prepare: impl Fn() + 'static,
    children: Children,
) -> impl IntoView {
    let Navigation { page, offered, .. } = expect_context();
    let go = move |_| {
        prepare();
        page.set(to);
    };
    view! {
        <button class=class hidden=move || !offered.read().contains(&to) on:click=go>
            {children()}
        </button>
    }
}

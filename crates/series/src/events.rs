//! Days that differ from others: holidays, and the user's own promotions and closures.

use serde::{Deserialize, Serialize};

use crate::{Holidays, Span};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Events {
    /// `None` leaves it to the model.
    pub holidays: Option<Holidays>,
    pub own: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub name: String,
    pub kind: EventKind,
    /// Each time that it happens.
    pub spans: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventKind {
    /// Its effect is estimated from the times that it happened.
    Ordinary,
    /// The periods that it covers whole have the status [`Closed`](crate::Status::Closed). In one
    /// that it only touches, it counts as an ordinary event.
    Closure,
}

impl Event {
    /// Typed and listed events have no field for their kind, so the name `Closed` gives it.
    pub fn named(name: &str, spans: Vec<Span>) -> Self {
        let is_closure = name.eq_ignore_ascii_case("closed");
        let kind = if is_closure { EventKind::Closure } else { EventKind::Ordinary };
        Self { name: name.into(), kind, spans }
    }
}

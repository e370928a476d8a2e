//! The user's events as text: `Sale: 2024-03-01, 2024-06-01 to 2024-06-07`, one a line or with
//! semicolons between them.

use std::{collections::HashMap, fmt, str::FromStr};

use lookback_series::{
    Event, OptionName, Problem, Span, Stamp,
    words::{grouped, quoted},
};
use serde::{Deserialize, Serialize};

use super::dates::{DateContext, Moment, items, settle, stretch};

/// Each is a regressor of its own.
const MOST_EVENTS: usize = 1000;

/// A longer one is a mistyped year. In days.
const LONGEST_EVENT: i64 = 3660;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TypedEvents(Vec<TypedEvent>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct TypedEvent {
    name: String,
    times: Vec<[Moment; 2]>,
}

impl FromStr for TypedEvents {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lines = text.split(['\n', ';']).filter(|line| !line.trim().is_empty());
        let mut events = lines.map(event).collect::<Result<Vec<_>, _>>()?;
        settle(events.iter_mut().flat_map(|event| &mut event.times).flatten());
        Ok(Self(events))
    }
}

fn dated(item: &str) -> Result<[Moment; 2], String> {
    let ends = stretch(item).filter(|ends| ends.iter().all(|end| matches!(end, Moment::Dated(..))));
    ends.ok_or_else(|| {
        format!("{} is not a date, or two as in 2024-06-01 to 2024-06-07.", quoted(item))
    })
}

fn event(line: &str) -> Result<TypedEvent, String> {
    // Before a colon, anything is a name, even one with a colon of its own.
    let named = |(colon, _)| {
        let (name, dates) = (line[..colon].trim(), items(&line[colon + 1..]));
        let times: Vec<_> = dates.iter().map(|item| dated(item).ok()).collect::<Option<_>>()?;
        let is_whole = !times.is_empty() && !name.is_empty();
        is_whole.then(|| TypedEvent { name: name.into(), times })
    };
    line.match_indices(':').find_map(named).map_or_else(|| in_any_order(line), Ok)
}

/// A name and its dates as a list, as when they are pasted from a sheet.
fn in_any_order(line: &str) -> Result<TypedEvent, String> {
    let is_clock = |at: usize| {
        line[..at].ends_with(|c: char| c.is_ascii_digit())
            && line[at + 1..].bytes().take_while(u8::is_ascii_digit).count() == 2
    };
    let listed = match line.find(':') {
        Some(at) if !is_clock(at) => line.replacen(':', ",", 1),
        _ => line.into(),
    };
    let mut name = None;
    let mut times = Vec::new();
    for item in items(&listed) {
        let has_year = item.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() == 4);
        let is_mistyped_date =
            item.starts_with(char::is_numeric) && has_year && item.contains(['/', '-']);
        match dated(&item) {
            Ok(ends) => times.push(ends),
            Err(_) if name.is_none() && item.contains(char::is_alphabetic) && !is_mistyped_date => {
                name = Some(item);
            }
            Err(message) => return Err(message),
        }
    }
    if times.is_empty() {
        let line = quoted(line.trim());
        return Err(format!("{line} has no date. Write an event as in Sale: 2024-03-01."));
    }
    Ok(TypedEvent { name: name.unwrap_or("Event".into()), times })
}

impl TypedEvents {
    /// These and the `listed` ones, with those of one name as one event.
    pub(crate) fn and(&self, listed: &[Event], dates: DateContext) -> Result<Vec<Event>, Problem> {
        let read = |typed: &TypedEvent| {
            let span = |&[from, to]: &[Moment; 2]| Ok(dates.span(from)?.through(dates.span(to)?));
            let spans = typed.times.iter().map(span).collect::<Result<_, Problem>>()?;
            Ok::<_, Problem>(Event::named(&typed.name, spans))
        };
        let mut events: Vec<Event> = Vec::new();
        let mut places: HashMap<String, usize> = HashMap::new();
        for event in self.0.iter().map(read).chain(listed.iter().cloned().map(Ok)) {
            let event = event?;
            check_lengths(&event)?;
            let place = *places.entry(event.name.to_lowercase()).or_insert(events.len());
            match events.get_mut(place) {
                Some(known) => known.spans.extend(event.spans),
                None => events.push(event),
            }
        }
        if events.len() > MOST_EVENTS {
            let message = format!(
                "At most {} events can have names of their own. Give those of one kind the same name.",
                grouped(MOST_EVENTS as u64)
            );
            return Err(Problem::at(OptionName::Events, message));
        }
        Ok(events)
    }
}

fn check_lengths(event: &Event) -> Result<(), Problem> {
    let is_too_long = |span: &&Span| span.last.day() - span.first.day() >= LONGEST_EVENT;
    let Some(span) = event.spans.iter().find(is_too_long) else { return Ok(()) };
    let message = format!(
        "{} would last from {} to {}, and an event can last ten years at most.",
        quoted(&event.name),
        span.first.in_words(),
        span.last.in_words()
    );
    Err(Problem::at(OptionName::Events, message))
}

/// Shows events as they would be typed, one a line.
pub struct EventList<'a>(pub &'a [Event]);

impl fmt::Display for EventList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for event in self.0 {
            let spans: Vec<String> = event.spans.iter().map(|&span| written(span)).collect();
            writeln!(f, "{}: {}", event.name.replace([';', '\n'], ","), spans.join(", "))?;
        }
        Ok(())
    }
}

fn written(Span { first, last }: Span) -> String {
    let with_clock = |stamp: Stamp| stamp.format("%Y-%m-%d %H:%M");
    let ends_with_day = last == Span::day(last.day()).last;
    let from =
        if first.time() == 0 && ends_with_day { first.iso_date() } else { with_clock(first) };
    let to = if ends_with_day { last.iso_date() } else { with_clock(last) };
    if from == to { from } else { format!("{from} to {to}") }
}

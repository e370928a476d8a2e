//! Cuts a study into tasks, and hands a crashed one out again.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A task's expected microseconds. Short tasks keep cancelling quick; long ones save messages.
const SHORTEST_TASK: f64 = 2_000.0;
const LONGEST_TASK: f64 = 40_000.0;

/// Each task takes this share of the work left, so that the last ones end together.
const SHARE_OF_REST: f64 = 1.0 / 16.0;

/// The work that one series needs: `units` that take about `cost` microseconds each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Workload {
    pub units: usize,
    pub cost: f64,
    /// Units that share work, and stay together if a task is long enough.
    pub batch: usize,
}

impl Workload {
    /// Work that cannot be split, if it is still due.
    pub(crate) fn whole(is_due: bool, cost: f64) -> Self {
        Self { units: is_due.into(), cost, batch: 1 }
    }
}

/// Some units of one series.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Piece {
    pub series: usize,
    pub units: Range<usize>,
}

/// Says what a task is to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ticket {
    pub(crate) pieces: Vec<Piece>,
    is_retry: bool,
}

impl Ticket {
    /// The places, among the file's, of the series that the task works on.
    pub fn series(&self) -> impl Iterator<Item = usize> {
        self.pieces.iter().map(|piece| piece.series)
    }
}

pub(crate) struct Schedule {
    workloads: Vec<Workload>,
    /// The next series and unit to hand out.
    next: (usize, usize),
    retries: Vec<Piece>,
    total: f64,
    issued: f64,
    done: f64,
}

impl Schedule {
    pub(crate) fn new(workloads: Vec<Workload>) -> Self {
        let total = workloads.iter().map(|load| load.units as f64 * load.cost).sum();
        Self { workloads, next: (0, 0), retries: Vec::new(), total, issued: 0.0, done: 0.0 }
    }

    pub(crate) fn next_ticket(&mut self) -> Option<Ticket> {
        if let Some(piece) = self.retries.pop() {
            return Some(Ticket { pieces: vec![piece], is_retry: true });
        }
        let budget =
            ((self.total - self.issued) * SHARE_OF_REST).clamp(SHORTEST_TASK, LONGEST_TASK);
        let mut pieces = Vec::new();
        let mut spent = 0.0;
        while let Some(load) = self.workloads.get(self.next.0).filter(|_| spent < budget) {
            let (series, from) = self.next;
            let batch = if load.batch as f64 * load.cost <= LONGEST_TASK { load.batch } else { 1 };
            let affordable =
                (((budget - spent) / load.cost).ceil() as usize).next_multiple_of(batch);
            let to = load.units.min(from + affordable);
            self.next = if to == load.units { (series + 1, 0) } else { (series, to) };
            spent += (to - from) as f64 * load.cost;
            if from < to {
                pieces.push(Piece { series, units: from..to });
            }
        }
        self.issued += spent;
        (!pieces.is_empty()).then_some(Ticket { pieces, is_retry: false })
    }

    pub(crate) fn finish(&mut self, piece: &Piece) {
        self.done += piece.units.len() as f64 * self.workloads[piece.series].cost;
    }

    /// Each piece of a crashed task runs again on its own. One that crashes then is returned:
    /// its series is at fault.
    pub(crate) fn crashed(&mut self, ticket: Ticket) -> Vec<Piece> {
        if ticket.is_retry {
            ticket.pieces.iter().for_each(|piece| self.finish(piece));
            return ticket.pieces;
        }
        self.retries.extend(ticket.pieces);
        Vec::new()
    }

    /// From 0 to 1.
    pub(crate) fn progress(&self) -> f64 {
        if self.total > 0.0 { (self.done / self.total).min(1.0) } else { 1.0 }
    }
}

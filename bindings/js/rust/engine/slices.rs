//! A caller's limits, cut into slices.

use reihe::ai::Limits;
use wasm_bindgen::prelude::*;

use reihe_js::Fields;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Slices grow from a few nodes, which on a vast board take long, to a fraction of a second's.
/// They count nodes and not time, so that a result does not depend on the machine.
const MIN_SLICE: u64 = 512;
const MAX_SLICE: u64 = 32_768;

/// What is left of an order's limits.
pub(super) struct Slices {
    limits: Limits,
    nodes: u64,
    deadline: Option<f64>,
    pub(super) spent: u64,
}

impl Slices {
    /// Starts the clock.
    pub(super) fn start(order: &Fields) -> Self {
        Self::with_time_share(order, 1.0)
    }

    pub(super) fn with_time_share(order: &Fields, share: f64) -> Self {
        let deadline = order.number("timeMs").map(|time| now() + share * time);
        let mut limits = Limits::none()
            .depth(order.integer("depth").unwrap_or(u32::MAX))
            .memory(order.integer("memory").unwrap_or(usize::MAX));
        if let Some(deadline) = deadline {
            limits = limits.stop_when(move || now() >= deadline);
        }
        Self {
            limits,
            nodes: order.integer("nodes").unwrap_or(u64::MAX),
            deadline,
            spent: 0,
        }
    }

    pub(super) fn rest(&self) -> Limits {
        (self.limits.clone()).nodes(self.nodes.saturating_sub(self.spent))
    }

    pub(super) fn slice(&self) -> Limits {
        (self.rest()).nodes((self.spent / 4).clamp(MIN_SLICE, MAX_SLICE))
    }

    /// Counts the nodes of a slice, and says whether another would be in vain.
    pub(super) fn spend(&mut self, nodes: u64) -> bool {
        self.spent += nodes;
        nodes == 0 || self.spent >= self.nodes || self.deadline.is_some_and(|it| now() >= it)
    }
}

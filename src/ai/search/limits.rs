//! When a search has to stop.

use alloc::sync::Arc;
use core::fmt;
#[cfg(feature = "std")]
use std::time::Duration;

/// When a search has to stop: at the first limit reached.
///
/// Limits only ever tighten: setting one twice keeps the smaller value. A search that is limited
/// by depth or nodes alone is repeatable.
///
/// ```
/// use reihe::ai::Limits;
/// use std::sync::{Arc, atomic::{AtomicBool, Ordering}};
///
/// let cancelled = Arc::new(AtomicBool::new(false));
/// let limits = Limits::none()
///     .nodes(100_000)
///     .stop_when(move || cancelled.load(Ordering::Relaxed));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Limits {
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) memory: usize,
    #[cfg(feature = "std")]
    pub(super) time: Option<Duration>,
    pub(super) stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Limits {
    /// No limit: a search ends with a proof, and a level with its own budget.
    pub const fn none() -> Self {
        Self {
            depth: u32::MAX,
            nodes: u64::MAX,
            memory: usize::MAX,
            #[cfg(feature = "std")]
            time: None,
            stop: None,
        }
    }

    /// Looks at most so many moves ahead, counting every player's.
    pub fn depth(mut self, plies: u32) -> Self {
        self.depth = self.depth.min(plies);
        self
    }

    /// Visits at most so many positions, or runs so many simulations.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = self.nodes.min(nodes);
        self
    }

    /// Keeps the search's table or tree within so many bytes, if that is less than its own cap.
    ///
    /// A full table stops nothing; it only makes the search slower. A search starts afresh when
    /// this limit changes, and the [`Engine`](crate::ai::Engine) needs 2 MiB in any case.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = self.memory.min(bytes);
        self
    }

    /// Thinks at most so long from the start of each search (feature `std`).
    ///
    /// Nothing else reads the system clock. `wasm32-unknown-unknown` has none, so there this allows
    /// a node for every two microseconds, which is only a rough match. For true time on that
    /// target, use [`stop_when`](Self::stop_when) with the host's clock.
    #[cfg(feature = "std")]
    pub fn time(mut self, time: Duration) -> Self {
        if crate::threads::IS_BARE_WASM {
            return self.nodes((time.as_micros() / 2).try_into().unwrap_or(u64::MAX));
        }
        self.time = Some(self.time.map_or(time, |earlier| earlier.min(time)));
        self
    }

    /// Stops once `signal` returns true. It is asked many times a millisecond, so keep it cheap.
    pub fn stop_when(mut self, signal: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.stop = Some(match self.stop.take() {
            Some(earlier) => Arc::new(move || earlier() || signal()),
            None => Arc::new(signal),
        });
        self
    }

    /// One of so many equal parts of the nodes and of the time.
    pub(crate) fn divided_by(&self, parts: u32) -> Self {
        Self {
            nodes: match self.nodes {
                u64::MAX => u64::MAX,
                nodes => nodes / u64::from(parts),
            },
            #[cfg(feature = "std")]
            time: self.time.map(|time| time / parts),
            ..self.clone()
        }
    }

    /// Limits the nodes unless they, the time or a signal already end a search that has no proof.
    pub(crate) fn or_nodes(self, nodes: u64) -> Self {
        #[cfg(feature = "std")]
        if self.time.is_some() {
            return self;
        }
        match (self.nodes, &self.stop) {
            (u64::MAX, None) => self.nodes(nodes),
            _ => self,
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::none()
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut limits = f.debug_struct("Limits");
        limits.field("depth", &self.depth);
        limits.field("nodes", &self.nodes);
        limits.field("memory", &self.memory);
        #[cfg(feature = "std")]
        limits.field("time", &self.time);
        limits.field("has_stop_signal", &self.stop.is_some());
        limits.finish()
    }
}

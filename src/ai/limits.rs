//! When a search has to stop.

use alloc::sync::Arc;
use core::fmt;
#[cfg(feature = "std")]
use std::time::{Duration, Instant};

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
    #[cfg(feature = "std")]
    pub(crate) time: Option<Duration>,
    stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Limits {
    /// No limit: a search ends with a proof, and a level with its own budget.
    pub const fn none() -> Self {
        Self {
            depth: u32::MAX,
            nodes: u64::MAX,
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

    /// Thinks at most so long from the start of each search (feature `std`).
    ///
    /// Nothing else reads the system clock. `wasm32-unknown-unknown` has none, so use
    /// [`stop_when`](Self::stop_when) with the host's clock there.
    #[cfg(feature = "std")]
    pub fn time(mut self, time: Duration) -> Self {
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
        #[cfg(feature = "std")]
        limits.field("time", &self.time);
        limits.field("has_stop_signal", &self.stop.is_some());
        limits.finish()
    }
}

/// A search ran into one of its limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// What one running search has spent of its [`Limits`]. Depth is the search's own to keep.
#[derive(Clone, Debug)]
pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    #[cfg(feature = "std")]
    deadline: Option<Instant>,
    nodes: u64,
    next_poll: u64,
    poll_interval: u64,
}

impl<'a> Budget<'a> {
    /// Starts the clock. It and the stop signal are read once in `poll_interval` nodes.
    pub(crate) fn start(limits: &'a Limits, poll_interval: u64) -> Self {
        Self {
            limits,
            #[cfg(feature = "std")]
            deadline: limits
                .time
                .and_then(|time| Instant::now().checked_add(time)),
            nodes: 0,
            next_poll: 0,
            poll_interval,
        }
    }

    /// Counts one node, unless a limit is reached.
    #[inline]
    pub(crate) fn spend(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Checks every limit now.
    #[cold]
    pub(crate) fn poll(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.limits.nodes || self.is_interrupted() {
            self.next_poll = 0;
            return Err(Stopped);
        }
        self.next_poll = self.limits.nodes.min(self.nodes + self.poll_interval);
        Ok(())
    }

    /// Checks the clock and the stop signal now, for work that is not counted in nodes.
    pub(crate) fn poll_signals(&self) -> Result<(), Stopped> {
        if self.is_interrupted() {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// The nodes counted so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    fn is_interrupted(&self) -> bool {
        #[cfg(feature = "std")]
        if self.deadline.is_some_and(|end| Instant::now() >= end) {
            return true;
        }
        self.limits.stop.as_ref().is_some_and(|signal| signal())
    }
}

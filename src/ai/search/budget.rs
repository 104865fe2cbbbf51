//! Counting a search's nodes against its limits.

#[cfg(feature = "std")]
use std::time::Instant;

use super::limits::Limits;

/// A search ran into one of its limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// What one call has spent of its [`Limits`]. Depth and memory are the search's own to keep.
#[derive(Clone, Debug)]
pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    #[cfg(feature = "std")]
    deadline: Option<Instant>,
    nodes: u64,
    /// The caller's limit on nodes, or less during one stage of the search.
    max_nodes: u64,
    next_poll: u64,
    poll_interval: u64,
    is_stopped: bool,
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
            max_nodes: limits.nodes,
            next_poll: 0,
            poll_interval,
            is_stopped: false,
        }
    }

    /// Counts one node, unless a limit is reached.
    #[inline]
    pub(crate) fn spend(&mut self) -> Result<(), Stopped> {
        self.spend_unless(|| false)
    }

    /// As [`spend`](Self::spend), with a further reason to stop that is polled like the others.
    #[inline]
    pub(crate) fn spend_unless(&mut self, aborts: impl FnOnce() -> bool) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            if aborts() {
                return Err(Stopped);
            }
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Checks every limit now.
    #[cold]
    pub(crate) fn poll(&mut self) -> Result<(), Stopped> {
        self.next_poll = 0;
        self.is_stopped |= self.nodes >= self.limits.nodes;
        self.poll_signals()?;
        if self.nodes >= self.max_nodes {
            return Err(Stopped);
        }
        self.next_poll = self.max_nodes.min(self.nodes + self.poll_interval);
        Ok(())
    }

    /// Checks the clock and the stop signal now, for work that is not counted in nodes.
    pub(crate) fn poll_signals(&mut self) -> Result<(), Stopped> {
        #[cfg(feature = "std")]
        if self.deadline.is_some_and(|end| Instant::now() >= end) {
            self.is_stopped = true;
        }
        let signal = self.limits.stop.as_ref();
        self.is_stopped = self.is_stopped || signal.is_some_and(|signal| signal());
        if self.is_stopped {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// The limits for a further search that is to end when this one's time is up.
    pub(crate) fn rest_of_time(&self) -> Limits {
        #[cfg(feature = "std")]
        if let Some(deadline) = self.deadline {
            let left = deadline.saturating_duration_since(Instant::now());
            return self.limits.clone().time(left);
        }
        self.limits.clone()
    }

    /// The nodes counted so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn nodes_left(&self) -> u64 {
        self.max_nodes.saturating_sub(self.nodes)
    }

    /// Whether the caller's limits have stopped the search, rather than the end of a stage.
    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Begins a stage that stops after so many more nodes, in place of any earlier stage.
    pub(crate) fn begin_stage(&mut self, nodes: u64) {
        self.max_nodes = self.limits.nodes.min(self.nodes.saturating_add(nodes));
        self.next_poll = self.next_poll.min(self.max_nodes);
    }

    /// A budget of so many of the nodes that are left, with the same clock and signal.
    pub(crate) fn fork(&self, nodes: u64) -> Self {
        Self {
            nodes: 0,
            max_nodes: nodes,
            next_poll: nodes.min(self.poll_interval),
            ..*self
        }
    }

    /// A fresh budget with the same deadline, and otherwise these `limits`.
    pub(crate) fn under<'b>(&self, limits: &'b Limits) -> Budget<'b> {
        Budget {
            #[cfg(feature = "std")]
            deadline: self.deadline,
            ..Budget::start(limits, self.poll_interval)
        }
    }

    /// Adds what a [`fork`](Self::fork) has spent.
    pub(crate) fn join(&mut self, fork: &Self) {
        self.nodes += fork.nodes;
        self.is_stopped |= fork.is_stopped;
    }
}

//! Runs null-window searches within a caller's limits, on a growing table and on threads.

use alloc::vec::Vec;
use core::mem;

use super::{
    board::Board,
    position::Position,
    search::{Child, Frame, NullWindowSearch},
    slot::Slot,
    table::Table,
};
use crate::ai::search::{Budget, Control, Stopped};

/// A test gets so many nodes on one thread before others are worth starting.
#[cfg(feature = "std")]
const SOLO_NODES: u64 = 512;

/// A board with the memory that its searches use.
pub(super) struct Scheduler<B: Board, S> {
    pub(super) board: B,
    #[cfg_attr(not(feature = "std"), expect(dead_code))]
    threads: usize,
    table: Table<S>,
    /// The children of every node on the calling thread's line.
    stack: Vec<Child<B::Bits>>,
    /// The key and the target of the latest test, and its frames if it is suspended.
    test_id: (B::Bits, i32),
    frames: Vec<Frame>,
}

impl<B: Board, S: Slot> Scheduler<B, S> {
    pub(super) fn new(board: B, memory: usize, threads: usize) -> Self {
        Self {
            board,
            threads,
            table: Table::new(memory),
            stack: Vec::new(),
            test_id: Default::default(),
            frames: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.table.clear();
        self.frames.clear();
    }

    /// As [`NullWindowSearch::test`]. A search that is broken off for the table to grow, or for
    /// threads to join, finds its way back through the table.
    pub(super) fn test(
        &mut self,
        position: &Position<B::Bits>,
        target: i32,
        budget: &mut Budget,
    ) -> Result<i32, Stopped> {
        let (test_id, start) = ((position.key(&self.board), target), budget.nodes());
        if mem::replace(&mut self.test_id, test_id) != test_id {
            self.frames.clear();
        }
        let room = position.free as usize * self.board.layout().cols as usize;
        (self.stack).resize(room.max(self.stack.len()), Child::default());
        loop {
            budget.poll()?;
            if self.frames.is_empty() || self.table.nodes_until_growth() == 0 {
                self.frames.clear();
                self.table.grow_if_due(&self.board, budget)?;
            }
            let before = budget.nodes();
            let value = self.run(position, target, budget, before - start);
            self.table.count(budget.nodes() - before);
            if let Ok(value) = value {
                return Ok(value);
            }
        }
    }

    /// Searches a test that has had `spent` nodes so far, at most until the table is to grow.
    #[cfg_attr(not(feature = "std"), expect(unused_mut, unused_variables))]
    fn run(
        &mut self,
        position: &Position<B::Bits>,
        target: i32,
        budget: &mut Budget,
        spent: u64,
    ) -> Result<i32, Stopped> {
        let mut nodes = budget.nodes_left().min(self.table.nodes_until_growth());
        #[cfg(feature = "std")]
        if self.threads > 1 {
            let threads = (nodes / SOLO_NODES).min(self.threads as u64);
            if spent < SOLO_NODES {
                nodes = nodes.min(SOLO_NODES);
            } else if threads > 1 {
                self.frames.clear();
                return self.run_threads(position, target, budget, nodes / threads, threads);
            }
        }
        let control = Control {
            budget: budget.fork(nodes),
            frames: mem::take(&mut self.frames),
        };
        let mut search = NullWindowSearch::new(&self.board, &self.table, None, control);
        let value = search.test(position, target, &mut self.stack);
        budget.join(&search.control.budget);
        self.frames = search.control.frames;
        value
    }

    /// All threads work on the same test, and the first to finish stops the others.
    #[cfg(feature = "std")]
    fn run_threads(
        &self,
        position: &Position<B::Bits>,
        target: i32,
        budget: &mut Budget,
        nodes_each: u64,
        threads: u64,
    ) -> Result<i32, Stopped> {
        use core::sync::atomic::Ordering::Relaxed;
        use std::vec;

        let shared = super::search::Shared::new();
        let mut results = vec![(Err(Stopped), budget.fork(nodes_each)); threads as usize];
        crate::threads::for_each(results.iter_mut(), |(value, fork)| {
            let control = Control::new(fork.clone());
            let mut search =
                NullWindowSearch::new(&self.board, &self.table, Some(&shared), control);
            let stack = &mut vec![Child::default(); self.stack.len()];
            *value = search.test(position, target, stack);
            shared.is_done.store(true, Relaxed);
            *fork = search.control.budget;
        });
        results.iter().for_each(|(_, fork)| budget.join(fork));
        results
            .iter()
            .find_map(|(value, _)| value.ok())
            .ok_or(Stopped)
    }
}

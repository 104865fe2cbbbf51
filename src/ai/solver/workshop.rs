//! Runs searches within a caller's limits, on a growing table and on threads.

use alloc::vec::Vec;

use super::{
    board::Board,
    position::Position,
    prover::{Branch, Prover},
    slot::Slot,
    table::Table,
};
use crate::ai::{
    Limits,
    limits::{Budget, Stopped},
};

/// A question gets so many nodes on one thread before others are worth starting.
#[cfg(feature = "std")]
const SOLO_NODES: u64 = 512;

/// What one call may spend, over all its searches and threads.
pub(super) struct Allowance<'a> {
    /// Keeps the clock and the stop signal only.
    pub(super) budget: Budget<'a>,
    pub(super) depth: u32,
    pub(super) max_nodes: u64,
    pub(super) nodes: u64,
    #[cfg(feature = "std")]
    pub(super) threads: usize,
}

impl<'a> Allowance<'a> {
    /// Starts the clock, for one thread.
    pub(super) fn start(limits: &'a Limits) -> Self {
        Self {
            budget: Budget::start(limits, 1),
            depth: limits.depth,
            max_nodes: limits.nodes,
            nodes: 0,
            #[cfg(feature = "std")]
            threads: 1,
        }
    }

    /// The nodes that are left, unless a limit is reached.
    pub(super) fn left(&mut self) -> Result<u64, Stopped> {
        self.budget.poll()?;
        match self.max_nodes.saturating_sub(self.nodes) {
            0 => Err(Stopped),
            left => Ok(left),
        }
    }
}

/// What a stretch of searching came to.
struct Stint {
    value: Option<i32>,
    nodes: u64,
    is_interrupted: bool,
}

impl Stint {
    fn run<B: Board, S: Slot>(
        mut prover: Prover<B, S>,
        position: &Position<B::Bits>,
        target: i32,
        stack: &mut Vec<Branch<B::Bits>>,
        cols: u32,
    ) -> Self {
        let room = position.free as usize * cols as usize;
        stack.resize(room.max(stack.len()), Branch::default());
        Self {
            value: prover.test(position, target, stack).ok(),
            nodes: prover.nodes,
            is_interrupted: prover.is_interrupted,
        }
    }
}

/// A board with the memory that its searches use.
pub(super) struct Workshop<B: Board, S> {
    pub(super) board: B,
    pub(super) table: Table<S>,
    stack: Vec<Branch<B::Bits>>,
}

impl<B: Board, S: Slot> Workshop<B, S> {
    pub(super) fn new(board: B, memory: usize) -> Self {
        Self {
            board,
            table: Table::new(memory),
            stack: Vec::new(),
        }
    }

    /// As [`Prover::test`]. A search that pauses for the table to grow finds its way back through it.
    pub(super) fn test(
        &mut self,
        position: &Position<B::Bits>,
        target: i32,
        allowance: &mut Allowance,
    ) -> Result<i32, Stopped> {
        let start = allowance.nodes;
        loop {
            let quota = allowance
                .left()?
                .min(self.table.make_room(&self.board, &mut allowance.budget)?);
            let stint = self.stint(position, target, allowance, quota, allowance.nodes - start);
            allowance.nodes += stint.nodes;
            self.table.count(stint.nodes);
            match stint.value {
                Some(value) => return Ok(value),
                None if stint.is_interrupted => return Err(Stopped),
                None => {}
            }
        }
    }

    /// Searches at most `quota` nodes of a question that has had `spent` so far.
    #[cfg_attr(not(feature = "std"), expect(unused_mut, unused_variables))]
    fn stint(
        &mut self,
        position: &Position<B::Bits>,
        target: i32,
        allowance: &Allowance,
        mut quota: u64,
        spent: u64,
    ) -> Stint {
        #[cfg(feature = "std")]
        if allowance.threads > 1 {
            let threads = (quota / SOLO_NODES).min(allowance.threads as u64);
            if spent < SOLO_NODES {
                quota = quota.min(SOLO_NODES);
            } else if threads > 1 {
                return self.team_stint(position, target, &allowance.budget, quota, threads);
            }
        }
        let prover = Prover::new(
            &self.board,
            &self.table,
            None,
            allowance.budget.clone(),
            quota,
        );
        Stint::run(
            prover,
            position,
            target,
            &mut self.stack,
            self.board.layout().cols,
        )
    }

    /// All threads work on the same question, and the first to finish stops the others.
    #[cfg(feature = "std")]
    fn team_stint(
        &self,
        position: &Position<B::Bits>,
        target: i32,
        budget: &Budget,
        quota: u64,
        threads: u64,
    ) -> Stint {
        use core::sync::atomic::Ordering::Relaxed;
        use std::{panic, thread};

        let team = super::prover::Team::new();
        let work = || {
            let (board, share) = (&self.board, quota / threads);
            let prover = Prover::new(board, &self.table, Some(&team), budget.clone(), share);
            let stint = Stint::run(
                prover,
                position,
                target,
                &mut Vec::new(),
                board.layout().cols,
            );
            team.is_done.store(true, Relaxed);
            stint
        };
        thread::scope(|scope| {
            // Where the system refuses a thread, the others do its work.
            let helpers: Vec<_> = (1..threads)
                .take_while(|_| !team.is_done.load(Relaxed))
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            helpers.into_iter().fold(work(), |all, helper| {
                let stint = helper
                    .join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause));
                Stint {
                    value: all.value.or(stint.value),
                    nodes: all.nodes + stint.nodes,
                    is_interrupted: all.is_interrupted || stint.is_interrupted,
                }
            })
        })
    }
}

//! The threads of an engine, and what they keep from one call to the next.
//!
//! All threads do the same work, and pass on what they find through the table alone (Lazy SMP).

use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{
    deepening::Deepening,
    evaluator::Evaluator,
    history::History,
    patterns::Patterns,
    point::Point,
    position::Position,
    searcher::{Frame, Searcher},
    selectivity::Selectivity,
};
use crate::{
    ai::search::{self, Budget, Control, Limits, Table, TableRef, Task},
    gomoku::Gomoku,
    rng::Rng,
    threads,
};

/// What a thread needs, with its share of the table.
pub(super) const MIN_MEMORY: usize = 2 << 20;
/// What a thread needs beside the table, at most.
const OVERHEAD: usize = 3 << 19;
/// The longest line of play that is ever followed. It bounds the stack and the move lists.
const MAX_PLIES: u32 = 96;
/// The table grows fast, since each entry that it loses has cost several nodes.
const BUCKETS_PER_STORE: usize = 8;
/// A thread is not started for fewer nodes.
const MIN_SHARE: u64 = 500;
/// Until the table has its full size, threads rest after so many nodes each to let it grow.
const ROUND_NODES: u64 = 8192;

type Roots = search::Roots<Point, Frame>;

/// What one call asks for.
pub(super) struct Job<'a> {
    pub(super) game: &'a Gomoku,
    pub(super) limits: &'a Limits,
    pub(super) budget: Budget<'a>,
    /// For the table and all threads.
    pub(super) bytes: usize,
    pub(super) patterns: &'a Patterns,
    pub(super) uses_network: bool,
    pub(super) selectivity: &'static Selectivity,
}

/// What one thread has for itself.
#[derive(Clone)]
struct Worker {
    rng: Rng,
    history: Box<History>,
    roots: Roots,
}

impl Worker {
    fn new(rng: Rng) -> Self {
        Self {
            rng,
            history: Box::default(),
            roots: Roots::new(),
        }
    }

    /// What `work` gives, and the nodes that it has spent.
    fn run<T>(
        &mut self,
        job: Job,
        table: TableRef,
        work: &impl Fn(&mut Roots, &mut Deepening) -> T,
    ) -> (T, u64) {
        let position = Position::new(job.patterns, job.game);
        let searcher = Searcher {
            evaluator: Evaluator::new(job.uses_network, job.game.rules().variant(), &position),
            selectivity: job.selectivity,
            position,
            table,
            history: &mut self.history,
            control: Control::new(job.budget),
            max_ply: job.limits.depth.min(MAX_PLIES) as usize,
            moves: Vec::new(),
        };
        let rng = &mut self.rng;
        let mut deepening = Deepening { searcher, rng };
        let result = work(&mut self.roots, &mut deepening);
        (result, deepening.searcher.control.budget.nodes())
    }
}

/// Stops the helper threads when it is dropped, so also if the caller's stop signal panics.
struct StopGuard<'a>(&'a AtomicBool);

impl Drop for StopGuard<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

#[derive(Clone)]
pub(super) struct ThreadPool {
    /// The first is the main thread, which is the caller's. The others are helpers.
    workers: Vec<Worker>,
    table: Table,
    /// How many there are to be, if the memory allows.
    pub(super) threads: usize,
}

impl ThreadPool {
    pub(super) fn new(rng: Rng, threads: usize) -> Self {
        Self {
            workers: vec![Worker::new(rng)],
            table: Table::new(BUCKETS_PER_STORE),
            threads,
        }
    }

    pub(super) fn forget(&mut self) {
        *self = Self::new(self.workers[0].rng.clone(), self.threads);
    }

    /// Where the main thread's search was stopped, the outermost frame last.
    #[cfg(feature = "internals")]
    pub(super) fn frames(&self) -> &[Frame] {
        self.workers[0].roots.frames()
    }

    /// What `work` gives on the main thread, and the nodes of all.
    pub(super) fn run<T: Send>(
        &mut self,
        job: Job,
        work: impl Fn(&mut Roots, &mut Deepening) -> T + Sync,
    ) -> (T, u64) {
        self.set_task(&job);
        // Without `std` this is known when compiling, which leaves the rest out.
        if cfg!(not(feature = "std")) || self.workers.len() == 1 {
            return self.workers[0].run(job, TableRef::Exclusive(&mut self.table), &work);
        }
        let mut spent = 0;
        loop {
            let mut nodes = job.limits.nodes - spent;
            if !self.table.is_full_size() {
                nodes = nodes.min(ROUND_NODES * self.workers.len() as u64);
                self.table.grow(nodes as usize);
            }
            let (result, is_used_up) = self.run_round(&job, nodes, &mut spent, &work);
            if !is_used_up || spent == job.limits.nodes {
                return (result, spent);
            }
        }
    }

    fn set_task(&mut self, job: &Job) {
        let task = Task::new(job.game, job.limits);
        if self.workers[0].roots.set_task(task) {
            let threads = self.threads.clamp(1, job.bytes / MIN_MEMORY);
            let mut seeds = self.workers.len() as u64..;
            let helper = || Worker::new(Rng::new(seeds.next().unwrap_or_default()));
            self.workers.resize_with(threads, helper);
            (self.workers.iter_mut()).for_each(|it| _ = it.roots.set_task(task));
            self.table.new_search(job.bytes - threads * OVERHEAD);
        }
    }

    /// Shares out so many `nodes`, and adds those that were used to `spent`. Gives the main thread's
    /// result, and whether it has used up its share.
    fn run_round<T: Send>(
        &mut self,
        job: &Job,
        nodes: u64,
        spent: &mut u64,
        work: &(impl Fn(&mut Roots, &mut Deepening) -> T + Sync),
    ) -> (T, bool) {
        let threads = (nodes / MIN_SHARE).clamp(1, self.workers.len() as u64);
        let (share, is_done) = (nodes / threads, Arc::new(AtomicBool::new(false)));
        let signal = Arc::clone(&is_done);
        let limits = (job.limits.clone().nodes(share)).stop_when(move || signal.load(Relaxed));
        let mut results = Vec::from_iter((0..threads).map(|_| None));
        let parts = self.workers.iter_mut().zip(&mut results).enumerate();
        threads::for_each(parts, |(index, (worker, result))| {
            let _guard = (index == 0).then(|| StopGuard(&is_done));
            let budget = job.budget.under(&limits);
            let table = TableRef::Shared(&self.table);
            *result = Some(worker.run(Job { budget, ..*job }, table, work));
        });
        *spent += results
            .iter()
            .flatten()
            .map(|(_, nodes)| nodes)
            .sum::<u64>();
        let (result, nodes) = results.swap_remove(0).expect("every part is done");
        (result, nodes == share)
    }
}

//! The search: does a position's value reach a target?

use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::{
    board::{Bits, Board},
    order::promise,
    position::{Key, Position},
    slot::Slot,
    table::{Table, hash},
    value::{Bounds, win_on},
};
use crate::ai::limits::{Budget, Stopped};

const NODES_PER_POLL: u64 = 128;
/// With fewer free cells than this, threads do not trouble to keep out of each other's way.
const MIN_SHARED_FREE: i32 = 20;
/// Takes a move behind all others.
const PUT_OFF: i32 = 1 << 20;

/// A move waiting to be searched.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch<W> {
    next: Position<W>,
    key: Key<W>,
    promise: i32,
}

/// What the threads on one question share.
pub(super) struct Team {
    pub(super) is_done: AtomicBool,
    /// Hashes of positions that a thread is in. They steer the order of moves and nothing else.
    busy: [AtomicUsize; 1024],
}

impl Team {
    #[cfg(feature = "std")]
    pub(super) fn new() -> Self {
        Self {
            is_done: AtomicBool::new(false),
            busy: [const { AtomicUsize::new(0) }; _],
        }
    }
}

/// One thread's search.
pub(super) struct Prover<'a, B, S> {
    board: &'a B,
    table: &'a Table<S>,
    team: Option<&'a Team>,
    budget: Budget<'a>,
    quota: u64,
    next_poll: u64,
    pub(super) nodes: u64,
    /// Whether the caller's clock or signal ended the search.
    pub(super) is_interrupted: bool,
}

impl<'a, B: Board, S: Slot> Prover<'a, B, S> {
    /// A search of at most `quota` nodes.
    pub(super) fn new(
        board: &'a B,
        table: &'a Table<S>,
        team: Option<&'a Team>,
        budget: Budget<'a>,
        quota: u64,
    ) -> Self {
        Self {
            board,
            table,
            team,
            budget,
            quota,
            next_poll: quota.min(NODES_PER_POLL),
            nodes: 0,
            is_interrupted: false,
        }
    }

    /// Gives a lower bound on the value that reaches `target`, or an upper bound that does not.
    ///
    /// The mover must have a safe move and no win at once. `stack` must have room for a branch
    /// per column and free cell.
    pub(super) fn test(
        &mut self,
        position: &Position<B::Bits>,
        target: i32,
        stack: &mut [Branch<B::Bits>],
    ) -> Result<i32, Stopped> {
        let key = position.table_key(self.board);
        match self.table.get(key).decide(target) {
            Some(value) => Ok(value),
            None => self.search(position, key, target, stack),
        }
    }

    /// As [`test`](Self::test), for a position that the table does not decide.
    fn search(
        &mut self,
        position: &Position<B::Bits>,
        key: Key<B::Bits>,
        target: i32,
        stack: &mut [Branch<B::Bits>],
    ) -> Result<i32, Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        let start = self.nodes;
        self.nodes += 1;
        let (branches, stack) = stack.split_at_mut(self.board.layout().cols as usize);
        let branches = match self.expand(position, target, branches) {
            Ok(branches) => branches,
            Err(value) => return Ok(value),
        };
        let (mut best, open) = self.look_up(position, target, branches);
        let mut open = &mut branches[..open];
        let team = self.team.filter(|_| position.free >= MIN_SHARED_FREE);
        let mut is_first = true;
        while best < target && !open.is_empty() {
            let index = most_promising(open);
            let branch = &mut open[index];
            let value = match team {
                None => Some(self.search(&branch.next, branch.key, 1 - target, stack)?),
                Some(team) => self.share(team, branch, is_first, 1 - target, stack)?,
            };
            if let Some(value) = value {
                best = best.max(-value);
                let last = open.len() - 1;
                open[index] = open[last];
                open = &mut open[..last];
                is_first = false;
            }
        }
        let bounds = Bounds::from_test(best, target);
        self.table.put(key, bounds, self.nodes - start);
        Ok(best)
    }

    /// Lists the safe moves, or fails with the answer if a look at them settles the question.
    #[inline(always)]
    fn expand<'b>(
        &self,
        position: &Position<B::Bits>,
        target: i32,
        branches: &'b mut [Branch<B::Bits>],
    ) -> Result<&'b mut [Branch<B::Bits>], i32> {
        let floor = -win_on(4, position.free);
        if floor >= target {
            return Err(floor);
        }
        let mut count = 0;
        for cell in position.safe.each() {
            let next = position.after(self.board, cell);
            if !next.safe.any() {
                return Err(win_on(3, position.free));
            }
            if let Some(value) = next.follower_value(self.board)
                && value >= target
            {
                return Err(value);
            }
            branches[count].next = next;
            count += 1;
        }
        let ceiling = win_on(5, position.free);
        if ceiling < target {
            return Err(ceiling);
        }
        Ok(&mut branches[..count])
    }

    /// Asks the table about every branch before any is searched, as one may settle the question.
    ///
    /// Gives the best value of those it decides, and the number of the others, which now come first.
    #[inline(always)]
    fn look_up(
        &self,
        position: &Position<B::Bits>,
        target: i32,
        branches: &mut [Branch<B::Bits>],
    ) -> (i32, usize) {
        self.table
            .prefetch(position.waiter.stones, position.free - 1);
        let (mut best, mut open) = (Bounds::UNKNOWN.low, 0);
        for index in 0..branches.len() {
            let next = branches[index].next;
            let key = next.table_key(self.board);
            match self.table.get(key).flipped().decide(target) {
                Some(value) if value >= target => return (value, 0),
                Some(value) => best = best.max(value),
                None => {
                    let promise = promise(self.board, position, &next);
                    branches[open] = Branch { next, key, promise };
                    open += 1;
                }
            }
        }
        (best, open)
    }

    /// Searches a branch, or puts it off once if another thread is in it.
    ///
    /// All threads enter a position's first branch, since it often makes the others needless.
    fn share(
        &mut self,
        team: &Team,
        branch: &mut Branch<B::Bits>,
        is_first: bool,
        target: i32,
        stack: &mut [Branch<B::Bits>],
    ) -> Result<Option<i32>, Stopped> {
        let mark = hash(branch.key.whole);
        let busy = &team.busy[mark % team.busy.len()];
        if !is_first && branch.promise > -PUT_OFF / 2 && busy.load(Relaxed) == mark {
            branch.promise -= PUT_OFF;
            return Ok(None);
        }
        busy.store(mark, Relaxed);
        let value = self.test(&branch.next, target, stack);
        busy.store(0, Relaxed);
        value.map(Some)
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let is_done = self.team.is_some_and(|team| team.is_done.load(Relaxed));
        if is_done || self.nodes >= self.quota {
            return Err(Stopped);
        }
        self.next_poll = self.quota.min(self.nodes + NODES_PER_POLL);
        self.budget
            .poll()
            .inspect_err(|_| self.is_interrupted = true)
    }
}

#[inline(always)]
fn most_promising<W>(branches: &[Branch<W>]) -> usize {
    // The index rides in the low bits, so that finding the maximum takes no jump.
    let ranks = branches
        .iter()
        .zip(0..)
        .map(|(branch, index)| branch.promise << 6 | index);
    (ranks.fold(i32::MIN, i32::max) & 63) as usize
}

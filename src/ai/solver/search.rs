//! The null-window search: does a position's value reach a target?

use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::{
    board::{Bits, Board},
    order::priority,
    position::{Key, Position},
    slot::Slot,
    table::{Table, hash},
    value::{Bounds, win_on},
};
use crate::ai::search::{Control, Stopped};

/// With fewer free cells than this, a search is too short for threads to defer moves.
const MIN_SHARED_FREE: i32 = 20;
/// Subtracted from the priority of a deferred move, which then comes after all others.
const DEFERRED: i32 = 1 << 20;

/// A move waiting to be searched.
#[derive(Clone, Copy, Default)]
pub(super) struct Child<W> {
    next: Position<W>,
    key: Key<W>,
    priority: i32,
}

/// How far a node has got with its children, and the frame in which it is suspended.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    best: i32,
    /// The children that are yet to be searched. They come first on the stack.
    open: usize,
    /// The nodes that it had cost when it was suspended.
    nodes: u64,
}

/// What the threads on one test share. They divide the work as in the simplified ABDADA.
pub(super) struct Shared {
    pub(super) is_done: AtomicBool,
    /// Hashes of positions that a thread is in. They steer the order of moves and nothing else.
    busy: [AtomicUsize; 1024],
}

impl Shared {
    #[cfg(feature = "std")]
    pub(super) fn new() -> Self {
        Self {
            is_done: AtomicBool::new(false),
            busy: [const { AtomicUsize::new(0) }; _],
        }
    }
}

/// One thread's search.
pub(super) struct NullWindowSearch<'a, 'b, B, S> {
    board: &'a B,
    table: &'a Table<S>,
    shared: Option<&'a Shared>,
    pub(super) control: Control<'b, Frame>,
}

impl<'a, 'b, B: Board, S: Slot> NullWindowSearch<'a, 'b, B, S> {
    pub(super) fn new(
        board: &'a B,
        table: &'a Table<S>,
        shared: Option<&'a Shared>,
        control: Control<'b, Frame>,
    ) -> Self {
        Self {
            board,
            table,
            shared,
            control,
        }
    }

    /// Gives a lower bound on the value that reaches `target`, or an upper bound that does not.
    ///
    /// The mover must have a safe move and no win at once. `stack` must have room for a child
    /// per column and free cell.
    pub(super) fn test(
        &mut self,
        position: &Position<B::Bits>,
        target: i32,
        stack: &mut [Child<B::Bits>],
    ) -> Result<i32, Stopped> {
        let key = position.table_key(self.board);
        match self.table.get(key).decide(target) {
            Some(value) if !self.control.is_resuming() => Ok(value),
            _ => self.search(position, key, target, stack),
        }
    }

    /// As [`test`](Self::test), for a position that the table does not decide.
    fn search(
        &mut self,
        position: &Position<B::Bits>,
        key: Key<B::Bits>,
        target: i32,
        stack: &mut [Child<B::Bits>],
    ) -> Result<i32, Stopped> {
        let start = self.control.budget.nodes();
        let (children, stack) = stack.split_at_mut(self.board.layout().cols as usize);
        let mut node = match self.control.resume() {
            Some(frame) => frame,
            None => {
                let is_done = || self.shared.is_some_and(|it| it.is_done.load(Relaxed));
                self.control.budget.spend_unless(is_done)?;
                match self.expand(position, target, children) {
                    Ok(children) => self.look_up(position, target, children),
                    Err(value) => return Ok(value),
                }
            }
        };
        let shared = self.shared.filter(|_| position.free >= MIN_SHARED_FREE);
        let mut is_first = true;
        while node.best < target && node.open > 0 {
            let index = most_promising(&children[..node.open]);
            let child = &mut children[index];
            let value = match shared {
                None => (self.search(&child.next, child.key, 1 - target, stack)).map(Some),
                Some(shared) => self.share(shared, child, is_first, 1 - target, stack),
            };
            let Ok(value) = value else {
                node.nodes += self.control.budget.nodes() - start;
                return Err(self.control.suspend(node));
            };
            if let Some(value) = value {
                node.best = node.best.max(-value);
                node.open -= 1;
                children[index] = children[node.open];
                is_first = false;
            }
        }
        let nodes = node.nodes + self.control.budget.nodes() - start;
        (self.table).put(key, Bounds::from_test(node.best, target), nodes);
        Ok(node.best)
    }

    /// Lists the safe moves, or fails with the answer if a look at them settles the question.
    #[inline(always)]
    fn expand<'c>(
        &self,
        position: &Position<B::Bits>,
        target: i32,
        children: &'c mut [Child<B::Bits>],
    ) -> Result<&'c mut [Child<B::Bits>], i32> {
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
            if let Some(value) = next.follow_up_value(self.board)
                && value >= target
            {
                return Err(value);
            }
            children[count].next = next;
            count += 1;
        }
        let ceiling = win_on(5, position.free);
        if ceiling < target {
            return Err(ceiling);
        }
        Ok(&mut children[..count])
    }

    /// Asks the table about every child before any is searched, as one may settle the question
    /// (enhanced transposition cut-off).
    #[inline(always)]
    fn look_up(
        &self,
        position: &Position<B::Bits>,
        target: i32,
        children: &mut [Child<B::Bits>],
    ) -> Frame {
        self.table
            .prefetch(position.opponent.stones, position.free - 1);
        let (mut best, mut open) = (Bounds::UNKNOWN.low, 0);
        for index in 0..children.len() {
            let next = children[index].next;
            let key = next.table_key(self.board);
            match self.table.get(key).flipped().decide(target) {
                Some(value) if value >= target => {
                    (best, open) = (value, 0);
                    break;
                }
                Some(value) => best = best.max(value),
                None => {
                    let priority = priority(self.board, position, &next);
                    children[open] = Child {
                        next,
                        key,
                        priority,
                    };
                    open += 1;
                }
            }
        }
        let nodes = 0;
        Frame { best, open, nodes }
    }

    /// Searches a child, or defers it once if another thread is in it.
    ///
    /// All threads enter a position's first child, since it often makes the others needless.
    fn share(
        &mut self,
        shared: &Shared,
        child: &mut Child<B::Bits>,
        is_first: bool,
        target: i32,
        stack: &mut [Child<B::Bits>],
    ) -> Result<Option<i32>, Stopped> {
        let mark = hash(child.key.whole);
        let busy = &shared.busy[mark % shared.busy.len()];
        if !is_first && child.priority > -DEFERRED / 2 && busy.load(Relaxed) == mark {
            child.priority -= DEFERRED;
            return Ok(None);
        }
        busy.store(mark, Relaxed);
        let value = self.test(&child.next, target, stack);
        busy.store(0, Relaxed);
        value.map(Some)
    }
}

#[inline(always)]
fn most_promising<W>(children: &[Child<W>]) -> usize {
    // With the index in the low bits, finding the maximum takes no branch.
    let ranks = children
        .iter()
        .zip(0..)
        .map(|(child, index)| child.priority << 6 | index);
    (ranks.fold(i32::MIN, i32::max) & 63) as usize
}

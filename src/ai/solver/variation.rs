//! Perfect play from a solved move to the end of the game.

use alloc::{vec, vec::Vec};

use super::{
    board::{Bits, Board},
    book::Book,
    root::{Root, RootMove},
    scheduler::Scheduler,
    slot::Slot,
};
use crate::{
    ai::search::{Budget, Stopped},
    gomoku::Cell,
};

pub(super) struct Variation<W> {
    pub(super) cells: Vec<Cell>,
    /// The position after the cells with its value, until the game is over.
    next: Option<(Root<W>, i32)>,
}

impl<W: Bits> Variation<W> {
    /// The bounds of the move must have met.
    pub(super) fn new(board: &impl Board<Bits = W>, book: Book, mv: &RootMove<W>) -> Self {
        let runs_on = !mv.wins_at_once && mv.next.free > 0;
        Self {
            cells: vec![board.cell_of(mv.cell)],
            next: runs_on.then(|| (book.root(board, mv.next), -mv.bounds.low)),
        }
    }

    /// Adds moves that keep the value. A stop loses nothing.
    pub(super) fn complete<B: Board<Bits = W>, S: Slot>(
        &mut self,
        book: Book,
        scheduler: &mut Scheduler<B, S>,
        budget: &mut Budget,
    ) -> Result<(), Stopped> {
        while let Some((root, value)) = &mut self.next {
            let mv = root.move_that_keeps(*value, scheduler, budget)?;
            let rest = Self::new(&scheduler.board, book, mv);
            self.cells.extend(rest.cells);
            self.next = rest.next;
        }
        Ok(())
    }
}

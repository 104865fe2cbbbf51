//! Answers a caller's questions on one size of board.

use alloc::{boxed::Box, vec::Vec};

use super::{
    board::{Bits, Board, Custom, Standard},
    book,
    guess::WON,
    position::Position,
    root::{Choice, Root},
    slot::{Narrow, Slot, Wide},
    value::{Bounds, score_of},
    workshop::{Allowance, Workshop},
};
use crate::{
    Cell, Gomoku,
    ai::{Score, limits::Stopped},
    rng::Rng,
};

/// What is known about a move.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) cell: Cell,
    bounds: Bounds,
    guess: i32,
    free: i32,
}

impl Finding {
    /// A proven score only if it is exact.
    pub(super) fn exact_score(&self) -> Score {
        match self.bounds {
            bounds if bounds.is_exact() => score_of(bounds.low, self.free),
            Bounds { low: low @ 1.., .. } => Score::Estimate(WON + low),
            Bounds {
                high: high @ ..0, ..
            } => Score::Estimate(high - WON),
            Bounds { low: 0, .. } => Score::Estimate(self.guess.max(0)),
            Bounds { high: 0, .. } => Score::Estimate(self.guess.min(0)),
            _ => Score::Estimate(self.guess),
        }
    }

    /// A proven score as soon as the winner is known, with the longest that the game may last.
    pub(super) fn score(&self) -> Score {
        match self.bounds {
            Bounds {
                low: value @ 1.., ..
            }
            | Bounds {
                high: value @ ..0, ..
            } => score_of(value, self.free),
            _ => self.exact_score(),
        }
    }

    /// Greater for a better move. Of two losses that may last as long, the one that surely does.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        (self.score(), self.bounds.low)
    }
}

/// Holds a table and one position, whatever the board's word and slot.
///
/// A search that is stopped keeps what it has found, and can be taken up again.
pub(super) trait Analyst: Send + Sync {
    /// Turns to a running game on this board, and tells whether its position is a new one.
    fn turn_to(&mut self, game: &Gomoku) -> bool;
    /// Forgets all that was found.
    fn clear(&mut self);
    fn solve(&mut self, allowance: &mut Allowance) -> Result<(), Stopped>;
    fn solve_each(&mut self, allowance: &mut Allowance) -> Result<(), Stopped>;
    fn improve_guesses(&mut self, allowance: &mut Allowance) -> Result<(), Stopped>;
    /// The best move so far, with the position's bounds.
    fn best(&self) -> Finding;
    /// Makes a random one of the equally good moves the best.
    fn vary(&mut self, rng: Rng, allowance: &mut Allowance) -> Result<(), Stopped>;
    fn findings(&self) -> Vec<Finding>;
}

/// The quickest analyst for a running game that the solver supports.
pub(super) fn analyst_for(game: &Gomoku, memory: usize, use_book: bool) -> Box<dyn Analyst> {
    let (rows, cols) = (game.rules().rows(), game.rules().cols());
    let bits = (cols * (rows + 1)) as u32;
    if (rows, cols) == (6, 7) {
        Desk::<_, Narrow>::boxed(Standard, game, memory, use_book)
    } else if bits <= Narrow::KEY_BITS {
        Desk::<_, Narrow>::boxed(Custom::<u64>::new(rows, cols), game, memory, false)
    } else if bits <= u64::BITS {
        Desk::<_, Wide>::boxed(Custom::<u64>::new(rows, cols), game, memory, false)
    } else {
        Desk::<_, Wide>::boxed(Custom::<u128>::new(rows, cols), game, memory, false)
    }
}

struct Desk<B: Board, S> {
    workshop: Workshop<B, S>,
    root: Root<B::Bits>,
    use_book: bool,
}

impl<B: Board, S: Slot> Desk<B, S> {
    fn boxed(board: B, game: &Gomoku, memory: usize, use_book: bool) -> Box<dyn Analyst> {
        Box::new(Self {
            root: fresh_root(&board, Position::of(&board, game), use_book),
            workshop: Workshop::new(board, memory),
            use_book,
        })
    }

    fn finding(&self, choice: &Choice<B::Bits>, bounds: Bounds) -> Finding {
        Finding {
            cell: self.workshop.board.cell_of(choice.cell),
            bounds,
            guess: choice.guess,
            free: self.root.position.free,
        }
    }
}

/// A root that knows what the book says of its position and of those after each move.
///
/// The book has the hard level's positions, so the latter give its opponent exact hints.
fn fresh_root<B: Board>(board: &B, position: Position<B::Bits>, use_book: bool) -> Root<B::Bits> {
    let mut root = Root::new(board, position);
    if use_book {
        let look_up = |position: &Position<B::Bits>| {
            let key: u128 = position.key(board).into();
            book::look_up(key as u64)
        };
        if let Some((cells, value)) = look_up(&position) {
            root.accept(Bits::truncate(cells.into()), value);
        }
        for choice in &mut root.choices {
            if let Some((_, value)) = look_up(&choice.next) {
                choice.bounds = Bounds::exactly(-value);
            }
        }
    }
    root
}

impl<B: Board, S: Slot> Analyst for Desk<B, S> {
    fn turn_to(&mut self, game: &Gomoku) -> bool {
        let board = &self.workshop.board;
        let position = Position::of(board, game);
        let is_new = position.key(board) != self.root.position.key(board);
        if is_new {
            self.root = fresh_root(board, position, self.use_book);
        }
        is_new
    }

    fn clear(&mut self) {
        self.workshop.table.clear();
        self.root = fresh_root(&self.workshop.board, self.root.position, self.use_book);
    }

    fn solve(&mut self, allowance: &mut Allowance) -> Result<(), Stopped> {
        self.root.solve(&mut self.workshop, allowance)
    }

    fn solve_each(&mut self, allowance: &mut Allowance) -> Result<(), Stopped> {
        self.root.solve_each(&mut self.workshop, allowance)
    }

    fn improve_guesses(&mut self, allowance: &mut Allowance) -> Result<(), Stopped> {
        self.root.improve_guesses(&self.workshop.board, allowance)
    }

    fn best(&self) -> Finding {
        self.finding(self.root.best(), self.root.bounds())
    }

    fn vary(&mut self, rng: Rng, allowance: &mut Allowance) -> Result<(), Stopped> {
        self.root.vary(rng, &mut self.workshop, allowance)
    }

    fn findings(&self) -> Vec<Finding> {
        let choices = self.root.choices.iter();
        choices
            .map(|choice| self.finding(choice, choice.bounds))
            .collect()
    }
}

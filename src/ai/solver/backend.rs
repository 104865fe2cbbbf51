//! The solver for one size of board, behind a trait that hides the board's word and slot.

use alloc::{boxed::Box, vec, vec::Vec};
use core::{cmp::Reverse, mem};

use super::{
    board::{Bits, Board, Custom, Standard},
    book::Book,
    estimate::{self, WON, alpha_beta},
    position::Position,
    result::MoveResult,
    root::{Root, RootMove, next_target},
    scheduler::Scheduler,
    slot::{Narrow, Slot, Wide},
    value::{Bounds, win_on},
    variation::Variation,
};
use crate::{
    ai::search::{Budget, Control, Query, Stopped, Window},
    gomoku::{Cell, Gomoku},
    rng::Rng,
    sort,
};

/// When every move is to be scored, wins and losses within so many plies are looked for first.
const QUICK_PLIES: u32 = 12;

/// What a backend is made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Options {
    pub(super) memory: usize,
    pub(super) threads: usize,
    pub(super) book: Book,
}

/// Holds a table and one position. A call that was stopped is resumed by the next.
pub(super) trait Backend: Send + Sync {
    /// Turns to a running game on this board.
    fn set_position(&mut self, game: &Gomoku);

    /// Forgets all that was found.
    fn clear(&mut self);

    /// Finds the exact value of the position, or if the query asks for more than the best move, of
    /// every move that it allows. A stop finds the cheap proofs done, and after those the best move.
    fn solve(
        &mut self,
        query: &Query<Cell>,
        depth: u32,
        budget: &mut Budget,
    ) -> Result<(), Stopped>;

    /// Estimates every move by iterative deepening, and sorts the moves by that.
    fn estimate(&mut self, depth: u32, budget: &mut Budget) -> Result<(), Stopped>;

    /// How far the estimates look ahead, their moves included.
    fn estimate_depth(&self) -> u32;

    /// The move with the best lower bound or, while all is open, the first that is not known to
    /// lose, with the position's bounds. Given `rng`, it is a random one of the equally good.
    fn choose(&mut self, rng: Option<Rng>, budget: &mut Budget) -> MoveResult;

    fn results(&self) -> Vec<MoveResult>;

    /// The move on `cell` and, if that is solved, the perfect play that the budget allows after it.
    fn variation(&mut self, cell: Cell, budget: &mut Budget) -> Vec<Cell>;

    /// The caller's count of the nodes spent on this position.
    fn spent(&mut self) -> &mut u64;
}

/// The quickest backend for a running game that the solver supports.
pub(super) fn backend_for(game: &Gomoku, mut options: Options) -> Box<dyn Backend> {
    let (rows, cols) = (game.rules().rows(), game.rules().cols());
    if (rows, cols) == (6, 7) {
        return BoardSolver::<_, Narrow>::boxed(Standard, game, options);
    }
    options.book = Book::None;
    let bits = (cols * (rows + 1)) as u32;
    if bits <= Narrow::KEY_BITS {
        BoardSolver::<_, Narrow>::boxed(Custom::<u64>::new(rows, cols), game, options)
    } else if bits <= u64::BITS {
        BoardSolver::<_, Wide>::boxed(Custom::<u64>::new(rows, cols), game, options)
    } else {
        BoardSolver::<_, Wide>::boxed(Custom::<u128>::new(rows, cols), game, options)
    }
}

struct BoardSolver<B: Board, S> {
    scheduler: Scheduler<B, S>,
    book: Book,
    root: Root<B::Bits>,
    progress: Progress<B::Bits>,
}

/// How far the work on the root has come.
#[derive(Default)]
struct Progress<W> {
    /// The depth limit and the target of the test of the position that was stopped.
    suspended: Option<(u32, i32)>,
    /// How far the estimates look beyond their moves.
    estimate_depth: u32,
    /// What the next iteration has found so far, and its frames.
    deeper_estimates: Vec<i32>,
    estimate_frames: Vec<estimate::Frame>,
    variations: Vec<Variation<W>>,
    spent: u64,
}

impl<B: Board, S: Slot> BoardSolver<B, S> {
    fn boxed(board: B, game: &Gomoku, options: Options) -> Box<dyn Backend> {
        Box::new(Self {
            root: options.book.root(&board, Position::of(&board, game)),
            progress: Progress::default(),
            scheduler: Scheduler::new(board, options.memory, options.threads),
            book: options.book,
        })
    }

    fn restart(&mut self, position: Position<B::Bits>) {
        self.root = self.book.root(&self.scheduler.board, position);
        self.progress = Progress::default();
    }

    /// Narrows the position's bounds until they meet.
    fn solve_position(&mut self, depth: u32, budget: &mut Budget) -> Result<(), Stopped> {
        while let Some(target) = match self.progress.suspended {
            Some((earlier_depth, target)) if earlier_depth == depth => Some(target),
            _ => next_target(self.root.bounds(), self.root.position.free, depth),
        } {
            self.progress.suspended = Some((depth, target));
            for mv in &mut self.root.moves {
                if mv.reaches(target, &mut self.scheduler, budget)? {
                    break;
                }
            }
            self.progress.suspended = None;
        }
        Ok(())
    }

    /// Narrows the bounds of every move that the query allows until they meet.
    fn solve_moves(
        &mut self,
        query: &Query<Cell>,
        depth: u32,
        budget: &mut Budget,
    ) -> Result<(), Stopped> {
        let free = self.root.position.free;
        loop {
            let tests = (self.root.moves.iter_mut())
                .filter(|mv| query.allows(self.scheduler.board.cell_of(mv.cell)))
                .filter_map(|mv| Some((next_target(mv.bounds, free, depth)?, mv)));
            let cheapest = tests.min_by_key(|(target, _)| Reverse((2 * target - 1).abs()));
            let Some((target, mv)) = cheapest else {
                return Ok(());
            };
            mv.reaches(target, &mut self.scheduler, budget)?;
        }
    }
}

impl<B: Board, S: Slot> Backend for BoardSolver<B, S> {
    fn set_position(&mut self, game: &Gomoku) {
        let board = &self.scheduler.board;
        let position = Position::of(board, game);
        if position.key(board) != self.root.position.key(board) {
            self.restart(position);
        }
    }

    fn clear(&mut self) {
        self.scheduler.clear();
        self.restart(self.root.position);
    }

    fn solve(
        &mut self,
        query: &Query<Cell>,
        depth: u32,
        budget: &mut Budget,
    ) -> Result<(), Stopped> {
        if query.is_best_move() {
            return self.solve_position(depth, budget);
        }
        self.solve_moves(query, depth.min(QUICK_PLIES), budget)?;
        if query.allows_all() {
            self.solve_position(depth, budget)?;
        }
        self.solve_moves(query, depth, budget)
    }

    fn estimate(&mut self, depth: u32, budget: &mut Budget) -> Result<(), Stopped> {
        let (board, root, progress) = (&self.scheduler.board, &mut self.root, &mut self.progress);
        while progress.estimate_depth + 1 < depth.min(root.position.free.unsigned_abs()) {
            let (depth, window) = (progress.estimate_depth + 1, Window::around(0, 2 * WON));
            while let Some(mv) = root.moves.get(progress.deeper_estimates.len()) {
                let frames = mem::take(&mut progress.estimate_frames);
                let estimate = match mv.bounds {
                    Bounds { high: ..0, .. } => -2 * WON,
                    bounds if bounds.is_exact() => WON * bounds.low.signum(),
                    _ => {
                        let mut control = Control {
                            budget: budget.clone(),
                            frames,
                        };
                        let reply = alpha_beta(board, &mv.next, depth, window, &mut control);
                        (*budget, progress.estimate_frames) = (control.budget, control.frames);
                        -reply?
                    }
                };
                progress.deeper_estimates.push(estimate);
            }
            let estimates = progress.deeper_estimates.drain(..);
            for (mv, estimate) in root.moves.iter_mut().zip(estimates) {
                mv.estimate = estimate;
            }
            sort::by_key(&mut root.moves, |mv| Reverse(mv.estimate));
            progress.estimate_depth = depth;
        }
        Ok(())
    }

    fn estimate_depth(&self) -> u32 {
        self.progress.estimate_depth + 1
    }

    fn choose(&mut self, rng: Option<Rng>, budget: &mut Budget) -> MoveResult {
        let bounds @ Bounds { low, high } = self.root.bounds();
        let is_eligible = |mv: &&mut RootMove<B::Bits>| (mv.cell & self.root.eligible).any();
        let mut moves: Vec<_> = self.root.moves.iter_mut().filter(is_eligible).collect();
        // When every move loses at once, the block stays in front.
        let loses_at_once = high < 0 && high == -win_on(2, self.root.position.free);
        if let Some(mut rng) = rng.filter(|_| !loses_at_once) {
            let is_tie = |a: &&mut RootMove<_>, b: &&mut RootMove<_>| {
                bounds.is_exact() || self.progress.estimate_depth > 0 && a.estimate == b.estimate
            };
            for ties in moves.chunk_by_mut(is_tie) {
                sort::by_key(ties, |mv| mv.cell);
                rng.shuffle(ties);
            }
            // If this is stopped, a move that is already proven stays the best.
            for mv in moves.iter_mut().filter(|_| bounds.is_exact()) {
                if mv.reaches(low, &mut self.scheduler, budget) != Ok(false) {
                    break;
                }
            }
        }
        let best = moves.iter().find(|mv| match low < 0 && high >= 0 {
            true => mv.bounds.high >= 0,
            false => mv.bounds.low == low,
        });
        let result = best.unwrap_or(&moves[0]).result(&self.scheduler.board);
        MoveResult { bounds, ..result }
    }

    fn results(&self) -> Vec<MoveResult> {
        let board = &self.scheduler.board;
        self.root.moves.iter().map(|mv| mv.result(board)).collect()
    }

    fn variation(&mut self, cell: Cell, budget: &mut Budget) -> Vec<Cell> {
        let (board, variations) = (&self.scheduler.board, &mut self.progress.variations);
        if variations.iter().all(|it| it.cells[0] != cell) {
            let mut solved = self.root.moves.iter().filter(|mv| mv.bounds.is_exact());
            let mv = solved.find(|mv| board.cell_of(mv.cell) == cell);
            variations.extend(mv.map(|mv| Variation::new(board, self.book, mv)));
        }
        let Some(variation) = variations.iter_mut().find(|it| it.cells[0] == cell) else {
            return vec![cell];
        };
        // A test that was stopped is resumed only if no other has begun since.
        if !budget.is_stopped() {
            let _ = variation.complete(self.book, &mut self.scheduler, budget);
        }
        variation.cells.clone()
    }

    fn spent(&mut self) -> &mut u64 {
        &mut self.progress.spent
    }
}

//! Trying and taking back moves in any game.

use alloc::vec::Vec;
use core::iter;

use crate::game::{Game, Outcome, Reason};

/// How a move would end the game, if it is legal and would.
#[inline]
pub(crate) fn outcome_after<G: Game>(game: &mut G, mv: G::Move) -> Option<Outcome> {
    game.play(mv).ok()?;
    let outcome = game.outcome();
    game.undo();
    outcome
}

pub(crate) fn wins_at_once<G: Game>(game: &mut G, mv: G::Move) -> bool {
    let mover = game.to_move();
    outcome_after(game, mv).and_then(Outcome::winner) == Some(mover)
}

/// Takes all moves back, and gives them in the order of play.
pub(crate) fn rewind<G: Game>(game: &mut G) -> Vec<G::Move> {
    let mut moves = Vec::from_iter(iter::from_fn(|| game.undo()));
    moves.reverse();
    moves
}

/// Whether the mover may claim a draw in place of a move, as on PopOut's full board. Claims that rest
/// on the history, as in chess, are left to the players.
pub(crate) fn may_claim_full_board(game: &impl Game) -> bool {
    game.claimable_draw() == Some(Reason::FullBoard)
}

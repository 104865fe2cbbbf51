//! `SWAP2BOARD`: the decisions of a [`Contest`] in the protocol's words.

use std::time::Instant;

use anyhow::{Context, Result, bail};
use reihe::ai::Playable;
use reihe::tournament::{Action, Contest, Decision, Opening};
use reihe::{Game, Level, Player};

use super::board::Board;
use super::thinker::Thinker;

/// What we make of the stones that were listed.
pub enum Choice {
    /// We have added stones, and the opponent chooses.
    Stones,
    Black,
    /// The next stone is ours, and an ordinary move.
    White,
}

/// Makes our decisions, and adds the stones that we lay to the `board`.
pub fn choose(
    thinker: &mut Thinker,
    board: &mut Board,
    started: Instant,
    seed: u64,
) -> Result<Choice> {
    let rules = board.rules(thinker.settings.variant()?)?;
    let mut contest = Contest::new(rules, Opening::Swap2)?;
    let (0 | 3 | 5) = board.cells().len() else {
        bail!(
            "SWAP2BOARD takes 0, 3 or 5 stones, not {}",
            board.cells().len()
        );
    };
    for cell in board.cells() {
        if contest.decision() == Some(Decision::SwapOrMore) {
            contest.play(Action::More)?;
        }
        contest.play(Action::Place(cell))?;
    }

    // Its search needs the memory that ours holds.
    thinker.forget();
    let (us, mut computer) = (contest.to_move(), contest.computer(Level::Hard, seed));
    while contest.to_move() == us {
        let mut limits = thinker.limits(started)?.memory(thinker.settings.memory()?);
        if let Some(Decision::Swap | Decision::SwapOrMore) = contest.decision() {
            // A stone may have to follow.
            limits = limits.time(thinker.settings.thinking_time()? / 2);
        }
        let action = computer
            .search(&contest, &limits)
            .context("the game is over")?
            .best;
        contest.play(action)?;
        match action {
            Action::Place(cell) => board.put_in_turn(cell)?,
            Action::More => {}
            _ if contest.colour_of(us) == Player::FIRST => return Ok(Choice::Black),
            _ => return Ok(Choice::White),
        }
    }
    Ok(Choice::Stones)
}

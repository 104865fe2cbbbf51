//! What a position of a row game is worth without a search.

use super::{
    captures::{self, for_each_capture},
    spans::for_each_span,
};
use crate::{
    game::{Game, Player},
    gomoku::Gomoku,
};

/// A span that the player to move can fill in this turn.
const ROW_AT_HAND: i64 = 200_000;

/// Weighs every span by the stones that it has, and adds the captures made and threatened.
pub(in crate::ai) fn evaluate(game: &Gomoku, player: Player) -> i32 {
    let (rules, mover, stones_left) = (game.rules(), game.to_move(), game.stones_left());
    // Under gravity a free cell may be out of reach, in misère nobody hurries, and a stone that
    // vanishes may be one of the span.
    let move_counts = !rules.has_gravity() && !rules.is_misere() && rules.keep().is_none();
    let mut lead = 0;
    for_each_span(game, |span| {
        let worth = match move_counts && span.owner == mover {
            true if span.missing <= stones_left => ROW_AT_HAND,
            true => 3 * span.weight(),
            false => span.weight(),
        };
        lead += if span.owner == player { worth } else { -worth };
    });
    if rules.captures_to_win().is_some() {
        let signed = |owner, worth: i64| if owner == player { worth } else { -worth };
        for owner in Player::all(rules.players()) {
            lead += signed(owner, captures::worth(game, game.captured(owner)));
        }
        for_each_capture(game, |capture| {
            let worth = match capture.captor == mover {
                true if capture.wins(game) => ROW_AT_HAND,
                true => capture.gain(game) * 3 / 4,
                false => capture.gain(game) / 4,
            };
            lead += signed(capture.captor, worth);
        });
    }
    let lead = if rules.is_misere() { -lead } else { lead };
    lead.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

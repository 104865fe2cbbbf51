//! What a position of a row game is worth without a search.

use super::{
    captures::{self, for_each_capture},
    spans::{Span, for_each_span},
};
use crate::{
    game::{Game, Player},
    gomoku::{Gomoku, Rules},
};

/// A span that the player to move can fill in this turn.
const ROW_AT_HAND: i64 = 200_000;

// The following are rounded from a logistic regression on self-play in Pente, and hold in Omok too.
// Each pair is for the player to move and for the others.

/// So many of them make one unit of a score, on which 256 means odds of e to 1.
pub(in crate::ai) const FITTED_PER_UNIT: i32 = 4;
/// A span, by the stones that it lacks.
const SPANS: [[i64; 2]; 4] = [[ROW_AT_HAND, 2000], [750, 380], [70, 50], [4, 4]];
/// A capture that is on offer, in hundredths of its gain.
const CAPTURE: [i64; 2] = [77, 55];
/// Stones that one move would threaten to capture.
const EXPOSED: [i64; 2] = [-40, -160];
const TEMPO: i64 = 200;

/// Whether a span is worth more to the player to move. Under gravity its cells may be out of reach, in
/// misère nobody wants to fill it, and where stones vanish it may lose one first.
fn tempo_matters(rules: Rules) -> bool {
    !rules.has_gravity() && !rules.is_misere() && rules.keep().is_none()
}

/// Whether the game is enough like Pente for the fitted weights.
pub(in crate::ai) fn is_fitted(rules: Rules) -> bool {
    let is_long = rules.row_length() >= 5 || rules.captures_to_win().is_some();
    tempo_matters(rules) && is_long && rules.stones_per_turn() == (1, 1)
}

/// Weighs every span by the stones that it has, and adds the captures made and threatened.
pub(in crate::ai) fn evaluate(game: &Gomoku, player: Player) -> i32 {
    let lead = match is_fitted(game.rules()) {
        true => fitted_lead(game, player) / i64::from(FITTED_PER_UNIT),
        false => plain_lead(game, player),
    };
    lead.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

fn plain_lead(game: &Gomoku, player: Player) -> i64 {
    let (rules, stones_left) = (game.rules(), game.stones_left());
    let mover = tempo_matters(rules).then(|| game.to_move());
    let mut lead = 0;
    for_each_span(game, |span| {
        let worth = match Some(span.owner) == mover {
            true if span.missing <= stones_left => ROW_AT_HAND,
            true => 3 * span.weight(),
            false => span.weight(),
        };
        lead += if span.owner == player { worth } else { -worth };
    });
    if rules.is_misere() { -lead } else { lead }
}

fn fitted_lead(game: &Gomoku, player: Player) -> i64 {
    let mover = game.to_move();
    let signed = |owner, worth: i64| if owner == player { worth } else { -worth };
    let of = |owner, worths: [i64; 2]| signed(owner, worths[usize::from(owner != mover)]);
    let (mut lead, mut exposed) = (signed(mover, TEMPO), 0);
    for_each_span(game, |Span { owner, missing, .. }| {
        lead += of(
            owner,
            SPANS.get(missing.max(1) - 1).copied().unwrap_or([1, 1]),
        );
    });
    for owner in game.active_players() {
        lead += signed(owner, captures::worth(game, game.captured(owner)));
    }
    let add_capture = |capture: captures::Capture| {
        lead += match capture.captor == mover && capture.wins(game) {
            true => signed(mover, ROW_AT_HAND),
            false => of(capture.captor, CAPTURE) * capture.gain(game) / 100,
        };
    };
    for_each_capture(game, add_capture, |owner| exposed += of(owner, EXPOSED));
    lead + exposed
}

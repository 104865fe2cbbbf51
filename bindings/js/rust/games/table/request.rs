//! The calls that change a match.

use reihe::play::{Command, Match, Offer};
use reihe::{AnyGame, Player};

use reihe_js::{Failure, Fields, Result};

/// `call` is the name of a method of the TypeScript class, which gives all arguments that it has.
pub(super) fn carry_out(table: &mut Match<AnyGame>, call: &str, args: &Fields) -> Result<()> {
    // First of all, as a late move is to be refused as late, whatever its name means by now.
    let revision = args.integer("revision").unwrap_or(table.status().revision);
    if let Some(error) = table.at(revision).err() {
        return Err(Failure::of_match(table.game(), error));
    }
    let seat = args.player("seat").unwrap_or(Player::FIRST);
    let time = args.duration("timeMs").unwrap_or_default();
    let offer = match args.text("offer").as_deref() {
        Some("take_back") => Offer::TakeBack,
        _ => Offer::Draw,
    };
    let answer = match call {
        "play" => table.play(args.move_in(table.game())?),
        "submit" => table.submit(seat, revision, args.move_in(table.game())?),
        "undo" => table.undo(),
        "undoTurn" => table.undo_turn(seat),
        "stepBack" => table.step_back(),
        "redo" => table.redo(),
        "resign" => table.resign(seat),
        "agreeDraw" => table.agree_draw(),
        "claimDraw" => table.claim_draw(),
        "offer" => table.command(seat, revision, Command::Offer(offer)),
        "accept" => table.command(seat, revision, Command::Accept(offer)),
        "decline" => table.command(seat, revision, Command::Decline(offer)),
        "forfeit" => table.forfeit(seat),
        "adjudicate" => table.adjudicate(args.player("seat")),
        "abort" => table.abort(),
        "advance" => Ok(table.advance(time)),
        "addTime" => table.add_time(seat, time),
        "nextRound" => Ok(table.next_round()),
        "nextRoundRotated" => Ok(table.next_round_rotated()),
        "resetScores" => Ok(table.reset_scores()),
        "at" => return Ok(()),
        _ => {
            return Err(Failure::new(
                "invalid_argument",
                format!("a match has no {call}"),
            ));
        }
    };
    let answer = answer.map(drop);
    answer.map_err(|error| Failure::of_match(table.game(), error))
}

//! Players and results in SGF's words, such as `W+R`.

use alloc::format;
use alloc::string::{String, ToString};

use crate::{Outcome, Player, Reason};

pub(super) const DRAW: &str = "0";

/// `B` or `W`. SGF knows no further players, so they go by their numbers.
pub(super) fn colour(player: Player) -> String {
    match player {
        Player::FIRST => "B".into(),
        Player::SECOND => "W".into(),
        _ => player.to_string(),
    }
}

pub(super) fn player(colour: &str) -> Option<Player> {
    let colour = colour.trim();
    if is_any_of(colour, &["b", "black"]) {
        Some(Player::FIRST)
    } else if is_any_of(colour, &["w", "white"]) {
        Some(Player::SECOND)
    } else {
        Player::new(colour.parse().ok()?)
    }
}

pub(super) fn text(outcome: Outcome) -> String {
    let reason = match outcome.reason() {
        Reason::Resignation => "R",
        Reason::Timeout => "T",
        _ => "",
    };
    match outcome.winner() {
        Some(winner) => format!("{}+{reason}", colour(winner)),
        None => DRAW.into(),
    }
}

pub(super) fn outcome(text: &str) -> Option<Outcome> {
    if is_any_of(text, &[DRAW, "draw", "jigo"]) {
        return Some(Outcome::Draw(Reason::Other));
    }
    let (winner, reason) = text.split_once('+')?;
    let reason = match reason.trim() {
        word if is_any_of(word, &["r", "resign"]) => Reason::Resignation,
        word if is_any_of(word, &["t", "time"]) => Reason::Timeout,
        _ => Reason::Other,
    };
    Some(Outcome::Win(player(winner)?, reason))
}

fn is_any_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

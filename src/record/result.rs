//! Players and results in SGF's words, such as `W+R`, and in PGN's.

use alloc::format;
use alloc::string::{String, ToString};

use super::error::Fault;
use crate::game::{Outcome, Player, Reason};
use crate::text::{is_blank, strip_prefix_in_any_case};

pub(super) const DRAW: &str = "0";
pub(super) const UNKNOWN: &str = "?";

/// A game's result without its reason, by which games are counted and filtered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ResultKind {
    Undecided,
    Draw,
    Win(Player),
}

impl From<Option<Outcome>> for ResultKind {
    fn from(outcome: Option<Outcome>) -> Self {
        match outcome {
            None => Self::Undecided,
            Some(Outcome::Draw(_)) => Self::Draw,
            Some(Outcome::Win(winner, _)) => Self::Win(winner),
        }
    }
}

/// How people end a list of moves, and SGF's words for it. The first player's score comes first.
const SCORES: [(&str, &[&str]); 4] = [
    ("B+", &["1-0", "black wins", "black won"]),
    ("W+", &["0-1", "white wins", "white won"]),
    (DRAW, &["1/2-1/2", "½-½", "0.5-0.5", "1/2", "draw", "drawn"]),
    (UNKNOWN, &["*"]),
];
/// No result is longer. The bound keeps the reading of a long line linear.
const MAX_LEN: usize = 32;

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

/// The value of SGF's `PL`.
pub(super) fn to_move(colour: &str) -> Result<Player, Fault<'_>> {
    player(colour).ok_or_else(|| Fault::unexpected(colour, "B or W"))
}

pub(super) fn text(outcome: Outcome) -> String {
    let reason = match outcome.reason() {
        Reason::Resignation => "R",
        Reason::Timeout => "T",
        Reason::Forfeit => "F",
        _ => "",
    };
    match outcome.winner() {
        Some(winner) => format!("{}+{reason}", colour(winner)),
        None => DRAW.into(),
    }
}

/// The reasons that a remark may give, since `RE` has no word for them or none in a draw.
const REMARKED: [Reason; 4] = [
    Reason::Agreement,
    Reason::Timeout,
    Reason::Forfeit,
    Reason::Adjudication,
];

/// The game comment that gives the reason, if the result does not.
pub(super) fn remark(ending: Outcome) -> Option<String> {
    let is_lost_in_result =
        REMARKED.contains(&ending.reason()) && outcome(&text(ending)) != Some(ending);
    is_lost_in_result.then(|| format!("Ended by {}", ending.reason()))
}

pub(super) fn reason_in_remark(text: &str) -> Option<Reason> {
    let words = strip_prefix_in_any_case(text, "Ended by ")?;
    (REMARKED.into_iter()).find(|reason| reason.to_string().eq_ignore_ascii_case(words))
}

/// The values of PGN's `Termination` that give a reason.
const TERMINATIONS: [(Reason, &str); 4] = [
    (Reason::Timeout, "time forfeit"),
    (Reason::Forfeit, "rules infraction"),
    (Reason::Forfeit, "abandoned"),
    (Reason::Adjudication, "adjudication"),
];

pub(super) fn termination(reason: Reason) -> Option<&'static str> {
    Some(TERMINATIONS.iter().find(|it| it.0 == reason)?.1)
}

pub(super) fn reason_in_termination(text: &str) -> Option<Reason> {
    Some(
        TERMINATIONS
            .iter()
            .find(|it| it.1.eq_ignore_ascii_case(text))?
            .0,
    )
}

/// The outcome of a score such as `1-0`, in which the first player's comes first.
pub(super) fn score(text: &str) -> Option<Outcome> {
    outcome(&after_moves(text)?)
}

pub(super) fn score_text(outcome: Outcome) -> &'static str {
    match outcome.winner() {
        Some(Player::FIRST) => "1-0",
        Some(_) => "0-1",
        None => "1/2-1/2",
    }
}

/// SGF's words for a result such as `1-0`, `(0:1)`, `Result: draw` or `W+R`, if `text` is no more.
pub(super) fn after_moves(text: &str) -> Option<String> {
    let is_move =
        matches!(text.as_bytes(), [a, b, ..] if a.is_ascii_alphabetic() && b.is_ascii_digit());
    if is_move || text.len() > MAX_LEN {
        return None;
    }
    let text = strip_prefix_in_any_case(text, "result").unwrap_or(text);
    let text = text.trim_matches(|c| is_blank(c) || ":.()[]{}".contains(c));
    let score = text.replace(['–', ':'], "-").replace(" - ", "-");
    if let Some((words, _)) = SCORES.iter().find(|(_, forms)| is_any_of(&score, forms)) {
        return Some((*words).into());
    }
    let (winner, reason) = text.split_once('+')?;
    let winner = player(winner).filter(|_| winner.starts_with(char::is_alphabetic))?;
    let is_word = reason.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_word.then(|| format!("{}+{reason}", colour(winner)))
}

pub(super) fn outcome(text: &str) -> Option<Outcome> {
    if is_any_of(text, &[DRAW, "draw", "jigo"]) {
        return Some(Outcome::Draw(Reason::Other));
    }
    let (winner, reason) = text.split_once('+')?;
    let reason = match reason.trim() {
        word if is_any_of(word, &["r", "resign"]) => Reason::Resignation,
        word if is_any_of(word, &["t", "time"]) => Reason::Timeout,
        word if is_any_of(word, &["f", "forfeit"]) => Reason::Forfeit,
        _ => Reason::Other,
    };
    Some(Outcome::Win(player(winner)?, reason))
}

fn is_any_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

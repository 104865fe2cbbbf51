//! What a screen calls a game, its colours and what is due in it.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use super::Match;
use crate::any::AnyGame;
use crate::game::{Game, Player};
use crate::gomoku::{Edges, Rules, Variant};
use crate::tournament::{Action, Opening};

/// How a game is usually drawn, which also gives its colours their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Look {
    /// Stones on the crossings of lines.
    Lines,
    /// Crosses and rings in squares.
    Marks,
    /// Discs in an upright frame.
    Holes,
    /// A chessboard.
    Chess,
}

impl Look {
    /// The name of a player's stones or pieces, such as `Red`.
    pub fn colour_name(self, colour: Player) -> String {
        let names = match self {
            Self::Lines => "Black White Red Blue Green Purple Yellow Teal",
            Self::Holes => "Red Yellow Black Blue Green Purple Pink Teal",
            Self::Marks => "X O",
            Self::Chess => "White Black",
        };
        let name = names.split(' ').nth(colour.index());
        name.map_or_else(|| format!("Player {colour}"), String::from)
    }
}

impl AnyGame {
    /// How it is usually drawn.
    pub fn look(&self) -> Look {
        match self.board().map(|board| board.rules()) {
            None => Look::Chess,
            Some(rules) if rules.has_gravity() => Look::Holes,
            Some(it) if it.rows().max(it.cols()) <= 4 && it.players() == 2 => Look::Marks,
            Some(_) => Look::Lines,
        }
    }

    /// The colour that a seat holds, which in a contest may change.
    pub fn colour_of(&self, seat: Player) -> Player {
        match self {
            Self::Contest(contest) => contest.colour_of(seat),
            _ => seat,
        }
    }

    /// That colour's name in the game's [look](Self::look).
    pub fn colour_name(&self, seat: Player) -> String {
        self.look().colour_name(self.colour_of(seat))
    }

    /// Its name for people, such as `Renju, Soosyrv-8` or `4 in a row, 9×9, 3 players`.
    pub fn title(&self) -> String {
        let Some(rules) = self.board().map(|board| board.rules()) else {
            return "Chess".into();
        };
        let (name, usual) = family(rules);
        let (rows, cols, players) = (rules.rows(), rules.cols(), rules.players());
        let is_usual_size = usual.is_some_and(|it| (it.rows(), it.cols()) == (rows, cols));
        let opening = match self {
            Self::Contest(contest) => Some(contest.opening()).filter(|&it| it != Opening::Free),
            _ => None,
        };
        let parts = [
            Some(name),
            (!is_usual_size).then(|| format!("{rows}×{cols}")),
            (players != 2).then(|| counted(players, "player")),
            rules.is_misere().then(|| "misère".into()),
            (rules.edges() == Edges::Cylinder).then(|| "on a cylinder".into()),
            (rules.edges() == Edges::Wrap).then(|| "on a torus".into()),
            rules.keep().map(|it| counted(it, "stone") + " each"),
            opening.map(|it| it.title().into()),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }

    /// What a newcomer must know of its rules, in a few sentences.
    pub fn summary(&self) -> String {
        let Some(rules) = self.board().map(|board| board.rules()) else {
            return "Mate the king.".into();
        };
        let (exactly, besides) = match rules.variant() {
            Variant::Freestyle => ("", ""),
            Variant::Standard => ("Exactly ", ""),
            Variant::Renju => (
                "",
                "Black may not make a double three, a double four or six.",
            ),
            Variant::Caro => ("Exactly ", "It must not be shut in at both ends."),
            Variant::CaroOverline => ("", "A five must not be shut in at both ends."),
            Variant::Omok => ("Exactly ", "Nobody may make a double three."),
            Variant::Pente => ("", "Enclose two stones to capture them."),
            Variant::Keryo => ("", "Enclose two or three stones to capture them."),
        };
        let effect = if rules.is_misere() { "loses" } else { "wins" };
        let stones = rules.stones_per_turn().1;
        let sentences = [
            Some(format!(
                "{exactly}{} in a row {effect}.",
                rules.row_length()
            )),
            (!besides.is_empty()).then(|| besides.into()),
            (rules.captures_to_win()).map(|it| format!("Capturing {it} wins too.")),
            (stones > 1).then(|| format!("A turn is {stones} stones.")),
            (rules.has_pops()).then(|| "You may pop a disc of your own from the bottom.".into()),
            (rules.edges() == Edges::Cylinder).then(|| "The left edge joins the right.".into()),
            (rules.edges() == Edges::Wrap).then(|| "Each edge joins the opposite one.".into()),
            (rules.keep()).map(|it| format!("Beyond {it}, a player's oldest stone vanishes.")),
        ];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }

    /// What is due in a running game, to follow the mover's name: `to move`, `is in check`, `to
    /// swap or stay (3 fifth moves declared)`.
    pub fn prompt(&self) -> String {
        match self {
            Self::Rows(game) if game.stones_left() > 1 => {
                format!("to place {} stones", game.stones_left())
            }
            Self::Contest(contest) => {
                let due = contest
                    .decision()
                    .map_or("move".into(), |it| it.to_string());
                let may_swap = contest.legal_moves().any(|it| it == Action::Swap);
                match contest.declared().filter(|_| may_swap) {
                    Some(count) => format!("to {due} ({} declared)", counted(count, "fifth move")),
                    None => format!("to {due}"),
                }
            }
            #[cfg(feature = "chess")]
            Self::Chess(game) if game.position().is_check() => "is in check".into(),
            _ => "to move".into(),
        }
    }
}

impl Opening {
    /// Its name for people, such as `Long Pro`.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Free => "Free",
            Self::Pro => "Pro",
            Self::LongPro => "Long Pro",
            Self::Swap1 => "Swap1",
            Self::Swap => "Swap",
            Self::Swap2 => "Swap2",
            Self::Rif => "RIF",
            Self::Yamaguchi => "Yamaguchi",
            Self::Soosyrv8 => "Soosyrv-8",
            Self::Taraguchi10 => "Taraguchi-10",
        }
    }
}

impl Match<AnyGame> {
    /// A seat by its colour and its name, such as `Black (You)`.
    fn seat_title(&self, seat: Player) -> String {
        let colour = self.game.colour_name(seat);
        match self.seats.get(seat.index()) {
            Some(it) if it.level().is_some() => colour + " (computer)",
            Some(it) if it.name() != colour => format!("{colour} ({})", it.name()),
            _ => colour,
        }
    }

    /// Who must do what, or how the round has ended.
    pub fn headline(&self) -> String {
        let status = self.status();
        match (status.to_move, status.outcome) {
            (Some(seat), _) if status.computer_to_move.is_some() => {
                self.seat_title(seat) + " is thinking…"
            }
            (Some(seat), _) => format!("{} {}", self.seat_title(seat), self.game.prompt()),
            (None, Some(outcome)) => outcome.describe(|winner| self.seat_title(winner)),
            (None, None) => "The game was called off".into(),
        }
    }
}

/// The name of the well-known game that these rules vary, with its own rules if there is one.
fn family(rules: Rules) -> (String, Option<Rules>) {
    let is_tiny = (rules.rows(), rules.cols()) == (3, 3);
    let (name, usual) = match (rules.variant(), rules.row_length()) {
        _ if rules.has_pops() => ("PopOut", Rules::popout()),
        (Variant::Renju, _) => ("Renju", Rules::renju()),
        (Variant::Omok, _) => ("Omok", Rules::omok()),
        (Variant::Pente, _) => ("Pente", Rules::pente()),
        (Variant::Keryo, _) => ("Keryo-Pente", Rules::keryo()),
        (Variant::Caro | Variant::CaroOverline, _) => ("Caro", Rules::caro()),
        (_, 4) if rules.has_gravity() => ("Connect Four", Rules::connect_four()),
        (_, 3) if is_tiny => ("Tic-tac-toe", Rules::tic_tac_toe()),
        (_, 6) if rules.stones_per_turn() == (1, 2) => ("Connect6", Rules::connect6()),
        (Variant::Standard, 5) => ("Gomoku, exactly five", Rules::standard()),
        (_, 5) if !rules.has_gravity() => ("Gomoku", Rules::freestyle()),
        (_, length) => return (format!("{length} in a row"), None),
    };
    (name.into(), Some(usual))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

//! What is asked of the player to move.

use core::fmt;

use super::Contest;
use super::action::Action;
use super::opening::Step;
use super::zone::Zone;
use crate::game::Game;
use crate::gomoku::{Cell, Variant};

/// The kind of decision that is due. It displays as the words that follow "is to".
///
/// ```
/// use reihe::tournament::{Contest, Opening};
/// use reihe::{Game, Rules};
///
/// let mut contest = Contest::new(Rules::renju(), Opening::Rif)?;
/// contest.play(contest.parse_action("h8")?)?;
/// let decision = contest.decision().expect("the game is running");
/// assert_eq!(decision.to_string(), "place stone 2 (white) inside the central 3×3");
/// assert_eq!(contest.open_cells().count(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// Compact formats store a variant by its place, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Decision {
    /// Place a stone of the opening, which may be of the opponent's colour.
    Place {
        /// Its number, from 1. Odd ones are black.
        stone: usize,
        /// Where it may go.
        zone: Zone,
    },
    /// Swap or stay.
    Swap,
    /// Swap, stay, or place two more stones.
    SwapOrMore,
    /// Swap, stay, or declare so many fifth moves.
    SwapOrDeclare {
        /// The only number that may be declared.
        count: usize,
    },
    /// Declare the number of fifth moves.
    Declare {
        /// The greatest number allowed. The least is 1.
        most: usize,
    },
    /// Offer a fifth move.
    Offer {
        /// Which one this is, from 1.
        number: usize,
        /// How many there will be.
        count: usize,
    },
    /// Select one of the offers.
    Select,
    /// The opening is over: place a stone of one's own colour.
    Move,
    /// The same, or pass.
    MoveOrPass,
    /// Pass, as Black has only fouls left.
    Pass,
}

impl Contest {
    /// What the seat [to move](Game::to_move) must decide, or `None` if the game is over.
    pub fn decision(&self) -> Option<Decision> {
        if self.outcome().is_some() {
            return None;
        }
        let rules = self.board.rules();
        Some(match self.stage.step() {
            Some(Step::Place(_, zone)) => Decision::Place {
                stone: self.board.history().len() + 1,
                zone,
            },
            Some(Step::MaySwap(_)) => Decision::Swap,
            Some(Step::MaySwapOr(_, Action::Declare(count), _)) => {
                Decision::SwapOrDeclare { count }
            }
            Some(Step::MaySwapOr(..)) => Decision::SwapOrMore,
            Some(Step::Declare(_, limit)) => {
                // So many can be offered whatever the four stones are: with a black one on the
                // centre and one off it, no cell has more than one mirror image.
                let room = (rules.cell_count() - 4) / 2;
                let most = limit.map_or(room, |limit| limit.min(room));
                Decision::Declare { most }
            }
            Some(Step::Offer(count)) => Decision::Offer {
                number: self.offers.len() + 1,
                count: count.or(self.stage.declared).unwrap_or(1),
            },
            Some(Step::Select) => Decision::Select,
            None if self.colour_to_move() != self.board.to_move() => Decision::Pass,
            None if rules.variant() == Variant::Renju => Decision::MoveOrPass,
            None => Decision::Move,
        })
    }

    /// The cells that the seat to move may now place on, offer or select, in the order of
    /// [`Gomoku`](crate::Gomoku)'s moves.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.legal_moves().filter_map(Action::cell)
    }

    /// What pointing at a cell means now: to offer it, to select it, or else to place on it.
    pub fn action_at(&self, cell: Cell) -> Action {
        match self.stage.step() {
            Some(Step::Offer(_)) => Action::Offer(cell),
            Some(Step::Select) => Action::Select(cell),
            _ => Action::Place(cell),
        }
    }

    /// The fifth moves on offer, the first one first. There are none once one is selected.
    pub fn offers(&self) -> &[Cell] {
        match self.stage.step() {
            Some(Step::Offer(_) | Step::Select) => &self.offers,
            _ => &[],
        }
    }

    /// The number of fifth moves, from when it is declared until one is selected.
    pub fn declared(&self) -> Option<usize> {
        self.stage.declared
    }
}

impl Decision {
    /// The answers that name no cell.
    pub(super) fn actions_without_cell(self) -> impl Iterator<Item = Action> {
        let (words, counts): (&[Action], _) = match self {
            Self::Swap => (&[Action::Swap, Action::Stay], 0..0),
            Self::SwapOrMore => (&[Action::Swap, Action::Stay, Action::More], 0..0),
            Self::SwapOrDeclare { count } => (&[Action::Swap, Action::Stay], count..count + 1),
            Self::Declare { most } => (&[], 1..most + 1),
            Self::MoveOrPass | Self::Pass => (&[Action::Pass], 0..0),
            Self::Place { .. } | Self::Offer { .. } | Self::Select | Self::Move => (&[], 0..0),
        };
        words.iter().copied().chain(counts.map(Action::Declare))
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Place { stone, zone } => {
                let colour = if stone % 2 == 1 { "black" } else { "white" };
                write!(f, "place stone {stone} ({colour}) {zone}")
            }
            Self::Swap => f.write_str("swap or stay"),
            Self::SwapOrMore => f.write_str("swap, stay or place two more stones"),
            Self::SwapOrDeclare { count } => write!(f, "swap, stay or declare {count} fifth moves"),
            Self::Declare { most } => write!(f, "declare the number of fifth moves, 1 to {most}"),
            Self::Offer { number, count } => write!(f, "offer fifth move {number} of {count}"),
            Self::Select => f.write_str("select one of the offers"),
            Self::Move => f.write_str("move"),
            Self::MoveOrPass => f.write_str("move or pass"),
            Self::Pass => f.write_str("pass, as only fouls are left"),
        }
    }
}

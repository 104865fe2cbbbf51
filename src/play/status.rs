//! What a user interface shows.

use alloc::{vec, vec::Vec};
use core::time::Duration;

use super::{offer::Offer, seat::Seat, time_control::Clock};
use crate::game::{Level, Outcome, Player, Reason};
use crate::gomoku::{Cell, Gomoku};

/// All that there is to show of a [`Match`](super::Match) at one moment.
///
/// With the feature `serde` it serializes as the snapshot for a server's clients, which holds
/// nothing of a computer's seed or search. Seats count from 1, and a cell is `[row, column]`.
///
/// | Field | Holds |
/// |---|---|
/// | `revision` | What the next command must name |
/// | `game` | The game's `View`, which once the round is over asks for no move |
/// | `seats` | Each one's `name`, `symbol` and `level`, which is `null` for a human |
/// | `to_move` | The seat whose decision it is, or `null` if the round is over |
/// | `clocks` | `null`, or each seat's `time_left_ms`, `delay_ms`, `main_ms`, `period_ms` and `periods` |
/// | `departures` | Only with three or more seats: each `seat` that has left, the `reason` and the `ply` |
/// | `offers` | Each standing `offer`, with the `seat` that made or accepted it |
/// | `outcome`, `is_aborted` | `null`, or the `winner` and the `reason`; whether the round was called off |
/// | `scores` | Each seat's `wins`, and the `draws` |
/// | `can_undo`, `can_abort`, `can_claim_draw` | Whether these would succeed |
///
/// | In | `game` holds |
/// |---|---|
/// | `Gomoku` | `rules`, `cells` by rows, `moves`, `stones_left`, `forbidden`, `winning_cells` |
/// | `Contest` | The same but `stones_left`; the `opening`, the seat that holds `black`, the `decision` and its `prompt`, `open_cells`, `declared`, `offers` |
/// | `Chess` | `fen`, `moves`, `legal_moves`, `is_check` |
#[doc(alias = "snapshot")]
#[derive(Debug)]
#[non_exhaustive]
pub struct Status<'a, G> {
    /// The position.
    pub game: &'a G,
    /// The seats, by [`Player::index`].
    pub seats: &'a [Seat],
    /// The player to move, or `None` if the round is over.
    pub to_move: Option<Player>,
    /// The level of the player to move, if that is a computer.
    pub computer_to_move: Option<Level>,
    /// How the round ended. Unlike the game's own, it knows of resignations, draws and clocks.
    pub outcome: Option<Outcome>,
    /// Whether the round was [called off](super::Match::abort): over, but without an outcome.
    pub is_aborted: bool,
    /// The results of all rounds, this one included.
    pub scores: Scores,
    /// The time that each of two seats has left until the flag falls, if there are clocks. For any
    /// number of seats, see [`clock`](Status::clock).
    pub time_left: Option<[Duration; 2]>,
    /// The same in detail: delay, main time and periods.
    pub clocks: Option<[Clock; 2]>,
    pub(super) all_clocks: Vec<Clock>,
    /// The seats that have left a round which went on without them, in that order.
    pub departures: &'a [Departure],
    /// The offers that stand, each with the seat that made or accepted it.
    pub offers: Vec<(Player, Offer)>,
    /// Names this status in a [`command`](super::Match::command). It rises with every move, undo,
    /// departure, ending and round, but not with time or offers.
    pub revision: u64,
    /// Whether [`undo`](super::Match::undo) would succeed.
    pub can_undo: bool,
    /// Whether [`redo`](super::Match::redo) would succeed.
    pub can_redo: bool,
    /// Whether [`abort`](super::Match::abort) would succeed.
    pub can_abort: bool,
}

impl<G> Status<'_, G> {
    /// A seat's clock, if there are clocks. That of a seat that has left shows no time.
    pub fn clock(&self, seat: Player) -> Option<Clock> {
        self.all_clocks.get(seat.index()).copied()
    }
}

impl Status<'_, Gomoku> {
    /// The cells of the rows that ended the round: see [`Gomoku::winning_cells`].
    pub fn winning_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.game.winning_cells()
    }
}

/// How one of three or more seats left a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Departure {
    /// Who left.
    pub seat: Player,
    /// [`Resignation`](Reason::Resignation), [`Forfeit`](Reason::Forfeit) or
    /// [`Timeout`](Reason::Timeout).
    pub reason: Reason,
    /// The number of moves that had been played.
    pub ply: usize,
}

/// The wins and draws of a match's rounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Scores {
    /// The rounds won, by [`Player::index`].
    pub wins: Vec<u32>,
    /// The rounds drawn.
    pub draws: u32,
}

impl Scores {
    pub(super) fn new(players: usize) -> Self {
        Self {
            wins: vec![0; players],
            draws: 0,
        }
    }

    pub(super) fn add(&mut self, outcome: Outcome) {
        let count = match outcome.winner() {
            Some(winner) => self.wins.get_mut(winner.index()),
            None => Some(&mut self.draws),
        };
        if let Some(count) = count {
            *count = count.saturating_add(1);
        }
    }
}

//! Why a match was not set up, or refused a request.

use alloc::string::String;

use super::offer::Offer;
use crate::game::{NotationError, Player};

/// Why seats, clocks or computers do not fit a match.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// There is not one seat for each player.
    #[error("the game has {players} players, but {seats} seats were given")]
    SeatCount {
        /// The game's number of players.
        players: usize,
        /// The number of seats given.
        seats: usize,
    },
    /// A symbol has no visible character.
    #[error("the symbol of player {0} is blank")]
    BlankSymbol(Player),
    /// Two seats have the same symbol.
    #[error("two seats have the symbol {0:?}")]
    SharedSymbol(String),
    /// There is not one time control for each seat.
    #[error("the match has {seats} seats, but {controls} time controls were given")]
    ControlCount {
        /// The number of seats.
        seats: usize,
        /// The number of time controls given.
        controls: usize,
    },
    /// A flag could not fall: the game has one player, or has three or more and cannot
    /// [go on without one](crate::Game::set_withdrawn).
    #[error("this game can have clocks only with two seats, not {0}")]
    ClocksNeedTwoSeats(usize),
    /// A seat would have no time for its first turn.
    #[error("the clocks must start with some time")]
    NoTime,
    /// Byo-yomi has no periods, or they have no length.
    #[error("byo-yomi needs at least one period of some length")]
    NoPeriod,
    /// A search or a budget was given to a human's seat, or to none.
    #[error("player {0} is no computer")]
    NoComputer(Player),
}

/// Why a match refused a request. It is unchanged. `E` is the game's error for a refused move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError<E> {
    /// The game refused the move.
    #[error(transparent)]
    Illegal(E),
    /// A command's text names no move.
    #[error(transparent)]
    Notation(NotationError),
    /// The round has ended.
    #[error("the round is over")]
    RoundOver,
    /// A human's move was passed in on a computer's turn.
    #[error("it is the computer's turn")]
    ComputerToMove,
    /// The computer was asked to move on a human's turn.
    #[error("it is a human's turn")]
    HumanToMove,
    /// A move came from a seat that is not to move.
    #[error("player {seat} is out of turn; player {to_move} is to move")]
    OutOfTurn {
        /// Where the move came from.
        seat: Player,
        /// Whose turn it is.
        to_move: Player,
    },
    /// A request answers a status that has had its move, as when it is sent twice.
    #[error("that status has already been answered")]
    AlreadyAnswered,
    /// A request answers a status from before an undo.
    #[error("that status is from before an undo")]
    BeforeUndo,
    /// A request answers a status of an earlier round.
    #[error("that status is from an earlier round")]
    EarlierRound,
    /// A request answers a status that this match has not had.
    #[error("the match has had no revision {0}")]
    UnknownRevision(u64),
    /// The match has no such seat.
    #[error("the match has no player {0}")]
    NoSuchPlayer(Player),
    /// There is no move to take back.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// No move has been taken back since the last one played.
    #[error("there is nothing to redo")]
    NothingToRedo,
    /// The seat has resigned, forfeited or run out of time in this round.
    #[error("player {0} has left the round")]
    HasLeft(Player),
    /// A seat that plays alone resigned, forfeited or made an offer.
    #[error("the match has no other seat")]
    NoOpponent,
    /// The game cannot [go on without a player](crate::Game::set_withdrawn).
    #[error("this game cannot go on without one of its players")]
    NeedsEveryPlayer,
    /// The rules give no ground for a draw.
    #[error("no draw can be claimed")]
    NoDrawToClaim,
    /// A take-back was requested among three or more.
    #[error("take-back requests are for two seats, not {0}")]
    NeedsTwoSeats(usize),
    /// No other seat has made such an offer, or it has been declined or has lapsed.
    #[error("there is no {0} to answer")]
    NoOffer(Offer),
    /// The seat's offer stands, or has been declined in this position.
    #[error("that {0} has already been made")]
    AlreadyOffered(Offer),
    /// The match is played [without take-backs](super::Match::without_take_backs).
    #[error("nothing can be taken back in this match")]
    NoTakeBacks,
    /// Every seat has moved.
    #[error("the round cannot be aborted once every seat has moved")]
    TooLateToAbort,
    /// Time was added in a match without clocks.
    #[error("the match has no clocks")]
    NoClocks,
    /// The match was loaded, and this seat has not been given its own search again.
    #[error("player {0} plays by the host's own search, which must be set again after loading")]
    NoSearch(Player),
    /// This seat's search gave no move in a running game.
    #[error("the search of player {0} found no move")]
    NoMoveFound(Player),
}

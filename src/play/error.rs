//! Why a match was not set up, or refused a request.

use alloc::string::String;

use crate::Player;

/// Why seats or clocks do not fit a match.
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
    /// A symbol has nothing to see.
    #[error("the symbol of player {0} is blank")]
    BlankSymbol(Player),
    /// Two seats have the same symbol.
    #[error("two seats have the symbol {0:?}")]
    SharedSymbol(String),
    /// Only with two seats does one's flag fall name a winner.
    #[error("clocks are for two seats, not {0}")]
    ClocksNeedTwoSeats(usize),
    /// The base time is zero.
    #[error("the clocks must start with some time")]
    NoTime,
}

/// Why a match refused a request. It is unchanged. `E` is the game's error for a refused move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError<E> {
    /// The game refused the move.
    #[error(transparent)]
    Illegal(E),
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
    /// A move answers a status that has had its move, as when it is sent twice.
    #[error("that status has already been answered")]
    AlreadyAnswered,
    /// A move answers a status from before an undo.
    #[error("that status is from before an undo")]
    BeforeUndo,
    /// A move answers a status of an earlier round.
    #[error("that status is from an earlier round")]
    EarlierRound,
    /// A move answers a status that this match has not had.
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
    /// Only with two seats does one's resignation name a winner.
    #[error("resignation is for two seats, not {0}")]
    ResignationNeedsTwoSeats(usize),
    /// The rules give no ground for a draw.
    #[error("no draw can be claimed")]
    NoDrawToClaim,
}

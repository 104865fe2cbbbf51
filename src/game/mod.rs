//! The vocabulary that all turn-based games share.

mod level;
mod notation;

use alloc::{format, string::String};
use core::{fmt, num::NonZeroU8};

pub use level::{Level, ParseLevelError};
#[cfg(feature = "ai")]
pub(crate) use notation::names_and_undo;
pub use notation::{MoveListError, Notation, NotationError};
pub(crate) use notation::{first_word, is_separator};

/// A turn-based game without chance or hidden information.
///
/// Searches and matches see only this trait, so a game of your own gets both by implementing it.
///
/// ```
/// use reihe::{Game, Gomoku};
///
/// /// Counts the ways in which a game can be played to its end.
/// fn endings(game: &mut impl Game) -> u32 {
///     let moves: Vec<_> = game.legal_moves().collect();
///     let mut count = u32::from(game.outcome().is_some());
///     for mv in moves {
///         game.play(mv).unwrap();
///         count += endings(game);
///         game.undo();
///     }
///     count
/// }
///
/// assert_eq!(endings(&mut Gomoku::new(3, 3, 3, 2)?), 255_168);
/// # Ok::<(), reihe::RulesError>(())
/// ```
pub trait Game: Clone {
    /// One step of play. A turn may consist of several.
    type Move: Copy + Eq;
    /// Why a move was refused.
    type Error: core::error::Error;

    /// The number of players, from 1 to 255. It does not change during a game.
    fn players(&self) -> usize;

    /// The player to move.
    fn to_move(&self) -> Player;

    /// Every move that [`play`](Game::play) accepts, once each and without allocating.
    ///
    /// A running game has at least one, and a finished game has none.
    fn legal_moves(&self) -> impl Iterator<Item = Self::Move>;

    /// Plays a move for the player to move.
    ///
    /// # Errors
    ///
    /// If the move is not legal. The game is then unchanged.
    fn play(&mut self, mv: Self::Move) -> Result<(), Self::Error>;

    /// Takes back the last move and returns it, or `None` if no move has been played.
    fn undo(&mut self) -> Option<Self::Move>;

    /// How the game ended, or `None` while it runs.
    fn outcome(&self) -> Option<Outcome>;

    /// A hash of the position, the player to move included.
    ///
    /// Searches take two positions with the same key to be the same, as far as the
    /// [`history_horizon`](Game::history_horizon).
    fn key(&self) -> u64;

    /// For how many more moves the [`key`](Game::key) tells all, or `None` if it always does.
    ///
    /// Override it if something that the key leaves out can end the game, as the move counter and
    /// repetitions do in chess. Give the fewest moves after which that can happen on a line that
    /// does not repeat itself. Searches then carry nothing that looks further over to another
    /// history.
    fn history_horizon(&self) -> Option<u32> {
        None
    }

    /// The number of legal moves. Override it, with the next method, for quicker playouts.
    fn legal_move_count(&self) -> usize {
        self.legal_moves().count()
    }

    /// The move at `index`, from 0, in the order of [`legal_moves`](Game::legal_moves).
    fn nth_legal_move(&self, index: usize) -> Option<Self::Move> {
        self.legal_moves().nth(index)
    }

    /// A legal move drawn uniformly at random, or `None` if the game is over.
    ///
    /// `below(n)` must give a uniformly random number in `0..n`. It may be called several times,
    /// and never with 0. Override this method if drawing a move is quicker than counting them all.
    fn random_legal_move(&self, mut below: impl FnMut(usize) -> usize) -> Option<Self::Move> {
        self.nth_legal_move(below(self.legal_move_count().max(1)))
    }

    /// The player who has just been passed over for want of a legal move. Whoever moves again then
    /// begins a new turn.
    fn passed_over(&self) -> Option<Player> {
        None
    }

    /// The ground on which a draw may be claimed now, such as a repetition in chess.
    fn claimable_draw(&self) -> Option<Reason> {
        None
    }

    /// Whether the rules still grant `player` a win if the opponent runs out of time.
    fn can_win(&self, player: Player) -> bool {
        let _ = player;
        true
    }

    /// Takes one of three or more players out of a running game, or with `false` puts back one who
    /// left in this very position. It says whether it did; by default it never does.
    ///
    /// From this position on, that player is passed over and their pieces stay. Earlier positions
    /// are as they were, and the [`key`](Game::key) must tell the difference. A
    /// [`Match`](crate::play::Match) needs this to go on after a seat has resigned.
    fn set_withdrawn(&mut self, player: Player, is_withdrawn: bool) -> bool {
        let _ = (player, is_withdrawn);
        false
    }

    /// The move that a [`Command`](crate::play::Command) gives by its name. A game that has a
    /// [`Notation`] answers with [`parse_move`](Notation::parse_move).
    ///
    /// # Errors
    ///
    /// If the text names no move, which by default no text does.
    fn commanded_move(&self, name: &str) -> Result<Self::Move, NotationError> {
        let _ = name;
        let message = "this game takes no move by its name";
        Err(NotationError::Syntax(message.into()))
    }
}

/// One of a game's players, numbered from 1 in the order of their first turns.
///
/// ```
/// use reihe::Player;
///
/// assert_eq!(Player::new(2), Some(Player::SECOND));
/// assert_eq!(Player::SECOND.index(), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Player(NonZeroU8);

impl Player {
    /// Player 1: X in tic-tac-toe, Black in Gomoku, White in chess.
    pub const FIRST: Self = Self(NonZeroU8::MIN);
    /// Player 2.
    pub const SECOND: Self = Self(NonZeroU8::MIN.saturating_add(1));

    /// The player with this number, or `None` for 0.
    #[inline]
    pub const fn new(number: u8) -> Option<Self> {
        match NonZeroU8::new(number) {
            Some(number) => Some(Self(number)),
            None => None,
        }
    }

    /// The number, from 1. It is the value of this player's stones in a grid.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0.get()
    }

    /// The number counted from 0, to index a list with an entry per player.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// The player after this one among so many `players`; of two, the opponent.
    #[inline]
    #[must_use]
    pub const fn next(self, players: usize) -> Self {
        if (self.0.get() as usize) < players {
            Self(self.0.saturating_add(1))
        } else {
            Self::FIRST
        }
    }

    /// So many `players` in turn order from this one.
    #[inline]
    pub(crate) fn turn_order(self, players: usize) -> impl Iterator<Item = Self> {
        core::iter::successors(Some(self), move |it| Some(it.next(players))).take(players)
    }

    /// So many `players` in the order of their numbers.
    pub fn all(players: usize) -> impl Iterator<Item = Self> {
        (1..=u8::MAX).filter_map(Self::new).take(players)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How a game ended.
///
/// ```
/// use reihe::{Outcome, Player, Reason};
///
/// let outcome = Outcome::Win(Player::FIRST, Reason::Row);
/// assert_eq!(outcome.winner(), Some(Player::FIRST));
/// assert_eq!(outcome.to_string(), "player 1 wins by a row");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// This player won, and all others lost.
    Win(Player, Reason),
    /// Nobody won.
    Draw(Reason),
}

impl Outcome {
    /// The winner, or `None` for a draw.
    #[inline]
    pub const fn winner(self) -> Option<Player> {
        match self {
            Self::Win(winner, _) => Some(winner),
            Self::Draw(_) => None,
        }
    }

    /// Why the game ended.
    pub const fn reason(self) -> Reason {
        match self {
            Self::Win(_, reason) | Self::Draw(reason) => reason,
        }
    }

    /// In words for people, given what the winner is called: `Red wins by resignation`, or only
    /// `Draw` if the reason is [not named](Reason::Other).
    pub fn describe(self, name: impl FnOnce(Player) -> String) -> String {
        let result = self.winner().map(|winner| name(winner) + " wins");
        let result = result.unwrap_or_else(|| "Draw".into());
        match self.reason() {
            Reason::Other => result,
            reason => format!("{result} by {reason}"),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(winner, reason) => write!(f, "player {winner} wins by {reason}"),
            Self::Draw(reason) => write!(f, "draw by {reason}"),
        }
    }
}

/// Why a game ended. It displays as the words that follow "wins by" or "draw by".
// Compact formats store a variant by its place, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Reason {
    /// The winner completed a row.
    Row,
    /// The loser completed a row in a misère game.
    MisereRow,
    /// No cell is free.
    FullBoard,
    /// Nobody has a legal move, as when only fouls are left to both in Omok.
    NoLegalMove,
    /// The loser's king is in check and cannot escape.
    Checkmate,
    /// The player to move is not in check and has no legal move.
    Stalemate,
    /// Neither side has the pieces to mate.
    InsufficientMaterial,
    /// Claimed after fifty moves each without a capture or a pawn move.
    FiftyMoves,
    /// Seventy-five moves each without a capture or a pawn move.
    SeventyFiveMoves,
    /// A position has stood three times. In chess that has to be claimed.
    ThreefoldRepetition,
    /// A position has stood five times.
    FivefoldRepetition,
    /// The loser gave up.
    Resignation,
    /// The players agreed to a draw.
    Agreement,
    /// A player ran out of time.
    Timeout,
    /// A rule of your own game that has no name here.
    Other,
    /// Both players passed, one after the other.
    Passes,
    /// The host took the game from the loser, as for leaving it or breaking a rule.
    Forfeit,
    /// The host decided the result.
    Adjudication,
    /// The winner has captured enough stones.
    Captures,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Row => "a row",
            Self::MisereRow => "the opponent's row",
            Self::FullBoard => "a full board",
            Self::NoLegalMove => "lack of a legal move",
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::FiftyMoves => "the fifty-move rule",
            Self::SeventyFiveMoves => "the seventy-five-move rule",
            Self::ThreefoldRepetition => "threefold repetition",
            Self::FivefoldRepetition => "fivefold repetition",
            Self::Resignation => "resignation",
            Self::Agreement => "agreement",
            Self::Timeout => "timeout",
            Self::Other => "the rules",
            Self::Passes => "two passes",
            Self::Forfeit => "forfeit",
            Self::Adjudication => "adjudication",
            Self::Captures => "captures",
        })
    }
}

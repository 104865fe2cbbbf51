//! A game that is chosen at run time.

#[cfg(feature = "serde")]
mod save;

use alloc::format;
use alloc::string::{String, ToString};
use core::{fmt, str::FromStr};

#[cfg(feature = "chess")]
use crate::chess::{self, Chess};
use crate::game::{Game, Notation, NotationError, Outcome, Player, Reason};
use crate::gomoku::{Cell, Gomoku, MoveError, ParseRulesError};
use crate::text::trim;
use crate::tournament::{Action, ActionError, Contest, ContestError};

/// A row game, a contest or chess, chosen at run time by its name.
///
/// The name is that of [`Rules`](crate::Rules), the same with an
/// [`Opening`](crate::tournament::Opening) as its last option, or `chess`.
///
/// ```
/// use reihe::{AnyGame, Notation, play::{Match, Seat}};
///
/// for (name, first) in [("connect-four", "d"), ("renju:soosyrv-8", "h8"), ("gomoku", "a1")] {
///     let mut table = Match::new(name.parse::<AnyGame>()?, [Seat::human(), Seat::human()])?;
///     table.play(table.game().parse_move(first)?)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "few are held at a time")]
pub enum AnyGame {
    /// A row game.
    Rows(Gomoku),
    /// A row game with an opening procedure.
    Contest(Contest),
    /// Chess (feature `chess`).
    #[cfg(feature = "chess")]
    Chess(Chess),
}

/// A move of an [`AnyGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnyMove {
    /// A move of a row game.
    Cell(Cell),
    /// A move of a contest.
    Action(Action),
    /// A move of chess (feature `chess`).
    #[cfg(feature = "chess")]
    Chess(chess::Move),
}

/// Why an [`AnyGame`] refused a move. It is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnyMoveError {
    /// The row game refused it.
    #[error(transparent)]
    Rows(#[from] MoveError),
    /// The contest refused it.
    #[error(transparent)]
    Contest(#[from] ActionError),
    /// Chess refused it (feature `chess`).
    #[cfg(feature = "chess")]
    #[error(transparent)]
    Chess(#[from] chess::MoveError),
    /// It is a move of another kind of game.
    #[error("that is a move of another kind of game")]
    OtherGame,
}

/// Evaluates `$body` with the game inside, whichever kind it is.
macro_rules! with_inner {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            AnyGame::Rows($game) => $body,
            AnyGame::Contest($game) => $body,
            #[cfg(feature = "chess")]
            AnyGame::Chess($game) => $body,
        }
    };
}
#[cfg(any(feature = "ai", feature = "serde"))]
pub(crate) use with_inner;

/// The conversions between one kind of game, its move, and those of any game.
macro_rules! conversions {
    ($kind:ident($game:ty), $move_kind:ident($mv:ty)) => {
        impl From<$game> for AnyGame {
            fn from(game: $game) -> Self {
                Self::$kind(game)
            }
        }

        impl From<$mv> for AnyMove {
            fn from(mv: $mv) -> Self {
                Self::$move_kind(mv)
            }
        }

        impl TryFrom<AnyMove> for $mv {
            type Error = AnyMoveError;

            fn try_from(mv: AnyMove) -> Result<Self, AnyMoveError> {
                match mv {
                    AnyMove::$move_kind(mv) => Ok(mv),
                    _ => Err(AnyMoveError::OtherGame),
                }
            }
        }
    };
}

conversions!(Rows(Gomoku), Cell(Cell));
conversions!(Contest(Contest), Action(Action));
#[cfg(feature = "chess")]
conversions!(Chess(Chess), Chess(chess::Move));

impl AnyGame {
    /// The name that chooses this game. It says nothing of the position.
    pub fn name(&self) -> String {
        match self {
            Self::Rows(game) => game.rules().to_string(),
            Self::Contest(game) => format!("{}:{}", game.board().rules(), game.opening()),
            #[cfg(feature = "chess")]
            Self::Chess(_) => "chess".into(),
        }
    }

    /// The stones of a row game or a contest.
    pub fn board(&self) -> Option<&Gomoku> {
        match self {
            Self::Rows(game) => Some(game),
            Self::Contest(game) => Some(game.board()),
            #[cfg(feature = "chess")]
            Self::Chess(_) => None,
        }
    }
}

impl AnyMove {
    /// The cell that a move of a row game or a contest names.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Cell(cell) => Some(cell),
            Self::Action(action) => action.cell(),
            #[cfg(feature = "chess")]
            Self::Chess(_) => None,
        }
    }
}

impl FromStr for AnyGame {
    type Err = ParseGameError;

    fn from_str(name: &str) -> Result<Self, ParseGameError> {
        if trim(name).eq_ignore_ascii_case("chess") {
            #[cfg(feature = "chess")]
            return Ok(Chess::new().into());
            #[cfg(not(feature = "chess"))]
            return Err(ParseGameError::NoChess);
        }
        let last_option = name.rsplit_once(':');
        match last_option.and_then(|(rules, option)| Some((rules, option.parse().ok()?))) {
            Some((rules, opening)) => Ok(Contest::new(rules.parse()?, opening)?.into()),
            None => Ok(Gomoku::with_rules(name.parse()?).into()),
        }
    }
}

/// Why a text names no [`AnyGame`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGameError {
    /// It names neither chess nor valid rules.
    #[error("{}{}", .0, if matches!(.0, ParseRulesError::UnknownPreset(_)) { ", or chess" } else { "" })]
    Rules(ParseRulesError),
    /// The opening cannot be played under the rules.
    #[error(transparent)]
    Contest(#[from] ContestError),
    /// It names chess, which this build lacks.
    #[error("chess needs the feature `chess`")]
    NoChess,
}

impl From<ParseRulesError> for ParseGameError {
    fn from(error: ParseRulesError) -> Self {
        Self::Rules(error)
    }
}

/// As the board displays, and chess as FEN.
impl fmt::Display for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rows(game) => game.fmt(f),
            Self::Contest(game) => game.fmt(f),
            #[cfg(feature = "chess")]
            Self::Chess(game) => game.position().fmt(f),
        }
    }
}

impl Game for AnyGame {
    type Move = AnyMove;
    type Error = AnyMoveError;

    fn players(&self) -> usize {
        with_inner!(self, game => game.players())
    }

    fn to_move(&self) -> Player {
        with_inner!(self, game => game.to_move())
    }

    fn legal_moves(&self) -> impl Iterator<Item = AnyMove> {
        // The kinds' iterators differ in type, so all are chained and only one has items.
        macro_rules! moves_if {
            ($kind:path) => {
                match self {
                    $kind(game) => Some(game.legal_moves().map(AnyMove::from)),
                    _ => None,
                }
                .into_iter()
                .flatten()
            };
        }
        let moves = moves_if!(Self::Rows).chain(moves_if!(Self::Contest));
        #[cfg(feature = "chess")]
        let moves = moves.chain(moves_if!(Self::Chess));
        moves
    }

    fn play(&mut self, mv: AnyMove) -> Result<(), AnyMoveError> {
        with_inner!(self, game => Ok(game.play(mv.try_into()?)?))
    }

    fn undo(&mut self) -> Option<AnyMove> {
        with_inner!(self, game => game.undo().map(AnyMove::from))
    }

    fn outcome(&self) -> Option<Outcome> {
        with_inner!(self, game => game.outcome())
    }

    fn key(&self) -> u64 {
        with_inner!(self, game => game.key())
    }

    fn history_horizon(&self) -> Option<u32> {
        with_inner!(self, game => game.history_horizon())
    }

    fn legal_move_count(&self) -> usize {
        with_inner!(self, game => game.legal_move_count())
    }

    fn nth_legal_move(&self, index: usize) -> Option<AnyMove> {
        with_inner!(self, game => game.nth_legal_move(index).map(AnyMove::from))
    }

    fn random_legal_move(&self, below: impl FnMut(usize) -> usize) -> Option<AnyMove> {
        with_inner!(self, game => game.random_legal_move(below).map(AnyMove::from))
    }

    fn passed_over(&self) -> Option<Player> {
        with_inner!(self, game => game.passed_over())
    }

    fn claimable_draw(&self) -> Option<Reason> {
        with_inner!(self, game => game.claimable_draw())
    }

    fn can_win(&self, player: Player) -> bool {
        with_inner!(self, game => game.can_win(player))
    }

    fn set_withdrawn(&mut self, player: Player, is_withdrawn: bool) -> bool {
        with_inner!(self, game => game.set_withdrawn(player, is_withdrawn))
    }

    fn commanded_move(&self, name: &str) -> Result<AnyMove, NotationError> {
        self.parse_move(name)
    }
}

impl Notation for AnyGame {
    /// A move of another kind of game is `?`.
    fn move_name(&self, mv: AnyMove) -> String {
        let name = with_inner!(self, game => mv.try_into().map(|mv| game.move_name(mv)));
        name.unwrap_or_else(|_| "?".into())
    }

    fn parse_move(&self, text: &str) -> Result<AnyMove, NotationError> {
        with_inner!(self, game => game.parse_move(text).map(AnyMove::from))
    }

    fn first_move_text<'a>(&self, list: &'a str) -> &'a str {
        with_inner!(self, game => game.first_move_text(list))
    }

    fn describe_refusal(&self, error: AnyMoveError) -> String {
        match (self, error) {
            (Self::Rows(game), AnyMoveError::Rows(error)) => game.describe_refusal(error),
            (Self::Contest(game), AnyMoveError::Contest(error)) => game.describe_refusal(error),
            _ => error.to_string(),
        }
    }

    fn side_name(&self, player: Player) -> String {
        with_inner!(self, game => game.side_name(player))
    }
}

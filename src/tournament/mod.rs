//! Gomoku and Renju as tournaments play them: with an opening procedure, and with Renju's pass.
//!
//! The first player wins from an empty board, so an [`Opening`] has one player lay some stones and
//! lets the other choose a colour. A [`Contest`] runs that and the game after it, one [`Action`]
//! at a time.
//!
//! Where the sources leave a point open, it is decided so:
//!
//! | Point | Here |
//! |---|---|
//! | Pro's second stone | Anywhere. The Czech form confines it to the 3×3. |
//! | Pro's distance | That of the square, not along a line |
//! | Symmetric offers | A rotation or mirror of the whole board maps one onto the other, and the four stones onto themselves. |
//! | The most that Yamaguchi may declare | As many as can be offered after any four stones: 110 on 15×15 |
//! | Taraguchi-10 after stone 4 | One choice of three: `swap`, `stay` or `declare 10` |
//! | The first pass | Not before stone 7 in the Renju openings, nor before White's stone after the last swap in the others |
//! | A pass in Gomoku | Not allowed |
//! | Renju's first stone under `free` | Anywhere |
//! | A foul | Refused, rather than losing the game |

mod action;
mod decision;
mod error;
mod interpreter;
mod opening;
mod pattern;
#[cfg(feature = "serde")]
pub(crate) mod save;
mod zone;

use alloc::vec::Vec;
use core::fmt;

pub use action::{Action, ParseActionError};
pub use decision::Decision;
pub use error::{ActionError, ContestError};
#[cfg(feature = "ai")]
pub(crate) use interpreter::images;
pub(crate) use opening::Step;
pub use opening::{Opening, ParseOpeningError};
pub use pattern::Pattern;
pub use zone::Zone;

use crate::game::{Game, Player};
use crate::gomoku::{Cell, Edges, Gomoku, Rules, Variant};
use interpreter::Stage;

/// A game of two seats that begins with an [`Opening`].
///
/// As a [`Game`], its players are the seats, and the first seat opens. On its
/// [`board`](Contest::board) the players are the colours, and the first one is Black.
///
/// ```
/// use reihe::tournament::{Contest, Decision, Opening};
/// use reihe::{Game, Player, Rules};
///
/// let mut contest = Contest::new(Rules::standard(), Opening::Swap2)?;
/// for text in ["h8", "h9", "j10"] {
///     contest.play(contest.parse_action(text)?)?;
/// }
/// assert_eq!(contest.to_move(), Player::SECOND);
/// assert_eq!(contest.decision(), Some(Decision::SwapOrMore));
///
/// contest.play(contest.parse_action("swap")?)?;
/// assert_eq!(contest.black(), Player::SECOND);
/// assert_eq!(contest.to_move(), Player::FIRST, "White places stone 4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest {
    opening: Opening,
    board: Gomoku,
    stage: Stage,
    /// All offers made. They are kept after the selection, for when that is taken back.
    offers: Vec<Cell>,
    /// Each action, with the stage before it.
    log: Vec<(Stage, Action)>,
    /// The board as it was before each pass.
    passed: Vec<Gomoku>,
}

impl Contest {
    /// A contest on an empty board.
    ///
    /// # Errors
    ///
    /// If the rules are not for two players. For all openings but the free one, also if they are
    /// not for five in a row with one stone a turn; if they have gravity, misère, joined edges or
    /// vanishing stones, or captures where fifth moves are offered; or if the board is too small or
    /// lacks the centre that the opening needs.
    pub fn new(rules: Rules, opening: Opening) -> Result<Self, ContestError> {
        check_rules(rules, opening)?;
        Ok(Self::begin(Gomoku::with_rules(rules), opening))
    }

    /// A contest with the free opening that takes up a game where it stands, set-up stones
    /// included. The game's moves become its actions, and the first seat holds Black.
    ///
    /// # Errors
    ///
    /// If the game is not for two players.
    pub fn from_game(game: Gomoku) -> Result<Self, ContestError> {
        check_rules(game.rules(), Opening::Free)?;
        let (mut start, mut moves) = (game.clone(), game.history());
        while start.undo().is_some() {}
        let mut contest = Self::begin(start, Opening::Free);
        while let Some(action) = match contest.decision() {
            Some(Decision::Pass) if moves.len() > 0 => Some(Action::Pass),
            _ => moves.next().map(Action::Place),
        } {
            // The board has accepted each of them before.
            _ = contest.play(action);
        }
        Ok(contest)
    }

    fn begin(board: Gomoku, opening: Opening) -> Self {
        Self {
            opening,
            board,
            stage: Stage::new(opening.steps()),
            offers: Vec::new(),
            log: Vec::new(),
            passed: Vec::new(),
        }
    }

    /// The opening procedure.
    pub fn opening(&self) -> Opening {
        self.opening
    }

    /// The stones, with the colour of the next one to move.
    ///
    /// A [`Gomoku`] knows no pass. So after one this is a set-up position whose history begins
    /// there, and a Black who has only fouls is passed over there before the contest's pass. The
    /// contest's own [`moves`](Contest::moves) and [`outcome`](Game::outcome) tell all.
    pub fn board(&self) -> &Gomoku {
        &self.board
    }

    /// The position that was set up, or `None` if the contest began on an empty board.
    pub fn setup(&self) -> Option<Gomoku> {
        self.first_board().setup()
    }

    /// The seat that holds Black. At the start that is the first one.
    pub fn black(&self) -> Player {
        self.stage.black
    }

    /// The seat that holds a colour, which is named as on the board: the first player is Black.
    pub fn seat_of(&self, colour: Player) -> Player {
        match self.stage.black {
            Player::FIRST => colour,
            _ => colour.next(2),
        }
    }

    /// The colour that a seat holds, named as on the board.
    pub fn colour_of(&self, seat: Player) -> Player {
        // An exchange is its own inverse.
        self.seat_of(seat)
    }

    /// The actions so far, the first one first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Action> + ExactSizeIterator + Clone {
        self.log.iter().map(|&(_, action)| action)
    }

    /// The game as a record lists it: the colour and the cell of each stone, with `None` for a
    /// pass. There is an item for each pass and each action that has a [`stone`](Action::stone).
    pub fn moves(&self) -> impl Iterator<Item = (Player, Option<Cell>)> {
        // A stone may have been captured since, so the colours come from playing the game again.
        let mut replay = self.clone();
        while replay.undo().is_some() {}
        self.history().filter_map(move |action| {
            let colour = replay.colour_to_move();
            replay.play(action).ok()?;
            (action == Action::Pass || action.stone().is_some()).then(|| (colour, action.stone()))
        })
    }

    /// In Renju a Black who has only fouls still has to pass.
    fn colour_to_move(&self) -> Player {
        let has_pass = self.board.rules().variant() == Variant::Renju;
        let passed_over = self.board.passed_over().filter(|_| has_pass);
        passed_over.unwrap_or(self.board.to_move())
    }

    /// The board up to the first pass.
    fn first_board(&self) -> &Gomoku {
        self.passed.first().unwrap_or(&self.board)
    }
}

/// As the board displays.
impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}

/// Under the rules it accepts, no opening can end the game or leave a player without an action.
fn check_rules(rules: Rules, opening: Opening) -> Result<(), ContestError> {
    if rules.players() != 2 {
        return Err(ContestError::NeedsTwo(rules.players()));
    }
    if opening == Opening::Free {
        return Ok(());
    }
    let has_offers = opening.steps().iter().any(Step::leads_to_offers);
    let conflicts = [
        (rules.has_gravity(), "gravity"),
        (rules.stones_per_turn() != (1, 1), "several stones a turn"),
        (rules.row_length() != 5, "a row length other than 5"),
        (rules.is_misere(), "misère"),
        (rules.edges() != Edges::Open, "joined edges"),
        (rules.keep().is_some(), "vanishing stones"),
        (has_offers && rules.removes_stones(), "captures"),
    ];
    if let Some((_, option)) = conflicts.into_iter().find(|&(applies, _)| applies) {
        return Err(ContestError::NotInOpening { opening, option });
    }
    let sides = opening.steps().iter().map(|step| match step {
        Step::Place(_, zone) => zone.least_side(),
        _ => None,
    });
    let around_centre = sides.flatten().max();
    let side = around_centre.unwrap_or(rules.row_length());
    if rules.rows().min(rules.cols()) < side {
        return Err(ContestError::TooSmall { opening, side });
    }
    if around_centre.is_some() && !zone::has_centre(rules) {
        return Err(ContestError::NoCentre(opening));
    }
    Ok(())
}

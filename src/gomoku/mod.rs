//! Row games: [`Gomoku`] with the methods that define it, and its [`Rules`].

mod builder;
mod cell;
mod direction;
mod error;
mod game;
mod index;
mod key;
mod learning;
mod moves;
mod name;
mod notation;
mod removal;
pub(crate) mod renju;
mod rules;
mod runs;
#[cfg(feature = "serde")]
pub(crate) mod save;
mod setup;
mod symmetry;
mod withdrawal;

use alloc::{boxed::Box, vec, vec::Vec};
use core::fmt;
use core::hash::{Hash, Hasher};

pub use builder::{RulesBuilder, RulesError};
pub use cell::Cell;
#[cfg(feature = "ai")]
pub(crate) use direction::Axis;
pub(crate) use direction::Direction;
pub use error::{CountError, Foul, MoveError};
pub use learning::BufferError;
pub use name::ParseRulesError;
pub use notation::ParseCellError;
pub use rules::{Edges, Rules, Variant};
pub use setup::SetupError;
pub use symmetry::{Symmetry, SymmetryError};

use crate::game::{Outcome, Player};
use index::Index;
use removal::Removals;
use withdrawal::Withdrawal;

/// The value of a cell without a stone.
const FREE: i32 = 0;

/// One game of tic-tac-toe, Connect Four, Gomoku or their kin, of any size and for any number
/// of players.
///
/// The outcome, undo, legal moves and the position key come with the [`Game`](crate::Game) trait.
/// Two games are equal if they have the same rules, start and moves.
///
/// ```
/// use reihe::{Game, Gomoku};
///
/// let mut game = Gomoku::new(3, 3, 3, 2)?;
/// game.setze(1, 1)?;
/// game.setze(0, 2)?;
/// assert_eq!(game.to_string(), "_ _ 2\n_ 1 _\n_ _ _");
/// assert_eq!(game.naechster(), 1);
///
/// game.setze(0, 0)?;
/// assert_eq!(game.zaehle(1, 1, -1, -1)?, 2);
/// game.setze(1, 2)?;
/// assert!(game.setze(2, 2)?, "this move wins");
/// assert!(game.istReihe(1, 1)?);
///
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Gomoku {
    /// The position, row by row from the top: 0 is free, 1..=p are stones.
    cells: Vec<i32>,
    rules: Rules,
    naechster: Player,
    outcome: Option<Outcome>,
    /// The moves since the start or the set-up, as indexes into `cells`. A pop lies beyond them.
    history: Vec<u32>,
    /// How many moves the turn takes that `history` begins with.
    first_turn_stones: usize,
    /// Whether the player who was to begin in the set-up had only fouls.
    starts_passed_over: bool,
    /// What has left the board, under rules in which anything can.
    removals: Option<Box<Removals>>,
    withdrawals: Vec<Withdrawal>,

    // All below is derived from the above, for speed.
    index: Index,
    /// Whether every turn is one stone that stays, no move is a foul and nobody is passed over.
    has_plain_turns: bool,
    /// The bits that a player's number has if that player's moves are not simply the open cells, as
    /// there are fouls or pops. Such games have two players.
    special_movers: u8,
    /// The key of all that the grid and the turn do not show: the rules, captures and ages.
    base_key: u64,
    /// The exclusive or of the keys of all stones.
    stones_key: u64,
}

impl Gomoku {
    /// A game on `z` rows and `s` columns, in which the first of `p` players to get `n` stones in
    /// a horizontal, vertical or diagonal row wins. `(3, 3, 3, 2)` is tic-tac-toe.
    ///
    /// # Errors
    ///
    /// If an argument is 0, a side is over 1,024, or there are more than 255 players.
    pub fn new(z: usize, s: usize, n: usize, p: usize) -> Result<Self, RulesError> {
        Rules::new(z, s, n, p).map(Self::with_rules)
    }

    /// A game under these rules, on an empty board.
    pub fn with_rules(rules: Rules) -> Self {
        let is_special = |&player: &Player| rules.popout || rules.has_fouls_for(player);
        let special_movers = Player::all(2).filter(is_special).map(Player::number).sum();
        Self {
            cells: vec![FREE; rules.cell_count()],
            rules,
            naechster: Player::FIRST,
            outcome: None,
            history: Vec::with_capacity(rules.cell_count()),
            first_turn_stones: rules.stones_per_turn.0,
            withdrawals: Vec::new(),
            starts_passed_over: false,
            removals: rules.removes_stones().then(Box::default),
            index: Index::new(rules),
            has_plain_turns: rules.stones_per_turn == (1, 1)
                && special_movers == 0
                && !rules.removes_stones(),
            special_movers,
            base_key: rules.key(),
            stones_key: 0,
        }
    }

    /// Empties the board, set-up stones included, and gives the move to player 1.
    #[inline]
    pub fn reset(&mut self) {
        if !self.withdrawals.is_empty() {
            self.rewind();
        }
        self.cells.fill(FREE);
        self.naechster = Player::FIRST;
        self.outcome = None;
        self.history.clear();
        self.first_turn_stones = self.rules.stones_per_turn.0;
        self.index.clear(&self.rules);
        self.stones_key = 0;
        if !self.has_plain_turns {
            self.starts_passed_over = false;
            self.forget_removals();
        }
    }

    /// The player to move, from 1.
    #[doc(alias("next_player", "current_player", "turn"))]
    #[inline]
    pub fn naechster(&self) -> i32 {
        self.naechster.number().into()
    }

    /// Puts a stone of the player to move in row `i` and column `j`, and says whether that player
    /// has won by it. The turn then passes on as the rules say, after a winning move too.
    ///
    /// # Errors
    ///
    /// If the game is over, or the cell is off the board, occupied, floating under gravity, or a
    /// foul.
    #[doc(alias("place", "put", "set"))]
    #[inline(always)]
    pub fn setze(&mut self, i: usize, j: usize) -> Result<bool, MoveError> {
        self.make_move(Cell::new(i, j))
    }

    /// Drops a stone into the lowest free cell of a column, counted from 0, and says whether the
    /// move won.
    ///
    /// # Errors
    ///
    /// If the rules have no gravity, the game is over, or the column is missing or full.
    #[inline]
    pub fn drop_in(&mut self, col: usize) -> Result<bool, MoveError> {
        let cell = self.landing_cell(col)?;
        self.make_move(cell)
    }

    /// Whether a row of n or more equal stones runs through the cell in row `i` and column `j`.
    /// It is false on a free cell, and takes no account of the [`Variant`].
    ///
    /// # Errors
    ///
    /// If the cell is off the board.
    #[doc(alias("is_row", "is_line", "in_a_row"))]
    #[allow(non_snake_case)]
    #[inline(always)]
    pub fn istReihe(&self, i: usize, j: usize) -> Result<bool, CountError> {
        let cell = Cell::new(i, j);
        let value = self.value_at(cell).ok_or(CountError::OffBoard(cell))?;
        let owner = Player::new(value as u8);
        Ok(owner.is_some_and(|owner| self.is_in_long_run(cell, owner)))
    }

    /// How many equal entries lie in a row that starts at the cell in row `i` and column `j`, the
    /// cell included. Free cells count as equal to each other.
    ///
    /// Each step adds `inc_i` to the row and `inc_j` to the column, so north-east is (-1, 1). It
    /// goes on across a [joined edge](Edges), and counts no cell twice.
    ///
    /// # Errors
    ///
    /// If the cell is off the board, or the step is (0, 0) or has a part outside -1..=1.
    #[doc(alias("count", "run_length"))]
    #[inline(always)]
    pub fn zaehle(&self, i: usize, j: usize, inc_i: i32, inc_j: i32) -> Result<usize, CountError> {
        let cell = Cell::new(i, j);
        if !self.rules.contains(cell) {
            return Err(CountError::OffBoard(cell));
        }
        match Direction::of_step(inc_i, inc_j) {
            Some(direction) => Ok(self.count(cell, direction)),
            None if (inc_i, inc_j) == (0, 0) => Err(CountError::ZeroStep),
            None => Err(CountError::LongStep(inc_i, inc_j)),
        }
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The grid, row by row from the top: 0 is free, and a stone is its player's number.
    #[inline]
    pub fn cells(&self) -> &[i32] {
        &self.cells
    }

    /// Whose stone is on the cell. `None` if it is free or off the board.
    #[inline]
    pub fn stone(&self, cell: Cell) -> Option<Player> {
        Player::new(self.value_at(cell)? as u8)
    }

    /// The moves played since the start or the set-up, the first one first.
    #[inline]
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        let indexes = self.history.iter();
        indexes.map(|&index| self.rules.cell_at(index as usize))
    }

    #[inline]
    fn value_at(&self, cell: Cell) -> Option<i32> {
        let on_board = self.rules.contains(cell);
        on_board.then(|| self.cells[self.rules.index_of(cell)])
    }
}

/// A line per row, with `_` for a free cell, and no final newline.
impl fmt::Display for Gomoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.rules.players.ilog10() as usize + 1;
        for (cell, &value) in self.rules.all_cells().zip(&self.cells) {
            let gap = match (cell.row, cell.col) {
                (0, 0) => "",
                (_, 0) => "\n",
                _ => " ",
            };
            match value {
                FREE => write!(f, "{gap}{:>width$}", '_')?,
                stone => write!(f, "{gap}{stone:>width$}")?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Gomoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gomoku")
            .field("rules", &format_args!("{}", self.rules))
            .field("cells", &format_args!("\n{self}\n"))
            .field("naechster", &self.naechster())
            .field("outcome", &self.outcome)
            .finish_non_exhaustive()
    }
}

impl PartialEq for Gomoku {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
            && self.cells == other.cells
            && self.history == other.history
            && self.base_key == other.base_key
            && self.naechster == other.naechster
            && self.first_turn_stones == other.first_turn_stones
            && self.withdrawals == other.withdrawals
    }
}

impl Eq for Gomoku {}

/// Hashes the position, in constant time.
impl Hash for Gomoku {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key_with(self.stones_key).hash(state);
    }
}

impl Clone for Gomoku {
    fn clone(&self) -> Self {
        let mut history = Vec::with_capacity(self.cells.len());
        history.extend_from_slice(&self.history);
        Self {
            cells: self.cells.clone(),
            history,
            withdrawals: self.withdrawals.clone(),
            removals: self.removals.clone(),
            index: self.index.clone(),
            ..*self
        }
    }

    /// Does not allocate if both games have the same rules, and no stone leaves the board in them.
    fn clone_from(&mut self, source: &Self) {
        self.cells.clone_from(&source.cells);
        self.rules = source.rules;
        self.naechster = source.naechster;
        self.outcome = source.outcome;
        self.history.clear();
        self.history.reserve_exact(source.cells.len());
        self.history.extend_from_slice(&source.history);
        self.first_turn_stones = source.first_turn_stones;
        self.withdrawals.clone_from(&source.withdrawals);
        self.index.clone_from(&source.index);
        self.has_plain_turns = source.has_plain_turns;
        self.starts_passed_over = source.starts_passed_over;
        self.removals.clone_from(&source.removals);
        self.special_movers = source.special_movers;
        self.base_key = source.base_key;
        self.stones_key = source.stones_key;
    }
}

//! Starting from a given position.

use alloc::vec;

use super::cell::Cell;
use super::rules::Rules;
use super::{FREE, Gomoku};
use crate::game::Player;

impl Gomoku {
    /// Sets up a position from its grid, row by row from the top, and derives the player to move
    /// and the outcome. Undo stops at this position.
    ///
    /// ```
    /// use reihe::{Gomoku, Rules};
    ///
    /// let game = Gomoku::from_cells(Rules::tic_tac_toe(), &[1, 0, 2, 0, 1, 0, 0, 0, 0])?;
    /// assert_eq!(game.naechster(), 2);
    /// # Ok::<(), reihe::SetupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the length is not rows × columns, a value is outside 0..=p, no order of turns gives
    /// these stone counts, a stone floats under gravity, a row is not the last mover's, or stones
    /// vanish with age. Nobody has captured any.
    pub fn from_cells(rules: Rules, cells: &[i32]) -> Result<Self, SetupError> {
        let mut game = Self::with_stones(rules, cells)?;
        let last_mover = game.derive_turn()?;
        match game.derive_outcome()? {
            Some(maker) if maker != last_mover => Err(SetupError::RowOutOfTurn { maker }),
            _ => Ok(game),
        }
    }

    /// Sets up a position with any stone counts, in which `to_move` begins a turn.
    ///
    /// # Errors
    ///
    /// If the length is not rows × columns, a value is outside 0..=p, the game has no such player,
    /// a stone floats under gravity, two players have a row, or stones vanish with age.
    pub fn from_puzzle(rules: Rules, cells: &[i32], to_move: Player) -> Result<Self, SetupError> {
        if to_move.index() >= rules.players {
            return Err(SetupError::NoSuchPlayer(to_move));
        }
        let mut game = Self::with_stones(rules, cells)?;
        game.naechster = to_move;
        if game.has_stones() {
            game.first_turn_stones = rules.stones_per_turn.1;
        }
        game.derive_outcome()?;
        Ok(game)
    }

    /// The position that was set up, or `None` if the game began as usual on an empty board.
    pub fn setup(&self) -> Option<Self> {
        let mut start = self.clone();
        start.rewind();
        (start.has_stones() || start.naechster != Player::FIRST).then_some(start)
    }

    pub(super) fn has_stones(&self) -> bool {
        self.cells.iter().any(|&value| value != FREE)
    }

    fn with_stones(rules: Rules, cells: &[i32]) -> Result<Self, SetupError> {
        let (expected, found) = (rules.cell_count(), cells.len());
        if found != expected {
            return Err(SetupError::WrongLength { expected, found });
        }
        let mut game = Self::with_rules(rules);
        // From the bottom up, as under gravity stones rest on each other.
        for (index, &value) in cells.iter().enumerate().rev() {
            let (cell, players) = (rules.cell_at(index), rules.players);
            if !(0..=players as i32).contains(&value) {
                return Err(SetupError::BadValue {
                    cell,
                    value,
                    players,
                });
            }
            if let Some(owner) = Player::new(value as u8) {
                if rules.keep.is_some() {
                    return Err(SetupError::UnknownAges);
                }
                if rules.gravity && game.landing_cell(cell.col) != Ok(cell) {
                    return Err(SetupError::Floating(cell));
                }
                game.put_stone(cell, owner);
            }
        }
        Ok(game)
    }

    /// Deals out the stones in turn order to find who is to move, and returns who moved last.
    fn derive_turn(&mut self) -> Result<Player, SetupError> {
        let players = self.rules.players;
        let mut found = vec![0; players];
        for &value in self.cells.iter().filter(|&&value| value != FREE) {
            found[value as usize - 1] += 1;
        }
        let total = found.iter().sum();
        let mut expected = vec![0; players];
        let mut last_mover = self.naechster;
        for _ in 0..total {
            last_mover = self.naechster;
            expected[last_mover.index()] += 1;
            self.first_turn_stones -= 1;
            if self.first_turn_stones == 0 {
                self.naechster = last_mover.next(players);
                self.first_turn_stones = self.rules.stones_per_turn.1;
            }
        }
        match Player::all(players).find(|player| found[player.index()] != expected[player.index()])
        {
            Some(player) => Err(SetupError::StoneCount {
                player,
                found: found[player.index()],
                expected: expected[player.index()],
                total,
            }),
            None => Ok(last_mover),
        }
    }

    /// Sets the outcome, and returns who has made a row.
    fn derive_outcome(&mut self) -> Result<Option<Player>, SetupError> {
        let makers = || self.rows_on_board().map(|row| row.owner);
        let Some(maker) = makers().next() else {
            let first = self.naechster;
            self.pass_over_or_end();
            self.starts_passed_over = self.naechster != first;
            return Ok(None);
        };
        if let Some(other) = makers().find(|&other| other != maker) {
            return Err(SetupError::RowsOfTwo(maker.min(other), maker.max(other)));
        }
        self.outcome = Some(self.outcome_of_row(maker));
        Ok(Some(maker))
    }
}

/// Why a grid is no position of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The grid does not have rows × columns cells.
    #[error("the board has {expected} cells, but {found} were given")]
    WrongLength {
        /// The board's number of cells.
        expected: usize,
        /// The number given.
        found: usize,
    },
    /// A value is neither 0 nor a player's number.
    #[error("cell {cell} holds {value}, which is outside 0..={players}")]
    BadValue {
        /// Where it is.
        cell: Cell,
        /// The value given.
        value: i32,
        /// The number of players.
        players: usize,
    },
    /// No order of turns gives these stone counts.
    #[error("player {player} has {found} of the {total} stones, but taking turns gives {expected}")]
    StoneCount {
        /// The first player whose count is off.
        player: Player,
        /// That player's stones.
        found: usize,
        /// That player's share of the total.
        expected: usize,
        /// Everybody's stones.
        total: usize,
    },
    /// Under gravity, a stone has nothing under it.
    #[error("the stone on {0} is floating")]
    Floating(Cell),
    /// Play went on after a row was made.
    #[error("player {maker} has a row but did not move last")]
    RowOutOfTurn {
        /// Whose row it is.
        maker: Player,
    },
    /// The first of two rows would have ended the game.
    #[error("players {0} and {1} both have a row")]
    RowsOfTwo(Player, Player),
    /// The player to move is not in the game.
    #[error("the game has no player {0}")]
    NoSuchPlayer(Player),
    /// Under the option `keep`, a position is reached only by its moves.
    #[error("a grid does not tell which stones vanish first; play the moves instead")]
    UnknownAges,
}

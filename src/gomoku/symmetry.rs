//! Turning and mirroring the board.

use super::Gomoku;
use super::cell::Cell;
use super::learning::BufferError;
use super::rules::{Edges, Rules};

/// A way of turning or mirroring the board. [`Rules::symmetries`] lists those that keep a game.
///
/// ```
/// use reihe::{Game, Gomoku, Rules, Symmetry};
///
/// let rules = Rules::connect_four();
/// let mut game = Gomoku::with_rules(rules);
/// game.drop_in(0)?;
///
/// let mirrored = Symmetry::MirrorLeftRight.apply_to_game(&game)?;
/// assert_ne!(mirrored.key(), game.key());
/// assert_eq!(mirrored.canonical_key(), game.canonical_key());
///
/// let mut policy = [0.0; 7];
/// Symmetry::MirrorLeftRight.apply_to_policy(rules, &[0.9, 0.1, 0.0, 0.0, 0.0, 0.0, 0.0], &mut policy)?;
/// assert_eq!(policy[6], 0.9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Changes nothing.
    Identity,
    /// Swaps left and right.
    MirrorLeftRight,
    /// Swaps top and bottom.
    MirrorTopBottom,
    /// Turns by 180°.
    HalfTurn,
    /// Turns by 90° clockwise.
    TurnRight,
    /// Turns by 90° anticlockwise.
    TurnLeft,
    /// Swaps top right and bottom left.
    Transpose,
    /// Swaps top left and bottom right.
    AntiTranspose,
}

impl Rules {
    /// The symmetries of the game, the identity first: 8 on a square board, 4 on any other or on a
    /// cylinder, and 2 under gravity.
    pub fn symmetries(self) -> &'static [Symmetry] {
        const ALL: [Symmetry; 8] = [
            Symmetry::Identity,
            Symmetry::MirrorLeftRight,
            Symmetry::MirrorTopBottom,
            Symmetry::HalfTurn,
            Symmetry::TurnRight,
            Symmetry::TurnLeft,
            Symmetry::Transpose,
            Symmetry::AntiTranspose,
        ];
        match (
            self.gravity,
            self.rows == self.cols && self.edges != Edges::Cylinder,
        ) {
            (true, _) => &ALL[..2],
            (false, false) => &ALL[..4],
            (false, true) => &ALL,
        }
    }
}

impl Symmetry {
    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::TurnRight => Self::TurnLeft,
            Self::TurnLeft => Self::TurnRight,
            _ => self,
        }
    }

    /// Where a cell goes, or a pop.
    ///
    /// # Errors
    ///
    /// If the rules do not have this symmetry, or the cell is off the board.
    pub fn apply_to_cell(self, rules: Rules, cell: Cell) -> Result<Cell, SymmetryError> {
        self.check(rules)?;
        if !rules.has_move(cell) {
            return Err(SymmetryError::OffBoard(cell));
        }
        Ok(self.map(rules, cell))
    }

    /// The game with every stone moved, those of its history too.
    ///
    /// # Errors
    ///
    /// If the game's rules do not have this symmetry.
    pub fn apply_to_game(self, game: &Gomoku) -> Result<Gomoku, SymmetryError> {
        let rules = game.rules;
        self.check(rules)?;
        let mut start = game.clone();
        start.rewind();
        let mut image = start.clone();
        image.reset();
        // From the bottom up, as under gravity stones rest on each other.
        for cell in (0..rules.cell_count()).rev().map(|at| rules.cell_at(at)) {
            if let Some(owner) = start.stone(cell) {
                image.put_stone(self.map(rules, cell), owner);
            }
        }
        image.naechster = start.naechster;
        image.outcome = start.outcome;
        image.first_turn_stones = start.first_turn_stones;
        image.starts_passed_over = start.starts_passed_over;
        // The rules are symmetric, so nothing is refused.
        let moves = game.history().map(|mv| self.map(rules, mv));
        _ = image.replay(moves, game.withdrawal_log());
        Ok(image)
    }

    /// Moves the entries of a `policy`, or of any other array with one per action, into `image`.
    ///
    /// # Errors
    ///
    /// If the rules do not have this symmetry, or a length is not [`Rules::action_count`].
    pub fn apply_to_policy<T: Clone>(
        self,
        rules: Rules,
        policy: &[T],
        image: &mut [T],
    ) -> Result<(), SymmetryError> {
        self.check(rules)?;
        BufferError::check(policy.len(), rules.action_count())?;
        BufferError::check(image.len(), rules.action_count())?;
        // Under gravity the drops and the pops stand for a row each, which the mirror keeps.
        for (action, entry) in policy.iter().enumerate() {
            image[rules.index_of(self.map(rules, rules.cell_at(action)))].clone_from(entry);
        }
        Ok(())
    }

    fn check(self, rules: Rules) -> Result<(), SymmetryError> {
        if rules.symmetries().contains(&self) {
            Ok(())
        } else {
            Err(SymmetryError::NotASymmetry(self, rules))
        }
    }

    fn map(self, rules: Rules, Cell { row, col }: Cell) -> Cell {
        let (from_bottom, from_right) = ((rules.rows - 1).wrapping_sub(row), rules.cols - 1 - col);
        Cell::from(match self {
            Self::Identity => (row, col),
            Self::MirrorLeftRight => (row, from_right),
            Self::MirrorTopBottom => (from_bottom, col),
            Self::HalfTurn => (from_bottom, from_right),
            Self::TurnRight => (col, from_bottom),
            Self::TurnLeft => (from_right, row),
            Self::Transpose => (col, row),
            Self::AntiTranspose => (from_right, from_bottom),
        })
    }
}

impl Gomoku {
    /// A key that is equal for symmetric positions: the least [`key`](crate::Game::key) among
    /// this position's images. It reads the whole board for each.
    pub fn canonical_key(&self) -> u64 {
        self.symmetric_keys().fold(u64::MAX, u64::min)
    }

    /// The key of its image under each of the rules' symmetries.
    pub(crate) fn symmetric_keys(&self) -> impl Iterator<Item = u64> {
        let symmetries = self.rules.symmetries().iter();
        symmetries.map(|symmetry| self.key_under(|cell| symmetry.map(self.rules, cell)))
    }
}

/// Why a [`Symmetry`] could not be applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SymmetryError {
    /// It would change the board's shape or the direction of gravity.
    #[error("{0:?} is not a symmetry of {1}")]
    NotASymmetry(Symmetry, Rules),
    /// The board has no such cell.
    #[error("cell {0} is off the board")]
    OffBoard(Cell),
    /// An array does not have one entry per action.
    #[error(transparent)]
    Buffer(#[from] BufferError),
}

//! Which row game is played.

use super::cell::Cell;
use super::direction::Direction;
use crate::game::Player;

/// The rules of a row game: the board, the players, and what wins. Every value is valid.
///
/// Start from a preset or from [`Rules::new`], and change options with
/// [`to_builder`](Rules::to_builder). Rules also print and parse as a short name: see
/// [`from_str`](Rules#method.from_str).
///
/// ```
/// use reihe::{Gomoku, Rules};
///
/// let for_three = Rules::connect_four().to_builder().size(8, 10).players(3).build()?;
/// assert_eq!(for_three.to_string(), "connect-four:8x10:p=3");
/// assert_eq!("freestyle:20x20".parse(), Ok(Rules::freestyle().with_size(20, 20)?));
///
/// let mut game = Gomoku::with_rules(for_three);
/// game.drop_in(9)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) row_length: usize,
    pub(super) players: usize,
    pub(super) stones_per_turn: (usize, usize),
    pub(super) variant: Variant,
    pub(super) gravity: bool,
    pub(super) misere: bool,
    pub(super) edges: Edges,
    pub(super) popout: bool,
    pub(super) keep: Option<usize>,
}

/// Which runs of stones count as a row, and which fouls or captures there are. Below, n is the
/// [row length](Rules::row_length).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// n or more.
    Freestyle,
    /// Exactly n. A longer run is allowed and does nothing.
    Standard,
    /// Exactly five for Black, who may not play a [`Foul`](crate::Foul); five or more for White.
    Renju,
    /// Exactly n, unless opposing stones touch both ends. Gomocup's rule 9.
    Caro,
    /// As [`Caro`](Variant::Caro), but more than n always wins. Gomocup's rule 8.
    CaroOverline,
    /// Exactly five, and neither player may play a [double three](crate::Foul::DoubleThree).
    Omok,
    /// n or more, or ten captured stones. A stone captures two opposing ones that it encloses in a
    /// line with another of its own.
    Pente,
    /// As [`Pente`](Variant::Pente), but three are captured too, and it takes fifteen.
    Keryo,
}

/// Which edges of the board are joined, so that a row can run across them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// None.
    Open,
    /// The left and the right one.
    Cylinder,
    /// Both pairs, which makes a torus.
    Wrap,
}

impl Rules {
    /// The most rows, and the most columns, that a board can have.
    pub const MAX_SIDE: usize = 1024;
    /// The most players that a game can have.
    pub const MAX_PLAYERS: usize = 255;

    pub(super) const fn plain(rows: usize, cols: usize, row_length: usize) -> Self {
        Self {
            rows,
            cols,
            row_length,
            players: 2,
            stones_per_turn: (1, 1),
            variant: Variant::Freestyle,
            gravity: false,
            misere: false,
            edges: Edges::Open,
            popout: false,
            keep: None,
        }
    }

    pub(super) const fn five_in_a_row(variant: Variant) -> Self {
        Self {
            variant,
            ..Self::plain(15, 15, 5)
        }
    }

    /// Three in a row on 3×3.
    pub const fn tic_tac_toe() -> Self {
        Self::plain(3, 3, 3)
    }

    /// Four in a row on 6 rows and 7 columns, with gravity.
    pub const fn connect_four() -> Self {
        Self {
            gravity: true,
            ..Self::plain(6, 7, 4)
        }
    }

    /// Five or more in a row on 15×15.
    pub const fn freestyle() -> Self {
        Self::five_in_a_row(Variant::Freestyle)
    }

    /// Exactly five in a row on 15×15.
    pub const fn standard() -> Self {
        Self::five_in_a_row(Variant::Standard)
    }

    /// Renju on 15×15, without an opening procedure or passing.
    pub const fn renju() -> Self {
        Self::five_in_a_row(Variant::Renju)
    }

    /// Exactly five in a row on 15×15, not blocked at both ends.
    pub const fn caro() -> Self {
        Self::five_in_a_row(Variant::Caro)
    }

    /// Six or more in a row on 19×19, with one stone on the first turn and two on each later one.
    pub const fn connect6() -> Self {
        Self {
            stones_per_turn: (1, 2),
            ..Self::plain(19, 19, 6)
        }
    }

    /// Exactly five in a row on 15×15, with the double three forbidden to both.
    pub const fn omok() -> Self {
        Self::five_in_a_row(Variant::Omok)
    }

    /// Five or more in a row on 19×19, or five captured pairs.
    pub const fn pente() -> Self {
        Self {
            variant: Variant::Pente,
            ..Self::plain(19, 19, 5)
        }
    }

    /// Pente in which three stones are captured too, and fifteen win.
    pub const fn keryo() -> Self {
        Self {
            variant: Variant::Keryo,
            ..Self::pente()
        }
    }

    /// Connect Four in which a player may instead [pop](Rules::pop) an own disc from the bottom.
    pub const fn popout() -> Self {
        Self {
            popout: true,
            ..Self::connect_four()
        }
    }

    /// The number of rows, z.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns, s.
    #[inline]
    pub const fn cols(self) -> usize {
        self.cols
    }

    /// How many stones make a row, n.
    #[inline]
    pub const fn row_length(self) -> usize {
        self.row_length
    }

    /// The number of players, p.
    #[inline]
    pub const fn players(self) -> usize {
        self.players
    }

    /// Which runs count as a row.
    #[inline]
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Whether stones fall to the lowest free cell of their column.
    #[inline]
    pub const fn has_gravity(self) -> bool {
        self.gravity
    }

    /// Whether making a row loses.
    #[inline]
    pub const fn is_misere(self) -> bool {
        self.misere
    }

    /// The stones placed on the game's first turn, and on each later one.
    #[inline]
    pub const fn stones_per_turn(self) -> (usize, usize) {
        self.stones_per_turn
    }

    /// Which edges are joined.
    #[inline]
    pub const fn edges(self) -> Edges {
        self.edges
    }

    /// How many stones a player keeps on the board, if the oldest vanishes.
    #[inline]
    pub const fn keep(self) -> Option<usize> {
        self.keep
    }

    /// How many captured stones win, if stones are captured.
    #[inline]
    pub const fn captures_to_win(self) -> Option<usize> {
        match self.variant {
            Variant::Pente => Some(10),
            Variant::Keryo => Some(15),
            _ => None,
        }
    }

    /// Whether a player may pop a disc, as in PopOut.
    #[inline]
    pub const fn has_pops(self) -> bool {
        self.popout
    }

    /// The move that pulls the bottom disc out of a column: the cell just below the board, to which
    /// that disc goes. Its name is `^d` for column d.
    #[inline]
    pub const fn pop(self, col: usize) -> Cell {
        Cell::new(self.rows, col)
    }

    /// Whether the move is a [pop](Rules::pop) under these rules.
    #[inline]
    pub const fn is_pop(self, mv: Cell) -> bool {
        self.popout && mv.row == self.rows && mv.col < self.cols
    }

    /// Whether a move is on the board or a pop, and so may be legal in some position.
    #[inline]
    pub(crate) const fn has_move(self, mv: Cell) -> bool {
        self.contains(mv) || self.is_pop(mv)
    }

    /// Whether a stone can leave its cell again: by a capture, by a pop or by age.
    #[inline]
    pub(crate) const fn removes_stones(self) -> bool {
        self.captures_to_win().is_some() || self.allows_repetition()
    }

    /// Whether a position can come back.
    #[inline]
    pub(crate) const fn allows_repetition(self) -> bool {
        self.popout || self.keep.is_some()
    }

    #[inline]
    pub(crate) const fn has_fouls_for(self, player: Player) -> bool {
        matches!(
            (self.variant, player),
            (Variant::Renju, Player::FIRST) | (Variant::Omok, _)
        )
    }

    /// The cell so many steps away, across any joined edge. It may be off the board.
    #[inline]
    pub(crate) fn step(self, cell: Cell, direction: Direction, steps: isize) -> Cell {
        let Cell { row, col } = cell.step(direction, steps);
        let wrap = |at: usize, side: usize| (at as isize).rem_euclid(side as isize) as usize;
        match self.edges {
            Edges::Open => Cell::new(row, col),
            Edges::Cylinder => Cell::new(row, wrap(col, self.cols)),
            Edges::Wrap => Cell::new(wrap(row, self.rows), wrap(col, self.cols)),
        }
    }

    /// The cells after `cell` in a direction, up to an open edge or until the line closes.
    pub(crate) fn ray(self, cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
        let cells = (1..).map(move |steps| self.step(cell, direction, steps));
        cells.take_while(move |&next| next != cell && self.contains(next))
    }

    /// Whether the cell is on the board.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    #[inline]
    pub(crate) const fn cell_count(self) -> usize {
        self.rows * self.cols
    }

    /// Where a cell of the board is in the row-major grid.
    #[inline]
    pub(crate) const fn index_of(self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// The cell at an index of the row-major grid.
    #[inline]
    pub(crate) const fn cell_at(self, index: usize) -> Cell {
        // Both fit, and the narrower division is much quicker on many processors.
        let (index, cols) = (index as u32, self.cols as u32);
        Cell::new((index / cols) as usize, (index % cols) as usize)
    }

    /// Every cell, in reading order.
    pub(crate) fn all_cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell { row, col }))
    }

    /// The number of cells from `cell`, which counts, to the edge, even if that is joined.
    #[cfg(feature = "ai")]
    #[inline]
    pub(crate) fn room(self, cell: Cell, direction: Direction) -> usize {
        use core::hint::select_unpredictable;
        let along = |at: usize, side: usize, step: i8| {
            let room = select_unpredictable(step > 0, side - at, at + 1);
            select_unpredictable(step == 0, usize::MAX, room)
        };
        along(cell.row, self.rows, direction.down).min(along(cell.col, self.cols, direction.right))
    }
}

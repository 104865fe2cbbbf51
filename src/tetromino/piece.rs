//! The seven shapes, their rotations, and a shape at a position.

use core::fmt;

use super::grid::bit;

/// One of the seven shapes of four blocks. It displays as its letter.
///
/// ```
/// use reihe::tetromino::{Rotation, Tetromino};
///
/// // .#.
/// // ###
/// assert_eq!(Tetromino::T.cells(Rotation::Spawn), [(0, 1), (1, 0), (1, 1), (1, 2)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tetromino {
    /// Four in a line.
    I,
    /// A square.
    O,
    /// Three in a line, and one above the middle.
    T,
    /// Two pairs, the upper one further right.
    S,
    /// Two pairs, the upper one further left.
    Z,
    /// Three in a line, and one above the left end.
    J,
    /// Three in a line, and one above the right end.
    L,
}

impl Tetromino {
    /// Every shape.
    pub const ALL: [Self; 7] = [
        Self::I,
        Self::O,
        Self::T,
        Self::S,
        Self::Z,
        Self::J,
        Self::L,
    ];

    /// The side of the square box in which the shape turns: 4 for I, 2 for O and 3 for the rest.
    pub const fn box_size(self) -> usize {
        match self {
            Self::I => 4,
            Self::O => 2,
            _ => 3,
        }
    }

    /// The filled cells as `(row, col)` from the box's top left corner, in reading order.
    #[inline]
    pub fn cells(self, rotation: Rotation) -> [(i32, i32); 4] {
        SHAPES[self as usize][rotation as usize]
            .cells
            .map(|(row, col)| (row.into(), col.into()))
    }

    #[inline]
    pub(super) fn mask(self, rotation: Rotation) -> u16 {
        SHAPES[self as usize][rotation as usize].mask
    }

    pub(super) const fn letter(self) -> char {
        b"IOTSZJL"[self as usize] as char
    }
}

impl fmt::Display for Tetromino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// The filled cells of a box, as `(row, col)` in reading order and as bits.
struct Shape {
    cells: [(u8, u8); 4],
    mask: u16,
}

/// By tetromino, then by rotation.
static SHAPES: [[Shape; 4]; 7] = [
    rotations(&[b"....", b"####", b"....", b"...."]),
    rotations(&[b"##", b"##"]),
    rotations(&[b".#.", b"###", b"..."]),
    rotations(&[b".##", b"##.", b"..."]),
    rotations(&[b"##.", b".##", b"..."]),
    rotations(&[b"#..", b"###", b"..."]),
    rotations(&[b"..#", b"###", b"..."]),
];

const fn rotations<const N: usize>(picture: &[&[u8; N]; N]) -> [Shape; 4] {
    [
        turned(picture, 0),
        turned(picture, 1),
        turned(picture, 2),
        turned(picture, 3),
    ]
}

/// The shape in a picture of its box, after so many `turns` clockwise.
const fn turned<const N: usize>(picture: &[&[u8; N]; N], turns: usize) -> Shape {
    let (mut cells, mut mask) = ([(0, 0); 4], 0);
    let (mut cell, mut found) = (0, 0);
    while found < cells.len() {
        let (row, col) = (cell / N, cell % N);
        let source = match turns {
            0 => picture[row][col],
            1 => picture[N - 1 - col][row],
            2 => picture[N - 1 - row][N - 1 - col],
            _ => picture[col][N - 1 - row],
        };
        if source == b'#' {
            cells[found] = (row as u8, col as u8);
            mask |= bit(row, col);
            found += 1;
        }
        cell += 1;
    }
    Shape { cells, mask }
}

/// How far a piece has been turned since it appeared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rotation {
    /// As it appears, with its long side flat.
    #[default]
    Spawn,
    /// One turn clockwise.
    Right,
    /// Two turns either way.
    Half,
    /// One turn anticlockwise.
    Left,
}

impl Rotation {
    /// Every rotation, clockwise from [`Spawn`](Self::Spawn).
    pub const ALL: [Self; 4] = [Self::Spawn, Self::Right, Self::Half, Self::Left];

    /// The rotation after one more turn.
    #[must_use]
    pub const fn turned(self, turn: Turn) -> Self {
        let quarters = match turn {
            Turn::Clockwise => 1,
            Turn::Anticlockwise => 3,
        };
        Self::ALL[(self as usize + quarters) % 4]
    }
}

/// The direction of a quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// The top goes to the right.
    Clockwise,
    /// The top goes to the left.
    Anticlockwise,
}

/// A tetromino in a rotation at a position, which may be anywhere, on a field or off it.
///
/// ```
/// use reihe::tetromino::{Piece, Rotation, Tetromino};
///
/// // A flat I fills the second row of its box.
/// let piece = Piece::new(Tetromino::I, Rotation::Spawn, -1, 3);
/// assert_eq!(piece.cells(), [(0, 3), (0, 4), (0, 5), (0, 6)]);
/// assert_eq!(piece.shifted(2, -1).cells()[0], (2, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The shape.
    pub tetromino: Tetromino,
    /// How it is turned.
    pub rotation: Rotation,
    /// The top row of its box.
    pub row: i32,
    /// The leftmost column of its box.
    pub col: i32,
}

impl Piece {
    /// A piece whose box has its top left corner at `(row, col)`.
    #[inline]
    pub const fn new(tetromino: Tetromino, rotation: Rotation, row: i32, col: i32) -> Self {
        Self {
            tetromino,
            rotation,
            row,
            col,
        }
    }

    /// The filled cells as `(row, col)`, in reading order. They saturate at the ends of `i32`.
    #[inline]
    pub fn cells(self) -> [(i32, i32); 4] {
        let cells = self.tetromino.cells(self.rotation);
        cells.map(|(row, col)| (self.row.saturating_add(row), self.col.saturating_add(col)))
    }

    /// This piece so many `rows` further down and `cols` further right, whatever is in the way.
    #[inline]
    #[must_use]
    pub const fn shifted(self, rows: i32, cols: i32) -> Self {
        Self {
            row: self.row.saturating_add(rows),
            col: self.col.saturating_add(cols),
            ..self
        }
    }

    /// The lowest row that the piece fills.
    pub(super) fn bottom(self) -> i32 {
        let [.., (row, _)] = self.cells();
        row
    }
}

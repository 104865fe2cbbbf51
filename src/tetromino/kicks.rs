//! The wall kicks of the standard rotation system.

use super::{Piece, Tetromino, Turn};

/// The offsets of a clockwise turn out of each rotation. As in the published tables they are
/// `(x, y)`, with x to the right and y upward.
type Kicks = [[(i32, i32); 5]; 4];

const I_KICKS: Kicks = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];

const JLSTZ_KICKS: Kicks = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];

/// Where `piece` may stand after a turn, in the order in which the places are tried.
pub(super) fn candidates(piece: Piece, turn: Turn) -> impl Iterator<Item = Piece> {
    let rotation = piece.rotation.turned(turn);
    // An anticlockwise turn kicks the opposite way to the clockwise turn that it undoes.
    let (from, sign) = match turn {
        Turn::Clockwise => (piece.rotation, 1),
        Turn::Anticlockwise => (rotation, -1),
    };
    let offsets: &[_] = match piece.tetromino {
        Tetromino::O => &[(0, 0)],
        Tetromino::I => &I_KICKS[from as usize],
        _ => &JLSTZ_KICKS[from as usize],
    };
    let turned = Piece { rotation, ..piece };
    offsets
        .iter()
        .map(move |&(x, y)| turned.shifted(-y * sign, x * sign))
}

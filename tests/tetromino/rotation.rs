//! The 28 shapes and every wall kick.

use reihe::tetromino::{
    Piece, Playfield,
    Rotation::{self, Half, Left, Right, Spawn},
    Tetromino, Turn,
};

use crate::support::fill;

/// Each box in the order of `Rotation::ALL`, with a slash between its rows.
#[rustfmt::skip]
const PICTURES: [(Tetromino, &str); 7] = [
    (Tetromino::I, "..../####/..../....  ..#./..#./..#./..#.  ..../..../####/....  .#../.#../.#../.#.."),
    (Tetromino::O, "##/##  ##/##  ##/##  ##/##"),
    (Tetromino::T, ".#./###/...  .#./.##/.#.  .../###/.#.  .#./##./.#."),
    (Tetromino::S, ".##/##./...  .#./.##/..#  .../.##/##.  #../##./.#."),
    (Tetromino::Z, "##./.##/...  ..#/.##/.#.  .../##./.##  .#./##./#.."),
    (Tetromino::J, "#../###/...  .##/.#./.#.  .../###/..#  .#./.#./##."),
    (Tetromino::L, "..#/###/...  .#./.#./.##  .../###/#..  ##./.#./.#."),
];

/// A turn from one rotation to another, and its offsets with x to the right and y upward.
type KickRow = (Rotation, Rotation, [(i32, i32); 5]);

const JLSTZ_KICKS: [KickRow; 8] = [
    (Spawn, Right, [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)]),
    (Right, Spawn, [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)]),
    (Right, Half, [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)]),
    (Half, Right, [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)]),
    (Half, Left, [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)]),
    (Left, Half, [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)]),
    (Left, Spawn, [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)]),
    (Spawn, Left, [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)]),
];

const I_KICKS: [KickRow; 8] = [
    (Spawn, Right, [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)]),
    (Right, Spawn, [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)]),
    (Right, Half, [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)]),
    (Half, Right, [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)]),
    (Half, Left, [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)]),
    (Left, Half, [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)]),
    (Left, Spawn, [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)]),
    (Spawn, Left, [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)]),
];

#[test]
fn every_shape_is_the_standard_one() {
    for (tetromino, pictures) in PICTURES {
        let drawn = Rotation::ALL.map(|rotation| {
            let (cells, side) = (tetromino.cells(rotation), 0..tetromino.box_size() as i32);
            assert!(cells.is_sorted());
            let mark = |cell| if cells.contains(&cell) { '#' } else { '.' };
            let line = |row| String::from_iter(side.clone().map(|col| mark((row, col))));
            Vec::from_iter(side.clone().map(line)).join("/")
        });
        assert_eq!(drawn.join("  "), pictures);
        assert_eq!(tetromino.to_string(), format!("{tetromino:?}"));
    }
}

/// Frees every subset of the five places on a full field, and expects the first that fits.
fn check_kicks(tetromino: Tetromino, (from, to, offsets): KickRow) {
    let turn = match (from, to) {
        (Spawn, Right) | (Right, Half) | (Half, Left) | (Left, Spawn) => Turn::Clockwise,
        _ => Turn::Anticlockwise,
    };
    let places = offsets.map(|(x, y)| Piece::new(tetromino, to, 3 - y, 3 + x));
    for subset in 0..1 << places.len() {
        let chosen = (0..places.len()).filter(|index| subset >> index & 1 == 1);
        let free: Vec<_> = chosen.flat_map(|index| places[index].cells()).collect();
        let field = fill(Playfield::default(), |row, col| !free.contains(&(row, col)));
        let fits = |place: &Piece| place.cells().iter().all(|cell| free.contains(cell));
        assert_eq!(
            field.turned(Piece::new(tetromino, from, 3, 3), turn),
            places.into_iter().find(fits),
            "{tetromino} from {from:?} to {to:?} on\n{field}"
        );
    }
}

#[test]
fn every_kick_row_is_tried_in_order() {
    use Tetromino::{I, J, L, S, T, Z};
    for row in I_KICKS {
        check_kicks(I, row);
    }
    for tetromino in [J, L, S, T, Z] {
        for row in JLSTZ_KICKS {
            check_kicks(tetromino, row);
        }
    }
}

#[test]
fn the_fourth_kick_of_a_flat_i_goes_left_and_down() {
    let field = fill(Playfield::default(), |row, col| {
        row == 13 && [3, 5, 6].contains(&col)
    });
    let flat = Piece::new(Tetromino::I, Spawn, 13, 3);
    assert_eq!(flat.cells(), [(14, 3), (14, 4), (14, 5), (14, 6)]);
    let upright = field.turned(flat, Turn::Clockwise).unwrap();
    assert_eq!(upright.cells(), [(14, 3), (15, 3), (16, 3), (17, 3)]);
}

#[test]
fn the_square_turns_in_place_and_never_kicks() {
    let field = Playfield::default();
    let square = Piece::new(Tetromino::O, Spawn, 18, 0);
    assert_eq!(
        field.turned(square, Turn::Anticlockwise),
        Some(Piece {
            rotation: Left,
            ..square
        })
    );
    assert_eq!(
        field.turned(square.shifted(0, -1), Turn::Anticlockwise),
        None
    );
}

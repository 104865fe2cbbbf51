//! Sizes, the frame, collisions, locking and clearing.

use proptest::{collection::vec, prelude::*, sample::select};
use reihe::tetromino::{Piece, PlaceError, Playfield, Rotation, SizeError, Tetromino, Tile, Turn};

use crate::support::{config, fill, pieces};

/// A field as nested vectors without a frame, the hidden rows first.
#[derive(Clone, Debug)]
struct Oracle {
    hidden_rows: usize,
    filled: Vec<Vec<bool>>,
}

impl Oracle {
    fn tile(&self, row: i64, col: i64) -> Tile {
        let row = row + self.hidden_rows as i64;
        let (rows, cols) = (self.filled.len() as i64, self.filled[0].len() as i64);
        if row < 0 || row >= rows || col < 0 || col >= cols {
            Tile::Frame
        } else if self.filled[row as usize][col as usize] {
            Tile::Block(Tetromino::O)
        } else {
            Tile::Free
        }
    }

    fn collides(&self, piece: Piece) -> bool {
        let (top, left) = (i64::from(piece.row), i64::from(piece.col));
        let mut cells = piece.tetromino.cells(piece.rotation).into_iter();
        cells.any(|(row, col)| self.tile(top + i64::from(row), left + i64::from(col)) != Tile::Free)
    }

    fn field(&self) -> Playfield {
        let (rows, cols) = (self.filled.len() - self.hidden_rows, self.filled[0].len());
        let empty = Playfield::with_hidden_rows(rows, cols, self.hidden_rows).unwrap();
        fill(empty, |row, col| {
            self.tile(row.into(), col.into()) != Tile::Free
        })
    }
}

fn oracles(density: f64) -> impl Strategy<Value = Oracle> {
    (4..12usize, 4..12usize, 0..6usize).prop_flat_map(move |(rows, cols, hidden_rows)| {
        vec(vec(prop::bool::weighted(density), cols), rows + hidden_rows).prop_map(move |filled| {
            Oracle {
                hidden_rows,
                filled,
            }
        })
    })
}

fn places() -> impl Strategy<Value = i32> + Clone {
    prop_oneof![
        6 => -12..18,
        1 => any::<i32>(),
        1 => i32::MIN..i32::MIN + 12,
        1 => i32::MAX - 12..=i32::MAX,
    ]
}

proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn collision_matches_the_oracle_in_and_around_the_field(
        oracle in oracles(0.1),
        tetromino in select(&Tetromino::ALL),
        rotation in select(&Rotation::ALL),
    ) {
        let field = oracle.field();
        for row in -12..18 {
            for col in -7..18 {
                let piece = Piece::new(tetromino, rotation, row, col);
                prop_assert_eq!(field.collides(piece), oracle.collides(piece), "{:?}", piece);
                prop_assert_eq!(field.tile(row, col), oracle.tile(row.into(), col.into()));
            }
        }
    }

    #[test]
    fn every_call_takes_any_position(oracle in oracles(0.1), pieces in vec(pieces(places()), 64)) {
        let field = oracle.field();
        for piece in pieces {
            let collides = oracle.collides(piece);
            prop_assert_eq!(field.collides(piece), collides);

            let landing = field.landing(piece);
            let stop = (0..).find(|&rows| oracle.collides(piece.shifted(rows, 0))).unwrap();
            prop_assert_eq!(landing, (!collides).then(|| piece.shifted(stop - 1, 0)));

            for turn in [Turn::Clockwise, Turn::Anticlockwise] {
                prop_assert!(field.turned(piece, turn).is_none_or(|to| !oracle.collides(to)));
            }

            let mut locked = field.clone();
            prop_assert_eq!(locked.lock(piece).is_err(), collides);
            prop_assert_eq!(locked == field, collides);
        }
    }

    #[test]
    fn clearing_keeps_the_other_rows_in_order(mut oracle in oracles(0.85)) {
        let mut field = oracle.field();
        let (rows, cols) = (oracle.filled.len(), field.cols());
        oracle.filled.retain(|row| row.contains(&false));
        let full = rows - oracle.filled.len();
        oracle.filled.splice(..0, vec![vec![false; cols]; full]);

        prop_assert_eq!(field.full_rows().count(), full);
        prop_assert_eq!(field.clear_full_rows(), full);
        prop_assert_eq!(field, oracle.field());
    }
}

#[test]
fn the_default_is_20_high_and_10_wide_and_closed_at_the_top() {
    let field = Playfield::default();
    assert_eq!(
        (field.rows(), field.cols(), field.hidden_rows()),
        (20, 10, 0)
    );
    assert_eq!(field.tile(-1, 4), Tile::Frame);
    assert_eq!(Playfield::new(20, 10), Ok(field));
}

#[test]
fn sizes_outside_the_limits_are_refused() {
    for side in [0, 3, 1001, usize::MAX] {
        assert_eq!(Playfield::new(side, 10), Err(SizeError::Rows(side)));
        assert_eq!(Playfield::new(20, side), Err(SizeError::Cols(side)));
    }
    for hidden in [1001, usize::MAX] {
        assert_eq!(
            Playfield::with_hidden_rows(20, 10, hidden),
            Err(SizeError::HiddenRows(hidden))
        );
    }
    assert_eq!(
        SizeError::Cols(3).to_string(),
        "a playfield has 4 to 1000 columns, not 3"
    );
}

#[test]
fn the_largest_field_reaches_its_corners() {
    let field = Playfield::with_hidden_rows(1000, 1000, 1000).unwrap();
    let piece = Piece::new(Tetromino::O, Rotation::Spawn, -1000, 998);
    assert_eq!(field.landing(piece), Some(Piece { row: 998, ..piece }));
    assert!(field.collides(piece.shifted(-1, 0)) && field.collides(piece.shifted(0, 1)));
}

#[test]
fn the_empty_part_of_a_box_may_overhang_the_frame() {
    let field = Playfield::default();
    let upright = |row, col| Piece::new(Tetromino::I, Rotation::Right, row, col);
    let flat = |row, col| Piece::new(Tetromino::I, Rotation::Spawn, row, col);
    for piece in [upright(0, -2), upright(16, 7), flat(-1, 0), flat(18, 6)] {
        assert!(!field.collides(piece), "{piece:?}");
    }
    for piece in [upright(0, -3), upright(16, 8), flat(-2, 0), flat(19, 6)] {
        assert!(field.collides(piece), "{piece:?}");
    }
}

#[test]
fn a_refused_lock_names_the_cell() {
    let mut field = fill(Playfield::default(), |row, col| (row, col) == (6, 3));
    let square = |row, col| Piece::new(Tetromino::O, Rotation::Spawn, row, col);
    let mut refusal = |piece| field.lock(piece).unwrap_err().to_string();
    assert_eq!(
        refusal(square(5, 2)),
        "row 6, column 3 already holds a block"
    );
    assert_eq!(
        refusal(square(5, 9)),
        "row 5, column 10 is not inside the frame"
    );
}

#[test]
fn single_blocks_come_and_go_but_the_frame_stays() {
    let mut field = Playfield::default();
    field.set_block(19, 9, Some(Tetromino::Z)).unwrap();
    assert_eq!(Vec::from_iter(field.blocks()), [((19, 9), Tetromino::Z)]);
    field.set_block(19, 9, None).unwrap();
    for (row, col) in [(-1, 0), (20, 0), (0, -1), (0, 10), (i32::MIN, i32::MAX)] {
        assert_eq!(
            field.set_block(row, col, None),
            Err(PlaceError::Outside { row, col })
        );
    }
    assert_eq!(field, Playfield::default());
}

#[test]
fn hidden_rows_display_inside_the_frame() {
    let mut field = Playfield::with_hidden_rows(4, 4, 1).unwrap();
    field
        .lock(Piece::new(Tetromino::S, Rotation::Spawn, -1, 0))
        .unwrap();
    let lines = [
        "######", "# SS #", "#SS..#", "#....#", "#....#", "#....#", "######",
    ];
    assert_eq!(field.to_string(), lines.join("\n"));
}

//! The collision test beside the literal loop over a piece's box on nested vectors.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use reihe::tetromino::{Piece, Playfield, Rotation, Tetromino, Tile};

const QUERIES: usize = 65_536;

/// The textbook playfield: a vector of rows, the frame included, and a grid for every box.
struct Literal {
    filled: Vec<Vec<bool>>,
    boxes: [[Vec<Vec<bool>>; 4]; 7],
}

impl Literal {
    fn new(field: &Playfield) -> Self {
        let filled = grid(field.rows() + 2, field.cols() + 2, |row, col| {
            field.tile(row - 1, col - 1) != Tile::Free
        });
        let boxes = Tetromino::ALL.map(|tetromino| {
            let size = tetromino.box_size();
            Rotation::ALL.map(|rotation| {
                grid(size, size, |row, col| {
                    tetromino.cells(rotation).contains(&(row, col))
                })
            })
        });
        Self { filled, boxes }
    }

    fn collides(&self, piece: Piece) -> bool {
        let shape = &self.boxes[piece.tetromino as usize][piece.rotation as usize];
        for (row, line) in (piece.row + 1..).zip(shape) {
            for (col, &block) in (piece.col + 1..).zip(line) {
                if block && self.is_filled(row, col) {
                    return true;
                }
            }
        }
        false
    }

    fn is_filled(&self, row: i32, col: i32) -> bool {
        let cell = self
            .filled
            .get(row as usize)
            .and_then(|line| line.get(col as usize));
        cell.is_none_or(|&filled| filled)
    }
}

fn grid(rows: usize, cols: usize, cell: impl Fn(i32, i32) -> bool) -> Vec<Vec<bool>> {
    let line = |row| (0..cols as i32).map(|col| cell(row, col)).collect();
    (0..rows as i32).map(line).collect()
}

/// The default field, with seven cells in ten filled in the lowest `height` rows.
fn stack(height: i32, rng: &mut Xoshiro256PlusPlus) -> Playfield {
    let mut field = Playfield::default();
    for row in 20 - height..20 {
        for col in 0..10 {
            let block = rng.random_ratio(7, 10).then_some(Tetromino::O);
            field.set_block(row, col, block).unwrap();
        }
    }
    field
}

/// Any piece, from just over the frame on one side to just over it on the other.
fn query(rng: &mut Xoshiro256PlusPlus) -> Piece {
    Piece::new(
        Tetromino::ALL[rng.random_range(0..7)],
        Rotation::ALL[rng.random_range(0..4)],
        rng.random_range(-2..20),
        rng.random_range(-2..10),
    )
}

fn hits(queries: &[Piece], collides: impl Fn(Piece) -> bool) -> usize {
    black_box(queries)
        .iter()
        .filter(|&&piece| collides(piece))
        .count()
}

fn collision(criterion: &mut Criterion) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let queries: Vec<_> = (0..QUERIES).map(|_| query(&mut rng)).collect();
    for (name, height) in [("empty", 0), ("half", 10), ("full", 20)] {
        let field = black_box(stack(height, &mut rng));
        let literal = black_box(Literal::new(&field));
        assert!(
            queries
                .iter()
                .all(|&piece| field.collides(piece) == literal.collides(piece))
        );

        let mut group = criterion.benchmark_group(format!("collision/{name}"));
        group.throughput(Throughput::Elements(QUERIES as u64));
        group.bench_function("reihe", |b| {
            b.iter(|| hits(&queries, |piece| field.collides(piece)));
        });
        group.bench_function("literal", |b| {
            b.iter(|| hits(&queries, |piece| literal.collides(piece)));
        });
        group.finish();
    }
}

criterion_group!(benches, collision);
criterion_main!(benches);

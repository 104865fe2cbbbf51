//! What the rules cost on top of the move generator, and how fast PGN is read and written.
//!
//!     cargo bench --features chess --bench chess

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use reihe::{
    Game,
    chess::{
        Chess, Position,
        pgn::{self, Record},
    },
};

/// A name, a FEN, a depth and the number of leaves.
const PERFTS: [(&str, &str, u32, u64); 2] = [
    (
        "start",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        5,
        4_865_609,
    ),
    (
        "kiwipete",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        4,
        4_085_603,
    ),
];

// All three count by playing every leaf, which `black_box` keeps from being optimised away.

fn perft_bare(board: &cozy_chess::Board, depth: u32) -> u64 {
    if depth == 0 {
        black_box(board);
        return 1;
    }
    let mut leaves = 0;
    board.generate_moves(|moves| {
        for mv in moves {
            let mut child = board.clone();
            child.play_unchecked(mv);
            leaves += perft_bare(&child, depth - 1);
        }
        false
    });
    leaves
}

fn perft_position(position: &Position, depth: u32) -> u64 {
    if depth == 0 {
        black_box(position);
        return 1;
    }
    let leaves = position.legal_moves().map(|mv| {
        let mut child = position.clone();
        child.play(mv).unwrap();
        perft_position(&child, depth - 1)
    });
    leaves.sum()
}

fn perft_game(game: &mut impl Game, depth: u32) -> u64 {
    if depth == 0 {
        black_box(game);
        return 1;
    }
    let moves: Vec<_> = game.legal_moves().collect();
    let mut leaves = 0;
    for mv in moves {
        game.play(mv).unwrap();
        leaves += perft_game(game, depth - 1);
        game.undo();
    }
    leaves
}

fn perft(criterion: &mut Criterion) {
    for (name, fen, depth, leaves) in PERFTS {
        let board = fen.parse().unwrap();
        let position = fen.parse().unwrap();
        let mut game = Chess::from_fen(fen).unwrap();
        let mut group = criterion.benchmark_group(format!("perft/{name}"));
        group
            .sample_size(10)
            .throughput(Throughput::Elements(leaves));
        group.bench_function("cozy-chess", |b| {
            b.iter(|| assert_eq!(perft_bare(&board, depth), leaves));
        });
        group.bench_function("Position", |b| {
            b.iter(|| assert_eq!(perft_position(&position, depth), leaves));
        });
        group.bench_function("Game", |b| {
            b.iter(|| assert_eq!(perft_game(&mut game, depth), leaves));
        });
    }
}

fn random_record(rng: &mut Xoshiro256PlusPlus) -> Record {
    let mut game = Chess::new();
    while game.outcome().is_none() && game.history().len() < 80 {
        let index = rng.random_range(0..game.legal_move_count());
        game.play(game.nth_legal_move(index).unwrap()).unwrap();
    }
    Record::from(&game)
}

fn records(criterion: &mut Criterion) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let records: Vec<_> = (0..200).map(|_| random_record(&mut rng)).collect();
    let write = || records.iter().map(Record::to_string).collect::<String>();
    let text = write();
    let plies: usize = records.iter().map(|record| record.moves().len()).sum();
    let read = || {
        pgn::read(&text)
            .map(|game| game.unwrap().moves().len())
            .sum::<usize>()
    };

    let mut group = criterion.benchmark_group("pgn");
    group
        .sample_size(20)
        .throughput(Throughput::Elements(plies as u64));
    group.bench_function("read", |b| b.iter(|| assert_eq!(read(), plies)));
    group.bench_function("write", |b| b.iter(write));
}

criterion_group!(benches, perft, records);
criterion_main!(benches);

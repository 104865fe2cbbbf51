//! Chess through its public API.
#![cfg(feature = "chess")]

#[cfg(feature = "ai")]
#[path = "../common/mod.rs"]
mod common;

mod corpus;
mod endings;
#[cfg(feature = "ai")]
mod engine;
mod fen;
#[cfg(feature = "ai")]
mod levels;
mod moves;
mod perft;
mod pgn_faults;
mod pgn_reading;
mod pgn_trees;
mod pgn_writing;
mod properties;
mod san;
#[cfg(feature = "serde")]
mod saves;

use reihe::chess::{
    Chess, Move, Position, Square,
    pgn::{self, Record},
};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[track_caller]
fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

#[track_caller]
fn square(name: &str) -> Square {
    name.parse().unwrap()
}

#[track_caller]
fn uci(text: &str) -> Move {
    text.parse().unwrap()
}

/// The game after `moves`, which are in SAN with spaces between them.
#[track_caller]
fn played(fen: &str, moves: &str) -> Chess {
    let mut game = Chess::from_fen(fen).unwrap();
    for san in moves.split_whitespace() {
        game.play_san(san).unwrap();
    }
    game
}

#[track_caller]
fn records(text: &str) -> Vec<Record> {
    pgn::read(text).collect::<Result<_, _>>().unwrap()
}

#[track_caller]
fn only_record(text: &str) -> Record {
    let [record] = records(text).try_into().unwrap();
    record
}

/// A record's moves in SAN with spaces between them.
fn sans(record: &Record) -> String {
    let moves: Vec<_> = record.move_list().map(|mv| mv.san).collect();
    moves.join(" ")
}

//! A tapered evaluation: each term has one weight for the middlegame and one for the endgame, and
//! the material that is left says how much each counts. `tools` fits them.

use alloc::{vec, vec::Vec};

use cozy_chess::{BitBoard, Board, Color, Piece};

use super::{
    endgame,
    material::{FULL_PHASE, phase},
    terms::{activity, layout::TERMS, structure},
};
use crate::{ai::search::Value, hash::mix};

const CACHED_STRUCTURES: usize = 1 << 12;
const CACHED_VALUES: usize = 1 << 15;

/// The middlegame's and the endgame's weight of each term, as little-endian `i16`.
const BYTES: &[u8; 4 * TERMS] = include_bytes!("weights.bin");

/// Both weights of a term in one number, the endgame's above, so that one product serves both.
const PACKED: [i32; TERMS] = {
    let (mut packed, mut term) = ([0; TERMS], 0);
    while term < TERMS {
        packed[term] = ((weight(2 * term + 1) as i32) << 16) + weight(2 * term) as i32;
        term += 1;
    }
    packed
};

const fn weight(index: usize) -> i16 {
    i16::from_le_bytes([BYTES[2 * index], BYTES[2 * index + 1]])
}

/// What the position is worth to the side to move.
pub(super) fn evaluate(board: &Board) -> Value {
    evaluate_with(board, Structure::of(board))
}

/// What the pawns and the kings are worth to White.
#[derive(Clone, Copy, Default)]
struct Structure {
    sum: i32,
    passed: BitBoard,
}

impl Structure {
    fn of(board: &Board) -> Self {
        let mut sum = 0;
        let passed = structure(board, |term, count| sum += count * PACKED[term]);
        Self { sum, passed }
    }
}

/// Recent structures and evaluations, each with its key.
#[derive(Clone)]
pub(super) struct EvalCache {
    structures: Vec<(u64, Structure)>,
    values: Vec<(u32, Value)>,
}

impl Default for EvalCache {
    fn default() -> Self {
        Self {
            structures: vec![Default::default(); CACHED_STRUCTURES],
            values: vec![Default::default(); CACHED_VALUES],
        }
    }
}

impl EvalCache {
    /// The same as [`evaluate`].
    pub(super) fn evaluate(&mut self, board: &Board) -> Value {
        let (place, check) = (
            board.hash() as usize % CACHED_VALUES,
            (board.hash() >> 32) as u32,
        );
        if self.values[place].0 != check {
            self.values[place] = (check, evaluate_with(board, self.structure(board)));
        }
        self.values[place].1
    }

    fn structure(&mut self, board: &Board) -> Structure {
        let (pawns, kings) = (board.pieces(Piece::Pawn), board.pieces(Piece::King));
        let white = (pawns | kings) & board.colors(Color::White);
        let key = mix(mix(pawns.0) ^ kings.0) ^ mix(!white.0);
        let slot = &mut self.structures[key as usize % CACHED_STRUCTURES];
        if slot.0 != key {
            *slot = (key, Structure::of(board));
        }
        slot.1
    }
}

fn evaluate_with(board: &Board, structure: Structure) -> Value {
    let mut sum = sign_of_white(board) * structure.sum;
    activity(board, structure.passed, |term, count| {
        sum += count * PACKED[term];
    });
    let middlegame = i32::from(sum as i16);
    let (ending, phase) = ((sum - middlegame) >> 16, phase(board));
    let value = (middlegame * phase + ending * (FULL_PHASE - phase)) / FULL_PHASE;
    endgame::adjust(board, value)
}

/// 1 if White is to move, and else -1.
pub(super) fn sign_of_white(board: &Board) -> i32 {
    if board.side_to_move() == Color::White {
        1
    } else {
        -1
    }
}

#[test]
fn the_cache_gives_what_a_fresh_evaluation_does() {
    use crate::{Game, ai::Random, chess::Chess};

    let mut cache = EvalCache::default();
    // Each game is played twice, so that whole positions come again.
    for seed in (0..20).flat_map(|seed| [seed; 2]) {
        let (mut game, mut random) = (Chess::new(), Random::new(seed));
        while let Some(mv) = random.choose(&game) {
            game.play(mv).unwrap();
            let board = game.position().board();
            assert_eq!(cache.evaluate(board), evaluate(board), "{board}");
        }
    }
}

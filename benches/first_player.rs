//! Whether Hard ever lets Connect Four's first-player win slip, and how long it thinks.
//!
//!     cargo bench --bench first_player

use std::time::{Duration, Instant};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedMutRandom};
use reihe::{
    Game, Gomoku, Level, Player, Rules,
    ai::{Limits, Playable, Score},
};

const GAMES_PER_RIVAL: u64 = 50;

/// For each of its moves a rival draws one of its levels.
const RIVALS: [&[Level]; 4] = [
    &[Level::Easy],
    &[Level::Medium],
    &[Level::Hard],
    &[Level::Easy, Level::Medium, Level::Hard],
];

#[derive(Default)]
struct Tally {
    wins: u64,
    unproven_moves: u64,
    slowest: Duration,
}

fn main() {
    for levels in RIVALS {
        let mut tally = Tally::default();
        for seed in 0..GAMES_PER_RIVAL {
            play(levels, seed, &mut tally);
        }
        println!(
            "against {levels:?}: {} wins in {GAMES_PER_RIVAL} games, {} moves without a proof, \
             slowest move {:.0?}",
            tally.wins, tally.unproven_moves, tally.slowest
        );
    }
}

fn play(levels: &[Level], seed: u64, tally: &mut Tally) {
    let mut game = Gomoku::with_rules(Rules::connect_four());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut hard = game.computer(Level::Hard, seed);
    let mut rivals = Vec::from_iter(levels.iter().map(|&level| game.computer(level, seed)));
    while game.outcome().is_none() {
        let report = if game.to_move() == Player::FIRST {
            let start = Instant::now();
            let report = hard.search(&game, &Limits::none()).unwrap();
            tally.slowest = tally.slowest.max(start.elapsed());
            tally.unproven_moves += u64::from(!matches!(report.score, Score::Win { .. }));
            report
        } else {
            let rival = rivals.choose_mut(&mut rng).unwrap();
            rival.search(&game, &Limits::none()).unwrap()
        };
        game.play(report.best).unwrap();
    }
    let winner = game.outcome().and_then(|outcome| outcome.winner());
    tally.wins += u64::from(winner == Some(Player::FIRST));
}

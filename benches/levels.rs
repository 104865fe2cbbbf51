//! How each level fares against the one below it, and how long it thinks.
//!
//!     cargo bench --bench levels [-- RULES...]

use std::{
    collections::HashSet,
    env,
    time::{Duration, Instant},
};

use reihe::{
    Game, Gomoku, Level, Player, Rules,
    ai::{Limits, Playable},
};

const GAMES: usize = 100;

fn main() {
    // Cargo adds `--bench` to the arguments.
    let arguments = env::args().skip(1).filter(|it| !it.starts_with('-'));
    let mut names: Vec<_> = arguments.collect();
    if names.is_empty() {
        names = ["connect-four", "freestyle"].map(String::from).into();
    }
    for name in names {
        let rules = name.parse().unwrap_or_else(|error| panic!("{error}"));
        for pair in [Level::Easy, Level::Medium, Level::Hard].windows(2) {
            pairing(rules, pair[1], pair[0]);
        }
    }
}

/// Plays until there are `GAMES` distinct games, in half of which `stronger` began.
fn pairing(rules: Rules, stronger: Level, weaker: Level) {
    let (mut played, mut slowest) = (HashSet::new(), Duration::ZERO);
    let (mut wins, mut draws, mut losses) = (0, 0, 0);
    // Small boards run out of distinct games.
    for seed in 0..10 * GAMES as u64 {
        let seat = [Player::FIRST, Player::SECOND][played.len() % 2];
        let mut game = Gomoku::with_rules(rules);
        let mut ours = game.computer(stronger, 2 * seed);
        let mut theirs = game.computer(weaker, 2 * seed + 1);
        while game.outcome().is_none() {
            let (start, is_ours) = (Instant::now(), game.to_move() == seat);
            let computer = if is_ours { &mut ours } else { &mut theirs };
            let report = computer.search(&game, &Limits::none()).unwrap();
            if is_ours {
                slowest = slowest.max(start.elapsed());
            }
            game.play(report.best).unwrap();
        }
        if played.insert(Vec::from_iter(game.history())) {
            match game.outcome().and_then(|outcome| outcome.winner()) {
                Some(winner) if winner == seat => wins += 1,
                Some(_) => losses += 1,
                None => draws += 1,
            }
        }
        if played.len() == GAMES {
            break;
        }
    }
    let percent = 100.0 * (wins as f64 + draws as f64 / 2.0) / played.len() as f64;
    println!(
        "{rules}, {stronger} against {weaker}: +{wins} ={draws} -{losses}, {percent:.1}%, \
         slowest move {slowest:.1?}"
    );
}

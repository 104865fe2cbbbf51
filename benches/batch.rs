//! Steps of a `Batch` on one thread and on two, with planes of `f32`. Drawing the moves is not timed.

use std::time::{Duration, Instant};

use reihe::{Batch, Buffers, Learnable, Rules, ai::Random};

const ROUNDS: usize = 9;
const ROUND: Duration = Duration::from_millis(40);

/// Nanoseconds for a step of one game. The actions are drawn beforehand, from a batch that plays alike.
fn time(rules: Rules, games: usize, threads: usize) -> f64 {
    let mut batch = Batch::new(rules, games).unwrap().threads(threads);
    let mut out = Buffers {
        planes: &mut vec![0.0_f32; games * rules.planes_len()],
        masks: &mut vec![false; games * rules.action_count()],
        rewards: &mut vec![0.0; games * rules.players()],
        ends: &mut vec![false; games],
    };
    let (mut random, mut script, start) = (Random::new(1), Vec::new(), Instant::now());
    while script.len() < 30 || start.elapsed() < ROUND {
        let action = |game| Learnable::action_of(game, random.choose(game).unwrap());
        script.push(Vec::from_iter(batch.games().iter().map(action)));
        batch.step(&script[script.len() - 1], &mut out).unwrap();
    }
    let rounds = (0..ROUNDS).map(|_| {
        batch.reset(&mut out).unwrap();
        let start = Instant::now();
        script
            .iter()
            .for_each(|actions| batch.step(actions, &mut out).unwrap());
        start.elapsed().as_nanos() as f64 / (script.len() * games) as f64
    });
    rounds.fold(f64::INFINITY, f64::min)
}

fn main() {
    for rules in [Rules::connect_four(), Rules::freestyle()] {
        for games in [256, 1024, 4096, 16_384] {
            let [one, two] = [1, 2].map(|threads| time(rules, games, threads));
            println!(
                "{rules}, {games} games: {one:.1} ns on one thread, {two:.1} ns on two, {:.2}x",
                one / two
            );
        }
    }
}

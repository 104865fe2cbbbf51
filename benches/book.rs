//! How long an analysis board waits for the exact score of every column of Connect Four.
//!
//!     REIHE_CORPUS=DIR cargo bench --features book --bench book [-- POSITIONS]
//!
//! It times so many random positions for each number of stones, 200 unless told, and as many lines
//! of each of Pascal Pons's opening sets. The table is emptied before each, off the clock.

use std::{env, fs, path::Path, time::Instant};

use reihe::{
    Game, Gomoku, Rules,
    ai::{Limits, Random, Solver},
};

fn main() {
    // Cargo adds `--bench` to the arguments.
    let argument = env::args().skip(1).find(|it| !it.starts_with('-'));
    let count = argument.map_or(200, |it| it.parse().expect("a number of positions"));
    let (mut solver, mut random) = (Solver::new(), Random::new(1));
    for stones in 8..=13 {
        let games = (0..).map(|_| {
            let mut game = Gomoku::with_rules(Rules::connect_four());
            for _ in 0..stones {
                game.play(random.choose(&game)?).ok()?;
            }
            game.outcome().is_none().then_some(game)
        });
        time(
            &format!("{stones} stones"),
            &mut solver,
            games.flatten().take(count),
        );
    }
    let Some(corpus) = env::var_os("REIHE_CORPUS") else {
        return println!("REIHE_CORPUS names no folder, so the test sets are not timed");
    };
    for name in ["Test_L1_R1", "Test_L1_R2", "Test_L1_R3"] {
        let text = fs::read_to_string(Path::new(&corpus).join("connect-four").join(name)).unwrap();
        let games = text.lines().take(count).map(|line| {
            let mut game = Gomoku::with_rules(Rules::connect_four());
            for digit in line.bytes().take_while(u8::is_ascii_digit) {
                game.drop_in(usize::from(digit - b'1')).unwrap();
            }
            game
        });
        time(name, &mut solver, games);
    }
}

fn time(name: &str, solver: &mut Solver, games: impl Iterator<Item = Gomoku>) {
    let millis = |game| {
        solver.clear();
        let start = Instant::now();
        let scores = solver.score_moves(&game, &Limits::none()).unwrap();
        assert!(scores.iter().all(|(_, score)| score.is_proven()));
        start.elapsed().as_secs_f64() * 1000.0
    };
    let times: Vec<_> = games.map(millis).collect();
    println!(
        "{name}: mean {:.1} ms, slowest {:.0} ms, {} of {} over a second",
        times.iter().sum::<f64>() / times.len() as f64,
        times.iter().copied().fold(0.0, f64::max),
        times.iter().filter(|&&time| time > 1000.0).count(),
        times.len(),
    );
}

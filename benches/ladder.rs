//! How each numbered level fares against the one below it, and how long it thinks.
//!
//!     cargo bench --features chess --bench ladder -- GAMES FROM TO RULES...
//!
//! plays so many games for each of the levels FROM to TO, in `chess` or under the named rules. The
//! two levels share the seats in every possible way in turn. Below level 1 is Easy.

use std::{
    env,
    time::{Duration, Instant},
};

use reihe::{
    Gomoku, Level, Reason,
    ai::Playable,
    chess::Chess,
    play::{Match, Seat},
};

fn main() {
    // Cargo adds `--bench` to the arguments.
    let mut arguments = env::args().skip(1).filter(|it| !it.starts_with('-'));
    let [games, from, to] = [200, 1, 10].map(|usual| {
        let number = arguments.next().map(|it| it.parse());
        number.unwrap_or(Ok(usual)).expect("GAMES FROM TO RULES...")
    });
    let mut names: Vec<_> = arguments.collect();
    if names.is_empty() {
        names = Vec::from(["connect-four", "freestyle", "renju", "chess"].map(String::from));
    }
    let steps = [&[Level::Easy], &Level::LADDER[..]].concat();
    for name in names {
        for pair in steps[from - 1..=to].windows(2) {
            print!("{name}, {} against {}: ", pair[1], pair[0]);
            if name == "chess" {
                pairing(&Chess::new(), pair[1], pair[0], games);
            } else {
                let rules = name.parse().unwrap_or_else(|error| panic!("{error}"));
                pairing(&Gomoku::with_rules(rules), pair[1], pair[0], games);
            }
        }
    }
}

fn pairing<G: Playable>(start: &G, stronger: Level, weaker: Level, games: usize) {
    let (players, mut times) = (start.players(), Vec::new());
    let (mut wins, mut draws) = (0, 0);
    for index in 0..games {
        // A bit for each seat, neither all set nor all clear.
        let seating = 1 + index % ((1 << players) - 2);
        let level = |seat: usize| {
            if seating >> seat & 1 == 1 {
                stronger
            } else {
                weaker
            }
        };
        let seats = (0..players).map(level).map(Seat::computer);
        let table = Match::new(start.clone(), seats).unwrap();
        let mut table = table.with_seed(index as u64);
        while let Some(level) = table.status().computer_to_move
            && (table.game().claimable_draw() == Some(Reason::FullBoard)
                || table.claim_draw().is_err())
        {
            let began = Instant::now();
            table.play_computer().unwrap();
            times.extend((level == stronger).then(|| began.elapsed()));
        }
        match table.game().outcome().and_then(|it| it.winner()) {
            Some(winner) => wins += seating >> winner.index() & 1,
            None => draws += 1,
        }
    }
    let score = (wins as f64 + draws as f64 / 2.0) / games as f64;
    let elo = 400.0 * (score / (1.0 - score)).log10();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    println!(
        "+{wins} ={draws} -{}, {:.1}%, {elo:+.0} Elo; a move takes {mean:.1?}, at most {:.1?}",
        games - wins - draws,
        100.0 * score,
        times.iter().max().unwrap(),
    );
}

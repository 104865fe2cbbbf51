//! `Match`.

#[path = "../common/mod.rs"]
mod common;

mod clocks;
#[cfg(feature = "ai")]
mod computers;
mod many_seats;
#[cfg(feature = "serde")]
mod model;
mod records;
mod rounds;
#[cfg(feature = "serde")]
mod saves;
mod seats;
mod server;
#[cfg(feature = "serde")]
mod snapshot;
mod thinking_time;
mod words;

use std::time::Duration;

use reihe::{
    Gomoku,
    play::{Match, Seat},
    tournament::Contest,
};

/// A match between humans after these moves.
fn humans(name: &str, moves: &[(usize, usize)]) -> Match<Gomoku> {
    let game = common::played(name, &[]);
    let seats = vec![Seat::human(); game.rules().players()];
    let mut table = Match::new(game, seats).unwrap();
    play_all(&mut table, moves);
    table
}

fn play_all(table: &mut Match<Gomoku>, moves: &[(usize, usize)]) {
    for &mv in moves {
        table.play(mv.into()).unwrap();
    }
}

fn a_and_b() -> [Seat; 2] {
    ["A", "B"].map(|name| Seat::human().with_name(name))
}

/// A match with 60 s and an increment of 5 s after these actions, each of which took a second.
fn contest(rules: &str, opening: &str, actions: &[&str]) -> Match<Contest> {
    let game = Contest::new(common::rules(rules), opening.parse().unwrap()).unwrap();
    let (table, second) = (Match::new(game, a_and_b()), Duration::from_secs(1));
    let mut table = table.unwrap().with_clocks(60 * second, 5 * second).unwrap();
    for text in actions {
        let action = table.advance(second).game.parse_action(text).unwrap();
        table.play(action).unwrap();
    }
    table
}

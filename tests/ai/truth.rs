//! The true worth of small positions, by trying everything.

use std::collections::HashMap;

use reihe::{Game, Gomoku, Player, ai::Score};

use crate::common::{Dice, rules};

/// What each legal move is worth to the mover if all others play against them.
pub fn true_scores<G: Game>(game: &G) -> Vec<(G::Move, Score)> {
    scores(&mut game.clone(), game.to_move(), &mut HashMap::new())
}

fn scores<G: Game>(
    game: &mut G,
    hero: Player,
    known: &mut HashMap<u64, Score>,
) -> Vec<(G::Move, Score)> {
    let moves: Vec<_> = game.legal_moves().collect();
    let score_of = |mv| {
        game.play(mv).unwrap();
        let score = match score(game, hero, known) {
            Score::Win { plies } => Score::Win { plies: plies + 1 },
            Score::Loss { plies } => Score::Loss { plies: plies + 1 },
            draw => draw,
        };
        game.undo();
        (mv, score)
    };
    moves.into_iter().map(score_of).collect()
}

fn score(game: &mut impl Game, hero: Player, known: &mut HashMap<u64, Score>) -> Score {
    match game.outcome().map(|outcome| outcome.winner()) {
        Some(Some(winner)) if winner == hero => return Score::Win { plies: 0 },
        Some(Some(_)) => return Score::Loss { plies: 0 },
        Some(None) => return Score::Draw,
        None if known.contains_key(&game.key()) => return known[&game.key()],
        None => {}
    }
    let scores = scores(game, hero, known)
        .into_iter()
        .map(|(_, score)| score);
    let best = if game.to_move() == hero {
        scores.max()
    } else {
        scores.min()
    }
    .unwrap();
    known.insert(game.key(), best);
    best
}

/// Running games of every kind with at most nine free cells.
pub fn endgames() -> impl Iterator<Item = Gomoku> {
    let names = [
        "tic-tac-toe",
        "tic-tac-toe:3x4",
        "tic-tac-toe:3x4:misere",
        "tic-tac-toe:4x4:p=3",
        "tic-tac-toe:2x4:p=1",
        "connect-four:4x5",
        "connect-four:4x4:n=3:p=3",
        "standard:2x7:n=3",
        "caro:2x7:n=3",
        "caro-overline:2x8:n=3",
        "renju:2x9",
        "connect6:4x4:n=4",
        "connect6:3x4:n=3:misere",
    ];
    let games = (0..).zip(names.map(rules).repeat(25)).map(|(seed, rules)| {
        let mut game = Gomoku::with_rules(rules);
        let moves = game.cells().len().saturating_sub(9) + seed as usize % 4;
        Dice::new(seed).play(&mut game, moves);
        game
    });
    games.filter(|game| game.outcome().is_none())
}

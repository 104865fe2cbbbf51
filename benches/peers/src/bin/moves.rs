//! Counting, moving and random playouts against the literal walk and the crate board-game.

use std::hint::black_box;

use board_game::{
    board::Board,
    games::{connect4::Connect4, ttt::TTTBoard},
    util::coord::Coord3,
};
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::SliceRandom};
use reihe::{Cell, Game, Gomoku, Rules};
use reihe_peers::{literal::Literal, race, report};

/// Far more than a branch predictor can learn by heart.
const SAMPLES: usize = 1 << 17;

fn main() {
    counting();
    let small = Rules::tic_tac_toe();
    against_board_game::<TTTBoard>("3x3", small, |cell| {
        Coord3::from_xy(cell.col as u8, cell.row as u8)
    });
    against_board_game::<Connect4>("6x7", Rules::connect_four(), |cell| cell.col as u8);
    large_boards();
}

fn counting() {
    let mut rng = SmallRng::seed_from_u64(1);
    // No line holds a row of 16, so the game does not end before the board is half full.
    let mut game = Gomoku::new(15, 15, 16, 2).unwrap();
    let mut literal = Literal::new(15, 15, 16, 2);
    for _ in 0..225 / 2 {
        let cell = random_move(&game, &mut rng).unwrap();
        game.play(cell).unwrap();
        literal.setze(cell.row, cell.col).unwrap();
    }
    let steps = [(0, 1), (1, 0), (1, 1), (-1, 1)].map(|(i, j)| [(i, j), (-i, -j)]);
    let stones: Vec<_> = game.history().collect();
    let free: Vec<_> = game.legal_moves().collect();
    for (job, cells) in [("zaehle on stones", stones), ("zaehle on free cells", free)] {
        let queries: Vec<(Cell, (i32, i32))> = (0..SAMPLES)
            .map(|_| {
                let step = steps.as_flattened().choose(&mut rng);
                (*cells.choose(&mut rng).unwrap(), *step.unwrap())
            })
            .collect();
        let (mut our_sum, mut their_sum) = (0, 0);
        let [ours, theirs] = race([
            &mut || {
                let counts = black_box(&queries).iter();
                let counts = counts.map(|&(at, (i, j))| game.zaehle(at.row, at.col, i, j).unwrap());
                our_sum = counts.sum();
                SAMPLES
            },
            &mut || {
                let counts = black_box(&queries).iter();
                let counts = counts.map(|&(at, (i, j))| literal.zaehle(at.row, at.col, i, j));
                their_sum = counts.sum();
                SAMPLES
            },
        ]);
        assert_eq!(our_sum, their_sum);
        report(job, ours, "literal walk", theirs);
    }
}

fn against_board_game<B: Board + Default>(name: &str, rules: Rules, convert: fn(Cell) -> B::Move) {
    let games = random_games(rules);
    let converted: Vec<Vec<_>> = games
        .iter()
        .map(|moves| moves.iter().copied().map(convert).collect())
        .collect();
    let mut rng = SmallRng::seed_from_u64(3);
    let [ours, literal, peer, our_playouts, peer_playouts] = race([
        &mut replay(rules, &games),
        &mut replay_literally(rules, &games),
        &mut || {
            for moves in black_box(&converted) {
                let mut board = B::default();
                for &mv in moves {
                    board.play(mv).unwrap();
                }
                black_box(board.outcome());
            }
            converted.iter().map(Vec::len).sum()
        },
        &mut playouts(rules),
        &mut || {
            let mut moves = 0;
            while moves < SAMPLES {
                let mut board = B::default();
                while let Ok(mv) = board.random_available_move(&mut rng) {
                    board.play(mv).unwrap();
                    moves += 1;
                }
                black_box(board.outcome());
            }
            moves
        },
    ]);
    report(&format!("setze {name}"), ours, "literal walk", literal);
    report(&format!("setze {name}"), ours, "board-game", peer);
    let job = format!("playout {name}, per move");
    report(&job, our_playouts, "board-game", peer_playouts);
}

fn large_boards() {
    let (usual, huge) = (Rules::freestyle(), Rules::new(150, 150, 5, 2).unwrap());
    let (usual_games, huge_games) = (random_games(usual), random_games(huge));
    let [ours, literal, our_playouts, ours_huge] = race([
        &mut replay(usual, &usual_games),
        &mut replay_literally(usual, &usual_games),
        &mut playouts(usual),
        &mut replay(huge, &huge_games),
    ]);
    report("setze 15x15", ours, "literal walk", literal);
    report("setze 15x15", ours, "our playout", our_playouts);
    report("setze 15x15", ours, "our 150x150", ours_huge);
}

#[inline]
fn random_move(game: &Gomoku, rng: &mut SmallRng) -> Option<Cell> {
    match game.legal_move_count() {
        0 => None,
        count => game.nth_legal_move(rng.gen_range(0..count)),
    }
}

/// Whole games with some `SAMPLES` moves between them.
fn random_games(rules: Rules) -> Vec<Vec<Cell>> {
    let mut rng = SmallRng::seed_from_u64(2);
    let (mut games, mut moves) = (Vec::new(), 0);
    while moves < SAMPLES {
        let mut game = Gomoku::with_rules(rules);
        while let Some(cell) = random_move(&game, &mut rng) {
            game.play(cell).unwrap();
        }
        moves += game.history().len();
        games.push(game.history().collect());
    }
    games
}

fn replay(rules: Rules, games: &[Vec<Cell>]) -> impl FnMut() -> usize {
    let mut game = Gomoku::with_rules(black_box(rules));
    move || {
        for moves in black_box(games) {
            game.reset();
            let wins = moves
                .iter()
                .filter(|at| game.setze(at.row, at.col).unwrap());
            black_box(wins.count());
        }
        games.iter().map(Vec::len).sum()
    }
}

fn replay_literally(rules: Rules, games: &[Vec<Cell>]) -> impl FnMut() -> usize {
    let rules = black_box(rules);
    let mut game = Literal::new(
        rules.rows(),
        rules.cols(),
        rules.row_length(),
        rules.players(),
    );
    move || {
        for moves in black_box(games) {
            game.reset();
            let wins = moves
                .iter()
                .filter(|at| game.setze(at.row, at.col).unwrap());
            black_box(wins.count());
        }
        games.iter().map(Vec::len).sum()
    }
}

fn playouts(rules: Rules) -> impl FnMut() -> usize {
    let mut game = Gomoku::with_rules(black_box(rules));
    let mut rng = SmallRng::seed_from_u64(3);
    move || {
        let mut moves = 0;
        while moves < SAMPLES {
            game.reset();
            while let Some(cell) = random_move(&game, &mut rng) {
                game.play(cell).unwrap();
                moves += 1;
            }
            black_box(game.outcome());
        }
        moves
    }
}

//! Moving and random playouts against the literal walk and the crate board-game.

use std::hint::black_box;

use board_game::{
    board::Board,
    games::{connect4::Connect4, ttt::TTTBoard},
    util::coord::Coord3,
};
use rand::{Rng, SeedableRng, rngs::SmallRng};
use reihe::{Game, Gomoku, Rules, ai::Random};
use reihe_peers::{SAMPLES, literal::Literal, race, report};

/// A row and a column. All rivals read the same moves in this form, so none has more to fetch.
type Move = [u8; 2];

fn main() {
    let small = Rules::tic_tac_toe();
    against_board_game::<TTTBoard>("3x3", small, |[row, col]| Coord3::from_xy(col, row));
    against_board_game::<Connect4>("6x7", Rules::connect_four(), |[_, col]| col);
    five_in_a_row();
    key();
}

fn against_board_game<B: Board + Default>(
    name: &str,
    rules: Rules,
    convert: impl Fn(Move) -> B::Move,
) {
    let games = random_games(rules);
    let mut rng = SmallRng::seed_from_u64(3);
    let [ours, literal, peer, our_playouts, peer_playouts] = race([
        &mut replay(rules, &games),
        &mut replay_literally(rules, &games),
        &mut || {
            for moves in black_box(&games) {
                let mut board = B::default();
                for &mv in moves {
                    board.play(convert(mv)).unwrap();
                }
                black_box(board.outcome());
            }
            games.iter().map(Vec::len).sum()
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

fn five_in_a_row() {
    let rules = ["freestyle", "renju", "freestyle:150x150"].map(|name| name.parse().unwrap());
    let games = rules.map(random_games);
    let [mut usual, mut renju, mut huge] = [0, 1, 2].map(|at| replay(rules[at], &games[at]));
    let mut literal = replay_literally(rules[0], &games[0]);
    let [usual, literal, renju, huge] = race([&mut usual, &mut literal, &mut renju, &mut huge]);
    report("setze 15x15", usual, "literal walk", literal);
    report("setze 15x15", usual, "our Renju", renju);
    report("setze 15x15", usual, "our 150x150", huge);

    let [mut usual, mut renju, mut huge] = rules.map(playouts);
    let [plain, pente] = race([&mut usual, &mut playouts(Rules::pente())]);
    report("playout 15x15, per move", plain, "our Pente", pente);
    let mut literal = literal_playouts(rules[0]);
    let [usual, literal, renju, huge] = race([&mut usual, &mut literal, &mut renju, &mut huge]);
    report("playout 15x15, per move", usual, "literal walk", literal);
    report("playout 15x15, per move", usual, "our Renju", renju);
    report("playout 15x15, per move", usual, "our 150x150", huge);
}

fn key() {
    let [mut early, mut late] = [1, 200].map(|moves| {
        // No line holds a row of 16, so the game does not end early.
        let (mut game, mut random) = (Gomoku::new(15, 15, 16, 2).unwrap(), Random::new(1));
        for _ in 0..moves {
            game.play(random.choose(&game).unwrap()).unwrap();
        }
        move || {
            (0..SAMPLES).for_each(|_| _ = black_box(black_box(&game).key()));
            SAMPLES
        }
    });
    let [early, late] = race([&mut early, &mut late]);
    report("key after 1 move", early, "after 200 moves", late);
}

/// Whole games with some `SAMPLES` moves between them.
fn random_games(rules: Rules) -> Vec<Vec<Move>> {
    let mut random = Random::new(2);
    let (mut games, mut moves) = (Vec::new(), 0);
    while moves < SAMPLES {
        let mut game = Gomoku::with_rules(rules);
        while let Some(cell) = random.choose(&game) {
            game.play(cell).unwrap();
        }
        moves += game.history().len();
        games.push(
            game.history()
                .map(|it| [it.row as u8, it.col as u8])
                .collect(),
        );
    }
    games
}

fn replay(rules: Rules, games: &[Vec<Move>]) -> impl FnMut() -> usize {
    let mut game = Gomoku::with_rules(black_box(rules));
    move || {
        for moves in black_box(games) {
            game.reset();
            let wins = moves
                .iter()
                .filter(|&&[row, col]| game.setze(row.into(), col.into()).unwrap());
            black_box(wins.count());
        }
        games.iter().map(Vec::len).sum()
    }
}

fn replay_literally(rules: Rules, games: &[Vec<Move>]) -> impl FnMut() -> usize {
    let mut game = Literal::new(black_box(rules));
    move || {
        for moves in black_box(games) {
            game.reset();
            let wins = moves
                .iter()
                .filter(|&&[row, col]| game.setze(row.into(), col.into()).unwrap());
            black_box(wins.count());
        }
        games.iter().map(Vec::len).sum()
    }
}

fn playouts(rules: Rules) -> impl FnMut() -> usize {
    let mut game = Gomoku::with_rules(black_box(rules));
    let mut random = Random::new(3);
    move || {
        let mut moves = 0;
        while moves < SAMPLES {
            game.reset();
            while let Some(cell) = random.choose(&game) {
                game.play(cell).unwrap();
                moves += 1;
            }
            black_box(game.outcome());
        }
        moves
    }
}

/// The free cells are kept in a list of no order, which is the quickest to draw from.
fn literal_playouts(rules: Rules) -> impl FnMut() -> usize {
    let mut game = Literal::new(black_box(rules));
    let mut rng = SmallRng::seed_from_u64(3);
    let all: Vec<_> = Gomoku::with_rules(rules).legal_moves().collect();
    let mut free = Vec::new();
    move || {
        let mut moves = 0;
        while moves < SAMPLES {
            game.reset();
            free.clone_from(&all);
            while !free.is_empty() {
                let cell = free.swap_remove(rng.gen_range(0..free.len()));
                moves += 1;
                if game.setze(cell.row, cell.col).unwrap() {
                    break;
                }
            }
        }
        moves
    }
}

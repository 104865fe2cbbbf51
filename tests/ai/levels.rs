use reihe::{
    Cell, Game, Gomoku, Level, Outcome, Player,
    ai::{Limits, Playable, Score},
};

use crate::{
    common::{Dice, SAMPLE_LEVELS, SAMPLE_RULES, cells, played, rules},
    truth::true_scores,
};

/// Black has four in row 9 and two stones to place.
pub const CONNECT6_FOUR: [(usize, usize); 11] = [
    (9, 9),
    (0, 0),
    (0, 2),
    (9, 10),
    (9, 11),
    (0, 4),
    (0, 6),
    (9, 12),
    (15, 3),
    (18, 0),
    (18, 2),
];

/// Player 2 is about to complete row 2, unless player 1 blocks.
pub const THREE_PLAYERS: [(usize, usize); 6] = [(2, 0), (2, 3), (3, 0), (0, 3), (2, 1), (0, 1)];

pub fn choice<G: Playable>(game: &G, level: Level, seed: u64) -> G::Move {
    let limits = Limits::none().nodes(20_000);
    game.computer(level, seed)
        .search(game, &limits)
        .unwrap()
        .best
}

/// Tries every line of the opponent's against Hard, and counts the games.
fn hard_never_loses(game: &mut Gomoku, hard: Player, seed: u64) -> u32 {
    if let Some(outcome) = game.outcome() {
        assert!(
            outcome.winner().is_none_or(|winner| winner == hard),
            "{game:?}"
        );
        return 1;
    }
    let moves: Vec<_> = match game.to_move() == hard {
        true => vec![choice(game, Level::Hard, seed)],
        false => game.legal_moves().collect(),
    };
    let try_move = |mv| {
        game.play(mv).unwrap();
        let games = hard_never_loses(game, hard, seed);
        game.undo();
        games
    };
    moves.into_iter().map(try_move).sum()
}

#[test]
fn hard_never_loses_tic_tac_toe() {
    for (seed, seat) in (0..8).zip(Player::all(2).collect::<Vec<_>>().repeat(4)) {
        assert!(hard_never_loses(&mut played("tic-tac-toe", &[]), seat, seed) > 50);
    }
}

#[test]
fn hard_proves_4x4_within_its_budget() {
    for name in ["freestyle:4x4:n=4", "freestyle:4x4:n=4:misere"] {
        let game = played(name, &[]);
        let report = game.computer(Level::Hard, 0).search(&game, &Limits::none());
        assert_eq!(report.unwrap().score, Score::Draw, "{name}");
    }
}

#[test]
fn medium_can_be_beaten_at_tic_tac_toe() {
    let game = played("tic-tac-toe", &[(0, 0), (1, 1), (2, 2)]);
    let truth = true_scores(&game);
    let loses = |seed| !truth.contains(&(choice(&game, Level::Medium, seed), Score::Draw));
    assert!((0..50).any(loses));
}

#[test]
fn a_win_is_taken_and_a_loss_is_blocked_under_all_rules() {
    let black_four = [(7, 3), (7, 2), (7, 4), (0, 0), (7, 5), (0, 9), (7, 6)];
    let both_fours = [&black_four[..], &[(12, 12)]].concat();
    let column = [(5, 0), (5, 6), (4, 0), (5, 4), (3, 0)];
    for level in [Level::Medium, Level::Hard, Level::Three, Level::Eight] {
        for name in [
            "freestyle",
            "standard",
            "renju",
            "freestyle:150x150",
            "standard:40x15",
        ] {
            assert_eq!(
                choice(&played(name, &black_four), level, 0),
                Cell::new(7, 7),
                "{name}"
            );
            assert_eq!(
                choice(&played(name, &both_fours), level, 0),
                Cell::new(7, 7),
                "{name}"
            );
        }
        let block = choice(&played("caro", &black_four), level, 0);
        assert!(cells(&[(7, 7), (7, 8)]).contains(&block));
        assert_eq!(
            choice(&played("connect-four", &column), level, 0),
            Cell::new(2, 0)
        );
        assert_eq!(
            choice(&played("tic-tac-toe:4x4:p=3", &THREE_PLAYERS), level, 0),
            Cell::new(2, 2)
        );
    }
}

#[test]
fn both_stones_of_a_turn_win_or_block() {
    for level in [Level::Medium, Level::Hard, Level::Three, Level::Eight] {
        for (moves, winner) in [(11, Some(Player::FIRST)), (9, None)] {
            let mut game = played("connect6", &CONNECT6_FOUR[..moves]);
            while game.history().len() < 13 && game.outcome().is_none() {
                game.play(choice(&game, level, 0)).unwrap();
            }
            assert_eq!(game.outcome().and_then(Outcome::winner), winner, "{game:?}");
        }
    }
}

#[test]
fn medium_keeps_clear_of_its_own_row_in_misere() {
    let game = played("freestyle:n=3:misere", &[(7, 7), (0, 0), (7, 8), (0, 5)]);
    assert!(!cells(&[(7, 6), (7, 9)]).contains(&choice(&game, Level::Medium, 0)));
}

fn plays_to_the_end<G: Playable>(mut game: G) {
    let mut computers = SAMPLE_LEVELS.map(|level| game.computer(level, 1));
    for turn in 0.. {
        let Some(report) =
            computers[turn % SAMPLE_LEVELS.len()].search(&game, &Limits::none().nodes(300))
        else {
            break;
        };
        game.play(report.best).unwrap();
    }
    assert!(game.outcome().is_some());
}

#[test]
fn the_levels_play_under_all_rules() {
    SAMPLE_RULES
        .iter()
        .for_each(|name| plays_to_the_end(played(name, &[])));
}

#[cfg(feature = "chess")]
#[test]
fn the_levels_play_chess() {
    use reihe::chess::Chess;

    plays_to_the_end(Chess::new());
    for (fen, best) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8"),
        ("q3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1", "d5c7"),
    ] {
        for level in [Level::Medium, Level::Hard] {
            assert_eq!(
                choice(&Chess::from_fen(fen).unwrap(), level, 0).to_string(),
                best
            );
        }
    }
}

/// Whether the player to move can win in this turn, by trying every stone among `cells`.
fn can_win_now(game: &mut Gomoku, cells: &[Cell]) -> bool {
    let mover = game.to_move();
    cells.iter().any(|&cell| {
        game.play(cell).is_ok() && {
            let wins = match game.outcome() {
                Some(outcome) => outcome.winner() == Some(mover),
                None => game.to_move() == mover && can_win_now(game, cells),
            };
            game.undo();
            wins
        }
    })
}

/// Whether the turn, which `mover` may have ended, is won or can end without a win for the next.
fn can_hold(game: &mut Gomoku, mover: Player, cells: &[Cell]) -> bool {
    match game.outcome() {
        Some(outcome) => outcome.winner().is_none_or(|winner| winner == mover),
        None if game.to_move() != mover => !can_win_now(game, cells),
        None => cells
            .iter()
            .any(|&cell| game.play(cell).is_ok() && (can_hold(game, mover, cells), game.undo()).0),
    }
}

fn play_turn(game: &mut Gomoku, level: Level, seed: u64, limits: &Limits) {
    let (mover, mut computer) = (game.to_move(), game.computer(level, seed));
    while game.to_move() == mover && game.outcome().is_none() {
        game.play(computer.search(game, limits).unwrap().best)
            .unwrap();
    }
}

#[test]
fn wins_are_taken_and_losses_blocked_without_a_node_or_any_time() {
    let names = [
        "connect6:7x7:n=5",
        "standard:7x7:n=4:stones=1+2",
        "caro:7x7:n=4",
        "caro:7x6:n=4:stones=1+2",
        "freestyle:7x7:n=4:p=3",
        "connect-four:6x9:n=5:stones=1+2",
        "connect-four:5x40:p=3",
        "tic-tac-toe",
        "connect-four",
        "freestyle:9x9",
        "renju:9x9",
        "pente:7x7",
        "keryo:6x6:p=3",
        "omok:8x8",
        "popout:4x5",
        "tic-tac-toe:keep=3",
        "freestyle:7x7:n=4:wrap",
        "connect-four:cylinder",
    ];
    let levels = [&[Level::Medium, Level::Hard], &Level::LADDER[2..]].concat();
    let (mut wins, mut blocks) = (0, 0);
    for (seed, name) in (0..).zip(names.repeat(60)) {
        let mut game = played(name, &[]);
        Dice::new(seed).play(&mut game, 1000);
        (0..1 + seed / 180 % 5).for_each(|_| _ = game.undo());
        let (rules, mover) = (game.rules(), game.to_move());
        let all = (0..rules.rows()).flat_map(|row| (0..rules.cols()).map(move |col| (row, col)));
        let pops = (0..rules.cols()).map(|col| rules.pop(col));
        let all: Vec<_> = all.map(Cell::from).chain(pops).collect();
        let (wins_now, holds) = (
            can_win_now(&mut game, &all),
            can_hold(&mut game, mover, &all),
        );
        let level = levels[seed as usize / names.len() % levels.len()];
        let limits = match seed / 18 % 2 {
            0 => Limits::none().nodes(0),
            _ => Limits::none().stop_when(|| true),
        };
        play_turn(&mut game, level, seed, &limits);
        let has_won = game.outcome().and_then(Outcome::winner) == Some(mover);
        assert_eq!(has_won, wins_now, "{level} {game:?}");
        assert_eq!(can_hold(&mut game, mover, &all), holds, "{level} {game:?}");
        (wins, blocks) = (
            wins + u32::from(wins_now),
            blocks + u32::from(holds && !wins_now),
        );
    }
    assert!(wins > 30 && blocks > 30, "{wins} {blocks}");
}

#[test]
fn two_stones_block_on_the_largest_boards() {
    for (side, level) in [
        (500, Level::Medium),
        (500, Level::Hard),
        (1024, Level::Medium),
    ] {
        let mut cells = vec![0; side * side];
        for col in [4, 6, 7, 8, 9] {
            cells[9 * side + col] = 1;
        }
        let rules = rules(&format!("connect6:{side}x{side}"));
        let mut game = Gomoku::from_puzzle(rules, &cells, Player::SECOND).unwrap();
        play_turn(&mut game, level, 5, &Limits::none().nodes(1000));
        let is_blocked = |col| game.stone(Cell::new(9, col)).is_some();
        assert!(
            is_blocked(5) && (is_blocked(10) || is_blocked(11)),
            "{side}"
        );
    }
}

#[test]
fn a_level_made_for_other_rules_still_wins_and_blocks() {
    let games = [
        (played("tic-tac-toe", &[(0, 0), (1, 1), (0, 1)]), (0, 2)),
        (
            played("connect-four", &[(5, 0), (5, 6), (4, 0), (5, 4), (3, 0)]),
            (2, 0),
        ),
        (
            played(
                "renju",
                &[(7, 3), (7, 2), (7, 4), (0, 0), (7, 5), (0, 9), (7, 6)],
            ),
            (7, 7),
        ),
    ];
    for mut player in games.iter().map(|(game, _)| game.computer(Level::Hard, 0)) {
        for (game, block) in &games {
            let limits = Limits::none().nodes(2000);
            assert_eq!(player.search(game, &limits).unwrap().best, (*block).into());
            assert_eq!(player.score_moves(game, &limits)[0].0, (*block).into());
        }
    }
}

#[test]
fn a_used_player_moves_as_a_new_one_does() {
    for name in ["renju", "connect-four:5x6", "connect6:9x9"] {
        for level in [Level::Easy, Level::Medium, Level::Hard, Level::Seven] {
            let (mut game, limits) = (played(name, &[]), Limits::none().nodes(2_000));
            let mut used = game.computer(level, 5);
            for _ in 0..6 {
                let report = used.search(&game, &limits);
                assert_eq!(
                    report,
                    game.computer(level, 5).search(&game, &limits),
                    "{name} {level}"
                );
                game.play(report.unwrap().best).unwrap();
            }
        }
    }
}

#[test]
fn hard_finds_the_known_values_of_the_small_relatives() {
    let report = |game: &Gomoku| {
        game.computer(Level::Hard, 0)
            .search(game, &Limits::none())
            .unwrap()
    };
    let vanishing = report(&played("tic-tac-toe:keep=3", &[]));
    assert_eq!(vanishing.score, Score::Win { plies: 13 });
    assert_eq!(
        (vanishing.best.row + vanishing.best.col) % 2,
        1,
        "the middle of a side"
    );
    assert_eq!(
        report(&played("tic-tac-toe:wrap", &[])).score,
        Score::Win { plies: 7 }
    );
}

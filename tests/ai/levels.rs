use reihe::{
    Cell, Game, Gomoku, Level, Outcome, Player,
    ai::{Limits, Playable, Score},
};

use crate::{
    common::{SAMPLE_RULES, cells, played},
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

fn choice<G: Playable>(game: &G, level: Level, seed: u64) -> G::Move {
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
    for level in [Level::Medium, Level::Hard] {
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
    for level in [Level::Medium, Level::Hard] {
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
    let mut computers: Vec<_> = Level::ALL
        .iter()
        .map(|&level| game.computer(level, 1))
        .collect();
    for turn in 0.. {
        let Some(report) = computers[turn % 3].search(&game, &Limits::none().nodes(300)) else {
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
fn the_levels_play_chess_by_material() {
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

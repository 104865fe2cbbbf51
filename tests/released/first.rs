//! The saves of version 0.1.0: of commit 51e4014, and of a64ba99.

use std::time::Duration;

use reihe::{Cell, Game, Gomoku, Level, Player, Rules, play::Match};

#[test]
fn a_game_with_a_set_up_and_half_a_turn() {
    for mut game in open!(Gomoku, "51e4014/game") {
        assert_eq!(game.rules(), "connect6:4x5:n=4".parse().unwrap());
        assert_eq!(
            game.to_string(),
            "1 _ _ 1 _\n_ 2 2 _ _\n_ _ 2 _ _\n_ _ _ _ 2"
        );
        assert_eq!((game.naechster(), game.stones_left()), (1, 1));
        assert_eq!(game.key(), 0x1cc3_7091_7966_168f);
        let undone: Vec<_> = std::iter::from_fn(|| game.undo()).collect();
        assert_eq!(undone, [(0, 3), (2, 2), (3, 4)].map(Cell::from));
        assert_eq!((game.naechster(), game.stones_left()), (2, 2));
    }
}

#[test]
fn a_match_with_scores_clocks_and_a_move_to_redo() {
    let millis = |times: [u64; 2]| Some(times.map(Duration::from_millis));
    for mut table in open!(Match<Gomoku>, "51e4014/match") {
        assert_eq!(serde_json::to_value(&table).unwrap()["seed"], u64::MAX - 1);
        let status = table.status();
        let seats = status
            .seats
            .iter()
            .map(|it| (it.name(), it.symbol(), it.level()));
        assert!(seats.eq([
            ("Jörg 黑", "●", None),
            ("Player 2", "O", Some(Level::Medium))
        ]));
        assert_eq!((status.to_move, status.revision), (Some(Player::SECOND), 9));
        assert_eq!((status.scores.wins, status.scores.draws), (vec![1, 0], 1));
        assert_eq!(status.time_left, millis([298_000, 298_750]));
        assert_eq!(
            table.time_left_after(1),
            millis([300_500, 300_000]).map(Vec::from)
        );

        assert_eq!(table.redo().unwrap().time_left, millis([298_000, 295_000]));
        let moves = ["h8", "i9", "j8", "g7"].map(|name| Rules::renju().parse_cell(name).unwrap());
        assert!(table.game().history().eq(moves));
        assert_eq!(table.game().rules(), Rules::renju());
        assert_eq!(table.next_round().time_left, millis([300_000; 2]));
    }
}

#[cfg(feature = "chess")]
#[test]
fn a_chess_game_with_every_special_move() {
    for game in open!(reihe::chess::Chess, "51e4014/chess") {
        assert_eq!(
            game.start().to_string(),
            "r3k3/1p4P1/8/P7/8/8/8/4K2R b Kq - 3 30"
        );
        assert_eq!(
            game.position().to_string(),
            "2k3N1/3r4/1P6/8/8/8/8/5RK1 b - - 2 33"
        );
        let moves = game.history().map(|mv| mv.to_string());
        assert!(moves.eq(["b7b5", "a5b6", "e8c8", "g7g8n", "d8d7", "e1g1"]));
    }
}

#[cfg(feature = "chess")]
#[test]
fn a_chess_match_that_was_lost_on_time() {
    use reihe::{Outcome, Reason};

    for mut table in open!(Match<reihe::chess::Chess>, "51e4014/chess-match") {
        let outcome = table.status().outcome;
        assert_eq!(outcome, Some(Outcome::Win(Player::FIRST, Reason::Timeout)));
        let status = table.undo().unwrap();
        assert_eq!(status.time_left, Some([Duration::from_secs(60); 2]));
        assert_eq!(status.game.history().len(), 1);
    }
}

#[test]
fn a_match_that_was_drawn_by_blacks_fouls_goes_on_with_its_clocks() {
    let saved = include_str!("../data/a64ba99/only-fouls-match.json");
    let mut table: Match<Gomoku> = serde_json::from_str(saved).unwrap();
    let status = table.status();
    assert_eq!(
        (status.game.history().len(), status.to_move),
        (48, Some(Player::SECOND))
    );
    assert_eq!(status.time_left, Some([Duration::from_secs(84); 2]));
    let five = table.game().rules().parse_cell("c2").unwrap();
    assert_eq!(table.play(five).unwrap().scores.wins, [0, 1]);
}

//! The saves and records of version 0.2.0.

use reihe::record::{Format, Record, Tree};
use reihe::tournament::{Contest, Opening};
use reihe::{AnyGame, Batch, Cell, Game, Gomoku, Notation, Player, Reason, Rules, play::Match};

fn after<G: Notation>(mut game: G, moves: &str) -> G {
    game.play_moves(moves).unwrap();
    game
}

fn tree(name: &str, format: Format) -> Tree {
    let bytes = std::fs::read(format!("tests/data/0.2.0/{name}")).unwrap();
    format.read_trees(&bytes, None).next().unwrap().unwrap()
}

#[test]
fn a_game_that_a_player_has_left() {
    let start = Gomoku::with_rules("pente:9x9:p=3".parse().unwrap());
    let mut played = after(start, "a1 b1 c1 d1");
    assert!(played.set_withdrawn(Player::SECOND, true));
    for game in open!(Gomoku, "0.2.0/game") {
        assert_eq!(game, after(played.clone(), "e5"));
    }
}

#[test]
fn a_match_of_three_with_rotated_seats_clocks_and_a_departure() {
    for mut table in open!(Match<AnyGame>, "0.2.0/match") {
        assert_eq!(table.seat_now(Player::FIRST), Player::new(3));
        let status = table.status();
        let names = status.seats.iter().map(|it| it.name());
        assert!(names.eq(["Player 2", "黑", "Jörg"]));
        let left = status.departures.iter().map(|it| (it.seat, it.reason));
        assert!(left.eq([(Player::SECOND, Reason::Resignation)]));
        let times = Player::all(3).map(|it| status.clock(it).unwrap().time_left.as_secs());
        assert!(times.eq([52, 0, 57]));
        let board = table.redo().unwrap().game.board().unwrap();
        assert_eq!(board.history().last(), Some(Cell::new(3, 5)));
    }
}

#[test]
fn a_contest_with_offers_and_a_pass() {
    let start = Contest::new(Rules::renju(), Opening::Soosyrv8).unwrap();
    let played = after(start, "h8 h9 h10 stay i9 2 swap g9 i8 g9 j10 pass k11");
    for contest in open!(Contest, "0.2.0/contest") {
        assert_eq!(contest, played);
    }
    assert_eq!(tree("contest.sgf", Format::Sgf).contest(), Some(played));
}

#[test]
fn records_of_the_other_formats() {
    for format in [
        Format::Psq,
        Format::Moves,
        Format::Lib,
        Format::Sav,
        Format::Pos,
    ] {
        let tree = tree(&format!("opening.{}", format.extension()), format);
        let moves = [(7, 7), (6, 7), (6, 8)].map(Cell::from);
        assert!(Record::from(&tree).moves().eq(moves), "{format}");
    }
    let library = tree("opening.lib", Format::Lib);
    let fork = library.main_line().nth(2).unwrap();
    assert_eq!(
        (fork.comment(), fork.children().count()),
        (Some("Direct"), 2)
    );
    let game = Record::from(&tree("columns.txt", Format::Columns)).replay();
    assert_eq!(
        game.into_game(),
        after(Gomoku::with_rules(Rules::connect_four()), "4453")
    );
}

#[cfg(feature = "chess")]
#[test]
fn chess_and_its_record_with_a_variation_and_a_mark() {
    use reihe::chess::Chess;
    use reihe::record::Mark;

    for game in open!(Chess, "0.2.0/chess") {
        assert_eq!(game, after(Chess::new(), "e4 d5 exd5"));
    }
    let tree = tree("study.pgn", Format::Pgn);
    let first = tree.main_line().nth(1).unwrap();
    assert_eq!(first.clock().map(|it| it.as_secs()), Some(298));
    assert_eq!(
        Vec::from_iter(first.marks()),
        [(Cell::new(4, 4), Mark::Triangle)]
    );
    assert_eq!(first.children().nth(1).unwrap().comment(), Some("Sicilian"));
}

#[cfg(feature = "ai")]
#[test]
fn a_study_with_its_place_and_a_review() {
    for mut study in open!(reihe::study::Study, "0.2.0/study") {
        assert_eq!(study.cursor().node().comment(), Some("Indirect"));
        assert!(study.select_game(0));
        assert_eq!(
            study.assessment().unwrap().conclusion(),
            "Move 2 decided the game."
        );
    }
}

#[test]
fn a_batch() {
    let games = ["a3", "b2"].map(|it| after(Gomoku::with_rules(Rules::tic_tac_toe()), it));
    for batch in open!(Batch, "0.2.0/batch") {
        assert_eq!(batch.games(), games);
    }
}

#[cfg(feature = "ai")]
#[test]
fn self_play_with_its_leaves_and_samples() {
    for mut play in open!(reihe::ai::guided::SelfPlay, "0.2.0/self-play") {
        let leaf = play.search().leaves().next().unwrap();
        assert_eq!(leaf.to_string(), "2 _ 1\n1 _ _\n_ _ 2");
        let played = play.take_samples().into_iter().map(|it| it.played);
        assert!(played.eq([(0, 1), (0, 0), (1, 1), (1, 2), (2, 1)].map(Cell::from)));
        play.answer(&[0.0; 18], &[0.0; 2]).unwrap();
    }
}

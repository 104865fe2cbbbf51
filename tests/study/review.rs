//! The review of a stored game, and the analysis of its nodes.

use reihe::ai::analysis::{Assessment, Verdict};
use reihe::ai::{Limits, Score};
use reihe::study::Study;
use reihe::{Outcome, Player, Reason, Rules};

use crate::{play, review_with, study};

/// Black's last move makes two threes.
const FOUL: &str =
    "(;SZ[15]RU[renju]RE[W+F];B[hh];W[ao];B[ih];W[co];B[jg];W[eo];B[jf];W[go];B[jh])";

fn plies(review: &Assessment) -> Vec<usize> {
    review.moves().iter().map(|it| it.ply).collect()
}

fn deciding(review: &Assessment) -> Option<(usize, &str)> {
    (review.deciding_move()).map(|it| (it.ply, it.played.moves[0].as_str()))
}

#[test]
fn a_review_goes_on_after_a_pass_and_judges_that_too() {
    let review = review_with(&mut study(include_str!("data/renju-pass.sgf")), 8000);
    assert_eq!(plies(&review), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    let pass = review.move_at(6).unwrap();
    assert_eq!(pass.played.moves[0], "pass");
    assert_eq!(pass.played.score, Score::Loss { plies: 4 });
    assert_eq!(
        review.move_at(9).unwrap().played.score,
        Score::Win { plies: 1 }
    );
    assert_eq!(
        review.outcome(),
        Some(Outcome::Win(Player::FIRST, Reason::Row))
    );
}

#[test]
fn the_stones_of_an_opening_are_not_judged_unless_that_is_asked() {
    let moves = ";B[hh];W[hg];B[ig];W[gi];B[aa];W[ii];B[gg])";
    let mut study = study(&format!("(;RU[Soosyrv-8]{moves}"));
    assert_eq!(plies(&review_with(&mut study, 80)), [6, 7]);
    assert_eq!(study.reviewer().from_ply(2).remaining(), 6);
    assert_eq!(study.reviewer().from_ply(99).remaining(), 0);
    let laid_out = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n1,1,0\n8,9,120\n7,9,0\n";
    assert_eq!(plies(&review_with(&mut crate::study(laid_out), 80)), [4, 5]);
}

#[test]
fn a_foul_decides_the_game() {
    for text in [FOUL, &FOUL.replace("RE[W+F]", "")] {
        let review = review_with(&mut study(text), 8000);
        assert_eq!(deciding(&review), Some((9, "j8")));
        assert_eq!(review.moves()[8].verdict, Verdict::Foul);
        assert_eq!(review.outcome().unwrap().winner(), Some(Player::SECOND));
        assert_eq!(review.conclusion(), "The foul at move 9 decided the game.");
    }
    // Under the rules that these players had, it was none.
    let review = review_with(&mut study(&FOUL.replace("W+F", "B+R")), 80);
    assert_eq!(plies(&review), [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn no_move_decides_a_game_that_was_lost_on_time_or_drawn() {
    let review = |result: &str| {
        let text = FOUL.replace(";B[jh]", "").replace("W+F", result);
        review_with(&mut study(&text), 8000)
    };
    for result in ["W+T", "B+T"] {
        assert_eq!(review(result).conclusion(), "The clock decided the game.");
    }
    assert_eq!(deciding(&review("0")), None);
    assert_eq!(deciding(&review("W+R")), None, "Black resigned a won game");
    assert_eq!(
        review("B+R").deciding_move().unwrap().player,
        Player::SECOND
    );
}

#[test]
fn the_loser_decides_the_game_however_little_is_searched() {
    for nodes in [0, 80, 800, 8000] {
        let text = "h8 j10 a1 j9 a15 h10 o1 j11 o15 j8 c1 j12";
        let review = review_with(&mut study(text), nodes);
        assert!(
            review
                .deciding_move()
                .is_none_or(|it| it.player == Player::FIRST),
            "{nodes}"
        );
    }
}

#[cfg(feature = "network")]
#[test]
fn the_plain_review_finds_the_blunder_and_is_the_same_in_slices() {
    let text = "h8 j10 a1 j9 a15 h10 o1 j11 o15 j8 c1 j12";
    let whole = study(text).review();
    assert_eq!(deciding(&whole), Some((3, "a1")));
    assert!(matches!(
        whole.moves()[2].verdict,
        Verdict::Blunder | Verdict::MissedWin
    ));
    let [black, white] = [Player::FIRST, Player::SECOND].map(|it| whole.accuracy(it).unwrap());
    assert!(black < white && white <= 100.0, "{black}, {white}");

    // Between the slices the study is used, and what has been found so far is kept.
    let mut study = study(text);
    let mut reviewer = study.reviewer();
    while reviewer.step() {
        study.analyse(2, &Limits::none().nodes(100));
        study.forward();
        assert!(study.keep_assessment(0, reviewer.assessment()));
    }
    assert_eq!(reviewer.assessment(), whole);
}

#[cfg(feature = "book")]
#[test]
fn the_plain_review_of_connect_four_is_exact() {
    let review = study("157").review();
    assert!(review.moves().iter().all(|it| it.played.score.is_proven()));
    assert_eq!(review.moves()[0].verdict, Verdict::MissedWin);
}

#[test]
fn perfect_play_has_an_accuracy_of_a_hundred() {
    let mut study = Study::read("", "b2 b3 a1 c3", Some(Rules::tic_tac_toe())).unwrap();
    let review = study.review();
    assert_eq!(review.accuracy(Player::FIRST), Some(100.0));
    // One move of the two gave away half of the game.
    assert!((review.accuracy(Player::SECOND).unwrap() - 38.1).abs() < 0.1);
    assert_eq!(review.accuracy(Player::new(3).unwrap()), None);
}

#[test]
fn a_review_stays_with_its_game_and_its_nodes() {
    let mut study = study("(;RU[tic-tac-toe];B[bb];W[ba];B[ac])(;RU[tic-tac-toe];B[aa])");
    let review = review_with(&mut study, u64::MAX);
    assert!(!study.keep_assessment(1, review.clone()) && !study.keep_assessment(2, review));
    study.select_game(1);
    assert!(study.assessment().is_none());
    study.select_game(0);
    assert!(study.go_to_reviewed(2) && !study.go_to_reviewed(4));
    assert_eq!(
        study.reviewed_move(study.place().node).unwrap().verdict,
        Verdict::Blunder
    );
    play(&mut study, "c1");
    assert_eq!(
        (
            study.reviewed_move(study.place().node),
            study.reviewed_ply()
        ),
        (None, Some(2))
    );
}

#[test]
fn each_node_keeps_its_deepest_analysis() {
    let mut study = study("h8 i9");
    study.forward();
    let deep = study.analyse(2, &Limits::none().nodes(5000)).clone();
    assert_eq!(deep.lines.len(), 2);
    study.forward();
    assert_eq!(study.analysis(), None);
    study.analyse(1, &Limits::none().nodes(10));
    study.back();
    assert_eq!(study.analyse(2, &Limits::none().nodes(1)), &deep);
}

#[cfg(feature = "files")]
#[test]
#[ignore = "needs REIHE_CORPUS"]
fn corpus_games_are_decided_by_their_losers_after_the_opening() {
    let records = std::path::Path::new(&std::env::var("REIHE_CORPUS").unwrap()).join("records");
    let review = Study::open(records.join("gomocup2012-standard15-1x4-22_1.psq"))
        .unwrap()
        .review();
    let deciding = review.deciding_move().unwrap();
    assert!(
        deciding.player == Player::FIRST && deciding.verdict.is_fault(),
        "{deciding:?}"
    );

    let mut study = Study::open(records.join("yixin-qiguan-2018.sgf")).unwrap();
    study.select_game(2);
    assert_eq!(review_with(&mut study, 800).moves()[0].ply, 6);
}

//! The chess engine.

use reihe::ai::analysis::{Query, Review, Verdict};
use reihe::ai::{ChessEngine, Limits, Minimax, Playable, Report, Score, Search};
use reihe::chess::{Chess, Move, pgn::Record};
use reihe::{Game, Outcome, Reason};

use crate::{START, played};

fn search(game: &Chess, nodes: u64) -> Report<Move> {
    let limits = Limits::none().nodes(nodes);
    ChessEngine::new(1).search(game, &limits).unwrap()
}

fn best(fen: &str, moves: &str) -> String {
    let game = played(fen, moves);
    game.position().san(search(&game, 20_000).best).unwrap()
}

#[test]
fn it_finds_mates_and_plays_them_out() {
    for (fen, plies) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", 1),
        // By a quiet move, by a smothered king, and by promoting to a knight.
        ("7k/8/5K2/8/8/8/8/R7 w - - 0 1", 3),
        ("r6k/6pp/8/6N1/2Q5/8/8/6K1 w - - 0 1", 7),
        ("6nb/5Ppk/6pp/8/8/8/8/4K3 w - - 0 1", 1),
    ] {
        let mut game = played(fen, "");
        let report = search(&game, 200_000);
        assert_eq!(report.score, Score::Win { plies }, "{fen}");
        report.line.iter().for_each(|&mv| game.play(mv).unwrap());
        assert!(
            report.is_finished && game.position().is_checkmate(),
            "{fen}"
        );
    }
}

#[test]
fn its_proofs_are_those_of_a_search_that_prunes_nothing() {
    let (mut dice, mut proofs) = (crate::common::Dice::new(3), 0);
    let mut engine = ChessEngine::new(1);
    for _ in 0..60 {
        let mut game = played("6k1/8/8/8/8/8/1Q6/R3K3 w - - 0 1", "");
        dice.play(&mut game, 9);
        let Some(report) = engine.search(&game, &Limits::none().depth(4)) else {
            continue;
        };
        if let Score::Win { plies } | Score::Loss { plies } = report.score
            && plies <= 4
        {
            let truth = Minimax::new(0).search(&game, &Limits::none().depth(plies));
            let truth = truth.unwrap().score;
            let same_winner = (truth > Score::Draw) == (report.score > Score::Draw);
            assert!(truth.is_proven() && same_winner, "{}", game.position());
            proofs += 1;
        }
    }
    assert!(proofs >= 5, "{proofs}");
}

#[test]
fn it_sees_what_a_capture_costs() {
    assert_eq!(best("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1", ""), "exd5");
    let poisoned = played("4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1", "");
    let limits = Limits::none().depth(1);
    let report = ChessEngine::new(1).search(&poisoned, &limits).unwrap();
    assert_ne!(report.best.to_string(), "d1d5");
}

#[test]
fn it_opens_in_the_centre() {
    assert!(["e4", "d4", "c4", "Nf3", "Nc3", "e3", "d3"].contains(&best(START, "").as_str()));
}

#[test]
fn it_saves_itself_by_perpetual_check_and_avoids_stalemate() {
    let perpetual = played("6k1/6p1/8/7Q/8/2q5/rr4PP/7K w - - 0 1", "");
    assert_eq!(search(&perpetual, 50_000).score, Score::Estimate(0));
    assert_ne!(best("7k/8/5K2/8/8/8/6Q1/8 w - - 0 1", ""), "Qg6");
}

#[test]
fn a_mate_that_the_fifty_moves_would_forestall_is_not_remembered() {
    let (mut engine, limits) = (ChessEngine::new(1), Limits::none().depth(8));
    let mut score = |clock: u32| {
        let game = played(&format!("7k/8/5K2/8/8/8/8/R7 w - - {clock} 90"), "");
        engine.search(&game, &limits).unwrap().score
    };
    assert_eq!(score(97), Score::Win { plies: 3 });
    assert_eq!(score(98), Score::Estimate(0));
    assert_eq!(score(0), Score::Win { plies: 3 });
}

#[test]
fn it_mates_a_bare_king_with_a_queen_a_rook_or_two_bishops() {
    for pieces in ["Q3K3", "R3K3", "2B1KB2"] {
        let mut game = played(&format!("8/8/8/3k4/8/8/8/{pieces} w - - 0 1"), "");
        while game.outcome().is_none() && game.claimable_draw().is_none() {
            game.play(search(&game, 8000).best).unwrap();
        }
        let reason = game.outcome().map(Outcome::reason);
        assert_eq!(reason, Some(Reason::Checkmate), "{}", game.position());
    }
}

#[test]
fn both_colours_are_judged_alike() {
    let score = |fen| {
        let analysis = ChessEngine::new(1).analyse(
            &played(fen, ""),
            &Query::lines(99),
            &Limits::none().nodes(0),
        );
        Vec::from_iter(analysis.lines.iter().map(|line| line.score))
    };
    assert_eq!(
        score("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"),
        score("r3k2r/pppbbppp/2n2q1P/1P2p3/3pn3/BN2PNP1/P1PPQPB1/R3K2R b KQkq - 0 1"),
    );
}

#[test]
fn a_review_is_written_into_the_record() {
    let game = played(START, "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#");
    let (mut review, mut analyser) = (Review::new(&game), game.analyser());
    while review.remaining() > 0 {
        review.advance(&mut *analyser, &Limits::none().nodes(10_000));
    }
    let blunder = review.deciding_move().unwrap();
    assert_eq!((blunder.ply, blunder.verdict), (6, Verdict::Blunder));

    let mut record = Record::from(&game);
    record.add_comment("Ouch");
    let record = crate::only_record(&review.annotate(record).to_string());
    assert_eq!(record.nags(6), [4]);
    let comment = record.comment(6).unwrap();
    assert!(
        comment.ends_with("to loss in 2. This move decided the game."),
        "{comment}"
    );
    assert!(record.to_string().contains("(3... "), "{record}");
    assert_eq!(record.comment(7), Some("Ouch Best: win in 1."));
}

//! Results in the JSON that the command documents.

use reihe::ai::analysis::{Analysis, Assessment, Prover, Puzzle, Query, Review, WinKind};
use reihe::ai::{Limits, Playable, Score};
use serde_json::{from_value, json};

use crate::common::after;
use crate::{review_with, study};

#[test]
fn scores_reports_and_analyses() {
    let scores = [
        Score::Win { plies: 3 },
        Score::Draw,
        Score::Loss { plies: 2 },
        Score::Estimate(-7),
    ];
    let expected = json!([{"win": 3}, {"draw": true}, {"loss": 2}, {"estimate": -7}]);
    assert_eq!(
        (
            json!(scores),
            from_value::<[Score; 4]>(expected.clone()).unwrap()
        ),
        (expected, scores)
    );

    let (game, limits) = (after("tic-tac-toe", "a1 b1 a2 b2"), Limits::none());
    let report = game.analyser().search(&game, &limits).unwrap();
    assert_eq!(
        json!(report.named(&game)),
        json!({"best": "a3", "moves": ["a3"], "score": {"win": 1}, "proven": true,
            "nodes": report.nodes, "finished": true})
    );
    let analysis = game
        .analyser()
        .analyse(&game, &Query::lines(1), &limits)
        .named(&game);
    let line =
        json!({"moves": ["a3"], "score": {"win": 1}, "proven": true, "win_probability": 1.0});
    let expected = json!({"lines": [line], "depth": analysis.depth, "nodes": analysis.nodes, "finished": true});
    assert_eq!(json!(analysis), expected);
    assert_eq!(from_value::<Analysis<String>>(expected).unwrap(), analysis);
}

#[test]
fn a_review_reads_back_equal() {
    let review = review_with(&mut study("(;RE[B+R];B[hh];W[];B[ih];W[aa];B[jh])"), 2000);
    let json = json!(review);
    assert_eq!(
        json["outcome"],
        json!({"winner": 1, "reason": "resignation"})
    );
    assert_eq!(json["moves"][1]["played"]["moves"], json!(["pass"]));
    assert_eq!(
        json["deciding"],
        json!(review.deciding_move().map(|it| it.ply))
    );
    assert_eq!(from_value::<Assessment>(json.clone()).unwrap(), review);

    let mut empty_line = json;
    empty_line["moves"][0]["best"]["moves"] = json!([]);
    assert!(from_value::<Assessment>(empty_line).is_err());
    let unjudged = json!(Review::new(&after("renju", "h8")));
    assert_eq!(
        unjudged,
        json!({"moves": [], "remaining": 1, "deciding": null, "accuracy": [null, null], "outcome": null})
    );
}

#[test]
fn proofs_and_puzzles() {
    let game = after("freestyle", "f8 e8 g8 a1 h8 a3 i9 a5 i10 c1");
    let (mut prover, limits) = (
        Prover::new(game.rules()).unwrap(),
        Limits::none().nodes(50_000),
    );
    let puzzle = Puzzle::new(&mut prover, &game, WinKind::Fours, &limits)
        .unwrap()
        .unwrap();
    let (puzzle, proof) = (json!(puzzle), json!(puzzle.solution()));
    assert_eq!(puzzle["black"], json!(["i10", "i9", "f8", "g8", "h8"]));
    let fields = [
        "rules",
        "to_move",
        "kind",
        "plies",
        "unique_among",
        "rating",
    ];
    assert_eq!(
        json!(fields.map(|it| &puzzle[it])),
        json!(["freestyle", 1, "vcf", 5, "vcf", 1])
    );
    assert_eq!(
        (&proof["moves"][0], &proof["moves"]),
        (&json!("i8"), &puzzle["moves"])
    );

    let none = prover
        .prove(&after("freestyle", "h8"), WinKind::Fours, &limits)
        .unwrap();
    assert_eq!(
        json!(none),
        json!({"result": "none", "moves": [], "kind": null, "plies": null, "size": null,
            "shortest": false, "nodes": none.nodes})
    );
}

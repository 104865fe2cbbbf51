//! A review written into its game, beside what people have written there.

use reihe::record::{Annotation, Node};
use reihe::study::Study;

use crate::{play, review_with, study, written};

/// O's first move loses.
const GAME: &str = "(;RU[tic-tac-toe];B[bb];W[ba];B[ac])";

fn annotated(text: &str, nodes: u64) -> Study {
    let mut study = study(text);
    review_with(&mut study, nodes);
    study.annotate();
    study
}

/// Annotates it, saves it, and annotates that again.
fn twice(text: &str) -> String {
    let once = written(&annotated(text, 100_000));
    assert_eq!(written(&annotated(&once, 100_000)), once);
    once
}

fn ply(study: &Study, ply: usize) -> Node<'_> {
    study.cursor().tree().main_line().nth(ply).unwrap()
}

#[test]
fn a_fault_gets_its_sign_and_the_better_line_in_one_edit() {
    let mut study = annotated(GAME, 100_000);
    assert_eq!(
        ply(&study, 0).comment(),
        Some("Accuracy of Black: 100%. Accuracy of White: 11%.")
    );
    assert_eq!(ply(&study, 1).comment(), Some("Best: draw."));
    let words = "Blunder: from draw to loss in 6. This move decided the game.";
    assert_eq!(ply(&study, 2).comment(), Some(words));
    assert_eq!(ply(&study, 2).annotation(), Some(Annotation::VeryBad));
    assert_eq!(
        ply(&study, 1).children().nth(1).unwrap().comment(),
        Some("Better: draw.")
    );
    assert!(study.undo() && study.trees().eq(crate::study(GAME).trees()));
    twice(GAME);
}

#[test]
fn a_verdict_of_the_first_release_is_replaced_with_its_sign() {
    let study = annotated(include_str!("data/stale-verdict.sgf"), 8000);
    let (node, verdict) = (
        ply(&study, 3),
        study.assessment().unwrap().moves()[2].verdict,
    );
    assert!(
        !node.comment().unwrap().contains("from 70% to 10%"),
        "{node:?}"
    );
    assert!(node.annotation() == verdict.sign() && verdict.sign() != Some(Annotation::VeryBad));
}

#[test]
fn a_persons_comments_signs_and_variations_stay() {
    let text = twice(
        "(;RU[tic-tac-toe]C[Good: a lesson];B[bb]TE[1]C[Best: 70%. I think so too\n\nReally]\
         (;W[ba]BM[2]C[Oops];B[ac])(;W[aa])(;W[ca])(;W[ac])(;W[cc]))",
    );
    for part in [
        "C[Good: a lesson\n\nAccuracy",
        "TE[1]",
        "C[I think so too\n\nReally\n\nBest: draw.]",
        "C[Oops\n\nBlunder: from draw to loss in 6, as marked.",
        "C[Better, as shown: draw.])",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    // A review that finds no fault there leaves the person's sign and their variation.
    let mut study = study(&text);
    let reviewer = study.reviewer();
    study.keep_assessment(0, reviewer.assessment());
    study.annotate();
    assert_eq!(ply(&study, 2).comment(), Some("Oops"));
    assert_eq!(ply(&study, 2).annotation(), Some(Annotation::VeryBad));
    assert_eq!(
        ply(&study, 1)
            .children()
            .filter(|it| it.comment().is_none())
            .count(),
        4
    );
}

#[test]
fn a_better_line_that_a_person_has_worked_on_stays() {
    let short = "(;RU[tic-tac-toe];B[bb](;W[ba];B[ac])\
        (;W[aa]C[Better: draw.];B[cc]C[End of the review's line.]))";
    let edits: [fn(&mut Study); 4] = [
        |study| play(study, "a1"),
        |study| study.edit(|cursor| cursor.set_comment("Mine")),
        |study| study.edit(|cursor| cursor.set_annotation(Some(Annotation::Good))),
        |study| {
            study.back();
            play(study, "c2");
        },
    ];
    for edit in edits {
        let mut study = study(short);
        play(&mut study, "b2 a3 c1");
        edit(&mut study);
        let place = study.place();
        review_with(&mut study, 100_000);
        study.annotate();
        assert_eq!(study.place(), place);
        twice(&written(&study));
    }
}

#[cfg(feature = "chess")]
#[test]
fn a_reviewed_pgn_keeps_its_variations_and_gets_better_lines_as_more() {
    let text = twice(include_str!("data/pgn-variations.pgn"));
    assert!(
        text.contains("Symmetry") && text.contains("(2. g3)"),
        "{text}"
    );

    let old = "1. f3 e5 2. g4 $4 {Why? Blunder: from 45% to loss in 2. \
        Better was 2. Nc3 d5 3. e4 Mine} Qh4# 0-1";
    let study = crate::study(&twice(old));
    assert!(
        ply(&study, 3)
            .comment()
            .unwrap()
            .starts_with("Why? Mine Blunder: from ")
    );
    assert_eq!(ply(&study, 3).annotation(), Some(Annotation::VeryBad));
    let better = ply(&study, 2).children().nth(1).unwrap();
    assert!(better.comment().unwrap().starts_with("Better: "));
}

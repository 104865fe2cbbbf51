//! What a study board shows, and its larger edits.

use reihe::study::Study;
use reihe::{AnyGame, Cell, Game, Player};

use super::{play, study, written};

fn outline(study: &Study) -> Vec<String> {
    let rows = study.outline().into_iter().map(|row| {
        let entries = row.entries.iter().map(|it| {
            let fold = if it.is_folded { "…" } else { "" };
            format!("{}{}{fold}", it.number, it.caption)
        });
        "-".repeat(row.level) + &Vec::from_iter(entries).join(" ")
    });
    rows.collect()
}

fn empty(name: &str) -> Study {
    Study::new((&name.parse::<AnyGame>().unwrap()).into())
}

#[test]
fn variations_follow_the_move_that_they_replace() {
    let study = study("(;B[hh](;W[ig]BM[1];C[So];B[jf])(;W[hg](;B[aa])(;B[bb]))(;W[gg]))");
    let rows = [
        "1.h8 2.i9?",
        "-2.h9 3.a15",
        "--3.b14",
        "-2.g9",
        "Note 3.j10",
    ];
    assert_eq!(outline(&study), rows);
}

#[cfg(feature = "chess")]
#[test]
fn chess_is_numbered_by_whole_moves() {
    let mut study = study("[Event \"Cup\"]\n1. e4 e5 (1... c5 2. Nf3) 2. Nf3 Nc6 0-1");
    assert_eq!(outline(&study), ["1.e4 e5", "-1…c5 2.Nf3", "2.Nf3 Nc6"]);
    study.seek(4);
    assert_eq!(study.headline(), "Black: Nc6 · Black wins");
    assert!(study.titles().eq(["Cup"]));
}

#[test]
fn a_large_tree_unfolds_where_the_study_is() {
    let mut study = study(&format!(
        "(;B[hh](;W[aa]{})(;W[bb];B[cc]))",
        ";C[x]".repeat(1000)
    ));
    assert_eq!(outline(&study)[1], "-2.b14…");
    assert!(study.follow(&[0, 1]));
    assert_eq!(outline(&study)[1], "-2.b14 3.c13");
    assert!(!study.follow(&[0, 2]));
    assert_eq!(study.route(), [0, 1]);
}

#[test]
fn a_long_variation_is_folded_unless_it_is_on_show() {
    let mut study = study("h8");
    study.play_moves("a1 a2 a3 a4 a5 a6").unwrap();
    assert_eq!(outline(&study)[1], "-1.a1 2.a2 3.a3 4.a4 5.a5 6.a6");
    study.leave_variation();
    assert_eq!(outline(&study)[1], "-1.a1 2.a2 3.a3 4.a4 5.a5…");
}

#[test]
fn numbers_count_passes_and_leave_with_their_stones() {
    let mut renju = empty("renju");
    for name in ["h8", "pass", "a15"] {
        renju.play_named(name).unwrap();
    }
    assert_eq!(
        renju.move_numbers(),
        [(Cell::new(0, 0), 3), (Cell::new(7, 7), 1)]
    );
    let mut pente = empty("pente");
    pente.play_moves("a1 b1 k10 c1 d1").unwrap();
    assert_eq!(pente.move_numbers().len(), 3);
    assert!(pente.play_named("pass").is_err());
}

#[test]
fn a_line_is_one_edit_or_none() {
    let mut study = study("h8 i9");
    study.forward();
    assert!(study.play_moves("a1 a1").is_err() && study.is_saved());
    study.play_moves("a1 a2 a3").unwrap();
    assert_eq!(study.route(), [0, 1, 0, 0]);
    assert!(study.undo() && study.is_saved());
}

#[test]
fn a_set_up_grows_in_one_node() {
    let mut study = empty("connect-four");
    for owner in [
        Some(Player::SECOND),
        Some(Player::SECOND),
        Some(Player::FIRST),
        None,
    ] {
        study.set_stone(Cell::new(0, 3), owner).unwrap();
    }
    study.set_to_move(Player::SECOND).unwrap();
    let before = written(&study);
    assert!(study.set_to_move(Player::new(3).unwrap()).is_err());
    assert_eq!(
        (written(&study), outline(&study)),
        (before, vec!["Set-up".into()])
    );
    assert_eq!(study.headline(), "Set-up · Yellow to move");
    assert!(
        study
            .game()
            .to_string()
            .ends_with("_ _ _ 2 _ _ _\n_ _ _ 2 _ _ _")
    );
    assert!(study.undo());
    assert_eq!(study.game().to_move(), Player::FIRST);
}

#[test]
fn merging_keeps_what_a_person_wrote() {
    let mut ours = study("(;B[hh](;W[aa])(;W[ig]C[Mine]))");
    let theirs = study("(;B[hh](;W[ig]C[Theirs](;B[jf]TE[1])(;B[bb]))(;W[cc]))");
    play(&mut ours, "h8");
    assert!(ours.merge(theirs.cursor().tree()));
    assert_eq!(
        outline(&ours),
        ["1.h8 2.a15", "-2.i9 3.j10!", "--3.b14", "-2.c13"]
    );
    assert!(ours.forward());
    assert_eq!(ours.cursor().node().comment(), Some("Mine"));
    play(&mut ours, "o1");
    assert!(!ours.merge(theirs.cursor().tree()));
}

#[cfg(all(feature = "ai", feature = "serde"))]
#[test]
fn a_save_keeps_games_place_and_review() {
    let mut study = study("(;B[hh])(;B[zz])(;RU[tic-tac-toe];B[bb];W[ba];B[ac])");
    study.select_game(1);
    let review = study.review();
    assert!(study.follow(&[0, 1]));
    study.promote();
    let save = serde_json::to_string(&study).unwrap();
    let mut loaded: Study = serde_json::from_str(&save).unwrap();
    assert_eq!(serde_json::to_string(&loaded).unwrap(), save);
    assert_eq!(
        (loaded.assessment(), loaded.route()),
        (Some(&review), vec![0, 0])
    );
    assert!(loaded.go_to_reviewed(2) && save.contains("B[zz]"));
    assert_eq!(loaded.route(), [0, 1]);
    assert!(serde_json::from_str::<Study>(&save.replace("\"game\":1", "\"game\":2")).is_err());
}

#[cfg(all(feature = "ai", feature = "serde"))]
#[test]
fn a_save_of_version_1_opens() {
    let study: Study = serde_json::from_str(include_str!("data/study-v1.json")).unwrap();
    assert_eq!(study.headline(), "O: b3?? · X to move");
    assert_eq!(
        study.assessment().unwrap().conclusion(),
        "Move 2 decided the game."
    );
}

#[cfg(feature = "ai")]
#[test]
fn a_puzzle_takes_only_winning_moves() {
    use reihe::ai::analysis::{Attempt, Puzzle};

    let game = study("f8 e8 g8 a1 h8 a3 i9 a5 i10 c1");
    let (_, puzzle) = Puzzle::of_game(game.cursor().tree()).pop().unwrap();
    let mut run = reihe::study::PuzzleRun::new(puzzle.game().clone(), puzzle.kind()).unwrap();
    assert!(matches!(
        run.play(Cell::new(7, 9)),
        Ok(Attempt::Fails { .. })
    ));
    let idle = run.play(Cell::new(0, 14)).unwrap();
    assert_eq!(run.describe(idle), "That does not win in 3 moves.");
    assert_eq!(run.game(), puzzle.game());
    while let Some(cell) = run.hint() {
        run.play(cell).unwrap();
    }
    let winner = run.game().outcome().unwrap().winner();
    assert_eq!(winner, Some(puzzle.game().to_move()));
}

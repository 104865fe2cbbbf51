//! Stepping along lines, and edits with their undo.

use core::time::Duration;

use reihe::record::{Annotation, Format, Info, Mark, Tree};
use reihe::study::Study;
use reihe::{Cell, Game, Outcome, Player, Reason};

use crate::common::Dice;
use crate::{play, study, written};

const BRANCHED: &str =
    "(;RU[renju]RE[W+R];B[hh]BL[95](;W[ig];B[jf])(;W[hg];B[ig](;W[ii])(;W[gi])))";
const THREE_GAMES: &str = "(;PB[A];B[hh];W[ii])(;PB[B];B[aa])(;RU[renju]PB[C];B[hh];W[hg])";

fn line(study: &Study) -> String {
    Vec::from_iter(study.line().filter_map(|node| node.move_name())).join(" ")
}

#[test]
fn a_step_back_does_not_leave_a_variation() {
    let mut study = study(BRANCHED);
    assert_eq!(
        (line(&study).as_str(), study.branch_point()),
        ("h8 i9 j10", None)
    );
    study.seek(2);
    assert!(study.switch_variation(1) && !study.switch_variation(1));
    study.seek(usize::MAX);
    assert!(study.switch_variation(1));
    while study.back() {}
    while study.forward() {}
    assert_eq!(
        (line(&study).as_str(), study.branch_point()),
        ("h8 h9 i9 g7", Some(1))
    );
    assert_eq!(
        study.clock(Player::FIRST),
        None,
        "the last black move has no clock"
    );
    study.leave_variation();
    assert_eq!(
        (line(&study).as_str(), study.cursor().depth()),
        ("h8 i9 j10", 1)
    );
    assert_eq!(study.clock(Player::FIRST), Some(Duration::from_secs(95)));
    assert!(study.is_saved() && !study.can_undo());
}

#[test]
fn the_stated_result_holds_only_at_the_end_of_the_main_line() {
    let mut study = study(BRANCHED);
    assert_eq!(study.outcome(), None);
    study.seek(3);
    assert_eq!(
        study.outcome(),
        Some(Outcome::Win(Player::SECOND, Reason::Resignation))
    );
    study.back();
    play(&mut study, "a1");
    assert_eq!(study.outcome(), None);
}

#[test]
fn a_line_is_promoted_to_its_end_and_cut_from_its_last_move() {
    let mut study = study(BRANCHED);
    play(&mut study, "h8 h9 i9 g7");
    assert!(study.is_saved(), "all those moves were stored");
    study.seek(2);
    study.promote();
    assert_eq!(
        (line(&study).as_str(), study.branch_point()),
        ("h8 h9 i9 g7", None)
    );
    assert!(study.cut());
    assert_eq!(
        (line(&study).as_str(), study.cursor().depth()),
        ("h8 i9 j10", 1)
    );
    study.seek(0);
    assert!(!study.cut());
}

#[test]
fn an_edit_outlasts_a_visit_to_another_game_and_all_games_are_written() {
    let mut study = study(THREE_GAMES);
    play(&mut study, "h8 a1");
    assert!(study.select_game(2) && !study.select_game(3));
    assert_eq!(study.game().name(), "renju");
    assert!(study.select_game(0));
    assert_eq!(
        (line(&study).as_str(), study.cursor().depth()),
        ("h8 a1", 2)
    );

    let copy = crate::study(&written(&study));
    assert!(copy.trees().eq(study.trees()) && copy.trees().len() == 3);
    let single = study.write(Format::Psq).unwrap();
    assert!(
        !single.has_all_edits
            && single
                .omissions
                .last()
                .unwrap()
                .ends_with("game 1 of the 3")
    );
}

#[test]
fn a_study_knows_whether_it_is_saved() {
    let mut study = study(THREE_GAMES);
    play(&mut study, "a1");
    study.select_game(1);
    assert!(!study.is_saved() && study.undo() && study.is_saved());
    assert_eq!(study.place().game, 0, "undo shows what it takes back");
    assert!(study.redo());
    study.mark_saved();
    assert!(study.is_saved() && study.undo() && !study.is_saved());
    // As many edits as were saved, but others.
    play(&mut study, "b1");
    assert!(!study.is_saved() && !study.can_redo());
}

#[test]
fn a_game_that_cannot_be_read_is_named_and_written_as_it_stood() {
    let study = study("(;B[hh])\n(;SZ[9]C[Mine];B[zz])\n(;B[aa])");
    assert_eq!(study.trees().len(), 2);
    assert!(
        study
            .warnings()
            .iter()
            .any(|it| it.starts_with("A faulty game is left out: line 2"))
    );
    let text = written(&study);
    let places = ["B[hh]", "(;SZ[9]C[Mine];B[zz])", "B[aa]"].map(|part| text.find(part).unwrap());
    assert!(places.is_sorted(), "{text}");
    assert!(Study::read("", "(;SZ[9];B[zz])", None).is_err());
    assert!(Study::read("", "", None).is_err());
}

fn random_edit(study: &mut Study, dice: &mut Dice) {
    let cell = Cell::new(dice.below(7), dice.below(7));
    let text = ["", "Fine", "a ] b \\ c"][dice.below(3)];
    let (mover, mv) = (study.game().to_move(), dice.choose(study.game()));
    let (games, nodes) = (study.trees().len(), study.line().len());
    match dice.below(14) {
        0 => _ = study.select_game(dice.below(games)),
        1 => study.seek(dice.below(nodes + 1)),
        2 => _ = study.switch_variation(1),
        3 => study.promote(),
        4 => _ = study.cut(),
        5 => study.edit(|cursor| cursor.set_comment(text)),
        6 => study.edit(|cursor| cursor.set_annotation(mv.map(|_| Annotation::Bad))),
        7 => _ = study.edit(|cursor| cursor.set_mark(cell, Some(Mark::Circle))),
        8 => _ = study.edit(|cursor| cursor.set_label(cell, text)),
        9 => study.edit(|cursor| cursor.set_info(Info::Event, text)),
        10 => _ = study.edit(|cursor| cursor.push_move(mover, None)),
        11 => {
            let Some(board) = study.game().board() else {
                return;
            };
            let mut cells = board.cells().to_vec();
            cells[dice.below(49)] = dice.below(3) as i32;
            _ = study.edit(|cursor| cursor.push_setup(&cells, mover));
        }
        _ => _ = mv.map(|mv| study.play(mv)),
    }
}

#[test]
fn undo_restores_the_games_after_any_edits_and_redo_makes_them_again() {
    let files = [
        BRANCHED,
        THREE_GAMES,
        #[cfg(feature = "chess")]
        "1. c4 e5 (1... c5 {Symmetry} 2. Nc3) 2. Nc3 *\n\n1. e4 1-0",
    ];
    let games = |study: &Study| Vec::<Tree>::from_iter(study.trees().cloned());
    for (seed, text) in (0..90).zip(files.iter().cycle()) {
        let (mut study, mut dice) = (study(text), Dice::new(seed));
        let mut states = vec![games(&study)];
        for _ in 0..40 {
            random_edit(&mut study, &mut dice);
            let (depth, node) = (study.cursor().depth(), study.place().node);
            assert!(depth == 0 || study.line().nth(depth - 1).unwrap().id() == node);
            assert!(
                study
                    .line()
                    .next_back()
                    .is_none_or(|last| last.children().count() == 0)
            );
            if states.last() != Some(&games(&study)) {
                states.push(games(&study));
            }
        }
        for state in states.iter().rev().skip(1) {
            assert!(study.undo() && games(&study) == *state, "seed {seed}");
        }
        assert!(study.is_saved() && !study.undo(), "seed {seed}");
        for state in &states[1..] {
            assert!(study.redo() && games(&study) == *state, "seed {seed}");
        }
        assert!(!study.redo());
    }
}

//! PGN through the game tree: variations, and all that a cursor edits.

use std::time::Duration;

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use reihe::record::{Annotation, Cursor, Format, Info, Mark, Tree, WriteError};
use reihe::{AnyGame, Cell, Game, Outcome, Player, Reason, study::Study};

use crate::properties::{games, scraps};

fn tree(text: &str) -> Tree {
    Format::Pgn.read_trees(text, None).next().unwrap().unwrap()
}

/// The moves as they are written, which must read back as the same tree.
fn moves(tree: &Tree) -> String {
    let written = Format::Pgn.write_trees([tree]).unwrap();
    let text = String::from_utf8(written.bytes).unwrap();
    assert_eq!(
        (&self::tree(&text), written.losses),
        (tree, vec![]),
        "{text}"
    );
    text.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn variations_keep_their_nesting_comments_and_glyphs() {
    for (text, written) in [
        (
            include_str!("../record/data/pgn-variations.pgn"),
            "1. c4 e5 (1... c5 {Symmetry} 2. Nc3 (2. g3)) 2. Nc3 Nf6 *",
        ),
        (
            "1. e4 ({Or} 1. d4! {[%clk 1:00] [%emt 0:02]} (1. c4)) {Best} e5",
            "1. e4 {Best} ({Or} 1. d4 $1 {[%clk 0:01:00]} {[%emt 0:00:02]}) (1. c4) 1... e5 *",
        ),
        ("1. e4 ({Only words}) e5", "1. e4 {Only words} 1... e5 *"),
        // From a faulty move on, a variation stays as it stands.
        (
            "1. e4 (1. d4 -- 2. c2c4 $3) e5",
            "1. e4 (1. d4 -- 2. c2c4 $3) 1... e5 *",
        ),
    ] {
        assert_eq!(moves(&tree(text)), written);
    }
}

#[test]
fn a_faulty_variation_is_not_played_and_not_written_as_the_main_line() {
    let mut cursor = Cursor::any(tree("1. e4 (1. d4 Ke3 2. c4) e5"));
    cursor.enter(1);
    cursor.fast_forward();
    assert_eq!(cursor.error().unwrap().move_number(), Some(2));
    assert_eq!(cursor.game().to_move(), Player::SECOND);
    cursor.promote();
    let refused = Format::Pgn.write_trees([cursor.tree()]);
    assert!(matches!(refused, Err(WriteError::Unreadable(_))));
}

#[test]
fn a_comment_before_a_promoted_variation_moves_behind_its_move() {
    let mut cursor = Cursor::any(tree("1. e4 ({Or} 1. d4 {solid})"));
    cursor.enter(1);
    cursor.promote();
    assert_eq!(moves(cursor.tree()), "1. d4 {Or solid} (1. e4) *");
}

#[test]
fn information_and_the_result_are_tags() {
    let mut game = tree("[White \"Ann\"][Black \"?\"][Termination \"Time forfeit\"] 1. e4 0-1");
    let names = [Player::FIRST, Player::SECOND].map(|it| game.info(Info::Name(it)));
    assert_eq!(names, [Some("Ann"), None]);
    assert_eq!(
        game.stated_outcome(),
        Some(Outcome::Win(Player::SECOND, Reason::Timeout))
    );
    game.set_result(Some(Outcome::Draw(Reason::Agreement)));
    assert_eq!(game.stated_outcome(), Some(Outcome::Draw(Reason::Other)));
    assert_eq!(moves(&game), "1. e4 1/2-1/2");
}

fn edit(cursor: &mut Cursor<AnyGame>, kind: u8, pick: usize, text: &str) {
    let (game, cell) = (cursor.game(), Cell::new(pick % 8, pick / 8 % 8));
    match kind {
        0..5 => {
            let mv = game.nth_legal_move(pick % game.legal_move_count().max(1));
            mv.into_iter().for_each(|mv| cursor.play(mv).unwrap());
        }
        5..8 => _ = cursor.back(),
        8 => cursor.set_comment(text),
        9 => cursor.set_comment(&format!("a [%clk 0:{pick}] [%XY {pick}] [%eval 1] {text}")),
        10 => cursor.set_annotation([None, Some(Annotation::Bad)][pick % 2]),
        11 => cursor.set_mark(cell, Some(Mark::Circle)).unwrap(),
        12 => cursor.set_label(cell, text).unwrap(),
        13 => cursor.set_property("XY", &[text, ""]).unwrap(),
        14 => cursor.set_clock(Some(Duration::from_millis(pick as u64 * 77))),
        15 => cursor.set_time_spent(Some(Duration::from_millis(pick as u64))),
        16 => cursor.set_info([Info::Event, Info::Remark][pick % 2], text),
        17 => cursor.promote(),
        _ => _ = cursor.remove(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(25),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_edited_tree_reads_back_and_undo_restores_it(
        game in games(6),
        texts in vec(scraps(), 3),
        edits in vec((0..19u8, 0..1000usize), 0..50),
    ) {
        let state = |it: &Study| (it.cursor().tree().clone(), it.game().clone());
        let (mut study, mut history) = (Study::new(Tree::from(&game)), Vec::new());
        for (kind, pick) in edits {
            let before = state(&study);
            study.mark_saved();
            study.edit(|it| edit(it, kind, pick, &texts[pick % 3]));
            if !study.is_saved() {
                history.push(before);
            }
        }
        moves(study.cursor().tree());
        for before in history.into_iter().rev() {
            prop_assert!(study.undo());
            prop_assert_eq!(state(&study), before);
        }
    }
}

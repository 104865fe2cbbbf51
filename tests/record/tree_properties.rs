use std::collections::BTreeMap;
use std::time::Duration;

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use reihe::record::{Annotation, Cursor, Format, Info, Mark, Node, Record, Tree};
use reihe::{AnyGame, Cell, Game, Player, Rules, study::Study};

use crate::properties::{any_game, any_text};

type Edit = (u8, usize, usize, String);

/// Of the first 7 kinds if the tree is to fit a library, else of all 16.
fn any_edits(kinds: u8) -> impl Strategy<Value = Vec<Edit>> {
    vec((0..kinds, 0..4usize, 0..15usize, any_text()), 0..40)
}

pub fn any_tree(kinds: u8) -> impl Strategy<Value = Cursor<AnyGame>> {
    any_edits(kinds).prop_map(|edits| {
        let mut cursor = Cursor::any(Tree::new(Rules::renju()));
        edits.into_iter().for_each(|it| edit(&mut cursor, it));
        cursor
    })
}

fn edit(cursor: &mut Cursor<AnyGame>, (kind, row, col, text): Edit) {
    let (cell, player) = (Cell::new(row, col), cursor.game().to_move());
    let printable = text.replace(['\0', '\x08'], "");
    match kind {
        0 | 1 => _ = cursor.play(cell.into()),
        2 => _ = cursor.back(),
        3 => cursor.push_move(player, None).unwrap(),
        4 => cursor.set_comment(&printable),
        5 => cursor.set_label(cell, &printable).unwrap(),
        6 => _ = (cursor.node().cell()).map(|own| cursor.set_mark(own, Some(Mark::Cross))),
        7 => cursor.set_mark(cell, Some(Mark::Circle)).unwrap(),
        8 if cursor.game().board().unwrap().stone(cell).is_some() => {}
        8 => cursor.push_move(Player::SECOND, Some(cell)).unwrap(),
        9 => cursor.set_annotation(Some(Annotation::Doubtful)),
        10 => cursor.set_property("XY", &[&text, "a:b\\:"]).unwrap(),
        11 => cursor.set_info(Info::Name(player), &text),
        12 => cursor.set_clock(Some(Duration::from_millis(col as u64 * 77))),
        13 => cursor.promote(),
        14 => _ = cursor.remove(),
        _ => {
            let mut cells = cursor.game().board().unwrap().cells().to_vec();
            cells[row * 15 + col] = col as i32 % 3;
            _ = cursor.push_setup(&cells, player);
        }
    }
}

fn read_back(format: Format, tree: &Tree, rules: Option<Rules>) -> Option<Tree> {
    let bytes = format.write_trees([tree]).ok()?.bytes;
    Some(format.read_trees(&bytes, rules).next().unwrap().unwrap())
}

/// All that a library holds of a node. It has no order of labels.
fn in_library(node: Node<'_>) -> impl PartialEq + std::fmt::Debug {
    let labels: BTreeMap<_, _> = node.labels().collect();
    (
        node.ply(),
        node.children().count(),
        node.comment(),
        node.marks(),
        labels,
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_edited_tree_reads_back_from_sgf(cursor in any_tree(16)) {
        let again = read_back(Format::Sgf, cursor.tree(), None).unwrap();
        prop_assert_eq!(again.to_sgf(), cursor.tree().to_sgf());
        prop_assert_eq!(&again, cursor.tree());
    }

    #[test]
    fn undo_restores_the_tree_and_redo_the_edits(edits in any_edits(16)) {
        let state = |it: &Study| (it.cursor().tree().clone(), it.place(), it.game().key());
        let mut study = Study::new(Tree::new(Rules::renju()));
        let (mut done, mut undone) = (Vec::new(), Vec::new());
        for next in edits {
            let before = state(&study);
            study.edit(|it| edit(it, next));
            if before.0 != *study.cursor().tree() {
                done.push(before);
            }
        }
        for revert in [Study::undo, Study::redo] {
            while let Some(expected) = done.pop() {
                undone.push(state(&study));
                prop_assert!(revert(&mut study));
                prop_assert_eq!(state(&study), expected);
            }
            prop_assert!(!revert(&mut study));
            std::mem::swap(&mut done, &mut undone);
        }
    }

    #[test]
    fn a_library_reads_back(cursor in any_tree(7)) {
        let tree = cursor.tree();
        prop_assert_eq!(Format::Lib.write_trees([tree]).unwrap().losses, []);
        let again = read_back(Format::Lib, tree, None).unwrap();
        let nodes = |tree| Tree::nodes(tree).map(in_library).collect::<Vec<_>>();
        prop_assert_eq!(nodes(&again), nodes(tree));
    }

    #[test]
    fn the_position_is_the_same_by_any_way(mut cursor in any_tree(16)) {
        let (tree, place) = (cursor.tree().clone(), cursor.node().id());
        for id in tree.nodes().map(Node::id).chain([place]) {
            let mut fresh = Cursor::any(tree.clone());
            prop_assert!(cursor.go_to(id) && fresh.go_to(id));
            prop_assert_eq!((fresh.game(), fresh.error()), (cursor.game(), cursor.error()));
        }
        while cursor.depth() > 0 {
            let mut fresh = Cursor::any(cursor.tree().clone());
            fresh.go_to(cursor.node().id());
            prop_assert_eq!(fresh.game().board().unwrap().cells(), cursor.game().board().unwrap().cells());
            let replay = cursor.line().replay();
            if replay.error().is_none() {
                prop_assert_eq!(replay.game().cells(), cursor.game().board().unwrap().cells());
            }
            cursor.back();
        }
    }

    #[test]
    fn a_game_reads_back_from_sav_and_pos(game in any_game(), picks in vec(0..225usize, 1..60)) {
        let (rules, record) = (game.rules(), Record::from(&game));
        let again = read_back(Format::Sav, &Tree::from(&game), Some(rules));
        prop_assert_eq!(again.is_some(), rules.rows().min(rules.cols()) >= 5 && game.setup().is_none());
        prop_assert!(again.is_none_or(|tree| Record::from(&tree).plies().eq(record.plies())));

        let mut cursor = Cursor::new(Tree::new(Rules::renju()));
        for pick in picks {
            _ = cursor.play(Cell::new(pick / 15, pick % 15));
        }
        prop_assert_eq!(&read_back(Format::Pos, cursor.tree(), None).unwrap(), cursor.tree());
    }

    #[test]
    fn any_sgf_reads_back_and_has_its_record_for_main_line(text in any_text()) {
        let text = format!("(;{text})");
        for (tree, record) in Format::Sgf.read_trees(&text, None).zip(Format::Sgf.read(&text, None)) {
            prop_assert!(tree.is_ok() || record.is_err(), "{:?}", tree);
            let Ok(tree) = tree else { continue };
            prop_assert_eq!(&read_back(Format::Sgf, &tree, None).unwrap(), &tree);
            if let Ok(record) = record {
                let main_line = Record::from(&tree);
                prop_assert!(main_line.plies().eq(record.plies()));
                prop_assert_eq!(main_line.replay().into_game(), record.replay().into_game());
            }
        }
    }
}

//! Trees, their cursor, and SGF through them.

use std::time::Duration;

use reihe::record::{Annotation, Cursor, Format, Info, Mark, Node, Record, Tree};
use reihe::tournament::{Contest, Opening};
use reihe::{Cell, Game, Gomoku, MoveError, Player, Rules};

use crate::{moves, read, rules, tree, variants};

const HEADER: &str = "(;FF[4]GM[4]CA[UTF-8]SZ[15]";

const STUDY: &str = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Soosyrv-8]PB[Player A]BR[5d]DT[2024-04-25]\
    AP[a\\:b:1.0]C[ Two\nlines \\] ]\n\
    ;B[hh]BL[59.5]SPENT[0.5]LB[hg:a\\:b][ig:花]5A[gg][zz]\n\
    (;W[hg]BM[2]TR[aa:ab]MA[hh];B[ii]\n\
    (;W[aa])\n\
    (;W[]DO[];))\n\
    (;\nAB[aa]PL[B]N[Puzzle];B[bb]))\n";

fn cell(name: &str) -> Cell {
    Rules::freestyle().parse_cell(name).unwrap()
}

/// The tree's SGF without header and line breaks, which must read back as the same tree.
fn body(tree: &Tree) -> String {
    let text = tree.to_sgf().unwrap();
    assert_eq!(&crate::tree(&text), tree, "{text}");
    text.replace(HEADER, "(;").replace('\n', "")
}

fn stones(game: &Gomoku) -> String {
    let cells = (0..15).flat_map(|row| (0..15).map(move |col| Cell::new(row, col)));
    let stone = |cell| {
        Some(format!(
            "{}={}",
            game.rules().cell_name(cell),
            game.stone(cell)?
        ))
    };
    let names: Vec<_> = cells.filter_map(stone).collect();
    format!("{}, {} to move", names.join(" "), game.to_move())
}

#[test]
fn sgf_passes_through_whole() {
    assert_eq!(tree(STUDY).to_sgf().unwrap(), STUDY);
    for text in &variants(STUDY)[..3] {
        assert_eq!(tree(text), tree(STUDY), "{text:?}");
    }
    for other in ["RU[Renju]", "RU[Soosyrv-8]XX[]"] {
        assert_ne!(tree(&STUDY.replace("RU[Soosyrv-8]", other)), tree(STUDY));
    }
    assert_ne!(
        tree("(;B[aa];W[bb];W[cc])"),
        tree("(;B[aa](;W[bb])(;W[cc]))")
    );
}

#[test]
fn a_node_tells_its_notes() {
    let tree = tree(STUDY);
    let nodes: Vec<_> = tree.nodes().collect();
    assert_eq!(nodes.len(), 9);
    assert_eq!(tree.info(Info::Rank(Player::FIRST)), Some("5d"));
    assert_eq!(tree.info(Info::Event), None);
    assert_eq!(
        (tree.rules(), tree.opening()),
        (Rules::renju(), Some(Opening::Soosyrv8))
    );
    assert_eq!(nodes[0].comment(), Some(" Two\nlines ] "));
    assert_eq!(nodes[1].clock(), Some(Duration::from_millis(59_500)));
    assert_eq!(nodes[1].time_spent(), Some(Duration::from_millis(500)));
    assert!(
        nodes[1]
            .labels()
            .eq([(cell("h9"), "a:b"), (cell("i9"), "花")])
    );
    assert!(nodes[1].property("5A").eq(["gg", "zz"]));
    assert_eq!(nodes[2].annotation(), Some(Annotation::VeryBad));
    let marks = [
        ("a15", Mark::Triangle),
        ("a14", Mark::Triangle),
        ("h8", Mark::Cross),
    ];
    assert_eq!(
        nodes[2].marks(),
        marks.map(|(name, mark)| (cell(name), mark))
    );
    assert_eq!(nodes[5].ply(), Some((Player::SECOND, None)));
    assert_eq!(nodes[5].annotation().unwrap().to_string(), "?!");
    assert!(nodes[7].is_setup() && nodes[7].property_names().eq(["AB", "PL", "N"]));
}

#[test]
fn what_sgf_forbids_is_put_right() {
    for (text, written) in [
        ("(;B[hh]W[ig]C[x]B[ii])", "(;;B[hh];W[ig]C[x];B[ii])"),
        ("(;;AB[aa]W[bb]AW[cc])", "(;;AB[aa];W[bb];AW[cc])"),
        ("(;LB[aa:1]C[a]LB[bb:2]C[b])", "(;LB[aa:1][bb:2]C[ab])"),
        (
            "(AddBlack[aa](Black[bb])(w[tt]))",
            "(;AB[aa](;B[bb])(;W[]))",
        ),
        ("(;B[aa](;W[bb](;B[cc])))", "(;;B[aa];W[bb];B[cc])"),
        ("(;B[aa]PL[x])", "(;;B[aa];PL[x])"),
        ("(;(;B[aa])(;B[zz]))", "(;(;B[aa])(;B[zz]))"),
    ] {
        assert_eq!(body(&tree(text)), written, "{text}");
    }
}

#[test]
fn the_words_for_the_rules_stay_while_they_are_true() {
    let under = |name| {
        let mut trees = Format::Sgf.read_trees("(;GM[1]RU[Taraguchi-10])", Some(rules(name)));
        body(&trees.next().unwrap().unwrap())
    };
    assert_eq!(
        under("renju"),
        "(;FF[4]CA[UTF-8]SZ[15]RU[Taraguchi-10]GM[1])"
    );
    assert!(under("caro").ends_with("RU[caro]OPENING[taraguchi-10]GM[1])"));
}

#[test]
fn the_cursor_has_the_position_at_each_node() {
    let mut cursor = Cursor::new(tree(STUDY));
    let ids: Vec<_> = cursor.tree().nodes().map(Node::id).collect();
    let positions = [
        ", 1 to move",
        "h8=1, 2 to move",
        "h9=2 h8=1, 1 to move",
        "h9=2 h8=1 i7=1, 2 to move",
        "a15=2 h9=2 h8=1 i7=1, 1 to move",
        "h9=2 h8=1 i7=1, 1 to move",
        "h9=2 h8=1 i7=1, 1 to move",
        "a15=1 h8=1, 1 to move",
        "a15=1 b14=1 h8=1, 2 to move",
    ];
    for &id in &ids {
        assert!(cursor.go_to(id));
        while {
            let index = ids.iter().position(|&id| id == cursor.node().id()).unwrap();
            assert_eq!(stones(cursor.game()), positions[index]);
            cursor.back()
        } {}
    }
    assert!(cursor.forward() && !cursor.enter(2) && cursor.enter(1));
    cursor.fast_forward();
    assert_eq!((cursor.depth(), moves(&cursor.line())), (3, "b14".into()));
    assert_eq!(stones(cursor.line().replay().game()), positions[8]);
}

#[test]
fn a_refused_move_is_shown_and_told() {
    let text = "(;RU[renju]AB[fh][gh][hf][hg]PL[B];B[hh];W[hh];W[aa])";
    let mut cursor = Cursor::new(tree(text));
    cursor.fast_forward();
    assert_eq!(
        stones(cursor.game()),
        "a15=2 h10=1 h9=1 f8=1 g8=1 h8=1, 1 to move"
    );
    assert_eq!(
        cursor.line().replay().error().unwrap().move_number(),
        Some(1)
    );
    cursor.rewind();
    assert!(matches!(cursor.play(cell("h8")), Err(MoveError::Foul(..))));
    assert_eq!((cursor.depth(), cursor.tree()), (0, &tree(text)));
}

#[test]
fn edits_are_made_at_the_place() {
    let mut cursor = Cursor::new(tree("(;B[hh];W[aa]RE[W+];B[bb])"));
    cursor.play(cell("h8")).unwrap();
    cursor.play(cell("i9")).unwrap();
    cursor.set_comment("a]\r\nb");
    cursor.set_annotation(Some(Annotation::Bad));
    cursor.set_annotation(Some(Annotation::Good));
    cursor.set_mark(cell("a15"), Some(Mark::Circle)).unwrap();
    cursor.set_mark(cell("a15"), Some(Mark::Square)).unwrap();
    cursor.set_label(cell("b14"), "1:0").unwrap();
    cursor.set_clock(Some(Duration::from_millis(300)));
    cursor.set_property("XX", &["y", ""]).unwrap();
    cursor.set_info(Info::Result, " B+R ");
    let notes = "W[ig]C[a\\]b]TE[1]SQ[aa]LB[bb:1\\:0]WL[0.3]XX[y][]";
    let edited = cursor.node().id();
    assert_eq!(
        body(cursor.tree()),
        format!("(;RE[B+R];B[hh](;W[aa];B[bb])(;{notes}))")
    );
    cursor.promote();
    assert_eq!(
        body(cursor.tree()),
        format!("(;RE[B+R];B[hh](;{notes})(;W[aa];B[bb]))")
    );
    assert!(cursor.remove() && !cursor.go_to(edited));
    cursor.push_move(Player::SECOND, None).unwrap();
    let mut cells = [0; 225];
    cells[0] = 2;
    cursor.push_setup(&cells, Player::SECOND).unwrap();
    assert_eq!(cursor.game().cells(), cells);
    assert_eq!(
        body(cursor.tree()),
        "(;RE[B+R];B[hh](;W[aa];B[bb])(;W[];AE[hh]AW[aa]PL[W]))"
    );

    let before = cursor.tree().clone();
    assert!(cursor.set_label(Cell::new(15, 0), "x").is_err());
    assert!(
        cursor
            .push_move(Player::FIRST, Some(Cell::new(0, 15)))
            .is_err()
    );
    for name in ["", "c", "X]", "B", "AB", "PL", "SZ", "BLACK"] {
        assert!(cursor.set_property(name, &["aa"]).is_err(), "{name}");
    }
    cursor.rewind();
    assert!(!cursor.remove() && *cursor.tree() == before);
}

#[test]
fn a_record_is_the_main_line() {
    assert_eq!(Record::from(&tree(STUDY)), read(STUDY));
    let record = read("(;RU[4]PB[A]RE[0]GC[Ended by agreement]AB[aa:bb]PL[W];W[hh]WL[3];B[])");
    assert_eq!(Record::from(&Tree::from(&record)), record);

    let large = rules("freestyle:200x200");
    let mut cells = vec![0; 40_000];
    cells[39_999] = 2;
    let game = Gomoku::from_puzzle(large, &cells, Player::FIRST).unwrap();
    assert_eq!(Cursor::new(Tree::from(&game)).game(), &game);
}

#[test]
fn a_contest_keeps_its_decisions() {
    let mut contest = Contest::new(Rules::renju(), Opening::Soosyrv8).unwrap();
    for text in
        "h8,h9,h10,stay,i9,declare 2,swap,offer g9,offer i10,select g9,i8,pass,a1".split(',')
    {
        contest.play(contest.parse_action(text).unwrap()).unwrap();
        let text = Tree::from(&contest).to_sgf().unwrap();
        assert_eq!(tree(&text).contest().as_ref(), Some(&contest), "{text}");
    }
    assert_eq!(tree("(;RU[Swap2];B[hh];W[hg];B[jf];W[aa])").contest(), None);
    assert_eq!(tree("(;RU[Pro];B[hh];W[hg];B[hf])").contest(), None);
    let stopped = tree("(;RU[Pro];B[hh];W[hg];B[aa];W[aa])")
        .contest()
        .unwrap();
    assert_eq!(stopped.history().len(), 3);
}

#[test]
fn depth_costs_no_stack() {
    let deep = "(;N[]".repeat(9_999) + &";".repeat(100_000) + &"(;B[aa]))".repeat(9_999);
    let small_stack = std::thread::Builder::new().stack_size(64 << 10);
    let walk = move || {
        let mut cursor = Cursor::new(tree(&deep).clone());
        assert_eq!(&tree(&cursor.tree().to_sgf().unwrap()), cursor.tree());
        cursor.fast_forward();
        cursor.promote();
        assert_eq!(cursor.depth(), 109_999);
        while cursor.depth() > 1 && cursor.back() {}
        assert!(cursor.remove());
        assert_eq!(cursor.tree().nodes().count(), 2);
    };
    small_stack.spawn(walk).unwrap().join().unwrap();
}

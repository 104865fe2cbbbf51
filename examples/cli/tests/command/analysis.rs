//! `reihe analyse` and `reihe review`, and the files that the commands of analysis read and write.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use reihe::record::{Annotation, Format, Record};
use serde_json::{Value, json};

use crate::{REIHE, reihe};

/// White ignores an open three, and Black misses the win once.
const GAME: &str =
    "(;PB[<b>];B[hh];W[hg];B[ih];W[ig];B[jh];W[gf];B[oa]C[Oops];W[oo];B[kh];W[lh];B[gh])";

fn analyse(rules: &str, moves: &str, more: &str) -> Vec<Value> {
    let arguments = ["analyse", "--json", "--rules", rules, "--moves", moves];
    let output = reihe(
        &[&arguments[..], &Vec::from_iter(more.split(' '))].concat(),
        "",
    );
    assert_eq!(output.status, 0, "{output:?}");
    output.json()
}

fn scratch(name: &str) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    path.to_str().unwrap().into()
}

#[test]
fn analyse_prints_one_result_or_streams_up_to_it() {
    let whole = analyse("renju", "h8 i9", "--lines 3 --nodes 5000");
    assert_eq!((whole.len(), &whole[0]["nodes"]), (1, &json!(5000)));
    assert_eq!(whole[0]["lines"].as_array().unwrap().len(), 3);
    let streamed = analyse("renju", "1. H8, 2.i9", "--lines 3 --nodes 5000 --stream");
    assert!(streamed.len() > 2 && streamed.ends_with(&whole));
}

#[test]
fn connect_four_is_exact_and_chess_is_in_san() {
    let [four] = analyse("connect-four", "4433", "--only 2 --depth 9")
        .try_into()
        .unwrap();
    assert_eq!(four["lines"][0]["score"], json!({"win": 3}));
    assert_eq!(four["finished"], true);
    assert_eq!(four["lines"][0]["moves"].as_array().unwrap().len(), 3);
    let [chess] = analyse("chess", "1. f3 e5 2. g4", "--depth 2")
        .try_into()
        .unwrap();
    assert_eq!(chess["lines"][0]["moves"], json!(["Qh4#"]));
}

#[test]
fn analyse_names_what_is_wrong() {
    for (arguments, message) in [
        (
            "--moves h8 --only h8",
            "--only: move 1 (h8): cell h8 is occupied",
        ),
        ("--only h8 --except h8", "no move is left"),
        (
            "--rules connect-four --moves 1212121",
            "the game is over: player 1 wins",
        ),
    ] {
        let output = reihe(
            &Vec::from_iter(["analyse"].into_iter().chain(arguments.split(' '))),
            "",
        );
        assert!(
            output.status == 1 && output.errors.contains(message),
            "{output:?}"
        );
    }
}

#[test]
fn a_review_is_printed_written_and_drawn() {
    let (sgf, svg) = (scratch("review.sgf"), scratch("review.svg"));
    let output = reihe(
        &[
            "review", "-", "--nodes", "3000", "--out", &sgf, "--svg", &svg,
        ],
        GAME,
    );
    let row = "   7  1       o15      win in 3    ";
    assert!(
        output
            .out
            .lines()
            .any(|it| it.starts_with(row) && it.contains("missed win")),
        "{output:?}"
    );
    assert!(output.out.ends_with("decided the game.\n") && output.errors.contains("freestyle"));
    assert!(
        fs::read_to_string(svg)
            .unwrap()
            .contains("Move 7: missed win")
    );

    let text = fs::read_to_string(sgf).unwrap();
    let tree = Format::Sgf.read_trees(&text, None).next().unwrap().unwrap();
    let original = Format::Sgf.read_first(GAME, None).unwrap();
    assert!(Record::from(&tree).moves().eq(original.moves()) && text.contains("PB[<b>]"));
    let missed = tree.main_line().nth(7).unwrap();
    assert_eq!(missed.annotation(), Some(Annotation::VeryBad));
    assert!(
        missed
            .comment()
            .unwrap()
            .starts_with("Oops\n\nMissed win: from win in 3 to ")
    );
    let better = missed.parent().unwrap().children().nth(1).unwrap();
    assert_eq!(better.comment(), Some("Better: win in 3."));
}

#[test]
fn a_review_takes_a_later_game_of_chess() {
    let pgn = "[Event \"A\"]\n\n1. e4 *\n\n[Event \"B\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";
    let output = reihe(
        &["review", "-", "--game", "2", "--nodes", "3000", "--json"],
        pgn,
    );
    let [review] = output.json().try_into().unwrap();
    assert_eq!(review["deciding"], 3);
    assert_eq!(review["moves"][2]["verdict"], "blunder");
    assert_eq!(review["moves"][2]["played"]["moves"], json!(["g4", "Qh4#"]));
    let missing = reihe(&["review", "-", "--game", "3"], pgn);
    assert!(missing.errors.contains("there is no game 3"), "{missing:?}");
}

#[test]
fn a_review_goes_on_after_a_pass_and_leaves_an_opening_and_its_source_alone() {
    let plies = |sgf: &str| {
        let output = reihe(&["review", "-", "--nodes", "100", "--json"], sgf);
        let moves = output.json()[0]["moves"].as_array().unwrap().clone();
        Vec::from_iter(moves.iter().map(|it| it["ply"].as_u64().unwrap()))
    };
    assert_eq!(plies("(;RU[renju];B[hh];W[hg];B[];W[aa])"), [1, 2, 3, 4]);
    assert_eq!(
        plies(&GAME.replace("PB[<b>]", "RU[Gomoku Swap2]")),
        [6, 7, 8, 9, 10, 11]
    );

    let source = scratch("source.sgf");
    fs::write(&source, GAME).unwrap();
    assert_eq!(reihe(&["review", &source, "--out", &source], "").status, 1);
    assert_eq!(fs::read_to_string(source).unwrap(), GAME);
}

#[test]
fn a_position_comes_from_any_file_or_a_list_as_people_type_it() {
    let best = |arguments: &str, file: &str| {
        let arguments = format!("analyse --json --nodes 2000 --lines 1 {arguments}");
        let output = reihe(&Vec::from_iter(arguments.split(' ')), file);
        assert_eq!(output.status, 0, "{output:?}");
        output.json()[0]["lines"][0].clone()
    };
    let typed = best("--rules gomoku --moves h8a1i8a3j9a5", "");
    let games = "(;SZ[9];B[zz])(;B[hh];W[ao];B[ih];W[am];B[jg];W[ak];B[oo])";
    assert_eq!(best("- --game 2 --after 6", games), typed);
    assert_eq!(best("- --game 2 --after 4 --moves j9,a5", games), typed);
    let setup = "(;GM[4]SZ[15]RU[renju]AB[hh][ih][jh]AW[aa]PL[B])";
    assert_eq!(best("-", setup)["score"], json!({"win": 3}));
    assert_eq!(
        reihe(&["prove", "-", "--json"], setup).json()[0]["plies"],
        3
    );
    assert_eq!(
        best("- --after 3", "1. f3 e5 2. g4 Qh4# 0-1")["moves"],
        json!(["Qh4#"])
    );

    for (arguments, file, status, message) in [
        (
            &["analyse", "-"][..],
            "1. f3 e5 2. g4 Qh4#",
            1,
            "go back with --after",
        ),
        (&["analyse", "-", "--after", "3"], "h8 i9", 1, "2 moves"),
        (
            &["analyse", "-", "--game", "2"],
            "(;B[hh]C[torn)(;B[aa]",
            1,
            "no game 2",
        ),
        (&["analyse", "--after", "3"], "", 2, "<FILE>"),
        (&["prove", "-"], "1. e4 e5 2. Nf3", 1, "not chess"),
    ] {
        let output = reihe(arguments, file);
        assert!(
            output.status == status && output.errors.contains(message),
            "{output:?}"
        );
    }
}

#[test]
fn a_review_tells_how_the_game_ended_and_keeps_a_pgns_variations() {
    let foul = "(;RU[renju]RE[W+F];B[hh];W[ao];B[ih];W[co];B[jg];W[eo];B[jf];W[go];B[jh])";
    let text = reihe(&["review", "-", "--nodes", "800"], foul).out;
    assert!(text.contains("\nAccuracy: Black "), "{text}");
    assert!(text.ends_with("White wins by forfeit. The foul at move 9 decided the game.\n"));

    let out = scratch("lesson.pgn");
    let lesson = "1. c4 e5 (1... c5 {Symmetry} 2. Nc3 (2. g3)) 2. Nc3 Nf6 *";
    assert_eq!(
        reihe(&["review", "-", "--nodes", "800", "--out", &out], lesson).status,
        0
    );
    let text = fs::read_to_string(out).unwrap();
    assert!(
        text.contains("Symmetry") && text.contains("(2. g3)"),
        "{text}"
    );
}

/// Black's i8 wins by fours.
const PUZZLE: &str = "f8 e8 g8 a1 h8 o1 i9 o15 i10 c2";
const WRITERS: [&[&str]; 3] = [
    &["review", "-", "--nodes", "80", "--out"],
    &["puzzles", "-", "--kind", "vcf", "--sgf"],
    &["prove", "-", "--kind", "vcf", "--sgf"],
];

#[test]
fn a_target_stays_as_it_was_until_there_is_a_result() {
    let (target, link) = (scratch("precious.sgf"), scratch("precious-link.sgf"));
    fs::write(&target, GAME).unwrap();
    _ = fs::remove_file(&link);
    fs::hard_link(&target, &link).unwrap();
    for arguments in WRITERS {
        assert_eq!(reihe(&[arguments, &[&target]].concat(), "(;B[hh").status, 1);
        let mut from_itself = Command::new(REIHE);
        from_itself
            .args(arguments)
            .arg(&link)
            .stdin(File::open(&target).unwrap());
        assert_eq!(from_itself.output().unwrap().status.code(), Some(1));
    }
    for arguments in &WRITERS[1..] {
        assert_eq!(
            reihe(&[arguments, &[&*target][..]].concat(), "h8 i9").status,
            0
        );
    }
    assert_eq!(
        reihe(&["review", "-", "--out", &target, "--svg", &target], "").status,
        1
    );
    assert_eq!(fs::read_to_string(target).unwrap(), GAME);
}

#[test]
fn a_file_is_written_though_nobody_reads_the_output() {
    for arguments in WRITERS {
        let target = scratch(&format!("unread-{}.sgf", arguments[0]));
        _ = fs::remove_file(&target);
        let mut command = Command::new(REIHE);
        command.args(arguments).arg(&target);
        let piped = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = piped.spawn().unwrap();
        child.stdout = None;
        child
            .stdin
            .take()
            .unwrap()
            .write_all(PUZZLE.as_bytes())
            .unwrap();
        assert!(child.wait().unwrap().success());
        assert!(
            fs::read_to_string(target).unwrap().contains(";W["),
            "{arguments:?}"
        );
    }
}

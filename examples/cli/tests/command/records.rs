//! `reihe replay` and `reihe pgn`.

use serde_json::json;

use crate::reihe;

const LATIN_1_SGF: &[u8] = b"(;PB[J\xf6rg];B[hh];W[ii])";
const LATIN_1_PGN: &[u8] = b"[White \"M\xfcller\"]\n\n1. e4 e5 1-0";

#[test]
fn sgf_is_converted_from_its_own_encoding_or_the_named_one() {
    let stated = reihe(
        &["replay", "-", "--to", "sgf"],
        b"(;CA[GB2312]PB[\xba\xda];B[hh])",
    );
    assert!(stated.out.contains("CA[UTF-8]SZ[15]PB[黑]"), "{stated:?}");
    let named = reihe(
        &["replay", "-", "--to", "psq", "--encoding", "latin1"],
        LATIN_1_SGF,
    );
    assert!(
        named.out.contains("\nJörg\n") && named.errors.is_empty(),
        "{named:?}"
    );
}

#[test]
fn bytes_that_do_not_fit_are_replayed_with_a_warning_but_not_written() {
    let summary = reihe(&["replay", "-", "--summary"], LATIN_1_SGF);
    assert_eq!((summary.status, &*summary.out), (0, "2\tnone\n"));
    assert_eq!(
        summary.errors,
        "warning: standard input, line 1, column 7: the bytes are not UTF-8; \
         name the encoding with --encoding\n"
    );
    assert_eq!(
        reihe(&["replay", "-", "--to", "moves"], LATIN_1_SGF).out,
        "h8 i7\n"
    );
    for format in ["sgf", "psq"] {
        let refused = reihe(&["replay", "-", "--to", format], LATIN_1_SGF);
        assert_eq!((refused.status, &*refused.out), (1, ""));
    }
    let chess = reihe(&["pgn", "-", "--summary"], LATIN_1_PGN);
    assert!(chess.out.starts_with("2\t") && chess.errors.contains("line 1, column 10"));
}

#[test]
fn replay_gives_json_and_goes_on_after_a_faulty_game() {
    let output = reihe(
        &["replay", "-", "--json"],
        "(;B[zz])(;PW[Bo]RE[W+R];B[hh];W[hh])",
    );
    assert!(
        output.status == 1 && output.errors.contains("game 1, line 1"),
        "{output:?}"
    );
    let game = json!({
        "game": 2, "rules": "freestyle", "players": [null, "Bo"], "moves": ["h8", "h8"], "played": 1,
        "stopped": "move 2: cell h8 is occupied", "winner": "none", "stated_result": "W+R", "passes": [],
    });
    assert_eq!(output.json(), [game]);
}

#[test]
fn pgn_gives_json() {
    let game = json!({
        "game": 1, "tags": {"White": "Müller", "Result": "1-0"}, "moves": ["e4", "e5"], "result": "1-0",
        "fen": "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
    });
    assert_eq!(
        reihe(&["pgn", "-", "--json", "--encoding", "latin1"], LATIN_1_PGN).json(),
        [game]
    );
}

#[test]
fn games_from_standard_input_are_shown_at_their_end() {
    let output = reihe(&["pgn", "-"], "1. e4 1-0\n\n1. d4 d5 0-1");
    assert!(output.out.contains("End (ply 1 of 1)") && output.out.contains("Result: 0-1"));
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let name = "a\x1b[2J\u{9b}2Jb";
    let (sgf, pgn) = (
        format!("(;PB[{name}]RU[{name}])"),
        format!("[White \"{name}\"] {{{name}}} 1. e4"),
    );
    for (arguments, input) in [
        (&["replay", "-"][..], &sgf),
        (&["replay", "-", "--json"], &sgf),
        (&["pgn", "-"], &pgn),
    ] {
        let shown = reihe(arguments, input).out;
        assert!(
            shown.contains("2Jb") && !shown.contains(['\x1b', '\u{9b}']),
            "{shown:?}"
        );
    }
    assert_eq!(
        reihe(&["replay", "-", "--json"], &sgf).json()[0]["players"][0],
        name
    );
}

#[test]
fn a_renju_game_is_replayed_past_a_pass() {
    let game = include_str!("../../../../tests/record/data/renju-pass.sgf");
    assert_eq!(reihe(&["replay", "-", "--summary"], game).out, "8\t1\n");
    let json = reihe(&["replay", "-", "--json"], game).json();
    assert_eq!(json[0]["passes"], json!([6]));
    let fouls = include_str!("../../../../tests/record/data/only-fouls.sgf");
    assert_eq!(reihe(&["replay", "-", "--summary"], fouls).out, "1\t2\n");
}

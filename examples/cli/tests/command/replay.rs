//! `reihe replay` on the files of human players: several at once, filtered, drawn and converted.

use std::process::Command;

use serde_json::json;

use crate::{REIHE, reihe};

fn sample(name: &str) -> String {
    format!(
        "{}/../../tests/record/data/{name}",
        env!("CARGO_MANIFEST_DIR")
    )
}

const GAMES: &str = "(;RU[Swap2]PB[Player A]PW[Player B]RE[W+R];B[hh];W[hg];B[ig])\
    (;PB[Player B]EV[Cup];B[hh]C[Why?](;W[aa]BM[1])(;W[gh];B[gg]))";

#[test]
fn several_files_of_any_format_are_read_past_a_faulty_one() {
    let [playok, rif, sav] = ["playok.txt", "game.rif", "yixin.sav"].map(sample);
    let output = reihe(
        &["replay", &playok, "missing", &rif, "-", &sav, "--summary"],
        b"\x02pq",
    );
    assert_eq!(
        (output.status, &*output.out),
        (1, "9\t1\n9\t1\n2\tnone\n5\tnone\n")
    );
    assert!(
        output.errors.starts_with("error: cannot read missing")
            && output.errors.lines().count() == 1
    );

    let games = reihe(&["replay", &playok, &rif, "--json"], "").json();
    assert_eq!(
        (&games[1]["file"], &games[1]["game"]),
        (&json!(rif), &json!(1))
    );
    assert_eq!(
        games[0]["info"],
        json!({"date": "2020-01-01", "place": "PlayOK"})
    );
    assert_eq!(
        (&games[0]["opening"], &games[0]["actions"][3]),
        (&json!("swap2"), &json!("stay"))
    );
    assert_eq!(
        (&games[1]["opening"], games[1].get("actions")),
        (&json!("rif"), None)
    );
}

#[test]
fn filters_pick_games() {
    for (filters, games) in [
        (&["--player", "player b"][..], &[1, 2][..]),
        (&["--player", "B Player", "--player", "player a"], &[1]),
        (&["--result", "white"], &[1]),
        (&["--result", "none"], &[2]),
        (&["--opening", "swap2", "--opening", "D4"], &[1]),
        (&["--position", "i7 h7 h8"], &[1, 2]),
        (&["--position", "h8 o1", "--result", "0-1"], &[]),
    ] {
        let output = reihe(&[&["replay", "-", "--json"], filters].concat(), GAMES);
        let numbers: Vec<_> = output.json().iter().map(|it| it["game"].clone()).collect();
        assert_eq!(
            (output.status, json!(numbers)),
            (0, json!(games)),
            "{filters:?}"
        );
        assert_eq!(output.errors.contains("no game passes"), games.is_empty());
    }
    assert_eq!(
        reihe(&["replay", "x", "--opening", "sicilian"], "").status,
        2
    );
    assert!(
        reihe(&["replay", "x", "--position", "h8 ?"], "")
            .errors
            .contains("--position")
    );
}

#[test]
fn notes_show_the_comments_and_where_variations_begin() {
    let shown = reihe(&["replay", "-", "--game", "2", "--notes"], GAMES).out;
    assert!(
        shown.ends_with("Event: \"Cup\"\nMove 1, h8: \"Why?\"\nMove 2, a15: ? (or g8)\n\n"),
        "{shown}"
    );
}

#[test]
fn a_diagram_is_of_one_game() {
    let whole = reihe(&["replay", "-", "--svg", "--result", "white"], GAMES).out;
    assert!(
        whole.contains(">Player A - Player B, result W+R<")
            && whole.matches("r=\"19\"").count() == 2
    );
    let start = reihe(
        &["replay", "-", "--svg", "--game", "1", "--after", "2"],
        GAMES,
    )
    .out;
    assert!(start.contains(">Player A - Player B<") && start.matches("r=\"19\"").count() == 1);
    let refused = reihe(&["replay", "-", "--svg"], GAMES);
    assert!(refused.status == 1 && refused.out.is_empty() && refused.errors.contains("--game"));
}

#[test]
fn a_conversion_keeps_what_it_can_and_names_the_rest() {
    let sgf = reihe(&["replay", "-", "--to", "sgf"], GAMES);
    assert!(
        sgf.errors.is_empty() && sgf.out.contains("RU[Swap2]") && sgf.out.contains("(;W[aa]BM[1])")
    );
    let sav = reihe(&["replay", "-", "--to", "sav", "--game", "2"], GAMES);
    assert_eq!(sav.out, "15\n15\n2\n7 7\n0 0\n");
    assert_eq!(
        sav.errors,
        "note: sav has no room for: the names, the variations, comments, verdicts on moves, \
         information such as event and date\n"
    );
    assert_eq!(reihe(&["replay", "x", "--to", "rif"], "").status, 2);
}

#[test]
fn a_library_is_written_as_bytes_and_never_garbled() {
    let arguments = ["replay", &sample("renju-pass.sgf"), "--to", "lib"];
    let library = Command::new(REIHE).args(arguments).output().unwrap().stdout;
    assert_eq!(reihe(&["replay", "-", "--summary"], &library).out, "8\t1\n");

    let in_gbk = [&library[..20], b"\x78\x48\xba\xda\0\0"].concat();
    assert_eq!(reihe(&["replay", "-", "--to", "lib"], &in_gbk).status, 1);
    let sgf = reihe(
        &["replay", "-", "--to", "sgf", "--encoding", "gbk"],
        &in_gbk,
    );
    assert!(sgf.out.ends_with(";B[hh]C[黑])\n"), "{sgf:?}");
}

#[test]
fn what_is_read_and_what_is_written_have_an_encoding_each() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game.sgf");
    std::fs::write(&game, "(;RU[renju]CA[UTF-8];B[hh]C[黑方必胜])").unwrap();
    for (format, options) in [("lib", &["--encoding", "gbk"][..]), ("sgf", &[])] {
        let mut command = Command::new(REIHE);
        command
            .arg("replay")
            .arg(&game)
            .args(["--to", format, "--output-encoding", "gbk"]);
        let bytes = command.output().unwrap().stdout;
        assert!(
            bytes
                .windows(8)
                .any(|it| it == b"\xba\xda\xb7\xbd\xb1\xd8\xca\xa4")
        );
        let again = reihe(&[&["replay", "-", "--to", "sgf"], options].concat(), bytes);
        assert!(again.out.contains("C[黑方必胜]"), "{again:?}");
    }
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    for flags in [
        &["--after", "1", "--to", "moves"][..],
        &["--after", "1"],
        &["--output-encoding", "gbk", "--json"],
    ] {
        assert_eq!(reihe(&[&["replay", "x"], flags].concat(), "").status, 2);
    }
    let chess = reihe(&["replay", "-", "--rules", "renju"], "[Event \"a\"] 1. e4");
    assert!(chess.status == 1 && chess.errors.contains("--rules"));
    assert_eq!(
        reihe(&["replay", "-", "--svg", "--after", "2"], "h8").status,
        1
    );
}

#[test]
fn a_game_that_cannot_be_written_spares_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let large = folder.path().join("large.psq");
    std::fs::write(&large, "Piskvorky 60x60, 0:0, 0\n1,1,0\n").unwrap();
    let sav = sample("yixin.sav");
    let output = reihe(
        &["replay", &sav, large.to_str().unwrap(), "-", "--to", "sgf"],
        GAMES,
    );
    assert_eq!((output.status, output.out.matches("(;FF").count()), (1, 3));
    assert!(
        output
            .errors
            .contains("large.psq, game 1 cannot be written as sgf")
    );
}

#[test]
fn chess_is_filtered_by_its_own_colours_and_keeps_its_variations() {
    let games = "1. e4 e5 (1... c5 {Sharp}) 2. Nf3 1-0\n\n1. f3 e5 2. g4 Qh4#";
    assert_eq!(
        reihe(&["replay", "-", "--summary"], games).out,
        "3\tnone\n4\t2\n"
    );
    let won = reihe(&["replay", "-", "--result", "white", "--to", "pgn"], games).out;
    assert!(
        won.ends_with("\n1. e4 e5 (1... c5 {Sharp}) 2. Nf3 1-0\n\n"),
        "{won}"
    );
    let lost = reihe(&["replay", "-", "--result", "black", "--json"], games).json();
    assert_eq!(
        (&lost[0]["game"], &lost[0]["rules"]),
        (&json!(2), &json!("chess"))
    );
}

#[test]
fn explore_counts_the_moves_of_a_position() {
    let games = "(;RU[renju]PB[Ann]RE[B+];B[hh];W[ig];B[jf])(;RU[renju]RE[0];B[hh];W[gi];B[fj])\
        (;RU[renju];B[hh];W[ig])(;RU[caro];B[hh];W[ig];B[aa])";
    let output = reihe(&["explore", "-", "--moves", "h8 i9", "--json"], games);
    assert!(
        output.status == 0 && output.errors.contains("not of renju: 1"),
        "{output:?}"
    );
    let found = &output.json()[0];
    assert_eq!(
        (&found["games"], found["moves"].as_array().unwrap().len()),
        (&json!(3), 1)
    );
    for (field, value) in [
        ("move", json!("j10")),
        ("games", json!(2)),
        ("wins", json!([1, 0])),
        ("draws", json!(1)),
    ] {
        assert_eq!(found["moves"][0][field], value);
    }
    let table = reihe(&["explore", "-", "--moves", "h8 i9"], games).out;
    let row = "j10            2      50%       0%      50%  Ann - ?, standard input, game 1\n";
    assert!(table.contains(row), "{table}");
    assert_eq!(
        reihe(&["explore", "-", "--moves", "h8 h8"], games).status,
        1
    );
}

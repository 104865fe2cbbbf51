//! The built programs, over real pipes.

mod analysis;
mod engines;
mod files;
mod manual;
mod play;
mod proofs;
mod records;
mod replay;
mod self_play;
mod solve;
mod uci;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const REIHE: &str = env!("CARGO_BIN_EXE_reihe");

#[derive(Debug)]
struct Output {
    status: i32,
    out: String,
    errors: String,
}

impl Output {
    fn json(&self) -> Vec<Value> {
        let lines = self.out.lines();
        lines
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

fn reihe(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut child = Command::new(REIHE)
        .args(arguments)
        .env("NO_COLOR", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_ref())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    Output {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        errors: String::from_utf8(output.stderr).unwrap(),
    }
}

#[test]
fn every_command_is_listed_completed_and_has_help() {
    let (help, script) = (reihe(&["--help"], ""), reihe(&["completions", "bash"], ""));
    for name in [
        "play",
        "replay",
        "pgn",
        "explore",
        "prove",
        "puzzles",
        "solve",
        "self-play",
        "arena",
        "brain",
        "uci",
        "analyse",
        "review",
        "completions",
    ] {
        assert!(help.out.contains(&format!("\n  {name} ")), "{help:?}");
        assert!(script.out.contains(&format!("reihe,{name})")), "{name}");
        assert!(
            reihe(&[name, "--help"], "")
                .out
                .contains(&format!(" {name}"))
        );
    }
}

#[test]
fn the_status_tells_bad_usage_from_bad_input() {
    assert_eq!(reihe(&[], "").status, 2);
    assert_eq!(
        reihe(&["replay", "x", "--encoding", "klingon"], "").status,
        2
    );
    let missing = reihe(&["replay", "no\x1b[2Jfile"], "");
    assert_eq!(missing.status, 1);
    assert!(
        missing
            .errors
            .starts_with("error: cannot read no\\u{1b}[2Jfile"),
        "{missing:?}"
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    for (arguments, input) in [
        (&["replay", "-"][..], "h8"),
        (&["pgn", "-"], "1. e4"),
        (&["solve"], "4433"),
        (&["brain"], "ABOUT"),
        (
            &["self-play", "--simulations", "0", "--games", "1000000000"],
            "",
        ),
    ] {
        let mut child = Command::new(REIHE)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout = None;
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{arguments:?}: {output:?}"
        );
    }
}

#[test]
fn solve_counts_lines_however_they_end() {
    for end in ["\r", "\n", "\r\n"] {
        let output = reihe(
            &["solve", "-"],
            "# two\n4433\n121212\n\n48".replace('\n', end),
        );
        assert_eq!(output.out, "4433 18\n121212 18\n");
        assert!(output.errors.starts_with("error: line 5: "), "{output:?}");
    }
}

#[test]
fn solve_gives_json() {
    assert_eq!(
        reihe(
            &["solve", "--size", "4x5", "--each", "--json"],
            "1111232323"
        )
        .json(),
        [json!({"moves": "1111232323", "score": 5, "columns": [null, 5, 0, -5, -5]})]
    );
}

#[test]
fn self_play_is_the_same_on_any_number_of_threads() {
    let samples = |threads| {
        let flags = [
            "--rules",
            "tic-tac-toe",
            "--seed",
            "0",
            "--games",
            "5",
            "--threads",
            threads,
        ];
        reihe(&[&["self-play"], &flags[..]].concat(), "").json()
    };
    assert_eq!(samples("1").last().unwrap()["game"], 4);
    assert_eq!(samples("1"), samples("3"));
}

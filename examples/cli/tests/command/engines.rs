//! `reihe brain`, `pbrain-reihe` and `reihe arena`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::{fs, path::Path};

use reihe::record::Format;

use crate::reihe;

const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-reihe");

#[test]
fn a_script_that_ends_without_end_gets_its_moves() {
    let output = reihe(&["brain"], "START 15\rINFO max_node 500\rBEGIN\r");
    assert!(
        output.out.starts_with("OK\n") && output.out.ends_with("\n7,7\n"),
        "{output:?}"
    );
}

#[test]
fn the_brain_leaves_on_end_while_it_thinks_and_its_input_is_open() {
    let mut command = Command::new(BRAIN);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    input
        .write_all(b"START 15\r\nINFO timeout_turn 2000000000\r\nTURN 7,7\r\nEND\r\n")
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stdout == b"OK\n",
        "{output:?}"
    );
}

#[test]
fn two_brains_play_an_opening_with_both_colours() {
    let sgf = Path::new(env!("CARGO_TARGET_TMPDIR")).join("arena.sgf");
    fs::write(&sgf, "").unwrap();
    let arguments = [
        &[
            "arena",
            BRAIN,
            BRAIN,
            "--openings",
            "-",
            "--nodes",
            "200",
            "--json",
        ][..],
        &["--start-time", "600000", "--sgf", sgf.to_str().unwrap()],
    ];
    // White has the move, but Black an open four.
    let lines = reihe(
        &arguments.concat(),
        "0,0, -7,-7, 1,0, -5,-7, 2,0, -3,-7, 3,0",
    )
    .json();
    for (line, black) in lines.iter().zip(["1", "2"]) {
        assert!(line["black"].as_str().unwrap().ends_with(black), "{line}");
        assert!(line["result"] == "B+" && line["fault"].is_null(), "{line}");
    }
    assert_eq!(
        ["wins", "draws", "losses"].map(|key| &lines[2][key]),
        [1, 0, 1]
    );
    let text = fs::read_to_string(sgf).unwrap();
    let games = Format::Sgf.read(&text, None);
    assert!(games.map(|game| game.unwrap().moves().count()).eq([9, 9]));
}

#[test]
fn two_brains_open_by_swap2_in_turn() {
    let arguments = [
        &[
            "arena", BRAIN, BRAIN, "--swap2", "--rules", "standard", "--rounds", "2",
        ][..],
        &[
            "--nodes",
            "200",
            "--draw-at",
            "8",
            "--start-time",
            "600000",
            "--json",
        ],
    ];
    let lines = reihe(&arguments.concat(), "").json();
    for (line, opener) in lines.iter().zip(["1", "2", "1", "2"]) {
        assert!(line["opener"].as_str().unwrap().ends_with(opener), "{line}");
        assert!(line["result"] == "0" && line["fault"].is_null(), "{line}");
    }
    assert_eq!(lines[4]["draws"], 4);
}

#[test]
fn parallel_games_come_in_order_until_the_sequential_test_ends_them() {
    let play = |options: &str| {
        let options = format!("--openings - --nodes 50 --start-time 600000 --json {options}");
        let arguments = ["arena", BRAIN, BRAIN]
            .into_iter()
            .chain(options.split(' '));
        // Black has an open four, so every pair of games is level.
        let opening = |at: i32| {
            format!(
                "0,0, -7,-7, 1,0, -5,-7, 2,0, {},{}, 3,0\n",
                at % 10 - 5,
                3 + at / 10
            )
        };
        reihe(
            &Vec::from_iter(arguments),
            String::from_iter((0..30).map(opening)),
        )
        .json()
    };
    let lines = play("--sprt 0,150 --parallel 3 --threads 2,1");
    assert_eq!(lines, play("--sprt 0,150"));
    let (summary, games) = lines.split_last().unwrap();
    assert_eq!(summary["sprt"]["accepted"], 0.0);
    assert!(games.len() < 40 && games.len() % 2 == 0, "{summary}");
    assert!(play("--sprt -5,5")[60]["sprt"]["accepted"].is_null());
}

#[test]
fn the_brain_answers_each_command_before_the_next_and_leaves_on_end() {
    let mut child = Command::new(BRAIN)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut replies = lines.filter(|line| !line.starts_with("MESSAGE"));
    let mut ask = |command: &str| {
        write!(input, "{command}\r\n").unwrap();
        replies.next()
    };

    assert_eq!(ask("START 15\r\nINFO max_node 500").unwrap(), "OK");
    assert_eq!(ask("BEGIN").unwrap(), "7,7");
    assert_eq!(
        ask("BOARD\r\n0,1,2\r\n1,1,2\r\n2,1,2\r\n3,1,2\r\nDONE").unwrap(),
        "4,1"
    );
    assert_eq!(ask("END"), None);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_game_that_repeats_is_counted_once() {
    let options = "--nodes 100 --rounds 5 --draw-at 6 --start-time 600000 --sprt 0,9 --json";
    let arguments = ["arena", BRAIN, BRAIN]
        .into_iter()
        .chain(options.split(' '));
    let output = reihe(&Vec::from_iter(arguments), "");
    assert!(output.status == 1 && output.errors.contains("more --openings"));
    let parse = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
    let lines = Vec::from_iter(output.out.lines().map(parse));
    assert_eq!(
        [
            &lines[3]["repeats"],
            &lines[4]["draws"],
            &lines[4]["repeats"]
        ],
        [2, 2, 2]
    );
}

//! The dialogue of `reihe play`.

use clap::Parser;
use reihe::Rules;

use super::{Args, dialogue};

const HUMANS: &[&str] = &["--players", "human,human"];

fn try_session(rules: Rules, flags: &[&str], input: &[u8]) -> anyhow::Result<String> {
    let args = Args::try_parse_from([&["play", &rules.to_string()], flags].concat())?;
    let mut output = anstream::StripStream::new(Vec::new());
    dialogue::run(args.into_match()?, input, &mut output)?;
    Ok(String::from_utf8(output.into_inner())?)
}

fn tic_tac_toe(flags: &[&str], input: &str) -> String {
    try_session(Rules::tic_tac_toe(), flags, input.as_bytes()).unwrap()
}

fn moves(output: &str) -> Vec<&str> {
    output
        .lines()
        .filter(|line| line.contains(" plays "))
        .collect()
}

#[test]
fn a_game_is_played_to_a_marked_win() {
    let output = tic_tac_toe(HUMANS, "\u{feff}A1\r\n b 1 \n\nb2\rc1\rc3\n");
    assert_eq!(moves(&output)[..2], ["X plays a1", "O plays b1"]);
    let end = " 3  .  . [X]\n 2  . [X] . \n 1 [X] O  O \n    a  b  c \n\nX wins\nScore: X 1, O 0, drawn 0";
    assert!(output.contains(end), "{output}");
}

#[test]
fn a_bad_line_gets_its_reason_and_costs_no_turn() {
    let input = b"b2\nb2\nd4\nhello\n\xff\xfe\x00\na1\n";
    let output = try_session(Rules::tic_tac_toe(), HUMANS, input).unwrap();
    for reason in [
        "b2 is occupied",
        "d4 is off the board",
        "\"hello\" is not a cell",
    ] {
        assert!(output.contains(reason), "{reason}: {output}");
    }
    assert_eq!(moves(&output), ["X plays b2", "O plays a1"]);
}

#[test]
fn a_disc_is_dropped_by_letter_number_or_cell() {
    let flags = [HUMANS, &["--moves", "1 1, a A a5 1"]].concat();
    let output = try_session(Rules::connect_four(), &flags, b"a\n8\nb3\nD\n4\nd3\n").unwrap();
    for reason in ["column a is full", "no such column", "b3 would be floating"] {
        assert!(output.contains(reason), "{reason}: {output}");
    }
    assert_eq!(moves(&output), ["X plays d1", "O plays d2", "X plays d3"]);
}

#[test]
fn undo_takes_back_one_move_between_humans_and_two_against_the_computer() {
    let output = tic_tac_toe(HUMANS, "undo\na1\nb1\nundo\nc1\n");
    assert!(output.contains("nothing to undo"));
    assert_eq!(moves(&output), ["X plays a1", "O plays b1", "O plays c1"]);

    let output = tic_tac_toe(&[], "a1\nundo\na1\nquit\nc3\n");
    assert_eq!(moves(&output), ["X plays a1", "O plays b2"].repeat(2));
}

#[test]
fn rounds_add_up_and_repeat_with_their_seed() {
    let flags = ["--players", "hard,Hard", "--symbols", "@,#", "--seed", "5"];
    let output = tic_tac_toe(&flags, "yes\nno\nyes\n");
    assert_eq!(output.lines().filter(|&line| line == "Draw").count(), 2);
    assert!(output.contains("Score: @ 0, # 0, drawn 2"), "{output}");
    assert_eq!(output, tic_tac_toe(&flags, "yes\nno\n"));
}

#[test]
fn a_hint_names_the_move_and_plays_nothing() {
    let output = tic_tac_toe(&["--moves", "a1 a2 b1 b2"], "hint\n");
    assert!(output.contains("Hint: c1, for a win at once"), "{output}");
    assert!(moves(&output).is_empty());
}

#[test]
fn bad_options_name_their_cause() {
    for (flags, cause) in [
        (
            ["--moves", "b2 b2"],
            "--moves: move 2 (b2): cell b2 is occupied",
        ),
        (["--players", "human"], "2 players, but 1 seats"),
        (["--players", "human,wizard"], "choose human, easy"),
        (["--symbols", "X,X"], "two seats have the symbol"),
        (["--symbols", "X, "], "blank"),
        (["--symbols", "X"], "one symbol for each seat"),
    ] {
        let error = try_session(Rules::tic_tac_toe(), &flags, b"").unwrap_err();
        assert!(format!("{error:#}").contains(cause), "{error:#}");
    }
}

#[test]
fn captures_pops_and_vanishing_stones_are_told() {
    for (rules, input, told) in [
        (
            "pente",
            "j10\nk10\na1\nl10\nm10\n",
            "Taken off: k10 l10\nCaptured, of 10: X 2, O 0",
        ),
        ("popout", "d\nd\n^d\n", "X pops d"),
        ("popout", "d\n^d\n", "Sorry, "),
        (
            "tic-tac-toe:keep=3",
            "a1\na2\nb1\nb2\na3\nc1\n",
            "With the next move a1 vanishes.",
        ),
        ("tic-tac-toe:wrap", "a2\na1\nb3\nb1\nc1\n", "X wins"),
    ] {
        let output = try_session(rules.parse().unwrap(), HUMANS, input.as_bytes()).unwrap();
        assert!(output.contains(told), "{output}");
    }
}

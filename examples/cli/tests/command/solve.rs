//! `reihe solve`.

use std::{fs, path::Path};

use crate::reihe;

/// Whether it succeeds, and what it writes to standard output and standard error.
fn solve(args: &[&str], input: &str) -> (bool, String, String) {
    let output = reihe(&[&["solve"], args].concat(), input);
    (output.status == 0, output.out, output.errors)
}

#[test]
fn it_scores_lines_however_they_were_saved() {
    let text = "\u{feff}4433\r\n\r\n  44332\t-18 \r\n-;+1\r\n121212,18";
    let answer = (
        true,
        "4433 18\n44332 -18\n- 1\n121212 18\n".into(),
        String::new(),
    );
    assert_eq!(solve(&[], text), answer);

    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solve-utf-16.txt");
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(&path, bytes).unwrap();
    assert_eq!(solve(&[path.to_str().unwrap()], ""), answer);
}

#[test]
fn it_reports_bad_lines_by_number_and_goes_on() {
    let input = "48\n\n1111111\n4433 17\n1212121\n44 x\n4 4 3\n121212\n";
    let (is_ok, out, errors) = solve(&[], input);
    assert!(!is_ok);
    assert_eq!(out, "4433 18\n121212 18\n");
    let causes = [
        "line 1: \"8\" is off the 6x7 board",
        "line 3: move 7",
        "line 4: the score is 18, not 17",
        "line 5: the game is over",
        "line 6: the score is no whole number",
        "line 7: expected MOVES or MOVES SCORE",
    ];
    assert_eq!(errors.lines().count(), causes.len(), "{errors}");
    for (error, cause) in errors.lines().zip(causes) {
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn it_scores_each_column_of_another_board() {
    let args = ["--size", "4x5", "--each", "--no-book", "--threads", "2"];
    let (is_ok, out, _) = solve(&args, "1111232323 \n");
    assert!(is_ok);
    assert_eq!(out, "1111232323 - 5 0 -5 -5\n");
}

#[test]
fn it_refuses_a_board_that_it_cannot_take_and_an_empty_input() {
    for (args, cause) in [
        (&["--size", "4x10"][..], "9 columns"),
        (&["--size", "14x9"], "too many for the solver"),
        (&["--size", "big"], "such as 6x7"),
        (&[], "no position"),
    ] {
        let (is_ok, _, errors) = solve(args, "");
        assert!(!is_ok && errors.contains(cause), "{errors}");
    }
}

//! The built `pbrain-reihe`, over real pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

/// The features of this build, so that Cargo need not build the library again.
fn features() -> String {
    let optional = [
        ("serde", cfg!(feature = "serde")),
        ("chess", cfg!(feature = "chess")),
        ("tetromino", cfg!(feature = "tetromino")),
    ];
    optional
        .map(|(name, is_on)| if is_on { name } else { "" })
        .join(" ")
}

#[test]
fn the_program_answers_each_command_before_the_next_and_leaves_on_end() {
    let mut child = Command::new(env!("CARGO"))
        .args([
            "run",
            "--quiet",
            "--example",
            "pbrain-reihe",
            "--features",
            &features(),
        ])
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

//! The command lines that the manual shows.
#![cfg(unix)]

use std::process::{Command, Stdio};
use std::{env, fs, path::Path};

use crate::REIHE;

const GAME: &str = "(;RU[renju]PB[Smith];B[hh];W[hg];B[ig];W[aa];B[gi];W[ca];B[jf];W[ea];B[ke])";
const FILES: [(&str, &str); 4] = [
    ("study.sgf", "(;C[花月];B[hh](;W[hg])(;W[ig]))"),
    ("games.pgn", "1. e4 e5 2. Nf3 *"),
    (
        "game.psq",
        "Piskvorky 3x3, 0:0, 0\n2,2,9\n1,2,9\n-1\n0,tic-tac-toe",
    ),
    ("games.sgf", GAME),
];

#[test]
fn they_all_succeed() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in FILES {
        let games = if text == GAME { 2 } else { 1 };
        fs::write(folder.path().join(name), text.repeat(games)).unwrap();
    }
    let programs = Path::new(REIHE).parent().unwrap().display();
    let path = format!("{programs}:{}", env::var("PATH").unwrap());
    for page in ["command.md", "engines.md"] {
        let text = fs::read_to_string(Path::new("../../docs").join(page)).unwrap();
        let blocks = text.split("```sh\n").skip(1);
        let lines = Vec::from_iter(blocks.flat_map(|it| it.lines().take_while(|&it| it != "```")));
        assert!(!lines.is_empty(), "{page}");
        for line in lines {
            let mut shell = Command::new("sh");
            shell.args(["-c", line]).env("PATH", &path);
            let output = shell.current_dir(&folder).stdin(Stdio::null()).output();
            assert!(
                output.as_ref().unwrap().status.success(),
                "{line}: {output:?}"
            );
        }
    }
}

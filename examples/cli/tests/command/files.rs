//! How commands write files: whole or not at all, and never over what they read.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{REIHE, reihe};

const GAME: &str = "(;GM[4]SZ[15];B[hh])\n";
const WIN: [&str; 3] = ["prove", "--moves", "h8 a1 i8 a3 j8 a5"];

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn a_file_that_is_also_the_output_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let [first, merged] = ["a.sgf", "merged.sgf"].map(|name| folder.path().join(name));
    fs::write(&first, GAME).unwrap();
    let mut command = Command::new(REIHE);
    command.args(["replay", text(&first), text(&merged), "--to", "sgf"]);
    let output = command
        .stdout(File::create(&merged).unwrap())
        .output()
        .unwrap();
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("it is also the output")
    );
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(
        fs::read_to_string(merged).unwrap().matches("B[hh]").count(),
        1
    );
}

#[test]
fn a_file_is_written_although_nobody_reads_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let proof = folder.path().join("proof.sgf");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(REIHE);
    command
        .args(WIN)
        .args(["--sgf", text(&proof)])
        .stdin(Stdio::null());
    assert!(command.stdout(writer).status().unwrap().success());
    assert!(fs::read_to_string(proof).unwrap().ends_with(")\n"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_stays_as_it_was_if_there_is_nothing_to_put_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("old.sgf");
    fs::write(&old, GAME).unwrap();
    for moves in ["h8", "h8 h8"] {
        reihe(
            &[
                "prove",
                "--kind",
                "vcf",
                "--moves",
                moves,
                "--sgf",
                text(&old),
            ],
            "",
        );
        assert_eq!(fs::read_to_string(&old).unwrap(), GAME);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn nothing_is_added_to_a_torn_file_or_one_of_another_format() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("games.sgf");
    for (content, cause) in [("(;GM[4];B[hh];W[a", "torn"), ("h8 i9\n", "no SGF")] {
        fs::write(&log, content).unwrap();
        let output = reihe(&["arena", "a", "b", "--sgf", text(&log)], "");
        assert!(
            output.status == 1 && output.errors.contains(cause),
            "{output:?}"
        );
        assert_eq!(fs::read_to_string(&log).unwrap(), content);
    }
}

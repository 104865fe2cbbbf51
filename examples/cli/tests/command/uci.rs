//! `reihe uci`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::{REIHE, reihe};

const MATE_IN_TWO: &str = "position fen 7k/8/5K2/8/8/8/8/R7 w - - 0 1";

fn answers(script: &str) -> Vec<String> {
    let output = reihe(&["uci"], script);
    assert_eq!((output.status, output.errors.as_str()), (0, ""));
    output.out.lines().map(String::from).collect()
}

#[test]
fn it_introduces_itself() {
    let lines = answers("uci\r\nisready\r\n");
    assert!(
        lines[0].starts_with("id name reihe")
            && lines.ends_with(&["uciok".into(), "readyok".into()])
    );
    assert!(
        lines
            .iter()
            .any(|it| it.starts_with("option name MultiPV type spin"))
    );
}

#[test]
fn every_form_of_go_gives_the_mate() {
    for limit in [
        "depth 5",
        "nodes 5000",
        "mate 2",
        "movetime 600000",
        "wtime 9000000 btime -5 winc 10 binc 10 movestogo 3",
        "searchmoves a1b1 f6f7 depth 5",
    ] {
        let lines = answers(&format!("{MATE_IN_TWO}\ngo {limit}\n"));
        let [.., info, best] = &lines[..] else {
            panic!("{lines:?}");
        };
        assert!(info.contains(" score mate 2 "), "{limit}: {info}");
        assert!(best.starts_with("bestmove f6") && best.contains(" ponder "));
    }
}

#[test]
fn options_give_several_lines_and_a_level() {
    let script =
        "setoption name MultiPV value 3\nsetoption name Hash value 1\nposition startpos moves e2e4";
    let lines = answers(&format!("{script}\ngo depth 2\n"));
    assert!(lines[lines.len() - 2].starts_with("info depth 2 multipv 3 score cp "));
    let lines = answers("setoption name Level value Easy\ngo depth 9\n");
    assert!(lines[0].contains(" nodes 0 ") && lines[1].starts_with("bestmove "));
    // Without its budget, a level would never reach this depth.
    let lines = answers("setoption name Level value level-4\ngo depth 60\n");
    assert!(lines[lines.len() - 1].starts_with("bestmove "));
}

#[test]
fn faults_are_named_and_no_move_is_given_for_a_refused_position() {
    let lines = answers("setoption name Hash value 0\nposition startpos moves e2e5\ngo depth 1\n");
    assert_eq!(lines[0], "info string error: Hash is from 1 to 2048");
    assert!(lines[1].starts_with("info string error: e2e5: "));
    assert_eq!(lines[3], "bestmove 0000");
}

#[test]
fn it_answers_while_it_thinks_and_holds_its_move_until_told() {
    for (go, release) in [("infinite", "stop"), ("ponder depth 5", "ponderhit")] {
        let mut command = Command::new(REIHE);
        let command = command.arg("uci").stdin(Stdio::piped());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut lines = BufReader::new(output).lines().map(Result::unwrap);
        writeln!(input, "{MATE_IN_TWO}\ngo {go}").unwrap();
        assert!(lines.any(|line| line.contains("mate 2")));
        writeln!(input, "isready").unwrap();
        assert_eq!(lines.find(|it| !it.starts_with("info")).unwrap(), "readyok");
        writeln!(input, "{release}").unwrap();
        let best = lines.find(|it| !it.starts_with("info")).unwrap();
        assert!(best.starts_with("bestmove f6"), "{best}");
        writeln!(input, "quit").unwrap();
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn the_end_has_a_score_and_a_draw_has_a_move() {
    let answer = |position: &str| answers(&format!("position {position}\ngo depth 3\n"));
    let mated = answer("startpos moves f2f3 e7e5 g2g4 d8h4");
    assert_eq!(mated, ["info depth 0 score mate 0", "bestmove 0000"]);
    let stalemated = answer("fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1");
    assert_eq!(stalemated, ["info depth 0 score cp 0", "bestmove 0000"]);

    let fivefold = format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(4));
    for (position, score) in [
        ("fen 7k/8/8/8/8/8/8/KB6 w - - 0 1", "score cp 0"),
        (
            "fen 7k/8/8/8/8/8/8/KB6 w - - 0 1 moves a1a2 h8g8",
            "score cp 0",
        ),
        ("fen 7k/8/8/8/8/8/8/KR6 w - - 150 99", "score cp 0"),
        (
            "fen 7k/8/8/8/8/8/8/KR6 w - - 149 99 moves a1a2 h8g8 a2a3",
            "score cp 0",
        ),
        (&fivefold, "score cp"),
        (&format!("{fivefold} e2e4"), "score cp"),
    ] {
        let lines = answer(position);
        let [.., info, best] = &lines[..] else {
            panic!("{lines:?}")
        };
        assert!(info.contains(score), "{position}: {lines:?}");
        assert!(
            best.starts_with("bestmove ") && best != "bestmove 0000",
            "{position}"
        );
    }
}

#[test]
fn strange_words_are_skipped() {
    assert_eq!(
        answers("joho isready\nsetoption name Threads value 4\n"),
        ["readyok"]
    );
    assert!(
        answers("uci\n")
            .iter()
            .any(|it| it.starts_with("option name Threads type spin"))
    );
    for go in [
        "go depth 5 foo",
        "foo go bar depth 5",
        "go searchmoves foo f6f7 depth 5",
    ] {
        let lines = answers(&format!("x {MATE_IN_TWO} foo\n{go}\n"));
        assert!(
            lines.last().unwrap().starts_with("bestmove f6"),
            "{lines:?}"
        );
    }
}

//! The commands, which write only to a scratch folder here.

use std::process::{Command, Output};
use std::{collections::HashSet, fs, path::PathBuf};

use reihe::ai::{Limits, Playable, Score, Solver};
use reihe::{Gomoku, Notation, Rules};

/// Runs a command with its journal and its output in a folder of this name.
fn make(folder: &str, arguments: &str) -> (Output, PathBuf) {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(folder);
    let journal = folder.join("journal.txt");
    fs::create_dir_all(&folder).unwrap();
    let mut arguments: Vec<_> = arguments.split(' ').collect();
    arguments.extend(["--out", folder.to_str().unwrap()]);
    arguments.extend(["--journal", journal.to_str().unwrap()]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_reihe-tools"));
    (command.args(arguments).output().unwrap(), folder)
}

/// Checks that a run gives the same file and journal when it is cut short in the middle of a line.
fn resumes(name: &str, arguments: &str, file: &str) -> (Vec<u8>, Vec<String>) {
    let _ = fs::remove_dir_all(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name));
    let run = || {
        let (output, folder) = make(name, arguments);
        assert!(output.status.success(), "{output:?}");
        let journal = fs::read_to_string(folder.join("journal.txt")).unwrap();
        (fs::read(folder.join(file)).unwrap(), journal, folder)
    };
    let (whole, journal, folder) = run();
    fs::write(folder.join("journal.txt"), &journal[..journal.len() - 5]).unwrap();
    let (resumed, again, _) = run();
    assert!(whole == resumed && journal.lines().count() == again.lines().count());
    (whole, journal.lines().map(String::from).collect())
}

/// Checks a line that begins `MOVES VALUE` by a search without a book.
fn assert_true_value(line: &str) {
    let (mut game, words) = (
        Gomoku::with_rules(Rules::connect_four()),
        Vec::from_iter(line.split(' ')),
    );
    game.play_moves(words[0]).unwrap();
    let report = Solver::new().book(false).solve(&game, &Limits::none());
    assert_eq!(
        Solver::value(&game, report.unwrap().score),
        words[1].parse().ok(),
        "{line}"
    );
}

#[test]
fn training_resumes_and_writes_weights_of_the_right_size() {
    let (weights, games) = resumes(
        "train",
        "train freestyle --games 50 --nodes 100",
        "freestyle.bin",
    );
    let included = include_bytes!("../../src/ai/engine/weights/freestyle.bin");
    assert_eq!((weights.len(), games.len()), (included.len(), 50));
    assert!(weights != included);
}

#[test]
fn the_network_learns_from_games_of_all_its_rules_on_any_number_of_threads() {
    let arguments = "train network --games 50 --nodes 40 --epochs 1 --threads";
    let (weights, games) = resumes("network", &format!("{arguments} 3"), "weights.bin");
    let included = include_bytes!("../../src/ai/engine/network/weights.bin");
    assert_eq!((weights.len(), games.len()), (included.len(), 50));
    for rules in [
        "freestyle ",
        "freestyle:20x20 ",
        "standard ",
        "renju ",
        "caro ",
    ] {
        assert!(games.iter().any(|it| it.starts_with(rules)), "{rules}");
    }
    let distance = |weights: &[u8]| -> u64 {
        let pairs = weights.as_chunks().0.iter().zip(included.as_chunks().0);
        let apart = pairs.map(|(&a, &b)| i16::from_le_bytes(a).abs_diff(i16::from_le_bytes(b)));
        apart.map(u64::from).sum()
    };
    let (_, folder) = make("network", &format!("{arguments} 2 --first"));
    let first = fs::read(folder.join("weights.bin")).unwrap();
    assert!((1..distance(&first) / 10).contains(&distance(&weights)));

    let (_, folder) = make("network-alone", "train network --games 1");
    fs::write(folder.join("journal.txt"), "").unwrap();
    make("network-alone", &format!("{arguments} 1"));
    assert!(fs::read(folder.join("weights.bin")).unwrap() == weights);
}

#[test]
fn tuning_the_search_resumes_and_prints_settings_that_have_moved() {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
    let tune = |name: &str, games: u32| {
        let (output, _) = make(name, &format!("train search --nodes 40 --games {games}"));
        String::from_utf8(output.stdout).unwrap()
    };
    for name in ["search", "search-at-once"] {
        let _ = fs::remove_dir_all(folder.join(name));
    }
    let (early, late) = (tune("search", 50), tune("search", 160));
    assert!(early.contains("futility_base: ") && early != late);
    assert_eq!(late, tune("search-at-once", 160));
}

#[test]
fn openings_differ_and_are_level_for_a_deeper_search() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reihe-tools"));
    let output = command.args(["openings", "renju", "--count", "5"]).output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    assert_eq!(HashSet::<_>::from_iter(text.lines()).len(), 5);
    for line in text.lines() {
        let mut game = Gomoku::with_rules(Rules::renju());
        for (dx, dy) in line.split(", ").map(|it| it.split_once(',').unwrap()) {
            let at = |offset: &str| (7 + offset.parse::<isize>().unwrap()) as usize;
            game.setze(at(dy), at(dx)).unwrap();
        }
        let report = game.analyser().search(&game, &Limits::none().nodes(40_000));
        let is_level = matches!(report.unwrap().score, Score::Estimate(-250..250));
        assert!(is_level, "{line}");
    }
}

#[test]
fn chess_training_resumes_too() {
    let arguments = "train chess --games 50 --nodes 30";
    let (weights, games) = resumes("train-chess", arguments, "weights.bin");
    let included = include_bytes!("../../src/ai/chess/weights.bin");
    assert_eq!((weights.len(), games.len()), (included.len(), 50));
    assert!(weights != included);
}

#[test]
fn the_full_book_resumes_and_its_journal_has_true_values() {
    let (book, journal) = resumes(
        "full",
        "book full --from 44444432135 --stones 12 --memory 16",
        "full.bin",
    );
    assert_eq!((book.len(), journal.len()), (64, 6));
    journal.iter().for_each(|line| assert_true_value(line));
}

#[test]
fn the_repertoire_has_a_true_line_for_either_seat() {
    let arguments = "book repertoire --from 44444432135 --stones 12 --memory 16";
    let (book, _) = resumes("repertoire", arguments, "repertoire.txt");
    let book = String::from_utf8(book).unwrap();
    let mut lengths: Vec<_> = book.lines().map(|line| line.find(' ')).collect();
    lengths.dedup();
    assert_eq!(lengths, [Some(12), Some(13)]);
    book.lines().for_each(assert_true_value);
}

#[test]
fn a_damaged_journal_or_another_file_is_named_and_left_as_it_is() {
    let (_, folder) = make("damaged", "train renju --games 1");
    for (text, cause) in [
        ("7,7\n7,7 7,7\n1,", "line 2 is damaged"),
        ("(;B[hh])", "is no journal"),
    ] {
        fs::write(folder.join("journal.txt"), text).unwrap();
        assert_refused(make("damaged", "train renju").0, cause);
        assert_eq!(
            fs::read_to_string(folder.join("journal.txt")).unwrap(),
            text
        );
    }
}

#[test]
fn the_networks_flags_are_refused_for_other_weights() {
    for flag in ["--first", "--epochs 2"] {
        assert_refused(
            make("flags", &format!("train chess {flag}")).0,
            "only for the network",
        );
    }
}

#[track_caller]
fn assert_refused(output: Output, cause: &str) {
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success() && errors.contains(cause),
        "{errors}"
    );
}

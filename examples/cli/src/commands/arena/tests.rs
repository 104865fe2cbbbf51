//! The referee against scripted engines.

use std::collections::VecDeque;
use std::time::Instant;

use clap::{Args as _, Command, FromArgMatches};
use reihe::record::Format;
use reihe::{Cell, Gomoku, Outcome, Player, Reason, Rules};

use super::referee::{self, Engine, Silence, Terms, Verdict};
use super::{openings, standings::Standings};

/// Says its lines in turn, then falls silent. The line `crash` ends it.
struct Script {
    lines: VecDeque<String>,
    heard: Vec<String>,
}

impl Engine for Script {
    fn send(&mut self, lines: &str) {
        self.heard.push(lines.to_owned());
    }

    fn receive(&mut self, _: Instant) -> Result<String, Silence> {
        let line = self.lines.pop_front().ok_or(Silence::TimedOut)?;
        if line == "crash" {
            Err(Silence::Gone)
        } else {
            Ok(line)
        }
    }
}

fn terms(options: &[&str]) -> Terms {
    let command = Terms::augment_args(Command::new("arena").no_binary_name(true));
    Terms::from_arg_matches(&command.get_matches_from(options)).unwrap()
}

fn sgf(verdict: &Verdict) -> String {
    let record = super::to_record(verdict, ["a]b", "White"]).unwrap();
    Format::Sgf.write([&record]).unwrap()
}

fn fault(verdict: &Verdict) -> String {
    verdict
        .fault
        .as_ref()
        .unwrap()
        .describe(verdict.game.rules())
}

/// The verdict and what Black heard. In a script, `;` ends a line.
fn referee(opening: Gomoku, scripts: [&str; 2], options: &[&str]) -> (Verdict, Vec<String>) {
    let [mut black, mut white] = scripts.map(|script| Script {
        lines: script.split(';').map(str::to_owned).collect(),
        heard: Vec::new(),
    });
    (
        referee::play(opening, [&mut black, &mut white], [3, 1], terms(options)),
        black.heard,
    )
}

fn opening(line: &str) -> Gomoku {
    openings::read(line, Rules::renju()).unwrap().remove(0)
}

#[test]
fn a_game_is_played_from_its_opening_and_saved() {
    let black = "MESSAGE hello;ok;about;DEBUG 1,1;;9,7;hm;10, 7;SUGGEST 11,7;11,7";
    let (verdict, heard) = referee(
        opening("0,0, -7,-6, 1,0"),
        [black, "OK;name=\"\";0,3;0,5;0,7"],
        &[],
    );
    assert_eq!(verdict.outcome, Outcome::Win(Player::FIRST, Reason::Row));
    assert_eq!(
        heard[..3],
        ["START 15", "INFO rule 4", "INFO timeout_turn 1000"]
    );
    assert!(heard.iter().any(|line| line == "INFO thread_num 3"));
    let turns = [
        "INFO time_left 2147483647\nBOARD\n7,7,1\n0,1,2\n8,7,1\n0,3,2\nDONE",
        "INFO time_left 2147483647\nTURN 0,5",
        "INFO time_left 2147483647\nTURN 0,7",
        "PLAY 11,7",
    ];
    assert_eq!(heard[heard.len() - 4..], turns);
    let sgf = sgf(&verdict);
    assert!(
        sgf.contains(r"RE[B+]PB[a\]b]PW[White]") && sgf.contains("B[lh]"),
        "{sgf}"
    );
}

#[test]
fn an_engine_at_fault_loses() {
    let fork = opening("-2,0, -7,-7, -1,0, -5,-7, 0,-2, -3,-7, 0,-1, -1,-7");
    let cases = [
        ("OK;about;7,7", Reason::Other, "double three"),
        ("OK;about;0,0", Reason::Other, "played the illegal move 0,0"),
        (
            "OK;about;-1,15",
            Reason::Other,
            "played the illegal move -1,15",
        ),
        (
            "OK;about;well",
            Reason::Timeout,
            "ran out of time after saying \"well\"",
        ),
        (
            "OK;about;ERROR x;1,1",
            Reason::Other,
            "refused to move: \"ERROR x\"",
        ),
        (
            "OK;about;unknown\tBOARD;1,1",
            Reason::Other,
            "refused to move",
        ),
        (
            "OK;about;SUGGEST 1,1;ERROR x",
            Reason::Other,
            "refused to move",
        ),
        ("OK;about;crash", Reason::Other, "quit or crashed"),
        ("ERROR too small", Reason::Other, "refused to start"),
    ];
    for (black, reason, text) in cases {
        let (verdict, _) = referee(fork.clone(), [black, "OK;about"], &[]);
        assert_eq!(
            verdict.outcome,
            Outcome::Win(Player::SECOND, reason),
            "{black}"
        );
        assert!(fault(&verdict).contains(text), "{}", fault(&verdict));
        let result = if reason == Reason::Timeout {
            "RE[W+T]"
        } else {
            "RE[W+F]"
        };
        let last = if text == "double three" {
            ";B[hh])\n"
        } else {
            ";W[ga])\n"
        };
        assert!(
            sgf(&verdict).contains(result) && sgf(&verdict).ends_with(last),
            "{black}"
        );
    }
}

#[test]
fn a_rectangle_starts_by_width_and_a_long_game_is_drawn() {
    let game = Gomoku::with_rules(
        "freestyle"
            .parse::<Rules>()
            .unwrap()
            .with_size(9, 12)
            .unwrap(),
    );
    let options = ["--draw-at", "2", "--game-time", "5000"];
    let (verdict, heard) = referee(game, ["OK;about;11,8", "OK;about;0,0"], &options);
    assert_eq!(verdict.outcome, Outcome::Draw(Reason::Other));
    assert_eq!(heard[0], "RECTSTART 12,9");
    assert_eq!(heard.last().unwrap(), "INFO time_left 5000\nBEGIN");
}

#[test]
fn openings_count_from_the_middle_and_faults_name_their_line() {
    let games = openings::read("# two\r\n-5,-6, 0 0;\r\r1,2\n", Rules::renju()).unwrap();
    let stones: Vec<Vec<_>> = games.iter().map(|game| game.history().collect()).collect();
    assert_eq!(
        stones,
        [
            vec![Cell::new(1, 2), Cell::new(7, 7)],
            vec![Cell::new(9, 8)]
        ]
    );
    let faults = [
        ("0,0\n8,0", "line 2: 8,0 is outside the board"),
        ("0,0, 0,0", "line 1: 0,0 cannot be played"),
        ("0,0, 1", "line 1: the last stone has no second number"),
        ("h8", "line 1: \"h8\" is no whole number"),
        ("\n", "there is no opening"),
    ];
    for (text, expected) in faults {
        let error = format!("{:#}", openings::read(text, Rules::renju()).unwrap_err());
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn the_elo_interval_holds_even_for_a_clean_sweep() {
    let strength = |wins, draws, losses| {
        Standings {
            wins,
            draws,
            losses,
        }
        .strength()
    };
    assert_eq!(
        strength(70, 10, 20),
        "75.0%, Elo +191 (95% interval +117 to +262)"
    );
    assert_eq!(
        strength(10, 85, 5),
        "52.5%, Elo +17 (95% interval -9 to +43)"
    );
    assert_eq!(
        strength(0, 10, 0),
        "50.0%, Elo +0 (95% interval -99 to +99)"
    );
    assert_eq!(strength(0, 0, 48), "0.0%, Elo -∞ (95% interval -∞ to -439)");
}

#[cfg(unix)]
#[test]
fn a_process_that_quits_or_never_answers_loses() {
    // `true` quits at once, and `sort` says nothing before its input ends.
    for (program, expected) in [("true", "quit or crashed"), ("sort", "ran out of time")] {
        let launch = |name: &str| super::Process::launch(name.as_ref()).unwrap();
        let [mut black, mut white] = [program, "true"].map(launch);
        let time = if program == "sort" { "20" } else { "60000" };
        let terms = terms(&["--start-time", time]);
        let verdict = referee::play(opening("0,0"), [&mut black, &mut white], [1; 2], terms);
        assert_eq!(verdict.outcome.winner(), Some(Player::SECOND));
        assert_eq!(fault(&verdict), expected);
    }
}

#[test]
fn the_move_is_the_point_that_the_engine_ends_on() {
    for black in [
        "OK;about;3,4 ok",
        "OK;about; 3 , 4,1",
        "OK;about;SUGGEST 9,9;3,4",
        "OK;ERROR no such key;UNKNOWN INFO;about;3,4",
    ] {
        let empty = Gomoku::with_rules(Rules::freestyle());
        let (verdict, _) = referee(empty, [black, "OK;about"], &["--draw-at", "1"]);
        assert!(verdict.game.history().eq([Cell::new(4, 3)]), "{black}");
    }
}

#[test]
fn only_a_time_that_was_asked_for_cuts_a_limit_on_nodes() {
    for (options, told) in [
        (&["--nodes", "5000000"][..], "INFO timeout_turn 86400000"),
        (
            &["--nodes", "5000000", "--turn-time", "70"],
            "INFO timeout_turn 70",
        ),
        (&["--nodes", "0"], "INFO timeout_turn 1000"),
    ] {
        let (_, heard) = referee(opening("0,0"), ["OK;about"; 2], options);
        assert_eq!(heard[2], told);
    }
}

fn swap2(opener: &str, other: &str) -> (Verdict, Vec<String>) {
    let scripts = [opener, other].map(|script| format!("OK;about;{script}"));
    let (empty, options) = (
        Gomoku::with_rules(Rules::standard()),
        ["--swap2", "--draw-at", "7"],
    );
    referee(empty, scripts.each_ref().map(String::as_str), &options)
}

#[test]
fn every_branch_of_swap2_gives_the_colours_that_were_chosen() {
    // What the opener says after three stones, what the other says, and who then has Black.
    for (opener, other, is_swapped, board) in [
        ("3,0;5,0", "Swap!;4,0;6,0", true, "0,0,2\n1,0,1\n2,0,2"),
        ("4,0;6,0", "3,0;5,0", false, "0,0,1\n1,0,2\n2,0,1\n3,0,2"),
        (
            "SWAP;6,0",
            "3, 0  4 ,0;5,0",
            false,
            "0,0,1\n1,0,2\n2,0,1\n3,0,2\n4,0,1\n5,0,2",
        ),
        ("5,0", "MESSAGE swap?;3,0 4,0;6,0", true, ""),
    ] {
        let (verdict, heard) = swap2(&format!("0,0 1,0 2,0;{opener}"), other);
        assert!(verdict.fault.is_none(), "{other}: {}", fault(&verdict));
        assert!(verdict.game.history().eq((0..7).map(|x| Cell::new(0, x))));
        assert_eq!(verdict.is_swapped, is_swapped, "{other}");
        let asked =
            |request: &str| heard.contains(&format!("INFO time_left 2147483647\n{request}"));
        assert!(asked("SWAP2BOARD\nDONE"));
        assert_eq!(
            asked(&format!("BOARD\n{board}\nDONE")),
            !board.is_empty(),
            "{heard:?}"
        );
        let is_asked_again = asked("SWAP2BOARD\n0,0\n1,0\n2,0\n3,0\n4,0\nDONE");
        assert_eq!(is_asked_again, ["SWAP;6,0", "5,0"].contains(&opener));
    }
}

#[test]
fn an_answer_that_swap2_does_not_allow_loses() {
    let (black, white, three) = (Player::FIRST, Player::SECOND, "0,0 1,0 2,0");
    for (opener, other, winner, text) in [
        ("SWAP", "", white, "with \"SWAP\", not three points"),
        ("7,7", "", white, "not three points"),
        ("7,7 8,8 7,7", "", white, "illegal move 7,7"),
        ("UNKNOWN SWAP2BOARD", "", white, "refused to move"),
        (three, "3,0 4,0 5,0", black, "not SWAP, one point or two"),
        (three, "0,0", black, "illegal move 0,0"),
        (
            three,
            "pass",
            black,
            "ran out of time after saying \"pass\"",
        ),
        (
            "0,0 1,0 2,0;5,0 6,0",
            "3,0 4,0",
            white,
            "not SWAP or one point",
        ),
        // The opener holds White by then.
        ("0,0 1,0 2,0;crash", "SWAP", black, "quit or crashed"),
    ] {
        let (verdict, _) = swap2(opener, other);
        assert_eq!(verdict.outcome.winner(), Some(winner), "{opener}, {other}");
        assert!(fault(&verdict).contains(text), "{}", fault(&verdict));
    }
}

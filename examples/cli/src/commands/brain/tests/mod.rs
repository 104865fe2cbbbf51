//! The dialogue, in memory.

mod swap2;
mod yixin;

use std::{io::Cursor, time::Duration};

use reihe::{Rules, ai::Engine};

use super::{dialogue::SIDES, settings::Settings};
use crate::terminal::lines::lines;

/// The replies to `script`, in which `;` ends a line, without messages. Searches are short.
fn replies(script: &str) -> Vec<String> {
    replies_to_bytes(
        format!("INFO max_node 500;{script};")
            .replace(';', "\r\n")
            .as_bytes(),
    )
}

fn replies_to_bytes(input: &[u8]) -> Vec<String> {
    let mut lines = all_lines(input, 0);
    lines.retain(|line| !line.starts_with("MESSAGE"));
    lines
}

fn all_lines(input: &[u8], seed: u64) -> Vec<String> {
    let mut output = Vec::new();
    super::converse(Cursor::new(input.to_vec()), &mut output, seed).unwrap();
    let output = String::from_utf8(output).unwrap();
    output.lines().map(str::to_owned).collect()
}

/// We have four in column 3 and can only make five at 3,4.
const FOUR: &str = "BOARD;3,0,1;3,1,1;3,2,1;3,3,1;0,0,2;1,2,2;0,4,2;1,4,2;DONE";

#[test]
fn x_is_the_column_and_the_first_move_is_central() {
    assert_eq!(replies(&format!("START 20;{FOUR}")), ["OK", "3,4"]);
    assert_eq!(replies("START 15;BEGIN"), ["OK", "7,7"]);
    assert_eq!(replies("RECTSTART 21,7;BOARD;DONE"), ["OK", "10,3"]);
}

#[test]
fn case_spacing_order_and_info_make_no_difference() {
    let script = "\u{feff}start\t 15 ;;Board;1,4,2; 3, 3, 1;info Time_Left 9000;3,0,1;0,0,2;0,4,2;3,2,1;1,2,2;3,1,1;done";
    assert_eq!(replies(script), ["OK", "3,4"]);
    assert_eq!(
        replies_to_bytes(b"INFO timeout_turn 0\nSTART 9\nBEGIN"),
        ["OK", "4,4"]
    );
}

#[test]
fn a_line_may_end_in_any_way() {
    for end in ["\r\n", "\n", "\r"] {
        let script = format!("START 15;{FOUR}").replace(';', end);
        assert_eq!(replies_to_bytes(script.as_bytes()), ["OK", "3,4"]);
    }
}

#[test]
fn a_huge_line_gets_one_answer_and_takes_no_memory() {
    let input = format!("{}\nABOUT", "x".repeat(1 << 20));
    let used = allocation_counter::measure(|| assert_eq!(lines(input.as_bytes()).count(), 2));
    assert!(used.bytes_max < 1 << 16, "{used:?}");
    let replies = replies_to_bytes(input.as_bytes());
    assert!(matches!(&replies[..], [first, _] if first.starts_with("UNKNOWN")));
}

#[test]
fn the_brain_remembers_its_own_moves() {
    let taken = "ERROR 7,7 is taken";
    assert_eq!(
        replies("START 15;BEGIN;TURN 7,7;TAKEBACK 7,7;BEGIN"),
        ["OK", "7,7", taken, "OK", "7,7"]
    );
    assert_eq!(
        replies("START 15;PLAY 7,7;TURN 7,7;RESTART;BEGIN"),
        ["OK", "7,7", taken, "OK", "7,7"]
    );
}

#[test]
fn the_rule_may_come_at_any_time_and_outlasts_start() {
    // 3,0 gives us six in a row, and they threaten five at 4,9.
    let board = "BOARD;0,0,1;1,0,1;2,0,1;4,0,1;5,0,1;0,9,2;1,9,2;2,9,2;3,9,2;9,5,2;DONE";
    for (rule, reply) in [(0, "3,0"), (1, "4,9"), (4, "4,9"), (8, "3,0"), (9, "4,9")] {
        assert_eq!(
            replies(&format!("INFO rule {rule};START 15;START 15;{board}"))[2],
            reply
        );
        assert_eq!(
            replies(&format!("START 15;BEGIN;INFO rule {rule};{board}"))[2],
            reply
        );
    }
    // With one stone fewer than they have we are White, whose overline wins in Renju.
    let as_white = board.replace("DONE", "12,12,2;DONE");
    assert_eq!(
        replies(&format!("START 15;INFO rule 4;{as_white}"))[1],
        "3,0"
    );
}

#[test]
fn every_fault_gets_one_answer_and_the_dialogue_goes_on() {
    let cases = [
        ("START 4", "ERROR"),
        ("START 28", "from 5 to 27 rows"),
        ("RECTSTART 30,20", "30 wide and 20 high"),
        ("RECTSTART 2000,0", "2000 wide and 0 high"),
        ("START 99999999999999999999", "ERROR expected a size"),
        ("RECTSTART 15", "ERROR expected two numbers"),
        ("TURN 15,0", "ERROR 15,0 is outside the 15x15 board"),
        ("TURN -1,0", "ERROR expected two numbers"),
        ("TAKEBACK 1,1", "ERROR 1,1 holds no stone"),
        ("BOARD;1,1,1;1,1,2;2,2,1;DONE", "ERROR 1,1 is taken"),
        ("BOARD;1,1;DONE", "ERROR expected x,y,1"),
        (
            "BOARD;1,1,3;DONE",
            "ERROR continuous games are not supported",
        ),
        (
            "BOARD;0,0,2;1,0,2;2,0,2;3,0,2;4,0,2;DONE",
            "ERROR the game is over",
        ),
        ("BOARD;1,1,1;ABOUT", "name=\"reihe\", version="),
        (
            "SWAP2BOARD;7,7;8,8;DONE",
            "ERROR SWAP2BOARD takes 0, 3 or 5 stones, not 2",
        ),
        ("SWAP2BOARD;7,7;8,8;7,7;DONE", "ERROR 7,7 is taken"),
        ("SWAP2BOARD;7,7;h8;9,9;DONE", "ERROR expected two numbers"),
        ("YXNBEST 0", "ERROR expected a number of lines"),
        ("START 15 15 15", "ERROR expected a size"),
        ("START 15 40", "15 wide and 40 high"),
        ("YXBOARD;1,1,1;1,1,2;DONE", "ERROR 1,1 is taken"),
        (
            "INFO rule 2;BEGIN;INFO rule 0",
            "ERROR continuous games are not supported",
        ),
        (
            "INFO rule 12;BEGIN;INFO rule 0",
            "ERROR rule 12 is not supported",
        ),
        (
            "INFO max_memory 1000;BEGIN;INFO max_memory 0",
            "ERROR max_memory is 1000, but",
        ),
        (
            "INFO timeout_turn soon;BEGIN;INFO timeout_turn 50",
            "ERROR INFO timeout_turn needs",
        ),
        (
            "INFO;INFO folder C:\\a b;INFO evaluate 1,1;SHOWINFO",
            "UNKNOWN",
        ),
        ("DONE", "UNKNOWN"),
    ];
    for (script, expected) in cases {
        let replies = replies(&format!("START 15;{script};{FOUR}"));
        assert_eq!(replies.len(), 3, "{script}: {replies:?}");
        assert!(replies[1].contains(expected), "{script}: {replies:?}");
        assert_eq!(replies[2], "3,4", "{script}");
    }
}

#[test]
fn nothing_is_played_before_start_or_after_end() {
    let early = replies("BEGIN;TURN 1,1;BOARD;1,1,1;DONE;RESTART;END;ABOUT");
    assert_eq!(early, ["ERROR there is no board before START"; 4]);
}

#[test]
fn bytes_that_are_no_text_are_unknown_commands() {
    let replies = replies_to_bytes(b"\xC3\x28\0\x1B\r\nSTART 15\r\n");
    assert!(replies[0].starts_with("UNKNOWN") && !replies[0].contains('\x1B'));
    assert_eq!(replies[1..], ["OK"]);
}

fn settings(info: &[&str]) -> Settings {
    let mut settings = Settings::default();
    info.iter().for_each(|line| settings.set(line));
    settings
}

#[test]
fn thinking_stays_below_both_time_limits() {
    let time = |info| settings(info).thinking_time().unwrap().as_millis();
    assert_eq!(time(&["timeout_turn 0"]), 0);
    assert_eq!(
        time(&[
            "timeout_turn 400",
            "timeout_match 0",
            "time_left 2147483647"
        ]),
        360
    );
    assert_eq!(time(&["timeout_turn 30000", "time_left 1600"]), 56);
    assert_eq!(time(&["timeout_turn 30000", "time_left -5"]), 0);
}

#[test]
fn the_game_clock_runs_without_time_left_and_starts_afresh() {
    let mut settings = settings(&["timeout_match 1600", "time_left 800"]);
    settings.spend(Duration::from_millis(800));
    assert_eq!(settings.thinking_time().unwrap(), Duration::ZERO);
    settings.start_game();
    assert_eq!(settings.thinking_time().unwrap(), Duration::from_millis(56));
}

#[test]
fn the_engine_gets_less_memory_than_the_process() {
    assert_eq!(settings(&["max_memory 8388608"]).memory().unwrap(), 2 << 20);
}

#[test]
fn only_a_time_that_the_manager_gave_cuts_a_limit_on_nodes_or_depth() {
    let time = |info| settings(info).thinking_time().unwrap();
    let day = Duration::from_secs(86_400);
    assert!(time(&["max_node 30000000"]) > day && time(&["max_depth 20"]) > day);
    assert_eq!(time(&["max_node 0"]).as_millis(), 4750);
    assert_eq!(
        time(&["max_node 30000000", "timeout_turn 400"]).as_millis(),
        360
    );
    assert_eq!(
        time(&["max_node 30000000", "time_left 1600"]).as_millis(),
        56
    );
}

/// A search that would outlast the tests by days unless it is interrupted.
const ENDLESS: &str =
    "INFO max_node 0;INFO timeout_turn 2000000000;START 15;BOARD;0,0,1;14,14,2;DONE";

#[test]
fn end_stops_a_search_in_silence() {
    assert_eq!(replies(&format!("{ENDLESS};INFO game_type 1;END")), ["OK"]);
}

#[test]
fn a_shorter_turn_stops_a_search_with_its_move() {
    for ms in [0, 30] {
        let replies = replies(&format!("{ENDLESS};INFO timeout_turn {ms};ABOUT"));
        assert!(super::board::pair(&replies[1]).is_ok(), "{replies:?}");
        assert!(replies[2].starts_with("name="), "{replies:?}");
    }
}

#[test]
fn lines_after_a_further_request_do_not_stop_a_search() {
    let script =
        "INFO max_node 20000\nSTART 15\nBOARD\n0,0,1\n14,14,2\nDONE\nTURN 0,0\nINFO timeout_turn 0";
    assert!(all_lines(script.as_bytes(), 0)[1].ends_with("after 20000 nodes"));
}

#[test]
fn the_brain_takes_the_boards_that_the_engine_plays() {
    let (least, most) = (*SIDES.start(), *SIDES.end());
    for side in [least - 1, least, most, most + 1] {
        let rules = Rules::freestyle().with_size(15, side).unwrap();
        assert_eq!(Engine::new(rules, 0).is_ok(), SIDES.contains(&side));
    }
}

#[test]
fn thread_num_is_obeyed_up_to_the_number_of_cores() {
    let cores = std::thread::available_parallelism().unwrap().get();
    for (asked, threads) in [("0", 1), ("1", 1), ("2", cores.min(2)), ("99999", cores)] {
        let mut settings = Settings::default();
        settings.set(&format!("thread_num {asked}"));
        assert_eq!(settings.threads().unwrap(), threads);
    }
    let script = format!("START 20;INFO thread_num 2;INFO max_node 4000;{FOUR}");
    assert_eq!(replies(&script), ["OK", "3,4"]);
    assert!(replies("START 15;INFO thread_num all;BEGIN")[1].contains("thread_num"));
}

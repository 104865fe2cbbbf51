//! Yixin-Board's dialect.

use std::time::Duration;

use super::super::board::pair;
use super::{ENDLESS, all_lines, replies, settings};

/// Black is to move, and has a double three in row 2 and column 9.
const FORK: &str = "2,7,1;14,0,2;2,8,1;14,2,2;3,9,1;14,4,2;4,9,1;14,6,2";

/// All lines, messages included.
fn lines(script: &str) -> Vec<String> {
    all_lines(script.replace(';', "\n").as_bytes(), 0)
}

#[test]
fn the_window_starts_with_two_numbers_and_puts_the_row_first() {
    assert_eq!(replies("start 21 7;begin"), ["OK", "3,10"]);
    assert_eq!(
        replies("start 21 7;turn 10,3")[1],
        "ERROR 10,3 is outside the 21x7 board"
    );
    assert_eq!(
        lines("yxshowinfo"),
        [
            &format!(
                "MESSAGE INFO MAX_THREAD_NUM {}",
                super::super::settings::max_threads()
            ),
            "MESSAGE INFO MAX_HASH_SIZE 20"
        ]
    );
}

#[test]
fn fouls_are_shown_under_rule_2_while_black_is_to_move() {
    let theirs = FORK
        .replace(",1;", ",x;")
        .replace(",2;", ",1;")
        .replace(",x;", ",2;");
    let theirs = theirs.replace("14,6,2", "14,6,1");
    for (rule, stones, fouls) in [
        (2, FORK, "FORBID 0209."),
        (4, FORK, "FORBID 0209."),
        (2, &theirs, "FORBID 0209."),
        (2, &format!("{FORK};9,0,1"), "FORBID ."),
        (1, FORK, "FORBID ."),
        (2, "", "FORBID ."),
    ] {
        for start in ["start 15 15", "START 15"] {
            let script = format!("INFO rule {rule};{start};yxboard;{stones};done;yxshowforbid");
            assert_eq!(lines(&script), ["OK", fouls], "{script}");
        }
    }
}

#[test]
fn a_position_is_set_in_silence_and_played_on() {
    let script = "start 15 15;yxboard;3,0,1;0,0,2;3,1,1;1,2,2;3,2,1;0,4,2;3,3,1;done;turn 9,9";
    assert_eq!(replies(script), ["OK", "3,4"]);
}

#[test]
fn yxstop_gives_the_move_at_once_even_behind_a_list_and_is_silent_otherwise() {
    let query = format!("yxquerydatabaseall;{}done", "7,7;".repeat(20_000));
    let replies = replies(&format!(
        "yxstop;{ENDLESS};{query};yxstop;yxstop;yxhashclear"
    ));
    assert!(
        matches!(&replies[..], [_, point] if pair(point).is_ok()),
        "{replies:?}"
    );
}

#[test]
fn other_commands_swallow_their_lists_and_get_nothing_like_a_move() {
    for (command, unknown) in [
        ("yxquerydatabaseall;7,7;8,8;done", 0),
        (
            "yxblock;7,7;-1,-1;done;yxblockundo;7,7;done;yxblockreset",
            3,
        ),
        ("yxhashdump;c:\\hash;yxdraw", 3),
    ] {
        let replies = replies(&format!("start 15 15;{command};begin"));
        assert_eq!(replies.len(), 2 + unknown, "{replies:?}");
        assert!(
            replies[1..=unknown]
                .iter()
                .all(|it| it.starts_with("UNKNOWN"))
        );
        assert_eq!(replies.last().unwrap(), "7,7");
    }
}

#[test]
fn the_windows_keys_count_only_in_its_dialect() {
    let read = |info| {
        let mut settings = settings(info);
        [false, true].map(|is_yixin| {
            settings.is_yixin = is_yixin;
            (
                settings.thinking_time().unwrap(),
                settings.memory().unwrap(),
            )
        })
    };
    let millis = |info| read(info).map(|(time, _)| time.as_millis());
    assert_eq!(millis(&["time_left 1600", "time_increment 300"]), [56, 269]);
    assert_eq!(
        millis(&["time_left 1600", "time_increment 9000"]),
        [56, 740]
    );
    let [plain, yixin] = read(&[
        "timeout_turn 2000000",
        "timeout_match 100000000",
        "max_node -1",
    ]);
    assert!(plain.0 < Duration::from_secs(2000) && yixin.0 > Duration::from_secs(86_400));

    let bytes = |info| read(info).map(|(_, bytes)| bytes);
    assert_eq!(bytes(&["hash_size 4096"]), [256 << 20, 4 << 20]);
    assert_eq!(bytes(&["hash_size 9223372036854775807"])[1], 1 << 30);
    assert_eq!(
        bytes(&["hash_size 65536", "max_memory 8388608"])[1],
        2 << 20
    );
}

#[test]
fn progress_is_told_to_the_window_and_to_no_other_manager() {
    let script = |start| format!("INFO max_node 20000;{start};board;7,7,2;6,8,1;9,8,2;done");
    assert_eq!(lines(&script("start 15")).len(), 3);

    let lines = lines(&script("start 15 15"));
    let (point, messages) = lines[1..].split_last().unwrap();
    assert!(messages.iter().all(|line| line.starts_with("MESSAGE ")));
    let after = |start: &'static str| messages.iter().filter_map(move |it| it.strip_prefix(start));
    assert_eq!(after("MESSAGE REALTIME BEST ").next_back(), Some(&**point));
    let depths = after("MESSAGE (1) DEPTH ").map(|rest| rest.split(' ').next().unwrap());
    let depths: Vec<u32> = depths.map(|depth| depth.parse().unwrap()).collect();
    assert!(
        depths.is_sorted() && depths.first() < depths.last(),
        "{depths:?}"
    );
}

#[test]
fn yxnbest_reports_its_lines_and_plays_the_best_for_the_side_to_move() {
    // One side has four in the top row, from a15 to d15, and the other is to move.
    for (four, other) in [("2", "1"), ("1", "2")] {
        let stones = "0,0,F;9,0,O;0,1,F;9,3,O;0,2,F;9,6,O;0,3,F";
        let stones = stones.replace('F', four).replace('O', other);
        let lines = lines(&format!(
            "INFO max_node 2000;start 15 15;yxboard;{stones};done;yxnbest 3;turn 0,4"
        ));
        assert_eq!(lines[lines.len() - 2..], ["0,4", "ERROR 0,4 is taken"]);
        let last = |rank| {
            let start = format!("MESSAGE ({rank}) ");
            lines.iter().rfind(|line| line.starts_with(&start))
        };
        assert!(last(1).unwrap().contains("BESTLINE e15"), "{lines:?}");
        assert!(last(3).unwrap().contains("EVALUATION -M2"), "{lines:?}");
        assert_eq!(last(4), None);
        assert!(
            lines
                .iter()
                .any(|line| line.starts_with("MESSAGE REALTIME LOSE "))
        );
    }
}

#[test]
fn the_fork_starts_with_one_number_and_puts_the_row_first() {
    let board = "start 15;board;3,3,1;14,0,2;3,4,1;12,0,2;3,5,1;14,14,2;done";
    let lines = lines(&format!("yxshowinfo;INFO max_node 20000;{board}"));
    let best = lines
        .iter()
        .rfind(|line| line.contains("BESTLINE"))
        .unwrap();
    let names = [("3,6", "BESTLINE g12"), ("3,2", "BESTLINE c12")];
    let point = lines.last().unwrap();
    assert!(
        names
            .iter()
            .any(|&(it, name)| it == point && best.contains(name)),
        "{lines:?}"
    );
}

#[test]
fn the_table_outlasts_the_start_of_either_window() {
    for start in ["start 15", "start 15 15"] {
        let nodes = |between: &str| {
            let ask = format!("{start};board;7,7,2;6,8,1;9,8,2;done");
            let lines = lines(&format!(
                "yxshowinfo;INFO max_depth 6;{ask};{between};{ask}"
            ));
            let last = lines.iter().rfind(|line| line.contains(" NODE ")).unwrap();
            let count = last.split(" NODE ").nth(1).unwrap().split(' ').next();
            count.unwrap().parse::<u64>().unwrap()
        };
        assert!(nodes("") < nodes("yxhashclear") / 2, "{start}");
    }
}

#[test]
fn a_stop_and_an_end_reach_a_search_that_a_new_game_has_overtaken() {
    let script = format!("yxshowinfo;{ENDLESS};{ENDLESS}");
    let stopped = replies(&format!("{script};yxstop"));
    assert_eq!(stopped.iter().filter(|it| pair(it).is_ok()).count(), 2);
    assert_eq!(replies(&format!("{script};end")), ["OK"]);
}

/// The words of each message about this opening, after those two.
fn steps(opening: &str, script: &str) -> Vec<Vec<String>> {
    let lines = lines(&format!(
        "yxshowinfo;INFO rule 2;INFO max_node 2000;start 15;{script}"
    ));
    let start = format!("MESSAGE {opening} ");
    let words = |line: &String| {
        line.strip_prefix(&start)
            .expect(line)
            .split(' ')
            .map(String::from)
            .collect()
    };
    lines[3..].iter().map(words).collect()
}

#[test]
fn each_step_of_swap2_gets_its_message() {
    let laid = steps("SWAP2", "yxboard;0,0,1;done;yxswap2step1");
    assert!(laid.iter().map(|words| (&*words[0], words.len())).eq([
        ("MOVE1", 3),
        ("MOVE2", 3),
        ("MOVE3", 3)
    ]));
    for (stones, step, answer) in [
        ("7,7,2;0,0,1;8,8,2", 2, ["SWAP1", "YES"]),
        ("0,0,2;7,7,1;14,14,2", 2, ["SWAP1", "NO"]),
        ("7,7,2;0,0,1;8,8,2;14,0,1;8,7,2", 3, ["SWAP2", "YES"]),
        ("0,0,2;7,7,1;14,14,2;8,8,1;0,14,2", 3, ["SWAP2", "NO"]),
    ] {
        assert_eq!(
            steps("SWAP2", &format!("yxboard;{stones};done;yxswap2step{step}")),
            [answer]
        );
    }
}

#[test]
fn each_step_of_soosyrv_gets_its_message() {
    let ask =
        |step: &str, stones: &str| steps("SOOSORV", &format!("yxsoosorvstep{step};{stones};done"));
    let laid = steps("SOOSORV", "yxsoosorvstep1");
    assert_eq!((&laid[0].join(" "), laid.len()), (&"MOVE1 7 7".into(), 3));

    let (three, four) = ("7,7;6,7;6,8", "7,7;6,7;6,8;0,0");
    assert_eq!(ask("2", three)[0][0], "SWAP1");
    let fourth = &ask("3", three)[0];
    assert!(fourth[0] == "MOVE4" && (1..=8).contains(&fourth[3].parse().unwrap()));
    assert_eq!(ask("4 1", four), [["SWAP2", "NO"]]);
    for count in [1, 8] {
        let offers = ask(&format!("5 {count}"), four);
        let distinct = std::collections::HashSet::<_>::from_iter(&offers);
        assert_eq!(
            (distinct.len(), &*offers[count + 1][1]),
            (count + 2, "DONE")
        );
    }
    assert_eq!(
        ask("6", &format!("{four};8,6;14,13;7,8")),
        [["MOVE5C", "14", "13"]]
    );
    assert_eq!(ask("6", &format!("{four};8,6")), [["MOVE5C", "8", "6"]]);
}

#[test]
fn the_buttons_that_wait_for_a_move_get_one() {
    let ask = |stones: &str, button: &str| {
        lines(&format!(
            "INFO max_node 30000;start 15 15;yxboard;{stones};done;{button}"
        ))
    };
    let three = "7,6,2;0,0,1;7,7,2;0,14,1;7,8,2";
    let defended = ask(three, "yxsearchdefend");
    assert!(["7,5", "7,9", "7,4", "7,10"].contains(&&**defended.last().unwrap()));
    assert!(
        defended
            .iter()
            .any(|line| line.starts_with("MESSAGE REALTIME LOSE "))
    );

    let point = |button| ask("7,7,1;6,8,2", button).pop().unwrap();
    assert_ne!(
        pair(&point("yxbalanceone 9000")).unwrap(),
        pair(&point("yxbalanceone -300")).unwrap()
    );
    let two = point("yxbalancetwo 0");
    let (first, second) = two.split_once(' ').unwrap();
    assert_ne!(pair(first).unwrap(), pair(second).unwrap());

    let five = "0,0,2;9,0,1;0,1,2;9,3,1;0,2,2;9,6,1;0,3,2;9,9,1;0,4,2";
    for button in ["yxnbest 2", "yxsearchdefend", "yxbalanceone 0"] {
        assert_eq!(ask(five, button), ["OK", "ERROR the game is over", "-1,-1"]);
    }
}

//! Stored games straight from a match.

use std::time::Duration;

use reihe::play::{Match, TimeControl};
use reihe::record::{Format, Record, Tree};
use reihe::{Gomoku, Outcome, Player, Reason};

use crate::{a_and_b, common::played, contest};

fn sgf(record: &Record) -> String {
    let text = Format::Sgf.write([record]).unwrap();
    text[text.find("PB").unwrap()..].into()
}

#[test]
fn every_ending_reads_back_with_its_reason_and_the_clocks() {
    type End = fn(&mut Match<Gomoku>);
    let endings: [(End, _); 8] = [
        (|_| {}, ""),
        (|it| _ = it.resign(Player::FIRST), "RE[W+R]"),
        (|it| _ = it.advance(Duration::MAX), "RE[W+T]"),
        (|it| _ = it.agree_draw(), "RE[0]GC[Ended by agreement]"),
        (|it| _ = it.forfeit(Player::SECOND), "RE[B+F]"),
        (
            |it| _ = it.adjudicate(None),
            "RE[0]GC[Ended by adjudication]",
        ),
        (
            |it| _ = it.adjudicate(Player::new(1)),
            "RE[B+]GC[Ended by adjudication]",
        ),
        (|it| _ = (it.undo().is_ok(), it.abort().is_ok()), "RE[Void]"),
    ];
    for (end, words) in endings {
        let second = Duration::from_secs(1);
        let controls = [
            TimeControl::fischer(300 * second, second),
            TimeControl::byo_yomi(second, 2, 30 * second),
        ];
        let table = Match::new(played("renju", &[]), a_and_b()).unwrap();
        let mut table = table.with_time_controls(controls).unwrap();
        for col in [7, 8] {
            table.advance(Duration::from_millis(2300));
            table.play((7, col).into()).unwrap();
        }
        end(&mut table);
        let record = Record::from(&table);
        let reply = [";W[ih]WL[30]", ""][usize::from(table.status().is_aborted)];
        let expected = format!("PB[A]PW[B]{words}\n;B[hh]BL[298.7]{reply})\n");
        assert_eq!(sgf(&record), expected);

        let read = Format::Sgf
            .read_first(&format!("(;{expected}"), None)
            .unwrap();
        assert_eq!(read.stated_outcome(), table.status().outcome);
        assert_eq!(read.clock(1), Some(Duration::from_millis(298_700)));
    }
}

#[test]
fn after_a_swap_names_clocks_and_result_go_by_colour() {
    let mut table = contest("standard", "swap2", &["h8", "h9", "j10", "swap", "a1"]);
    assert_eq!(
        table.status().time_left.unwrap().map(|it| it.as_secs()),
        [66, 64]
    );
    table.resign(Player::FIRST).unwrap();
    assert_eq!(
        sgf(&Record::from(&table)),
        "PB[B]PW[A]RE[B+R]\n;B[hh]BL[60];W[hg]WL[58];B[jf]BL[60];W[ao]WL[66])\n"
    );
    let tree = Tree::from(&table);
    assert!(
        tree.contest()
            .unwrap()
            .history()
            .eq(table.status().game.history())
    );
    assert_eq!(Record::from(&tree).name(Player::FIRST), Some("B"));

    let moves = "h8 h9 i8 swap a1 j8 a3 k8 a5 l8"
        .split(' ')
        .collect::<Vec<_>>();
    let table = contest("standard", "swap2", &moves);
    assert_eq!(table.status().scores.wins, [0, 1]);
    assert!(sgf(&Record::from(&table)).starts_with("PB[B]PW[A]RE[B+]"));
}

#[test]
fn offers_that_were_not_selected_are_left_out_and_passes_kept() {
    let actions = "h8,h9,h10,stay,i9,declare 2,swap,offer g9,offer i10,select g9,i8,pass,pass";
    let table = contest(
        "renju",
        "soosyrv-8",
        &actions.split(',').collect::<Vec<_>>(),
    );
    let text = Format::Sgf.write([&Record::from(&table)]).unwrap();
    let record = Format::Sgf.read_first(&text, None).unwrap();
    let list = Format::Moves.write_lossy([&record]).unwrap();
    assert_eq!(list, "h8 h9 h10 i9 g9 i8 pass pass\n");
    assert_eq!(record.name(Player::FIRST), Some("B"));
    assert_eq!(
        record.replay().outcome(),
        Some(Outcome::Draw(Reason::Passes))
    );
    assert_eq!(record.clock(8), table.status().time_left.map(|it| it[0]));
}

#[cfg(feature = "chess")]
#[test]
fn a_chess_match_becomes_pgn() {
    use reihe::chess::{Chess, pgn};
    use reihe::play::Seat;

    let seats = ["A \"B\"\n[C]", "B"].map(|name| Seat::human().with_name(name));
    let (table, second) = (Match::new(Chess::new(), seats), Duration::from_secs(1));
    let mut table = table.unwrap().with_clocks(60 * second, second).unwrap();
    let mut aborted = table.clone();
    for mv in ["e2e4", "e7e5"] {
        table.advance(second * 5 / 2);
        table.play(mv.parse().unwrap()).unwrap();
    }
    table.advance(60 * second);
    let text = pgn::Record::from(&table).to_string();
    let record = pgn::read(&text).next().unwrap().unwrap();
    assert_eq!(
        ["White", "Result", "Termination", "TimeControl"].map(|name| record.tag(name).unwrap()),
        ["A \"B\" [C]", "0-1", "time forfeit", "60+1"]
    );
    assert_eq!(record.clock(2), Some(second * 117 / 2));
    assert_eq!(record.comment(2), Some("Black wins by timeout"));

    aborted.abort().unwrap();
    let record = pgn::Record::from(&aborted);
    assert_eq!(
        (record.stated_outcome(), record.tag("Termination")),
        (None, Some("abandoned"))
    );
}

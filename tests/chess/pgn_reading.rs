//! Reading PGN and stepping through it.

use std::time::Duration;

use reihe::{
    Game, Outcome, Reason,
    chess::{BLACK, MoveError, WHITE, pgn::GameResult},
};

use crate::{START, only_record, played, records, sans, uci};

const TWO_GAMES: &str = include_str!("two-games.pgn");

#[test]
fn tags_moves_and_notes_are_kept() {
    let [first, second] = records(TWO_GAMES).try_into().unwrap();
    assert_eq!(first.tag("Event"), Some("Café \"Zugzwang\" \\ round 1"));
    assert_eq!(sans(&first), "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6");
    assert_eq!(first.stated_result(), GameResult::Draw);
    assert_eq!(first.comment(0), Some("Before the first move."));
    assert_eq!(first.comment(1), Some("[%eval 0.2]"));
    assert_eq!(first.clock(1), Some(Duration::from_secs(300)));
    assert_eq!(
        (first.comment(2), first.clock(2)),
        (None, Some(Duration::from_millis(298_500)))
    );
    assert_eq!(first.nags(3), [5, 14]);
    assert_eq!(
        first.comment(4),
        Some("One comment (over two lines) and another.")
    );

    assert_eq!(second.start().to_string(), "7k/8/8/8/8/8/p7/2K5 b - - 0 60");
    assert_eq!(sans(&second), "a1=Q+ Kc2");
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    for text in [
        TWO_GAMES.replace('\n', "\r\n"),
        TWO_GAMES.replace('\n', "\r"),
        TWO_GAMES.replace('\n', " \n\n"),
        TWO_GAMES.replace("\n\n", "\n"),
        TWO_GAMES.replace('\n', "\n\t"),
        TWO_GAMES.replace("[Event", "\u{feff}[event"),
        TWO_GAMES.replace(". ", ".\u{a0}"),
        TWO_GAMES.trim_end().into(),
        format!("% exported\n{TWO_GAMES}\u{1a}"),
    ] {
        assert_eq!(records(&text), records(TWO_GAMES), "{text}");
    }
}

#[test]
fn moves_are_read_however_they_are_numbered() {
    for text in [
        "1.e4 a6 2.e5 d5 3.exd6",
        "e4 a6 e5 d5 exd6",
        "1. e4 1... a6 2 e5 2…d5 3. exd6 e.p.",
        "1. e4, a6, 2. e5 2. ... d5 3. exd6",
        "1. e4\n\n1... a6\n\n2. e5{}d5(d6)exd6$1*",
        "1. e2-e4 a7a6 2. e5 ± d5 ?? 3. e5xd6 +-",
    ] {
        assert_eq!(sans(&only_record(text)), "e4 a6 e5 d5 exd6", "{text}");
    }
}

#[test]
fn games_are_told_apart_without_results_tags_or_moves() {
    for (text, expected) in [
        ("", &[][..]),
        (" \n{Only a remark.}\n", &[]),
        ("1. e4 1-0 1. d4 0-1", &["e4", "d4"]),
        ("1. e4 e5\n\n1. d4", &["e4 e5", "d4"]),
        ("[Round \"1\"]\n1. e4\n[Round \"2\"]\n1. d4", &["e4", "d4"]),
        ("[Round \"1\"]\n\n[Round \"2\"]\n\n1. d4", &["", "d4"]),
        (
            "[Round \"1\"]\n\n0-1\n\n[Round \"2\"]\n\n1. d4",
            &["", "d4"],
        ),
        (
            "; A title\n[Round \"1\"] ; A remark\n[Site \"?\"]\n1. e4 1-0 {Resigns.} 1-0",
            &["e4"],
        ),
        ("1. e4 (1. d4 *) e5 *", &["e4 e5"]),
        (
            "1. e4 {Compare\n\n[Event \"Another\"]\n1. d4} e5",
            &["e4 e5"],
        ),
    ] {
        assert_eq!(
            records(text).iter().map(sans).collect::<Vec<_>>(),
            expected,
            "{text}"
        );
    }
}

#[test]
fn the_result_is_the_tags_or_else_the_one_after_the_moves() {
    for (text, result) in [
        ("1. e4", GameResult::Unknown),
        ("1. e4 ½-½", GameResult::Draw),
        ("[Result \"*\"] 1. e4 0-1", GameResult::BlackWins),
        ("[Result \"1-0\"] 1. e4 0-1", GameResult::WhiteWins),
    ] {
        assert_eq!(only_record(text).stated_result(), result, "{text}");
    }
}

#[test]
fn unescaped_quotes_and_backslashes_in_a_tag_are_text() {
    let record = only_record(r#"[Event "The "Big" [Open]"][ Site "C:\games" ]"#);
    assert_eq!(record.tag("Event"), Some(r#"The "Big" [Open]"#));
    assert_eq!(record.tag("Site"), Some(r"C:\games"));
}

#[test]
fn a_clock_is_found_however_it_is_spaced() {
    for comments in [
        "{[%clk 1:05]}",
        "{[%clk\t0:01:05\u{19}]}",
        "{[%clk} {0:01:05]}",
    ] {
        let record = only_record(&format!("1. e4 {comments}"));
        assert_eq!(record.clock(1), Some(Duration::from_secs(65)));
        assert_eq!(record.comment(1), None);
    }
}

#[test]
fn a_malformed_clock_stays_a_comment() {
    for comment in [
        "[%clk soon]",
        "[%clk 5]",
        "[%clk 0:01:00",
        "[%clk 18446744073709551615:00:00]",
    ] {
        let record = only_record(&format!("1. e4 {{{comment}}}"));
        assert_eq!((record.clock(1), record.comment(1)), (None, Some(comment)));
    }
}

#[test]
fn an_old_game_replays_past_an_automatic_draw() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ";
    let record = only_record(&shuffle.repeat(50));
    assert_eq!(record.end().halfmove_clock(), 200);
    assert_eq!(record.to_game(), Err(MoveError::GameOver));
    let replay = record.replay();
    assert_eq!(
        (replay.ply(), replay.position()),
        (200, replay.record().end())
    );

    let outcome = only_record(&shuffle.repeat(4)).to_game().unwrap().outcome();
    assert_eq!(outcome.unwrap().reason(), Reason::FivefoldRepetition);

    let mated = only_record(&(shuffle.repeat(5) + "f3 e5 g4 Qh4# 1-0"));
    assert_eq!(
        mated.replay().outcome(),
        Some(Outcome::Win(BLACK, Reason::Checkmate))
    );
    assert_eq!(
        mated.stated_outcome(),
        Some(Outcome::Win(WHITE, Reason::Other))
    );
}

#[test]
fn a_replay_steps_both_ways_and_stops_at_the_ends() {
    let mut replay = only_record("1. e4 d5 2. exd5").replay();
    replay.seek(0);
    assert_eq!(replay.back(), None);
    assert_eq!(replay.forward(), Some(uci("e2e4")));
    replay.seek(3);
    assert_eq!((replay.forward(), replay.captured().count()), (None, 1));
    replay.seek(2);
    assert_eq!(replay.position(), played(START, "e4 d5").position());
    assert_eq!(replay.history().next_back(), Some(uci("d7d5")));
    assert_eq!(replay.captured().count(), 0);
}

//! Move lists and column strings, and telling formats apart.

use reihe::record::{Format, ReadError, Record, RulesSource};
use reihe::{Cell, Player, Rules};

use crate::{error, moves, read, read_under, rules, variants};

#[test]
fn a_move_list_reads_however_it_is_typed() {
    for text in [
        "h8 i9\nj10",
        "h8i9j10",
        "H8, I9, J10",
        "1. h8 i9 2.j10",
        "h8，i9;j10",
    ] {
        for text in variants(text) {
            assert_eq!(read(&text), read("h8 i9 j10"), "{text:?}");
        }
    }
    assert_eq!(moves(&read_under("freestyle:30x30", "aa30z1")), "aa30 z1");
}

#[test]
fn one_point_in_every_notation() {
    for (format, text) in [
        (Format::Moves, "c14"),
        (Format::MovesFromTop, "c2"),
        (Format::Sgf, "(;B[cb])"),
        (Format::Psq, "Piskvorky 15x15, 11:11, 0\n3,2"),
    ] {
        let record = format.read_first(text, None).unwrap();
        assert!(record.moves().eq([Cell::new(1, 2)]), "{format}");
        assert_eq!(record.rules(), Rules::freestyle());
        assert_eq!(record.rules_source(), RulesSource::Default);
    }
}

#[test]
fn errors_count_lines_and_characters() {
    assert_eq!(
        error(Format::Moves, "\u{feff}h8\r\n\r\ni9，hello j10"),
        "line 3, column 4: expected a move such as h8, found \"hello\""
    );
    assert_eq!(
        error(Format::Moves, "h8h0"),
        "line 1, column 3: \"h0\" is off the 15x15 board"
    );
    assert_eq!(
        error(Format::Columns, "\n448"),
        "line 2, column 3: \"8\" is off the 6x7 board"
    );
}

#[test]
fn a_blank_text_is_no_game_in_any_format() {
    for &format in crate::TEXTS {
        assert_eq!(
            error(format, " \n"),
            "line 1, column 1: the text holds no game"
        );
    }
}

#[test]
fn each_line_of_columns_is_a_game() {
    let games = Format::Columns.read("4453\r\n\r\n40\n 1, 1 \n", None);
    let games: Vec<_> = games.map(|game| game.ok().as_ref().map(moves)).collect();
    assert_eq!(
        games,
        [Some("d1 d2 e1 c1".into()), None, Some("a1 a2".into())]
    );
    assert_eq!(read("4453").rules(), Rules::connect_four());
}

#[test]
fn columns_need_gravity_and_single_digits() {
    for name in ["freestyle:6x7", "connect-four:6x10"] {
        assert!(Format::Columns.read_first("12", Some(rules(name))).is_err());
    }
    assert_eq!(moves(&read_under("connect-four:7x9", "99")), "i1 i2");
}

#[test]
fn the_text_tells_the_format_before_the_name_does() {
    for (name, text, format) in [
        ("a.sgf", "\u{feff} piskvorky 20x20", Format::Psq),
        ("a.txt", "From: Black\n\n( ;B[hh])", Format::Sgf),
        ("a.SGF", "", Format::Sgf),
        ("a.psq", "8,8,0", Format::Psq),
        ("a.txt", "1. h8", Format::Moves),
        ("a", "4453", Format::Columns),
    ] {
        assert_eq!(Format::detect(name, text), format, "{text:?}");
    }
    assert_eq!(Format::from_file_name("a.b.TXT"), Some(Format::Moves));
    assert_eq!(Format::from_file_name("sgf"), None);
    for format in crate::TEXTS {
        assert_eq!(format.to_string().parse(), Ok(*format));
    }
}

/// Each game's number of moves and winner on the board, or the line of its fault.
fn games(text: &str, rules: Option<Rules>) -> Vec<String> {
    let summary = |game: Result<Record, ReadError>| match game {
        Ok(record) => {
            let winner = record.replay().outcome().and_then(|it| it.winner());
            format!(
                "{} {}",
                record.moves().count(),
                winner.map_or(0, Player::number)
            )
        }
        Err(error) => format!("line {}", error.line()),
    };
    Format::detect("", text)
        .read(text, rules)
        .map(summary)
        .collect()
}

#[test]
fn lines_are_one_game_if_they_can_be_and_otherwise_a_game_each() {
    let cases: [(&str, &[&str]); 11] = [
        (include_str!("data/two-lists.txt"), &["9 1", "10 2"]),
        ("1. h8 a1\n2. i8 c1\n3. j8 e1\n4. k8 g1\n5. l8\n", &["9 1"]),
        ("h8 i9\nh8 j9 j10\nh8", &["2 0", "3 0", "1 0"]),
        ("b2 c3\nh8 a1 i8 c1 j8 e1 k8 g1 l8", &["2 0", "9 1"]),
        ("h8 i9 1-0\na1 b2 c3", &["2 0", "3 0"]),
        ("h8 i9\nj10\n1-0\nh8\ng7 0-1", &["3 0", "2 0"]),
        ("h8 i9\nh8 j9 j10\n0-1\nh8\ni9", &["2 0", "3 0", "2 0"]),
        ("h8 pass\ni9", &["2 0"]),
        ("h8 pass i9\nh8", &["2 0", "1 0"]),
        ("Game 1\nh8 i9\nGame 2\nh8 j9 j10", &["2 0", "3 0"]),
        ("# Openings\n4453 # even\n44", &["4 0", "2 0"]),
    ];
    for (text, expected) in cases {
        for text in variants(text) {
            assert_eq!(games(&text, None), expected, "{text:?}");
        }
    }
    let ends_in_a_foul = "f8 a1 g8 c1\nh10 e1 h9 g1 h8";
    assert_eq!(games(ends_in_a_foul, Some(Rules::renju())), ["9 0"]);
}

#[test]
fn a_title_or_a_comment_does_not_spoil_a_list() {
    for text in [
        "Club night, round 2\n2024-05-01\n-----\nh8 i9\nj10",
        "Ann - Bo 1-0\n\n1) h8 i9 2) j10",
        "黑方 对 白方\nh8i9j10",
        "Black: Ann, opening D4\nh8 i9 j10",
        "# h8 is the centre\nh8 i9 // a reply\n% a1\nj10",
    ] {
        for text in variants(text) {
            let games: Vec<_> = Format::detect("", &text).read(&text, None).collect();
            assert_eq!(games, [Ok(read("h8 i9 j10"))], "{text:?}");
        }
    }
}

#[test]
fn a_line_with_a_typing_error_is_not_dropped_as_a_title() {
    let cases: [(&str, &[&str]); 8] = [
        ("[White \"Ann\"]\n1. e4 e5 *", &["line 1"]),
        ("hh i9 j10\nk11", &["line 1"]),
        ("h8 i9 oops\nk11", &["line 1"]),
        ("p1\nk11", &["line 1"]),
        ("h8\noops\nk11", &["line 2"]),
        ("h8 i9\nh8 x\nh8 j9", &["2 0", "line 2", "2 0"]),
        ("h8 1-0 i9", &["line 1"]),
        ("Dear Bo,\nno moves today", &["line 1"]),
    ];
    for (text, expected) in cases {
        assert_eq!(games(text, None), expected, "{text:?}");
    }
}

#[test]
fn a_result_after_the_moves_is_kept() {
    let field = include_str!("data/list-with-result.txt");
    assert_eq!(games(field, None), ["9 1"]);
    for (typed, stated) in [
        ("1-0", Some("B+")),
        ("(0 : 1)", Some("W+")),
        ("0–1", Some("W+")),
        ("½-½", Some("0")),
        ("Result: 1/2-1/2", Some("0")),
        ("White wins.", Some("W+")),
        ("W+R", Some("W+R")),
        ("*", None),
    ] {
        for gap in [" ", ", ", "\r\n"] {
            let record = read(&format!("h8 i9{gap}{typed}\n"));
            assert_eq!(
                (&*moves(&record), record.stated_result()),
                ("h8 i9", stated),
                "{typed}"
            );
        }
    }
}

#[test]
fn lines_that_go_on_counting_are_one_game_even_with_a_refused_move() {
    let text = "1. h8 i9\n2. j10 g7\n3. i8 g7\n4. j8 k8\n";
    for text in variants(text) {
        assert_eq!(games(&text, None), ["8 0"]);
        assert_eq!(read(&text).replay().error().unwrap().move_number(), Some(6));
    }
    assert_eq!(games(&text.repeat(2), None), ["8 0"; 2]);
    assert_eq!(games("1. h8 i9 2. j10 g7\n3. i8 g7", None), ["6 0"]);
    // These numbers count games.
    assert_eq!(games("1. h8 i9 j10\n2. h8 h9 j10", None), ["3 0"; 2]);
}

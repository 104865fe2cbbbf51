//! Move lists and column strings, and telling formats apart.

use reihe::record::{Format, RulesSource};
use reihe::{Cell, Rules};

use crate::{error, moves, read, read_under, rules, variants};

#[test]
fn a_move_list_reads_however_it_is_typed() {
    for text in [
        "h8 i9\nj10",
        "h8i9j10",
        "H8, I9, J10",
        "1. h8 i9 2.j10",
        "h8，i9;j10 pass",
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
    for &format in Format::ALL {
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
    for format in Format::ALL {
        assert_eq!(format.to_string().parse(), Ok(*format));
    }
}

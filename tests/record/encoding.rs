//! Files that are not in UTF-8.

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use reihe::Player;
use reihe::encoding::{Encoding, decode};
use reihe::record::Format;

use crate::read;

fn named(label: &str) -> Option<Encoding> {
    Some(label.parse().unwrap())
}

/// Black's name in each game.
fn black(bytes: &[u8], encoding: Option<Encoding>) -> Vec<String> {
    let text = decode(bytes, encoding).unwrap();
    let games = Format::Sgf.read(&text, None).map(Result::unwrap);
    games
        .map(|game| game.name(Player::FIRST).unwrap().into())
        .collect()
}

#[test]
fn sgf_is_read_in_the_encoding_that_it_names() {
    let files: [(&[u8], _); 4] = [
        (
            include_bytes!("data/sjis-moves-lost.sgf"),
            [Some("Ann"), Some("Bo")],
        ),
        (include_bytes!("data/sjis-refused.sgf"), [None, None]),
        (
            include_bytes!("data/gbk-names.sgf"),
            [Some("黑方"), Some("白方")],
        ),
        (
            include_bytes!("data/latin1-names.sgf"),
            [Some("Jörg"), Some("Märt")],
        ),
    ];
    for (bytes, names) in files {
        let record = read(&decode(bytes, None).unwrap());
        let winner = record.replay().outcome().unwrap().winner();
        assert_eq!((record.moves().count(), winner), (9, Some(Player::FIRST)));
        assert_eq!(
            [Player::FIRST, Player::SECOND].map(|it| record.name(it)),
            names
        );
    }
}

#[test]
fn the_name_of_the_encoding_is_found_after_text_in_it() {
    // The second bytes of these characters are a backslash and a closing bracket.
    assert_eq!(black(b"(;PB[\x95\\]CA[Shift_JIS])", None), ["表"]);
    assert_eq!(black(b"Mail [1\r( ;pb[\x95]]\r ca [ sjis ])", None), ["評"]);
}

#[test]
fn each_game_of_joined_files_has_its_own_encoding() {
    let games: [(&[u8], _); 5] = [
        (b"Partie f\xfcr Bo\n(;PB[\xe4]CA[latin1])", "ä"),
        (b"(;CA[GBK]PB[\xba\xda])\n", "黑"),
        (b"(;PB[\xc3\xa4])", "ä"),
        (
            b"(;CA[sjis]C[(\x95])\xb1](;B[aa]PB[\x95\\])(;C[\x95\\]))",
            "表",
        ),
        (b"(;CA[UTF-8]PB[\xc3\xa4\\])])", "ä])"),
    ];
    assert_eq!(
        black(&games.map(|it| it.0).concat(), None),
        games.map(|it| it.1)
    );
}

#[test]
fn a_byte_order_mark_goes_before_the_caller_and_the_caller_before_the_file() {
    let text = "(;CA[gb2312]PB[黑])";
    assert_eq!(black(text.as_bytes(), named("utf8")), ["黑"]);
    let marked = format!("\u{feff}{text}");
    let wide: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.as_bytes(), &wide] {
        assert_eq!(black(bytes, None), ["黑"]);
        assert_eq!(black(bytes, named("latin1")), ["黑"]);
    }
}

#[test]
fn a_name_that_is_unknown_or_is_no_property_leaves_utf_8() {
    for text in [
        "(;CA[Klingon]PB[ä])",
        "(;CA[UTF-16]PB[ä])",
        "(;C[see (;CA[GBK]PB[ä])",
        "(;XCA[GBK]PB[ä])",
        "Piskvorky 15x15, 0:0, 0\n(;CA[GBK])\nä",
    ] {
        assert_eq!(decode(text.as_bytes(), None).unwrap(), text);
    }
    assert!("Klingon".parse::<Encoding>().is_err());
}

#[test]
fn bytes_that_do_not_fit_are_placed_and_the_moves_still_replay() {
    let error = decode(b"(;SZ[15]\r\rPB[J\xf6rg];B[hh])", None).unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 3, column 5: the bytes are not UTF-8"
    );
    assert_eq!(crate::moves(&read(&error.into_lossy())), "h8");
}

#[cfg(feature = "chess")]
#[test]
fn pgn_is_read_in_the_encoding_that_the_caller_names() {
    let bytes = include_bytes!("data/latin1-names.pgn");
    let error = decode(bytes, None).unwrap_err();
    assert_eq!((error.line(), error.column()), (1, 10));
    let text = decode(bytes, named("latin1")).unwrap();
    let record = reihe::chess::pgn::read(&text).next().unwrap().unwrap();
    assert_eq!(
        ["White", "Black"].map(|it| record.tag(it)),
        [Some("Müller"), Some("Peña")]
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_name_changes_the_encoding_of_what_we_write(
        pieces in vec(select(vec!["(;", ";", ")", "]", "\\", "ä", "CA[GBK", "CA[GBK]"]), 0..8),
    ) {
        let mut record = read("h8");
        record.set_name(Player::FIRST, &pieces.concat());
        record.set_name(Player::SECOND, "Märt");
        for format in [Format::Sgf, Format::Psq] {
            let text = format.write([&record]).unwrap();
            prop_assert_eq!(decode(text.as_bytes(), None), Ok(text));
        }
    }

    #[test]
    fn any_bytes_are_text_or_a_placed_error(
        pieces in vec(select(vec![&b"(;"[..], b"[", b"]", b"\\", b"\x95", b"\xff", b"CA[sjis]", b"ca"]), 0..12),
    ) {
        if let Err(error) = decode(&pieces.concat(), None) {
            let column = error.column();
            prop_assert_eq!(error.into_lossy().chars().nth(column - 1), Some('\u{fffd}'));
        }
    }
}

#[test]
fn utf_8_under_a_wrong_label_is_read_as_it_is_or_reported() {
    for (label, name) in [
        ("gb2312", "张三"),
        ("Shift_JIS", "花月"),
        ("latin1", "Jörg"),
    ] {
        assert_eq!(
            black(format!("(;CA[{label}]PB[{name}];B[hh])").as_bytes(), None),
            [name]
        );
    }
    // These bytes are also two Chinese characters.
    let unclear = decode("(;CA[gb2312]PB[Ян])".as_bytes(), None).unwrap_err();
    assert_eq!(unclear.column(), 16);
}

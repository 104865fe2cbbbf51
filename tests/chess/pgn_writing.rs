//! Writing PGN.

use reihe::chess::pgn::{GameResult, Record, TagError};

use crate::{START, only_record, played, records, sans, uci};

#[test]
fn a_game_is_written_in_export_format() {
    let game = played("7k/8/6K1/8/8/8/8/1R6 b - - 3 40", "Kg8 Rb8");
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "1-0"]
[FEN "7k/8/6K1/8/8/8/8/1R6 b - - 3 40"]
[SetUp "1"]

40... Kg8 41. Rb8# 1-0

"#;
    assert_eq!(Record::from(&game).to_string(), expected);
    assert_eq!(only_record(expected).to_game(), Ok(game));
}

#[test]
fn notes_are_written_and_lines_wrapped() {
    let text: String = records(include_str!("two-games.pgn"))
        .iter()
        .map(Record::to_string)
        .collect();
    let moves = "
{Before the first move.} 1. e4 {[%clk 0:05:00]} {[%eval 0.2]} 1... e5
{[%clk 0:04:58.5]} 2. Nf3 $5 $14 (2. f4 {A gambit :)} 2... exf4 (2... d5 $1)
3. Nf3) 2... Nc6 {One comment (over two lines) and another.} 3. Bc4 Bc5 4. O-O
Nf6 1/2-1/2
";
    assert!(text.contains(moves), "{text}");
    assert_eq!(
        records(&text)
            .iter()
            .map(Record::to_string)
            .collect::<String>(),
        text
    );
}

#[test]
fn text_stays_text() {
    let long = "x".repeat(75);
    for text in [
        "a \"] [Result \"0-1\"] \\",
        "} 1-0 [Event \"Forged\"] {",
        "one\n\n[Event \"Forged\"]\n1. d4 {",
        &format!("{long} [Event \"Forged\"] {{ {long} %hidden"),
    ] {
        let mut record = Record::from(&played(START, "e4"));
        record.set_tag("White", text).unwrap();
        record.add_comment(text);
        record.play(uci("e7e5")).unwrap();

        let written = record.to_string();
        assert!(!written.contains("\n%") && !written.contains("\n[Event"));
        let copy = only_record(&written);
        assert_eq!(copy.tag("White"), Some(&*text.replace('\n', " ")));
        assert_eq!(
            copy.comment(1),
            Some(&*text.replace("\n\n", " ").replace('\n', " "))
        );
        assert_eq!(
            (sans(&copy).as_str(), copy.stated_result()),
            ("e4 e5", GameResult::Unknown)
        );
    }
}

#[test]
fn a_refused_change_leaves_the_record_as_it_was() {
    let mut record = Record::default();
    for name in ["", "Two words", "A\"]"] {
        assert_eq!(
            record.set_tag(name, "x"),
            Err(TagError::InvalidName(name.into()))
        );
    }
    for name in ["FEN", "SetUp", "Variant"] {
        let refused = record.set_tag(&name.to_lowercase(), "x");
        assert_eq!(refused, Err(TagError::Reserved(name.into())));
    }
    assert!(record.play(uci("e2e5")).is_err());
    assert_eq!(record, Record::default());
}

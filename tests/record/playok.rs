use reihe::Player;
use reihe::record::{Format, Info, Record};

use crate::{actions, error, moves, read, rules, tree, variants};

const GAME: &str = include_str!("data/playok.txt");

#[test]
fn a_game_is_read_as_people_save_it() {
    let on_one_line = GAME.replace('\n', " ");
    let titled = format!("My games of May\n\n{GAME}");
    let wrapped = GAME.replace(" 4.", "\n4.").replace("3. ", "3.");
    for text in variants(GAME).iter().chain(&[on_one_line, titled, wrapped]) {
        assert_eq!(Format::detect("", text), Format::PlayOk, "{text:?}");
        let record = read(text);
        assert_eq!(moves(&record), "h8 a1 i8 c1 j8 e1 k8 g1 l8");
        assert_eq!(
            record.replay().outcome().unwrap().winner(),
            Some(Player::FIRST)
        );
        assert_eq!(
            (record.rules(), record.stated_result()),
            (rules("standard"), Some("B+"))
        );
    }
    let tree = tree(GAME);
    let known = [Info::Date, Info::Place, Info::Event].map(|info| tree.info(info));
    assert_eq!(known, [Some("2020-01-01"), Some("PlayOK"), None]);
}

#[test]
fn names_and_result_follow_the_seats_to_their_colours() {
    for (text, black, result, told) in [
        ("2. i8 white 3. -- c1", "a", "B+", "h8,a1,i8,stay,c1"),
        ("2. i8 black 3. c1 j8", "b", "W+", "h8,a1,i8,swap,c1,j8"),
        ("2. i8 black", "b", "W+", "h8,a1,i8,swap"),
        (
            "2. i8 c1 3. j8 -- 4. black e1",
            "a",
            "B+",
            "h8,a1,i8,more,c1,j8,stay,e1",
        ),
        (
            "2. i8 c1 3. j8 -- 4. white -- 5. e1",
            "b",
            "W+",
            "h8,a1,i8,more,c1,j8,swap,e1",
        ),
        ("2. i8 c1", "a", "B+", ""),
    ] {
        let tags =
            "[Black \"a\"][White \"b\"][BlackElo \"1300\"][GameType \"61,19\"][Time \"9:00\"]";
        let tree = tree(&format!("{tags}\n1. h8 a1 {text} 1-0"));
        let colour = [Player::FIRST, Player::SECOND][usize::from(black == "b")];
        assert_eq!(tree.info(Info::Name(Player::FIRST)), Some(black), "{text}");
        assert_eq!(tree.info(Info::Rank(colour)), Some("1300"));
        assert_eq!(tree.info(Info::Result), Some(result));
        assert_eq!(
            (actions(&tree), tree.rules()),
            (told.into(), rules("standard:19x19"))
        );
        assert!(tree.root().property("TAGS").eq(["Time:9:00"]));
    }
}

#[test]
fn a_bad_game_does_not_lose_the_others() {
    let (empty, _) = GAME.split_once("1. h8").unwrap();
    let (off_board, chess) = (GAME.replace("k8", "p8"), GAME.replace("61,15", "10"));
    let text = [
        GAME,
        empty,
        &off_board,
        &chess,
        &GAME.replace("\"PlayOK\"", "?"),
        GAME,
    ]
    .concat();
    let count = |game: Record| game.moves().count();
    let games = Format::PlayOk.read(&text, None);
    let games: Vec<_> = games
        .map(|it| it.map(count).map_err(|it| it.line()))
        .collect();
    assert_eq!(games, [Ok(9), Ok(0), Err(26), Err(33), Err(37), Ok(9)]);
    assert_eq!(
        error(Format::PlayOk, &chess),
        "line 7, column 12: the game \"10\" is not read; PlayOK's Gomoku, 61, and Pente and Keryo-Pente are"
    );
}

#[test]
fn chess_and_plain_lists_are_not_taken_for_it() {
    let chess = "[Site \"PlayOK\"]\n[White \"a\"]\n[Black \"b\"]\n\n1. e4 e5 1-0";
    for (text, format) in [
        (chess, Format::Pgn),
        ("1. h8 i9 2. j9 Black wins", Format::Moves),
        ("1. h8 i9 2. j9 black 3. a1", Format::PlayOk),
        (&GAME.replace("[GameType \"61,15\"]", ""), Format::PlayOk),
        (
            &format!("(;B[hh]C[\n{}])", GAME.replace(']', "\\]")),
            Format::Sgf,
        ),
    ] {
        assert_eq!(Format::detect("", text), format, "{text}");
    }
}

#[test]
fn a_skipped_turn_in_mid_game_exchanges_no_colours() {
    let record = read(include_str!("data/playok-skip.txt"));
    assert_eq!(
        (record.name(Player::FIRST), record.stated_result()),
        (Some("one"), Some("B+"))
    );
    assert_eq!(
        record.replay().outcome().unwrap().winner(),
        Some(Player::FIRST)
    );
}

use reihe::record::{Format, RulesSource};
use reihe::{Game, Outcome, Player, Reason};

use crate::{error, moves, read, read_under, rules, variants};

#[test]
fn the_main_line_is_read_in_every_dialect() {
    for text in [
        "(;GM[4]FF[4]SZ[15]\n;B[hh];W[ig]\n;B[ii])",
        "(;B[hh](;W[ig](;B[ii])(;B[aa]))(;W[bb]))",
        "(;GM[1]B[hh]W[ig]B[ii])",
        "Mail (saved); see below\n(;GM[5];B[hh]5A[gg][hh]SW[NO];W[ig];B[ii];W[tt];B[];)---",
        "( SZ [ 15 ] ; B [hh] C[;W[aa\\])(\\\\] ; W[ ig ] ; B[ii] )",
    ] {
        for text in variants(text) {
            assert_eq!(moves(&read(&text)), "h8 i9 i7", "{text:?}");
        }
    }
    assert_eq!(moves(&read("(;SiZe[9];Black[aa];White[ii])")), "a9 i1");
}

#[test]
fn points_depend_on_the_board() {
    assert_eq!(moves(&read("(;SZ[19];B[tt])")), "");
    assert_eq!(moves(&read("(;B[tt]SZ[20])")), "t1");
    assert_eq!(moves(&read("(;SZ[27:2];B[Aa];W[ab])")), "aa2 a1");
    assert_eq!(read_under("caro", "(;SZ[20])").rules(), rules("caro:20x20"));
    assert_eq!(read_under("caro:9x9", "(;)").rules(), rules("caro:9x9"));
}

#[test]
fn rules_are_known_by_name_number_or_opening() {
    for (stated, name) in [
        ("0", "freestyle"),
        ("1", "standard"),
        ("4", "renju"),
        ("8", "caro-overline"),
        ("9", "caro"),
        (" RENJU ", "renju"),
        ("Soosyrv-8", "renju"),
        ("Soosorv-8", "renju"),
        ("Soosõrv 8", "renju"),
        ("Free Renju", "renju"),
        ("Renju (freestyle opening)", "renju"),
        ("五子棋有禁手", "renju"),
        ("РЭНДЗЮ", "renju"),
        ("Swap2", "standard"),
        ("Gomoku-Pro", "standard"),
        ("Long Pro", "standard"),
        ("Swap1", "freestyle"),
        ("Freestyle Swap2", "freestyle"),
        ("Caro, free opening", "caro"),
        ("Standard Renju", "renju"),
        ("Standard Gomoku", "standard"),
        ("Freestyle15_2", "freestyle"),
        ("Connect6", "connect6"),
        ("connect-four:8x9:p=3", "connect-four:8x9:p=3"),
    ] {
        let record = read(&format!("(;RU[{stated}])"));
        assert_eq!(
            (record.rules(), record.rules_source()),
            (rules(name), RulesSource::File)
        );
    }
    let unknown = read("(;RU[Japanese])");
    assert_eq!(unknown.rules_source(), RulesSource::Default);
    assert_eq!(
        read("(;RU[Professional])").rules_source(),
        RulesSource::Default
    );
    assert_eq!(unknown.stated_rules(), Some("Japanese"));
}

#[test]
fn results_and_names_are_kept() {
    for (stated, outcome) in [
        ("B+1", Some(Outcome::Win(Player::FIRST, Reason::Other))),
        (
            "W+Resign",
            Some(Outcome::Win(Player::SECOND, Reason::Resignation)),
        ),
        ("b+t", Some(Outcome::Win(Player::FIRST, Reason::Timeout))),
        ("Draw", Some(Outcome::Draw(Reason::Other))),
        ("Void", None),
    ] {
        let record = read(&format!("(;RE[{stated}])"));
        assert_eq!(
            (record.stated_result(), record.stated_outcome()),
            (Some(stated), outcome)
        );
    }
    let record = read("(;PB[黑 \\]\\\\ on\\\r\ne\r\ntwo]PW[ ]RE[])");
    assert_eq!(record.name(Player::FIRST), Some("黑 ]\\ one\ntwo"));
    assert_eq!(
        (record.name(Player::SECOND), record.stated_result()),
        (None, None)
    );
}

#[test]
fn set_up_stones_come_before_the_moves() {
    let start = |rest: &str| {
        let mut replay = read(&format!("(;RU[tic-tac-toe]{rest})")).replay();
        assert_eq!(replay.error(), None);
        replay.seek(0);
        (replay.game().to_string(), replay.game().to_move().number())
    };
    assert_eq!(
        start("AB[aa:bb]AW[cc];AE[ab]PL[B]"),
        ("1 1 _\n_ 1 _\n_ _ 2".into(), 1)
    );
    assert_eq!(start("AB[bb]").1, 2);
    assert_eq!(start("AB[bb];B[aa]").1, 1);
    assert_eq!(start("AW[bb][aa]").1, 1);
    assert_eq!(start(";W[aa];B[bb]").1, 2);
    // A record begins at its last set-up.
    assert_eq!(
        start(";B[aa];AW[bb];W[cc]"),
        ("1 _ _\n_ 2 _\n_ _ _".into(), 2)
    );
}

#[test]
fn a_bad_game_does_not_lose_the_others() {
    let games = Format::Sgf.read("(;B[aa])\n(;B[zz])\n\u{feff}(;B[oo])\n(;B[", None);
    let games: Vec<_> = games
        .map(|game| game.map(|game| moves(&game)).map_err(|error| error.line()))
        .collect();
    assert_eq!(games, [Ok("a15".into()), Err(2), Ok("o1".into()), Err(4)]);
}

#[test]
fn errors_name_place_and_cause() {
    for (text, message) in [
        ("", "1: the text holds no game"),
        (" (;B[hh]", "2: this '(' is never closed"),
        ("(;C[a\\])", "4: this '[' is never closed"),
        (
            "(;B[hh] ?)",
            "9: expected a property such as B[hh], found \"?)\"",
        ),
        ("(;B[h8])", "5: expected a point such as hh, found \"h8\""),
        ("(;AB[aa:ap])", "9: \"ap\" is off the 15x15 board"),
        (
            "(;SZ[7:6];B[ag])",
            "13: \"ag\" is off the 6x7 board, which is 7 wide and 6 high",
        ),
        (
            "(;SZ[big])",
            "6: expected a size such as 15 or 7:6, found \"big\"",
        ),
    ] {
        assert_eq!(
            error(Format::Sgf, text),
            format!("line 1, column {message}")
        );
    }
    let closed_early = Format::Sgf.read("(;B[hh]);W[ii])", None).nth(1).unwrap();
    assert_eq!(closed_early.unwrap_err().column(), 9);
}

#[test]
fn a_time_goes_with_the_move_before_it_and_a_faulty_one_is_skipped() {
    let record =
        crate::read("(;BL[9];B[hh]BL[ 0.3 ]WL[7];W[ii]WL[-1];B[aa]BL[soon];W[bb]WL[5];B[]BL[1])");
    let millis = |ply| Some(record.clock(ply)?.as_millis());
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(millis),
        [None, Some(300), None, None, Some(5000), Some(1000)]
    );
}

#[test]
fn a_torn_game_does_not_hide_the_rest() {
    let outcomes = |text: &str| {
        let games = Format::Sgf.read(text, None);
        Vec::from_iter(games.map(|it| it.map_or_else(|it| it.to_string(), |it| moves(&it))))
    };
    let unclosed = "line 1, column 1: this '(' is never closed";
    assert_eq!(
        outcomes(include_str!("data/sgf-unclosed.sgf")),
        [unclosed, "g9 a14", "f10 a13"]
    );

    let whole = "(;FF[4]GM[4]SZ[15]PB[Ann];B[hh]C[A note](;W[aa])(;W[bb]))";
    for end in "(;FF[4]".len()..whole.len() {
        let games = outcomes(&format!("{}{whole}\n{whole}", &whole[..end]));
        assert!(
            games[0].starts_with("line 1") && games[1..] == ["h8 a15"; 2],
            "{end} {games:?}"
        );
    }
    assert_eq!(outcomes(&format!("(;B[hh] ?){whole}")).len(), 2);
    for text in ["(;B[hh]\n(;B[aa])", "(;B[hh] ?)(;B[aa])", "(;C[a(;B[aa)"] {
        let [error] = &outcomes(text)[..] else {
            panic!("{text}")
        };
        assert!(
            error.ends_with("; the rest of the file was not read"),
            "{error}"
        );
    }
}

#[test]
fn little_golems_connect6_is_known_by_its_turns() {
    let game = include_str!("data/connect6-golem.sgf");
    for text in variants(game)
        .iter()
        .chain([&game.replace("connect6.", "")])
    {
        let record = read(text);
        assert_eq!(
            (record.rules(), record.moves().count()),
            (rules("connect6"), 13)
        );
        let replay = record.replay();
        assert_eq!(
            (replay.error(), replay.outcome().unwrap().winner()),
            (None, Some(Player::FIRST))
        );
    }
    let resigned = read("(;EV[connect6.in.1];B[j10];W[resign])");
    assert_eq!(
        (&*moves(&resigned), resigned.stated_result()),
        ("j10", Some("B+R"))
    );
}

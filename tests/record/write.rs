use reihe::record::{Format, Record, WriteError};
use reihe::{Cell, Gomoku, Outcome, Player, Reason, Rules};

use crate::{moves, read, read_under, rules};

#[test]
fn each_format_looks_as_other_programs_expect() {
    let mut record = read("445");
    record.set_name(Player::SECOND, "a]\\");
    record.set_result(Outcome::Win(Player::SECOND, Reason::Timeout));
    let texts = crate::TEXTS
        .iter()
        .map(|format| format.write_lossy([&record]).unwrap());
    assert_eq!(
        texts.collect::<Vec<_>>(),
        [
            "(;FF[4]GM[4]CA[UTF-8]SZ[7:6]RU[connect-four]PW[a\\]\\\\]RE[W+T]\n;B[df];W[de];B[ef])\n",
            "Piskvorky 7x6, 0:0, 0\n4,6,0\n4,5,0\n5,6,0\nhomo-1\na]\\\n-1\n2,connect-four\nRE[W+T]\n",
            "d1 d2 e1\n",
            "d6 d5 e6\n",
            "445\n",
        ]
    );
}

#[test]
fn play_that_a_format_cannot_hold_is_refused() {
    let large = Record::from(&Gomoku::with_rules(rules("freestyle:53x5")));
    for (format, record, error) in [
        (Format::Sgf, large, WriteError::TooLargeForSgf),
        (Format::Psq, read("(;AB[aa])"), WriteError::Setup),
        (Format::Psq, read("h8 pass i9"), WriteError::Pass(2)),
        (
            Format::Moves,
            read("(;B[aa];B[bb])"),
            WriteError::OutOfTurn(2),
        ),
        (
            Format::Columns,
            read("h8"),
            WriteError::NotForColumns(Rules::freestyle()),
        ),
        (
            Format::Columns,
            read_under("connect-four", "a1 a3"),
            WriteError::NotDropped(2),
        ),
    ] {
        assert_eq!(format.write([&record]), Err(error.clone()));
        assert_eq!(format.write_lossy([&record]), Err(error));
    }
    assert_eq!(
        Format::Psq.write(&[read("h8"), read("h9")]),
        Err(WriteError::SeveralGames)
    );
    assert_eq!(Format::Sgf.write([]), Err(WriteError::NoGame));
}

#[test]
fn details_are_dropped_only_on_request() {
    let named = |name| {
        let mut record = read("h8");
        record.set_name(Player::FIRST, name);
        record
    };
    let mut drawn = read("h8");
    drawn.set_result(Outcome::Draw(Reason::Agreement));
    for (format, record, error) in [
        (
            Format::Moves,
            read_under("renju", "h8"),
            WriteError::Rules(Rules::renju()),
        ),
        (
            Format::Moves,
            named("Black"),
            WriteError::Name(Player::FIRST),
        ),
        (Format::Moves, drawn, WriteError::Result),
        (
            Format::Psq,
            named("Black\n1,1,0"),
            WriteError::Name(Player::FIRST),
        ),
        (Format::Psq, named("1,1,0"), WriteError::Name(Player::FIRST)),
    ] {
        assert_eq!(format.write([&record]), Err(error));
        assert_eq!(moves(&read(&format.write_lossy([&record]).unwrap())), "h8");
    }
    let won = Record::from(read("1212121").replay().game());
    assert_eq!(Format::Columns.write([&won]).unwrap(), "1212121\n");
}

#[test]
fn a_half_played_turn_survives_as_a_set_up() {
    let played = read_under("connect6", "j10 a19").replay().into_game();
    let set_up = Gomoku::from_cells(played.rules(), played.cells()).unwrap();
    let text = Format::Sgf.write([&Record::from(&set_up)]).unwrap();
    let game = read(&text).replay().into_game();
    assert_eq!((game.naechster(), game.stones_left()), (2, 1));
}

#[test]
fn a_forfeit_is_written_with_the_move_that_caused_it() {
    let mut record = read_under("renju", "h8");
    assert!(record.push_move(Player::SECOND, Cell::new(15, 0)).is_err());
    record.push_move(Player::SECOND, Cell::new(7, 7)).unwrap();
    record.set_forfeit(Player::FIRST);
    let text = Format::Sgf.write([&record]).unwrap();
    assert!(text.ends_with("RE[B+F]\n;B[hh];W[hh])\n"), "{text}");
    assert_eq!(
        read(&text).stated_outcome().unwrap().winner(),
        Some(Player::FIRST)
    );
}

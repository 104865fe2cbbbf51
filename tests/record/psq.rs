use reihe::record::{Format, RulesSource};
use reihe::{Outcome, Player, Reason};

use crate::{error, moves, read, read_under, rules, variants};

const GAME: &str = "Piskvorky 20x18, 11:11, 0\n8,8,0\n20,18\n1,1,15\nA.zip\nB.zip\n-1\n2,Renju1\n";

#[test]
fn moves_names_and_league_are_read() {
    for text in variants(GAME) {
        let record = read(&text);
        assert_eq!(moves(&record), "h11 t1 a18");
        assert_eq!(record.rules(), rules("renju:18x20"));
        assert_eq!(record.rules_source(), RulesSource::File);
        assert!(
            record
                .name(Player::SECOND)
                .unwrap()
                .eq_ignore_ascii_case("b.zip")
        );
    }
}

#[test]
fn the_caller_chooses_the_rule_and_the_file_the_board() {
    let record = read_under("standard", GAME);
    assert_eq!(record.rules(), rules("standard:18x20"));
    assert_eq!(record.rules_source(), RulesSource::Caller);
    assert_eq!(record.stated_rules(), Some("Renju1"));
}

#[test]
fn the_judges_digit_counts_from_the_first_move_that_took_time() {
    for (text, result) in [
        (GAME.into(), "W+"),
        (GAME.replace("2,Renju", "1,Renju"), "B+"),
        (GAME.replace("20,18", "20,18,7"), "B+"),
        (include_str!("data/verdict.psq").into(), "B+"),
        // The board counts for more than a quick first move.
        (
            include_str!("data/verdict.psq").replace("1,2,5", "1,2,0"),
            "B+",
        ),
        (
            GAME.replace("1,1,15", "1,1,0"),
            "won by the second to move after the opening",
        ),
    ] {
        assert_eq!(read(&text).stated_result(), Some(result), "{text}");
    }
    let written = Format::Psq.write_trees([&crate::tree(&GAME.replace("20,18", "20,18,7"))]);
    assert!(written.unwrap().bytes.ends_with(b"2,renju:18x20\nRE[B+]\n"));
    let drawn = read(&GAME.replace("2,Renju", "0,Renju"));
    assert_eq!(drawn.stated_outcome(), Some(Outcome::Draw(Reason::Other)));
}

#[test]
fn moves_do_not_resume_in_the_trailer() {
    for trailer in ["", "-1", "0\n", "1,Caro", "A\nB\n-1\n9,9,0\n", "-1\n9,9,0"] {
        let record = read(&format!("Piskvorky 15x15, 7:7, 0\n8,8,0\n{trailer}"));
        assert_eq!(moves(&record), "h8", "{trailer:?}");
    }
}

#[test]
fn a_damaged_move_is_an_error_and_not_the_end() {
    for bad in [
        "9,",
        "9,x,0",
        "9,9,0,0",
        "9;9;0\n7,7,0",
        "16,1,0",
        "0,1",
        "-1,-1,0",
    ] {
        let message = error(
            Format::Psq,
            &format!("Piskvorky 15x15, 7:7, 0\n8,8,0\n {bad}"),
        );
        assert!(message.starts_with("line 3, column 2: "), "{message}");
    }
    for header in ["", "8,8,0", "Piskvorky 0x15, 7:7, 0", "Piskvorky 2000x15"] {
        assert!(error(Format::Psq, header).starts_with("line 1, column 1: "));
    }
}

#[test]
fn the_header_says_which_seat_began() {
    for (header, seats, black, white) in [
        ("11:11, 0", "A\nB", Some("A"), Some("B")),
        ("11:11, 1", "A\nB", Some("B"), Some("A")),
        ("0:7, 1", "homo-1\nB", Some("B"), None),
        ("0:0, 0", "homo-1\nhomo-2", None, None),
    ] {
        let text = format!("Piskvorky 15x15, {header}\n8,8,0\n{seats}\n-1\n");
        for text in &variants(&text)[..6] {
            let record = read(text);
            assert_eq!(
                [Player::FIRST, Player::SECOND].map(|it| record.name(it)),
                [black, white]
            );
        }
    }
}

#[test]
fn only_a_program_is_seated_as_an_engine() {
    for (names, levels, seats) in [
        ("", "0:0", "homo-1\nhomo-2"),
        ("PB[Ann]PW[RAPFI.zip]", "0:11", "Ann\nRAPFI.zip"),
        ("PB[pbrain-reihe]", "11:0", "pbrain-reihe\nhomo-2"),
    ] {
        assert_eq!(
            Format::Psq
                .write([&read(&format!("(;{names};B[hh])"))])
                .unwrap(),
            format!("Piskvorky 15x15, {levels}, 0\n8,8,0\n{seats}\n-1\n-1,freestyle\n")
        );
    }
}

#[test]
fn an_error_says_which_way_round_the_board_is() {
    let message = error(Format::Psq, "Piskvorky 20x18, 0:0, 0\n1,19,0");
    assert!(message.ends_with("20 wide and 18 high"), "{message}");
}

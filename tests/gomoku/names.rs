//! Rules and cells as text.

use proptest::prelude::*;
use reihe::{Cell, Rules, Variant};

use crate::common::{rules, seeded};

#[test]
fn presets_and_options_print_as_they_parse() {
    let presets = [
        ("tic-tac-toe", Rules::tic_tac_toe()),
        ("connect-four", Rules::connect_four()),
        ("freestyle", Rules::freestyle()),
        ("standard", Rules::standard()),
        ("renju", Rules::renju()),
        ("caro", Rules::caro()),
        ("connect6", Rules::connect6()),
        ("freestyle:20x20", Rules::new(20, 20, 5, 2).unwrap()),
        ("freestyle:4x9:n=7:p=3", Rules::new(4, 9, 7, 3).unwrap()),
    ];
    for (name, preset) in presets {
        assert_eq!((preset.to_string().as_str(), rules(name)), (name, preset));
    }
    assert_eq!(
        rules(" Tic Tac_Toe : 4 X 4 :Misère"),
        rules("tic-tac-toe:4x4:misere")
    );
}

#[test]
fn bad_names_and_combinations_give_the_reason() {
    for (name, reason) in [
        ("", "unknown rules \"\""),
        ("go", "unknown rules \"go\"; choose tic-tac-toe"),
        ("renju:big", "unknown option \"big\""),
        ("freestyle:0x5", "the number of rows is 0"),
        ("freestyle:stones=1+0", "stones on a later turn is 0"),
        ("freestyle:stones=256+1", "the limit is 255"),
        (
            "freestyle:p=3:misere",
            "misère needs exactly 2 players, not 3",
        ),
        ("renju:33x15", "Renju cannot be played with a side over 32"),
        ("renju:n=6", "a row length other than 5"),
        ("renju:p=3", "players other than 2"),
        ("renju:stones=1+2", "several stones a turn"),
        ("renju:misere", "with misère"),
    ] {
        let error = name.parse::<Rules>().unwrap_err().to_string();
        assert!(error.contains(reason), "{name}: {error}");
    }
}

#[test]
fn cells_are_named_from_the_bottom_left_and_no_letter_is_skipped() {
    let rules = rules("freestyle:12x1024");
    for (name, row, col) in [
        ("a1", 11, 0),
        ("i12", 0, 8),
        ("z2", 10, 25),
        ("aa2", 10, 26),
        ("amj1", 11, 1023),
    ] {
        assert_eq!(rules.cell_name(Cell::new(row, col)), name);
        assert_eq!(
            rules.parse_cell(&name.to_uppercase()),
            Ok(Cell::new(row, col))
        );
    }
    for text in [
        "a0",
        "a13",
        "amk1",
        "a99999999999999999999999",
        "zzzzzzzzzzzzzzzzzzzz1",
    ] {
        assert!(
            rules
                .parse_cell(text)
                .unwrap_err()
                .to_string()
                .contains("off the board")
        );
    }
    for text in ["", "a", "1", "1a", "a+1", "ä1", "a1 b2"] {
        assert!(
            rules
                .parse_cell(text)
                .unwrap_err()
                .to_string()
                .contains("not a cell")
        );
    }
}

#[test]
fn a_column_is_a_letter_or_a_number_from_1() {
    let parse = |text| Rules::connect_four().parse_col(text).ok();
    assert_eq!(["a", " G ", "1", "7"].map(parse), [0, 6, 0, 6].map(Some));
    assert_eq!(["h", "0", "8", "", "-1"].map(parse), [None; 5]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn all_rules_survive_their_name(
        numbers in prop::array::uniform3(prop::sample::select(&[1, 3, 4, 5, 6, 7, 15, 19][..])),
        (players, first, later) in (1..4_usize, 1..3_usize, 1..3_usize),
        variant in prop::sample::select(&[Variant::Freestyle, Variant::Freestyle, Variant::Standard, Variant::Renju, Variant::Caro, Variant::CaroOverline][..]),
        [gravity, misere]: [bool; 2],
    ) {
        let [rows, cols, n] = numbers;
        let builder = Rules::new(rows, cols, n, players).unwrap().to_builder().variant(variant);
        if let Ok(rules) = builder.stones_per_turn(first, later).gravity(gravity).misere(misere).build() {
            prop_assert_eq!(rules.to_string().parse(), Ok(rules));
        }
    }

    #[test]
    fn what_parses_of_any_text_reads_back(text in "(renju|caro|\\PC{0,2})(:[0-9x=+npé ]{0,6}){0,2}|[a-cé ]{0,2}[0-9]{0,2}") {
        if let Ok(rules) = text.parse::<Rules>() {
            prop_assert_eq!(rules.to_string().parse(), Ok(rules));
        }
        if let Ok(cell) = Rules::renju().parse_cell(&text) {
            prop_assert!(Rules::renju().contains(cell));
        }
    }
}

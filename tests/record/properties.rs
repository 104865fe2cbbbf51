use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use reihe::record::{Format, Record};
use reihe::{Game, Gomoku, Player, Rules};

fn any_rules() -> impl Strategy<Value = Rules> {
    let presets = [
        "freestyle",
        "standard",
        "renju",
        "caro",
        "caro-overline",
        "connect-four",
        "connect6",
    ];
    let options = [
        "",
        ":n=3",
        ":p=1",
        ":p=12",
        ":misere",
        ":gravity",
        ":stones=3+2",
        ":p=3:stones=1+3",
    ];
    let side = || prop_oneof![4 => 1..10, 1 => 19..53];
    (
        select(presets.to_vec()),
        select(options.to_vec()),
        side(),
        side(),
    )
        .prop_filter_map(
            "options that do not combine",
            |(preset, options, rows, cols)| format!("{preset}:{rows}x{cols}{options}").parse().ok(),
        )
}

fn play(game: &mut Gomoku, picks: &[usize]) {
    for pick in picks {
        if let Some(cell) = game.nth_legal_move(pick % game.legal_move_count().max(1)) {
            game.play(cell).unwrap();
        }
    }
}

/// Games from an empty board, from a position and from a puzzle.
pub fn any_game() -> impl Strategy<Value = Gomoku> {
    let picks = |most| vec(0..10_000usize, 0..most);
    (any_rules(), picks(8), picks(40), 0..6u8).prop_map(|(rules, opening, picks, start)| {
        let mut game = Gomoku::with_rules(rules);
        play(&mut game, &opening);
        let set_up = match start {
            0 => Gomoku::from_cells(rules, game.cells()).ok(),
            1 | 2 => Gomoku::from_puzzle(rules, game.cells(), Player::new(start).unwrap()).ok(),
            _ => None,
        };
        let mut game = set_up.unwrap_or(game);
        play(&mut game, &picks);
        game
    })
}

fn state(game: &Gomoku) -> impl PartialEq + std::fmt::Debug + use<> {
    let turn = (game.to_move(), game.stones_left(), game.outcome());
    let history: Vec<_> = game.history().collect();
    (
        game.rules(),
        game.cells().to_vec(),
        game.key(),
        turn,
        history,
    )
}

pub fn any_text() -> impl Strategy<Value = String> {
    let pieces = [
        "(;",
        "(",
        ")",
        ";",
        "[",
        "]",
        "\\",
        ";B[aa]",
        ";W[cb]",
        "3[tt]",
        "AB[aa:cc]",
        "AE[bb]",
        "PL[W]",
        "SZ[3]",
        "RU[4]",
        "PB[",
        "RE[",
        "\r",
        "\n",
        " ",
        ",",
        "\u{feff}",
        "h8",
        "pass",
        "1-0",
        "#",
        "4",
        "-1",
        "1,1,0\n",
        "Piskvorky 3x3, 1:1, 0\n",
    ];
    let piece = prop_oneof![9 => select(pieces.to_vec()).prop_map(String::from), 1 => "."];
    (vec(piece, 0..12), select(vec![("", ""), ("(;", ")")]))
        .prop_map(|(pieces, (open, close))| format!("{open}{}{close}", pieces.concat()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_written_game_reads_back(game in any_game()) {
        let record = Record::from(&game);
        let rules = game.rules();
        for &format in crate::TEXTS {
            let suits = format != Format::Columns || (rules.has_gravity() && rules.cols() <= 9);
            let shows = format == Format::Psq || game.history().len() > 0;
            let fits = format == Format::Sgf || (suits && shows && game.setup().is_none());
            let text = format.write_lossy([&record]);
            prop_assert_eq!(text.is_ok(), fits, "{}", format);
            let Ok(text) = text else { continue };
            let is_whole = format.write([&record]).is_ok();
            prop_assert!(is_whole || !matches!(format, Format::Sgf | Format::Psq));
            let replay = format.read_first(&text, (!is_whole).then_some(rules)).unwrap().replay();
            prop_assert_eq!(replay.error(), None);
            prop_assert_eq!(state(replay.game()), state(&game), "{}", text);
        }
    }

    #[test]
    fn a_name_stays_text(name in any_text()) {
        let mut record = crate::read("h8");
        record.set_name(Player::FIRST, &name);
        for format in [Format::Sgf, Format::Psq] {
            let again = crate::read(&format.write_lossy([&record]).unwrap());
            prop_assert_eq!(crate::moves(&again), "h8");
            prop_assert_eq!((again.rules(), again.stated_result()), (record.rules(), None));
            let kept = again.name(Player::FIRST) == record.name(Player::FIRST);
            prop_assert!(kept || format == Format::Psq);
            prop_assert_eq!(format.write([&record]).is_ok(), kept);
        }
    }

    #[test]
    fn any_text_is_a_game_or_a_placed_error(text in any_text()) {
        for game in crate::TEXTS.iter().flat_map(|format| format.read(&text, None)) {
            match game {
                Ok(record) => {
                    let again = crate::read(&Format::Sgf.write([&record]).unwrap()).replay();
                    let replay = record.replay();
                    prop_assert_eq!(state(again.game()), state(replay.game()));
                    prop_assert_eq!(again.error(), replay.error());
                }
                Err(error) => {
                    let line = text.replace("\r\n", "\n").split(['\r', '\n'])
                        .nth(error.line() - 1).map(|line| line.chars().count());
                    prop_assert!(line.is_some_and(|length| error.column() <= length + 1));
                }
            }
        }
    }
}

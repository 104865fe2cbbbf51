//! What holds for random games and arbitrary text.

use std::{collections::BTreeSet, time::Duration};

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use reihe::{
    Game,
    chess::{
        Chess, Move, PieceKind, Position, Square,
        pgn::{self, Record},
    },
};

use crate::{START, only_record, played};

const STARTS: [&str; 3] = [
    START,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r3k2r/1P1p2P1/8/2P1P3/3p1p2/8/1p2P1p1/R3K2R b KQkq - 0 1",
];

pub fn games(max_plies: usize) -> impl Strategy<Value = Chess> {
    (select(&STARTS[..]), vec(any::<Index>(), 0..max_plies)).prop_map(|(fen, choices)| {
        let mut game = played(fen, "");
        for choice in choices {
            if game.outcome().is_none() {
                let mv = game.nth_legal_move(choice.index(game.legal_move_count()));
                game.play(mv.unwrap()).unwrap();
            }
        }
        game
    })
}

/// Pieces of PGN in any order.
pub fn scraps() -> impl Strategy<Value = String> {
    let scrap = r#"[\[\]{}();$%*"\\ \r\n.é]|\n\n|\[Event "|"\]|1\. |e4 |e5 |Nf3!|1-0|\$1|\PC"#;
    vec(scrap, 0..40).prop_map(|scraps| scraps.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn exactly_the_listed_moves_are_accepted(game in games(12)) {
        let position = game.position();
        let mut accepted = BTreeSet::new();
        for (from, to) in Square::all().flat_map(|from| Square::all().map(move |to| (from, to))) {
            for promotion in PieceKind::ALL.map(Some).into_iter().chain([None]) {
                let mv = Move { from, to, promotion };
                accepted.extend(position.clone().play(mv).ok().map(|()| mv));
            }
        }
        prop_assert_eq!(accepted.len(), position.legal_moves().len());
        prop_assert_eq!(&accepted, &position.legal_moves().collect());
        let by_square = Square::all().flat_map(|from| position.legal_moves_from(from));
        prop_assert_eq!(&accepted, &by_square.collect());
    }

    #[test]
    fn fen_san_and_uci_come_back_the_same(game in games(60)) {
        for position in game.positions() {
            let copy: Position = position.to_string().parse()?;
            prop_assert_eq!((&copy, copy.key()), (position, position.key()));
            for mv in position.legal_moves() {
                prop_assert_eq!(position.parse_san(&position.san(mv)?), Ok(mv));
                prop_assert_eq!(mv.to_string().parse(), Ok(mv));
            }
        }
    }

    #[test]
    fn a_record_comes_back_the_same(
        game in games(100),
        text in scraps(),
        clock in any::<Duration>(),
        nag in any::<u8>(),
    ) {
        let mut record = Record::from(&game);
        record.set_tag("Annotator", &text)?;
        record.add_comment(&text);
        record.set_clock(clock);
        record.add_nag(nag);

        let copy = only_record(&record.to_string());
        let ply = game.history().len();
        prop_assert_eq!(copy.to_game()?, game);
        prop_assert_eq!(copy.tag("Annotator"), record.tag("Annotator"));
        prop_assert_eq!(copy.comment(ply), record.comment(ply));
        prop_assert_eq!(copy.clock(ply), (ply > 0).then_some(clock));
        prop_assert_eq!(copy.nags(ply), [nag]);
    }

    #[test]
    fn whatever_is_read_can_be_written(text in scraps()) {
        for game in pgn::read(&text) {
            let record = game.unwrap_or_else(|error| error.partial().clone());
            let written = record.to_string();
            prop_assert_eq!(only_record(&written).to_string(), written);
        }
    }
}

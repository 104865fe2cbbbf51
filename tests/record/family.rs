//! Records of the games in which stones leave the board, or a player is passed over.

use reihe::record::{self, Cursor, Diagram, ExplorerBuilder, Filter, Format, Info, Record, Tree};
use reihe::{Gomoku, Outcome, Player, Rules};

use crate::common::{Dice, after, rules};
use crate::conversions::convert_by_every_pair;

const PENTE_ORG: &str = include_str!("data/pente-org.txt");
const LAST_FOUL: &str = "a7 d7 e6 b5 g7 b1 f2 a2 d6 e1 f3 d3 a4 g4 b2 g3 e2 a5 a6 b3 f6 c6 e3 b6 d2 c3 e5 b7 f4 f7 c7 e7 g6 a3 d4 g5 c4 d1 g2 d5 c1 c5 f1 a1 b4 e4 g1 f5 c2";

#[test]
fn every_game_of_the_family_survives_every_pair_of_formats() {
    let names = [
        "pente:7x7",
        "keryo:6x6:p=3",
        "omok:7x7",
        "popout",
        "popout:15x15",
        "popout:26x3",
        "tic-tac-toe:keep=3",
        "connect-four:cylinder",
        "freestyle:15x15:wrap",
        "pente:15x15",
    ];
    for (seed, name) in (0..).zip(names.repeat(3)) {
        let mut game = Gomoku::with_rules(rules(name));
        Dice::new(seed).play(&mut game, 90);
        let tree = Tree::from(&game);
        assert_eq!(Record::from(&tree).replay().game(), &game);
        convert_by_every_pair(&tree);
    }
}

#[test]
fn a_pop_is_written_as_each_format_can() {
    let record = Record::from(&after("popout", "d1 d2 ^d d2"));
    for (format, text) in [
        (Format::Sgf, ";B[df];W[de];B[dg];W[de])"),
        (Format::Moves, "d1 d2 ^d d2"),
        (Format::MovesFromTop, "d6 d5 ^d d5"),
        (Format::Columns, "44^44"),
        (Format::Psq, "4,7,0"),
    ] {
        let written = format.write_lossy([&record]).unwrap();
        assert!(written.contains(text), "{written}");
        let read = format.read_first(&written, Some(Rules::popout())).unwrap();
        assert!(read.plies().eq(record.plies()), "{format}");
    }
    assert!(
        Format::Sgf
            .read_first("(;RU[connect-four];B[dg])", None)
            .is_err()
    );
    let refused = Format::Moves
        .read_first("d1 ^d ^a", Some(Rules::popout()))
        .unwrap();
    assert_eq!(refused.replay().error().unwrap().move_number(), Some(2));
}

#[test]
fn a_list_passes_over_a_black_who_has_only_fouls() {
    let rules = Some(rules("renju:7x7"));
    for list in [LAST_FOUL.into(), LAST_FOUL.replace("f5 c2", "f5 pass c2")] {
        let record = Format::Moves.read_first(&list, rules).unwrap();
        let replay = record.replay();
        assert_eq!(
            (replay.error(), replay.outcome().and_then(Outcome::winner)),
            (None, Some(Player::SECOND))
        );
        assert_eq!(Format::Moves.write_lossy([&record]).unwrap().trim(), list);
        convert_by_every_pair(&Tree::from(&record));
    }
}

#[test]
fn pente_orgs_games_are_read_with_their_tags_and_captures() {
    let games = record::read("", PENTE_ORG, None);
    assert_eq!(games.format(), Format::PenteOrg);
    let [pente, keryo] = Vec::from_iter(games.map(Result::unwrap))
        .try_into()
        .unwrap();
    let game = Record::from(&pente).replay().into_game();
    assert_eq!(game, after("pente", "j10 k10 a1 l10 m10 s19"));
    assert_eq!(game.captured(Player::FIRST), 2);
    let infos = [
        Info::Name(Player::SECOND),
        Info::Rank(Player::FIRST),
        Info::Date,
        Info::Result,
    ];
    assert_eq!(
        infos.map(|it| pente.info(it)),
        ["other", "1600", "2021-03-09", "W+"].map(Some)
    );
    assert_eq!(
        Record::from(&keryo).replay().game(),
        &after("keryo", "j10 h8")
    );
    assert_eq!(keryo.info(Info::Result), None);
    convert_by_every_pair(&pente);

    for (from, to, cause) in [
        ("T19", "I5", "no column is I"),
        ("T19", "U1", "off"),
        ("\"Pente\"", "\"Poof-Pente\"", "Poof-Pente"),
    ] {
        let text = PENTE_ORG.replace(from, to);
        let [first, second] = Vec::from_iter(record::read("", &text, None))
            .try_into()
            .unwrap();
        assert!(
            first.unwrap_err().to_string().contains(cause) && second.is_ok(),
            "{to}"
        );
    }
}

#[test]
fn captured_stones_are_gone_for_the_explorer_the_filter_and_the_diagram() {
    let tree = |moves| Tree::from(&after("pente", moves));
    // The second captures the pair from its other end, and the last has the same moves without a capture.
    let games = [
        "j10 k10 a1 l10 m10 s19",
        "m10 l10 a1 k10 j10 s18",
        "j10 k10 m10 l10 a1 s17",
    ]
    .map(tree);
    let mut builder = ExplorerBuilder::new();
    for (number, game) in (1..).zip(&games) {
        builder.add(Cursor::new(game.clone()), "", number);
    }
    let mut place = Cursor::new(tree("j10 k10 a19 l10 m10"));
    place.fast_forward();
    let explorer = builder.build();
    let found = explorer.explore(&place);
    assert_eq!(
        Vec::from_iter(found.moves.iter().map(|it| &*it.name)),
        ["s1", "s2"]
    );

    let filter = Filter::new().position("j10 k10 a19 l10 m10").unwrap();
    assert_eq!(
        games.each_ref().map(|it| filter.matches(it)),
        [true, true, false]
    );

    let svg = Diagram::from(&Record::from(&games[0])).to_string();
    assert_eq!(
        svg.matches(r#"r="19""#).count(),
        3,
        "and the last, which is smaller"
    );
}

//! No conversion changes a game in silence.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use reihe::record::{self, Cursor, Format, Info, Loss, Record, Tree, WriteError, Writer};
use reihe::{Game, Player, Rules};

use crate::properties::{any_game, any_text};
use crate::tree;
use crate::tree_properties::any_tree;

/// The games of a file, found as a program would that knows only its name.
fn open(
    format: Format,
    bytes: &[u8],
    rules: Option<Rules>,
) -> Vec<Result<Tree, record::ReadError>> {
    #[cfg(feature = "files")]
    if format != Format::MovesFromTop {
        let name = format!("game.{}", format.extension());
        let games = reihe::files::Options::new()
            .rules(rules)
            .open_any(&name, bytes)
            .unwrap();
        assert_eq!(games.format(), format);
        return games.collect();
    }
    format.read_trees(bytes, rules).collect()
}

/// What a game becomes in a format, unless that is refused. Every change must have been reported.
fn convert(game: &Tree, format: Format) -> Option<Tree> {
    let written = format.write_trees([game]).ok()?;
    let is_told = |loss| written.losses.contains(&loss);
    let rules = is_told(Loss::Rules).then(|| game.rules());
    let [copy] = open(format, &written.bytes, rules).try_into().unwrap();
    let copy = copy.unwrap();
    let (before, after) = (Record::from(game), Record::from(&copy));
    let context = format!("{format}: {game:?}");

    assert_eq!(after.rules(), before.rules(), "{context}");
    assert!(after.moves().eq(before.moves()), "{context}");
    assert!(
        after.plies().eq(before.plies()) || is_told(Loss::FinalPasses),
        "{context}"
    );
    assert_eq!(
        after.replay().game().cells(),
        before.replay().game().cells(),
        "{context}"
    );
    let keeps_names = Player::all(12).all(|it| after.name(it) == before.name(it));
    assert!(keeps_names || is_told(Loss::Names), "{context}");
    let winner = |tree: &Tree| tree.outcome().map(|it| it.winner());
    let keeps_result = winner(&copy) == winner(game);
    assert!(
        keeps_result || is_told(Loss::Result) || is_told(Loss::FinalPasses),
        "{context}"
    );
    let comments = |tree: &Tree| {
        Vec::from_iter(
            tree.nodes()
                .filter_map(|it| Some(it.comment()?.trim().to_string())),
        )
    };
    assert!(
        comments(&copy) == comments(game) || is_told(Loss::Comments),
        "{context}"
    );
    let stones = |tree: &Tree| tree.nodes().filter_map(|it| it.cell()).count();
    assert!(
        stones(&copy) == stones(game) || is_told(Loss::Variations),
        "{context}"
    );
    Some(copy)
}

pub fn convert_by_every_pair(game: &Tree) {
    for &first in Format::KNOWN {
        let copy = convert(game, first);
        assert!(copy.is_some() || first != Format::Sgf, "{game:?}");
        for (copy, &second) in copy.iter().cycle().zip(Format::KNOWN) {
            convert(copy, second);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(26),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_played_game_survives_every_pair_of_formats(
        game in any_game(),
        name in any_text(),
        result in select(vec!["", "B+", "W+R", "0", "Void", "1,1"]),
    ) {
        let mut tree = Tree::from(&game);
        tree.set_info(Info::Name(game.to_move()), &name);
        tree.set_info(Info::Result, result);
        convert_by_every_pair(&tree);
    }

    #[test]
    fn an_edited_tree_survives_every_pair_of_formats(cursor in prop_oneof![any_tree(7), any_tree(16)]) {
        convert_by_every_pair(cursor.tree());
    }
}

#[test]
fn the_formats_that_are_only_read_convert_too() {
    convert_by_every_pair(&tree(include_str!("data/playok.txt")));
    #[cfg(feature = "files")]
    convert_by_every_pair(&tree(include_str!("data/game.rif")));
}

#[test]
fn sgf_gains_and_loses_nothing() {
    for (text, written) in [
        (
            "(;RU[Sakata];B[hh]BL[290]WL[300];W[ig]BL[290]WL[280])",
            "RU[Sakata]\n;B[hh]BL[290]WL[300];W[ig]BL[290]WL[280])\n",
        ),
        ("(;SZ[15];B[hh];W[])", "\n;B[hh];W[])\n"),
    ] {
        assert_eq!(
            tree(text).to_sgf().unwrap(),
            format!("(;FF[4]GM[4]CA[UTF-8]SZ[15]{written}")
        );
    }
}

#[test]
fn a_library_keeps_a_main_line_that_ends_without_a_move() {
    for text in [
        "(;RU[renju];B[hh](;C[resigned])(;W[ig]))",
        "(;RU[renju];B[hh](;)(;W[ig]))",
    ] {
        assert_eq!(convert(&tree(text), Format::Lib), Some(tree(text)));
    }
}

#[cfg(feature = "files")]
#[test]
fn a_pos_that_begins_with_a_blank_is_no_list() {
    let list = "h8 h9 i9 g7 i10 j9 i11 i12 h11";
    let bytes = Format::Pos.write_trees([&tree(list)]).unwrap().bytes;
    let read = reihe::files::open("", &bytes[..]).unwrap().next().unwrap();
    assert_eq!(crate::moves(&Record::from(&read.unwrap())), list);
}

#[test]
fn what_would_not_read_back_is_refused() {
    let is_unreadable = |tree: &Tree| {
        let refusals = [tree.to_sgf().err(), Format::Sgf.write_trees([tree]).err()];
        refusals
            .iter()
            .all(|it| matches!(it, Some(WriteError::Unreadable(_))))
    };
    let mut cursor = Cursor::new(tree("(;B[hh](;W[aa])(;W[zz]))"));
    assert!(cursor.forward() && cursor.enter(1) && !is_unreadable(cursor.tree()));
    cursor.promote();
    assert!(is_unreadable(cursor.tree()));

    let mut deep = Cursor::new(tree("(;)"));
    for depth in 0..record::MAX_NESTING {
        let player = [Player::FIRST, Player::SECOND][depth % 2];
        deep.push_move(player, Some((0, 0).into())).unwrap();
        if depth > 0 {
            deep.back();
            deep.push_move(player.next(2), Some((0, 0).into())).unwrap();
        }
    }
    deep.rewind();
    assert!(!is_unreadable(deep.tree()));
    deep.push_move(Player::SECOND, None).unwrap();
    assert!(is_unreadable(deep.tree()));
}

#[test]
fn an_unreadable_game_is_copied_or_refused() {
    let text = "(;B[hh])\n(;GM[4]SZ[15];B[zz]C[mine])\n(;GM[4]SZ[15];B[aa]\n(;GM[4]SZ[15];B[bb])";
    let (mut writer, mut file) = (Writer::new(Format::Sgf), Vec::new());
    for game in record::read("", text, None) {
        if let Err(error) = &game {
            assert!(matches!(
                Writer::new(Format::Psq).copy(error),
                Err(WriteError::Unread(_))
            ));
        }
        file.extend(
            game.map_or_else(
                |it| writer.copy(&it),
                |it| Writer::new(Format::Sgf).write(&it),
            )
            .unwrap(),
        );
    }
    let file = String::from_utf8(file).unwrap();
    assert!(file.contains("(;GM[4]SZ[15];B[zz]C[mine])\n(;GM[4]SZ[15];B[aa]\n"));
    assert!(
        record::read("", &file, None)
            .map(|it| it.ok())
            .eq(record::read("", text, None).map(|it| it.ok()))
    );
}

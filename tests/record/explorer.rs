//! The opening explorer.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use reihe::record::{self, Cursor, Explorer, ExplorerBuilder, Tree};
use reihe::{Game, Gomoku, Notation, Rules};

use crate::tree;

fn index(text: &str) -> Explorer {
    let mut builder = ExplorerBuilder::new();
    for (number, tree) in (1..).zip(record::read("", text, None)) {
        builder.add(Cursor::any(tree.unwrap()), "games", number);
    }
    builder.build()
}

/// The position's games, and each move with its games, wins, draws and the games named.
fn explore(explorer: &Explorer, position: &str) -> (usize, Vec<String>) {
    let mut place = Cursor::any(tree(position));
    place.fast_forward();
    let found = explorer.explore(&place);
    let moves = found.moves.iter().map(|mv| {
        let named: Vec<_> = mv.examples.iter().map(|it| it.game).collect();
        let tally = &mv.tally;
        format!(
            "{} {} {:?} {} {named:?}",
            mv.name, tally.games, tally.wins, tally.draws
        )
    });
    (found.tally.games, moves.collect())
}

#[test]
fn images_and_orders_of_moves_are_one_position() {
    let explorer = index(
        "h8 i9 j10 g9 1-0\nh8 g7 f6 0-1\nh8 i9 h10 1/2-1/2\nh8 i9 j8 *\nj10 i9 h8 g9 1-0\nh8 i9 1-0",
    );
    let (games, moves) = explore(&explorer, "h8 i9");
    assert_eq!(games, 5);
    assert_eq!(moves, ["h10 2 [0, 0] 1 [3, 4]", "j10 2 [1, 1] 0 [1, 2]"]);
    let mirrored = explore(&explorer, "h8 g9").1;
    assert_eq!(mirrored[0], "f10 2 [1, 1] 0 [1, 2]");
    assert_eq!(
        explore(&explorer, "h8 i9 j10"),
        (3, vec!["g9 2 [2, 0] 0 [1, 5]".into()])
    );
    assert_eq!(explore(&explorer, "(;)").1[0], "h8 5 [2, 1] 1 [1, 2, 3]");
    assert_eq!(explore(&explorer, "a1"), (0, vec![]));
}

#[test]
fn rules_turns_passes_and_refused_moves_are_told_apart() {
    let explorer = index(
        "(;RU[renju];B[hh];W[];B[ig])(;RU[renju];B[hh];W[hh];B[aa])\
         (;RU[renju]AB[hh]PL[B];B[hg])(;RU[standard];B[hh];W[aa])",
    );
    assert_eq!(
        explore(&explorer, "(;RU[renju];B[hh])"),
        (2, vec!["pass 1 [0, 0] 0 [1]".into()])
    );
    assert_eq!(
        explore(&explorer, "(;RU[renju];B[hh];W[])").1,
        ["h9 1 [0, 0] 0 [3]", "i9 1 [0, 0] 0 [1]"]
    );
}

#[test]
fn gravity_has_one_mirror_and_the_board_gives_the_result() {
    let explorer = index("1212121\n7676767\n44");
    assert_eq!(explore(&explorer, "7").1, ["f1 2 [2, 0] 0 [1, 2]"]);
}

#[cfg(feature = "chess")]
#[test]
fn chess_transposes_and_a_repetition_counts_once() {
    let explorer = index("1. Nf3 d5 2. d4 c5 1-0\n\n1. d4 d5 2. Nf3 Nf6 3. Ng1 Ng8 4. Nf3 e6 0-1");
    assert_eq!(
        explore(&explorer, "1. d4 d5 2. Nf3"),
        (
            2,
            vec!["Nf6 1 [0, 1] 0 [2]".into(), "c5 1 [1, 0] 0 [1]".into()]
        )
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(25),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn counts_are_those_of_looking_at_every_game(picks in vec(vec(0..9usize, 0..9), 1..60)) {
        let mut builder = ExplorerBuilder::new();
        let mut lines = Vec::new();
        for picks in picks {
            let mut line = vec![Gomoku::with_rules(Rules::tic_tac_toe())];
            for pick in picks {
                let mut game = line[line.len() - 1].clone();
                if let Some(cell) = game.nth_legal_move(pick % game.legal_move_count().max(1)) {
                    game.play(cell).unwrap();
                    line.push(game);
                }
            }
            builder.add(Cursor::new(Tree::from(&line[line.len() - 1])), "", 0);
            lines.push(line);
        }
        let explorer = builder.build();
        let reaching = |keys: &[u64]| {
            let has = |line: &&Vec<Gomoku>| {
                keys.iter().all(|&key| line.iter().any(|it| it.canonical_key() == key))
            };
            lines.iter().filter(has).count()
        };
        for game in &lines[0] {
            let mut place = Cursor::new(Tree::from(game));
            place.fast_forward();
            let found = explorer.explore(&place);
            prop_assert_eq!(found.tally.games, reaching(&[game.canonical_key()]));
            for mv in found.moves {
                let mut next = game.clone();
                next.play_named(&mv.name).unwrap();
                let keys = [game.canonical_key(), next.canonical_key()];
                prop_assert_eq!(mv.tally.games, reaching(&keys));
            }
        }
    }
}

//! Planes, masks, actions and symmetries.

use std::collections::HashSet;

use reihe::{BufferError, Cell, Game, Gomoku, MoveError, Player, Symmetry};

use crate::common::{Dice, SAMPLE_RULES, played, rules};

fn planes(game: &Gomoku, viewer: Player) -> Vec<Vec<u8>> {
    let [count, rows, cols] = game.rules().planes_shape();
    let mut planes = vec![9; count * rows * cols];
    game.write_planes(viewer, &mut planes).unwrap();
    planes.chunks(rows * cols).map(<[u8]>::to_vec).collect()
}

fn mask(game: &Gomoku) -> Vec<bool> {
    let mut mask = vec![true; game.rules().action_count()];
    game.write_legal_mask(&mut mask).unwrap();
    mask
}

#[test]
fn planes_follow_the_viewer() {
    let game = played("freestyle:2x3:p=3:stones=1+2", &[(0, 0), (0, 1), (0, 2)]);
    let (first, second, none) = ([1, 0, 0, 0, 0, 0], [0, 1, 1, 0, 0, 0], [0; 6]);
    let (last, all) = ([0, 0, 1, 0, 0, 0], [1; 6]);
    assert_eq!(
        planes(&game, Player::FIRST),
        [first, second, none, last, none, all, all]
    );
    assert_eq!(
        planes(&game, game.to_move()),
        [none, first, second, last, all, none, all]
    );
}

#[test]
fn mirroring_moves_an_index_alike_everywhere() {
    let game = played("tic-tac-toe:3x5", &[(2, 3)]);
    let mirror = Symmetry::MirrorLeftRight;
    let image = mirror.apply_to_game(&game).unwrap();
    let only = |index| (0..15).map(|at| u8::from(at == index)).collect::<Vec<_>>();
    for (game, index) in [(&game, 13), (&image, 11)] {
        let planes = planes(game, Player::FIRST);
        assert_eq!([&planes[0], &planes[2]], [&only(index); 2]);
        assert_eq!(
            mask(game).iter().position(|&is_legal| !is_legal),
            Some(index)
        );
    }
    let mut policy = vec![0; 15];
    mirror
        .apply_to_policy(game.rules(), &only(13), &mut policy)
        .unwrap();
    assert_eq!(policy, only(11));
}

#[test]
fn a_board_has_8_4_or_2_distinct_symmetries() {
    for (name, count) in [
        ("freestyle", 8),
        ("tic-tac-toe:3x5", 4),
        ("connect-four", 2),
        ("connect-four:7x7", 2),
    ] {
        let rules = rules(name);
        let image = |symmetry: &Symmetry| symmetry.apply_to_cell(rules, Cell::new(0, 1)).unwrap();
        assert_eq!(
            rules
                .symmetries()
                .iter()
                .map(image)
                .collect::<HashSet<_>>()
                .len(),
            count
        );
        assert_eq!(rules.symmetries().len(), count);
    }
    let turned = Symmetry::TurnRight.apply_to_cell(rules("tic-tac-toe"), Cell::new(0, 0));
    assert_eq!(turned, Ok(Cell::new(0, 2)));
}

#[test]
fn an_image_is_the_game_played_with_mapped_moves() {
    for (seed, rules) in (0..).zip(SAMPLE_RULES.map(rules).repeat(4)) {
        let (mut game, mut dice) = (Gomoku::with_rules(rules), Dice::new(seed));
        dice.play(&mut game, seed as usize % 30);
        for &symmetry in rules.symmetries() {
            let mut replayed = Gomoku::with_rules(rules);
            for cell in game.history() {
                replayed
                    .play(symmetry.apply_to_cell(rules, cell).unwrap())
                    .unwrap();
            }
            let image = symmetry.apply_to_game(&game).unwrap();
            assert_eq!((&image, image.key()), (&replayed, replayed.key()));
            assert_eq!(image.outcome(), replayed.outcome());
            assert_eq!(image.canonical_key(), game.canonical_key());
            assert_eq!(symmetry.inverse().apply_to_game(&image).unwrap(), game);

            let mut mapped_mask = mask(&game);
            symmetry
                .apply_to_policy(rules, &mask(&game), &mut mapped_mask)
                .unwrap();
            assert_eq!(mapped_mask, mask(&image));
        }
        for (action, is_legal) in mask(&game).into_iter().enumerate() {
            let back = game
                .move_of(action)
                .ok()
                .and_then(|cell| rules.action_of(cell));
            assert_eq!(back, is_legal.then_some(action));
        }
    }
}

#[test]
fn what_does_not_fit_is_refused_and_nothing_is_written() {
    let game = played("connect-four", &[]);
    let mut short = [7.0_f32; 6];
    let wrong_length = |expected| Err(BufferError::WrongLength { expected, found: 6 });
    assert_eq!(game.write_legal_mask(&mut short), wrong_length(7));
    assert_eq!(
        game.write_planes(Player::FIRST, &mut short),
        wrong_length(252)
    );
    assert!(
        Symmetry::Identity
            .apply_to_policy(game.rules(), &[0.0; 7], &mut short)
            .is_err()
    );
    assert_eq!(short, [7.0; 6]);

    let third = Player::new(3).unwrap();
    assert_eq!(
        game.write_planes(third, &mut [0_u8; 252]),
        Err(BufferError::NoSuchPlayer(third))
    );
    assert_eq!(game.move_of(7), Err(MoveError::NoSuchColumn(7)));
    let error = Symmetry::HalfTurn.apply_to_game(&game).unwrap_err();
    assert_eq!(
        error.to_string(),
        "HalfTurn is not a symmetry of connect-four"
    );
}

//! What holds in every state of every procedure.

use std::collections::HashMap;

use proptest::prelude::*;
use reihe::Game;
use reihe::Notation;
use reihe::tournament::{Contest, Opening};

use crate::common::{Dice, rules, seeded};
use crate::contest;

/// On the smallest boards different ways often lead to the same stones.
#[test]
fn equal_keys_mean_equal_states() {
    let mut states = HashMap::new();
    let mut dice = Dice::new(1);
    for &opening in Opening::ALL {
        let sizes = ["renju:5x5", "renju:9x9"].into_iter();
        let mut starts = sizes.flat_map(|name| Contest::new(rules(name), opening));
        let start = starts.next().unwrap();
        for _ in 0..200 {
            let mut contest = start.clone();
            for _ in 0..22 {
                let mut offers = contest.offers().to_vec();
                offers.sort();
                let state = (
                    (opening, contest.board().key(), offers),
                    (contest.decision(), contest.declared()),
                    (contest.to_move(), contest.black()),
                );
                assert_eq!(states.entry(contest.key()).or_insert(state.clone()), &state);
                // The last two choices hold the words, which random play would rarely say.
                let back = dice.below(2) + 1;
                let index = contest.legal_move_count().saturating_sub(back);
                let Some(action) = contest.nth_legal_move(index) else {
                    break;
                };
                contest.play(action).unwrap();
            }
        }
    }
}

#[test]
fn the_key_knows_a_pass_but_not_the_order_of_offers() {
    let key = |opening, script| contest("renju", opening, script).key();
    assert_ne!(key("free", "h8 a1 h9 pass"), key("free", "h8 pass h9 a1"));
    assert_eq!(
        key("rif", "h8 h9 h10 stay i9 offer a1 offer a2"),
        key("rif", "h8 h9 h10 stay i9 offer a2 offer a1"),
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn contests_end_on_every_board_that_is_accepted(
        opening in prop::sample::select(Opening::ALL),
        (rows, cols, seed) in (1..12, 1..12, any::<u64>()),
    ) {
        let rules = rules(&format!("renju:{rows}x{cols}"));
        if let Ok(mut contest) = Contest::new(rules, opening) {
            Dice::new(seed).play(&mut contest, 1000);
            prop_assert!(contest.outcome().is_some());
            for action in contest.history() {
                prop_assert_eq!(contest.parse_action(&contest.move_name(action)), Ok(action));
            }
            let colours = contest.moves().map(|(colour, _)| colour.index());
            prop_assert!(colours.enumerate().all(|(ply, colour)| ply % 2 == colour));
        }
    }

    #[test]
    fn a_text_is_refused_or_read_for_good(text in "(offer |declare |select )?\\PC{0,4}") {
        let contest = contest("renju", "rif", "");
        match contest.parse_action(&text) {
            Ok(action) => prop_assert_eq!(contest.parse_action(&contest.move_name(action)), Ok(action)),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}

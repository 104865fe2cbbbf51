//! Writing `full.bin`. The crate's reader, in `src/ai/solver/book/full.rs`, describes the format.

use std::{collections::BTreeMap, iter};

use reihe::Gomoku;
use reihe::ai::internals::book::{BLOCK_BYTES, VALUE_BIAS, VALUE_BITS, number_of};

/// The book of these running games and their values.
pub fn encode(values: impl IntoIterator<Item = (Gomoku, i32)>) -> Vec<u8> {
    let numbered = |(game, value)| Some((number_of(&game)?, value));
    let sorted: BTreeMap<u64, i32> = values.into_iter().filter_map(numbered).collect();
    let (mut bytes, mut last) = (Vec::new(), 0);
    for (number, value) in sorted {
        let entry = |step: u64| {
            let whole = step << VALUE_BITS | (value + VALUE_BIAS) as u64;
            let rests = iter::successors(Some(whole), |&rest| (rest >= 0x80).then_some(rest >> 7));
            rests.map(|rest| rest as u8 & 0x7F | u8::from(rest >= 0x80) << 7)
        };
        let block_end = bytes.len().next_multiple_of(BLOCK_BYTES);
        if bytes.len() + entry(number - last).count() > block_end {
            bytes.resize(block_end, 0);
            last = 0;
        }
        bytes.extend(entry(number - last));
        last = number;
    }
    bytes.resize(bytes.len().next_multiple_of(BLOCK_BYTES), 0);
    bytes
}

#[test]
fn what_was_encoded_is_found_from_both_sides_and_nothing_else() {
    use reihe::ai::{Random, internals::book::look_up};
    use reihe::{Game, Rules};

    let (mut random, mut games) = (Random::new(1), Vec::new());
    for _ in 0..200 {
        let mut game = Gomoku::with_rules(Rules::connect_four());
        while game.outcome().is_none() && number_of(&game).is_some() {
            games.push(game.clone());
            game.play(random.choose(&game).unwrap()).unwrap();
        }
    }
    let value = |game: &Gomoku| {
        let key = game.canonical_key();
        (!key.is_multiple_of(3)).then_some((key % 37) as i32 - 18)
    };
    let book = encode(games.iter().filter_map(|it| Some((it.clone(), value(it)?))));
    for game in &games {
        for symmetry in game.rules().symmetries() {
            let number = number_of(&symmetry.apply_to_game(game).unwrap()).unwrap();
            assert_eq!(look_up(&book, number), value(game), "{game:?}");
        }
    }
}

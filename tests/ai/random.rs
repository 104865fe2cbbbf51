use reihe::{Game, ai::Random};

use crate::common::played;

#[test]
fn every_legal_move_is_equally_likely() {
    let (game, mut random) = (played("tic-tac-toe", &[(1, 1)]), Random::new(1));
    let mut counts = [0_u32; 9];
    for _ in 0..80_000 {
        let cell = random.choose(&game).unwrap();
        counts[cell.row * 3 + cell.col] += 1;
    }
    assert_eq!(counts[4], 0);
    // Four standard deviations.
    assert_eq!(
        counts
            .iter()
            .filter(|count| count.abs_diff(10_000) < 375)
            .count(),
        8,
        "{counts:?}"
    );
}

#[test]
fn the_stream_of_a_seed_is_pinned() {
    let (mut game, mut random) = (played("connect-four", &[]), Random::new(2024));
    while let Some(cell) = random.choose(&game) {
        game.play(cell).unwrap();
    }
    let columns: String = game.history().map(|cell| cell.col.to_string()).collect();
    assert_eq!(columns, "3212556402453326216543413204");
}

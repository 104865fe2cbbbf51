//! Known numbers of move sequences.

use std::ops::RangeBounds;

use reihe::chess::Position;

use crate::position;

const QUICK: u64 = 1_500_000;

fn perft(position: &Position, depth: u32) -> u64 {
    if depth == 1 {
        return position.legal_moves().len() as u64;
    }
    let leaves = position.legal_moves().map(|mv| {
        let mut child = position.clone();
        child.play(mv).unwrap();
        perft(&child, depth - 1)
    });
    leaves.sum()
}

/// Checks the counts of a size within `sizes`, and returns how many there are.
fn check(sizes: impl RangeBounds<u64>) -> usize {
    let mut checked = 0;
    for line in include_str!("perft.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let (fen, counts) = line.split_once('\t').unwrap();
        for (depth, leaves) in counts
            .split(' ')
            .map(|count| count.split_once(':').unwrap())
        {
            let (depth, leaves) = (depth.parse().unwrap(), leaves.parse().unwrap());
            if sizes.contains(&leaves) {
                assert_eq!(
                    perft(&position(fen), depth),
                    leaves,
                    "{fen} at depth {depth}"
                );
                checked += 1;
            }
        }
    }
    checked
}

#[test]
fn shallow_counts() {
    assert_eq!(check(..QUICK), 76);
}

#[test]
#[ignore = "counts 60 million positions"]
fn slow_deep_counts() {
    assert_eq!(check(QUICK..), 9);
}

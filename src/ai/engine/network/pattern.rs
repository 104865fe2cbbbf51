//! What the network sees around a free point: a pattern along each line, and the stones between the
//! lines, by their ring.
//!
//! A pattern is made of the four points on either side.
//! A half line ends at a wall, or at the first stone of a second colour, since neither side can
//! use what lies behind that. This leaves 57 half lines, and a pattern is two of them in any order.

use crate::ai::engine::{
    lines::{FREE, Line, WALL},
    point::{Point, PointSet},
};

/// How many steps along a line the network looks.
pub(in crate::ai::engine) const SIGHT: usize = 4;
pub(in crate::ai::engine) const PATTERNS: usize = HALVES * (HALVES + 1) / 2;
const HALVES: usize = 57;

/// A ring is the eight points that lie so many rows and columns away. The first is a knight's move.
pub(in crate::ai::engine) const RINGS: [(isize, isize); 3] = [(1, 2), (1, 3), (2, 3)];

/// The points of a ring around `centre`. Some may be wall.
#[inline(always)]
pub(in crate::ai::engine) fn ring(centre: Point, (a, b): (isize, isize)) -> [Point; 8] {
    let at = |rows, cols| centre.step(1, rows).step(0, cols);
    [
        at(a, b),
        at(a, -b),
        at(-a, b),
        at(-a, -b),
        at(b, a),
        at(b, -a),
        at(-b, a),
        at(-b, -a),
    ]
}

/// The points that see one of these stones. Some may be wall.
pub(in crate::ai::engine) fn in_sight(stones: &PointSet) -> PointSet {
    let lines = (1..=SIGHT as isize).flat_map(|steps| [(0, steps), (steps, steps)]);
    stones.around(lines.chain(RINGS))
}

/// The number of each half line, by its contents with the nearest point in the lowest bits.
static AHEAD: [u8; 256] = number_halves();
/// The same with the nearest point in the highest bits.
static BEHIND: [u8; 256] = {
    let (mut behind, mut half) = ([0; 256], 0);
    while half < 256 {
        behind[half] = AHEAD[swap_colours((half as u8).reverse_bits() as usize)];
        half += 1;
    }
    behind
};
/// The pattern of two half lines, as Black and as White see it.
static PAIRS: [[[u16; 2]; 64]; 64] = {
    let (mut swapped, mut half) = ([0; HALVES], 0);
    while half < 256 {
        swapped[AHEAD[half] as usize] = AHEAD[swap_colours(half)] as usize;
        half += 1;
    }
    let (mut pairs, mut both) = ([[[0; 2]; 64]; 64], 0);
    while both < HALVES * HALVES {
        let (a, b) = (both / HALVES, both % HALVES);
        pairs[a][b] = [pair(a, b), pair(swapped[a], swapped[b])];
        both += 1;
    }
    pairs
};

/// The pattern around the centre of `line` for each side, to which its own stones look black.
#[inline(always)]
pub(in crate::ai::engine) fn patterns(line: Line) -> [u16; 2] {
    let (behind, ahead) = (BEHIND[line.behind() >> 2], AHEAD[line.ahead() % 256]);
    PAIRS[usize::from(behind) % 64][usize::from(ahead) % 64]
}

const fn pair(a: usize, b: usize) -> u16 {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    (high * (high + 1) / 2 + low) as u16
}

const fn swap_colours(half: usize) -> usize {
    (half & 0x55) << 1 | half >> 1 & 0x55
}

/// A half line with walls from where it ends.
const fn walled(half: usize) -> usize {
    let (mut seen, mut place) = (FREE as usize, 0);
    while place < SIGHT {
        // The bits of the two colours together are those of a wall.
        seen |= half >> (2 * place) & 3;
        if seen == WALL as usize {
            return (half | 255 << (2 * place)) & 255;
        }
        place += 1;
    }
    half
}

const fn number_halves() -> [u8; 256] {
    let (mut numbers, mut count, mut half) = ([0; 256], 0, 256);
    // Walls only add bits, so falling order meets each walled half before those that it stands for.
    while half > 0 {
        half -= 1;
        numbers[half] = match walled(half) == half {
            true => count,
            false => numbers[walled(half)],
        };
        count += (walled(half) == half) as u8;
    }
    assert!(count as usize == HALVES);
    numbers
}

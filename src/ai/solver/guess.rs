//! A short look ahead with rules of thumb, for positions whose proof is out of reach.

use alloc::vec::Vec;

use super::{
    board::{Bits, Board},
    order::promise,
    position::{Position, Side},
    workshop::Allowance,
};
use crate::ai::limits::Stopped;

/// The guess for a position that is won, above all that rules of thumb give.
pub(super) const WON: i32 = 10_000;

const THREAT: i32 = 12;
const THREAT_ON_OWN_ROW: i32 = 24;
const OPEN_FOUR: i32 = 3;
const NODES_PER_POLL: u64 = 256;

/// How good a position looks for the mover, without looking ahead.
pub(super) fn glance<B: Board>(board: &B, position: &Position<B::Bits>) -> i32 {
    let worth = |side: &Side<B::Bits>, other: &Side<B::Bits>, rows: B::Bits| {
        // Play never gets past an opponent's threat on the cell below.
        let threats = side.threats & !(other.threats << 1);
        threats.count() * THREAT
            + (threats & rows).count() * THREAT_ON_OWN_ROW
            + (side.begun & !other.begun).count() * OPEN_FOUR
    };
    let (mover, waiter, rows) = (
        &position.mover,
        &position.waiter,
        position.mover_rows(board),
    );
    worth(mover, waiter, rows) - worth(waiter, mover, !rows)
}

/// Alpha-beta search to `depth` moves, not counting forced ones. The mover has no win at once.
pub(super) fn look_ahead<B: Board>(
    board: &B,
    position: &Position<B::Bits>,
    depth: u32,
    (mut alpha, beta): (i32, i32),
    allowance: &mut Allowance,
) -> Result<i32, Stopped> {
    if allowance.nodes >= allowance.max_nodes || allowance.nodes.is_multiple_of(NODES_PER_POLL) {
        allowance.left()?;
    }
    allowance.nodes += 1;
    if !position.safe.any() {
        return Ok(if position.free == 0 {
            0
        } else {
            -WON - position.free
        });
    }
    let depth = match depth.checked_sub(position.safe.several().into()) {
        Some(depth) => depth,
        None if position.follower_value(board) > Some(0) => return Ok(-WON),
        None => return Ok(glance(board, position)),
    };
    let mut nexts: Vec<_> = position
        .safe
        .each()
        .map(|cell| position.after(board, cell))
        .collect();
    nexts.sort_by_cached_key(|next| -promise(board, position, next));
    for next in &nexts {
        alpha = alpha.max(-look_ahead(board, next, depth, (-beta, -alpha), allowance)?);
        if alpha >= beta {
            break;
        }
    }
    Ok(alpha)
}

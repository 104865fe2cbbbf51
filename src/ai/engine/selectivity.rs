//! How deeply each move is searched, and which are not searched at all.

use super::moves::Stance;
use super::threat::Threat;
use super::value::{Value, Window};

/// The depth that an ordinary move uses up. Forcing moves use a fraction of it.
pub(super) const PLY: i32 = 16;
/// The depth at which nothing is pruned and every line is followed to the end of the game.
pub(super) const EXHAUSTIVE: i32 = i16::MAX as i32;

const DEFENCE_COST: i32 = 8;
const FOUR_COST: i32 = 13;
const THREE_COST: i32 = 16;
const LEAD_BASE: i32 = 35;
const LEAD_PER_PLY: i32 = 78;
const LEAD_PRESSED: i32 = 100;
const LAG_BASE: i32 = 170;
const LAG_PER_PLY: i32 = 250;
const NO_HINT_COST: i32 = 8;
const MOVES_BASE: i32 = 52;
const MOVES_PER_PLY: i32 = 50;
const SHORTFALL_BASE: i32 = 2800;
const SHORTFALL_PER_PLY: i32 = 600;
const REDUCE_LATE: i32 = 100;
const REDUCE_SHORTFALL: i32 = 100;
const REDUCE_PRINCIPAL: i32 = 8;

/// By how much the estimate must exceed what is needed for the search to trust it.
pub(super) fn lead_margin(depth: i32, stance: Stance) -> Value {
    match (depth, stance) {
        (..=0, _) => 0,
        (_, Stance::Free) => LEAD_BASE + LEAD_PER_PLY * depth / PLY,
        _ => LEAD_BASE + LEAD_PRESSED + LEAD_PER_PLY * depth / PLY,
    }
}

/// By how much the estimate must fall short for the search to try nothing but fours.
pub(super) fn lag_margin(depth: i32) -> Value {
    LAG_BASE + LAG_PER_PLY * depth / PLY
}

/// Where a move stands among the moves of its position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    /// The depth left before the move.
    pub(super) depth: i32,
    pub(super) stance: Stance,
    /// Whether the position lies on the line that both sides are expected to play.
    pub(super) is_principal: bool,
    /// How many moves were tried before it.
    pub(super) tried: i32,
    /// How far its priority is below the highest.
    pub(super) shortfall: i32,
}

impl Standing {
    /// The standing of a position's first move. Without a hint from the table it gets less depth.
    pub(super) fn first(depth: i32, stance: Stance, window: Window, has_hint: bool) -> Self {
        let mut first = Self {
            depth,
            stance,
            is_principal: window.is_wide(),
            tried: 0,
            shortfall: 0,
        };
        if !has_hint && first.is_selective() && depth >= 3 * PLY {
            first.depth -= NO_HINT_COST;
        }
        first
    }

    fn is_selective(self) -> bool {
        self.depth != EXHAUSTIVE && self.stance != Stance::FacingFour
    }

    /// Whether this move and all later ones may be skipped.
    pub(super) fn is_hopeless(self) -> bool {
        let too_late = self.tried * PLY >= MOVES_BASE + MOVES_PER_PLY * self.depth / PLY;
        let too_poor = self.shortfall > SHORTFALL_BASE + SHORTFALL_PER_PLY * self.depth / PLY;
        self.is_selective() && (too_late || too_poor)
    }

    /// The depth left after a move that makes `threat`.
    pub(super) fn depth_after(self, threat: Threat) -> i32 {
        self.depth
            - match (self.stance, threat) {
                _ if !self.is_selective() => 0,
                (_, Threat::Four | Threat::FourThree) => FOUR_COST,
                (Stance::FacingThree, _) => DEFENCE_COST,
                (_, Threat::Three | Threat::DoubleThree) => THREE_COST,
                _ => PLY,
            }
    }

    /// How much less deeply the move is searched until it shows promise.
    pub(super) fn reduction(self) -> i32 {
        if !self.is_selective() {
            return 0;
        }
        let late = log2(self.tried + 1) * log2(self.depth / PLY + 1) * REDUCE_LATE / 6400;
        let poor = self.shortfall * REDUCE_SHORTFALL / 12800;
        (late + poor - i32::from(self.is_principal) * REDUCE_PRINCIPAL).max(0)
    }
}

/// Sixteen times the binary logarithm, straight between powers of two.
fn log2(number: i32) -> i32 {
    let whole = number.max(1).ilog2();
    16 * (whole as i32 - 1) + ((16 * number.max(1)) >> whole)
}

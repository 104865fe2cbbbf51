//! The scale on which positions are compared.
//!
//! A value beyond [`UNPROVEN`] either way is always a proof, never a mere bound: search windows
//! stay within that range, so that no cut-off can produce one.

use crate::ai::Score;

/// What a position is worth to the side to move. Odds of e to 1 are worth about 256.
pub(super) type Value = i32;

/// No estimate reaches this, and every proof exceeds it.
pub(super) const UNPROVEN: Value = 20_000;
/// A game that is already won.
const WON: Value = 30_000;
/// Less than any value.
pub(super) const WORST: Value = -WON;

pub(super) const fn win_in(plies: i32) -> Value {
    WON - plies
}

pub(super) const fn loss_in(plies: i32) -> Value {
    -win_in(plies)
}

pub(super) fn is_win(value: Value) -> bool {
    value > UNPROVEN
}

pub(super) fn is_loss(value: Value) -> bool {
    value < -UNPROVEN
}

pub(super) fn is_proof(value: Value) -> bool {
    value.abs() > UNPROVEN
}

/// The value of a move, given that of the position after it.
pub(super) fn before_move(value: Value) -> Value {
    -value + Value::from(is_win(value)) - Value::from(is_loss(value))
}

/// The public form of a value. It is `exhaustive` if every line was followed to its end.
pub(super) fn score(value: Value, exhaustive: bool) -> Score {
    let plies = (WON - value.abs()).unsigned_abs();
    match value {
        _ if is_win(value) => Score::Win { plies },
        _ if is_loss(value) => Score::Loss { plies },
        _ if exhaustive => Score::Draw,
        _ => Score::Estimate(value),
    }
}

/// How a value that was found relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower,
    Upper,
    Exact,
}

/// The values that matter to the caller: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Window {
    pub(super) alpha: Value,
    pub(super) beta: Value,
}

impl Window {
    pub(super) const FULL: Self = Self {
        alpha: -UNPROVEN,
        beta: UNPROVEN,
    };

    /// The window that only asks whether a value exceeds `alpha`.
    pub(super) fn just_above(alpha: Value) -> Self {
        let alpha = Self::FULL.above(alpha).alpha;
        Self {
            alpha,
            beta: alpha + 1,
        }
    }

    pub(super) fn around(guess: Value, margin: Value) -> Self {
        Self {
            alpha: (guess - margin).max(-UNPROVEN),
            beta: (guess + margin).min(UNPROVEN),
        }
    }

    /// What is left of the window once `value` is in hand.
    pub(super) fn above(self, value: Value) -> Self {
        Self {
            alpha: self.alpha.max(value).min(self.beta - 1),
            ..self
        }
    }

    pub(super) fn is_wide(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The same window for the opponent.
    pub(super) fn flipped(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    pub(super) fn bound_of(self, value: Value) -> Bound {
        match value {
            _ if value >= self.beta => Bound::Lower,
            _ if value <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

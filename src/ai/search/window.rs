//! Alpha-beta windows, and the bounds that a search within one gives.

use super::value::{UNPROVEN, Value, WIN};

/// How a value that was found relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Lower,
    Upper,
    Exact,
}

impl Bound {
    /// An estimate, moved as far as a search's `value` with this bound shows it to be off.
    #[inline]
    pub(crate) fn refine(self, estimate: Value, value: Value) -> Value {
        match self {
            Self::Lower => estimate.max(value),
            Self::Upper => estimate.min(value),
            Self::Exact => value,
        }
    }
}

/// The values that matter to the side to move: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) alpha: Value,
    pub(crate) beta: Value,
}

impl Window {
    /// Tells a quicker win from a slower one.
    pub(crate) const FULL: Self = Self::new(-WIN, WIN);
    /// Any win will do. Within this window no cut-off can pass a mere bound off as a proof.
    pub(crate) const ESTIMATES: Self = Self::new(-UNPROVEN, UNPROVEN);

    pub(crate) const fn new(alpha: Value, beta: Value) -> Self {
        Self { alpha, beta }
    }

    /// The aspiration window around an estimate.
    pub(crate) fn around(guess: Value, margin: Value) -> Self {
        Self::new(
            (guess - margin).max(-UNPROVEN),
            (guess + margin).min(UNPROVEN),
        )
    }

    /// What is left of the window once `value` is in hand.
    pub(crate) fn above(self, value: Value) -> Self {
        Self::new(self.alpha.max(value).min(self.beta - 1), self.beta)
    }

    /// The null window, which only asks whether a value exceeds `alpha`.
    pub(crate) fn null(self) -> Self {
        Self::new(self.alpha, self.alpha + 1)
    }

    pub(crate) fn is_null(self) -> bool {
        self.beta - self.alpha <= 1
    }

    /// The same window for the opponent.
    pub(crate) fn flipped(self) -> Self {
        Self::new(-self.beta, -self.alpha)
    }

    pub(crate) fn bound_of(self, value: Value) -> Bound {
        match value {
            _ if value >= self.beta => Bound::Lower,
            _ if value <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

/// The searches that principal variation search may give one move, in their order.
#[derive(Clone, Copy)]
pub(crate) enum Pass {
    /// In a null window, with the late-move reduction.
    Reduced,
    NullWindow,
    FullWindow,
}

impl Pass {
    pub(crate) const fn first(is_first_move: bool) -> Self {
        if is_first_move {
            Self::FullWindow
        } else {
            Self::Reduced
        }
    }

    /// The window and the reduction of this pass.
    #[inline]
    pub(crate) fn narrow(self, window: Window, reduction: i32) -> (Window, i32) {
        match self {
            Self::Reduced => (window.null(), reduction),
            Self::NullWindow => (window.null(), 0),
            Self::FullWindow => (window, 0),
        }
    }

    /// The pass that a move needs after this one gave `value`, if any.
    #[inline]
    pub(crate) fn next(self, window: Window, value: Value, was_reduced: bool) -> Option<Self> {
        match self {
            Self::FullWindow => None,
            _ if value > window.alpha && was_reduced => Some(Self::NullWindow),
            _ => (window.bound_of(value) == Bound::Exact).then_some(Self::FullWindow),
        }
    }
}

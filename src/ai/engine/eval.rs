//! What a position is worth without a search.

use super::point::Side;
use super::position::Position;
use super::shape::Cross;
use super::threat::Threat;
use super::weights::{self, LOGIT, View};
use crate::ai::search::{Value, Window, value};

/// The weight that is worth one unit of a [`Value`].
pub(super) const WEIGHT_PER_VALUE: i32 = LOGIT / 256;
const MAX_ESTIMATE: Value = 10_000;

/// With more free points than this, a look for dead lines is not worth its time.
const ENDGAME: usize = 64;

impl Position<'_> {
    /// A win that the mover's threats prove by themselves.
    pub(crate) fn static_win(&self) -> Option<Value> {
        let (us, them) = (self.mover(), !self.mover());
        let plies = if self.can_make(us, Threat::Five) {
            1
        } else if self.can_make(them, Threat::Five) {
            return None;
        } else if self.can_make(us, Threat::WinningFour) {
            3
        } else if self.has_double_threat() && !self.can_make(them, Threat::Four) {
            5
        } else {
            return None;
        };
        Some(value::win_in(plies))
    }

    /// Whether the mover can make a live three beside another threat, and then rely on it.
    fn has_double_threat(&self) -> bool {
        let tally = self.totals(self.mover()).tally;
        let doubles = tally.count(Threat::FourThree) + tally.count(Threat::DoubleThree);
        doubles > 0 && !self.win_rule(self.mover()).fouls
    }

    /// Zero, if the game is drawn, or if a side has no room for five and that decides the window.
    pub(super) fn static_draw(&self, window: Window) -> Option<Value> {
        if self.free_count() > ENDGAME {
            return None;
        }
        let (cannot_win, cannot_lose) = (self.is_dead(self.mover()), self.is_dead(!self.mover()));
        let is_at_most = cannot_win && (cannot_lose || window.alpha >= 0);
        (is_at_most || cannot_lose && window.beta <= 0).then_some(0)
    }

    /// Whether `side` has no room for five.
    pub(crate) fn is_dead(&self, side: Side) -> bool {
        let mut free = self.free().iter();
        free.all(|point| self.cross(point, side) == Cross::default())
    }

    /// Whether the mover has only fouls left, and so is passed over.
    #[inline]
    pub(crate) fn is_stuck(&self) -> bool {
        let tally = self.totals(self.mover()).tally;
        let possible_fouls = tally.count(Threat::DoubleThree) + tally.count(Threat::Four);
        self.free_count() <= possible_fouls
            && self.win_rule(self.mover()).fouls
            && self.free_count() > 0
            && !self.free().iter().any(|point| self.allows(point))
    }

    /// Whether the mover loses unless it defends or makes a four.
    pub(super) fn faces_three(&self) -> bool {
        self.can_make(!self.mover(), Threat::WinningFour)
    }

    /// The mover and the opponent, each with the view in which its shapes are weighed.
    pub(super) fn views(&self) -> [(Side, View); 2] {
        let (us, pressed) = (self.mover(), self.faces_three());
        [
            (us, View { own: true, pressed }),
            (
                !us,
                View {
                    own: false,
                    pressed,
                },
            ),
        ]
    }

    /// The tuned guess at the position's value.
    pub(crate) fn estimate(&self) -> Value {
        let weights = self.patterns.weights[self.mover() as usize];
        let part = |(side, view): (Side, View)| {
            let totals = self.totals(side);
            totals.value[view.index()]
                + weights::sum(weights, weights::tally_value(totals.tally, view))
        };
        let [own, other] = self.views();
        let sum = part(own) + part(other);
        (sum / WEIGHT_PER_VALUE).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}

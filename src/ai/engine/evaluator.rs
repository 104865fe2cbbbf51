//! Where a search gets its estimates and its order of moves.

#[cfg(feature = "network")]
use alloc::boxed::Box;

#[cfg(feature = "network")]
use super::{
    network::{self, Network, layout::Role},
    threat::Facing,
};
use super::{
    point::{Point, PointSet},
    position::Position,
};
use crate::{ai::search::Value, gomoku::Variant};

/// What an evaluation makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    /// For the mover.
    pub value: Value,
    /// How far a search is expected to find the value off.
    pub spread: u16,
}

impl Evaluation {
    /// The spread for which the search's settings are given.
    pub(super) const USUAL_SPREAD: u16 = 128;

    /// By how much the spread is above the usual one.
    pub(super) fn doubt(self) -> i32 {
        i32::from(self.spread) - i32::from(Self::USUAL_SPREAD)
    }
}

/// An evaluation, as it follows one search.
pub(super) enum Evaluator {
    /// The sums that the position keeps itself.
    Classical,
    #[cfg(feature = "network")]
    Network(Box<Network<'static>>),
}

impl Evaluator {
    #[cfg_attr(not(feature = "network"), expect(unused_variables))]
    pub(super) fn new(uses_network: bool, variant: Variant, position: &Position) -> Self {
        #[cfg(feature = "network")]
        if uses_network && let Some(roles) = Role::of(variant) {
            return Self::Network(Box::new(Network::new(network::weights(), roles, position)));
        }
        Self::Classical
    }

    /// Whether an estimate costs so much that the table should keep it.
    #[inline]
    pub(super) fn is_slow(&self) -> bool {
        !matches!(self, Self::Classical)
    }

    #[inline]
    pub(super) fn evaluate(&mut self, position: &Position) -> Evaluation {
        match self {
            Self::Classical => Evaluation {
                value: position.estimate(),
                spread: Evaluation::USUAL_SPREAD,
            },
            #[cfg(feature = "network")]
            Self::Network(network) => network.evaluate(position),
        }
    }

    /// Tells `take` the priority of a move on each of these free points.
    #[inline]
    pub(super) fn priorities(
        &mut self,
        position: &Position,
        points: &PointSet,
        mut take: impl FnMut(Point, i32),
    ) {
        match self {
            // Against a four there is hardly a choice, and the network has seen none.
            #[cfg(feature = "network")]
            Self::Network(network) if position.facing() != Facing::Four => {
                network.priorities(position, points, take);
            }
            _ => {
                let priority = position.priorities();
                points.iter().for_each(|point| take(point, priority(point)));
            }
        }
    }

    /// Follows the position back after a move has been undone.
    #[inline]
    #[cfg_attr(not(feature = "network"), expect(unused_variables))]
    pub(super) fn rewind(&mut self, position: &Position) {
        #[cfg(feature = "network")]
        if let Self::Network(network) = self {
            network.rewind(position.ply());
        }
    }
}

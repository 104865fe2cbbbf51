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
    pub(super) fn estimate(&mut self, position: &Position) -> Value {
        match self {
            Self::Classical => position.estimate(),
            #[cfg(feature = "network")]
            Self::Network(network) => network.estimate(position),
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

//! How deeply each move is searched, and which are not searched at all.
//!
//! Depths are in sixteenths of a ply ([`PLY`]), margins are in the units of a [`Value`], of which
//! 256 are odds of e to 1, and priority gaps are in weights, of which 1,024 are such odds. A doubt is
//! how far an evaluation's spread is above the usual one, in value.

use super::evaluator::Evaluation;
use super::threat::{Facing, Threat};
use crate::ai::search::{EXHAUSTIVE, PLY, Value, Window};

/// The settings that suit one evaluation.
#[derive(Clone, Debug)]
pub struct Selectivity {
    // Extensions: the depth that a forcing move uses up, where a quiet one uses a whole ply.
    /// A defence against a three, in depth.
    defence_cost: i32,
    /// Making a four, in depth. The forced block costs nothing.
    four_cost: i32,
    /// Making a three, in depth.
    three_cost: i32,
    /// What any move on the principal variation uses up besides, in depth.
    pv_cost: i32,
    /// The depth that a node seems to have more, as it is pruned or taken for a leaf, for each 128
    /// of doubt.
    depth_per_doubt: i32,

    /// How much shallower than asked an entry of the table may be and still cut off, in depth.
    pub(super) table_slack: i32,
    /// What a move's history adds to its priority at most.
    pub(super) history_priority: i32,
    /// What a cut-off adds to a move's history for each ply of depth.
    history_per_ply: i32,
    /// Whether the search for fours also tries those that lead nowhere, where there are fouls.
    pub(super) tries_all_fours_in_renju: bool,
    /// Whether estimates give way to what searches have found: correction history, the table's
    /// bounds, and beta when a node is pruned.
    pub(super) adjusts_estimates: bool,

    // Reverse futility pruning: a node whose estimate is so far above beta is not searched.
    /// The margin at any depth, in value.
    futility_base: Value,
    /// What each ply of depth adds to it, in value.
    futility_per_ply: Value,
    /// What facing a three adds to it, in value.
    futility_when_facing: Value,
    /// What each 128 of doubt adds to it, in sixteenths of the margin without a three.
    futility_per_doubt: i32,

    // Razoring: a node whose estimate is so far below alpha is searched only for a win by fours.
    /// The margin at any depth, in value.
    razoring_base: Value,
    /// What each ply of depth adds to it, in value.
    razoring_per_ply: Value,

    /// Internal iterative reduction: what a node loses without a move from the table, in depth.
    no_table_move_reduction: i32,
    /// The least depth of such a node.
    no_table_move_depth: i32,
    /// What a node of more than two plies loses with each move that raises alpha, in depth.
    new_best_reduction: i32,

    // Late-move pruning: moves beyond a number, or beyond a gap in priority, are not searched.
    /// The number at any depth, in sixteenths of a move.
    move_count_base: i32,
    /// What each ply of depth adds to it, in sixteenths of a move.
    move_count_per_ply: i32,
    /// The gap at any depth, in priority.
    priority_gap_base: i32,
    /// What each ply of depth adds to it, in priority.
    priority_gap_per_ply: i32,

    // Late-move reductions: a later move is first searched less deeply.
    /// The depth that is taken off for each 16 of log2(move number) × log2(plies + 1).
    reduction_per_log_product: i32,
    /// The gap in priority that takes off one unit of depth.
    priority_gap_per_reduction: i32,
    /// The depth that is taken off where the first move was expected to cut off.
    cut_node_reduction: i32,
    /// The depth that is taken off for each 256 by which the estimate is below alpha.
    reduction_per_deficit: i32,
    /// The depth that is given back on the principal variation.
    pv_reduction_relief: i32,
    /// So many root moves are never pruned.
    pub(super) always_tried: usize,
}

pub(super) const fn for_network(uses_network: bool) -> &'static Selectivity {
    if uses_network { &NETWORK } else { &CLASSICAL }
}

/// The numbered levels are tuned to these.
pub(super) const CLASSICAL: Selectivity = Selectivity {
    defence_cost: 8,
    four_cost: 13,
    three_cost: 16,
    pv_cost: 0,
    depth_per_doubt: 0,
    table_slack: 0,
    history_priority: 1024,
    history_per_ply: 150,
    tries_all_fours_in_renju: true,
    adjusts_estimates: false,
    futility_base: 35,
    futility_per_ply: 78,
    futility_when_facing: 100,
    futility_per_doubt: 0,
    razoring_base: 170,
    razoring_per_ply: 250,
    no_table_move_reduction: 8,
    no_table_move_depth: 3 * PLY,
    new_best_reduction: 0,
    move_count_base: 52,
    move_count_per_ply: 50,
    priority_gap_base: 2800,
    priority_gap_per_ply: 600,
    reduction_per_log_product: 64,
    priority_gap_per_reduction: 128,
    cut_node_reduction: 0,
    reduction_per_deficit: 0,
    pv_reduction_relief: 8,
    always_tried: 12,
};

/// `train search` in `tools` tunes these.
pub const NETWORK: Selectivity = Selectivity {
    defence_cost: 6,
    four_cost: 10,
    three_cost: 14,
    pv_cost: 2,
    depth_per_doubt: 6,
    table_slack: 5,
    history_priority: 1400,
    history_per_ply: 340,
    tries_all_fours_in_renju: false,
    adjusts_estimates: true,
    futility_base: 48,
    futility_per_ply: 48,
    futility_when_facing: 190,
    futility_per_doubt: 9,
    razoring_base: 125,
    razoring_per_ply: 190,
    no_table_move_reduction: 11,
    no_table_move_depth: 24,
    new_best_reduction: 8,
    move_count_base: 42,
    move_count_per_ply: 37,
    priority_gap_base: 2500,
    priority_gap_per_ply: 740,
    reduction_per_log_product: 25,
    priority_gap_per_reduction: 120,
    cut_node_reduction: 4,
    reduction_per_deficit: 12,
    pv_reduction_relief: 7,
    always_tried: 6,
};

impl Selectivity {
    /// The settings that can be tuned, by name.
    #[cfg(feature = "internals")]
    pub fn settings(&mut self) -> impl Iterator<Item = (&str, &mut i32)> {
        macro_rules! named {
            ($($name:ident)*) => { [$((stringify!($name), &mut self.$name)),*].into_iter() };
        }
        named! {
            defence_cost four_cost three_cost pv_cost depth_per_doubt table_slack history_priority
            history_per_ply futility_base futility_per_ply futility_when_facing futility_per_doubt
            razoring_base razoring_per_ply no_table_move_reduction no_table_move_depth
            new_best_reduction move_count_base move_count_per_ply priority_gap_base
            priority_gap_per_ply reduction_per_log_product priority_gap_per_reduction
            cut_node_reduction reduction_per_deficit pv_reduction_relief
        }
    }

    pub(super) fn depth_in_doubt(&self, depth: i32, evaluation: Evaluation) -> i32 {
        depth + evaluation.doubt() * self.depth_per_doubt / 128
    }

    pub(super) fn reverse_futility_margin(
        &self,
        depth: i32,
        facing: Facing,
        evaluation: Evaluation,
    ) -> Value {
        if depth <= 0 {
            return 0;
        }
        let margin = self.futility_base + self.futility_per_ply * depth / PLY;
        margin
            + margin * evaluation.doubt() * self.futility_per_doubt / (128 * 16)
            + i32::from(facing != Facing::Nothing) * self.futility_when_facing
    }

    pub(super) fn razoring_margin(&self, depth: i32) -> Value {
        self.razoring_base + self.razoring_per_ply * depth / PLY
    }
}

/// What decides how a move is extended, reduced or pruned.
#[derive(Clone, Copy, Debug)]
pub(super) struct MoveContext {
    pub(super) settings: &'static Selectivity,
    /// The depth left before the move.
    pub(super) depth: i32,
    pub(super) facing: Facing,
    /// Whether the position lies on the principal variation.
    pub(super) is_pv: bool,
    /// Whether its first move is expected to cut off, as at every other ply in a null window.
    pub(super) is_cut_node: bool,
    /// How far the estimate is below alpha.
    pub(super) deficit: Value,
    /// How many moves were tried before it.
    pub(super) tried: i32,
    /// How far its priority is below the highest.
    pub(super) priority_gap: i32,
}

impl MoveContext {
    /// The context of a position's first move.
    pub(super) fn first(
        settings: &'static Selectivity,
        depth: i32,
        facing: Facing,
        window: Window,
        has_table_move: bool,
    ) -> Self {
        let mut first = Self {
            settings,
            depth,
            facing,
            is_pv: !window.is_null(),
            is_cut_node: false,
            deficit: 0,
            tried: 0,
            priority_gap: 0,
        };
        if first.is_selective() {
            let is_unguided = !has_table_move && depth >= settings.no_table_move_depth;
            first.depth -= i32::from(is_unguided) * settings.no_table_move_reduction
                + i32::from(first.is_pv) * settings.pv_cost;
        }
        first
    }

    /// A move has raised alpha, so the later ones are less likely to.
    pub(super) fn note_new_best(&mut self) {
        if self.is_selective() && self.depth > 2 * PLY {
            self.depth -= self.settings.new_best_reduction;
        }
    }

    /// What a cut-off adds to the move's history.
    pub(super) fn history_bonus(self) -> i32 {
        self.depth * self.settings.history_per_ply / PLY
    }

    pub(super) fn is_selective(self) -> bool {
        self.depth != EXHAUSTIVE && self.facing != Facing::Four
    }

    /// Whether late-move pruning skips this move and all later ones.
    pub(super) fn is_pruned(self) -> bool {
        let settings = self.settings;
        let too_late = self.tried * 16
            >= settings.move_count_base + settings.move_count_per_ply * self.depth / PLY;
        let max_gap = settings.priority_gap_base + settings.priority_gap_per_ply * self.depth / PLY;
        self.is_selective() && (too_late || self.priority_gap > max_gap)
    }

    /// The depth left after a move that makes `threat`.
    pub(super) fn depth_after(self, threat: Threat) -> i32 {
        let settings = self.settings;
        self.depth
            - match (self.facing, threat) {
                _ if !self.is_selective() => 0,
                (_, Threat::Four | Threat::FourThree) => settings.four_cost,
                (Facing::Three, _) => settings.defence_cost,
                (_, Threat::Three | Threat::DoubleThree) => settings.three_cost,
                _ => PLY,
            }
    }

    /// How much less deeply the move is searched until it beats alpha.
    pub(super) fn late_move_reduction(self) -> i32 {
        if !self.is_selective() {
            return 0;
        }
        let settings = self.settings;
        let log_product = log2(self.tried + 1) * log2(self.depth / PLY + 1);
        let late = log_product * settings.reduction_per_log_product / (16 * 16 * 16);
        let poor = self.priority_gap / settings.priority_gap_per_reduction;
        let hopeless = self.deficit.clamp(-256, 512) * settings.reduction_per_deficit / 256
            + i32::from(self.is_cut_node) * settings.cut_node_reduction;
        (late + poor + hopeless - i32::from(self.is_pv) * settings.pv_reduction_relief).max(0)
    }
}

/// Sixteen times the binary logarithm, straight between powers of two.
fn log2(number: i32) -> i32 {
    let whole = number.max(1).ilog2();
    16 * (whole as i32 - 1) + ((16 * number.max(1)) >> whole)
}

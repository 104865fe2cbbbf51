//! The state of a running search, and its table.

use alloc::vec::Vec;

use super::history::History;
use super::kind::WinKind;
use super::status::{Goal, Numbers, Status};
use super::weights::Weights;
use crate::ai::engine::{
    moves::ScoredMove,
    point::{Point, Side},
    position::Position,
};
use crate::ai::search::{Budget, Table};

/// A multiple of it goes into each key, so that each attacker and kind has its own entries.
const KEY_SALT: u64 = 0xA409_3822_299F_31D1;

/// A move that is not yet solved.
#[derive(Clone, Copy)]
pub(super) struct Child {
    /// `None` stands for the reserve.
    pub(super) point: Option<Point>,
    pub(super) numbers: Numbers,
    pub(super) source: Source,
}

/// Where the numbers of a child come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Prior,
    Table,
    /// Its search has just handed them back.
    Search,
}

/// One call's search.
pub(super) struct Searcher<'a> {
    pub(super) position: Position<'a>,
    pub(super) attacker: Side,
    /// The kind that is being looked for. Each has its own weights, and its own keys in the table.
    pub(super) kind: WinKind,
    /// The fitted weights of each kind, and those in use.
    pub(super) fitted: &'a [Weights; 3],
    pub(super) weights: Weights,
    /// How often the search by fours has begun anew.
    pub(super) restarts: u64,
    pub(super) table: &'a mut Table,
    pub(super) budget: Budget<'a>,
    pub(super) history: History,
    /// The unsolved moves of all nodes on the current line, end to end.
    pub(super) children: Vec<Child>,
    /// Spares each node an allocation.
    pub(super) scratch: Vec<ScoredMove>,
    /// The most bytes that writing a proof may take.
    pub(super) proof_bytes: usize,
}

impl Searcher<'_> {
    /// Goes on with this kind of win and its weights, which are perturbed after a restart.
    pub(super) fn switch_to(&mut self, kind: WinKind) {
        (self.kind, self.weights) = (kind, self.fitted[kind as usize].clone());
        if self.restart_id() > 0 {
            self.weights.perturb(self.restarts);
        }
    }

    /// Marks proof numbers in the table, so that a restart does not use those of an earlier one.
    fn restart_id(&self) -> u8 {
        u8::from(self.kind == WinKind::Fours) * (self.restarts % 128) as u8
    }

    pub(super) fn is_attacking(&self) -> bool {
        self.position.mover() == self.attacker
    }

    /// Runs `task` on the position after a move.
    pub(super) fn after<T>(&mut self, point: Point, task: impl FnOnce(&mut Self) -> T) -> T {
        self.position.play(point);
        let result = task(self);
        self.position.undo();
        result
    }

    pub(super) fn after_pass<T>(&mut self, task: impl FnOnce(&mut Self) -> T) -> T {
        self.position.pass_turn();
        let result = task(self);
        self.position.pass_turn();
        result
    }

    pub(super) fn key(&self) -> u64 {
        self.position.key() ^ KEY_SALT.wrapping_mul(2 * self.kind as u64 + self.attacker as u64)
    }

    /// The key after a move, or after a pass.
    pub(super) fn key_after(&self, point: Option<Point>) -> u64 {
        self.key() ^ self.position.key_change(point)
    }

    #[inline]
    pub(super) fn probe(&self, key: u64, goal: Goal) -> Option<Status> {
        Status::unpack(self.table.get(key)?, goal, self.restart_id())
    }

    /// Remembers what so many nodes have found out about a position.
    pub(super) fn store(&mut self, key: u64, goal: Goal, status: Status, nodes: u64) {
        self.table
            .put(key, status.pack(goal, nodes, self.restart_id()));
    }
}

//! The alpha-beta walk of the game tree.

use alloc::{sync::Arc, vec::Vec};
use core::mem;

use crate::{
    ai::search::{
        Bound, Budget, Control, Coverage, EXHAUSTIVE, Entry, PLY, Pass, Stopped, Table, Value,
        Window, may_claim_full_board,
        value::{self, MAX_ESTIMATE, UNPROVEN, WIN},
    },
    game::{Game, Player},
    hash::mix,
};

type Evaluation<G> = dyn Fn(&G, Player) -> i32 + Send + Sync;

/// Fills an empty list with the moves worth searching, the most promising first.
pub(in crate::ai) type Candidates<G> = fn(&G, &mut Vec<<G as Game>::Move>) -> Coverage;

/// What the search knows of a game beyond its rules.
#[derive(Clone)]
pub(super) struct Heuristics<G: Game> {
    pub(super) evaluate: Arc<Evaluation<G>>,
    pub(super) candidates: Candidates<G>,
    /// Whether the player to move has to answer a threat, with one of few candidates.
    pub(super) is_threatened: fn(&G) -> bool,
}

/// What a search found a position to be worth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    /// With a mate distance that is counted from the root.
    pub(super) value: Value,
    /// Whether no evaluation and no partial list of moves went into it, so that a deeper search
    /// would find the same.
    pub(super) is_final: bool,
}

impl Found {
    const fn estimate(value: Value) -> Self {
        let is_final = false;
        Self { value, is_final }
    }

    const fn certain(value: Value) -> Self {
        let is_final = true;
        Self { value, is_final }
    }

    const fn negated_if(mut self, condition: bool) -> Self {
        if condition {
            self.value = -self.value;
        }
        self
    }
}

/// A position whose moves are being tried, and the frame in which it is suspended.
#[derive(Clone)]
pub(super) struct Node<M> {
    moves: Vec<M>,
    /// The place of the table's move, which is tried first.
    first: usize,
    tried: usize,
    /// How the next move is being searched.
    pass: Pass,
    coverage: Coverage,
    /// Whether its moves answer a threat, and so use up no depth.
    is_forced: bool,
    best: Found,
    best_at: usize,
    /// The best line from here, the last move first.
    line: Vec<M>,
}

/// One call's search. There are two sides: the player at the root, and everybody else.
pub(super) struct AlphaBeta<'a, G: Game> {
    pub(super) game: G,
    pub(super) control: Control<'a, Node<G::Move>>,
    pub(super) heuristics: &'a Heuristics<G>,
    /// The principal variation of the node that was last searched, the last move first.
    pub(super) line: Vec<G::Move>,
    /// The one side, for whom positions are evaluated.
    pub(super) root_player: Player,
    /// No line is played further, extensions included.
    pub(super) max_depth: u32,
    ply: i32,
    table: &'a mut Table,
    /// Lists that deeper nodes are done with, so that a node does not allocate.
    spare_lists: Vec<Vec<G::Move>>,
}

impl<'a, G: Game> AlphaBeta<'a, G> {
    pub(super) fn new(
        game: &G,
        heuristics: &'a Heuristics<G>,
        table: &'a mut Table,
        budget: Budget<'a>,
        max_depth: u32,
    ) -> Self {
        Self {
            game: game.clone(),
            control: Control::new(budget),
            heuristics,
            line: Vec::new(),
            root_player: game.to_move(),
            max_depth,
            ply: 0,
            table,
            spare_lists: Vec::new(),
        }
    }

    /// What a move is worth to the side that plays it, looking `depth` plies beyond it.
    pub(super) fn search_move(
        &mut self,
        mv: G::Move,
        depth: u32,
        window: Window,
    ) -> Result<Found, Stopped> {
        let side = self.root_side_moves();
        self.line.clear();
        if self.game.play(mv).is_err() {
            // Only a faulty list of candidates gets here. Any legal move is better.
            return Ok(Found::estimate(-WIN));
        }
        self.ply += 1;
        let flips = self.root_side_moves() != side;
        let found = self.search(depth, if flips { window.flipped() } else { window });
        self.ply -= 1;
        self.game.undo();
        Ok(found?.negated_if(flips))
    }

    /// What the position is worth to the side to move. Outside the window that is only a bound.
    fn search(&mut self, depth: u32, window: Window) -> Result<Found, Stopped> {
        if let Some(found) = self.outcome() {
            self.control.budget.spend()?;
            return Ok(found);
        }
        if self.ply as u32 >= self.max_depth
            || depth == 0 && !(self.heuristics.is_threatened)(&self.game)
        {
            self.control.budget.spend()?;
            let value = (self.heuristics.evaluate)(&self.game, self.root_player);
            let found = Found::estimate(value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE));
            return Ok(found.negated_if(!self.root_side_moves()));
        }
        let (key, horizon) = (self.key(), self.game.history_horizon());
        let mut node = match self.control.resume() {
            Some(node) => node,
            None => {
                let entry = self.table.get(key);
                let usable = entry.filter(|entry| holds_within(horizon, entry));
                if let Some(found) = usable.and_then(|entry| self.cut_off(entry, depth, window)) {
                    return Ok(found);
                }
                self.control.budget.spend()?;
                self.open(entry.and_then(|entry| entry.best))
            }
        };
        if self.search_moves(&mut node, depth, window).is_err() {
            return Err(self.control.suspend(node));
        }
        let entry = Entry {
            value: value::delayed(node.best.value, -self.ply),
            bound: window.bound_of(node.best.value),
            depth: match node.best.is_final && horizon.is_none() {
                true => EXHAUSTIVE,
                false => depth as i32 * PLY,
            },
            best: node.best_at.try_into().ok(),
        };
        if holds_within(horizon, &entry) {
            self.table.put(key, entry);
        }
        Ok(self.close(node))
    }

    /// The entry's value, if that makes it needless to search again.
    ///
    /// One within the window never does, as the line that it stands for is not in the table.
    fn cut_off(&self, entry: Entry, depth: u32, window: Window) -> Option<Found> {
        let found = Found {
            value: value::delayed(entry.value, self.ply),
            is_final: entry.depth == EXHAUSTIVE,
        };
        let bound = window.bound_of(found.value);
        let decides = bound != Bound::Exact && [bound, Bound::Exact].contains(&entry.bound);
        (decides && entry.depth >= depth as i32 * PLY).then_some(found)
    }

    fn open(&mut self, table_move: Option<u16>) -> Node<G::Move> {
        let mut moves = self.spare_lists.pop().unwrap_or_default();
        let coverage = (self.heuristics.candidates)(&self.game, &mut moves);
        let best = match coverage {
            Coverage::Complete if may_claim_full_board(&self.game) => Found::certain(0),
            Coverage::Complete => Found::certain(-WIN),
            // A move that was left out might save the game, so no loss is proven here.
            Coverage::Partial => Found::estimate(value::delayed(-UNPROVEN, self.ply)),
        };
        let first = table_move.map(usize::from).filter(|&at| at < moves.len());
        Node {
            moves,
            first: first.unwrap_or(0),
            tried: 0,
            pass: Pass::FullWindow,
            coverage,
            is_forced: coverage == Coverage::Complete
                && (self.heuristics.is_threatened)(&self.game),
            best,
            best_at: first.unwrap_or(0),
            line: self.spare_lists.pop().unwrap_or_default(),
        }
    }

    fn close(&mut self, mut node: Node<G::Move>) -> Found {
        mem::swap(&mut self.line, &mut node.line);
        for mut list in [node.line, node.moves] {
            list.clear();
            self.spare_lists.push(list);
        }
        node.best
    }

    /// Tries the table's move and then the others, until one is good enough.
    fn search_moves(
        &mut self,
        node: &mut Node<G::Move>,
        depth: u32,
        window: Window,
    ) -> Result<(), Stopped> {
        // Nothing beats a win at once.
        let enough = window.beta.min(value::win_in(self.ply + 1));
        while node.tried < node.moves.len() && node.best.value < enough {
            let at = match node.tried {
                0 => node.first,
                tried => tried - usize::from(tried <= node.first),
            };
            let found = self.search_passes(node, at, depth, window.above(node.best.value))?;
            if found.value > node.best.value || node.tried == 0 {
                mem::swap(&mut self.line, &mut node.line);
                node.line.push(node.moves[at]);
                node.best_at = at;
            }
            node.tried += 1;
            node.best = Found {
                value: found.value.max(node.best.value),
                is_final: found.is_final && (node.best.is_final || found.value >= enough),
            };
        }
        Ok(())
    }

    /// Searches one move. Where the list is a guess anyway, a later one gets the full depth and
    /// window only if it beats alpha (principal variation search with late-move reductions).
    fn search_passes(
        &mut self,
        node: &mut Node<G::Move>,
        at: usize,
        depth: u32,
        window: Window,
    ) -> Result<Found, Stopped> {
        let depth = depth.saturating_sub((!node.is_forced).into());
        let reduction = ((node.tried as u32 + 1).ilog2()).min(depth / 2) as i32;
        loop {
            let (asked, less) = node.pass.narrow(window, reduction);
            let found = self.search_move(node.moves[at], depth - less as u32, asked)?;
            let next = node.pass.next(window, found.value, less > 0);
            node.pass = next.unwrap_or(Pass::first(node.coverage == Coverage::Complete));
            if next.is_none() {
                return Ok(found);
            }
        }
    }

    fn outcome(&self) -> Option<Found> {
        let value = match self.game.outcome()?.winner() {
            Some(winner) if winner == self.root_player => value::win_in(self.ply),
            Some(_) => value::loss_in(self.ply),
            None => 0,
        };
        Some(Found::certain(value).negated_if(!self.root_side_moves()))
    }

    fn root_side_moves(&self) -> bool {
        self.game.to_move() == self.root_player
    }

    /// Values depend on who is at the root, so that is part of the key. The mixing spreads a
    /// game's keys over the table even if they are plain small numbers.
    fn key(&self) -> u64 {
        mix(mix(self.game.key()) ^ u64::from(self.root_player.number()))
    }
}

/// Whether all that an entry says happens before the [history](Game::history_horizon) of the game
/// can end it. Only then is it true of the position however that came about.
fn holds_within(horizon: Option<u32>, entry: &Entry) -> bool {
    let plies = value::mate_distance(entry.value).unwrap_or(0);
    horizon.is_none_or(|horizon| plies.max((entry.depth / PLY) as u32) < horizon)
}

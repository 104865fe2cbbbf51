//! The simulations of one game, each of which pauses at its leaf.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use super::{
    choice::Choice,
    gumbel::Halving,
    noise,
    puct::{Node, ROOT, Tree, softmax},
    settings::Settings,
};
use crate::{
    ai::mcts::tree::Proof,
    ai::search::{outcome_after, position_id, rewind},
    game::{Game, Player},
    hash::mix,
    learning::{Learnable, value_of},
    rng::Rng,
};

/// The default concentration of the root's noise, summed over its moves.
const TOTAL_ALPHA: f32 = 10.0;

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "G: serde::Serialize, G::Move: serde::Serialize",
        deserialize = "G: serde::Deserialize<'de>, G::Move: serde::Deserialize<'de>"
    ))
)]
pub(super) struct Searcher<G: Game> {
    /// At the leaf while it waits, and otherwise at the root.
    pub(super) game: G,
    /// The moves played before the root.
    ply: usize,
    /// There once the search is finished.
    pub(super) choice: Option<Choice<G::Move>>,
    pub(super) tree: Tree,
    /// Most leaves are visited once, so their children wait for a second visit. Until then the
    /// network's logits are kept here, in a tenth of the room.
    pub(super) logits: Vec<f32>,
    /// The nodes from the root to the leaf while it waits, and otherwise none.
    pub(super) path: Vec<usize>,
    /// Room to shuffle actions in, which is much quicker than shuffling their nodes.
    #[cfg_attr(feature = "serde", serde(skip))]
    actions: Vec<u32>,
    pub(super) simulations_left: u32,
    pub(super) halving: Halving,
    /// A counter in place of a generator's state, so that a save does not depend on that.
    seed: u64,
}

impl<G: Learnable> Searcher<G> {
    pub(super) fn new(game: G, settings: &Settings, seed: u64) -> Self {
        Self {
            game,
            ply: 0,
            choice: None,
            tree: Tree::new(settings.memory),
            logits: Vec::new(),
            path: Vec::new(),
            actions: Vec::new(),
            simulations_left: 0,
            halving: Halving::default(),
            seed,
        }
    }

    pub(super) fn is_waiting(&self) -> bool {
        !self.path.is_empty()
    }

    /// Begins to search a game, and goes to its first leaf.
    pub(super) fn start(&mut self, game: &G, settings: &Settings) {
        let history = rewind(&mut game.clone());
        let is_reusable = self.choice.take().is_some() && settings.reuse;
        let since = history.get(self.ply..).filter(|_| is_reusable);
        let known =
            since.and_then(|since| since.iter().try_fold(ROOT, |at, &mv| self.follow(at, mv)));
        let known = known.filter(|_| position_id(&self.game) == position_id(game));
        self.game.clone_from(game);
        self.ply = history.len();
        self.begin(known, settings);
    }

    /// Plays a legal move at the root, and begins to search the position after it.
    pub(super) fn play_on(&mut self, mv: G::Move, settings: &Settings) {
        let known = self.follow(ROOT, mv).filter(|_| settings.reuse);
        self.ply = self.ply.saturating_add(1);
        self.begin(known, settings);
    }

    /// Plays a move, and gives its node.
    fn follow(&mut self, at: usize, mv: G::Move) -> Option<usize> {
        let is_move =
            |&child: &usize| self.game.move_of(self.tree.nodes[child].mv as usize).ok() == Some(mv);
        let child = self.tree.nodes[at].children().find(is_move);
        self.game.play(mv).ok().and(child)
    }

    /// Goes on below a `known` node if the network has seen it. The root itself does not serve, as its
    /// priors have noise in them. In a new tree the first leaf is the position itself.
    fn begin(&mut self, known: Option<usize>, settings: &Settings) {
        let has_priors =
            |at| (self.tree.children(at).first()).is_some_and(|it| it.stats.prior > 0.0);
        let known = known.filter(|&at| at != ROOT && has_priors(at));
        self.simulations_left = settings.simulations;
        self.path.clear();
        if let Some(at) = known {
            self.keep(at);
            self.prepare_root(settings);
            self.advance(settings);
        } else if self.game.outcome().is_none() {
            self.tree.restart(0, self.game.legal_move_count());
            self.logits.clear();
            self.expand_and_prove(ROOT);
            self.path.push(ROOT);
        }
    }

    fn next_rng(&mut self) -> Rng {
        self.seed = self.seed.wrapping_add(1);
        Rng::new(mix(self.seed))
    }

    /// Makes a node the root, and frees all that is not below it.
    fn keep(&mut self, at: usize) {
        self.tree.keep(at);
        let (actions, mut kept) = (self.game.action_count(), 0);
        // In the order of the store, so that each moves down over what is no longer needed.
        let nodes = self.tree.nodes.iter_mut();
        let mut ends = Vec::from_iter(nodes.filter_map(|node| node.stats.logits_end.as_mut()));
        ends.sort_unstable();
        for end in ends {
            let old_end = end.get() as usize;
            self.logits.copy_within(old_end - actions..old_end, kept);
            kept += actions;
            *end = NonZeroU32::new(kept as u32).unwrap_or(*end);
        }
        self.logits.truncate(kept);
    }

    /// Finishes the simulation that waits, and goes to the next leaf.
    pub(super) fn answer(&mut self, logits: &[f32], values: &[f32], settings: &Settings) {
        let (players, viewer) = (self.game.players(), self.game.to_move());
        let leaf = self.path[self.path.len() - 1];
        if !self.tree.nodes[leaf].children().is_empty() {
            self.tree.set_priors(leaf, logits);
        } else if self.has_room(size_of_val(logits)) {
            // JSON has no infinity.
            (self.logits).extend(logits.iter().map(|logit| logit.max(f32::MIN)));
            self.tree.nodes[leaf].stats.logits_end = NonZeroU32::new(self.logits.len() as u32);
        }
        self.backpropagate(|player| {
            let seats_on = match player.index().checked_sub(viewer.index()) {
                Some(seats_on) => seats_on,
                None => player.index() + players - viewer.index(),
            };
            values.get(seats_on).copied().unwrap_or(-values[0])
        });
        if leaf == ROOT {
            self.prepare_root(settings);
        }
        self.advance(settings);
    }

    fn prepare_root(&mut self, settings: &Settings) {
        let rng = &mut self.next_rng();
        if let Some(moves) = settings.gumbel {
            let temperature = settings.temperature_at(self.ply);
            let simulations = self.simulations_left as usize;
            (self.halving).begin(&self.tree, moves, simulations, temperature, rng);
        } else if settings.noise > 0.0 {
            let children = self.tree.nodes[ROOT].children();
            let alpha = (settings.noise_alpha).unwrap_or(TOTAL_ALPHA / children.len() as f32);
            let draws = (children.clone()).map(|_| noise::log_gamma(rng, alpha));
            let mut noise = Vec::from_iter(draws);
            softmax(&mut noise, |it| it);
            for (child, noise) in self.tree.nodes[children].iter_mut().zip(noise) {
                child.stats.prior += settings.noise * (noise - child.stats.prior);
            }
            self.tree.order(ROOT);
        }
    }

    /// Runs simulations until one needs the network, or the search is finished.
    fn advance(&mut self, settings: &Settings) {
        while self.simulations_left > 0 && self.tree.settled(ROOT, self.game.players()).is_none() {
            let leaf = self.descend(settings);
            let Some(proof) = self.tree.nodes[leaf].proof else {
                return;
            };
            self.backpropagate(|player| value_of(proof.winner, player));
        }
        let temperature = settings.temperature_at(self.ply);
        let rng = &mut self.next_rng();
        let halving = settings.gumbel.map(|_| &mut self.halving);
        self.choice = Choice::new(&self.tree, &self.game, halving, temperature, rng);
    }

    /// Plays down to a node that is proven or new to the network.
    fn descend(&mut self, settings: &Settings) -> usize {
        self.path.push(ROOT);
        let mut at = match settings.gumbel {
            Some(_) => self.halving.select(&self.tree),
            None => self.tree.select(ROOT, settings.exploration),
        };
        loop {
            let node = &self.tree.nodes[at];
            self.path.push(at);
            // The tree holds only legal moves.
            let _ = self
                .game
                .move_of(node.mv as usize)
                .map(|mv| self.game.play(mv));
            if node.proof.is_some() {
                return at;
            }
            if node.children().is_empty() && !self.reach_leaf(at) {
                return at;
            }
            at = self.tree.select(at, settings.exploration);
        }
    }

    /// Grows the tree at a node without children, and says whether the simulation goes on below it.
    fn reach_leaf(&mut self, at: usize) -> bool {
        if let Some(outcome) = self.game.outcome() {
            self.tree.nodes[at].proof = Some(Proof::from(outcome));
            return false;
        }
        let logits_end = self.tree.nodes[at].stats.logits_end;
        let is_due = logits_end.is_some() || self.game.is_end_in_reach();
        if !is_due || !self.has_room(self.game.legal_move_count() * size_of::<Node>()) {
            return false;
        }
        let Some(end) = logits_end else {
            // A win at once must not wait for a second visit.
            self.expand_and_prove(at);
            return false;
        };
        let (first, end) = (self.push_children(), end.get() as usize);
        self.tree.adopt(at, first, |_| None);
        (self.tree).set_priors(at, &self.logits[end - self.game.action_count()..end]);
        self.tree.nodes[at].stats.logits_end = None;
        true
    }

    fn has_room(&self, bytes: usize) -> bool {
        let used = size_of_val(&self.tree.nodes[..]) + size_of_val(&self.logits[..]);
        used + bytes <= self.tree.bytes.min(u32::MAX as usize)
    }

    fn expand_and_prove(&mut self, at: usize) {
        let (first, game) = (self.push_children(), &mut self.game);
        (self.tree).adopt(at, first, |action| {
            outcome_after(game, game.move_of(action as usize).ok()?)
        });
        self.tree.try_to_prove(at, game.players());
    }

    /// Appends the present position's moves, in random order so that ties favour no side.
    fn push_children(&mut self) -> usize {
        self.actions.clear();
        let actions = self
            .game
            .legal_moves()
            .map(|mv| self.game.action_of(mv) as u32);
        self.actions.extend(actions);
        self.next_rng().shuffle(&mut self.actions);
        (self.tree).push_children(self.actions.iter().copied(), self.game.to_move())
    }

    /// Tells the nodes passed what the leaf is worth to each player, and takes their moves back.
    fn backpropagate(&mut self, value_for: impl Fn(Player) -> f32) {
        let mut is_child_proven = false;
        while let Some(at) = self.path.pop() {
            let node = &mut self.tree.nodes[at];
            let weight = node.visit(value_for(node.mover));
            let mean = &mut node.stats.next_mean;
            *mean += weight * (value_for(self.game.to_move()) - *mean);
            if is_child_proven {
                self.tree.try_to_prove(at, self.game.players());
            }
            is_child_proven = self.tree.nodes[at].proof.is_some();
            if at != ROOT {
                self.game.undo();
            }
        }
        self.simulations_left -= 1;
    }
}

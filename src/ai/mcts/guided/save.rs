//! Saving a search with its trees. Loading walks each tree with its game, so that no data can make
//! the search fail.

use alloc::{vec, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::self_play::{Log, SelfPlay};
use super::{puct::ROOT, search::GuidedSearch, searcher::Searcher, settings::Settings};
use crate::learning::{BatchError, Learnable, have_same_rules};
use crate::save::Version;

#[derive(Serialize, Deserialize)]
#[serde(rename = "GuidedSearch", deny_unknown_fields)]
struct SavedSearch<G, Searchers> {
    version: Version<1>,
    template: G,
    settings: Settings,
    searchers: Searchers,
}

impl<G: Learnable<Move: Serialize> + Serialize> Serialize for GuidedSearch<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedSearch {
            version: Version(1),
            template: &self.template,
            settings: self.settings,
            searchers: &self.searchers,
        };
        saved.serialize(serializer)
    }
}

impl<'de, G: Learnable<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de>
    for GuidedSearch<G>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedSearch::<G, Vec<Searcher<G>>>::deserialize(deserializer)?;
        let mut search =
            Self::for_game(saved.template, saved.settings).map_err(D::Error::custom)?;
        let fits = |it: &Searcher<G>| {
            have_same_rules(&it.game, &search.template) && it.is_sound(&saved.settings)
        };
        if !saved.searchers.iter().all(fits) {
            return Err(D::Error::custom("a tree does not fit its game"));
        }
        search.searchers = saved.searchers;
        search.list_waiting();
        Ok(search)
    }
}

impl<G: Learnable<Move: Serialize> + Serialize> Serialize for SelfPlay<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.search, &self.log).serialize(serializer)
    }
}

impl<'de, G: Learnable<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de>
    for SelfPlay<G>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (search, log): (GuidedSearch<G>, Log<G>) = Deserialize::deserialize(deserializer)?;
        let games = log.running.len();
        BatchError::check_starts(&log.starts, games).map_err(D::Error::custom)?;
        let fits = have_same_rules(&log.starts[0], &search.template)
            && [search.searchers.len(), search.leaves().len()] == [games; 2];
        fits.then_some(Self { search, log })
            .ok_or_else(|| D::Error::custom("the games do not fit the search"))
    }
}

impl<G: Learnable> Searcher<G> {
    fn is_sound(&self, settings: &Settings) -> bool {
        let (nodes, path) = (&self.tree.nodes, &self.path);
        if path.is_empty() {
            // Only a tree that has led to a choice is used again.
            return self.choice.is_none() || self.has_sound_tree(self.game.clone());
        }
        let mut root = self.game.clone();
        let is_below = |pair: &[usize]| nodes[pair[0]].children().contains(&pair[1]);
        let undoes =
            |&at: &usize| root.undo().map(|mv| root.action_of(mv)) == Some(nodes[at].mv as usize);
        self.choice.is_none()
            && self.simulations_left > 0
            && self.game.outcome().is_none()
            && path[0] == ROOT
            && path.iter().all(|&at| at < nodes.len())
            && path.windows(2).all(is_below)
            && path[1..].iter().rev().all(undoes)
            && self.has_sound_tree(root)
            && (settings.gumbel.is_none() || path.len() == 1 || self.halving.fits(&self.tree))
    }

    /// Whether the nodes form a tree whose children are the legal moves, and own their logits.
    fn has_sound_tree(&self, mut game: G) -> bool {
        let (nodes, actions) = (&self.tree.nodes, game.action_count());
        let mut has_owner = vec![false; self.logits.len() / actions];
        let (mut is_seen, mut stack) = (vec![false; nodes.len()], vec![Some(ROOT)]);
        while let Some(next) = stack.pop() {
            let Some(at) = next else {
                game.undo();
                continue;
            };
            let claim =
                |flag: Option<&mut bool>| flag.is_some_and(|it| !core::mem::replace(it, true));
            let owns = |end: usize| {
                end.is_multiple_of(actions) && claim(has_owner.get_mut(end / actions - 1))
            };
            if !claim(is_seen.get_mut(at))
                || !nodes[at]
                    .stats
                    .logits_end
                    .map(|end| end.get() as usize)
                    .is_none_or(owns)
            {
                return false;
            }
            if at != ROOT {
                if nodes.get(nodes[at].children()).is_some_and(<[_]>::is_empty) {
                    continue;
                }
                let _ = game.move_of(nodes[at].mv as usize).map(|mv| game.play(mv));
                stack.push(None);
            }
            let children = nodes.get(nodes[at].children()).unwrap_or_default();
            let mut found = Vec::from_iter(children.iter().map(|child| child.mv as usize));
            let mut legal = Vec::from_iter(game.legal_moves().map(|mv| game.action_of(mv)));
            found.sort_unstable();
            legal.sort_unstable();
            if found.is_empty() || found != legal {
                return false;
            }
            stack.extend(nodes[at].children().map(Some));
        }
        self.logits.len().is_multiple_of(actions)
    }
}

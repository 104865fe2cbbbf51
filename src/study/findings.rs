//! What the computer has found: each node's analysis, and each game's review.
//!
//! Both are kept with names for their moves, so they may as well come from another thread or
//! process.

use alloc::{collections::BTreeMap, string::String};

use super::{Place, Study};
use crate::ai::analysis::{Analysis, Assessment, Query, ReviewedMove, moves_of};
use crate::ai::{Computer, Limits, Playable};
use crate::game::Notation;
use crate::record::NodeId;

pub(super) struct Findings<G: Notation> {
    analyser: Option<Computer<G>>,
    analyses: BTreeMap<Place, Analysis<String>>,
    /// By the index of the game.
    reviews: BTreeMap<usize, KeptReview>,
}

struct KeptReview {
    assessment: Assessment,
    /// The root and the moves of the line that was reviewed, each with its ply.
    plies: BTreeMap<NodeId, usize>,
}

impl<G: Notation> Default for Findings<G> {
    fn default() -> Self {
        Self {
            analyser: None,
            analyses: BTreeMap::new(),
            reviews: BTreeMap::new(),
        }
    }
}

impl<G: Notation + Playable> Study<G> {
    /// Searches so many best lines of the position with the game's strongest search, and gives the
    /// deepest [analysis](Self::analysis) of it so far. Calls with small limits add up.
    pub fn analyse(&mut self, lines: usize, limits: &Limits) -> &Analysis<String> {
        let game = self.cursor.game();
        let analyser = self
            .findings
            .analyser
            .get_or_insert_with(|| game.analyser());
        let analysis = analyser.analyse(game, &Query::lines(lines), limits);
        self.keep_analysis(self.place(), analysis.named(game))
    }
}

impl<G: Notation> Study<G> {
    /// The best lines that have been found at the place (feature `ai`).
    pub fn analysis(&self) -> Option<&Analysis<String>> {
        self.findings.analyses.get(&self.place())
    }

    /// Takes in an analysis that was made elsewhere, unless the study has a deeper one of that
    /// place with as many lines. It gives the one that it keeps.
    pub fn keep_analysis(&mut self, place: Place, new: Analysis<String>) -> &Analysis<String> {
        let kept = self
            .findings
            .analyses
            .entry(place)
            .or_insert(Analysis::empty());
        if new.is_finished || new.depth >= kept.depth || new.lines.len() > kept.lines.len() {
            *kept = new;
        }
        kept
    }

    /// The review of the present game, as far as it has come.
    pub fn assessment(&self) -> Option<&Assessment> {
        Some(&self.findings.reviews.get(&self.index)?.assessment)
    }

    /// Takes in a review of the game with this index, in place of any other. It says whether it
    /// did: the moves must be those of that game's main line.
    pub fn keep_assessment(&mut self, game: usize, assessment: Assessment) -> bool {
        let Some(tree) = self.trees().nth(game) else {
            return false;
        };
        let fitting = (1..).zip(moves_of(tree)).filter(|&(ply, node)| {
            let reviewed = assessment.move_at(ply);
            reviewed.is_some_and(|it| it.played.moves.first() == node.move_name().as_ref())
        });
        let fits = fitting.count() == assessment.moves().len();
        let nodes = [tree.root()].into_iter().chain(moves_of(tree));
        let plies = nodes.map(|node| node.id()).zip(0..).collect();
        if fits {
            (self.findings.reviews).insert(game, KeptReview { assessment, plies });
        }
        fits
    }

    /// What the review says of a node's move.
    pub fn reviewed_move(&self, node: NodeId) -> Option<&ReviewedMove<String>> {
        let review = self.findings.reviews.get(&self.index)?;
        review.assessment.move_at(*review.plies.get(&node)?)
    }

    /// The place in the review's graph: the last ply that the way here shares with its line.
    pub fn reviewed_ply(&self) -> Option<usize> {
        let plies = &self.findings.reviews.get(&self.index)?.plies;
        let mut way = self.line[..=self.cursor.depth()].iter().rev();
        way.find_map(|node| plies.get(node).copied())
    }

    /// Goes to a place in the review's graph, and says whether its move is still there.
    pub fn go_to_reviewed(&mut self, ply: usize) -> bool {
        let review = self.findings.reviews.get(&self.index);
        let node = review.and_then(|it| it.plies.iter().find(|&(_, &at)| at == ply));
        let Some((&node, _)) = node else {
            return false;
        };
        self.line.clear();
        self.go_to(node)
    }

    /// Writes the review into the present game as one edit: each side's accuracy, a comment on each
    /// move, and for each fault its sign and the better line as a variation.
    ///
    /// What an earlier review wrote goes. A person's comments, signs and variations stay.
    pub fn annotate(&mut self) {
        let Some(assessment) = self.assessment().cloned() else {
            return;
        };
        let way = self.line[..=self.cursor.depth()].to_vec();
        self.edit(|cursor| {
            assessment.write_into(cursor);
            // The place may have been in a variation of the earlier review.
            way.iter().rfind(|&&node| cursor.go_to(node));
        });
    }
}

#[cfg(feature = "serde")]
impl<G: Notation> Study<G> {
    /// Each review with its game, and the route to what is left of its line.
    pub(super) fn reviews(
        &self,
    ) -> impl Iterator<Item = (usize, alloc::vec::Vec<usize>, &Assessment)> {
        self.findings.reviews.iter().filter_map(|(&game, kept)| {
            let tree = self.trees().nth(game)?;
            let nodes = (kept.plies.iter()).filter_map(|(&id, ply)| Some((ply, tree.node(id)?)));
            let (_, last) = nodes.max_by_key(|it| it.0)?;
            Some((game, super::line::route_to(last), &kept.assessment))
        })
    }

    pub(super) fn restore_review(
        &mut self,
        game: usize,
        route: &[usize],
        assessment: Assessment,
    ) -> Option<()> {
        let last = super::line::end_of(route, self.trees().nth(game)?)?;
        let counted = (last.ancestry()).filter(|it| it.player().is_some() || it.parent().is_none());
        let nodes = alloc::vec::Vec::from_iter(counted.map(|it| it.id()));
        let plies = nodes.into_iter().rev().zip(0..).collect();
        (self.findings.reviews).insert(game, KeptReview { assessment, plies });
        Some(())
    }
}

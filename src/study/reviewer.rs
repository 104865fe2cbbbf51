//! A review that is under way.

use core::fmt;

use super::Study;
use crate::ai::analysis::{Assessment, Review};
use crate::ai::{Computer, Limits, Playable};
use crate::game::Notation;

/// The review of a study's main line while it is made (feature `ai`).
///
/// It borrows nothing, so it can go to another thread while the study is edited.
///
/// ```
/// use reihe::study::Study;
///
/// let mut study = Study::read("", "b2 b3 a1", Some(reihe::Rules::tic_tac_toe()))?;
/// let mut reviewer = study.reviewer();
/// while reviewer.step() {
///     println!("{} moves to go", reviewer.remaining());
/// }
/// study.keep_assessment(0, reviewer.assessment());
/// assert_eq!(study.assessment().unwrap().conclusion(), "Move 2 decided the game.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reviewer<G: Notation> {
    review: Review<G>,
    search: Computer<G>,
    limits: Limits,
}

impl<G: Notation + Playable> Study<G> {
    /// Begins a review of the present game's main line.
    pub fn reviewer(&mut self) -> Reviewer<G> {
        let place = self.place().node;
        let review = Review::of_main_line(&mut self.cursor);
        let (search, nodes) = (self.game().analyser(), self.game().review_nodes());
        self.cursor.go_to(place);
        Reviewer {
            review,
            search,
            limits: Limits::none().nodes(nodes),
        }
    }

    /// Reviews the present game in one go, [keeps](Self::keep_assessment) the result and
    /// [annotates](Self::annotate) the game with it.
    pub fn review(&mut self) -> Assessment {
        let mut reviewer = self.reviewer();
        while reviewer.step() {}
        let assessment = reviewer.assessment();
        self.keep_assessment(self.index, assessment.clone());
        self.annotate();
        assessment
    }
}

impl<G: Notation> Reviewer<G> {
    /// Gives each move these limits, in place of the game's [own](Playable::review_nodes). With a
    /// limit on time, the result depends on the machine.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Judges by this search, in place of the game's [strongest](Playable::analyser).
    #[must_use]
    pub fn with_search(self, search: Computer<G>) -> Self {
        Self { search, ..self }
    }

    /// Judges the moves from this number on. Otherwise it leaves out an opening procedure's five
    /// stones, and those that a tournament has laid out.
    #[must_use]
    pub fn from_ply(mut self, first: usize) -> Self {
        self.review.begin_at(first);
        self
    }

    /// Thinks for an eighth of what one move gets, and says whether any work is left.
    pub fn step(&mut self) -> bool {
        self.review.step(&mut *self.search, &self.limits)
    }

    /// How many moves have no verdict yet.
    pub fn remaining(&self) -> usize {
        self.review.remaining()
    }

    /// What has been found so far.
    pub fn assessment(&self) -> Assessment {
        self.review.named()
    }
}

impl<G: Notation> fmt::Debug for Reviewer<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reviewer")
            .field("review", &self.review)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}

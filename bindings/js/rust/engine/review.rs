//! The review of a game or a record.

use reihe::{AnyGame, record::Tree, study::Reviewer, study::Study};
use reihe_js::{Failure, Fields, Result, ReviewView, to_json};

use super::{Work, game, slices::Slices};

/// What a step of a [`Reviewer`] gets of a move's limits.
const STEP_SHARE: f64 = 1.0 / 8.0;

pub struct Reviewing {
    reviewer: Option<Reviewer<AnyGame>>,
    /// Its limits are for each move, if it has any.
    order: Fields,
}

/// Of the order's record, or else of its game.
pub fn study(order: &Fields) -> Result<Study> {
    match order.text("record") {
        Some(text) => Study::read("", &text, None).map_err(Failure::with("invalid_record")),
        None => Ok(Study::new(Tree::from(&game(order)?))),
    }
}

pub fn review(order: &Fields) -> Result<Reviewing> {
    let mut reviewer = study(order)?.reviewer();
    if let Some(first) = order.integer("fromPly") {
        reviewer = reviewer.from_ply(first);
    }
    let (reviewer, order) = (Some(reviewer), order.clone());
    Ok(Reviewing { reviewer, order })
}

impl Work for Reviewing {
    fn step(&mut self) -> Result<bool> {
        let is_given = |limit| self.order.number(limit).is_some();
        if ["nodes", "depth", "timeMs"].into_iter().any(is_given) {
            let limits = Slices::with_time_share(&self.order, STEP_SHARE).rest();
            self.reviewer = self.reviewer.take().map(|it| it.with_limits(limits));
        }
        Ok(!self.reviewer.as_mut().is_some_and(Reviewer::step))
    }

    fn result(&self) -> Result<String> {
        let assessment = self.reviewer.as_ref().map(Reviewer::assessment);
        Ok(to_json(&assessment.as_ref().map(ReviewView::from)))
    }
}

//! The review of a game, a move in each step.

use reihe::ai::{Computer, analysis::Review};
use reihe::chess::{Chess, pgn};
use reihe::record::{Cursor, Tree};
use reihe::tournament::Opening;
use reihe::{Game, Gomoku, Player};
use serde::Serialize;

use super::{Job, Work, lines::LineView, saved, slices::Slices};
use crate::{Fields, Result, Translate, load, record, to_json};

/// No opening procedure places more stones.
const OPENING_STONES: usize = 5;

/// A game whose review can be written into its record.
pub trait Annotate: Translate {
    type Record;

    /// A saved record, its game as far as that is legal, and how many moves are not to be judged.
    fn open(save: &str) -> Result<(Self::Record, Self, usize)>;

    /// The save of the record with the review in it.
    fn annotate(record: &Self::Record, review: &Review<Self>) -> Result<String>;
}

impl Annotate for Gomoku {
    type Record = Tree;

    fn open(save: &str) -> Result<(Tree, Self, usize)> {
        let tree = record::load_tree(save)?;
        let mut cursor = Cursor::new(tree.clone());
        let mut played = 0;
        // After a pass or a foul the history begins anew.
        while cursor.forward() {
            if cursor.game().history().len() < played {
                cursor.back();
                break;
            }
            played = cursor.game().history().len();
        }
        let has_opening = tree.opening().is_some_and(|it| it != Opening::Free);
        let skipped = if has_opening { OPENING_STONES } else { 0 };
        Ok((tree, cursor.game().clone(), skipped))
    }

    fn annotate(tree: &Tree, review: &Review<Self>) -> Result<String> {
        record::save_tree(&review.annotate(tree.clone()))
    }
}

impl Annotate for Chess {
    type Record = pgn::Record;

    fn open(save: &str) -> Result<(pgn::Record, Self, usize)> {
        let record = record::load_pgn(save)?;
        let mut game = Self::from_position(record.start().clone());
        // Old games run past today's automatic draws.
        _ = record.moves().iter().try_for_each(|&mv| game.play(mv));
        Ok((record, game, 0))
    }

    fn annotate(record: &pgn::Record, review: &Review<Self>) -> Result<String> {
        Ok(review.annotate(record.clone()).to_string())
    }
}

/// The review of a game or a record.
pub fn review<G: Annotate>(order: &Fields) -> Result<Job> {
    let (record, game, skipped): (_, G, _) = match order.text("task").as_deref() {
        Some("reviewRecord") => G::open(&saved(order)).map(|it| (Some(it.0), it.1, it.2))?,
        _ => (None, load(&saved(order))?, 0),
    };
    Ok(Job(Box::new(Reviewing {
        review: Review::new(&game),
        search: game.analyser(),
        game,
        record,
        skipped: order
            .integer("fromPly")
            .map_or(skipped, |ply: usize| ply.saturating_sub(1)),
        order: order.clone(),
    })))
}

struct Reviewing<G: Annotate> {
    game: G,
    record: Option<G::Record>,
    review: Review<G>,
    search: Computer<G>,
    skipped: usize,
    /// Its limits are for each move.
    order: Fields,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReviewView {
    moves: Vec<MoveView>,
    remaining: usize,
    deciding_ply: Option<usize>,
    graph: Vec<PointView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    annotated: Option<String>,
}

#[derive(Serialize)]
struct MoveView {
    ply: usize,
    player: Player,
    played: LineView,
    best: LineView,
    verdict: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PointView {
    ply: usize,
    win_probability: f64,
}

impl<G: Annotate> Reviewing<G> {
    fn remaining(&self) -> usize {
        self.review.remaining().saturating_sub(self.skipped)
    }
}

impl<G: Annotate> Work for Reviewing<G> {
    fn step(&mut self) -> Result<bool> {
        if self.remaining() > 0 {
            (self.review).advance(&mut *self.search, &Slices::start(&self.order).rest());
        }
        Ok(self.remaining() == 0)
    }

    fn result(&self) -> Result<String> {
        let review = &self.review;
        let moves = review.moves().iter().map(|it| MoveView {
            ply: it.ply,
            player: it.player,
            played: LineView::new(&self.game, &it.played),
            best: LineView::new(&self.game, &it.best),
            verdict: it.verdict.to_string().replace(' ', "_"),
        });
        let graph = review.win_probabilities(Player::FIRST).into_iter();
        let graph = graph.map(|(ply, chance)| PointView {
            ply,
            win_probability: chance.into(),
        });
        let record = self.record.as_ref().filter(|_| self.remaining() == 0);
        Ok(to_json(&ReviewView {
            moves: moves.collect(),
            remaining: self.remaining(),
            deciding_ply: review.deciding_move().map(|it| it.ply),
            graph: graph.collect(),
            annotated: record.map(|it| G::annotate(it, review)).transpose()?,
        }))
    }
}

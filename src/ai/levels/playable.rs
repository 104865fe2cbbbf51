//! What a game tells the computer players, and the levels that any game gets from that.

use alloc::{boxed::Box, vec::Vec};

use super::{
    computer::Computer,
    ladder::{Family, Skill, Skills, level_player},
};
use crate::{
    ai::{
        minimax::Minimax,
        search::{Coverage, wins_at_once},
    },
    game::{Game, Level, Player},
};

/// The levels of a game of one's own: sight, lines, temperature and nodes.
const SKILLS: Skills = [
    Skill::RANDOM,
    Skill::new((3, 3), 1, 1, 100_000),
    Skill::best(1_000_000),
    Skill::new((0, 3), 8, 800, 200),
    Skill::new((1, 3), 7, 400, 400),
    Skill::new((1, 4), 6, 200, 800),
    Skill::new((2, 4), 5, 100, 1_500),
    Skill::new((2, 5), 4, 50, 3_000),
    Skill::new((3, 6), 3, 25, 6_000),
    Skill::new((4, 8), 3, 10, 15_000),
    Skill::new((6, 12), 2, 5, 40_000),
    Skill::new((8, 20), 2, 2, 100_000),
    Skill::best(300_000),
];

pub(super) const REVIEW_NODES: u64 = 160_000;

/// A [`Game`] that has computer players.
///
/// Every method has a default, so `impl Playable for MyGame {}` is enough to begin with. A game
/// that is too long to search to its end also wants [`evaluate`](Playable::evaluate).
///
/// ```
/// use reihe::{Cell, Gomoku, Level, ai::{Limits, Playable}};
///
/// let mut game = Gomoku::new(3, 3, 3, 2)?;
/// game.setze(0, 0)?;
/// let mut hard = game.computer(Level::Hard, 42);
/// let report = hard.search(&game, &Limits::none()).expect("the game is running");
/// assert_eq!(report.best, Cell::new(1, 1), "all else loses");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Playable: Game<Move: Send + Sync> + 'static {
    /// A guess at how well `player` stands in a running game: 0 is level, and more is better.
    /// Values are cut off at ±1,000,000. A win probability takes 256 to mean odds of e to 1.
    fn evaluate(&self, player: Player) -> i32 {
        let _ = player;
        0
    }

    /// Fills the empty list with the legal moves worth searching, the most promising first.
    ///
    /// A running game must give at least one. By default it gives all.
    fn candidate_moves(&self, moves: &mut Vec<Self::Move>) -> Coverage {
        moves.extend(self.legal_moves());
        Coverage::Complete
    }

    /// The computer player of a level.
    ///
    /// It has a budget of nodes for each position, which the limits of a search can only tighten
    /// or spread over several calls, so the same seed gives the same moves on every machine. By
    /// default it searches with [`Minimax`].
    fn computer(&self, level: Level, seed: u64) -> Computer<Self> {
        level_player(OwnGames, level, seed)
    }

    /// The strongest search for this game, for [analysis](crate::ai::analysis).
    ///
    /// Unlike a level it has no budget, so only its limits or a proof end it. By default it is
    /// [`Minimax`].
    fn analyser(&self) -> Computer<Self> {
        Box::new(Minimax::new(0))
    }

    /// The nodes that a [study's review](crate::study::Reviewer) gives each move of a game that has
    /// come this far: about what the analyser visits in a quarter of a second.
    fn review_nodes(&self) -> u64 {
        REVIEW_NODES
    }
}

struct OwnGames;

impl<G: Playable> Family<G> for OwnGames {
    fn skill(&self, _: &G, level: Level) -> Skill {
        SKILLS[level as usize]
    }

    fn search(&mut self, _: &G, _: Level, seed: u64) -> Computer<G> {
        Box::new(Minimax::new(seed))
    }

    fn root_filter(&self, game: &G, is_alert: bool) -> Option<Vec<G::Move>> {
        try_replies(game, is_alert)
    }
}

impl<G: Playable> Minimax<G> {
    /// A search with the game's own evaluation and candidate moves. The seed varies the choice
    /// among equal moves.
    pub fn new(seed: u64) -> Self {
        Self::with_evaluation(seed, G::evaluate).candidates(G::candidate_moves)
    }
}

/// The [root move filter](Family::root_filter) of any game: it plays each candidate and each reply.
pub(super) fn try_replies<G: Playable>(game: &G, is_alert: bool) -> Option<Vec<G::Move>> {
    let (mut game, mut moves) = (game.clone(), Vec::new());
    game.candidate_moves(&mut moves);
    if is_alert {
        if let Some(win) = winning_move(&mut game) {
            return Some([win].into());
        }
        let mut safe = moves.clone();
        safe.retain(|&mv| is_safe(&mut game, mv));
        if !safe.is_empty() {
            moves = safe;
        }
    }
    (1..game.legal_move_count())
        .contains(&moves.len())
        .then_some(moves)
}

fn winning_move<G: Playable>(game: &mut G) -> Option<G::Move> {
    let mut moves = Vec::new();
    game.candidate_moves(&mut moves);
    moves.into_iter().find(|&mv| wins_at_once(game, mv))
}

/// Whether the move is legal, gives the game no winner and allows no win in one.
fn is_safe<G: Playable>(game: &mut G, mv: G::Move) -> bool {
    let mover = game.to_move();
    if game.play(mv).is_err() {
        return false;
    }
    let is_safe = match game.outcome() {
        Some(outcome) => outcome.winner().is_none(),
        None => game.to_move() == mover || winning_move(game).is_none(),
    };
    game.undo();
    is_safe
}

//! The levels of chess, and what minimax knows of it.

use alloc::{boxed::Box, vec::Vec};
use core::cmp::Reverse;

use super::{
    computer::Computer,
    ladder::{Family, Skill, Skills, level_player},
    playable::{Playable, try_replies},
};
use crate::{
    ai::{
        chess::{self, ChessEngine},
        search::Coverage,
    },
    chess::{Chess, Move},
    game::{Game, Level, Player},
    sort,
};

/// Sight, lines, temperature and nodes.
const SKILLS: Skills = [
    Skill::RANDOM,
    Skill::new((3, 3), 3, 40, 3_000),
    Skill::best(1_000_000),
    Skill::new((0, 2), 8, 190, 600),
    Skill::new((0, 2), 7, 130, 700),
    Skill::new((0, 3), 6, 95, 800),
    Skill::new((1, 3), 5, 88, 1_000),
    Skill::new((2, 4), 4, 58, 1_400),
    Skill::new((3, 5), 3, 32, 1_900),
    Skill::new((4, 8), 2, 19, 2_500),
    Skill::best(2_800),
    Skill::best(5_600),
    Skill::best(12_000),
];
/// For so many moves every numbered level varies its play.
const OPENING_MOVES: u32 = 4;
/// From this level up, nothing is left to chance in mating a bare king.
const MATING_LEVEL: usize = 5;

struct ChessFamily;

impl Family<Chess> for ChessFamily {
    fn skill(&self, game: &Chess, level: Level) -> Skill {
        let (position, skill) = (game.position(), SKILLS[level as usize]);
        let is_bare = position.pieces(position.to_move().next(2)).count() == 1;
        match level.number() {
            Some(MATING_LEVEL..) if is_bare => Skill::best(skill.nodes.max(5_000)),
            Some(_) if position.move_number() <= OPENING_MOVES => skill.varied(25),
            _ => skill,
        }
    }

    fn search(&mut self, _: &Chess, _: Level, seed: u64) -> Computer<Chess> {
        Box::new(ChessEngine::new(seed))
    }

    fn root_filter(&self, game: &Chess, is_alert: bool) -> Option<Vec<Move>> {
        try_replies(game, is_alert)
    }
}

impl Playable for Chess {
    /// The [`ChessEngine`]'s evaluation.
    fn evaluate(&self, player: Player) -> i32 {
        chess::evaluate(self, player)
    }

    /// All legal moves: promotions first, and then the captures of the most valuable pieces.
    fn candidate_moves(&self, moves: &mut Vec<Move>) -> Coverage {
        moves.extend(self.legal_moves());
        let captured = |mv| self.position().captured_by(mv).map(|piece| piece.kind);
        sort::by_key(moves, |&mv| Reverse((mv.promotion, captured(mv))));
        Coverage::Complete
    }

    /// Every level searches with the [`ChessEngine`].
    fn computer(&self, level: Level, seed: u64) -> Computer<Self> {
        level_player(ChessFamily, level, seed)
    }

    fn analyser(&self) -> Computer<Self> {
        Box::new(ChessEngine::new(0))
    }
}

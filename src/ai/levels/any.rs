//! The levels of a game that is chosen at run time: those of the game inside.

use alloc::{boxed::Box, string::String, vec::Vec};

use super::{computer::Computer, playable::Playable};
#[cfg(feature = "chess")]
use crate::chess::Chess;
use crate::{
    ai::search::{Analysis, Coverage, Limits, Query, Report, Score, Search},
    any::{AnyGame, AnyMove, with_inner},
    game::{Level, Player},
    gomoku::Gomoku,
    tournament::Contest,
};

impl Playable for AnyGame {
    fn evaluate(&self, player: Player) -> i32 {
        with_inner!(self, game => game.evaluate(player))
    }

    fn candidate_moves(&self, moves: &mut Vec<AnyMove>) -> Coverage {
        with_inner!(self, game => {
            let mut own = Vec::new();
            let coverage = game.candidate_moves(&mut own);
            moves.extend(own.into_iter().map(AnyMove::from));
            coverage
        })
    }

    /// It plays whichever game it is later handed.
    fn computer(&self, level: Level, seed: u64) -> Computer<Self> {
        Box::new(ByKind::new(Role::Player(level, seed)))
    }

    /// It analyses whichever game it is later handed.
    fn analyser(&self) -> Computer<Self> {
        Box::new(ByKind::new(Role::Analyser))
    }

    fn review_nodes(&self) -> u64 {
        with_inner!(self, game => game.review_nodes())
    }
}

impl AnyGame {
    /// An [analyser](Playable::analyser) that leaves row games under this game's rules to a search
    /// made for them, such as the [`Solver`](crate::ai::Solver).
    pub fn analyser_with(&self, rows: Computer<Gomoku>) -> Computer<Self> {
        Box::new(ByKind {
            name: self.name(),
            rows: Some(rows),
            ..ByKind::new(Role::Analyser)
        })
    }
}

#[derive(Clone, Copy)]
enum Role {
    Player(Level, u64),
    Analyser,
}

impl Role {
    fn search_for<G: Playable>(self, game: &G) -> Computer<G> {
        match self {
            Self::Player(level, seed) => game.computer(level, seed),
            Self::Analyser => game.analyser(),
        }
    }
}

/// The search of each kind of game, made when it is first needed.
struct ByKind {
    role: Role,
    /// The name of the game that the searches were made for.
    name: String,
    rows: Option<Computer<Gomoku>>,
    contest: Option<Computer<Contest>>,
    #[cfg(feature = "chess")]
    chess: Option<Computer<Chess>>,
}

impl ByKind {
    fn new(role: Role) -> Self {
        Self {
            role,
            name: String::new(),
            rows: None,
            contest: None,
            #[cfg(feature = "chess")]
            chess: None,
        }
    }

    /// Drops a search that was made for other rules.
    fn prepare(&mut self, game: &AnyGame) -> Role {
        let name = game.name();
        if name != self.name {
            *self = Self::new(self.role);
            self.name = name;
        }
        self.role
    }
}

/// Evaluates `$body` with the game inside and its search.
macro_rules! with_search {
    ($this:ident, $game:ident, $search:ident => $body:expr) => {{
        let role = $this.prepare($game);
        match $game {
            AnyGame::Rows($game) => {
                let $search = $this.rows.get_or_insert_with(|| role.search_for($game));
                $body
            }
            AnyGame::Contest($game) => {
                let $search = $this.contest.get_or_insert_with(|| role.search_for($game));
                $body
            }
            #[cfg(feature = "chess")]
            AnyGame::Chess($game) => {
                let $search = $this.chess.get_or_insert_with(|| role.search_for($game));
                $body
            }
        }
    }};
}

impl Search<AnyGame> for ByKind {
    fn search(&mut self, game: &AnyGame, limits: &Limits) -> Option<Report<AnyMove>> {
        with_search!(self, game, search => {
            Some(search.search(game, limits)?.translate(AnyMove::from))
        })
    }

    fn score_moves(&mut self, game: &AnyGame, limits: &Limits) -> Vec<(AnyMove, Score)> {
        with_search!(self, game, search => {
            let scores = search.score_moves(game, limits).into_iter();
            scores.map(|(mv, score)| (mv.into(), score)).collect()
        })
    }

    fn analyse(
        &mut self,
        game: &AnyGame,
        query: &Query<AnyMove>,
        limits: &Limits,
    ) -> Analysis<AnyMove> {
        with_search!(self, game, search => {
            let query = query.translate(|mv| mv.try_into().ok());
            search.analyse(game, &query, limits).translate(AnyMove::from)
        })
    }
}

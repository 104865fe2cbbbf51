//! The levels: one player that errs as a person does, on any search.
//!
//! In each position it draws how far it sees, has a fresh search find the best few lines to that
//! depth, and draws one of them by a softmax. What is proven beyond its sight it overlooks. A
//! family of games says in a table how much of each a level has.

use alloc::{boxed::Box, vec::Vec};

use super::computer::{Budgeted, Computer};
use crate::{
    ai::{
        random::Random,
        search::{
            Analysis, Budget, Limits, Line, Query, Report, Score, Search, Task, position_id,
            value::MAX_ESTIMATE,
        },
    },
    game::{Game, Level},
    hash::mix,
    rng::Rng,
};

/// No depth limit.
pub(super) const FAR: u32 = u32::MAX;
/// The plies that it takes to see a win in one, and the opponent's.
const REPLY: u32 = 2;
/// The steps of the random number that chooses a line.
const RESOLUTION: usize = 1 << 20;

/// A row for each level: Easy, Medium and Hard, and then 1 to 10.
pub(super) type Skills = [Skill; 13];

/// One level of one family.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// The range of its depth in plies. It takes the greater of two uniform draws.
    pub(super) sight: (u32, u32),
    /// How many moves it weighs. With none it plays at random.
    pub(super) lines: usize,
    /// A move that is worse by so much, on the search's scale, is played e times less often.
    pub(super) temperature: i32,
    pub(super) nodes: u64,
}

impl Skill {
    pub(super) const RANDOM: Self = Self::new((0, 0), 0, 1, 0);

    pub(super) const fn new(sight: (u32, u32), lines: usize, temperature: i32, nodes: u64) -> Self {
        Self {
            sight,
            lines,
            temperature,
            nodes,
        }
    }

    /// The best move that so many nodes find.
    pub(super) const fn best(nodes: u64) -> Self {
        Self::new((FAR, FAR), 1, 1, nodes)
    }

    /// With a choice among four moves at least, as the numbered levels have in an opening.
    pub(super) fn varied(self, temperature: i32) -> Self {
        Self {
            lines: self.lines.max(4),
            temperature: self.temperature.max(temperature),
            ..self
        }
    }
}

/// What the levels must know of a family of games.
pub(super) trait Family<G: Game>: Send + Sync + 'static {
    fn skill(&self, game: &G, level: Level) -> Skill;

    /// A search that has seen no position.
    fn search(&mut self, game: &G, level: Level, seed: u64) -> Computer<G>;

    /// The root move filter: the only moves to weigh, unless that is all. For an alert player these
    /// are a win in one, or else the moves that leave the opponent none.
    fn root_filter(&self, game: &G, is_alert: bool) -> Option<Vec<G::Move>>;
}

pub(super) fn level_player<G: Game<Move: Send + Sync> + 'static>(
    family: impl Family<G>,
    level: Level,
    seed: u64,
) -> Computer<G> {
    Box::new(LevelPlayer {
        family: Box::new(family),
        level,
        seed,
        turn: None,
    })
}

struct LevelPlayer<G: Game> {
    family: Box<dyn Family<G>>,
    level: Level,
    seed: u64,
    turn: Option<Turn<G>>,
}

/// The work on the latest task. None of it outlasts that, so a used player moves as a new one does.
struct Turn<G: Game> {
    task: Task,
    search: Budgeted<G>,
    /// The lines that the level chooses from.
    query: Query<G::Move>,
}

/// A level's random choices in one position. They depend only on that and the seed, so that every
/// slice of a search gets the same.
struct Sampled {
    skill: Skill,
    depth: u32,
    /// The depth, or more for a level that never overlooks a win or a loss in one.
    sight: u32,
    seed: u64,
    rng: Rng,
}

impl<G: Game + 'static> LevelPlayer<G> {
    fn sample(&self, game: &G) -> Sampled {
        let seed = mix(self.seed) ^ position_id(game);
        let (skill, mut rng) = (self.family.skill(game, self.level), Rng::new(seed));
        let (least, most) = skill.sight;
        let mut draw = || least + rng.below((most - least) as usize + 1) as u32;
        let depth = draw().max(draw());
        let sight = match self.level {
            Level::Easy | Level::One | Level::Two => depth,
            _ => depth.max(REPLY),
        };
        Sampled {
            skill,
            depth,
            sight,
            seed,
            rng,
        }
    }

    /// The turn for this task, and what is left of the limits once it is set up. `None` if the game
    /// is over.
    fn turn(
        &mut self,
        game: &G,
        sampled: &Sampled,
        limits: &Limits,
    ) -> Option<(&mut Turn<G>, Limits)> {
        if game.outcome().is_some() {
            return None;
        }
        let (task, clock, skill) = (
            Task::new(game, limits),
            Budget::start(limits, 1),
            sampled.skill,
        );
        self.turn.take_if(|it| it.task != task || skill.lines == 0);
        let turn = self.turn.get_or_insert_with(|| {
            let (search, moves): (Computer<G>, _) = match (skill.lines, self.level) {
                (0, _) => (Box::new(Random::new(sampled.seed)), None),
                // Only a search of all moves can prove a draw or a loss.
                (_, Level::Hard) => (self.family.search(game, self.level, self.seed), None),
                _ => (
                    self.family.search(game, self.level, self.seed),
                    self.family.root_filter(game, sampled.sight >= REPLY),
                ),
            };
            let query = Query::lines(skill.lines);
            Turn {
                task,
                search: Budgeted::new(search, skill.nodes),
                query: moves.into_iter().fold(query, Query::only),
            }
        });
        Some((turn, clock.rest_of_time()))
    }
}

impl<G: Game> Turn<G> {
    /// The analysis of the one line that is played.
    fn choose(&mut self, game: &G, mut sampled: Sampled, limits: &Limits) -> Analysis<G::Move> {
        let mut analysis = self.search.analyse(game, &self.query, limits);
        let temperature = sampled.skill.temperature;
        let chosen = draw_line(
            &analysis.lines,
            sampled.sight,
            temperature,
            &mut sampled.rng,
        );
        analysis.lines = Vec::from_iter(chosen.cloned());
        analysis
    }
}

impl<G: Game + 'static> Search<G> for LevelPlayer<G> {
    fn search(&mut self, game: &G, limits: &Limits) -> Option<Report<G::Move>> {
        let sampled = self.sample(game);
        let (turn, limits) = self.turn(game, &sampled, &limits.clone().depth(sampled.depth))?;
        if turn.query.is_best_move() {
            return turn.search.search(game, &limits);
        }
        let mut report = turn.choose(game, sampled, &limits).into_report()?;
        // One move proves nothing less than a win.
        report.score = match report.score {
            Score::Draw => Score::Estimate(0),
            Score::Loss { .. } => Score::Estimate(-MAX_ESTIMATE),
            score => score,
        };
        Some(report)
    }

    fn score_moves(&mut self, game: &G, limits: &Limits) -> Vec<(G::Move, Score)> {
        let turn = self.turn(game, &self.sample(game), limits);
        turn.map_or_else(Vec::new, |(it, limits)| {
            it.search.score_moves(game, &limits)
        })
    }

    /// Asked for one line, it gives the one that it would play.
    fn analyse(&mut self, game: &G, query: &Query<G::Move>, limits: &Limits) -> Analysis<G::Move> {
        let sampled = self.sample(game);
        let depth = if query.is_best_move() {
            sampled.depth
        } else {
            FAR
        };
        match self.turn(game, &sampled, &limits.clone().depth(depth)) {
            None => Analysis::empty(),
            Some((turn, limits)) if query.is_best_move() => turn.choose(game, sampled, &limits),
            Some((turn, limits)) => turn.search.analyse(game, query, &limits),
        }
    }
}

/// Draws one of the lines, which come best first, by what they seem to be worth.
fn draw_line<'a, M>(
    lines: &'a [Line<M>],
    sight: u32,
    temperature: i32,
    rng: &mut Rng,
) -> Option<&'a Line<M>> {
    let estimate = |line: &Line<M>| match line.score {
        Score::Estimate(value) => Some(value),
        Score::Draw => Some(0),
        _ => None,
    };
    // A move whose win or loss is out of sight looks as good as any.
    let ordinary = lines.iter().find_map(estimate).unwrap_or(0);
    let seems = |line: &Line<M>| match line.score {
        Score::Win { plies } | Score::Loss { plies } if plies <= sight => line.score,
        _ => Score::Estimate(estimate(line).unwrap_or(ordinary)),
    };
    let best = lines.iter().map(seems).max()?;
    let odds = |line| match (seems(line), best) {
        (Score::Estimate(own), Score::Estimate(best)) => {
            libm::expf((own - best) as f32 / temperature.max(1) as f32)
        }
        // Of moves that lose alike the first is a block, if any is.
        (own, best) => f32::from(own == best && !matches!(own, Score::Loss { .. })),
    };
    let mut rest =
        lines.iter().map(odds).sum::<f32>() * rng.below(RESOLUTION) as f32 / RESOLUTION as f32;
    let drawn = lines.iter().find(|line| {
        rest -= odds(line);
        rest < 0.0
    });
    drawn.or(lines.first())
}

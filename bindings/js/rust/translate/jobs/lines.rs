//! The best move and the best lines.

use reihe::ai::analysis::{Analysis, Line, Query};
use reihe::ai::{Computer, Limits, Report, Score};
use reihe::play::Match;
use reihe::{Game, Level};
use serde::Serialize;

use super::{Job, Work, saved, slices::Slices};
use crate::{Failure, Fields, Result, Translate, load, to_json};

/// Thinks or analyses, as the order says.
pub fn search<G: Translate>(order: &Fields) -> Result<Job> {
    match order.text("task").as_deref() {
        Some("think") => think::<G>(order),
        Some("thinkInMatch") => think_in_match::<G>(order),
        _ => analyse::<G>(order),
    }
}

/// The move of a level.
fn think<G: Translate>(order: &Fields) -> Result<Job> {
    let game: G = load(&saved(order))?;
    let level = order.named("level")?.unwrap_or(Level::Hard);
    let mut computer = game.computer(level, order.bigint("seed").unwrap_or(0));
    let search = move |game: &G, limits: &Limits| computer.search(game, limits);
    Ok(Thinking::start(order, game, Box::new(search)))
}

/// The move of the seat whose turn it is.
fn think_in_match<G: Translate>(order: &Fields) -> Result<Job> {
    let mut table: Match<G> = load(&saved(order))?;
    let game = table.game().clone();
    if table.status().to_move.is_none() {
        return Err(Failure::new("game_over", "the round is over"));
    }
    let search = move |_: &G, limits: &Limits| table.think(limits);
    Ok(Thinking::start(order, game, Box::new(search)))
}

type Search<G> = dyn FnMut(&G, &Limits) -> Option<Report<<G as Game>::Move>>;

struct Thinking<G: Translate> {
    game: G,
    search: Box<Search<G>>,
    slices: Slices,
    report: Option<Report<G::Move>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReportView {
    best: String,
    score: ScoreView,
    line: Vec<String>,
    nodes: u64,
    is_finished: bool,
}

impl<G: Translate> Thinking<G> {
    fn start(order: &Fields, game: G, search: Box<Search<G>>) -> Job {
        Job(Box::new(Self {
            game,
            search,
            slices: Slices::start(order),
            report: None,
        }))
    }

    fn report(&self) -> Result<&Report<G::Move>> {
        (self.report.as_ref()).ok_or_else(|| match self.game.outcome() {
            Some(_) => Failure::new("game_over", "the game is over"),
            None => Failure::new("not_allowed", "that seat plays by a Rust host's own search"),
        })
    }
}

impl<G: Translate> Work for Thinking<G> {
    fn step(&mut self) -> Result<bool> {
        self.report = (self.search)(&self.game, &self.slices.slice());
        let &Report {
            nodes, is_finished, ..
        } = self.report()?;
        Ok(self.slices.spend(nodes) || is_finished)
    }

    fn result(&self) -> Result<String> {
        let report = self.report()?;
        Ok(to_json(&ReportView {
            best: self.game.move_name(report.best),
            score: report.score.into(),
            line: self.game.move_names(report.line.iter().copied()),
            nodes: self.slices.spent,
            is_finished: report.is_finished,
        }))
    }
}

/// The best lines.
fn analyse<G: Translate>(order: &Fields) -> Result<Job> {
    let game: G = load(&saved(order))?;
    let moves = |names: &[String]| -> Result<Vec<_>> {
        names.iter().map(|name| game.parse_move(name)).collect()
    };
    let mut query = Query::lines(order.integer("lines").unwrap_or(1))
        .except(moves(&order.texts("except").unwrap_or_default())?);
    if let Some(only) = &order.texts("only") {
        query = query.only(moves(only)?);
    }
    Ok(Job(Box::new(Analysing {
        search: game.analyser(),
        game,
        query,
        slices: Slices::start(order),
        analysis: None,
    })))
}

struct Analysing<G: Translate> {
    game: G,
    search: Computer<G>,
    query: Query<G::Move>,
    slices: Slices,
    analysis: Option<Analysis<G::Move>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AnalysisView {
    lines: Vec<LineView>,
    depth: u32,
    nodes: u64,
    is_finished: bool,
}

impl<G: Translate> Work for Analysing<G> {
    fn step(&mut self) -> Result<bool> {
        let analysis = (self.search).analyse(&self.game, &self.query, &self.slices.slice());
        let analysis = self.analysis.insert(analysis);
        Ok(self.slices.spend(analysis.nodes) || analysis.is_finished)
    }

    fn result(&self) -> Result<String> {
        let view = |line| LineView::new(&self.game, line);
        Ok(to_json(&self.analysis.as_ref().map(|it| AnalysisView {
            lines: it.lines.iter().map(view).collect(),
            depth: it.depth,
            nodes: self.slices.spent,
            is_finished: it.is_finished,
        })))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LineView {
    moves: Vec<String>,
    score: ScoreView,
    win_probability: f64,
}

impl LineView {
    pub(super) fn new<G: Translate>(game: &G, line: &Line<G::Move>) -> Self {
        Self {
            moves: game.move_names(line.moves.iter().copied()),
            score: line.score.into(),
            win_probability: line.win_probability.into(),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum ScoreView {
    Win { plies: u32 },
    Draw,
    Loss { plies: u32 },
    Estimate { value: i32 },
}

impl From<Score> for ScoreView {
    fn from(score: Score) -> Self {
        match score {
            Score::Win { plies } => Self::Win { plies },
            Score::Draw => Self::Draw,
            Score::Loss { plies } => Self::Loss { plies },
            Score::Estimate(value) => Self::Estimate { value },
        }
    }
}

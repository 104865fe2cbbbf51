//! `reihe analyse`

use std::io::{self, Write};
use std::{num::NonZeroUsize, process::ExitCode};

use anyhow::{Context, Result, anyhow, bail, ensure};
use reihe::ai::analysis::{Analysis, Query, stream};
use reihe::ai::{Computer, Playable};
use serde_json::json;

use crate::games::{AnyGame, Kind, Start};
use crate::output::{Progress, json_line};
use crate::study::{self, Effort};
use crate::terminal::dialogue::Board;
use crate::terminal::options::{move_texts, play_moves};

const DEFAULT_MILLIS: u64 = 2000;

/// Show the best moves of a position, each with its score and line
///
/// Without --nodes, --time or --depth it thinks for two seconds at most. Scores are for the player
/// to move.
#[derive(clap::Args)]
pub struct Args {
    /// tic-tac-toe, connect-four, freestyle, standard, renju, caro, connect6 or chess
    #[arg(long, default_value = "freestyle", value_parser = Kind::parse)]
    rules: Kind,
    /// The moves that lead to the position, such as "h8 i9"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    request: Request,
}

#[derive(clap::Args)]
struct Request {
    /// How many moves to show
    #[arg(long, value_name = "N", default_value = "3")]
    lines: NonZeroUsize,
    /// Consider only these moves
    #[arg(long, value_name = "MOVES")]
    only: Option<String>,
    /// Leave these moves out
    #[arg(long, value_name = "MOVES")]
    except: Option<String>,
    #[command(flatten)]
    effort: Effort,
    /// Print the result of each depth as it comes, and not only the last
    #[arg(long)]
    stream: bool,
    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let (request, moves) = (self.request, self.moves);
        match self.start.game(self.rules)? {
            AnyGame::Rows(game) => {
                let rules = game.rules();
                let has_digit_columns = rules.has_gravity() && rules.cols() <= 9;
                let moves = if has_digit_columns {
                    spread_digits(&moves)
                } else {
                    moves
                };
                request.answer(game.analyser(), game, &moves)
            }
            AnyGame::Contest(game) => request.answer(game.analyser(), game, &moves),
            AnyGame::Chess(game) => request.answer(game.analyser(), game, &moves),
        }
    }
}

/// Columns are often typed without spaces, as `4453`.
fn spread_digits(moves: &str) -> String {
    match moves.trim().chars().all(|c| c.is_ascii_digit()) {
        true => moves.chars().flat_map(|c| [c, ' ']).collect(),
        false => moves.into(),
    }
}

impl Request {
    fn answer<G: Board>(
        &self,
        mut search: Computer<G>,
        mut game: G,
        moves: &str,
    ) -> Result<ExitCode> {
        play_moves(&mut game, moves)?;
        if let Some(outcome) = game.outcome() {
            bail!("the game is over: {outcome}");
        }
        let mut query = Query::lines(self.lines.get());
        if let Some(text) = &self.only {
            query = query.only(legal_moves(&game, text).context("--only")?);
        }
        if let Some(text) = &self.except {
            query = query.except(legal_moves(&game, text).context("--except")?);
        }

        let limits = self.effort.limits_or(DEFAULT_MILLIS);
        let progress = match self.stream {
            true => Progress::unless_watched(None, "results")?,
            false => Progress::new(None, "results")?,
        };
        let mut last = String::new();
        for analysis in stream(&mut *search, &game, &query, &limits) {
            ensure!(!analysis.lines.is_empty(), "no move is left to analyse");
            last = self.describe(&game, &analysis);
            if self.stream {
                progress.print(&last)?;
            }
            progress.advance();
        }
        let status = progress.finish();
        if !self.stream {
            writeln!(io::stdout(), "{last}")?;
        }
        Ok(status)
    }

    fn describe<G: Board>(&self, game: &G, analysis: &Analysis<G::Move>) -> String {
        let (depth, nodes, lines) = (analysis.depth, analysis.nodes, analysis.lines.iter());
        if self.json {
            return json_line(&json!({
                "lines": Vec::from_iter(lines.map(|line| study::line_json(game, line))),
                "depth": depth,
                "nodes": nodes,
                "finished": analysis.is_finished,
            }));
        }
        let end = if analysis.is_finished {
            ", finished"
        } else {
            ""
        };
        let mut text = format!("Depth {depth}, {nodes} nodes{end}");
        for (number, line) in (1..).zip(lines) {
            let moves = study::names(game, line).join(" ");
            text += &format!("\n{number:>2}. {:<12} {moves}", line);
        }
        text
    }
}

fn legal_moves<G: Board>(game: &G, text: &str) -> Result<Vec<G::Move>> {
    let legal = |text: &str| {
        let mv = game.parse_move(text)?;
        let played = game.clone().play(mv);
        played.map(|()| mv).map_err(|it| anyhow!(game.explain(it)))
    };
    let texts = move_texts::<G>(text).into_iter();
    texts.map(|text| legal(&text).context(text)).collect()
}

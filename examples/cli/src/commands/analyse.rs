//! `reihe analyse`

use std::io::{self, Write};
use std::{num::NonZeroUsize, process::ExitCode, time::Duration};

use anyhow::{Context, Result, ensure};
use reihe::Notation;
use reihe::ai::Playable;
use reihe::ai::analysis::{Analysis, Query, stream};
use serde_json::json;

use crate::effort::Effort;
use crate::games::{Position, Start};
use crate::output::{Progress, json_line};

const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// Show the best moves of a position, each with its score and line
///
/// Without --nodes, --time or --depth it thinks for two seconds at most. Scores are for the player
/// to move.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("origin").args(["file", "opening", "fen"]))]
pub struct Args {
    #[command(flatten)]
    position: Position,
    #[command(flatten)]
    start: Start,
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
        let game = self.position.game(|named| self.start.game(named))?;
        let mut query = Query::lines(self.lines.get());
        if let Some(list) = &self.only {
            query = query.only(game.parse_alternatives(list).context("--only")?);
        }
        if let Some(list) = &self.except {
            query = query.except(game.parse_alternatives(list).context("--except")?);
        }

        let (mut search, limits) = (game.analyser(), self.effort.limits_or(DEFAULT_TIME));
        let progress = match self.stream {
            true => Progress::unless_watched(None, "results")?,
            false => Progress::new(None, "results")?,
        };
        let describe = |analysis: &Analysis<_>| match self.json {
            true => json_line(&json!(analysis.named(&game))),
            false => to_text(&analysis.named(&game)),
        };
        let mut last = None;
        for analysis in stream(&mut *search, &game, &query, &limits) {
            ensure!(!analysis.lines.is_empty(), "no move is left to analyse");
            match self.stream {
                true => progress.print(describe(&analysis))?,
                false => last = Some(analysis),
            }
            progress.advance();
        }
        let status = progress.finish();
        if let Some(analysis) = last {
            writeln!(io::stdout(), "{}", describe(&analysis))?;
        }
        Ok(status)
    }
}

fn to_text(analysis: &Analysis<String>) -> String {
    let end = if analysis.is_finished {
        ", finished"
    } else {
        ""
    };
    let mut text = format!("Depth {}, {} nodes{end}", analysis.depth, analysis.nodes);
    for (number, line) in (1..).zip(&analysis.lines) {
        text += &format!("\n{number:>2}. {line:<12} {}", line.moves.join(" "));
    }
    text
}

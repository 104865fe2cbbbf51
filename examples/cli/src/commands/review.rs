//! `reihe review`

use std::io::{self, Write};
use std::{num::NonZeroUsize, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use reihe::ai::analysis::{Assessment, Verdict};
use reihe::record::Format;
use reihe::study::Study;
use reihe::{AnyGame, Game, Notation, Player};
use serde_json::json;

use crate::effort::Effort;
use crate::games::read_game;
use crate::input::{self, Source};
use crate::output::{Progress, json_line};
use crate::target::Target;
use crate::terminal::exit::report;

/// So many moves of a better line are printed.
const SHOWN_MOVES: usize = 8;

/// Judge each move of a game, and name the one that decided it
///
/// The file has row games in any format that `replay` reads, or chess games in PGN. The limits are
/// for each move; without any, a move gets as many nodes as take about a quarter of a second.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Which game of the file, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
    /// The rules, if the file does not name them, or chess
    #[arg(long)]
    rules: Option<AnyGame>,
    /// The first move to judge [default: the first after any opening]
    #[arg(long, value_name = "N")]
    first: Option<NonZeroUsize>,
    #[command(flatten)]
    effort: Effort,
    /// Write the game with comments and better lines, as SGF or for chess as PGN
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Draw the graph of the win probability
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print the review as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let target = |path: &PathBuf| Target::new(path, &[&self.source.file]);
        let out = self.out.as_ref().map(target).transpose()?;
        let svg = self.svg.as_ref().map(target).transpose()?;
        let name = input::name(&self.source.file);
        let mut study = self.read().context(name.clone())?;
        let review = self.review(&mut study).context(name)?;
        if let Some(mut out) = out {
            study.keep_assessment(0, review.clone());
            study.annotate();
            out.write(annotated(&study)?)?;
            out.finish()?;
        }
        if let Some(mut svg) = svg {
            svg.write(review.to_svg())?;
            svg.finish()?;
        }
        let shown = match self.json {
            true => json_line(&json!(review)),
            false => to_text(&review, study.game()),
        };
        writeln!(io::stdout(), "{shown}")?;
        Ok(ExitCode::SUCCESS)
    }

    fn read(&self) -> Result<Study> {
        let Source { file, encoding } = &self.source;
        let (tree, decoding_error) = read_game(file, self.game, self.rules.as_ref(), *encoding)?;
        // Bytes that do not fit the encoding spoil no move, but must not be written as names.
        if let Some(error) = decoding_error {
            let message = format!("{error}; name the encoding with --encoding");
            ensure!(self.out.is_none(), message);
            report("warning", &message);
        }
        if let Err(error) = tree.position(None) {
            report("warning", &format!("the rules are broken at {error}"));
        }
        let study = Study::new(tree);
        if self.out.is_some() {
            // What cannot be written is refused before the work.
            annotated(&study)?;
        }
        Ok(study)
    }

    fn review(&self, study: &mut Study) -> Result<Assessment> {
        let mut reviewer = study.reviewer();
        if let Some(first) = self.first {
            reviewer = reviewer.from_ply(first.get());
        }
        if let Some(limits) = self.effort.limits() {
            reviewer = reviewer.with_limits(limits);
        }
        let mut remaining = reviewer.remaining();
        ensure!(remaining > 0, "the game has no move to judge; see --first");
        let progress = Progress::new(Some(remaining as u64), "moves")?;
        while reviewer.step() {
            (reviewer.remaining()..remaining).for_each(|_| progress.advance());
            remaining = reviewer.remaining();
        }
        Ok(reviewer.assessment())
    }
}

fn annotated(study: &Study) -> Result<Vec<u8>> {
    let format = study.game().board().map_or(Format::Pgn, |_| Format::Sgf);
    Ok(study.write(format)?.bytes)
}

fn to_text(review: &Assessment, game: &AnyGame) -> String {
    let mut text = "Move  Player  Played   Before      After       Verdict     Better\n".to_owned();
    for it in review.moves() {
        let shown = if it.verdict == Verdict::Best {
            0
        } else {
            SHOWN_MOVES
        };
        let better = it.best.moves[..shown.min(it.best.moves.len())].join(" ");
        let row = format!(
            "{:>4}  {:<6}  {:<7}  {:<10}  {:<10}  {:<10}  {better}",
            it.ply, it.player, it.played.moves[0], it.best, it.played, it.verdict,
        );
        text += &format!("{}\n", row.trim_end());
    }
    let accuracy = |it| {
        Some(format!(
            "{} {:.0}%",
            game.side_name(it),
            review.accuracy(it)?
        ))
    };
    let accuracies = Vec::from_iter(Player::all(game.players()).filter_map(accuracy));
    text += &format!("\nAccuracy: {}\n", accuracies.join(", "));
    if let Some(outcome) = review.outcome() {
        text += &format!("{}. ", game.describe_outcome(outcome));
    }
    text + &review.conclusion()
}

//! `reihe prove`

use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode, time::Duration};

use anyhow::{Context, Result};
use reihe::ai::Limits;
use reihe::ai::analysis::{Attempt, ForcedWin, Prover, WinKind};
use reihe::{Game, Gomoku, Notation, Player, record::Tree};
use serde_json::{Value, json};

use crate::effort::Effort;
use crate::games::Position;
use crate::output::{Progress, json_line};
use crate::target::Target;
use crate::terminal::exit::report;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Find a forced win in five in a row, or show that there is none
///
/// It looks for a win of the player to move. Without --nodes, --time or --depth it gives up after
/// ten seconds.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: Position,
    /// vcf: by fours alone; vct: by moves that each threaten a vcf; any: with quiet moves too
    #[arg(long, default_value = "any")]
    kind: WinKind,
    /// Go on to the shortest win
    #[arg(long, group = "question")]
    shortest: bool,
    /// Show the opponent's threat, and the moves that defend
    #[arg(long, group = "question", alias = "defenses")]
    defences: bool,
    /// Say whether this move wins, and give the best reply
    #[arg(long, group = "question", value_name = "MOVE", conflicts_with_all = ["check", "sgf"])]
    attempt: Option<String>,
    #[command(flatten)]
    effort: Effort,
    /// Verify the proof against every legal defence
    #[arg(long)]
    check: bool,
    /// Write the proof to this file as SGF variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Print the result as a line of JSON
    #[arg(long)]
    json: bool,
}

/// A result in both forms, and the win that it speaks of.
struct Answer {
    text: String,
    json: Value,
    win: ForcedWin,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let inputs = Vec::from_iter(self.position.file.as_deref());
        let sgf = (self.sgf.as_ref().map(|it| Target::new(it, &inputs))).transpose()?;
        let game = self.position.game(Ok)?;
        let game = game
            .board()
            .context("the prover takes five in a row, not chess")?;
        let (mut prover, limits) = (
            Prover::new(game.rules())?,
            self.effort.limits_or(DEFAULT_TIME),
        );
        let progress = Progress::new(None, "results")?;
        let answer = match &self.attempt {
            Some(name) => self.attempt(&mut prover, game, name, &limits)?,
            None if self.defences => self.defend(&mut prover, game, &limits)?,
            None => self.attack(&mut prover, game, &limits)?,
        };
        let status = progress.finish();
        match (sgf, answer.win.proof()) {
            (Some(mut sgf), Some(proof)) => {
                sgf.write(Tree::from(proof).to_sgf()?)?;
                sgf.finish()?;
            }
            (Some(sgf), None) => {
                report("note", "there is no proof to write");
                sgf.discard();
            }
            (None, _) => {}
        }
        let shown = if self.json {
            json_line(&answer.json)
        } else {
            answer.text
        };
        writeln!(io::stdout(), "{shown}")?;
        Ok(status)
    }

    fn attack(&self, prover: &mut Prover, game: &Gomoku, limits: &Limits) -> Result<Answer> {
        let found = match self.shortest {
            true => prover.prove_shortest(game, self.kind, limits)?,
            false => prover.prove(game, self.kind, limits)?,
        };
        let mut answer = self.describe(found.win, game, game.to_move(), found.nodes)?;
        answer.json["shortest"] = found.is_shortest.into();
        if self.shortest && answer.win.proof().is_some() {
            answer.text += match found.is_shortest {
                true => "\nNo win of the kind asked for is shorter.",
                false => "\nA shorter win was not ruled out within the limits.",
            };
        }
        Ok(answer)
    }

    fn defend(&self, prover: &mut Prover, game: &Gomoku, limits: &Limits) -> Result<Answer> {
        let (found, defender) = (prover.defences(game, self.kind, limits)?, game.to_move());
        let mut answer = self.describe(found.threat, game, defender.next(2), found.nodes)?;
        answer.text = format!("If {} passed: {}", game.side_name(defender), answer.text);
        let lists = [
            ("holding", "Defend", &found.holding),
            ("undecided", "Not refuted", &found.undecided),
            ("losing", "Lose", &found.losing),
        ];
        let all: usize = lists.iter().map(|it| it.2.len()).sum();
        for (field, heading, cells) in lists {
            let names = Vec::from_iter(cells.iter().map(|&cell| game.move_name(cell)));
            answer.text += &match cells.len() {
                0 => String::new(),
                count if count == all => format!("\n{heading}: all {count} moves"),
                count if 2 * count > all => format!("\n{heading}: the other {count} moves"),
                _ => format!("\n{heading}: {}", names.join(" ")),
            };
            answer.json[field] = names.into();
        }
        Ok(answer)
    }

    fn attempt(
        &self,
        prover: &mut Prover,
        game: &Gomoku,
        name: &str,
        limits: &Limits,
    ) -> Result<Answer> {
        let cell = game.clone().play_named(name).context("--attempt")?;
        let attempt = prover.attempt(game, cell, self.kind, limits)?;
        let (result, verdict, plies) = match attempt {
            Attempt::Five => ("win", "makes five".into(), Some(1)),
            Attempt::Wins { plies, .. } => ("win", format!("wins in {plies} plies"), Some(plies)),
            Attempt::WinsUnanswered { plies } => (
                "win",
                format!("wins in {plies} plies, as Black has only fouls"),
                Some(plies),
            ),
            Attempt::Fails { .. } => ("none", format!("begins no {}", self.sought()), None),
            _ => ("unknown", "was not decided within the limits".into(), None),
        };
        let moves = game.line_names(&Vec::from_iter([cell].into_iter().chain(attempt.reply())));
        let reply = moves.get(1).map(|it| format!(" The best reply is {it}."));
        Ok(Answer {
            text: format!("{} {verdict}.{}", moves[0], reply.unwrap_or_default()),
            json: json!({ "result": result, "moves": moves, "plies": plies }),
            win: ForcedWin::Unknown,
        })
    }

    fn describe(
        &self,
        win: ForcedWin,
        game: &Gomoku,
        attacker: Player,
        nodes: u64,
    ) -> Result<Answer> {
        let (attacker, sought) = (game.side_name(attacker), self.sought());
        let text = match &win {
            ForcedWin::Proven(proof) => {
                if self.check {
                    proof.check()?;
                }
                let (plies, size) = (proof.plies(), proof.size());
                format!(
                    "{attacker} wins {} in {plies} {}: {}\nAttacks in the proof: {size}{}",
                    means(proof.kind()),
                    if plies == 1 { "ply" } else { "plies" },
                    proof.game().line_names(&proof.line()).join(" "),
                    if self.check { ", all checked" } else { "" },
                )
            }
            ForcedWin::None => format!("{attacker} has no {sought}."),
            ForcedWin::Unknown => format!("No {sought} for {attacker} was found or ruled out."),
        };
        let mut json = json!(win);
        json["checked"] = (self.check && win.proof().is_some()).into();
        json["nodes"] = nodes.into();
        let text = format!("{text}\nNodes: {nodes}");
        Ok(Answer { text, json, win })
    }

    /// What the command line asks for, in words.
    fn sought(&self) -> String {
        let win = match self.kind {
            WinKind::Any => "forced win".into(),
            kind => format!("win {}", means(kind)),
        };
        match self.effort.depth {
            Some(plies) => format!("{win} within {plies} plies"),
            None => win,
        }
    }
}

pub fn means(kind: WinKind) -> &'static str {
    match kind {
        WinKind::Fours => "by fours (VCF)",
        WinKind::Threats => "by threats (VCT)",
        _ => "with quiet moves",
    }
}

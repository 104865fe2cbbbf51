//! `reihe prove`

use std::io::Write;
use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, anyhow, bail};
use reihe::ai::Limits;
use reihe::ai::analysis::{Attempt, ForcedWin, Prover, ProverError, WinKind};
use reihe::{Cell, Game, Gomoku, Player, Rules, record::Tree};
use serde_json::{Value, json};

use crate::output::{Progress, json_line};
use crate::study::Effort;
use crate::target::{Stdout, Target};
use crate::terminal::{exit::report, options::play_moves};

const DEFAULT_MILLIS: u64 = 10_000;

/// Find a forced win in five in a row, or show that there is none
///
/// It looks for a win of the player to move. Without --nodes, --time or --depth it gives up after
/// ten seconds.
#[derive(clap::Args)]
pub struct Args {
    /// freestyle, standard, renju, caro or caro-overline, perhaps with a size, as in caro:19x19
    #[arg(long, default_value = "freestyle")]
    rules: Rules,
    /// The moves that lead to the position, such as "h8 i9"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// vcf: by fours alone; vct: by fours and threes; any: with quiet moves too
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
    /// Verify the proof against every legal defence, however long that takes
    #[arg(long)]
    check: bool,
    /// Write the proof to this file as SGF variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Print the result as a line of JSON
    #[arg(long)]
    json: bool,
}

/// A result in both forms.
struct Answer {
    text: String,
    json: Value,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut prover = Prover::new(self.rules)?;
        let target = (self.sgf.as_deref().map(|path| Target::new(path, &[]))).transpose()?;
        let mut game = Gomoku::with_rules(self.rules);
        play_moves(&mut game, &self.moves)?;
        if let Some(outcome) = game.outcome() {
            bail!("the game is over: {outcome}");
        }
        let limits = self.effort.limits_or(DEFAULT_MILLIS);
        let progress = Progress::new(None, "results")?;
        let (answer, win) = match &self.attempt {
            Some(name) => (self.attempt(&mut prover, &game, name, &limits)?, None),
            None if self.defences => self.defend(&mut prover, &game, &limits)?,
            None => self.attack(&mut prover, &game, &limits)?,
        };
        let status = progress.finish();
        let shown = match self.json {
            true => json_line(&answer.json),
            false => answer.text,
        };
        writeln!(Stdout, "{shown}")?;
        match (target, win.as_ref().and_then(ForcedWin::proof)) {
            (Some(mut target), Some(proof)) => {
                target.write(Tree::from(proof).to_sgf()?)?;
                target.finish()?;
            }
            (Some(target), None) => {
                target.discard();
                report("note", "there is no proof to write");
            }
            (None, _) => {}
        }
        Ok(status)
    }

    fn attack(
        &self,
        prover: &mut Prover,
        game: &Gomoku,
        limits: &Limits,
    ) -> Result<(Answer, Option<ForcedWin>)> {
        let found = match self.shortest {
            true => prover.prove_shortest(game, self.kind, limits)?,
            false => prover.prove(game, self.kind, limits)?,
        };
        let mut answer = self.describe(&found.win, game.to_move(), found.nodes)?;
        answer.json["shortest"] = found.is_shortest.into();
        if self.shortest && found.proof().is_some() {
            answer.text += match found.is_shortest {
                true => "\nNo win of the kind asked for is shorter.",
                false => "\nA shorter win was not ruled out within the limits.",
            };
        }
        Ok((answer, Some(found.win)))
    }

    fn defend(
        &self,
        prover: &mut Prover,
        game: &Gomoku,
        limits: &Limits,
    ) -> Result<(Answer, Option<ForcedWin>)> {
        let found = prover.defences(game, self.kind, limits)?;
        let mut answer = self.describe(&found.threat, game.to_move().next(2), found.nodes)?;
        answer.text = format!("If {} passed: {}", colour(game.to_move()), answer.text);
        let lists = [
            ("holding", "Defend", &found.holding),
            ("undecided", "Not refuted", &found.undecided),
            ("losing", "Lose", &found.losing),
        ];
        let all: usize = lists.iter().map(|it| it.2.len()).sum();
        for (field, heading, cells) in lists {
            let names = names(self.rules, cells);
            answer.text += &match cells.len() {
                0 => String::new(),
                count if count == all => format!("\n{heading}: all {count} moves"),
                count if 2 * count > all => format!("\n{heading}: the other {count} moves"),
                _ => format!("\n{heading}: {}", names.join(" ")),
            };
            answer.json[field] = names.into();
        }
        Ok((answer, Some(found.threat)))
    }

    fn attempt(
        &self,
        prover: &mut Prover,
        game: &Gomoku,
        name: &str,
        limits: &Limits,
    ) -> Result<Answer> {
        let cell = self.rules.parse_cell(name).context("--attempt")?;
        let attempt =
            (prover.attempt(game, cell, self.kind, limits)).map_err(|error| match error {
                ProverError::Move(refusal) => {
                    anyhow!("--attempt: {}", refusal.describe(self.rules))
                }
                _ => error.into(),
            })?;
        let (result, verdict, reply, plies) = match attempt {
            Attempt::Five => ("win", "makes five".into(), None, Some(1)),
            Attempt::Wins { reply, plies } => (
                "win",
                format!("wins in {plies} plies"),
                Some(reply),
                Some(plies),
            ),
            Attempt::Fails { reply } => {
                ("none", format!("begins no {}", self.sought()), reply, None)
            }
            _ => (
                "unknown",
                "was not decided within the limits".into(),
                None,
                None,
            ),
        };
        let moves = names(self.rules, &Vec::from_iter([cell].into_iter().chain(reply)));
        let reply = moves.get(1).map(|it| format!(" The best reply is {it}."));
        Ok(Answer {
            text: format!("{} {verdict}.{}", moves[0], reply.unwrap_or_default()),
            json: json!({ "result": result, "moves": moves, "plies": plies }),
        })
    }

    fn describe(&self, win: &ForcedWin, attacker: Player, nodes: u64) -> Result<Answer> {
        let (attacker, sought) = (colour(attacker), self.sought());
        let (result, text) = match win {
            ForcedWin::Proven(proof) => {
                if self.check {
                    proof.check()?;
                }
                let (plies, size) = (proof.plies(), proof.size());
                let text = format!(
                    "{attacker} wins {} in {plies} {}: {}\nAttacks in the proof: {size}{}",
                    means(proof.kind()),
                    if plies == 1 { "ply" } else { "plies" },
                    names(self.rules, &proof.line()).join(" "),
                    if self.check { ", all checked" } else { "" },
                );
                ("win", text)
            }
            ForcedWin::None => ("none", format!("{attacker} has no {sought}.")),
            ForcedWin::Unknown => {
                let text = format!("No {sought} for {attacker} was found or ruled out.");
                ("unknown", text)
            }
        };
        let proof = win.proof();
        let json = json!({
            "result": result,
            "moves": names(self.rules, &proof.map(|it| it.line()).unwrap_or_default()),
            "kind": proof.map(|it| it.kind().to_string()),
            "plies": proof.map(|it| it.plies()),
            "size": proof.map(|it| it.size()),
            "checked": self.check && proof.is_some(),
            "nodes": nodes,
        });
        let text = format!("{text}\nNodes: {nodes}");
        Ok(Answer { text, json })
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
        WinKind::Threats => "by fours and threes (VCT)",
        _ => "with quiet moves",
    }
}

pub fn colour(player: Player) -> &'static str {
    match player {
        Player::FIRST => "Black",
        _ => "White",
    }
}

pub fn names(rules: Rules, cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| rules.cell_name(cell)).collect()
}

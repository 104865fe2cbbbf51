//! A referee for two Gomocup engines.
//!
//! `arena ./pbrain-new ./pbrain-old --openings openings.txt --turn-time 400 --sgf games.sgf`

mod brain;
mod openings;
mod referee;
mod standings;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use reihe::record::{Format, Record};
use reihe::{Gomoku, Outcome, Player, Rules, Symmetry};

use brain::Brain;
use referee::{Terms, Verdict};
use standings::Standings;

/// Plays two Gomocup engines against each other: each opening twice, with colours exchanged.
#[derive(Parser)]
#[command(name = "arena", version)]
struct Arguments {
    /// The program whose score is reported
    #[arg(value_name = "ENGINE")]
    first: PathBuf,
    /// Its opponent
    #[arg(value_name = "ENGINE")]
    second: PathBuf,
    /// The variant and the board, such as renju or freestyle:20x20
    #[arg(long, default_value = "freestyle:15x15")]
    rules: Rules,
    /// A Gomocup opening list, with a line of dx,dy pairs for each [default: the empty board]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Also play each opening's mirror image
    #[arg(long)]
    mirror: bool,
    /// Add each game to the end of this SGF file
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    #[command(flatten)]
    terms: Terms,
}

fn main() -> ExitCode {
    let Err(error) = run(&Arguments::parse()) else {
        return ExitCode::SUCCESS;
    };
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(arguments: &Arguments) -> Result<()> {
    let openings = arguments.openings()?;
    let (programs, names) = ([&arguments.first, &arguments.second], arguments.names());
    let append = |path: &Path| {
        let file = File::options().create(true).append(true).open(path);
        file.with_context(|| format!("cannot write to {}", path.display()))
    };
    let mut sgf = arguments.sgf.as_deref().map(append).transpose()?;
    let games = 2 * openings.len();
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} left")?;
    let progress = ProgressBar::new(games as u64).with_style(style);
    progress.tick();

    let mut standings = Standings::default();
    for number in 0..games {
        let seats = [number % 2, 1 - number % 2];
        let verdict = play(
            &openings[number / 2],
            seats.map(|seat| programs[seat].as_path()),
            arguments.terms,
        )?;
        match verdict.outcome.winner().map(|winner| seats[winner.index()]) {
            Some(0) => standings.wins += 1,
            Some(_) => standings.losses += 1,
            None => standings.draws += 1,
        }
        let names = seats.map(|seat| names[seat].as_str());
        if let Some(file) = &mut sgf {
            file.write_all(to_sgf(&verdict, names)?.as_bytes())
                .context("cannot save the game")?;
        }
        let line = format!(
            "{}/{games} ({standings}): {}",
            number + 1,
            describe(&verdict, names)
        );
        progress.suspend(|| writeln!(io::stdout(), "{line}"))?;
        progress.inc(1);
    }
    progress.finish_and_clear();
    let [first, second] = names;
    Ok(writeln!(
        io::stdout(),
        "{first} against {second}: {standings}, {}",
        standings.strength()
    )?)
}

impl Arguments {
    fn openings(&self) -> Result<Vec<Gomoku>> {
        let rules = self.rules;
        let plain = Rules::freestyle()
            .to_builder()
            .size(rules.rows(), rules.cols());
        let has_number = referee::rule_number(rules.variant()).is_some();
        ensure!(
            has_number && plain.variant(rules.variant()).build() == Ok(rules),
            "the Gomocup protocol cannot express {rules}; try freestyle, standard, renju or caro"
        );
        let Some(path) = &self.openings else {
            return Ok(vec![Gomoku::with_rules(rules)]);
        };
        let read = || openings::read(&encoding_rs::UTF_8.decode(&fs::read(path)?).0, rules);
        let mut openings =
            read().with_context(|| format!("cannot read the openings in {}", path.display()))?;
        if self.mirror {
            let mirrored = openings
                .iter()
                .map(|game| Symmetry::MirrorLeftRight.apply_to_game(game));
            openings.extend(mirrored.collect::<Result<Vec<_>, _>>()?);
        }
        Ok(openings)
    }

    /// The programs' file names, numbered if they are the same.
    fn names(&self) -> [String; 2] {
        let name = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
        match [&self.first, &self.second].map(name) {
            [first, second] if first == second => [first + " 1", second + " 2"],
            names => names,
        }
    }
}

/// Every game gets fresh processes, so that a crash costs only that game.
fn play(opening: &Gomoku, [black, white]: [&Path; 2], terms: Terms) -> Result<Verdict> {
    let launch =
        |path| Brain::launch(path).with_context(|| format!("cannot run {}", path.display()));
    Ok(referee::play(
        opening.clone(),
        [&mut launch(black)?, &mut launch(white)?],
        terms,
    ))
}

fn to_sgf(verdict: &Verdict, [black, white]: [&str; 2]) -> Result<String> {
    let mut record = Record::from(&verdict.game);
    record.set_name(Player::FIRST, black);
    record.set_name(Player::SECOND, white);
    record.set_result(verdict.outcome);
    Ok(Format::Sgf.write([&record])?)
}

fn describe(verdict: &Verdict, names: [&str; 2]) -> String {
    let stones = verdict.game.history().len();
    let Outcome::Win(winner, _) = verdict.outcome else {
        return format!("a draw after {stones} stones");
    };
    let (colour, loser) = (
        ["Black", "White"][winner.index()],
        names[winner.next(2).index()],
    );
    let fault = verdict
        .fault
        .as_ref()
        .map_or(String::new(), |fault| format!("; {loser} {fault}"));
    format!(
        "{} wins as {colour} after {stones} stones{fault}",
        names[winner.index()]
    )
}

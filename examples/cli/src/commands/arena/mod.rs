//! `reihe arena`

mod openings;
mod process;
mod referee;
mod reply;
mod seat;
mod sprt;
mod standings;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use reihe::record::{Format, Record};
use reihe::{Game, Gomoku, MoveError, Outcome, Player, Reason, Rules, Symmetry};
use serde_json::{Value, json};

use crate::output::{Progress, json_line};
use crate::target::GameLog;
use crate::{input, parallel};
use process::Process;
use referee::{Fault, Terms, Verdict};
use sprt::Sprt;
use standings::Standings;

/// Referee two Gomocup engines
///
/// Each opening is played twice, with colours exchanged
#[derive(clap::Args)]
pub struct Args {
    /// The program whose score is reported
    #[arg(value_name = "ENGINE")]
    first: PathBuf,
    /// Its opponent
    #[arg(value_name = "ENGINE")]
    second: PathBuf,
    /// The variant and the board, such as renju or freestyle:20x20
    #[arg(long, default_value = "freestyle:15x15")]
    rules: Rules,
    /// A Gomocup opening list, with a line of dx,dy pairs for each, or - for standard input
    /// [default: the empty board]
    #[arg(long, value_name = "FILE", conflicts_with = "swap2")]
    openings: Option<PathBuf>,
    /// Also play each opening's mirror image
    #[arg(long)]
    mirror: bool,
    /// Play all the games so many times; a game that repeats an earlier one is not counted
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Stop once a sequential test can tell whether the first engine is stronger by the lower or
    /// by the higher of these differences, such as 0,20; give it enough --rounds
    #[arg(long, value_name = "ELO,ELO", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Play so many games at a time; each needs a core for every thread of an engine
    #[arg(long, value_name = "GAMES", default_value_t = NonZeroUsize::MIN)]
    parallel: NonZeroUsize,
    /// The threads that each engine may use; one number is for both
    #[arg(long, value_name = "N[,N]", default_value = "1", value_parser = parse_threads)]
    threads: [NonZeroUsize; 2],
    /// Add each game to the end of this SGF file
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Print a line of JSON for each game, and one for the match
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    terms: Terms,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let openings = self.openings()?;
        let names = self.names();
        let mut sgf = (self.sgf.as_deref().map(|path| GameLog::open(path, &[]))).transpose()?;
        let per_round = 2 * openings.len() as u64;
        let games = per_round * u64::from(self.rounds);
        let mut progress = Progress::new(Some(games), "games")?;

        let (mut standings, mut sprt) = (Standings::default(), self.sprt);
        // Each distinct game's number, by the engine that had Black, the final position and the result.
        let (mut distinct, mut latest_distinct, mut repeats) = (HashMap::new(), 0, 0);
        let play = |index: u64| {
            let seats = [index % 2, 1 - index % 2].map(|seat| seat as usize);
            let opening = &openings[(index / 2 % openings.len() as u64) as usize];
            (index + 1, seats, self.play(opening, seats))
        };
        let enter = |(number, mut seats, verdict): (u64, [usize; 2], Result<Verdict>)| {
            let verdict = verdict?;
            let opener = self.terms.swap2.then(|| names[seats[0]].as_str());
            if verdict.is_swapped {
                seats.reverse();
            }
            let winner = verdict.outcome.winner().map(|winner| seats[winner.index()]);
            let half_points = winner.map_or(1, |winner| 2 * (1 - winner));
            let first = *(distinct.entry((seats[0], verdict.game.key(), verdict.outcome)))
                .or_insert(number);
            let repeated = (first != number).then_some(first);
            match repeated {
                Some(_) => repeats += 1,
                None => {
                    standings.add(half_points);
                    latest_distinct = number;
                }
            }
            let counted = repeated.is_none().then_some(half_points);
            sprt.iter_mut().for_each(|sprt| sprt.add(counted));
            let names = seats.map(|seat| names[seat].as_str());
            let record = to_record(&verdict, names)?;
            if let Some(file) = &mut sgf {
                file.add(&Format::Sgf.write([&record])?)?;
            }
            progress.advance();
            progress.print(match self.json {
                true => json_line(&to_json(number, &verdict, &record, opener, repeated)),
                false => format!(
                    "{number}/{games} ({standings}): {}{}{}",
                    opener.map_or(String::new(), |name| format!("{name} opens, ")),
                    describe(&verdict, names),
                    repeated.map_or(String::new(), |first| format!("; a repeat of game {first}"))
                ),
            })?;
            let is_stuck = self.terms.is_repeatable()
                && number % per_round == 0
                && number - latest_distinct >= per_round;
            if is_stuck {
                progress.fail(
                    "the last round only repeated earlier games, as engines do under --nodes; \
                     give more --openings in place of --rounds",
                );
            }
            Ok(match is_stuck || sprt.and_then(Sprt::accepted).is_some() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            })
        };
        parallel::in_order(0..games, Some(self.parallel), play, enter)?;

        let [first, second] = &names;
        if self.json {
            let mut summary = standings.to_json([first, second]);
            summary["repeats"] = repeats.into();
            if let Some(sprt) = sprt {
                summary["sprt"] = sprt.to_json();
            }
            progress.print(json_line(&summary))?;
        } else {
            let strength = standings.strength();
            let note = (repeats > 0).then(|| format!("; {repeats} repeated games are not counted"));
            let note = note.unwrap_or_default();
            progress.print(format!(
                "{first} against {second}: {standings}, {strength}{note}"
            ))?;
            sprt.map(|sprt| progress.print(sprt)).transpose()?;
        }
        Ok(progress.finish())
    }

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
        let mut openings = openings::read(&input::read_numbers(path)?, rules)
            .with_context(|| format!("cannot read the openings in {}", input::name(path)))?;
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

    /// Every game gets fresh processes, so that a crash costs only that game.
    fn play(&self, opening: &Gomoku, seats: [usize; 2]) -> Result<Verdict> {
        let launch = |seat: usize| {
            let path = [&self.first, &self.second][seat];
            Process::launch(path).with_context(|| format!("cannot run {}", path.display()))
        };
        Ok(referee::play(
            opening.clone(),
            [&mut launch(seats[0])?, &mut launch(seats[1])?],
            seats.map(|seat| self.threads[seat].get()),
            self.terms,
        ))
    }
}

fn parse_threads(text: &str) -> Result<[NonZeroUsize; 2], &'static str> {
    let (first, second) = text.split_once(',').unwrap_or((text, text));
    match [first, second].map(|number| number.trim().parse()) {
        [Ok(first), Ok(second)] => Ok([first, second]),
        _ => Err("give one number above 0, or two with a comma between them"),
    }
}

fn to_record(verdict: &Verdict, [black, white]: [&str; 2]) -> Result<Record> {
    let mut record = Record::from(&verdict.game);
    record.set_name(Player::FIRST, black);
    record.set_name(Player::SECOND, white);
    match verdict.outcome {
        Outcome::Win(winner, Reason::Other) => record.set_forfeit(winner),
        outcome => record.set_result(outcome),
    }
    if let Some(Fault::Illegal(_, MoveError::Foul(cell, _))) = verdict.fault {
        record.push_move(verdict.game.to_move(), cell)?;
    }
    Ok(record)
}

fn to_json(
    number: u64,
    verdict: &Verdict,
    record: &Record,
    opener: Option<&str>,
    repeated: Option<u64>,
) -> Value {
    let rules = record.rules();
    let mut game = json!({
        "game": number,
        "black": record.name(Player::FIRST),
        "white": record.name(Player::SECOND),
        "moves": record.moves().map(|cell| rules.cell_name(cell)).collect::<Vec<_>>(),
        "result": record.stated_result(),
        "fault": verdict.fault.as_ref().map(|fault| fault.describe(rules)),
    });
    if let Some(opener) = opener {
        game["opener"] = opener.into();
    }
    if let Some(first) = repeated {
        game["repeats"] = first.into();
    }
    game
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
    let fault = verdict.fault.as_ref().map_or(String::new(), |fault| {
        format!("; {loser} {}", fault.describe(verdict.game.rules()))
    });
    format!(
        "{} wins as {colour} after {stones} stones{fault}",
        names[winner.index()]
    )
}

//! `reihe replay`

mod convert;
mod filters;
mod json;
mod show;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use reihe::Rules;
use reihe::encoding::Encoding;
use reihe::files::Options;
use reihe::record::{Filter, Format, Record, Tree};

use crate::input;
use crate::output::{Progress, json_line};
use crate::terminal::exit::report;
use convert::{Conversion, Target};
use filters::Filters;

/// Show, search, draw or convert games: SGF, psq, PlayOK, RenjuNet, RenLib, Yixin and move lists
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("form").args(["to", "svg", "summary", "json", "notes"]))]
pub struct Args {
    /// The files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The files' encoding, such as latin1, gbk or shift-jis; also that of a library that is
    /// written [default: what a file names, else UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Rules in place of the file's, such as renju or freestyle:20x20. A board size that the file
    /// states still holds.
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    /// Read as sgf, psq, moves, moves-from-top, columns, playok, rif, lib, sav or pos [default: as
    /// each file shows]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// Print the games in one of those formats, other than playok and rif.
    #[arg(long, value_name = "FORMAT", value_parser = writable)]
    to: Option<Format>,
    /// Print a diagram of one game with numbered stones, as SVG.
    #[arg(long)]
    svg: bool,
    /// End the diagram after so many moves.
    #[arg(long, value_name = "MOVES", requires = "svg")]
    after: Option<usize>,
    /// Print a line per game: its number of moves, a tab, and the winner by replay (1, 2, draw or
    /// none).
    #[arg(long)]
    summary: bool,
    /// Print a line of JSON per game.
    #[arg(long)]
    json: bool,
    /// Also show each game's information, opening, and comments on the main line.
    #[arg(long)]
    notes: bool,
    /// Take only this game of each file, counted from 1.
    #[arg(long, value_name = "NUMBER")]
    game: Option<usize>,
    #[command(flatten)]
    filters: Filters,
}

fn writable(name: &str) -> Result<Format> {
    let format: Format = name.parse()?;
    ensure!(format.is_writable(), "{format} is read, but not written");
    Ok(format)
}

/// A game, and where it stands.
struct Found<'a> {
    tree: Tree,
    /// Only if there are several files.
    file: Option<&'a str>,
    number: usize,
    /// Whether some of the file's bytes did not fit its encoding.
    is_garbled: bool,
}

struct Job<'a, W> {
    args: &'a Args,
    filter: Filter,
    conversion: Option<Conversion>,
    out: W,
    progress: Progress,
    passed: usize,
    left_out: usize,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let target = match self.svg {
            true => Some(Target::Diagram { after: self.after }),
            false => self.to.map(|format| Target::File(format, self.encoding)),
        };
        let mut job = Job {
            args: &self,
            filter: self.filters.to_filter()?,
            conversion: target.map(Conversion::new).transpose()?,
            out: io::BufWriter::new(io::stdout().lock()),
            progress: Progress::unless_watched(None, "games")?,
            passed: 0,
            left_out: 0,
        };
        for path in &self.files {
            job.read(path)?;
        }
        let status = job.progress.finish();
        if let Some(conversion) = job.conversion {
            conversion.finish(&mut job.out)?;
        }
        job.out.flush()?;
        if job.passed == 0 && job.left_out > 0 {
            report("note", "no game passes the filters");
        }
        Ok(status)
    }
}

impl<W: Write> Job<'_, W> {
    /// A faulty file or game is reported, and the others are still read.
    fn read(&mut self, path: &Path) -> Result<()> {
        let (args, name) = (self.args, input::name(path));
        let options = Options::new().format(args.from).rules(args.rules);
        let file = input::open(path).map_err(Into::into);
        let mut games = match file.and_then(|it| options.encoding(args.encoding).open(&name, it)) {
            Ok(games) => games,
            Err(error) => {
                self.progress.fail(&format!("cannot read {name}: {error}"));
                return Ok(());
            }
        };
        let (mut number, mut is_garbled) = (0, false);
        while let Some(game) = games.next() {
            number += 1;
            if let Some(misfit) = games.misfit().filter(|_| !is_garbled) {
                is_garbled = true;
                (self.progress).warn(&format!(
                    "{name}, {misfit}; name the encoding with --encoding"
                ));
            }
            match game {
                _ if args.game.is_some_and(|wanted| wanted != number) => {}
                Ok(tree) if self.filter.matches(&tree) => self.print(Found {
                    tree,
                    file: (args.files.len() > 1).then_some(&name),
                    number,
                    is_garbled,
                })?,
                Ok(_) => self.left_out += 1,
                Err(error) => self
                    .progress
                    .fail(&format!("{name}, game {number}, {error}")),
            }
            self.progress.advance();
            if args.game == Some(number) {
                return Ok(());
            }
        }
        if args.game.is_some() {
            self.progress.fail(&format!("{name} has no such game"));
        }
        Ok(())
    }

    fn print(&mut self, game: Found) -> Result<()> {
        self.passed += 1;
        if let Some(conversion) = &mut self.conversion {
            conversion.add(game, &mut self.out)?;
        } else if self.args.json {
            writeln!(self.out, "{}", json_line(&json::of(&game)))?;
        } else if self.args.summary {
            let record = Record::from(&game.tree);
            let winner = show::winner(&record.replay());
            writeln!(self.out, "{}\t{winner}", record.moves().count())?;
        } else {
            show::game(&mut self.out, &game, self.args.notes)?;
        }
        Ok(())
    }
}

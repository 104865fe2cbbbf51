//! `reihe replay`

mod convert;
mod filters;
mod json;
mod show;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use reihe::encoding::Encoding;
use reihe::record::{Format, GameKind};
use reihe::{Player, chess::BLACK};

use crate::input::{Found, Sources};
use crate::output::{Progress, json_line};
use crate::terminal::exit::report;
use convert::Conversion;
use filters::Filters;
use show::Played;

/// Show, search, draw or convert games: SGF, psq, PlayOK, RenjuNet, RenLib, Yixin, lists and PGN
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("form").args(["to", "svg", "summary", "json", "notes"]))]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    /// Print the games in one of those formats, other than playok, pente-org and rif.
    #[arg(long, value_name = "FORMAT", value_parser = writable)]
    to: Option<Format>,
    /// The encoding of what --to writes, such as gbk for RenLib in China [default: UTF-8]
    #[arg(long, value_name = "NAME", requires = "to", conflicts_with_all = ["svg", "summary", "json", "notes"])]
    output_encoding: Option<Encoding>,
    /// Print a diagram of one game with numbered stones, as SVG.
    #[arg(long)]
    svg: bool,
    /// End the diagram after so many moves.
    #[arg(long, value_name = "MOVES", requires = "svg", conflicts_with_all = ["to", "summary", "json", "notes"])]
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

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let for_rows = self.filters.to_filter(Player::FIRST)?;
        let for_chess = self.filters.to_filter(BLACK)?;
        let mut conversion = match self.to {
            Some(format) => Some(Conversion::to(format, self.output_encoding)?),
            None => self
                .svg
                .then_some(Conversion::Diagram { after: self.after }),
        };
        let mut out = io::BufWriter::new(io::stdout().lock());
        let mut progress = Progress::unless_watched(None, "games")?;
        let (mut passed, mut left_out) = (0, 0);
        // The game for a file of one, which is printed only if no second comes.
        let mut single = None;
        self.sources
            .each_game(self.game, &mut progress, |game, progress| {
                if game.is_partial {
                    return Ok(ControlFlow::Continue(()));
                }
                let passes = match game.tree.kind() {
                    GameKind::Chess => for_chess.matches(&game.tree),
                    _ => for_rows.matches(&game.tree),
                };
                *if passes { &mut passed } else { &mut left_out } += 1;
                match &mut conversion {
                    _ if !passes => {}
                    Some(to) if to.holds_many() => match to.convert(game) {
                        Ok(bytes) => convert::print(&mut out, &bytes)?,
                        Err(error) => progress.fail(&format!("{error:#}")),
                    },
                    Some(to) if passed == 1 => single = Some(to.convert(game)),
                    Some(_) => {}
                    None => match Played::of(&game.tree) {
                        Ok(played) => self.print(&mut out, &game, &played)?,
                        Err(error) => progress.fail(&format!("{}: {error}", game.place())),
                    },
                }
                Ok(ControlFlow::Continue(()))
            })?;
        let status = progress.finish();
        if let Some(conversion) = conversion {
            if let Some(bytes) = single {
                let name = conversion.name();
                ensure!(
                    passed == 1,
                    "{name} holds one game, and there are {passed}; --game picks one"
                );
                convert::print(&mut out, &bytes?)?;
            }
            conversion.report_losses();
        }
        out.flush()?;
        if passed == 0 && left_out > 0 {
            report("note", "no game passes the filters");
        }
        Ok(status)
    }

    fn print(&self, out: &mut impl Write, game: &Found, played: &Played) -> io::Result<()> {
        let file = (self.sources.files.len() > 1).then_some(game.file);
        if self.json {
            writeln!(out, "{}", json_line(&json::of(game, file, played)))
        } else if self.summary {
            writeln!(out, "{}\t{}", played.moves.len(), played.winner())
        } else {
            show::game(out, game, file, played, self.notes)
        }
    }
}

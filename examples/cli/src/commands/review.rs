//! `reihe review`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{fs, process::ExitCode};

use anyhow::{Context, Result, ensure};
use reihe::ai::analysis::{Review, ReviewedMove, Verdict};
use reihe::ai::{Computer, Playable};
use reihe::chess::{Chess, pgn};
use reihe::files::{OpenError, Options};
use reihe::record::{Cursor, Record, RulesSource, Tree};
use reihe::tournament::Opening;
use reihe::{Game, Gomoku};
use serde_json::{Value, json};

use crate::games::Kind;
use crate::input::{self, Source};
use crate::output::{Progress, json_line};
use crate::study::{self, Effort};
use crate::terminal::{dialogue::Board, exit::report};

const DEFAULT_MILLIS: u64 = 250;
/// No opening procedure places more stones.
const OPENING_STONES: usize = 5;
/// So many moves of a better line are printed.
const SHOWN_MOVES: usize = 8;

/// Judge each move of a game, and name the one that decided it
///
/// The file has row games in any format that `replay` reads, or chess games in PGN. The limits are
/// for each move; without any, a move gets a quarter of a second at most.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Which game of the file, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
    /// The rules, if the file does not name them, or chess
    #[arg(long, value_parser = Kind::parse)]
    rules: Option<Kind>,
    /// The first move to judge [default: 1, or 6 after an opening procedure]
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
        let name = input::name(&self.source.file);
        for path in self.out.iter().chain(&self.svg) {
            check_target(path, &self.source.file)?;
        }
        let bytes = input::read_bytes(&self.source.file, pgn::MAX_TEXT_LEN)?;
        let rules = match self.rules {
            Some(Kind::Chess) => return self.review_chess(&bytes).context(name),
            Some(Kind::Rows(rules)) => Some(rules),
            None => None,
        };
        let options = Options::new().rules(rules).encoding(self.source.encoding);
        let review = || match options.open(&name, &bytes[..]) {
            Err(OpenError::Pgn) if rules.is_none() => self.review_chess(&bytes),
            games => {
                let mut games = games?;
                let tree = self.pick(&mut games)?;
                self.check_text(games.misfit())?;
                self.review_rows(tree)
            }
        };
        review().with_context(|| name.clone())
    }

    fn pick<T, E>(&self, mut games: impl Iterator<Item = Result<T, E>>) -> Result<T>
    where
        anyhow::Error: From<E>,
    {
        let game = games.nth(self.game.get() - 1);
        Ok(game.with_context(|| format!("there is no game {}", self.game))??)
    }

    /// Bytes that do not fit the encoding spoil no move, but must not be written as names.
    fn check_text(&self, misfit: Option<impl std::fmt::Display>) -> Result<()> {
        if let Some(misfit) = misfit {
            let message = format!("{misfit}; name the encoding with --encoding");
            ensure!(self.out.is_none(), message);
            report("warning", &message);
        }
        Ok(())
    }

    fn review_rows(&self, tree: Tree) -> Result<ExitCode> {
        let game = legal_part(&tree);
        let stones = tree.main_line().filter(|it| it.cell().is_some()).count();
        warn_if_short(game.history().len(), stones);
        let source = Record::from(&tree).rules_source();
        if source == RulesSource::Default {
            report("note", &format!("the rules are {}, {source}", tree.rules()));
        }
        let has_opening = tree.opening().is_some_and(|it| it != Opening::Free);
        let skipped = if has_opening { OPENING_STONES } else { 0 };
        let review = self.review(&game, game.analyser(), skipped)?;
        if let Some(path) = &self.out {
            write(path, &review.annotate(tree).to_sgf()?)?;
        }
        self.show(game, &review)
    }

    fn review_chess(&self, bytes: &[u8]) -> Result<ExitCode> {
        let decoded = reihe::encoding::decode(bytes, self.source.encoding);
        self.check_text(decoded.as_ref().err())?;
        let record = self.pick(pgn::read(&decoded.unwrap_or_else(|it| it.into_lossy())))?;
        let mut game = Chess::from_position(record.start().clone());
        let legal = record.moves().iter().map_while(|&mv| game.play(mv).ok());
        warn_if_short(legal.count(), record.moves().len());
        let review = self.review(&game, game.analyser(), 0)?;
        if let Some(path) = &self.out {
            write(path, &review.annotate(record).to_string())?;
        }
        self.show(game, &review)
    }

    fn review<G: Game>(
        &self,
        game: &G,
        mut search: Computer<G>,
        skipped: usize,
    ) -> Result<Review<G>> {
        let (mut review, limits) = (Review::new(game), self.effort.limits_or(DEFAULT_MILLIS));
        let skipped = self.first.map_or(skipped, |first| first.get() - 1);
        let count = review.remaining().saturating_sub(skipped);
        ensure!(count > 0, "the game has no move {} to judge", skipped + 1);
        let progress = Progress::new(Some(count as u64), "moves")?;
        for _ in 0..count {
            review.advance(&mut *search, &limits);
            progress.advance();
        }
        Ok(review)
    }

    fn show<G: Board>(&self, mut game: G, review: &Review<G>) -> Result<ExitCode> {
        if let Some(path) = &self.svg {
            write(path, &review.to_svg())?;
        }
        let positions = review.moves().iter().rev().map(|it| {
            game.undo();
            (game.clone(), it)
        });
        let (moves, mut out) = (Vec::from_iter(positions).into_iter().rev(), io::stdout());
        let deciding = review.deciding_move().map(|it| it.ply);
        if self.json {
            let moves = Vec::from_iter(moves.map(|(game, it)| to_json(&game, it)));
            writeln!(
                out,
                "{}",
                json_line(&json!({ "moves": moves, "deciding": deciding }))
            )?;
            return Ok(ExitCode::SUCCESS);
        }
        writeln!(
            out,
            "Move  Player  Played   Before      After       Verdict     Better"
        )?;
        for (game, it) in moves {
            writeln!(out, "{}", to_row(&game, it).trim_end())?;
        }
        match deciding {
            Some(ply) => writeln!(out, "\nMove {ply} decided the game.")?,
            None => writeln!(out, "\nNo single move decided the game.")?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The game up to its first pass, foul or other break, from any set-up before its first move.
fn legal_part(tree: &Tree) -> Gomoku {
    let mut cursor = Cursor::new(tree.clone());
    loop {
        let game = cursor.game().clone();
        let played = game.history().len();
        if !cursor.forward() || cursor.game().history().len() < played {
            return game;
        }
    }
}

fn warn_if_short(judged: usize, recorded: usize) {
    if judged < recorded {
        let message =
            format!("only {judged} of {recorded} moves follow each other under the rules");
        report("warning", &message);
    }
}

fn to_row<G: Board>(game: &G, reviewed: &ReviewedMove<G::Move>) -> String {
    let ReviewedMove {
        ply,
        player,
        best,
        played,
        verdict,
        ..
    } = reviewed;
    let mut better = study::names(game, best);
    better.truncate(if *verdict == Verdict::Best {
        0
    } else {
        SHOWN_MOVES
    });
    let (name, better) = (game.move_name(played.moves[0]), better.join(" "));
    format!("{ply:>4}  {player:<6}  {name:<7}  {best:<10}  {played:<10}  {verdict:<10}  {better}")
}

fn to_json<G: Board>(game: &G, reviewed: &ReviewedMove<G::Move>) -> Value {
    json!({
        "ply": reviewed.ply,
        "player": reviewed.player.number(),
        "played": study::line_json(game, &reviewed.played),
        "best": study::line_json(game, &reviewed.best),
        "verdict": reviewed.verdict.to_string(),
    })
}

/// Refuses before the work begins what could not, or must not, be written after it.
pub fn check_target(path: &Path, source: &Path) -> Result<()> {
    let name = path.display();
    let folder = path.parent().filter(|it| *it != "").unwrap_or(".".as_ref());
    ensure!(
        folder.is_dir(),
        "cannot write {name}: its folder is missing"
    );
    let is_source =
        fs::canonicalize(path).is_ok_and(|it| fs::canonicalize(source).ok() == Some(it));
    ensure!(!is_source, "{name} is the file that is read; name another");
    Ok(())
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

//! The games and positions that a command line can name.

use std::{num::NonZeroUsize, path::Path, path::PathBuf};

use anyhow::{Context, Result, bail};
use reihe::chess::{self, Chess};
use reihe::encoding::Encoding;
use reihe::record::{Format, ReadError, RulesSource, Tree};
use reihe::tournament::{Contest, Opening};
use reihe::{AnyGame, Game, Gomoku, Notation, Rules};

use crate::input::{self, Sources};
use crate::terminal::exit::report;

/// What may go with the name of a game.
#[derive(clap::Args)]
pub struct Start {
    /// free, pro, long-pro, swap1, swap, swap2, rif, yamaguchi, soosyrv-8 or taraguchi-10
    ///
    /// The first seat opens. With any of them, Renju also has the pass.
    #[arg(long)]
    opening: Option<Opening>,
    /// The chess position to start from
    #[arg(long)]
    fen: Option<chess::Position>,
}

impl Start {
    pub fn game(self, named: AnyGame) -> Result<AnyGame> {
        Ok(match (named.board(), self.opening, self.fen) {
            (_, None, None) => named,
            (None, Some(_), _) => bail!("--opening is for row games, not for chess"),
            (None, None, Some(position)) => Chess::from_position(position).into(),
            (Some(_), _, Some(_)) => bail!("--fen is for chess, not for {}", named.name()),
            (Some(board), Some(opening), None) => Contest::new(board.rules(), opening)?.into(),
        })
    }
}

/// A position: that of a file, or else a game's start, and then any moves.
#[derive(clap::Args)]
pub struct Position {
    /// A file with the position, in any format that `replay` or `pgn` reads, or - for standard input
    pub file: Option<PathBuf>,
    /// Which game of the file, from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "file")]
    game: Option<NonZeroUsize>,
    /// The position after so many moves of that game [default: all]
    #[arg(long, value_name = "N", requires = "file")]
    after: Option<usize>,
    /// The file's encoding, such as latin1, gbk or shift-jis [default: SGF's CA, else UTF-8]
    #[arg(long, value_name = "NAME", requires = "file")]
    encoding: Option<Encoding>,
    /// Such as renju, caro:19x19 or connect-four [default: the file's, else freestyle]
    #[arg(long)]
    rules: Option<AnyGame>,
    /// The moves that lead to the position, or on from the file's, such as "h8 i9"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
}

impl Position {
    /// A game that is still running. Without a file, `start` makes it from the game that is named.
    pub fn game(&self, start: impl FnOnce(AnyGame) -> Result<AnyGame>) -> Result<AnyGame> {
        let freestyle = || Gomoku::with_rules(Rules::freestyle()).into();
        let mut game = match &self.file {
            Some(path) => self.read(path).with_context(|| input::name(path))?,
            None => start(self.rules.clone().unwrap_or_else(freestyle))?,
        };
        game.play_moves(&self.moves).context("--moves")?;
        match (game.outcome(), &self.file) {
            (Some(outcome), None) => bail!("the game is over: {outcome}"),
            (Some(outcome), _) => bail!("the game is over: {outcome}; go back with --after"),
            (None, _) => Ok(game),
        }
    }

    fn read(&self, path: &Path) -> Result<AnyGame> {
        let number = self.game.unwrap_or(NonZeroUsize::MIN);
        let (tree, _) = read_game(path, number, self.rules.as_ref(), self.encoding)?;
        Ok(tree.position(self.after)?)
    }
}

/// Streams a file up to one of its games. Also gives where its bytes did not fit the encoding.
pub fn read_game(
    path: &Path,
    number: NonZeroUsize,
    rules: Option<&AnyGame>,
    encoding: Option<Encoding>,
) -> Result<(Tree, Option<ReadError>)> {
    let board = rules.map(AnyGame::board);
    let sources = Sources {
        files: Vec::new(),
        encoding,
        rules: board.flatten().map(Gomoku::rules),
        from: (board == Some(None)).then_some(Format::Pgn),
    };
    let mut games = sources.open(path).context("cannot read it")?;
    let mut earlier = games.by_ref().take(number.get() - 1);
    if let Some(torn) = earlier.find_map(|game| game.err().filter(ReadError::ends_file)) {
        bail!("there is no game {number}: {torn}");
    }
    let tree = games
        .next()
        .with_context(|| format!("there is no game {number}"))??;
    if tree.rules_source() == RulesSource::Default {
        report(
            "note",
            &format!("the rules are {}, by default", tree.rules()),
        );
    }
    Ok((tree, games.misfit().cloned()))
}

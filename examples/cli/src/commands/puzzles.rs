//! `reihe puzzles`

use std::collections::HashSet;
use std::{fs::File, io::Write, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};
use reihe::ai::Limits;
use reihe::ai::analysis::{Prover, Puzzle, WinKind};
use reihe::files::Options;
use reihe::record::{Info, MAX_TEXT_LEN, Node, Tree};
use reihe::{Cell, Game, Player, Rules};
use serde_json::{Value, json};

use super::prove::{colour, means, names};
use super::review::check_target;
use crate::input::{self, Source};
use crate::output::{Progress, json_line};
use crate::terminal::{exit::report, rows::draw_board};

/// Find the positions in games of five in a row in which exactly one move wins
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Rules in place of the file's, such as renju
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    /// The wins that no other first move may begin: vcf, vct or any
    ///
    /// Solutions are by fours and threes, or with vcf by fours alone.
    #[arg(long, default_value = "any")]
    kind: WinKind,
    /// The most positions that one search may visit
    #[arg(long, value_name = "N", default_value = "100000")]
    nodes: u64,
    /// Leave out puzzles that are rated lower, from 1 to 10
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u8).range(1..=10))]
    min_rating: u8,
    /// Also write the puzzles to this file, with their solutions as SGF variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Print a line of JSON per puzzle
    #[arg(long)]
    json: bool,
}

/// A puzzle and where it comes from.
struct Found {
    puzzle: Puzzle,
    /// The numbers of the game and of the move to find, from 1.
    game: usize,
    ply: usize,
    played: Option<Cell>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let name = input::name(&self.source.file);
        let bytes = input::read_bytes(&self.source.file, MAX_TEXT_LEN)?;
        let options = Options::new()
            .rules(self.rules)
            .encoding(self.source.encoding);
        let games = options.open(&name, &bytes[..]).context(name.clone())?;
        let mut sgf = self.create_sgf()?;
        let mut progress = Progress::new(None, "games")?;
        let (mut prover, mut seen) = (Prover::new(Rules::freestyle())?, HashSet::new());
        for (number, game) in (1..).zip(games) {
            let found =
                (game.map_err(Into::into)).and_then(|it| self.find(&mut prover, number, &it));
            let found = found.unwrap_or_else(|error| {
                progress.fail(&format!("{name}, game {number}, {error}"));
                Vec::new()
            });
            for found in found {
                if found.puzzle.rating() >= self.min_rating
                    && seen.insert(found.puzzle.game().key())
                {
                    progress.print(match self.json {
                        true => json_line(&found.to_json()),
                        false => found.describe()?,
                    })?;
                    if let Some(file) = &mut sgf {
                        let written = file.write_all(found.to_tree().to_sgf()?.as_bytes());
                        written.context("cannot write the SGF file")?;
                    }
                }
            }
            progress.advance();
        }
        let status = progress.finish();
        if seen.is_empty() && status == ExitCode::SUCCESS {
            report("note", &format!("no puzzle was found in {name}"));
        }
        Ok(status)
    }

    fn create_sgf(&self) -> Result<Option<File>> {
        let Some(path) = &self.sgf else {
            return Ok(None);
        };
        check_target(path, &self.source.file)?;
        let file = File::create(path).with_context(|| format!("cannot write {}", path.display()));
        file.map(Some)
    }

    fn find(&self, prover: &mut Prover, game: usize, tree: &Tree) -> Result<Vec<Found>> {
        let puzzles = Puzzle::find(prover, tree, self.kind, &Limits::none().nodes(self.nodes))?;
        let found = |(plies, puzzle)| Found {
            puzzle,
            game,
            ply: plies + 1,
            played: tree
                .main_line()
                .filter_map(Node::ply)
                .nth(plies)
                .and_then(|ply| ply.1),
        };
        Ok(puzzles.into_iter().map(found).collect())
    }
}

impl Found {
    fn describe(&self) -> Result<String> {
        let (game, solution) = (self.puzzle.game(), self.puzzle.solution());
        let mut board = anstream::StripStream::new(Vec::new());
        draw_board(game, &["X", "O"], |_| ".", &mut board)?;
        let fate = match self.played {
            Some(cell) if cell == solution.first_move() => " It was found in the game.".into(),
            Some(cell) => format!(" The game went on with {}.", game.rules().cell_name(cell)),
            None => String::new(),
        };
        Ok(format!(
            "Game {}, move {}: {} ({}) wins {} in {} plies. Rated {} of 10.\n{}Solution: {}.{fate}\n",
            self.game,
            self.ply,
            colour(game.to_move()),
            ["X", "O"][game.to_move().index()],
            means(solution.kind()),
            solution.plies(),
            self.puzzle.rating(),
            String::from_utf8(board.into_inner())?,
            names(game.rules(), &solution.line()).join(" "),
        ))
    }

    fn to_json(&self) -> Value {
        let (game, solution) = (self.puzzle.game(), self.puzzle.solution());
        let rules = game.rules();
        let stones = |owner: Player| {
            let cells =
                (0..game.cells().len()).map(|at| Cell::new(at / rules.cols(), at % rules.cols()));
            names(
                rules,
                &Vec::from_iter(cells.filter(|&it| game.stone(it) == Some(owner))),
            )
        };
        json!({
            "game": self.game,
            "move": self.ply,
            "rules": rules.to_string(),
            "black": stones(Player::FIRST),
            "white": stones(Player::SECOND),
            "to_move": game.to_move().number(),
            "moves": names(rules, &solution.line()),
            "kind": solution.kind().to_string(),
            "plies": solution.plies(),
            "unique_among": self.puzzle.kind().to_string(),
            "effort": self.puzzle.effort(),
            "rating": self.puzzle.rating(),
            "played": self.played.map(|cell| rules.cell_name(cell)),
        })
    }

    fn to_tree(&self) -> Tree {
        let mut tree = Tree::from(&self.puzzle);
        tree.set_info(
            Info::Remark,
            &format!("Game {}, move {}", self.game, self.ply),
        );
        tree
    }
}

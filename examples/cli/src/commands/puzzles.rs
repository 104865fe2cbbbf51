//! `reihe puzzles`

use std::collections::HashSet;
use std::{ops::ControlFlow, path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use reihe::ai::Limits;
use reihe::ai::analysis::{Prover, Puzzle, WinKind};
use reihe::record::{GameKind, Info, Tree};
use reihe::{Game, Notation, Rules};
use serde_json::{Value, json};

use super::prove::means;
use crate::input::Sources;
use crate::output::{Progress, json_line};
use crate::target::Target;
use crate::terminal::{exit::report, rows::draw_board};

/// Find puzzles in games of five in a row
///
/// A win in two or three moves counts however it begins, and a longer one if only one move wins.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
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
    /// Leave out puzzles that take more moves; 3 keeps those for beginners
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    max_moves: Option<u32>,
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
    played: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let inputs = Vec::from_iter(self.sources.files.iter().map(PathBuf::as_path));
        let mut sgf = (self.sgf.as_ref().map(|it| Target::new(it, &inputs))).transpose()?;
        let mut progress = Progress::new(None, "games")?;
        let (mut prover, mut seen) = (Prover::new(Rules::freestyle())?, HashSet::new());
        self.sources
            .each_game(None, &mut progress, |game, progress| {
                if game.is_partial {
                    return Ok(ControlFlow::Continue(()));
                }
                let found = self.find(&mut prover, game.number, &game.tree);
                let found =
                    found.inspect_err(|it| progress.fail(&format!("{}, {it}", game.place())));
                for found in found.unwrap_or_default() {
                    if found.puzzle.rating() < self.min_rating
                        || !seen.insert(found.puzzle.game().key())
                    {
                        continue;
                    }
                    progress.print(match self.json {
                        true => json_line(&found.to_json()),
                        false => found.describe()?,
                    })?;
                    if let Some(sgf) = &mut sgf {
                        sgf.write(found.to_tree().to_sgf()?)?;
                    }
                }
                Ok(ControlFlow::Continue(()))
            })?;
        let status = progress.finish();
        match sgf {
            Some(sgf) if seen.is_empty() => sgf.discard(),
            Some(sgf) => sgf.finish()?,
            None => {}
        }
        if seen.is_empty() && status == ExitCode::SUCCESS {
            report("note", "no puzzle was found");
        }
        Ok(status)
    }

    fn find(&self, prover: &mut Prover, game: usize, tree: &Tree) -> Result<Vec<Found>> {
        ensure!(
            matches!(tree.kind(), GameKind::Rows(_)),
            "it is not five in a row"
        );
        let mut puzzles = Puzzle::find(prover, tree, self.kind, &Limits::none().nodes(self.nodes))?;
        puzzles.retain(|(_, it)| {
            self.max_moves
                .is_none_or(|most| it.solution().plies().div_ceil(2) <= most)
        });
        let played = |plies| {
            tree.main_line()
                .filter(|it| it.player().is_some())
                .nth(plies)
        };
        let found = |(plies, puzzle)| Found {
            puzzle,
            game,
            ply: plies + 1,
            played: played(plies)
                .filter(|it| !it.is_pass())
                .and_then(|it| it.move_name()),
        };
        Ok(puzzles.into_iter().map(found).collect())
    }
}

impl Found {
    fn describe(&self) -> Result<String> {
        let (game, solution) = (self.puzzle.game(), self.puzzle.solution());
        let mut board = anstream::StripStream::new(Vec::new());
        draw_board(game, &["X", "O"], |_| ".", &mut board)?;
        let line = game.line_names(&solution.line());
        let fate = match &self.played {
            Some(name) if *name == line[0] => " It was found in the game.".into(),
            Some(name) => format!(" The game went on with {name}."),
            None => String::new(),
        };
        Ok(format!(
            "Game {}, move {}: {} ({}) wins {} in {} plies. Rated {} of 10.\n{}Solution: {}.{fate}\n",
            self.game,
            self.ply,
            game.side_name(game.to_move()),
            ["X", "O"][game.to_move().index()],
            means(solution.kind()),
            solution.plies(),
            self.puzzle.rating(),
            String::from_utf8(board.into_inner())?,
            line.join(" "),
        ))
    }

    fn to_json(&self) -> Value {
        let mut json = json!(self.puzzle);
        json["game"] = self.game.into();
        json["move"] = self.ply.into();
        json["played"] = json!(self.played);
        json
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

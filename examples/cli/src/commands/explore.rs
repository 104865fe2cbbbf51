//! `reihe explore`

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use reihe::chess::Chess;
use reihe::record::{Cursor, Exploration, ExplorerBuilder, GameKind, GameSummary, Tally, Tree};
use reihe::{AnyGame, Game, Gomoku, Notation, Player};

use crate::input::Sources;
use crate::output::{Progress, json_line};
use crate::terminal::exit::{printable, report};

/// Show what was played in a position, in any rotation, mirror image or order of moves
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    /// The moves that lead to the position, such as "h8 i9" or "1. e4 c5" [default: none]
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Print a line of JSON.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let (mut builder, mut progress) = (ExplorerBuilder::new(), Progress::new(None, "games")?);
        // How many games each kind has, and how many others had come before its first.
        let mut kinds = HashMap::new();
        self.sources.each_game(None, &mut progress, |game, _| {
            if !game.is_partial {
                let order = std::cmp::Reverse(kinds.len());
                kinds.entry(game.tree.kind()).or_insert((0_usize, order)).0 += 1;
                builder.add(Cursor::any(game.tree), game.file, game.number);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        let status = progress.finish();

        let commonest = kinds.iter().max_by_key(|&(_, rank)| rank);
        let (&kind, &(count, _)) = commonest.context("no game was read")?;
        let mut game: AnyGame = match kind {
            GameKind::Rows(rules) => Gomoku::with_rules(rules).into(),
            GameKind::Chess => Chess::new().into(),
            _ => bail!("only the program that wrote these games knows their rules"),
        };
        if let others @ 1.. = kinds.values().map(|it| it.0).sum::<usize>() - count {
            let name = game.name();
            report(
                "note",
                &format!(
                    "games left out, as they are not of {name}: {others}; --rules reads all alike"
                ),
            );
        }
        (game.play_moves(self.moves.as_deref().unwrap_or(""))).context("cannot play --moves")?;
        let mut place = Cursor::any(Tree::from(&game));
        place.fast_forward();

        let explorer = builder.build();
        let (found, mut out) = (explorer.explore(&place), io::stdout().lock());
        match self.json {
            true => writeln!(out, "{}", json_line(&serde_json::to_value(found)?))?,
            false => show(&mut out, &game, &found)?,
        }
        Ok(status)
    }
}

fn show(out: &mut impl Write, game: &AnyGame, found: &Exploration) -> io::Result<()> {
    let sides = Player::all(game.players()).map(|player| game.side_name(player));
    let heads: String = sides
        .chain(["Draw".into()])
        .map(|it| format!("{it:>9}"))
        .collect();
    writeln!(out, "{:8}{:>8}{heads}  First game", "Move", "Games")?;
    for mv in &found.moves {
        let first = mv
            .examples
            .first()
            .map(|game| describe(game))
            .unwrap_or_default();
        writeln!(
            out,
            "{:8}{}  {}",
            mv.name,
            columns(&mv.tally),
            printable(&first)
        )?;
    }
    writeln!(out, "{:8}{}", "All", columns(&found.tally))
}

/// The shares are of all games, those without a result too.
fn columns(tally: &Tally) -> String {
    let share =
        |&count: &usize| format!("{:8.0}%", 100.0 * count as f64 / tally.games.max(1) as f64);
    let shares: String = tally.wins.iter().chain([&tally.draws]).map(share).collect();
    format!("{:8}{shares}", tally.games)
}

fn describe(game: &GameSummary) -> String {
    let names: Vec<_> = game
        .players
        .iter()
        .map(|it| it.as_deref().unwrap_or("?"))
        .collect();
    let names = game
        .players
        .iter()
        .any(Option::is_some)
        .then(|| names.join(" - "));
    let place = format!("{}, game {}", game.file, game.game);
    let parts = [&names, &game.event, &game.date, &Some(place)];
    Vec::from_iter(parts.into_iter().flatten().map(|it| it.replace('\n', " "))).join(", ")
}

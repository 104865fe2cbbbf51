//! Connect Four in a terminal: `cargo run --example connect_four -- --players level-4,human`.
//!
//! Each name after `--players` is a seat: `human` or a level. Three names make a game for three.

use std::{env, error::Error, io, process::ExitCode};

use reihe::ai::{Limits, Playable};
use reihe::{Cell, Game, Gomoku, Level, Rules};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match seats().and_then(|seats| play(&seats)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// The level of each seat, or `None` for a human.
fn seats() -> Result<Vec<Option<Level>>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let names = match &arguments[..] {
        [] => "human,hard",
        [flag, names] if flag == "--players" => names,
        _ => return Err("the only option is --players, as in --players level-4,human".into()),
    };
    let seat = |name: &str| match name.trim().eq_ignore_ascii_case("human") {
        true => Ok(None),
        false => Ok(Some(name.parse()?)),
    };
    names.split(',').map(seat).collect()
}

fn play(seats: &[Option<Level>]) -> Result<()> {
    // The builder also sets the size of the board and the length of a row.
    let rules = Rules::connect_four().to_builder().players(seats.len());
    let mut game = Gomoku::with_rules(rules.build()?);
    let seed = reihe::random_seed();
    show(&game);

    while game.outcome().is_none() {
        let player = game.naechster();
        let cell = match seats[game.to_move().index()] {
            Some(level) => {
                let report = game.computer(level, seed).search(&game, &Limits::none());
                report.ok_or("the game is over")?.best
            }
            None => match ask(&game) {
                Some(cell) => cell,
                None => return Ok(()),
            },
        };
        game.setze(cell.row, cell.col)?;
        // Rows count from the top, so a step of (1, 0) goes down the column.
        let stacked = game.zaehle(cell.row, cell.col, 1, 0)?;
        let column = cell.col + 1;
        match stacked {
            1 => println!("Player {player} drops a disc into column {column}.\n"),
            _ => println!("Player {player} stacks {stacked} discs in column {column}.\n"),
        }
        show(&game);
        if game.istReihe(cell.row, cell.col)? {
            println!("Player {player} wins.");
            return Ok(());
        }
    }
    println!("A draw.");
    Ok(())
}

fn show(game: &Gomoku) {
    let numbers = (1..=game.rules().cols()).map(|number| number.to_string());
    println!("{game}\n{}\n", numbers.collect::<Vec<_>>().join(" "));
}

/// Asks until the answer is an open column, and gives the cell on which a disc lands there.
/// `None` at the end of the input.
fn ask(game: &Gomoku) -> Option<Cell> {
    loop {
        println!("Player {}, your column:", game.naechster());
        let line = io::stdin().lines().next()?;
        match line
            .map_err(Box::from)
            .and_then(|it| landing_cell(game, &it))
        {
            Ok(cell) => return Some(cell),
            Err(error) => println!("Sorry, {error}."),
        }
    }
}

fn landing_cell(game: &Gomoku, line: &str) -> Result<Cell> {
    let col = game.rules().parse_col(line)?;
    let cell = game.landing_cell(col);
    cell.map_err(|_| format!("column {} is full", col + 1).into())
}

//! Tic-tac-toe in a terminal: `cargo run --example tic_tac_toe -- --players human,level-3`.
//!
//! Each name after `--players` is a seat: `human` or a level. Three names make a game for three.

use std::{env, error::Error, io, process::ExitCode};

use reihe::ai::{Limits, Playable};
use reihe::{Cell, Game, Gomoku, Level};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The steps in row and column along which a row can run.
const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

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
        _ => return Err("the only option is --players, as in --players human,level-3".into()),
    };
    let seat = |name: &str| match name.trim().eq_ignore_ascii_case("human") {
        true => Ok(None),
        false => Ok(Some(name.parse()?)),
    };
    names.split(',').map(seat).collect()
}

fn play(seats: &[Option<Level>]) -> Result<()> {
    // Rows, columns, stones in a row and players. Other numbers make another game.
    let side = seats.len().max(2) + 1;
    let mut game = Gomoku::new(side, side, 3, seats.len())?;
    let seed = reihe::random_seed();
    println!("{game}\n");

    while game.outcome().is_none() {
        let player = game.naechster();
        let cell = match seats[game.to_move().index()] {
            Some(level) => {
                let report = game.computer(level, seed).search(&game, &Limits::none());
                report.ok_or("the game is over")?.best
            }
            None => {
                println!("Player {player}, your row and column, from 1 to {side}:");
                let Some(line) = io::stdin().lines().next() else {
                    return Ok(());
                };
                let Some(cell) = line.ok().as_deref().and_then(parse_cell) else {
                    println!("Type two numbers, such as 1 3 for the third cell of the top row.");
                    continue;
                };
                cell
            }
        };
        // A refused move changes nothing, so the same player tries again.
        if game.setze(cell.row, cell.col).is_err() {
            println!("That cell is taken or off the board.");
            continue;
        }
        let (row, col) = (cell.row + 1, cell.col + 1);
        println!("Player {player} plays {row} {col}.\n\n{game}\n");
        if game.istReihe(cell.row, cell.col)? {
            let length = longest_run(&game, cell)?;
            println!("Player {player} wins with {length} in a row.");
            return Ok(());
        }
    }
    println!("A draw.");
    Ok(())
}

/// People count from 1, and the crate from 0.
fn parse_cell(line: &str) -> Option<Cell> {
    let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let indexes = words.map(|word| word.parse::<usize>().ok()?.checked_sub(1));
    match indexes.collect::<Option<Vec<_>>>()?[..] {
        [row, col] => Some(Cell::new(row, col)),
        _ => None,
    }
}

fn longest_run(game: &Gomoku, Cell { row, col }: Cell) -> Result<usize> {
    let mut longest = 0;
    for (down, right) in DIRECTIONS {
        // Both counts include the cell itself.
        let run = game.zaehle(row, col, down, right)? + game.zaehle(row, col, -down, -right)? - 1;
        longest = longest.max(run);
    }
    Ok(longest)
}

//! A game for people to read. The file's own words are quoted, so that they cannot steer the terminal.

use std::io::{self, Write};

use anyhow::{Result, bail};
use reihe::chess::{Chess, WHITE, pgn};
use reihe::record::{GameKind, Info, Record, RulesSource, Tree};
use reihe::tournament::Pattern;
use reihe::{AnyGame, Cell, Gomoku, Notation, Outcome, Player};

use crate::chessboard;
use crate::input::Found;
use crate::terminal::exit::printable;

/// A main line, put to the rules.
pub struct Played {
    /// The position after the last move that was accepted.
    pub end: AnyGame,
    /// Every move but the passes, and the numbers of those.
    pub moves: Vec<String>,
    pub passes: Vec<usize>,
    pub accepted: usize,
    pub error: Option<String>,
    outcome: Option<Outcome>,
}

impl Played {
    pub fn of(tree: &Tree) -> Result<Self> {
        Ok(match tree.kind() {
            GameKind::Rows(rules) => {
                let record = Record::from(tree);
                let (replay, plies) = (record.replay(), (1..).zip(record.plies()));
                Self {
                    moves: record.moves().map(|cell| rules.cell_name(cell)).collect(),
                    passes: plies
                        .filter(|(_, (_, cell))| cell.is_none())
                        .map(|it| it.0)
                        .collect(),
                    accepted: replay.moves().len(),
                    error: replay.error().map(ToString::to_string),
                    outcome: replay.outcome(),
                    end: replay.into_game().into(),
                }
            }
            GameKind::Chess => {
                let record = pgn::Record::try_from(tree.clone())?;
                Self {
                    moves: tree
                        .main_line()
                        .filter_map(|node| node.move_name())
                        .collect(),
                    passes: Vec::new(),
                    accepted: record.moves().len(),
                    error: None,
                    outcome: record.replay().outcome(),
                    end: Chess::from_position(record.end().clone()).into(),
                }
            }
            _ => bail!("only the program that wrote it knows its rules"),
        })
    }

    pub fn winner(&self) -> String {
        match self.outcome {
            Some(Outcome::Win(winner, _)) => winner.to_string(),
            Some(Outcome::Draw(_)) => "draw".into(),
            None => "none".into(),
        }
    }
}

/// What the file says beside names and result.
pub fn information(tree: &Tree) -> impl Iterator<Item = (&'static str, &str)> {
    let black = match tree.kind() {
        GameKind::Chess => Player::SECOND,
        _ => Player::FIRST,
    };
    let kinds = [
        ("Black rank", Info::Rank(black)),
        ("White rank", Info::Rank(black.next(2))),
        ("Title", Info::Title),
        ("Event", Info::Event),
        ("Round", Info::Round),
        ("Date", Info::Date),
        ("Place", Info::Place),
        ("Remark", Info::Remark),
    ];
    kinds
        .into_iter()
        .filter_map(|(name, info)| Some((name, tree.info(info)?)))
}

/// The game with its opening's decisions, if the file tells them.
pub fn actions(tree: &Tree) -> Option<Vec<String>> {
    let contest = tree.contest()?;
    Some(
        contest
            .history()
            .map(|action| contest.move_name(action))
            .collect(),
    )
}

pub fn game(
    out: &mut impl Write,
    game: &Found,
    file: Option<&str>,
    played: &Played,
    with_notes: bool,
) -> io::Result<()> {
    let (tree, source) = (&game.tree, game.tree.rules_source());
    match tree.kind() {
        GameKind::Rows(rules) => writeln!(out, "Game {}: {rules}, {source}", game.number)?,
        _ => writeln!(out, "Game {}: {}", game.number, played.end.name())?,
    }
    if let Some(file) = file {
        writeln!(out, "File: {file:?}")?;
    }
    if let Some(stated) = tree.stated_rules().filter(|_| source != RulesSource::File) {
        writeln!(out, "Stated rules: {stated:?}")?;
    }
    for player in Player::all(tree.rules().players()) {
        if let Some(name) = tree.info(Info::Name(player)) {
            writeln!(out, "Player {player}: {name:?}")?;
        }
    }
    if let AnyGame::Chess(end) = &played.end {
        let mut plain = anstream::StripStream::new(Vec::new());
        chessboard::draw(&mut plain, end.position(), WHITE, [].into_iter())?;
        out.write_all(&plain.into_inner())?;
    }
    played
        .end
        .board()
        .map_or(Ok(()), |board| draw(out, board))?;
    writeln!(out, "Moves: {}", played.accepted)?;
    if let Some(error) = &played.error {
        writeln!(out, "Stopped at {error}")?;
    }
    match played.outcome {
        Some(outcome) => writeln!(out, "Result: {outcome}")?,
        None => writeln!(out, "Result: none on the board")?,
    }
    if let Some(stated) = tree.info(Info::Result) {
        writeln!(out, "Stated result: {stated:?}")?;
    }
    if with_notes {
        notes(out, tree, played.end.board())?;
    }
    writeln!(out)
}

fn notes(out: &mut impl Write, tree: &Tree, end: Option<&Gomoku>) -> io::Result<()> {
    for (name, text) in information(tree) {
        writeln!(out, "{name}: {text:?}")?;
    }
    if let Some(opening) = tree.opening() {
        let actions = actions(tree).map(|actions| actions.join(", "));
        let actions = actions.as_deref().unwrap_or("replayed as its stones");
        writeln!(out, "Opening: {opening}: {actions}")?;
    }
    if let Some(pattern) = end.and_then(Pattern::of) {
        writeln!(out, "Pattern: {pattern} ({})", pattern.code())?;
    }
    let (mut number, mut place) = (0, String::from("Start"));
    for node in tree.main_line() {
        if let Some(name) = node.move_name() {
            number += 1;
            place = format!("Move {number}, {name}");
        }
        let others = node
            .parent()
            .into_iter()
            .flat_map(|parent| parent.children().skip(1));
        let others: Vec<_> = others
            .map(|other| {
                other
                    .move_name()
                    .map_or("no move".into(), |it| printable(&it))
            })
            .collect();
        let notes = [
            node.annotation().map(|verdict| verdict.to_string()),
            node.comment().map(|text| format!("{text:?}")),
            (!others.is_empty()).then(|| format!("(or {})", others.join(", "))),
        ];
        let notes: Vec<_> = notes.into_iter().flatten().collect();
        if !notes.is_empty() {
            writeln!(out, "{place}: {}", notes.join(" "))?;
        }
    }
    Ok(())
}

/// The grid with its rows and columns named, and the last move in brackets.
fn draw(out: &mut impl Write, game: &Gomoku) -> io::Result<()> {
    let (rules, last) = (game.rules(), game.history().next_back());
    for (row, values) in game.cells().chunks(rules.cols()).enumerate() {
        write!(out, "{:>4} ", rules.row_name(row))?;
        for (col, &value) in values.iter().enumerate() {
            let mark = match value {
                0 => "_".into(),
                _ if last == Some(Cell::new(row, col)) => format!("({value})"),
                _ => value.to_string(),
            };
            write!(out, "{mark:^3}")?;
        }
        writeln!(out)?;
    }
    let names = (0..rules.cols()).map(|col| format!("{:^3}", rules.col_name(col)));
    writeln!(out, "     {}", names.collect::<String>())?;
    let numbers = Vec::from_iter(Player::all(rules.players()).map(|it| format!("player {it}")));
    crate::terminal::rows::describe_board(
        game,
        &Vec::from_iter(numbers.iter().map(String::as_str)),
        out,
    )
}

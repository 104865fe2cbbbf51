//! The options that pick games.

use anyhow::{Context, Result, bail};
use reihe::Player;
use reihe::record::Filter;
use reihe::tournament::{Opening, Pattern};

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct Filters {
    /// These words, or their starts, are in a player's name. Give it twice for two players.
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// black, white, a player's number, draw or none: by the stated result, else by the board
    #[arg(long, value_name = "WINNER", value_parser = verdict)]
    result: Option<Verdict>,
    /// A procedure such as swap2, or one of Renju's 26 openings, such as kagetsu or D4
    #[arg(long, value_name = "NAME", value_parser = start)]
    opening: Vec<Start>,
    /// The position after these moves, such as "h8 i9 j10", is reached in some variation, in any
    /// rotation, mirror image or order of moves.
    #[arg(long, value_name = "MOVES")]
    position: Option<String>,
}

#[derive(Clone, Copy)]
enum Verdict {
    Win(Player),
    Black,
    White,
    Draw,
    Undecided,
}

#[derive(Clone, Copy)]
enum Start {
    Procedure(Opening),
    Pattern(Pattern),
}

impl Filters {
    /// For games in which this player is Black.
    pub fn to_filter(&self, black: Player) -> Result<Filter> {
        let mut filter = match self.result {
            Some(Verdict::Win(colour)) => Filter::new().winner(colour),
            Some(Verdict::Black) => Filter::new().winner(black),
            Some(Verdict::White) => Filter::new().winner(black.next(2)),
            Some(Verdict::Draw) => Filter::new().drawn(),
            Some(Verdict::Undecided) => Filter::new().undecided(),
            None => Filter::new(),
        };
        for name in &self.player {
            filter = filter.player(name);
        }
        for start in &self.opening {
            filter = match *start {
                Start::Procedure(opening) => filter.opening(opening),
                Start::Pattern(pattern) => filter.pattern(pattern),
            };
        }
        match &self.position {
            Some(moves) => filter.position(moves).context("cannot read --position"),
            None => Ok(filter),
        }
    }
}

fn verdict(text: &str) -> Result<Verdict> {
    Ok(match text.trim().to_lowercase().as_str() {
        "black" | "b" | "b+" => Verdict::Black,
        "white" | "w" | "w+" => Verdict::White,
        "1-0" => Verdict::Win(Player::FIRST),
        "0-1" => Verdict::Win(Player::SECOND),
        "draw" | "1/2-1/2" => Verdict::Draw,
        "none" => Verdict::Undecided,
        number => match number.parse().ok().and_then(Player::new) {
            Some(player) => Verdict::Win(player),
            None => bail!("write black, white, a player's number, draw or none"),
        },
    })
}

fn start(text: &str) -> Result<Start> {
    let is_named = |name: &str| name.eq_ignore_ascii_case(text.trim());
    let pattern = Pattern::all().find(|it| is_named(it.name()) || is_named(&it.code()));
    match (pattern, text.parse()) {
        (Some(pattern), _) => Ok(Start::Pattern(pattern)),
        (_, Ok(opening)) => Ok(Start::Procedure(opening)),
        (_, Err(error)) => bail!("{error}, and Renju's D1 to D13 and I1 to I13 or their names"),
    }
}

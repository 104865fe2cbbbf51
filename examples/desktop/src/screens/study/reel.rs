//! What the study needs of a stored game.

use eframe::egui::{RichText, Ui};
use reihe::{Game, Outcome, Player, ai::Playable};

use super::lines::Advice;
use crate::{files::Stored, move_list::MoveList, screens::Action, table::verdict};

pub const REVIEW_NODES: u64 = 250_000;

pub type MoveOf<R> = <<R as Reel>::Game as Game>::Move;

/// A stored game with its variations, the line of it that is on show, and a place in that line.
pub trait Reel: 'static {
    type Stored: Clone;
    type Game: Studied;

    /// It stands before the first move of the main line.
    fn new(stored: Self::Stored) -> Self;
    /// With the variations that were tried, if the format has room for them.
    fn to_stored(&self) -> Stored;
    fn title(&self) -> String;
    fn player_name(&self, player: Player) -> String;

    /// The game at this place.
    fn game(&self) -> Self::Game;
    /// What can be reviewed of the main line, and the number of moves before that.
    fn main_line(&self) -> (Self::Game, usize);
    fn move_list(&self) -> MoveList;
    /// The number of moves on the board.
    fn played(&self) -> usize;
    fn seek(&mut self, played: usize);
    /// How many moves the line shares with the main line, unless it is that.
    fn branch_point(&self) -> Option<usize>;
    /// Shows the main line again, at the branch point or before it.
    fn leave_variation(&mut self);
    /// Goes on with a move, which begins a variation unless it is stored. Else says why not.
    fn try_move(&mut self, mv: MoveOf<Self>) -> Result<(), String>;

    /// Forgets the last move, which is a variation's, and all that follows it.
    fn remove_variation(&mut self) {
        self.leave_variation();
    }

    /// The names of the stored moves that go on from here.
    fn choices(&self) -> Vec<String> {
        Vec::new()
    }

    /// Goes on with one of the [`choices`](Reel::choices).
    fn choose(&mut self, _index: usize) {}

    /// Puts the move so many places below the last one in its stead, if there is one.
    fn switch(&mut self, _by: isize) {}

    /// Where the game on show may differ from the one that was played.
    fn warnings(&self) -> &[String] {
        &[]
    }

    /// What the file says of this place.
    fn comments(&self) -> Vec<RichText>;
    /// How the line ends: as the board shows, or else as the file says.
    fn result(&self) -> Option<String>;
    fn show_players(&self, ui: &mut Ui);
    /// Gives a move that the user makes on the board.
    fn show_board(&mut self, ui: &mut Ui, advice: &Advice<MoveOf<Self>>) -> Option<MoveOf<Self>>;
    fn can_play_on(&self) -> bool;
    fn play_on(&self) -> Action;
}

/// A game whose lines can be put into words.
pub trait Studied: Playable + Send {
    /// The name of a legal move.
    fn name(&self, mv: Self::Move) -> String;

    /// What a review gives each move: a fraction of a second.
    fn review_nodes(&self) -> u64 {
        REVIEW_NODES
    }
}

/// The result `on_board`, or else one that only the file tells of, and often without a reason.
pub fn result(
    on_board: Option<Outcome>,
    stated: Option<Outcome>,
    name: impl Fn(Player) -> String,
) -> Option<String> {
    match on_board {
        Some(outcome) => Some(verdict(outcome, name)),
        None => Some(format!("{}, says the file", verdict(stated?, name))),
    }
}

//! What a study board shows and edits besides the moves.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::{format, vec::Vec};

use super::Study;
use crate::game::{Game, Notation, Player};
use crate::gomoku::{Cell, SetupError};
use crate::record::{Info, Node, Tree};

impl Study {
    /// The last move and who is to move, or how the game has ended.
    pub fn headline(&self) -> String {
        let (game, node) = (self.game(), self.cursor.node());
        let last = match node.player() {
            Some(player) => format!("{}: {}", game.colour_name(player), node.caption()),
            None => node.caption(),
        };
        let next = match self.outcome() {
            Some(outcome) => outcome.describe(|winner| game.colour_name(winner)),
            None => format!("{} {}", game.colour_name(game.to_move()), game.prompt()),
        };
        format!("{last} · {next}")
    }

    /// The stones on the board that moves have placed, each with its move's number.
    pub fn move_numbers(&self) -> Vec<(Cell, usize)> {
        let Some(board) = self.game().board() else {
            return Vec::new();
        };
        let (rules, mut placed, mut number) = (board.rules(), BTreeMap::new(), 0);
        for node in self.line().take(self.cursor.depth()) {
            let Some((player, cell)) = node.ply() else {
                continue;
            };
            number += 1;
            match cell {
                Some(pop) if rules.is_pop(pop) => {
                    let fallen =
                        |at: Cell| Cell::new(at.row + usize::from(at.col == pop.col), at.col);
                    placed = placed
                        .into_iter()
                        .map(|(at, it)| (fallen(at), it))
                        .collect();
                }
                Some(cell) => _ = placed.insert(cell, (player, number)),
                None => {}
            }
        }
        placed.retain(|&cell, (player, _)| board.stone(cell) == Some(*player));
        Vec::from_iter(placed.into_iter().map(|(cell, (_, number))| (cell, number)))
    }

    /// Sets a stone up on a cell, or with `None` takes one off, as one edit. Under gravity it goes
    /// onto the top of the cell's column, or comes off there.
    ///
    /// Successive changes share one node.
    ///
    /// # Errors
    ///
    /// If the result is no position of the game, or the game is chess.
    pub fn set_stone(&mut self, mut cell: Cell, owner: Option<Player>) -> Result<(), SetupError> {
        let (rules, mut cells) = (self.cursor.tree().rules(), self.cells());
        if let Some(board) = self.game().board().filter(|_| rules.has_gravity()) {
            let is_free = |&row: &usize| board.stone(Cell::new(row, cell.col)).is_none();
            let free = (0..rules.rows()).take_while(is_free).count();
            cell.row = free.saturating_sub(usize::from(owner.is_some()));
        }
        if rules.contains(cell)
            && let Some(value) = cells.get_mut(rules.index_of(cell))
        {
            *value = owner.map_or(0, |it| it.number().into());
        }
        self.set_up(&cells, self.game().to_move())
    }

    /// Gives the move to a player, as part of a [set-up](Self::set_stone).
    ///
    /// # Errors
    ///
    /// If the game has no such player, or is chess.
    pub fn set_to_move(&mut self, player: Player) -> Result<(), SetupError> {
        self.set_up(&self.cells(), player)
    }

    fn cells(&self) -> Vec<i32> {
        (self.game().board()).map_or(Vec::new(), |board| board.cells().into())
    }

    fn set_up(&mut self, cells: &[i32], to_move: Player) -> Result<(), SetupError> {
        let is_same = self.game().board().is_some_and(|it| it.cells() == cells);
        if is_same && to_move == self.game().to_move() {
            return Ok(());
        }
        let replaces = is_bare_setup(self.cursor.node());
        let line = self.line.clone();
        let (result, undo) = self.cursor.edit(|cursor| {
            if replaces {
                cursor.remove();
            }
            cursor.push_setup(cells, to_move)
        });
        match result {
            Ok(()) => self.note_edit(undo),
            Err(_) => (_, self.line) = (self.cursor.undo(undo), line),
        }
        result
    }
}

/// Whether replacing the node loses nothing but its stones.
fn is_bare_setup(node: Node) -> bool {
    let sets_up =
        |name: &str| crate::record::property::Meaning::of(name).is_some_and(|it| it.sets_up());
    node.is_setup() && node.children().next().is_none() && node.property_names().all(sets_up)
}

impl<G: Notation> Study<G> {
    /// What a list calls each game: its title, else its players, its event or its number.
    pub fn titles(&self) -> impl ExactSizeIterator<Item = String> {
        let title = |(index, tree)| title(tree).unwrap_or_else(|| format!("Game {}", index + 1));
        self.trees().enumerate().map(title)
    }
}

fn title(tree: &Tree) -> Option<String> {
    let names = Player::all(tree.rules().players()).filter_map(|it| tree.info(Info::Name(it)));
    let names = Vec::from_iter(names).join(" – ");
    let (title, event) = (tree.info(Info::Title), tree.info(Info::Event));
    let players = Some(&*names).filter(|it| !it.is_empty());
    title.or(players).or(event).map(String::from)
}

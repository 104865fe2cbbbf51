//! The kinds of win as their documentation states them, by trying every move on a `Gomoku`.

use std::collections::HashMap;

use reihe::ai::analysis::WinKind;
use reihe::{Cell, Game, Gomoku, Player};

#[derive(Default)]
pub struct Oracle(HashMap<(u64, WinKind, u32), bool>);

impl Oracle {
    /// The length of the mover's shortest win, if it has one within `plies`.
    pub fn shortest(&mut self, game: &mut Gomoku, kind: WinKind, plies: u32) -> Option<u32> {
        let plies = plies.min(longest(game));
        (self.wins(game, kind, plies))
            .then(|| (1..).step_by(2).find(|&it| self.wins(game, kind, it)))?
    }

    pub fn wins(&mut self, game: &mut Gomoku, kind: WinKind, plies: u32) -> bool {
        if plies < 3 {
            let moves: Vec<_> = game.legal_moves().collect();
            return moves
                .into_iter()
                .any(|it| self.wins_by(game, it, kind, plies));
        }
        let question = (game.key(), kind, plies.min(longest(game)));
        if let Some(&known) = self.0.get(&question) {
            return known;
        }
        let moves: Vec<_> = game.legal_moves().collect();
        let wins = self.wins(game, kind, plies.min(5) - 2)
            || moves
                .into_iter()
                .any(|it| self.wins_by(game, it, kind, plies));
        self.0.insert(question, wins);
        wins
    }

    pub fn wins_by(&mut self, game: &mut Gomoku, cell: Cell, kind: WinKind, plies: u32) -> bool {
        let attacker = game.to_move();
        game.play(cell).unwrap();
        let wins = match game.outcome() {
            Some(outcome) => plies >= 1 && outcome.winner().is_some(),
            None if plies < 3 => false,
            // The defender is passed over.
            None if game.to_move() == attacker => {
                self.threatens(game, attacker, kind) && self.wins(game, kind, plies - 2)
            }
            // Whichever test is quicker comes first.
            None if plies < 7 => {
                self.all_lose(game, kind, plies - 2) && self.threatens(game, attacker, kind)
            }
            None => self.threatens(game, attacker, kind) && self.all_lose(game, kind, plies - 2),
        };
        game.undo();
        wins
    }

    /// Whether the attacker, who has just moved, has kept to the kind.
    fn threatens(&mut self, game: &Gomoku, attacker: Player, kind: WinKind) -> bool {
        let mut wins = |plies| {
            turn_of(game, attacker).is_some_and(|mut it| self.wins(&mut it, WinKind::Fours, plies))
        };
        match kind {
            WinKind::Fours => wins(1),
            WinKind::Threats => wins(u32::MAX),
            _ => true,
        }
    }

    fn all_lose(&mut self, game: &mut Gomoku, kind: WinKind, plies: u32) -> bool {
        let defences: Vec<_> = game.legal_moves().collect();
        (defences.into_iter()).all(|defence| self.loses_by(game, defence, kind, plies))
    }

    /// Whether the opponent wins within `plies` after this move.
    pub fn loses_by(&mut self, game: &mut Gomoku, cell: Cell, kind: WinKind, plies: u32) -> bool {
        let defender = game.to_move();
        game.play(cell).unwrap();
        let loses = match game.outcome() {
            Some(_) => false,
            // The attacker is passed over, which threatens nothing.
            None if game.to_move() == defender => {
                kind == WinKind::Any && plies >= 3 && self.all_lose(game, kind, plies - 2)
            }
            None => self.wins(game, kind, plies),
        };
        game.undo();
        loses
    }
}

/// The position with this player to move, unless that player has only fouls.
pub fn turn_of(game: &Gomoku, player: Player) -> Option<Gomoku> {
    let game = Gomoku::from_puzzle(game.rules(), game.cells(), player).unwrap();
    (game.to_move() == player).then_some(game)
}

/// The most plies that are left, if Black is passed over at every turn.
fn longest(game: &Gomoku) -> u32 {
    2 * game.cells().iter().filter(|&&stone| stone == 0).count() as u32
}

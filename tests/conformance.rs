//! What generic code may expect of every `Game`.

mod common;

use std::fmt::Debug;

use common::{Dice, SAMPLE_RULES, rules};
use reihe::tournament::{Action, Contest, Opening};
use reihe::{Conformance, Game, Gomoku, Notation};

/// The published suite, and two promises that only our own games make.
fn conforms<G: Notation<Move: Debug> + Send + Sync>(start: &G, every_move: &[G::Move]) {
    let suite = Conformance::of(start.clone()).moves(every_move.iter().copied());
    suite.notation().check().unwrap();
    for seed in 0..6 {
        let (mut game, mut dice) = (start.clone(), Dice::new(seed));
        while let Some(mv) = dice.choose(&game) {
            let heap = allocation_counter::measure(|| assert_ne!(game.legal_moves().count(), 0));
            assert_eq!(heap.count_total, 0);
            let mut keys = vec![game.key()];
            for mv in Vec::from_iter(game.legal_moves()) {
                game.play(mv).unwrap();
                assert!(!keys.contains(&game.key()), "{mv:?}");
                keys.push(game.key());
                game.undo();
            }
            game.play(mv).unwrap();
        }
    }
}

/// Tic-tac-toe with the fault of this number.
#[derive(Clone)]
struct Faulty(Gomoku, u8);

impl Game for Faulty {
    type Move = reihe::Cell;
    type Error = reihe::MoveError;

    fn players(&self) -> usize {
        2
    }

    fn to_move(&self) -> reihe::Player {
        self.0.to_move()
    }

    fn legal_moves(&self) -> impl Iterator<Item = Self::Move> {
        let twice = self.0.legal_moves().take(usize::from(self.1 == 0));
        self.0.legal_moves().chain(twice)
    }

    fn play(&mut self, mv: Self::Move) -> Result<(), Self::Error> {
        self.0
            .play(mv)
            .or_else(|error| (self.1 == 1).then_some(()).ok_or(error))
    }

    fn undo(&mut self) -> Option<Self::Move> {
        match self.1 {
            2 => self.0.history().last(),
            _ => self.0.undo(),
        }
    }

    fn outcome(&self) -> Option<reihe::Outcome> {
        self.0.outcome().filter(|_| self.1 != 3)
    }

    fn key(&self) -> u64 {
        match self.1 {
            4 => self.0.history().len() as u64,
            _ => self.0.key(),
        }
    }
}

#[test]
fn the_suite_names_the_promise_that_is_broken() {
    let check =
        |fault| Conformance::of(Faulty(Gomoku::with_rules(rules("tic-tac-toe")), fault)).check();
    for (fault, promise) in (0..).zip([
        "each move once",
        "play must accept",
        "undo must",
        "until it has an outcome",
        "different keys",
    ]) {
        let message = check(fault).unwrap_err().to_string();
        assert!(message.contains(promise), "{message}");
    }
    assert_eq!(check(9), Ok(()));
}

#[test]
fn row_games_conform() {
    for rules in SAMPLE_RULES.map(rules) {
        let rows = 0..=rules.rows();
        let cells = rows.flat_map(|row| (0..=rules.cols()).map(move |col| (row, col).into()));
        conforms(&Gomoku::with_rules(rules), &cells.collect::<Vec<_>>());
        Conformance::of(Gomoku::with_rules(rules))
            .learnable()
            .check()
            .unwrap();
    }
}

#[test]
fn contests_conform() {
    let mut actions = vec![Action::Swap, Action::Stay, Action::More, Action::Pass];
    for (row, col) in (0..=9).flat_map(|row| (0..=9).map(move |col| (row, col))) {
        let kinds = [Action::Place, Action::Offer, Action::Select];
        actions.extend(kinds.map(|kind| kind((row, col).into())));
        actions.push(Action::Declare(10 * row + col));
    }
    for &opening in Opening::ALL {
        let contest = Contest::new(rules("renju:9x9"), opening).unwrap();
        conforms(&contest, &actions);
    }
    for name in ["standard:7x7", "connect-four", "connect6:8x8"] {
        conforms(&Contest::new(rules(name), Opening::Free).unwrap(), &actions);
    }
}

#[cfg(feature = "chess")]
#[test]
fn chess_conforms() {
    use reihe::chess::{Chess, Move};

    let files = || 'a'..='h';
    let squares = || files().flat_map(|file| (1..=8).map(move |rank| format!("{file}{rank}")));
    let mut moves: Vec<Move> = Vec::new();
    for (from, to) in squares().flat_map(|from| squares().map(move |to| (from.clone(), to))) {
        let promotions: &[_] = if to.ends_with(['1', '8']) {
            &["", "q", "r", "b", "n"]
        } else {
            &[""]
        };
        moves.extend(
            promotions
                .iter()
                .flat_map(|kind| format!("{from}{to}{kind}").parse::<Move>()),
        );
    }
    conforms(&Chess::new(), &moves);
    let rich = "r3k2r/1P4p1/8/3pP3/8/8/p5P1/R3K2R w KQkq d6 0 1";
    conforms(&Chess::from_fen(rich).unwrap(), &moves);
}

#[test]
fn a_game_that_is_chosen_at_run_time_conforms() {
    use reihe::{AnyGame, AnyMove, Cell};

    let cells = (0..16).map(|at| Cell::new(at / 4, at % 4));
    let moves = cells.flat_map(|cell| [AnyMove::Cell(cell), AnyMove::Action(Action::Place(cell))]);
    let moves = Vec::from_iter(moves);
    for name in ["tic-tac-toe", "tic-tac-toe:free"] {
        conforms(&name.parse::<AnyGame>().unwrap(), &moves);
    }
}

//! What generic code may expect of every `Game`.

mod common;

use std::fmt::Debug;

use common::{Dice, SAMPLE_RULES, rules};
use reihe::tournament::{Action, Contest, Opening};
use reihe::{Game, Gomoku, Outcome, Player};

/// Plays random games and takes them back, checking the trait's promises in each position.
fn conforms<G: Game<Move: Debug> + Send + Sync>(start: &G, every_move: &[G::Move]) {
    for seed in 0..6 {
        let (mut game, mut dice, mut trail) = (start.clone(), Dice::new(seed), Vec::new());
        loop {
            check_position(&mut game, every_move);
            let Some(mv) = dice.choose(&game) else { break };
            trail.push((View::of(&game), mv));
            game.play(mv).unwrap();
            assert_eq!(game.players(), start.players());
        }
        while let Some((view, mv)) = trail.pop() {
            assert_eq!(game.undo(), Some(mv));
            assert_eq!(View::of(&game), view);
        }
        assert_eq!(game.undo(), None);
    }
}

fn check_position<G: Game<Move: Debug>>(game: &mut G, every_move: &[G::Move]) {
    let view = View::of(game);
    assert_eq!(View::of(&game.clone()), view);
    assert!(view.to_move.index() < game.players());
    assert_eq!(view.moves.is_empty(), view.outcome.is_some());
    let winner = view.outcome.and_then(Outcome::winner);
    assert!(winner.is_none_or(|winner| winner.index() < game.players()));

    assert_eq!(game.legal_move_count(), view.moves.len());
    for index in 0..=view.moves.len() {
        assert_eq!(game.nth_legal_move(index), view.moves.get(index).copied());
    }
    let mut dice = Dice::new(view.key);
    let drawn = game.random_legal_move(|count| {
        assert_ne!(count, 0);
        dice.below(count)
    });
    assert!(drawn.map_or(view.moves.is_empty(), |mv| view.moves.contains(&mv)));
    let allocations = allocation_counter::measure(|| {
        assert_eq!(game.legal_moves().count(), view.moves.len());
    });
    assert_eq!(allocations.count_total, 0);

    let mut keys = vec![view.key];
    for &mv in every_move {
        let is_played = game.play(mv).is_ok();
        assert_eq!(is_played, view.moves.contains(&mv), "{mv:?}");
        if is_played {
            assert!(!keys.contains(&game.key()), "{mv:?}");
            keys.push(game.key());
            game.undo();
        }
    }
    assert_eq!(keys.len() - 1, view.moves.len(), "each move is listed once");
    assert_eq!(View::of(game), view);
}

/// All that the trait shows of a position.
#[derive(Debug, PartialEq)]
struct View<M> {
    to_move: Player,
    moves: Vec<M>,
    outcome: Option<Outcome>,
    key: u64,
}

impl<M> View<M> {
    fn of(game: &impl Game<Move = M>) -> Self {
        Self {
            to_move: game.to_move(),
            moves: game.legal_moves().collect(),
            outcome: game.outcome(),
            key: game.key(),
        }
    }
}

#[test]
fn row_games_conform() {
    for rules in SAMPLE_RULES.map(rules) {
        let rows = 0..=rules.rows();
        let cells = rows.flat_map(|row| (0..=rules.cols()).map(move |col| (row, col).into()));
        conforms(&Gomoku::with_rules(rules), &cells.collect::<Vec<_>>());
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

//! What the solver refuses.

use reihe::Gomoku;
use reihe::ai::{Limits, Score, Search, SolveError, Solver};

use crate::support::{after, empty, solve};

fn refusal(game: &Gomoku) -> SolveError {
    let error = Solver::new().solve(game, &Limits::none()).unwrap_err();
    assert_eq!(Solver::new().score_moves(game, &Limits::none()), Err(error));
    assert_eq!(
        Search::search(&mut Solver::new(), game, &Limits::none()),
        None
    );
    error
}

#[test]
fn other_rules_get_an_error_that_names_the_cause_and_minimax() {
    for (rules, cause) in [
        ("freestyle:6x7:n=4", "gravity"),
        ("connect-four:p=3", "two players"),
        ("connect-four:p=1", "two players"),
        ("connect-four:n=5", "four in a row"),
        ("connect-four:stones=1+2", "one stone a turn"),
        ("connect-four:misere", "misère"),
        ("standard:6x7:n=4:gravity", "freestyle"),
        ("connect-four:42x3", "42 rows and 3 columns"),
        ("connect-four:128x1", "over 128"),
        ("connect-four:1x65", "over 128"),
    ] {
        let message = refusal(&Gomoku::with_rules(rules.parse().unwrap())).to_string();
        assert!(message.contains(cause), "{rules}: {message}");
        assert!(message.contains("Minimax"), "{rules}: {message}");
    }
}

#[test]
fn a_finished_game_is_refused() {
    assert_eq!(refusal(&after("1212121")), SolveError::GameOver);
    let mut full = empty(1, 1);
    full.drop_in(0).unwrap();
    assert_eq!(refusal(&full), SolveError::GameOver);
}

#[test]
fn a_refusal_leaves_the_solver_fit_for_use() {
    let mut solver = Solver::new();
    assert_eq!(solve(&mut solver, &after("4433")), Score::Win { plies: 3 });
    assert!(solver.solve(&empty(20, 20), &Limits::none()).is_err());
    assert_eq!(
        solve(&mut solver, &after("44332")),
        Score::Loss { plies: 2 }
    );
}

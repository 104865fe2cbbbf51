//! What a screen shows of a match, and what its buttons do.

use reihe::play::{Match, Seat};
use reihe::{AnyGame, Game, Level, Notation, Player};

/// `h` is a person's seat, and `c` a computer's.
fn table(name: &str, seats: &str, moves: &str) -> Match<AnyGame> {
    let seat = |kind| match kind {
        'h' => Seat::human(),
        _ => Seat::computer(Level::Easy),
    };
    let mut table = Match::new(name.parse().unwrap(), seats.chars().map(seat)).unwrap();
    play(&mut table, moves);
    table
}

fn play(table: &mut Match<AnyGame>, moves: &str) {
    for name in moves.split_whitespace() {
        let (status, mv) = (table.status(), table.game().parse_move(name).unwrap());
        (table.submit(status.to_move.unwrap(), status.revision, mv)).unwrap();
    }
}

fn stones(table: &Match<AnyGame>) -> usize {
    table.game().board().unwrap().history().len()
}

#[test]
fn games_have_titles() {
    for (name, title) in [
        ("renju:soosyrv-8", "Renju, Soosyrv-8"),
        ("freestyle:9x9:n=4:p=3", "4 in a row, 9×9, 3 players"),
        ("tic-tac-toe:keep=3", "Tic-tac-toe, 3 stones each"),
        ("connect-four:cylinder", "Connect Four, on a cylinder"),
        ("popout:4x5", "PopOut, 4×5"),
    ] {
        assert_eq!(name.parse::<AnyGame>().unwrap().title(), title);
    }
    let pente = "pente".parse::<AnyGame>().unwrap().summary();
    assert!(pente.ends_with("capture them. Capturing 10 wins too."));
}

#[test]
fn the_headline_says_what_a_decision_needs() {
    let declared = table("renju:soosyrv-8", "hh", "h8 h9 h10 swap i9 3");
    assert_eq!(
        declared.headline(),
        "Black (Player 2) to swap or stay (3 fifth moves declared)"
    );
    let thinking = table("connect-four", "hc", "d");
    assert_eq!(thinking.headline(), "Yellow (computer) is thinking…");
}

#[test]
fn a_step_back_undoes_one_offer() {
    let mut table = table("renju:soosyrv-8", "hh", "h8 h9 h10 stay i9 3 stay g9 i10");
    let AnyGame::Contest(contest) = table.step_back().unwrap().game else {
        panic!("it is a contest");
    };
    assert_eq!(contest.offers().len(), 1);
}

#[test]
fn a_step_back_returns_to_a_person() {
    let mut table = table("freestyle", "ch", "h8");
    assert!(!table.can_step_back() && table.step_back().is_err());
    play(&mut table, "i9 j10");
    table.resign(table.resigning_seat().unwrap()).unwrap();
    assert_eq!(table.resigning_seat(), None);
    assert_eq!(table.step_back().unwrap().outcome, None);
    assert_eq!(stones(&table), 3);
    table.step_back().unwrap();
    assert_eq!(stones(&table), 1);
}

#[test]
fn among_three_a_step_back_undoes_a_resignation() {
    let mut table = table("freestyle:p=3", "hcc", "h8");
    assert_eq!(table.resigning_seat(), Some(Player::FIRST));
    table.resign(Player::FIRST).unwrap();
    assert_eq!(table.resigning_seat(), None);
    play(&mut table, "a1 a2 a3");
    assert!(table.step_back().unwrap().departures.is_empty());
    assert_eq!(
        (stones(&table), table.game().to_move()),
        (1, Player::SECOND)
    );
}

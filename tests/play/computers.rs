use std::collections::HashSet;

use reihe::{
    Cell, Gomoku, Level, Player,
    ai::Limits,
    play::{Match, MatchError, Seat},
};

use crate::common::played;

fn play_round(table: &mut Match<Gomoku>) -> Vec<Cell> {
    table.next_round();
    while table.play_computer().is_ok() {}
    assert!(table.status().outcome.is_some());
    table.game().history().collect()
}

#[test]
fn humans_and_computers_keep_to_their_turns() {
    let seats = [Seat::human(), Seat::computer(Level::Hard)];
    let mut table = Match::new(played("tic-tac-toe", &[]), seats).unwrap();
    assert_eq!(table.play_computer().unwrap_err(), MatchError::HumanToMove);
    assert_eq!(
        table.play(Cell::new(0, 0)).unwrap().computer_to_move,
        Some(Level::Hard)
    );
    assert_eq!(
        table.play(Cell::new(0, 1)).unwrap_err(),
        MatchError::ComputerToMove
    );
    assert_eq!(table.play_computer().unwrap().computer_to_move, None);

    let status = table.undo_turn(Player::FIRST).unwrap();
    assert_eq!(
        (status.game.cells(), status.to_move),
        (&[0; 9][..], Some(Player::FIRST))
    );
}

#[test]
fn rounds_differ_and_repeat_with_their_seed() {
    let rounds = |seed| {
        let seats = [Level::Hard, Level::Medium, Level::Easy].map(Seat::computer);
        let mut table = Match::new(played("tic-tac-toe:3x4:p=3", &[]), seats)
            .unwrap()
            .with_seed(seed);
        (0..8).map(|_| play_round(&mut table)).collect::<Vec<_>>()
    };
    assert_eq!(rounds(1), rounds(1));
    assert_eq!(
        [rounds(1), rounds(2)]
            .concat()
            .into_iter()
            .collect::<HashSet<_>>()
            .len(),
        16
    );
}

#[test]
fn a_hint_is_hards_move_and_plays_nothing() {
    let mut table = crate::humans("tic-tac-toe", &[(0, 0)]);
    assert_eq!(table.think(&Limits::none()).unwrap().best, Cell::new(1, 1));
    assert_eq!(table.game().history().len(), 1);
    table.agree_draw().unwrap();
    assert_eq!(table.think(&Limits::none()), None);
}

#[test]
fn a_move_thought_out_on_another_thread_is_handed_in() {
    let seats = [Seat::computer(Level::Medium), Seat::human()];
    let mut table = Match::new(played("connect-four", &[]), seats).unwrap();
    let (mut copy, revision) = (table.clone(), table.status().revision);
    let thinker = std::thread::spawn(move || copy.think(&Limits::none()).unwrap().best);
    let status = table
        .submit(Player::FIRST, revision, thinker.join().unwrap())
        .unwrap();
    assert_eq!(status.to_move, Some(Player::SECOND));
}

use std::collections::HashSet;

use reihe::{
    Cell, Game, Gomoku, Level, Player,
    ai::{Limits, Playable, Report, Score, Search},
    play::{Budget, Command, Match, MatchError, Offer, Seat, SetupError},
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

/// The moves of a round in which `restore` stands between any two of them.
fn round<G: Playable>(game: &G, level: Level, restore: fn(Match<G>) -> Match<G>) -> Vec<G::Move> {
    let seats = vec![Seat::computer(level); game.players()];
    let mut table = Match::new(game.clone(), seats).unwrap().with_seed(3);
    let mut moves = Vec::new();
    while let (Some(seat), true) = (table.status().to_move, moves.len() < 30) {
        table = restore(table);
        let mv = table.think(&Limits::none().nodes(500)).unwrap().best;
        table.submit(seat, table.status().revision, mv).unwrap();
        moves.push(mv);
    }
    moves
}

#[cfg(feature = "serde")]
#[test]
fn a_match_that_is_cloned_or_loaded_plays_like_one_that_was_kept() {
    use crate::common::{SAMPLE_LEVELS, SAMPLE_RULES};
    use serde::{Serialize, de::DeserializeOwned};

    fn check<G>(game: &G)
    where
        G: Playable<Move: Serialize + DeserializeOwned> + Serialize + DeserializeOwned,
    {
        let reload = |table| serde_json::from_value(serde_json::to_value(table).unwrap()).unwrap();
        for level in SAMPLE_LEVELS {
            let kept = round(game, level, |table| table);
            assert!(kept == round(game, level, |table| table.clone()), "{level}");
            assert!(kept == round(game, level, reload), "{level}");
        }
    }
    SAMPLE_RULES
        .iter()
        .for_each(|name| check(&played(name, &[])));
    #[cfg(feature = "chess")]
    check(&reihe::chess::Chess::new());
}

#[test]
fn easy_is_random_in_a_match_that_is_cloned_or_set_up_anew_for_each_move() {
    let anew = |table: Match<Gomoku>| {
        Match::new(table.game().clone(), table.status().seats.to_vec()).unwrap()
    };
    for restore in [|table: Match<Gomoku>| table.clone(), anew] {
        let moves = round(&played("freestyle", &[]), Level::Easy, restore);
        let rows: HashSet<_> = moves.iter().map(|cell| cell.row).collect();
        assert!(rows.len() > 8, "{moves:?}");
    }
}

#[test]
fn a_match_holds_search_memory_only_while_a_search_is_suspended() {
    let held = |name: &str, act: fn(&mut Match<Gomoku>)| {
        let heap = allocation_counter::measure(|| {
            let seats = [Level::Hard; 2].map(Seat::computer);
            let mut table = Match::new(played(name, &[(5, 0)]), seats).unwrap();
            table.think(&Limits::none().nodes(5000));
            act(&mut table);
            std::mem::forget(table);
        });
        heap.bytes_current
    };
    for name in ["connect-four:6x8", "freestyle", "connect6:15x15"] {
        assert!(held(name, |_| {}) > 20_000, "{name}");
        let ends: [fn(&mut Match<Gomoku>); 5] = [
            |table| {
                _ = table.submit(
                    Player::SECOND,
                    0,
                    table.game().legal_moves().last().unwrap(),
                );
            },
            |table| _ = table.undo(),
            |table| _ = table.agree_draw(),
            |table| _ = table.think(&Limits::none().depth(2)),
            Match::stop_thinking,
        ];
        for end in ends {
            assert!(held(name, end) < 8 << 10, "{name}");
        }
    }
}

#[test]
fn thinking_in_slices_ends_with_the_move_of_one_call_and_stays_there() {
    let seats = [Level::Medium; 2].map(Seat::computer);
    let mut table = Match::new(played("freestyle", &[(7, 7), (7, 8)]), seats).unwrap();
    let whole = table.clone().think(&Limits::none()).unwrap();
    let slices = (0..whole.nodes).map(|_| table.think(&Limits::none().nodes(3)).unwrap());
    let last = slices.last().unwrap();
    assert_eq!(
        (last.line, last.nodes, last.is_finished),
        (whole.line, 0, true)
    );
}

/// Plays this cell, legal or not.
struct Stubborn(Option<Cell>);

impl Search<Gomoku> for Stubborn {
    fn search(&mut self, _: &Gomoku, _: &Limits) -> Option<Report<Cell>> {
        Some(Report::new(self.0?, Score::Draw))
    }

    fn score_moves(&mut self, _: &Gomoku, _: &Limits) -> Vec<(Cell, Score)> {
        Vec::new()
    }
}

fn against_hard() -> Match<Gomoku> {
    let seats = [Seat::computer(Level::Hard), Seat::human()];
    Match::new(played("freestyle", &[(7, 7), (7, 8)]), seats)
        .unwrap()
        .with_seed(0)
}

fn against_stubborn(table: Match<Gomoku>, cell: Option<Cell>) -> Match<Gomoku> {
    (table.with_search(Player::FIRST, move |_| Stubborn(cell))).unwrap()
}

#[test]
fn a_seat_plays_by_the_hosts_own_search_and_is_held_to_the_rules() {
    let corner = Cell::new(0, 0);
    let mut table = against_stubborn(against_hard(), Some(corner)).clone();
    let last = table.play_computer().unwrap().game.history().next_back();
    assert_eq!(last, Some(corner));
    table.play(Cell::new(1, 1)).unwrap();
    assert!(matches!(table.play_computer(), Err(MatchError::Illegal(_))));
    let error = against_stubborn(table, None).play_computer().err();
    assert_eq!(error, Some(MatchError::NoMoveFound(Player::FIRST)));

    let refused = against_hard().with_search(Player::SECOND, |_| Stubborn(None));
    assert_eq!(refused.unwrap_err(), SetupError::NoComputer(Player::SECOND));
}

#[cfg(feature = "serde")]
#[test]
fn a_loaded_match_asks_for_the_hosts_search_and_does_not_play_a_level_instead() {
    let corner = Some(Cell::new(0, 0));
    let saved = serde_json::to_string(&against_stubborn(against_hard(), corner)).unwrap();
    let mut table: Match<Gomoku> = serde_json::from_str(&saved).unwrap();
    let error = table.play_computer().err();
    assert_eq!(error, Some(MatchError::NoSearch(Player::FIRST)));
    let report = against_stubborn(table, corner).think(&Limits::none());
    assert_eq!(report.map(|report| report.best), corner);
}

#[test]
fn a_budget_holds_for_a_move_however_it_is_sliced_and_whatever_is_offered() {
    let budgeted = |budget| against_hard().with_budget(Player::FIRST, budget).unwrap();
    let mut table = budgeted(Budget::default().nodes(1000));
    let whole = table.clone().think(&Limits::none()).unwrap();
    assert_eq!((whole.nodes, whole.is_finished), (1000, true));

    let mut slices = Vec::new();
    for _ in 0..5 {
        slices.push(table.think(&Limits::none().nodes(300)).unwrap());
        _ = table.command(Player::SECOND, 0, Command::Offer(Offer::Draw));
    }
    assert!(slices.iter().map(|it| it.nodes).eq([300, 300, 300, 100, 0]));
    assert_eq!(slices[4].line, whole.line);

    let shallow = budgeted(Budget::default().depth(2)).think(&Limits::none());
    assert_eq!(shallow, against_hard().think(&Limits::none().depth(2)));
}

#[cfg(feature = "std")]
#[test]
fn matches_differ_unless_they_are_given_one_seed() {
    use std::collections::HashSet;

    let games = |seed: Option<u64>| {
        let play = |_| {
            let game = Gomoku::with_rules(reihe::Rules::connect_four());
            let table = Match::new(game, [Level::Two; 2].map(Seat::computer)).unwrap();
            let mut table = seed.into_iter().fold(table, Match::with_seed);
            while table.play_computer().is_ok() {}
            Vec::from_iter(table.game().history())
        };
        HashSet::<Vec<_>>::from_iter((0..10).map(play)).len()
    };
    assert!(games(None) > 5);
    assert_eq!(games(Some(0)), 1);
}

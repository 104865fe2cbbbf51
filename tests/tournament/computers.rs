//! The computer players' decisions.

use reihe::ai::{Limits, Playable, Report, Score};
use reihe::tournament::{Action, Contest, Decision, Opening};
use reihe::{Game, Gomoku, Level, Notation, Player};

use crate::common::SAMPLE_LEVELS;
use crate::common::{Dice, rules};
use crate::{contest, only_fouls};

fn think(contest: &Contest, level: Level, seed: u64, nodes: u64) -> Report<Action> {
    let report = (contest.computer(level, seed)).search(contest, &Limits::none().nodes(nodes));
    report.unwrap()
}

fn choice(contest: &Contest, level: Level) -> String {
    contest.move_name(think(contest, level, 1, 20_000).best)
}

/// Each state of an opening that the computer plays against itself.
fn states(name: &str, opening: Opening, seed: u64) -> Vec<Contest> {
    let start = Contest::new(rules(name), opening).unwrap();
    let next = |contest: &Contest| {
        let mut next = contest.clone();
        let action = think(contest, Level::Hard, seed, 300).best;
        next.play(action).unwrap();
        (contest.board().history().len() < 6).then_some(next)
    };
    std::iter::successors(Some(start), next).collect()
}

#[test]
fn every_level_acts_legally_within_any_limits() {
    let limits = [
        (100, Limits::none().nodes(100)),
        (0, Limits::none().stop_when(|| true)),
    ];
    let mut contests = states("standard:29x29", Opening::Soosyrv8, 0);
    contests.extend(Opening::ALL.iter().flat_map(|&it| states("renju", it, 0)));
    for contest in contests {
        for level in SAMPLE_LEVELS {
            for (most, limits) in &limits {
                let report = contest.computer(level, 2).search(&contest, limits).unwrap();
                assert!(report.nodes <= *most);
                assert!(contest.legal_moves().any(|action| action == report.best));
            }
        }
    }
}

#[test]
fn slices_add_up_to_a_finished_search() {
    let mut searched = 0;
    for opening in [Opening::Swap2, Opening::Yamaguchi, Opening::Taraguchi10] {
        for contest in states("renju", opening, 1) {
            let whole = think(&contest, Level::Easy, 3, u64::MAX);
            if whole.nodes == 0 {
                // Drawn at random, as Easy's ordinary moves are.
                continue;
            }
            searched += 1;
            assert!(whole.is_finished && whole.nodes <= 2000);
            let (mut computer, mut nodes) = (contest.computer(Level::Easy, 3), 0);
            let sliced = loop {
                let report = computer.search(&contest, &Limits::none().nodes(7)).unwrap();
                nodes += report.nodes;
                if report.is_finished {
                    break report;
                }
                assert_eq!(report.nodes, 7);
            };
            assert_eq!(
                (sliced.best, sliced.score, nodes),
                (whole.best, whole.score, whole.nodes)
            );
        }
    }
    assert!(searched >= 12, "{searched}");
}

#[test]
fn every_action_is_scored_with_the_choice_first() {
    for contest in states("renju", Opening::Soosyrv8, 2) {
        let limits = Limits::none().nodes(500);
        let scores = (contest.computer(Level::Hard, 1)).score_moves(&contest, &limits);
        assert_eq!(scores.len(), contest.legal_move_count());
        assert!(scores.is_sorted_by(|a, b| a.1 >= b.1));
        if contest.decision() == Some(Decision::Select) {
            assert_eq!(scores[0].0, think(&contest, Level::Hard, 1, 500).best);
        }
    }
}

#[test]
fn every_level_takes_the_better_colour_and_the_worse_offer() {
    for level in SAMPLE_LEVELS {
        for (opening, script, expected) in [
            ("swap2", "h8 a1 i9", "swap"),
            ("swap2", "a1 h8 o15", "stay"),
            ("swap2", "a1 h8 o15 more i9 a15", "swap"),
            ("rif", "h8 h9 i9", "swap"),
            ("rif", "h8 h9 i9 stay g7 offer i8 offer a1", "select a1"),
            ("taraguchi-10", "h8 stay i9 stay h7 stay e11", "declare 10"),
        ] {
            let contest = contest("renju", opening, script);
            assert_eq!(choice(&contest, level), expected, "{level}: {script}");
        }
    }
}

#[test]
fn openings_are_balanced_and_vary() {
    let (mut keys, mut leads) = (Vec::new(), Vec::new());
    for seed in 0..9 {
        let mut contest = contest("standard", "swap2", "");
        for step in 0..3 {
            let report = think(&contest, Level::Medium, 3 * seed + step, u64::MAX);
            contest.play(report.best).unwrap();
        }
        keys.push(contest.key());
        let board = contest.board();
        let limits = Limits::none().nodes(10_000);
        // Medium can only be as fair as the classical evaluation, so that judges.
        let report = board.computer(Level::Ten, 0).search(board, &limits);
        let is_level = |score| (Score::Estimate(-128)..Score::Estimate(128)).contains(&score);
        leads.extend(report.map(|it| it.score).filter(|&it| !is_level(it)));
    }
    keys.sort();
    keys.dedup();
    assert_eq!(keys.len(), 9);
    assert!(leads.len() <= 2, "{leads:?}");
}

#[test]
fn a_pass_is_played_when_it_is_forced_or_draws_a_lost_game() {
    for level in SAMPLE_LEVELS {
        assert_eq!(choice(&only_fouls(), level), "pass");
        let ahead = contest("renju", "free", "h8 a1 i8 a3 j8 pass");
        assert_ne!(choice(&ahead, level), "pass");
    }
    for level in [Level::Medium, Level::Hard] {
        let lost = contest("renju", "free", "h8 a1 i8 a3 j8 a5 k8 o1 pass");
        assert_eq!(choice(&lost, level), "pass");
    }
}

/// What an action is worth to its seat with perfect play: 1, 0 or -1.
fn worth(contest: &mut Contest, action: Action) -> i32 {
    let seat = contest.to_move();
    contest.play(action).unwrap();
    let replies: Vec<_> = contest.legal_moves().collect();
    let best_reply = replies.into_iter().map(|it| worth(contest, it)).max();
    let winner = contest.outcome().and_then(|outcome| outcome.winner());
    contest.undo();
    match best_reply {
        Some(value) => -value,
        None => winner.map_or(0, |winner| if winner == seat { 1 } else { -1 }),
    }
}

#[test]
fn on_a_crowded_board_hard_is_perfect_and_passes_only_to_gain() {
    let (mut dice, mut passes) = (Dice::new(5), 0);
    for seed in 0..3000 {
        // Mostly black stones, so that there are fouls.
        let mut cells: Vec<_> = (0..49).map(|_| 1 + i32::from(dice.below(10) < 3)).collect();
        (0..4).for_each(|_| cells[dice.below(49)] = 0);
        let colour = [Player::FIRST, Player::SECOND][dice.below(2)];
        let game = Gomoku::from_puzzle(rules("renju:7x7"), &cells, colour);
        let Ok(mut contest) = game.map(|game| Contest::from_game(game).unwrap()) else {
            continue;
        };
        if seed % 2 == 0 && contest.outcome().is_none() {
            contest.play(Action::Pass).unwrap();
        }
        if contest.decision() != Some(Decision::MoveOrPass) {
            continue;
        }
        let actions: Vec<_> = contest.legal_moves().collect();
        let best = think(&contest, Level::Hard, seed, u64::MAX).best;
        let value = worth(&mut contest, best);
        for action in actions.into_iter().filter(|&action| action != best) {
            let gain = value - worth(&mut contest, action);
            assert!(gain >= i32::from(best == Action::Pass), "{contest:?}");
        }
        passes += usize::from(best == Action::Pass);
    }
    assert!(passes > 0);
}

//! The search that asks a network.

mod self_play;

use reihe::{
    Game, Gomoku, Player, Rules,
    ai::{
        Score,
        guided::{Choice, GuidedSearch, Settings},
    },
};

use crate::{
    common::{Dice, SAMPLE_RULES, after, rules},
    truth::{endgames, true_scores},
};

/// A position's logits and values.
type Answer = (Vec<f32>, Vec<f32>);

fn for_play(simulations: u32) -> Settings {
    with(Settings::for_play(simulations), |it| it.seed = 0)
}

fn for_self_play(simulations: u32) -> Settings {
    with(Settings::for_self_play(simulations), |it| it.seed = 0)
}

fn ignorant(game: &Gomoku) -> Answer {
    let rules = game.rules();
    (vec![0.0; rules.action_count()], vec![0.0; rules.players()])
}

/// Nonsense that differs from position to position.
fn erratic(game: &Gomoku) -> Answer {
    let number = |at: usize| (game.key().rotate_left(at as u32 * 5) % 201) as f32 / 100.0 - 1.0;
    let logits = (0..game.rules().action_count()).map(number).collect();
    (logits, (0..game.players()).map(number).collect())
}

fn ask(search: &GuidedSearch, network: impl Fn(&Gomoku) -> Answer) -> Answer {
    let (logits, values): (Vec<_>, Vec<_>) = search.leaves().map(network).unzip();
    (logits.concat(), values.concat())
}

/// The choice, and how often the network was asked.
fn finish(search: &mut GuidedSearch, network: impl Fn(&Gomoku) -> Answer) -> (Choice, u32) {
    let mut questions = 0;
    while search.leaves().len() > 0 {
        assert!(search.leaves().all(|leaf| leaf.outcome().is_none()));
        let (logits, values) = ask(search, &network);
        search.answer(&logits, &values).unwrap();
        questions += 1;
    }
    (search.choice(0).unwrap().clone(), questions)
}

fn begin(game: &Gomoku, settings: Settings) -> GuidedSearch {
    let mut search = GuidedSearch::new(game.rules(), settings).unwrap();
    search.start([game]).unwrap();
    search
}

fn choose(game: &Gomoku, settings: Settings, network: impl Fn(&Gomoku) -> Answer) -> Choice {
    finish(&mut begin(game, settings), network).0
}

fn with(mut settings: Settings, change: impl FnOnce(&mut Settings)) -> Settings {
    change(&mut settings);
    settings
}

/// With PUCT at the root, and with Gumbel selection among all moves.
fn both(settings: Settings) -> [Settings; 2] {
    [settings, with(settings, |it| it.gumbel = Some(100))]
}

#[test]
fn what_it_proves_is_true_whatever_the_network_says() {
    let mut proofs = 0;
    for game in endgames().filter(|game| game.players() <= 2) {
        let truth = true_scores(&game);
        let value = |score| match score {
            Score::Win { .. } => 1.0,
            Score::Loss { .. } => -1.0,
            _ => 0.0,
        };
        let best = value(truth.iter().map(|&(_, score)| score).max().unwrap());
        for settings in both(for_self_play(400)) {
            let choice = choose(&game, settings, erratic);
            if choice.is_proven {
                proofs += 1;
                assert_eq!(choice.value, best, "{game:?}");
                for &(mv, score) in &truth {
                    let share = choice.policy[game.rules().action_of(mv).unwrap()];
                    let is_shunned = share == 0.0 && mv != choice.best;
                    assert!(is_shunned || value(score) == best, "{game:?}");
                }
            }
        }
    }
    assert!(proofs > 200, "{proofs}");
}

#[test]
fn the_network_is_never_asked_where_a_move_wins_at_once() {
    let larger = [
        "freestyle:20x20:n=3",
        "connect-four:9x9",
        "freestyle:2x40:n=3",
    ];
    for rules in SAMPLE_RULES.into_iter().chain(larger).map(rules) {
        let (mut game, mut dice) = (Gomoku::with_rules(rules), Dice::new(1));
        while let Some(mv) = dice.choose(&game) {
            choose(&game, for_play(15), |leaf| {
                let mut next = leaf.clone();
                for mv in leaf.legal_moves().filter(|_| *leaf != game) {
                    assert!(!next.setze(mv.row, mv.col).unwrap(), "{leaf:?}");
                    next.undo();
                }
                erratic(leaf)
            });
            game.play(mv).unwrap();
        }
    }
}

#[test]
fn a_reused_tree_keeps_each_position_s_own_priors() {
    // It wants the column to the right of the last move, and thinks every position level.
    let network = |leaf: &Gomoku| {
        let mut answer = ignorant(leaf);
        answer.0[leaf.history().last().map_or(0, |last| (last.col + 1) % 7)] = 2.0;
        answer
    };
    let mut game = after("connect-four:30x7:n=30", "");
    let mut search = begin(&game, with(for_play(60), |it| it.reuse = true));
    for ply in 0..60 {
        let visits = finish(&mut search, network).0.visits;
        let wanted = game.history().last().map_or(0, |last| (last.col + 1) % 7);
        assert_eq!((0..7).max_by_key(|&col| visits[col]), Some(wanted));
        game.drop_in((wanted + ply % 3) % 7).unwrap();
        search.start([&game]).unwrap();
    }
}

#[test]
fn each_player_seeks_their_own_value_with_any_players_and_stones() {
    for (name, opening) in [
        ("freestyle:3x3", ""),
        ("freestyle:3x3:p=3", "a1"),
        ("freestyle:3x3:stones=1+2", "a1"),
        ("freestyle:3x3:stones=1+2", "a1 a2"),
        ("freestyle:3x3:p=3:stones=2+2", "a1 a2"),
    ] {
        // Who holds c3 is taken to win.
        let game = after(name, opening);
        let prize = game.rules().parse_cell("c3").unwrap();
        let network = |leaf: &Gomoku| {
            let (mut answer, mut player) = (ignorant(leaf), leaf.to_move());
            for value in &mut answer.1 {
                let worth = |owner: Player| if owner == player { 0.8 } else { -0.8 };
                *value = leaf.stone(prize).map_or(0.0, worth);
                player = player.next(leaf.players());
            }
            answer
        };
        let first_value = |leaf: &Gomoku| (network(leaf).0, vec![network(leaf).1[0]]);
        for settings in both(for_play(100)) {
            let choice = choose(&game, settings, network);
            let takes_it = choice.best == prize || game.stones_left() == 2;
            assert!(takes_it && choice.value > 0.4, "{name}: {choice:?}");
            if game.players() == 2 {
                assert_eq!(choose(&game, settings, first_value), choice);
            }
        }
    }
}

#[test]
fn visits_follow_the_prior_where_values_are_level() {
    let prior = [0.05_f32, 0.1, 0.5, 0.2, 0.0, 0.1, 0.05];
    let network = |_: &Gomoku| (prior.map(f32::ln).to_vec(), vec![0.0]);
    let game = after("connect-four:20x7:n=20", "");
    let mut search = begin(&game, for_play(400));
    let (choice, questions) = finish(&mut search, network);
    assert_eq!((questions, choice.visits.iter().sum::<u32>()), (400, 399));
    assert_eq!(choice.best.col, 2);
    for (share, prior) in choice.policy.iter().zip(prior) {
        assert!((share - prior).abs() < 0.01, "{choice:?}");
    }
}

#[test]
fn moves_are_drawn_by_the_temperature() {
    let game = after("connect-four:20x2:n=20", "");
    let network = |_: &Gomoku| (vec![3.0_f32.ln(), 0.0], vec![0.0]);
    for (temperature, moves, expected) in [
        (1.0, None, 0.75),
        (0.5, Some(1), 0.9),
        (0.0, None, 1.0),
        (1.0, Some(0), 1.0),
    ] {
        let settings = with(for_play(41), |it| {
            (it.temperature, it.temperature_moves) = (temperature, moves);
        });
        for settings in both(settings) {
            let mut search = begin(&game, settings);
            search.start([&game; 1000]).unwrap();
            finish(&mut search, network);
            let left = (0..1000).filter(|&at| search.choice(at).unwrap().best.col == 0);
            let share = left.count() as f32 / 1000.0;
            assert!((share - expected).abs() < 0.04, "{settings:?}: {share}");
        }
    }
}

#[test]
fn noise_gives_visits_to_a_move_that_the_network_rules_out() {
    let game = after("connect-four:20x2:n=20", "");
    let network = |_: &Gomoku| (vec![0.0, f32::NEG_INFINITY], vec![0.0]);
    let share = |settings| choose(&game, settings, network).policy[1];
    assert_eq!(share(for_play(200)), 0.0);
    let even = with(for_self_play(200), |it| {
        it.noise_alpha = Some(1000.0);
    });
    assert!((share(even) - 0.125).abs() < 0.02);
}

#[test]
fn gumbel_selection_halves_the_moves_and_improves_on_a_wrong_prior() {
    let game = after("connect-four:20x8:n=20", "");
    let network = |leaf: &Gomoku| {
        let is_good = leaf.history().next().is_some_and(|first| first.col == 7);
        let value = if is_good { 0.5 } else { 0.0 };
        let is_first = leaf.to_move() == Player::FIRST;
        let logits = (0..8).map(|col| -0.2 * col as f32).collect();
        (logits, vec![if is_first { value } else { -value }])
    };
    let settings = with(for_play(25), |it| it.gumbel = Some(8));
    let choice = choose(&game, settings, network);
    assert_eq!(choice.visits, [7, 3, 3, 1, 1, 1, 1, 7]);
    assert!(choice.best.col == 7 && choice.policy[7] > 0.9, "{choice:?}");
}

#[test]
fn a_tree_serves_the_game_that_moves_on_and_no_other() {
    let visits = |moves, reuse| {
        let settings = with(for_play(200), |it| it.reuse = reuse);
        let mut search = begin(&after("connect-four", "d1"), settings);
        finish(&mut search, ignorant);
        search.start([&after("connect-four", moves)]).unwrap();
        finish(&mut search, ignorant).0.visits.iter().sum::<u32>()
    };
    assert!(visits("d1 d2", true) > 210);
    assert!(visits("d1 d2 d3", true) >= 200);
    for (moves, reuse) in [("d1 d2", false), ("c1 d1", true), ("d1", true), ("", true)] {
        assert_eq!(visits(moves, reuse), 199, "{moves}");
    }
}

#[test]
fn a_full_tree_stops_growing_and_the_search_goes_on() {
    let settings = with(for_play(50), |it| it.memory = 0);
    let network = |leaf: &Gomoku| {
        assert!(leaf.history().len() <= 1);
        erratic(leaf)
    };
    let choice = choose(&after("connect-four", ""), settings, network);
    assert_eq!(choice.visits.iter().sum::<u32>(), 49);
}

#[test]
fn a_bad_answer_is_named_and_the_leaves_still_wait() {
    let (running, over) = (after("tic-tac-toe", ""), after("freestyle:3x3:n=1", "a1"));
    let won = after("tic-tac-toe", "a1 a2 b1 b2 c1");
    let mut search = begin(&running, for_play(30));
    search.start([&running, &won, &running]).unwrap();
    let mut untouched = search.clone();

    let mut logits = [0.0; 18];
    logits[13] = f32::NAN;
    let errors = [
        search.answer(&logits, &[0.0; 2]),
        search.answer(&[0.0; 18], &[0.0, f32::INFINITY]),
        search.answer(&[0.0; 18], &[-1.5, 0.0]),
        search.answer(&[0.0; 27], &[0.0; 2]),
        search.answer(&[0.0; 18], &[0.0; 3]),
        search.write_leaves(&mut [0_u8; 1], &mut [false; 18]),
        search.start([&running, &over]),
    ];
    assert_eq!(
        errors.map(|error| error.unwrap_err().to_string()),
        [
            "logits has NaN for leaf 1, at index 4; a logit is a number or minus infinity",
            "values has inf for leaf 1, at index 0; a value is from -1 to 1",
            "values has -1.5 for leaf 0, at index 0; a value is from -1 to 1",
            "logits has 27 entries, but needs 9 for each of 2 positions",
            "values has 3 entries, but needs 1 for each of 2 positions",
            "planes has 1 entries, but needs 54 for each of 2 positions",
            &format!(
                "game 1 is {}, but the search is for tic-tac-toe",
                over.rules()
            ),
        ]
    );
    assert_eq!(
        finish(&mut search, erratic),
        finish(&mut untouched, erratic)
    );
    assert!(search.choice(1).is_none() && search.choice(2).is_some());
}

#[test]
fn extreme_answers_still_give_a_policy() {
    let game = after("connect-four", "");
    for logit in [f32::NEG_INFINITY, f32::MIN, f32::MAX] {
        for settings in both(for_self_play(30)) {
            let choice = choose(&game, settings, |_| (vec![logit; 7], vec![1.0]));
            assert!((choice.policy.iter().sum::<f32>() - 1.0).abs() < 1e-4);
            assert!(choice.value.abs() <= 1.0);
        }
    }
}

#[test]
fn a_setting_out_of_range_is_named() {
    let fine = for_play(1);
    for (name, settings) in [
        ("simulations", for_play(0)),
        ("exploration", with(fine, |it| it.exploration = f32::NAN)),
        ("temperature", with(fine, |it| it.temperature = -1.0)),
        ("noise", with(fine, |it| it.noise = 1.5)),
        ("noise_alpha", with(fine, |it| it.noise_alpha = Some(0.0))),
        ("gumbel", with(fine, |it| it.gumbel = Some(0))),
    ] {
        let error = GuidedSearch::new(Rules::renju(), settings).unwrap_err();
        assert!(error.to_string().starts_with(&format!("{name} must be")));
    }
}

#[test]
fn two_networks_in_turn_each_get_their_own_move() {
    let likes = |col: usize| {
        move |leaf: &Gomoku| {
            let mut answer = ignorant(leaf);
            answer.0[col] = 3.0;
            answer
        }
    };
    for reuse in [false, true] {
        let mut game = after("connect-four:30x7:n=30", "");
        let settings = with(for_play(100), |it| it.reuse |= reuse);
        let mut search = begin(&game, settings);
        for col in [1, 5].repeat(5) {
            if reuse {
                search.clear();
            }
            search.start([&game]).unwrap();
            let choice = finish(&mut search, likes(col)).0;
            assert_eq!(choice.best.col, col);
            game.play(choice.best).unwrap();
        }
    }
}

#[test]
fn the_improved_policy_is_that_of_mctx() {
    // Each move is visited once, and is worth 0, 0.05 or 0.1. Rescaled to 0, 0.5 and 1 and multiplied
    // by (50 + 1) / 10, these are added to equal logits.
    let network = |leaf: &Gomoku| {
        (
            vec![0.0; 3],
            vec![
                leaf.history()
                    .next()
                    .map_or(0.0, |it| -0.05 * it.col as f32),
            ],
        )
    };
    let settings = with(for_play(4), |it| it.gumbel = Some(3));
    let choice = choose(&after("connect-four:20x3:n=20", ""), settings, network);
    let weights = [0.0, 2.55, 5.1].map(f32::exp);
    for (share, weight) in choice.policy.iter().zip(weights) {
        assert!(
            (share - weight / weights.iter().sum::<f32>()).abs() < 1e-4,
            "{choice:?}"
        );
    }
}

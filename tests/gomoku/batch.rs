//! Batches against single games, and samples under symmetries.

use allocation_counter::measure;
use reihe::{Batch, Buffers, Game, Gomoku, Outcome, Player, Reason, Rules, Sample};

use crate::common::{Dice, SAMPLE_RULES, rules};

#[derive(Clone, Debug, PartialEq)]
struct Arrays {
    planes: Vec<u8>,
    masks: Vec<bool>,
    rewards: Vec<f32>,
    ends: Vec<bool>,
}

impl Arrays {
    /// Full of what a step must overwrite.
    fn new(rules: Rules, games: usize) -> Self {
        Self {
            planes: vec![9; games * rules.planes_len()],
            masks: vec![true; games * rules.action_count()],
            rewards: vec![9.0; games * rules.players()],
            ends: vec![true; games],
        }
    }

    fn buffers(&mut self) -> Buffers<'_, u8> {
        Buffers {
            planes: &mut self.planes,
            masks: &mut self.masks,
            rewards: &mut self.rewards,
            ends: &mut self.ends,
        }
    }
}

fn random_action(game: &Gomoku, dice: &mut Dice) -> usize {
    game.rules().action_of(dice.choose(game).unwrap()).unwrap()
}

fn planes(game: &Gomoku) -> Vec<u8> {
    let mut planes = vec![0; game.rules().planes_len()];
    game.write_planes(game.to_move(), &mut planes).unwrap();
    planes
}

/// Steps the games one by one.
fn expected_step(games: &mut [Gomoku], actions: &[usize]) -> Arrays {
    let mut out = Arrays::new(games[0].rules(), 0);
    for (game, &action) in games.iter_mut().zip(actions) {
        game.play(game.move_of(action).unwrap()).unwrap();
        out.ends.push(game.outcome().is_some());
        for player in Player::all(game.players()) {
            out.rewards.push(match game.outcome() {
                Some(Outcome::Win(winner, _)) if winner == player => 1.0,
                Some(Outcome::Win(..)) => -1.0,
                _ => 0.0,
            });
        }
        if game.outcome().is_some() {
            *game = Gomoku::with_rules(game.rules());
        }
        out.planes.extend(planes(game));
        let actions = 0..game.rules().action_count();
        (out.masks).extend(actions.map(|action| game.move_of(action).is_ok()));
    }
    out
}

fn follows_single_games(make: impl Fn(Batch) -> Batch) {
    for rules in SAMPLE_RULES.map(rules) {
        let (mut batch, mut out) = (make(Batch::new(rules, 7).unwrap()), Arrays::new(rules, 7));
        let (mut games, mut dice, mut ends) = (batch.games().to_vec(), Dice::new(1), 0);
        for _ in 0..100 {
            let actions = Vec::from_iter(games.iter().map(|it| random_action(it, &mut dice)));
            batch.step(&actions, &mut out.buffers()).unwrap();
            assert_eq!(out, expected_step(&mut games, &actions), "{rules}");
            assert_eq!(batch.games(), games);
            ends += out.ends.iter().filter(|&&end| end).count();
        }
        assert!(ends >= 7, "{rules}");

        batch.reset(&mut out.buffers()).unwrap();
        assert_eq!(out.planes, planes(&Gomoku::with_rules(rules)).repeat(7));
        assert!(!out.ends.contains(&true) && out.rewards.iter().all(|&it| it == 0.0));
    }
}

#[test]
fn a_batch_does_what_single_games_do() {
    follows_single_games(|batch| batch);
}

#[cfg(feature = "std")]
#[test]
fn threads_change_nothing() {
    follows_single_games(|batch| batch.threads(3));
}

#[test]
fn a_step_does_not_allocate() {
    for rules in SAMPLE_RULES.map(rules) {
        let (mut batch, mut out) = (Batch::new(rules, 3).unwrap(), Arrays::new(rules, 3));
        let mut dice = Dice::new(1);
        let heap = measure(|| {
            for _ in 0..100 {
                let actions = [0, 1, 2].map(|at| random_action(&batch.games()[at], &mut dice));
                batch.step(&actions, &mut out.buffers()).unwrap();
            }
        });
        assert_eq!(heap.count_total, 0, "{rules}");
    }
}

#[test]
fn a_refused_step_names_the_cause_and_changes_nothing() {
    let rules = Rules::tic_tac_toe();
    let (mut batch, mut out) = (Batch::new(rules, 2).unwrap(), Arrays::new(rules, 2));
    batch.step(&[0, 4], &mut out.buffers()).unwrap();
    let before = (batch.games().to_vec(), out.clone());
    for (actions, message) in [
        (&[1, 4][..], "game 1, action 4: cell (1, 1) is occupied"),
        (&[1, 9], "game 1: the actions are 0 to 8"),
        (&[-1, 1], "game 0: the actions are 0 to 8"),
        (
            &[1, 2, 3],
            "actions has 3 entries, but needs 1 for each of 2 positions",
        ),
    ] {
        let error = batch.step(actions, &mut out.buffers()).unwrap_err();
        assert_eq!(error.to_string(), message);
        assert_eq!((batch.games().to_vec(), out.clone()), before);
    }
    out.masks.pop();
    let error = batch.step(&[1, 1], &mut out.buffers()).unwrap_err();
    assert!(error.to_string().starts_with("masks has 17 entries"));
    assert_eq!(batch.games(), before.0);
}

#[test]
fn a_batch_of_no_games_or_too_many_is_refused() {
    for (name, games) in [
        ("renju", 0),
        ("renju", usize::MAX),
        ("freestyle:1024x1024", 171),
    ] {
        let error = Batch::new(rules(name), games).unwrap_err();
        assert!(error.to_string().ends_with(&format!("games, not {games}")));
    }
}

#[test]
fn a_symmetry_turns_a_sample_s_position_move_and_policy_alike() {
    for rules in SAMPLE_RULES.map(rules) {
        let (mut game, mut dice) = (Gomoku::with_rules(rules), Dice::new(3));
        dice.play(&mut game, 2);
        let (played, mut policy) = (dice.choose(&game).unwrap(), vec![0.0; rules.action_count()]);
        policy[rules.action_of(played).unwrap()] = 1.0;
        let sample = Sample::new(game.clone(), played, policy, Outcome::Draw(Reason::Other));
        game.play(played).unwrap();
        for &symmetry in rules.symmetries() {
            let mut image = sample.image(symmetry).unwrap();
            assert_eq!(image.image(symmetry.inverse()).unwrap(), sample);
            assert_eq!(image.policy[rules.action_of(image.played).unwrap()], 1.0);
            image.position.play(image.played).unwrap();
            assert_eq!(image.position, symmetry.apply_to_game(&game).unwrap());
        }
    }
}

#[test]
fn games_go_round_their_start_positions_and_show_how_they_ended() {
    let rules = Rules::tic_tac_toe();
    let starts = ["a3 a2 b3 b2", "", "b2"].map(|moves| crate::common::after("tic-tac-toe", moves));
    let (mut batch, mut out) = (
        Batch::with_starts(starts.clone(), 2).unwrap(),
        Arrays::new(rules, 2),
    );
    let mut finals = vec![9; 2 * rules.planes_len()];
    batch
        .step_with_final_planes(&[2, 0], &mut out.buffers(), &mut finals)
        .unwrap();
    let won = crate::common::after("tic-tac-toe", "a3 a2 b3 b2 c3");
    assert_eq!(finals, [planes(&won), vec![9; rules.planes_len()]].concat());
    assert_eq!(
        (&batch.games()[0], &out.ends[..]),
        (&starts[2], &[true, false][..])
    );
    batch.reset(&mut out.buffers()).unwrap();
    assert_eq!(batch.games(), &starts[..2]);

    for (starts, message) in [
        (vec![], "there is no start position"),
        (vec![won], "position 0 is of a game that is over"),
        (
            vec![starts[1].clone(), Gomoku::new(3, 3, 2, 2).unwrap()],
            "position 1 has other rules than the first",
        ),
    ] {
        assert_eq!(
            Batch::with_starts(starts, 2).unwrap_err().to_string(),
            message
        );
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_batch_goes_on_as_it_would_have() {
    let starts = ["a1", "", "b2"].map(|moves| crate::common::after("tic-tac-toe", moves));
    let (mut kept, mut dice) = (Batch::with_starts(starts, 2).unwrap(), Dice::new(1));
    let mut out = Arrays::new(kept.rules(), 2);
    let mut saved = serde_json::to_value(&kept).unwrap();
    for _ in 0..50 {
        let mut loaded: Batch = serde_json::from_value(saved).unwrap();
        let actions = Vec::from_iter(kept.games().iter().map(|it| random_action(it, &mut dice)));
        for batch in [&mut kept, &mut loaded] {
            batch.step(&actions, &mut out.buffers()).unwrap();
        }
        assert_eq!(loaded.games(), kept.games());
        saved = serde_json::to_value(&loaded).unwrap();
    }
    saved["origins"][0] = 3.into();
    assert!(serde_json::from_value::<Batch>(saved).is_err());
}
